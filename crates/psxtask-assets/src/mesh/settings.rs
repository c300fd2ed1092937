//! The optional `<file>.toml` beside a mesh.

use glam::{Affine3, Mat3, Vec3};
use std::collections::{BTreeMap, BTreeSet};

use epok_model::{Diagnostic, Location};
use schemars::JsonSchema;
use serde::Deserialize;

use super::model::{Blend, Material, Model, Sides};
use super::rig::ClipSettings;
use crate::{Result, Source, navigation, texture};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Metres in one of the file's units.
    scale: Option<Positive>,
    /// Degrees about Y. Models face +Z, and actors -Z.
    turn: Option<Degrees>,
    /// Simplifies a mesh that has more.
    pub max_triangles: Option<Count>,
    /// Longer edges are halved, which gives baked light more vertices to fall on.
    pub max_edge: Option<Positive>,
    /// Cuts faces with no texture where their coordinates repeat, for a component's texture.
    pub repeating: bool,
    /// Lights that are painted into the vertices.
    pub bake: Option<Lighting>,
    /// Who walks on it.
    pub(crate) navigation: navigation::Settings,
    /// Bits a texel, for embedded images.
    depth: Option<texture::Depth>,
    /// Scales embedded images down to this many pixels.
    max_size: Option<texture::Side>,
    /// Changes to a material, by its name.
    materials: BTreeMap<String, Overrides>,
    /// The clips to cook, by the names that the game gives them.
    pub clips: BTreeMap<String, ClipSettings>,
    /// The bone at which the second layer of an animator starts.
    pub upper_body: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Overrides {
    unlit: Option<bool>,
    blend: Option<Blend>,
    billboard: Option<bool>,
    two_sided: Option<bool>,
    solid: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lighting {
    pub ambient: Finite,
    pub shadows: bool,
    /// Surfaces within this many metres keep ambient light from a vertex.
    pub occlusion: Option<Positive>,
    pub sun: Vec<Sun>,
    pub lamp: Vec<Lamp>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sun {
    /// The way that the light travels.
    pub direction: Direction,
    pub color: Finite,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    pub position: Finite,
    pub color: Finite,
    pub range: Positive,
}

impl Default for Lighting {
    fn default() -> Self {
        let ambient = Finite(Vec3::ONE * 0.3);
        Self { ambient, shadows: true, occlusion: None, sun: Vec::new(), lamp: Vec::new() }
    }
}

impl Settings {
    pub fn scale(&self) -> f32 {
        self.scale.map_or(1.0, Positive::get)
    }

    /// What the settings do to the file's space.
    pub fn placement(&self) -> Affine3 {
        let turn = Mat3::from_rotation_y(self.turn.map_or(0.0, |it| it.0.to_radians()));
        Affine3::from_mat3(turn * self.scale())
    }

    pub fn texture(&self) -> texture::Settings {
        texture::Settings { depth: self.depth, max_size: self.max_size }
    }

    /// Scales and turns the model, and overrides its materials.
    pub fn apply(&self, model: &mut Model, source: &Source) -> Result<()> {
        model.transform(self.placement());
        let names: BTreeSet<&str> =
            model.materials.iter().map(|material| &*material.name).collect();
        if let Some(unknown) = self.materials.keys().find(|name| !names.contains(name.as_str())) {
            let message = format!("the mesh has no material `{unknown}`");
            let settings = Location::start_of(format!("{}.toml", source.path));
            return Err(Diagnostic::error(settings, message)
                .suggest(unknown, names.into_iter().filter(|name| !name.is_empty())));
        }
        for material in &mut model.materials {
            if let Some(overrides) = self.materials.get(&material.name) {
                overrides.apply(material);
            }
        }
        Ok(())
    }
}

impl Overrides {
    fn apply(&self, material: &mut Material) {
        if let Some(unlit) = self.unlit {
            (material.unlit, material.emission) = (unlit, 0.0);
        }
        if let Some(blend) = self.blend {
            material.set_blend(blend);
            material.invisible = false;
        }
        material.billboard = self.billboard.unwrap_or(false);
        material.passable = self.solid == Some(false);
        if let Some(two_sided) = self.two_sided {
            material.sides = if two_sided { Sides::Both } else { Sides::Front };
        }
    }
}

/// A finite number above zero.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f32")]
pub struct Positive(f32);

impl Positive {
    pub fn get(self) -> f32 {
        self.0
    }
}

impl TryFrom<f32> for Positive {
    type Error = &'static str;
    fn try_from(value: f32) -> Result<Self, Self::Error> {
        (value.is_finite() && value > 0.0).then_some(Self(value)).ok_or("expected a number above 0")
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f32")]
struct Degrees(f32);

impl TryFrom<f32> for Degrees {
    type Error = &'static str;
    fn try_from(value: f32) -> Result<Self, Self::Error> {
        (value.abs() <= 360.0).then_some(Self(value)).ok_or("expected degrees from -360 to 360")
    }
}

/// A time within a clip.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f32")]
pub struct Seconds(f32);

impl Seconds {
    pub fn get(self) -> f32 {
        self.0
    }
}

impl TryFrom<f32> for Seconds {
    type Error = &'static str;
    fn try_from(value: f32) -> Result<Self, Self::Error> {
        (value.is_finite() && value >= 0.0).then_some(Self(value)).ok_or("expected seconds from 0")
    }
}

/// A whole number above zero.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Count(pub usize);

impl TryFrom<f64> for Count {
    type Error = &'static str;
    fn try_from(value: f64) -> Result<Self, Self::Error> {
        let is_valid = value >= 1.0 && value.fract() == 0.0;
        is_valid.then_some(Self(value as usize)).ok_or("expected a whole number above 0")
    }
}

/// Three finite numbers.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<f32>")]
#[schemars(extend("minItems" = 3, "maxItems" = 3))]
pub struct Finite(#[schemars(with = "[f32; 3]")] pub Vec3);

impl TryFrom<Vec<f32>> for Finite {
    type Error = &'static str;
    fn try_from(values: Vec<f32>) -> Result<Self, Self::Error> {
        match values[..] {
            [x, y, z] if (x + y + z).is_finite() => Ok(Self(Vec3::new(x, y, z))),
            _ => Err("expected three finite numbers"),
        }
    }
}

/// A vector of length 1.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Finite")]
pub struct Direction(#[schemars(with = "[f32; 3]")] pub Vec3);

impl TryFrom<Finite> for Direction {
    type Error = &'static str;
    fn try_from(vector: Finite) -> Result<Self, Self::Error> {
        vector.0.try_normalize().map(Self).ok_or("a direction cannot be zero")
    }
}
