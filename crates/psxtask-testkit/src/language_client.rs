//! A client of `lsp`, which can also send what no editor would.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::{Value, json};

use crate::Game;
use crate::running::PATIENCE;

/// A running language server. It is ended with this value.
pub struct LanguageClient {
    child: Child,
    messages: Receiver<Value>,
    root: String,
    /// The last id of a request, or version of a document.
    counter: u32,
    /// The latest diagnostics of each URI.
    pub diagnostics: BTreeMap<String, Value>,
}

impl LanguageClient {
    /// Starts the server, and says nothing to it.
    pub fn spawn(game: &Game) -> LanguageClient {
        let mut command = game.command();
        let command = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().expect("the tool starts");
        let mut output = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|it| sender.send(it))
        });
        let root = format!("file://{}", game.root()).replace(' ', "%20");
        LanguageClient { child, messages, root, counter: 0, diagnostics: BTreeMap::new() }
    }

    /// Starts the server for a client with no optional capabilities.
    pub fn start(game: &Game) -> LanguageClient {
        let mut client = LanguageClient::spawn(game);
        let response =
            client.request("initialize", json!({"rootUri": client.root, "capabilities": {}}));
        assert!(response["result"].is_object(), "{response}");
        client.notify("initialized", json!({}));
        client
    }

    /// The server's process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The URI of a path from the game's root.
    pub fn uri(&self, path: &str) -> String {
        format!("{}/{}", self.root, path.replace(' ', "%20"))
    }

    /// Sends bytes as they are.
    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.child
            .stdin
            .as_mut()
            .expect("stdin is piped")
            .write_all(bytes)
            .expect("the server reads");
    }

    /// Sends a message's text under its header.
    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    /// Sends a notification.
    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Gives the whole response.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.next();
        self.send(
            &json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string(),
        );
        self.wait_until(|message| message["id"] == id)
    }

    /// The parameters of a request about a line and a character, both from 0.
    pub fn at(&self, path: &str, line: usize, character: usize) -> Value {
        json!({"textDocument": {"uri": self.uri(path)}, "position": {"line": line, "character": character}})
    }

    /// Opens a document, and gives its diagnostics.
    #[track_caller]
    pub fn open(&mut self, path: &str, text: &str) -> Value {
        let (uri, version) = (self.uri(path), self.next());
        let item = json!({"uri": uri, "languageId": "", "version": version, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        self.wait_for_version(version)
    }

    /// Sends changes of a document, and gives its diagnostics after them.
    #[track_caller]
    pub fn change(&mut self, path: &str, changes: Value) -> Value {
        let (uri, version) = (self.uri(path), self.next());
        let document = json!({"uri": uri, "version": version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
        self.wait_for_version(version)
    }

    /// Waits for the next message of which this holds.
    #[track_caller]
    pub fn wait_until(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("the server goes on");
            if let ("textDocument/publishDiagnostics", Some(uri)) =
                (message["method"].as_str().unwrap_or_default(), message["params"]["uri"].as_str())
            {
                self.diagnostics.insert(uri.to_owned(), message["params"]["diagnostics"].clone());
            }
            if is_it(&message) {
                return message;
            }
        }
    }

    /// Tells the server to exit, and gives its status.
    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.child.wait().expect("the server is our child").code()
    }

    #[track_caller]
    fn wait_for_version(&mut self, version: u32) -> Value {
        self.wait_until(|message| message["params"]["version"] == version)["params"]["diagnostics"]
            .take()
    }

    fn next(&mut self) -> u32 {
        self.counter += 1;
        self.counter
    }
}

impl Drop for LanguageClient {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn read(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).and_then(|_| output.read_line(&mut header)).ok()?;
    let mut body =
        vec![0; header.strip_prefix("Content-Length: ")?.strip_suffix("\r\n\r\n")?.parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
