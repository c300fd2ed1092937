//! Drives an emulated PlayStation: headless, in a window or from tests.
//!
//! [`Console`] is the machine, and runs any executable or disc. [`Session`] runs a psxtask game on
//! it tick by tick, and reads its [`State`]. [`Bare`] compiles a few C++ files
//! against the console layer, for tests and benchmarks of code that needs no engine.

mod bare;
mod console;
mod core;
mod dynamic;
mod game;
mod layout;
mod pad;
mod picture;
mod program;
pub mod window;

pub use bare::Bare;
pub use console::*;
pub use core::{CORE_VARIABLE, find_core};
pub use game::*;
pub use layout::{Button, LinkStatus};
pub use pad::Pad;
pub use picture::Picture;
pub use program::{Location, Program};
