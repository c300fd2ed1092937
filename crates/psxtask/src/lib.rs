//! Turns a Cargo workspace into a PlayStation 1 game.
//!
//! A game's xtask is a call to [`main`]. To add a task of its own, it uses an [`App`]:
//!
//! ```no_run
//! use psxtask::{App, Task};
//!
//! fn main() -> std::process::ExitCode {
//!     let app = App::new().tasks(|game| {
//!         let header = game.custom_dir().join("credits.hpp");
//!         Ok(vec![Task::new("credits").action(move |job| {
//!             let lines = job.read_to_string("CREDITS")?.lines().count();
//!             job.write(header, format!("constexpr int credit_lines = {lines};\n"))
//!         })])
//!     });
//!     app.run()
//! }
//! ```

mod author;
mod cli;
mod commands;
mod context;
mod framing;
mod play;
mod ui;

pub use anyhow;
pub use cli::{App, Command, Options};
pub use context::Context;
pub use epok_model::{Diagnostic, Location, Mode};
pub use play::playtest;
pub use psxtask_graph::{Job, Step, Task};
pub use psxtask_pipeline::{Build, Built, Game, Pipeline, Versions, tools};
pub use ui::Ui;

/// Runs the command line with no tasks but the usual ones.
pub fn main() -> std::process::ExitCode {
    App::new().run()
}
