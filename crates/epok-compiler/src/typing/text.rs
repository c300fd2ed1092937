//! Texts: constants, concatenation, and the pieces of a message.

use epok_ir::{Arm, Expr, ExprKind, MessagePart, Operation, Statement, StatementKind};
use epok_model::{Function, Type, Value};

use super::value::string_value;
use super::{Given, Inferred, convert};
use crate::{Context, Problem, Result, Span};

impl Context<'_> {
    /// A constant text.
    pub fn text(self, text: &str, span: Span) -> Result<Expr> {
        Ok(self.constant(span, Type::TEXT, Value::text(&self.characters(text, span)?)))
    }

    /// `a .. b`. A chain of them is one operation, and one of constants is a constant.
    pub fn concatenate(self, a: Given, b: Given) -> Result<Expr> {
        let (span, mut parts) = (a.1.to(b.1), Vec::new());
        for (given, at) in [a, b] {
            match self.printable(given, at)? {
                Expr { ty: Type::Ref(_), .. } => {
                    return Err(Problem::new(at, "A reference cannot be joined to a text")
                        .hint("epok.name(actor) gives an actor's name"));
                }
                Expr { kind: ExprKind::Runtime(Operation::Concatenate, inner), .. } => {
                    parts.extend(inner);
                }
                part => parts.push(part),
            }
        }
        Ok(match parts.iter().map(constant_text).collect::<Option<String>>() {
            Some(whole) => self.constant(span, Type::TEXT, Value::text(&whole)),
            None => self.node(span, Type::TEXT, ExprKind::Runtime(Operation::Concatenate, parts)),
        })
    }

    /// `assert(condition [, text])`. The text is evaluated only if the condition fails.
    pub fn assertion(self, span: Span, given: Vec<Given>) -> Result<StatementKind> {
        let (count, mut given) = (given.len(), given.into_iter());
        let Some(condition) = given.next().filter(|_| count <= 2) else {
            return Err(Problem::new(
                span,
                format!("assert takes 1 to 2 argument(s), not {count}"),
            )
            .hint("write assert(condition) or assert(condition, text)"));
        };
        let holds = self.boolean(condition, "A condition must be Bool")?;
        let text = given.map(|(text, at)| self.coerce(text, &Type::TEXT, at));
        let stop = ExprKind::Runtime(Operation::Fail, text.collect::<Result<_>>()?);
        let stop = self.node(span, Type::Void, stop);
        let body = vec![Statement { origin: stop.origin, kind: StatementKind::Evaluate(stop) }];
        let condition = self.not(span, (Inferred::Typed(holds), span))?;
        Ok(StatementKind::If { arms: vec![Arm::new(condition, body)], otherwise: Vec::new() })
    }

    /// A piece of the message that `function` takes.
    pub(super) fn message_part(
        self,
        function: &Function,
        (given, span): Given,
    ) -> Result<MessagePart> {
        if let Inferred::Text(text) = given {
            return self.characters(text, span).map(MessagePart::Text);
        }
        let value = self.printable(given, span)?;
        // A log has the variant's name. What players read has its number, unless `..` joins it.
        let is_number = matches!(value.ty, Type::Enum(_)) && !function.flags.development;
        Ok(MessagePart::Value(if is_number { convert(value, Type::Int32) } else { value }))
    }

    pub(super) fn characters(self, text: &str, span: Span) -> Result<String> {
        self.needs_profile_two(|| string_value(span))?;
        if text.contains('\0') {
            return Err(Problem::new(span, "Text cannot hold a zero byte").hint("remove it"));
        }
        Ok(text.to_owned())
    }

    fn printable(self, given: Inferred, span: Span) -> Result<Expr> {
        let value = self.settle(given, span)?;
        self.admit(&value.ty, span)?;
        match value.ty {
            Type::TEXT => Ok(value),
            Type::Record(_) | Type::Array(..) | Type::Asset(_) | Type::Class(_) => {
                let ty = self.type_name(&value.ty);
                Err(Problem::new(span, format!("{ty} cannot be written as text"))
                    .hint("text holds strings, numbers, vectors and references"))
            }
            _ => Ok(value),
        }
    }
}

/// What a constant text or whole number reads as.
pub(super) fn constant_text(part: &Expr) -> Option<String> {
    match (&part.kind, &part.ty) {
        (ExprKind::Constant(Value::Asset(text)), &Type::TEXT) => Some(text.path.clone()),
        (ExprKind::Constant(Value::Null), &Type::TEXT) => Some(String::new()),
        (ExprKind::Constant(number), Type::Int32 | Type::UInt32) => Some(number.to_string()),
        _ => None,
    }
}
