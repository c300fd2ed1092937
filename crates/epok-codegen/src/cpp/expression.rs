//! Expressions.

use epok_ir::{Comparison, Expr, ExprKind};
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
            ExprKind::Call(call) => Code::simple(self.call(expr, call)),
            ExprKind::Read(place) => {
                let Target { text, planar } = self.place(place);
                Code::simple(if planar { format!("epok::script::planar({text})") } else { text })
            }
            ExprKind::Span(place) => {
                Code::simple(format!("epok::script::span({})", self.place(place).text))
            }
            ExprKind::Component { object, class, name } => {
                let (actor, members) =
                    (self.pointer(object), self.registry.component_members(class));
                let index =
                    members.iter().position(|(_, member)| member.name == *name).unwrap_or(0);
                let class = qualified(&members[index].1.class);
                Code::simple(format!("epok::script::member<{class}>(*{actor}, {index})"))
            }
            ExprKind::Guarded(guards, access) => {
                let condition = self.guards(guards, access.object(), access.place(), expr.origin);
                let zero = spelling::value(self.registry, ty, &self.registry.zero(ty));
                Code::compound(format!("{condition} ? {} : {zero}", self.expression(access).text))
            }
            ExprKind::Let(temporaries, value) => {
                for (local, initial) in temporaries {
                    let declaration = self.initialisation(*local, initial);
                    self.prelude.push(declaration);
                }
                self.expression(value)
            }
            _ => {
                let mut operands = Vec::new();
                expr.operands(&mut |operand| operands.push(self.expression(operand)));
                self.operation(expr, operands)
            }
        }
    }

    /// An expression that carries its own declarations, for where it may run never or many times.
    pub(super) fn self_contained(&mut self, expr: &Expr) -> Code {
        let outer = std::mem::take(&mut self.prelude);
        let code = self.expression(expr);
        let own = std::mem::replace(&mut self.prelude, outer);
        if own.is_empty() {
            return code;
        }
        Code::simple(format!("[&] {{ {} return {}; }}()", own.join(" "), code.text))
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
            ExprKind::Not(_) => Code::compound(format!("!{}", operands[0].operand())),
            ExprKind::Negate(_) if exact && *ty == Type::Int32 => {
                Code::compound(format!("-{}", operands[0].operand()))
            }
            ExprKind::Negate(_) => named("neg"),
            ExprKind::Arithmetic(operator, ..) if exact && *ty != Type::Fixed => {
                infix(&operands, operator.symbol())
            }
            ExprKind::Arithmetic(operator, ..) => named(spelling::operation_name(*operator)),
            ExprKind::Compare(comparison, a, b) => self.comparison(*comparison, [a, b], operands),
            ExprKind::Convert(from) => Code::simple(conversion(&from.ty, ty, exact, list)),
            ExprKind::Upcast(_) => Code::simple(self.retyped(ty, &list)),
            ExprKind::Vector(_) => Code::simple(format!("{}{{{list}}}", self.type_name(ty))),
            ExprKind::Aggregate(parts) => {
                let mut codes = vec![String::new(); parts.len()];
                parts.iter().zip(operands).for_each(|(part, code)| codes[part.0] = code.text);
                Code::simple(spelling::aggregate(self.registry, ty, &codes))
            }
            ExprKind::Repeat(_) => {
                Code::simple(format!("epok::script::repeat<{}>({list})", self.type_name(ty)))
            }
            ExprKind::Runtime(..) => {
                let operands: Vec<_> = operands.iter().map(Code::operand).collect();
                Code::simple(self.scope().operation(expr, &operands, &self.site(expr)))
            }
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
        infix(&operands, comparison.symbol())
    }

    /// An object, asset or class reference as another type with the same bits.
    pub(super) fn retyped(&self, ty: &Type, code: &str) -> String {
        match ty {
            Type::Ref(class) => format!("epok::script::as<{}>({code})", qualified(class)),
            _ => format!("{}({code})", self.type_name(ty)),
        }
    }
}

fn infix(operands: &[Code], symbol: &str) -> Code {
    Code::compound(format!("{} {symbol} {}", operands[0].operand(), operands[1].operand()))
}

fn conversion(from: &Type, to: &Type, exact: bool, code: String) -> String {
    match (from, to) {
        (Type::Enum(_), Type::Int32) => format!("int32_t({code})"),
        (Type::Enum(_), _) => conversion(&Type::Int32, to, exact, format!("int32_t({code})")),
        (Type::Int32, Type::Fixed) if exact => format!("epok::exact::to_fixed({code})"),
        _ => format!("epok::sat::to_{}({code})", to.to_string().to_lowercase()),
    }
}
