//! Two seconds of the `collision` game. The expected values follow from its geometry.

use std::sync::LazyLock;

use psxtask_testkit::{Game, Played};
use serde_json::{Value, json};

use crate::{assert_near, component, game, numbers};

static PLAYED: LazyLock<Played> = LazyLock::new(|| collision().play(120, ""));

/// The field is 40 m of flat squares, over which bodies glide.
fn collision() -> Game {
    let square = |cell: i32| {
        let (x, z) = (cell % 10 * 4 - 20, cell / 10 * 4 - 20);
        let corners = [(x, z), (x, z + 4), (x + 4, z + 4), (x + 4, z)];
        corners.map(|(x, z)| format!("v {x} 0 {z}\n")).concat() + "f -4 -3 -2 -1\n"
    };
    let field: String = (0..100).map(square).collect();
    let game = game("collision").settings("lua_profile = 2");
    game.file("assets/field.obj", field)
        .file("assets/cell.obj", octahedron())
        .file("assets/downs.obj", downs())
}

/// Half the height of the downs, along either axis. It is straight between whole metres.
fn swell(at: f64) -> f64 {
    let post = |at: f64| 0.4 * (0.5 * at).sin();
    post(at.floor()) + (post(at.floor() + 1.0) - post(at.floor())) * (at - at.floor())
}

/// Rolling ground of 32 by 32 squares.
fn downs() -> String {
    let mut obj = String::new();
    for (column, row) in (-16..=16).flat_map(|row| (-16..=16).map(move |column| (column, row))) {
        obj += &format!("v {column} {} {row}\n", swell(column.into()) + swell(row.into()));
        if column > -16 && row > -16 {
            obj += "f -35 -2 -1 -34\n";
        }
    }
    obj
}

/// |x| + |y| + |z| = 8, in 512 triangles that face inward.
fn octahedron() -> String {
    let mut obj = String::new();
    for octant in 0..8 {
        let [x, y, z] = [1, 2, 4].map(|bit| if octant & bit == 0 { 1 } else { -1 });
        for (a, b) in (0..8).flat_map(|a| (0..8 - a).map(move |b| (a, b))) {
            let upright = [(a, b), (a + 1, b), (a, b + 1)];
            let inverted = [(a + 1, b), (a + 1, b + 1), (a, b + 1)];
            for corners in [upright, inverted].iter().take(if a + b < 7 { 2 } else { 1 }) {
                for (a, b) in corners {
                    obj += &format!("v {} {} {}\n", x * a, y * b, z * (8 - a - b));
                }
                obj += if x * y * z > 0 { "f -1 -2 -3\n" } else { "f -3 -2 -1\n" };
            }
        }
    }
    obj
}

fn position(actor: &str) -> Vec<f64> {
    PLAYED.vector(actor, "position")
}

fn walk(actor: &str) -> &'static Value {
    component(&PLAYED, actor, "Walk")
}

/// How often the actor had `Enter`, `Stay` and `Exit`.
fn events(actor: &str) -> [f64; 3] {
    ["enters", "stays", "exits"].map(|count| PLAYED.number(actor, count))
}

#[test]
fn a_body_falls_and_rests_exactly_on_the_floor() {
    assert_eq!(position("faller"), [-10.0, 0.5, -10.0]);
    assert_eq!(walk("faller")["grounded"], true);
    assert_eq!(numbers(&walk("faller")["velocity"]), [0.0; 3]);
    // Falling 4.5 m at 20 m/s² takes 0.67 s.
    assert_near(&[walk("faller")["airborne"].as_f64().unwrap()], &[40.3], 1.0);
    assert_eq!(walk("faller")["entered"], 1, "its component hears of the ground once");
    assert_eq!(position("sunken"), [-10.0, 0.5, 10.0]);
}

#[test]
fn a_body_lands_on_smooth_ground_at_the_same_time_and_keeps_its_pace() {
    assert_near(&position("skydiver"), &[400.0, 0.5, -8.0], 0.02);
    assert_eq!(position("skydiver")[1], 0.5);
    assert_eq!(walk("skydiver")["airborne"], walk("faller")["airborne"]);
    assert_eq!(walk("skydiver")["entered"], 1);
    assert_eq!(walk("skydiver")["stands_on"], "field");
}

#[test]
fn a_body_crosses_ramps_at_full_speed_without_leaving_the_ground() {
    assert_near(&position("climber"), &[12.0, 0.5, 1.0], 0.03);
    assert_near(&[walk("climber")["highest"].as_f64().unwrap()], &[2.5], 0.01);
    assert_eq!(walk("climber")["airborne"], 1, "only before its first move");
    // A sphere's centre is radius / cos(slope) above the ramp, whose slope is 1 in 2.
    assert_near(&position("roller"), &[2.0, 1.0 + 0.5 * 1.25_f64.sqrt(), 3.0], 0.03);
    // A box stands on its uphill edge, and does not creep.
    assert_near(&position("stander"), &[2.0, 1.75, 2.0], 0.005);
}

#[test]
fn a_body_follows_bent_ground_within_a_32nd_of_its_width() {
    let steps = || (-25..=25).map(|step| f64::from(step) / 50.0);
    let lines: Vec<_> = PLAYED.log.lines().filter_map(|line| line.split_once("rambler ")).collect();
    assert!(lines.len() > 4 * 90, "only {} ticks on the ground", lines.len());
    for (_, line) in lines {
        let figures: Vec<f64> = line.split(' ').map(|figure| figure.parse().unwrap()).collect();
        let [radius, x, y, z] = figures[..] else { panic!("{line}") };
        // Its centre is as high as the point of its underside that needs the most.
        let needed = |(across, deep): (f64, f64)| {
            let below = match radius > 0.0 {
                true => (radius * radius - across * across - deep * deep).sqrt(),
                false => 0.5,
            };
            swell(x - 600.0 + across) + swell(z + deep) + below
        };
        let underside = steps().flat_map(|across| steps().map(move |deep| (across, deep)));
        let resting = underside.map(needed).fold(f64::MIN, f64::max);
        // It rests about 2 mm above slanted ground.
        assert_near(&[y], &[resting + 0.002], 1.0 / 32.0);
    }
}

#[test]
fn a_body_takes_steps_and_slides_along_walls_and_steep_slopes() {
    assert_near(&position("stepper"), &[6.0, 0.75, -6.0], 0.03);
    assert_near(&position("round_stepper"), &[6.0, 0.75, -7.0], 0.05);
    assert_near(&position("scrambler"), &[-0.5, 0.5, 8.0], 0.03);
    assert_near(&position("slider"), &[4.5, 0.5, -11.0], 0.03);
    assert_eq!([&walk("slider")["on_wall"], &walk("scrambler")["on_wall"]], [true, true]);
}

#[test]
fn turned_and_moving_ground_carries_a_body() {
    let slope = 30_f64.to_radians();
    assert_near(&position("on_slab"), &[104.0, 4.0 * slope.tan() + 0.5 / slope.cos(), 0.0], 0.03);
    // It lands during the first tick, so it misses one of the raft's 120 strides.
    assert_eq!(position("rider"), [200.0 + 119.0 * 0.125, 1.0, 0.0]);
}

#[test]
fn lifts_carry_bodies_and_moving_walls_push_them() {
    assert_near(&position("raised"), &[300.0, 1.0 + 120.0 / 16.0, 0.0], 0.0);
    assert_near(&position("lowered"), &[310.0, 1.0 - 120.0 / 16.0, 0.0], 0.0);
    assert_eq!([&walk("raised")["stands_on"], &walk("lowered")["stands_on"]], ["lift", "drop"]);
    // The plough's front ends at x = 409, on a field that is smooth and has no other walls.
    assert_near(&position("ploughed"), &[409.5, 0.5, 0.0], 0.0);
}

#[test]
fn a_body_falls_off_the_rim_of_a_mesh_and_when_it_goes() {
    // Its box clears the rim after 5.5 m at 4 m/s, and it falls from then on.
    let fall = |seconds: f64| 0.5 - 10.0 * seconds * seconds;
    assert_near(&position("lemming")[1..], &[fall(2.0 - 5.5 / 4.0)], 0.25);
    assert_near(&position("dropped")[1..], &[fall(1.0)], 0.25);
    assert!(walk("dropped")["stands_on"].is_null());
}

#[test]
fn an_overlap_enters_stays_and_exits_on_both_sides() {
    // Unit boxes overlap while less than 1 apart, which is seven strides of 0.25.
    assert_eq!([events("passer"), events("gate")], [[1.0, 6.0, 1.0]; 2]);
    assert_eq!(PLAYED.property("gate", "first"), "passer");
}

#[test]
fn a_still_collider_meets_what_it_grows_into_and_what_does_not_listen() {
    assert_eq!(events("grower"), [1.0, 60.0, 0.0]);
    // Unit boxes overlap for 2 m, which takes 30 ticks.
    assert_near(&events("settler"), &[1.0, 29.0, 1.0], 1.0);
    assert_eq!(PLAYED.property("settler", "first"), "visitor");
}

#[test]
fn a_script_that_is_stopped_takes_no_event_from_others() {
    assert_eq!([events("runaway"), events("bystander")], [[1.0, 0.0, 0.0], [1.0, 119.0, 0.0]]);
}

#[test]
fn masks_inactive_actors_and_near_misses_cause_no_events() {
    for actor in ["deaf", "sleeper", "grazer", "corner", "jumper", "hidden"] {
        assert_eq!(events(actor), [0.0; 3], "{actor}");
    }
}

#[test]
fn bullets_do_not_tunnel() {
    assert_eq!([events("bullet"), events("sheet"), events("tracer")], [[1.0, 0.0, 1.0]; 3]);
    assert_eq!([events("point_blank"), events("victim")], [[1.0, 0.0, 1.0]; 2]);
    assert_eq!(PLAYED.property("tracer", "first"), "level");
    assert_eq!([events("front"), events("rear")], [[1.0, 0.0, 1.0], [0.0; 3]]);
    assert_eq!(PLAYED.property("arrow", "met"), &json!(["coin", "map", null, null]));
}

#[test]
fn tiles_are_floors_walls_ceilings_and_one_way_platforms() {
    assert_near(&position("runner"), &[160.0 - 5.0, 80.0 - 7.0], 0.0);
    assert_eq!(component(&PLAYED, "runner", "Run")["on_wall"], true);
    assert_near(&position("leaper"), &[32.0, 48.0 - 7.0], 0.0);
    assert_near(&position("bumper"), &[88.0, 80.0 - 7.0], 0.0);
    let bumped = ["leaper", "bumper"].map(|actor| &component(&PLAYED, actor, "Run")["bumped"]);
    assert_eq!(bumped, [false, true]);
    assert_near(&position("diver"), &[120.0, 80.0 - 7.0], 0.0);
}

#[test]
fn a_body_walks_off_a_platform_and_rides_a_moving_map() {
    assert_near(&position("stroller"), &[24.0 + 60.0, 80.0 - 7.0], 0.02);
    assert_eq!(position("bargee")[..2], [1120.0 + 119.0 * 0.5, 1073.0]);
}

#[test]
fn no_ray_slips_out_of_a_closed_mesh() {
    assert_eq!(PLAYED.property("gazer", "hits"), 2 * (9 * 9 * 9 - 1));
    // A ray stops about 2 mm short of a slanted face, and the errors of three axes add up.
    assert_near(&[PLAYED.number("gazer", "worst_error")], &[0.0], 0.01);
}

#[test]
fn queries_find_the_first_surface() {
    let check = |query: &str, actor: Value, point: &[f64], normal: &[f64], distance: f64| {
        let hit = PLAYED.property("surveyor", query);
        assert_eq!((&hit["actor"], &hit["hit"]), (&actor, &json!(!actor.is_null())), "{query}");
        assert_near(&numbers(&hit["point"]), point, 0.01);
        assert_near(&numbers(&hit["normal"]), normal, 0.02);
        assert_near(&[hit["distance"].as_f64().unwrap()], &[distance], 0.02);
    };
    let root = 5_f64.sqrt();
    check("ramp", json!("level"), &[2.0, 1.0, 2.0], &[-1.0 / root, 2.0 / root, 0.0], 9.0);
    check("seam", json!("level"), &[5.0, 1.0, -15.0], &[-1.0, 0.0, 0.0], 35.0);
    check("ball", json!("ball"), &[9.6, 50.3, 0.0], &[-0.8, 0.6, 0.0], 9.6);
    check("masked", json!(null), &[400.0, 50.3, 0.0], &[0.0; 3], 400.0);
    check("wide", json!("ball"), &[7.5, 50.0, 0.0], &[-1.0, 0.0, 0.0], 7.5);
    check("tiles", json!("map"), &[128.0, 80.0], &[0.0, -1.0], 180.0);
    assert_eq!(PLAYED.property("surveyor", "near"), "ball");
    assert!(PLAYED.property("surveyor", "none_near").is_null());
}

#[test]
fn a_mesh_with_nothing_solid_fails_the_build() {
    let game = collision();
    game.write("assets/level.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0.00005\nf 1 2 3\n");
    game.run(&["psx"]).failed_with("assets/level.obj:1:1: the mesh has no");
}
