//! The typed intermediate representation of gameplay methods. A front end produces it, every back
//! end consumes it, and it assumes no source language.
//!
//! A body in this form is already known to be valid, so a back end never reports an error.
//!
//! - **Order.** Everything is evaluated left to right, in the order of a node's fields, and reads
//!   happen in their turn. Only [`ExprKind::And`] and [`ExprKind::Or`] skip an operand.
//! - **Numbers** saturate and truncate toward zero: [`Arithmetic::apply`] is the definition.
//! - **Aggregates.** Vectors, records and arrays are values, and are copied. Only a
//!   [span](ExprKind::Span) refers to one.
//! - **Waits.** A [call that waits](Call::waits) may be anywhere in an async method, which lowering
//!   turns into a [`StateMachine`].
//! - **Misses.** A null or stale reference, or an index out of range, makes a read give zero and a
//!   write or a call do nothing. All operands are evaluated first, and only then is the target
//!   looked up; an object whose spawn is still queued is found. Development
//!   builds report the line of the expression or assignment.
//! - **Stops.** A [counted loop](Statement::is_counted_loop) that is about to start iteration
//!   `MAX_ITERATIONS + 1`, or a call past [`MAX_CALL_DEPTH`], is reported with its line. The event
//!   under way is abandoned, and the object that received it gets no more.
//!
//! [`lower`] rewrites a body so that back ends need know nothing of order and misses. The result is
//! the same kind of tree under stricter rules, which [`Lowered`] lists. Either form prints as text,
//! and [`verify`] checks it.

mod effects;
mod expression;
mod graph;
mod identifier;
mod interval;
mod lower;
mod operation;
mod operator;
mod origin;
mod print;
mod probes;
mod range;
mod state_machine;
mod statement;
mod verify;
mod walk;

pub use effects::Effects;
pub use expression::{
    Argument, Call, Callee, Expr, ExprKind, Guard, MessagePart, Object, Place, Root, Step,
};
pub use graph::{components, postorder};
pub use identifier::{cpp_identifier, is_usable_class_name};
pub use interval::Range;
pub use lower::{Lowered, lower};
pub use operation::Operation;
pub use operator::{Arithmetic, Comparison, convert, negate, scalar_of, value_of};
pub use origin::{NodeId, Origin};
pub use probes::{Hook, Probes, add_probes};
pub use range::Ranges;
pub use state_machine::StateMachine;
pub use statement::{Arm, Block, For, Statement, StatementKind};
pub use verify::verify;

use epok_model::{Location, Name, Type};
use serde::{Deserialize, Serialize};

/// The most iterations that one run of a loop may make.
pub const MAX_ITERATIONS: u32 = 65536;

/// The most running methods that [count their depth](Method::counts_depth).
pub const MAX_CALL_DEPTH: u32 = 32;

/// The method bodies of one class. Its declarations are in the registry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassBody {
    /// The class's key in the registry.
    pub class: Name,
    /// The authored file, from the game's root.
    pub file: Name,
    /// One for each of the class's own functions, in the same order.
    pub methods: Vec<Method>,
    /// The line and the name of each [`NodeId`], if the file is a graph.
    pub nodes: Vec<(u32, Name)>,
}

/// The body of one method.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub name: Name,
    pub origin: Origin,
    /// The parameters, then every other variable. Each has one declaration; names may repeat.
    pub locals: Vec<Local>,
    pub parameter_count: usize,
    pub result: Type,
    pub body: Block,
    /// Whether it can be on a cycle of calls; linking sets it. Entering such a method while
    /// [`MAX_CALL_DEPTH`] of them are running is a stop, at this method's line.
    pub counts_depth: bool,
    /// Whether some subclass overrides it; linking sets it.
    pub overridden: bool,
    /// Only after [`add_probes`].
    pub probes: Option<Probes>,
}

/// A parameter, a variable or a temporary.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Local {
    pub name: Name,
    pub ty: Type,
}

/// An index into [`Method::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LocalId(pub usize);

impl ClassBody {
    /// Where one of its methods is declared.
    pub fn location(&self, method: &Method) -> Location {
        method.origin.location(&self.file)
    }
}

impl Local {
    /// Whether lowering made it, to hold a value from its declaration to its one use.
    pub fn is_temporary(&self) -> bool {
        self.name.is_empty()
    }
}

impl Method {
    /// The locals that hold the arguments.
    pub fn parameters(&self) -> &[Local] {
        &self.locals[..self.parameter_count]
    }
}
