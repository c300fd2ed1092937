//! Scenes and prefabs: TOML in, checked actors and console data out. Nothing here does I/O.
//!
//! Reading never stops at a mistake. It records it in the [`Context`] and goes on, so one run
//! reports every broken file.

mod children;
mod components;
mod context;
mod document;
mod instance;
mod marks;
mod prefab;
mod program;
mod references;
mod relations;
mod scene;
mod values;

pub use children::MAX_CHILDREN;
pub use context::{Assets, Context};
pub use document::{Data, Node, conflict_marker};
pub use instance::{ACTOR_KEYS, Instance, Override};
pub use marks::Mark;
pub use prefab::{Prefabs, prefab_classes};
pub use program::{Step, encode};
pub use relations::MAX_CHAIN;
pub use scene::{PlacedActor, Scene};
pub use values::usual_kind;

/// The most actors and components that can exist at once: a handle has 12 bits for the slot.
pub const MAX_OBJECTS: usize = 4095;
