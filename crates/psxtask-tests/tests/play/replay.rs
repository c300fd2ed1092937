//! Recordings, and the comparison of modes.

use crate::game;

const INPUT: &str = "3 0 Right lx=-128\n9 0 Cross lx=64\n12 1 Start\n14 0 Circle\n20 0\n";

#[test]
fn a_recording_replays_alike_in_every_mode() {
    let game = game("arena");
    let played = game.play_with(30, INPUT, &["--record", "run.txt"]);
    assert_eq!(game.read("run.txt"), format!("{INPUT}30 0\n"));
    assert!(played.log.contains("assets/scripts/Hero.lua:31: scored 1"), "{}", played.log);
    for mode in ["vm_bytecode", "vm_source"] {
        let compared = game.run(&["compare", "--input", "run.txt", "native_cpp", mode]).succeeded();
        assert_eq!(compared.last_line(), format!("native_cpp and {mode} agree on all 30 ticks"));
    }
}

#[test]
fn compare_names_the_first_tick_and_property_that_differ() {
    let game = game("faults").file("run.txt", "7 0 Circle\n20 0\n");
    game.run(&["compare", "--input", "run.txt"]).failed_with(
        "the modes differ on tick 7: vandal.value is 0 in native_cpp and 1 in vm_bytecode",
    );
    game.write("run.txt", "1 0 Circel");
    game.run(&["compare", "--input", "run.txt"])
        .failed_with("run.txt:1:5: `Circel` is not a button");
}
