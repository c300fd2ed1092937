//! The values of constants, and the defaults of properties and of records' fields.

use super::Generator;
use super::expressions::Context::Free;
use crate::members::{FIELDS, PACE, PROGRAM, RECORDS, RESTARTS, Role, Ty};
use crate::tree::Expr;
use crate::tree::Operator::{Add, Divide, Multiply, Remainder};

impl Generator {
    pub fn record_defaults(&mut self) -> Vec<Vec<Expr>> {
        let records = RECORDS.iter().filter(|_| self.profile > 1).collect::<Vec<_>>();
        let fields = records.into_iter().map(|record| record.fields.iter());
        fields.map(|fields| fields.map(|&(_, ty)| self.constant(ty)).collect()).collect()
    }

    /// Those of the class, and those that its subclass states again.
    pub fn field_defaults(&mut self) -> [Vec<Option<Expr>>; 2] {
        [false, true]
            .map(|is_child| (0..FIELDS.len()).map(|id| self.field_default(id, is_child)).collect())
    }

    fn field_default(&mut self, id: usize, is_child: bool) -> Option<Expr> {
        let field = &FIELDS[id];
        let is_stated = match field.role {
            _ if id < PROGRAM || field.since > self.profile => false,
            Role::Property if is_child => {
                self.profile > 1 && field.ty != Ty::Ref && self.random.percent(30)
            }
            role => !is_child || role == Role::FileConstant,
        };
        is_stated.then(|| match field.ty {
            _ if field.role == Role::Reserved => Expr::int(if id == RESTARTS { 3 } else { 0 }),
            Ty::Fixed if self.profile > 1 && id > PACE && self.random.percent(40) => {
                let operator = self.random.pick(&[Add, Multiply, Divide, Remainder]);
                Expr::binary(operator, self.read(PACE), self.constant(Ty::Fixed))
            }
            ty => self.constant(ty),
        })
    }

    /// A value made of literals, which needs no context to have its type.
    pub fn constant(&mut self, ty: Ty) -> Expr {
        match ty {
            Ty::Ref => Expr::Literal(ty, 0),
            Ty::Text => Expr::Text(self.random.text()),
            Ty::UInt => Expr::convert(ty, ty, Expr::Literal(ty, self.random.scalar(ty))),
            Ty::Vector | Ty::Record(_) | Ty::Array(..) => {
                self.constructor(ty, Free, |this, part, _| this.constant(part))
            }
            _ => Expr::Literal(ty, self.random.scalar(ty)),
        }
    }
}
