//! Expressions. C++ leaves the order of operands open, so wherever the order can be
//! seen, operands go through temporaries.

use epok_ir::{Arithmetic, Comparison, Expr, ExprKind, Place, Root, Step};
use epok_model::Type;

use super::place::Target;
use super::{Emitter, qualified, spelling};

/// A C++ expression.
pub struct Code {
    pub text: String,
    /// Whether it needs parentheses as an operand.
    compound: bool,
}

impl Code {
    pub fn simple(text: String) -> Code {
        Code { text, compound: false }
    }

    fn compound(text: String) -> Code {
        Code { text, compound: true }
    }

    /// The text, safe beside any operator.
    pub fn operand(&self) -> String {
        if self.compound { format!("({})", self.text) } else { self.text.clone() }
    }
}

impl Emitter<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) -> Code {
        let ty = &expr.ty;
        match &expr.kind {
            ExprKind::Constant(value) => {
                let text = spelling::value(self.registry, ty, value);
                Code { compound: text.starts_with('-'), text }
            }
            ExprKind::This => {
                let class = qualified(&self.body.class);
                Code::simple(format!("epok::script::reference<{class}>(*{})", self.this))
            }
            ExprKind::And(a, b) => self.logical(a, "&&", b),
            ExprKind::Or(a, b) => self.logical(a, "||", b),
            ExprKind::Call(call) => {
                let (guards, code) = self.call(expr, call);
                self.or_zero(&guards, code, ty)
            }
            kind => {
                let mut operands = Vec::new();
                expr.operands(&mut |operand| operands.push(operand));
                let can_miss = matches!(kind, ExprKind::Read(place) if self.can_miss(place));
                let operands = self.operands(&operands, can_miss);
                self.operation(expr, operands)
            }
        }
    }

    /// An expression that carries its own temporaries, for where it may run never or many times.
    pub(super) fn self_contained(&mut self, expr: &Expr) -> Code {
        let outer = std::mem::take(&mut self.prelude);
        let code = self.expression(expr);
        let own = std::mem::replace(&mut self.prelude, outer);
        if own.is_empty() {
            return code;
        }
        Code::simple(format!("[&] {{ {} return {}; }}()", own.join(" "), code.text))
    }

    /// Evaluates operands from left to right. With `settled`, the results can be used any number
    /// of times, or not at all.
    pub(super) fn operands(&mut self, operands: &[&Expr], settled: bool) -> Vec<Code> {
        let last_varying = operands.iter().rposition(|operand| !is_steady(operand));
        let first_effect = operands.iter().position(|operand| operand.has_effects());
        let ordered = if first_effect.is_some() { last_varying.unwrap_or(0) } else { 0 };
        let evaluate = |(index, operand): (usize, &&Expr)| {
            let code = self.expression(operand);
            if is_steady(operand) || index >= ordered && (!settled || self.is_quiet(operand)) {
                return code;
            }
            let (name, ty) = (self.temporary(), self.type_name(&operand.ty));
            self.prelude.push(format!("const {ty} {name} = {};", code.text));
            Code::simple(name)
        };
        operands.iter().enumerate().map(evaluate).collect()
    }

    /// Whether an expression calls nothing and can report nothing.
    fn is_quiet(&self, expr: &Expr) -> bool {
        let mut quiet = true;
        expr.walk(&mut |part| match &part.kind {
            ExprKind::Read(place) => quiet &= !self.can_miss(place),
            ExprKind::Call(_) | ExprKind::Component { .. } => quiet = false,
            _ => {}
        });
        quiet
    }

    fn logical(&mut self, a: &Expr, operator: &str, b: &Expr) -> Code {
        let (a, b) = (self.expression(a), self.self_contained(b));
        Code::compound(format!("{} {operator} {}", a.operand(), b.operand()))
    }

    fn operation(&mut self, expr: &Expr, operands: Vec<Code>) -> Code {
        let ty = &expr.ty;
        let list = operands.iter().map(|code| code.text.as_str()).collect::<Vec<_>>().join(", ");
        let exact = self.ranges.is_exact(expr);
        let named = |name: &str| {
            Code::simple(format!("epok::{}::{name}({list})", if exact { "exact" } else { "sat" }))
        };
        match &expr.kind {
            ExprKind::Read(place) => {
                let Target { text, guards, planar } = self.place(place, operands, expr.origin);
                let text = if planar { format!("epok::script::planar({text})") } else { text };
                self.or_zero(&guards, text, ty)
            }
            ExprKind::Component { object, class, name } => {
                let mut guards = Vec::new();
                let actor =
                    self.object(object, &mut operands.into_iter(), expr.origin, &mut guards);
                let members = self.registry.component_members(class);
                let index =
                    members.iter().position(|(_, member)| member.name == *name).unwrap_or(0);
                let class = qualified(&members[index].1.class);
                self.or_zero(
                    &guards,
                    format!("epok::script::member<{class}>(*{actor}, {index})"),
                    ty,
                )
            }
            ExprKind::Not(_) => Code::compound(format!("!{}", operands[0].operand())),
            ExprKind::Negate(_) if exact && *ty == Type::Int32 => {
                Code::compound(format!("-{}", operands[0].operand()))
            }
            ExprKind::Negate(_) => named("neg"),
            ExprKind::Arithmetic(operator, ..) => match arithmetic(*operator) {
                (symbol, _) if exact && *ty != Type::Fixed => infix(&operands, symbol),
                (_, name) => named(name),
            },
            ExprKind::Compare(comparison, a, b) => self.comparison(*comparison, [a, b], operands),
            ExprKind::Convert(from) => Code::simple(conversion(&from.ty, ty, exact, list)),
            ExprKind::Upcast(_) => Code::simple(self.retyped(ty, &list)),
            ExprKind::Vector(_) => Code::simple(format!("{}{{{list}}}", self.type_name(ty))),
            _ => unreachable!("`expression` handles the rest"),
        }
    }

    fn comparison(
        &self,
        comparison: Comparison,
        sides: [&Expr; 2],
        mut operands: Vec<Code>,
    ) -> Code {
        let unnamed = |side: &Expr| {
            let number = side.scalar();
            number.is_some_and(|n| spelling::variant(self.registry, &side.ty, n as i32).is_none())
        };
        // As numbers, because a small enum's type could not hold every literal.
        if matches!(sides[0].ty, Type::Enum(_))
            && (comparison.orders() || sides.into_iter().any(unnamed))
        {
            for (side, code) in sides.into_iter().zip(&mut operands) {
                *code = match side.scalar().filter(|_| unnamed(side)) {
                    Some(number) => Code::simple(number.to_string()),
                    None => Code::simple(format!("int32_t({})", code.text)),
                };
            }
        }
        let symbol = match comparison {
            Comparison::Equal => "==",
            Comparison::NotEqual => "!=",
            Comparison::Less => "<",
            Comparison::LessEqual => "<=",
            Comparison::Greater => ">",
            Comparison::GreaterEqual => ">=",
        };
        infix(&operands, symbol)
    }

    /// An object, asset or class reference as another type with the same bits.
    pub(super) fn retyped(&self, ty: &Type, code: &str) -> String {
        match ty {
            Type::Ref(class) => format!("epok::script::as<{}>({code})", qualified(class)),
            _ => format!("{}({code})", self.type_name(ty)),
        }
    }

    fn or_zero(&self, guards: &[String], text: String, ty: &Type) -> Code {
        if guards.is_empty() {
            return Code::simple(text);
        }
        let zero = spelling::value(self.registry, ty, &self.registry.zero(ty));
        Code::compound(format!("{} ? {text} : {zero}", guards.join(" && ")))
    }
}

/// Whether an expression has the same value at any point of a statement, and does nothing.
fn is_steady(expr: &Expr) -> bool {
    let mut steady = true;
    expr.walk(&mut |part| match &part.kind {
        ExprKind::Read(Place { root, path }) => {
            steady &= matches!(root, Root::Local(_) | Root::Temporary(_))
                && !path.iter().any(|step| matches!(step, Step::Index { .. }));
        }
        ExprKind::Call(_) | ExprKind::Component { .. } => steady = false,
        _ => {}
    });
    steady
}

fn infix(operands: &[Code], symbol: &str) -> Code {
    Code::compound(format!("{} {symbol} {}", operands[0].operand(), operands[1].operand()))
}

/// An operator's symbol, and its function's name.
fn arithmetic(operator: Arithmetic) -> (&'static str, &'static str) {
    match operator {
        Arithmetic::Add => ("+", "add"),
        Arithmetic::Subtract => ("-", "sub"),
        Arithmetic::Multiply => ("*", "mul"),
        Arithmetic::Divide => ("/", "div"),
        Arithmetic::Remainder => ("%", "mod"),
    }
}

fn conversion(from: &Type, to: &Type, exact: bool, code: String) -> String {
    match (from, to) {
        (Type::Enum(_), Type::Int32) => format!("int32_t({code})"),
        (Type::Enum(_), _) => conversion(&Type::Int32, to, exact, format!("int32_t({code})")),
        (Type::Int32, Type::Fixed) if exact => format!("epok::exact::to_fixed({code})"),
        _ => format!("epok::sat::to_{}({code})", to.to_string().to_lowercase()),
    }
}
