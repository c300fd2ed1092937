//! The command line: selecting a game, messages, reports and missing tools.

use psxtask_testkit::{Game, Outcome};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn a_game_is_chosen_by_flag_then_folder_then_default() {
    let workspace = Game::new(BINARY).file("Cargo.toml", "[workspace]\nmembers = [\"games/*\"]\n");
    for name in ["ant", "bee"] {
        workspace.write(
            &format!("games/{name}/Cargo.toml"),
            format!("[package]\nname = \"{name}\"\n[package.metadata.psx]\n"),
        );
        workspace.write(&format!("games/{name}/assets/scenes/main.toml"), "");
    }
    let checked = |folder: &str, arguments: &[&str]| {
        let outcome = Outcome::of(
            workspace
                .command()
                .arg("check")
                .args(arguments)
                .current_dir(workspace.root().join(folder)),
        );
        outcome.succeeded().stderr.trim().to_owned()
    };
    workspace.run(&["check"]).failed_with("choose a game with -p");
    workspace.run(&["check", "-p", "cat"]).failed_with("the games are: ant, bee");
    assert_eq!(checked("games/bee", &["-p", "ant"]), "Checked ant");
    assert_eq!(checked("..", &["--manifest-path", "game/games/bee/Cargo.toml"]), "Checked bee");
    assert_eq!(checked("games/bee", &["--manifest-path", "Cargo.toml"]), "Checked bee");

    workspace.write(
        "Cargo.toml",
        workspace.read("Cargo.toml") + "[workspace.metadata.psx]\ndefault_game = \"ant\"\n",
    );
    workspace.write(".cargo/config.toml", "[build]\ntarget-dir = \"built\"\n");
    assert_eq!(checked(".", &[]), "Checked ant");
    assert_eq!(checked("games/bee/assets", &[]), "Checked bee");
    assert!(workspace.has("built/psx/bee"));
}

#[test]
fn wrong_usage_exits_with_two() {
    let game = Game::new(BINARY);
    for arguments in [
        &[][..],
        &["nonsense"],
        &["psx", "-j0"],
        &["export", "--disc", "--library"],
        &["new", "x", "--template", "none"],
    ] {
        assert_eq!(game.run(arguments).status, Some(2), "{arguments:?}");
    }
}

#[test]
fn locked_writes_only_in_the_target_folder_and_clean_empties_that() {
    let game = game();
    let before = files(game.root());
    let locked = Messages::of(game.command().args(["psx", "--locked"])).executable();
    game.run(&["clean"]).succeeded();
    assert_eq!(files(game.root()), [before, vec!["target/psx/game/.lock".into()]].concat());

    assert!(psx(&game).executable() == locked);
    for written in
        ["ProjectSettings/LuaClasses.epoksettings", ".luarc.json", ".epok/lua/epok.d.lua"]
    {
        std::fs::remove_file(game.root().join(written)).unwrap();
        assert_eq!(psx(&game).compiled(), [""; 0]);
        assert!(game.has(written), "{written}");
    }
}

#[test]
fn json_messages_carry_diagnostics_of_lua_and_of_cpp() {
    let game = game().file("assets/scripts/tuning.h", "\n#define TUNING 1\nint broken = ;\n");
    let failure = |arguments: &[&str]| -> Vec<Value> {
        let outcome =
            game.run(&[arguments, &["--message-format", "json"]].concat()).failed_with("");
        let messages: Vec<Value> =
            outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(messages.last(), Some(&json!({"reason": "finished", "success": false})));
        let diagnostic = messages.iter().find(|message| message["reason"] == "diagnostic").unwrap();
        ["file", "line", "column", "severity"].map(|key| diagnostic[key].clone()).into()
    };
    assert_eq!(json!(failure(&["psx"])), json!(["assets/scripts/tuning.h", 3, 14, "error"]));
    game.write(MOVER, counter("Mover", 1).replace("+ 1", "+ missing"));
    assert_eq!(json!(failure(&["check"])), json!([MOVER, 4, 31, "error"]));
}

#[test]
fn explain_and_timings_list_what_ran() {
    let game = game();
    game.build();
    game.write(MOVER, counter("Mover", 2));
    let outcome = game.run(&["psx", "--explain", "--timings"]).succeeded();
    let causes = outcome
        .stderr
        .lines()
        .filter_map(|line| line.trim().strip_prefix("Running ")?.split(" (").next());
    let expected = [
        format!("check scripts: {MOVER} changed"),
        format!("generate: {STAGE}/obj/analysis/methods changed"),
        format!("{MOVER_UNIT}: {STAGE}/generated/classes/Mover.cpp changed"),
        format!("link: {STAGE}/obj/Release/generated/classes/Mover.cpp.o changed"),
        format!("check and publish: {STAGE}/obj/linked changed"),
    ];
    assert_eq!(causes.collect::<Vec<_>>(), expected);
    let timed = outcome
        .stderr
        .lines()
        .filter(|line| line.split_whitespace().take(2).all(|word| word.parse::<f64>().is_ok()));
    assert_eq!(
        timed.map(|line| &line[24..]).collect::<Vec<_>>(),
        ["check scripts", "generate", "compile", "link", "check and publish"]
    );
    assert_eq!(outcome.stdout, format!("{}/{STAGE}/game.ps-exe\n", game.root()));
    assert_eq!(game.run(&["psx", "-q"]).stderr, "");
}

#[test]
fn graph_answers_what_uses_a_file_and_what_an_output_needs() {
    let game = game();
    let names = |arguments: &[&str]| -> Vec<String> {
        let graph: Value = serde_json::from_str(
            &game.run(&[&["graph", "--format", "json"], arguments].concat()).succeeded().stdout,
        )
        .unwrap();
        graph["tasks"]
            .as_array()
            .unwrap()
            .iter()
            .map(|task| task["name"].as_str().unwrap().to_owned())
            .collect()
    };
    assert_eq!(
        names(&["--uses", &format!("{STAGE}/generated/classes/Mover.cpp")]),
        [MOVER_UNIT, "link", "check and publish"]
    );
    let needed = names(&["--needs", &format!("{STAGE}/obj/Release/generated/classes/Mover.cpp.o")]);
    assert_eq!((needed[0].as_str(), needed.last().unwrap().as_str()), ("find sources", MOVER_UNIT));
    assert!(
        game.run(&["graph", "--uses", MOVER]).stdout.contains(&format!("\n  reads  {MOVER}\n"))
    );
    let dot = game.run(&["graph", "--format", "dot"]).stdout;
    assert!(
        dot.starts_with("digraph build {") && dot.contains(&format!("  \"{MOVER}\" -> task")),
        "{dot}"
    );
    game.run(&["graph", "--uses", "nothing.txt"]).failed_with("no task reads nothing.txt");
}

#[test]
fn size_accounts_for_all_of_memory_by_class_and_subsystem() {
    let source =
        "volatile char hoard[100000];\nstatic struct Keep { Keep() { hoard[1] = 1; } } keep;\n";
    let mut game = game().file("assets/scripts/hoard.cpp", source);
    let size = |game: &Game| Messages::of(game.command().arg("size")).all("size")[0].clone();
    let report = size(&game);
    let rows = || {
        ["classes", "subsystems"].into_iter().flat_map(|group| report[group].as_object().unwrap())
    };
    let total: u64 = rows()
        .flat_map(|(_, usage)| usage.as_object().unwrap().values())
        .filter_map(Value::as_u64)
        .sum();
    assert_eq!(
        report["budgets"][0],
        json!({"name": "main RAM", "used": total, "capacity": 2 << 20})
    );
    assert!(
        rows().any(|(name, usage)| name.contains("hoard")
            && usage["zeroed"].as_u64().unwrap() / 100 == 1000)
    );

    // Binutils' own count leaves out the stack and the BIOS, and has the 2 KiB header.
    let counted = run(game.root(), "mipsel-linux-gnu-size", &[&format!("{STAGE}/game.elf")]);
    let counted: u64 = counted.last_line().split_whitespace().nth(3).unwrap().parse().unwrap();
    assert!(total.abs_diff(counted - 2048 + (128 << 10)) < 64, "{total} against {counted}");

    game.set("pools = { Mover = 100 }");
    let pool = |report: &Value| report["classes"]["Mover"]["zeroed"].as_u64().unwrap();
    assert!(pool(&size(&game)) > 20 * pool(&report));
    assert!(game.run(&["size"]).stdout.contains("\n  Mover "));
}

#[test]
fn the_receipt_records_the_tools_and_a_pin_warns_of_another() {
    let mut game = game();
    game.build();
    let version =
        run(game.root(), "mipsel-linux-gnu-g++", &["-dumpfullversion"]).last_line().to_owned();
    let receipt: Value =
        serde_json::from_str(&game.read(&format!("{STAGE}/game.receipt.json"))).unwrap();
    assert_eq!(receipt["tools"]["compiler"], version);

    game.set(&format!("compiler_version = \"{}\"", version.split('.').next().unwrap()));
    assert!(!game.run(&["psx"]).succeeded().stderr.contains("warning"));
    game.set("compiler_version = \"1\"");
    for _also_when_fresh in 0..2 {
        assert!(
            game.run(&["psx"])
                .succeeded()
                .stderr
                .contains(&format!("\"1\", but this compiler is {version}"))
        );
    }
}

#[test]
fn the_launcher_setting_lets_ccache_serve_another_folder() {
    let cache = tempfile::tempdir().unwrap();
    let hits_after_building = |folder| {
        let game = game_in(folder).settings("launcher = \"ccache\"");
        let built = Messages::of(
            game.command()
                .arg("psx")
                .env_remove("PSXTASK_LAUNCHER")
                .env("CCACHE_DIR", cache.path()),
        );
        let statistics =
            run(game.root(), "ccache", &["--dir", cache.path().to_str().unwrap(), "--print-stats"])
                .stdout;
        let hits = statistics
            .lines()
            .find_map(|line| line.strip_prefix("direct_cache_hit\t"))
            .unwrap()
            .parse::<usize>()
            .unwrap();
        let preprocessed = statistics
            .lines()
            .find_map(|line| line.strip_prefix("preprocessed_cache_hit\t"))
            .unwrap()
            .parse::<usize>()
            .unwrap();
        (hits + preprocessed, built.compiled().iter().filter(|task| task.ends_with(".cpp")).count())
    };
    assert_eq!(hits_after_building("first").0, 0);
    let (hits, units) = hits_after_building("the second");
    assert_eq!(hits, units);
}

/// The package manager here is a script that makes a `mipsel-none-elf` toolchain appear.
#[test]
fn a_missing_tool_gives_the_command_and_install_runs_it() {
    let game = game();
    let bin = game.root().join("target/bin");
    let path = std::env::var("PATH").unwrap();
    let real = |name: &str| format!("PATH='{path}' exec {name} \"$@\"");
    for name in ["gcc", "g++"] {
        script(
            &game,
            &format!("target/package/mipsel-none-elf-{name}"),
            &real(&format!("ccache mipsel-linux-gnu-{name}")),
        );
    }
    script(&game, "target/package/make", &real("make"));
    script(&game, "target/bin/sudo", "exec \"$@\"");
    script(
        &game,
        "target/bin/apt-get",
        "[ \"$1\" = update ] || /bin/cp target/package/* target/bin",
    );
    let bare = |arguments: &[&str]| {
        Outcome::of(game.command().args(arguments).env("PATH", &bin).env("PSXTASK_LAUNCHER", ""))
    };

    let command = "apt-get install -y --no-install-recommends g++-mipsel-linux-gnu make\n";
    bare(&["check"]).succeeded();
    bare(&["psx"]).failed_with(command);
    let doctor = bare(&["doctor"]).failed_with("cannot find a MIPS C++ compiler, GNU Make").stdout;
    assert!(
        doctor.contains("missing  GNU Make") && doctor.contains("macOS") && doctor.contains("WSL"),
        "{doctor}"
    );

    assert!(bare(&["psx", "--install", "-q"]).succeeded().stderr.contains(command));
    assert!(bare(&["doctor"]).succeeded().stdout.contains("mipsel-none-elf-g++ ("));
}

#[test]
fn a_terminal_shows_progress_and_a_pipe_does_not() {
    let game = game();
    let mut on_terminal = like_the_tool(&game, "script");
    on_terminal.args(["--quiet", "--return", "--command", "\"$TOOL\" psx", "/dev/null"]);
    on_terminal.current_dir(game.root()).env("TOOL", BINARY).env("TERM", "xterm");
    let shown = Outcome::of(&mut on_terminal).succeeded().stdout;
    assert!(shown.contains(" generate ") && shown.contains("\x1b[2K"), "{shown:?}");

    game.write(MOVER, counter("Mover", 2));
    let piped = game.run(&["psx"]).succeeded().stderr;
    assert!(piped.lines().count() == 1 && !piped.contains('\x1b'), "{piped:?}");
}

#[test]
fn a_setting_names_the_emulator_core() {
    let game = game().settings("emulator_core = \"tools/my core.so\"");
    game.run(&["play", "--headless", "--frames", "1"]).failed_with("tools/my core.so");
    game.write("tools/my core.so", std::fs::read(psxtask_emu::find_core().unwrap()).unwrap());
    assert_eq!(game.play(3, "").number("mover", "count"), 3.0);
}
