//! A file's nodes, the vertices' ties to them, and their animations, as every reader gives them.

use glam::Affine3;

use crate::{Result, Source};

/// Samples a second. Keys at 24, 30 and 60 frames a second all fall on one.
pub const SAMPLE_RATE: f32 = 120.0;
const MAX_SECONDS: f32 = 120.0;
/// The most transforms in one take: 250 nodes for as long as a take may be.
const MAX_SAMPLES: usize = 250 * (MAX_SECONDS * SAMPLE_RATE) as usize;

#[derive(Default)]
pub struct Skeleton {
    pub nodes: Vec<Node>,
    pub joints: Vec<Joint>,
    /// From the file's space to the model's.
    pub placement: Affine3,
}

/// A bone, or any other object of the file.
pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    /// From its space to its parent's, when nothing is animated.
    pub rest: Affine3,
}

/// A node, as the vertices of one mesh follow it.
pub struct Joint {
    pub node: usize,
    /// From that mesh's own space to the file's, when nothing is animated.
    pub rest: Affine3,
}

impl Skeleton {
    /// Adds joints, and gives the index of the first.
    pub fn add_joints(&mut self, joints: impl IntoIterator<Item = Joint>) -> usize {
        let first = self.joints.len();
        self.joints.extend(joints);
        first
    }
}

/// The nodes' indices, each followed by those of its descendants.
pub fn parents_first(nodes: &[Node]) -> Vec<usize> {
    let (mut children, mut pending) = (vec![Vec::new(); nodes.len()], Vec::new());
    for (index, node) in nodes.iter().enumerate().rev() {
        node.parent.map_or(&mut pending, |parent| &mut children[parent]).push(index);
    }
    let mut order = Vec::new();
    while let Some(index) = pending.pop() {
        order.push(index);
        pending.append(&mut children[index]);
    }
    order
}

/// From each node's space to the file's, given the same to its parent's. `order` has parents first.
pub fn in_file_space(
    nodes: &[Node],
    order: &[usize],
    local: impl Fn(usize) -> Affine3,
) -> Vec<Affine3> {
    let mut placed = vec![Affine3::IDENTITY; nodes.len()];
    for &index in order {
        let own = local(index);
        placed[index] = nodes[index].parent.map_or(own, |parent| placed[parent] * own);
    }
    placed
}

/// The four joints that a vertex follows most, each with its share in 255ths.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weights {
    joints: [u16; 4],
    shares: [u8; 4],
}

impl Weights {
    /// As many joints as can be told apart.
    pub const MAX_JOINTS: usize = 1 << 16;

    pub fn rigid(joint: usize) -> Self {
        Self { joints: [joint as u16, 0, 0, 0], shares: [255, 0, 0, 0] }
    }

    /// From indices into [`Skeleton::joints`], with weights that need not sum to 1.
    pub fn of(weighted: impl IntoIterator<Item = (usize, f32)>) -> Self {
        let mut merged = Vec::<(usize, f32)>::new();
        for (joint, weight) in weighted {
            match merged.iter_mut().find(|(known, _)| *known == joint) {
                Some((_, sum)) => *sum += weight,
                None => merged.push((joint, weight)),
            }
        }
        merged.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        merged.truncate(4);
        let total: f32 = merged.iter().map(|(_, weight)| weight).sum();
        let mut made = Self::default();
        for (place, (joint, weight)) in merged.into_iter().enumerate() {
            made.shares[place] = (255.0 * weight / total).round() as u8;
            made.joints[place] = if made.shares[place] > 0 { joint as u16 } else { 0 };
        }
        made
    }

    /// The joints, the heaviest first, with weights that sum to 1.
    pub fn iter(self) -> impl Iterator<Item = (usize, f32)> {
        let total: f32 = self.shares.map(f32::from).iter().sum();
        let used = self.joints.into_iter().zip(self.shares).filter(|&(_, share)| share > 0);
        used.map(move |(joint, share)| (joint.into(), f32::from(share) / total))
    }

    pub fn lerp(self, other: Self, t: f32) -> Self {
        if self == other {
            return self;
        }
        let scaled = |all: Self, by: f32| all.iter().map(move |(joint, own)| (joint, own * by));
        Self::of(scaled(self, 1.0 - t).chain(scaled(other, t)))
    }
}

/// The animations of a file.
pub trait Takes {
    fn nodes(&self) -> &[Node];
    fn names(&self) -> Vec<String>;
    /// Samples the one at this index of [`Takes::names`].
    fn sample(&self, index: usize) -> Result<Take>;
}

/// One animation, sampled evenly from its start to its end.
pub struct Take {
    pub seconds: f32,
    /// At least two.
    pub frames: usize,
    /// For each node that it moves, the transform to its parent's space in each frame.
    pub tracks: Vec<Option<Vec<Affine3>>>,
    /// Whether it also changes morph targets, which the console does not show.
    pub morphs: bool,
}

impl Take {
    /// The times at which to sample an animation that moves this many nodes.
    pub fn times(
        source: &Source,
        name: &str,
        [start, end]: [f32; 2],
        nodes: usize,
    ) -> Result<Vec<f32>> {
        let seconds = end - start;
        if !(0.0..=MAX_SECONDS).contains(&seconds) {
            let message = format!("`{name}` lasts {seconds} s, and the limit is {MAX_SECONDS} s");
            return Err(source.error(message));
        }
        let steps = ((seconds * SAMPLE_RATE).round() as usize).max(1);
        if steps * nodes > MAX_SAMPLES {
            return Err(source.error(format!("`{name}` moves too many nodes for its length")));
        }
        Ok((0..=steps).map(|step| start + seconds * (step as f32 / steps as f32)).collect())
    }

    /// A node's transform to its parent's space.
    pub fn local(&self, nodes: &[Node], node: usize, frame: usize) -> Affine3 {
        self.tracks[node].as_ref().map_or(nodes[node].rest, |track| track[frame])
    }

    /// Keeps the part between two times, which lie within it.
    pub fn trim(&mut self, start: f32, end: f32) {
        let steps = (self.frames - 1) as f32;
        let frame = |time: f32| (time / self.seconds * steps).round() as usize;
        let first = frame(start).min(self.frames - 2);
        let last = frame(end).clamp(first + 1, self.frames - 1);
        for track in self.tracks.iter_mut().flatten() {
            track.truncate(last + 1);
            track.drain(..first);
        }
        (self.seconds, self.frames) = (end - start, last - first + 1);
    }
}
