use epok_model::AssetKey;
use epok_model::AssetKind::Texture as KIND;
use psxtask_assets::texture::{Picture, Texture, texel};
use psxtask_assets::usage::{Drawn, Usage};
use psxtask_assets::{Cooked, Needs, sheet};

use crate::aseprite::{self, VISIBLE, cel, layer};
use crate::{Reader, assert_refused, cook, cook_used, damage, png};

fn table(texture: &Cooked) -> Reader<'_> {
    Reader(&texture.parts.iter().find(|it| it.key.path.ends_with("#sheet")).unwrap().cooked.data)
}

/// Puts a sheet's cells together again.
fn assemble(texture: &Cooked) -> Picture {
    let data = table(texture);
    let [width, height, _, _, across, down, columns] =
        [0, 4, 8, 12, 16, 20, 24].map(|at| data.word(at) as u32);
    let mut picture = Picture::blank(width, height);
    for index in 0..columns * height.div_ceil(down) {
        let cell = data.follow(32) + 10 * index as usize;
        let [u, v, left, top] = [0, 1, 2, 3].map(|n| u32::from(data.0[cell + n]));
        let (width, height) = (data.half(cell + 4) as u32, data.half(cell + 6) as u32);
        assert_eq!(u % 2, 0);
        for (x, y) in (0..width * height).map(|n| (n % width, n / width)) {
            let texel = data.page(texture, 36, data.half(cell + 8)).texel(u + x, v + y);
            picture.set(
                index % columns * across + left + x,
                index / columns * down + top + y,
                texel,
            );
        }
    }
    picture
}

fn drawn_as(image: &[u8], drawn: &[Drawn]) -> Cooked {
    let usage = Usage { drawn: drawn.iter().copied().collect(), ..Usage::default() };
    cook_used(&AssetKey::new(KIND, "a.png"), &[("a.png", image)], usage).unwrap()
}

fn vram_bytes(texture: &Cooked) -> usize {
    let pages = texture.parts.iter().filter(|part| part.cooked.needs == Needs::Vram);
    pages.map(|part| Texture::new(&part.cooked.data).vram_bytes()).sum()
}

#[test]
fn a_large_sheet_keeps_every_texel_and_pays_only_for_different_visible_ones() {
    // Frames of 75x50, each one of four small figures.
    let image = png(600, 200, |x, y| {
        let (figure, x, y) = ((x / 75 + y / 50) % 4, x % 75, y % 50);
        let is_inside = (31..41 + figure).contains(&x) && (20..40).contains(&y);
        [x as u8 % 3 * 80, figure as u8 * 64, 9, 255 * u8::from(is_inside)]
    });
    let source = Picture::decode(&image).unwrap();
    for drawn in
        [&[][..], &[Drawn::Sprite([75, 50])], &[Drawn::Sprite([3, 0]), Drawn::Image([0, 0])]]
    {
        assert!(assemble(&drawn_as(&image, drawn)) == source, "{drawn:?}");
    }
    assert!(vram_bytes(&drawn_as(&image, &[Drawn::Sprite([75, 50])])) <= 4 * 14 * 20 / 2 + 32);
}

#[test]
fn a_photograph_is_scaled_to_its_rect_and_has_one_palette() {
    let image = png(480, 360, |x, y| [(x / 2) as u8, (y * 2 / 3) as u8, (x ^ y) as u8 & 8, 255]);
    let shown = assemble(&drawn_as(&image, &[Drawn::Image([320, 240])]));
    assert_eq!((shown.width, shown.height), (320, 240));
    assert!(shown.texels.iter().collect::<std::collections::BTreeSet<_>>().len() <= 256);
}

#[test]
fn scaling_never_breaks_frames_in_silence() {
    let strip = png(384, 32, |x, _| [(x / 32 * 20) as u8, 0, 0, 255]);
    let usage = Usage { drawn: [Drawn::Sprite([32, 32])].into(), ..Usage::default() };
    let files = [("a.png", &strip[..]), ("a.png.toml", b"max_size = 256")];
    let scaled = cook_used(&AssetKey::new(KIND, "a.png"), &files, usage).unwrap();
    assert!(scaled.warnings[0].message.ends_with("breaks its frames of 32x32"));

    let emitter = b"[[emitter]]\nburst = 1\ntexture = 'a.png'\nframes = 12";
    let effect =
        cook(epok_model::AssetKind::ParticleEffect, &[("a.toml", emitter), files[0]]).unwrap();
    let texture = Texture::new(&effect.parts[0].cooked.data);
    assert_eq!(texture.width, 12 * 21);
    assert!((0..252).all(|x| texture.texel(x, 0) == texel([(x / 21 * 20) as u8, 0, 0, 255])));
}

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn animation(tags: &[(&str, u16, u16, u16)]) -> Vec<u8> {
    const ADD: u16 = 16;
    let layers = [
        layer(VISIBLE, 0, 0, 0),
        layer(0, 1, 0, 0),
        layer(VISIBLE, 0, 1, 0),
        layer(VISIBLE | 64, 0, 0, 0),
        layer(VISIBLE, 0, 0, 0),
        layer(VISIBLE, 0, 0, ADD),
    ];
    let whole = |layer, color, opacity, z| cel(layer, [-1, 0, 9, 1], color, opacity, z);
    // The first frame also has cels in a hidden group and on a reference layer.
    let first = [whole(0, RED, 255, 0), whole(2, BLUE, 255, 0), whole(3, BLUE, 255, 0)];
    aseprite::file(
        [2, 1],
        &[
            (100, [&layers[..], &[aseprite::tags(tags)], &first].concat()),
            (200, vec![whole(0, RED, 255, 0), cel(5, [1, 0, 1, 1], BLUE, 255, 0)]),
            (300, vec![whole(0, RED, 255, 0), whole(4, BLUE, 128, 0)]),
            (400, vec![whole(0, RED, 255, 9), whole(4, BLUE, 255, 0)]),
        ],
    )
}

#[test]
fn an_aseprite_file_gives_its_visible_layers_and_its_tags() {
    let file =
        animation(&[("run", 1, 3, 0), ("back", 0, 1, 1), ("sway", 0, 3, 2), ("run", 0, 0, 0)]);
    let texture = cook(KIND, &[("a.aseprite", &file)]).unwrap();
    let (added, mixed) = ([255, 0, 255, 255], [127, 0, 128, 255]);
    assert_eq!(
        assemble(&texture).texels,
        [RED, RED, RED, added, mixed, mixed, RED, RED].map(texel)
    );
    assert_eq!(sheet::flipbook_names(&texture).collect::<Vec<_>>(), ["run", "back", "sway"]);
    assert!(texture.warnings[0].message.contains("two tags are named `run`"));

    let data = table(&texture);
    for (index, frames) in [&[1, 2, 3][..], &[1, 0], &[0, 1, 2, 3, 2, 1]].into_iter().enumerate() {
        let flipbook = data.follow(40) + 16 * index;
        let steps =
            (0..data.word(flipbook + 8) as usize).map(|n| data.follow(flipbook + 12) + 8 * n);
        let ticks =
            |step| (f64::from(data.word(step + 4)) / f64::from(data.word(flipbook + 4))).round();
        let found: Vec<_> = steps.map(|step| (data.word(step), ticks(step) as i32)).collect();
        assert_eq!(found, frames.iter().map(|&frame| (frame, 6 * (frame + 1))).collect::<Vec<_>>());
    }
}

#[test]
fn bad_aseprite_files_are_refused() {
    let with = |file: &[u8]| cook(KIND, &[("a.ase", file)]);
    assert_refused(with(&animation(&[("run", 1, 4, 0)])), "a.ase:1:1:", "`run` runs past");
    let tiles = aseprite::file([2, 2], &[(100, vec![layer(VISIBLE, 2, 0, 0)])]);
    assert_refused(with(&tiles), "a.ase:1:1:", "`Layer` is a tilemap layer");
    let huge = aseprite::file([4096, 4096], &[(1, Vec::new()), (1, Vec::new())]);
    assert_refused(with(&huge), "a.ase:1:1:", "at most 16777216");
    damage(KIND, &[("a.ase", &animation(&[("run", 1, 3, 0)]))]);
}
