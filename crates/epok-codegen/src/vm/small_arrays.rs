//! Small arrays of the running object, which are mirrored as its other properties are.
//!
//! A binding costs as much as a dozen instructions of the interpreter. With a register for each
//! element, a constant index costs none, and any other a binary search. A short loop over such an
//! array is unrolled, which makes its index constant.

use std::collections::{BTreeMap, BTreeSet};

use epok_ir::{
    self as ir, Comparison, ExprKind, For, Guard, Method, Object, Place, Range, Root,
    StatementKind, Step,
};
use epok_model::{Name, Type};

use super::binding::{Draft, Reach};
use super::lua::{Arm, Block, Expr, Operator, Statement};
use super::method::Translator;
use super::operand::{Choice, Form, Operand};

const MAX_LENGTH: u32 = 16;
/// Of a loop that is unrolled, in all its iterations.
const MAX_STATEMENTS: u64 = 64;
/// Copying this many elements in and out costs what one access through a binding would.
const ELEMENTS_PER_ACCESS: u64 = 16;
/// How often a loop with no constant bounds is taken to repeat.
const USUAL_ITERATIONS: u64 = 8;

/// The arrays that a method only ever indexes, and does so often enough. Each call that it makes
/// copies them again.
pub fn worth_mirroring(method: &Method) -> BTreeSet<Name> {
    // A span may be any of them.
    if method.parameters().iter().any(|parameter| parameter.ty.is_span()) {
        return BTreeSet::new();
    }
    let mut uses = Uses::default();
    method.body.iter().for_each(|statement| uses.statement(statement, 1));
    let is_worth = |(name, (length, accesses)): &(&Name, (u64, u64))| {
        !uses.excluded.contains(name)
            && accesses.saturating_mul(ELEMENTS_PER_ACCESS) > length.saturating_mul(1 + uses.calls)
    };
    let indexed = uses.indexed.iter().map(|(name, counts)| (*name, *counts));
    indexed.filter(is_worth).map(|(name, _)| name.clone()).collect()
}

#[derive(Default)]
struct Uses<'a> {
    /// Each array's length, and how often it is likely to be accessed.
    indexed: BTreeMap<&'a Name, (u64, u64)>,
    excluded: BTreeSet<&'a Name>,
    calls: u64,
}

impl<'a> Uses<'a> {
    fn statement(&mut self, statement: &'a ir::Statement, times: u64) {
        statement.target().into_iter().for_each(|place| self.place(place, times));
        statement.operands(&mut |operand| {
            operand.walk(&mut |expr| {
                expr.place().into_iter().for_each(|place| self.place(place, times));
                let is_other = matches!(expr.object(), Some(Object::Reference(_)));
                if is_other || matches!(expr.kind, ExprKind::Call(_)) {
                    self.calls = self.calls.saturating_add(times).min(u32::MAX.into());
                }
            });
        });
        let iterations = match &statement.kind {
            StatementKind::For(numeric) => numeric.iterations().unwrap_or(USUAL_ITERATIONS),
            StatementKind::While { .. } | StatementKind::ForEachActor { .. } => USUAL_ITERATIONS,
            _ => 1,
        };
        let times = times.saturating_mul(iterations);
        statement
            .kind
            .blocks()
            .into_iter()
            .flatten()
            .for_each(|inner| self.statement(inner, times));
    }

    fn place(&mut self, place: &'a Place, times: u64) {
        let Root::Property { object: Object::This, name, .. } = &place.root else { return };
        if let [Step::Index { length: length @ ..=MAX_LENGTH, .. }] = place.path[..] {
            let (_, accesses) = self.indexed.entry(name).or_insert((length.into(), 0));
            *accesses = accesses.saturating_add(times);
        } else {
            self.excluded.insert(name);
        }
    }
}

impl Translator<'_> {
    /// The value of a read, if it is of a mirrored array.
    pub fn read_element(&mut self, expr: &ir::Expr) -> Option<Operand> {
        let (guards, read) = expr.unguarded();
        let ExprKind::Read(place) = &read.kind else { return None };
        self.is_mirrored(place).then(|| {
            let (index, registers) = self.candidates(place, false);
            let found = select(
                &index,
                &registers,
                &mut |register| Choice::Value(register.clone()),
                &mut |test, cases| Choice::If(test, Box::new(cases)),
            );
            let choice = match self.miss(guards, place, &index, &expr.ty, expr.origin.line()) {
                Some((misses, report)) => Choice::unless(misses, report, found),
                None => found,
            };
            Operand { form: Form::Choice(choice), range: Range::of(&expr.ty) }
        })
    }

    /// Makes an assignment, if it is to a mirrored array, and says whether it was.
    pub fn assign_element(&mut self, guards: &[Guard], place: &Place, value: &ir::Expr) -> bool {
        if !self.is_mirrored(place) {
            return false;
        }
        let ((index, registers), line) = (self.candidates(place, true), self.line);
        let mut words = self.expression(value);
        let miss = self.miss(guards, place, &index, &Type::Void, line);
        if let ([(_, register)], None) = (&registers[..], &miss) {
            self.store_all(vec![register.clone()], words);
            return true;
        }
        let value = self.atom(words.remove(0));
        let branch = |condition, body, otherwise| {
            Statement::If(
                vec![Arm { line, condition, body: vec![(line, body)] }],
                vec![(line, otherwise)],
            )
        };
        let store =
            &mut |register: &Expr| Statement::Assign(vec![register.clone()], vec![value.clone()]);
        let found =
            select(&index, &registers, store, &mut |test, [low, high]| branch(test, low, high));
        self.emit(match miss {
            Some((misses, report)) => branch(misses, Statement::Call(report), found),
            None => found,
        });
        true
    }

    /// A loop's body once for each value of its variable, if that pays.
    pub fn unrolled(&mut self, whole: &ir::Statement, numeric: &For) -> Option<Block> {
        let (iterations, start) = (numeric.iterations()?, numeric.start.scalar()?);
        let variable = Root::Local(numeric.variable);
        let (mut statements, mut is_simple, mut places) = (0, true, Vec::new());
        for statement in &numeric.body {
            statement.walk(&mut |inner| {
                statements += 1;
                is_simple &= inner.kind.blocks().is_empty()
                    || matches!(inner.kind, StatementKind::If { .. });
                is_simple &= inner.kind != StatementKind::Break;
                is_simple &= inner.target().is_none_or(|target| target.root != variable);
                places.extend(inner.target());
                inner.operands(&mut |operand| {
                    operand.walk(&mut |expr| {
                        is_simple &= !self.registry.is_large(&expr.ty);
                        places.extend(expr.place());
                    });
                });
            });
        }
        let is_variable =
            |index: &ir::Expr| index.place().is_some_and(|place| place.root == variable);
        let mut by_variable = places.into_iter().filter(
            |place| matches!(&place.path[..], [Step::Index { index, .. }] if is_variable(index)),
        );
        if !is_simple
            || iterations * statements > MAX_STATEMENTS
            || !by_variable.any(|place| self.is_mirrored(place))
        {
            return None;
        }
        let iteration = |count| {
            let value = start + count as i64 * i64::from(numeric.step);
            self.registers[numeric.variable.0] = vec![Expr::number(value)];
            (whole.origin.line(), Statement::Do(self.block(&numeric.body)))
        };
        Some((0..iterations).map(iteration).collect())
    }

    fn is_mirrored(&mut self, place: &Place) -> bool {
        matches!(&place.root, Root::Property { object: Object::This, name, .. } if self.small_arrays.contains(name))
            && self.mirrors.admit_array(self.registry, &self.class.class, &place.root)
    }

    /// A place's index, and the elements that it may name, each with its own index.
    fn candidates(&mut self, place: &Place, is_written: bool) -> (Operand, Vec<(i64, Expr)>) {
        let [Step::Index { index, length }] = &place.path[..] else {
            unreachable!("it is only indexed")
        };
        let index = self.expression(index).remove(0);
        let (range, index) = (index.range, self.atom(index));
        let range = if let Expr::Number(known) = index {
            Range::between(known.into(), known.into())
        } else {
            range
        };
        let within = range.clamped(Range::between(1, (*length).into()));
        let register = |at: i64| {
            let name = self.mirrors.element(
                self.registry,
                &self.class.class,
                &place.root,
                at as usize - 1,
                is_written,
            );
            (at, Expr::Name(name))
        };
        (Operand::new(index, range), (within.low..=within.high).map(register).collect())
    }

    /// The condition that an index is out of range, and the call that reports it and gives zero.
    fn miss(
        &mut self,
        guards: &[Guard],
        place: &Place,
        index: &Operand,
        ty: &Type,
        line: u32,
    ) -> Option<(Expr, Expr)> {
        let [Step::Index { length, .. }] = place.path[..] else {
            unreachable!("it is only indexed")
        };
        let (range, value) = (index.range, self.atom(index.clone()));
        let below =
            (range.low < 1).then(|| value.clone().compare(Comparison::Less, Expr::Number(1)));
        let above = (range.high > length.into())
            .then(|| value.compare(Comparison::Greater, Expr::number(length.into())));
        let misses = below.into_iter().chain(above).reduce(|a, b| a.binary(Operator::Or, b));
        let misses = misses.filter(|_| !guards.is_empty())?;
        let mut draft = Draft::new(self.registry, guards);
        let subscript = draft.operand(&Type::Int32, vec![index.clone()]);
        draft.subscript(0, subscript, length.to_string());
        let result = (*ty != Type::Void)
            .then(|| format!("const {} result{{}};", crate::cpp::type_name(self.registry, ty)));
        Some((misses, self.bind(draft, "miss", line, Vec::from_iter(result), ty, Reach::Nothing)))
    }
}

/// A binary search for the register of `index`.
fn select<T>(
    index: &Operand,
    registers: &[(i64, Expr)],
    found: &mut dyn FnMut(&Expr) -> T,
    either: &mut dyn FnMut(Expr, [T; 2]) -> T,
) -> T {
    if let [(_, register)] = registers {
        return found(register);
    }
    let (low, high) = registers.split_at(registers.len() / 2);
    let cases = [low, high].map(|half| select(index, half, found, either));
    let Form::Choice(Choice::Value(value)) = &index.form else { unreachable!("it is an atom") };
    either(value.clone().compare(Comparison::Less, Expr::number(high[0].0)), cases)
}
