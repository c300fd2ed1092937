//! Calls of the runtime, which native bodies and the interpreter's bindings write alike.

use std::collections::BTreeSet;
use std::fmt::Write;

use epok_ir::{Argument, Call, Callee, ClassBody, Expr, ExprKind, MessagePart, Operation};
use epok_model::{Function, Name, Operand, Registry, Type};

use super::spelling::{field_identifier, header_of, qualified, string_literal, type_name};

const TEXT: &str = "epok/core/text.hpp";
const TYPES: &str = "epok/core/types.hpp";
const VALUES: &str = "epok/script/values.hpp";

/// The method that the code is in.
pub struct Scope<'a> {
    pub registry: &'a Registry,
    pub class: &'a str,
    pub method: &'a str,
    /// The running object, as an lvalue.
    pub object: String,
}

impl Scope<'_> {
    /// An operation on `operands`, which are safe beside any operator. `site` is an `epok::Site`,
    /// if the operation [takes one](takes_site).
    pub fn operation(&self, expr: &Expr, operands: &[String], site: &str) -> String {
        let ExprKind::Runtime(operation, given) = &expr.kind else { unreachable!("it is one") };
        let list = operands.join(", ");
        let more = if list.is_empty() { String::new() } else { format!(", {list}") };
        match operation {
            Operation::Concatenate => {
                let pieces = given.iter().zip(operands).map(|(part, code)| piece(&part.ty, code));
                let pieces: Vec<_> = pieces.collect();
                format!("epok::text::make(epok::Message() << {}, {site})", pieces.join(" << "))
            }
            Operation::Length if given[0].ty.is_span() => format!("{list}.length"),
            Operation::Length => format!("epok::text::length({list})"),
            Operation::Variant => {
                format!(
                    "epok::script::variant<{}>({list}, {site})",
                    type_name(self.registry, &expr.ty)
                )
            }
            Operation::Fail => format!("epok::script::fail({site}{more})"),
            Operation::Debug(hook) => {
                format!("{}({list})", crate::debugger::function(self.registry, *hook, &expr.ty))
            }
            Operation::Runaway => format!("epok::script::stop_runaway_loop({site})"),
            Operation::OrderOf => format!("epok::runs::order_of({list})"),
            Operation::ActorAfter(class) => {
                let class = qualified(class);
                format!(
                    "epok::script::as<{class}>(epok::runs::actor_after(epok::class_of<{class}>(){more}))"
                )
            }
            Operation::Enter => format!("epok::runs::enter({})", self.run_operands()),
            Operation::GoesOn => format!("epok::runs::goes_on({})", self.run()),
            Operation::Suspend(wait) => format!("epok::runs::suspend({}, {wait})", self.run()),
            Operation::Finish => format!("epok::runs::finish({}{more})", self.run()),
        }
    }

    /// A call of `target`, with what it needs around it. The arguments are as [`argument`] gave them.
    pub fn call(&self, call: &Call, target: &str, mut arguments: Vec<String>) -> String {
        let function = call.callee.function(self.registry);
        let changed = function.result_operand().and_then(|index| arguments.get_mut(index));
        let changed = changed.map(|argument| std::mem::replace(argument, "result_".to_owned()));
        let code = format!("{target}({})", arguments.join(", "));
        if let Some(value) = changed {
            return format!("epok::script::changed({value}, [&](auto result_) {{ {code}; }})");
        }
        if !call.waits {
            return code;
        }
        let is_script = matches!(&call.callee, Callee::Method { class, .. } | Callee::Parent { class, .. }
            if self.registry.class(class).is_some_and(|class| class.provider.is_script()));
        let wait = if is_script { "await_method" } else { "await" };
        let result = type_name(self.registry, &function.result);
        format!("epok::runs::{wait}<{result}>({}, [&] {{ return {code}; }})", self.run())
    }

    /// What a native method with a run does first: unless it is being resumed, it starts the run
    /// and calls itself again. Resuming it then needs no registers saved for a call.
    pub fn restart(&self, function: &Function, arguments: &[String]) -> String {
        let (class, name, run) = (self.class, &function.cpp_name, self.run());
        let parameters: Vec<_> =
            (0..arguments.len()).map(|index| format!("auto a{index}_")).collect();
        let passed: Vec<_> = (0..arguments.len()).map(|index| format!("a{index}_")).collect();
        let again = format!(
            "epok::runs::restart({}); return this->::{class}::{name}({});",
            self.run_operands(),
            passed.join(", ")
        );
        let (object, parameters, arguments) =
            (&self.object, parameters.join(", "), arguments.join(", "));
        let captures = if object == "(*this)" { "this" } else { "=, this" };
        format!(
            "if (!epok::runs::is_resuming({run})) \
             return [{captures}]({parameters}) __attribute__((noinline)) {{ {again} }}({arguments});"
        )
    }

    fn run_operands(&self) -> String {
        let info = format!("epok::Reflect<::{}>::run_table[{}]", self.class, self.run_number());
        format!("{}, {}, {info}", self.run(), self.object)
    }

    fn run_number(&self) -> usize {
        let mut runs = self.registry.class(self.class).into_iter().flat_map(|class| &class.runs);
        runs.position(|run| run.method == self.method).expect("only a method with a run uses one")
    }

    fn run(&self) -> String {
        format!("{}.{}", self.object, run_member(self.run_number()))
    }
}

/// The `epok::runs::Run` of a class's run with this index.
pub fn run_member(number: usize) -> String {
    format!("run{number}_")
}

/// Whether an operation can report, and so needs to know where it is.
pub fn takes_site(operation: &Operation) -> bool {
    matches!(
        operation,
        Operation::Concatenate | Operation::Variant | Operation::Fail | Operation::Runaway
    )
}

/// A value as the argument for a parameter of type `ty`.
pub fn argument(ty: &Type, code: String) -> String {
    match ty {
        Type::Operand(Operand::Text) => format!("epok::Text(epok::text::Pinned({code}))"),
        Type::Operand(Operand::Value) => format!("epok::types::Value({code})"),
        _ => code,
    }
}

/// A value as a piece of a message.
pub fn piece(ty: &Type, code: &str) -> String {
    match ty {
        Type::Enum(_) => format!("epok::types::VariantName({code})"),
        _ => code.to_owned(),
    }
}

/// What a class's unit needs before it can use the runtime as its bodies do.
#[derive(Default)]
pub struct Needs {
    pub headers: BTreeSet<Name>,
    /// The definition of `epok::types::Of` for each enum and record, after those of its parts.
    descriptions: Vec<String>,
    described: BTreeSet<String>,
}

impl Needs {
    pub fn of(registry: &Registry, body: &ClassBody) -> Needs {
        let mut needs = Needs::default();
        for method in &body.methods {
            method.walk_expressions(&mut |expr| match &expr.kind {
                ExprKind::Runtime(operation, operands) => {
                    needs.operation(registry, expr, operation, operands)
                }
                ExprKind::Repeat(_) => needs.include(VALUES),
                ExprKind::Call(call) => needs.call(registry, call),
                _ => {}
            });
        }
        needs
    }

    /// The definitions that follow the includes.
    pub fn definitions(&self) -> String {
        self.descriptions.concat()
    }

    fn include(&mut self, header: &str) {
        self.headers.insert(header.into());
    }

    fn operation(
        &mut self,
        registry: &Registry,
        expr: &Expr,
        operation: &Operation,
        operands: &[Expr],
    ) {
        match operation {
            Operation::Concatenate => {
                self.include("epok/services/text.hpp");
                operands.iter().for_each(|part| self.piece(registry, &part.ty));
            }
            Operation::Length => self.piece(registry, &operands[0].ty),
            Operation::Variant => {
                self.include(VALUES);
                self.describe(registry, &expr.ty);
            }
            Operation::Fail => self.include(VALUES),
            _ => {}
        }
    }

    fn call(&mut self, registry: &Registry, call: &Call) {
        for (given, param) in call.arguments.iter().zip(&call.callee.function(registry).params) {
            match (given, &param.ty) {
                (Argument::Value(_), Type::Operand(Operand::Text)) => self.include(TEXT),
                (Argument::Value(value), Type::Operand(_)) => {
                    self.include(VALUES);
                    self.describe(registry, &value.ty);
                }
                (Argument::Message(parts), _) => parts.iter().for_each(|part| {
                    if let MessagePart::Value(value) = part {
                        self.piece(registry, &value.ty);
                    }
                }),
                _ => {}
            }
        }
    }

    fn piece(&mut self, registry: &Registry, ty: &Type) {
        match *ty {
            Type::TEXT => self.include(TEXT),
            Type::Enum(_) => self.describe(registry, ty),
            _ => {}
        }
    }

    fn describe(&mut self, registry: &Registry, ty: &Type) {
        let spelled = type_name(registry, ty);
        if !self.described.insert(spelled.clone()) {
            return;
        }
        let (kind, members): (_, Vec<_>) = match ty {
            Type::Array(element, _) => return self.describe(registry, element),
            Type::Enum(name) => {
                let variants = registry.enumeration(name).into_iter().flat_map(|it| &it.variants);
                ("Enum", variants.map(|it| (&it.name, it.value.to_string())).collect())
            }
            Type::Record(name) => {
                let record = registry.record(name).expect("a checked type names a record");
                record.fields.iter().for_each(|field| self.describe(registry, &field.ty));
                let member = |index: usize| {
                    let (field, member) =
                        (&record.fields[index], field_identifier(registry, name, index));
                    let ty = type_name(registry, &field.ty);
                    (&field.name, format!("offsetof({spelled}, {member}), &Of<{ty}>::info"))
                };
                ("Record", (0..record.fields.len()).map(member).collect())
            }
            _ => return,
        };
        self.include(TYPES);
        self.headers.extend(header_of(registry, ty));
        // A unity build may put several classes in one unit.
        let guard = format!("EPOK_DESCRIBES_{:08X}", epok_model::event_id(&spelled));
        let mut text = format!("\n#ifndef {guard}\n#define {guard}\n");
        _ = writeln!(text, "template <> struct epok::types::Of<{spelled}> {{");
        text += "    static constexpr Member members[] = {\n";
        for (name, rest) in &members {
            _ = writeln!(text, "        {{{}, {rest}}},", string_literal(name));
        }
        let fields = format!("Kind::{kind}, sizeof({spelled}), {}, members", members.len());
        _ = writeln!(text, "    }};\n    static constexpr Info info{{{fields}}};\n}};\n#endif");
        self.descriptions.push(text);
    }
}
