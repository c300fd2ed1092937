use psxtask_project::inspect::Inspection;
use psxtask_project::{Command, GameFiles, Snapshot, Stale};

use crate::{Game, class, contents};

fn actors(snapshot: &Snapshot) -> Vec<String> {
    let Ok(Inspection::Scene(scene)) = snapshot.inspect(Some("main")) else { panic!("no scene") };
    scene.actors.into_iter().map(|actor| actor.object.name).collect()
}

#[test]
fn a_snapshot_writes_nothing_and_survives_errors() {
    let game = Game::new(&[
        ("assets/scripts/Ant.lua", &class("Ant", "function Ant:tick( end")),
        ("assets/scenes/main.toml", "[[actor]]\nname = \"queen\"\nclass = \"Ant\"\nactive = \n"),
    ]);
    let before = contents(&game.root);
    let snapshot = game.snapshot();
    assert!(snapshot.analysis().diagnostics.has_errors());
    assert!(matches!(snapshot.inspect(Some("Ant")), Ok(Inspection::Class(_))));
    assert_eq!(actors(&snapshot), ["queen"]);
    assert!(snapshot.uses_of("assets/scripts/Ant.lua").any(|found| found.location.line == 3));
    assert!(contents(&game.root) == before && !game.root.join(".epok").exists());
}

#[test]
fn a_snapshot_sees_unsaved_text() {
    let game = Game::new(&[("assets/scenes/main.toml", "")]);
    let files = GameFiles::open(&game.root)
        .with_unsaved("assets/scripts/new/Ant.lua", &class("Ant", ""))
        .with_unsaved("assets/scenes/main.toml", "[[actor]]\nname = \"queen\"\nclass = \"Ant\"\n");
    let snapshot = Snapshot::new(files, game.options.clone()).unwrap();
    assert!(!snapshot.analysis().diagnostics.has_errors());
    assert_eq!(actors(&snapshot), ["queen"]);
}

#[test]
fn a_plan_is_refused_once_a_file_that_it_edits_has_changed() {
    let game = Game::new(&[("assets/a.png", ""), ("assets/fx.toml", "texture = 'assets/a.png'")]);
    let command =
        Command::Move { from: "assets/a.png".into(), to: "assets/b.png".into(), force: false };
    let plan = game.snapshot().plan(&command).unwrap();
    game.write("assets/fx.toml", "texture = 'assets/a.png' # Saved meanwhile.");
    let error = plan.changes.apply(&game.root).unwrap_err();
    assert_eq!(error.downcast_ref(), Some(&Stale { path: "assets/fx.toml".into() }));
    assert!(game.root.join("assets/a.png").exists());
}

#[test]
fn a_class_lists_its_own_properties_and_not_those_that_hold_a_wait() {
    let members = "Ant.legs = 6\n---@async\nfunction Ant:begin_play() epok.wait(1) end";
    let snapshot = Game::new(&[("assets/scripts/Ant.lua", &class("Ant", members))]).snapshot();
    let ant = snapshot.classes().into_iter().find(|class| class.name == "Ant").unwrap();
    assert_eq!(Vec::from_iter(ant.properties.iter().map(|it| &it.name)), ["legs"]);
}
