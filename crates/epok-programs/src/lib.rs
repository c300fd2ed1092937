//! Seeded well-typed programs, and an evaluator that says what they must do.
//!
//! The evaluator works on this crate's own syntax tree with wide integers, from the rules of the
//! language. It shares no code with the compiler or the runtime.
//!
//! A program is an entry method and the methods that it calls, some of them overridden. Many
//! programs share a class and its subclass, because a class costs a C++ file; each has actors of
//! its own, whose `program` property selects it.

mod compare;
mod constructs;
mod evaluate;
mod game;
mod generate;
mod members;
mod mistakes;
mod print;
mod random;
mod tree;

pub use constructs::Construct;
pub use game::input;
pub use mistakes::Mistake;
use tree::Unit;

/// How many programs one seed gives.
pub const PROGRAMS_PER_SEED: usize = 25;
/// How long a batch must be played: long enough for a save and a load.
pub const TICKS: u32 = 150;
/// The seed that the tests run. In profile 2, its programs reach every [`Construct`].
pub const TESTED_SEED: u64 = 823;

/// The programs of one seed, as one game.
pub struct Batch {
    unit: Unit,
}

impl Batch {
    /// Generates programs in this profile of the language.
    pub fn new(seed: u64, profile: u8) -> Batch {
        Batch { unit: generate::unit(seed, profile) }
    }

    /// The game's files, by their paths from its root.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        game::files(&self.unit)
    }

    /// In profile 2, the base class's script with errors in it, or else with what earns warnings.
    pub fn with_mistakes(&self, has_errors: bool) -> (String, Vec<Mistake>) {
        mistakes::plant(&print::class(&self.unit, false), self.unit.seed, has_errors)
    }

    /// How a run of [`TICKS`] ticks, with [`input`] and a blank card, differs from the evaluator's.
    pub fn differences(&self, dump: &serde_json::Value, log: &str) -> Vec<String> {
        compare::differences(&evaluate::play(&self.unit), self.unit.profile, dump, log)
    }

    /// What no program gets to, whether or not it is written.
    pub fn unreached(&self) -> Vec<Construct> {
        let reached = evaluate::play(&self.unit).reached;
        Construct::ALL.iter().copied().filter(|construct| !reached.contains(construct)).collect()
    }
}
