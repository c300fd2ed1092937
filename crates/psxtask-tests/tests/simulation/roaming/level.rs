//! A closed room with random contents, and a random tile map.

use std::f64::consts::TAU;

use fastrand::Rng;

use crate::geometry::{Point, Triangle};

/// Half the width of the room, and its height. Nothing in it is higher than 4 m.
pub const HALF_WIDTH: f64 = 12.0;
pub const HEIGHT: f64 = 6.0;
/// The map's width and height, in tiles of 16 pixels.
pub const TILES: usize = 24;

pub fn room(random: &mut Rng) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    let mut quad = |[a, b, c, d]: [Point; 4]| {
        // Every vertex is on the lattice that the cooker would choose.
        let snap = |point: Point| point.map(|n| (n * 1024.0).round() / 1024.0);
        triangles.extend([[a, b, c], [a, c, d]].map(|corners| corners.map(snap)));
    };

    // The floor is flat at one side, smooth hills in the middle, and rough at the other side.
    let height = |x: f64, z: f64| match x {
        ..-4.0 => 0.0,
        ..8.0 => 0.4 * (0.6 * x).sin() * (0.5 * z).sin(),
        _ => 0.4 * (7.0 * x + z * z).sin(),
    };
    let lines = || (0..12).map(|line| 2.0 * f64::from(line) - HALF_WIDTH);
    for (x, z) in lines().flat_map(|x| lines().map(move |z| (x, z))) {
        quad(
            [(x, z), (x, z + 2.0), (x + 2.0, z + 2.0), (x + 2.0, z)]
                .map(|(x, z)| [x, height(x, z), z]),
        );
    }
    // Each wall is in several parts, and the ceiling in one.
    let corners =
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|at| at.map(|n| n * HALF_WIDTH));
    for (side, part) in (0..4).flat_map(|side| (0..6).map(move |part| (side, f64::from(part)))) {
        let ([x, z], [to_x, to_z]) = (corners[side], corners[(side + 1) % 4]);
        let at = |part: f64, y| [x + (to_x - x) * part / 6.0, y, z + (to_z - z) * part / 6.0];
        quad([at(part, -1.0), at(part + 1.0, -1.0), at(part + 1.0, HEIGHT), at(part, HEIGHT)]);
    }
    quad(corners.map(|[x, z]| [x, HEIGHT, z]));

    // Steps, pillars, ramps, steep slopes and overhangs, some turned, which meet at any angle.
    for index in 0..14 {
        let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
        let (x, z) = (between(-10.0, if index < 10 { -4.0 } else { 10.0 }), between(-10.0, 10.0));
        let (width, depth) = (between(0.3, 2.0), between(0.3, 2.0));
        let (sine, cosine) = if index % 3 == 0 { 0.0 } else { between(0.0, TAU) }.sin_cos();
        let (bottom, near, far) = match index % 5 {
            0 => (-1.0, 0.25, 0.25),
            1 => (-1.0, 3.0, 3.0),
            2 => (-1.0, 0.0, between(0.3, 2.0) * width),
            3 => (-1.0, 0.0, between(2.0, 4.0)),
            _ => (between(0.5, 2.5), 3.0, 3.5),
        };
        let outline = [
            (-width, -depth, near),
            (-width, depth, near),
            (width, depth, far),
            (width, -depth, far),
        ];
        let top =
            outline.map(|(u, v, y)| [x + u * cosine - v * sine, y, z + u * sine + v * cosine]);
        let base = top.map(|[x, _, z]| [x, bottom, z]);
        quad(top);
        quad([base[3], base[2], base[1], base[0]]);
        (0..4).for_each(|n| quad([base[n], base[(n + 1) % 4], top[(n + 1) % 4], top[n]]));
    }
    triangles
}

pub fn obj(triangles: &[Triangle]) -> String {
    let vertex = |[x, y, z]: Point| format!("v {x} {y} {z}\n");
    triangles.iter().map(|corners| corners.map(vertex).concat() + "f -3 -2 -1\n").collect()
}

/// By row: 0 is open, 1 solid and 2 one-way. The edges are solid, and the top rows open.
pub fn tiles(random: &mut Rng) -> Vec<u8> {
    let tile = |cell: usize| match (cell % TILES, cell / TILES) {
        (column, row) if column % (TILES - 1) == 0 || row % (TILES - 1) == 0 => 1,
        (_, ..4) => 0,
        (_, row) if row % 4 == 3 => [0, 1, 1, 1, 2][random.usize(..5)],
        _ => u8::from(random.u8(..12) == 0),
    };
    (0..TILES * TILES).map(tile).collect()
}

pub fn tmx(tiles: &[u8]) -> String {
    let cells: Vec<_> = tiles.iter().map(u8::to_string).collect();
    let (start, _) = include_str!("../collision/assets/map.tmx").split_once("csv\">").unwrap();
    let start =
        start.replace(r#"width="12" height="6""#, &format!(r#"width="{TILES}" height="{TILES}""#));
    format!("{start}csv\">{}</data></layer></map>", cells.join(","))
}
