//! Meshes, cameras, lights and fog, on the emulated console.

mod animation;
mod culling;
mod depth_buffer;
mod depth_order;
mod files;
mod geometry;
mod models;
mod pictures;
mod reference;
mod rooms;
mod services;
mod texels;

const PSXTASK: &str = env!("CARGO_BIN_EXE_test-xtask");
