//! Works light into vertex colours, by the same sums as the console's lights, and adds shadows.

use std::collections::HashMap;

use glam::Vec3;
use psxtask_codec::rays::Tree;

use crate::mesh::bounds::key;
use crate::mesh::model::{Model, Triangle};
use crate::mesh::settings::Lighting;

/// Rays start this many metres off the surface, so that it does not shade itself.
const LIFT: f32 = 0.02;

/// Lights every lit material, and leaves it unlit.
pub fn bake(model: &mut Model, lighting: &Lighting) {
    let casts_shadow = |triangle: &&Triangle| {
        let material = &model.materials[triangle.material];
        material.is_opaque() && !material.unlit
    };
    let casters = model.triangles.iter().filter(casts_shadow);
    let obstacles = Tree::new(casters.map(Triangle::positions));

    let mut known = HashMap::new();
    let lit = model.triangles.iter_mut().filter(|t| !model.materials[t.material].unlit);
    for corner in lit.flat_map(|triangle| &mut triangle.corners) {
        let light = known
            .entry((key(corner.position), key(corner.normal)))
            .or_insert_with(|| light_at(corner.position, corner.normal, lighting, &obstacles));
        corner.color *= *light;
    }
    for material in &mut model.materials {
        material.unlit = true;
    }
}

fn light_at(position: Vec3, normal: Vec3, lighting: &Lighting, obstacles: &Tree) -> Vec3 {
    let origin = position + normal * LIFT;
    let received = |towards: Vec3, distance: f32| {
        let facing = normal.dot(towards);
        let dark = facing <= 0.0 || lighting.shadows && obstacles.blocks(origin, towards, distance);
        if dark { 0.0 } else { facing }
    };

    let open = lighting.occlusion.map_or(1.0, |r| openness(origin, normal, r.get(), obstacles));
    let mut light = lighting.ambient.0 * open;
    for sun in &lighting.sun {
        light += sun.color.0 * received(-sun.direction.0, f32::MAX);
    }
    for lamp in &lighting.lamp {
        let offset = lamp.position.0 - position;
        let strength = 1.0 - offset.length() / lamp.range.get();
        if strength > 0.0 {
            let towards = offset.normalize_or(normal);
            light += lamp.color.0 * (strength * received(towards, offset.length() - LIFT));
        }
    }
    light
}

/// The share of directions, weighted as diffuse light is, with nothing in them within `reach`.
fn openness(origin: Vec3, normal: Vec3, reach: f32, obstacles: &Tree) -> f32 {
    const RAYS: u8 = 12;
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let across = normal.cross(Vec3::Y).normalize_or(Vec3::X);
    let along = normal.cross(across);
    let open = (0..RAYS).map(f32::from).filter(|ray| {
        let spread = (ray + 0.5) / f32::from(RAYS);
        let (sin, cos) = (ray * GOLDEN_ANGLE).sin_cos();
        let sideways = (across * cos + along * sin) * spread.sqrt();
        !obstacles.blocks(origin, sideways + normal * (1.0 - spread).sqrt(), reach)
    });
    open.count() as f32 / f32::from(RAYS)
}
