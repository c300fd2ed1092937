//! One client's open documents, and the diagnostics that it has been sent.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use camino::Utf8Path;
use epok_model::{Diagnostic, Location, Severity};
use lsp_server::Notification;
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, LogMessage, Notification as Method, PublishDiagnostics, ShowMessage,
};
use lsp_types::{
    DiagnosticSeverity, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, MessageType, PublishDiagnosticsParams, Uri,
};
use psxtask_build::Options;
use psxtask_project::{ASSETS, Buffers, MANIFEST, Queries, offset_of};
use serde_json::{Value, from_value, json};

use crate::lines::{Lines, MARK};
use crate::uris::Uris;

pub struct Session {
    pub buffers: Buffers,
    pub uris: Uris,
    /// Whether the client's edits can rename files.
    pub can_move_files: bool,
    documents: BTreeMap<String, Document>,
    /// The documents whose text the buffers lack.
    edited: BTreeSet<String>,
    /// The documents to send diagnostics for, even if they are the same as before.
    unanswered: BTreeSet<String>,
    has_changes: bool,
    published: BTreeMap<String, Vec<Diagnostic>>,
    /// What keeps the game from being read, if the user has been told.
    trouble: Option<String>,
    outbox: Vec<Notification>,
}

struct Document {
    uri: Uri,
    version: i32,
    text: String,
}

impl Session {
    /// Reads the game for a client that sent these `initialize` parameters.
    pub fn new(root: &Utf8Path, options: Options, client: &Value) -> Result<Session> {
        let operations =
            client["capabilities"]["workspace"]["workspaceEdit"]["resourceOperations"].as_array();
        let uris = Uris::new(root, client["rootUri"].as_str())?;
        Ok(Session {
            buffers: Buffers::open(uris.root(), options)?,
            uris,
            can_move_files: operations.is_some_and(|all| all.iter().any(|it| it == "rename")),
            documents: BTreeMap::new(),
            edited: BTreeSet::new(),
            unanswered: BTreeSet::new(),
            has_changes: true,
            published: BTreeMap::new(),
            trouble: None,
            outbox: Vec::new(),
        })
    }

    /// A notification cannot be answered, so what is wrong with one goes to the client's log.
    pub fn hear(&mut self, Notification { method, params }: Notification) {
        let heard = match method.as_str() {
            DidOpenTextDocument::METHOD => from_value(params).map(|params| self.open(params)),
            DidChangeTextDocument::METHOD => from_value(params).map(|params| self.change(params)),
            DidCloseTextDocument::METHOD => from_value(params).map(|params| self.close(params)),
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => return self.sync(),
            _ => return,
        };
        if let Err(error) = heard {
            let message =
                json!({"type": MessageType::ERROR, "message": format!("{method}: {error}")});
            self.outbox.push(Notification::new(LogMessage::METHOD.to_owned(), message));
        }
    }

    /// Looks for what other programs have changed.
    fn sync(&mut self) {
        self.has_changes |= self.buffers.sync();
    }

    /// Checks the game as the documents now have it.
    pub fn update(&mut self) {
        for path in std::mem::take(&mut self.edited) {
            self.buffers.set(&path, &self.documents[&path].text);
            self.unanswered.insert(path);
            self.has_changes = true;
        }
        if self.has_changes
            && let Err(error) = self.buffers.update()
        {
            self.report(&error);
        }
    }

    /// Follows the disk, and runs the checks that no keystroke waits for.
    pub fn catch_up(&mut self) {
        self.sync();
        self.update();
        self.has_changes |= self.buffers.complete();
    }

    /// What the client is yet to be told.
    pub fn take_notifications(&mut self) -> Vec<Notification> {
        self.update();
        if std::mem::take(&mut self.has_changes) {
            self.publish();
        }
        std::mem::take(&mut self.outbox)
    }

    /// Shows the user a message.
    pub fn show(&mut self, kind: MessageType, message: String) {
        let params = json!({"type": kind, "message": message});
        self.outbox.push(Notification::new(ShowMessage::METHOD.to_owned(), params));
    }

    /// A file's URI, spelt as the client spells it.
    pub fn uri(&self, path: &str) -> Uri {
        self.documents.get(path).map_or_else(|| self.uris.uri(path), |open| open.uri.clone())
    }

    /// The positions of a file's `text`, which has no byte-order mark. The client's may have one.
    pub fn lines_of(&self, path: &str, text: String) -> Lines {
        Lines::new(text, self.documents.get(path).is_some_and(|open| open.text.starts_with(MARK)))
    }

    pub fn lines(&self, queries: &Queries, path: &str) -> Lines {
        self.lines_of(path, queries.text(path).unwrap_or_default())
    }

    /// The path of a file that a game is made of.
    pub fn path(&self, uri: &Uri) -> Option<String> {
        let is_read = |path: &String| path == MANIFEST || Utf8Path::new(path).starts_with(ASSETS);
        self.uris.path(uri).filter(is_read)
    }

    fn open(
        &mut self,
        DidOpenTextDocumentParams { text_document: item }: DidOpenTextDocumentParams,
    ) {
        let Some(path) = self.path(&item.uri) else { return };
        // The file may be new, or may just have been moved with others.
        self.sync();
        self.edited.insert(path.clone());
        self.documents
            .insert(path, Document { uri: item.uri, version: item.version, text: item.text });
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(path) = self.path(&params.text_document.uri) else { return };
        let Some(document) = self.documents.get_mut(&path) else { return };
        document.version = params.text_document.version;
        for change in params.content_changes {
            let lines = Lines::new(std::mem::take(&mut document.text), false);
            let span = change.range.map_or(0..lines.text.len(), |range| lines.span(range));
            document.text = lines.text;
            document.text.replace_range(span, &change.text);
        }
        self.edited.insert(path);
    }

    fn close(&mut self, params: DidCloseTextDocumentParams) {
        let Some(path) = self.path(&params.text_document.uri) else { return };
        self.documents.remove(&path);
        self.edited.remove(&path);
        self.buffers.close(&path);
        self.has_changes = true;
        self.sync();
    }

    fn report(&mut self, error: &anyhow::Error) {
        let message = format!("psxtask cannot read the game: {error:#}");
        if self.trouble.replace(message.clone()).as_ref() != Some(&message) {
            self.show(MessageType::ERROR, message);
        }
    }

    fn publish(&mut self) {
        let mut now = BTreeMap::<String, Vec<Diagnostic>>::new();
        for found in self.buffers.diagnostics() {
            now.entry(found.location.file.to_string()).or_default().push(found.clone());
        }
        let unanswered = std::mem::take(&mut self.unanswered);
        let is_stale = |path: &&String| {
            !unanswered.contains(*path) && now.get(*path) != self.published.get(*path)
        };
        let others: BTreeSet<_> =
            now.keys().chain(self.published.keys()).filter(is_stale).collect();
        let queries = self.buffers.snapshot().queries();
        // An edited file comes last, so that a client that has its diagnostics has all.
        for path in others.into_iter().chain(&unanswered) {
            let open = self.documents.get(path);
            let lines = match open {
                Some(open) => self
                    .lines_of(path, Queries::plain_text(open.text.as_bytes()).unwrap_or_default()),
                None => self.lines(&queries, path),
            };
            let params = PublishDiagnosticsParams {
                uri: self.uri(path),
                diagnostics: now
                    .get(path)
                    .into_iter()
                    .flatten()
                    .map(|it| diagnostic(it, &lines))
                    .collect(),
                version: open.map(|open| open.version),
            };
            self.outbox.push(Notification::new(PublishDiagnostics::METHOD.to_owned(), params));
        }
        self.published = now;
    }
}

fn diagnostic(found: &Diagnostic, lines: &Lines) -> lsp_types::Diagnostic {
    let past = Location {
        column: found.location.column.saturating_add(found.width),
        ..found.location.clone()
    };
    let [start, end] = [&found.location, &past].map(|place| offset_of(&lines.text, place));
    let hints = found.hints.iter().map(|hint| format!("\nhint: {hint}"));
    lsp_types::Diagnostic {
        range: lines.range(start..end),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        source: Some("psxtask".to_owned()),
        message: [found.message.clone()].into_iter().chain(hints).collect(),
        ..Default::default()
    }
}
