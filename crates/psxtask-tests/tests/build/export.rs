//! Exports, rebuilt by tools that know nothing of psxtask.

use std::fs;

use camino::Utf8Path;
use psxtask_testkit::{Game, MODES, Outcome, oldest_make, repository};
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

#[test]
fn an_export_replaces_and_removes_only_what_an_earlier_one_wrote() {
    let game = game().script("Old", &counter("Old", 1)).script("Kept", &counter("Kept", 1));
    let export = || game.run(&["export", "--library", "--out", "out"]);
    export().succeeded();
    let mine = ["out/notes.txt", "out/generated/mine.hpp", "out/generated/classes/Kept.cpp"];
    mine.iter().for_each(|path| game.write(path, "mine"));
    for class in ["Old", "Kept"] {
        fs::remove_file(game.root().join(format!("assets/scripts/{class}.lua"))).unwrap();
    }
    // A manifest is only a file, and may name any other.
    let outside = format!("\"files\": {{\"../Cargo.toml\": \"{}\",", hash(&game, "Cargo.toml"));
    game.replace("out/psxtask-export.json", "\"files\": {", &outside);
    export().succeeded();
    assert_eq!(mine.map(|path| game.read(path)), ["mine"; 3]);
    assert!(!game.has("out/generated/classes/Old.cpp") && game.has("Cargo.toml"));

    // Neither a changed file nor one of the user's is overwritten by an export that needs its name.
    let before = game.read("out/generated/classes/Mover.cpp");
    game.write("out/README.md", "mine");
    game.write("assets/scripts/Kept.lua", counter("Kept", 1));
    game.write(MOVER, counter("Mover", 2));
    export().failed_with(": README.md, generated/classes/Kept.cpp;");
    assert_eq!(game.read("out/generated/classes/Mover.cpp"), before);
    assert_eq!(game.read("out/README.md"), "mine");
}

#[test]
fn an_export_that_failed_half_way_is_still_replaced() {
    let game = game();
    let export = || game.run(&["export", "--library", "--out", "out"]);
    export().succeeded();
    // A file where a folder is needed stops the export before it reaches the classes.
    game.write("assets/scripts/more/extra.h", "");
    game.write("out/assets/scripts/more", "mine");
    game.write(MOVER, counter("Mover", 2));
    export().failed_with("cannot create");
    fs::remove_file(game.root().join("out/assets/scripts/more")).unwrap();
    game.write(MOVER, counter("Mover", 77));
    export().succeeded();
    assert!(game.read("out/generated/classes/Mover.cpp").contains("77"));
}

#[test]
fn clean_leaves_what_the_user_put_in_an_export() {
    let game = game();
    game.run(&["export", "--library"]).succeeded();
    game.write("target/psx/game/export/library/notes.txt", "mine");
    game.run(&["clean"]).succeeded();
    assert_eq!(files(&game.root().join("target/psx/game")), [".lock", "export/library/notes.txt"]);
    game.run(&["export", "--library"]).succeeded();
}

fn hash(game: &Game, path: &str) -> String {
    psxtask_graph::Digest::of(game.read(path).as_bytes()).to_string()
}

#[test]
fn the_oldest_make_that_the_manual_names_builds_the_game_and_its_export() {
    let (game, make) = (game().settings("lua_execution = \"vm_bytecode\""), oldest_make());
    let version = run(game.root(), make.as_str(), &["--version"]).stdout;
    let manual = fs::read_to_string(repository().join("docs/configuration.md")).unwrap();
    assert!(manual.contains(&format!("{} or later", version.lines().next().unwrap())), "{version}");

    let path = format!("{}:{}", make.parent().unwrap(), std::env::var("PATH").unwrap());
    let built = Messages::of(game.command().args(["psx", "--release"]).env("PATH", path));
    assert_eq!(built.all("artifact")[0]["tools"]["make"], "GNU Make 4.2");
    game.run(&["export", "--out", "out"]).succeeded();
    let out = game.root().join("out");
    build_tool(&game, &out, &[make.as_str(), "-j2", "LAUNCHER=ccache"]);
    assert!(fs::read(out.join("game.ps-exe")).unwrap() == built.executable());
}

fn game_with_host() -> Game {
    let game = game();
    for name in ["main.cpp", "sdk.mk", "CMakeLists.txt"] {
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
    let manual = fs::read_to_string(repository().join("docs/export.md")).unwrap();
    let (recipe, _) = manual.split_once("```make\n").unwrap().1.split_once("```").unwrap();
    game.write("host/Makefile", recipe.replace("classes/", "../library/") + "include sdk.mk\n");
    for make in ["make", oldest_make().as_str()] {
        let words = [make, "all", "-j2", "CXX=ccache g++", "TARGET=mine", "SRCS=main.cpp"];
        build_tool(&game, &host, &words);
        assert_eq!(run(&host, host.join("game.elf").as_str(), &[]).stdout, "10\n");
        fs::remove_dir_all(game.root().join("library/obj")).unwrap();
        fs::remove_file(host.join("game.elf")).unwrap();
    }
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
