//! Writes the cooked mesh. `runtime/epok/drivers/graphics3d/format.hpp` describes and reads it.

use zerocopy::little_endian::{I16, U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::chunks;
use crate::mesh::bounds::Bounds;
use crate::mesh::model::{Material, Model, Sides, Triangle};

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    center: [I16; 3],
    reach: U16,
    chunk_count: U32,
    largest_chunk_radius: U16,
    unit_shift: u8,
    lies_flat: u8,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Chunk {
    center: [I16; 3],
    radius: U16,
    texture: U32,
    blend: U16,
    flags: U16,
    vertex_count: U16,
    face_count: U16,
    offset: U32,
    patch: U32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct Vertex {
    position: [I16; 3],
    normal_xy: [i8; 2],
    color: [u8; 3],
    normal_z: i8,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
struct Face {
    corners: U32,
    texels: [[u8; 2]; 3],
    uv_cab: [[u8; 2]; 3],
}

/// Encodes a validated model whose images have the asset ids in `textures`.
pub fn encode(model: &Model, textures: &[u32]) -> Vec<u8> {
    let bounds = Bounds::of(model.triangles.iter().flat_map(Triangle::positions));
    let unit_shift = unit_shift(model);
    let chunks = chunks::divide(model, (1u32 << unit_shift) as f32);
    let spheres = chunks.iter().map(|chunk| (chunk.bounds.center, chunk.bounds.radius));
    let header = Header {
        center: chunks::Sphere::around(spheres.clone(), None).center.map(I16::new),
        reach: chunks.iter().map(|chunk| chunk.reach(model)).max().unwrap_or(0).into(),
        chunk_count: U32::new(chunks.len() as u32),
        largest_chunk_radius: spheres.map(|(_, radius)| radius).max().unwrap_or(0).into(),
        unit_shift,
        lies_flat: (bounds.size().y == 0.0).into(),
    };

    let mut out = header.as_bytes().to_vec();
    let mut geometry = Vec::new();
    for chunk in &chunks {
        let material = &model.materials[chunk.material];
        let offset = size_of::<Header>() + size_of::<Chunk>() * chunks.len() + geometry.len();
        let entry = Chunk {
            center: chunk.bounds.center.map(I16::new),
            radius: chunk.bounds.radius.into(),
            texture: material.image.map_or(0, |image| textures[image]).into(),
            blend: U16::new(material.blend as u16),
            flags: flags(material).into(),
            vertex_count: U16::new(chunk.vertices.len() as u16),
            face_count: U16::new(chunk.faces.len() as u16),
            offset: U32::new(offset as u32),
            // The texels start as those of a texture that fills its page.
            patch: U32::ZERO,
        };
        out.extend(entry.as_bytes());
        put_geometry(&mut geometry, chunk);
    }
    out.extend(geometry);
    out
}

/// How many triangles the result of [`encode`] holds.
pub fn triangle_count(cooked: &[u8]) -> usize {
    let Ok((header, rest)) = Header::ref_from_prefix(cooked) else { return 0 };
    let chunks = <[Chunk]>::ref_from_prefix_with_elems(rest, header.chunk_count.get() as usize);
    chunks.map_or(0, |(chunks, _)| chunks.iter().map(|c| usize::from(c.face_count.get())).sum())
}

/// The finest power of two of steps to the metre at which every position fits in 16 bits.
fn unit_shift(model: &Model) -> u8 {
    let reach = |triangle: &Triangle| {
        // A billboard can swing to the far side of its pivot.
        let billboard = model.materials[triangle.material].billboard;
        let farthest = triangle.positions().map(|position| match billboard {
            true => triangle.pivot.length() + (position - triangle.pivot).length(),
            false => position.abs().max_element(),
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

fn put_geometry(out: &mut Vec<u8>, chunk: &chunks::Chunk) {
    for &chunks::Vertex { position, normal: [x, y, z], color } in &chunk.vertices {
        let position = position.map(I16::new);
        out.extend(Vertex { position, normal_xy: [x, y], color, normal_z: z }.as_bytes());
    }
    for face in &chunk.faces {
        let [a, b, c] = face.corners.map(u32::from);
        let corners = U32::new(a << 4 | b << 12 | c << 24);
        let [a, b, c] = face.uv;
        out.extend(Face { corners, texels: face.uv, uv_cab: [c, a, b] }.as_bytes());
    }
}
