//! The back ends: the registry and typed IR in, text out. Nothing here does I/O or can fail.

pub mod cpp;
pub mod debugger;
pub mod definitions;
mod profile;
pub mod tables;
pub mod vm;
