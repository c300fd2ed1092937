//! The ways in which incremental builds go wrong, where one process at a time is enough.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::time::{Duration, SystemTime};

use psxtask_testkit::{Game, Outcome};

use crate::support::*;

fn modified(game: &Game, path: &str) -> SystemTime {
    fs::metadata(game.root().join(path)).unwrap().modified().unwrap()
}

fn set_modified(game: &Game, path: &str, time: SystemTime) {
    File::open(game.root().join(path)).unwrap().set_modified(time).unwrap();
}

#[track_caller]
fn assert_explains(command: &mut std::process::Command, cause: &str) {
    let outcome = Outcome::of(command.args(["psx", "--explain"])).succeeded();
    assert!(outcome.stderr.contains(cause), "expected `{cause}` in:\n{}", outcome.stderr);
}

#[test]
fn an_edit_that_keeps_the_size_and_the_timestamp_is_seen() {
    let game = game();
    game.build();
    for step in [2, 3] {
        let time = modified(&game, MOVER);
        game.write(MOVER, counter("Mover", step));
        set_modified(&game, MOVER, time);
        assert_eq!(assert_right(&game).compiled(), [MOVER_UNIT]);
    }
}

#[test]
fn an_older_file_and_a_future_one_are_built_and_then_settle() {
    let (game, year) = (game(), Duration::from_secs(365 * 24 * 3600));
    game.build();
    for (step, time) in [(2, SystemTime::now() - year), (3, SystemTime::now() + year)] {
        game.write(MOVER, counter("Mover", step));
        set_modified(&game, MOVER, time);
        assert_eq!(assert_right(&game).compiled(), [MOVER_UNIT]);
    }
}

#[test]
fn work_stops_where_an_output_is_unchanged() {
    let game = game();
    game.build();
    let unit = format!("{STAGE}/generated/classes/Mover.cpp");
    let (before, exe_before) =
        (modified(&game, &unit), modified(&game, &format!("{STAGE}/game.ps-exe")));

    set_modified(&game, MOVER, SystemTime::now());
    game.write("assets/scripts/.Mover.lua.swp", "");
    game.write("assets/scripts/Mover.lua~", "");
    assert_eq!(psx(&game).tasks(), [""; 0]);

    game.write(MOVER, counter("Mover", 1) + "-- a remark\n");
    assert_eq!(psx(&game).tasks(), ["check scripts"]);
    assert_eq!(
        (modified(&game, &unit), modified(&game, &format!("{STAGE}/game.ps-exe"))),
        (before, exe_before)
    );
}

#[test]
fn a_damaged_or_deleted_output_is_rebuilt() {
    let game = game();
    let expected = psx(&game).executable();
    let outputs = [
        "game.ps-exe",
        "game.elf",
        "game.json",
        "Makefile",
        "obj/linked",
        "obj/plan.bin",
        "obj/analysis/classes",
        "obj/analysis/methods",
        "data/bundle.bin",
        "generated/classes/Mover.cpp",
        "obj/Release/generated/classes/Mover.cpp.o",
        "runtime/epok/core/actor.hpp",
        "../toolchain.json",
    ];
    for output in outputs.map(|output| game.root().join(STAGE).join(output)) {
        let original = fs::read(&output).unwrap();
        fs::write(&output, vec![b'?'; original.len()]).unwrap();
        assert!(
            psx(&game).executable() == expected && fs::read(&output).unwrap() == original,
            "{output} damaged"
        );
        fs::remove_file(&output).unwrap();
        assert!(
            psx(&game).executable() == expected && fs::read(&output).unwrap() == original,
            "{output} deleted"
        );
    }
    game.write(
        &format!("{STAGE}/assets/scripts/native/tuning.h"),
        "#error a stray file in the stage",
    );
    assert_right(&game);
}

#[test]
fn headers_are_followed_as_they_come_go_and_shadow_each_other() {
    let game = game();
    let first = psx(&game).executable();

    game.write("assets/scripts/tuning.h", "#include \"more.h\"\n#define TUNING MORE\n");
    game.write("assets/scripts/more.h", "#define MORE 2\n");
    let included = assert_right(&game).executable();
    game.write("assets/scripts/more.h", "#define MORE 3\n");
    assert!(first != included && included != assert_right(&game).executable());

    // A header beside the source comes before the one on the include path.
    game.write("assets/scripts/native/tuning.h", "#define TUNING 1\n");
    assert!(assert_right(&game).executable() == first);
    game.write("assets/scripts/tuning.h", "#define TUNING 2\n");
    for gone in ["native/tuning.h", "more.h"] {
        fs::remove_file(game.root().join("assets/scripts").join(gone)).unwrap();
    }
    assert!(assert_right(&game).executable() == included);

    fs::remove_file(game.root().join("assets/scripts/tuning.h")).unwrap();
    game.run(&["psx"]).failed_with("tuning.h");
    assert!(executables(&game).is_empty());
}

#[test]
fn a_truncated_dependency_file_hides_no_header() {
    let game = game();
    let first = psx(&game).executable();
    let stage = game.root().join(STAGE);
    let depfile = files(&stage)
        .into_iter()
        .find(|path| path.as_str().contains("tuning") && path.extension() == Some("d"));
    File::options().write(true).open(stage.join(depfile.unwrap())).unwrap().set_len(30).unwrap();
    game.write("assets/scripts/tuning.h", "#define TUNING 2\n");
    assert!(assert_right(&game).executable() != first);
}

#[test]
fn a_deleted_or_renamed_source_leaves_nothing_behind() {
    let game = game().script("Extra", &counter("Extra", 5));
    let first = psx(&game).executable();
    let scripts = game.root().join("assets/scripts");
    fs::rename(scripts.join("native/tuning.cpp"), scripts.join("renamed.cpp")).unwrap();
    fs::remove_file(scripts.join("Extra.lua")).unwrap();
    assert_right(&game);
    fs::remove_file(scripts.join("renamed.cpp")).unwrap();
    assert!(assert_right(&game).executable() != first);
    let is_left = |path: &&camino::Utf8PathBuf| {
        ["Extra", "renamed", "tuning.cpp"].iter().any(|name| path.as_str().contains(name))
    };
    assert_eq!(files(&game.root().join(STAGE)).iter().find(is_left), None);
}

#[test]
fn flags_and_the_environment_rebuild_and_are_named() {
    let mut game =
        game().file("assets/scripts/tuning.h", "#ifndef TUNING\n#define TUNING 1\n#endif\n");
    let first = psx(&game).executable();
    assert_explains(game.command().env("PSXTASK_CXXFLAGS", "-DTUNING=2"), "cxxflags changed");
    assert!(fs::read(game.root().join(STAGE).join("game.ps-exe")).unwrap() != first);
    assert_explains(game.command().env("CPATH", "/nowhere"), "CPATH changed (`` -> `/nowhere`)");

    // These are meant for the host's compiler and for some other Make.
    let foreign = [
        ("CXXFLAGS", "-march=native"),
        ("CXX", "false"),
        ("PREFIX", "/usr"),
        ("BUILD", "x"),
        ("MAKEFLAGS", "-n"),
    ];
    assert!(Messages::of(game.command().arg("psx").envs(foreign)).executable() == first);

    game.set("frame_rate = 30");
    assert_explains(&mut game.command(), "generate: frame_rate changed (`60` -> `30`)");
    assert_right(&game);
}

#[test]
fn a_flag_reaches_the_compiler_as_it_was_written() {
    let text = r#"a $(b) $c #d 'e' `f`; \\"#;
    let source = format!("static_assert(__builtin_strcmp(TEXT, \"{text}\") == 0);\n");
    let game = game()
        .file("assets/scripts/text.cpp", source)
        .settings(&format!("cxxflags = ['''-DTEXT=\"{text}\"''']"));
    assert!(game.build().is_file());
}

#[test]
fn an_asset_setting_rebuilds_and_is_named() {
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, 8, 8);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[200; 8 * 8 * 3]).unwrap();
    let scene = "[[actor]]\nname = \"hud\"\nclass = \"UIActor\"\n[[actor.component]]\nclass = \"ImageComponent\"\n\
                 properties = { texture = \"assets/hud.png\" }\n";
    let game = game().file("assets/hud.png", picture).scene("main", scene);
    let first = psx(&game).executable();
    game.write("assets/hud.png.toml", "depth = 16\n");
    assert_explains(&mut game.command(), "assets/hud.png.toml is new");
    assert!(assert_right(&game).executable() != first);
}

#[test]
fn another_compiler_or_another_xtask_rebuilds_and_is_named() {
    let game = game().settings("toolchain_prefix = \"my tools/psx-\"");
    let wrap = |name: &str, extra: &str| {
        script(
            &game,
            &format!("my tools/psx-{name}"),
            &format!("exec ccache mipsel-linux-gnu-{name} \"$@\" {extra}"),
        )
    };
    wrap("gcc", "");
    wrap("g++", "");
    let command = || {
        let mut command = game.command();
        command.env("PSXTASK_LAUNCHER", "");
        command
    };
    Messages::of(command().arg("psx"));
    wrap("g++", "# a new release");
    assert_explains(&mut command(), &format!("{MOVER_UNIT}: my tools/psx-g++ changed"));

    run(
        game.root(),
        "sh",
        &["-c", "cp \"$0\" target/xtask && echo changed >> target/xtask", BINARY],
    );
    let mut xtask = std::process::Command::new(game.root().join("target/xtask"));
    assert_explains(
        xtask.current_dir(game.root()).env("PSXTASK_LAUNCHER", "").env_remove("CARGO_TARGET_DIR"),
        "generate: the build tool changed",
    );
}

#[test]
fn a_cut_state_or_receipt_costs_only_time() {
    let game = game();
    game.build();
    for (step, eighths) in [(2, 0), (3, 3), (4, 7)] {
        for file in ["state", "native_cpp-dev.receipt"] {
            let file = File::options()
                .write(true)
                .open(game.root().join("target/psx/game").join(file))
                .unwrap();
            file.set_len(file.metadata().unwrap().len() * eighths / 8).unwrap();
        }
        game.write(MOVER, counter("Mover", step));
        assert_right(&game);
    }
}

#[test]
fn a_project_that_is_linked_to_moved_or_copied_has_no_work() {
    let game = game();
    let exe = game.build();
    let [link, moved, copied] =
        ["link", "moved", "copied"].map(|name| game.root().with_file_name(name));
    symlink(game.root(), &link).unwrap();
    let through_link = Messages::of(game.command().args([
        "psx",
        "--manifest-path",
        link.join("Cargo.toml").as_str(),
    ]));
    assert_eq!(
        (through_link.tasks().len(), &through_link.all("artifact")[0]["executable"]),
        (0, &exe.as_str().into())
    );

    fs::rename(game.root(), &moved).unwrap();
    run(&moved, "cp", &["-R", ".", copied.as_str()]);
    for root in [moved, copied] {
        let messages =
            Messages::of(game.command().arg("psx").current_dir(root.join("assets/scripts")));
        assert_eq!(messages.tasks(), [""; 0]);
        assert_eq!(
            messages.all("artifact")[0]["executable"],
            root.join(STAGE).join("game.ps-exe").as_str()
        );
    }
}

#[test]
fn awkward_names_build_like_plain_ones() {
    let header = "assets/scripts/a b#$(é)/my $x #1 (é).h";
    let game = game_in("it's $HOME `a` \"b\" #1 (é) a=b;c%")
        .file(header, "#define TUNING 1\n")
        .file("assets/scripts/tuning.h", format!("#include \"{header}\"\n"))
        .file("assets/scripts/a b#$(é)/my $y: #2 (é).cpp", "volatile int unused;\n");
    let first = assert_right(&game).executable();
    game.write(header, "#define TUNING 2\n");
    assert!(assert_right(&game).executable() != first);
}
