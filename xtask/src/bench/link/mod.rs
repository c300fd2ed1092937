//! Guest cycles that the link adds to a frame, and bytes that it adds to a game.

use std::fs;
use std::sync::mpsc;

use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use psxtask_emu::{Boot, Cable, Launch, LogLine, Pace, Pad, Program, Recording, Role, Session};
use psxtask_testkit::{Game, NoisyLine};

use super::{Bench, table, target};

/// The cycles of a 60 Hz frame.
const FRAME: f64 = 33_868_800.0 / 60.0;
/// Far more than one tick's share of the checksum.
const ACTORS: usize = 200;

struct Workload {
    name: &'static str,
    /// Video frames each way.
    delay: usize,
    loss: f64,
    /// Whether a stick moves on every tick, beside a button on every eighth.
    has_stick: bool,
}

const WORKLOADS: [Workload; 3] = [
    Workload { name: "A cable", delay: 0, loss: 0.0, has_stick: false },
    Workload { name: "100 ms, 2% loss", delay: 3, loss: 0.02, has_stick: false },
    Workload { name: "The same, a stick moving", delay: 3, loss: 0.02, has_stick: true },
];

/// Cycles a frame, up to its drawing.
struct Reading {
    mean: f64,
    worst: f64,
    /// The video frames for each tick, and the bytes that one side sends in each.
    frames_a_tick: f64,
    bytes: f64,
}

pub fn run(bench: &Bench) -> Result<()> {
    let frames = if bench.quick { 5 } else { 600 };
    let meter = format!("[[actor]]\nclass = 'Meter'\nproperties = {{ timed_frames = {frames} }}\n");
    let actor = "[[actor]]\nclass = 'Actor3D'\nposition = [0, 0, 9]\n\
                 component = [{ class = 'MeshComponent', properties = { visible = false } }]\n";
    let [plain, linked] = [false, true].map(|link| {
        Game::new(&bench.tool)
            .settings(&format!("lua_profile = 2\nlink = {link}"))
            .scene("main", &(meter.clone() + &actor.repeat(ACTORS)))
            .file("assets/scripts/Meter.hpp", include_str!("Meter.hpp"))
            .file("assets/scripts/Meter.cpp", include_str!("Meter.cpp"))
    });
    let build =
        |game: &Game| Utf8PathBuf::from(game.run(&["psx", "--release"]).succeeded().last_line());
    let (plain, linked) = (build(&plain), build(&linked));

    let baseline = measure(&plain, None)?;
    let readings = WORKLOADS.iter().map(|workload| measure(&linked, Some(workload)));
    let readings = readings.collect::<Result<Vec<_>>>()?;
    let row = |name: &str, reading: &Reading| {
        let Reading { mean, worst, frames_a_tick, bytes } = *reading;
        let cycles = [mean, worst, mean - baseline.mean, bytes].map(|n| format!("{n:.0}"));
        [&[name.to_owned()], &cycles[..], &[format!("{:.1}", 60.0 / frames_a_tick)]].concat()
    };
    let rows = WORKLOADS.iter().zip(&readings).map(|(workload, it)| row(workload.name, it));
    table(
        &["Line", "Mean frame", "Worst frame", "The link", "Bytes a frame", "Ticks a second"],
        [row("No link", &baseline)].into_iter().chain(rows),
    );
    for (Workload { name, .. }, reading) in WORKLOADS.iter().zip(&readings) {
        let share = 100.0 * (reading.mean - baseline.mean) / FRAME;
        target(share <= 3.0, format!("{name}: {share:.1}% of a frame (at most 3%)"));
    }

    let program = Program::load(&plain.with_extension("elf"))?;
    let prefixes = ["epok_link", "_ZN4epok4link", "_ZN4epok7players", "_ZN6nugget5cable"];
    let symbols: usize = prefixes.iter().map(|it| program.symbols_with_prefix(it).len()).sum();
    let added = fs::metadata(linked)?.len() - fs::metadata(plain)?.len();
    target(symbols == 0, format!("{symbols} of the link's symbols in a game without it"));
    println!("The link adds {added} bytes to the executable.\n");
    Ok(())
}

/// Plays at the console's pace until the first console's meter has spoken.
fn measure(executable: &Utf8PathBuf, workload: Option<&Workload>) -> Result<Reading> {
    let mut launch = Launch::new(Boot::executable(executable), &executable.with_extension("json"))?;
    launch.input = input(workload.is_some_and(|it| it.has_stick));
    let (mut line, ends) = NoisyLine::new(workload.map_or(0, |it| it.delay));
    line.loss = workload.map_or(0.0, |it| it.loss);
    let (sender, lines) = mpsc::channel();
    let mut consoles =
        vec![Session::power_on(&launch, move |it: LogLine| _ = sender.send(it.text))?];
    if workload.is_some() {
        consoles.push(Session::power_on(&launch, drop)?);
        for ((console, end), role) in consoles.iter_mut().zip(ends).zip([Role::Host, Role::Guest]) {
            console.plug(Cable::new(end)?, Some(role))?;
        }
    }
    consoles.iter_mut().try_for_each(|console| console.set_pace(Pace::Real))?;

    let mut frames = 0.0;
    let text = loop {
        consoles.iter_mut().try_for_each(Session::play_frame)?;
        line.advance();
        frames += f64::from(consoles[0].ticks() > 0);
        if let Ok(text) = lines.try_recv() {
            break text;
        }
    };
    let read = || {
        let (mean, worst) = text.strip_prefix("measured ")?.split_once(' ')?;
        Some(Reading {
            mean: mean.parse().ok()?,
            worst: worst.parse().ok()?,
            frames_a_tick: frames / f64::from(consoles[0].ticks()),
            bytes: line.carried as f64 / 2.0 / frames,
        })
    };
    read().with_context(|| text.clone())
}

fn input(has_stick: bool) -> Recording {
    let mut input = Recording::default();
    for tick in 1..1000_u32 {
        let tilt = if has_stick { (tick % 100) as i8 } else { 0 };
        input.set(tick, 0, Pad { buttons: (tick / 8 % 2) as u16, sticks: [tilt, -tilt, 0, 0] });
    }
    input
}
