//! Fingerprinted build tasks, run in parallel under one jobserver.
//!
//! A [`Task`] declares what it reads and writes. A [`Graph`] runs the tasks whose record no longer
//! matches the files, and gives the [`Reason`] for each. A build calls [`Graph::run`] once for each
//! wave, so later tasks can be derived from what earlier ones wrote. It ends by leaving a
//! [`Receipt`], which lets the next build stop after one `stat` for each file.
//!
//! | Tracked | Not tracked |
//! | --- | --- |
//! | The bytes of input and output files, by BLAKE3 | Times, owners and permissions |
//! | That an input is absent | Files that a task reads without saying so |
//! | The names in an input or owned folder | Hidden files and editors' backups in it |
//! | Named values: flags, settings, variables | The rest of the environment |
//! | The running program, which holds the actions | Where the root and the output folder are |

mod codec;
mod files;
mod graph;
mod job;
mod processes;
mod receipt;
mod record;
mod schedule;
mod state;
mod task;
mod write;

pub use files::{Digest, Roots};
pub use graph::{Event, Failed, Graph, Options, TaskSummary};
pub use job::Job;
pub use processes::Processes;
pub use receipt::{Receipt, UpToDate};
pub use record::Reason;
pub use task::{Step, Task};
pub use write::{copy_if_changed, write_if_changed};

/// The name, in the output folder, of the file whose lock a build holds.
pub const LOCK_FILE: &str = ".lock";
