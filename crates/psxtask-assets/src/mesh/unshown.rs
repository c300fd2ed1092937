//! Tells the author of what a model's file holds and the console does not show.

use std::collections::BTreeSet;

use super::model::Model;
use crate::Source;

/// Fainter emission than this is lost in a scene's ambient light anyway.
const MIN_VISIBLE_EMISSION: f32 = 0.1;

/// What a reader passed over.
#[derive(Default)]
pub struct Unshown {
    /// Points, lines and curves.
    pub lines: bool,
    pub animations: bool,
    /// Normal, occlusion, metal and roughness maps.
    pub surface_maps: bool,
}

impl Unshown {
    /// `model` holds the triangles that will be drawn.
    pub fn report(&self, model: &Model, source: &Source) {
        let warn = |message: &str| source.warn(source.error(message));
        if model.triangles.is_empty() {
            warn("every material is wholly transparent, so nothing is drawn");
        }
        if self.lines {
            warn("points, lines and curves are not drawn; make them into faces");
        }
        let used: BTreeSet<_> = model.triangles.iter().map(|triangle| triangle.material).collect();
        for material in used.into_iter().map(|index| &model.materials[index]) {
            if material.emission >= MIN_VISIBLE_EMISSION {
                let (name, file) = (&material.name, &source.path);
                let warning = source.error(format!("the emission of `{name}` is not shown"));
                source.warn(warning.hint(format!(
                    "in `{file}.toml`, `materials.{name:?}.unlit = true` shows its base colour at \
                     full light, and `false` keeps it as it is"
                )));
            }
        }
        // Most downloaded models have these, and there is nothing to mend.
        if self.surface_maps {
            source.note("normal, occlusion, metal and roughness maps are not shown");
        }
        if self.animations && source.usage().animated.is_none() {
            source.note("the mesh is drawn in its rest pose: an AnimatorComponent plays its clips");
        }
    }
}
