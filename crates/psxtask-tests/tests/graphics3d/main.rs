//! Meshes, cameras, lights and fog, on the emulated console.

mod files;
mod geometry;
mod pictures;
mod reference;
mod services;
mod size;

const PSXTASK: &str = env!("CARGO_BIN_EXE_test-xtask");
