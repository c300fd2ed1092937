//! Turns a model's triangles into what the console draws.

pub(super) mod bake;
pub(super) mod chunks;
pub(super) mod cut;
mod format;
mod forms;
pub(super) mod groups;
mod layout;
pub(super) mod order;
mod planes;
mod quads;
mod scenery;
mod texels;

pub use self::format::{Encoded, encode, triangle_count};
pub use self::texels::enlargement;
use super::model::Model;
use super::settings::Settings;

/// Cuts the model where its textures repeat, and bakes its light if the settings ask for that.
pub fn prepare(model: &mut Model, settings: &Settings) -> Result<(), String> {
    cut::at_texture_repeats(model, settings.repeating)?;
    if let Some(max_edge) = settings.max_edge {
        cut::long_edges(model, max_edge.get())?;
    }
    if let Some(lighting) = &settings.bake {
        bake::bake(model, lighting);
    }
    Ok(())
}
