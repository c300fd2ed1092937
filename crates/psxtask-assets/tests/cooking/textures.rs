use std::io::Cursor;

use epok_model::AssetKind::Texture as KIND;
use image::{ImageFormat, RgbImage};
use png::{BitDepth, ColorType};
use psxtask_assets::Cooked;
use psxtask_assets::texture::{Depth, Texture};

use crate::{assert_refused, cook, damage, png};

/// Each texel's five-bit channels, or `None` where the GPU draws nothing.
fn texels(cooked: &Cooked) -> Vec<Option<[u8; 3]>> {
    let texture = Texture::new(&cooked.data);
    let all =
        (0..texture.height).flat_map(|y| (0..texture.width).map(move |x| texture.texel(x, y)));
    all.map(|texel| (texel != 0).then(|| [0, 5, 10].map(|shift| (texel >> shift & 31) as u8)))
        .collect()
}

fn worst_error(cooked: &Cooked, width: u32, source: impl Fn(u32, u32) -> [u8; 4]) -> u8 {
    let error = |(n, texel): (u32, Option<[u8; 3]>)| match (texel, source(n % width, n / width)) {
        (None, [.., 0]) => 0,
        (Some(got), want @ [.., 255]) => {
            (0..3).map(|c| got[c].abs_diff(want[c] >> 3)).max().unwrap()
        }
        _ => panic!("texel {n} has the wrong transparency"),
    };
    (0..).zip(texels(cooked)).map(error).max().unwrap()
}

fn encode(format: ImageFormat, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let rgb = |x, y| <[u8; 3]>::try_from(&pixel(x, y)[..3]).unwrap().into();
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(15, 9, rgb).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A TIM of one row.
fn tim(flags: u16, palette: &[u16], row: &[u16]) -> Vec<u8> {
    let mut words = vec![0x10, 0, flags, 0];
    for block in [palette, row].into_iter().filter(|block| !block.is_empty()) {
        words.extend([12 + 2 * block.len() as u16, 0, 640, 0, block.len() as u16, 1]);
        words.extend(block);
    }
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_png_colour_type_and_depth_is_read() {
    use BitDepth::*;
    use ColorType::*;
    let (black, white, orange) = (Some([0; 3]), Some([31; 3]), Some([31, 16, 0]));
    let cases: [(_, _, &[u8], _); _] = [
        (Grayscale, One, &[0x40], [black, white]),
        (Grayscale, Two, &[0x30], [black, white]),
        (Grayscale, Four, &[0x0f], [black, white]),
        (Grayscale, Eight, &[0, 255], [black, white]),
        (Grayscale, Sixteen, &[0, 0, 255, 255], [black, white]),
        (GrayscaleAlpha, Eight, &[0, 255, 255, 0], [black, None]),
        (GrayscaleAlpha, Sixteen, &[0, 0, 255, 255, 255, 255, 0, 0], [black, None]),
        (Indexed, One, &[0x40], [None, orange]),
        (Indexed, Two, &[0x10], [None, orange]),
        (Indexed, Four, &[0x01], [None, orange]),
        (Indexed, Eight, &[0, 1], [None, orange]),
        (Rgb, Eight, &[0, 0, 0, 255, 128, 0], [black, orange]),
        (Rgb, Sixteen, &[0, 0, 0, 0, 0, 0, 255, 255, 128, 128, 0, 0], [black, orange]),
        (Rgba, Eight, &[9, 9, 9, 127, 255, 128, 0, 128], [None, orange]),
        (
            Rgba,
            Sixteen,
            &[9, 9, 9, 9, 9, 9, 0, 0, 255, 255, 128, 128, 0, 0, 255, 255],
            [None, orange],
        ),
    ];
    for (color, depth, row, expected) in cases {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == Indexed {
            encoder.set_palette(&[9, 9, 9, 255, 128, 0][..]);
            encoder.set_trns(&[0][..]);
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        assert_eq!(
            texels(&cook(KIND, &[("My art.PNG", &file)]).unwrap()),
            expected,
            "{color:?} {depth:?}"
        );
    }
}

#[test]
fn colours_that_fit_a_palette_are_kept_exactly() {
    for (colors, depth) in [(16, Depth::Four), (17, Depth::Eight), (256, Depth::Eight)] {
        let pixel = |x: u32, y: u32| {
            let n = (y * 21 + x) % colors;
            [(n % 32 * 8) as u8, (n / 32 * 8) as u8, 0, if n == 5 { 0 } else { 255 }]
        };
        let cooked = cook(KIND, &[("a.png", &png(21, 13, pixel))]).unwrap();
        assert_eq!(Texture::new(&cooked.data).depth, depth);
        assert_eq!(worst_error(&cooked, 21, pixel), 0);
    }
}

#[test]
fn more_colours_are_quantised_unless_sixteen_bits_are_asked_for() {
    let pixel = |x: u32, y: u32| [x as u8 * 8, y as u8 * 8, 64, if x == y { 0 } else { 255 }];
    let file = png(32, 32, pixel);
    // A palette of n colours can cover the 32x32 gradient with squares 32/sqrt(n) wide.
    for (settings, depth, error) in [
        ("", Depth::Eight, 2),
        ("depth = 4", Depth::Four, 8),
        ("\u{feff}depth = 16.0\r\n", Depth::Sixteen, 0),
        ("# lines end in a return\rdepth = 16\r", Depth::Sixteen, 0),
    ] {
        let cooked = cook(KIND, &[("a.png", &file), ("a.png.toml", settings.as_bytes())]).unwrap();
        assert_eq!(Texture::new(&cooked.data).depth, depth);
        assert!(worst_error(&cooked, 32, pixel) <= error, "{settings}");
    }
}

#[test]
fn jpeg_and_bmp_are_read() {
    let pixel = |x: u32, y: u32| [x as u8 * 8, y as u8 * 8, 96, 255];
    for (format, error) in [(ImageFormat::Bmp, 0), (ImageFormat::Jpeg, 2)] {
        let cooked = cook(KIND, &[("a", &encode(format, pixel))]).unwrap();
        assert!(worst_error(&cooked, 15, pixel) <= error, "{format:?}");
    }
}

#[test]
fn tim_of_every_depth_is_read() {
    let palette = [0, 0x8000, 0x001f, 0x7c00];
    let expected = [None, Some([0; 3]), Some([31, 0, 0]), Some([0, 0, 31])];
    for file in
        [tim(8, &palette, &[0x3210]), tim(9, &palette, &[0x0100, 0x0302]), tim(2, &[], &palette)]
    {
        assert_eq!(texels(&cook(KIND, &[("a.tim", &file)]).unwrap()), expected);
    }
    let direct = cook(KIND, &[("a.tim", &tim(3, &[], &[0x00ff, 0x0000, 0xff00]))]).unwrap();
    assert_eq!(texels(&direct), expected[2..]);
}

#[test]
fn max_size_scales_an_image_down() {
    let halves = |edge| move |x: u32, _| if x < edge { [248, 0, 0, 255] } else { [0; 4] };
    let file = png(300, 30, halves(150));
    let cooked = cook(KIND, &[("a.png", &file), ("a.png.toml", b"max_size = 20")]).unwrap();
    assert_eq!(psxtask_assets::texture::size(&cooked), (20, 2));
    assert_eq!(worst_error(&cooked, 20, halves(10)), 0);
}

#[test]
fn absurd_dimensions_are_refused_from_the_header() {
    let mut file = encode(ImageFormat::Bmp, |_, _| [0; 4]);
    file[18..26].copy_from_slice(&[60000u32.to_le_bytes(); 2].concat());
    assert_refused(cook(KIND, &[("a.bmp", &file)]), "a.bmp:1:1:", "60000x60000");
}

#[test]
fn bad_settings_are_refused_at_their_line() {
    let file = png(1, 1, |_, _| [0; 4]);
    let with =
        |settings: &str| cook(KIND, &[("a.png", &file), ("a.png.toml", settings.as_bytes())]);
    assert_refused(with("\ndept = 4"), "a.png.toml:2:1:", "`depth`");
    assert_refused(with("\n\ndepth = 24"), "a.png.toml:3:9:", "4, 8 or 16");
    assert_refused(with("max_size = 0"), "a.png.toml:1:12:", "1 to 4096");
}

#[test]
fn damaged_files_are_refused() {
    assert_refused(cook(KIND, &[("a.png", b"")]), "a.png:1:1:", "not a PNG");
    assert_refused(cook(KIND, &[("a.png", b"GIF89a......")]), "a.png:1:1:", "not a PNG");
    let pixel = |x: u32, y: u32| [(x * y * 37) as u8, (y * 91) as u8, 96, 255];
    let files =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp].map(|format| encode(format, pixel));
    for file in files.into_iter().chain([tim(8, &[1; 16], &[0x3210; 8])]) {
        assert!(cook(KIND, &[("a", &file[..file.len() - 14])]).is_err(), "{:?}", &file[..4]);
        damage(KIND, &[("a", &file)]);
    }
}
