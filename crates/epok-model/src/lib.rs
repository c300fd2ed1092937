//! The vocabulary that every stage of a psxtask build shares: types, Q12 numbers, identities,
//! the class registry and the property layout. It does no I/O and assumes no language.

mod asset;
mod debug;
mod declarations;
mod description;
mod diagnostic;
mod fixed;
mod hierarchy;
mod identity;
mod intrinsic;
mod layout;
mod line_ends;
mod mention;
mod registry;
mod runs;
mod settings;
mod types;
mod value;

pub use asset::{AssetId, AssetKey, AssetKind, class_ref_id, event_id};
pub use debug::{
    Callable, DEBUGGER_FLAG, DebugInfo, FrameVariable, PROFILER_FLAG, ProbedClass, ProbedMethod,
    Site,
};
pub use declarations::*;
pub use description::{Description, ObjectDescription, Placement, SceneDescription};
pub use diagnostic::{Diagnostic, Location, Severity, SuggestionBudget, closest};
pub use fixed::Fixed;
pub use hierarchy::MAX_HIERARCHY_DEPTH;
pub use identity::Id;
pub use intrinsic::Intrinsic;
pub use layout::Slot;
pub use line_ends::{replace_lone_returns, without_lone_returns};
pub use mention::{Mention, Named};
pub use registry::Registry;
pub use runs::{Run, Saved, Wait};
pub use settings::*;
pub use types::{Operand, Type, cpp_name, script_name};
pub use value::Value;

/// An identifier or a path: cheap to clone.
pub type Name = smol_str::SmolStr;

/// The engine types that the tools know by name.
pub mod engine {
    pub const OBJECT: &str = "epok::Object";
    pub const ACTOR: &str = "epok::Actor";
    pub const ACTOR_3D: &str = "epok::Actor3D";
    pub const ANIMATOR: &str = "epok::AnimatorComponent";
    pub const ACTOR_2D: &str = "epok::Actor2D";
    pub const UI_ACTOR: &str = "epok::UIActor";
    pub const SCENE_SCRIPT: &str = "epok::SceneScriptActor";
    pub const COMPONENT: &str = "epok::ActorComponent";
    /// An enum whose variants are the game's scenes, numbered from 1.
    pub const SCENE_REF: &str = "epok::SceneRef";
    /// See [`crate::Run::state_record`].
    pub const RUN_STATE: &str = "epok::runs::State";
}
