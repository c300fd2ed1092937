//! Sound: clips for the SPU's voices, and music for the CD drive.

mod clip;
mod decode;
mod loops;
mod mp3;
pub mod music;
mod wav;

pub(crate) use clip::Settings;
pub use clip::cook;
