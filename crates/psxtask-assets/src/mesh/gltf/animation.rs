//! Samples the animations of a glTF file.

use std::collections::BTreeMap;

use glam::{Affine3, Quat, Vec4};

use super::accessor::Accessor;
use super::document::Document;
use super::nodes::{Nodes, compose};
use super::schema::{self, Interpolation, Path};
use crate::mesh::skeleton::{Node, Take, Takes};
use crate::{Result, Source};

/// Far more than one for each frame of the longest clip.
const MAX_KEYS: usize = 1 << 20;

pub struct Animations<'a> {
    document: Document<'a>,
    nodes: Vec<Node>,
}

impl<'a> Animations<'a> {
    pub fn open(source: &'a Source<'a>) -> Result<Self> {
        let document = Document::open(source)?;
        let nodes = Nodes::new(&document)?.for_skeleton();
        Ok(Self { document, nodes })
    }
}

impl Takes for Animations<'_> {
    fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    fn names(&self) -> Vec<String> {
        let name = |(index, animation): (usize, &schema::Animation)| match &animation.name {
            Some(name) if !name.is_empty() => name.clone(),
            _ => format!("animation_{index}"),
        };
        self.document.root.animations.iter().enumerate().map(name).collect()
    }

    fn sample(&self, index: usize) -> Result<Take> {
        let (document, root) = (&self.document, &self.document.root);
        let animation = &root.animations[index];
        let (mut curves, mut morphs) = (BTreeMap::<_, Vec<_>>::new(), false);
        let (mut start, mut end) = (f32::MAX, f32::MIN);
        for channel in &animation.channels {
            let Some(node) = channel.target.node else { continue };
            document.get(&root.nodes, node)?;
            let curve = Curve::read(document, document.get(&animation.samplers, channel.sampler)?)?;
            start = start.min(curve.times[0]);
            end = end.max(curve.times[curve.times.len() - 1]);
            match channel.target.path {
                Path::Weights => morphs = true,
                Path::Other => {}
                path => curves.entry(node.0).or_default().push((path, curve)),
            }
        }

        // Blender's first frame is at a 24th of a second, and a loop must not pause before it.
        let span = if start <= end { [start, end] } else { [0.0; 2] };
        let times = Take::times(document.source, &self.names()[index], span, curves.len())?;
        let mut tracks = vec![None; root.nodes.len()];
        for (node, curves) in curves {
            let at = |&time: &f32| transform(&root.nodes[node], &curves, time);
            tracks[node] = Some(times.iter().map(at).collect());
        }
        Ok(Take { seconds: span[1] - span[0], frames: times.len(), tracks, morphs })
    }
}

fn transform(node: &schema::Node, curves: &[(Path, Curve)], time: f32) -> Affine3 {
    let (mut translation, mut rotation, mut scale) = (node.translation, node.rotation, node.scale);
    for (path, curve) in curves {
        let value = curve.at(time, *path == Path::Rotation);
        match path {
            Path::Translation => translation = value.truncate().into(),
            Path::Rotation => rotation = Some(value.into()),
            _ => scale = Some(value.truncate().into()),
        }
    }
    compose(translation, rotation, scale)
}

struct Curve {
    /// At least one, in order.
    times: Vec<f32>,
    /// One for each time or, in a spline, three: a tangent, the value, and a tangent.
    values: Vec<Vec4>,
    interpolation: Interpolation,
}

impl Curve {
    fn read(document: &Document, sampler: &schema::AnimationSampler) -> Result<Self> {
        let input = Accessor::new(document, sampler.input)?;
        let output = Accessor::new(document, sampler.output)?;
        let interpolation = sampler.interpolation;
        let per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if !(1..=MAX_KEYS).contains(&input.count) || output.count < per_key * input.count {
            return Err(document.damaged("an animation's times and values do not match"));
        }
        let times = (0..input.count).filter_map(|key| Some(input.get(key, [0.0])?[0]));
        let values = (0..per_key * input.count).filter_map(|key| output.get(key, [0.0; 4]));
        let (times, values): (Vec<_>, _) = (times.collect(), values.map(Vec4::from).collect());
        if !times.is_sorted() {
            return Err(document.damaged("an animation's keys are out of order"));
        }
        Ok(Self { times, values, interpolation })
    }

    fn at(&self, time: f32, is_rotation: bool) -> Vec4 {
        /// A step is taken by a sample that rounding has left just short of it.
        const SLACK: f32 = 1e-4;
        let is_spline = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| self.values[if is_spline { 3 * key + 1 } else { key }];
        let next = self.times.partition_point(|&key| key <= time + SLACK);
        if next == 0 || next == self.times.len() {
            return value(next.saturating_sub(1));
        }
        let span = self.times[next] - self.times[next - 1];
        let (from, to, t) = (value(next - 1), value(next), (time - self.times[next - 1]) / span);
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if is_rotation => {
                let unit = |parts: Vec4| Quat::from_vec4(parts.normalize_or(Vec4::W));
                unit(from).slerp(unit(to), t).into()
            }
            Interpolation::Linear => from.lerp(to, t),
            Interpolation::CubicSpline => {
                let (leaving, arriving) = (self.values[3 * next - 1], self.values[3 * next]);
                let tangents = (leaving * (1.0 - t) - arriving * t) * (span * t * (1.0 - t));
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + tangents
            }
        }
    }
}
