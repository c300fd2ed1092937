//! The base protocol: JSON messages, each after a header that gives its length.

use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Value as Json, json};

/// No request comes near these. A longer one is passed over.
const MAX_BODY: u64 = 16 << 20;
const MAX_LINE: u64 = 4096;
const LENGTH: &str = "content-length:";

/// The next message's body, or `None` at the end of the stream. The body of one that has no usable
/// length is empty, and reading goes on at the next header.
pub fn read_message(from: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if from.take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // What is left of an unreadable message may come before it.
        match line.rsplit_once(LENGTH) {
            Some((_, number)) => length = number.trim().parse::<u64>().ok(),
            None if line.trim().is_empty() => break,
            None => {}
        }
    }
    let (length, mut body) = (length.unwrap_or(0), Vec::new());
    if length > MAX_BODY {
        io::copy(&mut from.take(length), &mut io::sink())?;
    } else {
        from.take(length).read_to_end(&mut body)?;
    }
    Ok(Some(body))
}

/// Writes one message, with its header.
pub fn write_message(to: &mut impl Write, message: &Json) -> io::Result<()> {
    let body = message.to_string();
    write!(to, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    to.flush()
}

/// How many messages have been sent, and what sends the next.
type Channel = (u32, Box<dyn FnMut(Json) + Send>);

/// Numbers the adapter's messages, from whichever thread they come.
#[derive(Clone)]
pub struct Outbox(Arc<Mutex<Channel>>);

impl Outbox {
    pub fn new(send: impl FnMut(Json) + Send + 'static) -> Outbox {
        Outbox(Arc::new(Mutex::new((0, Box::new(send)))))
    }

    pub fn respond(&self, request: i64, command: &str, result: anyhow::Result<Json>) {
        let mut response = json!({
            "type": "response",
            "request_seq": request,
            "command": command,
            "success": result.is_ok(),
        });
        match result {
            Ok(Json::Null) => {}
            Ok(body) => response["body"] = body,
            Err(error) => {
                let text = format!("{error:#}");
                // A format's braces would stand for variables.
                let error = json!({"id": 1, "format": "{text}", "variables": {"text": text}});
                (response["message"], response["body"]) = (json!(text), json!({"error": error}));
            }
        }
        self.send(response);
    }

    pub fn event(&self, name: &str, body: Json) {
        self.send(json!({"type": "event", "event": name, "body": body}));
    }

    /// A line for the client's console. The category is `console`, `stdout` or `stderr`.
    pub fn print(&self, category: &str, line: &str) {
        self.event("output", json!({"category": category, "output": format!("{line}\n")}));
    }

    fn send(&self, mut message: Json) {
        let (count, send) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        message["seq"] = json!(count);
        send(message);
    }
}
