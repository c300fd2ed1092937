//! Settles which "double-sided" triangles need their backs drawn. The inside of a closed, opaque
//! surface cannot be seen from outside, and drawing it would double the cost.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::bounds::{self, Bounds};
use super::geometry::groups::Groups;
use super::model::{Material, Model, Sides, Triangle};
use crate::texture::Alpha;

/// A closed surface that is at least this many metres across every way may be a room.
const MIN_ROOM: f32 = 2.0;

/// A material that has an open surface becomes two-sided. Its small closed shells, such as the limbs
/// of a figure with a cape, get a one-sided copy of it.
pub fn cull_hidden_backs(model: &mut Model) {
    let Model { triangles, materials, .. } = model;
    if materials.iter().all(|material| material.sides != Sides::BothIfOpen) {
        return;
    }
    let mut shells = Groups::new(triangles.len());
    let mut crossings = HashMap::new();
    for (index, triangle) in triangles.iter().enumerate() {
        if hides_its_inside(&materials[triangle.material]) {
            for (edge, direction) in edges(triangle) {
                let (first, sum) = crossings.entry(edge).or_insert((index, 0));
                shells.join(index, *first);
                *sum += direction;
            }
        }
    }
    let is_closed = |triangle: &Triangle| {
        hides_its_inside(&materials[triangle.material])
            && edges(triangle).iter().all(|(edge, _)| crossings[edge].1 == 0)
    };
    let mut members = BTreeMap::<_, Vec<_>>::new();
    (0..triangles.len())
        .for_each(|index| members.entry(shells.first(index)).or_default().push(index));

    let (mut open_materials, mut small_and_closed) = (BTreeSet::new(), Vec::new());
    for shell in members.into_values() {
        let faces = || shell.iter().map(|&index| &triangles[index]);
        let open: Vec<_> = faces().filter(|it| !is_closed(it)).map(|it| it.material).collect();
        let size = Bounds::of(faces().flat_map(Triangle::positions)).size();
        if open.is_empty() && size.min_element() < MIN_ROOM {
            small_and_closed.extend(shell);
        }
        open_materials.extend(open);
    }

    let mut copies = HashMap::new();
    for index in open_materials {
        if materials[index].sides == Sides::BothIfOpen {
            materials[index].sides = Sides::Both;
            copies.insert(index, materials.len());
            materials.push(Material { sides: Sides::Front, ..materials[index].clone() });
        }
    }
    for index in small_and_closed {
        let material = &mut triangles[index].material;
        *material = copies.get(material).copied().unwrap_or(*material);
    }
}

fn hides_its_inside(material: &Material) -> bool {
    material.is_opaque() && (material.image.is_none() || material.alpha == Alpha::OPAQUE)
}

/// Each edge, named alike by both triangles that share it, and the way that this one runs.
fn edges(triangle: &Triangle) -> [([[u32; 3]; 2], i32); 3] {
    let [a, b, c] = triangle.positions().map(bounds::key);
    [(a, b), (b, c), (c, a)].map(|(p, q)| if p < q { ([p, q], 1) } else { ([q, p], -1) })
}
