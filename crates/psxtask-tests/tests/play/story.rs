//! Waits, texts and records: in dumps, in playtests, and from one version of a game to the next.

use psxtask_emu::{Boot, Button, Launch, Pad, Session};
use serde_json::{Value, json};

use crate::{Log, game, launch};

const TELLER: &str = "assets/scripts/Teller.lua";

fn press(session: &mut Session, button: Button) {
    session.hold(0, Pad::holding(&[button]));
    session.step(1).unwrap();
    session.hold(0, Pad::default());
}

fn dump(session: &mut Session) -> Value {
    session.state().unwrap().dump().parse().unwrap()
}

fn items(session: &mut Session) -> Value {
    session.state().unwrap().get("teller", "items").unwrap()
}

fn first_items() -> Value {
    json!([
        {"name": "", "kind": "Herb", "count": 0, "weight": 1.5},
        {"name": "Clé 2", "kind": "Key", "count": -300, "weight": 1.5},
    ])
}

fn next_items() -> Value {
    json!([
        {"name": "", "kind": "Herb", "count": 0, "worth": 9},
        {"name": "Clé 2", "kind": "Key", "count": -300, "worth": 9},
        {"name": "", "kind": "Gem", "count": 0, "worth": 9},
    ])
}

#[test]
fn the_next_version_takes_up_runs_texts_records_and_saves() {
    let mut game = game("story");
    let first = launch(&game, "first");
    for (old, new) in [
        ("Herb = 0, Key = 1", "Gem = 0, Herb = 1, Key = 2"),
        (
            "{ name = \"\", kind = Teller.Kind.Herb",
            "{ worth = 9, name = \"\", kind = Teller.Kind.Gem",
        ),
        (", weight = 1.5", ""),
        ("Array(2,", "Array(3,"),
        ("A line that an edit removes", "Another"),
        ("    local answer", "    epok.wait(0.1)\n    local answer"),
        ("epok.wait(1.0)", "epok.wait_until(times == 0)"),
    ] {
        game.replace(TELLER, old, new);
    }
    game.set_mode("vm_bytecode");
    let next = launch(&game, "next");
    runs_survive_a_reload(&first, &next);
    a_save_is_read_by_name(&first, &next);
}

fn runs_survive_a_reload(first: &Launch, next: &Launch) {
    let log = Log::new();
    let mut session = Session::start(first, log.sink()).unwrap();
    session.step(3).unwrap();
    press(&mut session, Button::Square);
    let teller = &dump(&mut session)["actors"][0];
    let at = |line: u32| format!("{TELLER}:{line}");
    let waits = json!([
        {"method": "begin_play", "for": "ask", "at": at(15), "object": "teller", "locals": {"name": "Mira 0"}},
        {"method": "ask", "for": "epok.wait_ticks", "at": at(23), "ticks_left": 6, "locals": {"who": "Mira 0"}},
        {"method": "listen", "for": "epok.wait_event", "at": at(29), "event": "bell", "locals": {}},
        {"method": "blink", "for": "epok.wait", "at": at(36), "ticks_left": 56, "locals": {"times": 3}},
    ]);
    assert_eq!(teller["waits"], waits);
    assert_eq!(teller["properties"]["items"], first_items());
    assert_eq!(teller["properties"].as_object().unwrap().len(), 3, "a run is no property");

    session = session.resume_in(next, log.sink()).unwrap();
    // The first item was left alone, so it takes the new default.
    let mut expected = next_items();
    expected[0]["kind"] = json!("Gem");
    assert_eq!(items(&mut session), expected);
    assert_eq!(
        session.state().unwrap().get("teller", "line").unwrap(),
        "A line that an edit removes"
    );
    session.set_property("teller", "line", &json!("Été")).unwrap();
    session.step(10).unwrap();
    press(&mut session, Button::Triangle);
    let restarted = "Teller.blink starts again, as the edit changed where it waited";
    // The new build's `begin_play` runs too, before the old one's runs replace its own.
    let lines = [
        "blink 3",
        "blink 3",
        restarted,
        "blink 3",
        "Mira 0 has 6 on 10",
        "heard 3 for teller or teller",
    ];
    assert_eq!(log.take(), lines);
}

fn a_save_is_read_by_name(first: &Launch, next: &Launch) {
    let log = Log::new();
    let mut session = Session::start(first, log.sink()).unwrap();
    press(&mut session, Button::Square);
    press(&mut session, Button::Cross);
    session.step(100).unwrap();
    // 16 sectors of the directory are read, and 14 of values and 4 others written at half the
    // speed. Those 52 video frames last 63 ticks under PAL.
    assert_eq!(log.take().pop().unwrap(), "saved Done on 65");
    let scores: Vec<u32> = (1..=400).map(|index| 1000 * index).collect();
    let store = json!({"bag 1": first_items(), "best": 7, "place": [1, -2.5, 3], "scores": scores});
    assert_eq!(dump(&mut session)["store"], store);

    let boot = Boot { card: Some(session.console().card().unwrap()), ..next.boot.clone() };
    let mut session = Session::start(&Launch { boot, ..next.clone() }, log.sink()).unwrap();
    press(&mut session, Button::Circle);
    session.step(60).unwrap();
    assert_eq!(items(&mut session), next_items());
    assert_eq!(session.state().unwrap().get("teller", "scores").unwrap(), json!(scores));
    let lines = log.take();
    assert_eq!(lines[lines.len() - 2..], ["(1.0, -2.5, 3.0) 7", "another type"]);
}
