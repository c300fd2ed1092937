//! The client's paths and line numbers, and the breakpoints that it has set.

use std::collections::BTreeMap;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value as Json, json};

use crate::{Breakpoint, Debugger, Placement};

#[derive(Default)]
pub struct Sources {
    /// What to take from a line or a column for the client, which may count from 0.
    pub line_shift: u32,
    pub column_shift: u32,
    /// Whether the game runs with no breakpoints, whatever the client sets.
    pub ignores_breakpoints: bool,
    /// By the client's path, with the id of the first.
    breakpoints: BTreeMap<Utf8PathBuf, (usize, Vec<Breakpoint>)>,
    ids_given: usize,
}

impl Sources {
    /// Gives the protocol's `Breakpoint`s. With no game yet, they are pending.
    pub fn set_breakpoints(
        &mut self,
        debugger: Option<&mut Debugger>,
        path: Utf8PathBuf,
        mut all: Vec<Breakpoint>,
    ) -> Result<Vec<Json>> {
        all.iter_mut().for_each(|it| it.line = it.line.saturating_add(self.line_shift));
        let first = self.ids_given + 1;
        self.ids_given += all.len();
        let pending = (first..=self.ids_given)
            .map(|id| json!({"id": id, "verified": false, "reason": "pending"}));
        self.breakpoints.insert(path.clone(), (first, all));
        match debugger.filter(|_| !self.ignores_breakpoints) {
            Some(debugger) => self.place(debugger, &path),
            None => Ok(pending.collect()),
        }
    }

    /// Sets them all in a new build, and gives what has become of each.
    pub fn place_all(&self, debugger: &mut Debugger) -> Result<Vec<Json>> {
        let paths = self.breakpoints.keys().filter(|_| !self.ignores_breakpoints);
        Ok(paths.map(|path| self.place(debugger, path)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// The protocol's `StackFrame` for a line of a file of the game's.
    pub fn frame(&self, debugger: &Debugger, id: usize, name: &str, file: &str, line: u32) -> Json {
        let root = &debugger.player().game().root;
        // The client would open a second view of a file that it knows by another path.
        let known = self.breakpoints.keys().find(|path| relative(root, path) == file);
        let path =
            known.filter(|path| path.is_absolute()).cloned().unwrap_or_else(|| root.join(file));
        json!({
            "id": id,
            "name": name,
            "source": {"name": path.file_name(), "path": path},
            "line": line.saturating_sub(self.line_shift),
            "column": 1 - self.column_shift,
        })
    }

    fn place(&self, debugger: &mut Debugger, path: &Utf8Path) -> Result<Vec<Json>> {
        let (first, all) = &self.breakpoints[path];
        let file = relative(&debugger.player().game().root, path);
        let describe = |(id, Placement { line, problem }): (usize, Placement)| {
            let mut json = json!({
                "id": id,
                "verified": problem.is_none(),
                "source": {"name": path.file_name(), "path": path},
                "line": line.saturating_sub(self.line_shift),
            });
            if let Some(problem) = problem {
                (json["message"], json["reason"]) = (json!(problem), json!("failed"));
            }
            json
        };
        Ok((*first..).zip(debugger.set_breakpoints(&file, all)?).map(describe).collect())
    }
}

/// As the build names the file. Either path may lead through links.
fn relative(root: &Utf8Path, path: &Utf8Path) -> String {
    let real = |path: &Utf8Path| path.canonicalize_utf8().unwrap_or_else(|_| path.to_owned());
    let (path, real_root) = (root.join(path), real(root));
    let real_path = real(&path);
    let inside = real_path.strip_prefix(real_root).or(path.strip_prefix(root));
    inside.unwrap_or(&path).as_str().replace('\\', "/")
}
