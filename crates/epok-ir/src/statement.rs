//! Statements.

use epok_model::Name;
use serde::{Deserialize, Serialize};

use crate::{Expr, Guard, LocalId, Origin, Place};

/// Statements that share a scope. Nothing follows one that [leaves](Statement::leaves).
pub type Block = Vec<Statement>;

/// One step of a body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub kind: StatementKind,
    pub origin: Origin,
}

/// What a statement does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StatementKind {
    /// Starts a local's scope. One with no value is assigned before it is read.
    Declare(LocalId, Option<Expr>),
    /// Evaluates the place's operands, then the value, and then finds the place and stores.
    Assign(Place, Expr),
    /// Only after lowering: an assignment that is made if every guard holds.
    GuardedAssign(Vec<Guard>, Place, Expr),
    /// An expression, normally a call, whose value is dropped.
    Evaluate(Expr),
    Block(Block),
    /// Runs the first arm whose condition holds, or else `otherwise`.
    If {
        arms: Vec<Arm>,
        otherwise: Block,
    },
    For(Box<For>),
    /// Always a counted loop.
    While {
        condition: Expr,
        body: Block,
    },
    /// Visits the live actors of a class and its subclasses, in the order in which they tick.
    ForEachActor {
        variable: LocalId,
        class: Name,
        body: Block,
    },
    /// Leaves the innermost loop.
    Break,
    Return(Option<Expr>),
    /// Only in the outermost block of a state machine, after all of that block's declarations.
    Label(usize),
    Goto(usize),
}

impl StatementKind {
    /// The blocks directly in it.
    pub fn blocks(&self) -> Vec<&Block> {
        match self {
            StatementKind::Block(body)
            | StatementKind::While { body, .. }
            | StatementKind::ForEachActor { body, .. } => vec![body],
            StatementKind::For(numeric) => vec![&numeric.body],
            StatementKind::If { arms, otherwise } => {
                arms.iter().map(|arm| &arm.body).chain([otherwise]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Likewise, to rewrite.
    pub(crate) fn blocks_mut(&mut self) -> Vec<&mut Block> {
        match self {
            StatementKind::Block(body)
            | StatementKind::While { body, .. }
            | StatementKind::ForEachActor { body, .. } => vec![body],
            StatementKind::For(numeric) => vec![&mut numeric.body],
            StatementKind::If { arms, otherwise } => {
                arms.iter_mut().map(|arm| &mut arm.body).chain([otherwise]).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// A condition and what it guards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    pub condition: Expr,
    pub body: Block,
    /// Of the test. In a graph, another node computes its condition.
    pub origin: Origin,
}

impl Arm {
    /// An arm that is written where its condition is.
    pub fn new(condition: Expr, body: Block) -> Arm {
        Arm { origin: condition.origin, condition, body }
    }
}

/// A loop over Int32 values up to and including `limit`. The counter never wraps, and assigning to
/// the variable does not affect it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct For {
    pub variable: LocalId,
    pub start: Expr,
    /// Evaluated once.
    pub limit: Expr,
    /// Never zero.
    pub step: i32,
    pub body: Block,
}

impl For {
    /// The number of iterations, if both bounds are constant. Otherwise the loop is counted.
    pub fn iterations(&self) -> Option<u64> {
        let distance = self.limit.scalar()? - self.start.scalar()?;
        let step = i64::from(self.step);
        Some(if distance * step.signum() < 0 { 0 } else { (distance / step) as u64 + 1 })
    }
}

impl Statement {
    /// The place that this assigns to, if any.
    pub fn target(&self) -> Option<&Place> {
        match &self.kind {
            StatementKind::Assign(place, _) | StatementKind::GuardedAssign(_, place, _) => {
                Some(place)
            }
            _ => None,
        }
    }

    /// Whether it never goes on to the next statement of its block.
    pub fn leaves(&self) -> bool {
        matches!(
            self.kind,
            StatementKind::Break | StatementKind::Return(_) | StatementKind::Goto(_)
        )
    }

    /// Whether there is a call that waits anywhere in it.
    pub fn waits(&self) -> bool {
        let mut found = false;
        self.walk(&mut |inner| inner.operands(&mut |operand| found |= operand.waits()));
        found
    }

    /// Whether this is a loop whose iterations are counted while it runs.
    pub fn is_counted_loop(&self) -> bool {
        match &self.kind {
            StatementKind::While { .. } => true,
            StatementKind::For(numeric) => numeric.iterations().is_none(),
            _ => false,
        }
    }
}
