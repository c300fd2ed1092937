//! `play --link-host` and `--link-join`.

use psxtask_testkit::{Game, Outcome, Running};

use super::mashing;
use crate::game;

/// Plays both headless for 120 ticks, and gives the host's exit status and the guest's outcome.
fn play_linked(host: &Game, guest: &Game) -> (Option<i32>, Outcome) {
    let flags = ["play", "--headless", "--fresh-card", "--frames", "120", "--input", "pad.txt"];
    let outputs = ["--record", "run.txt", "--dump-state", "state.json"];
    let flags = [&flags[..], &outputs].concat();
    let mut hosting =
        Running::start(host.command().args(&flags).args(["--link-host", "127.0.0.1:0"]));
    let address = hosting.wait_for("listening")["address"].as_str().unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"), "{address}");
    let joined = guest.run(&[&flags[..], &["--link-join", &address]].concat());
    (hosting.finish(), joined)
}

#[test]
fn two_commands_link_and_one_replays_them() {
    let [host, mut guest] = [1, 2].map(|seed| game("duel").file("pad.txt", mashing(seed, 0, 120)));
    let (status, joined) = play_linked(&host, &guest);
    assert_eq!(status, Some(0));
    joined.succeeded();
    assert_eq!(host.read("state.json"), guest.read("state.json"));
    assert_eq!(host.read("run.txt"), guest.read("run.txt"));

    let linked: serde_json::Value = serde_json::from_str(&host.read("state.json")).unwrap();
    assert_eq!(host.play(120, &host.read("run.txt")).state, linked);
    let two_pads = host.play(120, &(mashing(1, 0, 120) + &mashing(2, 1, 120)));
    assert_eq!(two_pads.actors()[..2], linked["actors"].as_array().unwrap()[..2]);

    guest.replace("assets/scripts/Duelist.lua", "* 31", "* 33");
    let (status, joined) = play_linked(&host, &guest);
    assert_eq!(status, Some(1));
    joined.failed_with("both players need the same game");

    guest.set("link = false");
    guest.run(&["play", "--link-host", "127.0.0.1:0"]).failed_with("needs `link = true`");
    let refused = guest.play_with(2, "1 0 L1", &["--scene", "lobby"]);
    assert!(refused.log.contains("Lobby.lua:14: linking needs `link = true`"), "{}", refused.log);
}
