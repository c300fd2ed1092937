use std::process::Command;

use crate::art::Art;
use crate::{actor, game};

fn sprite(lines: &str, properties: &str) -> String {
    actor("Actor2D", lines, "SpriteComponent", properties)
}

fn at(x: i32, y: i32, properties: &str) -> String {
    sprite(&format!("position = [{x}, {y}]"), &format!("pivot = [0, 0], {properties}"))
}

#[test]
fn sprites_are_drawn_texel_for_texel() {
    const A: &str = "texture = 'assets/a.png'";
    const FRAMES: &str = "texture = 'assets/a.png', frame_size = [4, 4]";
    let a = Art::gradient(16, 8, 20);
    let grey = Art::flat(8, 8, [10; 3]);
    let played = game(&[
        sprite("position = [20.4, 19.6]", A),
        at(40, 10, &format!("{A}, flip_x = true")),
        at(60, 10, &format!("{A}, flip_y = true")),
        at(80, 10, &format!("{A}, color = [1, 0, 0.5]")),
        at(100, 10, &format!("{A}, visible = false")),
        at(-5, 236, A),
        at(2058, 50, A),
        sprite("position = [140, 20]\nactive = false", A),
        sprite("position = [40, 60]\nscale = [3, 2]", A),
        sprite("position = [100, 60]\nscale = [-2, 3]", A),
        sprite("position = [160, 60]\nrotation = 180", A),
        sprite("name = 'base'\nposition = [200, 60]", ""),
        sprite("position = [30, 0]\nattach = 'base'", A),
        sprite("position = [280, 60]\nrotation = 90", "texture = 'assets/halves.png'"),
        // After 33 ticks at 10 a second, flipbooks have moved on 5 frames.
        at(10, 100, &format!("{FRAMES}, frame = 6")),
        at(20, 100, &format!("{FRAMES}, frames_per_second = 10")),
        at(30, 100, &format!("{FRAMES}, frames_per_second = 10, first_frame = 1, frame_count = 3")),
        at(40, 100, &format!("{FRAMES}, frames_per_second = 10, frame_count = 3, looping = false")),
        at(10, 140, &format!("{A}, layer = 1")),
        at(14, 142, "texture = 'assets/grey.png'"),
        at(18, 144, A),
        at(60, 140, "texture = 'assets/grey.png'"),
        at(60, 140, "texture = 'assets/grey.png', blend = 'Add'"),
        at(70, 140, "texture = 'assets/grey.png', blend = 'Average'"),
    ])
    .file("assets/a.png", a.png())
    .file("assets/grey.png", grey.png())
    .file("assets/halves.png", Art::new(16, 8, |x, _| Some([31 * u8::from(x < 8), 9, 0])).png())
    .play(33, "");

    let mut screen = Art::screen();
    screen.draw(&a, 12, 16);
    screen.draw(&a.mirrored(), 40, 10);
    screen.draw(&a.upside_down(), 60, 10);
    screen.draw(&a.tinted(|[red, _, blue]| [red, 0, blue / 2]), 80, 10);
    screen.draw(&a, -5, 236);
    screen.draw(&a.magnified(3, 2), 16, 52);
    screen.draw(&a.mirrored().magnified(2, 3), 84, 48);
    screen.draw(&a.mirrored().upside_down(), 152, 56);
    screen.draw(&a, 222, 56);
    screen.draw(&Art::new(8, 16, |_, y| Some([31 * u8::from(y < 8), 9, 0])), 276, 52);
    for (x, frame) in [(10, 6), (20, 5), (30, 1 + 5 % 3), (40, 2)] {
        screen.draw(&a.crop(frame % 4 * 4, frame / 4 * 4, 4, 4), x, 100);
    }
    screen.draw(&grey, 14, 142);
    screen.draw(&a, 18, 144);
    screen.draw(&a, 10, 140);
    screen.draw(&Art::flat(8, 8, [20; 3]), 60, 140);
    screen.draw(&Art::flat(8, 8, [5; 3]), 70, 140);
    screen.assert_shown(&played.picture);
}

#[test]
fn every_kind_of_image_file_reaches_the_screen() {
    let few = Art::new(7, 5, |x, y| ((x, y) != (3, 3)).then_some([x as u8 * 4, 0, 0]));
    let (many, direct) = (Art::gradient(15, 15, 3), Art::gradient(31, 31, 7));
    let (opaque, flat) = (Art::gradient(2, 20, 9), Art::flat(16, 16, [16; 3]));
    let page = Art::new(256, 256, |x, y| Some([x as u8 % 4, y as u8 % 3, 31]));
    let tim = [0x10, 0, 2, 0, 16, 0, 0, 0, 2, 1, 0x001f, 0x8000u16].map(u16::to_le_bytes).concat();
    let names = ["few.png", "many.png", "direct.png", "opaque.bmp", "flat.jpg", "two.tim"];
    let mut actors = vec![at(0, -16, "texture = 'assets/page.png'")];
    actors.extend(
        (0..).zip(names).map(|(n, name)| at(n * 40, 10, &format!("texture = 'assets/{name}'"))),
    );
    let game = game(&actors)
        .file("assets/page.png", page.png())
        .file("assets/few.png", few.png())
        .file("assets/many.png", many.png())
        .file("assets/direct.png", direct.png())
        .file("assets/direct.png.toml", "depth = 16")
        .file("assets/two.tim", tim);
    for (art, name) in [(&opaque, "assets/opaque.bmp"), (&flat, "assets/flat.jpg")] {
        game.write("source.png", art.png());
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg
            .args(["-v", "error", "-i", "source.png", "-q:v", "1", name])
            .current_dir(game.root());
        assert!(ffmpeg.status().expect("ffmpeg is installed").success());
    }

    let mut screen = Art::screen();
    screen.draw(&page, 0, -16);
    let two = Art::new(2, 1, |x, _| Some([31 * u8::from(x == 0), 0, 0]));
    for (n, art) in (0..).zip([few, many, direct, opaque, flat, two]) {
        screen.draw(&art, n * 40, 10);
    }
    screen.assert_shown(&game.play(1, "").picture);
}
