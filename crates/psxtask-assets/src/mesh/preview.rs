//! A mesh as it is just before it is encoded: simplified, cut, lit, and with its cooked textures.

use std::collections::BTreeSet;

use super::model::{Material, Model, Sides};
use super::{images, prepare, rig, shapes};
use crate::preview::{Image, Preview, Surface, vertex};
use crate::{Result, Source};

pub fn of(source: &Source) -> Result<Preview> {
    let (mut model, settings) = prepare(source)?;
    let images = Image::of_parts(&images::cook(&mut model, source, settings.texture())?);
    // A file that cannot have clips has none to list.
    let chosen = rig::choose_clips(source, &settings.clips, &BTreeSet::new());
    let mut clips = chosen.map(|(_, names)| names).unwrap_or_default();
    let short: BTreeSet<_> = clips.iter().cloned().collect();
    clips.retain(|name| name.rsplit_once('|').is_none_or(|(_, alias)| !short.contains(alias)));
    Ok(Preview { images, clips, ..surfaces(&model) })
}

pub fn built_in(name: &str) -> Option<Preview> {
    shapes::named(name).as_ref().map(surfaces)
}

fn surfaces(model: &Model) -> Preview {
    let empty = |&Material { image, blend, sides, unlit, .. }: &Material| Surface {
        vertices: Vec::new(),
        two_sided: sides != Sides::Front,
        image,
        blend,
        unlit,
    };
    let mut surfaces: Vec<_> = model.materials.iter().map(empty).collect();
    for triangle in &model.triangles {
        let corners = triangle.corners.map(|it| vertex(it.position, it.normal, it.color, it.uv));
        surfaces[triangle.material].vertices.extend(corners);
    }
    surfaces.retain(|surface| !surface.vertices.is_empty());
    Preview { surfaces, ..Preview::default() }
}
