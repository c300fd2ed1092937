//! What is hidden or distant takes little of a frame. Drawn in full, these crowds would overfill one.

use std::fmt::Write;

use psxtask_testkit::Game;

use crate::geometry::{Pose, at};
use crate::{PSXTASK, rooms};

fn mesh(pose: Pose, properties: &str) -> String {
    let component = format!("{{ class = 'MeshComponent', properties = {{ {properties} }} }}");
    format!("[[actor]]\nclass = 'Actor3D'\n{}\ncomponent = [{component}]\n", pose.toml())
}

fn crowd(pose_of: impl Fn(f64, f64) -> Pose) -> String {
    let pose = |index: u8| pose_of(f64::from(index % 12) - 5.5, f64::from(index / 12) - 5.0);
    (0..132)
        .map(|index| mesh(pose(index), "mesh = 'sphere', texture = 'assets/white.png'"))
        .collect()
}

#[test]
fn walls_hide_meshes_and_distant_ones_are_simplified() {
    let mut house = String::new();
    for corners in rooms::triangles(&rooms::house()) {
        corners.iter().for_each(|[x, y, z]| writeln!(house, "v {x} {y} {z}").unwrap());
        house.push_str("f -3 -2 -1\n");
    }
    let game = Game::new(PSXTASK).file("assets/house.obj", house);
    let white = image::RgbImage::from_pixel(8, 8, image::Rgb([255; 3]));
    white.save(game.root().join("assets/white.png")).unwrap();
    let play = |scene: &str| {
        game.write("assets/scenes/main.toml", scene);
        game.play(1, "")
    };

    // The camera is in the corner of a room, and faces the wall beside its door.
    let next_door = crowd(|x, y| at(x / 40.0, y / 20.0, -4.0).scaled(0.4, 0.4, 0.4));
    let house = |more| mesh(at(3.5, -1.2, -2.0), &format!("mesh = 'assets/house.obj', {more}"));
    let hidden = play(&(house("blend = 'Opaque'") + &next_door));
    assert!(!hidden.log.contains("left out"), "{}", hidden.log);
    let through_glass = play(&(house("blend = 'Average'") + &next_door));
    assert!(through_glass.log.contains("left out"), "{}", through_glass.log);

    let distant = play(&crowd(|x, y| at(3.0 * x, 3.0 * y, -62.4).scaled(1.5, 1.5, 1.5)));
    assert!(!distant.log.contains("left out"), "{}", distant.log);
    // Their radius is 2.5 pixels.
    let area = distant.picture.find(|color| color != [0; 3]).len() as f64;
    let discs = 132.0 * std::f64::consts::PI * 2.5 * 2.5;
    assert!((0.6..1.1).contains(&(area / discs)), "{area} pixels for {discs}");
}
