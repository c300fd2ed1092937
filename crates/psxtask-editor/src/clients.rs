//! A server's process, and the clients that are connected through it.

use std::io::BufReader;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use crate::protocol::{Failure, Notice};
use crate::wire::{EVERYONE, Kind, Packet};

/// It ends with this value, or with this process.
pub struct Server {
    /// Its `host:port`, if it listens.
    pub address: String,
    pub clients: Clients,
    child: Child,
}

/// Sends to a server's clients, from any thread. By default there is no server.
#[derive(Clone, Default)]
pub struct Clients(Option<Arc<Mutex<ChildStdin>>>);

/// Where the answer to one request goes.
pub struct Reply {
    pub clients: Clients,
    pub client: u32,
    pub id: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer<T> {
    Result { id: u64, result: T },
    Error { id: u64, error: Failure },
}

impl Server {
    /// `receive` gets each packet on a thread of its own, and `None` when the server has ended.
    pub fn start(
        mut command: Command,
        setup: &str,
        mut receive: impl FnMut(Option<Packet>) + Send + 'static,
    ) -> Result<Server> {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().context("cannot start the server")?;
        let clients = Clients(child.stdin.take().map(|pipe| Arc::new(Mutex::new(pipe))));
        clients.write(&Packet { client: EVERYONE, kind: Kind::Ready, data: setup.into() });
        let mut output = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let Ok(Packet { data, .. }) = Packet::read(&mut output) else {
            let messages = String::from_utf8_lossy(&child.wait_with_output()?.stderr).into_owned();
            bail!("{}", messages.trim_start_matches("Error: ").lines().next().unwrap_or_default());
        };
        thread::spawn(move || {
            while let Ok(packet) = Packet::read(&mut output) {
                receive(Some(packet));
            }
            receive(None);
        });
        Ok(Server { address: String::from_utf8(data)?, clients, child })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Either fails only when the process has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Clients {
    /// Tells every page.
    pub fn notify(&self, notice: &Notice) {
        self.send(EVERYONE, notice, &[]);
    }

    pub fn send(&self, client: u32, message: &impl Serialize, bytes: &[u8]) {
        if self.0.is_some() {
            let json = serde_json::to_vec(message).expect("messages have string keys");
            self.write(&Packet::of_parts(client, json, bytes));
        }
    }

    pub fn write(&self, packet: &Packet) {
        if let Some(pipe) = &self.0 {
            // If the server has gone, the thread that reads from it says so.
            let _ = packet.write(&mut *pipe.lock().expect("writing does not panic"));
        }
    }
}

impl Reply {
    pub fn send(self, result: Result<impl Serialize>) {
        self.send_with_bytes(result.map(|result| (result, Vec::new())));
    }

    pub fn send_with_bytes(self, result: Result<(impl Serialize, Vec<u8>)>) {
        let Reply { clients, client, id } = self;
        let (answer, bytes) = match result {
            Ok((result, bytes)) => (Answer::Result { id, result }, bytes),
            Err(error) => (Answer::Error { id, error: Failure::of(&error) }, Vec::new()),
        };
        clients.send(client, &answer, &bytes);
    }
}
