//! Agents, blob shadows and the follow camera. One game has a scene for each.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use psxtask_emu::{Boot, Launch, Session, State};
use psxtask_testkit::{Maze, block};
use serde_json::json;

use crate::game;

const BODY: &str = "{ class = 'BoxCollider', properties = { size = [0.6, 1.8, 0.6], \
    offset = [0, 0.9, 0] } }, { class = 'Body3D' }";

#[test]
fn agents_shadows_and_cameras_keep_to_the_level() {
    let maze = Maze::new(4, 7);
    let mut random = fastrand::Rng::with_seed(7);
    let trips: Vec<_> = (0..24).map(|_| [(); 2].map(|()| maze.spot(&mut random))).collect();
    let runners = trips.iter().enumerate().map(|(index, &[[x, z], [to_x, to_z]])| {
        let goal = format!("goal = [{to_x}, 0, {to_z}], speed = 6");
        walker(&format!("w{index}"), [x, 0.0, z], &goal, if index % 3 == 0 { BODY } else { "" })
    });
    let game = game("yard")
        .file("assets/yard.obj", yard())
        .file("assets/maze.obj", maze.obj())
        .scene("main", &yard_scene())
        .scene("maze", &(level("maze", 0.0) + &String::from_iter(runners)));
    let built = game.build();
    let start = |first_scene| {
        let launch = Launch::new(Boot::executable(&built), &built.with_extension("json")).unwrap();
        Session::start(&Launch { first_scene, ..launch }, |_| {}).unwrap()
    };
    check_yard(start(0));
    check_maze(start(1), &maze, &trips);
    check_view(start(2));

    game.write("assets/yard.obj.toml", "[navigation]\nradius = 15\n");
    game.run(&["psx"]).failed_with("no ground for an agent with a radius of 15 m");
    game.write("assets/yard.obj.toml", "[navigation]\nmax_slope = 95\n");
    game.run(&["psx"]).failed_with("yard.obj.toml:2:13: expected a number from 0 to 80");
}

/// A floor of 20 m with a wall half across it, a ramp up to a terrace, and an island.
fn yard() -> String {
    block([0.0, -1.0, 0.0], [20.0, 0.0, 20.0])
        + &block([5.0, 0.0, 0.0], [6.0, 3.0, 10.0])
        + &block([14.0, 0.0, 0.0], [20.0, 2.0, 6.0])
        + &block([23.0, -1.0, 12.0], [28.0, 0.0, 18.0])
        + "v 15 2 6\nv 15 0 12\nv 19 0 12\nv 19 2 6\nf -4 -3 -2 -1\n"
}

fn level(name: &str, x: f32) -> String {
    let mesh = format!("properties.mesh = 'assets/{name}.obj'");
    format!(
        "[[actor]]\nclass = 'Actor3D'\nposition = [{x}, 0, 0]\n\
         component = [{{ class = 'NavigationSurface', {mesh} }}, {{ class = 'MeshCollider', {mesh} }}]\n"
    )
}

fn walker(name: &str, position: [f32; 3], properties: &str, components: &str) -> String {
    format!(
        "[[actor]]\nname = '{name}'\nclass = 'Actor3D'\nposition = {position:?}\n\
         component = [{{ class = 'Walker', properties = {{ {properties} }} }}, {components}]\n"
    )
}

/// The yard is 100 m along x.
fn yard_scene() -> String {
    [
        level("yard", 100.0),
        walker("around", [102.0, 0.0, 2.0], "goal = [109, 0, 2], speed = 6", ""),
        walker("climber", [117.0, 0.0, 16.0], "goal = [117, 2, 3], height = 0.5", ""),
        walker("stranded", [110.0, 0.0, 15.0], "goal = [125, 0, 15]", ""),
        walker(
            "hunter",
            [102.0, 0.0, 18.0],
            "prey = 'climber', stop_distance = 1, speed = 5",
            BODY,
        ),
    ]
    .concat()
}

fn position(state: &State, actor: &str) -> [f64; 3] {
    serde_json::from_value(state.get(actor, "position").unwrap()).unwrap()
}

#[track_caller]
fn assert_near(found: [f64; 3], expected: [f64; 3], tolerance: f64) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{found:?} is not within {tolerance} of {expected:?}");
}

fn check_yard(mut session: Session) {
    session.step(140).unwrap();
    let [x, y, z] = position(&session.state().unwrap(), "climber");
    assert_near([x, y, z], [117.0, 0.5 + (12.0 - z) / 3.0, 9.0], 0.12);

    session.step(260).unwrap();
    let state = session.state().unwrap();
    let get = |name: &str, path| state.get(&format!("{name}/Walker"), path).unwrap();
    for (name, arrived) in
        [("around", true), ("climber", true), ("hunter", true), ("stranded", false)]
    {
        assert_eq!([get(name, "moving"), get(name, "arrived")], [false, arrived], "{name}");
        assert!(get(name, "outcome").as_str().unwrap().ends_with(&arrived.to_string()), "{name}");
    }
    assert_near(position(&state, "around"), [109.0, 0.0, 2.0], 0.11);
    assert_near(position(&state, "climber"), [117.0, 2.5, 3.0], 0.11);
    assert_near(position(&state, "hunter"), [117.0, 2.0, 3.0], 1.1);
    // The way passes the wall's end at 0.5 m: two legs of 2.5 by 8.5 m, and 2 m between them.
    let metres = get("around", "walked_ticks").as_f64().unwrap() / 10.0;
    assert!((metres - (2.0 * 2.5_f64.hypot(8.5) + 2.0)).abs() < 0.6, "{metres}");
    // It faces along its last leg, toward -Z and a little toward +X.
    let yaw = state.get("around", "rotation.y").unwrap().as_f64().unwrap().rem_euclid(360.0);
    assert!((yaw - (360.0 - 2.5_f64.atan2(8.5).to_degrees())).abs() < 3.0, "{yaw}");

    assert_eq!([get("around", "reachable"), get("stranded", "reachable")], [true, false]);
    assert_near(position(&state, "stranded"), [119.4, 0.0, 15.0], 0.25);
    assert_eq!(get("stranded", "nearest"), json!([125, 0, 15]));
}

/// Dijkstra's search over half metres, in the eight directions. It is at most 8% too long.
fn shortest(maze: &Maze, [from, to]: [[f32; 2]; 2]) -> f64 {
    let [from, to] = [from, to].map(|point| point.map(|n| (2.0 * n) as usize));
    let is_clear = |[x, z]: [usize; 2]| {
        [z - 1, z].iter().all(|z| [x - 1, x].iter().all(|x| !maze.walls[z / 2][x / 2]))
    };
    let (mut seen, mut pending) = (HashSet::new(), BinaryHeap::from([Reverse((0, from))]));
    loop {
        let Reverse((millimetres, [x, z])) = pending.pop().unwrap();
        if [x, z] == to {
            return f64::from(millimetres) / 1000.0;
        }
        if is_clear([x, z]) && seen.insert([x, z]) {
            for next in (0..9).map(|n| [x + n % 3 - 1, z + n / 3 - 1]) {
                let step = if next[0] != x && next[1] != z { 707 } else { 500 };
                pending.push(Reverse((millimetres + step, next)));
            }
        }
    }
}

fn check_maze(mut session: Session, maze: &Maze, trips: &[[[f32; 2]; 2]]) {
    let mut state = session.state().unwrap();
    for _ in 0..70 {
        session.step(10).unwrap();
        state = session.state().unwrap();
        for index in 0..trips.len() {
            let [x, _, z] = position(&state, &format!("w{index}"));
            let corners = [[-0.2, -0.2], [-0.2, 0.2], [0.2, -0.2], [0.2, 0.2]];
            let is_in_wall = |[dx, dz]: [f64; 2]| maze.walls[(z + dz) as usize][(x + dx) as usize];
            assert!(!corners.into_iter().any(is_in_wall), "w{index} is at a wall: {x}, {z}");
        }
    }
    let mut excess = 0.0;
    for (index, &trip) in trips.iter().enumerate() {
        let [x, z] = trip[1].map(f64::from);
        assert_near(position(&state, &format!("w{index}")), [x, 0.0, z], 0.11);
        // It walks a tenth of a metre a tick, and loses part of a tick at each corner.
        let ticks = state.get(&format!("w{index}/Walker"), "walked_ticks").unwrap();
        let (metres, best) = (ticks.as_f64().unwrap() / 10.0, shortest(maze, trip));
        assert!(metres <= 1.15 * best, "w{index} took {metres} m for {best} m");
        excess += metres - best;
    }
    assert!(excess < 0.0, "together they walked {excess} m more than on the grid");
}

fn check_view(mut session: Session) {
    session.step(2).unwrap();
    let (up, back) = (6.0 * 30_f64.to_radians().sin(), 6.0 * 30_f64.to_radians().cos());
    let camera = |session: &mut Session| position(&session.state().unwrap(), "camera");
    assert_near(camera(&mut session), [0.0, 2.0 + up, back], 0.01);

    // The floor's origin is 2 m below the middle of the view: 7 m ahead, and 1.73 m down.
    let picture = session.picture().unwrap();
    let pixels_a_metre = 120.0 / 30_f64.to_radians().tan() / 7.0;
    let row = (120.0 + 1.732 * pixels_a_metre) as u32;
    let lit = picture.pixel(100, row)[0];
    let shadow = picture.find(|[red, ..]| red > 20 && red < lit - 16);
    let columns = || shadow.iter().map(|at| f64::from(at.0));
    let width = columns().fold(0.0, f64::max) - columns().fold(320.0, f64::min);
    assert!((width - 2.0 * pixels_a_metre).abs() < 4.0, "{width}");
    // Half dark, and faded by a fifth at a height of 1 m.
    let taken = f64::from(lit - picture.pixel(160, row)[0]) / 255.0;
    assert!((taken - 0.4).abs() < 0.06, "{taken}");

    // A wall brings it in at once, to its radius from the wall's face. It then eases out again.
    session.set_property("wall", "position.z", &json!(2.5)).unwrap();
    session.step(1).unwrap();
    assert_near(camera(&mut session), [0.0, 2.0 + up * 1.75 / back, 1.75], 0.02);
    session.set_property("wall", "position.z", &json!(20)).unwrap();
    session.set_property("hero", "position.x", &json!(2)).unwrap();
    session.step(5).unwrap();
    let [x, _, z] = camera(&mut session);
    assert!(x < 1.8 && z > 2.0 && z < 3.0, "{x}, {z}");
    session.step(90).unwrap();
    assert_near(camera(&mut session), [2.0, 2.0 + up, back], 0.01);
}
