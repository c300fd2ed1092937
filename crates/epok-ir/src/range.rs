//! Range analysis: which operations can never saturate, divide by zero or leave an array.
//!
//! One pass carries an interval for each scalar local, and for each scalar of the running object.
//! Assignments and conditions narrow them; a loop forgets whatever its body may change.

use std::collections::HashMap;

use epok_model::{Intrinsic, Name, Type};

use crate::{
    Arithmetic, Comparison, Expr, ExprKind, LocalId, Method, Object, Operation, Place, Range, Root,
    Statement, StatementKind, Step, convert,
};

/// Older facts are dropped past this many, which keeps the analysis linear.
const MAX_FACTS: usize = 64;

/// In bytes, which bounds every length.
const CONSOLE_RAM: i64 = 2 << 20;

/// What is known of each expression of one method.
pub struct Ranges(HashMap<*const Expr, Known>);

struct Known {
    range: Range,
    is_exact: bool,
}

impl Ranges {
    /// Analyses a method.
    pub fn of(method: &Method) -> Ranges {
        let mut analysis = Analysis { known: HashMap::new(), facts: Some(Vec::new()) };
        analysis.block(&method.body);
        Ranges(analysis.known)
    }

    /// The values that a scalar expression can have.
    pub fn values(&self, expr: &Expr) -> Range {
        self.0.get(&std::ptr::from_ref(expr)).map_or(Range::of(&expr.ty), |known| known.range)
    }

    /// Whether this negation, conversion or arithmetic [needs no check](Range::needs_no_check).
    pub fn is_exact(&self, expr: &Expr) -> bool {
        self.0.get(&std::ptr::from_ref(expr)).is_some_and(|known| known.is_exact)
    }

    /// Whether this step is an index that may be outside its array.
    pub fn can_miss(&self, step: &Step) -> bool {
        matches!(step, Step::Index { index, length }
            if *length == 0 || !self.values(index).is_within(Range::between(1, (*length).into())))
    }
}

/// The range of a result, and whether computing it needs no check.
fn arithmetic(operator: Arithmetic, ty: &Type, a: Range, b: Range) -> (Range, bool) {
    let range = Range::exact(operator, ty, a, b).clamped(Range::of(ty));
    (range, Range::needs_no_check(operator, ty, a, b))
}

/// A scalar whose value is tracked: a whole variable, or one component of it.
#[derive(Clone, Copy, PartialEq)]
struct Key<'a>(Variable<'a>, Option<usize>);

#[derive(Clone, Copy, PartialEq)]
enum Variable<'a> {
    Local(LocalId),
    Property(&'a Name),
    Intrinsic(Intrinsic),
}

impl<'a> Variable<'a> {
    fn of(root: &'a Root) -> Option<Self> {
        match root {
            Root::Local(id) => Some(Variable::Local(*id)),
            Root::Property { object: Object::This, name, .. } => Some(Variable::Property(name)),
            Root::Intrinsic { object: Object::This, intrinsic, .. } => {
                Some(Variable::Intrinsic(*intrinsic))
            }
            _ => None,
        }
    }
}

impl<'a> Key<'a> {
    fn of(place: &'a Place) -> Option<Self> {
        match place.path[..] {
            [] => Some(Key(Variable::of(&place.root)?, None)),
            [Step::Axis(axis)] => Some(Key(Variable::of(&place.root)?, Some(axis))),
            _ => None,
        }
    }
}

/// What is known at a point, or `None` where no path leads.
type Facts<'a> = Option<Vec<(Key<'a>, Range)>>;

fn join<'a>(a: Facts<'a>, b: Facts<'a>) -> Facts<'a> {
    let (Some(a), Some(b)) = (&a, &b) else { return a.or(b) };
    let in_both = |&(key, range): &(Key<'a>, Range)| {
        Some((key, range.hull(b.iter().find(|other| other.0 == key)?.1)))
    };
    Some(a.iter().filter_map(in_both).collect())
}

struct Analysis<'a> {
    known: HashMap<*const Expr, Known>,
    facts: Facts<'a>,
}

impl<'a> Analysis<'a> {
    fn block(&mut self, block: &'a [Statement]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Declare(local, value) => {
                self.forget(|variable| variable == Variable::Local(*local));
                if let Some(value) = value {
                    self.initialise(*local, value);
                }
            }
            StatementKind::Assign(place, value) | StatementKind::GuardedAssign(_, place, value) => {
                place.operands(&mut |operand| _ = self.expression(operand));
                let range = self.expression(value);
                self.overwrite(place);
                if let Some(key) = Key::of(place) {
                    self.learn(key, range);
                }
            }
            StatementKind::Block(body) => self.block(body),
            StatementKind::If { arms, otherwise } => {
                let mut after = None;
                for arm in arms {
                    let failed = self.branch(&arm.condition);
                    self.block(&arm.body);
                    after = join(after, std::mem::replace(&mut self.facts, failed));
                }
                self.block(otherwise);
                self.facts = join(after, self.facts.take());
            }
            StatementKind::For(numeric) => {
                let (start, limit) =
                    (self.expression(&numeric.start), self.expression(&numeric.limit));
                self.repeat(statement, |analysis| {
                    let (first, last) =
                        if numeric.step > 0 { (start, limit) } else { (limit, start) };
                    let range = Range { low: first.low, high: last.high.max(first.low) };
                    analysis.learn(Key(Variable::Local(numeric.variable), None), range);
                    analysis.block(&numeric.body);
                });
            }
            StatementKind::While { condition, body } => self.repeat(statement, |analysis| {
                analysis.branch(condition);
                analysis.block(body);
            }),
            StatementKind::ForEachActor { body, .. } => {
                self.repeat(statement, |analysis| analysis.block(body));
            }
            StatementKind::Evaluate(value) => _ = self.expression(value),
            StatementKind::Label(_) => self.facts = Some(Vec::new()),
            StatementKind::Return(_) | StatementKind::Break | StatementKind::Goto(_) => {
                statement.operands(&mut |value| _ = self.expression(value));
                self.facts = None;
            }
        }
    }

    fn initialise(&mut self, local: LocalId, value: &'a Expr) {
        let range = self.expression(value);
        self.learn(Key(Variable::Local(local), None), range);
    }

    /// Analyses one iteration of a loop, knowing only what every iteration leaves alone.
    fn repeat(&mut self, statement: &'a Statement, iteration: impl FnOnce(&mut Self)) {
        statement.walk(&mut |inner| {
            if let Some(place) = inner.target() {
                self.overwrite(place);
            }
            inner.operands(&mut |operand| {
                if operand.has_effects() {
                    self.forget_object();
                }
            });
        });
        let invariant = self.facts.clone();
        iteration(self);
        self.facts = invariant;
    }

    /// Goes on as if the condition held, and gives what is known if it does not.
    fn branch(&mut self, condition: &'a Expr) -> Facts<'a> {
        match &condition.kind {
            ExprKind::Not(inner) => {
                let failed = self.branch(inner);
                std::mem::replace(&mut self.facts, failed)
            }
            ExprKind::Let(temporaries, value) => {
                temporaries.iter().for_each(|(local, initial)| self.initialise(*local, initial));
                self.branch(value)
            }
            ExprKind::And(a, b) => join(self.branch(a), self.branch(b)),
            ExprKind::Or(a, b) => {
                let failed = self.branch(a);
                let held = std::mem::replace(&mut self.facts, failed);
                let failed = self.branch(b);
                self.facts = join(held, self.facts.take());
                failed
            }
            ExprKind::Compare(comparison, a, b) if a.ty.is_number() && !b.has_effects() => {
                let (a, b) = ((&**a, self.expression(a)), (&**b, self.expression(b)));
                let before = self.facts.clone();
                self.assume(comparison.opposite(), a, b);
                let failed = std::mem::replace(&mut self.facts, before);
                self.assume(*comparison, a, b);
                failed
            }
            ExprKind::Compare(..) => {
                condition.operands(&mut |operand| _ = self.expression(operand));
                self.facts.clone()
            }
            _ => {
                self.expression(condition);
                self.facts.clone()
            }
        }
    }

    fn assume(&mut self, comparison: Comparison, a: (&'a Expr, Range), b: (&'a Expr, Range)) {
        match comparison {
            Comparison::Less => self.assume_below(a, b, 1),
            Comparison::LessEqual => self.assume_below(a, b, 0),
            Comparison::Greater => self.assume_below(b, a, 1),
            Comparison::GreaterEqual => self.assume_below(b, a, 0),
            Comparison::Equal => {
                self.narrow(a, b.1);
                self.narrow(b, a.1);
            }
            Comparison::NotEqual => {}
        }
    }

    /// Assumes that `a + gap <= b`.
    fn assume_below(&mut self, a: (&'a Expr, Range), b: (&'a Expr, Range), gap: i64) {
        self.narrow(a, Range { low: i64::MIN, high: b.1.high - gap });
        self.narrow(b, Range { low: a.1.low + gap, high: i64::MAX });
    }

    fn narrow(&mut self, (expr, known): (&'a Expr, Range), bound: Range) {
        let range = Range { low: known.low.max(bound.low), high: known.high.min(bound.high) };
        if let ExprKind::Read(place) = &expr.kind
            && let Some(key) = Key::of(place).filter(|_| range.low <= range.high)
        {
            self.learn(key, range);
        }
    }

    fn expression(&mut self, expr: &'a Expr) -> Range {
        let (ty, whole) = (&expr.ty, Range::of(&expr.ty));
        let (range, is_exact) = match &expr.kind {
            ExprKind::Constant(_) => (expr.scalar().map_or(whole, |n| Range::between(n, n)), false),
            ExprKind::Arithmetic(operator, a, b) if ty.is_number() => {
                arithmetic(*operator, ty, self.expression(a), self.expression(b))
            }
            ExprKind::Negate(a) if ty.is_number() => {
                arithmetic(Arithmetic::Subtract, ty, Range::between(0, 0), self.expression(a))
            }
            ExprKind::Convert(a) => {
                let from = self.expression(a);
                let [low, high] = [from.low, from.high].map(|end| convert(&a.ty, ty, end));
                (Range { low, high }, low > whole.low && high < whole.high)
            }
            ExprKind::Runtime(Operation::Length, operands) => {
                self.expression(&operands[0]);
                (Range::between(0, CONSOLE_RAM), false)
            }
            ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Let(..) => {
                let failed = self.branch(expr);
                self.facts = join(failed, self.facts.take());
                (whole, false)
            }
            kind => {
                expr.operands(&mut |operand| _ = self.expression(operand));
                if matches!(kind, ExprKind::Call(call) if !call.pure)
                    || matches!(kind, ExprKind::Runtime(Operation::Debug(hook), _) if hook.may_halt())
                {
                    self.forget_object();
                }
                (self.recall(kind).unwrap_or(whole), false)
            }
        };
        self.known.insert(expr, Known { range, is_exact });
        range
    }

    fn recall(&self, kind: &'a ExprKind) -> Option<Range> {
        let ExprKind::Read(place) = kind else { return None };
        let key = Key::of(place)?;
        Some(self.facts.as_ref()?.iter().find(|fact| fact.0 == key)?.1)
    }

    fn learn(&mut self, key: Key<'a>, range: Range) {
        if let Some(facts) = &mut self.facts {
            facts.retain(|fact| fact.0 != key);
            facts.insert(0, (key, range));
            facts.truncate(MAX_FACTS);
        }
    }

    fn overwrite(&mut self, place: &'a Place) {
        match Variable::of(&place.root) {
            Some(written) => self.forget(|variable| variable == written),
            // The reference may be to the running object.
            None => self.forget_object(),
        }
    }

    fn forget_object(&mut self) {
        self.forget(|variable| !matches!(variable, Variable::Local(_)));
    }

    fn forget(&mut self, changed: impl Fn(Variable<'a>) -> bool) {
        if let Some(facts) = &mut self.facts {
            facts.retain(|(key, _)| !changed(key.0));
        }
    }
}
