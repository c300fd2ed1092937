//! Commands that are killed. The next command must find the game as it was before, or after.

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

use psxtask_testkit::Game;
use walkdir::WalkDir;

use crate::{MAP, class, game};

const JOURNAL: &str = ".epok/journal";
/// Enough files to rewrite that a kill can land among them.
const SCENES: usize = 30;
/// The kills that must land while files are changing, and the most that may be tried for that.
const LANDED: usize = 8;
const ATTEMPTS: usize = 200;

const COMMANDS: [&[&str]; 5] = [
    &["mv", "assets/scripts/Ant.lua", "assets/scripts/hill/Bee.lua"],
    &["mv", "assets/art", "assets/images/small"],
    &["mv", "assets/art/ant.png", "assets/ant.png"],
    &["rm", "--force", "assets/art/ant.png"],
    &["new-class", "Cow", "--folder", "farm"],
];

fn colony() -> Game {
    let scene = "[[actor]]\nclass = \"Ant\"\n\
        component = [{ class = \"MeshComponent\", properties.texture = \"assets/art/ant.png\" }]\n";
    let game = game()
        .script("Ant", &class("Ant"))
        .file("assets/art/ant.png", "image")
        .file("assets/art/ant.png.toml", "depth = 4\n")
        .file(".luarc.json", "{}")
        .file(MAP, "classes:\n  assets/scripts/Ant.lua: 7bb2a7b2-3a7c-4285-b11e-d6252ac5b7d2\n");
    (0..SCENES).fold(game, |game, number| game.scene(&format!("room{number}"), scene))
}

/// The author's folders and files, without the random UUID of a new class.
fn contents(game: &Game) -> BTreeMap<String, Vec<String>> {
    let folders =
        ["assets", "ProjectSettings"].map(|folder| WalkDir::new(game.root().join(folder)));
    let read = |entry: walkdir::DirEntry| {
        let text = fs::read_to_string(entry.path()).unwrap_or_default();
        let lines = text.lines().map(|line| line.split("Cow.lua: ").next().unwrap().to_owned());
        (entry.path().strip_prefix(game.root()).unwrap().display().to_string(), lines.collect())
    };
    folders.into_iter().flatten().map(Result::unwrap).map(read).collect()
}

#[test]
fn a_killed_command_has_happened_whole_or_not_at_all() {
    let before = contents(&colony());
    let outcomes = COMMANDS.map(|arguments| {
        let game = colony();
        game.run(arguments).succeeded();
        (arguments, contents(&game))
    });

    let mut random = fastrand::Rng::with_seed(14);
    let mut landed = 0;
    for _ in 0..ATTEMPTS {
        let game = colony();
        let (arguments, after) = random.choice(&outcomes).unwrap();
        let mut command = game.command();
        let quiet = command.args(*arguments).stdout(Stdio::null()).stderr(Stdio::null());
        let mut process = quiet.spawn().unwrap();
        while !game.has(JOURNAL) && process.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(50));
        }
        std::thread::sleep(Duration::from_micros(random.u64(..2000)));
        process.kill().unwrap();
        process.wait().unwrap();

        let was_interrupted = game.has(JOURNAL);
        let next = game.run(&["inspect"]);
        assert_eq!(next.stderr.contains("has been undone"), was_interrupted, "{}", next.stderr);
        assert_eq!(
            &contents(&game),
            if was_interrupted { &before } else { after },
            "{arguments:?}"
        );
        landed += usize::from(was_interrupted);
        if landed == LANDED {
            return;
        }
    }
    panic!("only {landed} of {ATTEMPTS} kills landed while files were changing");
}
