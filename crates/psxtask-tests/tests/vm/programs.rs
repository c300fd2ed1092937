//! Generated programs against the independent evaluator. `cargo xtask programs` runs thousands.

use epok_programs::{Batch, Construct, Mistake, PROGRAMS_PER_SEED, TESTED_SEED, TICKS, input};
use psxtask_testkit::{Game, MODES};
use serde_json::Value;

#[test]
fn profile_1_agrees_in_every_mode() {
    check(1);
}

#[test]
fn profile_2_agrees_in_every_mode() {
    check(2);
}

#[test]
fn the_tested_programs_reach_every_construct() {
    let unreached = |seed| Batch::new(seed, 2).unreached();
    let better = || (0..2000).find(|&seed| unreached(seed).is_empty());
    assert_eq!(unreached(TESTED_SEED), [], "a seed that reaches them all: {:?}", better());
    assert!(Batch::new(TESTED_SEED, 1).unreached().contains(&Construct::Wait));
}

#[test]
fn each_mistake_in_a_program_is_reported_at_its_line_with_advice() {
    for seed in 0..4 {
        let (batch, game) = (Batch::new(seed, 2), crate::game().settings("lua_profile = 2"));
        batch.files().iter().for_each(|(path, text)| game.write(path, text));
        for (has_errors, severity) in [(true, "error"), (false, "warning")] {
            let (script, mistakes) = batch.with_mistakes(has_errors);
            game.write(&format!("assets/scripts/Seed{seed}.lua"), script);
            let output = game.run(&["check", "--message-format", "json"]).stdout;
            let said = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            let said: Vec<_> = said.filter(|it| it["severity"] == severity).collect();
            for Mistake { line, words } in &mistakes {
                let is_it = |it: &Value| it["line"] == *line && it.to_string().contains(words);
                assert!(said.iter().any(is_it), "seed {seed}, line {line}, {words}:\n{output}");
            }
            assert!(!has_errors || said.len() == mistakes.len(), "seed {seed}:\n{output}");
        }
    }
}

fn check(profile: u8) {
    let batch = Batch::new(TESTED_SEED, profile);
    let mut game = crate::game().settings(&format!("lua_profile = {profile}"));
    batch.files().iter().for_each(|(path, text)| game.write(path, text));
    let differences_after = |game: &Game, ticks| {
        let played = game.play(ticks, &input());
        batch.differences(&played.state, &played.log)
    };
    for mode in MODES {
        game.set_mode(mode);
        let differences = differences_after(&game, TICKS);
        assert!(differences.is_empty(), "in {mode}:\n{}", differences.join("\n"));
    }
    let too_early = differences_after(&game, TICKS - 1);
    assert!(too_early.len() >= PROGRAMS_PER_SEED, "the comparison must notice a missing tick");
}
