//! The time and memory of an uncached `check`, and how they grow with the game.

use anyhow::Result;
use psxtask_testkit::Game;

use super::cost::Cost;
use super::{Bench, table, target};

/// A hundred lines of ordinary gameplay code.
const TEMPLATE: &str = include_str!("check.lua");
const RUNS: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    let base = if bench.quick { 100 } else { 1000 };
    let sizes = [1, base, 10 * base];
    let costs = sizes.iter().map(|&scripts| measure(bench, scripts)).collect::<Result<Vec<_>>>()?;
    let row = |(scripts, cost): (&usize, &Cost)| {
        let lines = scripts * TEMPLATE.lines().count();
        let [seconds, cpu] = [cost.seconds, cost.cpu_seconds].map(|time| format!("{time:.3}"));
        vec![scripts.to_string(), lines.to_string(), seconds, cpu, format!("{:.0}", cost.megabytes)]
    };
    let heading = ["scripts", "lines", "seconds", "CPU seconds", "peak MB"];
    table(&heading, sizes.iter().zip(&costs).map(row));
    let growth = costs[2].seconds / costs[1].seconds;
    let limits = [(0.1, 40.0), (1.0, 200.0), (10.0, 1000.0)];
    for ((scripts, cost), (time, memory)) in sizes.iter().zip(&costs).zip(limits) {
        let Cost { seconds, megabytes, .. } = *cost;
        target(seconds <= time, format!("{scripts} scripts: {seconds:.2} s (at most {time})"));
        target(
            megabytes <= memory,
            format!("{scripts} scripts: {megabytes:.0} MB (at most {memory})"),
        );
    }
    target(
        growth <= 12.0,
        format_args!("ten times the input takes {growth:.1} times as long (at most 12)"),
    );
    println!();
    Ok(())
}

/// The median of a few runs, each with nothing left from the one before.
fn measure(bench: &Bench, scripts: usize) -> Result<Cost> {
    let game = Game::new(&bench.tool).scene("main", "[[actor]]\nname = \"a\"\nclass = \"Unit0\"\n");
    for number in 0..scripts {
        let path = format!("assets/scripts/group{}/Unit{number}.lua", number / 100);
        game.write(&path, script(number, scripts));
    }
    let [cost] = Cost::medians(RUNS, |_| {
        for output in ["target", ".epok", "ProjectSettings"].into_iter().filter(|o| game.has(o)) {
            std::fs::remove_dir_all(game.root().join(output))?;
        }
        Ok([Cost::of(game.command().args(["check", "-q"]))?])
    })?;
    Ok(cost)
}

/// Classes come in hierarchies three deep, and each refers to the next.
pub fn script(number: usize, scripts: usize) -> String {
    let parent = match number % 3 {
        0 => "epok.Actor3D".to_owned(),
        _ => format!("Unit{}", number - 1),
    };
    TEMPLATE
        .replace("Template", &format!("Unit{number}"))
        .replace("Parent", &parent)
        .replace("Neighbour", &format!("Unit{}", (number + 1) % scripts))
        .replace("_N", &format!("_{}", number % 3))
}
