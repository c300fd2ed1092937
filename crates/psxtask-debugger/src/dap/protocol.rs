//! The requests that the adapter serves, as the specification names their arguments.

use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Breakpoint;

#[derive(Deserialize)]
#[serde(
    tag = "command",
    content = "arguments",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum Request {
    Initialize {
        lines_start_at1: Option<bool>,
        columns_start_at1: Option<bool>,
        path_format: Option<String>,
    },
    Launch(Launch),
    SetBreakpoints {
        source: Source,
        breakpoints: Option<Vec<Breakpoint>>,
        lines: Option<Vec<u32>>,
    },
    SetExceptionBreakpoints {},
    ConfigurationDone {},
    Threads {},
    StackTrace {
        start_frame: Option<usize>,
        levels: Option<usize>,
    },
    Scopes {
        frame_id: usize,
    },
    Variables {
        variables_reference: u32,
    },
    SetVariable {
        variables_reference: u32,
        name: String,
        value: String,
    },
    Evaluate {
        expression: String,
        frame_id: Option<usize>,
        context: Option<String>,
    },
    ExceptionInfo {},
    Continue {},
    Next {},
    StepIn {},
    StepOut {},
    StepBack {},
    ReverseContinue {},
    Pause {},
    Restart {},
    Terminate {},
    Disconnect {},
    #[serde(other)]
    Unknown,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    pub scene: Option<String>,
    /// A recording, from the game's root.
    pub input: Option<Utf8PathBuf>,
    pub headless: bool,
    pub stop_on_entry: bool,
    pub no_debug: bool,
}

#[derive(Deserialize)]
pub struct Source {
    pub path: Utf8PathBuf,
}

/// The number and the command of a message as far as they can be told, and the request that it is.
pub fn parse(body: &[u8]) -> (i64, String, Result<Request>) {
    let message = serde_json::from_slice::<Json>(body).context("the message is not JSON");
    let (number, command) =
        message.as_ref().map_or((None, None), |it| (it["seq"].as_i64(), it["command"].as_str()));
    let command = command.unwrap_or_default().to_owned();
    let request = message.and_then(|message| {
        ensure!(message["type"] == "request" && number.is_some(), "the message is not a request");
        // A variant with no fields is the only one that takes no arguments.
        let bare = serde_json::from_value(json!({"command": command}));
        ensure!(!matches!(bare, Ok(Request::Unknown)), "there is no request `{command}`");
        let arguments = Some(&message["arguments"]).filter(|it| !it.is_null()).cloned();
        let request =
            json!({"command": command, "arguments": arguments.unwrap_or_else(|| json!({}))});
        serde_json::from_value(request)
            .with_context(|| format!("the arguments of `{command}` are wrong"))
    });
    (number.unwrap_or(0), command, request)
}

pub fn capabilities() -> Json {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsEvaluateForHovers": true,
        "supportsExceptionInfoRequest": true,
        "supportsRestartRequest": true,
        "supportsSetVariable": true,
        "supportsStepBack": true,
        "supportsTerminateRequest": true,
    })
}
