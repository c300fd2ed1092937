//! The objects that `--message-format json` prints.

use camino::Utf8Path;
use epok_model::{Diagnostic, Severity};
use psxtask_pipeline::graph::TaskSummary;
use psxtask_pipeline::{Versions, export, size};
use serde::Serialize;

/// One line of stdout. `docs/commands.md` lists them for users.
#[derive(Serialize)]
#[serde(tag = "reason", rename_all = "lowercase")]
pub enum Message<'a> {
    Task {
        name: &'a str,
        because: &'a [String],
    },
    Timing {
        name: &'a str,
        seconds: f64,
    },
    Diagnostic {
        severity: &'a Severity,
        file: &'a str,
        line: u32,
        column: u32,
        message: &'a str,
        hints: &'a [String],
    },
    Warning {
        message: &'a str,
    },
    Error {
        message: &'a str,
    },
    Artifact {
        game: &'a str,
        executable: &'a Utf8Path,
        elf: &'a Utf8Path,
        description: &'a Utf8Path,
        disc: Option<&'a Utf8Path>,
        fresh: bool,
        tools: &'a Versions,
    },
    Export {
        kind: export::Kind,
        folder: &'a Utf8Path,
    },
    Graph {
        tasks: &'a [TaskSummary],
    },
    Size(&'a size::Report),
    Tool {
        name: &'a str,
        found: Option<&'a str>,
        required: bool,
    },
    Result {
        text: &'a str,
    },
    Finished {
        success: bool,
    },
}

impl<'a> From<&'a Diagnostic> for Message<'a> {
    fn from(diagnostic: &'a Diagnostic) -> Self {
        let Diagnostic { location, severity, message, hints, .. } = diagnostic;
        let (file, line, column) = (location.file.as_str(), location.line, location.column);
        Message::Diagnostic { severity, file, line, column, message, hints }
    }
}
