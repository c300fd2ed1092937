//! Running Make in a stage, and reading what it leaves.

use std::fs;
use std::io::{BufRead, BufReader, PipeReader, Write};
use std::process::{Child, Stdio};

use anyhow::{Context as _, Result};
use camino::Utf8Path;
use epok_model::{Diagnostic, Location};
use psxtask_graph::Processes;

use crate::Ui;
use crate::toolchain::{Identity, Toolchain};

/// Starts the line that `psx.mk` prints for each file that it makes.
const ANNOUNCEMENT: &str = "psx.mk: ";

/// Make reads `/dev/stdin` as the lines come. With `-` it first waits for the last.
const ORDERS: &str = if cfg!(unix) { "/dev/stdin" } else { "-" };

/// How to call the tools, and which files they are.
#[derive(Clone, Copy)]
pub struct Tools<'a> {
    pub toolchain: &'a Toolchain,
    pub identity: &'a Identity,
}

/// How a run of Make ended.
pub struct Outcome {
    /// `None` if a signal ended it, when a file may be half written.
    pub code: Option<i32>,
    /// What the tools said.
    pub messages: Vec<String>,
}

/// One run of Make. It takes its orders through a pipe, so it can start while they are worked out.
pub struct Make {
    process: Child,
    output: PipeReader,
}

impl Make {
    /// Starts Make in a stage, which may still be empty.
    pub fn start(
        ui: &Ui,
        toolchain: &Toolchain,
        processes: &Processes,
        stage: &Utf8Path,
    ) -> Result<Self> {
        fs::create_dir_all(stage).with_context(|| format!("cannot create {stage}"))?;
        let (output, writer) = std::io::pipe()?;
        let mut command = toolchain.make(processes, stage)?;
        command.args(["--keep-going", "-f", ORDERS, "goals"]);
        command.arg(format!("ANNOUNCE=$(info {ANNOUNCEMENT}$@)"));
        command.args(ui.is_verbose().then_some("V=1"));
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        let process = command.spawn().with_context(|| format!("cannot run {}", toolchain.make))?;
        Ok(Self { process, output })
    }

    /// Has it read the stage's Makefile, with variables that replace the Makefile's own.
    pub fn load(mut self, variables: &[(&str, &str)]) -> Self {
        for (name, value) in variables {
            self.order(&format!("override {name} := {value}\n"));
        }
        self.order("include Makefile\n");
        self
    }

    /// Sets it to work on those of these files that are missing.
    pub fn begin(&mut self, goals: &str) -> &mut Self {
        self.order(&format!(".PHONY: goals\ngoals: {goals}\n"));
        drop(self.process.stdin.take());
        self
    }

    /// Waits for the work, calling `on_made` with each file of it.
    pub fn finish(&mut self, mut on_made: impl FnMut(&str)) -> Result<Outcome> {
        let mut messages = Vec::new();
        for line in BufReader::new(&self.output).split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned();
            match line.strip_prefix(ANNOUNCEMENT) {
                Some(file) => on_made(file),
                None if is_about_a_failed_rule(&line) => {}
                None => messages.push(line),
            }
        }
        Ok(Outcome { code: self.process.wait()?.code(), messages })
    }

    fn order(&mut self, text: &str) {
        // A Make that no longer listens has stopped, and its output says why.
        let _ = self.process.stdin.as_mut().map(|orders| orders.write_all(text.as_bytes()));
    }
}

/// Ends a Make that was given nothing to do.
impl Drop for Make {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Make's own remarks on a compiler's failure add nothing to the compiler's.
fn is_about_a_failed_rule(line: &str) -> bool {
    line.trim_start_matches('g').starts_with("make: ")
        && (line.contains("*** [") || line.contains("not remade because"))
}

/// Passes on what the tools said.
pub fn show(ui: &Ui, messages: &[String]) {
    for line in messages {
        ui.log(line);
        if let Some(diagnostic) = diagnostic(line) {
            ui.diagnostic_as_json(&diagnostic);
        }
    }
}

fn diagnostic(line: &str) -> Option<Diagnostic> {
    let kinds = [": error: ", ": fatal error: ", ": warning: "];
    let (kind, (place, message)) =
        kinds.into_iter().find_map(|kind| Some((kind, line.split_once(kind)?)))?;
    let mut fields = place.rsplitn(3, ':');
    let (column, line) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let location = Location::new(fields.next()?, line, column);
    Some(if kind.contains("error") {
        Diagnostic::error(location, message)
    } else {
        Diagnostic::warning(location, message)
    })
}

/// The prerequisites in a dependency file from `gcc -MMD -MP`, or `None` if it was cut short.
pub fn prerequisites(depfile: &str) -> Option<Vec<String>> {
    let text = depfile.replace("\\\r\n", " ").replace("\\\n", " ");
    let (rule, phony_rules) = text.split_once('\n')?;
    let mut names = Vec::new();
    let mut name = String::new();
    let mut characters = rule.split_once(": ")?.1.chars().peekable();
    while let Some(character) = characters.next() {
        match (character, characters.peek()) {
            ('\\', Some(' ' | '#' | ':' | '\t')) | ('$', Some('$')) => {
                name.extend(characters.next())
            }
            (' ' | '\r', _) => names.extend((!name.is_empty()).then(|| std::mem::take(&mut name))),
            _ => name.push(character),
        }
    }
    names.extend((!name.is_empty()).then_some(name));
    // -MP adds a rule for each header, which shows that the first rule is whole.
    (phony_rules.lines().filter(|line| line.trim_end().ends_with(':')).count() + 1 >= names.len())
        .then_some(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dependency_files_are_unescaped_and_must_be_whole() {
        let depfile =
            "a.o: a.cpp My\\ File.hpp \\\n b\\#$$(é).hpp\nMy\\ File.hpp:\nb\\#$$(é).hpp:\n";
        assert_eq!(prerequisites(depfile).unwrap(), ["a.cpp", "My File.hpp", "b#$(é).hpp"]);
        for end in (0..depfile.len() - 1).filter(|&end| depfile.is_char_boundary(end)) {
            assert_eq!(prerequisites(&depfile[..end]), None, "cut at {end}");
        }
    }
}
