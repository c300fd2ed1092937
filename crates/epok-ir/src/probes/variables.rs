//! Moves a method's variables to where a debugger can read and set them.
//!
//! A small one is copied to the frame after each assignment, and each read is of that copy. A large
//! one is in memory in every mode, so the frame only has its address.

use std::mem;

use epok_model::Registry;

use super::{Hook, Probes, call, hook};
use crate::{
    Block, Expr, ExprKind, Local, LocalId, Method, Origin, Place, Root, Statement, StatementKind,
};

/// Does nothing to a method that has no probes.
pub fn move_to_frame(registry: &Registry, method: &mut Method, is_state_machine: bool) {
    let Some(probes) = &method.probes else { return };
    let mover = Mover { registry, probes, locals: &method.locals };
    let parameters = (0..method.parameter_count).map(LocalId);
    let mut body: Block = parameters.filter_map(|id| mover.store(id, method.origin)).collect();
    for mut statement in mem::take(&mut method.body) {
        match &mut statement.kind {
            // It stands for no value of the author's, and the frame starts as zeros too.
            StatementKind::Declare(..) if is_state_machine => {
                body.push(statement);
                continue;
            }
            StatementKind::If { arms, .. } if is_state_machine => {
                arms.iter_mut().for_each(|arm| mover.mark_resumption(&mut arm.body));
            }
            _ => {}
        }
        mover.statement(statement, &mut body);
    }
    method.body = body;
}

struct Mover<'a> {
    registry: &'a Registry,
    probes: &'a Probes,
    locals: &'a [Local],
}

impl Mover<'_> {
    /// `block` restores a run's variables, and ends with the jump to one of its waits.
    fn mark_resumption(&self, block: &mut Block) {
        let Some(&Statement { origin, .. }) = block.last() else { return };
        if let Some(&(_, site)) = self.probes.waits.iter().find(|wait| wait.0 == origin) {
            block.insert(block.len() - 1, call(Hook::Resume, site, None, origin));
        }
    }

    fn statement(&self, mut statement: Statement, output: &mut Block) {
        let origin = statement.origin;
        let (mut assigned, mut variable) = (None, None);
        match &mut statement.kind {
            StatementKind::Declare(local, Some(value)) => {
                self.expression(value);
                assigned = Some(*local);
            }
            StatementKind::Assign(place, value) => {
                place.operands_mut().into_iter().for_each(|operand| self.expression(operand));
                self.expression(value);
                if let Root::Local(local) = place.root {
                    let whole = self.recall(local, origin).filter(|_| !place.path.is_empty());
                    assigned = (place.path.is_empty() || whole.is_some()).then_some(local);
                    let refresh =
                        |whole| StatementKind::Assign(Place::whole(Root::Local(local)), whole);
                    output.extend(whole.map(|whole| Statement { kind: refresh(whole), origin }));
                }
            }
            StatementKind::Evaluate(value)
            | StatementKind::Return(Some(value))
            | StatementKind::While { condition: value, .. } => self.expression(value),
            StatementKind::If { arms, .. } => {
                arms.iter_mut().for_each(|arm| self.expression(&mut arm.condition));
            }
            StatementKind::For(numeric) => {
                self.expression(&mut numeric.start);
                self.expression(&mut numeric.limit);
                variable = Some(numeric.variable);
            }
            StatementKind::ForEachActor { variable: actor, .. } => variable = Some(*actor),
            _ => {}
        }
        for block in statement.kind.blocks_mut() {
            let opening = variable.and_then(|local| self.store(local, origin));
            for inner in mem::replace(block, Vec::from_iter(opening)) {
                self.statement(inner, block);
            }
        }
        output.push(statement);
        output.extend(assigned.and_then(|local| self.store(local, origin)));
    }

    fn expression(&self, expr: &mut Expr) {
        expr.operands_mut().into_iter().for_each(|operand| self.expression(operand));
        if let ExprKind::Read(place) = &mut expr.kind
            && let Root::Local(local) = place.root
            && let Some(whole) = self.recall(local, expr.origin)
        {
            if place.path.is_empty() {
                *expr = whole;
            } else {
                place.root = Root::Temporary(Box::new(whole));
            }
        }
    }

    /// `None` for a local that the compiler added.
    fn store(&self, local: LocalId, origin: Origin) -> Option<Statement> {
        let (word, ty) = (*self.probes.slots.get(local.0)?, &self.locals[local.0].ty);
        let what = if self.registry.is_large(ty) { Hook::Refer } else { Hook::Keep };
        Some(call(what, word as usize, Some(Expr::local(local, ty.clone(), origin)), origin))
    }

    /// `None` also for one that is read where it is. A span never changes, though its elements do.
    fn recall(&self, local: LocalId, origin: Origin) -> Option<Expr> {
        let (word, ty) = (*self.probes.slots.get(local.0)?, &self.locals[local.0].ty);
        let is_copied = !self.registry.is_large(ty) && !ty.is_span();
        is_copied.then(|| hook(Hook::Recall, word as usize, None, ty.clone(), origin))
    }
}
