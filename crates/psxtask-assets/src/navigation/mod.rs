//! Navigation meshes: the ground of a level on which an agent fits.
//!
//! `bake` finds it as convex polygons, and `format` writes them as `epok/navigation/mesh.hpp` says.

mod bake;
mod format;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Cooked, Result, Source, mesh};

/// The console's search has room for this many.
pub const MAX_POLYGONS: usize = 2048;
/// The longest side of a level along any axis, in metres.
pub const MAX_SIDE: f32 = 500.0;

/// The console's points in a metre.
const POINTS: f32 = 64.0;

/// The `[navigation]` table of a mesh's settings.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// How far an agent's centre keeps from walls and drops.
    radius: Within<0, 20>,
    height: Within<0, 50>,
    step_height: Within<0, 20>,
    /// In degrees.
    max_slope: Within<0, 80>,
    /// The side of the squares that the level is sampled in.
    cell_size: Option<Within<0, 4>>,
}

impl Default for Settings {
    /// The step and the slope are those of a `Body3D`.
    fn default() -> Self {
        Self {
            radius: Within(0.5),
            height: Within(1.8),
            step_height: Within(0.3),
            max_slope: Within(50.0),
            cell_size: None,
        }
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f32")]
struct Within<const LOW: u8, const HIGH: u8>(f32);

impl<const LOW: u8, const HIGH: u8> TryFrom<f32> for Within<LOW, HIGH> {
    type Error = String;
    fn try_from(value: f32) -> Result<Self, String> {
        let fits = (LOW.into()..=HIGH.into()).contains(&value);
        fits.then_some(Self(value)).ok_or_else(|| format!("expected a number from {LOW} to {HIGH}"))
    }
}

/// Bakes a mesh file, with the settings in `<file>.toml`.
pub fn cook(source: &Source) -> Result<Cooked> {
    Ok(Cooked::new(format::encode(&polygons(source)?)))
}

/// The ground that agents walk on.
pub(crate) fn triangles(source: &Source) -> Result<Vec<mesh::Corners>> {
    let surfaces = polygons(source)?.into_iter().flat_map(|polygon| polygon.surface);
    Ok(surfaces.map(|corners| corners.map(Into::into)).collect())
}

fn polygons(source: &Source) -> Result<Vec<bake::Polygon>> {
    let triangles = mesh::triangles(source)?;
    let settings = source.settings::<mesh::Settings>()?.navigation;
    let polygons = bake::bake(&triangles, &settings).map_err(|cause| source.error(cause))?;
    let table = format!("`[navigation]` in `{}.toml`", source.path);
    if polygons.is_empty() {
        let Settings { radius, height, .. } = settings;
        let message = format!(
            "the mesh has no ground for an agent with a radius of {} m and a height of {} m",
            radius.0, height.0
        );
        let hint = format!("ground must face up; {table} sets the agent's size");
        return Err(source.error(message).hint(hint));
    }
    if polygons.len() > MAX_POLYGONS {
        let count = polygons.len();
        let message = format!("its ground takes {count} polygons, and the limit is {MAX_POLYGONS}");
        let hint = format!("use a simpler mesh, or a larger `cell_size` under {table}");
        return Err(source.error(message).hint(hint));
    }
    Ok(polygons)
}
