//! The build's tasks, and the files between them.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
pub use psxtask_graph::TaskSummary;

use crate::workspace::{current_dir, resolved};
use crate::{Build, Game};

/// Which tasks to list.
#[derive(Clone, Debug)]
pub enum Filter {
    /// Every task.
    All,
    /// Those that an edit of this file can reach.
    Uses(Utf8PathBuf),
    /// Those that this output needs.
    Needs(Utf8PathBuf),
}

/// One side of a task.
type Side = fn(&TaskSummary) -> &[Utf8PathBuf];

/// Runs a build, since tasks find most of their inputs by running, and lists its tasks.
pub fn tasks(build: &Build, filter: &Filter) -> Result<Vec<TaskSummary>> {
    let session = build.run_locked()?.session;
    let (inputs, outputs): (Side, Side) = (|task| &task.inputs, |task| &task.outputs);
    let (file, near, far, verb) = match filter {
        Filter::All => return Ok(session.graph.tasks()),
        Filter::Uses(file) => (file, inputs, outputs, "reads"),
        Filter::Needs(file) => (file, outputs, inputs, "writes"),
    };
    let tasks = reached(session.graph.tasks(), &spellings(session.game, file)?, near, far);
    ensure!(!tasks.is_empty(), "no task {verb} {file}");
    Ok(tasks)
}

/// How the graph would spell a path, taken from the current folder or from the game's root.
fn spellings(game: &Game, file: &Utf8Path) -> Result<[Utf8PathBuf; 2]> {
    Ok([&current_dir()?, &game.root].map(|base| {
        let path = resolved(base.join(file));
        path.strip_prefix(&game.root).unwrap_or(&path).to_owned()
    }))
}

/// The tasks that have one of `files` on their `near` side, and so on from their `far` sides.
fn reached(
    tasks: Vec<TaskSummary>,
    files: &[Utf8PathBuf],
    near: Side,
    far: Side,
) -> Vec<TaskSummary> {
    let mut by_file = index(&tasks, near);
    let mut pending: Vec<&Utf8PathBuf> = files.iter().collect();
    let mut found = HashSet::new();
    while let Some(file) = pending.pop() {
        for task in by_file.remove(file).into_iter().flatten().filter(|&task| found.insert(task)) {
            pending.extend(far(&tasks[task]));
        }
    }
    tasks
        .into_iter()
        .enumerate()
        .filter(|(number, _)| found.contains(number))
        .map(|(_, task)| task)
        .collect()
}

fn index(tasks: &[TaskSummary], side: Side) -> HashMap<&Utf8PathBuf, Vec<usize>> {
    let mut by_file: HashMap<_, Vec<_>> = HashMap::new();
    for (number, task) in tasks.iter().enumerate() {
        side(task).iter().for_each(|file| by_file.entry(file).or_default().push(number));
    }
    by_file
}

/// The tasks for Graphviz. They are boxes, and the files that none of them writes are plain text.
pub fn dot(tasks: &[TaskSummary]) -> String {
    let quoted = |name: &str| format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""));
    let writers = index(tasks, |task| &task.outputs);
    let mut lines =
        vec!["digraph build {".to_owned(), "  rankdir=LR; node [shape=plaintext];".to_owned()];
    for (number, task) in tasks.iter().enumerate() {
        lines.push(format!("  task{number} [shape=box, label={}];", quoted(&task.name)));
        let origin = |file: &Utf8PathBuf| {
            writers
                .get(file)
                .map_or_else(|| quoted(file.as_str()), |writers| format!("task{}", writers[0]))
        };
        let origins: std::collections::BTreeSet<String> = task.inputs.iter().map(origin).collect();
        lines.extend(origins.iter().map(|origin| format!("  {origin} -> task{number};")));
    }
    lines.join("\n") + "\n}"
}
