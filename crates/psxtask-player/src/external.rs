//! Hands a game to another emulator, or to the uploader of a real console.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;
use psxtask_graph::write_if_changed;
use psxtask_pipeline::tools::{Tool, find_program};
use psxtask_pipeline::{Game, Host, Pipeline};

use crate::BuildSnapshot;
use crate::files::read;

const MEDNAFEN: Tool = Tool { name: "Mednafen", debian: "mednafen", advice: "install `mednafen`" };

/// Where a debugger finds the symbols of what `--gdb` is running.
pub fn debug_elf(game: &Game) -> Utf8PathBuf {
    game.folder.join("debug.elf")
}

/// How to start an [`Emulator`].
pub struct EmulatorOptions {
    /// A BIOS in place of our own ROM.
    pub bios: Option<Utf8PathBuf>,
    /// Whether to start PCSX-Redux's GDB server.
    pub gdb: bool,
    /// Further arguments for the program.
    pub arguments: Vec<String>,
}

/// Another program that runs a game.
pub struct Emulator {
    program: Program,
    options: EmulatorOptions,
    locked: bool,
}

enum Program {
    Mednafen(Utf8PathBuf),
    Redux(Utf8PathBuf),
    DuckStation(Utf8PathBuf),
    Custom(Vec<String>),
}

impl Program {
    fn find(host: &Host, name: &str) -> Result<Program> {
        let any_of = |names: &[&str]| names.iter().find_map(|name| find_program(name));
        let missing = || format!("{name} is not on PATH; or give its whole command to --emulator");
        Ok(match name.to_ascii_lowercase().as_str() {
            // Debian keeps it with the games, which are not on every PATH.
            "mednafen" => Self::Mednafen(
                host.require(&MEDNAFEN, || any_of(&["mednafen", "/usr/games/mednafen"]))?,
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
}

impl Emulator {
    /// `name` is `mednafen`, `pcsx-redux`, `duckstation` or a command.
    pub fn find(pipeline: &Pipeline, name: &str, options: EmulatorOptions) -> Result<Emulator> {
        let program = Program::find(&pipeline.host, name)?;
        ensure!(
            !options.gdb || matches!(program, Program::Redux(_)),
            "--gdb needs --emulator pcsx-redux"
        );
        Ok(Emulator { program, options, locked: pipeline.locked })
    }

    /// The compiler flags that a build for this emulator needs.
    pub fn flags(&self) -> Vec<&'static str> {
        let log = matches!(self.program, Program::Redux(_)).then_some("-DNUGGET_PCSX_REDUX");
        log.into_iter().chain(self.options.gdb.then_some("-DEPOK_DEBUG_GAME")).collect()
    }

    /// The command that runs a build, which must outlast it.
    pub fn command(&self, build: &BuildSnapshot) -> Result<Command> {
        let (BuildSnapshot { game, exe, cue, .. }, content) = (build, build.content());
        let users_bios =
            self.options.bios.as_ref().map(|path| {
                path.canonicalize_utf8().with_context(|| format!("cannot read {path}"))
            });
        let users_bios = users_bios.transpose()?;
        let our_rom = exe.with_file_name("boot.rom");
        fs::write(&our_rom, build.rom()?)?;
        let bios = users_bios.as_ref().unwrap_or(&our_rom);

        let mut command;
        match &self.program {
            Program::Mednafen(program) => {
                // It stores its command line among its settings, so it gets a home of its own.
                let home = if self.locked { game.folder.clone() } else { game.root.join(".epok") }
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
                command.args(&self.options.arguments).arg(content);
            }
            Program::Redux(program) => {
                command = Command::new(program);
                command
                    .args(["-run", "-stdout", if cue.is_some() { "-iso" } else { "-loadexe" }])
                    .arg(content);
                command.args(users_bios.iter().flat_map(|bios| ["-bios", bios.as_str()]));
                if self.options.gdb {
                    write_if_changed(&debug_elf(game), &read(&exe.with_extension("elf"))?)?;
                    command.args(["-debugger", "-interpreter", "-gdb", "-gdb-port", "3333"]);
                }
                command.args(&self.options.arguments);
            }
            Program::DuckStation(program) => {
                if users_bios.is_some() {
                    bail!("DuckStation takes its BIOS from its own settings, not from --bios");
                }
                command = Command::new(program);
                command
                    .args(["-batch", "-fastboot"])
                    .args(&self.options.arguments)
                    .arg("--")
                    .arg(content);
            }
            Program::Custom(words) => {
                let elf = exe.with_extension("elf");
                let files =
                    [("{game}", content), ("{exe}", exe), ("{elf}", &elf), ("{bios}", bios)];
                command = Command::new(&words[0]);
                command.args(words[1..].iter().map(|word| {
                    let named = files.iter().find(|(key, _)| word.contains(key));
                    named.map_or(word.clone(), |(key, path)| word.replace(key, path.as_str()))
                }));
                command.args(&self.options.arguments);
                if !words.iter().any(|word| files[..3].iter().any(|(key, _)| word.contains(key))) {
                    command.arg(content);
                }
            }
        }
        Ok(command)
    }
}
