//! The tree of a glTF file's nodes.

use glam::{Affine3, Mat4, Quat};

use super::document::Document;
use super::schema::{Int, Node};
use crate::Result;
use crate::mesh::skeleton;

pub struct Nodes<'a> {
    document: &'a Document<'a>,
    pub all: &'a [Node],
    pub parents: Vec<Option<usize>>,
    /// From each node's space to the file's.
    pub transforms: Vec<Affine3>,
}

impl<'a> Nodes<'a> {
    pub fn new(document: &'a Document) -> Result<Self> {
        let all = &document.root.nodes;
        let mut parents = vec![None; all.len()];
        for (parent, node) in all.iter().enumerate() {
            for &child in &node.children {
                document.get(all, child)?;
                if parents[child.0].replace(parent).is_some() {
                    return Err(document.damaged(format!("node {child} has more than one parent")));
                }
            }
        }

        let mut nodes =
            Self { document, all, parents, transforms: all.iter().map(local).collect() };
        let order = nodes.below(nodes.roots());
        if order.len() < all.len() {
            return Err(document.damaged("a node is its own ancestor"));
        }
        for node in order {
            if let Some(parent) = nodes.parents[node] {
                nodes.transforms[node] = nodes.transforms[parent] * nodes.transforms[node];
            }
        }
        Ok(nodes)
    }

    /// The nodes of the default scene, or else of the first that has any, or else of the file.
    pub fn of_scene(&self) -> Result<Vec<usize>> {
        let root = &self.document.root;
        let scene = match root.scene {
            Some(index) => Some(self.document.get(&root.scenes, index)?),
            None => root.scenes.iter().find(|scene| !scene.nodes.is_empty()),
        };
        let Some(scene) = scene else { return Ok(self.below(self.roots())) };
        let checked = |&index: &Int| self.document.get(self.all, index).map(|_| index.0);
        Ok(self.below(scene.nodes.iter().map(checked).collect::<Result<_>>()?))
    }

    /// These nodes and their descendants, each once, parents first.
    pub fn below(&self, mut pending: Vec<usize>) -> Vec<usize> {
        let mut seen = vec![false; self.all.len()];
        let mut found = Vec::new();
        pending.reverse();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut seen[node], true) {
                found.push(node);
                pending.extend(self.all[node].children.iter().rev().map(|child| child.0));
            }
        }
        found
    }

    /// Those of `nodes`, given parents first, that neither they nor one among them hides.
    pub fn visible(&self, mut nodes: Vec<usize>) -> Vec<usize> {
        let mut hidden = vec![false; self.all.len()];
        nodes.retain(|&node| {
            let visibility = self.all[node].extensions.visibility.as_ref();
            hidden[node] = visibility.is_some_and(|it| it.visible == Some(false))
                || self.parents[node].is_some_and(|parent| hidden[parent]);
            !hidden[node]
        });
        nodes
    }

    pub fn for_skeleton(&self) -> Vec<skeleton::Node> {
        let nodes = self.all.iter().zip(&self.parents).map(|(node, &parent)| skeleton::Node {
            name: node.name.clone().unwrap_or_default(),
            parent,
            rest: local(node),
        });
        nodes.collect()
    }

    fn roots(&self) -> Vec<usize> {
        (0..self.all.len()).filter(|&node| self.parents[node].is_none()).collect()
    }
}

fn local(node: &Node) -> Affine3 {
    match &node.matrix {
        Some(columns) => Affine3::from_mat4(Mat4::from_cols_array(columns)),
        None => compose(node.translation, node.rotation, node.scale),
    }
}

/// A transform from its parts, as nodes and instances give them.
pub fn compose(
    translation: [f32; 3],
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Affine3 {
    let rotation = rotation.and_then(|parts| glam::Vec4::from(parts).try_normalize());
    let rotation = rotation.map_or(Quat::IDENTITY, Quat::from_vec4);
    Affine3::from_scale_rotation_translation(
        scale.unwrap_or([1.0; 3]).into(),
        rotation,
        translation.into(),
    )
}
