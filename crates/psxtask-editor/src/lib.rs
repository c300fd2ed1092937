//! The graphical editor and the MCP server: two doors, and the code that answers both.
//!
//! ```text
//! page/ <- WebSocket -> server/ <- pipes -> this crate -> project, pipeline, player
//! an MCP client <------>
//! ```
//!
//! The page and the servers are built when they are first used. This crate runs inside the game's
//! own xtask, so its builds have the game's own tasks and are shared with the terminal's.

mod assets;
mod clients;
mod editor;
mod game;
mod jobs;
mod language;
mod mcp;
mod preferences;
mod previews;
mod programs;
mod protocol;
mod screen;
mod screens;
mod secret;
#[path = "../server/src/wire.rs"]
#[expect(dead_code, reason = "the servers use the rest")]
mod wire;

use std::sync::mpsc;

use anyhow::Result;
use psxtask_pipeline::Pipeline;
use psxtask_pipeline::new::Origin;

use self::clients::{Clients, Server};
use self::editor::{Editor, Incoming};
pub use self::mcp::Access;
use self::programs::Program;

/// How to serve the editor.
pub struct Options {
    /// With 0, the system chooses one.
    pub port: u16,
    /// Where a game that the start page makes gets psxtask from, if that is known.
    pub origin: Result<Origin>,
    /// The port on which to serve MCP from the start.
    pub mcp_port: Option<u16>,
}

/// The port of MCP, unless another is asked for. It is fixed, so that a client's settings last.
pub const MCP_PORT: u16 = 7420;

/// Serves the editor until the process ends. `on_ready` gets its URL, and that of MCP.
pub fn serve(
    pipeline: &Pipeline,
    options: Options,
    on_ready: impl FnOnce(&str, Option<&Access>),
) -> Result<()> {
    let mut command = programs::prepare(&pipeline.host, Program::Page)?;
    command.arg(options.port.to_string());
    let ((sender, inbox), token) = (mpsc::channel(), secret::new()?);
    let pages = sender.clone();
    let server = Server::start(command, &token, move |packet| {
        drop(pages.send(packet.map_or(Incoming::End, Incoming::Page)));
    })?;
    let mut editor = Editor::new(pipeline, server.clients.clone(), options.origin, sender)?;
    let access = options.mcp_port.map(|port| editor.enable_mcp(port)).transpose()?;
    on_ready(&format!("http://{}/?token={token}", server.address), access.as_ref());
    editor.run(&inbox)?;
    anyhow::bail!("the editor's server has stopped")
}

/// Serves MCP on stdin and stdout, until the client closes them.
pub fn serve_mcp(pipeline: &Pipeline) -> Result<()> {
    let (sender, inbox) = mpsc::channel();
    let origin = Err(anyhow::anyhow!("there is no start page"));
    let mut editor = Editor::new(pipeline, Clients::default(), origin, sender.clone())?;
    editor.require_game()?;
    let _server = mcp::serve_stdio(&pipeline.host, sender)?;
    editor.run(&inbox)
}
