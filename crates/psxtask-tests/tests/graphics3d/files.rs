//! The textures and meshes that the scenes use. Each texture is painted by the function from which
//! the reference pictures also take their colours.

use std::fmt::Write;
use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use psxtask_testkit::Game;
use serde_json::{Value, json};

use crate::geometry::Vector;
use crate::reference::Paint;

/// Red, green, blue and opaque black.
pub fn quarters([u, v]: [f64; 2]) -> Option<Vector> {
    let colors = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]];
    Some(colors[usize::from(u >= 0.5) + 2 * usize::from(v >= 0.5)])
}

/// Magenta, with its top right quarter missing.
pub fn holed([u, v]: [f64; 2]) -> Option<Vector> {
    (u < 0.5 || v >= 0.5).then_some([1.0, 0.0, 1.0])
}

/// Sixteen squares each way. Neither is black, so a crack shows.
pub fn checks([u, v]: [f64; 2]) -> Option<Vector> {
    let odd = ((u * 16.0) as u32 + (v * 16.0) as u32) % 2;
    Some([f64::from(odd), 0.5, 1.0 - f64::from(odd)])
}

pub fn with_assets(game: Game) -> Game {
    let (gltf, buffer) = square_gltf(json!({
        "name": "Square", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } },
    }));
    let glass = square_gltf(json!({
        "alphaMode": "BLEND", "extensions": { "KHR_materials_unlit": {} },
        "pbrMetallicRoughness": { "baseColorFactor": [0.5, 0, 1, 0.5] },
    }));
    let mut signs = gltf.clone();
    signs["nodes"] = json!([
        { "mesh": 0, "translation": [0, 0, -2] }, { "mesh": 0, "translation": [0, 0, 2] },
    ]);
    signs["scenes"] = json!([{ "nodes": [0, 1] }]);

    let square = "v -.5 0 -.5 0 1 0\nv -.5 0 .5 0 1 0\nv .5 0 .5 1 0 0\nv .5 0 -.5 1 0 0\n";
    let white = square.replace(" 0 1 0", "").replace(" 1 0 0", "");
    let mapped = "vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3 4/4\n";
    let baking = "[bake]\nambient = [0.25, 0.25, 0.5]\n\
                  sun = [{ direction = [4, -3, 0], color = [1, 0, 0] }]";
    game.file("assets/quarters.png", png(quarters, 120, 72))
        .file("assets/holed.png", png(holed, 32, 32))
        .file("assets/checks.png", png(checks, 256, 256))
        .file("assets/square.mtl", "newmtl Square\nmap_Kd quarters.png\n")
        .file("assets/square.obj", format!("mtllib square.mtl\nusemtl Square\n{white}{mapped}"))
        .file("assets/ramp.obj", format!("{square}f 1 2 3 4\n"))
        .file("assets/baked.obj", format!("{white}f 1 2 3 4\n"))
        .file("assets/baked.obj.toml", baking)
        .file("assets/level.obj", level())
        .file("assets/square.glb", glb(gltf.clone(), buffer.clone()))
        .file("assets/square.bin", buffer)
        .file("assets/square.gltf", gltf.to_string())
        .file("assets/glass.gltf", glass.0.to_string())
        .file("assets/signs.gltf", signs.to_string())
        .file("assets/signs.gltf.toml", "materials.Square = { billboard = true, unlit = true }")
}

fn png(paint: Paint, width: u32, height: u32) -> Vec<u8> {
    let image = RgbaImage::from_fn(width, height, |x, y| {
        let uv = [(x, width), (y, height)].map(|(at, of)| (f64::from(at) + 0.5) / f64::from(of));
        let color = paint(uv).map(|color| color.map(|part| (part * 255.0) as u8));
        Rgba(color.map_or([0; 4], |[r, g, b]| [r, g, b, 255]))
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A floor 100 m across in ten strips, on which the texture repeats 40 times each way.
fn level() -> String {
    let mut obj = String::from("mtllib square.mtl\nusemtl Square\n");
    for strip in 0..=10 {
        let (x, u) = (strip * 10 - 50, strip * 4);
        writeln!(obj, "v {x} 0 -50\nv {x} 0 50\nvt {u} 1\nvt {u} -39").unwrap();
        if strip > 0 {
            obj.push_str("f -4/-4 -3/-3 -1/-1 -2/-2\n");
        }
    }
    obj
}

/// A file whose one mesh is an upright square standing half a metre above its origin, as a strip.
/// Its nodes turn that into the built-in plane.
fn square_gltf(material: Value) -> (Value, Vec<u8>) {
    let vertices: [[f32; 5]; 4] = [
        [-0.5, 1.5, 0.0, 0.0, 0.0],
        [-0.5, 0.5, 0.0, 0.0, 1.0],
        [0.5, 1.5, 0.0, 1.0, 0.0],
        [0.5, 0.5, 0.0, 1.0, 1.0],
    ];
    let buffer: Vec<u8> = vertices.as_flattened().iter().flat_map(|n| n.to_le_bytes()).collect();
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let attributes = json!({ "POSITION": 0, "TEXCOORD_0": 1 });
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "rotation": [-half, 0, 0, half], "children": [1] },
            { "translation": [0, -1, 0], "mesh": 0 },
        ],
        "meshes": [{ "primitives": [{ "attributes": attributes, "mode": 5, "material": 0 }] }],
        "materials": [material],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "quarters.png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 80, "byteStride": 20 }],
        "buffers": [{ "uri": "square.bin", "byteLength": 80 }],
    });
    (gltf, buffer)
}

/// The same file, with its buffer and its image inside.
fn glb(mut gltf: Value, mut buffer: Vec<u8>) -> Vec<u8> {
    let image = png(quarters, 16, 16);
    let view = json!({ "buffer": 0, "byteOffset": buffer.len(), "byteLength": image.len() });
    gltf["bufferViews"].as_array_mut().unwrap().push(view);
    gltf["images"] = json!([{ "bufferView": 1, "mimeType": "image/png" }]);
    buffer.extend(image);
    gltf["buffers"] = json!([{ "byteLength": buffer.len() }]);

    let chunk = |kind: &[u8], mut data: Vec<u8>, padding| {
        data.resize(data.len().next_multiple_of(4), padding);
        [&(data.len() as u32).to_le_bytes(), kind, &data].concat()
    };
    let chunks =
        [chunk(b"JSON", gltf.to_string().into(), b' '), chunk(b"BIN\0", buffer, 0)].concat();
    [&b"glTF\x02\0\0\0"[..], &(chunks.len() as u32 + 12).to_le_bytes(), &chunks].concat()
}
