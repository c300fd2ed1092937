//! The terminal: results go to stdout, progress and diagnostics to stderr.

mod message;
mod progress;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use camino::Utf8PathBuf;
use clap::ColorChoice;
use clap::builder::styling::{AnsiColor, Style};
use epok_model::Diagnostic;
use indicatif::{ProgressBar, ProgressStyle};
use psxtask_build::Diagnostics;
use psxtask_graph::Failed;
use serde::Serialize;

pub(crate) use self::message::Message;
use self::progress::Progress;
use crate::cli::{MessageFormat, Options};

/// Prints as the global flags ask. A closed pipe is no error.
pub struct Ui {
    color: bool,
    json: bool,
    quiet: bool,
    verbose: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Where the files that diagnostics name are.
    root: Utf8PathBuf,
    spinner: Option<ProgressBar>,
    progress: Progress,
}

impl Ui {
    pub(crate) fn new(options: &Options) -> Self {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let color = match options.color {
            ColorChoice::Auto => io::stderr().is_terminal() && !is_refused,
            choice => choice == ColorChoice::Always,
        };
        let json = options.message_format == MessageFormat::Json;
        Self {
            color: color && !json,
            json,
            quiet: options.quiet,
            verbose: options.verbose > 0,
            state: Mutex::default(),
        }
    }

    /// Whether stdout is for JSON objects only.
    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Whether `-v` was given.
    pub fn is_verbose(&self) -> bool {
        self.verbose
    }

    /// Whether stderr takes colour.
    pub fn has_color(&self) -> bool {
        self.color
    }

    /// Prints a line of the command's result. With JSON messages it becomes a `result` object.
    pub fn result(&self, line: impl Display) {
        let text = line.to_string();
        self.result_or_json(&text, &Message::Result { text: &text });
    }

    /// Prints a result in the form that was asked for.
    pub fn result_or_json(&self, line: impl Display, message: &impl Serialize) {
        if self.json { self.json(message) } else { self.print(&mut io::stdout(), line) }
    }

    /// Prints an object, if JSON messages were asked for.
    pub fn json(&self, message: &impl Serialize) {
        if self.json {
            let line = serde_json::to_string(message).expect("a message has string keys");
            self.print(&mut io::stdout(), line);
        }
    }

    /// Prints a line of progress, unless `-q` was given.
    pub fn status(&self, verb: &str, message: impl Display) {
        if !self.quiet {
            self.announce(verb, message);
        }
    }

    /// Prints a line of progress that even `-q` must not hide.
    pub fn announce(&self, verb: &str, message: impl Display) {
        let style = self.style(AnsiColor::Green);
        self.log(format_args!("{style}{verb:>12}{style:#} {message}"));
    }

    /// Prints a warning that has no place in a file.
    pub fn warn(&self, message: impl Display) {
        self.json(&Message::Warning { message: &message.to_string() });
        self.labelled("warning", AnsiColor::Yellow, message);
    }

    /// Prints a line on stderr as it is.
    pub fn log(&self, line: impl Display) {
        self.print(&mut io::stderr(), line);
    }

    /// Prints diagnostics with their excerpts.
    pub fn diagnostics(&self, diagnostics: &Diagnostics) {
        if !diagnostics.list.is_empty() {
            diagnostics.list.iter().for_each(|diagnostic| self.json(&Message::from(diagnostic)));
            self.log(diagnostics.render(self.color).trim_end());
        }
    }

    /// Prints why a command failed.
    pub fn report(&self, error: &anyhow::Error) {
        if let Some(Failed(tasks)) = error.downcast_ref() {
            for (task, error) in tasks {
                if !self.report_diagnostics(error) {
                    self.error(&format!("{task}: {error:#}"));
                }
            }
        } else if !self.report_diagnostics(error) {
            self.error(&format!("{error:#}"));
        }
    }

    fn report_diagnostics(&self, error: &anyhow::Error) -> bool {
        if let Some(diagnostics) = error.downcast_ref::<Diagnostics>() {
            self.diagnostics(diagnostics);
        } else if let Some(diagnostic) = error.downcast_ref::<Diagnostic>() {
            let root = self.state().root.clone();
            self.diagnostics(&Diagnostics::new(&root, vec![diagnostic.clone()]));
        } else {
            return false;
        }
        true
    }

    fn error(&self, message: &str) {
        self.json(&Message::Error { message });
        self.labelled("error", AnsiColor::Red, message);
    }

    /// Shows what is running, on a terminal.
    fn progress(&self, message: String) {
        if self.quiet || !io::stderr().is_terminal() {
            return;
        }
        let start = || {
            let style = ProgressStyle::with_template("{spinner:>12} {wide_msg}")
                .expect("the template is valid");
            let spinner = ProgressBar::new_spinner().with_style(style);
            spinner.enable_steady_tick(Duration::from_millis(100));
            spinner
        };
        self.state().spinner.get_or_insert_with(start).set_message(message);
    }

    pub(crate) fn end_progress(&self) {
        if let Some(spinner) = self.state().spinner.take() {
            spinner.finish_and_clear();
        }
    }

    fn labelled(&self, label: &str, color: AnsiColor, message: impl Display) {
        let style = self.style(color);
        self.log(format_args!("{style}{label}:{style:#} {message}"));
    }

    fn style(&self, color: AnsiColor) -> Style {
        if self.color { color.on_default().bold() } else { Style::new() }
    }

    fn print(&self, stream: &mut dyn Write, line: impl Display) {
        let text = format!("{line}\n");
        let mut write = || drop(stream.write_all(text.as_bytes()));
        match &self.state().spinner {
            Some(spinner) => spinner.suspend(write),
            None => write(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
