use serde_json::json;

use crate::game;

#[test]
fn scenes_prefabs_and_relatives_behave_as_written() {
    let game = game("nest");

    let start = game.play(2, "");
    let names: Vec<_> = start.actors().iter().map(|actor| &actor["name"]).take(5).collect();
    assert_eq!(names, ["panel", "chick", "mother", "grandmother", "sleeper"]);
    assert_eq!(
        (start.vector("panel", "rect_position"), start.vector("panel", "rect_size")),
        (vec![8.0, 16.0], vec![100.0, 20.5])
    );
    for (property, chick, sleeper) in [
        ("speed", json!(3), json!(2)),
        ("speed_at_start", json!(3), json!(2)),
        ("wings", json!(4), json!(4)),
        ("weight", json!(0.25), json!(1.5)),
        ("size", json!("Large"), json!("Small")),
        ("tame", json!(true), json!(false)),
        ("friends", json!(["mother", null, "panel"]), json!([null, null, null])),
    ] {
        assert_eq!(
            [start.property("chick", property), start.property("sleeper", property)],
            [&chick, &sleeper],
            "{property}"
        );
    }
    assert_eq!(start.property("mother", "watched"), start.property("chick", "watched"));
    assert_ne!(start.property("sleeper", "watched"), start.property("chick", "watched"));
    // Included actors, members before added components, no inactive actor, and the script last.
    assert_eq!(start.number("Director", "order"), 12345.0);

    let spawned = game.play(2, "1 0 Cross\n");
    let eggs: Vec<_> = spawned.actors().iter().filter(|actor| actor["class"] == "Egg").collect();
    assert_eq!((eggs.len(), spawned.number("Director", "refused")), (3, 2.0));
    assert!(spawned.log.contains("Director.lua:12: the pool of Egg is full"), "{}", spawned.log);
    for egg in eggs {
        assert_eq!(
            (&egg["scale"], &egg["properties"]["wings"]),
            (&json!([0.5, 0.5, 0.5]), &json!(0))
        );
        assert_eq!(egg["properties"]["speed_at_start"], 2);
        assert!(!egg["properties"]["watched"].is_null());
    }
    assert_eq!(spawned.number("Director", "order"), 12345777.0);

    // The chick stays where its mother held it, and now sleeps and wakes with its grandmother.
    let orphaned = game.play(3, "1 0 Circle\n2 0 Square\n");
    assert_eq!(orphaned.vector("chick", "position"), [8.0, 1.0, 0.0]);
    assert_eq!(orphaned.vector("chick", "rotation"), [0.0, 90.0, 0.0]);
    assert_eq!(orphaned.property("chick", "friends"), &json!([null, null, "panel"]));
    assert_eq!(orphaned.number("Director", "order"), 1.0);
    assert_eq!(
        game.play(5, "1 0 Circle\n2 0 Square\n3 0\n4 0 Square\n").number("Director", "order"),
        1235.0
    );

    let cave = game.play(3, "1 0 Cross\n2 0 Start\n");
    assert_eq!((&cave.state["scene"], cave.actors().len()), (&json!("cave"), 2));
    assert_eq!(
        (cave.vector("bat", "position"), &cave.actor("bat")["rotation"]),
        (vec![3.0, 4.0], &json!(45))
    );
    assert_eq!(cave.actor("panel")["components"][0]["properties"]["ticks"], 1);
}
