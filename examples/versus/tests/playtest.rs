use psxtask::playtest::{Button, Pad, Playtest};

#[test]
fn the_second_pad_runs_to_five_gems_and_wins() {
    let mut game = Playtest::start(env!("CARGO_MANIFEST_DIR"));
    game.step(2).press(Button::Cross).step(2);
    assert_eq!(game.scene(), "arena");

    // Blue faces the middle, and runs 6 metres a second.
    game.set("gem", "position.z", 0).pad(1, Pad::holding(&[Button::Up])).step(60);
    assert_eq!(game.get("blue", "gems"), 1);
    assert_eq!(game.number("red", "position.x"), -6.0);

    game.pad(1, Pad::default());
    while game.get("blue", "gems") != 5 {
        let gem = game.get("gem", "position");
        game.set("blue", "position", gem).step(1);
    }
    assert_eq!(game.get("banner/TextComponent", "text"), "Blue wins!");
    assert_eq!(game.step(181).scene(), "title");
}

#[test]
fn a_lost_link_ends_the_match() {
    let root = env!("CARGO_MANIFEST_DIR");
    let mut game = Playtest::builder(root).input_file("tests/pulled.txt").start();
    assert_eq!(game.step(60).get("banner/TextComponent", "text"), "Link lost");
    assert!(game.number("red", "position.x") > -6.0);
    assert_eq!(game.step(180).scene(), "title");
}
