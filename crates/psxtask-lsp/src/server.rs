//! The protocol's life cycle, and the loop that reads messages.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use camino::Utf8Path;
use lsp_server::{Connection, ErrorCode, Message, Request, Response};
use psxtask_build::Options;
use serde_json::{Value, json};

use crate::session::Session;

/// How often the disk is looked at. Few clients watch all the files that a game is made of.
const SYNC_PERIOD: Duration = Duration::from_millis(500);
/// How long after an edit the checks that span the game run, unless another edit comes.
const PAUSE: Duration = Duration::from_millis(200);

/// Why a request has no result.
pub struct Failure(pub ErrorCode, pub String);

impl Failure {
    /// For a request that is valid, but cannot be carried out.
    pub fn refused(reason: impl ToString) -> Failure {
        Failure(ErrorCode::RequestFailed, reason.to_string())
    }
}

enum State {
    Starting,
    Running(Box<Session>),
    ShutDown,
}

/// Serves the game whose manifest is in `root`, until the client exits or goes away.
pub fn serve(root: &Utf8Path, options: Options, connection: Connection) -> Result<()> {
    let Connection { sender, receiver } = connection;
    let (mut state, mut next_sync) = (State::Starting, Instant::now() + SYNC_PERIOD);
    loop {
        match receiver.recv_deadline(next_sync) {
            Ok(Message::Request(request)) => {
                let id = request.id.clone();
                let response = match answer(&mut state, request, root, &options) {
                    Ok(result) => Response { id, response_result: Ok(result) },
                    Err(Failure(code, message)) => Response::new_err(id, code as i32, message),
                };
                _ = sender.send(response.into());
            }
            Ok(Message::Notification(notification)) if notification.method == "exit" => {
                ensure!(matches!(state, State::ShutDown), "the client exited without a shutdown");
                return Ok(());
            }
            Ok(Message::Notification(notification)) => {
                if let State::Running(session) = &mut state {
                    session.hear(notification);
                    next_sync = Instant::now() + PAUSE;
                }
            }
            // The server asks nothing.
            Ok(Message::Response(_)) => {}
            Err(error) if error.is_disconnected() => return Ok(()),
            Err(_) => {
                if let State::Running(session) = &mut state {
                    session.catch_up();
                }
                next_sync = Instant::now() + SYNC_PERIOD;
            }
        }
        if let State::Running(session) = &mut state
            && receiver.is_empty()
        {
            session.take_notifications().into_iter().for_each(|it| _ = sender.send(it.into()));
        }
    }
}

fn answer(
    state: &mut State,
    Request { method, params, .. }: Request,
    root: &Utf8Path,
    options: &Options,
) -> Result<Value, Failure> {
    let invalid = |why: &str| Err(Failure(ErrorCode::InvalidRequest, why.to_owned()));
    match (&mut *state, method.as_str()) {
        (State::Starting, "initialize") => {
            let session = Session::new(root, options.clone(), &params).map_err(Failure::refused)?;
            *state = State::Running(Box::new(session));
            let about = json!({"name": "psxtask", "version": env!("CARGO_PKG_VERSION")});
            Ok(json!({"capabilities": capabilities(), "serverInfo": about}))
        }
        (State::Starting, _) => {
            Err(Failure(ErrorCode::ServerNotInitialized, "send `initialize` first".to_owned()))
        }
        (State::ShutDown, _) => invalid("the server has been shut down"),
        (State::Running(_), "initialize") => invalid("the server is initialized already"),
        (State::Running(_), "shutdown") => {
            *state = State::ShutDown;
            Ok(Value::Null)
        }
        (State::Running(session), method) => {
            session.update();
            // A query changes nothing that later ones depend on, so one that fails costs no more.
            catch_unwind(AssertUnwindSafe(|| session.answer(method, params))).unwrap_or_else(|_| {
                Err(Failure(ErrorCode::InternalError, format!("{method} met a fault in psxtask")))
            })
        }
    }
}

fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {
            "openClose": true,
            "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
            "save": true,
        },
        "completionProvider": {"triggerCharacters": [".", ":", "\"", "'", "/", "@"]},
        "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
    })
}
