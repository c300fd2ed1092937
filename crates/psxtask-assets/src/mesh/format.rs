//! Writes the cooked mesh. `runtime/epok/drivers/graphics3d/format.hpp` describes and reads it.

use super::chunks::{self, Chunk, Sphere};
use super::math::Bounds;
use super::model::{Material, Model, Sides, Triangle};

const HEADER_SIZE: usize = 16;
const CHUNK_SIZE: usize = 28;

/// Encodes a validated model whose images have the asset ids in `textures`.
pub fn encode(model: &Model, textures: &[u32]) -> Vec<u8> {
    let bounds = Bounds::of(model.triangles.iter().flat_map(Triangle::positions));
    let unit_shift = unit_shift(model);
    let chunks = chunks::divide(model, (1u32 << unit_shift) as f32);
    let spheres = chunks.iter().map(|chunk| (chunk.bounds.center, chunk.bounds.radius));

    let mut out = Vec::new();
    let center = Sphere::around(spheres.clone(), None).center;
    let reach = chunks.iter().map(|chunk| chunk.reach(model)).max().unwrap_or(0);
    put_sphere(&mut out, Sphere { center, radius: reach });
    out.extend((chunks.len() as u32).to_le_bytes());
    out.extend(spheres.map(|(_, radius)| radius).max().unwrap_or(0).to_le_bytes());
    out.extend([unit_shift, u8::from(bounds.size().0[1] == 0.0)]);

    let mut geometry = Vec::new();
    for chunk in &chunks {
        let material = &model.materials[chunk.material];
        let offset = HEADER_SIZE + CHUNK_SIZE * chunks.len() + geometry.len();
        put_sphere(&mut out, chunk.bounds);
        out.extend(material.image.map_or(0, |image| textures[image]).to_le_bytes());
        let counts = [chunk.vertices.len() as u16, chunk.faces.len() as u16];
        let halves = [[material.blend as u16, flags(material)], counts];
        out.extend(halves.as_flattened().iter().flat_map(|half| half.to_le_bytes()));
        out.extend((offset as u32).to_le_bytes());
        // The texels start as those of a texture that fills its page.
        out.extend([0; 4]);
        put_geometry(&mut geometry, chunk);
    }
    out.extend(geometry);
    out
}

/// The finest power of two of steps to the metre at which every position fits in 16 bits.
fn unit_shift(model: &Model) -> u8 {
    let reach = |triangle: &Triangle| {
        // A billboard can swing to the far side of its pivot.
        let billboard = model.materials[triangle.material].billboard;
        let farthest = triangle.positions().map(|position| match billboard {
            true => triangle.pivot.length() + (position - triangle.pivot).length(),
            false => position.0[position.major_axis()].abs(),
        });
        farthest.into_iter().fold(0.0, f32::max)
    };
    let extent = model.triangles.iter().map(reach).fold(0.0, f32::max);
    // A level is seen in 256ths of a metre. In the same unit its matrix needs no rounding, which
    // would make it tremble when the camera is far from its origin.
    let finest = if extent > 16.0 { 8 } else { 15 };
    (0..=finest).rev().find(|shift| extent * (1u32 << shift) as f32 <= 32767.0).unwrap_or(0)
}

fn flags(material: &Material) -> u16 {
    u16::from(material.unlit)
        | u16::from(material.billboard) << 1
        | u16::from(material.sides == Sides::Both) << 2
}

fn put_sphere(out: &mut Vec<u8>, sphere: Sphere) {
    out.extend(sphere.center.map(i16::to_le_bytes).as_flattened());
    out.extend(sphere.radius.to_le_bytes());
}

fn put_geometry(out: &mut Vec<u8>, chunk: &Chunk) {
    for vertex in &chunk.vertices {
        let [x, y, z] = vertex.normal.map(i8::cast_unsigned);
        out.extend(vertex.position.map(i16::to_le_bytes).as_flattened());
        out.extend([x, y]);
        out.extend(vertex.color);
        out.push(z);
    }
    for face in &chunk.faces {
        let [a, b, c] = face.corners.map(u32::from);
        out.extend((a << 4 | b << 12 | c << 24).to_le_bytes());
        let [a, b, c] = face.uv;
        out.extend([a, b, c, c, a, b].as_flattened());
    }
}
