//! The terminal's door to `psxtask-project`: arguments in, text or JSON out.

mod inspect;
mod typed_path;

use anyhow::{Result, anyhow, ensure};
use camino::Utf8PathBuf;
use epok_model::{Diagnostic, engine};
use psxtask_build::{Diagnostics, Options, write_editor_files};
use psxtask_project::{ChangeSet, Command as Change, Edit, GameFiles, Move, Refusal, Snapshot};

use self::typed_path::from_root;
use crate::{Context, Game};

/// The authoring commands.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Create a Lua class or a Blueprint from the template, and print its path
    NewClass {
        /// The class's name, which is also its file's
        name: String,
        /// The class that it extends
        #[arg(long, default_value = engine::COMPONENT)]
        parent: String,
        /// A folder under assets/scripts, or under assets/blueprints
        #[arg(long, default_value = "")]
        folder: String,
        /// Make it a Blueprint
        #[arg(long)]
        blueprint: bool,
    },
    /// Turn a Lua class into a Blueprint, or a Blueprint into Lua, and print its path
    Convert {
        /// The script or the Blueprint
        file: Utf8PathBuf,
        /// Show the result, and change no file
        #[arg(long)]
        print: bool,
    },
    /// Move or rename a script, scene, asset or folder, and update what names it
    Mv {
        /// A file or folder under assets/
        old: Utf8PathBuf,
        /// Its new path, or a folder to move it into
        new: Utf8PathBuf,
        /// Move it even though something that names it cannot be updated
        #[arg(long)]
        force: bool,
    },
    /// Delete a script with its identity, or an asset with its settings
    Rm {
        /// The script, scene, prefab or asset
        file: Utf8PathBuf,
        /// Delete it even though the game still uses it
        #[arg(long)]
        force: bool,
    },
    /// Show a class's members or a scene's values; with no name, list them
    Inspect {
        /// A class or a scene, by its name or its file
        #[arg(value_name = "CLASS | SCENE")]
        name: Option<String>,
    },
}

/// Runs one of the commands.
pub fn run(cx: &Context, command: Command) -> Result<()> {
    let game = &cx.game()?;
    let door = Door { cx, game, options: cx.analysis_options(game)? };
    match command {
        Command::NewClass { name, parent, folder, blueprint } => {
            let changes = door.change(&Change::NewClass { name, parent, folder, blueprint })?;
            cx.ui.result(game.root.join(&changes.edits[0].path));
        }
        Command::Convert { file, print: true } => {
            let text = door.snapshot()?.converted(&from_root(game, &file)?);
            cx.ui.result(text.map_err(|refusal| door.refuse(refusal))?.trim_end());
        }
        Command::Convert { file, print: false } => {
            let changes = door.change(&Change::Convert { path: from_root(game, &file)? })?;
            cx.ui.result(game.root.join(&changes.edits[0].path));
        }
        Command::Mv { old, new, force } => {
            let into = if new.as_str().ends_with(['/', '\\']) { "/" } else { "" };
            let (from, to) = (from_root(game, &old)?, from_root(game, &new)? + into);
            door.list(&door.change(&Change::Move { from, to, force })?);
        }
        Command::Rm { file, force } => {
            door.list(&door.change(&Change::Remove { path: from_root(game, &file)?, force })?);
        }
        Command::Inspect { name } => door.inspect(name.as_deref())?,
    }
    Ok(())
}

struct Door<'a> {
    cx: &'a Context,
    game: &'a Game,
    options: Options,
}

impl Door<'_> {
    fn snapshot(&self) -> Result<Snapshot> {
        // A header may include a file that one of the game's own tasks writes.
        self.cx.run_tasks(self.game)?;
        let read = || Snapshot::new(GameFiles::open(&self.game.root), self.options.clone());
        self.cx.host.with_libclang(read)
    }

    fn inspect(&self, name: Option<&str>) -> Result<()> {
        let snapshot = self.snapshot()?;
        let found = snapshot.inspect(name);
        found.iter().for_each(|inspection| inspect::show(&self.cx.ui, inspection));
        let diagnostics = &snapshot.analysis().diagnostics;
        ensure!(!diagnostics.has_errors(), diagnostics.clone());
        found.map(drop).map_err(|refusal| self.refuse(refusal))
    }

    fn change(&self, command: &Change) -> Result<ChangeSet> {
        ensure!(!self.cx.locked, "this command changes the game's files, which --locked forbids");
        let snapshot = self.snapshot()?;
        let plan = snapshot.plan(command).map_err(|refusal| self.refuse(refusal))?;
        plan.changes.apply(&self.game.root)?;
        self.show(plan.warnings);

        let changed = self.snapshot()?;
        let analysis = changed.analysis();
        write_editor_files(&self.game.root, &analysis.registry, analysis.settings.lua_profile)?;
        Ok(plan.changes)
    }

    fn list(&self, changes: &ChangeSet) {
        for Move { from, to } in &changes.moves {
            self.cx.ui.status("Moved", format_args!("{from} to {to}"));
        }
        for Edit { path, after, .. } in &changes.edits {
            let verb = if after.is_some() { "Updated" } else { "Removed" };
            self.cx.ui.status(verb, changes.path_after(path));
        }
    }

    fn refuse(&self, refusal: Refusal) -> anyhow::Error {
        self.show(refusal.diagnostics);
        anyhow!(refusal.message)
    }

    fn show(&self, diagnostics: Vec<Diagnostic>) {
        self.cx.ui.diagnostics(&Diagnostics::new(&self.game.root, diagnostics));
    }
}
