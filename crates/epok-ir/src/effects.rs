//! What evaluating an expression can depend on and do, which decides where order matters.

use std::ops::BitOrAssign;

use epok_model::Type;

use crate::{Expr, ExprKind, Guard, Step};

/// Locals do not count, since no expression changes one, but for the arrays in them: a call can,
/// through a span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// Its value depends on objects or on the engine.
    pub reads: bool,
    /// It may change them.
    pub writes: bool,
    /// It may report a miss.
    pub reports: bool,
    pub calls: bool,
}

impl Effects {
    /// Of an expression and everything in it.
    pub fn of(expr: &Expr) -> Effects {
        let mut all = Effects::default();
        expr.walk(&mut |part| match &part.kind {
            ExprKind::Read(place) => {
                all.reads |= place.object().is_some()
                    || matches!(part.ty, Type::Array(_, 1..) | Type::Record(_))
                    || place.path.iter().any(|step| matches!(step, Step::Index { .. }));
            }
            ExprKind::Runtime(operation, _) => all |= operation.effects(),
            ExprKind::Call(call) => {
                all |= Effects { reads: true, writes: !call.pure, reports: false, calls: true };
            }
            ExprKind::Guarded(guards, _) => all.reports |= *guards != [Guard::Development],
            _ => {}
        });
        all
    }

    /// Whether nobody can tell which of two expressions was evaluated first.
    pub fn commute_with(self, other: Effects) -> bool {
        let disturbs = |a: Effects, b: Effects| a.writes && (b.reads || b.reports);
        !(disturbs(self, other) || disturbs(other, self) || self.reports && other.reports)
    }

    /// Whether nobody can tell how often it was evaluated.
    pub fn are_none(self) -> bool {
        !self.calls && !self.reports
    }

    /// Whether nobody can tell that it was skipped, as the operand of an access with these guards.
    pub fn may_be_under(self, guards: &[Guard]) -> bool {
        match guards {
            [] => true,
            // Only development builds report.
            [Guard::Development] => !self.writes,
            _ => self.are_none(),
        }
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Effects) {
        self.reads |= other.reads;
        self.writes |= other.writes;
        self.reports |= other.reports;
        self.calls |= other.calls;
    }
}

impl Expr {
    /// Whether evaluating this can change anything.
    pub fn has_effects(&self) -> bool {
        Effects::of(self).writes
    }
}
