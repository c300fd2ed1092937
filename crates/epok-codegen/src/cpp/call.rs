//! Calls and their arguments.

use epok_ir::{Argument, Call, Callee, Expr, ExprKind, MessagePart, Object};
use epok_model::{Param, Type};

use super::{Emitter, method_operand, qualified, runtime, string_literal};

impl Emitter<'_> {
    /// An expression as a statement.
    pub(super) fn evaluation(&mut self, expr: &Expr) -> String {
        if let ExprKind::Guarded(guards, access) = &expr.kind {
            let condition = self.guards(guards, access.object(), access.place(), expr.origin);
            return format!("if ({condition}) {}", self.evaluation(access));
        }
        let code = self.expression(expr).text;
        if expr.ty == Type::Void { code + ";" } else { format!("static_cast<void>({code});") }
    }

    pub(super) fn call(&mut self, expr: &Expr, call: &Call) -> String {
        let function = call.callee.function(self.registry);
        let identifier = &function.cpp_name;
        let target = match &call.callee {
            Callee::Method { object: Object::This, class, name }
                if *class == self.body.class && !self.overridden[name] =>
            {
                format!("{}->{class}::{identifier}", self.this)
            }
            Callee::Method { object, class, .. } => {
                let pointer = self.pointer(object);
                self.member(object, &pointer, class, identifier)
            }
            Callee::Parent { class, .. } => {
                format!("{}->{}::{identifier}", self.this, qualified(class))
            }
            Callee::Static { class, .. } => format!("{}::{identifier}", qualified(class)),
            Callee::Library { name, overload } => {
                match self.registry.overloads(name)[*overload].namespace.as_str() {
                    "" => qualified(identifier),
                    namespace => qualified(&format!("{namespace}::{identifier}")),
                }
            }
        };
        let arguments = call.arguments.iter().zip(&function.params);
        let arguments = arguments.map(|(given, param)| self.argument(expr, given, param));
        let arguments = arguments.collect();
        let code = self.scope().call(call, &target, arguments);
        let is_narrowed = function.flags.narrows && expr.ty != function.result;
        if is_narrowed { self.retyped(&expr.ty, &code) } else { code }
    }

    /// An argument of exactly its parameter's type, so that C++ picks the same overload.
    fn argument(&mut self, call: &Expr, given: &Argument, param: &Param) -> String {
        let ty = self.type_name(&param.ty);
        match given {
            Argument::Value(value) if value.ty != param.ty => {
                runtime::argument(&param.ty, self.expression(value).text)
            }
            Argument::Value(value) => {
                // `int32_t` is `long` with some toolchains, and a reference must see no later write.
                let literal =
                    matches!(value.ty, Type::Int32 | Type::UInt32) && value.scalar().is_some();
                let aliased = param.by_reference && matches!(value.kind, ExprKind::Read(_));
                if literal || aliased {
                    format!("{ty}({})", self.expression(value).text)
                } else {
                    self.expression(value).text
                }
            }
            Argument::Caller => format!("{ty}({})", self.this),
            Argument::Site => self.site(call),
            Argument::Class(class) => format!("{ty}(epok::class_of<{}>())", qualified(class)),
            Argument::Scene(index) => format!("{ty}{{{index}}}"),
            Argument::Text(text) => format!("{ty}({})", string_literal(text)),
            Argument::Method { class, name } => method_operand(self.registry, class, name),
            Argument::Message(parts) => {
                parts.iter().fold(format!("{ty}()"), |message, part| match part {
                    MessagePart::Text(text) => format!("{message} << {}", string_literal(text)),
                    MessagePart::Value(value) => {
                        format!(
                            "{message} << {}",
                            runtime::piece(&value.ty, &self.expression(value).operand())
                        )
                    }
                })
            }
        }
    }
}
