//! Runs every test, in two series at once.
//!
//! One series leaves a core idle while a browser or a window keeps real time, and at the end of each
//! test binary. So the tests that never look at a clock run beside it, in the time that it leaves.

use std::collections::BTreeSet;
use std::thread;

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::CRATES;

/// The test targets that pass however slowly they run.
const UNHURRIED: [&str; 8] =
    ["graphics2d", "graphics3d", "language", "playtest", "released", "simulation", "vm", "world"];

pub fn run(shell: &Shell) -> Result<()> {
    let targets = test_targets(shell)?;
    let others = selection(targets.iter().map(String::as_str).filter(|it| !UNHURRIED.contains(it)));
    let unhurried = selection(UNHURRIED);
    let beside = cmd!(shell, "nice -n 19 cargo test {CRATES...} --no-fail-fast {unhurried...}");
    let mut beside = std::process::Command::from(beside);
    let (own, beside) = thread::scope(|scope| {
        let beside = scope.spawn(move || beside.output());
        let own = cmd!(shell, "cargo test {CRATES...} --no-fail-fast --lib --bins {others...}");
        let own = own.run().and(cmd!(shell, "cargo test {CRATES...} --doc").run());
        (own, beside.join().expect("running cargo does not panic"))
    });
    let beside = beside?;
    eprint!("{}", String::from_utf8_lossy(&beside.stderr));
    print!("{}", String::from_utf8_lossy(&beside.stdout));
    ensure!(beside.status.success(), "a test failed in one of {}", UNHURRIED.join(", "));
    Ok(own?)
}

fn selection<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    names.into_iter().map(|name| format!("--test={name}")).collect()
}

fn test_targets(shell: &Shell) -> Result<BTreeSet<String>> {
    let metadata = cmd!(shell, "cargo metadata --no-deps --format-version=1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().into_iter().flatten();
    let targets = packages.filter_map(|package| package["targets"].as_array()).flatten();
    let tests = targets.filter(|target| target["kind"][0] == "test");
    Ok(tests.filter_map(|target| Some(target["name"].as_str()?.to_owned())).collect())
}
