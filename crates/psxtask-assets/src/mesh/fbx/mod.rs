//! Reads an FBX file, binary or text, or one object in it.

mod animation;

use std::collections::HashMap;

use glam::{Affine3, Vec3};

pub use self::animation::Animations;
use super::model::{
    Corner, Image, Material, Model, Opacity, Sides, Triangle, Wrap, displayed, normal_matrix,
};
use super::skeleton::{Joint, Weights};
use super::{Unshown, unknown_object};
use crate::texture::Alpha;
use crate::{Result, Source};

/// Bounds what a small file that claims huge arrays can make the library allocate.
const MAX_MEMORY: usize = 2 << 30;

pub fn read(source: &Source, unshown: &mut Unshown) -> Result<Model> {
    let scene = load(source)?;
    let top: &ufbx::Node = match source.fragment() {
        None => &scene.root_node,
        Some(name) => {
            let mut nodes = scene.nodes.iter().filter(|node| !node.is_root);
            let names = nodes.clone().map(|node| &*node.element.name);
            nodes
                .find(|node| node.element.name == name)
                .ok_or_else(|| unknown_object(source, names))?
        }
    };

    let mut reader = Reader { source, model: Model::default(), looks: HashMap::new(), unshown };
    reader.model.skeleton.nodes = animation::nodes(&scene);
    let mut pending = vec![top];
    while let Some(node) = pending.pop() {
        // An object that is asked for by name is shown even if the file hides it.
        if let Some(mesh) = node.mesh.as_ref().filter(|_| node.visible || std::ptr::eq(node, top)) {
            reader.add_mesh(node, mesh).map_err(|cause| source.error(cause))?;
        }
        pending.extend(node.children.iter().rev().map(|child| &**child));
    }
    reader.unshown.animations = !scene.anim_curves.is_empty();

    let mut model = reader.model;
    model.move_origin_to(affine(&top.node_to_world).translation);
    // Settings may name a material that no face has.
    let names = scene.materials.iter().map(|material| material.element.name.to_string());
    model.materials.extend(names.map(|name| Material { name, ..Material::default() }));
    Ok(model)
}

fn load(source: &Source) -> Result<ufbx::SceneRoot> {
    let allocator = || ufbx::AllocatorOpts { memory_limit: MAX_MEMORY, ..Default::default() };
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        evaluate_skinning: true,
        // So that every node's transform is its parent's times its own, as on the console.
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ..Default::default()
    };
    let bytes = source.bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&source.bytes);
    ufbx::load_memory(bytes, options).map_err(|cause| {
        source.error(format!("the file is damaged or is not FBX: {}", cause.description))
    })
}

/// What a material does to the corners that use it.
#[derive(Clone, Copy)]
struct Look<'a> {
    /// An index into [`Model::materials`].
    material: usize,
    color: Vec3,
    texture: Option<&'a ufbx::Texture>,
}

struct Reader<'a> {
    source: &'a Source<'a>,
    model: Model,
    /// By the material's number in the file.
    looks: HashMap<Option<u32>, Look<'a>>,
    unshown: &'a mut Unshown,
}

impl<'a> Reader<'a> {
    fn add_mesh(&mut self, node: &'a ufbx::Node, mesh: &ufbx::Mesh) -> Result<(), String> {
        self.model.make_room(mesh.num_triangles)?;
        self.unshown.lines |= mesh.num_line_faces + mesh.num_point_faces > 0;
        // A skin's joints have already placed its vertices.
        let transform =
            if mesh.skinned_is_local { affine(&node.geometry_to_world) } else { Affine3::IDENTITY };
        let for_normals = normal_matrix(transform.matrix3);
        let is_mirrored = affine(&node.geometry_to_world).matrix3.determinant() < 0.0;
        let pivot = affine(&node.node_to_world).translation;
        let weights = self.weights(node, mesh);

        let mut indices = vec![0; 3 * mesh.max_face_triangles];
        for (nth, &face) in mesh.faces.iter().enumerate() {
            let slot = mesh.face_material.get(nth).map_or(0, |&slot| slot as usize);
            let look = self.look(node.materials.get(slot).map(|material| &**material));
            let set =
                look.texture.and_then(|it| mesh.uv_sets.iter().find(|set| *set.name == *it.uv_set));
            let uvs = set.map_or(&mesh.vertex_uv, |set| &set.vertex_uv);
            let corner = |index: u32| {
                let index = index as usize;
                let mut corner = Corner { color: look.color, ..Corner::default() };
                corner.weights = weights[mesh.vertex_indices[index] as usize];
                corner.position = transform.transform_point3(vector(mesh.skinned_position[index]));
                if mesh.skinned_normal.exists {
                    corner.normal = for_normals * vector(mesh.skinned_normal[index]);
                }
                if mesh.vertex_color.exists {
                    corner.color *= rgb(mesh.vertex_color[index]).clamp(Vec3::ZERO, Vec3::ONE);
                }
                if uvs.exists {
                    let uv = Vec3::new(uvs[index].x as f32, uvs[index].y as f32, 0.0);
                    let uv = look
                        .texture
                        .map_or(uv, |it| affine(&it.texture_to_uv).transform_point3(uv));
                    corner.uv = [uv.x, 1.0 - uv.y];
                }
                corner
            };
            let count = mesh.triangulate_face(&mut indices, face) as usize;
            for &[a, b, c] in &indices.as_chunks().0[..count] {
                let corners = if is_mirrored { [a, c, b] } else { [a, b, c] }.map(corner);
                self.model.triangles.push(Triangle { corners, material: look.material, pivot });
            }
        }
        Ok(())
    }

    /// What each vertex of a mesh follows: the bones of its skin, or else its node.
    fn weights(&mut self, node: &ufbx::Node, mesh: &ufbx::Mesh) -> Vec<Weights> {
        let joint = |node: &ufbx::Node, to_world: &ufbx::Matrix| Joint {
            node: node.element.typed_id as usize,
            rest: affine(to_world),
        };
        let skeleton = &mut self.model.skeleton;
        let own = skeleton.add_joints([joint(node, &node.geometry_to_world)]);
        let mut all = vec![Weights::rigid(own); mesh.num_vertices];
        let Some(skin) = mesh.skin_deformers.first() else { return all };
        let first = skeleton.add_joints(skin.clusters.iter().map(|cluster| {
            joint(cluster.bone_node.as_deref().unwrap_or(node), &cluster.geometry_to_world)
        }));
        for (weights, vertex) in all.iter_mut().zip(skin.vertices.iter()) {
            let listed = skin.weights.iter().skip(vertex.weight_begin as usize);
            let listed = listed.take(vertex.num_weights as usize).filter(|it| it.weight > 0.0);
            let found =
                Weights::of(listed.map(|it| (first + it.cluster_index as usize, it.weight as f32)));
            if found != Weights::default() {
                *weights = found;
            }
        }
        all
    }

    fn look(&mut self, file: Option<&'a ufbx::Material>) -> Look<'a> {
        let key = file.map(|file| file.element.typed_id);
        if let Some(&known) = self.looks.get(&key) {
            return known;
        }
        // The format does not say, and Blender shows both sides.
        let mut material = Material { sides: Sides::BothIfOpen, ..Material::default() };
        let mut look =
            Look { material: self.model.materials.len(), color: Vec3::ONE, texture: None };
        if let Some(file) = file {
            self.read_material(file, &mut material, &mut look);
        }
        self.model.materials.push(material);
        self.looks.insert(key, look);
        look
    }

    fn read_material(
        &mut self,
        file: &'a ufbx::Material,
        material: &mut Material,
        look: &mut Look<'a>,
    ) {
        let (pbr, fbx) = (&file.pbr, &file.fbx);
        material.name = file.element.name.to_string();
        let texture = pbr.base_color.texture.as_ref().and_then(|it| it.file_textures.first());
        material.image = texture.and_then(|texture| self.image(texture, &material.name));
        if let Some(texture) = texture.filter(|_| material.image.is_some()) {
            look.texture = Some(texture);
            material.wrap = [texture.wrap_u, texture.wrap_v]
                .map(|mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
        } else if pbr.base_color.has_value {
            look.color = displayed(rgb(pbr.base_color.value_vec4));
        }

        let emission = rgb(pbr.emission_color.value_vec4) * pbr.emission_factor.value_vec4.x as f32;
        if look.color == Vec3::ZERO && emission != Vec3::ZERO {
            (look.color, material.unlit) = (displayed(emission), true);
        } else {
            material.emission = emission.max_element();
        }

        let has_texture = |map: &ufbx::MaterialMap| map.texture.is_some();
        let opacity_maps = [&fbx.transparency_factor, &fbx.transparency_color, &pbr.opacity];
        if opacity_maps.into_iter().any(has_texture) {
            material.alpha = Alpha::Graded;
        } else {
            material.alpha = Alpha::OPAQUE;
            material.set_opacity(Opacity::of(opacity(file)));
        }
        let surface_maps =
            [&pbr.normal_map, &pbr.roughness, &pbr.metalness, &pbr.specular_color, &fbx.bump];
        self.unshown.surface_maps |= surface_maps.into_iter().any(has_texture);
    }

    fn image(&mut self, texture: &ufbx::Texture, material: &str) -> Option<usize> {
        let paths = [&*texture.relative_filename, &*texture.absolute_filename];
        let written = paths.into_iter().find(|path| !path.is_empty()).unwrap_or_default();
        let image = if texture.content.is_empty() {
            let Some(path) = paths.into_iter().find_map(|path| self.source.find(path)) else {
                let message =
                    format!("there is no image `{written}`, so `{material}` does without it");
                self.source.warn(self.source.error(message));
                return None;
            };
            Image::File(path)
        } else {
            let name = written.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
            Image::Embedded { name, bytes: texture.content[..].into() }
        };
        Some(self.model.add_image(image))
    }
}

/// Exporters disagree on what the transparency's factor and colour mean, and most also write
/// `Opacity`, on which they agree.
fn opacity(file: &ufbx::Material) -> f32 {
    let own = file.element.props.props.iter().find(|property| property.name == "Opacity");
    let (factor, color) = (&file.fbx.transparency_factor, &file.fbx.transparency_color);
    match own {
        _ if file.pbr.opacity.has_value => file.pbr.opacity.value_vec4.x as f32,
        Some(opacity) => opacity.value_vec4.x as f32,
        None => 1.0 - factor.value_vec4.x as f32 * rgb(color.value_vec4).element_sum() / 3.0,
    }
}

fn vector(value: ufbx::Vec3) -> Vec3 {
    Vec3::new(value.x as f32, value.y as f32, value.z as f32)
}

fn rgb(value: ufbx::Vec4) -> Vec3 {
    Vec3::new(value.x as f32, value.y as f32, value.z as f32)
}

fn affine(m: &ufbx::Matrix) -> Affine3 {
    let columns =
        [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3::from_cols_array(&columns.map(|value| value as f32))
}
