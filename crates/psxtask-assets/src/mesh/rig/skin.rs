//! Ties each vertex to one bone or, where that would show, to two.
//!
//! The choice depends only on a vertex's position and weights, so its copies along a seam agree.

use glam::{Affine3, Mat4, Vec3};

use super::bones::Bones;
use crate::mesh::skeleton::{Skeleton, Weights};

/// A place in a bone's space.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub bone: usize,
    pub position: Vec3,
}

#[derive(Clone, Copy)]
pub struct Binding {
    /// It also turns the normal.
    pub main: Anchor,
    /// Another, and the share of the way towards it, which is at most half.
    pub second: Option<(Anchor, f32)>,
}

pub struct Binder<'a> {
    pub skeleton: &'a Skeleton,
    pub bones: &'a Bones,
    /// The poses by which to judge, each from the bones' spaces to the model's.
    pub poses: Vec<&'a [Affine3]>,
    /// The metres by which a vertex may be off for the sake of having one bone.
    pub max_error: f32,
}

impl Binder<'_> {
    /// `position` is the vertex's at rest.
    pub fn bind(&self, position: Vec3, weights: Weights) -> Binding {
        let anchors = self.anchors(position, weights);
        let alone = |bone: usize| Binding { main: self.anchor(bone, position), second: None };
        if anchors.len() < 2 {
            return alone(anchors.first().map_or(0, |(anchor, _)| anchor.bone));
        }

        let path = |anchor: &Anchor| -> Vec<_> {
            self.poses.iter().map(|it| it[anchor.bone].transform_point3(anchor.position)).collect()
        };
        let paths: Vec<_> = anchors.iter().map(|(anchor, _)| path(anchor)).collect();
        let frames = || 0..self.poses.len();
        let mean = |at: usize| paths.iter().zip(&anchors).map(|(it, own)| it[at] * own.1).sum();
        let exact: Vec<Vec3> = frames().map(mean).collect();
        let error = |from: &[Vec3], to: &[Vec3], share: f32| {
            frames().map(|at| from[at].lerp(to[at], share).distance(exact[at])).fold(0.0, f32::max)
        };

        let heaviest = alone(anchors[0].0.bone);
        let own_path = path(&heaviest.main);
        let mut best = (error(&own_path, &own_path, 0.0), heaviest);
        if best.0 <= self.max_error {
            return heaviest;
        }
        for (a, b) in (0..anchors.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            // The share that leaves the least squared error.
            let (from, to) = (&paths[a], &paths[b]);
            let along = |to_what: &[Vec3]| -> f32 {
                frames().map(|at| (to_what[at] - from[at]).dot(to[at] - from[at])).sum()
            };
            let share = (along(&exact) / along(to).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            let (main, second) = if share <= 0.5 { (a, b) } else { (b, a) };
            let second = Some((anchors[second].0, share.min(1.0 - share)));
            let error = error(from, to, share);
            if error < best.0 {
                best = (error, Binding { main: anchors[main].0, second });
            }
        }
        best.1
    }

    fn anchor(&self, bone: usize, position: Vec3) -> Anchor {
        Anchor { bone, position: self.bones.all[bone].frame.inverse().transform_point3(position) }
    }

    /// Where each bone alone would hold the vertex, with its weight, the heaviest first. Those
    /// places differ even at rest if the file was saved in a pose other than the one it was bound in.
    fn anchors(&self, position: Vec3, weights: Weights) -> Vec<(Anchor, f32)> {
        let Skeleton { joints, placement, .. } = self.skeleton;
        let rest = |joint: usize| Mat4::from(*placement * joints[joint].rest);
        let blended = weights.iter().fold(Mat4::ZERO, |sum, (joint, own)| sum + rest(joint) * own);
        let bound = Affine3::from_mat4(blended).inverse().transform_point3(position);

        let mut anchors = Vec::<(Anchor, f32)>::new();
        for (joint, weight) in weights.iter() {
            let held = Affine3::from_mat4(rest(joint)).transform_point3(bound);
            let held = if held.distance(position) < self.bones.size { held } else { position };
            let anchor = self.anchor(self.bones.of_node[joints[joint].node], held);
            match anchors.iter_mut().find(|(known, _)| known.bone == anchor.bone) {
                Some((known, sum)) => {
                    *sum += weight;
                    known.position = known.position.lerp(anchor.position, weight / *sum);
                }
                None => anchors.push((anchor, weight)),
            }
        }
        anchors.sort_by(|a, b| b.1.total_cmp(&a.1));
        anchors
    }
}
