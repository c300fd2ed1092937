//! Meshes: glTF, GLB and OBJ files and the built-in shapes, cooked for the console's renderer.
//!
//! A reader gives a flat `Model`. Its triangles are cut where the texture repeats, lit if the
//! settings ask for it, and packed into chunks that the renderer culls one by one.

mod bounds;
mod geometry;
mod gltf;
mod model;
mod obj;
mod settings;
mod shapes;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use epok_model::{AssetKey, AssetKind};

pub use self::geometry::triangle_count;
pub use self::model::Empty;
use self::model::{Image, Model};
use self::settings::Settings;
use crate::{Cooked, Part, Result, Source, texture};

/// The most triangles in a mesh, before or after cutting. Main RAM holds less than half of this.
pub const MAX_TRIANGLES: usize = 200_000;

/// How far from its origin a mesh may reach along each axis, in metres.
pub const MAX_EXTENT: f32 = 4096.0;

/// The corners of a triangle in metres, counter-clockwise when seen from the front.
pub type Corners = [[f32; 3]; 3];

/// Cooks a mesh file, with the settings in `<file>.toml`.
pub fn cook(source: &Source) -> Result<Cooked> {
    let (mut model, settings) = read(source)?;
    geometry::prepare(&mut model, &settings).map_err(|cause| source.error(cause))?;

    let mut cooked = Cooked::default();
    let mut textures = vec![0; model.images.len()];
    let used = model.triangles.iter().filter_map(|t| model.materials[t.material].image);
    for index in used.collect::<BTreeSet<_>>() {
        let key = match &model.images[index] {
            Image::File(path) => {
                let key = AssetKey::new(AssetKind::Texture, path);
                cooked.uses.push(key.clone());
                key
            }
            Image::Embedded { name, bytes } => {
                let key = AssetKey::new(AssetKind::Texture, format!("{}#{index}", source.path));
                let image =
                    texture::cook_image(source, bytes, &settings.texture()).map_err(|cause| {
                        source.error(format!("the embedded image {name}: {}", cause.message))
                    })?;
                cooked.parts.push(Part { key: key.clone(), cooked: image });
                key
            }
        };
        textures[index] = key.id().0;
    }
    cooked.data = geometry::encode(&model, &textures);
    cooked.triangles = Some(geometry::triangle_count(&cooked.data));
    Ok(cooked)
}

/// Cooks `cube`, `plane` or `sphere`.
pub fn built_in(name: &str) -> Option<Cooked> {
    let data = geometry::encode(&shapes::named(name)?, &[]);
    Some(Cooked { triangles: Some(geometry::triangle_count(&data)), ..Cooked::new(data) })
}

/// The triangles of a mesh file that things collide with: all but billboards and materials set to
/// `solid = false`. A two-sided one comes twice, facing each way.
pub fn triangles(source: &Source) -> Result<Vec<Corners>> {
    Ok(read(source)?.0.solid_triangles())
}

/// The triangles of `cube`, `plane` or `sphere`.
pub fn built_in_triangles(name: &str) -> Option<Vec<Corners>> {
    shapes::named(name).map(|model| model.solid_triangles())
}

/// The named empties of a glTF or GLB file, in the order of its scene.
pub fn empties(source: &Source) -> Result<Vec<Empty>> {
    if !matches!(source.extension().as_str(), "gltf" | "glb") {
        return Err(source.error("only .gltf and .glb files hold empties"));
    }
    let settings: Settings = source.settings()?;
    let mut empties = gltf::empties(source)?;
    for empty in &mut empties {
        empty.position = empty.position.map(|metres| metres * settings.scale());
    }
    Ok(empties)
}

fn read(source: &Source) -> Result<(Model, Settings)> {
    let settings: Settings = source.settings()?;
    let mut model = match source.extension().as_str() {
        "gltf" | "glb" => gltf::read(source)?,
        "obj" => obj::read(source)?,
        _ => return Err(source.error("a mesh must be a .gltf, .glb or .obj file")),
    };
    settings.apply(&mut model, source)?;
    model.validate().map_err(|cause| source.error(cause))?;
    model.cull_hidden_backs();
    Ok((model, settings))
}
