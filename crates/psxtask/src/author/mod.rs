//! The commands that look at and rearrange an author's files.

mod inspect;
mod mv;
mod new_class;
mod renames;
mod rm;

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use psxtask_build::{Analysis, Diagnostics, Project};

use crate::{Context, Game};

/// The authoring commands.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Create a Lua class from the template, and print its path
    NewClass(new_class::Args),
    /// Move or rename a script, scene, asset or folder, and update what names it
    Mv(mv::Args),
    /// Delete a script with its identity, or an asset with its settings
    Rm(rm::Args),
    /// Show a class's members or a scene's values; with no name, list them
    Inspect(inspect::Args),
}

/// Runs one of the commands.
pub fn run(cx: &Context, command: Command) -> Result<()> {
    let game = cx.game()?;
    let changes_files = !matches!(command, Command::Inspect(_));
    ensure!(
        !(changes_files && cx.locked),
        "this command changes the game's files, which --locked forbids"
    );
    // A header may include a file that one of the game's own tasks writes.
    cx.run_tasks(&game)?;
    match command {
        Command::NewClass(args) => new_class::run(cx, &game, args),
        Command::Mv(args) => mv::run(cx, &game, args),
        Command::Rm(args) => rm::run(cx, &game, args),
        Command::Inspect(args) => inspect::run(cx, &game, args),
    }
}

/// Checks the game without writing to it.
fn look(cx: &Context, game: &Game) -> Result<Analysis> {
    cx.host.check(&Project { locked: true, ..cx.project(game) })
}

/// Fails with the errors that a change brought. Those that the game already had do not count.
fn no_new_errors(before: &Analysis, after: Analysis) -> Result<(), Diagnostics> {
    let mut new = after.diagnostics;
    new.list
        .retain(|found| found.is_error() && before.diagnostics.list.binary_search(found).is_err());
    if new.list.is_empty() { Ok(()) } else { Err(new) }
}

/// A path that the user typed, from the game's root and with `/` separators.
///
/// It starts from the current folder, unless only the game's root makes sense of it.
fn game_path(game: &Game, typed: &Utf8Path) -> Result<String> {
    let here = Utf8Path::new(".").canonicalize_utf8().context("cannot read the current folder")?;
    let inside = |base: &Utf8Path| {
        let path = resolve(&base.join(typed));
        let inside = path.strip_prefix(&game.root).ok()?;
        inside.starts_with("assets").then(|| inside.iter().collect::<Vec<_>>().join("/"))
    };
    let found = if typed.starts_with("assets") { inside(&game.root) } else { None };
    found
        .or_else(|| inside(&here))
        .with_context(|| format!("{typed} is not under {}", game.root.join("assets")))
}

/// Follows `..` and symbolic links in a path whose end need not exist.
fn resolve(path: &Utf8Path) -> Utf8PathBuf {
    let mut resolved = Utf8PathBuf::new();
    for part in path.components() {
        resolved = resolved.canonicalize_utf8().unwrap_or(resolved);
        match part {
            Utf8Component::ParentDir => drop(resolved.pop()),
            part => resolved.push(part),
        }
    }
    resolved
}
