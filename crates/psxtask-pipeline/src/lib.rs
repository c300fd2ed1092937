//! The graph tasks that turn a game into an executable, a disc image or an export.
//!
//! An operation takes a [`Pipeline`] and typed options, returns a typed result, and reports
//! [`Event`]s on the way. Nothing here prints, or knows of a command line.

mod assets;
mod build;
mod disc;
pub mod doctor;
mod event;
pub mod export;
pub mod graph;
pub mod ide;
pub mod new;
mod pipeline;
pub mod size;
mod templates;
mod toolchain;
pub mod tools;
mod vm;
mod web;
mod workspace;

pub use build::{Build, Built, files_in};
pub use event::{Event, Host};
pub use pipeline::{CustomTasks, Pipeline};
pub use toolchain::Versions;
pub use workspace::Game;
