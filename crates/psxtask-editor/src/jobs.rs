//! Checks, builds and exports, one at a time and off the thread that answers the pages.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use epok_model::Diagnostic;
use psxtask_graph::Event as GraphEvent;
use psxtask_pipeline::graph::{self, Filter};
use psxtask_pipeline::{Build, Event, Host, Pipeline, export, size};
use serde::Serialize;

use crate::clients::{Clients, Reply};
use crate::protocol::{Failure, Notice, Source};

/// A check waits for this long a pause in the edits, so that it does not slow the next one.
const QUIET_TIME: Duration = Duration::from_millis(400);

/// The thread ends when this value is dropped and its job is done.
pub struct Jobs(Sender<Job>);

enum Job {
    Check,
    Build { release: bool, reply: Reply },
    Measure { release: bool, reply: Reply },
    Export { kind: export::Kind, reply: Reply },
}

#[derive(Serialize)]
struct BuildReport {
    size: size::Report,
    tasks: Vec<graph::TaskSummary>,
}

impl Jobs {
    pub fn start(pipeline: &Pipeline, clients: &Clients) -> Jobs {
        let (sender, jobs) = mpsc::channel();
        let (pipeline, clients) = (pipeline.clone(), clients.clone());
        thread::spawn(move || work(&pipeline, &clients, &jobs));
        Jobs(sender)
    }

    /// Cooks the assets too, which a snapshot does not.
    pub fn check(&self) {
        self.send(Job::Check);
    }

    pub fn build(&self, release: bool, reply: Reply) {
        self.send(Job::Build { release, reply });
    }

    /// The same with no graph.
    pub fn measure(&self, release: bool, reply: Reply) {
        self.send(Job::Measure { release, reply });
    }

    pub fn export(&self, kind: export::Kind, reply: Reply) {
        self.send(Job::Export { kind, reply });
    }

    fn send(&self, job: Job) {
        self.0.send(job).expect("the thread outlives its jobs");
    }
}

fn work(pipeline: &Pipeline, clients: &Clients, jobs: &Receiver<Job>) {
    let mut is_check_due = false;
    loop {
        match jobs.recv_timeout(QUIET_TIME) {
            Ok(Job::Check) => is_check_due = true,
            Ok(Job::Build { release, reply }) => {
                reply.send(reported(clients, build(pipeline, release)))
            }
            Ok(Job::Measure { release, reply }) => {
                reply.send(reported(clients, build(pipeline, release).map(|report| report.size)));
            }
            Ok(Job::Export { kind, reply }) => {
                let exported =
                    pipeline.game().and_then(|it| export::export(pipeline, &it, kind, None));
                reply.send(reported(clients, exported.map(|exported| exported.folder)));
            }
            Err(RecvTimeoutError::Timeout) if std::mem::take(&mut is_check_due) => {
                let checked = pipeline.game().and_then(|game| pipeline.check(&game));
                if let Ok(warnings) = reported(clients, checked) {
                    clients.notify(&Notice::Built { diagnostics: &warnings.list });
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn build(pipeline: &Pipeline, release: bool) -> Result<BuildReport> {
    let game = pipeline.game()?;
    let build = Build::new(pipeline, &game).release(release);
    Ok(BuildReport {
        tasks: graph::tasks(&build, &Filter::All)?,
        size: size::measure(&build, None)?,
    })
}

/// Ends a piece of work, and lists its failure among the game's problems.
pub fn reported<T>(clients: &Clients, result: Result<T>) -> Result<T> {
    clients.notify(&Notice::Progress { text: None });
    result.inspect_err(|error| {
        let Failure { message, mut diagnostics } = Failure::of(error);
        if diagnostics.is_empty() {
            let manifest = epok_model::Location::start_of(psxtask_project::MANIFEST);
            diagnostics.push(Diagnostic::error(manifest, message));
        }
        clients.notify(&Notice::Built { diagnostics: &diagnostics });
    })
}

/// The same host, with its events going to the pages in place of the terminal.
pub fn reporting_to(clients: &Clients, host: &Host) -> Host {
    let (clients, terminal) = (clients.clone(), host.observer.clone());
    let observer = move |event: Event| {
        let log = |severity, text: &str| {
            clients.notify(&Notice::Log { source: Source::Build, severity, text })
        };
        let progress = |text| clients.notify(&Notice::Progress { text });
        match &event {
            Event::Graph(GraphEvent::Stale { task, reasons }) => {
                let because = reasons.iter().map(ToString::to_string).collect();
                clients.notify(&Notice::Task { name: task, because });
            }
            Event::Graph(GraphEvent::Started { name }) => progress(Some(name)),
            Event::Compiling { file, .. } => progress(Some(file)),
            Event::Idle => progress(None),
            Event::ToolOutput { line, diagnostic } => {
                log(
                    if diagnostic.as_ref().is_some_and(Diagnostic::is_error) {
                        "error"
                    } else {
                        "log"
                    },
                    line,
                );
            }
            Event::Built { game, configuration, fresh: false, elapsed } => {
                log(
                    "log",
                    &format!("Built {game} ({configuration}) in {:.2} s", elapsed.as_secs_f64()),
                );
            }
            Event::Installing { .. } | Event::CompilerMismatch { .. } => terminal(event),
            _ => {}
        }
    };
    Host { observer: Arc::new(observer), ..host.clone() }
}
