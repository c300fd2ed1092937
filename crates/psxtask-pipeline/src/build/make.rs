//! Running Make in a stage, and reading what it leaves.

use std::io::{BufRead, BufReader};

use anyhow::{Context as _, Result};
use camino::Utf8Path;
use epok_model::{Diagnostic, Location};
use psxtask_graph::Processes;

use crate::toolchain::{Identity, Toolchain};
use crate::{Event, Host};

/// Starts the line that `psx.mk` prints for each file that it makes.
const ANNOUNCEMENT: &str = "psx.mk: ";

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

/// Make, in a stage.
#[derive(Clone, Copy)]
pub struct Make<'a> {
    pub host: &'a Host,
    pub toolchain: &'a Toolchain,
    pub stage: &'a Utf8Path,
}

impl Make<'_> {
    /// Makes those of the goals among `arguments` that are missing, calling `on_file` with each
    /// file that it starts on.
    pub fn run(
        self,
        processes: &Processes,
        arguments: &[&str],
        mut on_file: impl FnMut(&str),
    ) -> Result<Outcome> {
        let (output, writer) = std::io::pipe()?;
        let mut command = self.toolchain.make(processes, self.stage)?;
        command.arg("--keep-going").arg(format!("ANNOUNCE=$(info {ANNOUNCEMENT}$@)"));
        command.args(self.host.show_commands.then_some("V=1")).args(arguments);
        command.stdout(writer.try_clone()?).stderr(writer);
        let mut process =
            command.spawn().with_context(|| format!("cannot run {}", self.toolchain.make))?;
        // The command holds the pipe's other end, which must close for the output to end.
        drop(command);

        let mut messages = Vec::new();
        for line in BufReader::new(output).split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned();
            match line.strip_prefix(ANNOUNCEMENT) {
                Some(file) => on_file(file),
                None if is_about_a_failed_rule(&line) => {}
                None => messages.push(line),
            }
        }
        Ok(Outcome { code: process.wait()?.code(), messages })
    }
}

impl Outcome {
    /// Passes on what the tools said.
    pub fn report(&self, host: &Host) {
        for line in &self.messages {
            host.report(Event::ToolOutput { line, diagnostic: diagnostic(line) });
        }
    }
}

/// Make's own remarks on a compiler's failure add nothing to the compiler's.
fn is_about_a_failed_rule(line: &str) -> bool {
    line.trim_start_matches('g').starts_with("make: ")
        && (line.contains("*** [") || line.contains("not remade because"))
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
