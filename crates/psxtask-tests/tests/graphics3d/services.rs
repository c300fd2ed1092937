//! What scripts and C++ can ask of the renderer.

use psxtask_testkit::Game;

use crate::PSXTASK;
use crate::geometry::{Vector, at, dot, sub, unit};

const WATCHER: &str = r#"
local Watcher = epok.Actor3D:extend()
Watcher.eye = epok.ActorRef(epok.Actor3D)
Watcher.before = epok.ActorRef(epok.Actor)
Watcher.after = epok.ActorRef(epok.Actor)
Watcher.place = epok.Vector3(0.0, 0.0, 0.0)
Watcher.ahead = epok.Vector3(0.0, 0.0, 0.0)
Watcher.across = epok.Vector3(0.0, 0.0, 0.0)
Watcher.ray = epok.Vector3(0.0, 0.0, 0.0)
Watcher.pixel = epok.Vector2(0.0, 0.0)
Watcher.sees_self = false
Watcher.sees_behind = true
function Watcher:begin_play()
    self.before = epok.camera.current()
    epok.camera.use(self.eye)
    self.after = epok.camera.current()
    self.place = epok.camera.position()
    self.ahead = epok.camera.forward()
    self.across = epok.camera.right()
    self.pixel = epok.camera.to_screen(self.position)
    self.ray = epok.camera.direction_at(self.pixel)
    self.sees_self = epok.camera.sees(self.position)
    self.sees_behind = epok.camera.sees(self.place - self.ahead)
end
return Watcher
"#;

const CAMERAS: &str = r#"
[[actor]]
name = "first"
class = "epok.Actor3D"
component = [{ class = "epok.CameraComponent" }]

[[actor]]
name = "second"
class = "epok.Actor3D"
position = [10, 4, 3]
rotation = [-20, 70, 0]
scale = [3, 3, 3]
component = [{ class = "epok.CameraComponent", properties = { field_of_view = 90 } }]

[[actor]]
name = "watcher"
class = "Watcher"
position = [2, 3, 4]
properties = { eye = "second" }
component = [{ class = "epok.MeshComponent", properties = { mesh = "sphere", unlit = true } }]
"#;

#[test]
fn scripts_choose_the_camera_and_agree_with_its_picture() {
    let game = Game::new(PSXTASK).settings("lua_profile = 2").script("Watcher", WATCHER);
    let played = game.scene("main", CAMERAS).play(1, "");
    let property = |name| played.property("watcher", name);
    assert_eq!([property("before"), property("after")], ["first", "second"]);
    assert_eq!([property("sees_self"), property("sees_behind")], [true, false]);

    let camera = at(10.0, 4.0, 3.0).turned(-20.0, 70.0, 0.0);
    let offset = sub([2.0, 3.0, 4.0], camera.position);
    let [across, down, ahead] =
        [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, -1.0]].map(|axis| camera.vector(axis));
    let expected =
        [("place", camera.position), ("ahead", ahead), ("across", across), ("ray", unit(offset))];
    for (name, exact) in expected {
        let found: Vector = serde_json::from_value(property(name).clone()).unwrap();
        assert!(sub(found, exact).iter().all(|error| error.abs() < 0.01), "{name}: {found:?}");
    }

    let pixels_per_metre = 120.0 / dot(offset, ahead);
    let exact = [
        160.0 + dot(offset, across) * pixels_per_metre,
        120.0 + dot(offset, down) * pixels_per_metre,
    ];
    let ball = played.picture.find(|color| color == [248; 3]);
    let count = ball.len() as f64;
    let sum = ball.iter().fold([0.0; 2], |[sx, sy], &(x, y)| [sx + x as f64, sy + y as f64]);
    for axis in 0..2 {
        assert!((property("pixel")[axis].as_f64().unwrap() - exact[axis]).abs() <= 1.0);
        assert!((sum[axis] / count - exact[axis]).abs() <= 1.5);
    }
    let disc = std::f64::consts::PI * (pixels_per_metre / 2.0).powi(2);
    assert!((0.85..1.2).contains(&(count / disc)), "{count} pixels for {disc}");
}

fn marked_scene(copies: u32) -> String {
    let actor = |position: &str, component: &str, properties: &str| {
        format!(
            "[[actor]]\nclass = 'epok.Actor3D'\nposition = {position}\n\
             component = [{{ class = '{component}', properties = {{ {properties} }} }}]\n"
        )
    };
    let hud = "[[actor]]\nclass = 'epok.UIActor'\nrect_size = [8, 8]\n\
               component = [{ class = 'epok.ImageComponent' }]\n";
    actor("[0, 0, -6]", "Marker", &format!("copies = {copies}"))
        + &actor("[-0.6, 0, -4]", "epok.MeshComponent", "unlit = true, color = [1, 0, 0]")
        + &actor("[1, 0, -8]", "epok.MeshComponent", "unlit = true, color = [0, 0, 1]")
        + hud
}

#[test]
fn cpp_adds_primitives_among_the_meshes_and_an_excess_is_reported() {
    let game = Game::new(PSXTASK).file("assets/scripts/Marker.hpp", include_str!("Marker.hpp"));
    let game = game.scene("main", &marked_scene(1));

    let played = game.play(1, "");
    let row = [145, 165, 178, 190].map(|x| played.picture.pixel(x, 120));
    assert_eq!(row, [[248, 0, 0], [248, 248, 0], [248, 248, 0], [0, 0, 248]]);
    assert!(!played.log.contains("left out"), "{}", played.log);

    let crowded = game.scene("main", &marked_scene(20_000)).play(1, "");
    assert!(crowded.log.contains("left out"), "{}", crowded.log);
    assert_eq!(crowded.picture.pixel(4, 4), [248; 3], "the interface keeps its room");
}

#[test]
fn a_seventeenth_light_is_reported() {
    let actor =
        |class| format!("[[actor]]\nclass = 'Actor3D'\ncomponent = [{{ class = '{class}' }}]\n");
    let scene = actor("MeshComponent") + &actor("LightComponent").repeat(17);
    let log = Game::new(PSXTASK).scene("main", &scene).play(1, "").log;
    assert!(log.contains("more than 16 lights"), "{log}");
}
