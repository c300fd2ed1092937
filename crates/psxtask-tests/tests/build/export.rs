//! Exports, rebuilt by tools that know nothing of psxtask.

use std::fs;

use camino::Utf8Path;
use psxtask_testkit::{Game, MODES, Outcome, repository};
use serde_json::Value;

use crate::support::*;

/// Runs Make or CMake with the tests' compiler cache.
#[track_caller]
fn build_tool(game: &Game, folder: &Utf8Path, words: &[&str]) -> Outcome {
    let mut command = like_the_tool(game, words[0]);
    command.envs(
        ["CMAKE_C_COMPILER_LAUNCHER", "CMAKE_CXX_COMPILER_LAUNCHER"].map(|name| (name, "ccache")),
    );
    Outcome::of(
        command
            .args(&words[1..])
            .current_dir(folder)
            .env("CCACHE_BASEDIR", game.root().parent().unwrap()),
    )
    .succeeded()
}

#[test]
fn a_game_in_an_awkward_folder_plays_and_its_exports_rebuild_to_the_same_bytes() {
    let mut game = game_in("My Game (é) #2");
    for mode in MODES {
        game.set_mode(mode);
        assert_eq!(game.play(10, "").number("mover", "count"), 10.0, "{mode}");
        let release = Messages::of(game.command().args(["psx", "--release"])).executable();
        let moved = game.root().with_file_name(format!("Moved (é) #{mode}"));
        fs::rename(game.run(&["export"]).succeeded().last_line(), &moved).unwrap();

        let manifest: Value =
            serde_json::from_slice(&fs::read(moved.join("psxtask-export.json")).unwrap()).unwrap();
        let mut listed: Vec<&str> =
            manifest["files"].as_object().unwrap().keys().map(String::as_str).collect();
        listed.push("psxtask-export.json");
        listed.sort_by_key(|path| Utf8Path::new(*path));
        assert_eq!(files(&moved), listed);
        assert!(manifest["tools"]["compiler"].is_string() && listed.contains(&"README.md"));
        assert_eq!(
            fs::read_to_string(moved.join("NOTICES.md")).unwrap().contains("Lua.org"),
            mode != "native_cpp"
        );

        // The cache would hide a difference, so one mode goes without it.
        let launcher = if mode == "vm_bytecode" { "LAUNCHER=" } else { "LAUNCHER=ccache" };
        build_tool(&game, &moved, &["make", "-j2", launcher]);
        assert!(fs::read(moved.join("game.ps-exe")).unwrap() == release, "{mode}");
        build_tool(&game, &moved, &["make", "--question"]);
    }
}

#[test]
fn an_export_builds_with_cmake_and_runs() {
    let mut game = game();
    for mode in ["native_cpp", "vm_source"] {
        game.set_mode(mode);
        game.run(&["export", "--out", "../with cmake"]).succeeded();
        let folder = game.root().with_file_name("with cmake");
        build_tool(&game, &folder, &["cmake", "--preset", "default"]);
        build_tool(&game, &folder, &["cmake", "--build", "--preset", "default", "-j2"]);

        let mut console = psxtask_emu::Console::boot(&psxtask_emu::Boot::executable(
            folder.join("build/game.ps-exe"),
        ))
        .unwrap();
        console.run(60).unwrap();
        assert_eq!(console.word("tuning").unwrap(), 1, "{mode}");
        assert!(console.word("_ZN4epok5world5stateE").unwrap() > 10, "{mode} ticks");
    }
}

#[test]
fn only_an_earlier_export_is_replaced_and_only_by_a_current_build() {
    let game = game().file("notes/mine.txt", "keep me");
    for refused in ["notes", "notes/mine.txt", ".", "..", "assets/out"] {
        assert_eq!(game.run(&["export", "--out", refused]).status, Some(1), "{refused}");
    }
    assert_eq!(files(&game.root().join("notes")), ["mine.txt"]);

    let export = || game.run(&["export", "--out", "out"]);
    export().succeeded();
    let first = game.read("out/generated/classes/Mover.cpp");
    game.write(MOVER, counter("Mover", 2));
    export().succeeded();
    assert!(game.read("out/generated/classes/Mover.cpp") != first);
    game.write(MOVER, "broken");
    export().failed_with("Mover.lua:1:");
}

fn game_with_host() -> Game {
    let game = game();
    for name in ["main.cpp", "Makefile", "CMakeLists.txt"] {
        game.write(
            &format!("host/{name}"),
            fs::read(repository().join("crates/psxtask-tests/tests/build/host").join(name))
                .unwrap(),
        );
    }
    game
}

#[test]
fn the_library_links_into_a_host_program_with_make_and_with_cmake() {
    let game = game_with_host();
    Outcome::of(game.command().args(["export", "--library", "--out", "library"]).env("PATH", ""))
        .succeeded();
    assert!(
        !game.has("library/nugget/nugget") && !game.has("library/runtime/epok/drivers/main.cpp")
    );

    let host = game.root().join("host");
    build_tool(&game, &host, &["make", "-j2", "CXX=ccache g++", "TARGET=mine", "SRCS=main.cpp"]);
    assert_eq!(run(&host, host.join("host").as_str(), &[]).stdout, "10\n");
    build_tool(&game, &host, &["cmake", "-B", "build"]);
    build_tool(&game, &host, &["cmake", "--build", "build", "-j2"]);
    assert_eq!(run(&host, host.join("build/host").as_str(), &[]).stdout, "10\n");
}

#[test]
fn a_cmake_build_runs_the_generator_again_when_a_script_changes() {
    let game = game_with_host()
        .file("host/Psxtask.cmake", fs::read(repository().join("cmake/Psxtask.cmake")).unwrap());
    let host = game.root().join("host");
    build_tool(&game, &host, &["cmake", "-B", "build", &format!("-DGENERATOR={BINARY}")]);
    let count = || {
        build_tool(&game, &host, &["cmake", "--build", "build", "-j2"]);
        run(&host, host.join("build/host").as_str(), &[]).stdout
    };
    assert_eq!(count(), "10\n");

    game.write("assets/scripts/Parent.lua", counter("Parent", 7));
    game.write(MOVER, "local Mover = Parent:extend()\nreturn Mover\n");
    assert_eq!(count(), "70\n");
    assert!(!game.has(".epok"));
}
