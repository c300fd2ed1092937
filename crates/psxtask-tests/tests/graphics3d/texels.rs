//! Which texels a face shows.

use std::fmt::Write;
use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use psxtask_testkit::Game;

use crate::PSXTASK;

const COLORS: [[u8; 3]; 4] = [[248, 0, 0], [0, 248, 0], [0, 0, 248], [248, 248, 0]];

/// Columns of the four colours in turn.
fn stripes(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbImage::from_fn(width, height, |x, _| Rgb(COLORS[x as usize % 4]));
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A rectangle of pixels, as the default camera sees it 2.08 m away, that shows `u` of a texture.
fn rectangle(obj: &mut String, [left, top, width, height]: [u32; 4], u: [f64; 2]) {
    for (x, y) in [(0, 0), (0, 1), (1, 1), (1, 0)] {
        let (column, row) = (f64::from(left + x * width), f64::from(top + y * height));
        let (east, up) = ((column - 159.5) / 100.0, (119.5 - row) / 100.0);
        writeln!(obj, "v {east} {up} -2.08\nvt {:.6} {y}", u[x as usize]).unwrap();
    }
    obj.push_str("f -4/-4 -3/-3 -2/-2 -1/-1\n");
}

#[test]
fn faces_show_the_texels_that_the_file_says() {
    let game = Game::new(PSXTASK);
    let mut scene = String::new();
    let mut add = |name: &str, obj: &str, more: &str| {
        game.write(&format!("assets/{name}.obj"), obj);
        let properties = format!("mesh = 'assets/{name}.obj', unlit = true, {more}");
        let component = format!("{{ class = 'MeshComponent', properties = {{ {properties} }} }}");
        writeln!(scene, "[[actor]]\nclass = 'Actor3D'\ncomponent = [{component}]").unwrap();
    };

    // Each texel is a square, once by its centre as in a palette, and once whole as in an atlas.
    let mut squares = Vec::new();
    for width in [256, 255, 100, 37, 3] {
        let mut obj = String::new();
        for (texel, [from, to]) in (0..width).flat_map(|t| [(t, [0.5, 0.5]), (t, [0.0, 1.0])]) {
            let index = squares.len() as u32;
            let place = [index % 64 * 5, index / 64 * 5, 5, 5];
            rectangle(
                &mut obj,
                place,
                [from, to].map(|u| (f64::from(texel) + u) / f64::from(width)),
            );
            squares.push((place, COLORS[texel as usize % 4]));
        }
        game.write(&format!("assets/{width}.png"), stripes(width, 3));
        add(&width.to_string(), &obj, &format!("texture = 'assets/{width}.png'"));
    }

    let mut pixel_art = String::from("mtllib art.mtl\nusemtl art\n");
    rectangle(&mut pixel_art, [80, 150, 160, 80], [0.0, 1.0]);
    game.write("assets/art.png", stripes(4, 4));
    game.write("assets/art.mtl", "newmtl art\nmap_Kd art.png\n");
    add("art", &pixel_art, "visible = true");
    game.write("assets/scenes/main.toml", scene);

    let frame = game.play(1, "").picture;
    let shows = |x: u32, y: u32, color: [u8; 3]| {
        frame.pixel(x as usize, y as usize).map(|part| part > 128) == color.map(|part| part > 128)
    };
    for ([left, top, ..], color) in squares {
        assert!((0..5).all(|x| shows(left + x, top + 2, color)), "the square at {left}, {top}");
    }
    let widths = COLORS.map(|color| (0..320).filter(|&x| shows(x, 190, color)).count());
    assert!(widths.iter().all(|width| width.abs_diff(40) <= 2), "stripes of {widths:?} pixels");
}
