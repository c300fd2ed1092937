//! Calls, references and arrays: the operations that go through bindings.

use epok_ir::{
    self as ir, Argument, Call, Callee, ExprKind, Guard, MessagePart, Object, Operation, Place,
    Range, Root, Step,
};
use epok_model::{Domain, Operand as Settled, Type};

use super::binding::{Draft, Reach, members};
use super::lua::{Expr, Statement};
use super::memory::is_shared;
use super::method::Translator;
use super::operand::Operand;
use super::words::{AXES, words};
use crate::cpp::{
    constant_name, field_identifier, intrinsic_member, is_hidden, method_operand, runtime,
    type_name,
};

/// Engine functions, and namespaces of them, that never touch a property or a transform.
const INDEPENDENT: [&str; 8] = [
    "epok::math",
    "epok::input",
    "epok::is_valid",
    "epok::is_a",
    "epok::cast",
    "epok::owner",
    "epok::component",
    "epok::find",
];

impl Translator<'_> {
    /// The result of a call, of a reference to an object, or of a read that has no mirror.
    pub fn native(&mut self, expr: &ir::Expr) -> Vec<Operand> {
        let call = self.access(expr, &expr.ty);
        self.results(call, &expr.ty)
    }

    /// Evaluates an expression and drops its result.
    pub fn evaluate(&mut self, expr: &ir::Expr) {
        if matches!(expr.unguarded().1.kind, ExprKind::Call(_) | ExprKind::Runtime(..)) {
            let call = self.access(expr, &Type::Void);
            return self.emit(Statement::Call(call));
        }
        self.expression(expr).into_iter().for_each(|word| _ = self.atom(word));
    }

    pub fn native_assign(&mut self, guards: &[Guard], place: &Place, value: &ir::Expr) {
        let (mut draft, line) = (Draft::new(self.registry, guards), self.line);
        let (label, target, reach) = self.place(&mut draft, place);
        let source = self.operand(&mut draft, value);
        let [targets, sources] =
            [target, source].map(|whole| match self.registry.is_large(&value.ty) {
                true => vec![whole],
                false => members(self.registry, &value.ty, &whole),
            });
        let copies = targets.iter().zip(sources).map(|(to, from)| format!("{to} = {from};"));
        let (statements, label) = (copies.collect(), format!("set_{label}"));
        let reach = if reach == Reach::Nothing { reach } else { Reach::Writes };
        let call = self.bind(draft, &label, line, statements, &Type::Void, reach);
        self.emit(Statement::Call(call));
    }

    /// A function from an actor of the class, or null, to the next one.
    pub fn next_actor(&mut self, class: &str) -> String {
        let (mut draft, actor) = (Draft::new(self.registry, &[]), Type::Ref("epok::Actor".into()));
        let (previous, class) = (draft.operand(&actor, Vec::new()), draft.class(class));
        draft.include("epok/core/world.hpp");
        let next = format!("world::next_actor(class_of<{class}>(), {previous}.get())");
        let statements = vec![format!("const ActorRef result = {next};")];
        self.imports.binding("next_actor", draft.finish(statements, &actor, Reach::Nothing))
    }

    /// A call of the binding that makes an access, and gives `result`.
    fn access(&mut self, whole: &ir::Expr, result: &Type) -> Expr {
        let (guards, expr) = whole.unguarded();
        let (mut draft, line) = (Draft::new(self.registry, guards), expr.origin.line());
        let (label, value, reach) = match &expr.kind {
            ExprKind::Call(call) => self.call(&mut draft, call, line),
            ExprKind::Read(place) => self.place(&mut draft, place),
            ExprKind::Span(place) => {
                let (label, array, _) = self.place(&mut draft, place);
                (label, format!("script::span({array})"), Reach::Nothing)
            }
            ExprKind::Constant(constant) => {
                let code = crate::cpp::value(self.registry, &expr.ty, constant);
                let statements = vec![format!("static const auto result = {code};")];
                return self.bind(draft, "constant", line, statements, result, Reach::Nothing);
            }
            ExprKind::Repeat(element) => {
                let (ty, element) =
                    (type_name(self.registry, &expr.ty), self.operand(&mut draft, element));
                ("repeat".to_owned(), format!("script::repeat<{ty}>({element})"), Reach::Nothing)
            }
            ExprKind::Runtime(operation, operands) => {
                self.operation(&mut draft, expr, operation, operands)
            }
            ExprKind::Component { object, class, name } => {
                let members = self.registry.component_members(class);
                let index = members.iter().position(|(_, member)| member.name == *name);
                let index = index.expect("a checked body names a component");
                let owner = self.object(&mut draft, object, class);
                (
                    name.to_string(),
                    format!("script::member<Object>({owner}, {index})"),
                    Reach::Nothing,
                )
            }
            _ => ("ref".to_owned(), "self.handle()".to_owned(), Reach::Nothing),
        };
        let statement = match result {
            Type::Void if expr.ty == Type::Void => format!("{value};"),
            Type::Void => format!("static_cast<void>({value});"),
            _ if !self.registry.is_large(result) => format!("const auto result = {value};"),
            _ if is_shared(expr) => format!("const auto& result = {value};"),
            _ => return self.computed(draft, &label, expr, &value, reach),
        };
        self.bind(draft, &label, line, vec![statement], result, reach)
    }

    /// A label, the C++ and the reach of an operation of the runtime.
    fn operation(
        &mut self,
        draft: &mut Draft,
        expr: &ir::Expr,
        operation: &Operation,
        operands: &[ir::Expr],
    ) -> (String, String, Reach) {
        let operands: Vec<_> = operands.iter().map(|value| self.operand(draft, value)).collect();
        let site = runtime::takes_site(operation).then(|| self.site(draft, expr.origin.line()));
        let code = self.scope().operation(expr, &operands, &site.unwrap_or_default());
        let reach = match operation {
            // A stop never returns to store the mirrors.
            Operation::Fail | Operation::Runaway => Reach::Reads,
            Operation::Debug(hook) if hook.may_halt() => Reach::Writes,
            _ => Reach::Nothing,
        };
        let label = format!("{operation:?}").split('(').take(1).collect::<String>().to_lowercase();
        (label, code, reach)
    }

    fn scope(&self) -> runtime::Scope<'_> {
        let (class, method) = (&self.class.class, &self.method.name);
        runtime::Scope { registry: self.registry, class, method, object: "self".to_owned() }
    }

    fn site(&mut self, draft: &mut Draft, line: u32) -> String {
        format!("Site{{{}}}", self.text(draft, &format!("{}:{line}", self.class.file)))
    }

    /// A label, the C++ and the reach of a call.
    fn call(&mut self, draft: &mut Draft, call: &Call, line: u32) -> (String, String, Reach) {
        let function = call.callee.function(self.registry);
        let mut reach = if call.pure { Reach::Reads } else { Reach::Writes };
        let callee = match &call.callee {
            Callee::Method { object, class, .. } => {
                self.holder(draft, object, class, &function.cpp_name) + "."
            }
            Callee::Parent { class, .. } => format!("self.{}::", draft.class(class)),
            Callee::Static { class, .. } => format!("{}::", draft.class(class)),
            Callee::Library { name, overload } => {
                let library = &self.registry.overloads(name)[*overload];
                if INDEPENDENT.iter().any(|known| name == known || library.namespace == *known) {
                    reach = Reach::Nothing;
                }
                draft.include(&library.header);
                format!("::{}::", library.namespace).replace("::::", "::")
            }
        };
        let pairs = call.arguments.iter().zip(&function.params);
        let arguments: Vec<_> = pairs
            .map(|(given, declared)| match self.argument(draft, given, &declared.ty, line) {
                // A reference must see no later write.
                code if declared.by_reference && self.registry.is_large(&declared.ty) => {
                    format!("{}{code}", type_name(self.registry, &declared.ty))
                }
                code => code,
            })
            .collect();
        let text = self.scope().call(call, &format!("{callee}{}", function.cpp_name), arguments);
        (function.name.to_string(), text, reach)
    }

    fn argument(&mut self, draft: &mut Draft, given: &Argument, ty: &Type, line: u32) -> String {
        let base = match ty {
            Type::Operand(Settled::Caller(base) | Settled::ClassName(base)) => draft.class(base),
            _ => String::new(),
        };
        match given {
            Argument::Value(value) => runtime::argument(ty, self.operand(draft, value)),
            Argument::Caller => format!("Caller<{base}>(&self)"),
            Argument::Class(class) => {
                format!("ClassName<{base}>(class_of<{}>())", draft.class(class))
            }
            Argument::Scene(index) => format!("SceneName{{{index}}}"),
            Argument::Site => self.site(draft, line),
            Argument::Text(text) => format!("Text({})", self.text(draft, text)),
            Argument::Method { class, name } => {
                draft.class(class);
                method_operand(self.registry, class, name)
            }
            Argument::Message(parts) => {
                parts.iter().fold("Message()".to_owned(), |message, part| {
                    let part = match part {
                        MessagePart::Text(text) => self.text(draft, text),
                        MessagePart::Value(value) => {
                            runtime::piece(&value.ty, &self.operand(draft, value))
                        }
                    };
                    format!("{message} << {part}")
                })
            }
        }
    }

    /// A label, the C++ and the reach of reading a place.
    fn place(&mut self, draft: &mut Draft, place: &Place) -> (String, String, Reach) {
        // The running object's own value has no mirror, but a reference may lead to one that has.
        let reach = |object: &Object| match object {
            Object::This => Reach::Nothing,
            Object::Reference(_) => Reach::Reads,
        };
        let (label, mut text, reach) = match &place.root {
            Root::Property { object, class, name } => {
                let (_, property) = self.registry.property(class, name).expect("it was checked");
                let owner = self.holder(draft, object, class, &property.cpp_name);
                let label = if property.is_internal() { &property.cpp_name } else { name };
                (label.as_str(), format!("{owner}.{}", property.cpp_name), reach(object))
            }
            Root::Intrinsic { object, domain, intrinsic } => {
                let actor = self.object(draft, object, "epok::Object") + ".actor()";
                let member = intrinsic_member(*domain, *intrinsic);
                let text = match domain {
                    Domain::UI => format!("static_cast<UIActor&>({actor}).{member}"),
                    _ => format!("{actor}.transform.{member}"),
                };
                (intrinsic.name(), text, reach(object))
            }
            Root::Constant { class, name } => {
                draft.class(class);
                (
                    name.rsplit(' ').next().unwrap_or(name),
                    constant_name(self.registry, class, name),
                    Reach::Nothing,
                )
            }
            Root::Temporary(value) => ("element", self.operand(draft, value), Reach::Nothing),
            Root::Local(local) => {
                let ty = self.method.locals[local.0].ty.clone();
                let whole = ir::Expr::local(*local, ty, self.method.origin);
                ("element", self.operand(draft, &whole), Reach::Nothing)
            }
        };
        for (number, step) in place.path.iter().enumerate() {
            let part = match step {
                Step::Axis(axis) => format!(".{}", AXES[*axis]),
                Step::Field { record, index } => {
                    format!(".{}", field_identifier(self.registry, record, *index))
                }
                Step::Index { index, length } => {
                    let index = self.operand(draft, index);
                    let length =
                        if *length == 0 { format!("{text}.length") } else { length.to_string() };
                    draft.subscript(number, index, length)
                }
            };
            text += &part;
        }
        (label.to_owned(), text, reach)
    }

    /// The object, as a type in which `member` names the one that `class` declares.
    fn holder(&mut self, draft: &mut Draft, object: &Object, class: &str, member: &str) -> String {
        if *object == Object::This && is_hidden(self.registry, &self.class.class, class, member) {
            return format!("static_cast<{}&>(self)", draft.class(class));
        }
        self.object(draft, object, class)
    }

    fn object(&mut self, draft: &mut Draft, object: &Object, class: &str) -> String {
        let Object::Reference(reference) = object else { return "self".to_owned() };
        let reference =
            draft.operand(&Type::Ref("epok::Object".into()), self.expression(reference));
        draft.follow(reference, class)
    }

    fn operand(&mut self, draft: &mut Draft, value: &ir::Expr) -> String {
        draft.operand(&value.ty, self.expression(value))
    }

    fn text(&mut self, draft: &mut Draft, text: &str) -> String {
        let string = Operand::opaque(Expr::String(text.to_owned()));
        draft.operand(&Type::Operand(Settled::Text), vec![string])
    }

    /// Imports the binding, and gives a call of it. `line` is for its report if it misses.
    pub fn bind(
        &mut self,
        mut draft: Draft,
        label: &str,
        line: u32,
        statements: Vec<String>,
        result: &Type,
        reach: Reach,
    ) -> Expr {
        let mut arguments = self.all_nested(std::mem::take(&mut draft.arguments));
        arguments.extend(draft.can_miss().then(|| Expr::number(line.into())));
        Expr::Call(self.imports.binding(label, draft.finish(statements, result, reach)), arguments)
    }

    fn results(&mut self, call: Expr, ty: &Type) -> Vec<Operand> {
        let ranges: Vec<_> = words(self.registry, ty).iter().map(|w| Range::of(&w.ty)).collect();
        if let [range] = ranges[..] {
            return vec![Operand::new(call, range)];
        }
        let registers: Vec<_> = ranges.iter().map(|_| self.temporary()).collect();
        self.emit(Statement::Assign(registers.clone(), vec![call]));
        registers.into_iter().zip(ranges).map(|(word, range)| Operand::new(word, range)).collect()
    }
}
