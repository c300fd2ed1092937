//! Messages on stdin and stdout as LSP and DAP frame them: JSON, after a header with its length.
//! lsp-server's own transport ends at the first that is malformed.

use std::io::{self, BufRead, Read, Write};
use std::iter;

use serde::Serialize;

/// Far above the largest file that a game may have, even with every character escaped.
const MAX_BODY_BYTES: u64 = 128 << 20;
const MAX_HEADER_BYTES: u64 = 64 << 10;

/// The bodies of the messages, until stdin ends. That of one with no usable length is empty.
pub fn bodies() -> impl Iterator<Item = Vec<u8>> {
    iter::from_fn(|| read(&mut io::stdin().lock()))
}

/// A client that has gone has closed stdin too, which ends the server.
pub fn write(message: &impl Serialize) {
    let body = serde_json::to_string(message).expect("messages have string keys");
    let mut output = io::stdout().lock();
    let _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and(output.flush());
}

fn read(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        input
            .take(MAX_HEADER_BYTES)
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        // What came before may be a body that had no length, and so no end.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok().filter(|&length| length <= MAX_BODY_BYTES);
        } else if line.is_empty() && has_headers {
            break;
        }
        has_headers |= !line.is_empty();
    }
    let mut body = Vec::new();
    input.take(length.unwrap_or(0)).read_to_end(&mut body).ok()?;
    Some(body)
}
