//! Throwaway games for the tests and benchmarks of psxtask, driven through the real binary.
//!
//! Like assertions, everything here panics with an explanation when it cannot do its job.

mod language_client;
mod line;
mod maze;
mod outcome;
mod played;
mod playtests;
mod running;
mod screen;

use std::process::Command;
use std::{env, fs};

use camino::{Utf8Path, Utf8PathBuf};
use tempfile::TempDir;
use walkdir::WalkDir;

pub use language_client::LanguageClient;
pub use line::NoisyLine;
pub use maze::{Maze, block};
pub use outcome::Outcome;
pub use played::{Picture, Played};
pub use playtests::compile_playtests;
pub use running::Running;
pub use screen::Screen;

/// The values of `lua_execution`.
pub const MODES: [&str; 3] = ["native_cpp", "vm_bytecode", "vm_source"];

/// The root of this repository.
pub fn repository() -> &'static Utf8Path {
    Utf8Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("crates are two levels down")
}

/// The commit of the last release, whose games and files must go on working.
pub const RELEASE: &str = "579b0dfe4595f7cd46039b4f2f730a58d614b88c";

/// The oldest GNU Make that the manual names. `cargo xtask ci --install` puts it here.
pub fn oldest_make() -> Utf8PathBuf {
    repository().join("target/oldest-make/bin/make")
}

/// A game in a temporary folder, which is a workspace of its own.
pub struct Game {
    binary: Utf8PathBuf,
    root: Utf8PathBuf,
    settings: toml::Table,
    _folder: TempDir,
}

impl Game {
    /// An empty game. A test passes `env!("CARGO_BIN_EXE_test-xtask")`.
    pub fn new(binary: impl Into<Utf8PathBuf>) -> Game {
        Game::in_folder(binary, "game")
    }

    /// An empty game whose folder has this name.
    pub fn in_folder(binary: impl Into<Utf8PathBuf>, name: &str) -> Game {
        let folder = TempDir::new().expect("a temporary folder can be made");
        let parent = folder.path().canonicalize().expect("the folder exists");
        let root =
            Utf8PathBuf::try_from(parent.join(name)).expect("the temporary folder's path is UTF-8");
        let game =
            Game { binary: binary.into(), root, settings: toml::Table::new(), _folder: folder };
        game.write_manifest();
        game.file("src/lib.rs", "")
    }

    /// A copy of the assets and settings of a game in this repository, such as `examples/cube`.
    pub fn copy_of(binary: impl Into<Utf8PathBuf>, folder: &str) -> Game {
        let (source, mut game) = (repository().join(folder), Game::new(binary));
        assert!(source.is_dir(), "{source} is not a folder");
        for part in ["assets", "ProjectSettings"] {
            game.copy_folder(&source.join(part), part);
        }
        let manifest = fs::read_to_string(source.join("Cargo.toml")).unwrap_or_default();
        let manifest: toml::Table = manifest.parse().expect("the manifest is TOML");
        let psx = manifest.get("package").and_then(|package| package.get("metadata")?.get("psx"));
        game.settings = psx.and_then(toml::Value::as_table).cloned().unwrap_or_default();
        game.write_manifest();
        game
    }

    /// Adds a file, by its path from the game's root.
    #[must_use]
    pub fn file(self, path: &str, contents: impl AsRef<[u8]>) -> Game {
        self.write(path, contents);
        self
    }

    /// Adds `assets/scripts/<class>.lua`.
    #[must_use]
    pub fn script(self, class: &str, text: &str) -> Game {
        self.file(&format!("assets/scripts/{class}.lua"), text)
    }

    /// Adds `assets/scenes/<name>.toml`.
    #[must_use]
    pub fn scene(self, name: &str, text: &str) -> Game {
        self.file(&format!("assets/scenes/{name}.toml"), text)
    }

    /// Adds lines of `[package.metadata.psx]`.
    #[must_use]
    pub fn settings(mut self, lines: &str) -> Game {
        self.set(lines);
        self
    }

    /// Changes keys of `[package.metadata.psx]`, given as lines of TOML.
    pub fn set(&mut self, lines: &str) {
        self.settings.extend(lines.parse::<toml::Table>().expect("the settings are TOML"));
        self.write_manifest();
    }

    /// Changes `lua_execution` to one of [`MODES`].
    pub fn set_mode(&mut self, mode: &str) {
        self.set(&format!("lua_execution = {mode:?}"));
    }

    /// The game's folder.
    pub fn root(&self) -> &Utf8Path {
        &self.root
    }

    /// Writes a file, making its folder.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        let written = fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(&path, contents));
        written.unwrap_or_else(|error| panic!("cannot write {path}: {error}"));
    }

    /// A text file's contents.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path))
            .unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
    }

    /// Replaces text in a file, which must have it.
    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no `{old}`");
        self.write(path, text.replace(old, new));
    }

    /// Whether the game has this file or folder.
    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    /// The tool, ready to run in the game's folder. It compiles through ccache, since the tests
    /// build the same engine hundreds of times; remove `PSXTASK_LAUNCHER` to measure a compile.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command
            .current_dir(&self.root)
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("PSXTASK_LAUNCHER", "ccache");
        if env::var_os("CCACHE_DIR").is_none() {
            command.env("CCACHE_DIR", repository().join("target/ccache"));
        }
        command
    }

    /// Runs the tool with these arguments.
    pub fn run(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(self.command().args(arguments))
    }

    /// Runs `psx`, which must succeed, and gives the executable's path.
    #[track_caller]
    pub fn build(&self) -> Utf8PathBuf {
        self.run(&["psx"]).succeeded().last_line().into()
    }

    /// Turns every Lua class into a Blueprint, and every Blueprint into Lua.
    #[track_caller]
    pub fn convert_classes(&self) {
        let mut files = Vec::new();
        for (folder, extension) in [("scripts", "lua"), ("blueprints", "toml")] {
            let entries = WalkDir::new(self.root.join("assets").join(folder)).into_iter().flatten();
            let paths = entries.map(|entry| entry.path().display().to_string());
            files.extend(paths.filter(|path| path.ends_with(extension)));
        }
        // In profile 1 Lua cannot extend a Blueprint, so one class may have to wait for another.
        while let [first, ..] = &files[..] {
            let (first, count) = (first.clone(), files.len());
            files.retain(|file| self.run(&["convert", file]).status != Some(0));
            assert!(files.len() < count, "{}", self.run(&["convert", &first]).stderr);
        }
    }

    /// Plays `frames` ticks headless with these lines of input and a fresh card, which must succeed.
    #[track_caller]
    pub fn play(&self, frames: u32, input: &str) -> Played {
        self.play_with(frames, input, &[])
    }

    /// Like [`Game::play`], with further arguments such as `--release` or `--audio`.
    #[track_caller]
    pub fn play_with(&self, frames: u32, input: &str, arguments: &[&str]) -> Played {
        let [inputs, state, picture] =
            ["input.txt", "state.json", "picture.png"].map(|name| format!("target/{name}"));
        self.write(&inputs, input);
        let frames = frames.to_string();
        let headless =
            ["play", "--headless", "--fresh-card", "--frames", &frames, "--input", &inputs];
        let outputs = ["--dump-state", &state, "--screenshot", &picture];
        let outcome = self.run(&[&headless[..], &outputs, arguments].concat()).succeeded();
        let state = serde_json::from_str(&self.read(&state)).expect("the state dump is JSON");
        Played {
            state,
            picture: Picture::read(&self.root.join(picture)),
            log: outcome.stderr + &outcome.stdout,
        }
    }

    fn write_manifest(&self) {
        let line = |(key, value)| format!("{key} = {value}\n");
        let settings: String = self.settings.iter().map(line).collect();
        let package = "[workspace]\n\n[package]\nname = \"game\"\nedition = \"2024\"\n";
        self.write("Cargo.toml", format!("{package}\n[package.metadata.psx]\n{settings}"));
    }

    fn copy_folder(&self, from: &Utf8Path, to: &str) {
        for entry in from.read_dir_utf8().into_iter().flatten().flatten() {
            let to = format!("{to}/{}", entry.file_name());
            match fs::read(entry.path()) {
                Ok(contents) => self.write(&to, contents),
                Err(_) => self.copy_folder(entry.path(), &to),
            }
        }
    }
}
