//! Meshes: glTF, FBX and OBJ files and the built-in shapes, cooked for the console's renderer.
//!
//! A reader gives a flat `Model`. The settings scale and simplify it, `images` makes its textures,
//! `geometry` turns its triangles into what the console draws, and `rig` cooks its bones and clips.

mod bounds;
mod fbx;
mod geometry;
mod gltf;
mod images;
mod model;
mod obj;
pub(crate) mod preview;
pub mod rig;
mod settings;
mod shapes;
mod sides;
mod simplify;
mod skeleton;
#[cfg(test)]
mod tests;
mod unshown;

use epok_model::Diagnostic;

use self::geometry::Encoded;
pub use self::gltf::Place;
use self::model::Model;
use self::rig::Rig;
use self::settings::Count;
pub(crate) use self::settings::Settings;
use self::simplify::simplify;
use self::unshown::Unshown;
use crate::{Cooked, Result, Source};

/// The most triangles in a mesh, before or after cutting. Main RAM holds less than half of this.
pub const MAX_TRIANGLES: usize = 200_000;

/// The most triangles in a file that `max_triangles` simplifies.
pub const MAX_SOURCE_TRIANGLES: usize = 1_000_000;

/// How far from its origin a mesh may reach along each axis, in metres.
pub const MAX_EXTENT: f32 = 4096.0;

/// The corners of a triangle in metres, counter-clockwise when seen from the front.
pub type Corners = [[f32; 3]; 3];

/// Cooks a mesh file, with the settings in `<file>.toml`.
pub fn cook(source: &Source) -> Result<Cooked> {
    let (mut model, settings) = prepare(source)?;
    let wanted = source.usage().animated.as_ref();
    let rigged = wanted.map(|wanted| Rig::new(&model, source, &settings, wanted)).transpose()?;
    let (rig, offered) = rigged.unwrap_or_default();
    match &rig {
        Some(rig) => model.sweep = Some(rig.sweep()),
        None => model.freeze(),
    }
    let mut parts = images::cook(&mut model, source, settings.texture())?;
    let mesh = geometry::encode(&model, &parts);
    if let Some(rig) = rig {
        parts.extend(rig.cook(&model, &mesh, source)?);
    }
    Ok(Cooked { parts, offered, ..cooked(mesh) })
}

/// The triangles that are drawn, simplified, cut and lit.
fn prepare(source: &Source) -> Result<(Model, Settings)> {
    let (mut model, settings, unshown) = read_all(source)?;
    model.triangles.retain(|triangle| !model.materials[triangle.material].invisible);
    unshown.report(&model, source);
    if settings.max_triangles.is_none() && simplify::overfills_a_frame(&model) {
        let (count, limit) = (model.triangles.len(), simplify::DEFAULT_LIMIT);
        simplify(&mut model, limit).map_err(|cause| source.error(cause))?;
        source.note(format!(
            "the mesh's {count} triangles do not fit in a frame, so it is simplified to {limit}; \
             `max_triangles` in `{}.toml` chooses another number",
            source.path
        ));
    }
    check_size(&model, source)?;
    geometry::prepare(&mut model, &settings).map_err(|cause| source.error(cause))?;
    Ok((model, settings))
}

/// Cooks `cube`, `plane` or `sphere`.
pub fn built_in(name: &str) -> Option<Cooked> {
    shapes::named(name).map(|model| cooked(geometry::encode(&model, &[])))
}

fn cooked(Encoded { data, .. }: Encoded) -> Cooked {
    Cooked { triangles: Some(geometry::triangle_count(&data)), ..Cooked::new(data) }
}

/// The triangles of a mesh file that things collide with: all but billboards and materials set to
/// `solid = false`. A two-sided one comes twice, facing each way.
pub fn triangles(source: &Source) -> Result<Vec<Corners>> {
    let (model, _) = read(source)?;
    check_size(&model, source)?;
    Ok(model.solid_triangles())
}

/// The triangles of `cube`, `plane` or `sphere`.
pub fn built_in_triangles(name: &str) -> Option<Vec<Corners>> {
    shapes::named(name).map(|model| model.solid_triangles())
}

/// The named empties, the cameras and the lights of a glTF or GLB file, in the order of its scene.
pub fn places(source: &Source) -> Result<Vec<Place>> {
    if !matches!(source.extension().as_str(), "gltf" | "glb") {
        return Err(source.error("actors are placed from a .gltf or .glb file, or a Tiled map"));
    }
    gltf::places(source, source.settings::<Settings>()?.placement())
}

fn read(source: &Source) -> Result<(Model, Settings)> {
    read_all(source).map(|(model, settings, _)| (model, settings))
}

fn read_all(source: &Source) -> Result<(Model, Settings, Unshown)> {
    let settings: Settings = source.settings()?;
    let mut unshown = Unshown::default();
    let mut model = match source.extension().as_str() {
        "gltf" | "glb" => gltf::read(source, &mut unshown)?,
        "obj" => obj::read(source, &mut unshown)?,
        "fbx" => fbx::read(source, &mut unshown)?,
        _ => return Err(source.error("a mesh must be a .gltf, .glb, .fbx or .obj file")),
    };
    if let Some(object) = source.fragment().filter(|_| model.triangles.is_empty()) {
        return Err(source.error(format!("the object `{object}` holds no triangles")));
    }
    if source.usage().animated.is_none() {
        model.freeze();
    }
    settings.apply(&mut model, source)?;
    model.validate().map_err(|cause| source.error(cause))?;
    images::find_glass(&mut model, source)?;
    // Simplifying can open a closed surface a little, which is no reason to draw its inside.
    sides::cull_hidden_backs(&mut model);

    if let Some(Count(limit)) = settings.max_triangles {
        simplify(&mut model, limit).map_err(|cause| source.error(cause))?;
    }
    Ok((model, settings, unshown))
}

fn check_size(model: &Model, source: &Source) -> Result<()> {
    let count = model.triangles.len();
    if count > MAX_TRIANGLES {
        let message = format!("the mesh has {count} triangles, and the limit is {MAX_TRIANGLES}");
        let hint = format!("`max_triangles` in `{}.toml` simplifies it", source.path);
        return Err(source.error(message).hint(hint));
    }
    Ok(())
}

fn unknown_object(source: &Source, known: impl IntoIterator<Item: AsRef<str>>) -> Diagnostic {
    let name = source.fragment().unwrap_or_default();
    source.error(format!("the file has no object `{name}`")).suggest(name, known)
}
