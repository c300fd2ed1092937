//! Serves a client whose messages may be malformed.

use std::thread;

use anyhow::Result;
use camino::Utf8Path;
use lsp_server::{Connection, ErrorCode, Message};
use psxtask_build::Options;
use serde_json::{Value, json};

/// Serves the game in `root` to a client that sends these bodies of messages.
pub fn serve_bodies(
    root: &Utf8Path,
    options: Options,
    mut bodies: impl Iterator<Item = Vec<u8>> + Send + 'static,
    send: fn(&Value),
) -> Result<()> {
    let (server, Connection { sender, receiver }) = Connection::memory();
    // It may be waiting for input when the server ends, so it is left to end with the process.
    thread::spawn(move || {
        bodies.try_for_each(|body| {
            parse(&body).inspect_err(send).map_or(Ok(()), |it| sender.send(it).map_err(drop))
        })
    });
    thread::scope(|scope| {
        scope.spawn(move || {
            for mut message in receiver.iter().map(|it| json!(it)) {
                message["jsonrpc"] = "2.0".into();
                send(&message);
            }
        });
        crate::serve(root, options, server)
    })
}

fn parse(body: &[u8]) -> Result<Message, Value> {
    let value: Value = serde_json::from_slice(body)
        .map_err(|error| refusal(&Value::Null, ErrorCode::ParseError, &error.to_string()))?;
    let (id, is_object) = (value.get("id").cloned(), value.is_object());
    match serde_json::from_value(value) {
        // A request whose id is unusable would pass for a notification.
        Ok(Message::Notification(_)) if id.is_some() => {}
        Ok(message) if is_object => return Ok(message),
        _ => {}
    }
    let id = id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default();
    Err(refusal(&id, ErrorCode::InvalidRequest, "this is not a JSON-RPC message"))
}

fn refusal(id: &Value, code: ErrorCode, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": message}})
}
