//! The collider overlay and the free camera. Places on the screen follow from the camera's 60
//! degrees: a metre at a metre's distance covers 208 pixels.

use psxtask_testkit::{Game, Picture};

use crate::BINARY;

const SCENE: &str = r#"
[[actor]]
name = "camera"
class = "Scout"
position = [0, 0, 5]
component = [{ class = "CameraComponent" }]

[[actor]]
class = "Actor3D"
component = [{ class = "BoxCollider", properties = { size = [2, 2, 2], solid = true } }]

[[actor]]
class = "Actor3D"
position = [0, -2, 0]
scale = [4, 1, 40]
component = [{ class = "MeshCollider", properties = { mesh = "plane" } }]

[[actor]]
class = "Actor2D"
position = [40, 30]
component = [{ class = "CircleCollider2D", properties = { radius = 10 } }]
"#;

const SCOUT: &str = "---@class Scout : epok.Actor3D
local Scout = epok.Actor3D:extend()

Scout.seen_from = epok.Vector3(0, 0, 0)

function Scout:tick(delta_seconds)
    self.seen_from = epok.camera.position() + epok.camera.forward()
    local hit = epok.physics.raycast(epok.Vector3(-3, 0, 0), epok.Vector3(3, 0, 0))
end

return Scout
";

const SOLID: [u8; 3] = [0, 255, 0];
const TRIGGER: [u8; 3] = [255, 255, 0];
const TERRAIN: [u8; 3] = [0, 160, 255];
const HIT: [u8; 3] = [255, 0, 0];

/// Asserts the left, top, right and bottom of what is drawn in a colour, to within a pixel.
#[track_caller]
fn assert_spans(picture: &Picture, color: [u8; 3], expected: [usize; 4]) {
    let found = picture.find(|pixel| (0..3).all(|part| pixel[part].abs_diff(color[part]) < 24));
    let (columns, rows): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let edges = [columns.iter().min(), rows.iter().min(), columns.iter().max(), rows.iter().max()];
    let is_near = |side: usize| edges[side].is_some_and(|edge| edge.abs_diff(expected[side]) <= 1);
    assert!((0..4).all(is_near), "{edges:?}");
}

#[test]
fn the_overlay_and_the_free_camera_change_only_the_frame() {
    let game =
        Game::new(BINARY).settings("lua_profile = 2").script("Scout", SCOUT).scene("main", SCENE);
    let plain = game.play(2, "");
    assert!(plain.picture.find(|pixel| pixel != [0; 3]).is_empty());

    let shown = game.play_with(2, "", &["--colliders"]).picture;
    assert_spans(&shown, SOLID, [108, 68, 212, 172]);
    assert_spans(&shown, HIT, [35, 120, 118, 120]);
    assert_spans(&shown, TRIGGER, [30, 20, 50, 40]);
    // The floor is 25 metres away at its far end, and runs on behind the camera.
    assert_spans(&shown, TERRAIN, [40, 137, 280, 239]);

    // From 9 metres to the left, the ray is a dot.
    let turned = game.play_with(2, "", &["--colliders", "--camera", "-9,0,0,-90"]);
    assert_spans(&turned.picture, SOLID, [134, 94, 186, 146]);
    assert_spans(&turned.picture, HIT, [160, 120, 160, 120]);
    assert_eq!(turned.state, plain.state);

    assert!(game.run(&["play", "--camera", "1"]).stderr.contains("X,Y,Z,YAW,PITCH"));
}
