//! Calls, references and arrays: the operations that go through bindings.

use epok_ir::{
    self as ir, Argument, Call, Callee, ExprKind, Guard, MessagePart, Object, Place, Range, Root,
    Step,
};
use epok_model::{Domain, Operand as Settled, Type};

use super::binding::{Draft, Reach, members};
use super::lua::{Expr, Statement};
use super::method::Translator;
use super::operand::Operand;
use super::words::{AXES, words};
use crate::cpp::{constant_name, intrinsic_member, is_hidden, method_operand};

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
        if matches!(expr.unguarded().1.kind, ExprKind::Call(_)) {
            let call = self.access(expr, &Type::Void);
            return self.emit(Statement::Call(call));
        }
        self.expression(expr).into_iter().for_each(|word| _ = self.atom(word));
    }

    pub fn native_assign(&mut self, guards: &[Guard], place: &Place, value: &ir::Expr) {
        let (mut draft, line) = (Draft::new(self.registry, guards), self.line);
        let (label, target, reach) = self.place(&mut draft, place);
        let source = self.operand(&mut draft, value);
        let [targets, sources] = [target, source].map(|v| members(self.registry, &value.ty, &v));
        let copies = targets.iter().zip(sources).map(|(to, from)| format!("{to} = {from};"));
        let (mut statements, label): (Vec<_>, _) = (copies.collect(), format!("set_{label}"));

        if let Root::Local(local) = place.root {
            // An array in a local record: the binding changes a copy, and gives it back.
            let ty = &self.method.locals[local.0].ty;
            statements.push("const auto& result = a0;".to_owned());
            draft.give_on_miss(members(self.registry, ty, "a0"));
            let call = self.bind(draft, &label, line, statements, ty, Reach::Nothing);
            let words = self.results(call, ty);
            return self.store_all(self.registers[local.0].clone(), words);
        }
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
    fn access(&mut self, expr: &ir::Expr, result: &Type) -> Expr {
        let (guards, expr) = expr.unguarded();
        let (mut draft, line) = (Draft::new(self.registry, guards), expr.origin.line());
        let (label, value, reach) = match &expr.kind {
            ExprKind::Call(call) => self.call(&mut draft, call, line),
            ExprKind::Read(place) => self.place(&mut draft, place),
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
            _ => format!("const auto result = {value};"),
        };
        self.bind(draft, &label, line, vec![statement], result, reach)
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
            .map(|(given, declared)| self.argument(draft, given, &declared.ty, line))
            .collect();
        let text = format!("{callee}{}({})", function.cpp_name, arguments.join(", "));
        (function.name.to_string(), text, reach)
    }

    fn argument(&mut self, draft: &mut Draft, given: &Argument, ty: &Type, line: u32) -> String {
        let base = match ty {
            Type::Operand(Settled::Caller(base) | Settled::ClassName(base)) => draft.class(base),
            _ => String::new(),
        };
        match given {
            Argument::Value(value) => self.operand(draft, value),
            Argument::Caller => format!("Caller<{base}>(&self)"),
            Argument::Class(class) => {
                format!("ClassName<{base}>(class_of<{}>())", draft.class(class))
            }
            Argument::Scene(index) => format!("SceneName{{{index}}}"),
            Argument::Site => {
                format!("Site{{{}}}", self.text(draft, &format!("{}:{line}", self.class.file)))
            }
            Argument::Text(text) => format!("Text({})", self.text(draft, text)),
            Argument::Method { class, name } => {
                draft.class(class);
                method_operand(self.registry, class, name)
            }
            Argument::Message(parts) => {
                parts.iter().fold("Message()".to_owned(), |message, part| {
                    let part = match part {
                        MessagePart::Text(text) => self.text(draft, text),
                        MessagePart::Value(value) => self.operand(draft, value),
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
                (name.as_str(), format!("{owner}.{}", property.cpp_name), reach(object))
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
                (name.as_str(), constant_name(self.registry, class, name), Reach::Nothing)
            }
            Root::Temporary(value) => ("element", self.operand(draft, value), Reach::Nothing),
            Root::Local(local) => {
                let ty = self.method.locals[local.0].ty.clone();
                let whole = ir::Expr::local(*local, ty, self.method.origin);
                ("element", self.operand(draft, &whole), Reach::Nothing)
            }
        };
        for (number, step) in place.path.iter().enumerate() {
            text += &match step {
                Step::Axis(axis) => format!(".{}", AXES[*axis]),
                Step::Field { record, index } => {
                    format!(
                        ".{}",
                        self.registry.record(record).expect("checked").fields[*index].name
                    )
                }
                Step::Index { index, length } => {
                    let index = self.operand(draft, index);
                    draft.subscript(number, index, *length)
                }
            };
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
    fn bind(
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
