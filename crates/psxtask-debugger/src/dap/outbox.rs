//! The messages that the adapter sends.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Value as Json, json};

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
