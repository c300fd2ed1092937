//! The scenes and meshes that the renderer is measured on. All are textured and lit at run time.

use std::fmt::Write;

use psxtask_testkit::{Game, repository};

const TEXTURE: &str = "texture = 'assets/crate.bmp'";

pub fn with_assets(game: Game) -> Game {
    let texture = repository().join("examples/showcase/assets/textures/crate.bmp");
    game.file("assets/crate.bmp", std::fs::read(texture).expect("the showcase has this texture"))
        .file("assets/large.obj", hills([50, 30], [7.7 / 50.0, 5.75 / 30.0], 0.02))
        .file("assets/small.obj", hills([26, 25], [7.7 / 26.0, 5.75 / 25.0], 0.02))
        .file("assets/level.obj", hills([100, 100], [1.5, 1.5], 0.8))
        .file("assets/house.obj", house())
        .file("assets/fountain.toml", include_str!("fountain.toml"))
}

/// One mesh that just covers the screen.
pub fn surface(file: &str) -> String {
    let mesh = format!("mesh = 'assets/{file}.obj', {TEXTURE}");
    actor("Meter", "", &[])
        + &actor(
            "epok.Actor3D",
            "position = [0, 0, -5]\nrotation = [90, 0, 0]",
            &[("MeshComponent", &mesh)],
        )
}

/// Closed meshes, so more than half of their triangles face away, before a wall.
pub fn spheres(columns: u8, rows: u8) -> String {
    let wall = "position = [0, 0, -12]\nrotation = [90, 0, 0]\nscale = [19, 1, 14]";
    let mut scene = actor("Meter", "", &[])
        + &actor("epok.Actor3D", wall, &[("MeshComponent", &format!("mesh = 'plane', {TEXTURE}"))]);
    for index in 0..columns * rows {
        let spread = |at: u8, of: u8| (f32::from(at) + 0.5) / f32::from(of) - 0.5;
        let (x, y) =
            (14.0 * spread(index % columns, columns), 10.0 * spread(index / columns, rows));
        let keys = format!("position = [{x}, {y}, -10]\nscale = [1.6, 1.6, 1.6]");
        scene +=
            &actor("Spinner", &keys, &[("MeshComponent", &format!("mesh = 'sphere', {TEXTURE}"))]);
    }
    scene
}

/// A camera that flies over hills, on which actors walk in circles, in groups of four that meet.
pub fn level(far_plane: u32) -> String {
    let mesh = "mesh = 'assets/level.obj'";
    let ground = [
        ("MeshComponent", &*format!("{mesh}, {TEXTURE}")),
        ("MeshCollider", &*format!("{mesh}, stationary = true")),
    ];
    let camera = "position = [0, 4, 60]\nrotation = [-15, -20, 0]";
    let view = format!("far_plane = {far_plane}");
    let fog = format!(
        "color = [0, 0, 0], start_distance = {}, end_distance = {far_plane}",
        far_plane - 12
    );
    let mut scene = actor("Meter", "", &[])
        + &actor("epok.Actor3D", "", &ground)
        + &actor("Flyer", camera, &[("CameraComponent", &view), ("FogComponent", &fog)])
        + &actor(
            "epok.UIActor",
            "rect_position = [8, 8]",
            &[("TextComponent", "text = 'SCORE {}'")],
        )
        + &actor(
            "epok.UIActor",
            "rect_position = [280, 8]\nrect_size = [32, 32]",
            &[("ImageComponent", TEXTURE)],
        );
    for index in 0..64 {
        let (group, member) = (index / 4, index % 4);
        let (x, z) = (group % 2 * 24 - 16 + member * 2, 50 - group * 7);
        let y =
            0.6 + 0.8 * [x, z].map(|at| swell(at as f32 / 1.5 + 50.0).0).iter().product::<f32>();
        let keys = format!("position = [{x}, {y}, {z}]\nrotation = [0, {}, 0]", index * 77);
        scene += &actor(
            "Walker",
            &keys,
            &[("MeshComponent", TEXTURE), ("SphereCollider", ""), ("Body3D", "")],
        );
    }
    scene
}

/// A camera that turns in the middle of a room, all of whose walls and furniture are actors. Each
/// must be ordered against its neighbours.
pub fn room() -> String {
    let cube = |[x, y, z]: [f32; 3], size: [f32; 3]| {
        let keys = format!("position = [{x}, {y}, {z}]\nscale = {size:?}");
        actor("epok.Actor3D", &keys, &[("MeshComponent", TEXTURE)])
    };
    let mut scene = actor("Meter", "", &[])
        + &actor(
            "Spinner",
            "position = [0, 1.7, 0]\nrotation = [-15, 0, 0]",
            &[("CameraComponent", "")],
        )
        + &cube([0.0, -0.1, 0.0], [10.0, 0.2, 10.0]);
    for side in [-1.0, 1.0] {
        scene += &cube([5.1 * side, 1.5, 0.0], [0.2, 3.0, 10.0]);
        scene += &cube([0.0, 1.5, 5.1 * side], [10.0, 3.0, 0.2]);
    }
    for (x, z) in [-3.5, 0.0, 3.5].into_iter().flat_map(|x| [-3.5, 0.0, 3.5].map(|z| (x, z))) {
        if (x, z) != (0.0, 0.0) {
            scene += &cube([x, 0.02, z], [2.5, 0.04, 2.5]);
            scene += &cube([x, 0.44, z], [1.4, 0.8, 0.9]);
            scene += &cube([x, 0.99, z], [0.3, 0.3, 0.3]);
        }
    }
    scene
}

/// A camera that turns as it walks through the doors of a row of rooms, each with four crates.
pub fn indoors(has_portals: bool) -> String {
    let house = format!("mesh = 'assets/house.obj', {TEXTURE}");
    // The walls of an attached mesh are not used for culling.
    let keys = if has_portals { "" } else { "attach = 'base'" };
    let mut scene = actor("Meter", "", &[])
        + &actor("Visitor", "position = [9, 1.6, 22.5]", &[("CameraComponent", "")])
        + &actor("epok.Actor3D", "name = 'base'", &[])
        + &actor("epok.Actor3D", keys, &[("MeshComponent", &house)]);
    let places = || (0..ROOMS).flat_map(|room| [1, 5].map(|at| room * ROOM_SIZE + at));
    for (x, z) in places().flat_map(|x| places().map(move |z| (x, z))) {
        let keys = format!("position = [{x}, 0.4, {z}]\nscale = [0.8, 0.8, 0.8]");
        scene += &actor("epok.Actor3D", &keys, &[("MeshComponent", TEXTURE)]);
    }
    scene
}

/// As many particles as can be alive.
pub fn fountain() -> String {
    let effect = "effect = 'assets/fountain.toml', play_on_start = true";
    actor("Meter", "properties = { particles = true }", &[])
        + &actor("epok.Actor3D", "position = [0, -2, -9]", &[("EffectComponent", effect)])
}

pub fn actor(class: &str, keys: &str, components: &[(&str, &str)]) -> String {
    let mut table = format!("[[actor]]\nclass = '{class}'\n{keys}\n");
    for (class, properties) in components {
        _ = writeln!(
            table,
            "[[actor.component]]\nclass = 'epok.{class}'\nproperties = {{ {properties} }}"
        );
    }
    table
}

/// The ground's rise and slope at a column or a row.
fn swell(at: f32) -> (f32, f32) {
    (at * 0.4).sin_cos()
}

/// A smooth grid of cells that each show the whole texture, centred on the origin, as an OBJ file.
fn hills([columns, rows]: [u16; 2], [width, depth]: [f32; 2], height: f32) -> String {
    let mut obj = String::from("vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\n");
    for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
        let x = (f32::from(column) - f32::from(columns) / 2.0) * width;
        let z = (f32::from(row) - f32::from(rows) / 2.0) * depth;
        let [(sin_x, cos_x), (sin_z, cos_z)] = [column, row].map(|at| swell(at.into()));
        _ = writeln!(obj, "v {x} {} {z}", height * sin_x * sin_z);
        _ = writeln!(obj, "vn {} 2 {}", -cos_x * sin_z, -sin_x * cos_z);
        if column > 0 && row > 0 {
            let (above, before) = (columns + 2, columns + 3);
            _ = writeln!(obj, "f -{before}/1/-{before} -2/2/-2 -1/3/-1 -{above}/4/-{above}");
        }
    }
    obj
}

/// The rooms along each side of the house, and the metres along each side of a room.
const ROOMS: i32 = 4;
const ROOM_SIZE: i32 = 6;

/// Rooms 3 m high, made of squares of a metre, with a door in each inner wall, as an OBJ file.
fn house() -> String {
    let mut obj = String::from("vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n");
    let mut square = |corner: [i32; 3], right: [i32; 3], up: [i32; 3]| {
        for (u, v) in [(0, 0), (1, 0), (1, 1), (0, 1)] {
            let [x, y, z] = [0, 1, 2].map(|axis| corner[axis] + u * right[axis] + v * up[axis]);
            _ = writeln!(obj, "v {x} {y} {z}");
        }
        obj.push_str("f -4/1 -3/2 -2/3 -1/4\n");
    };
    let size = ROOMS * ROOM_SIZE;
    for (a, b) in (0..=size).flat_map(|a| (0..size).map(move |b| (a, b))) {
        if a < size {
            square([a, 0, b + 1], [1, 0, 0], [0, 0, -1]);
            square([a, 3, b], [1, 0, 0], [0, 0, 1]);
        }
        let is_door = |y| y < 2 && a % size != 0 && (2..4).contains(&(b % ROOM_SIZE));
        for y in (0..3).filter(|&y| a % ROOM_SIZE == 0 && !is_door(y)) {
            if a < size {
                square([b, y, a], [1, 0, 0], [0, 1, 0]);
                square([a, y, b + 1], [0, 0, -1], [0, 1, 0]);
            }
            if a > 0 {
                square([b + 1, y, a], [-1, 0, 0], [0, 1, 0]);
                square([a, y, b], [0, 0, 1], [0, 1, 0]);
            }
        }
    }
    obj
}
