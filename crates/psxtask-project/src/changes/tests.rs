#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use camino::{Utf8Path, Utf8PathBuf};
use walkdir::WalkDir;

use super::*;

/// A game, beside a folder that one of its links leads to.
struct Fixture {
    folder: tempfile::TempDir,
    root: Utf8PathBuf,
}

impl Fixture {
    fn new() -> Fixture {
        let folder = tempfile::tempdir().unwrap();
        let root = Utf8Path::from_path(folder.path()).unwrap().join("game");
        for path in ["maps/a", "maps/b", "private", "gone", "twin", "../shared/scene"] {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), "old").unwrap();
        }
        fs::set_permissions(root.join("private"), Permissions::from_mode(0o600)).unwrap();
        fs::set_permissions(root.join("gone"), Permissions::from_mode(0o751)).unwrap();
        fs::hard_link(root.join("twin"), root.join("../shared/twin")).unwrap();
        symlink("../shared/scene", root.join("scene")).unwrap();
        symlink("maps/b", root.join("link")).unwrap();
        Fixture { folder, root }
    }

    /// One change of every kind.
    fn changes(&self) -> ChangeSet {
        let write = |path| Edit::write(path, Some(b"old"), b"new");
        let link = |target: &str| Some(Entry::Link { target: target.into() });
        let mut edits: Vec<_> = ["maps/a", "private", "twin", "scene"].map(write).into();
        edits.extend([
            Edit::write("deep/er/made", None, &[0xff, 0]),
            Edit { path: "link".into(), before: link("maps/b"), after: link("all/levels/b") },
            Edit {
                path: "gone".into(),
                before: Entry::read(&self.root.join("gone")).unwrap(),
                after: None,
            },
        ]);
        let moves = vec![Move { from: "maps".into(), to: "all/levels".into() }];
        let mut changes = ChangeSet { edits, moves, ..ChangeSet::default() };
        changes.expect("maps/b", b"old");
        changes
    }

    /// Every folder, link and file, with its mode and contents.
    fn state(&self) -> BTreeMap<String, String> {
        let walk = WalkDir::new(self.folder.path()).into_iter();
        let describe = |entry: walkdir::DirEntry| {
            let path = Utf8Path::from_path(entry.path()).unwrap();
            let mode = path.symlink_metadata().unwrap().mode();
            (path.to_string(), format!("{mode:o} {:?}", Entry::read(path).ok()))
        };
        walk.filter_entry(|entry| entry.file_name() != ".epok").flatten().map(describe).collect()
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    /// Leaves the files as a process would that was killed after this many steps.
    fn interrupt(&self, steps: usize) {
        let real = Lock::take(&self.root).unwrap().begin(&self.changes()).unwrap();
        for step in real.steps().take(steps) {
            assert_eq!(real.take(step, &self.root).unwrap(), None);
        }
    }
}

#[test]
fn changes_keep_modes_and_links_and_can_be_undone_and_redone() {
    let game = Fixture::new();
    let before = game.state();
    let sent = serde_json::to_string(&game.changes()).unwrap();
    let undo = serde_json::from_str::<ChangeSet>(&sent).unwrap().apply(&game.root).unwrap();

    for path in ["all/levels/a", "private", "../shared/twin", "../shared/scene"] {
        assert_eq!(game.read(path), "new", "{path}");
    }
    assert_eq!(game.read("link"), "old");
    assert_eq!(fs::read(game.root.join("deep/er/made")).unwrap(), [0xff, 0]);
    assert_eq!(game.root.join("private").metadata().unwrap().mode() & 0o777, 0o600);
    assert!(game.root.join("scene").is_symlink() && !game.root.join("gone").exists());

    let after = game.state();
    let redo = undo.apply(&game.root).unwrap();
    assert_eq!(game.state(), before);
    redo.apply(&game.root).unwrap();
    assert_eq!(game.state(), after);
}

#[test]
fn a_file_that_changed_since_it_was_read_refuses_the_whole_set() {
    for path in ["private", "gone", "maps/b", "deep/er/made", "all/levels"] {
        let game = Fixture::new();
        let changes = game.changes();
        fs::create_dir_all(game.root.join(path).parent().unwrap()).unwrap();
        fs::write(game.root.join(path), "theirs").unwrap();
        let before = game.state();
        let error = changes.apply(&game.root).unwrap_err();
        assert_eq!(error.downcast_ref(), Some(&Stale { path: path.into() }));
        assert_eq!(game.state(), before);
    }
}

#[test]
fn a_step_that_fails_undoes_those_before_it() {
    let game = Fixture::new();
    let before = game.state();
    let mut changes = game.changes();
    changes.moves[0].to = "private/levels".into();
    let error = changes.apply(&game.root).unwrap_err();
    assert_eq!(error.to_string(), "cannot move maps to private/levels");
    assert_eq!(game.state(), before);
}

#[test]
fn an_interruption_after_any_step_is_undone() {
    for steps in 0..=Fixture::new().changes().steps().count() {
        let game = Fixture::new();
        let before = game.state();
        game.interrupt(steps);
        assert!(recover(&game.root, true).is_err());
        assert_eq!(recover(&game.root, false).unwrap(), Some(Recovery::default()));
        assert_eq!(game.state(), before, "after {steps} steps");
        assert_eq!(recover(&game.root, false).unwrap(), None);
    }
}

#[test]
fn an_interruption_in_the_middle_of_a_write_is_undone() {
    let game = Fixture::new();
    let before = game.state();
    game.interrupt(0);
    fs::write(game.root.join("twin"), "ne").unwrap();
    fs::write(game.root.join("maps/.psxtask-new"), "ne").unwrap();
    recover(&game.root, false).unwrap();
    assert_eq!(game.state(), before);
}

#[test]
fn recovery_keeps_what_was_written_after_the_interruption() {
    let game = Fixture::new();
    game.interrupt(usize::MAX);
    fs::write(game.root.join("private"), "theirs").unwrap();
    assert_eq!(recover(&game.root, false).unwrap().unwrap().kept, ["private"]);
    assert_eq!([game.read("private"), game.read("maps/a")], ["theirs", "old"]);
}

#[test]
fn a_path_cannot_leave_the_game() {
    let game = Fixture::new();
    for path in ["../shared/new", game.root.join("new").as_str(), ""] {
        let edits = vec![Edit::write(path, None, b"")];
        let error = ChangeSet { edits, ..ChangeSet::default() }.apply(&game.root).unwrap_err();
        assert!(error.to_string().ends_with("is not a path from the game's root"), "{error}");
    }
}
