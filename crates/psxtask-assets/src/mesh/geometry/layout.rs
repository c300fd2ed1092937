//! The structs of a cooked mesh. `runtime/epok/drivers/graphics3d/format.hpp` explains each field,
//! and the test below holds the two files together.

use zerocopy::little_endian::{I16, U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// As many projected vertices as the console's scratchpad holds.
pub const MAX_VERTICES: usize = 64;
pub const MAX_FACES: usize = 128;
/// A face names them by a byte.
pub const MAX_UVS: usize = 256;

pub const LIES_FLAT: u16 = 1;
pub const HAS_OCCLUDERS: u16 = 2;
pub const HAS_DETAILS: u16 = 4;
pub const HIDES_ITSELF: u16 = 8;
pub const HAS_UNCUT_REPEATS: u16 = 16;
pub const HAS_RIG: u16 = 32;

pub const UNLIT: u16 = 1;
pub const BILLBOARD: u16 = 2;
pub const TWO_SIDED: u16 = 4;

/// The low bits of the corners of a quad's two faces.
pub const FIRST_HALF: u16 = 1;
pub const SECOND_HALF: u16 = 2;

/// The low bits of a face's bias, and their two values.
pub const KEY_MASK: i16 = 31;
pub const KEY_MIDDLE: i16 = 1;
pub const KEY_FARTHEST: i16 = 16;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    pub chunk_count: U32,
    pub center: [I16; 3],
    pub half_size: [U16; 3],
    pub reach: U16,
    pub largest_chunk_radius: U16,
    pub min_bias: I16,
    pub max_bias: I16,
    pub flags: U16,
    pub unit_shift: u8,
    pub bias_shift: u8,
    pub scenery_offset: U32,
    pub simpler_offset: U32,
    pub simpler_error: U32,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Chunk {
    pub bounds: Sphere,
    pub half_size: [I16; 3],
    pub longest_edge: U16,
    pub material: Material,
    pub vertex_count: u8,
    pub face_count: u8,
    pub occluder_count: u8,
    pub padding: u8,
    pub offset: U32,
    pub patch: [u8; 4],
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Sphere {
    pub x: I16,
    pub y: I16,
    pub z: I16,
    pub radius: U16,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Material {
    pub texture: U32,
    pub blend: U16,
    pub flags: U16,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Vertex {
    pub xy: [I16; 2],
    pub z_normal: [u8; 4],
    pub color_normal: [u8; 4],
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Face {
    pub corners: U32,
    pub texels_ab: [[u8; 2]; 2],
    pub texels_c: [u8; 2],
    pub bias: I16,
    pub uvs: [u8; 3],
    pub plane: u8,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Uv {
    pub u: U16,
    pub v: U16,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Scenery {
    pub group_count: U32,
    pub cell_count: U32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Group {
    pub bounds: Sphere,
    pub cells: [U32; 2],
    pub chunk_count: U32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Extent {
    pub min: [I16; 3],
    pub max: [I16; 3],
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Cell {
    pub extent: Extent,
    pub first_portal: U16,
    pub portal_count: U16,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Portal {
    pub extent: Extent,
    pub target: u8,
    pub axis: u8,
    pub direction: I16,
}

#[test]
fn meshes_are_as_the_engine_declares_them() {
    use crate::layout::{assert_compiles, same_layout};

    let constants = [
        ("Chunk::max_vertices", MAX_VERTICES as u16),
        ("Chunk::max_faces", MAX_FACES as u16),
        ("Header::lies_flat", LIES_FLAT),
        ("Header::has_occluders", HAS_OCCLUDERS),
        ("Header::has_details", HAS_DETAILS),
        ("Header::hides_itself", HIDES_ITSELF),
        ("Header::has_uncut_repeats", HAS_UNCUT_REPEATS),
        ("Header::has_rig", HAS_RIG),
        ("Material::unlit", UNLIT),
        ("Material::billboard", BILLBOARD),
        ("Material::two_sided", TWO_SIDED),
        ("Scenery::max_cells", psxtask_codec::cells::MAX_CELLS as u16),
        ("Face::first_half", FIRST_HALF),
        ("Face::second_half", SECOND_HALF),
        ("Face::middle", KEY_MIDDLE as u16),
        ("Face::farthest", KEY_FARTHEST as u16),
    ];
    let code = [
        "using namespace epok::mesh;\n".to_owned(),
        constants.map(|(name, value)| format!("static_assert({name} == {value});\n")).concat(),
        same_layout!(Header, "Header", chunk_count, center, half_size, reach, largest_chunk_radius),
        same_layout!(Header, "Header", min_bias, max_bias, flags, unit_shift, bias_shift),
        same_layout!(Chunk, "Chunk", bounds, material, vertex_count, face_count, occluder_count),
        same_layout!(Chunk, "Chunk", half_size, longest_edge, offset, patch),
        same_layout!(Header, "Header", scenery_offset, simpler_offset, simpler_error),
        same_layout!(Scenery, "Scenery", group_count, cell_count),
        same_layout!(Group, "Group", bounds, cells, chunk_count),
        same_layout!(Extent, "Extent", min, max),
        same_layout!(Cell, "Cell", extent, first_portal, portal_count),
        same_layout!(Portal, "Portal", extent, target, axis, direction),
        same_layout!(Sphere, "Sphere", x, y, z, radius),
        same_layout!(Material, "Material", texture, blend, flags),
        same_layout!(Vertex, "Vertex", xy, z_normal, color_normal),
        same_layout!(Face, "Face", corners, texels_ab, texels_c, bias, uvs, plane),
        same_layout!(Uv, "Uv", u, v),
    ];
    assert_compiles("epok/drivers/graphics3d/format.hpp", &code.concat());
}
