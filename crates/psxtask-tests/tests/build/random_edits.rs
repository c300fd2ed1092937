//! After any sequence of edits, an incremental build equals a clean one and the next does nothing.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use psxtask_testkit::{Game, MODES};

use crate::support::*;

const CLASSES: [&str; 3] = ["Ant", "Bee", "Cat"];

struct Author {
    game: Game,
    random: Rng,
    classes: BTreeSet<&'static str>,
}

impl Author {
    /// Makes one edit that leaves a valid game, and says which.
    fn edit(&mut self) -> String {
        let class = self.random.choice(CLASSES).unwrap();
        let (path, number) = (format!("assets/scripts/{class}.lua"), self.random.u32(1..4));
        let kind = self.random.u32(0..9);
        match kind {
            0 | 1 => {
                self.save(&path, &counter(class, number));
                self.classes.insert(class);
            }
            2 => {
                self.remove(&path);
                self.classes.remove(class);
            }
            3 => self.save("assets/scripts/tuning.h", &format!("#define TUNING {number}\n")),
            4 if number == 1 => self.remove("assets/scripts/native/tuning.h"),
            4 => {
                self.save("assets/scripts/native/tuning.h", &format!("#define TUNING 1{number}\n"))
            }
            5 => self.game.set_mode(MODES[number as usize - 1]),
            6 => self.game.set(&format!("pools = {{ Mover = {number} }}")),
            7 => self.fail_once(),
            _ => self.damage_an_output(),
        }
        let scene: String =
            ["Mover"].iter().chain(&self.classes).map(|class| actor(class)).collect();
        self.save("assets/scenes/main.toml", &scene);
        format!("edit {kind} with {class} and {number}")
    }

    /// Half the time the file keeps its timestamp.
    fn save(&mut self, path: &str, text: &str) {
        let absolute = self.game.root().join(path);
        let before = fs::metadata(&absolute).and_then(|file| file.modified());
        self.game.write(path, text);
        if let (Ok(time), true) = (before, self.random.bool()) {
            fs::File::open(absolute).unwrap().set_modified(time).unwrap();
        }
    }

    fn remove(&self, path: &str) {
        if self.game.has(path) {
            fs::remove_file(self.game.root().join(path)).unwrap();
        }
    }

    fn fail_once(&mut self) {
        let path = if self.random.bool() { MOVER } else { "assets/scripts/native/tuning.cpp" };
        let good = self.game.read(path);
        self.save(path, "not a program");
        self.game.run(&["psx"]).failed_with(path);
        self.save(path, &good);
    }

    fn damage_an_output(&mut self) {
        let outputs = self.game.root().join("target/psx");
        fs::write(outputs.join(self.random.choice(files(&outputs)).unwrap()), "damaged").unwrap();
    }
}

/// `PSXTASK_EDIT_SEEDS=100` runs more sequences.
#[test]
fn incremental_builds_equal_clean_ones() {
    let seeds = std::env::var("PSXTASK_EDIT_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut author =
            Author { game: game(), random: Rng::with_seed(seed), classes: BTreeSet::new() };
        author.game.build();
        for _ in 0..12 {
            for _ in 0..author.random.u32(1..4) {
                println!("seed {seed}: {}", author.edit());
            }
            assert_right(&author.game);
        }
    }
}
