//! Reads the scene of a glTF or GLB file, or one object in it.

mod accessor;
mod animation;
mod document;
mod material;
mod nodes;
mod places;
mod primitive;
mod schema;

use glam::{Affine3, Mat4};

use self::accessor::Accessor;
pub use self::animation::Animations;
use self::document::Document;
use self::material::Materials;
use self::nodes::{Nodes, compose};
pub use self::places::{Place, places};
use self::primitive::Pose;
use self::schema::{Int, Mesh, Node};
use super::model::Model;
use super::skeleton::Joint;
use super::{MAX_SOURCE_TRIANGLES, Unshown, unknown_object};
use crate::{Result, Source};

pub fn read(source: &Source, unshown: &mut Unshown) -> Result<Model> {
    let document = Document::open(source)?;
    let nodes = Nodes::new(&document)?;
    let mut reader = Reader {
        document: &document,
        materials: Materials::default(),
        model: Model::default(),
        unshown,
    };
    reader.model.skeleton.nodes = nodes.for_skeleton();
    let meshes = &document.root.meshes;

    let scene = nodes.of_scene()?;
    match source.fragment() {
        // A file may hold meshes and no node to place them.
        None if nodes.all.is_empty() => {
            meshes.iter().try_for_each(|mesh| reader.add_unplaced(mesh))?
        }
        None => reader.add_nodes(&nodes, scene)?,
        Some(name) => {
            let mut candidates = scene.into_iter().chain(0..nodes.all.len());
            if let Some(node) = candidates.find(|&n| nodes.all[n].name.as_deref() == Some(name)) {
                reader.add_nodes(&nodes, nodes.below(vec![node]))?;
                reader.model.move_origin_to(nodes.transforms[node].translation);
            } else {
                let mesh = meshes.iter().find(|mesh| mesh.name.as_deref() == Some(name));
                let names = nodes.all.iter().filter_map(|node| node.name.as_deref());
                reader.add_unplaced(mesh.ok_or_else(|| unknown_object(source, names))?)?;
            }
        }
    }
    reader.unshown.animations = !document.root.animations.is_empty();
    reader.materials.declare_rest(&document, &mut reader.model);
    Ok(reader.model)
}

struct Reader<'a> {
    document: &'a Document<'a>,
    materials: Materials,
    model: Model,
    unshown: &'a mut Unshown,
}

impl Reader<'_> {
    fn add_unplaced(&mut self, mesh: &Mesh) -> Result<()> {
        let (transform, morphs) = (Affine3::IDENTITY, &mesh.weights);
        self.add_mesh(mesh, &Pose { transform, joints: &[], own_joint: None, morphs })
    }

    fn add_nodes(&mut self, nodes: &Nodes, chosen: Vec<usize>) -> Result<()> {
        for index in nodes.visible(chosen) {
            let node = &nodes.all[index];
            let Some(mesh) = node.mesh else { continue };
            let mesh = self.document.get(&self.document.root.meshes, mesh)?;
            let joints = node.skin.map(|skin| self.joints(nodes, skin)).transpose()?;
            let joints = joints.unwrap_or_default();
            let matrices: Vec<_> = joints.iter().map(|joint| Mat4::from(joint.rest)).collect();
            let own = Joint { node: index, rest: nodes.transforms[index] };
            let own_joint = Some(self.model.skeleton.add_joints([own].into_iter().chain(joints)));
            let morphs = node.weights.as_ref().unwrap_or(&mesh.weights);
            for instance in self.instances(node)? {
                let transform = nodes.transforms[index] * instance;
                self.add_mesh(mesh, &Pose { transform, joints: &matrices, own_joint, morphs })?;
            }
        }
        Ok(())
    }

    fn add_mesh(&mut self, mesh: &Mesh, pose: &Pose) -> Result<()> {
        mesh.primitives.iter().try_for_each(|primitive| self.add_primitive(primitive, pose))
    }

    /// What each joint of a skin does to the vertices that follow it.
    fn joints(&self, nodes: &Nodes, skin: Int) -> Result<Vec<Joint>> {
        let document = self.document;
        let skin = document.get(&document.root.skins, skin)?;
        let binds = skin.inverse_bind_matrices.map(|it| Accessor::new(document, it)).transpose()?;
        let identity = Mat4::IDENTITY.to_cols_array();
        let joint = |(nth, &node): (usize, &Int)| {
            document.get(nodes.all, node)?;
            let bind = binds.as_ref().map_or(Some(identity), |binds| binds.get(nth, identity));
            let bind = bind.ok_or_else(|| document.damaged("a joint has no bind matrix"))?;
            let bind = Affine3::from_mat4(Mat4::from_cols_array(&bind));
            Ok(Joint { node: node.0, rest: nodes.transforms[node.0] * bind })
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }

    /// The copies of a node's mesh, in the node's space.
    fn instances(&self, node: &Node) -> Result<Vec<Affine3>> {
        let Some(instances) = &node.extensions.instances else {
            return Ok(vec![Affine3::IDENTITY]);
        };
        let part = |name| Accessor::of(self.document, &instances.attributes, name);
        let parts = [part("TRANSLATION")?, part("ROTATION")?, part("SCALE")?];
        let count = parts.iter().flatten().map(|part| part.count).min().unwrap_or(1);
        if count > MAX_SOURCE_TRIANGLES {
            return Err(self.document.source.error(Model::too_many_triangles()));
        }
        let [translations, rotations, scales] = parts.each_ref().map(Option::as_ref);
        let instance = |n| {
            compose(
                translations.and_then(|it| it.get(n, [0.0; 3])).unwrap_or_default(),
                rotations.and_then(|it| it.get(n, [0.0; 4])),
                scales.and_then(|it| it.get(n, [1.0; 3])),
            )
        };
        Ok((0..count).map(instance).collect())
    }
}
