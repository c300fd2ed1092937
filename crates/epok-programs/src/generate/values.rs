//! Texts, records and arrays, and the store that keeps them.

use super::Generator;
use super::expressions::Context::{self, Free, Typed};
use crate::members::{CHEST, ITEM, PACE, RELIC, TITLE, Ty};
use crate::tree::Operator::{Add, Equal, NotEqual, Remainder};
use crate::tree::{Builtin, Expr, Statement};

impl Generator {
    /// A vector, a record or an array. `part` is told the context that each part has.
    pub fn constructor(
        &mut self,
        ty: Ty,
        context: Context,
        mut part: impl FnMut(&mut Self, Ty, Context) -> Expr,
    ) -> Expr {
        match ty {
            Ty::Array(element, length) if length > 4 || self.random.percent(30) => {
                Expr::Fill(length, Box::new(part(self, *element, Free)))
            }
            Ty::Array(element, length) => {
                let contexts = (0..length).map(|index| if index > 0 { Typed } else { context });
                Expr::Array(contexts.map(|context| part(self, *element, context)).collect())
            }
            Ty::Record(record) => {
                let mut fields = Vec::new();
                for (field, &(_, ty)) in ty.members().iter().enumerate() {
                    if self.random.percent(55) {
                        fields.insert(
                            self.random.below(fields.len() + 1),
                            (field, part(self, ty, Typed)),
                        );
                    }
                }
                Expr::Record(record, fields)
            }
            _ => Expr::Vector((0..3).map(|_| part(self, Ty::Fixed, Typed)).collect()),
        }
    }

    pub fn text(&mut self, depth: usize) -> Expr {
        let count = self.random.between(1, 2);
        match self.random.deal(15) {
            11.. => self.interface_text(depth),
            10 => Expr::Builtin(Builtin::Name, vec![self.variable(Ty::Ref)]),
            0..=2 => {
                let mut arguments = vec![self.expression(Ty::Text, depth, Typed)];
                arguments.extend((0..count).map(|_| self.position(depth)));
                Expr::Builtin(Builtin::Sub, arguments)
            }
            3..=4 => Expr::Join((0..=count).map(|_| self.constant_part()).collect()),
            _ => {
                let part = |this: &mut Self| {
                    let ty = this.joined_type();
                    this.expression(ty, depth, Free)
                };
                let mut parts: Vec<_> = (0..count).map(|_| part(self)).collect();
                let ty = self.joined_type();
                parts.insert(self.random.below(parts.len() + 1), self.variable(ty));
                Expr::Join(parts)
            }
        }
    }

    /// Two random texts are seldom equal, so one is often the other taken apart and joined again.
    pub fn text_comparison(&mut self, depth: usize) -> Expr {
        let operator = self.random.pick(&[Equal, NotEqual]);
        if self.random.percent(50) {
            let [a, b] = [(); 2].map(|()| self.expression(Ty::Text, depth, Free));
            return Expr::binary(operator, a, b);
        }
        let text = self.variable(Ty::Text);
        let sub = |first, last| {
            Expr::Builtin(Builtin::Sub, vec![text.clone(), Expr::int(first), Expr::int(last)])
        };
        Expr::binary(operator, Expr::Join(vec![sub(1, 1), sub(2, -1)]), text)
    }

    pub fn length(&mut self, depth: usize) -> Expr {
        Expr::Length(Box::new(match self.random.percent(60) {
            true => self.expression(Ty::Text, depth, Free),
            false => {
                let array = self.array(depth);
                Expr::Read(self.without_calls(array))
            }
        }))
    }

    /// Sets a value, and reads one of that type or of a similar one.
    pub fn use_store(&mut self, block: &mut Vec<Statement>) {
        let ints = [2, 4, 20].map(|length| Ty::Array(&Ty::Int, length));
        let [written, read] = match self.random.deal(5) {
            0 => [(); 2].map(|()| self.random.pick(&[ITEM, RELIC, CHEST])),
            1 => [(); 2].map(|()| self.random.pick(&ints)),
            _ => [self.variable_type(); 2],
        };
        if written != Ty::Ref {
            let arguments = vec![self.stored_name(written), self.expression(written, 2, Free)];
            block.push(Statement::builtin(Builtin::StoreSet, arguments));
            block.push(Statement::Assign(self.place(read, 0, true), self.stored(read, 1)));
        }
    }

    pub fn stored(&mut self, ty: Ty, depth: usize) -> Expr {
        let arguments = vec![self.stored_name(ty), self.expression(ty, depth, Free)];
        Expr::Builtin(Builtin::StoreGet, arguments)
    }

    /// A unit has few names, so that the store never fills, and so that types meet.
    pub fn stored_name(&mut self, ty: Ty) -> Expr {
        let prefix = "value ".to_owned();
        let number = match ty {
            Ty::Int | Ty::UInt => 0,
            Ty::Bool | Ty::Fixed => 1,
            Ty::Record(_) => 2,
            Ty::Array(..) => 3,
            _ => 4,
        };
        match self.random.deal(10) {
            0..=4 => Expr::Text(format!("{prefix}{number}")),
            5 if number < 2 => {
                let any =
                    Expr::binary(Remainder, self.variable(Ty::UInt), Expr::Literal(Ty::UInt, 2));
                Expr::Join(vec![Expr::Text(prefix), any])
            }
            _ => {
                let zero = Expr::binary(Remainder, self.variable(Ty::Int), Expr::int(1));
                let sum = Expr::binary(Add, zero, Expr::int(number));
                Expr::Join(vec![Expr::Text(prefix), sum])
            }
        }
    }

    fn position(&mut self, depth: usize) -> Expr {
        match self.random.deal(4) {
            0 => self.expression(Ty::Int, depth, Typed),
            1 => Expr::binary(Remainder, self.expression(Ty::Int, depth, Free), Expr::int(9)),
            _ => Expr::int(self.random.between(-3, 4)),
        }
    }

    fn constant_part(&mut self) -> Expr {
        match self.joined_type() {
            Ty::Text | Ty::Vector if self.random.percent(30) => self.read(TITLE),
            Ty::Fixed if self.random.percent(30) => self.read(PACE),
            Ty::Vector | Ty::UInt => self.constant(Ty::Text),
            ty => self.constant(ty),
        }
    }

    fn joined_type(&mut self) -> Ty {
        let others = [Ty::Int, Ty::UInt, Ty::Fixed, Ty::Bool, Ty::Enum, Ty::Vector];
        if self.random.percent(50) { Ty::Text } else { self.random.pick(&others) }
    }
}
