//! Divides a face of any number of corners into triangles.

use glam::Vec3;

use crate::mesh::model::Corner;

/// Clips ears, so that concave faces keep their outline.
pub fn triangulate(mut polygon: Vec<Corner>) -> Vec<[Corner; 3]> {
    let origin = polygon[0].position;
    let area = |pair: &[Corner]| (pair[0].position - origin).cross(pair[1].position - origin);
    let facing = polygon.windows(2).map(area).fold(Vec3::ZERO, |sum, area| sum + area);
    let turn = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - a).dot(facing);

    let mut triangles = Vec::new();
    let (mut at, mut misses) = (0, 0);
    while polygon.len() >= 3 {
        let ear = [0, 1, 2].map(|step| polygon[(at + step) % polygon.len()]);
        let [a, b, c] = ear.map(|corner| corner.position);
        let covers = |p: Vec3| {
            ![a, b, c].contains(&p) && turn(a, b, p).min(turn(b, c, p)).min(turn(c, a, p)) >= 0.0
        };
        // An outline that crosses itself may have no ears: once a whole round has found none, the
        // rest becomes a fan.
        let given_up = misses > polygon.len();
        if given_up || turn(a, b, c) > 0.0 && !polygon.iter().any(|other| covers(other.position)) {
            triangles.push(ear);
            polygon.remove((at + 1) % polygon.len());
            at = at.min(polygon.len() - 1);
            misses = if given_up { misses } else { 0 };
        } else {
            (at, misses) = ((at + 1) % polygon.len(), misses + 1);
        }
    }
    triangles
}
