//! Reduces a model to `max_triangles`, by collapsing the edges that change its look the least.

use std::collections::HashMap;

use glam::Vec3;
use meshopt::{SimplifyOptions, SimplifyVertex};

use super::bounds::{Bounds, key};
use super::geometry::groups::Groups;
use super::model::{Corner, Model, Sides, Triangle};
use super::skeleton::{Skeleton, in_file_space, parents_first};

/// How far the surface may move, as a share of the model's size, for the sake of keeping the edges
/// between materials and between parts of a texture.
const MAX_ERROR_WITH_SEAMS: f32 = 0.02;
/// What a change in each number of a normal, a colour, a `uv` and the place of a vertex's joints
/// counts for, beside one in position. The last keeps the vertices at which a limb bends.
const WEIGHTS: [f32; 11] = [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.5, 0.5, 0.5];

/// The triangles of a model that would not fit in a frame, if its settings give no number.
pub const DEFAULT_LIMIT: usize = 3000;
/// About as many textured triangles as a frame holds, less some for cutting.
const FRAME_TRIANGLES: usize = 4000;
/// A model no wider than this, in metres, is a figure or a prop, and is usually seen whole.
const MAX_PROP_SIZE: f32 = 4.0;

/// Whether drawing the model would leave some of it out.
pub fn overfills_a_frame(model: &Model) -> bool {
    let is_two_sided = |it: &&Triangle| model.materials[it.material].sides == Sides::Both;
    // Half of the others face away.
    let drawn = (model.triangles.len() + model.triangles.iter().filter(is_two_sided).count()) / 2;
    let size = Bounds::of(model.triangles.iter().flat_map(Triangle::positions)).size();
    drawn > FRAME_TRIANGLES && size.max_element() <= MAX_PROP_SIZE
}

/// Leaves at most `limit` visible triangles.
pub fn simplify(model: &mut Model, limit: usize) -> Result<(), String> {
    let (invisible, visible): (Vec<Triangle>, Vec<Triangle>) =
        model.triangles.iter().partition(|it| model.materials[it.material].invisible);
    if visible.len() <= limit {
        return Ok(());
    }
    let mesh = Indexed::new(&visible, model);
    let indices = mesh.reduce(3 * limit, &joint_places(model));
    model.triangles = indices.as_chunks().0.iter().map(|&corners| mesh.triangle(corners)).collect();
    model
        .validate()
        .map_err(|_| format!("`max_triangles = {limit}` leaves nothing of the mesh"))?;
    model.triangles.extend(invisible);
    Ok(())
}

/// Where each joint is, in units of the model's size.
fn joint_places(model: &Model) -> Vec<Vec3> {
    let Skeleton { nodes, joints, placement } = &model.skeleton;
    let size =
        Bounds::of(model.triangles.iter().flat_map(Triangle::positions)).size().max_element();
    let rest = in_file_space(nodes, &parents_first(nodes), |node| nodes[node].rest);
    joints.iter().map(|it| placement.transform_point3(rest[it.node].translation) / size).collect()
}

#[derive(Clone, Copy)]
struct Vertex {
    /// Its normal is zero if its faces are flat, so that they can share it.
    corner: Corner,
    material: usize,
    pivot: Vec3,
    /// Faces are in one patch if their material, colours and texture run on from one to the next.
    patch: usize,
}

struct Indexed {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// The vertices at each position.
    at: HashMap<[u32; 3], Vec<usize>>,
}

impl Indexed {
    fn new(triangles: &[Triangle], model: &Model) -> Self {
        let mut mesh = Self { vertices: Vec::new(), indices: Vec::new(), at: HashMap::new() };
        let mut patches = Groups::new(triangles.len());
        let (mut numbers, mut first_with) = (HashMap::new(), HashMap::new());
        for (index, triangle) in triangles.iter().enumerate() {
            let Triangle { corners, material, pivot } = *triangle;
            let facing = triangle.facing().unwrap_or_default();
            let is_flat = corners.iter().all(|corner| corner.normal.dot(facing) > 0.999);
            let turns_about = model.materials[material].billboard.then(|| key(pivot));
            for mut corner in corners {
                corner.normal = if is_flat { Vec3::ZERO } else { corner.normal };
                let position = key(corner.position);
                let look = (
                    position,
                    key(corner.color),
                    corner.uv.map(f32::to_bits),
                    material,
                    turns_about,
                    corner.weights,
                );
                patches.join(index, *first_with.entry(look).or_insert(index));
                let number = *numbers.entry((look, key(corner.normal))).or_insert_with(|| {
                    mesh.at.entry(position).or_default().push(mesh.vertices.len());
                    mesh.vertices.push(Vertex { corner, material, pivot, patch: index });
                    mesh.vertices.len() as u32 - 1
                });
                mesh.indices.push(number);
            }
        }
        mesh.vertices.iter_mut().for_each(|vertex| vertex.patch = patches.first(vertex.patch));
        mesh
    }

    /// At most `limit` indices. Each way of getting there gives up more than the one before.
    fn reduce(&self, limit: usize, joints: &[Vec3]) -> Vec<u32> {
        let corners = || self.vertices.iter().map(|vertex| vertex.corner);
        let positions: Vec<[f32; 3]> = corners().map(|corner| corner.position.into()).collect();
        let attributes = corners().flat_map(|Corner { normal, color, uv, weights, .. }| {
            let joint: Vec3 = weights.iter().map(|(joint, weight)| joints[joint] * weight).sum();
            [normal, color]
                .into_iter()
                .flat_map(|it| it.to_array())
                .chain(uv)
                .chain(joint.to_array())
        });
        let attributes: Vec<f32> = attributes.collect();
        let collapse = |indices: &[u32], keeps_seams: bool, max_error, options| {
            let flag = |vertex| match keeps_seams && self.is_on_seam(vertex) {
                true => SimplifyVertex::Protect,
                false => SimplifyVertex::None,
            };
            meshopt::simplify_with_attributes_and_locks_decoder(
                indices,
                &positions,
                &attributes,
                &WEIGHTS,
                size_of_val(&WEIGHTS),
                &self.vertices.iter().map(flag).collect::<Vec<_>>(),
                limit,
                max_error,
                SimplifyOptions::Permissive | options,
                None,
            )
        };

        let mut indices =
            collapse(&self.indices, true, MAX_ERROR_WITH_SEAMS, SimplifyOptions::None);
        if indices.len() > limit {
            indices = collapse(&indices, false, f32::MAX, SimplifyOptions::Prune);
        }
        if indices.len() > limit || indices.is_empty() {
            indices =
                meshopt::simplify_sloppy_decoder(&self.indices, &positions, limit, f32::MAX, None);
        }
        indices.truncate(limit);
        indices
    }

    fn is_on_seam(&self, vertex: &Vertex) -> bool {
        self.beside(vertex)
            .any(|other| other.patch != vertex.patch || other.corner.uv != vertex.corner.uv)
    }

    /// The vertices at the same position, this one among them.
    fn beside(&self, vertex: &Vertex) -> impl Iterator<Item = &Vertex> {
        self.at[&key(vertex.corner.position)].iter().map(|&index| &self.vertices[index])
    }

    /// A triangle that has come to span two patches would show whatever lies between them in the
    /// texture. It is given to the patch that reaches the most of its corners.
    fn triangle(&self, indices: [u32; 3]) -> Triangle {
        let vertices = indices.map(|index| &self.vertices[index as usize]);
        let within = |patch, vertex| {
            std::iter::once(vertex)
                .chain(self.beside(vertex))
                .find(|it: &&Vertex| it.patch == patch)
        };
        let reach = |owner: &&Vertex| {
            vertices.iter().filter(|it| within(owner.patch, it).is_some()).count()
        };
        let owner = vertices.into_iter().max_by_key(reach).unwrap_or(vertices[0]);
        let corners = vertices.map(|vertex| {
            let twin = within(owner.patch, vertex);
            let (look, weights) =
                (twin.unwrap_or(owner).corner, twin.unwrap_or(vertex).corner.weights);
            Corner { color: look.color, uv: look.uv, weights, ..vertex.corner }
        });
        Triangle { corners, material: owner.material, pivot: owner.pivot }
    }
}
