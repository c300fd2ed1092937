//! Generated programs against the independent evaluator. `cargo xtask programs` runs thousands.

use epok_programs::{Batch, PROGRAMS_PER_SEED, TICKS};
use psxtask_testkit::MODES;

#[test]
fn profile_1_agrees_in_every_mode() {
    check(1);
}

#[test]
fn profile_2_agrees_in_every_mode() {
    check(2);
}

fn check(profile: u8) {
    let batch = Batch::new(0..1, profile);
    let mut game = crate::game().settings(&format!("lua_profile = {profile}"));
    batch.files().iter().for_each(|(path, text)| game.write(path, text));
    for mode in MODES {
        game.set_mode(mode);
        let differences = batch.differences(&game.play(TICKS, "").state);
        assert!(differences.is_empty(), "in {mode}:\n{}", differences.join("\n"));
    }
    let too_early = batch.differences(&game.play(TICKS - 1, "").state);
    assert!(too_early.len() >= PROGRAMS_PER_SEED, "the comparison must notice a missing tick");
}
