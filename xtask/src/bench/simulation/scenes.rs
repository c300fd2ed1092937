//! The scenes that the simulation is measured on.

use std::fmt::Write;

use psxtask_testkit::{Game, repository};

use super::Workload;

const HILLS: &str = "[[actor]]\nclass = 'Actor3D'\n\
    component = [{ class = 'MeshCollider', properties.mesh = 'assets/hills.obj' }]\n";

// Targets, in cycles an actor.
const IDLE: f64 = 30.0;
const MOVING_SHAPE: f64 = 600.0;
const ON_A_MESH: f64 = 1800.0;

/// The first has no actors, and is subtracted from the others.
pub fn workloads() -> Vec<Workload> {
    let workload =
        |name, target, actors, scene| Workload { name, actors, scene, target, ticks: (40, 300) };
    let flying = |name, target, class, components: &[&str]| {
        workload(name, target, 256, crowd(256, class, components, |x, z| [48.0 * x, 0.0, 48.0 * z]))
    };
    let walking = |name, collider| {
        let walkers =
            crowd(64, "Actor3D", &[collider, "'Walker'"], |x, z| [40.0 * x, 2.0, 40.0 * z]);
        workload(name, ON_A_MESH, 64, HILLS.to_owned() + &walkers)
    };
    let low = |x: f32, z: f32| [40.0 * x, 0.9, 40.0 * z];
    let bullets =
        crowd(64, "Drifter", &["'SphereCollider', properties = { radius = 0.2, layers = 0 }"], low);
    let rays = crowd(64, "Looker", &[], low);
    let squares = ["'BoxCollider2D', properties.size = [8, 8]"];
    let map = "[[actor]]\nclass = 'Actor2D'\ncomponent = [\
        { class = 'TileMapComponent', properties.map = 'assets/floors.tmx' }, { class = 'TileCollider' }]\n";
    let runners = crowd(
        64,
        "Actor2D",
        &["'BoxCollider2D', properties.size = [10, 14]", "'Runner'"],
        |x, y| [512.0 + 900.0 * x, 24.0 + 64.0 * (8.0 + 16.0 * y).floor()],
    );
    vec![
        workload("empty", 1000.0, 0, String::new()),
        flying("idle, with no tick", IDLE, "Actor3D", &[]),
        flying("idle, with the tick switched off", IDLE, "Idler", &[]),
        flying(
            "idle, with a stationary box",
            IDLE,
            "Actor3D",
            &["'BoxCollider', properties.stationary = true"],
        ),
        flying("still, with a box", 100.0, "Actor3D", &["'BoxCollider'"]),
        flying("moving, with no collider", 200.0, "Drifter", &[]),
        flying("moving boxes", MOVING_SHAPE, "Drifter", &["'BoxCollider'"]),
        flying("moving spheres", MOVING_SHAPE, "Drifter", &["'SphereCollider'"]),
        workload(
            "moving 2D boxes",
            MOVING_SHAPE,
            256,
            crowd(256, "Drifter2D", &squares, |x, y| [384.0 * x, 384.0 * y]),
        ),
        walking("boxes walking on 20,000 triangles", "'BoxCollider'"),
        walking("spheres walking on 20,000 triangles", "'SphereCollider'"),
        workload("bullets over 20,000 triangles", ON_A_MESH, 64, HILLS.to_owned() + &bullets),
        workload("rays of 6 m at 20,000 triangles", 4000.0, 64, HILLS.to_owned() + &rays),
        workload("boxes running on a tile map", 1500.0, 64, map.to_owned() + &runners),
        // All but a scene's first frame, which is not timed in play either.
        Workload {
            ticks: (2, 38),
            target: 4000.0,
            ..walking("spheres landing on 20,000 triangles", "'SphereCollider'")
        },
    ]
}

/// Actors that face every way. `place` makes a position of two numbers from -0.5 to 0.5.
fn crowd<const N: usize>(
    count: u32,
    class: &str,
    components: &[&str],
    place: impl Fn(f32, f32) -> [f32; N],
) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let components: String =
        components.iter().map(|each| format!("{{ class = {each} }},")).collect();
    let actor = |_| {
        let (position, angle) = (place(random.f32() - 0.5, random.f32() - 0.5), random.u32(..360));
        let rotation = if N == 3 { format!("[0, {angle}, 0]") } else { angle.to_string() };
        format!(
            "[[actor]]\nclass = '{class}'\nposition = {position:?}\nrotation = {rotation}\n\
             component = [{components}]\n"
        )
    };
    (0..count).map(actor).collect()
}

pub fn with_assets(game: Game) -> Game {
    let tiles =
        repository().join("crates/psxtask-tests/tests/simulation/collision/assets/tiles.png");
    game.file("assets/hills.obj", hills())
        .file("assets/floors.tmx", floors())
        .file("assets/tiles.png", std::fs::read(tiles).expect("the tests have these tiles"))
}

/// 100 by 100 squares of 1.5 m, with no two triangles in one plane.
fn hills() -> String {
    let mut obj = String::new();
    for (column, row) in (0..=100_u8).flat_map(|row| (0..=100_u8).map(move |column| (column, row)))
    {
        let [x, z] = [column, row].map(|at| f32::from(at) - 50.0);
        _ = writeln!(obj, "v {} {} {}", 1.5 * x, 0.8 * (0.4 * x).sin() * (0.4 * z).sin(), 1.5 * z);
        if column > 0 && row > 0 {
            obj += "f -103 -2 -1 -102\n";
        }
    }
    obj
}

/// 16 floors of 64 tiles, with a wall at each end.
fn floors() -> String {
    let is_solid = |cell: u32| cell / 64 % 4 == 3 || matches!(cell % 64, 0 | 63);
    let cells: Vec<_> = (0..64 * 64).map(|cell| u8::from(is_solid(cell)).to_string()).collect();
    format!(
        r#"<map orientation="orthogonal" width="64" height="64" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<image source="tiles.png" width="32" height="16"/>
<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset><layer width="64" height="64"><data encoding="csv">{}</data></layer></map>"#,
        cells.join(",")
    )
}
