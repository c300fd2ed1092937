//! Hover, definitions, uses and renames.

use epok_compiler::find_word;
use epok_model::Location;
use psxtask_project::{ChangeSet, Command, Refusal};

use super::*;
use crate::contents;

fn rename(game: &Game, path: &str, marked: &str, name: &str) -> Result<ChangeSet, Refusal> {
    let Location { line, column, .. } =
        Location::of_offset(path, &game.read(path), offset(game, path, marked));
    game.run(&Command::Rename { path: path.into(), line, column, name: name.into() })
}

#[test]
fn a_name_tells_what_it_is_and_where_it_is_declared() {
    let game = game();
    let snapshot = game.snapshot();
    let queries = snapshot.queries();
    for (path, marked, summary, file, declaration) in [
        (SCENE, "{ |speed = 1", "Guard.speed: Fixed = 2.5", GUARD, "Guard.|speed ="),
        (SCENE, "\"|Angry", "Guard.Mode.Angry = 1", GUARD, "|Angry = 1"),
        (SCENE, "dog = \"|rex", "rex: Dog", SCENE, "name = \"|rex"),
        (CAPTAIN, "= Guard|:extend", "class Guard : epok.Actor3D", GUARD, "local |Guard"),
        (
            CAPTAIN,
            "guard:|wound",
            "Guard:wound(amount: Int32, mood: Guard.Mode): Bool",
            GUARD,
            ":|wound",
        ),
        (CAPTAIN, "do |guard", "guard: ActorRef<Guard>", CAPTAIN, "for |guard"),
        (CAPTAIN, "super.|shout", "Guard:shout()", GUARD, ":|shout"),
        (CAPTAIN, "\"|cave", "assets/scenes/cave.toml", "assets/scenes/cave.toml", "|"),
        (GUARD, "= |left", "left: Int32", GUARD, "local |left"),
        (GUARD, "< |LIMIT", "local LIMIT: Int32 = 3", GUARD, "local |LIMIT"),
        (GUARD, "assets/|skin", "assets/skin.png", "assets/skin.png", "|"),
        (ALARM, "Guard.|REACH", "Guard.REACH: Fixed = 2.0", GUARD, "Guard.|REACH ="),
        (ALARM, "from = \"|who", "who: get node", ALARM, "|who ="),
    ] {
        let (_, symbol) = queries.symbol_at(path, offset(&game, path, marked)).expect(marked);
        let place = queries.definition(&symbol).unwrap();
        assert_eq!(
            (&*symbol.summary, &*place.path, place.span.start),
            (summary, file, offset(&game, file, declaration))
        );
    }
}

#[test]
fn the_engines_names_lead_into_its_headers() {
    let game = game();
    let body = "function Dog:bark()\nself:destroy()\nepok.input.held(epok.Button.Cross)\n\
                epok.component(self, 'epok.Body3D').velocity.y = 1.0\nend\nreturn Dog";
    let path = "assets/scripts/Dog.lua";
    game.write(path, game.read(path).replace("return Dog", body));
    let snapshot = game.snapshot();
    let queries = snapshot.queries();
    for (marked, before, after) in [
        ("|Actor3D", ") ", "Actor3D : public"),
        ("|destroy", "void ", "destroy()"),
        ("|held", "bool ", "held("),
        ("|Button", " ", "Button : uint32_t {"),
        ("|Cross", " ", "Cross"),
        ("|velocity", "Vector3 ", "velocity"),
    ] {
        let (_, symbol) = queries.symbol_at(path, offset(&game, path, marked)).expect(marked);
        let place = queries.definition(&symbol).unwrap();
        let header = queries.text(&place.path).unwrap();
        let (above, below) = header.split_at(place.span.start);
        assert!(above.ends_with(before) && below.starts_with(after), "{marked}: {below:.80}");
    }
}

#[test]
fn a_rename_rewrites_every_use_and_no_namesake() {
    let game = game();
    let before = contents(&game.root);
    for (path, marked, old) in [
        (CAPTAIN, "Captain.|speed", "speed"),
        (ALARM, "\"|shout", "shout"),
        (SCENE, "|friend", "friend"),
        (SCENE, "|Angry", "Angry"),
        (SCENE, "|coins", "coins"),
        (GUARD, "|Mode", "Mode"),
        (GUARD, "|Loot", "Loot"),
        (GUARD, "|REACH", "REACH"),
        (GUARD, "|LIMIT", "LIMIT"),
        (GUARD, "- |amount", "amount"),
        (GUARD, "|left", "left"),
        (ALARM, "|yell", "yell"),
        (ALARM, "|level", "level"),
        (SCENE, "\"|rex", "rex"),
    ] {
        let undo = rename(&game, path, marked, "renamed").expect(marked);
        for (file, text) in FILES {
            let respelt = |line: &str| {
                let mut line = line.to_owned();
                let uses: Vec<_> =
                    find_word(&line, old).filter(|_| !line.ends_with("other\n")).collect();
                uses.into_iter()
                    .rev()
                    .for_each(|at| line.replace_range(at..at + old.len(), "renamed"));
                line
            };
            assert_eq!(
                game.read(file),
                text.split_inclusive('\n').map(respelt).collect::<String>(),
                "{old}"
            );
        }
        undo.apply(&game.root).unwrap();
        assert_eq!(contents(&game.root), before);
    }
}

#[test]
fn renamed_classes_members_and_scenes_keep_their_identities() {
    let game = game();
    psxtask_project::record_identities(&game.root, &[GUARD.into()]).unwrap();
    let ids = |class: &str| {
        let snapshot = game.snapshot();
        let class = snapshot.analysis().registry.class(class).unwrap();
        (class.id.clone(), class.properties[0].id.clone())
    };
    let before = ids("Guard");
    rename(&game, ALARM, "<|Guard>", "Sentry").unwrap();
    rename(&game, SCENE, "|speed", "pace").unwrap();
    rename(&game, CAPTAIN, "|cave", "mine").unwrap();
    game.assert_has_no_errors();
    assert_eq!(ids("Sentry"), before);
    assert_eq!(game.snapshot().analysis().sources.scene_order, ["main", "mine"]);
}

#[test]
fn a_rename_that_would_change_the_game_is_refused() {
    let game = game();
    let before = contents(&game.root);
    for (path, marked, name, reason) in [
        (GUARD, "|speed =", "end", "not a usable name"),
        (GUARD, "|speed =", "skin", "declared twice"),
        (GUARD, "|speed =", "dog", "cannot become dog"),
        (GUARD, "|left", "LIMIT", "already means something"),
        (GUARD, "|shout", "on_enable", "already means something"),
        (GUARD, "|begin_play", "start", "belongs to the engine"),
        (GUARD, "epok.|tween", "ease", "belongs to the engine"),
        (GUARD, "|Guard", "Dog", "already exists"),
        (GUARD, "|Walks", "Runs", "nothing is named"),
    ] {
        let refusal = rename(&game, path, marked, name).expect_err(marked);
        assert!(refusal.message.contains(reason), "{refusal}");
    }
    assert_eq!(contents(&game.root), before);

    game.write(CAPTAIN, game.read(CAPTAIN).replace("self.dog.speed", "nobody.speed"));
    let refusal = rename(&game, GUARD, "|speed =", "pace").unwrap_err();
    assert!(
        refusal.message.starts_with("assets/scripts/Captain.lua:7:12 may name speed"),
        "{refusal}"
    );
    rename(&game, GUARD, "|left", "rest").unwrap();
}
