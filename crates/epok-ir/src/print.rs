//! The IR as text, for tests and for whoever works on the compiler. A local is `name%number`, and
//! each statement starts with its origin: a line, or `#` and a node.

use std::fmt::{self, Display, Formatter};

use epok_model::{Name, script_name};

use crate::{
    Argument, Arithmetic, Block, Call, Callee, ClassBody, Comparison, Expr, ExprKind, Guard, Local,
    LocalId, MessagePart, Method, Object, Origin, Place, Root, Statement, StatementKind, Step,
};

impl Display for ClassBody {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.methods
            .iter()
            .try_for_each(|method| Printer(&method.locals, true).method(f, method, &self.class))
    }
}

impl Arithmetic {
    /// The operator as C++ and Lua write it.
    pub fn symbol(self) -> &'static str {
        match self {
            Arithmetic::Add => "+",
            Arithmetic::Subtract => "-",
            Arithmetic::Multiply => "*",
            Arithmetic::Divide => "/",
            Arithmetic::Remainder => "%",
        }
    }
}

impl Comparison {
    /// The operator as C++ writes it.
    pub fn symbol(self) -> &'static str {
        match self {
            Comparison::Equal => "==",
            Comparison::NotEqual => "!=",
            Comparison::Less => "<",
            Comparison::LessEqual => "<=",
            Comparison::Greater => ">",
            Comparison::GreaterEqual => ">=",
        }
    }
}

/// The callee of a call that waits, and the whole call with nothing that other statements affect.
pub(crate) fn wait_key(locals: &[Local], call: &Expr) -> (Name, String) {
    let ExprKind::Call(inner) = &call.kind else { unreachable!("only a call waits") };
    let (Callee::Method { name, .. }
    | Callee::Parent { name, .. }
    | Callee::Static { name, .. }
    | Callee::Library { name, .. }) = &inner.callee;
    (script_name(name).into(), Printer(locals, false).expr(call))
}

/// A method's locals, and whether to write their numbers.
#[derive(Clone, Copy)]
struct Printer<'a>(&'a [Local], bool);

impl Printer<'_> {
    fn method(self, f: &mut Formatter, method: &Method, class: &str) -> fmt::Result {
        let Method { name, result, origin, .. } = method;
        let parameters = list((0..method.parameter_count).map(|id| self.declared(LocalId(id))));
        let counts = if method.counts_depth { ", counts depth" } else { "" };
        let overridden = if method.overridden { ", overridden" } else { "" };
        line(
            f,
            *origin,
            0,
            &format!("{class}.{name}({parameters}): {result}{counts}{overridden}"),
        )?;
        self.block(f, 1, &method.body)
    }

    fn block(self, f: &mut Formatter, depth: usize, block: &Block) -> fmt::Result {
        block.iter().try_for_each(|statement| self.statement(f, depth, statement))
    }

    fn statement(self, f: &mut Formatter, depth: usize, statement: &Statement) -> fmt::Result {
        let mut part = |text: String, body: &Block| {
            line(f, statement.origin, depth, &text).and_then(|()| self.block(f, depth + 1, body))
        };
        let text = match &statement.kind {
            StatementKind::Declare(local, None) => format!("let {}", self.declared(*local)),
            StatementKind::Declare(local, Some(value)) => self.binding(*local, value),
            StatementKind::Assign(place, value) => {
                format!("{} = {}", self.place(place), self.expr(value))
            }
            StatementKind::GuardedAssign(guards, place, value) => {
                format!("{} {} = {}", guards_text(guards), self.place(place), self.expr(value))
            }
            StatementKind::Evaluate(value) => self.expr(value),
            StatementKind::Break => "break".to_owned(),
            StatementKind::Label(label) => format!("label {label}"),
            StatementKind::Goto(label) => format!("goto {label}"),
            StatementKind::Return(None) => "return".to_owned(),
            StatementKind::Return(Some(value)) => format!("return {}", self.expr(value)),
            StatementKind::Block(body) => return part("do".to_owned(), body),
            StatementKind::While { condition, body } => {
                return part(format!("while {}", self.expr(condition)), body);
            }
            StatementKind::ForEachActor { variable, class, body } => {
                return part(format!("for {} in {class}", self.local(*variable)), body);
            }
            StatementKind::For(numeric) => {
                let (start, limit) = (self.expr(&numeric.start), self.expr(&numeric.limit));
                let (variable, step) = (self.local(numeric.variable), numeric.step);
                return part(format!("for {variable} = {start}, {limit}, {step}"), &numeric.body);
            }
            StatementKind::If { arms, otherwise } => {
                for (index, arm) in arms.iter().enumerate() {
                    let keyword = if index == 0 { "if" } else { "elseif" };
                    part(format!("{keyword} {}", self.expr(&arm.condition)), &arm.body)?;
                }
                return if otherwise.is_empty() {
                    Ok(())
                } else {
                    part("else".to_owned(), otherwise)
                };
            }
        };
        part(text, &Block::new())
    }

    fn expr(self, expr: &Expr) -> String {
        let infix = |a, symbol, b| format!("({} {symbol} {})", self.expr(a), self.expr(b));
        match &expr.kind {
            ExprKind::Constant(value) => value.to_string(),
            ExprKind::Read(place) => self.place(place),
            ExprKind::This => "self".to_owned(),
            ExprKind::Component { object, name, .. } => format!("{}.{name}", self.object(object)),
            ExprKind::Not(a) => format!("not {}", self.expr(a)),
            ExprKind::Negate(a) => format!("-{}", self.expr(a)),
            ExprKind::Arithmetic(operator, a, b) => infix(a, operator.symbol(), b),
            ExprKind::Compare(comparison, a, b) => infix(a, comparison.symbol(), b),
            ExprKind::And(a, b) => infix(a, "and", b),
            ExprKind::Or(a, b) => infix(a, "or", b),
            ExprKind::Convert(a) | ExprKind::Upcast(a) | ExprKind::Repeat(a) => {
                format!("{}({})", expr.ty, self.expr(a))
            }
            ExprKind::Vector(axes) => {
                format!("{}({})", expr.ty, list(axes.iter().map(|a| self.expr(a))))
            }
            ExprKind::Aggregate(parts) => {
                let parts =
                    parts.iter().map(|(index, part)| format!("{index}: {}", self.expr(part)));
                format!("{}({})", expr.ty, list(parts))
            }
            ExprKind::Span(place) => format!("&{}", self.place(place)),
            ExprKind::Runtime(operation, operands) => {
                format!("{operation:?}({})", list(operands.iter().map(|a| self.expr(a))))
            }
            ExprKind::Call(call) if call.waits => format!("await {}", self.call(call)),
            ExprKind::Call(call) => self.call(call),
            ExprKind::Guarded(guards, access) => {
                format!("({} {})", guards_text(guards), self.expr(access))
            }
            ExprKind::Let(temporaries, value) => {
                let bindings =
                    temporaries.iter().map(|(local, initial)| self.binding(*local, initial));
                format!("({} in {})", list(bindings), self.expr(value))
            }
        }
    }

    fn call(self, call: &Call) -> String {
        let callee = match &call.callee {
            Callee::Method { object, name, .. } => format!("{}:{name}", self.object(object)),
            Callee::Parent { class, name } => format!("self:{class}::{name}"),
            Callee::Static { class, name } => format!("{class}::{name}"),
            Callee::Library { name, .. } => name.to_string(),
        };
        let arguments = call.arguments.iter().map(|argument| match argument {
            Argument::Value(value) => self.expr(value),
            Argument::Caller => "<caller>".to_owned(),
            Argument::Site => "<site>".to_owned(),
            Argument::Class(class) => format!("<class {class}>"),
            Argument::Scene(index) => format!("<scene {index}>"),
            Argument::Text(text) => format!("{text:?}"),
            Argument::Method { class, name } => format!("<method {class}::{name}>"),
            Argument::Message(parts) => list(parts.iter().map(|part| match part {
                MessagePart::Text(text) => format!("{text:?}"),
                MessagePart::Value(value) => self.expr(value),
            })),
        });
        format!("{callee}({})", list(arguments))
    }

    fn place(self, place: &Place) -> String {
        let root = match &place.root {
            Root::Local(local) => self.local(*local),
            Root::Property { object, name, .. } => format!("{}.{name}", self.object(object)),
            Root::Intrinsic { object, intrinsic, .. } => {
                format!("{}.{}", self.object(object), intrinsic.name())
            }
            Root::Constant { class, name } => format!("{class}::{name}"),
            Root::Temporary(value) => self.expr(value),
        };
        place.path.iter().fold(root, |whole, step| match step {
            Step::Axis(axis) => format!("{whole}.{}", ["x", "y", "z"][*axis]),
            Step::Field { index, .. } => format!("{whole}.{index}"),
            Step::Index { index, .. } => format!("{whole}[{}]", self.expr(index)),
        })
    }

    fn object(self, object: &Object) -> String {
        match object {
            Object::This => "self".to_owned(),
            Object::Reference(reference) => self.expr(reference),
        }
    }

    fn binding(self, local: LocalId, value: &Expr) -> String {
        format!("let {} = {}", self.declared(local), self.expr(value))
    }

    fn declared(self, local: LocalId) -> String {
        format!("{}: {}", self.local(local), self.0[local.0].ty)
    }

    fn local(self, local: LocalId) -> String {
        let name = &self.0[local.0].name;
        if self.1 { format!("{name}%{}", local.0) } else { name.to_string() }
    }
}

fn line(f: &mut Formatter, origin: Origin, depth: usize, text: &str) -> fmt::Result {
    let origin = match origin {
        Origin::Span { line, .. } => line.to_string(),
        Origin::Node { id, .. } => format!("#{}", id.0),
    };
    writeln!(f, "{origin:>3} {}{text}", "    ".repeat(depth))
}

fn guards_text(guards: &[Guard]) -> String {
    let guards = guards.iter().map(|guard| match guard {
        Guard::Development => "development".to_owned(),
        Guard::Exists => "exists".to_owned(),
        Guard::InRange(step) => format!("in range {step}"),
    });
    format!("when {}:", list(guards))
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
