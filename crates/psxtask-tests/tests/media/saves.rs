//! `epok.store` and the memory card.

use psxtask_assets::card;
use psxtask_emu::{Bare, Boot, Button, Pace, Pad, Session};
use psxtask_testkit::{Game, MODES};
use serde_json::{Value, json};

use crate::cards::{self, BLOCK, SECTOR};
use crate::{game, power_on};

const SAVE: Button = Button::Cross;
const LOAD: Button = Button::Circle;
const SCRIPT: &str = include_str!("scripts/Saver.lua");

fn saver() -> Game {
    game()
        .settings("lua_profile = 2\ntitle = \"Go 2!\"\nsave_id = \"TEST\"")
        .script("Saver", SCRIPT)
        .scene("main", "[[actor]]\nname = \"saver\"\nclass = \"Saver\"\n")
}

fn start(game: &Game, card: &[u8]) -> Session {
    let executable = game.build();
    power_on(&executable, Boot { card: Some(card.to_vec()), ..Boot::executable(&executable) }).0
}

fn operate(session: &mut Session, button: Button) -> Value {
    press(session, button);
    outcome(session)
}

fn press(session: &mut Session, button: Button) {
    session.hold(0, Pad::holding(&[button]));
    session.step(1).unwrap();
    session.hold(0, Pad::default());
}

/// Waits for the operation to end, and gives the script's properties.
fn outcome(session: &mut Session) -> Value {
    session.step(60).unwrap();
    let state: Value = session.state().unwrap().dump().parse().unwrap();
    state["actors"][0]["properties"].clone()
}

#[test]
fn a_write_cut_at_any_sector_leaves_the_previous_save() {
    let configuration = "#define EPOK_DEVELOPMENT 0\n#define EPOK_SAVE_BLOCKS 2\n";
    let mut program = Bare::new().unwrap().file("epok-config.hh", configuration).unwrap();
    let is_needed = |path: &str| {
        path.ends_with(".hpp")
            || ["card_job.cpp", "directory.cpp"].iter().any(|it| path.ends_with(it))
    };
    for (path, bytes) in psxtask_runtime::files().into_iter().filter(|(path, _)| is_needed(path)) {
        program = program.file(&path, bytes).unwrap();
    }
    let mut console =
        program.source("main.cpp", include_str!("card_job.cpp")).unwrap().boot().unwrap();
    assert_eq!(console.run_to_exit(1200).unwrap(), 0, "the check on this line failed");
    // A new file has five more writes than its values have sectors.
    assert_eq!(console.word("cuts_tried").unwrap(), 6 + 56 + 3 + 1 + 6 + 1 + 30);
}

#[test]
fn a_save_is_a_standard_file_that_outlasts_the_console_and_the_games_version() {
    let mut game = saver();
    let mut before = card::blank();
    [1, 2, 4].into_iter().for_each(|block| cards::occupy(&mut before, block));
    let mut session = start(&game, &before);
    assert_eq!(operate(&mut session, LOAD)["status"], "NoSave");

    session.set_pace(Pace::Real).unwrap();
    let pictures = session.pictures();
    operate(&mut session, SAVE);
    assert!(session.pictures() - pictures >= 60, "the save held up frames");
    let saved = operate(&mut session, SAVE);
    assert_eq!((&saved["status"], &saved["busy_ticks"]), (&json!("Done"), &json!(3 * 60)));

    let after = session.console().card().unwrap();
    let is_ours = |at: usize| at / SECTOR == 3 || at / BLOCK == 3;
    assert!((0..card::BYTES).all(|at| is_ours(at) || before[at] == after[at]));
    let save = cards::files(&after)["BASLUS-00000TEST"];
    assert_eq!(after[3 * SECTOR + 4..][..6], [0, 0x20, 0, 0, 0xff, 0xff]);
    assert_eq!(save[..16], *b"SC\x11\x01\x82\x66\x82\x8f\x81\x40\x82\x51\x81\x49\0\0");
    assert!(save[SECTOR..2 * SECTOR].iter().any(|&pixels| pixels != 0), "there is no icon");
    assert_eq!(cards::values(save), [200, 51_200, 1]);

    // The next version drops one name, adds another, and is sold in another region.
    game.set("region = \"japan\"\nproduct_code = \"SCPS-12345\"");
    game.write("assets/scripts/Saver.lua", SCRIPT.replace("\"time\"", "\"lap\""));
    let loaded = operate(&mut start(&game, &after), LOAD);
    let expected =
        json!({"status": "Done", "busy_ticks": 60, "score": 200, "time": -1, "unlocked": true});
    assert_eq!(loaded, expected);

    let mut full = card::blank();
    (1..=15).for_each(|block| cards::occupy(&mut full, block));
    for (card, status) in [(full, "Full"), (vec![0xff; card::BYTES], "Unformatted")] {
        let mut session = start(&game, &card);
        assert_eq!(operate(&mut session, SAVE)["status"], status);
        assert!(session.console().card().unwrap() == card, "a {status} card was written");
    }
}

#[test]
fn a_card_pulled_out_at_any_moment_of_a_save_keeps_the_previous_one() {
    let game = saver().file("assets/scripts/slot.cpp", include_str!("slot.cpp"));
    let mut session = start(&game, &card::blank());
    let set_out = |session: &mut Session, out: bool| {
        session.console().set("card_is_out", &[out.into()]).unwrap();
        session.console().run(3).unwrap();
    };
    operate(&mut session, SAVE);
    set_out(&mut session, true);
    assert_eq!(operate(&mut session, LOAD)["status"], "NoCard");
    assert_eq!(operate(&mut session, SAVE)["status"], "NoCard");

    // The new save is whole once its last write has arrived, a little before that is confirmed.
    let mut results = Vec::new();
    loop {
        set_out(&mut session, false);
        let score = operate(&mut session, LOAD)["score"].clone();
        if score == 200 {
            break;
        }
        assert!(score == 100 && results.last() != Some(&json!("Done")), "{score}: {results:?}");
        press(&mut session, SAVE);
        session.console().run(results.len() as u32).unwrap();
        set_out(&mut session, true);
        results.push(outcome(&mut session)["status"].clone());
    }
    assert!(results.iter().filter(|&result| result == "Removed").count() >= 4, "{results:?}");
}

#[test]
fn a_recording_holds_the_card_and_its_results_in_every_mode() {
    let mut game = saver();
    let mut first = start(&game, &card::blank());
    operate(&mut first, SAVE);
    let mut second = start(&game, &first.console().card().unwrap());
    operate(&mut second, LOAD);
    let expected = operate(&mut second, SAVE);
    assert_eq!(expected["score"], 200);
    let recording = second.recording().to_string();
    assert!(recording.contains("\n62 card Done\n"), "{recording}");

    for mode in MODES {
        game.set_mode(mode);
        assert_eq!(game.play(122, &recording).actor("saver")["properties"], expected, "{mode}");
    }
    // A recorded failure leaves the card as it was, which a later load shows.
    let pulled = recording.replace("62 card Done", "62 card Removed") + "130 0 Circle\n";
    assert_eq!(game.play(122, &pulled).property("saver", "status"), "Removed");
    assert_eq!(game.play(190, &pulled).number("saver", "score"), 100.0);
}
