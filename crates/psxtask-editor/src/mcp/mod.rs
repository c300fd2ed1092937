//! The Model Context Protocol. `server/src/mcp.rs` speaks it, and the tools are carried out here.

mod api;
mod tools;

use std::collections::HashMap;
use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};
use std::thread;

use anyhow::Result;
use camino::Utf8PathBuf;
use psxtask_pipeline::Host;
use psxtask_pipeline::tools::cache_dir;
use serde::Serialize;
use serde::de::IgnoredAny;
use serde_json::json;

pub use self::tools::Play;
use crate::clients::{Clients, Reply, Server};
use crate::editor::Incoming;
use crate::programs::{self, Program};
use crate::secret;
use crate::wire::{EVERYONE, Kind, Packet};

const INSTRUCTIONS: &str = "This is a PlayStation 1 game, with classes in typed Lua or Blueprints, \
    and scenes in TOML. Start with `inspect`. Look functions up with `api`, since Lua's standard \
    library is absent. Change files with `apply`, and see the result with `play`.";

/// What a client needs to reach the editor's MCP server.
#[derive(Clone, Serialize)]
pub struct Access {
    pub url: String,
    /// The bearer token. It lasts until its file is deleted.
    pub token: String,
    pub token_file: Utf8PathBuf,
}

/// One call of a tool.
pub struct Call {
    pub reply: Reply,
    request: Vec<u8>,
    is_cancelled: Arc<AtomicBool>,
}

pub fn serve_http(host: &Host, port: u16, inbox: Sender<Incoming>) -> Result<(Server, Access)> {
    let token_file = cache_dir()?.join("editor/mcp-token");
    let token = secret::kept_in(&token_file)?;
    let server = start(host, Some((port, &token)), inbox)?;
    let url = format!("http://{}/mcp", server.address);
    Ok((server, Access { url, token, token_file }))
}

pub fn serve_stdio(host: &Host, inbox: Sender<Incoming>) -> Result<Server> {
    let server = start(host, None, inbox)?;
    let clients = server.clients.clone();
    thread::spawn(move || {
        let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
        for line in lines.filter(|line| !line.trim_ascii().is_empty()) {
            // The SDK would drop what is not JSON without a word.
            if let Err(error) = serde_json::from_slice::<IgnoredAny>(&line) {
                let error = json!({ "code": -32700, "message": error.to_string() });
                print_line(
                    json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string().as_bytes(),
                );
            } else {
                clients.write(&Packet {
                    client: EVERYONE,
                    kind: Kind::Text,
                    data: [&line[..], b"\n"].concat(),
                });
            }
        }
        clients.write(&Packet { client: EVERYONE, kind: Kind::Closed, data: Vec::new() });
    });
    Ok(server)
}

fn start(host: &Host, http: Option<(u16, &str)>, inbox: Sender<Incoming>) -> Result<Server> {
    let mut command = programs::prepare(host, Program::Mcp)?;
    command.args(http.map(|(port, _)| port.to_string()));
    let setup = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "instructions": INSTRUCTIONS,
        "tools": tools::list(),
        "token": http.map(|(_, token)| token),
    });
    let (known, is_stdio) = (Arc::new(OnceLock::<Clients>::new()), http.is_none());
    let (clients, mut calls) = (known.clone(), HashMap::<u32, Arc<AtomicBool>>::new());
    // Sending fails only once the editor has ended.
    let server = Server::start(command, &setup.to_string(), move |packet| match packet {
        Some(Packet { client: EVERYONE, data, .. }) => print_line(&data),
        Some(Packet { client, kind: Kind::Text, data }) => {
            let reply = Reply { clients: clients.wait().clone(), client, id: 0 };
            let is_cancelled = calls.entry(client).or_default().clone();
            drop(inbox.send(Incoming::Tool(Call { reply, request: data, is_cancelled })));
        }
        Some(Packet { client, .. }) => {
            calls.remove(&client).iter().for_each(|it| it.store(true, Ordering::Relaxed))
        }
        None if is_stdio => drop(inbox.send(Incoming::End)),
        None => {}
    })?;
    known.get_or_init(|| server.clients.clone());
    Ok(server)
}

/// A client that has gone has closed stdin too, which ends the server.
fn print_line(line: &[u8]) {
    let _ = io::stdout().write_all(&[line, b"\n"].concat());
}
