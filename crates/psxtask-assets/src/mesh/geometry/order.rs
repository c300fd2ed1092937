//! Gives each triangle its place in the order of drawing. `psxtask_codec::depth_order` explains how.

use glam::Vec3;
use psxtask_codec::depth_order::{self, Key, Piece, Sorting};

use crate::mesh::model::{Blend, Corner, Model, Sides, Triangle};

/// The model's triangles, some of them cut, each with how to sort it.
pub fn arrange(model: &Model) -> Vec<(Triangle, Sorting)> {
    let outline = |triangle: &Triangle| {
        let material = &model.materials[triangle.material];
        depth_order::Triangle {
            corners: triangle.positions(),
            two_sided: material.sides == Sides::Both || material.billboard,
            opaque: material.blend == Blend::Opaque && !material.billboard,
            billboard: material.billboard,
        }
    };
    let mut pieces = depth_order::arrange(&model.triangles.iter().map(outline).collect::<Vec<_>>());
    if model.sweep.is_some() {
        allow_for_bending(model, &mut pieces);
    }
    let complete = |piece: &Piece| {
        let source = &model.triangles[piece.source];
        let corner = |index: usize| Corner {
            position: piece.triangle.corners[index],
            ..interpolate(&source.corners, piece.weights[index])
        };
        (Triangle { corners: [0, 1, 2].map(corner), ..*source }, piece.sorting)
    };
    pieces.iter().map(complete).collect()
}

/// Undoes the cuts in triangles that bend, which would open, and sorts what moves by its middle.
fn allow_for_bending(model: &Model, pieces: &mut Vec<Piece>) {
    let bends = |triangle: &Triangle| {
        let [a, b, c] = triangle.corners.map(|corner| corner.weights);
        a != b || b != c
    };
    let mut is_whole = vec![false; model.triangles.len()];
    pieces.retain_mut(|piece| {
        piece.sorting.key = Key::Middle;
        let source = &model.triangles[piece.source];
        if !bends(source) {
            return true;
        }
        (piece.triangle.corners, piece.weights) = (source.positions(), Vec3::AXES);
        piece.sorting.occludes = false;
        !std::mem::replace(&mut is_whole[piece.source], true)
    });
}

fn interpolate(corners @ [a, b, c]: &[Corner; 3], weights: Vec3) -> Corner {
    match weights.to_array().iter().position(|&weight| weight == 1.0) {
        Some(index) => corners[index],
        None => a.lerp(b, weights.y / (weights.x + weights.y)).lerp(c, weights.z),
    }
}
