//! Guest cycles for whole ticks of the simulation, beside testing all pairs of colliders.

mod scenes;

use std::fs;

use anyhow::{Context, Result};
use psxtask_testkit::{Game, repository};

use super::{Bench, table, target};

/// The cycles of a 60 Hz frame.
const FRAME: f64 = 33_868_800.0 / 60.0;

struct Workload {
    name: &'static str,
    actors: u32,
    scene: String,
    /// The most cycles for an actor, or for the tick of a scene with none.
    target: f64,
    /// The ticks that are left out, and then the most that are timed.
    ticks: (u32, u32),
}

/// Cycles a tick.
struct Reading {
    mean: f64,
    worst: f64,
    all_pairs: f64,
}

pub fn run(bench: &Bench) -> Result<()> {
    let workloads = scenes::workloads();
    let readings = measure(bench, &workloads)?;
    let empty = readings[0].mean;
    let each = |workload: &Workload, reading: &Reading| match workload.actors {
        0 => reading.mean,
        actors => (reading.mean - empty).max(0.0) / f64::from(actors),
    };
    let results = || workloads.iter().zip(&readings);
    table(
        &["Scene", "Actors", "Mean tick", "Worst tick", "An actor", "Target", "All pairs alone"],
        results().map(|(workload, reading)| {
            let Reading { mean, worst, all_pairs } = *reading;
            let (actors, each) = (workload.actors.into(), each(workload, reading));
            let figures = [actors, mean, worst, each, workload.target, all_pairs];
            [workload.name.to_owned()]
                .into_iter()
                .chain(figures.map(|n| format!("{n:.0}")))
                .collect()
        }),
    );
    for (workload @ Workload { name, target: limit, .. }, reading) in results() {
        let (cycles, share) = (each(workload, reading), 100.0 * reading.worst / FRAME);
        target(cycles <= *limit, format!("{name}: {cycles:.0} cycles (at most {limit})"));
        target(share <= 50.0, format!("{name}: {share:.0}% of a frame at worst (at most 50%)"));
    }
    println!();
    Ok(())
}

fn measure(bench: &Bench, workloads: &[Workload]) -> Result<Vec<Reading>> {
    let names: Vec<_> = (0..workloads.len()).map(|index| format!("scene{index}")).collect();
    let settings = format!("lua_profile = 2\nscenes = {names:?}");
    let game = scenes::with_assets(Game::new(&bench.tool).settings(&settings));
    for file in repository().join("xtask/src/bench/simulation/game").read_dir_utf8()? {
        let file = file?;
        game.write(&format!("assets/scripts/{}", file.file_name()), fs::read(file.path())?);
    }
    let mut ticks = 0;
    for (name, Workload { scene, ticks: (settling, timed), .. }) in names.iter().zip(workloads) {
        let timed = if bench.quick { 5 } else { *timed };
        let meter = format!(
            "[[actor]]\nclass = 'Meter'\n\
             properties = {{ settling_ticks = {settling}, timed_ticks = {timed} }}\n"
        );
        game.write(&format!("assets/scenes/{name}.toml"), meter + scene);
        ticks += settling + timed + 1;
    }

    let log = game.play_with(ticks, "", &["--release"]).log;
    let read = |line: &str| -> Option<Reading> {
        let mut figures = line.split_once("measured ")?.1.split(' ').map(|n| n.parse().ok());
        let mut next = || figures.next().flatten();
        Some(Reading { mean: next()?, worst: next()?, all_pairs: next()? })
    };
    let readings: Vec<_> = log.lines().filter_map(read).collect();
    (readings.len() == workloads.len()).then_some(readings).context(log)
}
