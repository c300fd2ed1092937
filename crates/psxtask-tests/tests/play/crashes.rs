//! A game that goes wrong says where.

use psxtask_testkit::{Game, Outcome, Picture};

use crate::game;

fn line_of(game: &Game, file: &str, text: &str) -> String {
    let file = format!("assets/scripts/{file}");
    let index = game.read(&file).lines().position(|line| line.contains(text)).unwrap();
    format!("{file}:{}", index + 1)
}

fn hold_from_tick_5(game: &Game, button: &str) -> Outcome {
    game.write("input.txt", format!("5 0 {button}"));
    let outputs = ["--screenshot", "crash.png", "--record", "again.txt"];
    game.run(
        &[&["play", "--headless", "--frames", "9", "--input", "input.txt"], &outputs[..]].concat(),
    )
}

#[track_caller]
fn assert_crash_screen(game: &Game) {
    let picture = Picture::read(&game.root().join("crash.png"));
    let red = picture.find(|[red, green, blue]| red > 64 && green == 0 && blue == 0);
    let letters = picture.find(|colour| colour.iter().all(|&part| part > 200));
    assert!(
        red.len() > 70_000 && letters.len() > 300,
        "{} red, {} white",
        red.len(),
        letters.len()
    );
}

#[test]
fn each_fault_ends_the_run_with_its_place() {
    let game = game("faults");
    let place = line_of(&game, "Faults.cpp", "the bad write");
    hold_from_tick_5(&game, "Up")
        .failed_with(&format!("{place}: the game crashed on tick 5: CPU exception"))
        .failed_with("a misaligned write")
        .failed_with(&line_of(&game, "Vandal.lua", "write_misaligned"));
    assert_crash_screen(&game);
    assert_eq!(game.read("again.txt"), "5 0 Up\n");

    hold_from_tick_5(&game, "Down")
        .failed_with("stack overflow")
        .failed_with("assets/scripts/Faults.cpp:");
    assert_crash_screen(&game);

    let place = line_of(&game, "Faults.cpp", "while (forever)");
    hold_from_tick_5(&game, "Left")
        .failed_with(&format!("{place}: the game crashed on tick 5: it hangs"));
    assert_crash_screen(&game);

    hold_from_tick_5(&game, "Right").failed_with("it hangs with interrupts off");
}

#[test]
fn the_interpreter_names_its_line_too() {
    let mut game = game("faults");
    game.set_mode("vm_bytecode");
    hold_from_tick_5(&game, "Up")
        .failed_with(&line_of(&game, "Faults.cpp", "the bad write"))
        .failed_with(&line_of(&game, "Vandal.lua", "write_misaligned"));
}
