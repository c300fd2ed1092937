//! Expressions and places, each of which gives an operand for each of its words.

use epok_ir::{
    self as ir, Arithmetic, Comparison, Effects, ExprKind, Guard, Operation, Place, Range, Root,
};
use epok_model::Type;

use super::lua::{Arm, Expr, Operator, Statement};
use super::method::Translator;
use super::operand::{Choice, Operand};
use super::words::{Word, scalars, select, words};

impl Translator<'_> {
    /// A value of several words has made its calls already, so any of them may be dropped.
    pub fn expression(&mut self, expr: &ir::Expr) -> Vec<Operand> {
        if let Some(element) = self.read_element(expr) {
            return vec![element];
        }
        match &expr.kind {
            ExprKind::Constant(_) if self.registry.is_large(&expr.ty) => self.native(expr),
            ExprKind::Constant(value) => {
                let words = words(self.registry, &expr.ty).into_iter();
                let scalars = words.zip(scalars(self.registry, &expr.ty, value));
                scalars.map(|(word, scalar)| Operand::constant(&word.ty, scalar)).collect()
            }
            ExprKind::Read(place) => self.read(place, expr),
            ExprKind::Runtime(Operation::Length, operands) if operands[0].ty.is_span() => {
                let length = self.expression(&operands[0]).remove(1);
                vec![Operand::new(self.nested(length), self.ranges.values(expr))]
            }
            ExprKind::This
            | ExprKind::Repeat(_)
            | ExprKind::Span(_)
            | ExprKind::Runtime(..)
            | ExprKind::Component { .. }
            | ExprKind::Call(_)
            | ExprKind::Guarded(..) => self.native(expr),
            ExprKind::Not(a) => vec![Operand::opaque(Expr::Not(Box::new(self.value(a))))],
            ExprKind::Negate(a) => {
                self.expression(a).into_iter().map(|word| self.negate(word)).collect()
            }
            ExprKind::Arithmetic(operator, a, b) => self.binary(*operator, a, b),
            ExprKind::Compare(comparison, a, b) => vec![self.comparison(*comparison, a, b)],
            ExprKind::And(a, b) => vec![self.short_circuit(Operator::And, a, b)],
            ExprKind::Or(a, b) => vec![self.short_circuit(Operator::Or, a, b)],
            ExprKind::Convert(a) => {
                let word = self.scalar(a);
                vec![self.convert(word, &a.ty, &expr.ty)]
            }
            ExprKind::Upcast(a) => self.expression(a),
            ExprKind::Vector(axes) => axes.iter().flat_map(|axis| self.part(axis)).collect(),
            ExprKind::Aggregate(parts) if self.registry.is_large(&expr.ty) => {
                vec![self.assemble(&expr.ty, parts)]
            }
            ExprKind::Aggregate(parts) => {
                let mut fields = vec![Vec::new(); parts.len()];
                parts.iter().for_each(|(index, part)| fields[*index] = self.part(part));
                fields.concat()
            }
            ExprKind::Let(temporaries, value) => {
                temporaries.iter().for_each(|(local, initial)| self.declare(*local, Some(initial)));
                self.expression(value)
            }
        }
    }

    /// An expression of one word.
    pub fn value(&mut self, expr: &ir::Expr) -> Expr {
        let word = self.scalar(expr);
        self.nested(word)
    }

    pub fn assign(&mut self, guards: &[Guard], place: &Place, value: &ir::Expr) {
        if self.assign_element(guards, place, value) {
            return;
        }
        let is_copied = self.registry.is_large(&value.ty);
        match self.in_registers(place, true).filter(|_| !is_copied) {
            Some(registers) => {
                let words = self.expression(value);
                self.store_all(registers, words);
            }
            None => self.native_assign(guards, place, value),
        }
    }

    fn scalar(&mut self, expr: &ir::Expr) -> Operand {
        self.expression(expr).remove(0)
    }

    /// The words of one part of a vector or a record.
    fn part(&mut self, part: &ir::Expr) -> Vec<Operand> {
        let words = self.expression(part);
        if Effects::of(part).are_none() {
            return words;
        }
        words.into_iter().map(|word| self.settled(word)).collect()
    }

    fn read(&mut self, place: &Place, expr: &ir::Expr) -> Vec<Operand> {
        if let Root::Temporary(whole) = &place.root
            && let Some(selected) = select(self.registry, &whole.ty, &place.path)
        {
            return self.expression(whole).drain(selected).collect();
        }
        let Some(registers) = self.in_registers(place, false) else { return self.native(expr) };
        let operand = |(register, word): (Expr, Word)| {
            let is_whole = word.ty == expr.ty;
            Operand::new(
                register,
                if is_whole { self.ranges.values(expr) } else { Range::of(&word.ty) },
            )
        };
        registers.into_iter().zip(words(self.registry, &expr.ty)).map(operand).collect()
    }

    fn in_registers(&mut self, place: &Place, is_written: bool) -> Option<Vec<Expr>> {
        let Root::Local(local) = place.root else {
            let names = self.mirrors.find(self.registry, &self.class.class, place, is_written)?;
            return Some(names.into_iter().map(Expr::Name).collect());
        };
        let selected = select(self.registry, &self.method.locals[local.0].ty, &place.path)?;
        Some(self.registers[local.0][selected].to_vec())
    }

    fn binary(&mut self, operator: Arithmetic, a: &ir::Expr, b: &ir::Expr) -> Vec<Operand> {
        let (mut left, mut right) = (self.expression(a), self.expression(b));
        let count = left.len().max(right.len());
        // A vector's factor or divisor applies to each component.
        for side in [&mut left, &mut right].into_iter().filter(|side| side.len() < count) {
            *side = vec![self.settled(side.remove(0)); count];
        }
        let ty = if count > 1 { &Type::Fixed } else { &a.ty };
        left.into_iter().zip(right).map(|(a, b)| self.arithmetic(operator, ty, a, b)).collect()
    }

    fn comparison(&mut self, comparison: Comparison, a: &ir::Expr, b: &ir::Expr) -> Operand {
        let pairs = self.expression(a).into_iter().zip(self.expression(b));
        let joiner = if comparison == Comparison::Equal { Operator::And } else { Operator::Or };
        let parts = pairs.map(|(a, b)| self.compare(comparison, a, b));
        Operand::opaque(
            parts.reduce(|all, part| all.binary(joiner, part)).expect("a value has words"),
        )
    }

    fn short_circuit(&mut self, operator: Operator, a: &ir::Expr, b: &ir::Expr) -> Operand {
        let a = self.value(a);
        let (mut body, b) = self.capture(|this| this.value(b));
        if body.is_empty() {
            return Operand::opaque(a.binary(operator, b));
        }
        let (result, line) = (self.temporary(), self.line);
        self.store(&result, Choice::Value(a));
        body.push((line, Statement::Assign(vec![result.clone()], vec![b])));
        let condition = match operator {
            Operator::Or => Expr::Not(Box::new(result.clone())),
            _ => result.clone(),
        };
        self.emit(Statement::If(vec![Arm { line, condition, body }], Vec::new()));
        Operand::opaque(result)
    }
}
