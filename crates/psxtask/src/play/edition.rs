//! A player's own copy of a build, which later builds can neither change nor withdraw.

use std::fs;
use std::time::SystemTime;

use anyhow::{Context as _, Result};
use camino::{Utf8Path, Utf8PathBuf};
use epok_model::{Mode, Video};
use psxtask_build::Diagnostics;
use psxtask_emu::{Boot, Launch, Recording};
use psxtask_graph::Digest;
use tempfile::TempDir;

use crate::tools::CORE;
use crate::{Build, Context, Game};

/// How to build an edition.
#[derive(Clone, Copy, Default)]
pub struct Recipe<'a> {
    pub mode: Option<Mode>,
    pub release: bool,
    pub disc: bool,
    pub flags: &'a [&'a str],
}

/// The copied files, which last as long as this value.
pub struct Edition {
    pub game: Game,
    pub exe: Utf8PathBuf,
    pub cue: Option<Utf8PathBuf>,
    pub signature: Signature,
    _folder: TempDir,
}

/// Equal for editions that play alike. A disc image is too large to hash on every save.
#[derive(Clone, PartialEq)]
pub struct Signature([Digest; 2], Option<SystemTime>);

impl Edition {
    /// Builds the game with its settings as they are now.
    pub fn build(cx: &Context, recipe: Recipe) -> Result<Edition> {
        let game = cx.game()?;
        // An emulator learns from a disc that it should be a PAL machine.
        let disc = recipe.disc || game.settings.video == Video::Pal;
        let mode = recipe.mode.or(game.settings.lua_execution).unwrap_or_default();
        let build = Build::new(cx, &game).mode(mode).release(recipe.release).disc(disc);
        let built = recipe.flags.iter().fold(build, |build, flag| build.flag(flag)).run()?;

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
        Ok(Edition { game, exe, cue, signature: Signature(digests, written), _folder: folder })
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
    pub fn launch(&self, cx: &Context) -> Result<Launch> {
        let core = match &self.game.settings.emulator_core {
            Some(path) => self.game.root.join(path),
            None if std::env::var_os(psxtask_emu::CORE_VARIABLE).is_some() => {
                psxtask_emu::find_core()?
            }
            None => cx.host.require(&CORE, || psxtask_emu::find_core().ok())?,
        };
        let boot = Boot {
            content: self.content().into(),
            core: Some(core),
            ..Boot::executable(&self.exe)
        };
        Launch::new(boot, &self.exe.with_extension("json"))
    }
}

pub fn read(path: &Utf8Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {path}"))
}

pub fn read_recording(path: &Utf8Path) -> Result<Recording> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
    Ok(Recording::parse(path.as_str(), &text)
        .map_err(|error| Diagnostics::new(".", vec![error]))?)
}
