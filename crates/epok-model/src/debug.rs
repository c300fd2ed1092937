//! What a debugger needs to know of a build that was made for it.

use serde::{Deserialize, Serialize};

use crate::{Name, Type};

/// The compiler flag that makes such a build.
pub const DEBUGGER_FLAG: &str = "-DEPOK_DEBUGGER";
/// Likewise, for the profiler.
pub const PROFILER_FLAG: &str = "-DEPOK_PROFILE";

/// The tables that runtime/epok/drivers/debug/debugger.hpp describes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DebugInfo {
    pub classes: Vec<ProbedClass>,
    /// In the order of `epok::debugger::callables`.
    pub callables: Vec<Callable>,
}

/// The places at which a script can stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProbedClass {
    pub class: Name,
    pub file: Name,
    pub methods: Vec<ProbedMethod>,
    pub sites: Vec<Site>,
}

impl ProbedClass {
    /// The symbol of the console's table of `sites`.
    pub fn symbol(class: &str) -> String {
        format!("epok_sites_{class}")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProbedMethod {
    pub name: Name,
    /// The site of its declaration, at which it never stops. Those of its body follow.
    pub site: usize,
    pub variables: Vec<FrameVariable>,
}

/// A parameter or a local.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameVariable {
    pub name: Name,
    pub ty: Type,
    /// Which word after the frame has its address.
    pub word: u32,
}

/// A line or a node that runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// An index into the class's methods.
    pub method: usize,
    pub line: u32,
    /// The other lines of its statement, or those of the nodes that it evaluates.
    pub inputs: Vec<u32>,
    /// The indices of the method's variables that are in scope, outermost first.
    pub variables: Vec<usize>,
    /// Whether it may wait, and more of its method may follow.
    pub waits: bool,
}

/// Something that a debugger can have the game do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Callable {
    /// Gives the `Text` that has some characters.
    MakeText,
    /// Carries out queued spawns and destructions.
    Settle,
    /// A method, or a function with no `self`, by the class that declares it.
    Member { class: Name, name: Name, arguments: usize },
    Library {
        name: Name,
        overload: usize,
        arguments: usize,
        /// What it is given, if it [takes any type](Type::takes_any).
        any: Option<Type>,
    },
}
