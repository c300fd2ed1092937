//! The mesh renderer, in guest cycles: triangles a frame, and a large level in play.

mod scenes;

use anyhow::{Result, ensure};
use psxtask_emu::{Boot, Console};
use psxtask_testkit::Game;

use super::{Bench, table, target};

struct Workload {
    name: &'static str,
    scene: String,
    frame_rate: u32,
    /// The fewest triangles that every frame must have.
    triangles: u32,
}

/// What `Meter.cpp` found.
struct Readings {
    frames: u32,
    vblanks: u32,
    triangles: u32,
    fewest_triangles: u32,
    mesh_cycles: u32,
    baseline_triangles: u32,
    baseline_cycles: u32,
    dropped_in_warm_up: u32,
    dropped: u32,
}

pub fn run(bench: &Bench) -> Result<()> {
    let workload =
        |name, scene, frame_rate, triangles| Workload { name, scene, frame_rate, triangles };
    let workloads = [
        workload("one surface", scenes::surface("large"), 30, 3000),
        workload("one surface", scenes::surface("small"), 60, 1300),
        workload("42 spinning spheres", scenes::spheres(7, 6), 30, 3000),
        workload("18 spinning spheres", scenes::spheres(6, 3), 60, 1300),
        workload("20,000-triangle level, 64 actors, HUD", scenes::level(), 30, 0),
        workload("room of 29 boxes", scenes::room(), 30, 0),
    ];
    let mut game = scenes::with_assets(Game::new(&bench.tool).settings("lua_profile = 2"))
        .file("assets/scripts/Meter.hpp", include_str!("Meter.hpp"))
        .file("assets/scripts/Meter.cpp", include_str!("Meter.cpp"))
        .script("Flyer", include_str!("Flyer.lua"))
        .script("Spinner", include_str!("Spinner.lua"))
        .script("Walker", include_str!("Walker.lua"));

    let mut results = Vec::new();
    for workload in &workloads {
        game.set(&format!("frame_rate = {}", workload.frame_rate));
        game.write("assets/scenes/main.toml", &workload.scene);
        results.push((workload, measure(&game, if bench.quick { 150 } else { 900 })?));
    }

    let per_triangle = |cycles: u32, triangles| {
        cycles.checked_div(triangles).map_or(String::new(), |cycles| cycles.to_string())
    };
    table(
        &["Scene", "Triangles drawn", "Frames a second", "Cycles a triangle", "Plain GTE loop"],
        results.iter().map(|(workload, found)| {
            vec![
                workload.name.to_owned(),
                (found.triangles / found.frames).to_string(),
                format!("{:.1}", f64::from(60 * found.frames) / f64::from(found.vblanks)),
                per_triangle(found.mesh_cycles, found.triangles),
                per_triangle(found.baseline_cycles, found.baseline_triangles),
            ]
        }),
    );
    for (Workload { name, frame_rate, triangles, .. }, found) in results {
        let Readings { dropped, dropped_in_warm_up, .. } = found;
        let least =
            if *triangles > 0 { format!(" with {triangles} triangles") } else { String::new() };
        target(
            dropped == 0 && found.fewest_triangles >= *triangles,
            format!(
                "{name}: a steady {frame_rate}{least} \
                 ({dropped} frames dropped, and {dropped_in_warm_up} while warming up)"
            ),
        );
    }
    println!();
    Ok(())
}

fn measure(game: &Game, video_frames: u32) -> Result<Readings> {
    let built = game.run(&["psx", "--release"]).succeeded();
    let mut console = Console::boot(&Boot::executable(built.last_line()))?;
    console.run(video_frames)?;
    let words = console.words("readings")?;
    ensure!(words[0] > 0, "the game measured no frames");
    Ok(Readings {
        frames: words[0],
        vblanks: words[1],
        triangles: words[2],
        fewest_triangles: words[3],
        mesh_cycles: words[4],
        baseline_triangles: words[5],
        baseline_cycles: words[6],
        dropped_in_warm_up: words[7],
        dropped: words[8],
    })
}
