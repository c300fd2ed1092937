//! Clips on the console, against the poses that Blender works out for the same figure.

use std::collections::HashMap;

use psxtask_emu::{Boot, Console, Launch, Session};
use psxtask_testkit::{Game, Played};
use serde_json::Value;

use crate::PSXTASK;
use crate::models::from_blender;

type Point = [f64; 3];

/// The figure is 1.8 m tall, and keys may be off by 1% of that.
const KEY_ERROR: f64 = 0.018;

fn with_models(game: Game) -> Game {
    let files = ["figure.glb", "figure.fbx", "run.fbx", "two tiles.png"];
    files.into_iter().fold(game, |game, it| game.file(&format!("assets/{it}"), from_blender(it)))
}

fn figures() -> Game {
    with_models(Game::copy_of(PSXTASK, "crates/psxtask-tests/tests/graphics3d/figures"))
}

/// What Blender has in a clip after this many frames, of which there are 30 a second.
fn blender(clip: &str, frame: u32) -> Value {
    let all: Value = serde_json::from_slice(&from_blender("figure.json")).unwrap();
    all[clip][frame.to_string()].clone()
}

fn point(numbers: &Value, units: f64) -> Point {
    [0, 1, 2].map(|axis| numbers[axis].as_f64().unwrap() / units)
}

fn distance(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn vertices_are_where_blender_has_them_and_seams_stay_shut() {
    let poses = [("Walk", 7), ("Walk", 19), ("Stride", 22), ("Wave", 5), ("Wave", 15), ("Run", 4)];
    let cases = ["glb", "fbx"].map(|format| poses.map(|pose| (format, pose))).concat();
    let actor = |&(format, (clip, frame)): &(&str, (&str, u32))| {
        format!(
            "[[actor]]\nclass = 'Sampler'\nposition = [0, 0, 9]\nproperties.ticks = {}\n\
             component = [{{ class = 'MeshComponent', properties.mesh = 'assets/figure.{format}' }},\
             {{ class = 'AnimatorComponent', properties.clip = '{clip}' }}]\n",
            2 * frame
        )
    };
    let game = with_models(Game::new(PSXTASK))
        .file("assets/scripts/Sampler.hpp", include_str!("Sampler.hpp"))
        .file("assets/figure.glb.toml", "clips.Run.file = 'run.fbx'")
        .file("assets/figure.fbx.toml", "clips.Run.file = 'run.fbx'")
        .scene("main", &cases.iter().map(actor).collect::<String>());
    let built = game.run(&["psx"]).succeeded();
    assert!(!built.stderr.contains("warning"), "{}", built.stderr);
    let mut console = Console::boot(&Boot::executable(built.last_line())).unwrap();
    console.run(90).unwrap();
    let words = console.words("samples").unwrap();

    for (&(format, (clip, frame)), words) in cases.iter().zip(words.chunks(words.len() / 12)) {
        let mut posed = HashMap::new();
        for vertex in words[1..].chunks(6).take(words[0] as usize) {
            let place = [3, 4, 5].map(|at| f64::from(vertex[at].cast_signed()) / 1000.0);
            let twin = *posed.entry(&vertex[..3]).or_insert(place);
            assert_eq!(twin, place, "a seam is open in {clip} of {format}");
        }
        let expected = blender(clip, frame);
        let nearest = |vertex: &Value| {
            let vertex = point(vertex, 1000.0);
            posed.values().map(|&place| distance(place, vertex)).fold(f64::MAX, f64::min)
        };
        let errors: Vec<_> = expected["vertices"].as_array().unwrap().iter().map(nearest).collect();
        let worst = errors.iter().copied().fold(0.0, f64::max);
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        // A vertex may be off by as much again for the sake of having fewer bones.
        assert!(
            worst < 2.0 * KEY_ERROR && mean < KEY_ERROR / 2.0,
            "{clip} {frame} of {format}: {worst} at worst, {mean} in the mean"
        );
    }
}

#[track_caller]
fn assert_hand(played: &Played, actor: &str, (clip, frame): (&str, u32)) {
    for part in ["wrist", "fingertips"] {
        let (found, expected) = (played.property(actor, part), &blender(clip, frame)[part]);
        let off = distance(point(found, 1.0), point(expected, 1000.0));
        assert!(off < KEY_ERROR, "the {part} of {actor}: {found} is not {expected}");
    }
}

#[test]
fn an_animator_loops_ends_fades_layers_and_travels() {
    let played = figures().play(80, "");
    assert!(!played.log.contains("warning"), "{}", played.log);
    let wrist = |actor| point(played.property(actor, "wrist"), 1.0);
    let position = |actor| point(&played.actor(actor)["position"], 1.0);

    // Playing it every tick does not restart it, and each round has two markers.
    assert_hand(&played, "walker", ("Walk", 7));
    assert_eq!(played.number("walker", "steps"), 3.0);
    assert_hand(&played, "hasty", ("Walk", 19));
    assert_hand(&played, "waver", ("Wave", 15));
    assert_eq!(played.number("waver", "raised_on"), 12.0);
    assert_hand(&played, "lifter", ("Wave", 5));
    let was_playing = ["walker", "waver"].map(|it| played.property(it, "was_playing") == true);
    assert_eq!(was_playing, [true, false]);

    let waited = ["marked_on", "ended_on"].map(|it| played.number("greeter", it));
    let finished = ["finished", "loop_finished"].map(|it| played.property("greeter", it) == true);
    assert_eq!((waited, finished), ([12.0, 30.0], [true, false]));
    assert_eq!(played.actor("lifter")["components"][1]["properties"]["clip"], "Lift");

    // A third of the way through a fade from the rest pose, in which the arms are level.
    let raised = point(&blender("Wave", 5)["wrist"], 1000.0);
    let rest = [-0.72, 1.42, 0.0];
    let share = distance(wrist("fading"), rest) / distance(raised, rest);
    assert!((0.3..0.4).contains(&share), "{share}");

    // The hips go on striding, which turns and lifts the arm by a little.
    assert!(distance(wrist("upper"), raised) < 0.12, "{:?}", wrist("upper"));
    assert!((position("upper")[2] + 6.0 - 0.25).abs() < 0.01, "{:?}", position("upper"));
    assert_hand(&played, "upper_ends", ("Walk", 19));

    // A cycle goes 1.5 m along the model's +Z. A body is stopped by the box in its way.
    assert!(distance(position("strider"), [30.0 + 1.875, 0.0, -6.0]) < 0.01);
    assert!(distance(position("blocked"), [40.0, 0.0, -5.0]) < 0.02, "{:?}", position("blocked"));

    // What is let go of keeps its place and its turn.
    assert_hand(&played, "dropper", ("Wave", 5));
    let [x, y, z] = point(&blender("Wave", 5)["fingertips"], 1000.0);
    assert!(distance(position("cup"), [x + 20.0, y, z - 6.0]) < KEY_ERROR);
    let [pitch, yaw, roll] = point(&played.actor("cup")["rotation"], 1.0);
    let along =
        crate::geometry::at(0.0, 0.0, 0.0).turned(pitch, yaw, roll).vector([0.0, 0.16, 0.0]);
    assert!(distance([0, 1, 2].map(|axis| raised[axis] + along[axis]), [x, y, z]) < 0.005);

    // The frame shows each instance's own pose, and one with no animator at rest.
    let is_drawn = |actor, [x, y, z]: Point| {
        let [left, bottom, ahead] = position(actor);
        let zoom = 207.8 / -(ahead + z);
        let pixel = ((160.0 + zoom * (left + x)) as usize, (120.0 - zoom * (bottom + y)) as usize);
        played.picture.pixel(pixel.0, pixel.1) != [0; 3]
    };
    assert_eq!([is_drawn("lifter", raised), is_drawn("lifter", rest)], [true, false]);
    assert_eq!([is_drawn("statue", raised), is_drawn("statue", rest)], [false, true]);
}

#[test]
fn clips_go_on_through_a_reload_into_another_mode() {
    let mut game = figures();
    let mut launch = |mode: &str| {
        game.set_mode(mode);
        let built = game.build();
        Launch::new(Boot::executable(&built), &built.with_extension("json")).unwrap()
    };
    let (native, bytecode) = (launch("native_cpp"), launch("vm_bytecode"));
    let mut straight = Session::start(&native, |_| {}).unwrap();
    straight.step(45).unwrap();

    let mut session = Session::start(&native, |_| {}).unwrap();
    for (tick, build) in [(4, &bytecode), (13, &native)] {
        session.step(tick - session.ticks()).unwrap();
        session = session.resume_in(build, |_| {}).unwrap();
    }
    session.step(45 - session.ticks()).unwrap();
    assert_eq!(session.state().unwrap(), straight.state().unwrap());
}

#[test]
fn names_are_checked_when_the_game_is_built() {
    let game = figures();
    game.replace("assets/scripts/Figure.lua", "play_upper(\"Wave\")", "play_upper(\"Wvae\")");
    game.replace("assets/scenes/main.toml", "\"Walk\", speed", "\"Dance\", speed");
    game.replace("assets/prefabs/Figure.toml", "Hand.R", "Hand.X");
    game.replace("assets/figure.glb.toml", "raised", "risen");
    let errors = game.run(&["check"]).stderr;
    for expected in [
        "no mesh with an AnimatorComponent has a clip named `Wvae`",
        "did you mean `Wave`?",
        "`assets/figure.glb` has no clip named `Dance`",
        "the choices are Lift, Stride, Walk, Wave",
        "Figure.toml:9:8: `assets/figure.glb` has no bone named `Hand.X`",
        "warning: no animated actor has a method `risen`",
    ] {
        assert!(errors.contains(expected), "{expected} in {errors}");
    }
}
