//! Calls and their arguments.

use epok_ir::{Argument, Call, Callee, Expr, ExprKind, MessagePart, Object};
use epok_model::{Param, Type};

use super::expression::Code;
use super::place::guarded;
use super::{Emitter, qualified, string_literal};

impl Emitter<'_> {
    /// An expression as a statement.
    pub(super) fn evaluation(&mut self, expr: &Expr) -> String {
        let (guards, code) = match &expr.kind {
            ExprKind::Call(call) => self.call(expr, call),
            _ => (Vec::new(), self.expression(expr).text),
        };
        let dropped =
            if expr.ty == Type::Void { code } else { format!("static_cast<void>({code})") };
        guarded(&guards, dropped + ";")
    }

    /// The conditions under which a call is made, and the call.
    pub(super) fn call(&mut self, expr: &Expr, call: &Call) -> (Vec<String>, String) {
        let function = call.callee.function(self.registry);
        let mut guards = Vec::new();
        if function.flags.development {
            guards.push("EPOK_DEVELOPMENT".to_owned());
        }
        let can_miss = matches!(call.callee, Callee::Method { object: Object::Reference(_), .. });
        let mut operands = Vec::new();
        call.operands(&mut |operand| operands.push(operand));
        let skips_effects = function.flags.development && operands.iter().any(|o| o.has_effects());
        let mut operands = self.operands(&operands, can_miss || skips_effects).into_iter();

        let identifier = &function.cpp_name;
        let target = match &call.callee {
            Callee::Method { object: Object::This, class, name }
                if *class == self.body.class && !self.overridden[name] =>
            {
                format!("{}->{class}::{identifier}", self.this)
            }
            Callee::Method { object, class, .. } => {
                let pointer = self.object(object, &mut operands, expr.origin, &mut guards);
                self.member(object, &pointer, class, identifier)
            }
            Callee::Parent { class, .. } => {
                format!("{}->{}::{identifier}", self.this, qualified(class))
            }
            Callee::Library { name, overload } => {
                match self.registry.overloads(name)[*overload].namespace.as_str() {
                    "" => qualified(identifier),
                    namespace => qualified(&format!("{namespace}::{identifier}")),
                }
            }
        };
        let arguments = call.arguments.iter().zip(&function.params);
        let arguments =
            arguments.map(|(given, param)| self.argument(expr, given, param, &mut operands));
        let code = format!("{target}({})", arguments.collect::<Vec<_>>().join(", "));
        (guards, if expr.ty == function.result { code } else { self.retyped(&expr.ty, &code) })
    }

    /// An argument of exactly its parameter's type, so that C++ picks the same overload.
    fn argument(
        &self,
        call: &Expr,
        given: &Argument,
        param: &Param,
        operands: &mut impl Iterator<Item = Code>,
    ) -> String {
        let ty = self.type_name(&param.ty);
        let mut operand = || operands.next().expect("each value is an operand");
        match given {
            Argument::Value(value) => {
                // `int32_t` is `long` with some toolchains, and a reference must see no later write.
                let literal =
                    matches!(value.ty, Type::Int32 | Type::UInt32) && value.scalar().is_some();
                let aliased = param.by_reference && matches!(value.kind, ExprKind::Read(_));
                if literal || aliased {
                    format!("{ty}({})", operand().text)
                } else {
                    operand().text
                }
            }
            Argument::Caller => format!("{ty}({})", self.this),
            Argument::Site => {
                let site = format!("{}:{}", self.body.file, call.origin.line());
                format!("{ty}{{{}}}", string_literal(&site))
            }
            Argument::Class(class) => format!("{ty}(epok::class_of<{}>())", qualified(class)),
            Argument::Scene(index) => format!("{ty}{{{index}}}"),
            Argument::Text(text) => format!("{ty}({})", string_literal(text)),
            Argument::Method { class, name } => {
                let (_, method) = self.registry.method(class, name).expect("it was checked");
                let class = qualified(class);
                format!("{ty}::of<{class}, &{class}::{}>()", method.cpp_name)
            }
            Argument::Message(parts) => {
                parts.iter().fold(format!("{ty}()"), |message, part| match part {
                    MessagePart::Text(text) => format!("{message} << {}", string_literal(text)),
                    MessagePart::Value(_) => format!("{message} << {}", operand().operand()),
                })
            }
        }
    }
}
