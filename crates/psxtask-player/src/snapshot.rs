//! A player's own copy of a build, which later builds can neither change nor remove.

use std::collections::BTreeMap;
use std::fs;
use std::time::SystemTime;

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::{Mode, Video};
use psxtask_emu::{Boot, Launch};
use psxtask_graph::Digest;
use psxtask_pipeline::tools::CORE;
use psxtask_pipeline::{Build, Game, Host, Pipeline};
use tempfile::TempDir;

use crate::files::read;

/// What to build.
#[derive(Clone, Default)]
pub struct BuildOptions {
    /// Replaces the manifest's `lua_execution`.
    pub mode: Option<Mode>,
    /// Leaves out logging and checks.
    pub release: bool,
    /// Makes a disc image even if the game needs none.
    pub disc: bool,
    /// Further flags for every C++ compile.
    pub flags: Vec<&'static str>,
    /// Text to read in place of some scenes' files, by the scenes' names.
    pub stand_ins: BTreeMap<String, String>,
}

/// The copied files, which last as long as this value.
pub struct BuildSnapshot {
    /// The game, with the settings that it was built with.
    pub game: Game,
    /// The `.ps-exe`. Its `.elf` and `.json` are beside it.
    pub exe: Utf8PathBuf,
    /// The disc image, if there is one.
    pub cue: Option<Utf8PathBuf>,
    pub(crate) inputs: Vec<Utf8PathBuf>,
    pub(crate) fingerprint: Fingerprint,
    _folder: TempDir,
}

/// Equal for builds that play alike. A disc image is too large to hash on every save.
#[derive(Clone, PartialEq)]
pub(crate) struct Fingerprint([Digest; 2], Option<SystemTime>);

impl BuildSnapshot {
    /// Builds the game with its settings as they are now.
    pub fn build(pipeline: &Pipeline, options: &BuildOptions) -> Result<BuildSnapshot> {
        let mut game = pipeline.game()?;
        if !options.stand_ins.is_empty() {
            game = game.with_scenes(&options.stand_ins)?;
        }
        // An emulator learns from a disc that it should be a PAL machine.
        let disc = options.disc || game.settings.video == Video::Pal;
        let mode = options.mode.or(game.settings.lua_execution).unwrap_or_default();
        let build = Build::new(pipeline, &game).mode(mode).release(options.release).disc(disc);
        let built = options.flags.iter().fold(build, |build, flag| build.flag(flag)).run()?;

        let parent = game.folder.join("play");
        fs::create_dir_all(&parent).with_context(|| format!("cannot create {parent}"))?;
        let folder = TempDir::new_in(parent)?;
        let exe = <&Utf8Path>::try_from(folder.path())?.join(format!("{}.ps-exe", game.name));
        let copy = |extension: &str| {
            let (from, to) = (built.exe.with_extension(extension), exe.with_extension(extension));
            // A build replaces an image whole, so a second name for it is as good as a copy.
            if extension != "bin" || fs::hard_link(&from, &to).is_err() {
                fs::copy(&from, &to).with_context(|| format!("cannot copy {from}"))?;
            }
            anyhow::Ok(to)
        };
        copy("elf")?;
        let digests = [Digest::of_file(&copy("ps-exe")?)?, Digest::of_file(&copy("json")?)?];
        let (mut cue, mut written) = (None, None);
        if built.cue.is_some() {
            copy("rom")?;
            copy("bin")?;
            cue = Some(copy("cue")?);
            written = Some(built.exe.with_extension("bin").metadata()?.modified()?);
        }
        let fingerprint = Fingerprint(digests, written);
        Ok(BuildSnapshot { game, exe, cue, inputs: built.inputs, fingerprint, _folder: folder })
    }

    /// The disc if there is one, and otherwise the executable.
    pub fn content(&self) -> &Utf8Path {
        self.cue.as_ref().unwrap_or(&self.exe)
    }

    /// Our ROM that loads the content.
    pub fn rom(&self) -> Result<Vec<u8>> {
        match &self.cue {
            Some(cue) => read(&cue.with_extension("rom")),
            None => Ok(psxtask_nugget::rom::for_executables()),
        }
    }

    /// The quickest start in the libretro core, with a fresh memory card and no input.
    pub(crate) fn launch(&self, host: &Host) -> Result<Launch> {
        let core = match &self.game.settings.emulator_core {
            Some(path) => self.game.root.join(path),
            None if std::env::var_os(psxtask_emu::CORE_VARIABLE).is_some() => {
                psxtask_emu::find_core()?
            }
            None => host.require(&CORE, || psxtask_emu::find_core().ok())?,
        };
        let boot = Boot {
            content: self.content().into(),
            core: Some(core),
            ..Boot::executable(&self.exe)
        };
        Launch::new(boot, &self.exe.with_extension("json"))
    }
}
