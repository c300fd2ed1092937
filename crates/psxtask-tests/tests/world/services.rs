use std::sync::LazyLock;

use psxtask_testkit::{MODES, Played};

use crate::{game, logged};

/// The first scene takes 30 ticks, and the second the rest.
static PLAYED: LazyLock<[Played; 3]> = LazyLock::new(|| {
    let mut game = game("clockwork");
    psxtask_emu::write_wav(game.root().join("assets/beep.wav"), &[1000; 2 * 4410]).unwrap();
    MODES.map(|mode| {
        game.set_mode(mode);
        game.play(90, "1 0 down lx=-128 ly=20 rx=127\n")
    })
});

#[test]
fn timers_events_pause_and_placement_agree_with_their_rules_in_every_mode() {
    let expected = [
        // A base that has turned 90 degrees to the left faces -X.
        "true false",
        "(8.0, 0.0, 0.0) (-1.0, 0.0, 0.0) (0.0, 0.0, -1.0) (0.0, 1.0, 0.0)",
        "(0.0, 90.0, 0.0) (0.0, 0.0, 1.0)",
        "(8.0, 0.0, 0.0) (0.0, 180.0, 0.0)",
        "90.0 (0.0, 1.0) -0.1 2.0625",
        // A tenth of a second is 6 ticks. The first alarm sits out the paused ticks, 8 to 11.
        "ring 1 at 6",
        "ring 2 at 6",
        "ring 2 at 12",
        "ring 1 at 16",
        "ring 2 at 18",
        "stop 19 from Keeper to 1",
        "stop 19 from Keeper to 2",
        "ring 2 at 24",
        "ring 2 at 30",
        "0.5 false",
        "-1.0 0.0 1.0",
    ];
    for (mode, played) in MODES.iter().zip(&*PLAYED) {
        assert_eq!(logged(played)[..expected.len()], expected, "{mode}");
    }
}

#[test]
fn the_other_services_agree_with_their_rules_in_every_mode() {
    let expected = [
        "3 -2.0 1.0 5.0 2.5 0.5 0.0 45.0 0.25 8 -4",
        "5.0 500000.0 11.0 (0.0, 0.0, 1.0) (0.0, -1.0) -170.0 true",
        // The left stick is held left, and the Down button.
        "-1.0 1.0 0.0",
        "2 7",
        "(0.0, 0.0, 10.0) (0.0, 0.0, -1.0) (160.0, 120.0) true false",
        "true 2.0 (0.0, 0.0, 1.0) true",
        // The spawn is still queued, and then in play.
        "1",
        "2 (1.0, 2.0, 3.0)",
        // Each lasts 6 ticks. All are paused for 10 and then resumed, and later stopped at once.
        "true true true",
        "true true true",
        "false false false",
        "false false false",
        // Half a second of a pause has gone by, through which only the first timeline plays.
        "15.0 0.0",
        "15",
    ];
    for (mode, played) in MODES.iter().zip(&*PLAYED) {
        let lines = logged(played);
        assert_eq!(lines[lines.len() - expected.len()..], expected, "{mode}");
        assert!(played.log.contains("Echo: events cause each other more than 16 deep"), "{mode}");

        let line = |top: usize| &played.picture.pixels[top * 320..][..16 * 320];
        assert!(line(0) == line(16) && line(0) != line(32), "{mode}: the text is set");
    }
}
