//! Translations, the sign that shows texts, and the log.

use super::Generator;
use super::expressions::Context::{Free, Typed};
use crate::game::{ENTRIES, LANGUAGES};
use crate::members::Ty;
use crate::tree::Operator::Remainder;
use crate::tree::{Builtin, Expr, Statement};

impl Generator {
    pub fn interface_text(&mut self, depth: usize) -> Expr {
        let (builtin, arguments) = match self.random.deal(8) {
            0 => (Builtin::Language, Vec::new()),
            1..=2 if self.this().is_none() => (Builtin::Sign, Vec::new()),
            3..=4 => {
                let text = self.expression(Ty::Text, depth, Typed);
                let mark = Expr::Text(self.random.pick(&["a", "é", "{}", "12"]).into());
                (
                    Builtin::Replace,
                    [text, mark].into_iter().chain(self.joined_values(depth)).collect(),
                )
            }
            5 => {
                // A negative number gives a key that does not exist.
                let count = Expr::int(ENTRIES.len() as i64);
                let number = Expr::binary(Remainder, self.variable(Ty::Int), count);
                (Builtin::Translate, vec![Expr::Join(vec![Expr::Text("word".into()), number])])
            }
            _ => (Builtin::Translate, vec![Expr::Text(self.random.pick(&ENTRIES).0.into())]),
        };
        Expr::Builtin(builtin, arguments)
    }

    pub fn interface_statement(&mut self) -> Statement {
        let (builtin, arguments) = match self.random.deal(4) {
            0 => (Builtin::SetLanguage, vec![Expr::Text(self.random.pick(&LANGUAGES).into())]),
            1 if self.this().is_none() => {
                (Builtin::AssignSign, vec![self.expression(Ty::Text, 2, Typed)])
            }
            2 if self.this().is_none() => (Builtin::SetSign, self.joined_values(1)),
            _ => {
                let mood = self.expression(Ty::Enum, 1, Free);
                (Builtin::Log, vec![mood, Expr::Text(" ".into()), self.variable(Ty::Ref)])
            }
        };
        Statement::builtin(builtin, arguments)
    }

    fn joined_values(&mut self, depth: usize) -> Vec<Expr> {
        let types = [Ty::Text, Ty::Text, Ty::Int, Ty::Fixed, Ty::Bool];
        let value = |this: &mut Self| {
            let ty = this.random.pick(&types);
            this.expression(ty, depth, Free)
        };
        (0..self.random.between(1, 2)).map(|_| value(self)).collect()
    }
}
