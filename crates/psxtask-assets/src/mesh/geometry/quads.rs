//! Pairs faces into quads, which cost the renderer little more than one triangle.

use std::collections::HashMap;

use glam::Vec3;
use psxtask_codec::depth_order::Key;

use super::chunks::Face;

#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    First,
    Second,
}

/// Joins the faces that share their longest edge and are sorted alike, as (a, b, c) and (d, c, b).
/// Those that sort by their middle stay apart, since their biases are fitted to their own corners.
pub fn join(faces: Vec<Face<u8, u8>>, positions: &[Vec3]) -> Vec<Face<u8, u8>> {
    let mut joined = Vec::new();
    let mut singles: Vec<Option<Face<u8, u8>>> = Vec::new();
    let mut by_edge = HashMap::new();
    for mut face in faces {
        if face.sorting.key == Key::Farthest {
            let [a, b, c] = face.corners.map(|index| positions[usize::from(index)]);
            let apex = Vec3::new(b.distance(c), c.distance(a), a.distance(b)).max_position();
            face.corners.rotate_left(apex);
            face.uvs.rotate_left(apex);

            let edge = |ends: [usize; 2]| {
                let ends = ends.map(|end| (face.corners[end], face.uvs[end]));
                (ends, face.sorting.bias.to_bits(), face.sorting.occludes)
            };
            let partner = by_edge.remove(&edge([2, 1]));
            if let Some(mut first) = partner.and_then(|index: usize| singles[index].take()) {
                (first.half, face.half) = (Some(Half::First), Some(Half::Second));
                joined.extend([first, face]);
                continue;
            }
            by_edge.insert(edge([1, 2]), singles.len());
        }
        singles.push(Some(face));
    }
    joined.extend(singles.into_iter().flatten());
    joined
}
