//! Shows the pipeline's events: progress, `--explain` and `--timings`.

use std::time::{Duration, Instant};

use psxtask_graph::{Event as GraphEvent, Reason};
use psxtask_pipeline::Event;

use super::{Message, Ui};

/// How many reasons a task shows without `-v`.
const REASONS_SHOWN: usize = 5;

/// What is known of the build that is running.
#[derive(Default)]
pub struct Progress {
    explain: bool,
    running: Vec<String>,
    /// With `--timings`: each task's name, when it ended and how long it took.
    finished: Option<Vec<(String, Instant, Duration)>>,
}

impl Ui {
    pub(crate) fn show(&self, event: Event) {
        match event {
            Event::GameSelected { root } => self.state().root = root.to_owned(),
            Event::Graph(event) => self.show_task(event),
            Event::Idle => self.end_progress(),
            Event::Compiling { file, index, total } => {
                self.progress(format!("compile {index}/{total}: {file}"));
            }
            Event::ToolOutput { line, diagnostic } => {
                self.log(line);
                diagnostic.iter().for_each(|diagnostic| self.json(&Message::from(diagnostic)));
            }
            Event::Warnings(warnings) => self.diagnostics(warnings),
            Event::CompilerMismatch { pinned, found } => self.warn(format_args!(
                "the game pins compiler_version = \"{pinned}\", but this compiler is {found}"
            )),
            Event::Installing { command } => self.announce("Running", command.join(" ")),
            Event::Built { game, configuration, fresh, elapsed } => {
                self.end_progress();
                let (verb, seconds) =
                    (if fresh { "Fresh" } else { "Built" }, elapsed.as_secs_f64());
                self.status(verb, format_args!("{game} ({configuration}) in {seconds:.3} s"));
            }
        }
    }

    /// From now on, says why each task runs.
    pub(crate) fn explain(&self) {
        self.state().progress.explain = true;
    }

    /// Does some work, and then lists when each of its tasks started and how long it took.
    pub(crate) fn with_timings<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        self.state().progress.finished = Some(Vec::new());
        let result = work();
        let finished = self.state().progress.finished.take().unwrap_or_default();
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        self.log("   start ms    took ms  task");
        for (name, end, elapsed) in finished {
            let started = milliseconds((end - start).saturating_sub(elapsed));
            self.log(format_args!("{started:>11.1}{:>11.1}  {name}", milliseconds(elapsed)));
        }
        self.log(format_args!("{:>22.1}  in all", milliseconds(start.elapsed())));
        result
    }

    fn show_task(&self, event: GraphEvent) {
        match event {
            GraphEvent::Waiting => {
                self.announce("Blocking", "waiting for another build of this game")
            }
            GraphEvent::Stale { task, reasons } => self.show_reasons(task, reasons),
            GraphEvent::Started { name } => {
                self.state().progress.running.push(name.to_owned());
                let running = self.state().progress.running.join(", ");
                self.progress(running);
            }
            GraphEvent::Finished { name, elapsed } => {
                self.json(&Message::Timing { name, seconds: elapsed.as_secs_f64() });
                let progress = &mut self.state().progress;
                progress.running.retain(|running| running != name);
                if let Some(finished) = &mut progress.finished {
                    finished.push((name.to_owned(), Instant::now(), elapsed));
                }
            }
        }
    }

    fn show_reasons(&self, task: &str, reasons: &[Reason]) {
        let mut reasons: Vec<String> = reasons.iter().map(ToString::to_string).collect();
        self.json(&Message::Task { name: task, because: &reasons });
        if reasons.len() > REASONS_SHOWN && !self.is_verbose() {
            let hidden = reasons.split_off(REASONS_SHOWN);
            reasons.push(format!("and {} more", hidden.len()));
        }
        if self.is_verbose() || self.state().progress.explain {
            self.announce("Running", format_args!("{task}: {}", reasons.join("; ")));
        }
    }
}
