//! The types of expressions. A literal has none until its context gives it one.

use epok_compiler::{Given, Inferred, Literal, Problem, Result};
use epok_ir::Expr;
use epok_model::{Type, Value};

use super::Checker;
use crate::declare::field::has_keys;
use crate::syntax::{self, ExprKind as Written};

impl<'a> Checker<'a> {
    /// A value with no context.
    pub(super) fn value(&mut self, written: &syntax::Expr<'a>) -> Result<Expr> {
        let inferred = self.infer(written)?;
        self.context.settle(inferred, written.span)
    }

    /// A value of type `ty`.
    pub(super) fn expect(&mut self, written: &syntax::Expr<'a>, ty: &Type) -> Result<Expr> {
        let inferred = self.infer(written)?;
        self.context.coerce(inferred, ty, written.span)
    }

    pub(super) fn condition(&mut self, written: &syntax::Expr<'a>) -> Result<Expr> {
        self.boolean(written, "A condition must be Bool")
    }

    pub(super) fn boolean(&mut self, written: &syntax::Expr<'a>, rule: &str) -> Result<Expr> {
        self.context.boolean(self.given(written)?, rule)
    }

    pub(super) fn given<'t>(&mut self, written: &'t syntax::Expr<'a>) -> Result<Given<'t>> {
        Ok((self.infer(written)?, written.span))
    }

    pub(super) fn infer<'t>(&mut self, written: &'t syntax::Expr<'a>) -> Result<Inferred<'t>> {
        let inferred = self.infer_operand(written)?;
        if let Inferred::Typed(value) = &inferred {
            self.context.admit(&value.ty, written.span)?;
        }
        Ok(inferred)
    }

    /// Like `infer`, but also gives what may only be named and is not a value.
    pub(super) fn infer_operand<'t>(
        &mut self,
        written: &'t syntax::Expr<'a>,
    ) -> Result<Inferred<'t>> {
        match &written.kind {
            Written::Nil => Ok(Inferred::Nil),
            Written::String(text) => Ok(Inferred::Text(text)),
            Written::Number(number) => Ok(Inferred::Number(Literal::new(*number, written.span))),
            Written::Bool(value) => Ok(Inferred::Typed(self.context.constant(
                written.span,
                Type::Bool,
                Value::Bool(*value),
            ))),
            Written::Parenthesized(inner) => self.infer_operand(inner),
            Written::Unary(operator, operand) => self.unary(written.span, *operator, operand),
            Written::Binary(operator, at, a, b) => self.binary(*operator, *at, a, b),
            Written::Table(items) if self.context.is_profile_two() && !has_keys(written) => {
                let items = items.iter().map(|(_, item)| self.given(item));
                items.collect::<Result<_>>().map(Inferred::List)
            }
            Written::Varargs | Written::Function | Written::Table(_) => Err(self.never(written)),
            _ => self.access(written).map(Inferred::Typed),
        }
    }

    fn never(&self, written: &syntax::Expr) -> Problem {
        let (subject, instead) = match written.kind {
            Written::Varargs => ("Varargs are", "name each parameter"),
            Written::Function => ("Anonymous functions are", "declare a method"),
            _ if self.context.is_profile_two() => {
                let class = &self.context.class.name;
                return Problem::new(written.span, "A table with keys needs a record's type")
                    .hint(format!("declare `{class}.Item = epok.Record({{ ... }})`, and write `{class}.Item({{ ... }})`"));
            }
            Written::Table(ref items) if !items.is_empty() && !has_keys(written) => {
                let problem =
                    Problem::unsupported(written.span, "Table constructors are", "use properties");
                return problem.hint_profile_two();
            }
            _ => ("Table constructors are", "use properties"),
        };
        Problem::unsupported(written.span, subject, instead)
    }
}
