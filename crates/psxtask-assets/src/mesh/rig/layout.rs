//! The structs of a cooked rig. `runtime/epok/animation/rig.hpp` explains each field, and the test
//! below holds the two files together.

use zerocopy::little_endian::{I16, I32, U16, U32};
use zerocopy::{Immutable, IntoBytes};

pub const MAX_BONES: usize = 128;

pub const TRANSLATES: u8 = 1;
pub const SCALES: u8 = 2;
pub const UPPER_BODY: u8 = 4;
pub const HAS_WIDE_KEYS: u8 = 8;
pub const STRETCHED: u8 = 16;
pub const SPINS: u8 = 32;

#[derive(Default, IntoBytes, Immutable)]
#[repr(C)]
pub struct Rig {
    pub bones: I32,
    pub clips: I32,
    pub bone_names: I32,
    pub clip_names: I32,
    pub runs: I32,
    pub vertices: I32,
    pub bone_count: u8,
    pub unit_shift: u8,
    pub has_upper_body: u8,
    pub scales: u8,
    pub is_posed: u8,
    pub padding: [u8; 3],
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Bone {
    pub position: [I16; 4],
    pub first_track: U16,
    pub parent: u8,
    pub flags: u8,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Track {
    pub base: [I16; 4],
    pub keys: U32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Clip {
    pub duration: I32,
    pub phase_rate: U32,
    pub travel: Track,
    pub tracks: I32,
    pub keys: I32,
    pub markers: I32,
    pub marker_count: U32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Marker {
    pub time: I32,
    pub event: U32,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Name {
    pub id: U32,
    pub index: U32,
}

#[derive(Default, IntoBytes, Immutable)]
#[repr(C)]
pub struct Run {
    pub offset: U32,
    pub count: U16,
    pub bone: u8,
    pub pulls: u8,
}

#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub struct Vertex {
    pub position: [I16; 3],
    pub offset: U16,
    pub normal_or_share: [u8; 4],
}

#[test]
fn rigs_are_as_the_engine_declares_them() {
    use crate::layout::{assert_compiles, same_layout};

    let constants = [
        ("Rig::max_bones", MAX_BONES),
        ("Track::wide", psxtask_codec::clips::WIDE as usize),
        ("Bone::translates", TRANSLATES.into()),
        ("Bone::scales", SCALES.into()),
        ("Bone::upper_body", UPPER_BODY.into()),
        ("Bone::has_wide_keys", HAS_WIDE_KEYS.into()),
        ("Bone::stretched", STRETCHED.into()),
        ("Bone::spins", SPINS.into()),
    ];
    let code = [
        "using namespace epok::animation;\n".to_owned(),
        constants.map(|(name, value)| format!("static_assert({name} == {value});\n")).concat(),
        same_layout!(Rig, "Rig", bones, clips, bone_names, clip_names, runs, vertices),
        same_layout!(Rig, "Rig", bone_count, unit_shift, has_upper_body, scales, is_posed),
        same_layout!(Bone, "Bone", position, first_track, parent, flags),
        same_layout!(Track, "Track", base, keys),
        same_layout!(Clip, "Clip", duration, phase_rate, travel, tracks, keys),
        same_layout!(Clip, "Clip", markers, marker_count),
        same_layout!(Marker, "Marker", time, event),
        same_layout!(Name, "Name", id, index),
        same_layout!(Run, "Run", offset, count, bone, pulls),
        same_layout!(Vertex, "Vertex", position, offset, normal_or_share),
    ];
    assert_compiles("epok/animation/rig.hpp", &code.concat());
}
