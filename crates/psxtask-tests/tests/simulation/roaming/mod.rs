//! What must hold of bodies, bullets, casts and overlaps, whatever the level and however they move.

mod level;

use std::sync::LazyLock;

use fastrand::Rng;
use psxtask_emu::{Boot, Console};

use crate::geometry::{Point, Shape, Triangle, along, crossing, dot, length, minus, normal};

const TICKS: usize = 400;
const ROAMERS_3D: usize = 32;
const ROAMERS_2D: usize = 16;

/// How the last move ended, and what is asked of the next.
#[derive(Clone, Copy, Debug)]
struct Step {
    position: Point,
    velocity: Point,
    grounded: bool,
}

struct Run {
    room: Vec<Triangle>,
    tiles: Vec<u8>,
    roamers: Vec<(Shape, Vec<Step>)>,
    /// From, to, radius and distance.
    casts: Vec<[f64; 8]>,
    /// Hits and losses of shots, then overlaps and miscounts of blobs.
    counts: [u32; 4],
}

static RUN: LazyLock<Run> = LazyLock::new(|| {
    let mut random = Rng::with_seed(1);
    let (room, tiles) = (level::room(&mut random), level::tiles(&mut random));
    let mut scene = include_str!("scene.toml").to_owned();
    let shapes: Vec<_> =
        (0..ROAMERS_3D + ROAMERS_2D).map(|n| add_roamer(&mut scene, n, &mut random)).collect();
    let game = crate::game("roaming")
        .settings("pools = { Blob = 32 }")
        .scene("main", &scene)
        .file("assets/room.obj", level::obj(&room))
        .file("assets/map.tmx", level::tmx(&tiles))
        .file("assets/tiles.png", include_bytes!("../collision/assets/tiles.png"));
    let mut console = Console::boot(&Boot::executable(game.build())).unwrap();
    while console.word("finished").unwrap() == 0 {
        assert!(console.frames() < 3000, "the game hangs");
        console.run(50).unwrap();
    }

    let counts = ["shots_hit", "shots_lost", "overlaps_seen", "miscounts"]
        .map(|name| console.word(name).unwrap());
    let mut numbers = |name| -> Vec<f64> {
        console.words(name).unwrap().iter().map(|&raw| f64::from(raw as i32) / 4096.0).collect()
    };
    let step = |&[x, y, z, u, v, w, grounded]: &[f64; 7]| Step {
        position: [x, y, z],
        velocity: [u, v, w],
        grounded: grounded != 0.0,
    };
    let steps: Vec<_> = numbers("steps").as_chunks().0.iter().map(step).collect();
    let roamers = shapes.into_iter().zip(steps.chunks(TICKS).map(Vec::from)).collect();
    Run { room, tiles, roamers, casts: numbers("casts").as_chunks().0.to_vec(), counts }
});

fn add_roamer(scene: &mut String, number: usize, random: &mut Rng) -> Shape {
    let (is_3d, is_round) = (number < ROAMERS_3D, number % 3 == 2);
    let mut half_size = || f64::from(random.u8(3..12)) * if is_3d { 1.0 / 16.0 } else { 1.0 };
    let core = [half_size(), half_size(), half_size()];
    let [width, height, depth] = core.map(|n| 2.0 * n);
    let [x, z] = [(); 2].map(|()| f64::from(random.i8(-10..=10)));
    let (space, position) = if is_3d {
        ("3D", format!("[{x}, 5, {z}]"))
    } else {
        ("2D", format!("[{}, 40]", 192.0 + 15.0 * x))
    };
    let (collider, size) = match (is_3d, is_round) {
        (true, true) => ("SphereCollider", format!("radius = {}", core[0])),
        (true, false) => ("BoxCollider", format!("size = [{width}, {height}, {depth}]")),
        (false, true) => ("CircleCollider2D", format!("radius = {}", core[0])),
        (false, false) => ("BoxCollider2D", format!("size = [{width}, {height}]")),
    };
    let body = if is_3d { "Roamer" } else { "Roamer2D" };
    *scene += &format!(
        "[[actor]]\nclass = 'Actor{space}'\nposition = {position}\ncomponent = [\
         {{ class = '{collider}', properties = {{ {size}, layers = 0, mask = 1 }} }},\
         {{ class = '{body}', properties.number = {number} }}]\n"
    );
    if is_round { Shape { core: [0.0; 3], radius: core[0] } } else { Shape { core, radius: 0.0 } }
}

/// Each move of some roamers: the shape, and the steps before and after.
fn moves(roamers: &[(Shape, Vec<Step>)]) -> impl Iterator<Item = (Shape, Step, Step)> {
    roamers
        .iter()
        .flat_map(|(shape, steps)| steps.windows(2).map(|pair| (*shape, pair[0], pair[1])))
}

/// The room's triangles that are within a distance of a shape, and their gaps.
fn near(shape: Shape, center: Point, distance: f64) -> impl Iterator<Item = (Triangle, f64)> {
    let is_close = move |triangle: &&Triangle| {
        (0..3).all(|axis| {
            let reach = shape.core[axis] + shape.radius + distance;
            let offsets = triangle.map(|corner| corner[axis] - center[axis]);
            offsets.iter().any(|&n| n < reach) && offsets.iter().any(|&n| n > -reach)
        })
    };
    let gaps = RUN
        .room
        .iter()
        .filter(is_close)
        .map(move |&each| (each, shape.gap_to_triangle(center, each)));
    gaps.filter(move |&(_, gap)| gap < distance)
}

/// A sixteenth of the half width, and the rounding.
fn tolerance(shape: Shape) -> f64 {
    (shape.core[0].min(shape.core[2]) + shape.radius) / 16.0 + 0.005
}

#[test]
fn bodies_stay_out_of_a_mesh_and_stand_on_it() {
    let mut grounded = 0;
    for case @ (shape, _, Step { position, .. }) in moves(&RUN.roamers[..ROAMERS_3D]) {
        let above = RUN
            .room
            .iter()
            .filter_map(|&each| Some((crossing(position, [0.0, 1.0, 0.0], each)?, each)));
        let above = above.min_by(|a, b| a.0.total_cmp(&b.0));
        assert!(
            above.is_some_and(|(_, each)| normal(each).unwrap()[1] < 0.0),
            "went through: {case:?}"
        );
        let gap = near(shape, position, 0.1).map(|(_, gap)| gap).fold(0.1, f64::min);
        assert!(gap > -tolerance(shape), "{gap} inside: {case:?}");
        assert!(!case.2.grounded || gap < tolerance(shape), "floats by {gap}: {case:?}");
        grounded += usize::from(case.2.grounded);
    }
    assert!(grounded > ROAMERS_3D * TICKS / 2, "{grounded}");
}

#[test]
fn bodies_do_not_stick_on_seams_ramps_or_corners() {
    let (mut free, mut sliding, mut leaving) = (0, 0, 0);
    for case @ (shape, before, after) in moves(&RUN.roamers[..ROAMERS_3D]) {
        if !before.grounded || before.velocity[1] > 0.0 {
            continue;
        }
        let wanted = before.velocity.map(|n| n / 60.0);
        let [x, _, z] = minus(after.position, before.position);
        let (lost, slack) = (minus(wanted, [x, 0.0, z]), 0.015 * length(wanted) + tolerance(shape));
        let facings = near(shape, before.position, 2.0 * length(wanted) + 0.05)
            .map(|(each, _)| normal(each).unwrap());
        // Slopes of just about `max_slope` may count as either.
        let walls: Vec<_> =
            facings.filter(|facing| facing[1] < 49_f64.to_radians().cos()).collect();
        let is_upright = |wall: &Point| wall[1].abs() < 0.01;
        if walls.is_empty() {
            assert!(length(lost) < slack, "held back on open ground: {case:?}");
            assert!(after.grounded || length(wanted) > 0.2, "left open ground: {case:?}");
            free += 1;
        } else if walls.iter().all(|wall| is_upright(wall) && dot(*wall, wanted) > 0.0)
            && shape.radius == 0.0
            && walls.iter().all(|wall| dot(*wall, walls[0]) > 0.9999)
        {
            assert!(length(lost) < slack, "cannot leave a wall: {case:?}");
            leaving += 1;
        } else if walls.iter().all(|wall| is_upright(wall) && dot(*wall, walls[0]) > 0.9999) {
            let sideways = along(lost, walls[0], -dot(lost, walls[0]));
            assert!(length(sideways) < slack, "caught on a flat wall: {case:?}");
            sliding += 1;
        }
    }
    assert!(free > 2000 && sliding > 300 && leaving > 5, "{free} {sliding} {leaving}");
}

#[test]
fn bodies_stay_out_of_tiles_and_do_not_stick_on_them() {
    let tile = Shape { core: [8.0; 3], radius: 0.0 };
    let gap = |shape: Shape, center: Point, kinds: &[u8]| {
        let cells = RUN.tiles.iter().enumerate().filter(|(_, kind)| kinds.contains(kind));
        let middles = cells.map(|(cell, _)| {
            [cell % level::TILES, cell / level::TILES].map(|n| 16.0 * n as f64 + 8.0)
        });
        let offsets = middles
            .map(|[x, y]| minus([x, y, 0.0], center))
            .filter(|to| to[0].abs().max(to[1].abs()) < 32.0);
        offsets.map(|offset| shape.gap_to_shape(tile, offset)).fold(f64::MAX, f64::min)
    };
    let mut free = 0;
    for case @ (shape, before, after) in moves(&RUN.roamers[ROAMERS_3D..]) {
        let tolerance = if shape.radius == 0.0 { 0.0 } else { 0.01 };
        assert!(after.position[..2].iter().all(|n| (16.0..368.0).contains(n)), "escaped: {case:?}");
        assert!(gap(shape, after.position, &[1]) >= -tolerance, "inside: {case:?}");
        assert!(
            !after.grounded || gap(shape, after.position, &[1, 2]) <= tolerance,
            "floats: {case:?}"
        );
        let wanted = [before.velocity[0] / 60.0 * 1.015, 0.0, 0.0];
        let mut way = (1..=20).map(|part| along(before.position, wanted, f64::from(part) / 20.0));
        if way.all(|point| gap(shape, point, &[1]) >= 0.0)
            && (shape.radius == 0.0 || before.grounded && after.grounded)
        {
            let moved = after.position[0] - before.position[0];
            assert!(
                (moved - wanted[0]).abs() <= 0.03 * wanted[0].abs() + 0.001,
                "held back: {case:?}"
            );
            free += 1;
        }
    }
    assert!(free > 2000, "{free}");
}

#[test]
fn no_shot_leaves_a_closed_room() {
    let [hit, lost, ..] = RUN.counts;
    assert!(hit > 300 && lost == 0, "{hit} hit, {lost} lost");
}

#[test]
fn a_cast_stops_at_the_first_surface() {
    for case @ &[x, y, z, to_x, to_y, to_z, radius, distance] in &RUN.casts {
        let (from, shape) = ([x, y, z], Shape { core: [0.0; 3], radius: radius.max(1e-6) });
        let way = minus([to_x, to_y, to_z], from);
        let at = |distance: f64| along(from, way, distance / length(way));
        let is_blocked = distance < length(way) * 0.999 - 0.01;
        assert!(
            !is_blocked || near(shape, at(distance), 0.015).count() > 0,
            "stops early: {case:?}"
        );
        let crossed =
            RUN.room.iter().filter_map(|&each| crossing(from, way, each)).fold(1.0, f64::min);
        assert!(distance < crossed * length(way) + 0.015, "goes through: {case:?}");
        for step in (0..=20).filter(|_| radius > 0.0) {
            let inside = near(shape, at(distance * f64::from(step) / 20.0), -0.01).next();
            assert!(inside.is_none(), "passes into {inside:?}: {case:?}");
        }
    }
}

#[test]
fn the_broad_phase_finds_the_same_overlaps_as_testing_all_pairs() {
    let [.., seen, miscounts] = RUN.counts;
    assert!(seen > 1000 && miscounts == 0, "{seen} seen, {miscounts} miscounts");
}
