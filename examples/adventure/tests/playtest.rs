mod bot;

use psxtask::playtest::{Builder, Button, Mode, Playtest, State, json};

const GAME: &str = env!("CARGO_MANIFEST_DIR");
const RECORDING: &str = "tests/victory.txt";

/// Far longer than the recording takes to reach the last scene.
const MOST_SECONDS: usize = 120;

fn winning_run(mode: Mode) -> Builder {
    Playtest::builder(GAME).mode(mode).input_file(RECORDING)
}

/// The state after each second of the winning run.
fn states_in(mode: Mode) -> Vec<State> {
    let mut game = winning_run(mode).start();
    let seconds = (0..MOST_SECONDS).map(|_| game.step(60).state());
    let states: Vec<_> = seconds.take_while(|state| state.scene != "victory").collect();
    assert_eq!(game.scene(), "victory", "in {mode}; see `record_the_winning_run`");
    assert_eq!(game.log(), [""; 0], "the game reported a problem in {mode}");
    states
}

/// After a change to the game or the engine, `cargo test -- --ignored` makes the recording again.
#[test]
#[ignore = "it rewrites the recording"]
fn record_the_winning_run() {
    let recording = bot::win(Playtest::start(GAME));
    std::fs::write(format!("{GAME}/{RECORDING}"), recording).unwrap();
}

#[test]
fn every_mode_plays_from_the_title_to_the_same_victory() {
    let native = states_in(Mode::NativeCpp);
    let mut scenes: Vec<&str> = native.iter().map(|state| state.scene.as_str()).collect();
    scenes.dedup();
    assert_eq!(scenes, ["title", "garden", "crypt"]);

    for mode in [Mode::VmBytecode, Mode::VmSource] {
        for (state, expected) in states_in(mode).iter().zip(&native) {
            assert_eq!(state, expected, "in {mode}");
        }
    }
}

#[test]
fn the_native_build_wins_without_dropping_a_frame() {
    let mut game = winning_run(Mode::NativeCpp).real_time().start();
    let has_won = (0..MOST_SECONDS).any(|_| game.step(60).scene() == "victory");
    assert_eq!((has_won, game.dropped_frames()), (true, 0));
}

#[test]
fn the_gate_needs_its_key_and_a_saved_game_continues() {
    let mut game = Playtest::builder(GAME).scene("garden").start();
    game.set("hero", "position", json!([0, 0.6, -11.2])).step(5).press(Button::Cross).step(20);
    assert_eq!(game.get("dialogue.line/TextComponent", "text"), "The gate is locked.");
    game.press(Button::Cross).hold(&[Button::Up]).step(40).hold(&[]);
    assert!(game.number("hero", "position.z") > -12.0, "the hero walked through the gate");

    // A potion is picked up, and drunk from the bag.
    game.set("hero", "health", 1).set("hero", "position", json!([-9, 0, -4])).step(5);
    assert_eq!(game.get("bag", "counts"), json!([1, 0]));
    game.press(Button::Triangle).step(2).press(Button::Cross).step(2);
    assert_eq!((game.get("bag", "counts"), game.get("hero", "health")), (json!([0, 0]), json!(5)));

    game.set("hero", "health", 3);
    game.press(Button::Triangle).step(2).press(Button::Up).press(Button::Cross).step(90);
    assert_eq!(game.get("dialogue.line/TextComponent", "text"), "Saved.");

    let mut game = Playtest::builder(GAME).card(game.card()).start();
    game.step(70).press(Button::Cross).step(40);
    assert_eq!((game.scene().as_str(), game.count("Pickup")), ("garden", 0));
    assert_eq!([game.number("hero", "health"), game.number("hero", "position.x")], [3.0, -9.0]);
}
