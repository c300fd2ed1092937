//! What every operation starts from: which game, its own tasks, and the host.

use std::sync::Arc;

use anyhow::Result;
use camino::Utf8PathBuf;
use epok_model::{Diagnostic, Location};
use psxtask_build::Diagnostics;
use psxtask_graph::Step;

use crate::workspace::Workspace;
use crate::{Event, Game, Host};

/// Declares a game's own tasks. It is called on every build, so it should only declare.
pub type CustomTasks = dyn Fn(&Game) -> Result<Vec<Step<'static>>> + Send + Sync;

/// The options that all operations share.
#[derive(Clone, Default)]
pub struct Pipeline {
    /// Who hears the events, and what the machine may be asked to do.
    pub host: Host,
    /// Whether nothing outside `target/` may be written.
    pub locked: bool,
    /// The `Cargo.toml` of a game or its workspace. Without it, the current folder decides.
    pub manifest_path: Option<Utf8PathBuf>,
    /// The game, in a workspace that has several.
    pub package: Option<String>,
    /// The game's own tasks.
    pub custom_tasks: Vec<Arc<CustomTasks>>,
}

impl Pipeline {
    /// The selected game, with its settings read afresh.
    pub fn game(&self) -> Result<Game> {
        let game = self.game_without_settings()?;
        Ok(Game { settings: psxtask_build::read_settings(&game.root)?, ..game })
    }

    /// The same with default settings, for what must work when they are wrong.
    pub fn game_without_settings(&self) -> Result<Game> {
        let game = Workspace::find(self.manifest_path.as_deref())?.game(self.package.as_deref())?;
        self.host.report(Event::GameSelected { root: &game.root });
        if let Some(recovery) = psxtask_project::recover(&game.root, self.locked)? {
            let warning =
                Diagnostic::warning(Location::start_of("Cargo.toml"), recovery.to_string());
            self.host.report(Event::Warnings(&Diagnostics::new(&game.root, vec![warning])));
        }
        Ok(game)
    }

    pub(crate) fn custom_steps(&self, game: &Game) -> Result<Vec<Step<'static>>> {
        let steps: Vec<_> =
            self.custom_tasks.iter().map(|declare| declare(game)).collect::<Result<_>>()?;
        Ok(steps.into_iter().flatten().collect())
    }
}
