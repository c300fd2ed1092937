//! Writes the cooked mesh: a header, the chunks, each chunk's vertices, faces and coordinates, and
//! the tables of `scenery`. Each simpler form follows, laid out in the same way.

use psxtask_codec::cells::{self, Cell};
use psxtask_codec::depth_order::{Key, Sorting};
use zerocopy::little_endian::{I16, U16, U32};
use zerocopy::{FromBytes, IntoBytes};

use super::chunks::{self, Chunk};
use super::planes::Planes;
use super::quads::Half;
use super::{forms, layout, order, scenery};
use crate::Part;
use crate::mesh::bounds::Bounds;
use crate::mesh::model::{Material, Model, Sides, Triangle};
use crate::texture::Texture;

/// A raw metre of the engine is two to this power.
const RAW_SHIFT: u8 = 12;

/// A cooked mesh, with what a rig must know to pose it.
pub struct Encoded {
    pub data: Vec<u8>,
    pub unit_shift: u8,
    /// Each vertex, with the offset of its bytes.
    pub vertices: Vec<(usize, chunks::Vertex)>,
}

impl Encoded {
    /// The steps of a position in a metre.
    pub fn units(&self) -> f32 {
        (1u32 << self.unit_shift) as f32
    }
}

/// Encodes a validated model whose images have been cooked into `textures`.
pub fn encode(model: &Model, textures: &[Part]) -> Encoded {
    let mut first = encode_form(model, textures);
    let out = &mut first.data;
    let mut last = 0;
    for (form, error) in forms::simpler(model) {
        let end = out.len();
        let header = header_at(out, last);
        header.simpler_offset = U32::new((end - last) as u32);
        header.simpler_error = U32::new((error * (1u32 << RAW_SHIFT) as f32).ceil() as u32);
        out.extend(encode_form(&form, textures).data);
        last = end;
    }
    first
}

fn header_at(cooked: &mut [u8], offset: usize) -> &mut layout::Header {
    layout::Header::mut_from_prefix(&mut cooked[offset..]).expect("a header was written there").0
}

/// The rooms of a model that is large enough to have any.
fn find_cells(model: &Model, textures: &[Part], units: f32) -> Vec<Cell> {
    let size = Bounds::of(model.triangles.iter().flat_map(Triangle::positions)).size();
    if size.length() <= forms::MAX_SIZE || model.sweep.is_some() {
        return Vec::new();
    }
    let holes: Vec<_> = textures.iter().map(|it| Texture::new(&it.cooked.data).has_holes).collect();
    let outline = |triangle: &Triangle| {
        let material = &model.materials[triangle.material];
        let mut outline = chunks::outline(triangle, material, units);
        outline.opaque &= !material.image.is_some_and(|image| holes[image]);
        outline
    };
    cells::divide(&model.triangles.iter().map(outline).collect::<Vec<_>>(), units)
}

fn encode_form(model: &Model, textures: &[Part]) -> Encoded {
    let unit_shift = unit_shift(model);
    let units = (1u32 << unit_shift) as f32;
    let cells = find_cells(model, textures, units);
    let mut chunks = chunks::divide(model, &order::arrange(model), &cells, units);
    // The chunks of a model that moves all have the same bounds.
    let tables =
        if model.sweep.is_none() { scenery::encode(&mut chunks, &cells) } else { Vec::new() };
    let (header, planes) = (header(model, &chunks, unit_shift), Planes::of(&chunks));

    let mut out = header.as_bytes().to_vec();
    let first_offset = out.len() + size_of::<layout::Chunk>() * chunks.len();
    let (mut geometry, mut vertices) = (Vec::new(), Vec::new());
    for chunk in &chunks {
        let entry = layout::Chunk {
            bounds: chunk.bounds.into(),
            half_size: chunk.half_size(model).to_array().map(|half| I16::new(half as i16)),
            longest_edge: U16::new(chunk.longest_edge().ceil() as u16),
            material: material(&model.materials[chunk.material], textures),
            vertex_count: chunk.vertices.len() as u8,
            face_count: chunk.faces.len() as u8,
            occluder_count: chunk.faces.iter().filter(|face| face.sorting.occludes).count() as u8,
            padding: 0,
            offset: U32::new((first_offset + geometry.len()) as u32),
            // The texels start as those of a texture that fills its page.
            patch: [0; 4],
        };
        out.extend(entry.as_bytes());
        let offsets = (first_offset + geometry.len()..).step_by(size_of::<layout::Vertex>());
        vertices.extend(offsets.zip(chunk.vertices.iter().copied()));
        put_geometry(&mut geometry, chunk, &planes, header.bias_shift);
    }
    out.extend(geometry);
    if !tables.is_empty() {
        let offset = U32::new(out.len() as u32);
        header_at(&mut out, 0).scenery_offset = offset;
        out.extend(tables);
    }
    Encoded { data: out, unit_shift, vertices }
}

/// How many triangles the result of [`encode`] holds.
pub fn triangle_count(cooked: &[u8]) -> usize {
    let Ok((header, rest)) = layout::Header::ref_from_prefix(cooked) else { return 0 };
    let count = header.chunk_count.get() as usize;
    let chunks = <[layout::Chunk]>::ref_from_prefix_with_elems(rest, count);
    chunks.map_or(0, |(chunks, _)| chunks.iter().map(|chunk| usize::from(chunk.face_count)).sum())
}

fn header(model: &Model, chunks: &[Chunk], unit_shift: u8) -> layout::Header {
    let units = (1u32 << unit_shift) as f32;
    let at_rest = || Bounds::of(model.triangles.iter().flat_map(Triangle::positions));
    let bounds = model.sweep.map_or_else(at_rest, |sweep| sweep.bounds);
    let sortings = || chunks.iter().flat_map(|chunk| &chunk.faces).map(|face| face.sorting);
    let bias_shift = unit_shift.saturating_sub(RAW_SHIFT);
    let biases = || sortings().map(|sorting| bias(sorting, bias_shift));
    let mut coordinates = model.triangles.iter().flat_map(|t| t.corners).flat_map(|c| c.uv);
    let flags = flags([
        (layout::LIES_FLAT, bounds.size().y == 0.0),
        (layout::HAS_OCCLUDERS, sortings().any(|sorting| sorting.occludes)),
        (layout::HAS_DETAILS, sortings().any(|sorting| !sorting.occludes)),
        (layout::HIDES_ITSELF, sortings().any(|sorting| sorting.key == Key::Middle)),
        (layout::HAS_UNCUT_REPEATS, coordinates.any(|value| !(-0.01..1.01).contains(&value))),
        (layout::HAS_RIG, model.sweep.is_some()),
    ]);
    let radii = chunks.iter().map(|chunk| chunk.bounds.radius);
    layout::Header {
        chunk_count: U32::new(chunks.len() as u32),
        center: (bounds.center() * units).round().to_array().map(|at| I16::new(at as i16)),
        half_size: (bounds.size() * units / 2.0).round().to_array().map(|n| U16::new(n as u16)),
        reach: chunks.iter().map(|chunk| chunk.reach(model)).max().unwrap_or(0).into(),
        largest_chunk_radius: radii.max().unwrap_or(0).into(),
        min_bias: biases().min().unwrap_or(0).into(),
        max_bias: biases().max().unwrap_or(0).into(),
        flags,
        unit_shift,
        bias_shift,
        scenery_offset: U32::ZERO,
        simpler_offset: U32::ZERO,
        simpler_error: U32::ZERO,
    }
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
    let posed = model.sweep.map_or(0.0, |sweep| sweep.extent);
    let extent = model.triangles.iter().map(reach).fold(posed, f32::max);
    // A level is seen in 256ths of a metre. In the same unit its matrix needs no rounding, which
    // would make it tremble when the camera is far from its origin.
    let finest = if extent > 16.0 { 8 } else { 15 };
    (0..=finest).rev().find(|shift| extent * (1u32 << shift) as f32 <= 32767.0).unwrap_or(0)
}

fn material(material: &Material, textures: &[Part]) -> layout::Material {
    layout::Material {
        texture: material.image.map_or(0, |image| textures[image].key.id().0).into(),
        blend: U16::new(material.blend as u16),
        flags: flags([
            (layout::UNLIT, material.unlit),
            (layout::BILLBOARD, material.billboard),
            (layout::TWO_SIDED, material.sides == Sides::Both),
        ]),
    }
}

fn flags(flags: impl IntoIterator<Item = (u16, bool)>) -> U16 {
    U16::new(flags.into_iter().filter_map(|(bit, is_set)| is_set.then_some(bit)).sum())
}

fn bias(sorting: Sorting, bias_shift: u8) -> i16 {
    let units = (sorting.bias * (1u32 << (RAW_SHIFT + bias_shift)) as f32) as i16;
    let key = match sorting.key {
        Key::Middle => layout::KEY_MIDDLE,
        Key::Farthest => layout::KEY_FARTHEST,
    };
    units & !layout::KEY_MASK | key
}

fn put_geometry(out: &mut Vec<u8>, chunk: &Chunk, planes: &Planes, bias_shift: u8) {
    for &chunks::Vertex { position: [x, y, z], normal, color: [red, green, blue], .. } in
        &chunk.vertices
    {
        let ([z_low, z_high], normal) = (z.to_le_bytes(), normal.map(i8::cast_unsigned));
        let vertex = layout::Vertex {
            xy: [x, y].map(I16::new),
            z_normal: [z_low, z_high, normal[0], normal[1]],
            color_normal: [red, green, blue, normal[2]],
        };
        out.extend(vertex.as_bytes());
    }
    for face in &chunk.faces {
        let [a, b, c] = face.corners.map(u32::from);
        let texels = face.uvs.map(|index| chunk.uvs[usize::from(index)].map(|at| (at >> 8) as u8));
        let half = match face.half {
            None => 0,
            Some(Half::First) => layout::FIRST_HALF,
            Some(Half::Second) => layout::SECOND_HALF,
        };
        let face = layout::Face {
            corners: U32::new(u32::from(half) | a << 4 | b << 12 | c << 24),
            texels_ab: [texels[0], texels[1]],
            texels_c: texels[2],
            bias: bias(face.sorting, bias_shift).into(),
            uvs: face.uvs,
            plane: planes.number(chunk, face),
        };
        out.extend(face.as_bytes());
    }
    for &[u, v] in &chunk.uvs {
        out.extend(layout::Uv { u: u.into(), v: v.into() }.as_bytes());
    }
}
