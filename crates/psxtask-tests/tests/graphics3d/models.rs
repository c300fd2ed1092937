//! Models and their images, from the author's files to the emulated console.

use std::io::Cursor;

use psxtask_testkit::{Game, repository};

fn game() -> Game {
    Game::new(crate::PSXTASK)
}

pub fn from_blender(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("crates/psxtask-assets/src/mesh/tests/blender").join(name))
        .unwrap()
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

fn mesh(place: &str, properties: &str) -> String {
    format!(
        "[[actor]]\nclass = 'Actor3D'\n{place}\n\
         component = [{{ class = 'MeshComponent', properties = {{ {properties} }} }}]\n"
    )
}

/// The GPU dithers by up to one step of five bits.
#[track_caller]
fn assert_color(found: [u8; 3], expected: [u8; 3]) {
    let is_close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 12);
    assert!(is_close, "{found:?} is not {expected:?}");
}

#[test]
fn a_level_from_blender_places_its_camera_its_sun_and_its_actors() {
    let coin = "local Coin = epok.Actor3D:extend()\nCoin.worth = 1\nreturn Coin";
    let placed = "[[actor]]\nfrom = 'assets/level.glb'\nat = ['Camera', 'Sun', 'Coin*']\n";
    // The camera is 12 m away, 3 m up and looks 10 degrees down, so it is aimed at a height of 0.88.
    let table =
        mesh("position = [0, 0.13, 0]\nscale = [3, 1, 3]", "mesh = 'assets/level.glb#Table'");
    let tent = mesh("position = [-4, 0.88, 0]", "mesh = 'assets/level.fbx#Tent', unlit = true");
    let played = game()
        .script("Coin", coin)
        .file("assets/level.glb", from_blender("level.glb"))
        .file("assets/level.glb.toml", "materials.Vase.blend = 'Opaque'")
        .file("assets/level.fbx", from_blender("level.fbx"))
        .scene("main", &[placed, &table, &tent].concat())
        .play(2, "");

    assert_eq!(played.number("Coin.001", "worth"), 5.0);
    assert_eq!(played.vector("Coin.001", "position"), [1.0, 3.0, -2.0]);
    assert!(played.log.contains("warning") && played.log.contains("label"), "{}", played.log);
    // Blender's grey of 0.8 is displayed as 231. The vase's top has the ambient 0.25 and the sun's
    // 0.735 of orange, whose green is 0.735 too.
    assert_color(played.picture.pixel(160, 123), [227, 182, 58]);
    // 40 degrees put 330 pixels in a radian, and the tent is 12.2 m ahead.
    assert_color(played.picture.pixel(160 - 4 * 27, 120), [231; 3]);
}

#[test]
fn large_images_and_glass_are_drawn_with_no_settings() {
    let quad = "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n\
                vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 4/4\n";
    // Red in three columns: not there, half there, and solid.
    let pane = png(600, 4, |x, _| [248, 0, 0, [0, 102, 102, 102, 102, 255][x as usize / 100]]);
    let halves = png(512, 300, |x, _| if x < 256 { [0, 248, 0, 255] } else { [248, 248, 0, 255] });
    let camera = "[[actor]]\nclass = 'Actor3D'\nposition = [0, 0, 3]\n\
                  component = [{ class = 'CameraComponent', properties = { background = [0, 0, 1] } }]\n";
    let glass = mesh("position = [-1.1, 0, 0]", "mesh = 'assets/a.obj', unlit = true");
    let plane = "mesh = 'plane', texture = 'assets/halves.png', unlit = true";
    let plane = mesh("position = [1.1, 0, 0]\nrotation = [90, 0, 0]", plane);
    let game = game()
        .file("assets/a.obj", quad)
        .file("assets/a.mtl", "newmtl m\nmap_Kd C:\\art\\PANE.png\nmap_d pane.png")
        .file("assets/textures/pane.png", pane)
        .file("assets/halves.png", halves)
        .scene("main", &[camera, &glass, &plane].concat());

    let played = game.play(2, "");
    // A metre is 69.3 pixels.
    let at = |x: f32| played.picture.pixel((160.0 + 69.3 * x) as usize, 120);
    assert_color(at(-1.95), [0, 0, 248]);
    assert_color(at(-1.1), [124, 0, 124]);
    assert_color(at(-0.25), [248, 0, 0]);
    assert_color(at(0.9), [0, 248, 0]);
    assert_color(at(1.3), [248, 248, 0]);
    for note in [
        "textures/pane.png:1:1: note: the image is 600x4",
        "halves.png:1:1: note: the image is 512x300",
    ] {
        assert!(played.log.contains(note), "{}", played.log);
    }
    assert!(!game.run(&["psx"]).succeeded().stderr.contains("note"));
}

#[test]
fn check_repeats_warnings_and_notices_files_that_appear() {
    let obj = "mtllib lib.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
    let game = game().file("assets/m.obj", obj).scene("main", &mesh("", "mesh = 'assets/m.obj'"));
    let warnings = || game.run(&["check"]).succeeded().stderr;
    for _ in 0..2 {
        assert!(warnings().contains("assets/m.obj:1:1: warning: there is no file `lib.mtl`"));
    }
    game.write("assets/LIB.MTL", "newmtl m");
    assert!(!warnings().contains("warning"));

    game.write("assets/n.obj.toml", "scale = 2");
    assert!(warnings().contains("assets/n.obj.toml:1:1: warning: these settings are not read"));
    game.write("assets/m.obj.toml.txt", "scale = 2");
    game.run(&["check"]).failed_with("assets/m.obj.toml.txt:1:1: these settings are not read");
}
