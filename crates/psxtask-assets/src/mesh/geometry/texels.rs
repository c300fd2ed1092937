//! The GPU puts a triangle's corner at the centre of a texel, never on its edge. So a patch of
//! texture loses half a texel on each side, which shows where the patch is only a few texels wide.

use std::collections::{BTreeMap, HashMap};

use glam::Vec2;

use super::groups::Groups;
use crate::mesh::bounds::key;
use crate::mesh::model::Model;

/// In a patch this many texels wide, no texel is a sixth narrower or wider than it should be.
const MIN_PATCH: f32 = 16.0;
/// A texture up to this size costs too little to be worth saving on.
const SMALL_TEXTURE: u32 = 32;
const MAX_TEXTURE: u32 = 256;

/// How many times each texel of an image of `size` should be repeated each way, so that the texels
/// at the edges of faces are about as wide as the others.
pub fn enlargement(model: &Model, image: usize, size: [u32; 2]) -> u32 {
    let longest = size[0].max(size[1]).max(1);
    let Some(width) = usual_patch_width(model, image, Vec2::from(size.map(|side| side as f32)))
    else {
        return 1;
    };
    let wanted = ((MIN_PATCH / width).round() as u32).max(SMALL_TEXTURE / longest);
    wanted.min(MAX_TEXTURE / longest).max(1)
}

/// The width in texels of the patch that the median of the surface lies in, where a patch is faces
/// that join both in space and in the image. `None` if that is one texel, as in a palette.
fn usual_patch_width(model: &Model, image: usize, size: Vec2) -> Option<f32> {
    let triangles = model.triangles.iter();
    let triangles: Vec<_> =
        triangles.filter(|t| model.materials[t.material].image == Some(image)).collect();
    let mut groups = Groups::new(triangles.len());
    let mut first_at = HashMap::new();
    for (index, triangle) in triangles.iter().enumerate() {
        for corner in &triangle.corners {
            let place = (key(corner.position), corner.uv.map(f32::to_bits));
            groups.join(index, *first_at.entry(place).or_insert(index));
        }
    }

    let mut patches = BTreeMap::new();
    for (index, triangle) in triangles.iter().enumerate() {
        let (min, max, area) =
            patches.entry(groups.first(index)).or_insert((Vec2::MAX, Vec2::MIN, 0.0));
        for texel in triangle.corners.map(|corner| Vec2::from(corner.uv) * size) {
            (*min, *max) = (min.min(texel), max.max(texel));
        }
        let [a, b, c] = triangle.positions();
        *area += (b - a).cross(c - a).length();
    }
    let widths = patches.values().map(|&(min, max, area)| ((max - min).max_element(), area));
    let mut widths: Vec<(f32, f32)> = widths.collect();
    widths.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut remaining = widths.iter().map(|(_, area)| area).sum::<f32>() / 2.0;
    let median = widths.into_iter().find(|(_, area)| {
        remaining -= area;
        remaining <= 0.0
    });
    median.map(|(width, _)| width).filter(|&width| width > 1.5)
}
