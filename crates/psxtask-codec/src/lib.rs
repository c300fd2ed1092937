//! The console's encodings of sound, disc sectors and instructions, and which triangles hide which.
//!
//! These loops touch every sample, every instruction, every byte of a disc and every ray. They have
//! a crate to themselves so that an xtask can optimise them and still compile the rest quickly.

mod adpcm;
pub mod cells;
pub mod clips;
pub mod depth_order;
pub mod mips1;
pub mod pcm;
pub mod rays;
pub mod sector;
pub mod spu;
pub mod xa;
