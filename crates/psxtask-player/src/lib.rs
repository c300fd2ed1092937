//! Builds a game and runs it, for any front door.
//!
//! A [`BuildSnapshot`] is a build that later ones cannot disturb. A [`Player`] runs one tick by
//! tick or frame by frame, and goes on in the next that a [`Watcher`] makes. Nothing here prints,
//! opens a window or knows of a command line: what happens unasked is reported as an [`Event`].

mod card;
mod compare;
mod external;
mod files;
mod player;
mod snapshot;
mod watch;

use std::sync::Arc;

use psxtask_emu::LogLine;

pub use card::Card;
pub use compare::{Divergence, compare};
pub use external::{Emulator, EmulatorOptions, debug_elf};
pub use files::{check_distinct, is_same_file, read_recording};
pub use player::{Player, PlayerOptions};
pub use snapshot::{BuildOptions, BuildSnapshot};
pub use watch::Watcher;

/// Something that happened in the game or to its files.
#[derive(Debug)]
pub enum Event<'a> {
    /// The game printed a line.
    Log(LogLine),
    /// A watched build failed in a new way. The watcher waits for the next save.
    BuildFailed(&'a anyhow::Error),
    /// Saves in some of the game's folders will go unnoticed.
    CannotWatch(&'a anyhow::Error),
}

/// Hears events, possibly on several threads.
pub type Observer = Arc<dyn Fn(Event) + Send + Sync>;
