//! What the page asks, and what it is told. `page/src/protocol.ts` is the page's side of this.

use std::collections::{BTreeMap, BTreeSet};

use camino::Utf8PathBuf;
use epok_model::{AssetKey, Diagnostic};
use psxtask_build::Diagnostics;
use psxtask_debugger::Breakpoint;
use psxtask_graph::Failed;
use psxtask_pipeline::export;
use psxtask_project::graphs::PinPlace;
use psxtask_project::{Command, Refusal};
use serde::{Deserialize, Serialize};

use crate::screen::{Control, DebugView, Live, Query, ScreenName, Status};

/// By the path of their file.
pub type Breakpoints = BTreeMap<String, Vec<Breakpoint>>;

/// A request, with the number that its answer will have.
#[derive(Deserialize)]
pub struct Envelope {
    pub id: u64,
    #[serde(flatten)]
    pub request: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(tag = "method", rename_all = "snake_case")]
pub enum Request {
    /// The templates and the recent games.
    Start,
    NewGame {
        folder: Utf8PathBuf,
        template: String,
    },
    OpenGame {
        folder: Utf8PathBuf,
    },
    CloseGame,
    Layout,
    SetLayout {
        layout: serde_json::Value,
    },
    /// Starts or stops the MCP server. Starting gives what a client needs to reach it.
    Mcp {
        enabled: bool,
    },
    Classes,
    Files,
    Outline {
        file: String,
    },
    Copy {
        file: String,
        actors: Vec<String>,
    },
    /// The places that name a file.
    Uses {
        path: String,
    },
    /// A file's text and hash.
    Read {
        path: String,
    },
    /// The same with no text, and with the file's bytes.
    Download {
        path: String,
    },
    /// A TOML file of settings, an effect or a timeline, with its schema.
    Form {
        path: String,
    },
    /// For the language server of this page.
    Lsp {
        message: psxtask_lsp::Message,
    },
    /// An asset as the console has it.
    Asset {
        key: AssetKey,
    },
    Blueprint {
        path: String,
    },
    NodePalette {
        path: String,
    },
    NodesAccepting {
        path: String,
        place: PinPlace,
    },
    /// The Lua that a Blueprint equals.
    Converted {
        path: String,
    },
    Apply {
        label: String,
        commands: Vec<Command>,
    },
    Undo,
    Redo,
    Screen {
        screen: ScreenName,
        control: Control,
    },
    Debug {
        query: Query,
    },
    Breakpoints {
        file: String,
        all: Vec<Breakpoint>,
    },
    /// Builds the game, and gives its budgets and its graph.
    Build {
        release: bool,
    },
    Export {
        kind: export::Kind,
    },
}

/// What every page is told unasked.
#[derive(Serialize)]
#[serde(tag = "notice", rename_all = "snake_case")]
pub enum Notice<'a> {
    /// A game was opened or closed, or its files have changed.
    Game {
        game: Option<Overview<'a>>,
    },
    /// What the cookers and the compilers found in the latest check or build.
    Built {
        diagnostics: &'a [Diagnostic],
    },
    /// A task is out of date.
    Task {
        name: &'a str,
        because: Vec<String>,
    },
    /// What is running, or `None` once nothing is.
    Progress {
        text: Option<&'a str>,
    },
    Log {
        source: Source,
        severity: &'a str,
        text: &'a str,
    },
    Screen {
        screen: ScreenName,
        status: &'a Status,
    },
    /// Its bytes are the pixels' red, green and blue.
    Frame {
        screen: ScreenName,
        width: u32,
        height: u32,
        tick: u32,
    },
    /// Its bytes are 16-bit stereo samples at 44.1 kHz.
    Sound,
    /// It goes only to the page whose server it is.
    Lsp {
        message: psxtask_lsp::Message,
    },
    /// The debugger has set out, and what was read where it had stopped is stale.
    Moving,
    Debug {
        view: DebugView<'a>,
    },
    Breakpoints {
        files: &'a Breakpoints,
    },
    Live {
        screen: ScreenName,
        live: &'a Live,
    },
}

#[derive(Serialize)]
pub struct Overview<'a> {
    pub name: &'a str,
    pub root: &'a str,
    pub revision: u64,
    /// The paths that differ from the revision that was announced before.
    pub changed: BTreeSet<String>,
    pub undo: Option<&'a str>,
    pub redo: Option<&'a str>,
    /// The scenes' files, the one that starts the game first.
    pub scenes: Vec<&'a str>,
    pub diagnostics: &'a [Diagnostic],
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Game,
    Build,
}

/// An error, with the places that it is about.
#[derive(Serialize)]
pub struct Failure {
    pub message: String,
    pub diagnostics: Vec<Diagnostic>,
}

impl Failure {
    pub fn of(error: &anyhow::Error) -> Failure {
        let diagnostics = diagnostics_of(error);
        let message = match diagnostics.iter().find(|found| found.is_error()) {
            Some(first) if !error.is::<Refusal>() => {
                format!("{}: {}", first.location, first.message)
            }
            _ => format!("{error:#}"),
        };
        Failure { message, diagnostics }
    }
}

fn diagnostics_of(error: &anyhow::Error) -> Vec<Diagnostic> {
    if let Some(Failed(tasks)) = error.downcast_ref() {
        tasks.iter().flat_map(|(_, error)| diagnostics_of(error)).collect()
    } else if let Some(Refusal { diagnostics, .. }) = error.downcast_ref() {
        diagnostics.clone()
    } else if let Some(Diagnostics { list, .. }) = error.downcast_ref() {
        list.clone()
    } else {
        error.downcast_ref::<Diagnostic>().into_iter().cloned().collect()
    }
}
