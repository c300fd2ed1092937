//! Loops of every kind, each of which ends within a few iterations.

use super::Generator;
use super::expressions::Context::{Free, Typed};
use crate::PROGRAMS_PER_SEED;
use crate::members::Ty;
use crate::tree::Operator::{Add, And, Less, Remainder, Subtract};
use crate::tree::{Expr, Place, Statement};

impl Generator {
    /// Often ends at, or a step short of, a limit of Int32.
    pub fn constant_for(&mut self, depth: usize) -> Statement {
        let step: i64 =
            self.random.pick(&[1, 1, 2, 7, 1_000_000_000]) * self.random.pick(&[1, 1, -1]);
        let limit = match self.random.deal(3) {
            0 => {
                Ty::Int.saturate(i128::from(step) << 32) - step.signum() * self.random.between(0, 1)
            }
            _ => self.random.scalar(Ty::Int),
        };
        let distance =
            step * self.random.between(-1, 3) + step.signum() * self.random.between(0, 1);
        let start = Ty::Int.saturate((limit - distance).into());
        self.numeric_for(Expr::int(start), Expr::int(limit), step, depth)
    }

    pub fn counted_loop(&mut self, block: &mut Vec<Statement>, depth: usize) {
        let direction = self.random.pick(&[1, -1]);
        let statement = match self.random.deal(10) {
            0 => {
                let [start, limit] = [(); 2].map(|()| self.expression(Ty::Int, 1, Typed));
                self.numeric_for(start, limit, direction * 1_200_000_000, depth)
            }
            1 => {
                let end = Expr::int(self.random.pick(&[2, i32::MAX.into(), i32::MIN.into()]));
                let few = Expr::binary(Remainder, self.expression(Ty::Int, 2, Free), Expr::int(4));
                self.numeric_for(Expr::binary(Subtract, end.clone(), few), end, direction, depth)
            }
            2..=3 if self.scope.repeats == 1 => {
                let (variable, body) = self.repeat(Ty::Ref, PROGRAMS_PER_SEED, depth);
                Statement::ForEachActor(variable, body)
            }
            4..=5 => {
                let array = self.array(1);
                let times = if let Ty::Array(_, length) = array.ty { length } else { 4 };
                let index = self.declare(Ty::Int, false);
                let element = array.ty.element().expect("it is an array");
                let (item, body) = self.repeat(element, times, depth);
                self.scope.locals.pop();
                Statement::ForEachItem([index, item], array, body)
            }
            6..=7 => {
                let (variable, body) = self.repeat(Ty::Enum, 3, depth);
                Statement::ForEachVariant(variable, body)
            }
            _ => {
                let id = self.declare(Ty::Int, true);
                block.push(Statement::Declare(id, Expr::int(0)));
                let counter = || Place::local(id, Ty::Int);
                let more = Expr::binary(Less, Expr::Read(counter()), Expr::int(3));
                let wanted = self.expression(Ty::Bool, 2, Typed);
                let next = Expr::binary(Add, Expr::Read(counter()), Expr::int(1));
                let mut body = vec![Statement::Assign(counter(), next)];
                body.extend(self.in_loop(3, depth));
                Statement::While(Expr::binary(And, wanted, more), body)
            }
        };
        block.push(statement);
    }

    fn numeric_for(&mut self, start: Expr, limit: Expr, step: i64, depth: usize) -> Statement {
        let (variable, body) = self.repeat(Ty::Int, 5, depth);
        Statement::For { variable, start, limit, step, body }
    }

    fn repeat(&mut self, ty: Ty, times: usize, depth: usize) -> (usize, Vec<Statement>) {
        // An actor's reference is narrower than the others, so it cannot be assigned from them.
        let variable = self.declare(ty, ty == Ty::Ref);
        let mut body = Vec::from_iter(self.note_local(variable, ty));
        body.extend(self.in_loop(times, depth));
        self.scope.locals.pop();
        (variable, body)
    }

    fn in_loop(&mut self, times: usize, depth: usize) -> Vec<Statement> {
        self.scope.loops += 1;
        self.scope.repeats *= times;
        let waits = self.is_async() && self.random.percent(60);
        let mut body = Vec::from_iter(waits.then(|| self.wait()));
        body.extend(self.block(depth));
        if self.profile > 1 && self.random.percent(25) {
            body.push(Statement::when(self.expression(Ty::Bool, 1, Typed), vec![Statement::Break]));
        }
        self.scope.repeats /= times;
        self.scope.loops -= 1;
        body
    }
}
