//! Takes the waits out of expressions, keeping the order of evaluation.

use epok_model::Type;

use super::{Builder, Site, assign};
use crate::{Effects, Expr, ExprKind, LocalId, StatementKind};

impl Builder<'_> {
    /// Does all of an expression up to its last wait, and leaves in it what remains to be done.
    pub(super) fn hoist_from(&mut self, expr: &mut Expr) {
        let goes_on_if = matches!(expr.kind, ExprKind::And(..));
        match &mut expr.kind {
            ExprKind::And(a, b) | ExprKind::Or(a, b) if b.waits() => {
                let (value, end) = (self.new_local("value", Type::Bool), self.new_label());
                self.hoist_from(a);
                self.append(StatementKind::Declare(value, Some((**a).clone())));
                let is_settled = self.read(value);
                self.jump_if(if goes_on_if { self.not(is_settled) } else { is_settled }, end);
                self.hoist_from(b);
                self.append(assign(value, (**b).clone()));
                self.place_label(end);
                *expr = self.read(value);
            }
            ExprKind::Call(call) if call.waits => {
                if let Some(result) = self.wait(expr.clone(), true) {
                    *expr = self.read(result);
                }
            }
            _ => self.hoist_from_all(expr.operands_mut()),
        }
    }

    pub(super) fn hoist_from_all(&mut self, mut operands: Vec<&mut Expr>) {
        let Some(last) = operands.iter().rposition(|operand| operand.waits()) else { return };
        for (index, operand) in operands[..=last].iter_mut().enumerate() {
            self.hoist_from(operand);
            if index < last {
                self.settle(operand);
            }
        }
    }

    /// Makes a call that waits, and gives the local that has its result afterwards.
    pub(super) fn wait(&mut self, mut call: Expr, has_result: bool) -> Option<LocalId> {
        let (written, label) = (call.clone(), self.new_label());
        // This one gives up a tick at a time, and its condition is evaluated anew after each.
        let again = call.calls("epok::wait_until").then(|| self.place_label(label));
        let outer = self.loops.len();
        self.loops.extend(again.map(|first_segment| super::Loop { first_segment, exit: label }));
        self.hoist_from_all(call.operands_mut());
        // A run that has been cancelled does not make the call, but has evaluated its operands.
        let matters = |operand: &&mut Expr| Effects::of(operand).calls;
        let mut operands = call.operands_mut();
        if let Some(last) = operands.iter().rposition(matters) {
            operands[..=last].iter_mut().for_each(|operand| self.settle(operand));
        }
        self.loops.truncate(outer);

        let result = has_result.then(|| self.new_local("result", call.ty.clone()));
        self.append(match result {
            Some(result) => StatementKind::Declare(result, Some(call)),
            None => StatementKind::Evaluate(call),
        });
        let segment = self.segments.len() - 1;
        let next = if again.is_some() { self.new_label() } else { label };
        let next = self.place_label(next);
        let (resume, loops) = ((label, again.unwrap_or(next)), self.loops.clone());
        self.sites.push(Site { call: written, segment, resume, loops, result });
        result
    }

    /// Computes an operand now, unless nothing can change its value.
    fn settle(&mut self, operand: &mut Expr) {
        if let ExprKind::Span(place) = &mut operand.kind {
            place.operands_mut().into_iter().for_each(|inner| self.settle(inner));
        } else if Effects::of(operand) != Effects::default() {
            *operand = self.hold("value", operand.clone());
        }
    }

    /// Puts a value in a new local, and gives a read of that.
    pub(super) fn hold(&mut self, name: &str, value: Expr) -> Expr {
        let local = self.new_local(name, value.ty.clone());
        self.append(StatementKind::Declare(local, Some(value)));
        self.read(local)
    }
}
