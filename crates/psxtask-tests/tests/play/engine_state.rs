//! The engine's own state across a reload. A game that is reloaded must not be able to tell.

use psxtask_emu::{Launch, Recording, Session};
use psxtask_testkit::Game;
use serde_json::{Value, json};

use crate::{Log, game};

const SCENE: &str = "assets/scenes/main.toml";
const WORKER: &str = "assets/scripts/Worker.lua";
/// Start pauses the game for a while, and is held through a reload.
const INPUT: &str = "14 0 Start\n22 0";

fn launch(game: &Game, name: &str) -> Launch {
    Launch { input: Recording::parse("input", INPUT).unwrap(), ..crate::launch(game, name) }
}

/// On tick 16. The pause began after tick 14, with a timer of 12 ticks to end it.
fn the_dump_shows_what_the_engine_holds(dump: &Value) {
    // The store was set as tick 3 began, after two sixtieths of 4096.
    assert_eq!(
        (&dump["paused"], &dump["store"]),
        (&json!(true), &json!({"started": 136.0 / 4096.0}))
    );
    let [director, _, first, second] = &dump["actors"].as_array().unwrap()[..4] else {
        unreachable!()
    };
    assert_eq!(director["timers"], json!([{"method": "resume", "ticks_left": 10, "every": null}]));
    assert_eq!(first["timers"], json!([{"method": "work", "ticks_left": 4, "every": 6}]));
    assert_eq!(first["listeners"], json!([{"event": "beat", "method": "on_beat"}]));
    assert_eq!((second.get("timers"), second.get("listeners")), (None, None));
}

#[test]
fn a_reloaded_game_goes_on_as_if_nothing_had_happened() {
    let mut game = game("busy");
    psxtask_emu::write_wav(game.root().join("assets/beep.wav"), &[1000; 2 * 22_050]).unwrap();
    let original = launch(&game, "original");
    // This moves every address, every handle and every unnamed actor's name.
    game.write(SCENE, format!("[[actor]]\nclass = \"Actor2D\"\n\n{}", game.read(SCENE)));
    game.set_mode("vm_bytecode");
    let moved = launch(&game, "moved");

    let log = Log::new();
    let mut straight = Session::start(&original, log.sink()).unwrap();
    straight.step(16).unwrap();
    the_dump_shows_what_the_engine_holds(&straight.state().unwrap().dump().parse().unwrap());
    straight.step(34).unwrap();
    let expected = log.take();
    for line in ["marker", "touch true false", "touch false true", "work 3 4", "beat 1 50"] {
        assert!(expected.iter().any(|logged| logged == line), "{line} in {expected:#?}");
    }

    let mut session = Session::start(&original, log.sink()).unwrap();
    for (tick, build) in [(2, &moved), (11, &original), (18, &moved), (31, &original)] {
        session.step(tick - session.ticks()).unwrap();
        session = session.resume_in(build, log.sink()).unwrap();
    }
    session.step(50 - session.ticks()).unwrap();
    assert_eq!(log.take(), expected);
    assert_eq!(session.state().unwrap(), straight.state().unwrap());
    let picture = straight.picture().unwrap();
    let lit = picture.find(|colour| colour != [0; 3]);
    assert!(lit.iter().any(|at| at.1 < 16) && lit.iter().any(|at| at.1 > 60), "text and sparks");
    assert!(session.picture().unwrap() == picture);

    // What an edit adds to `begin_play` starts, and so does a new actor's.
    game.replace(
        WORKER,
        "    epok.timer.every",
        "    epok.timer.after(0, \"added\") epok.timer.every",
    );
    game.replace(
        WORKER,
        "return Worker",
        "function Worker:added() epok.log(\"added\") end return Worker",
    );
    game.write(SCENE, format!("[[actor]]\nclass = \"Worker\"\n\n{}", game.read(SCENE)));
    session = session.resume_in(&launch(&game, "edited"), log.sink()).unwrap();
    session.step(1).unwrap();
    let mut lines = log.take();
    lines.retain(|line| line.starts_with("added") || line.starts_with("beat"));
    assert_eq!(lines, ["added", "added", "added", "added", "beat 3 51", "beat 1 51", "beat 0 51"]);
}
