//! A small game with Lua and C++ in it, and ways to see what a build did.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use camino::{Utf8Path, Utf8PathBuf};
use psxtask_testkit::{Game, Outcome};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_test-xtask");
pub const STAGE: &str = "target/psx/game/native_cpp-dev";
pub const MOVER: &str = "assets/scripts/Mover.lua";
pub const MOVER_UNIT: &str = "compile generated/classes/Mover.cpp";

/// Its constructor keeps it in the executable.
pub const TUNING_CPP: &str = "#include \"tuning.h\"
volatile int tuning;
static struct Start { Start() { tuning = TUNING; } } start;
";

/// A class that adds `step` to its count on each tick.
pub fn counter(name: &str, step: u32) -> String {
    format!(
        "local {name} = epok.Actor3D:extend()\n{name}.count = 0\n\
         function {name}:tick(delta_seconds)\n    self.count = self.count + {step}\nend\nreturn {name}\n"
    )
}

pub fn actor(class: &str) -> String {
    format!("[[actor]]\nname = \"{}\"\nclass = \"{class}\"\n", class.to_lowercase())
}

pub fn game() -> Game {
    game_in("game")
}

pub fn game_in(folder: &str) -> Game {
    Game::in_folder(BINARY, folder)
        .script("Mover", &counter("Mover", 1))
        .scene("main", &actor("Mover"))
        .file("assets/scripts/native/tuning.cpp", TUNING_CPP)
        .file("assets/scripts/tuning.h", "#define TUNING 1\n")
}

/// The JSON messages of a command that succeeded.
pub struct Messages(pub Vec<Value>);

impl Messages {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let outcome = Outcome::of(command.args(["--message-format", "json"])).succeeded();
        Self(outcome.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect())
    }

    pub fn all(&self, reason: &str) -> Vec<&Value> {
        self.0.iter().filter(|message| message["reason"] == reason).collect()
    }

    /// The tasks that ran.
    pub fn tasks(&self) -> Vec<&str> {
        self.all("task").into_iter().map(|task| task["name"].as_str().unwrap()).collect()
    }

    pub fn compiled(&self) -> Vec<&str> {
        self.tasks().into_iter().filter(|task| task.starts_with("compile ")).collect()
    }

    pub fn executable(&self) -> Vec<u8> {
        fs::read(self.all("artifact")[0]["executable"].as_str().unwrap()).unwrap()
    }
}

#[track_caller]
pub fn psx(game: &Game) -> Messages {
    Messages::of(game.command().arg("psx"))
}

/// Builds, and asserts that a clean build in another folder gives the same bytes and the same
/// files, and that the next build does nothing.
#[track_caller]
pub fn assert_right(game: &Game) -> Messages {
    let incremental = psx(game);
    assert_eq!(psx(game).tasks(), [""; 0], "the next build has work to do");
    let clean = Game::in_folder(BINARY, "elsewhere");
    for path in files(game.root()).into_iter().filter(|path| !path.starts_with("target")) {
        clean.write(path.as_str(), fs::read(game.root().join(&path)).unwrap());
    }
    let clean_stage =
        Messages::of(clean.command().args(["psx", "-j1"])).all("artifact")[0]["elf"].clone();
    let clean_stage = Utf8Path::new(clean_stage.as_str().unwrap()).parent().unwrap();
    let stage = game.root().join(clean_stage.strip_prefix(clean.root()).unwrap());
    assert_eq!(files(&stage), files(clean_stage));
    for path in files(&stage) {
        let [ours, theirs] =
            [&stage, clean_stage].map(|stage| fs::read(stage.join(&path)).unwrap());
        assert!(ours == theirs, "{path} differs from a clean build's");
    }
    incremental
}

/// The files below a folder, from it.
pub fn files(folder: &Utf8Path) -> Vec<Utf8PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| entry.path().strip_prefix(folder).unwrap().to_str().unwrap().into()).collect()
}

pub fn executables(game: &Game) -> Vec<Utf8PathBuf> {
    files(game.root()).into_iter().filter(|path| path.extension() == Some("ps-exe")).collect()
}

/// Writes a shell script, and gives its absolute path. A child writes it: a file that this process
/// had open for writing while another test forked could not be run.
pub fn script(game: &Game, path: &str, body: &str) -> Utf8PathBuf {
    let text = format!("{path}.txt");
    game.write(&text, format!("#!/bin/sh\n{body}\n"));
    run(game.root(), "cp", &[&text, path]);
    let path = game.root().join(path);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// Another program, with the tool's environment and so with the tests' compiler cache.
pub fn like_the_tool(game: &Game, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, value) in game.command().get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command
}

/// Runs a program that must succeed.
#[track_caller]
pub fn run(folder: &Utf8Path, program: &str, arguments: &[&str]) -> Outcome {
    Outcome::of(Command::new(program).args(arguments).current_dir(folder)).succeeded()
}
