//! The operations that the runtime carries out, in the same way for every back end.

use epok_model::Name;
use serde::{Deserialize, Serialize};

use crate::{Effects, Hook};

/// What an [`crate::ExprKind::Runtime`] does with its operands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operation {
    /// Writes texts, Bools, numbers, vectors and enums as one text.
    Concatenate,
    /// Counts the characters of a text, or the elements of a span.
    Length,
    /// An Int32 as an enum. A number that no variant has is reported, and gives the first.
    Variant,
    /// A failed assertion, which is a stop. Its operand, if any, is the text to report.
    Fail,
    /// Only in a build for the debugger.
    Debug(Hook),

    // Only state machines have the rest.
    /// The stop of a loop that ran away.
    Runaway,
    /// An actor's place in the order in which they tick: a UInt32 above 0.
    OrderOf,
    /// The first live actor of the class after a place in that order, or null.
    ActorAfter(Name),
    /// The number of the wait at which the run resumes. Otherwise it starts the run, and gives 0.
    Enter,
    /// After a call that waits: whether the result was there at once.
    GoesOn,
    /// Leaves the run at the wait with this number. False if it has been cancelled or restarted.
    Suspend(u32),
    /// Ends the run. Its operand, if any, is the result for the run that waits for it.
    Finish,
}

impl Operation {
    pub(crate) fn effects(&self) -> Effects {
        let reads = Effects { reads: true, calls: true, ..Effects::default() };
        match self {
            Operation::Concatenate | Operation::Variant => Effects { reports: true, ..reads },
            Operation::Length | Operation::OrderOf | Operation::ActorAfter(_) => reads,
            Operation::Debug(Hook::Recall) => Effects::default(),
            _ => Effects { writes: true, ..reads },
        }
    }
}
