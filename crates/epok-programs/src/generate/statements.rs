//! Blocks, and the statements that neither loop nor wait.

use super::Generator;
use super::expressions::Context::{Free, Typed};
use crate::members::{AGE, Ty};
use crate::tree::Operator::{Add, And, Divide, Greater, Less, LessEqual, Multiply, Or, Subtract};
use crate::tree::{Builtin, Callee, Expr, Place, Statement};

impl Generator {
    pub fn block(&mut self, depth: usize) -> Vec<Statement> {
        let outer = self.scope.locals.len();
        let mut block = Vec::new();
        (0..self.random.between(1, 2)).for_each(|_| self.statement(&mut block, depth));
        self.note_locals(&mut block, outer);
        self.scope.locals.truncate(outer);
        block
    }

    pub fn statement(&mut self, block: &mut Vec<Statement>, depth: usize) {
        self.scope.cost += self.scope.repeats;
        if self.wait_or_interruption(block) {
            return;
        }
        let can_loop = depth > 0 && self.scope.repeats <= 5 && self.has_room();
        let statement = match self.random.deal(if self.profile > 1 { 26 } else { 20 }) {
            0..=3 if self.has_room() => return self.declaration(block, 3),
            4..=6 => {
                let ty = self.value_type();
                let value = self.expression(ty, 3, Typed);
                self.note(ty, value)
            }
            7..=8 | 20 => return block.extend(self.call_statement()),
            9..=11 if depth > 0 => self.branch(depth - 1),
            12 if can_loop => self.constant_for(depth - 1),
            13 | 21 if can_loop && self.profile > 1 => return self.counted_loop(block, depth - 1),
            14 if depth > 0 && self.random.percent(30) => Statement::Do(self.block(depth - 1)),
            15 if depth > 0 => self.guarded_arithmetic(),
            16 | 22 if self.profile > 1 => return self.use_store(block),
            24..=25 => self.interface_statement(),
            23 if self.random.percent(60) => self.assertion(),
            _ => {
                let ty = self.variable_type();
                let place = self.place(ty, 2, true);
                Statement::Assign(place, self.expression(ty, 3, Typed))
            }
        };
        block.push(statement);
    }

    pub fn many_locals(&mut self, body: &mut Vec<Statement>) {
        while self.has_room() {
            self.declaration(body, 1);
        }
    }

    /// More constants than an instruction of the interpreter can name.
    pub fn many_constants(&mut self, body: &mut Vec<Statement>) {
        for _ in 0..270 {
            let value = Expr::Literal(Ty::UInt, self.random.between(0, u32::MAX.into()));
            body.push(self.note(Ty::UInt, value));
        }
    }

    /// Mixes a value into the object's trace.
    pub fn note(&self, ty: Ty, value: Expr) -> Statement {
        match ty {
            Ty::Enum => self.note(Ty::Int, Expr::convert(ty, Ty::Int, value)),
            Ty::Scene => self.note(Ty::Text, Expr::Join(vec![Expr::Text("".into()), value])),
            _ => Statement::call(self.this(), Callee::Note(ty), vec![value]),
        }
    }

    pub fn note_locals(&mut self, block: &mut Vec<Statement>, first: usize) {
        for index in first..self.scope.locals.len() {
            let local = &self.scope.locals[index];
            block.extend(self.note_local(local.id, local.ty));
        }
    }

    /// Of an array or a record, this notes one part.
    pub fn note_local(&mut self, local: usize, ty: Ty) -> Option<Statement> {
        let mut place = Place::local(local, ty);
        while matches!(place.ty, Ty::Record(_) | Ty::Array(..) | Ty::Span(_)) {
            self.descend(&mut place, 0, |_| true);
        }
        (ty != Ty::Ref).then(|| self.note(place.ty, Expr::Read(place)))
    }

    fn declaration(&mut self, block: &mut Vec<Statement>, depth: usize) {
        let ty = self.variable_type();
        let value = self.expression(ty, depth, Free);
        block.push(Statement::Declare(self.declare(ty, false), value));
    }

    fn branch(&mut self, depth: usize) -> Statement {
        let arm = |this: &mut Self| {
            let (condition, mut body) = (this.expression(Ty::Bool, 3, Typed), this.block(depth));
            if this.profile > 1 && this.scope.loops > 0 && this.random.percent(20) {
                body.push(Statement::Break);
            } else if this.random.percent(8) {
                let result = this.scope.signature.result.map(|ty| this.expression(ty, 1, Typed));
                body.push(Statement::Return(result));
            }
            (condition, body)
        };
        let arms = (0..self.random.pick(&[1, 1, 1, 2, 3])).map(|_| arm(self)).collect();
        Statement::If(arms, if self.random.percent(40) { self.block(depth) } else { Vec::new() })
    }

    /// Arithmetic on a value that a condition has bounded, from which a compiler may drop checks.
    fn guarded_arithmetic(&mut self) -> Statement {
        let ty = self.random.pick(&[Ty::Int, Ty::UInt, Ty::Fixed]);
        let value = Expr::Read(self.place(ty, 0, false));
        let with_literal = |this: &mut Self, operators: &[_]| {
            let literal = Expr::Literal(ty, this.random.scalar(ty));
            Expr::binary(this.random.pick(operators), value.clone(), literal)
        };
        let [a, b] = [(); 2].map(|()| with_literal(self, &[Less, LessEqual, Greater]));
        let condition = Expr::binary(self.random.pick(&[And, And, Or]), a, b);
        let [inside, outside] = [(); 2].map(|()| {
            let mut block = Vec::new();
            // Either may change the value again.
            if self.is_async() && self.random.percent(50) {
                block.push(self.wait());
            } else if self.random.percent(30) {
                block.extend(self.call(None, 0).map(|call| Statement::Evaluate(Expr::Call(call))));
            }
            let result = with_literal(self, &[Add, Subtract, Multiply, Divide]);
            block.push(self.note(ty, result));
            block
        });
        Statement::If(vec![(condition, inside)], outside)
    }

    /// It can fail only on later ticks, since the object then does nothing more.
    fn assertion(&mut self) -> Statement {
        let is_young = Expr::binary(Less, self.read(AGE), Expr::int(self.random.between(5, 12)));
        let condition = Expr::binary(Or, self.expression(Ty::Bool, 2, Typed), is_young);
        let message = self.random.percent(50).then(|| self.expression(Ty::Text, 1, Typed));
        Statement::builtin(Builtin::Assert, [condition].into_iter().chain(message).collect())
    }
}
