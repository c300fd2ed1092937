//! Samples the animation stacks of an FBX file.

use std::collections::BTreeSet;

use super::{affine, load};
use crate::mesh::skeleton::{Node, Take, Takes};
use crate::{Result, Source};

pub struct Animations<'a> {
    source: &'a Source<'a>,
    scene: ufbx::SceneRoot,
    nodes: Vec<Node>,
}

impl<'a> Animations<'a> {
    pub fn open(source: &'a Source<'a>) -> Result<Self> {
        let scene = load(source)?;
        Ok(Self { source, nodes: nodes(&scene), scene })
    }

    /// Mixamo writes an empty stack beside the real one.
    fn stacks(&self) -> Vec<&ufbx::AnimStack> {
        let stacks = self.scene.anim_stacks.iter().map(|stack| &**stack);
        stacks.filter(|stack| animated(stack).next().is_some()).collect()
    }
}

/// The file's nodes, each at the index of its `typed_id`.
pub fn nodes(scene: &ufbx::Scene) -> Vec<Node> {
    let nodes = scene.nodes.iter().map(|node| Node {
        name: node.element.name.to_string(),
        parent: node.parent.as_ref().map(|parent| parent.element.typed_id as usize),
        rest: affine(&node.node_to_parent),
    });
    nodes.collect()
}

fn animated(stack: &ufbx::AnimStack) -> impl Iterator<Item = &ufbx::Element> {
    let properties = stack.layers.iter().flat_map(|layer| layer.anim_props.iter());
    let keyed = properties.filter(|it| it.anim_value.curves.iter().any(Option::is_some));
    keyed.map(|property| &*property.element)
}

impl Takes for Animations<'_> {
    fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    fn names(&self) -> Vec<String> {
        self.stacks().iter().map(|stack| stack.element.name.to_string()).collect()
    }

    fn sample(&self, index: usize) -> Result<Take> {
        let stack = self.stacks()[index];
        let of_type = |wanted| animated(stack).filter(move |element| element.type_ == wanted);
        let moved: BTreeSet<_> = of_type(ufbx::ElementType::Node).map(|it| it.typed_id).collect();
        let span = [stack.time_begin as f32, stack.time_end as f32];
        let times = Take::times(self.source, &stack.element.name, span, moved.len())?;

        let tracks = self.scene.nodes.iter().map(|node| {
            let at = |&time: &f32| {
                affine(&ufbx::transform_to_matrix(
                    &node.evaluate_transform(&stack.anim, time.into()),
                ))
            };
            // The library's own nodes follow the scale of others.
            let moves = moved.contains(&node.element.typed_id)
                || node.is_scale_helper
                || node.parent.as_ref().is_some_and(|parent| parent.scale_helper.is_some());
            moves.then(|| times.iter().map(at).collect())
        });
        Ok(Take {
            seconds: span[1] - span[0],
            frames: times.len(),
            tracks: tracks.collect(),
            morphs: of_type(ufbx::ElementType::BlendChannel).next().is_some(),
        })
    }
}
