//! `ide`.

use serde_json::{Value, json};

use crate::support::*;

const TASKS: &str = "\u{feff}{\r\n  // mine\r\n  \"version\": \"2.0.0\",\r\n  \"tasks\": [\r\n    { \"label\": \"psx: game\", \"command\": \"my own\" },\r\n  ],\r\n}\r\n";

#[test]
fn configurations_are_added_to_what_the_user_has() {
    let game =
        game().file(".vscode/tasks.json", TASKS).file(".run/play-game.run.xml", "mine").file(
            "compile_commands.json",
            r#"[{"directory": "/", "file": "mine.c", "command": "cc mine.c"}]"#,
        );
    let written = [
        "compile_commands.json",
        ".vscode/tasks.json",
        ".vscode/launch.json",
        ".run/export-game.run.xml",
        ".run/play-game.run.xml",
        ".vscode/settings.json",
    ];
    let vsix = game.run(&["ide"]).succeeded().last_line().to_owned();
    let first = written.map(|path| game.read(path));
    game.run(&["ide"]).succeeded();
    assert_eq!(written.map(|path| game.read(path)), first);

    let [commands, tasks, launch, export, play, settings] = first;
    assert!(
        commands.contains("cc mine.c")
            && play == "mine"
            && export.contains("psxtask export -p game")
    );
    assert!(
        tasks.contains("// mine") && tasks.contains("my own") && tasks.contains("\"export: game\""),
        "{tasks}"
    );
    assert_eq!(tasks.matches("\"psx: game\"").count(), 1);
    let launch: Value = serde_json::from_str(&launch).unwrap();
    assert_eq!(
        launch["configurations"][2]["program"],
        "${workspaceFolder}/target/psx/game/debug.elf"
    );

    let settings: Value = serde_json::from_str(&settings).unwrap();
    let listed = json!([{"name": "game", "folder": ".", "command": ["psxtask"]}]);
    assert_eq!(settings["psxtask.games"], listed);

    // VS Code provides the one module that the package lacks.
    run(game.root(), "unzip", &["-q", &vsix, "-d", "target/vsix"]);
    let package: Value =
        serde_json::from_str(&game.read("target/vsix/extension/package.json")).unwrap();
    assert_eq!(package["contributes"]["debuggers"][0]["type"], launch["configurations"][0]["type"]);
    let resolve = "require.resolve('vscode-languageclient/node'); require.resolve('.')";
    run(&game.root().join("target/vsix/extension"), "node", &["-e", resolve]);

    game.write(".vscode/launch.json", "{ unfinished");
    game.run(&["ide"]).failed_with("launch.json");
    assert_eq!(game.read(".vscode/launch.json"), "{ unfinished");
}

#[test]
fn clangd_accepts_the_commands_and_the_matcher_reads_a_diagnostic() {
    let header = "#pragma once\n#include \"epok.hpp\"\nclass EPOK_CLASS(Blueprintable) Sentry : public epok::Actor3D {\npublic:\n    \
                  EPOK_PROPERTY(EditAnywhere) epok::Fixed health = 100.0;\n};\nstatic_assert(sizeof(void*) == 4);\n";
    let game = game().file("assets/scripts/Sentry.hpp", header);
    game.run(&["ide"]).succeeded();
    for file in [
        "assets/scripts/Sentry.hpp",
        "assets/scripts/native/tuning.cpp",
        &format!("{STAGE}/generated/classes/Mover.cpp"),
    ] {
        let log =
            run(game.root(), "clangd", &[&format!("--check={file}"), "--check-lines=1"]).stderr;
        assert!(log.contains("Compile command from CDB") && log.contains(" 0 errors"), "{log}");
    }

    let tasks: Value = serde_json::from_str(&game.read(".vscode/tasks.json")).unwrap();
    let pattern = tasks["tasks"][0]["problemMatcher"]["pattern"]["regexp"].as_str().unwrap();
    game.write(MOVER, counter("Mover", 1).replace("+ 1", "+ missing"));
    game.write("target/log", game.run(&["check"]).stderr);
    let matched = run(game.root(), "grep", &["-P", pattern, "target/log"]).stdout;
    assert!(
        matched.starts_with("assets/scripts/Mover.lua:4:31: ") && matched.lines().count() == 1,
        "{matched}"
    );
}
