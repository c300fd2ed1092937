//! Whole pictures from the console, against ray-traced ones.

use psxtask_testkit::Game;

use crate::PSXTASK;
use crate::files::{checks, holed, quarters, with_assets};
use crate::geometry::{Pose, Quad, at};
use crate::reference::{LIT, Light, Look, Scene, UNLIT};

const PLANE: &[Quad] = &[Quad::PLANE];

#[test]
fn scenes_are_drawn_as_a_ray_tracer_draws_them() {
    let scenes = [
        defaults(),
        transforms(),
        lights(),
        materials(),
        billboards(),
        files(),
        floor_under_the_camera(),
        fogged_floor_with_little_warp(),
        vast_floor(),
        far_from_the_origin(),
        near_plane(),
        fog(),
    ];
    let game = with_assets(Game::new(PSXTASK));
    let fault = |scene: &Scene| {
        game.write("assets/scenes/main.toml", &scene.toml);
        scene.fault(&game.play(1, "").picture)
    };
    assert_eq!(scenes.iter().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}

/// A plane that stands up and faces +Z.
fn upright(x: f64, y: f64, z: f64) -> Pose {
    at(x, y, z).turned(90.0, 0.0, 0.0)
}

fn defaults() -> Scene {
    let mut scene = Scene::new("defaults", 2);
    scene.mesh(at(-1.0, -0.8, -3.0).turned(0.0, -20.0, 0.0), "", &Quad::cube(), LIT);
    let orange = Look { color: [1.0, 0.5, 0.0], ..LIT };
    scene.mesh(
        at(1.5, 0.5, -5.0).turned(30.0, 40.0, 50.0),
        "color = [1, 0.5, 0]",
        &Quad::cube(),
        orange,
    );
    scene.mesh(at(0.0, 0.0, -2.0), "visible = false", &[], LIT);
    scene.actor(at(0.0, 0.0, -2.0), "active = false", "epok.MeshComponent", "");
    for unseen in [at(0.0, 0.0, 3.0), at(0.0, 0.0, -70.0), at(9.0, 0.0, -5.0), at(0.0, 0.0, 0.0)] {
        scene.mesh(unseen, "", &[], LIT);
    }
    scene
}

fn transforms() -> Scene {
    let mut scene = Scene::new("transforms", 3);
    scene.actor(at(9.0, 9.0, 9.0), "active = false", "epok.CameraComponent", "");
    scene.camera(
        at(4.0, 5.0, 8.0).turned(-30.0, 25.0, 8.0),
        "field_of_view = 40, background = [0, 0.25, 0.5]",
    );
    (scene.field_of_view, scene.background) = (40.0, [0.0, 0.25, 0.5]);

    let (textured, look) = ("texture = 'assets/quarters.png'", Look { paint: quarters, ..LIT });
    scene.mesh(at(-2.5, 0.0, 1.0).scaled(2.0, 0.5, 1.0), textured, &Quad::cube(), look);
    scene.mesh(at(0.0, 0.0, 2.5).scaled(-1.0, 1.0, 1.0), textured, &Quad::cube(), look);
    let base = at(1.0, 0.0, -3.0).turned(0.0, 90.0, 0.0).scaled(2.0, 2.0, 2.0);
    let base_name = scene.actor(base, "", "epok.MeshComponent", "visible = false");
    let child = at(-1.0, 0.0, 0.5).turned(20.0, 0.0, 0.0).scaled(0.5, 1.0, 0.5);
    scene.actor(child, &format!("attach = '{base_name}'"), "epok.MeshComponent", textured);
    scene.expect(base, &Quad::cube().map(|quad| child.place(quad)), look);
    scene
}

fn lights() -> Scene {
    let mut scene = Scene::new("lights", 2);
    scene.camera(at(0.0, 3.0, 6.0).turned(-25.0, 0.0, 0.0), "");
    let (sun, lamp) = (at(0.0, 0.0, 0.0).turned(-40.0, 60.0, 0.0), at(-2.0, 2.0, 2.0));
    let class = "epok.LightComponent";
    scene.actor(sun, "", class, "color = [1, 0, 0], intensity = 0.8");
    scene.actor(lamp, "", class, "kind = 'Point', color = [0, 1, 0], range = 6, intensity = 2");
    scene.actor(lamp, "", class, "kind = 'Ambient', color = [0.1, 0.1, 0.4]");
    scene.actor(sun, "active = false", class, "");
    // Lights that give nothing must not crowd the others out.
    for _ in 0..3 {
        scene.actor(sun, "", class, "intensity = 0");
    }
    scene.lights = vec![
        Light::Directional { towards: sun.vector([0.0, 0.0, 1.0]), color: [0.8, 0.0, 0.0] },
        Light::Point { position: lamp.position, color: [0.0, 2.0, 0.0], range: 6.0 },
        Light::Ambient([0.1, 0.1, 0.4]),
    ];
    for x in [-3.0, -1.0, 1.0, 3.5] {
        scene.mesh(at(x, 0.0, 0.0).turned(0.0, 30.0, 0.0), "", &Quad::cube(), LIT);
    }
    scene
}

fn materials() -> Scene {
    let mut scene = Scene::new("materials", 2);
    let wall = Look { color: [0.25, 0.5, 0.25], ..UNLIT };
    let plane = |more: &str| format!("mesh = 'plane', unlit = true, {more}");
    scene.mesh(
        upright(0.0, 0.0, -6.0).scaled(8.0, 1.0, 6.0),
        &plane("color = [0.25, 0.5, 0.25]"),
        PLANE,
        wall,
    );

    let blends = [
        ("Average", [0.5, 0.5]),
        ("Add", [1.0, 1.0]),
        ("Subtract", [1.0, -1.0]),
        ("AddQuarter", [1.0, 0.25]),
    ];
    for (x, (name, blend)) in [-1.8, -0.6, 0.6, 1.8].into_iter().zip(blends) {
        let plain = plane(&format!("blend = '{name}', color = [0.5, 0.25, 0.75]"));
        scene.mesh(
            upright(x, 1.2, -4.0),
            &plain,
            PLANE,
            Look { color: [0.5, 0.25, 0.75], blend, ..UNLIT },
        );
        let textured = plane(&format!("blend = '{name}', texture = 'assets/quarters.png'"));
        scene.mesh(
            upright(x, 0.0, -4.0),
            &textured,
            PLANE,
            Look { paint: quarters, blend, ..UNLIT },
        );
    }

    let from_behind = |x| at(x, -1.2, -4.0).turned(-90.0, 0.0, 0.0);
    scene.mesh(from_behind(-1.8), &plane("two_sided = false"), PLANE, UNLIT);
    scene.mesh(
        from_behind(-0.6),
        &plane("two_sided = true"),
        PLANE,
        Look { two_sided: true, ..UNLIT },
    );
    scene.mesh(
        upright(0.6, -1.2, -4.0),
        &plane("texture = 'assets/holed.png'"),
        PLANE,
        Look { paint: holed, ..UNLIT },
    );
    // It is behind the wall, and sorted as if it were where it is expected.
    let biased = upright(3.6, -2.4, -8.0).scaled(2.0, 1.0, 2.0);
    scene.mesh(biased, &plane("depth_bias = 4"), &[], UNLIT);
    scene.expect(upright(1.8, -1.2, -4.0), PLANE, UNLIT);
    scene
}

fn billboards() -> Scene {
    let mut scene = Scene::new("billboards", 2);
    scene.camera(at(6.0, 3.0, 3.0).turned(-20.0, 60.0, 0.0), "");
    let look = Look { paint: quarters, ..UNLIT };
    let to_camera = |x, y, z| at(x, y, z).turned(70.0, 60.0, 0.0);
    let plane = "mesh = 'plane', billboard = true, unlit = true, texture = 'assets/quarters.png'";
    scene.mesh(at(0.0, 2.0, 0.0).turned(10.0, 200.0, 0.0).scaled(2.0, 1.0, 1.0), plane, &[], look);
    scene.expect(to_camera(0.0, 2.0, 0.0).scaled(2.0, 1.0, 1.0), PLANE, look);

    // Each node of the file turns about its own origin, which is below its square.
    scene.mesh(at(0.0, -1.0, 0.0), "mesh = 'assets/signs.gltf'", &[], look);
    for z in [-2.0, 2.0] {
        let above = Quad { center: [0.0, 0.0, -1.0], ..Quad::PLANE };
        scene.expect(to_camera(0.0, -1.0, z), &[above], look);
    }
    scene
}

fn files() -> Scene {
    let mut scene = Scene::new("files", 2);
    let textured = Look { paint: quarters, ..LIT };
    for (x, file) in [(-1.8, "square.obj"), (-0.6, "square.gltf"), (0.6, "square.glb")] {
        scene.mesh(upright(x, 0.7, -4.0), &format!("mesh = 'assets/{file}'"), PLANE, textured);
    }
    let replaced = "mesh = 'assets/square.glb', texture = 'assets/holed.png'";
    scene.mesh(upright(1.8, 0.7, -4.0), replaced, PLANE, Look { paint: holed, ..LIT });

    // Half of full light is displayed as 0.735.
    let glass = Look { color: [0.735, 0.0, 1.0], blend: [0.5, 0.5], ..UNLIT };
    scene.mesh(upright(-1.8, -0.7, -4.0), "mesh = 'assets/glass.gltf'", PLANE, glass);
    let ramp = Look { paint: |[u, _]| Some([u, 1.0 - u, 0.0]), ..LIT };
    scene.mesh(upright(-0.6, -0.7, -4.0), "mesh = 'assets/ramp.obj'", PLANE, ramp);
    let baked = Look { color: [0.25 + 0.6, 0.25, 0.5], ..UNLIT };
    scene.mesh(upright(0.6, -0.7, -4.0), "mesh = 'assets/baked.obj'", PLANE, baked);
    scene
}

/// Two triangles, most of which are behind the camera or beside the picture.
fn floor_under_the_camera() -> Scene {
    let mut scene = Scene::new("floor", 5);
    scene.camera(at(0.3, 0.6, 1.0).turned(-25.0, 20.0, 0.0), "");
    let floor = "mesh = 'plane', unlit = true, texture = 'assets/checks.png'";
    scene.mesh(
        at(0.0, 0.0, 0.0).scaled(8.0, 1.0, 8.0),
        floor,
        PLANE,
        Look { paint: checks, ..UNLIT },
    );
    scene.mesh(at(-0.5, 0.2, -1.0).scaled(0.4, 0.4, 0.4), "", &Quad::cube(), LIT);
    scene
}

fn fogged_floor_with_little_warp() -> Scene {
    let mut scene = Scene::new("fogged floor", 5);
    // A fogged texture is drawn twice, and each time rounded and dithered.
    scene.tolerance = 32.0;
    let camera = at(0.3, 1.0, 1.0).turned(-25.0, 20.0, 0.0);
    scene.camera(camera, "max_warp = 1");
    let fog = "color = [1, 0.75, 0], start_distance = 2, end_distance = 5";
    scene.actor(camera, "", "epok.FogComponent", fog);
    (scene.fog, scene.background) = (Some([2.0, 5.0]), [1.0, 0.75, 0.0]);
    let floor = "mesh = 'plane', texture = 'assets/checks.png'";
    let look = Look { paint: checks, ..LIT };
    scene.mesh(at(0.0, 0.0, 0.0).scaled(12.0, 1.0, 12.0), floor, PLANE, look);
    scene
}

/// Two triangles that reach from under the camera to the far plane.
fn vast_floor() -> Scene {
    let mut scene = Scene::new("vast floor", 6);
    scene.camera(at(2.0, 1.5, 3.0).turned(-10.0, 35.0, 0.0), "");
    let floor = "mesh = 'plane', unlit = true, texture = 'assets/checks.png'";
    let look = Look { paint: checks, ..UNLIT };
    scene.mesh(at(0.0, 0.0, 0.0).scaled(60.0, 1.0, 60.0), floor, PLANE, look);
    scene
}

/// A level of many chunks, whose texture repeats, a long way from the world's origin and its own.
fn far_from_the_origin() -> Scene {
    let mut scene = Scene::new("level", 5);
    scene.camera(at(5030.0, 3.0, -6970.0).turned(-50.0, 130.0, 0.0), "");
    let tiles = Look { paint: |uv| quarters(uv.map(|t| (t * 40.0).fract())), ..LIT };
    let level = [at(0.0, 0.0, 0.0).scaled(100.0, 1.0, 100.0).place(Quad::PLANE)];
    scene.mesh(at(5000.0, 0.0, -7000.0), "mesh = 'assets/level.obj'", &level, tiles);
    scene
}

fn near_plane() -> Scene {
    let mut scene = Scene::new("near", 3);
    scene.camera(at(0.0, 0.0, 0.0), "near_plane = 1, field_of_view = 100, far_plane = 1000");
    (scene.near, scene.field_of_view) = (1.0, 100.0);
    scene.mesh(at(0.2, 0.1, -1.5).turned(35.0, 45.0, 0.0), "", &Quad::cube(), LIT);
    let ground = Look { color: [0.0, 0.5, 0.0], ..LIT };
    let huge = at(0.0, -1.0, 0.0).scaled(900.0, 1.0, 900.0);
    scene.mesh(huge, "mesh = 'plane', color = [0, 0.5, 0]", PLANE, ground);
    scene
}

fn fog() -> Scene {
    let mut scene = Scene::new("fog", 2);
    let fog = "color = [0.5, 0.75, 1], start_distance = 4, end_distance = 12";
    scene.actor(at(0.0, 0.0, 0.0), "", "epok.FogComponent", fog);
    (scene.fog, scene.background) = (Some([4.0, 12.0]), [0.5, 0.75, 1.0]);
    let rows = [
        ("color = [1, 0, 0]", Look { color: [1.0, 0.0, 0.0], ..LIT }),
        ("texture = 'assets/quarters.png'", Look { paint: quarters, ..LIT }),
        ("fogged = false", Look { fogged: false, ..LIT }),
    ];
    for (y, (properties, look)) in [0.3, 0.0, -0.3].into_iter().zip(rows) {
        for (x, z) in [(-0.5, 3.0), (-0.25, 6.0), (0.0, 8.0), (0.25, 10.0), (0.5, 14.0)] {
            let pose = upright(x * z, y * z, -z).scaled(z / 5.0, 1.0, z / 5.0);
            scene.mesh(pose, &format!("mesh = 'plane', {properties}"), PLANE, look);
        }
    }
    scene
}
