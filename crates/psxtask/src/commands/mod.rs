//! The commands of the pipeline. Each reads its flags, calls one operation and prints the result.

pub mod build;
pub mod doctor;
pub mod edit;
pub mod export;
pub mod graph;
pub mod lsp;
pub mod new;
pub mod size;
