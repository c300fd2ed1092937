//! What `--watch` carries over. With no display it plays on unseen.

use psxtask_testkit::{Game, MODES, Running};
use serde_json::{Value, json};

use crate::{HERO, game};

const SCENE: &str = "assets/scenes/main.toml";

fn watch(game: &Game, input: &str) -> Running {
    game.write("target/input.txt", input);
    let arguments = "play --watch --input target/input.txt --dump-state target/state.json";
    Running::start(game.command().args(arguments.split(' ')))
}

fn final_state(game: &Game, mut play: Running) -> Value {
    play.terminate();
    assert_eq!(play.finish(), Some(0));
    serde_json::from_str(&game.read("target/state.json")).unwrap()
}

#[test]
fn the_game_keeps_what_it_changed_and_takes_the_rest() {
    for mode in MODES {
        let mut game = game("arena");
        game.set_mode(mode);
        let mut play = watch(&game, "2 0 Start\n5 0 Right Circle\n20 0 Cross\n21 0");
        play.wait_for_log("scored 1");

        let hero = game
            .read(HERO)
            .replace("score = 0", "score = 100")
            .replace("speed = 2.0", "speed = 8.0");
        let hero = hero.replace("Calm = 0, Bold = 1", "Calm = 0, Shy = 1, Bold = 2");
        let hero = hero.replace("Hero.lives = 3", "Hero.fresh = 4\nHero.lives = 3");
        game.write(
            HERO,
            hero.replace(
                "    self.leaning =",
                "    self.fresh = epok.store.get_int(\"keys\", 0)\n    self.leaning =",
            ),
        );
        let tick = play.wait_for("reloaded")["tick"].as_u64().unwrap();
        assert!(tick > 20, "the clock went back to {tick}");
        let scene = game.read(SCENE).replace("position = [0, 0, 0]", "position = [-3, 1, 0]");
        game.write(SCENE, format!("[[actor]]\nname = \"tree\"\nclass = \"Actor3D\"\n\n{scene}"));
        play.wait_for("reloaded");

        let state = final_state(&game, play);
        let actors = state["actors"].as_array().unwrap();
        let names: Vec<_> = actors.iter().map(|actor| actor["name"].as_str().unwrap()).collect();
        assert_eq!(state["scene"], "cave");
        assert_eq!(names, ["tree", "camera", "hero", "lamp", "Shot#1", "Shot#2"], "{mode}");
        let [_, _, hero, lamp, _, shot] = &actors[..] else { unreachable!() };
        assert_eq!(hero["position"], json!([0.5, 1, 0]), "{mode}");
        let expected = json!({
            "score": 1, "fresh": 7, "lives": 3, "speed": 8, "mood": "Bold", "coin": null,
            "lamp": "lamp", "last_shot": "Shot#2", "leaning": 0,
        });
        assert_eq!(hero["properties"], expected, "{mode}");
        assert_eq!(lamp["active"], false);
        assert_eq!(
            (&shot["position"], &shot["properties"]["power"]),
            (&json!([4, 5, 6]), &json!(9))
        );
    }
}

#[test]
fn it_waits_out_a_broken_start_and_a_crash() {
    const VANDAL: &str = "assets/scripts/Vandal.lua";
    let game = game("faults");
    game.replace(VANDAL, "self:work()", "self:wrok()");
    let mut play = watch(&game, "3 0 Up");
    assert_eq!(play.wait_for("diagnostic")["line"], 17);
    game.replace(VANDAL, "self:wrok()", "self:work()");
    assert!(play.wait_for("error")["message"].as_str().unwrap().contains("crashed on tick 3"));

    game.replace("assets/scripts/Faults.cpp", "0x80100001", "uintptr_t(&odd_address)");
    game.replace("assets/scripts/Faults.cpp", " = 1; //", " = odd_address; //");
    while play.wait_for("reloaded")["tick"] != 4 {}
    final_state(&game, play);
}

#[test]
fn files_outside_the_games_folder_are_watched() {
    let (game, outside) = (game("arena"), tempfile::tempdir().unwrap());
    let (shared, link) = (outside.path().join("main.toml"), game.root().join(SCENE));
    let scene = game.read(SCENE);
    std::fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(&shared, link).unwrap();
    std::fs::write(&shared, scene.replace("\"Hero\"", "\"Hreo\"")).unwrap();
    let mut play = watch(&game, "");
    play.wait_for("diagnostic");
    std::fs::write(&shared, &scene).unwrap();
    play.wait_for("started");
    std::fs::write(&shared, scene.replace("[0, 0, 0]", "[7, 0, 0]")).unwrap();
    play.wait_for("reloaded");
    assert_eq!(final_state(&game, play)["actors"][1]["position"][0], 7);
}
