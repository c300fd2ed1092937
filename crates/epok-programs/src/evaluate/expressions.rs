//! Expressions and places, from left to right.

use super::builtins::spelled;
use super::value::{Location, TEXT_LIMIT, Value};
use super::{Frame, Task};
use crate::constructs::Construct;
use crate::members::{FIELDS, Role, Ty};
use crate::tree::{Expr, Operator, Place, Receiver, Root, Step};

impl<'a> Frame<'a> {
    pub fn value(&mut self, expr: &'a Expr) -> Task<'_, Value> {
        Box::pin(async move {
            let value = self.compute(expr).await;
            self.world.reach(Construct::of_expression(expr));
            value
        })
    }

    pub async fn values(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<Value> {
        let mut values = Vec::new();
        for expr in exprs {
            values.push(self.value(expr).await);
        }
        values
    }

    async fn compute(&mut self, expr: &'a Expr) -> Value {
        match expr {
            Expr::Literal(ty, value) => Value::Scalar(*ty, *value),
            Expr::Units(units) => Value::Scalar(Ty::Fixed, units * 4096),
            Expr::Text(text) => Value::Text(text.clone()),
            Expr::SelfRef => Value::reference(self.actor),
            Expr::Read(place) => self.locate_or_zero(place).await.get(),
            Expr::Not(a) => Value::bool(!self.value(a).await.holds()),
            Expr::Negate(a) => self.value(a).await.negated(),
            Expr::Length(a) => {
                let whole = self.value(a).await;
                self.world.reach_if(whole.is_text(), Construct::TextLength);
                self.world.reach_if(matches!(whole, Value::Array(_)), Construct::ArrayLength);
                Value::int(whole.length() as i64)
            }
            Expr::Binary(operator, a, b) => self.binary(*operator, a, b).await,
            Expr::Join(_) => {
                let parts = chain(expr);
                let text = spelled(&self.values(parts.iter().copied()).await);
                if parts.into_iter().all(folds) { Value::Text(text) } else { self.composed(text) }
            }
            Expr::Convert { from, to, value } => self.value(value).await.converted(*from, *to),
            Expr::Vector(axes) => Value::Vector(self.values(axes).await),
            Expr::Record(record, written) => {
                let mut fields = self.values(&self.world.unit.records[*record]).await;
                for (field, value) in written {
                    fields[*field] = self.value(value).await;
                }
                Value::Record(*record, fields)
            }
            Expr::Array(elements) => Value::Array(self.values(elements).await),
            Expr::Fill(length, value) => Value::Array(vec![self.value(value).await; *length]),
            Expr::Call(call) => self.call(call, true).await,
            Expr::Builtin(builtin, arguments) => self.builtin(*builtin, arguments).await,
        }
    }

    async fn binary(&mut self, operator: Operator, a: &'a Expr, b: &'a Expr) -> Value {
        let a = self.value(a).await;
        if operator == Operator::And && !a.holds() || operator == Operator::Or && a.holds() {
            return a;
        }
        let waits = self.waits;
        let b = self.value(b).await;
        self.world.reach_if(self.waits > waits, Construct::WaitInExpression);
        self.world.reach(Construct::of_operation(operator, &a));
        a.apply(operator, &b)
    }

    pub fn composed(&self, mut text: String) -> Value {
        self.world.reach_if(text.len() > TEXT_LIMIT, Construct::TextCut);
        while text.len() > TEXT_LIMIT {
            text.pop();
        }
        Value::Text(text)
    }

    pub async fn receiver(&mut self, receiver: &'a Receiver) -> Value {
        match receiver {
            None => Value::reference(self.actor),
            Some(reference) => self.value(reference).await,
        }
    }

    pub async fn locate_or_zero(&mut self, place: &'a Place) -> Location {
        self.locate(place).await.unwrap_or_else(|| Location::new(Value::zero(place.ty)))
    }

    /// Nothing, through a null or stale reference or an index out of range.
    pub async fn locate(&mut self, place: &'a Place) -> Option<Location> {
        let mut location = match &place.root {
            Root::Local(local) => {
                let (location, waits) = &self.locals[local];
                self.world.reach_if(self.waits > *waits, Construct::LocalAcrossWait);
                Some(location.clone())
            }
            Root::Result(call) => Some(Location::new(Box::pin(self.call(call, true)).await)),
            Root::Field(receiver, field) => self.field(receiver, *field).await,
        };
        for step in &place.path {
            let index = match step {
                Step::Member(_, index) => *index as i64,
                Step::Index(index) => self.value(index).await.number() - 1,
            };
            if let Some(whole) = location {
                location = whole.part(index);
                self.world.reach_if(location.is_none(), Construct::IndexOutOfRange);
            }
        }
        location
    }

    async fn field(&mut self, receiver: &'a Receiver, field: usize) -> Option<Location> {
        let world = self.world.clone();
        if FIELDS[field].is_constant() {
            let is_of_file = FIELDS[field].role == Role::FileConstant;
            world.reach(if is_of_file {
                Construct::FileConstant
            } else {
                Construct::ClassConstant
            });
            // A copy, so that a method that it is passed to cannot change it.
            return Some(Location::new(world.defaults[usize::from(self.is_override)][field].get()));
        }
        let actor = &world.actors[world.follow(&self.receiver(receiver).await)?];
        let is_restated = actor.is_child && world.unit.defaults[1][field].is_some();
        world.reach_if(is_restated, Construct::RestatedDefault);
        Some(actor.fields[field].clone())
    }
}

/// The operands of a chain of `..`, which parentheses do not divide.
fn chain(expr: &Expr) -> Vec<&Expr> {
    if let Expr::Join(parts) = expr { parts.iter().flat_map(chain).collect() } else { vec![expr] }
}

/// Whether a part of a chain is a constant text or integer. The generator joins either plain
/// constants alone, or at least one variable.
fn folds(expr: &Expr) -> bool {
    match expr {
        Expr::Text(_) | Expr::Literal(Ty::Int, _) => true,
        Expr::Read(Place { ty: Ty::Text, root: Root::Field(_, id), .. }) => {
            FIELDS[*id].is_constant()
        }
        _ => false,
    }
}
