//! Reads the scene of a glTF or GLB file.

mod document;
mod material;

use ::gltf::json::Node;
use ::gltf::json::mesh::{Mode, Primitive, Semantic};
use ::gltf::json::validation::Checked::Valid;
use glam::{Affine3, EulerRot, Mat3, Mat4, Quat, Vec3};

use self::document::{Accessor, Document};
use self::material::{Look, Looks};
use super::model::{Corner, Empty, Model, Triangle, displayed};
use crate::{Result, Source};

pub fn read(source: &Source) -> Result<Model> {
    let document = Document::open(source)?;
    let mut model = Model::default();
    let mut looks = Looks::default();
    for (node, transform) in placed_nodes(&document)? {
        let Some(mesh) = node.mesh else { continue };
        for primitive in &document.get(mesh)?.primitives {
            let look = looks.get(primitive.material, &document, &mut model)?;
            add_primitive(&document, primitive, &transform, &look, &mut model)?;
        }
    }
    Ok(model)
}

pub fn empties(source: &Source) -> Result<Vec<Empty>> {
    let document = Document::open(source)?;
    let joints = document.root.skins.iter().flat_map(|skin| &skin.joints);
    let mut bones: Vec<*const Node> = Vec::new();
    for &joint in joints {
        bones.push(document.get(joint)?);
    }
    bones.sort_unstable();

    let mut empties = Vec::new();
    for (node, transform) in placed_nodes(&document)? {
        let is_bone = bones.binary_search(&std::ptr::from_ref(node)).is_ok();
        let (Some(name), None, None, false) = (&node.name, node.mesh, node.camera, is_bone) else {
            continue;
        };
        let (scale, turn, _) = transform.to_scale_rotation_translation();
        let (yaw, pitch, roll) = turn.to_euler(EulerRot::YXZ);
        let rotation = [pitch, yaw, roll].map(f32::to_degrees);
        let (position, scale) = (transform.translation.to_array(), scale.to_array());
        if !position.iter().chain(&scale).all(|value| value.is_finite()) {
            return Err(source.error(format!("the transform of `{name}` is not finite")));
        }
        empties.push(Empty { name: name.clone(), position, rotation, scale });
    }
    Ok(empties)
}

/// The nodes of the file's scene, parents first, each with its transform into the file's space.
fn placed_nodes<'a>(document: &'a Document) -> Result<Vec<(&'a Node, Affine3)>> {
    let scene = match document.root.scene {
        Some(index) => Some(document.get(index)?),
        None => document.root.scenes.first(),
    };
    let scene = scene.ok_or_else(|| document.source.error("the file holds no scene"))?;

    let mut placed = Vec::new();
    let mut seen = vec![false; document.root.nodes.len()];
    let mut pending: Vec<_> = scene.nodes.iter().rev().map(|&i| (i, Affine3::IDENTITY)).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = document.get(index)?;
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(document.damaged(format!("node {index} has more than one parent")));
        }
        let transform = parent * local_transform(node);
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
        placed.push((node, transform));
    }
    Ok(placed)
}

fn local_transform(node: &Node) -> Affine3 {
    node.matrix.map(|matrix| Affine3::from_mat4(Mat4::from_cols_array(&matrix))).unwrap_or_else(
        || {
            let rotation = node.rotation.unwrap_or_default().0;
            Affine3::from_scale_rotation_translation(
                node.scale.unwrap_or([1.0; 3]).into(),
                Quat::from_array(rotation),
                node.translation.unwrap_or_default().into(),
            )
        },
    )
}

fn add_primitive(
    document: &Document,
    primitive: &Primitive,
    transform: &Affine3,
    look: &Look,
    model: &mut Model,
) -> Result<()> {
    let attribute = |semantic| {
        let index = primitive.attributes.get(&Valid(semantic));
        index.map(|&index| document.accessor(index)).transpose()
    };
    let Some(positions) = attribute(Semantic::Positions)? else { return Ok(()) };
    let normals = attribute(Semantic::Normals)?;
    let colors = attribute(Semantic::Colors(0))?;
    let uvs = attribute(Semantic::TexCoords(look.uv_set))?;
    let indices = primitive.indices.map(|index| document.accessor(index)).transpose()?;

    let for_normals: Mat3 = transform.matrix3.inverse().transpose();
    let corner = |nth: usize| -> Option<Corner> {
        let index = indices.as_ref().map_or(Some(nth), |indices| indices.index(nth))?;
        let read_or = |accessor: &Option<Accessor>, default| {
            accessor.as_ref().map_or(Some(default), |accessor| accessor.vector(index))
        };
        Some(Corner {
            position: transform.transform_point3(positions.vector(index)?),
            normal: for_normals * read_or(&normals, Vec3::ZERO)?,
            color: displayed(read_or(&colors, Vec3::ONE)? * look.color),
            uv: look.place_texture(read_or(&uvs, Vec3::ZERO)?),
        })
    };

    let count = indices.as_ref().unwrap_or(&positions).count;
    let (triangles, nths): (usize, fn(usize) -> [usize; 3]) = match primitive.mode {
        Valid(Mode::Triangles) => (count / 3, |i| [3 * i, 3 * i + 1, 3 * i + 2]),
        Valid(Mode::TriangleStrip) => {
            (count.saturating_sub(2), |i| [i, i + 1 + i % 2, i + 2 - i % 2])
        }
        Valid(Mode::TriangleFan) => (count.saturating_sub(2), |i| [0, i + 1, i + 2]),
        // Loose points and edges have no surface to draw.
        _ => return Ok(()),
    };
    for triangle in 0..triangles {
        let [Some(a), Some(b), Some(c)] = nths(triangle).map(corner) else {
            return Err(document.damaged("a triangle names a vertex that does not exist"));
        };
        let corners = if transform.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
        let triangle = Triangle { corners, material: look.material, pivot: transform.translation };
        model.push(triangle).map_err(|cause| document.source.error(cause))?;
    }
    Ok(())
}
