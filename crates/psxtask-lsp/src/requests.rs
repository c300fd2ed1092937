//! The requests about a place in a document.

use epok_model::Location as Place;
use lsp_server::ErrorCode;
use lsp_types::request::{
    Completion, GotoDefinition, HoverRequest, PrepareRenameRequest, References, Rename, Request,
    SignatureHelpRequest,
};
use lsp_types::{
    CompletionItem, CompletionItemKind, Documentation, Hover, HoverContents, Location,
    MarkupContent, MarkupKind, MessageType, ParameterInformation, ParameterLabel, SignatureHelp,
    SignatureInformation, TextDocumentPositionParams, TextEdit,
};
use psxtask_build::{engine_file, write_if_changed};
use psxtask_project::{Command, Completions, OpenCall, Queries, Signature, Symbol, SymbolKind};
use serde_json::{Value, json};

use crate::lines::Lines;
use crate::server::Failure;
use crate::session::Session;

/// Where the engine's headers are written for an editor to show, from the game's root.
const ENGINE_FOLDER: &str = ".epok/engine";

/// The place that a request asks about.
struct Cursor<'a> {
    session: &'a Session,
    queries: Queries<'a>,
    path: String,
    lines: Lines,
    offset: usize,
}

/// It gives `None` where there is nothing to say.
type Handler = fn(&Cursor, &Value) -> Option<Result<Value, Failure>>;

impl Session {
    pub fn answer(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        let handler: Handler = match method {
            Completion::METHOD => |cursor, _| cursor.completion().map(Ok),
            HoverRequest::METHOD => |cursor, _| cursor.hover().map(Ok),
            SignatureHelpRequest::METHOD => |cursor, _| cursor.signature_help().map(Ok),
            GotoDefinition::METHOD => |cursor, _| cursor.definition(),
            References::METHOD => |cursor, params| cursor.references(params).map(Ok),
            PrepareRenameRequest::METHOD => |cursor, _| cursor.prepare_rename(),
            Rename::METHOD => return self.rename(&params),
            _ => {
                return Err(Failure(
                    ErrorCode::MethodNotFound,
                    format!("there is no method {method}"),
                ));
            }
        };
        let answer = self.cursor(&params)?.and_then(|cursor| handler(&cursor, &params));
        answer.unwrap_or(Ok(Value::Null))
    }

    /// It is `None` in a document that is not the game's.
    fn cursor(&self, params: &Value) -> Result<Option<Cursor<'_>>, Failure> {
        let TextDocumentPositionParams { text_document, position } =
            serde_json::from_value(params.clone())
                .map_err(|error| Failure(ErrorCode::InvalidParams, error.to_string()))?;
        Ok(self.path(&text_document.uri).map(|path| {
            let queries = self.buffers.queries();
            let lines = self.lines(&queries, &path);
            Cursor { session: self, offset: lines.offset(position), queries, path, lines }
        }))
    }

    fn rename(&mut self, params: &Value) -> Result<Value, Failure> {
        let name = params["newName"].as_str().map(str::to_owned);
        let name =
            name.ok_or(Failure(ErrorCode::InvalidParams, "missing field `newName`".to_owned()))?;
        // The edit must fit the files that are not open, too.
        self.catch_up();
        let Some(Cursor { path, lines, offset, .. }) = self.cursor(params)? else {
            return Ok(Value::Null);
        };
        let Place { line, column, .. } = Place::of_offset("", &lines.text, offset);
        let plan = self.buffers.plan(&Command::Rename { path, line, column, name }).map_err(
            |refusal| {
                let unsaid = refusal
                    .diagnostics
                    .first()
                    .filter(|it| !refusal.message.contains(&it.location.to_string()));
                Failure::refused(
                    unsaid.map_or(refusal.message.clone(), |it| format!("{refusal}\n{it}")),
                )
            },
        )?;
        let edit = self.workspace_edit(&plan.changes)?;
        plan.warnings
            .iter()
            .for_each(|warning| self.show(MessageType::WARNING, warning.to_string()));
        Ok(edit)
    }
}

impl Cursor<'_> {
    fn symbol(&self) -> Option<(lsp_types::Range, Symbol)> {
        let (span, symbol) = self.queries.symbol_at(&self.path, self.offset)?;
        Some((self.lines.range(span), symbol))
    }

    fn completion(&self) -> Option<Value> {
        let Completions { span, needs_quotes, symbols } =
            self.queries.completions(&self.path, self.offset)?;
        let range = self.lines.range(span);
        let item = |(order, symbol): (usize, Symbol)| {
            let text =
                if needs_quotes { json!(symbol.name).to_string() } else { symbol.name.clone() };
            CompletionItem {
                kind: Some(item_kind(symbol.kind)),
                detail: symbol
                    .summary
                    .lines()
                    .next()
                    .filter(|it| *it != symbol.name)
                    .map(str::to_owned),
                documentation: documentation(&symbol.doc),
                sort_text: Some(format!("{order:05}")),
                text_edit: Some(TextEdit::new(range, text).into()),
                label: symbol.name,
                ..CompletionItem::default()
            }
        };
        serde_json::to_value(symbols.into_iter().enumerate().map(item).collect::<Vec<_>>()).ok()
    }

    fn hover(&self) -> Option<Value> {
        let (range, symbol) = self.symbol()?;
        let text = format!("```lua\n{}\n```\n\n{}", symbol.summary, symbol.doc);
        Some(json!(Hover {
            contents: HoverContents::Markup(markdown(text.trim_end())),
            range: Some(range)
        }))
    }

    fn signature_help(&self) -> Option<Value> {
        let OpenCall { signatures, argument } = self.queries.open_call(&self.path, self.offset)?;
        let active =
            signatures.iter().position(|it| it.parameter_of(argument).is_some()).unwrap_or(0);
        let parameter = |signature: &Signature| {
            Some(signature.parameter_of(argument).unwrap_or(argument) as u32)
        };
        let information = |signature: &Signature| {
            let labels = signature.parameters.iter().map(|span| ParameterInformation {
                label: ParameterLabel::Simple(signature.label[span.clone()].to_owned()),
                documentation: None,
            });
            SignatureInformation {
                label: signature.label.clone(),
                documentation: documentation(&signature.doc),
                parameters: Some(labels.collect()),
                active_parameter: parameter(signature),
            }
        };
        Some(json!(SignatureHelp {
            signatures: signatures.iter().map(information).collect(),
            active_signature: Some(active as u32),
            active_parameter: parameter(&signatures[active]),
        }))
    }

    fn definition(&self) -> Option<Result<Value, Failure>> {
        let place = self.queries.definition(&self.symbol()?.1)?;
        let (mut path, session) = (place.path, self.session);
        let range = session.lines(&self.queries, &path).range(place.span);
        if let Some(header) = engine_file(&path) {
            path = format!("{ENGINE_FOLDER}/{path}");
            if let Err(error) = write_if_changed(&session.uris.root().join(&path), header) {
                return Some(Err(Failure::refused(format!("{error:#}"))));
            }
        }
        Some(Ok(json!(Location::new(session.uri(&path), range))))
    }

    fn references(&self, params: &Value) -> Option<Value> {
        let (_, symbol) = self.symbol()?;
        let mut places = self.queries.uses(&symbol);
        if params["context"]["includeDeclaration"] != true {
            let declaration = self.queries.definition(&symbol);
            places.retain(|place| Some(place) != declaration.as_ref());
        }
        let mut locations = Vec::new();
        for in_file in places.chunk_by(|a, b| a.path == b.path) {
            let path = &in_file[0].path;
            let (uri, lines) = (self.session.uri(path), self.session.lines(&self.queries, path));
            locations.extend(
                in_file.iter().map(|it| Location::new(uri.clone(), lines.range(it.span.clone()))),
            );
        }
        Some(json!(locations))
    }

    fn prepare_rename(&self) -> Option<Result<Value, Failure>> {
        let (range, symbol) = self.symbol()?;
        let file = self.session.buffers.snapshot().declaring_file(&symbol);
        Some(
            file.map(|_| json!({"range": range, "placeholder": symbol.name}))
                .map_err(Failure::refused),
        )
    }
}

fn markdown(text: &str) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value: text.to_owned() }
}

fn documentation(doc: &str) -> Option<Documentation> {
    (!doc.is_empty()).then(|| Documentation::MarkupContent(markdown(doc)))
}

fn item_kind(kind: SymbolKind) -> CompletionItemKind {
    match kind {
        SymbolKind::Namespace => CompletionItemKind::MODULE,
        SymbolKind::Class => CompletionItemKind::CLASS,
        SymbolKind::Function => CompletionItemKind::FUNCTION,
        SymbolKind::Method => CompletionItemKind::METHOD,
        SymbolKind::Property => CompletionItemKind::PROPERTY,
        SymbolKind::Constant => CompletionItemKind::CONSTANT,
        SymbolKind::Enum => CompletionItemKind::ENUM,
        SymbolKind::Variant => CompletionItemKind::ENUM_MEMBER,
        SymbolKind::Record => CompletionItemKind::STRUCT,
        SymbolKind::Field => CompletionItemKind::FIELD,
        SymbolKind::Variable => CompletionItemKind::VARIABLE,
        SymbolKind::Actor => CompletionItemKind::REFERENCE,
        SymbolKind::File => CompletionItemKind::FILE,
        SymbolKind::Keyword => CompletionItemKind::KEYWORD,
    }
}
