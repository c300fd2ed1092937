//! Images of any size on meshes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::{Folder, png};
use crate::bundle::{self, Memory, Scene};
use crate::mesh::{images, read};
use crate::texture::{self, Depth, Texture, texel};

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

/// `a.obj`, which shows the whole of an image.
fn showing(image: Vec<u8>) -> Folder {
    let obj = format!("{SQUARE}usemtl m\nf 1/1 2/2 3/3 4/4\n");
    Folder::default()
        .with("a.obj", obj)
        .with("a.mtl", "newmtl m\nmap_Kd a.png")
        .with("a.png", image)
}

/// No two neighbours are alike, and the mean is a middle grey.
fn noise(x: u32, y: u32) -> [u8; 4] {
    let shade = if (x + y).is_multiple_of(2) { 64 } else { 192 };
    [shade, shade, shade, 255]
}

#[test]
fn a_large_image_is_scaled_to_fit_with_a_note() {
    let folder = showing(png(512, 100, noise));
    let cooked = folder.cook("a.obj").unwrap();
    let texture = Texture::new(&cooked.parts[0].cooked.data);
    assert_eq!((texture.width, texture.height, texture.texel(9, 9)), (256, 100, texel([128; 4])));
    assert_eq!(
        folder.warnings("a.obj"),
        ["a.png:1:1: note: the image is 512x100, and is scaled to 256x100 to fit"]
    );

    let chosen = folder.with("a.png.toml", "max_size = 128\ndepth = 16").cook("a.obj").unwrap();
    let texture = Texture::new(&chosen.parts[0].cooked.data);
    assert_eq!((texture.width, texture.height, texture.depth), (128, 25, Depth::Sixteen));
    assert_eq!(chosen.warnings, []);
}

#[test]
fn many_large_images_are_scaled_until_they_leave_room() {
    let (mut obj, mut mtl, mut folder) = (SQUARE.to_owned(), String::new(), Folder::default());
    let image = png(257, 256, noise);
    for n in 0..7 {
        writeln!(obj, "usemtl {n}\nf 1/1 2/2 3/3").unwrap();
        writeln!(mtl, "newmtl {n}\nmap_Kd {n}/a.png").unwrap();
        folder = folder.with(&format!("{n}/a.png"), image.clone());
    }
    let parts = folder.with("a.obj", obj).with("a.mtl", mtl).cook("a.obj").unwrap().parts;
    assert!(parts.iter().all(|part| texture::size(&part.cooked) == (128, 128)));
    assert_eq!(parts.iter().map(|part| part.key.id()).collect::<BTreeSet<_>>().len(), 7);
}

#[test]
fn a_palette_of_gradients_keeps_its_exact_colours() {
    // Sixteen swatches, with 512 colours between them.
    let pixel =
        |x: u32, y: u32| [(x / 32 * 16) as u8, (y / 2 * 8) as u8, (x / 32 % 2 * 248) as u8, 255];
    let cooked = showing(png(512, 64, pixel)).cook("a.obj").unwrap();
    let texture = Texture::new(&cooked.parts[0].cooked.data);
    for (x, y) in (0..512).flat_map(|x| (0..64).map(move |y| (x, y))) {
        assert_eq!(
            texture.texel(x * texture.width / 512, y * texture.height / 64),
            texel(pixel(x, y))
        );
    }
    assert!(texture.vram_bytes() <= 256 * 64, "it takes no more than eight bits would");
}

#[test]
fn faces_that_each_pick_one_pixel_keep_its_exact_colour() {
    for width in [32, 1024] {
        let pixel = |x: u32, y: u32| {
            let n = y * width + x;
            [(n % 32 * 8) as u8, (n / 32 * 8) as u8, (n % 2 * 248) as u8, 255]
        };
        let height = 1024 / width;
        let mut obj = String::from("usemtl m\n");
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            let (u, v) = ((x as f32 + 0.5) / width as f32, 1.0 - (y as f32 + 0.5) / height as f32);
            writeln!(
                obj,
                "v {x} {y} 0\nv {x}.5 {y} 0\nv {x} {y}.5 0\nvt {u} {v}\nf -3/-1 -2/-1 -1/-1"
            )
            .unwrap();
        }
        let folder = showing(png(width, height, pixel)).with("a.obj", obj);
        let source = folder.source("a.obj");
        let (mut model, settings) = read(&source).unwrap();
        let parts = images::cook(&mut model, &source, settings.texture()).unwrap();
        let texture = Texture::new(&parts[0].cooked.data);
        for corner in model.triangles.iter().flat_map(|triangle| triangle.corners) {
            let [u, v] = corner.uv;
            let shown = texture
                .texel((u * texture.width as f32) as u32, (v * texture.height as f32) as u32);
            assert_eq!(shown, texel(pixel(corner.position.x as u32, corner.position.y as u32)));
        }
    }
}

#[test]
fn meshes_with_one_image_share_it_in_both_memories() {
    let mut folder = showing(png(256, 256, |x, y| [x as u8, y as u8 & 0xe0, 0, 255]));
    let obj = [b"mtllib a.mtl\n", &folder.0["a.obj"][..]].concat();
    folder.0.extend((0..22).map(|n| (format!("{n}.obj"), obj.clone())));
    let meshes: Vec<_> = (0..22).map(|n| folder.cook(&format!("{n}.obj")).unwrap()).collect();
    let parts = meshes.iter().flat_map(|mesh| &mesh.parts);
    let assets: BTreeMap<_, _> = parts.map(|part| (&part.key, &part.cooked)).collect();
    assert_eq!(assets.len(), 22);

    let scene = Scene { file: "a.toml", actors: &[], assets };
    assert_eq!(scene.usage(Memory::Vram).total(), 256 * 256 + 2 * 256);
    assert!(bundle::pack(&[scene]).unwrap().len() < 68_000);
}
