use std::fs;
use std::process::Command;

use psxtask_testkit::{Game, Outcome, repository};

use crate::{MAP, class, game, uuid_of};

fn git(game: &Game, arguments: &str) {
    let mut git = Command::new("git");
    git.current_dir(game.root()).args([
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
    ]);
    Outcome::of(git.args(arguments.split(' '))).succeeded();
}

fn check_and_commit(game: &Game) {
    game.run(&["check"]).succeeded();
    git(game, "add assets ProjectSettings .gitattributes");
    git(game, "commit -qm change");
}

fn repository_with(names: &[&str]) -> Game {
    let attributes = fs::read(repository().join(".gitattributes")).unwrap();
    let game = names.iter().fold(game().file(".gitattributes", attributes), |game, name| {
        game.script(name, &class(name))
    });
    git(&game, "init -qb main");
    check_and_commit(&game);
    game
}

#[test]
fn check_records_each_script_once_in_the_order_of_paths() {
    let game = game().script("b/Zebra", &class("Zebra")).script("Ant", &class("Ant"));
    game.write("assets/scripts/a: #1/Odd.LUA", class("Odd"));
    game.run(&["check", "--locked"]).succeeded();
    assert!(!game.has(MAP) && !game.has(".epok") && !game.has(".luarc.json"));
    assert!(game.run(&["inspect", "Ant"]).succeeded().stdout.contains("lua:Ant"));

    game.run(&["check"]).succeeded();
    let map = game.read(MAP);
    let keys: Vec<_> = map.lines().map(|line| line.rsplit_once(':').unwrap().0).collect();
    assert_eq!(
        keys,
        [
            "classes",
            "  assets/scripts/Ant.lua",
            "  \"assets/scripts/a: #1/Odd.LUA\"",
            "  assets/scripts/b/Zebra.lua"
        ]
    );
    let uuid = uuid_of(&game, "Ant.lua").unwrap();
    assert_eq!(uuid.split('-').map(str::len).collect::<Vec<_>>(), [8, 4, 4, 4, 12]);
    assert!(game.run(&["inspect", "Ant"]).succeeded().stdout.contains(&uuid));

    game.write("assets/scenes/main.toml", format!("[[actor]]\nclass = \"{uuid}\"\n"));
    game.run(&["check"]).succeeded();
    assert_eq!(game.read(MAP), map);
}

#[test]
fn recording_uuids_does_not_change_the_executable() {
    let game = game().script("Ant", &class("Ant")).scene("main", "[[actor]]\nclass = \"Ant\"\n");
    let derived = fs::read(game.run(&["psx", "--locked"]).succeeded().last_line()).unwrap();
    assert!(!game.has(MAP));
    let recorded = fs::read(game.build()).unwrap();
    assert!(uuid_of(&game, "Ant.lua").is_some());
    assert!(derived == recorded);
}

#[test]
fn editor_files_are_written_and_the_authors_own_are_kept() {
    let game = game().script("Ant", &class("Ant"));
    game.run(&["check"]).succeeded();
    assert!(game.read(".luarc.json").contains("\"workspace.library\": [\".epok/lua\"]"));
    for example in fs::read_dir(repository().join("examples")).unwrap() {
        let path = example.unwrap().path().join(".luarc.json");
        assert_eq!(fs::read_to_string(&path).unwrap(), game.read(".luarc.json"), "{path:?}");
    }
    game.write(".luarc.json", "{}");
    fs::remove_dir_all(game.root().join(".epok")).unwrap();
    game.run(&["check"]).succeeded();
    assert!(game.read(".epok/lua/epok.d.lua").contains("epok.Actor3D"));
    assert_eq!(game.read(".luarc.json"), "{}");
}

#[test]
fn a_damaged_map_is_reported_and_left_as_it_is() {
    let damaged = "classes:\n  assets/scripts/Ant.lua: 7bb2a7b2\n";
    let game = game().script("Ant", &class("Ant")).script("Bee", &class("Bee")).file(MAP, damaged);
    for command in [
        &["check"][..],
        &["new-class", "Cow"],
        &["mv", "assets/scripts/Ant.lua", "assets/scripts/a/"],
        &["rm", "assets/scripts/Bee.lua"],
    ] {
        game.run(command).failed_with("LuaClasses.epoksettings:2:27: ");
    }
    assert_eq!(game.read(MAP), damaged);
    assert!(
        game.has("assets/scripts/Ant.lua")
            && game.has("assets/scripts/Bee.lua")
            && !game.has("assets/scripts/Cow.lua")
    );
}

#[cfg(unix)]
#[test]
fn every_command_keeps_the_maps_comments_line_ends_mode_and_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let text = |entries: &str| format!("\u{feff}# Ours.\r\nclasses:\r\n{entries}# The end.\r\n");
    let ant = |name| {
        format!("    assets/scripts/{name}.lua: 7bb2a7b2-3a7c-4285-b11e-d6252ac5b7d2 # old\r\n")
    };
    let game = game().script("Ant", &class("Ant")).file("shared/ids", text(&ant("Ant")));
    let real = game.root().join("shared/ids");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    fs::create_dir(game.root().join("ProjectSettings")).unwrap();
    symlink("../shared/ids", game.root().join(MAP)).unwrap();

    game.write("assets/scripts/Bee.lua", class("Bee"));
    game.run(&["check"]).succeeded();
    game.run(&["new-class", "Cow"]).succeeded();
    assert_eq!(game.read("shared/ids").matches("\r\n    assets/scripts/").count(), 3);
    game.run(&["mv", "assets/scripts/Ant.lua", "assets/scripts/Emu.lua"]).succeeded();
    game.run(&["rm", "assets/scripts/Bee.lua"]).succeeded();
    game.run(&["rm", "assets/scripts/Cow.lua"]).succeeded();

    assert_eq!(game.read("shared/ids"), text(&ant("Emu")));
    assert!(game.root().join(MAP).is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn scripts_moved_with_git_keep_their_uuids() {
    let game = repository_with(&["Ant", "Bee", "Cow"]);
    let [ant, bee, cow] = ["Ant.lua", "Bee.lua", "Cow.lua"].map(|script| uuid_of(&game, script));
    fs::create_dir(game.root().join("assets/scripts/hill")).unwrap();
    git(&game, "mv assets/scripts/Ant.lua assets/scripts/hill/Ant.lua");
    git(&game, "mv assets/scripts/Bee.lua assets/scripts/Wasp.lua");
    game.write("assets/scripts/Wasp.lua", class("Wasp"));
    git(&game, "rm -q assets/scripts/Cow.lua");
    game.write("assets/scripts/Dog.lua", "local Dog = epok.Actor2D:extend()\nreturn Dog\n");
    game.run(&["check"]).succeeded();

    assert_eq!([uuid_of(&game, "hill/Ant.lua"), uuid_of(&game, "Wasp.lua")], [ant, bee]);
    assert_eq!([uuid_of(&game, "Ant.lua"), uuid_of(&game, "Bee.lua")], [None, None]);
    assert_ne!(uuid_of(&game, "Dog.lua"), cow);
    assert_eq!(uuid_of(&game, "Cow.lua"), cow, "an entry outlives a file that may come back");
}

#[test]
fn branches_that_add_neighbouring_scripts_merge() {
    let game = repository_with(&["Ant"]);
    let mut added = Vec::new();
    for name in ["Bee", "Cow"] {
        git(&game, &format!("checkout -qb {name} main"));
        game.write(&format!("assets/scripts/{name}.lua"), class(name));
        check_and_commit(&game);
        added.push(uuid_of(&game, &format!("{name}.lua")));
    }
    git(&game, "merge -q --no-edit Bee");
    game.run(&["check"]).succeeded();
    assert_eq!(added, [uuid_of(&game, "Bee.lua"), uuid_of(&game, "Cow.lua")]);
}

#[cfg(unix)]
#[test]
fn links_are_refused_and_editors_files_are_passed_over() {
    let game = game().script("Ant", &class("Ant")).file("elsewhere/Bee.lua", class("Bee"));
    for name in
        [".Ant.lua.swp", "Ant.lua~", "#Ant.lua#", "._Ant.lua", "Ant.lua.bak", "Ant.lua.orig"]
    {
        game.write(&format!("assets/scripts/{name}"), [0xff, 0]);
    }
    let link = |target, name: &str| {
        std::os::unix::fs::symlink(target, game.root().join("assets/scripts").join(name)).unwrap()
    };
    link("someone@host.123", ".#Ant.lua");
    game.run(&["check"]).succeeded();

    link("../../elsewhere/Bee.lua", "Bee.lua");
    game.write(
        "assets/scripts/Cow.lua",
        b"local Cow = epok.Actor3D:extend()\n-- caf\xe9\nreturn Cow\n",
    );
    let expected = [
        "assets/scripts/Bee.lua:1:1: Symbolic links inside assets/scripts are not supported",
        "assets/scripts/Cow.lua:2:7: This file is not UTF-8 text",
    ];
    assert_eq!(game.run(&["check"]).failed_with("Bee").diagnostics(), expected);
}
