//! The Language Server Protocol's door to `psxtask-project`. It turns URIs into paths and positions
//! into offsets; what the names mean is for [`psxtask_project::Queries`] to say.
//!
//! One thread does everything, in order. It takes in all the edits that are waiting before it
//! checks the game, so a fast typist never waits for the checks of text that is gone.

mod bodies;
mod edits;
mod lines;
mod requests;
mod server;
mod session;
mod uris;

pub use bodies::serve_bodies;
pub use lsp_server::{Connection, Message};
pub use server::serve;
