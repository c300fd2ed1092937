//! Simpler forms of a model, for when it is so far away that they look the same.

use glam::Vec3;
use psxtask_codec::rays::Tree;

use crate::mesh::bounds::Bounds;
use crate::mesh::model::{Model, Triangle};
use crate::mesh::simplify::simplify;

/// A larger model, in metres across its diagonal, is seldom far away as a whole.
pub const MAX_SIZE: f32 = 6.0;
/// With fewer triangles, most of the cost is that of any mesh.
const MIN_TRIANGLES: usize = 100;

/// Forms with a quarter of the triangles of the one before, each with the metres by which it may
/// differ from the model.
pub fn simpler(model: &Model) -> Vec<(Model, f32)> {
    let size = Bounds::of(model.triangles.iter().flat_map(Triangle::positions)).size().length();
    let mut forms: Vec<(Model, f32)> = Vec::new();
    let moves = model.sweep.is_some() || model.materials.iter().any(|it| it.billboard);
    if size > MAX_SIZE || moves {
        return forms;
    }
    loop {
        let (last, least) = forms.last().map_or((model, 0.0), |(form, error)| (form, *error));
        let (triangles, materials) = (last.triangles.clone(), last.materials.clone());
        let (count, mut form) =
            (triangles.len(), Model { triangles, materials, ..Model::default() });
        if count < MIN_TRIANGLES || simplify(&mut form, count / 4).is_err() {
            return forms;
        }
        // A flat part keeps its shape but not its colours, so its triangles must be small too.
        let error = (usual_edge(last) / 2.0).max(gap(model, &form)).max(gap(&form, model));
        if error > size / 4.0 {
            return forms;
        }
        forms.push((form, error.max(least)));
    }
}

fn usual_edge(model: &Model) -> f32 {
    let outline = |[a, b, c]: [Vec3; 3]| a.distance(b) + b.distance(c) + c.distance(a);
    let total: f32 = model.triangles.iter().map(|triangle| outline(triangle.positions())).sum();
    total / (3 * model.triangles.len()) as f32
}

/// The farthest that a corner or a middle of a triangle of `from` is from the surface of `to`.
fn gap(from: &Model, to: &Model) -> f32 {
    let tree = Tree::new(to.triangles.iter().map(Triangle::positions));
    let triangles = from.triangles.iter().map(Triangle::positions);
    let points = triangles.flat_map(|[a, b, c]| [a, b, c, (a + b + c) / 3.0]);
    points.map(|point| tree.distance_to(point)).fold(0.0, f32::max)
}
