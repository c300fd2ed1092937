//! Eight skinned characters of 500 triangles and 20 bones, beside the same meshes at rest.

use std::fs;

use anyhow::{Context, Result};
use psxtask_testkit::{Game, repository};

use super::scenes::actor;
use super::{Readings, measure};
use crate::bench::{table, target};

const MESH: (&str, &str) = ("MeshComponent", "mesh = 'assets/figure.glb'");
const WALKING: (&str, &str) = ("AnimatorComponent", "clip = 'Walk'");
const SETTINGS: &str = "clips.Run.file = 'run.fbx'";

pub fn run(game: &mut Game, video_frames: u32) -> Result<()> {
    let models = repository().join("crates/psxtask-assets/src/mesh/tests/blender");
    for file in ["figure.glb", "run.fbx"] {
        game.write(&format!("assets/{file}"), fs::read(models.join(file))?);
    }
    game.write("assets/figure.glb.toml", SETTINGS);
    game.write("assets/scripts/Dancer.lua", include_str!("Dancer.lua"));
    game.set("frame_rate = 30");

    let crowd =
        |class, components: &[_]| measure(game, &scene(class, components), video_frames, false);
    let fading = crowd("Dancer", &[MESH, WALKING])?;
    let walking = crowd("epok.Actor3D", &[MESH, WALKING])?;
    let resting = crowd("epok.Actor3D", &[MESH])?;
    let cycles = |found: &Readings| found.cycles / found.frames / 8;
    let ratio = |found: &Readings| f64::from(cycles(found)) / f64::from(cycles(&resting));

    let rows = [("at rest", &resting), ("playing one clip", &walking), ("cross-fading", &fading)];
    table(
        &["Eight characters", "Drawn", "Frames a second", "Cycles for each", "Over rest"],
        rows.map(|(name, found)| {
            vec![
                name.to_owned(),
                (found.triangles / found.frames).to_string(),
                format!("{:.1}", f64::from(60 * found.frames) / f64::from(found.vblanks)),
                cycles(found).to_string(),
                format!("{:.2}", ratio(found)),
            ]
        }),
    );
    let dropped = fading.dropped;
    target(dropped == 0, format!("eight cross-fading: a steady 30 ({dropped} frames dropped)"));
    for (name, found) in &rows[1..] {
        let ratio = ratio(found);
        target(ratio <= 1.35, format!("{name}: 1.35 times the mesh at rest ({ratio:.2}x)"));
    }

    let without = mesh_bytes(game)?;
    game.write("assets/figure.glb.toml", format!("{SETTINGS}\nclips.Again.name = 'Walk'"));
    let bytes = mesh_bytes(game)? - without;
    target(bytes <= 2048, format!("2,048 bytes for a second of 20 bones ({bytes})"));
    println!();
    Ok(())
}

fn scene(class: &str, components: &[(&str, &str)]) -> String {
    // The one behind the camera has the mesh cooked alike in every scene.
    let mut scene =
        actor("Meter", "", &[]) + &actor("epok.Actor3D", "position = [0, 0, 9]", &[MESH, WALKING]);
    for index in 0..8_u8 {
        let (x, y) = (f32::from(index % 4) * 2.0 - 3.0, f32::from(index / 4) * 2.6 - 2.2);
        scene += &actor(class, &format!("position = [{x}, {y}, -6]"), components);
    }
    scene
}

/// The main RAM that `size` gives for the figure.
fn mesh_bytes(game: &Game) -> Result<usize> {
    let report = game.run(&["size", "--release"]).succeeded().stdout;
    let row = report.lines().find(|line| line.ends_with("assets/figure.glb"));
    Ok(row
        .and_then(|row| row.split_whitespace().next())
        .context("`size` lacks the mesh")?
        .parse()?)
}
