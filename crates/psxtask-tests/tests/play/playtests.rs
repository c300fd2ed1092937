//! The playtest API, beyond what the examples' own tests use of it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use psxtask::playtest::{Button, Playtest};

use crate::game;

fn failure(test: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(test)).expect_err("the test fails").downcast().unwrap()
}

#[test]
fn a_failure_says_why_and_saves_the_picture() {
    let game = game("arena");
    let mut test = Playtest::start(game.root());
    test.picture().save(game.root().join("start.png")).unwrap();
    test.press(Button::Cross).assert_picture("start.png");
    assert_eq!(test.log(), ["assets/scripts/Hero.lua:31: scored 1"]);
    assert!(failure(|| drop(test.get("hero", "scroe"))).contains("did you mean `score`?"));

    test.set("hero", "position.x", 1);
    let message = failure(move || {
        let mut test = test;
        test.assert_picture("start.png");
    });
    assert!(message.contains("pixels differ from"), "{message}");
    assert!(
        game.has(
            "target/psx/game/playtests/playtests-a_failure_says_why_and_saves_the_picture.png"
        )
    );
}

#[test]
fn late_pictures_are_counted() {
    let game = game("faults");
    let mut test = Playtest::builder(game.root()).real_time().start();
    assert_eq!(test.hold(&[Button::Cross]).step(10).dropped_frames(), 0);
    // This tick takes a frame and a half.
    test.hold(&[Button::Square]);
    test.session().step(2).unwrap();
    assert_eq!(test.dropped_frames(), 1);
}
