//! A mesh as every reader gives it: loose triangles in one space, in metres.

use super::bounds::Bounds;
use super::skeleton::{Skeleton, Weights};
use super::{Corners, MAX_EXTENT, MAX_SOURCE_TRIANGLES, MAX_TRIANGLES};
pub use crate::blend::Blend;
use crate::texture::Alpha;
use glam::{Affine3, Mat3, Vec3};

#[derive(Default)]
pub struct Model {
    pub triangles: Vec<Triangle>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub skeleton: Skeleton,
    /// Set if it is animated.
    pub sweep: Option<Sweep>,
}

/// Where a model's clips can take it, in metres.
#[derive(Clone, Copy)]
pub struct Sweep {
    /// Around every pose, less the way that the model travels.
    pub bounds: Bounds,
    /// From the origin to the farthest vertex.
    pub reach: f32,
    /// The largest coordinate that posing it needs.
    pub extent: f32,
}

#[derive(Clone, Copy)]
pub struct Triangle {
    /// Counter-clockwise when seen from the front.
    pub corners: [Corner; 3],
    pub material: usize,
    /// The origin of the object that it belongs to, about which a billboard turns.
    pub pivot: Vec3,
}

#[derive(Clone, Copy, Default)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    /// As displayed (sRGB), with the material's colour multiplied in. Baked light can pass 1.
    pub color: Vec3,
    /// (0, 0) is the image's top left corner and (1, 1) its bottom right.
    pub uv: [f32; 2],
    pub weights: Weights,
}

#[derive(Clone, Default)]
pub struct Material {
    pub name: String,
    /// An index into [`Model::images`].
    pub image: Option<usize>,
    /// What the image's alpha means.
    pub alpha: Alpha,
    pub wrap: [Wrap; 2],
    pub blend: Blend,
    pub sides: Sides,
    pub unlit: bool,
    pub billboard: bool,
    /// Left out of collision.
    pub passable: bool,
    /// Left out of drawing.
    pub invisible: bool,
    /// The strongest channel of the light that the file has it give off, which cannot be shown.
    pub emission: f32,
}

/// How much of what is behind it a surface hides, in the steps that the GPU has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Opacity {
    Solid,
    Translucent,
    Invisible,
}

impl Opacity {
    pub fn of(alpha: f32) -> Self {
        match alpha {
            ..0.01 => Self::Invisible,
            ..0.999 => Self::Translucent,
            _ => Self::Solid,
        }
    }
}

#[derive(PartialEq)]
pub enum Image {
    /// A path from the game's root.
    File(String),
    Embedded {
        name: String,
        bytes: Box<[u8]>,
    },
}

/// What lies beyond the edge of an image.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sides {
    #[default]
    Front,
    /// What a file's "double-sided" means: Blender writes it for every new material.
    BothIfOpen,
    Both,
}

impl Model {
    /// Checks that a reader may add this many triangles.
    pub fn make_room(&mut self, count: usize) -> Result<(), String> {
        if count > MAX_SOURCE_TRIANGLES - self.triangles.len() {
            return Err(Self::too_many_triangles());
        }
        self.triangles.reserve(count);
        Ok(())
    }

    pub fn too_many_triangles() -> String {
        format!("the file has more than the limit of {MAX_SOURCE_TRIANGLES} triangles")
    }

    /// The image's index in [`Model::images`].
    pub fn add_image(&mut self, image: Image) -> usize {
        self.images.iter().position(|known| *known == image).unwrap_or_else(|| {
            self.images.push(image);
            self.images.len() - 1
        })
    }

    pub fn move_origin_to(&mut self, origin: Vec3) {
        self.transform(Affine3::from_translation(-origin));
    }

    /// Moves, turns or evenly scales the whole model.
    pub fn transform(&mut self, by: Affine3) {
        if by == Affine3::IDENTITY {
            return;
        }
        self.skeleton.placement = by * self.skeleton.placement;
        for triangle in &mut self.triangles {
            triangle.pivot = by.transform_point3(triangle.pivot);
            for corner in &mut triangle.corners {
                corner.position = by.transform_point3(corner.position);
                corner.normal = by.transform_vector3(corner.normal);
            }
        }
    }

    /// Forgets what the vertices follow, so that those of different objects can merge.
    pub fn freeze(&mut self) {
        let corners = self.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners);
        corners.for_each(|corner| corner.weights = Weights::default());
    }

    /// Adds a triangle that cutting made, unless the mesh is full.
    pub fn push(&mut self, triangle: Triangle) -> Result<(), String> {
        if self.triangles.len() >= MAX_TRIANGLES {
            return Err(format!("the mesh has more than the limit of {MAX_TRIANGLES} triangles"));
        }
        self.triangles.push(triangle);
        Ok(())
    }

    /// Refuses what cannot be cooked, drops triangles with no area, and completes the normals.
    pub fn validate(&mut self) -> Result<(), String> {
        for corner in self.triangles.iter().flat_map(|triangle| &triangle.corners) {
            let Corner { position, color, uv, .. } = corner;
            if !(position.is_finite() && color.is_finite() && uv.iter().all(|n| n.is_finite())) {
                return Err("a vertex holds a number that is not finite".into());
            }
            if let Some(far) = position.to_array().iter().find(|value| value.abs() > MAX_EXTENT) {
                return Err(format!(
                    "a vertex is {} m from the origin, and the limit is {MAX_EXTENT} m; if the \
                     file is not in metres, set `scale` in its settings",
                    far.abs()
                ));
            }
        }
        self.triangles.retain_mut(|triangle| {
            let Some(facing) = triangle.facing() else { return false };
            for corner in &mut triangle.corners {
                corner.normal = corner.normal.try_normalize().unwrap_or(facing);
            }
            true
        });
        if self.triangles.is_empty() { Err("the file holds no triangles".into()) } else { Ok(()) }
    }

    pub fn solid_triangles(&self) -> Vec<Corners> {
        let solid = self.triangles.iter().flat_map(|triangle| {
            let material = &self.materials[triangle.material];
            let sides = match material.sides {
                _ if material.passable || material.billboard => 0,
                Sides::Both => 2,
                Sides::Front | Sides::BothIfOpen => 1,
            };
            let [a, b, c] = triangle.positions().map(|position| position.to_array());
            [[a, b, c], [a, c, b]].into_iter().take(sides)
        });
        solid.collect()
    }
}

impl Material {
    /// Call it once `alpha` is set.
    pub fn set_opacity(&mut self, opacity: Opacity) {
        match opacity {
            Opacity::Solid => {}
            Opacity::Translucent => self.set_blend(Blend::Average),
            Opacity::Invisible => self.invisible = true,
        }
    }

    /// Blends the whole material this way, whatever its image's alpha would do.
    pub fn set_blend(&mut self, blend: Blend) {
        self.blend = blend;
        if self.alpha == Alpha::Graded {
            self.alpha = if blend == Blend::Opaque { Alpha::HALF } else { Alpha::FAINT };
        }
    }

    pub fn is_opaque(&self) -> bool {
        self.blend == Blend::Opaque && !self.billboard && !self.invisible
    }
}

impl Triangle {
    pub fn positions(&self) -> [Vec3; 3] {
        self.corners.map(|corner| corner.position)
    }

    pub fn facing(&self) -> Option<Vec3> {
        let [a, b, c] = self.positions();
        (b - a).cross(c - a).try_normalize()
    }
}

impl Corner {
    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, t),
            normal: self.normal.lerp(other.normal, t).try_normalize().unwrap_or(self.normal),
            color: self.color.lerp(other.color, t),
            uv: [0, 1].map(|i| self.uv[i] + (other.uv[i] - self.uv[i]) * t),
            weights: self.weights.lerp(other.weights, t),
        }
    }
}

/// What keeps normals perpendicular to a surface with these axes, even if they flatten or mirror it.
pub fn normal_matrix(axes: Mat3) -> Mat3 {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = axes;
    Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * axes.determinant().signum()
}

/// Turns a colour in linear light, as files hold it, into the one that is displayed.
pub fn displayed(linear: Vec3) -> Vec3 {
    linear.map(|value| match value.clamp(0.0, 1.0) {
        dark @ ..0.003_130_8 => dark * 12.92,
        value => 1.055 * value.powf(1.0 / 2.4) - 0.055,
    })
}
