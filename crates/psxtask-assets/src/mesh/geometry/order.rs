//! Gives each triangle its place in the order of drawing. `psxtask_codec::depth_order` explains how.

use glam::Vec3;
use psxtask_codec::depth_order::{self, Piece, Sorting};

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
    let pieces = depth_order::arrange(&model.triangles.iter().map(outline).collect::<Vec<_>>());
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

fn interpolate(corners @ [a, b, c]: &[Corner; 3], weights: Vec3) -> Corner {
    match weights.to_array().iter().position(|&weight| weight == 1.0) {
        Some(index) => corners[index],
        None => a.lerp(b, weights.y / (weights.x + weights.y)).lerp(c, weights.z),
    }
}
