//! What is tested from JavaScript. `npm run format` here formats these scripts and the pages.
//!
//! This file plays `export --web` in headless Chromium. Its emulator, PCSX ReARMed, shares no code
//! with the one of the other tests, whose screenshots it must match.

mod dap;
mod editor;
mod mcp;

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use camino::{Utf8Path, Utf8PathBuf};
use psxtask_testkit::{Game, Outcome, Picture};

const XTASK: &str = env!("CARGO_BIN_EXE_test-xtask");

/// This folder, with its packages installed.
static SCRIPTS: LazyLock<Utf8PathBuf> = LazyLock::new(|| {
    let folder = Utf8PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web"));
    install_packages(&folder);
    folder
});

fn install_packages(folder: &Utf8Path) {
    let npm =
        |arguments: &[&str]| Outcome::of(Command::new("npm").args(arguments).current_dir(folder));
    if npm(&["ls"]).status != Some(0) {
        npm(&["ci", "--ignore-scripts"]).succeeded();
    }
}

/// Runs a script of this folder.
fn node(script: &str) -> Command {
    let mut node = Command::new("node");
    node.arg(SCRIPTS.join(script))
        .env("CHROMIUM", which::which("chromium").expect("chromium is installed"));
    node
}

/// Exports an example, and unpacks its zip in `site/`, as itch.io would.
fn exported(example: &str) -> Game {
    let game = Game::copy_of(XTASK, &format!("examples/{example}"));
    game.run(&["export", "--web", "--out", "web"]).succeeded();
    let run = |program: &str, arguments: &[&str]| {
        Outcome::of(Command::new(program).args(arguments).current_dir(game.root())).succeeded()
    };
    run("unzip", &["web/game.zip", "-d", "site"]);
    run("diff", &["-r", "-x", "game.zip", "-x", "psxtask-export.json", "web", "site"]);
    game
}

/// Keeps what Beetle PSX shows after so many ticks, for the scripts to compare with.
fn keep_reference(game: &Game, name: &str, ticks: u32, input: &str) {
    game.play_with(ticks, input, &["--release"]);
    fs::rename(game.root().join("target/picture.png"), game.root().join(format!("{name}.png")))
        .unwrap();
}

fn browse(game: &Game, script: &str) {
    let outcome = Outcome::of(node(script).current_dir(game.root()));
    let kept = format!("{}/{script}.png", env!("CARGO_TARGET_TMPDIR"));
    _ = fs::copy(game.root().join("last.png"), &kept);
    assert_eq!(outcome.status, Some(0), "{}\nthe last screen is in {kept}", outcome.stderr);
}

#[test]
fn the_platformer_plays_and_its_save_outlasts_the_tab() {
    let game = exported("platformer");
    keep_reference(&game, "title", 70, "");
    keep_reference(&game, "level", 140, "62 0 Start\n63 0\n");
    browse(&game, "platformer.js");

    // The browser's card is a standard one, from which Beetle PSX reads the same score.
    let arguments = "play --headless --release --frames 70 --card card.mcd --screenshot loaded.png";
    game.run(&Vec::from_iter(arguments.split(' '))).succeeded();
    let yellow_text = |name: &str| {
        let mut found =
            Picture::read(&game.root().join(name)).find(|[r, g, b]| r > 200 && g > 180 && b < 150);
        found.retain(|&(_, y)| y >= 222);
        found
    };
    assert_eq!(yellow_text("second-title.png"), yellow_text("loaded.png"));
    assert_ne!(yellow_text("second-title.png"), yellow_text("title.png"));
}

#[test]
fn the_shooter_plays_by_touch() {
    let game = exported("shooter");
    let start = "70 0 Start\n71 0\n";
    keep_reference(&game, "title", 70, "");
    keep_reference(&game, "level", 110, start);
    keep_reference(&game, "turned", 135, &format!("{start}110 0 Left\n"));
    browse(&game, "shooter.js");
}

#[test]
fn a_title_stays_text_and_a_pal_game_has_its_shape() {
    let game = Game::copy_of(XTASK, "examples/cube")
        .settings("title = '<b>\"R&amp;D\" {{x}}</title>'\nvideo = 'pal'");
    game.replace("assets/scripts/Cube.lua", "spin = 90.0", "spin = 0.0");
    game.run(&["export", "--web", "--out", "site"]).succeeded();
    keep_reference(&game, "cube", 10, "");
    browse(&game, "cube.js");
    let notices = game.read("site/NOTICES.txt");
    assert!(notices.contains("MIT") && notices.contains("EmulatorJS/pcsx_rearmed"), "{notices}");
    assert!(game.read("site/core/license.txt").contains("Version 2, June 1991"));
    assert!(game.read("site/core/gpl-3.0.txt").contains("Version 3, 29 June 2007"));

    // The packages are cached now, so an npm that gives another file is asked only without them.
    let npm = game.root().join("bin/npm");
    game.write("bin/npm", "#!/bin/sh\necho other > emulatorjs-core-pcsx_rearmed-4.2.3.tgz\n");
    fs::set_permissions(npm, fs::Permissions::from_mode(0o755)).unwrap();
    let mut export = game.command();
    export.env("PATH", format!("{}/bin:{}", game.root(), env::var("PATH").unwrap()));
    Outcome::of(export.args(["export", "--web"])).succeeded();
    Outcome::of(export.env("XDG_CACHE_HOME", game.root().join("cache")))
        .failed_with("that npm fetched is not the pinned one");
}

#[test]
fn the_page_and_these_scripts_are_typed_formatted_and_linted() {
    Outcome::of(Command::new("npm").args(["run", "check"]).current_dir(&*SCRIPTS)).succeeded();
}
