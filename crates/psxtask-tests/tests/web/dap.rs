//! `dap`, with a client that we did not write.

use std::process::Command;

use psxtask_testkit::{Game, Outcome, compile_playtests};

use crate::{SCRIPTS, XTASK};

#[test]
fn a_client_debugs_a_game_both_ways_and_saves_a_playtest_that_passes() {
    let game = Game::copy_of(XTASK, "crates/psxtask-tests/tests/play/debugged");
    let run = |command: &mut Command| {
        let tool = game.command();
        let caching = tool.get_envs().filter_map(|(name, value)| Some((name, value?)));
        Outcome::of(command.envs(caching).current_dir(game.root())).succeeded()
    };
    run(Command::new("node").arg(SCRIPTS.join("dap.js")).env("XTASK", XTASK));

    // The playtest runs a build that has no probes.
    let played = run(&mut Command::new(compile_playtests(game.root(), "recorded", &[])));
    assert!(played.stdout.contains("1 passed"), "{}", played.stdout);
}
