//! Guest cycles for agents that find their way, beside A* on a grid of the same level.

use std::fs;

use anyhow::{Context, Result};
use psxtask_testkit::{Game, Maze, repository};

use super::{Bench, table, target};

const CYCLES_A_TICK: f64 = 33_868_800.0 / 60.0;
const AGENTS: u32 = 16;
const SETTLING_TICKS: u32 = 60;
const BODY: &str = "{ class = 'BoxCollider', properties = { size = [0.6, 1.8, 0.6], \
    offset = [0, 0.9, 0] } }, { class = 'Body3D' }";

/// A name, whether the agents chase, their other components, and whether the target applies.
const WORKLOADS: [(&str, bool, &str, bool); 3] = [
    ("crossing the level", false, "", true),
    ("chasing another agent", true, "", true),
    ("crossing it with bodies, collision included", false, BODY, false),
];

pub fn run(bench: &Bench) -> Result<()> {
    let timed_ticks = if bench.quick { 60 } else { 1200 };
    let maze = Maze::new(8, 1);
    let game = Game::new(&bench.tool)
        .settings("lua_profile = 2\nscenes = ['scene0', 'scene1', 'scene2']")
        .file("assets/maze.obj", maze.obj())
        .file("assets/scripts/grid.hpp", grid(&maze));
    for file in repository().join("xtask/src/bench/navigation/game").read_dir_utf8()? {
        let file = file?;
        game.write(&format!("assets/scripts/{}", file.file_name()), fs::read(file.path())?);
    }
    for (index, (_, chases, components, _)) in WORKLOADS.into_iter().enumerate() {
        let text = scene(&maze, chases, components, timed_ticks);
        game.write(&format!("assets/scenes/scene{index}.toml"), text);
    }

    let ticks = (SETTLING_TICKS + timed_ticks + 1) * WORKLOADS.len() as u32;
    let log = game.play_with(ticks, "", &["--release"]).log;
    let read = |line: &str| -> Option<[f64; 4]> {
        let figures = line.split_once("measured ")?.1.split(' ').map(|n| n.parse().ok());
        figures.collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let readings: Vec<_> = log.lines().filter_map(read).collect();
    let readings = (readings.len() == WORKLOADS.len()).then_some(readings).context(log)?;
    let rate = |plans: f64| plans * 60.0 / f64::from(AGENTS * timed_ticks);
    let share = |cycles: f64| 100.0 * cycles / CYCLES_A_TICK;
    table(
        &[
            "16 agents",
            "Mean tick",
            "Worst tick",
            "CPU",
            "Plans an agent a second",
            "Grid A* alone",
        ],
        WORKLOADS.iter().zip(&readings).map(|(workload, &[mean, worst, plans, grid])| {
            vec![
                workload.0.to_owned(),
                format!("{mean:.0}"),
                format!("{worst:.0}"),
                format!("{:.1}%", share(mean)),
                format!("{:.2}", rate(plans)),
                format!("{grid:.0}"),
            ]
        }),
    );
    for ((name, ..), &[mean, _, plans, _]) in WORKLOADS.iter().zip(&readings).filter(|it| it.0.3) {
        target(
            share(mean) <= 10.0 && rate(plans) >= 1.0,
            format!("{name}: {:.1}% of the CPU (10%), {:.2} plans (1)", share(mean), rate(plans)),
        );
    }
    println!();
    Ok(())
}

/// Each agent walks to and fro between two rooms, or chases the first.
fn scene(maze: &Maze, chases: bool, components: &str, timed_ticks: u32) -> String {
    let collider = "{ class = 'MeshCollider', properties.mesh = 'assets/maze.obj' }";
    let collider = if components.is_empty() { "" } else { collider };
    let mut scene = format!(
        "[[actor]]\nclass = 'Meter'\n\
         properties = {{ settling_ticks = {SETTLING_TICKS}, timed_ticks = {timed_ticks} }}\n\
         component = [{{ class = 'NavigationSurface', properties.mesh = 'assets/maze.obj' }}, \
         {collider}]\n"
    );
    let mut random = fastrand::Rng::with_seed(1);
    for index in 0..AGENTS {
        let [start, goal] = [(); 2].map(|()| maze.spot(&mut random)).map(|[x, z]| [x, 0.0, z]);
        let prey = if chases && index > 0 { "agent0" } else { "" };
        scene += &format!(
            "[[actor]]\nname = 'agent{index}'\nclass = 'Actor3D'\nposition = {start:?}\n\
             component = [{{ class = 'Roamer', properties = {{ home = {start:?}, away = {goal:?}, \
             prey = '{prey}' }} }}, {components}]\n"
        );
    }
    scene
}

/// The level for the baseline: a character for each square metre.
fn grid(maze: &Maze) -> String {
    let row = |row: &Vec<bool>| {
        let squares = row.iter().map(|&is_wall| if is_wall { '#' } else { '.' });
        format!("\"{}\"\n", String::from_iter(squares))
    };
    let (side, rows) = (maze.walls.len(), String::from_iter(maze.walls.iter().map(row)));
    format!("#pragma once\nconstexpr int side = {side};\nconstexpr char grid[] = {rows};\n")
}
