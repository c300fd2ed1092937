//! The user's files that `play` reads and writes.

use std::os::unix::fs::symlink;
use std::process::Command;
use std::{fs, thread};

use psxtask_testkit::{Game, Outcome};

use crate::{HERO, game};

fn play(game: &Game, ticks: u32, flags: &str) -> Outcome {
    let command = format!("play --headless --frames {ticks} {flags}");
    game.run(&command.split(' ').collect::<Vec<_>>())
}

#[test]
fn no_flag_destroys_or_ignores_a_file() {
    let game = game("arena");
    game.replace(HERO, "    self.lives = 5\n", "    epok.store.save()\n");
    recording_over_the_input_only_adds_to_it(&game);
    outputs_go_through_links_and_pipes(&game);
    a_named_card_replaces_a_recordings(&game);
    the_first_scene_can_be_named(&game);
}

fn recording_over_the_input_only_adds_to_it(game: &Game) {
    const INPUT: &str = "# walk\r\n3 0 Right\r\n20 0 # stop";
    game.write("run.txt", INPUT);
    play(game, 10, "--input run.txt --record ./run.txt").succeeded();
    assert_eq!(game.read("run.txt"), INPUT);
    play(game, 25, "--input run.txt --record run.txt").succeeded();
    assert_eq!(game.read("run.txt"), format!("{INPUT}\r\n25 0\r\n"));

    play(game, 1, "--input run.txt --dump-state run.txt")
        .failed_with("run.txt is both --input and --dump-state");
    play(game, 1, "--screenshot out --dump-state ./out").failed_with("is both --screenshot and");
}

fn outputs_go_through_links_and_pipes(game: &Game) {
    let outputs = [
        ("dump-state", "{\"frame\""),
        ("record", "1 card"),
        ("screenshot", "PNG"),
        ("audio", "WAVE"),
    ];
    let mut flags = String::from("--card card.mcd");
    let readers = outputs.map(|(flag, _)| {
        let pipe = game.root().join(flag);
        Outcome::of(Command::new("mkfifo").arg(&pipe)).succeeded();
        flags += &format!(" --{flag} {flag}");
        thread::spawn(move || fs::read(pipe).unwrap())
    });
    symlink("real.mcd", game.root().join("card.mcd")).unwrap();
    play(game, 70, &flags).succeeded();
    for (reader, (flag, start)) in readers.into_iter().zip(outputs) {
        let bytes = reader.join().unwrap();
        assert!(String::from_utf8_lossy(&bytes[..16]).contains(start), "--{flag}");
    }
    assert!(game.root().join("card.mcd").is_symlink());
    assert!(has_a_save(game, "real.mcd"));
}

fn a_named_card_replaces_a_recordings(game: &Game) {
    play(game, 70, "--fresh-card --record saved.txt").succeeded();
    game.replace("saved.txt", "card Done", "card Full");
    play(game, 70, "--input saved.txt --card named.mcd").succeeded();
    assert!(has_a_save(game, "named.mcd"));
}

fn the_first_scene_can_be_named(game: &Game) {
    assert_eq!(game.play_with(1, "", &["--scene", "cave"]).state["scene"], "cave");
    play(game, 1, "--scene cove").failed_with("there is no scene `cove`; did you mean `cave`?");
}

/// Whether the directory says that the first block begins a file.
fn has_a_save(game: &Game, card: &str) -> bool {
    fs::read(game.root().join(card)).unwrap()[128] == 0x51
}
