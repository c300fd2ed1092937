use crate::art::Art;
use crate::{actor, game};

fn effect(class: &str, lines: &str, name: &str) -> String {
    let properties = format!("effect = 'assets/{name}.toml', play_on_start = true");
    actor(class, lines, "EffectComponent", &properties)
}

const MAYFLY: &str = "local Mayfly = epok.Actor2D:extend()
function Mayfly:tick(delta_seconds) self:destroy() end
return Mayfly";

#[test]
fn particles_move_and_change_as_their_file_says() {
    let frames = Art::new(8, 4, |x, y| Some([x as u8, y as u8, 31]));
    // Everything is born on tick 1, so after tick 31 it is half a second old.
    let played = game(&[
        effect("Actor2D", "position = [20, 20]", "thrown"),
        effect("Actor2D", "position = [100, 20]\nrotation = 90", "thrown"),
        effect("Mayfly", "position = [200, 20]", "thrown"),
        effect("Mayfly", "position = [20, 150]", "stream"),
        effect("Actor2D", "position = [20, 100]", "stream"),
        effect("Actor2D", "position = [150, 100]", "changing"),
        effect("Actor2D", "position = [260, 180]", "ring"),
    ])
    .script("Mayfly", MAYFLY)
    .file("assets/thrown.toml", "[[emitter]]\nburst = 1\ndirection = [1, 0]\nspeed = 60\ngravity = [0, 240]\nsize = 4")
    .file("assets/stream.toml", "looping = true\nduration = 0.05\n[[emitter]]\nrate = 10\nlifetime = 0.3\ndirection = [1, 0]\nspeed = 120\nsize = 2")
    .file(
        "assets/changing.toml",
        "[[emitter]]\nburst = 1\nsize = 10\nend_size = 30\ncolor = [1, 0, 0]\nend_color = [0, 0, 0]\n\
         [[emitter]]\nburst = 1\nlifetime = 0.75\nsize = 4\ntexture = 'assets/frames.png'\nframes = 2\n\
         [[emitter]]\nburst = 1\ndelay = 0.6\nsize = 50",
    )
    .file("assets/ring.toml", "[[emitter]]\nburst = 100\nspeed = 80\ncolor = [1, 0, 1]")
    .file("assets/frames.png", frames.png())
    .play(31, "");

    let mut screen = Art::flat(320, 240, [0; 3]);
    let mut square = |x: i32, y: i32, side, color| {
        screen.draw(&Art::flat(side, side, color), x - side / 2, y - side / 2)
    };
    // Gravity adds 4 pixels a second on each of 30 ticks, which comes to 31 pixels.
    for (x, y) in [(50, 20), (100, 50), (230, 20)] {
        square(x, y + 31, 4, [31; 3]);
    }
    // One is born every sixth tick, moves 2 pixels a tick, and lives for 18.
    for age in [1, 7, 13] {
        square(20 + 2 * age, 100, 2, [31; 3]);
    }
    square(150, 100, 20, [15, 0, 0]);

    let ring = played.picture.find(|[red, green, blue]| red > 240 && green == 0 && blue > 240);
    let offsets: Vec<_> = ring.iter().map(|&(x, y)| (x as f64 - 260.0, y as f64 - 180.0)).collect();
    assert!(offsets.iter().all(|(x, y)| (x.hypot(*y) - 40.0).abs() < 1.0), "{offsets:?}");
    for quadrant in [(false, false), (false, true), (true, false), (true, true)] {
        assert!(offsets.iter().filter(|(x, y)| (*x > 0.0, *y > 0.0) == quadrant).count() > 10);
    }
    for (x, y) in ring {
        square(x as i32, y as i32, 1, [31, 0, 31]);
    }
    screen.draw(&frames.crop(4, 0, 4, 4), 148, 98);
    screen.assert_shown(&played.picture);
}

#[test]
fn particles_sort_among_meshes_and_a_full_pool_is_reported() {
    let played = game(&[
        actor("Actor3D", "", "CameraComponent", "field_of_view = 90"),
        actor(
            "Actor3D",
            "position = [0, 0, -6]",
            "MeshComponent",
            "unlit = true, color = [0, 0, 1]",
        ),
        effect("Actor3D", "position = [0, 0, -12]", "far"),
        effect("Actor3D", "position = [-2, 1, -4]", "far"),
        effect("Actor3D", "position = [0, 0, 50]", "flood"),
    ])
    .file("assets/far.toml", "[[emitter]]\nburst = 1\nsize = 4\ncolor = [1, 0, 0]")
    .file("assets/flood.toml", "[[emitter]]\nburst = 256")
    .play(2, "");

    // At 90 degrees, a metre covers 120 pixels at one metre's distance.
    let mut screen = Art::screen();
    screen.draw(&Art::flat(40, 40, [31, 0, 0]), 140, 100);
    screen.draw(&Art::flat(120, 120, [31, 0, 0]), 40, 30);
    let shown = Art::of(&played.picture);
    assert!(
        matches!(shown.get(165, 125), Some([0, 0, 28..=31])),
        "the cube hides the far particle"
    );
    screen.draw(&shown.crop(160, 108, 13, 25), 160, 108);
    screen.assert_shown(&played.picture);
    assert!(
        played.log.contains("all 256 particles are in use; 2 dropped so far"),
        "{}",
        played.log
    );
}

#[test]
fn a_spray_in_3d_fills_its_cone_evenly() {
    // From far along its axis, a cone of 30 degrees and 2 metres is a disc of 1 metre.
    let played = game(&[
        actor("Actor3D", "rotation = [0, 90, 0]", "CameraComponent", "field_of_view = 10"),
        effect("Actor3D", "position = [-12, 0, 0]", "cone"),
    ])
    .file(
        "assets/cone.toml",
        "[[emitter]]\nburst = 256\ndirection = [-1, 0, 0]\nspread = 30\nspeed = 4\nsize = 0",
    )
    .play(31, "");

    let rim = 120.0 / 5f64.to_radians().tan() / (12.0 + 3f64.sqrt());
    let dots = played.picture.find(|color| color[0] > 240);
    let radius = |&(x, y): &(usize, usize)| (x as f64 - 160.0).hypot(y as f64 - 120.0);
    let within = |share: f64| dots.iter().filter(|dot| radius(dot) < share * rim).count();
    assert!(dots.len() > 240 && within(1.02) == dots.len(), "{dots:?}");
    // Half of the cap's area lies within 21 degrees of the axis, at 0.72 of the rim.
    assert!((104..152).contains(&within(0.72)), "{}", within(0.72));
}
