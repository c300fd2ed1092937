use psxtask::playtest::{Mode, Playtest, json};

#[test]
fn the_patrol_follows_the_rows_of_the_table_in_every_mode() {
    let states = [Mode::NativeCpp, Mode::VmBytecode, Mode::VmSource].map(|mode| {
        let builder = Playtest::builder(env!("CARGO_MANIFEST_DIR")).tasks(csv_table::tasks);
        let mut game = builder.mode(mode).start();
        assert_eq!(game.step(29).get("patrol", "position"), json!([-1.5, 1, 0]));
        assert_eq!(game.step(1).get("patrol", "position"), json!([1.5, 1, 0]));
        assert_eq!(game.step(30).get("patrol", "position"), json!([1.5, -1, 0]));
        game.state()
    });
    assert!(states.iter().all(|state| *state == states[0]));
}
