//! The debugger in ten minutes of the adventure: how soon it shows any tick, and in what memory.

use std::fs;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use psxtask::Context;
use psxtask_debugger::{Debugger, Moment, Motion};
use psxtask_emu::{Button, Pace, Pad, Recording};
use psxtask_player::{BuildOptions, BuildSnapshot, PlayerOptions};
use psxtask_testkit::Game;

use super::{Bench, table, target};

pub fn run(bench: &Bench) -> Result<()> {
    let (ticks, trips) = if bench.quick { (600, 5) } else { (10 * 60 * 60, 100) };
    let game = Game::copy_of(&bench.tool, "examples/adventure");
    let context = Context::for_manifest(game.root().join("Cargo.toml"));
    let options = BuildOptions { flags: Debugger::FLAGS.into(), ..BuildOptions::default() };
    let build = BuildSnapshot::build(&context, &options)?;
    let mut random = fastrand::Rng::with_seed(1);
    let (scene, input) = (Some("garden".into()), roaming(ticks, &mut random));
    let options = PlayerOptions { scene, input, ..PlayerOptions::default() };
    let mut debugger = Debugger::start(&context.host, build, options, Arc::new(|_| {}))?;

    // Every frame is drawn, as for a player, so that no two checkpoints share their pictures.
    debugger.set_pace(Pace::Real);
    let stop = debugger.run(Motion::Ticks { count: ticks })?;
    ensure!(stop.moment == Moment::after(ticks), "the game stopped: {}", stop.text);
    let played = debugger.state()?;

    let mut seconds = Vec::new();
    for _ in 0..trips {
        seconds.push(show(&mut debugger, random.u32(1..=ticks))?);
    }
    seconds.sort_by(f64::total_cmp);
    let (median, slowest, megabytes) = (seconds[trips / 2], seconds[trips - 1], peak_megabytes()?);

    debugger.restart(None)?;
    let baseline = show(&mut debugger, ticks / 2)?;
    show(&mut debugger, ticks)?;
    ensure!(debugger.state()? == played, "the run ended differently the second time");

    let heading =
        ["Ticks", "Median (s)", "Slowest (s)", "Memory (MB)", "Baseline: replay half (s)"];
    let times = [median, slowest].map(|seconds| format!("{seconds:.2}"));
    let rest = [format!("{megabytes:.0}"), format!("{baseline:.2}")];
    table(&heading, [[&[ticks.to_string()], &times[..], &rest[..]].concat()]);
    target(slowest <= 1.0, format_args!("any tick shows in {slowest:.2} s (at most 1)"));
    target(megabytes <= 512.0, format_args!("that takes {megabytes:.0} MB (at most 512)"));
    println!();
    Ok(())
}

/// The seconds until the picture of a tick is there.
fn show(debugger: &mut Debugger, tick: u32) -> Result<f64> {
    let start = Instant::now();
    debugger.run(Motion::ToTick { tick })?;
    debugger.picture()?;
    Ok(start.elapsed().as_secs_f64())
}

/// A player who walks about, and presses a button now and then.
fn roaming(ticks: u32, random: &mut fastrand::Rng) -> Recording {
    use Button::*;
    let mut input = Recording::default();
    for tick in (1..ticks).step_by(30) {
        let way = [Up, Down, Left, Right][random.usize(..4)];
        input.set(tick, 0, Pad::holding(&[way]));
        input.set(tick + 25, 0, Pad::holding(&[way, [Cross, Square][random.usize(..2)]]));
    }
    input
}

/// Of this process and of the emulator's, as Linux counts them.
fn peak_megabytes() -> Result<f64> {
    let children = fs::read_to_string("/proc/thread-self/children")?;
    let peak = |process: &str| {
        let status = fs::read_to_string(format!("/proc/{process}/status"))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kibibytes: f64 = line.context("no peak")?.trim_end_matches("kB").trim().parse()?;
        anyhow::Ok(kibibytes * 1024.0 / 1e6)
    };
    children.split_whitespace().chain(["self"]).map(peak).sum()
}
