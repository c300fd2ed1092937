//! The one lowering, which settles the order of evaluation and the handling of misses for every
//! back end.

use std::mem;
use std::ops::Deref;

use epok_model::{Name, Registry};

use crate::probes::variables::move_to_frame;
use crate::verify::verify_lowered;
use crate::{
    Block, ClassBody, Effects, Expr, ExprKind, Guard, Local, LocalId, Object, Place, Ranges, Root,
    StateMachine, Statement, StatementKind, Step,
};

/// A class's bodies as back ends take them:
///
/// - The operands of any one node [commute](Effects::commute_with), so a back end may evaluate them
///   in any order. What had to come first is in a temporary.
/// - Every access that can miss has its [guards](Guard), and no other can miss. Its operands
///   [may be skipped or repeated](Effects::may_be_under).
/// - Each method that has a run is a [`StateMachine`], and each call that waits is the whole value
///   of its statement.
/// - A temporary is declared just before its statement. Only a condition that may be evaluated
///   never or many times carries its own, in a [`ExprKind::Let`].
#[derive(Clone, Debug, PartialEq)]
pub struct Lowered(ClassBody);

impl Deref for Lowered {
    type Target = ClassBody;

    fn deref(&self) -> &ClassBody {
        &self.0
    }
}

/// Lowers a body that was checked against `registry`.
///
/// # Panics
///
/// If the result does not verify, which is a fault of the front end or of this function.
pub fn lower(registry: &Registry, body: &ClassBody) -> Lowered {
    let (checked, mut body) = (body, body.clone());
    let runs = registry.class(&body.class).map_or(&[][..], |class| &class.runs);
    for method in &mut body.methods {
        let run = runs.iter().position(|run| run.method == method.name);
        if let Some(number) = run {
            *method = StateMachine::new(registry, checked, method, number).method;
        }
        move_to_frame(registry, method, run.is_some());
        let ranges = Ranges::of(method);
        Lowering { registry, ranges, locals: &mut method.locals }.block(&mut method.body);
    }
    if let Err(fault) = verify_lowered(registry, &body) {
        panic!("the compiler made invalid code: {fault}");
    }
    Lowered(body)
}

/// Temporaries with their values, in the order in which they are computed.
type Temporaries = Vec<(LocalId, Expr)>;

struct Lowering<'a> {
    registry: &'a Registry,
    /// Of the method as it was, so it is asked about a place before that is rewritten.
    ranges: Ranges,
    locals: &'a mut Vec<Local>,
}

impl Lowering<'_> {
    fn block(&mut self, block: &mut Block) {
        for Statement { kind, origin } in mem::take(block) {
            let mut before = Temporaries::new();
            let kind = self.statement(kind, &mut before);
            let declare = |(local, value)| Statement {
                kind: StatementKind::Declare(local, Some(value)),
                origin,
            };
            block.extend(before.into_iter().map(declare));
            block.push(Statement { kind, origin });
        }
    }

    fn statement(&mut self, mut kind: StatementKind, before: &mut Temporaries) -> StatementKind {
        match kind {
            StatementKind::Assign(mut place, mut value) => {
                let guards = self.guards(place.object(), &place.path);
                let mut operands = place.operands_mut();
                operands.push(&mut value);
                self.operands(operands, &guards, before);
                return match guards.is_empty() {
                    true => StatementKind::Assign(place, value),
                    false => StatementKind::GuardedAssign(guards, place, value),
                };
            }
            StatementKind::Declare(_, Some(ref mut value))
            | StatementKind::Evaluate(ref mut value)
            | StatementKind::Return(Some(ref mut value)) => self.expression(value, before),
            StatementKind::Block(ref mut body)
            | StatementKind::ForEachActor { ref mut body, .. } => self.block(body),
            StatementKind::If { ref mut arms, ref mut otherwise } => {
                for (index, arm) in arms.iter_mut().enumerate() {
                    match index {
                        0 => self.expression(&mut arm.condition, before),
                        _ => self.condition(&mut arm.condition),
                    }
                    self.block(&mut arm.body);
                }
                self.block(otherwise);
            }
            StatementKind::For(ref mut numeric) => {
                self.operands(vec![&mut numeric.start, &mut numeric.limit], &[], before);
                self.block(&mut numeric.body);
            }
            StatementKind::While { ref mut condition, ref mut body } => {
                self.condition(condition);
                self.block(body);
            }
            _ => {}
        }
        kind
    }

    /// Lowers a condition that may be evaluated never or many times.
    fn condition(&mut self, condition: &mut Expr) {
        let mut own = Temporaries::new();
        self.expression(condition, &mut own);
        if !own.is_empty() {
            wrap(condition, |value| ExprKind::Let(own, value));
        }
    }

    fn expression(&mut self, expr: &mut Expr, before: &mut Temporaries) {
        if let ExprKind::And(a, b) | ExprKind::Or(a, b) = &mut expr.kind {
            self.expression(a, before);
            return self.condition(b);
        }
        let mut guards = self.guards(expr.object(), expr.path());
        if matches!(&expr.kind, ExprKind::Call(call) if call.callee.function(self.registry).flags.development)
        {
            guards.insert(0, Guard::Development);
        }
        if let ExprKind::Span(Place { root: Root::Temporary(array), .. }) = &mut expr.kind {
            // A span needs an array that lasts as long as its statement.
            self.expression(array, before);
            before.push(self.hoist(array));
        }
        self.operands(expr.operands_mut(), &guards, before);
        if !guards.is_empty() {
            wrap(expr, |access| ExprKind::Guarded(guards, access));
        }
    }

    fn guards(&self, object: Option<&Object>, path: &[Step]) -> Vec<Guard> {
        let exists = matches!(object, Some(Object::Reference(_))).then_some(Guard::Exists);
        let unproven = (0..path.len()).filter(|&step| self.ranges.can_miss(&path[step]));
        exists.into_iter().chain(unproven.map(Guard::InRange)).collect()
    }

    /// Lowers the operands of one node, and computes beforehand each that cannot wait for it.
    fn operands(&mut self, operands: Vec<&mut Expr>, guards: &[Guard], before: &mut Temporaries) {
        let mut lowered = Vec::with_capacity(operands.len());
        for operand in operands {
            let mut own = Temporaries::new();
            self.expression(operand, &mut own);
            lowered.push((operand, own));
        }
        let mut later = Effects::default();
        for (operand, own) in lowered.iter_mut().rev() {
            let effects = Effects::of(operand);
            let can_wait = effects.commute_with(later) && effects.may_be_under(guards);
            later |= effects;
            own.iter().for_each(|(_, value)| later |= Effects::of(value));
            if !can_wait {
                own.push(self.hoist(operand));
            }
        }
        before.extend(lowered.into_iter().flat_map(|(_, own)| own));
    }

    /// Replaces an operand with a new temporary, and gives what that must hold.
    fn hoist(&mut self, operand: &mut Expr) -> (LocalId, Expr) {
        let temporary = LocalId(self.locals.len());
        self.locals.push(Local { name: Name::default(), ty: operand.ty.clone() });
        let read = Expr::local(temporary, operand.ty.clone(), operand.origin);
        (temporary, mem::replace(operand, read))
    }
}

/// Puts an expression inside another of the same type.
fn wrap(expr: &mut Expr, outer: impl FnOnce(Box<Expr>) -> ExprKind) {
    let kind = mem::replace(&mut expr.kind, ExprKind::This);
    expr.kind = outer(Box::new(Expr { kind, ty: expr.ty.clone(), origin: expr.origin }));
}
