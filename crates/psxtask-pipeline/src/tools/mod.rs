//! The system's programs and libraries, and installing those that are missing.

mod emulator_core;

use std::process::{Command, Stdio};

use anyhow::{Context as _, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use crate::{Event, Host};

/// Something that a command needs from the system.
#[derive(Debug)]
pub struct Tool {
    /// What people call it.
    pub name: &'static str,
    /// Its package on Debian and Ubuntu.
    pub debian: &'static str,
    /// How to get it on other systems.
    pub advice: &'static str,
}

/// What `doctor` says of a tool.
pub struct Probe {
    /// The tool.
    pub tool: &'static Tool,
    /// Its place or version, if it is there.
    pub found: Option<String>,
    /// Whether building and playing need it.
    pub required: bool,
}

/// The MIPS cross-compiler.
pub const COMPILER: Tool = Tool {
    name: "a MIPS C++ compiler",
    debian: "g++-mipsel-linux-gnu",
    advice: "install GCC 10 or later for mipsel-none-elf or mipsel-linux-gnu, and put it on PATH or set `toolchain_prefix`",
};

/// GNU Make.
pub const MAKE: Tool = Tool {
    name: "GNU Make",
    debian: "make",
    advice: "install GNU Make 4.2 or later; on macOS, `brew install make`",
};

/// What reads a game's C++ headers.
pub const LIBCLANG: Tool = Tool {
    name: "libclang",
    debian: "libclang1",
    advice: "install LLVM (on macOS, `brew install llvm`), and set LIBCLANG_PATH to its lib folder",
};

/// The emulator that `play` and playtests run.
pub const CORE: Tool = Tool {
    name: "the Beetle PSX libretro core",
    debian: "libretro-beetle-psx",
    advice: "install it with RetroArch's core downloader, or set `emulator_core` to its path",
};

/// What fetches the packages of the editor and of `export --web`.
pub const NPM: Tool =
    Tool { name: "npm", debian: "npm", advice: "install Node.js 18 or later, which comes with it" };

/// Where psxtask keeps what it downloads, for all of a user's games.
pub fn cache_dir() -> Result<Utf8PathBuf> {
    let folder = dirs::cache_dir().context("cannot find a folder for caches; is HOME set?")?;
    Ok(Utf8PathBuf::try_from(folder)?.join("psxtask"))
}

/// Finds a program on `PATH`.
pub fn find_program(name: &str) -> Option<Utf8PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()?.try_into().ok()
}

impl Host {
    /// Returns what `find` finds. If that is nothing, `--install` installs the tool; without it,
    /// the error says how to.
    pub fn require<T>(&self, tool: &Tool, find: impl Fn() -> Option<T>) -> Result<T> {
        if let Some(found) = find() {
            return Ok(found);
        }
        self.provide(&[tool])?;
        find().with_context(|| {
            format!("{} is installed, but {} is still not found", tool.debian, tool.name)
        })
    }

    /// Installs tools that are known to be missing, or fails with the command that would.
    pub fn provide(&self, tools: &[&Tool]) -> Result<()> {
        if tools.is_empty() {
            return Ok(());
        }
        if !(self.install && has_apt()) {
            let names: Vec<&str> = tools.iter().map(|tool| tool.name).collect();
            bail!("cannot find {}\n{}", names.join(", "), instructions(tools));
        }
        let (core, packages): (Vec<&Tool>, _) = tools.iter().partition(|tool| is_core(tool));
        if !packages.is_empty() {
            // A stale or partly unreachable index may still hold the packages, so only installing counts.
            self.run_installer(&as_root(vec!["apt-get", "update"]), None)?;
            let installed = self.run_installer(&install_command(&packages), None)?;
            ensure!(installed, "apt-get could not install the packages");
        }
        if core.is_empty() { Ok(()) } else { emulator_core::fetch(self) }
    }

    fn run_installer(&self, words: &[&str], folder: Option<&Utf8Path>) -> Result<bool> {
        self.report(Event::Installing { command: words });
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).env("DEBIAN_FRONTEND", "noninteractive");
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let status = command.stdout(Stdio::from(std::io::stderr())).status();
        Ok(status.with_context(|| format!("cannot run {}", words[0]))?.success())
    }
}

/// How to install some tools on this system.
pub fn instructions(tools: &[&Tool]) -> String {
    if !has_apt() {
        let line = |tool: &&Tool| format!("{}: {}", tool.name, tool.advice);
        return tools.iter().map(line).collect::<Vec<_>>().join("\n");
    }
    match tools.iter().all(|tool| is_core(tool)) {
        true => "pass --install, which fetches it into your cache and needs no root".to_owned(),
        false => format!("pass --install, or run: {}", install_command(tools).join(" ")),
    }
}

fn is_core(tool: &Tool) -> bool {
    tool.debian == CORE.debian
}

fn has_apt() -> bool {
    cfg!(target_os = "linux") && find_program("apt-get").is_some()
}

fn install_command(tools: &[&Tool]) -> Vec<&'static str> {
    let mut words = vec!["apt-get", "install", "-y", "--no-install-recommends"];
    words.extend(tools.iter().filter(|tool| !is_core(tool)).map(|tool| tool.debian));
    as_root(words)
}

fn as_root(mut words: Vec<&'static str>) -> Vec<&'static str> {
    if !is_root() {
        words.insert(0, "sudo");
    }
    words
}

#[cfg(unix)]
fn is_root() -> bool {
    use std::os::unix::fs::MetadataExt;
    std::fs::metadata("/proc/self").is_ok_and(|process| process.uid() == 0)
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}
