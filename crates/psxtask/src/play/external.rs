//! `--emulator`: hands the game to another program.

use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context as _, Result, bail, ensure};
use camino::Utf8PathBuf;
use psxtask_build::write_if_changed;

use super::edition::read;
use super::watch::{self, Editions};
use super::{Args, Edition, Interrupt};
use crate::tools::{Tool, find_program};
use crate::{Context, Game};

const MEDNAFEN: Tool = Tool { name: "Mednafen", debian: "mednafen", advice: "install `mednafen`" };

pub fn run(cx: &Context, args: &Args, name: &str) -> Result<()> {
    let emulator = Emulator::find(cx, name)?;
    ensure!(
        !args.gdb || matches!(emulator, Emulator::Redux(_)),
        "--gdb needs --emulator pcsx-redux"
    );
    let (edition, watcher) = watch::first_edition(cx, args)?;
    watch::during(cx, args, watcher, |editions| supervise(cx, args, &emulator, edition, editions))
}

/// Where a debugger finds the symbols of what `--gdb` is running.
pub fn debug_elf(game: &Game) -> Utf8PathBuf {
    game.folder.join("debug.elf")
}

/// Under `--watch` each edition starts the program afresh, also after it has ended, as an
/// uploader does.
fn supervise(
    cx: &Context,
    args: &Args,
    emulator: &Emulator,
    first: Edition,
    editions: &Editions,
) -> Result<()> {
    let interrupt = Interrupt::catch()?;
    let start = |edition: Edition| {
        let mut command = emulator.command(cx, args, &edition)?;
        cx.ui.status("Running", format_args!("{command:?}"));
        let child =
            command.spawn().with_context(|| format!("cannot run {:?}", command.get_program()))?;
        anyhow::Ok(Running { child, _edition: edition })
    };
    let mut running = start(first)?;
    while !interrupt.has_come() {
        if let Some(edition) = editions.try_iter().last() {
            drop(running);
            running = start(edition)?;
        }
        if let Some(status) = running.child.try_wait()?.filter(|_| !args.watch) {
            ensure!(status.success() || interrupt.has_come(), "the emulator failed ({status})");
            break;
        }
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

/// The one process that we started, and the files that it reads.
struct Running {
    child: Child,
    _edition: Edition,
}

impl Drop for Running {
    fn drop(&mut self) {
        // Either fails only when the process has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

enum Emulator {
    Mednafen(Utf8PathBuf),
    Redux(Utf8PathBuf),
    DuckStation(Utf8PathBuf),
    Custom(Vec<String>),
}

impl Emulator {
    fn find(cx: &Context, name: &str) -> Result<Emulator> {
        let any_of = |names: &[&str]| names.iter().find_map(|name| find_program(name));
        let missing = || format!("{name} is not on PATH; or give its whole command to --emulator");
        Ok(match name.to_ascii_lowercase().as_str() {
            // Debian keeps it with the games, which are not on every PATH.
            "mednafen" => Self::Mednafen(
                cx.host.require(&MEDNAFEN, || any_of(&["mednafen", "/usr/games/mednafen"]))?,
            ),
            "pcsx-redux" => {
                Self::Redux(any_of(&["pcsx-redux", "PCSX-Redux"]).with_context(missing)?)
            }
            "duckstation" => Self::DuckStation(
                any_of(&["duckstation-qt", "duckstation", "DuckStation"]).with_context(missing)?,
            ),
            _ => {
                let words = shlex::split(name).filter(|words| !words.is_empty());
                let words = words.context("--emulator is empty, or has an unclosed quote")?;
                ensure!(
                    find_program(&words[0]).is_some(),
                    "--emulator takes mednafen, pcsx-redux, duckstation or a command, and there is no program `{}`",
                    words[0]
                );
                Self::Custom(words)
            }
        })
    }

    fn command(&self, cx: &Context, args: &Args, edition: &Edition) -> Result<Command> {
        let (Edition { game, exe, cue, .. }, content) = (edition, edition.content());
        let users_bios = args
            .bios
            .as_ref()
            .map(|path| path.canonicalize_utf8().with_context(|| format!("cannot read {path}")));
        let users_bios = users_bios.transpose()?;
        let our_rom = exe.with_file_name("boot.rom");
        fs::write(&our_rom, edition.rom()?)?;
        let bios = users_bios.as_ref().unwrap_or(&our_rom);

        let mut command;
        match self {
            Self::Mednafen(program) => {
                // It stores its command line among its settings, so it gets a home of its own.
                let home = if cx.locked { game.folder.clone() } else { game.root.join(".epok") }
                    .join("mednafen");
                fs::create_dir_all(&home).with_context(|| format!("cannot create {home}"))?;
                command = Command::new(program);
                command.env("MEDNAFEN_HOME", home).args([
                    "-force_module",
                    "psx",
                    "-psx.bios_sanity",
                    "0",
                ]);
                // Its cards are otherwise named after the disc's hash, and lost at each build.
                command.args(["-filesys.fname_sav", "%f.%x"]);
                for region in ["-psx.bios_na", "-psx.bios_jp", "-psx.bios_eu"] {
                    command.arg(region).arg(bios);
                }
                command.args(&args.arguments).arg(content);
            }
            Self::Redux(program) => {
                command = Command::new(program);
                command
                    .args(["-run", "-stdout", if cue.is_some() { "-iso" } else { "-loadexe" }])
                    .arg(content);
                command.args(users_bios.iter().flat_map(|bios| ["-bios", bios.as_str()]));
                if args.gdb {
                    write_if_changed(&debug_elf(game), &read(&exe.with_extension("elf"))?)?;
                    command.args(["-debugger", "-interpreter", "-gdb", "-gdb-port", "3333"]);
                }
                command.args(&args.arguments);
            }
            Self::DuckStation(program) => {
                if users_bios.is_some() {
                    bail!("DuckStation takes its BIOS from its own settings, not from --bios");
                }
                command = Command::new(program);
                command.args(["-batch", "-fastboot"]).args(&args.arguments).arg("--").arg(content);
            }
            Self::Custom(words) => {
                let elf = exe.with_extension("elf");
                let files =
                    [("{game}", content), ("{exe}", exe), ("{elf}", &elf), ("{bios}", bios)];
                command = Command::new(&words[0]);
                command.args(words[1..].iter().map(|word| {
                    let named = files.iter().find(|(key, _)| word.contains(key));
                    named.map_or(word.clone(), |(key, path)| word.replace(key, path.as_str()))
                }));
                command.args(&args.arguments);
                if !words.iter().any(|word| files[..3].iter().any(|(key, _)| word.contains(key))) {
                    command.arg(content);
                }
            }
        }
        Ok(command)
    }
}
