//! The cross-compiler, Make, and the settings that change what they produce.

use std::env;
use std::process::Command;

use anyhow::{Context as _, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_graph::{Job, Processes, Step, Task};
use serde::{Deserialize, Serialize};

use crate::tools::{COMPILER, MAKE, find_program};
use crate::{Game, Host};

/// In the order that `psx.mk` tries them.
const PREFIXES: [&str; 2] = ["mipsel-linux-gnu", "mipsel-none-elf"];

/// The variables that GCC's manual says change a compile.
const COMPILER_VARIABLES: [&str; 6] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "SOURCE_DATE_EPOCH",
];

/// Where the tools are, and how they are called.
#[derive(Debug)]
pub struct Toolchain {
    /// The compiler's absolute path without `-g++`.
    pub prefix: String,
    pub make: Utf8PathBuf,
    /// The launcher and its arguments.
    pub launcher: Vec<String>,
    pub cxxflags: Vec<String>,
    /// The values of those of [`COMPILER_VARIABLES`] that are set.
    pub environment: Vec<(&'static str, String)>,
}

/// What a receipt and an export record of the tools.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Versions {
    /// This tool's own.
    pub psxtask: String,
    /// The compiler's target, such as `mipsel-linux-gnu`.
    pub target: String,
    /// The compiler's number, such as `12.2.0`.
    pub compiler: String,
    /// The linker's banner.
    pub linker: String,
    /// Make's banner.
    pub make: String,
}

/// What the toolchain task finds out.
#[derive(Serialize, Deserialize)]
pub struct Identity {
    pub versions: Versions,
    /// The programs that turn a source into an object.
    pub compilers: Vec<Utf8PathBuf>,
    /// Those that turn objects into an executable.
    pub linkers: Vec<Utf8PathBuf>,
}

impl Toolchain {
    pub fn find(host: &Host, game: &Game, flags: &[String]) -> Result<Self> {
        let find = || anyhow::Ok((find_prefix(Some(game))?, find_make()));
        let (prefix, make) = match find()? {
            (Some(prefix), Some(make)) => (prefix, make),
            (prefix, make) => {
                let missing =
                    [prefix.is_none().then_some(&COMPILER), make.is_none().then_some(&MAKE)];
                host.provide(&missing.into_iter().flatten().collect::<Vec<_>>())?;
                let (prefix, make) = find()?;
                prefix.zip(make).context("the compiler and Make are installed, but not on PATH")?
            }
        };
        let cxxflags = cxxflags(game, flags)?;
        let environment = COMPILER_VARIABLES
            .iter()
            .filter_map(|&name| Some((name, env::var(name).ok()?)))
            .collect();
        Ok(Self { prefix, make, launcher: find_launcher(game)?, cxxflags, environment })
    }

    pub fn program(&self, name: &str) -> Utf8PathBuf {
        format!("{}-{name}", self.prefix).into()
    }

    /// The task that writes the [`Identity`] to `output`.
    pub fn identify<'a>(&'a self, output: &'a Utf8Path) -> Step<'a> {
        let task = Task::new("identify the toolchain")
            .shared()
            .input(self.program("g++"))
            .input(&self.make);
        let task =
            self.environment.iter().fold(task, |task, (name, value)| task.value(name, value));
        task.output(output).action(move |job| {
            let identity = self.identity(job)?;
            identity
                .compilers
                .iter()
                .chain(&identity.linkers)
                .for_each(|program| job.used(program));
            job.write(output, serde_json::to_vec(&identity)?)
        })
    }

    fn identity(&self, job: &Job) -> Result<Identity> {
        let compiler = self.program("g++");
        let ask = |program: &Utf8Path, argument: &str| {
            first_line(job.processes().command(program).arg(argument))
        };
        let helper = |name: &str| {
            anyhow::Ok(find_program(&ask(&compiler, &format!("-print-prog-name={name}"))?))
        };
        let linker = helper("ld")?.unwrap_or_else(|| self.program("ld"));
        let versions = Versions {
            psxtask: env!("CARGO_PKG_VERSION").to_owned(),
            target: ask(&compiler, "-dumpmachine")?,
            compiler: ask(&compiler, "-dumpfullversion")?,
            linker: ask(&linker, "--version")?,
            make: ask(&self.make, "--version")?,
        };
        ensure!(
            versions.target.starts_with("mips"),
            "{compiler} compiles for {}, not for MIPS",
            versions.target
        );
        let mut compilers = vec![compiler.clone(), self.program("gcc")];
        for name in ["cc1plus", "cc1", "as"] {
            compilers.extend(helper(name)?);
        }
        Ok(Identity { versions, compilers, linkers: vec![compiler, linker] })
    }

    /// Make in a stage, set to build the files that it is asked for and nothing else.
    pub fn make(&self, processes: &Processes, stage: &Utf8Path) -> Result<Command> {
        let mut make = processes.make(&self.make);
        for inherited in [
            "MAKEFILES",
            "GNUMAKEFLAGS",
            "MAKELEVEL",
            "V",
            "ANNOUNCE",
            "LUA_MODE",
            "LUA_ARCHIVE",
            "LUA_INCLUDE",
            "MORE_LDFLAGS",
        ] {
            make.env_remove(inherited);
        }
        make.current_dir(stage).env("PWD", stage).args([
            "--no-builtin-rules",
            "HASHED=1",
            "BUILD=Release",
        ]);
        make.arg(format!("PREFIX={}", make_words([&self.prefix])?));
        make.arg(format!("LAUNCHER={}", make_words(&self.launcher)?));
        Ok(make)
    }
}

/// The flags of every C++ compile: the manifest's, the environment's, and then `flags`.
pub fn cxxflags(game: &Game, flags: &[String]) -> Result<Vec<String>> {
    let added = env::var("PSXTASK_CXXFLAGS").unwrap_or_default();
    let added = shlex::split(&added).context("PSXTASK_CXXFLAGS has an unclosed quote")?;
    Ok([&game.settings.cxxflags, &added[..], flags].concat())
}

/// Words as the value of a Make variable that a recipe passes to the shell.
pub fn make_words<'a>(words: impl IntoIterator<Item = &'a String>) -> Result<String> {
    let quote = |word: &String| match word.contains(['\n', '\r', '\0']) {
        true => bail!("a line break cannot be passed through Make: {word:?}"),
        false => Ok(shlex::try_quote(word)?.replace('$', "$$").replace('#', "$(HASH)")),
    };
    Ok(words.into_iter().map(quote).collect::<Result<Vec<_>>>()?.join(" "))
}

/// The compiler's path without `-g++`. One that is asked for by name must exist.
pub fn find_prefix(game: Option<&Game>) -> Result<Option<String>> {
    let find = |prefix: &str| {
        Some(find_program(&format!("{prefix}-g++"))?.as_str().rsplit_once("-g++")?.0.to_owned())
    };
    let from_manifest =
        game.and_then(|game| Some(from_root(game, game.settings.toolchain_prefix.as_ref()?)));
    let Some(wanted) =
        env::var("PSXTASK_TOOLCHAIN_PREFIX").ok().filter(|name| !name.is_empty()).or(from_manifest)
    else {
        return Ok(PREFIXES.into_iter().find_map(find));
    };
    let wanted = wanted.trim_end_matches('-');
    let found = find(wanted);
    ensure!(
        found.is_some() || wanted == PREFIXES[0],
        "the toolchain prefix is `{wanted}`, but there is no {wanted}-g++"
    );
    Ok(found)
}

/// Where both exist, `make` may be BSD's, or macOS's very old one. On Linux they are the same.
pub fn find_make() -> Option<Utf8PathBuf> {
    let names = if cfg!(target_os = "linux") { ["make", "gmake"] } else { ["gmake", "make"] };
    names.into_iter().find_map(find_program)
}

/// The variable wins, also when it is empty: one machine may lack what the manifest names.
fn find_launcher(game: &Game) -> Result<Vec<String>> {
    let text =
        env::var("PSXTASK_LAUNCHER").ok().or(game.settings.launcher.clone()).unwrap_or_default();
    let mut words = match find_program(&from_root(game, &text)) {
        Some(_) => vec![text],
        None => shlex::split(&text).context("the launcher has an unclosed quote")?,
    };
    if let Some(program) = words.first_mut() {
        let missing = || {
            format!("cannot find the launcher `{program}`; PSXTASK_LAUNCHER= builds without one")
        };
        *program = find_program(&from_root(game, program)).with_context(missing)?.into_string();
    }
    Ok(words)
}

/// A bare name is for `PATH`; a relative path starts at the game's root.
fn from_root(game: &Game, program: &str) -> String {
    if program.contains(std::path::is_separator) {
        game.root.join(program).into_string()
    } else {
        program.to_owned()
    }
}

/// The first line that a program prints.
pub fn first_line(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output =
        command.env("LC_ALL", "C").output().with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed: {}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(String::from_utf8_lossy(&output.stdout).lines().next().unwrap_or_default().to_owned())
}
