//! Sprites, tiles and text, in guest cycles.

use std::fs;

use anyhow::{Result, ensure};
use psxtask_emu::{Boot, Console};
use psxtask_testkit::{Game, repository};

use super::{Bench, table, target};

struct Workload {
    name: &'static str,
    actors: String,
    /// The camera's pixels a tick.
    speed: u32,
    /// The most cycles that a frame's drawing may take, as a multiple of the plain loop's.
    most: f64,
}

/// What `Meter.cpp` found.
struct Readings {
    /// The mean of a frame.
    cycles: u32,
    dropped_frames: u32,
    baseline_cycles: u32,
    rectangles: u32,
}

pub fn run(bench: &Bench) -> Result<()> {
    let workload = |name, actors, speed, most| Workload { name, actors, speed, most };
    let workloads = [
        workload("500 animated sprites", sprites(500, 320), 0, 8.0),
        workload("1,000 sprites, a tenth of them in view", sprites(1000, 3200), 0, 8.0),
        workload("3 scrolling layers of 16x16 tiles", tile_map("large"), 1, 1.5),
        workload("A scrolling layer of 8x8 tiles", tile_map("small"), 1, 1.5),
        workload("1,000 characters, wrapped between words", text(), 0, 3.0),
    ];
    let art = repository().join("examples/platformer/assets");
    let game = Game::new(&bench.tool)
        .file("assets/scripts/Meter.hpp", include_str!("Meter.hpp"))
        .file("assets/scripts/Meter.cpp", include_str!("Meter.cpp"))
        .file("assets/coin.png", fs::read(art.join("art/coin.png"))?)
        .file("assets/tiles.png", fs::read(art.join("maps/meadow.png"))?)
        .file("assets/large.tmx", tmx(16, 3))
        .file("assets/small.tmx", tmx(8, 1));

    let mut results = Vec::new();
    for workload in &workloads {
        let keys = format!("position = [160, 120]\nproperties = {{ speed = {} }}", workload.speed);
        let meter = actor("Meter", &keys, "Camera2DComponent", "");
        game.write("assets/scenes/main.toml", format!("{}{meter}", workload.actors));
        results.push((workload, measure(&game, if bench.quick { 90 } else { 300 })?));
    }

    let ratio = |found: &Readings| f64::from(found.cycles) / f64::from(found.baseline_cycles);
    table(
        &["Scene", "Rectangles", "Cycles a frame", "Plain loop", "Ratio"],
        results.iter().map(|(workload, found)| {
            let figures = [found.rectangles, found.cycles, found.baseline_cycles];
            let figures = figures.map(|figure| figure.to_string());
            [&[workload.name.to_owned()], &figures[..], &[format!("{:.2}", ratio(found))]].concat()
        }),
    );
    for (Workload { name, most, .. }, found) in &results {
        let (ratio, dropped) = (ratio(found), found.dropped_frames);
        target(
            dropped == 0 && ratio <= *most,
            format!(
                "{name}: a steady 60, within {most} times the plain loop \
                 ({ratio:.2}, and {dropped} frames dropped)"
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
    ensure!(words[3] == 0, "{} primitives did not fit in their frames", words[3]);
    Ok(Readings {
        cycles: words[1] / words[0],
        dropped_frames: words[2],
        baseline_cycles: words[4],
        rectangles: words[5],
    })
}

fn actor(class: &str, keys: &str, component: &str, properties: &str) -> String {
    format!(
        "[[actor]]\nclass = '{class}'\n{keys}\n\
         component = [{{ class = '{component}', properties = {{ {properties} }} }}]\n"
    )
}

/// Coins that are spread over a level of this width.
fn sprites(count: u32, width: u32) -> String {
    let properties = "texture = 'assets/coin.png', frame_size = [16, 16], frames_per_second = 10";
    let coin = |n: u32| {
        let position = format!("position = [{}, {}]", n * width / count, n * 97 % 240);
        actor("Actor2D", &position, "SpriteComponent", properties)
    };
    (0..count).map(coin).collect()
}

fn tile_map(name: &str) -> String {
    actor("Actor2D", "", "TileMapComponent", &format!("map = 'assets/{name}.tmx'"))
}

/// Layers of two screens' width, with a tile in every cell.
fn tmx(side: u32, layers: u32) -> String {
    let (columns, rows) = (640 / side, 240 / side);
    let layer = |layer: u32| {
        let cells = (0..columns * rows).map(|cell| ((cell + layer) % 7 + 1).to_string());
        let cells = cells.collect::<Vec<_>>().join(",");
        format!("<layer><data encoding='csv'>{cells}</data></layer>")
    };
    let size = format!("tilewidth='{side}' tileheight='{side}'");
    format!(
        "<map orientation='orthogonal' width='{columns}' height='{rows}' {size}>\
         <tileset firstgid='1' {size}><image source='tiles.png'/></tileset>{}</map>",
        (0..layers).map(layer).collect::<String>()
    )
}

fn text() -> String {
    let text = "The lantern is lit, and a fox runs home by dusk!  ".repeat(20);
    actor("UIActor", "rect_size = [320, 240]", "TextComponent", &format!("text = '{text}'"))
}
