//! A command of the tool that goes on in the background.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::Outcome;

/// Long enough for a cold build on a busy machine. It only turns a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(300);

/// A command with `--message-format json`. It is ended with this value.
pub struct Running {
    child: Child,
    messages: Receiver<Value>,
    /// The messages that have been passed so far.
    pub seen: Vec<Value>,
}

impl Running {
    /// Starts the command, adding the flag for JSON messages.
    pub fn start(command: &mut Command) -> Running {
        Running::spawn(command.args(["--message-format", "json"]))
    }

    /// Starts a command that has the flag already.
    pub fn spawn(command: &mut Command) -> Running {
        let mut child =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("the tool starts");
        let lines = BufReader::new(child.stdout.take().expect("stdout is piped")).lines();
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            let mut messages =
                lines.map_while(Result::ok).flat_map(|line| serde_json::from_str(&line));
            messages.try_for_each(|message| sender.send(message))
        });
        Running { child, messages, seen: Vec::new() }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for the next message with this `reason`.
    #[track_caller]
    pub fn wait_for(&mut self, reason: &str) -> Value {
        self.wait_until(reason, |message| message["reason"] == reason)
    }

    /// Waits for the next line of the game's log that has `text`, and gives what follows that.
    #[track_caller]
    pub fn wait_for_log(&mut self, text: &str) -> String {
        let rest = |message: &Value| Some(message["text"].as_str()?.split_once(text)?.1.to_owned());
        let message =
            self.wait_until(text, |message| message["reason"] == "log" && rest(message).is_some());
        rest(&message).unwrap_or_default()
    }

    /// Sends it the signal that asks a program to end.
    pub fn terminate(&self) {
        Outcome::of(Command::new("kill").arg(self.id().to_string())).succeeded();
    }

    /// Waits for its end, and gives its exit status.
    #[track_caller]
    pub fn finish(&mut self) -> Option<i32> {
        self.wait_for("finished");
        self.child.wait().expect("the tool was started").code()
    }

    #[track_caller]
    fn wait_until(&mut self, what: &str, matches: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(message) =
            self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.seen.push(message.clone());
            if matches(&message) {
                return message;
            }
        }
        let latest: Vec<String> =
            self.seen.iter().rev().take(20).rev().map(Value::to_string).collect();
        panic!("`{what}` never came. The last messages were:\n{}", latest.join("\n"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Either fails only when the process has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
