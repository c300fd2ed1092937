use psxtask::playtest::{Button, Mode, Playtest};

const BRICKS: usize = 4 * 8;

fn served(mode: Mode) -> Playtest {
    let mut game = Playtest::builder(env!("CARGO_MANIFEST_DIR")).mode(mode).start();
    game.step(20).press(Button::Cross);
    game
}

#[test]
fn a_served_ball_breaks_bricks_alike_in_every_mode() {
    let mut native = served(Mode::NativeCpp);
    assert_eq!(native.count("Brick"), BRICKS);
    native.step(70);
    assert!(native.count("Brick") < BRICKS);
    // The bottom row gives 10 points a brick.
    assert_eq!(native.get("score/TextComponent", "number"), 10 * (BRICKS - native.count("Brick")));
    assert!(native.number("ball", "velocity.y") < 0.0);
    assert_eq!(native.log(), [""; 0]);

    for mode in [Mode::VmBytecode, Mode::VmSource] {
        assert_eq!(served(mode).step(70).state(), native.state(), "{mode:?}");
    }
}

#[test]
fn three_misses_end_the_game_and_cross_starts_another() {
    let mut game = served(Mode::NativeCpp);
    for balls_left in [2, 1, 0] {
        game.set("ball", "position.x", 5).set("ball", "position.y", -8).step(20);
        assert_eq!(game.get("balls/TextComponent", "number"), balls_left);
        if balls_left > 0 {
            game.press(Button::Cross);
        }
    }
    assert_eq!(game.get("banner/TextComponent", "text"), "Game over. Cross plays again");
    game.press(Button::Cross).step(5);
    assert_eq!(game.get("balls/TextComponent", "number"), 3);
}
