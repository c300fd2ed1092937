//! The play loop in the 3D game: from a save to the first picture of new code, and the window's
//! speed on one core.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use psxtask_testkit::{Game, MODES, Running, Screen};

use super::{Bench, table, target};

const SCRIPT: &str = "assets/scripts/Player.lua";
const TICK: &str = "function Player:tick(delta_seconds)\n";
/// An idle player would die, and log no more.
const HEAL: &str = "    self.health = Player.FULL_HEALTH\n";
/// Leaves the title screen.
const INPUT: &str = "70 0 Start\n75 0\n";

pub fn run(bench: &Bench) -> Result<()> {
    let screen = Screen::start();
    let (saves, long_run) = if bench.quick { (1, 1) } else { (5, 30) };
    let mut game = Game::copy_of(&bench.tool, "examples/shooter").file("target/input.txt", INPUT);
    let original = game.read(SCRIPT);
    let (mut rows, mut verdicts) = (Vec::new(), Vec::new());
    for mode in MODES {
        game.set_mode(mode);
        // Each edit logs its number, which shows that the new code is what runs.
        let mut edits = 0;
        let mut save = || {
            edits += 1;
            let probe = format!("{TICK}{HEAL}    epok.log(\"edit {edits}\")\n");
            game.write(SCRIPT, original.replace(TICK, &probe));
            format!("edit {edits}")
        };
        let edit = save();
        let mut play = start(&game, &screen, "--watch");
        play.wait_for_log(&edit);
        let mut reload = |play: &mut Running| {
            let (start, edit) = (Instant::now(), save());
            play.wait_for_log(&edit);
            play.wait_for("reloaded");
            start.elapsed()
        };
        let early = median(saves, || reload(&mut play));
        std::thread::sleep(Duration::from_secs(long_run));
        let late = median(saves, || reload(&mut play));
        drop(play);

        // Without --watch, an author builds and starts the game again, and is back at its title.
        let restart = median(saves, || {
            let (begun, _) = (Instant::now(), save());
            start(&game, &screen, "--disc").wait_for("started");
            begun.elapsed()
        });
        let limit = if mode == "native_cpp" { 1.0 } else { 0.5 };
        let slower = early.max(late);
        verdicts
            .push((slower <= limit, format!("{mode} reloads in {slower:.2} s (at most {limit})")));
        let seconds = [early, late, restart].map(|seconds| format!("{seconds:.3}"));
        rows.push([&[mode.to_owned()], &seconds[..]].concat());
    }
    let later = format!("{long_run} s later");
    table(&["Save to picture (s)", "Reload", &later, "Baseline: build and boot the disc"], rows);
    verdicts.into_iter().for_each(|(is_met, text)| target(is_met, text));
    println!();

    game.write(SCRIPT, original);
    game.set_mode("native_cpp");
    window_speed(bench, &game, &screen)
}

fn start(game: &Game, screen: &Screen, flag: &str) -> Running {
    let mut command = game.command();
    command.env_remove("PSXTASK_LAUNCHER").args(["play", "--input", "target/input.txt", flag]);
    Running::start(screen.attach(&mut command))
}

fn median(count: usize, mut measure: impl FnMut() -> Duration) -> f64 {
    let mut times: Vec<Duration> = (0..count).map(|_| measure()).collect();
    times.sort();
    times[count / 2].as_secs_f64()
}

fn window_speed(bench: &Bench, game: &Game, screen: &Screen) -> Result<()> {
    let ticks = if bench.quick { "120" } else { "900" };
    let on_one_core = |flags: &[&str]| {
        let mut command = Command::new("taskset");
        command.args(["-c", "0", bench.tool.as_str(), "play", "--input", "target/input.txt"]);
        command.args(["--frames", ticks]).args(flags).current_dir(game.root());
        Running::start(screen.attach(command.env_remove("CARGO_TARGET_DIR")))
    };
    let played = on_one_core(&[]).wait_for("played");
    let number = |key: &str| played[key].as_f64().context("the message lacks a figure");
    let (frames, seconds) = (number("video_frames")?, number("seconds")?);
    let busy = seconds - number("idle_seconds")?;

    let start = Instant::now();
    on_one_core(&["--headless", "--audio", "target/sound.wav"]).finish();
    let row = |name: &str, seconds: f64, busy: f64| {
        vec![name.into(), format!("{:.1}", frames / seconds), format!("{:.1}", 1e3 * busy / frames)]
    };
    let headless = start.elapsed().as_secs_f64();
    table(
        &["On one core", "Frames a second", "Busy for each frame (ms)"],
        [
            row("The window", seconds, busy),
            row("Baseline: no window, no waiting", headless, headless),
        ],
    );
    let (rate, work) = (frames / seconds, 1e3 * headless / frames);
    target(rate >= 59.0, format!("the window shows {rate:.1} frames a second (at least 59)"));
    target(work <= 8.0, format!("with no window, a frame takes {work:.1} ms (at most 8)"));
    println!();
    Ok(())
}
