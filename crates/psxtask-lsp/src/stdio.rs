//! Messages on stdin and stdout. lsp-server's own transport ends at the first that is malformed.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use anyhow::Result;
use camino::Utf8Path;
use lsp_server::{Connection, ErrorCode, Message};
use psxtask_build::Options;
use serde_json::{Value, json};

/// Far above the largest file that a game may have, even with every character escaped.
const MAX_MESSAGE_BYTES: u64 = 128 << 20;
const MAX_HEADER_BYTES: u64 = 64 << 10;

/// Serves the game in `root` to the program that started this one.
pub fn serve_stdio(root: &Utf8Path, options: Options) -> Result<()> {
    let (server, Connection { sender, receiver }) = Connection::memory();
    // It may be waiting for input when the server ends, so it is left to end with the process.
    thread::spawn(move || -> Result<()> {
        while let Some(read) = read(&mut io::stdin().lock())? {
            match read {
                Ok(message) => sender.send(message)?,
                Err(error) => write(&error)?,
            }
        }
        Ok(())
    });
    thread::scope(|scope| {
        scope.spawn(move || receiver.iter().try_for_each(|it| it.write(&mut io::stdout().lock())));
        crate::serve(root, options, server)
    })
}

/// The next message, or the response that refuses it. It is `None` at the end of the input.
fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, Value>>> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        // What came before may be a body that had no length, and so no end.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if line.is_empty() && has_headers {
            break;
        }
        has_headers |= !line.is_empty();
    }
    let Some(length) = length.filter(|&length| length <= MAX_MESSAGE_BYTES) else {
        let message = format!("a message needs a Content-Length of at most {MAX_MESSAGE_BYTES}");
        return Ok(Some(Err(refusal(&Value::Null, ErrorCode::ParseError, &message))));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(parse(&body)))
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

fn write(response: &Value) -> io::Result<()> {
    let (text, mut output) = (response.to_string(), io::stdout().lock());
    write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
    output.flush()
}
