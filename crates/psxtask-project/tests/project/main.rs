//! Snapshots and commands, on games in temporary folders.

mod blueprints;
mod edits;
mod moves;
mod queries;
mod removals;
mod sequences;
mod snapshots;

use std::collections::BTreeMap;
use std::fs;

use camino::{Utf8Path, Utf8PathBuf};
use psxtask_build::Options;
use psxtask_project::{ChangeSet, Command, GameFiles, Refusal, Snapshot};
use walkdir::WalkDir;

const MANIFEST: &str = "[package]\nname = \"game\"\n\n[package.metadata.psx]\nlua_profile = 2\n";

struct Game {
    root: Utf8PathBuf,
    options: Options,
    _folder: tempfile::TempDir,
}

impl Game {
    fn new(files: &[(&str, &str)]) -> Game {
        let folder = tempfile::tempdir().unwrap();
        let root = Utf8Path::from_path(folder.path()).unwrap().canonicalize_utf8().unwrap();
        let game = Game { root, options: Options::default(), _folder: folder };
        game.write("Cargo.toml", MANIFEST);
        files.iter().for_each(|(path, text)| game.write(path, text));
        game
    }

    fn example(name: &str) -> Game {
        let game = Game::new(&[]);
        let source = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name);
        for (path, bytes) in contents(&source) {
            bytes.into_iter().for_each(|bytes| game.write(&path, bytes));
        }
        game
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.root.join(path).parent().unwrap()).unwrap();
        fs::write(self.root.join(path), bytes).unwrap();
    }

    fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.root.join(path)).unwrap()
    }

    fn read(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::new(GameFiles::open(&self.root), self.options.clone()).unwrap()
    }

    /// Gives the changes that undo the command. It and its plan travel as JSON, as from an editor.
    fn run(&self, command: &Command) -> Result<ChangeSet, Refusal> {
        let command = serde_json::from_value(serde_json::to_value(command).unwrap()).unwrap();
        let plan = serde_json::to_value(self.snapshot().plan(&command)?).unwrap();
        let plan: psxtask_project::Plan = serde_json::from_value(plan).unwrap();
        Ok(plan.changes.apply(&self.root).unwrap())
    }

    fn mv(&self, from: &str, to: &str) -> Result<ChangeSet, Refusal> {
        self.run(&Command::Move { from: from.into(), to: to.into(), force: false })
    }

    fn rm(&self, path: &str) -> Result<ChangeSet, Refusal> {
        self.run(&Command::Remove { path: path.into(), force: false })
    }

    #[track_caller]
    fn assert_has_no_errors(&self) {
        let diagnostics = self.snapshot().analysis().diagnostics.clone();
        assert!(!diagnostics.has_errors(), "{diagnostics}");
    }
}

/// Every file with its bytes, and every folder.
fn contents(root: &Utf8Path) -> BTreeMap<String, Option<Vec<u8>>> {
    let walk = WalkDir::new(root).min_depth(1).into_iter();
    let entries = walk.filter_entry(|entry| entry.file_name() != ".epok").map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        (path, fs::read(entry.path()).ok())
    };
    entries.map(read).collect()
}

/// The files and lines that stand in a command's way.
#[track_caller]
fn places(result: Result<ChangeSet, Refusal>) -> Vec<String> {
    let diagnostics = result.expect_err("the command went ahead").diagnostics;
    diagnostics
        .iter()
        .map(|found| format!("{}:{}", found.location.file, found.location.line))
        .collect()
}

fn class(name: &str, body: &str) -> String {
    format!("local {name} = epok.Actor2D:extend()\n{body}\nreturn {name}\n")
}

/// A GLB with this JSON and four bytes of binary data.
fn glb(json: &str) -> Vec<u8> {
    let json = format!("{json:<0$}", json.len().next_multiple_of(4));
    let word = |number: usize| (number as u32).to_le_bytes();
    let head = [*b"glTF", word(2), word(32 + json.len()), word(json.len()), *b"JSON"];
    [head.as_flattened(), json.as_bytes(), &word(4), b"BIN\0data"].concat()
}
