//! Finding a game's mistakes without compiling it.

use std::sync::Mutex;

use anyhow::Result;
use epok_reflect::Unavailable;
use psxtask_build::{Analysis, Diagnostics, Files, Options};

use super::analysis;
use super::generate::Plan;
use super::slot::Slot;
use crate::tools::LIBCLANG;
use crate::{Game, Host, Pipeline, assets, disc, toolchain};

impl Pipeline {
    /// Fails with the mistakes in the game's sources or assets, or returns the warnings. It runs a
    /// development build's own tasks, which that build then keeps, and needs no cross-compiler.
    pub fn check(&self, game: &Game) -> Result<Diagnostics> {
        let mut session = self.open_for_checking(game)?;
        let results = analysis::run(&mut session)?;
        let output = Slot::new(session.stage.join("obj/check.bin"));
        let step = results.reading_task("check")?.output(output.path()).action(|job| {
            let checked = results.into_game(job)?;
            let scenes = checked.cooked_scenes();
            output.put(job, Plan { scenes, warnings: checked.warnings, ..Plan::default() })
        });
        session.graph.run(vec![step])?;
        let Plan { scenes, warnings, .. } = output.into_value()?;
        let assets = assets::prepare(&mut session, &scenes)?;
        disc::prepare(&mut session, &assets.disc)?;
        Ok(Diagnostics::new(&game.root, [warnings, assets.warnings].concat()))
    }

    /// The options under which an analysis sees the game as a development build does.
    pub fn analysis_options(&self, game: &Game) -> Result<Options> {
        // An analysis reads the manifest's flags for itself.
        let cxxflags = toolchain::cxxflags(game, &[])?.split_off(game.settings.cxxflags.len());
        Ok(Options { cxxflags, include_dirs: vec![game.custom_dir()], ..Options::default() })
    }

    /// Analyses `files`, with libclang installed first if it is needed and may be.
    pub fn analyze(&self, files: &dyn Files, options: &Options) -> Result<Analysis> {
        self.host.with_libclang(|| Analysis::new(files, options))
    }
}

impl Host {
    /// Runs `work`. If that needs libclang and there is none, installs it and tries once more.
    pub fn with_libclang<T>(&self, work: impl Fn() -> Result<T, Unavailable>) -> Result<T> {
        // Several tasks may miss it at once.
        static INSTALLING: Mutex<()> = Mutex::new(());
        work().or_else(|_| {
            let _turn = INSTALLING.lock();
            self.require(&LIBCLANG, || epok_reflect::library_path().ok())?;
            Ok(work()?)
        })
    }
}
