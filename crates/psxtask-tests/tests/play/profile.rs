//! `--profile`, on a script that burns a known number of cycles.

use psxtask_testkit::{Picture, Running};
use serde_json::Value;

use crate::game;

const BURNT: f64 = 100_000.0;

#[test]
fn cycles_are_charged_to_their_stage_and_method() {
    let mut game = game("faults").file("input.txt", "1 0 Cross");
    for mode in ["native_cpp", "vm_bytecode"] {
        game.set_mode(mode);
        let arguments = "play --headless --frames 20 --input input.txt --profile --overlay --screenshot bars.png";
        let mut play = Running::start(game.command().args(arguments.split(' ')));
        let profile = play.wait_for("profile");
        assert_eq!(play.finish(), Some(0));
        let figures = ["frames_a_second", "triangles"].map(|key| profile[key].as_f64());
        assert_eq!(figures, [Some(60.0), Some(2.0)], "{mode}");
        let cost = |table: &str, name: &str| {
            let row = profile[table].as_array().unwrap().iter().find(|row| row["name"] == name);
            let row = row.unwrap_or_else(|| panic!("{mode} has no {name}: {profile:#}"));
            (row["calls"].as_u64().unwrap(), row["per_frame"].as_f64().unwrap())
        };
        for (table, name) in [("classes", "burn"), ("stages", "scripts"), ("stages", "tick")] {
            let (calls, cycles) = cost(table, name);
            assert!(calls == 20 && (BURNT..1.2 * BURNT).contains(&cycles), "{name}: {cycles}");
        }
        for name in ["tick", "work"] {
            let (calls, cycles) = cost("classes", name);
            assert!(calls == 20 && cycles < 0.2 * BURNT, "{name} is charged its callee: {cycles}");
        }

        let trace: Value =
            serde_json::from_str(&game.read(profile["trace"].as_str().unwrap())).unwrap();
        let events = trace["traceEvents"].as_array().unwrap();
        let work = events.iter().find(|event| event["name"] == "Vandal:work").unwrap();
        // The processor runs 33.8688 cycles a microsecond.
        assert!((2950.0..3300.0).contains(&work["dur"].as_f64().unwrap()), "{work}");

        // A bar is a hundred pixels by ten, and a tick takes about a fifth of a frame.
        let bars = Picture::read(&game.root().join("bars.png"));
        let green = bars.find(|[red, green, _]| red == 0 && green > 200).len();
        assert!((180..300).contains(&green), "{green} pixels of bars");
    }
}
