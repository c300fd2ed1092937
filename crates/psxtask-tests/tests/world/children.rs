//! Prefabs with children: placing, spawning, destroying, breaking off and reloading.

use psxtask_emu::{Boot, Launch, Recording, Session, State};
use psxtask_testkit::Game;
use serde_json::json;

use crate::game;

fn launch(game: &Game, name: &str, input: &str) -> Launch {
    let (built, copy) = (game.build(), game.root().join(format!("target/{name}.ps-exe")));
    for extension in ["ps-exe", "elf", "json"] {
        std::fs::copy(built.with_extension(extension), copy.with_extension(extension)).unwrap();
    }
    let launch = Launch::new(Boot::executable(&copy), &copy.with_extension("json")).unwrap();
    Launch { input: Recording::parse("input", input).unwrap(), ..launch }
}

fn names(state: &State, start: &str) -> Vec<String> {
    let names = state.actors.iter().map(|actor| actor.object.name.clone());
    names.filter(|name| name.starts_with(start)).collect()
}

#[test]
fn children_come_and_go_with_their_owner_unless_they_break_off() {
    let game = game("armoury");
    let input = "2 0 Cross\n3 0\n4 0 Circle\n10 0 Square\n60 0 Cross\n";
    let mut session = Session::start(&launch(&game, "first", input), |_| {}).unwrap();
    session.step(3).unwrap();
    let state = session.state().unwrap();
    let get = |object, path| state.get(object, path).unwrap();
    assert_eq!(
        names(&state, "hero"),
        ["hero", "hero.sword", "hero.sword.gem", "hero.banner", "hero.shield"]
    );
    for (knight, damage) in [("hero", 5), ("Knight#7", 1), ("Knight#1", 1)] {
        let sword = format!("{knight}.sword");
        let of_sword = |path| state.get(&sword, path).unwrap();
        assert_eq!([get(knight, "weapon"), of_sword("wielder")], [json!(sword), json!(knight)]);
        assert_eq!(of_sword("damage"), damage);
        // Its body rests, and it does not meet the collider around it.
        assert_eq!([of_sword("position"), of_sword("meetings")], [json!([1, 1, 0]), json!(0)]);
    }
    let banner = state.actors.iter().find(|it| it.object.name == "Knight#1.banner").unwrap();
    assert_eq!((banner.parent.as_deref(), &banner.attached_to), (Some("Knight#1"), &None));

    // The hero takes its children along. The spawned knight drops its sword, which falls.
    session.step(56).unwrap();
    let state = session.state().unwrap();
    assert!(names(&state, "hero").is_empty() && names(&state, "Knight#1").is_empty());
    assert_eq!(names(&state, "Sword"), ["Sword#1", "Sword#1.gem"]);
    assert_eq!(state.get("Sword#1", "position").unwrap(), json!([11, -1, 0]));

    // A reload makes the dropped sword again, and leaves the next knight its own.
    session.step(3).unwrap();
    let before = session.state().unwrap();
    game.replace("assets/prefabs/Knight.toml", "[0, 7, 0]", "[0, 8, 0]");
    game.replace(
        "assets/scenes/main.toml",
        "name = \"floor\"",
        "name = \"floor\"\nchild = [{ class = \"Actor3D\" }]",
    );
    let mut session = session.resume_in(&launch(&game, "second", input), |_| {}).unwrap();
    let after = session.state().unwrap();
    let sorted = |state: &State, start| {
        let mut names = names(state, start);
        names.sort();
        names
    };
    assert_eq!(sorted(&after, "Knight#1"), sorted(&before, "Knight#1"));
    assert_eq!((names(&after, "Knight#8").len(), after.actors.len()), (4, before.actors.len() + 1));
    assert_eq!(after.get("Sword#1", "position").unwrap(), json!([11, -1, 0]));
    assert_eq!(after.get("Knight#1", "weapon").unwrap(), "Knight#1.sword");
    assert_eq!(after.get("Knight#1.banner", "position.y").unwrap(), 8);
}

#[test]
fn mistakes_in_children_are_reported_where_they_are() {
    let game = game("armoury");
    let shown = game.run(&["inspect", "Knight"]).succeeded().stdout;
    assert!(shown.contains("child sword.gem: epok.Actor3D"), "{shown}");
    game.run(&["mv", "assets/scripts/Sword.lua", "assets/scripts/Blade.lua"]).succeeded();
    assert!(game.read("assets/prefabs/Knight.toml").contains("class = \"Blade\""));

    let child = |lines: &str| format!("extends = \"Knight\"\n[[child]]\n{lines}\n");
    for (class, lines) in [
        ("A", "class = \"A\""),
        ("B", "name = \"swrod\""),
        ("C", "name = \"sword\"\nclass = \"Knight\""),
        ("D", "name = \"owner\"\nclass = \"Actor3D\""),
        ("E", "name = \"sword\"\nproperties.wielder = \"hero\""),
        ("G", "name = \"banner\"\ninside = \"sword\"\nparent = \"owner\""),
    ] {
        game.write(&format!("assets/prefabs/{class}.toml"), child(lines));
    }
    let many = "[[child]]\nclass = \"Actor3D\"\n".repeat(256);
    game.write("assets/prefabs/F.toml", format!("extends = \"Actor3D\"\n{many}"));
    let outcome = game.run(&["check"]);
    assert_eq!(
        outcome.diagnostics().into_iter().map(|line| line.to_string()).collect::<Vec<_>>(),
        [
            "assets/prefabs/A.toml:3:9: A would be a child of itself",
            "assets/prefabs/B.toml:3:8: Unknown child swrod",
            "assets/prefabs/C.toml:4:9: sword is a Blade",
            "assets/prefabs/D.toml:3:8: A child cannot be named `owner`",
            "assets/prefabs/E.toml:4:22: Unknown actor hero",
            "assets/prefabs/F.toml:513:9: An actor has at most 255 children, with theirs",
            "assets/prefabs/G.toml:5:10: `inside` already gives this actor's `parent`",
        ]
    );
}
