//! What is written among the user's files: it goes through links, and takes nothing of theirs away.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

use psxtask::{Context, Task};
use psxtask_graph::write_if_changed;
use psxtask_testkit::Game;

use crate::support::*;

#[test]
fn a_file_is_written_through_links_and_keeps_its_permissions() {
    let game = Game::new(BINARY).file("real", "old").file("shared", "old");
    let path = |name: &str| game.root().join(name);
    fs::set_permissions(path("real"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("real", path("link")).unwrap();
    symlink("absent", path("dangling")).unwrap();
    fs::hard_link(path("shared"), path("twin")).unwrap();

    for (name, behind) in [("link", "real"), ("dangling", "absent"), ("twin", "shared")] {
        write_if_changed(&path(name), b"new").unwrap();
        assert_eq!(game.read(behind), "new", "{name}");
    }
    assert!(path("link").is_symlink() && path("dangling").is_symlink());
    assert_eq!(path("real").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_pipe_gets_the_bytes_and_stays_a_pipe() {
    let game = Game::new(BINARY);
    run(game.root(), "mkfifo", &["pipe"]);
    let pipe = game.root().join("pipe");
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read(&pipe).unwrap());
        write_if_changed(&pipe, b"new").unwrap();
        assert_eq!(reader.join().unwrap(), b"new");
    });
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
}

#[test]
fn a_task_among_the_sources_removes_only_its_own_unchanged_files() {
    let game = Game::new(BINARY).file("assets/made/mine.txt", "mine");
    let plain = || Context::for_manifest(game.root().join("Cargo.toml"));
    let with_task = plain().with_tasks(|_| {
        Ok(vec![Task::new("make").output_folder("assets/made").action(|job| {
            job.write("assets/made/plain.txt", "made")?;
            job.write("assets/made/edited.txt", "made")
        })])
    });
    let listing = |cx: Context| {
        cx.run_tasks(&cx.game().unwrap()).unwrap();
        files(&game.root().join("assets/made"))
    };
    assert_eq!(listing(with_task), ["edited.txt", "mine.txt", "plain.txt"]);
    game.write("assets/made/edited.txt", "mine");
    assert_eq!(listing(plain()), ["edited.txt", "mine.txt"]);
}
