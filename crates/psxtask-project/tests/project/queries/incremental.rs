//! An analysis that follows edits is the same as one that reads the whole game.

use std::collections::BTreeSet;

use epok_model::Diagnostic;
use psxtask_build::Analysis;
use psxtask_project::GameFiles;

use super::*;

const DOG: &str = "assets/scripts/Dog.lua";
const BELL: &str = "assets/blueprints/Bell.toml";
const BELL_TEXT: &str = r#"extends = "epok.Actor3D"
[variables]
echo = { type = "ActorRef<Echo>" }
[graphs.ring]
entry = { next = "go" }
go = { node = "call", function = "epok.wait", inputs = { seconds = 1.0 } }
"#;
const ECHO_TEXT: &str = r#"extends = "epok.Actor3D"
[variables]
bell = { type = "ActorRef<Bell>" }
[graphs.answer]
entry = { next = "go" }
other = { node = "get", name = "bell" }
go = { node = "call", method = "ring", inputs = { target = { from = "other" } } }
"#;

/// Each is made, or taken back if it has been.
const EDITS: [(&str, &str, &str); 22] = [
    (GUARD, "local left", "\n\nlocal  left"),
    (GUARD, "- amount", "- true"),
    (GUARD, "--- Walks about.", "--- Walks\n--- around."),
    (GUARD, "speed = 2.5", "speed = false"),
    (GUARD, "Angry = 1", "Angry = 7"),
    (GUARD, "coins = 0,", "gems = 1, coins = 0.5,"),
    (GUARD, "coins = 0,", "bone = Dog.Bone(), coins = 0,"),
    (GUARD, "Const(2.0)", "Const(Dog.FAR)"),
    (GUARD, "Guard.friend = ", "Guard.dog = epok.Const(1)\nGuard.friend =  "),
    (
        GUARD,
        "function Guard:begin_play()",
        "---@async\nfunction  Guard:begin_play() local n = 1 epok.wait(1.0) epok.log(n)",
    ),
    (GUARD, "function Guard:shout", "function Guard:cry"),
    (
        GUARD,
        "Guard.skin = epok.AssetRef(\"Texture\", \"assets/skin",
        "Guard.skin = epok.AssetRef(\"Texture\", \"assets/none",
    ),
    (CAPTAIN, "Guard:extend", "Alarm:extend"),
    (CAPTAIN, "return Captain", "return return"),
    (CAPTAIN, "Captain.dog =", "---@id 11111111-2222-4333-8444-555555555555\nCaptain.dog  ="),
    (DOG, "Const(3.0)", "Const(Guard.REACH)"),
    (DOG, "size = 1", "size = Guard.Loot()"),
    (DOG, "Dog.speed", "Dog.pace"),
    (DOG, "shout() end", "shout() epok.spawn('Captain').mode = 1 end"),
    (ALARM, "guard = { type = \"ActorRef<Guard>", "guard = { type = \"ActorRef<Dog>"),
    (
        BELL,
        "function = \"epok.wait\", inputs = { seconds = 1.0 }",
        "method = \"answer\", inputs = { target = { from = \"other\" } } }\nother = { node = \"get\", name = \"echo\"",
    ),
    (SCENE, "speed = 1", "sped = 1"),
];

fn game() -> Game {
    let game = super::game();
    let members = "Dog.FAR = epok.Const(3.0)\nDog.Bone = epok.Record({ size = 1 })\nDog.speed";
    game.write(DOG, game.read(DOG).replace("Dog.speed", members));
    game.write(BELL, BELL_TEXT);
    game.write("assets/blueprints/Echo.toml", ECHO_TEXT);
    game.assert_has_no_errors();
    game
}

fn whole(game: &Game) -> Analysis {
    Analysis::new(&GameFiles::open(&game.root), &game.options).unwrap()
}

/// Toggles an edit, and gives how many scripts were checked unless it was all of the game.
fn edit(
    game: &Game,
    analysis: &mut Analysis,
    (path, old, new): (&str, &str, &str),
) -> Option<usize> {
    let text = game.read(path);
    game.write(
        path,
        if text.contains(new) { text.replacen(new, old, 1) } else { text.replacen(old, new, 1) },
    );
    let checked = analysis.reread(&GameFiles::open(&game.root), &BTreeSet::from([path.to_owned()]));
    let expected = whole(game);
    if checked.is_none() {
        *analysis = expected;
        return None;
    }
    let is_found = |error: &&Diagnostic| analysis.diagnostics.list.contains(error);
    let mut errors = expected.diagnostics.list.iter().filter(|it| it.is_error());
    // Only that a file is missing, or a prefab wrong, waits for the whole game's checks.
    assert!(
        errors.all(|it| is_found(&it)
            || it.message.contains("none.png")
            || it.location.file.contains("prefabs")),
        "{new}"
    );
    analysis.complete(&GameFiles::open(&game.root));
    assert_eq!(analysis.diagnostics.list, expected.diagnostics.list, "{new}");
    assert!(analysis.registry == expected.registry, "{new}");
    assert!(analysis.scenes == expected.scenes, "{new}");
    assert_eq!(analysis.mentions, expected.mentions, "{new}");
    assert!(format!("{:?}", analysis.bodies) == format!("{:?}", expected.bodies), "{new}");
    checked
}

#[test]
fn edits_alone_and_in_threes_give_what_reading_everything_does() {
    let (game, mut random) = (game(), fastrand::Rng::with_seed(6));
    let mut analysis = whole(&game);
    // These make cycles of records and of constants.
    let cycles = [vec![6, 16], vec![16, 6], vec![7, 15], vec![15, 7]];
    let threes = (0..15).map(|_| random.choose_multiple(0..EDITS.len(), 3));
    for chosen in (0..EDITS.len()).map(|one| vec![one]).chain(cycles).chain(threes) {
        for &index in chosen.iter().chain(chosen.iter().rev()) {
            edit(&game, &mut analysis, EDITS[index]);
        }
        assert!(!analysis.diagnostics.has_errors());
    }
}

#[test]
fn only_what_an_edit_can_affect_is_checked() {
    let game = game();
    let mut analysis = whole(&game);
    let mut checked = |change| edit(&game, &mut analysis, change);
    assert_eq!(checked(EDITS[0]), Some(1));
    assert_eq!(checked((SCENE, "speed = 1", "speed = 8")), Some(0));
    // The subclass, and then also the two others that hold the name.
    assert_eq!(checked((GUARD, "Guard.mode =", "Guard.armour = 1\nGuard.mode  =")), Some(2));
    assert_eq!(checked((GUARD, "speed = 2.5", "speed = epok.Hidden(2.5)")), Some(4));
    assert_eq!(checked((GUARD, "Hidden(2.5)", "Hidden(3.5)")), Some(1));
    assert_eq!(checked(EDITS[12]), None);
}

#[test]
fn a_script_that_stops_parsing_keeps_its_class_for_the_others() {
    let game = game();
    let mut buffers = buffers(&game);
    buffers.set(GUARD, &game.read(GUARD).replace("self.speed", "self."));
    buffers.set(CAPTAIN, &game.read(CAPTAIN).replace("guard:wound", "guard:hurt"));
    buffers.update().unwrap();
    let errors = buffers.diagnostics().filter(|found| found.is_error());
    assert_eq!(
        errors.map(ToString::to_string).collect::<Vec<_>>(),
        [
            "assets/scripts/Captain.lua:6:48: Guard has no method hurt",
            "assets/scripts/Guard.lua:33:1: Expected a name, found `end`",
        ]
    );
}
