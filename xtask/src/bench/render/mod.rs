//! 3D drawing, in guest cycles: triangles a frame, levels in play, and particles.

mod characters;
mod scenes;

use anyhow::{Result, ensure};
use psxtask_emu::{Boot, Console};
use psxtask_testkit::Game;

use super::{Bench, table, target};

/// Each must hold its frame rate from its second frame on, and meet its goals.
struct Workload {
    name: &'static str,
    scene: String,
    frame_rate: u32,
    goals: Vec<Goal>,
}

enum Goal {
    /// The fewest triangles that every frame must have.
    Triangles(u32),
    /// The fewest that a frame must have on average, where the view changes.
    MeanTriangles(u32),
    /// The most cycles for each.
    Cycles(u32),
    /// No more cycles for each than the plain GTE loop takes.
    PlainLoop,
    /// At most half the cycles of this scene, which is the same but for its culling.
    HalfOf(String),
}

/// What `Meter.cpp` found.
struct Readings {
    frames: u32,
    vblanks: u32,
    triangles: u32,
    fewest_triangles: u32,
    cycles: u32,
    dropped: u32,
    /// Cycles a triangle.
    plain_loop: Option<u32>,
}

fn workloads() -> Vec<Workload> {
    use Goal::*;
    use scenes::*;
    let workload = |name, scene, frame_rate, goals| Workload { name, scene, frame_rate, goals };
    vec![
        workload("one surface", surface("large"), 30, vec![Triangles(3000), PlainLoop]),
        workload("one surface", surface("small"), 60, vec![Triangles(1300), PlainLoop]),
        workload("42 spinning spheres", spheres(7, 6), 30, vec![Triangles(3000), PlainLoop]),
        workload("18 spinning spheres", spheres(6, 3), 60, vec![Triangles(1300), PlainLoop]),
        workload("20,000-triangle level, 64 actors, HUD", level(32), 30, vec![Cycles(350)]),
        workload("the level, seen to 56 m", level(56), 30, vec![MeanTriangles(1800)]),
        workload("16 rooms with 64 crates", indoors(true), 30, vec![HalfOf(indoors(false))]),
        workload("room of 29 boxes", room(), 30, vec![]),
        workload("a fountain of particles", fountain(), 60, vec![]),
    ]
}

pub fn run(bench: &Bench) -> Result<()> {
    let mut game = scenes::with_assets(Game::new(&bench.tool).settings("lua_profile = 2"))
        .file("assets/scripts/Meter.hpp", include_str!("Meter.hpp"))
        .file("assets/scripts/Meter.cpp", include_str!("Meter.cpp"))
        .script("Flyer", include_str!("Flyer.lua"))
        .script("Spinner", include_str!("Spinner.lua"))
        .script("Visitor", include_str!("Visitor.lua"))
        .script("Walker", include_str!("Walker.lua"));
    let video_frames = if bench.quick { 150 } else { 900 };
    characters::run(&mut game, video_frames)?;

    let (mut rows, mut verdicts) = (Vec::new(), Vec::new());
    for Workload { name, scene, frame_rate, goals } in workloads() {
        game.set(&format!("frame_rate = {frame_rate}"));
        let has_plain_loop = goals.iter().any(|goal| matches!(goal, Goal::PlainLoop));
        let found = measure(&game, &scene, video_frames, has_plain_loop)?;
        let (a_frame, a_triangle) = (found.cycles / found.frames, found.cycles / found.triangles);
        rows.push(vec![
            name.to_owned(),
            (found.triangles / found.frames).to_string(),
            format!("{:.1}", f64::from(60 * found.frames) / f64::from(found.vblanks)),
            a_frame.to_string(),
            a_triangle.to_string(),
            found.plain_loop.map_or(String::new(), |cycles| cycles.to_string()),
        ]);

        let mut judge = |is_met, text: String| verdicts.push((is_met, format!("{name}: {text}")));
        let Readings { dropped, fewest_triangles: fewest, .. } = found;
        judge(dropped == 0, format!("a steady {frame_rate} ({dropped} frames dropped)"));
        for goal in goals {
            match goal {
                Goal::Triangles(least) => {
                    judge(fewest >= least, format!("{least} triangles in every frame ({fewest})"));
                }
                Goal::MeanTriangles(least) => {
                    let mean = found.triangles / found.frames;
                    judge(mean >= least, format!("{least} triangles a frame ({mean})"));
                }
                Goal::Cycles(most) => {
                    judge(a_triangle <= most, format!("{most} cycles for each ({a_triangle})"));
                }
                Goal::PlainLoop => {
                    let ratio = f64::from(a_triangle) / f64::from(found.plain_loop.unwrap_or(0));
                    judge(ratio <= 1.0, format!("no slower than the plain GTE loop ({ratio:.2}x)"));
                }
                Goal::HalfOf(scene) => {
                    let other = measure(&game, &scene, video_frames, false)?;
                    let without = other.cycles / other.frames;
                    let text = format!("half the {without} cycles with no portals ({a_frame})");
                    judge(2 * a_frame <= without, text);
                }
            }
        }
    }

    let heading =
        ["Scene", "Drawn", "Frames a second", "Cycles a frame", "For each", "Plain GTE loop"];
    table(&heading, rows);
    verdicts.into_iter().for_each(|(is_met, text)| target(is_met, text));
    println!();
    Ok(())
}

fn measure(game: &Game, scene: &str, video_frames: u32, has_plain_loop: bool) -> Result<Readings> {
    game.write("assets/scenes/main.toml", scene);
    let built = game.run(&["psx", "--release"]).succeeded();
    let mut console = Console::boot(&Boot::executable(built.last_line()))?;
    console.run(video_frames)?;
    let words = console.words("readings")?;
    let [frames, vblanks, triangles, fewest_triangles, cycles, _, _, dropped] =
        words[..].try_into()?;
    ensure!(triangles > 0, "the game drew nothing");

    let mut plain_loop = None;
    if has_plain_loop {
        console.set("wants_baseline", &1u32.to_le_bytes())?;
        console.run(10)?;
        let words = console.words("readings")?;
        plain_loop = words[6].checked_div(words[5]);
    }
    Ok(Readings { frames, vblanks, triangles, fewest_triangles, cycles, dropped, plain_loop })
}
