//! The built-in meshes. Each is white, one metre across, and centred on its origin.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::model::{Corner, Material, Model, Triangle};

pub fn named(name: &str) -> Option<Model> {
    let quads = match name {
        "cube" => cube(),
        "plane" => vec![square(Vec3::ZERO, Vec3::X, Vec3::Z)],
        "sphere" => sphere(),
        _ => return None,
    };
    let halves = quads.into_iter().flat_map(|[a, b, c, d]| [[a, c, b], [b, c, d]]);
    let triangles = halves.map(|corners| Triangle { corners, material: 0, pivot: Vec3::ZERO });
    let materials = vec![Material::default()];
    let mut model = Model { triangles: triangles.collect(), materials, ..Model::default() };
    model.validate().ok()?;
    Some(model)
}

/// Top left, top right, bottom left and bottom right, seen from the front.
type Quad = [Corner; 4];

const QUAD: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];

/// A square that shows the whole texture.
fn square(center: Vec3, right: Vec3, down: Vec3) -> Quad {
    QUAD.map(|uv @ [u, v]| Corner {
        position: center + right * (u - 0.5) + down * (v - 0.5),
        normal: down.cross(right),
        color: Vec3::ONE,
        uv,
        ..Corner::default()
    })
}

fn cube() -> Vec<Quad> {
    let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z];
    let sides = [x, -x, z, -z].map(|right| (right, -y));
    let faces = sides.into_iter().chain([(x, z), (x, -z)]);
    faces.map(|(right, down)| square(down.cross(right) * 0.5, right, down)).collect()
}

/// The texture wraps once around it like a map of the world, with its middle facing +Z.
fn sphere() -> Vec<Quad> {
    const AROUND: u8 = 12;
    const DOWN: u8 = 8;
    let corner = |uv @ [u, v]: [f32; 2]| {
        let (sin, cos) = ((u.fract() - 0.5) * TAU).sin_cos();
        // Exactly zero at both poles, so that the triangles with no area are dropped.
        let radius = (v.min(1.0 - v) * PI).sin();
        let normal = Vec3::new(sin * radius, (v * PI).cos(), cos * radius);
        Corner { position: normal * 0.5, normal, color: Vec3::ONE, uv, ..Corner::default() }
    };
    let cell = |column: f32, row: f32| {
        QUAD.map(|[u, v]| corner([(column + u) / f32::from(AROUND), (row + v) / f32::from(DOWN)]))
    };
    (0..DOWN * AROUND).map(|i| cell((i % AROUND).into(), (i / AROUND).into())).collect()
}
