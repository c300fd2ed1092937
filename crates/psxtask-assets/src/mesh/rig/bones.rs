//! Reduces a file's nodes to the bones that move something or that the game names.
//!
//! A bone's space is in metres and has its node's axes, whatever scale or mirror the file gives it.

use std::collections::BTreeMap;

use glam::{Affine3, Mat3, Vec3};

use super::clips::Clip;
use crate::mesh::bounds::Bounds;
use crate::mesh::model::{Corner, Model};
use crate::mesh::skeleton::{Node, Skeleton, Take, in_file_space, parents_first};

pub struct Bones {
    /// Parents come first. The first is the model itself, which holds what no clip moves.
    pub all: Vec<Bone>,
    /// The bone that each node moves with.
    pub of_node: Vec<usize>,
    /// The longest side of the box around the vertices that move.
    pub size: f32,
}

#[derive(Default)]
pub struct Bone {
    pub parent: usize,
    /// From its space to the model's, at rest.
    pub frame: Affine3,
    /// In its space, the box around what it carries itself.
    pub load: Option<Bounds>,
    /// The same without the vertices that only lean towards it.
    core: Option<Bounds>,
    /// How many corners of triangles it and its descendants carry.
    pub corners: usize,
    /// Whether the game names it, and so may hang something on it.
    pub is_named: bool,
    pub is_upper_body: bool,
    node: usize,
    /// These turn the node's transform into the bone's.
    before: Affine3,
    after: Affine3,
}

impl Bones {
    /// `named` are nodes to keep whether or not they move.
    pub fn choose(
        model: &Model,
        clips: &[Clip],
        named: &[usize],
        upper_body: Option<usize>,
    ) -> Self {
        let Skeleton { nodes, joints, placement } = &model.skeleton;
        let order = parents_first(nodes);
        let mut rest = in_file_space(nodes, &order, |node| nodes[node].rest);
        rest.iter_mut().for_each(|transform| *transform = *placement * *transform);
        let corners = || model.triangles.iter().flat_map(|triangle| &triangle.corners);

        let mut is_needed = vec![false; nodes.len()];
        let followed = corners().flat_map(|it| it.weights.iter()).map(|(at, _)| joints[at].node);
        followed.chain(named.iter().copied()).for_each(|node| is_needed[node] = true);
        for &node in order.iter().rev() {
            if let Some(parent) = nodes[node].parent {
                is_needed[parent] |= is_needed[node];
            }
        }

        let mut bones =
            Self { all: vec![Bone::default()], of_node: vec![0; nodes.len()], size: 0.0 };
        let mut is_upper = vec![false; nodes.len()];
        for node in order {
            let above = nodes[node].parent.map_or(*placement, |parent| rest[parent]);
            let parent = nodes[node].parent.map_or(0, |parent| bones.of_node[parent]);
            is_upper[node] =
                upper_body == Some(node) || nodes[node].parent.is_some_and(|it| is_upper[it]);
            bones.of_node[node] = parent;
            let is_named = named.contains(&node);
            if is_named || is_needed[node] && moves(nodes, node, &above, clips) {
                let frame = upright(&rest[node]);
                let after = rest[node].inverse() * frame;
                bones.of_node[node] = bones.all.len();
                bones.all.push(Bone {
                    parent,
                    frame,
                    is_named,
                    is_upper_body: is_upper[node],
                    node,
                    before: bones.all[parent].frame.inverse() * above,
                    after: if after.is_finite() { after } else { Affine3::IDENTITY },
                    ..Bone::default()
                });
            }
        }
        bones.weigh(&model.skeleton, corners());
        bones
    }

    fn weigh<'a>(&mut self, skeleton: &Skeleton, corners: impl Iterator<Item = &'a Corner>) {
        let mut carried = BTreeMap::<_, Vec<_>>::new();
        for corner in corners {
            for (joint, weight) in corner.weights.iter() {
                let bone = self.of_node[skeleton.joints[joint].node];
                carried.entry(bone).or_default().push((corner.position, weight));
            }
        }
        let moving = if carried.keys().any(|&bone| bone != 0) { 1 } else { 0 };
        let moving = carried.range(moving..).flat_map(|(_, points)| points).map(|it| it.0);
        self.size = Bounds::of(moving).size().max_element().max(0.001);
        for (index, points) in carried {
            let bone = &mut self.all[index];
            let to_bone = bone.frame.inverse();
            let around = |least: f32| {
                let points = points.iter().filter(move |(_, weight)| *weight >= least);
                let points = points.map(|&(at, _)| to_bone.transform_point3(at));
                points.clone().next().map(|_| Bounds::of(points))
            };
            (bone.load, bone.core) = (around(0.0), around(0.25));
            bone.corners = points.len();
        }
        for index in (1..self.all.len()).rev() {
            let Bone { parent, corners, .. } = self.all[index];
            self.all[parent].corners += corners;
        }
    }

    /// From each bone's space to its parent's, in each frame of a take.
    pub fn frames(&self, nodes: &[Node], take: &Take) -> Vec<Vec<Affine3>> {
        let pose = |frame| {
            let local =
                |bone: &Bone| bone.before * take.local(nodes, bone.node, frame) * bone.after;
            [Affine3::IDENTITY].into_iter().chain(self.all[1..].iter().map(local)).collect()
        };
        (0..take.frames).map(pose).collect()
    }

    /// From each bone's space to its parent's, at rest.
    pub fn rest(&self) -> Vec<Affine3> {
        self.all.iter().map(|bone| self.all[bone.parent].frame.inverse() * bone.frame).collect()
    }

    /// From each bone's space to the model's, given the same to its parent's.
    pub fn in_model_space(&self, mut pose: Vec<Affine3>) -> Vec<Affine3> {
        for (index, bone) in self.all.iter().enumerate().skip(1) {
            pose[index] = pose[bone.parent] * pose[index];
        }
        pose
    }

    /// Points in a bone's space that show how far it is from where it should be: the corners of its
    /// core, and the tips of what a game may hang on it.
    pub fn probes(&self, bone: &Bone) -> Vec<Vec3> {
        let tips = Vec3::AXES.map(|axis| axis * self.size / 2.0).into_iter();
        let corners = bone.core.iter().flat_map(|core| core.corners());
        corners.chain(tips.filter(|_| bone.is_named)).collect()
    }
}

/// Exporters write keys for every bone, also for those that keep still.
fn moves(nodes: &[Node], node: usize, above: &Affine3, clips: &[Clip]) -> bool {
    let rest = nodes[node].rest;
    let slack = 1e-4 * rest.matrix3.x_axis.length();
    let mut samples = clips.iter().filter_map(|clip| clip.take.tracks[node].as_ref()).flatten();
    samples.any(|sample| {
        !sample.is_finite()
            || !sample.matrix3.abs_diff_eq(rest.matrix3, slack)
            || above.transform_vector3(sample.translation - rest.translation).length() > 1e-4
    })
}

/// The transform with no scale, shear or mirror. Y keeps its direction, as bones point along it.
fn upright(transform: &Affine3) -> Affine3 {
    let y = transform.matrix3.y_axis.normalize_or(Vec3::Y);
    let z = transform.matrix3.x_axis.cross(y).normalize_or(y.any_orthonormal_vector());
    Affine3::from_mat3_translation(Mat3::from_cols(y.cross(z), y, z), transform.translation)
}
