//! A renderer with a depth buffer, which says which surface each pixel should show.

use crate::geometry::{Pose, Vector, cross, dot, mix, sub};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;
/// Those of the default camera.
const FOCAL_LENGTH: f64 = 208.0;
const NEAR_PLANE: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Triangle {
    /// Counter-clockwise from the front, which is the only side that is drawn.
    pub corners: [Vector; 3],
    pub color: u8,
    /// Whether it is furniture, and not the room itself.
    pub is_prop: bool,
}

/// The nearest triangle at each pixel, row by row.
pub fn render(triangles: &[Triangle], camera: Pose) -> Vec<Option<&Triangle>> {
    let axes = [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, -1.0]].map(|a| camera.vector(a));
    let mut shown = vec![None; WIDTH * HEIGHT];
    let mut nearness = vec![0.0; WIDTH * HEIGHT];
    for triangle in triangles {
        let in_view = |corner| axes.map(|axis| dot(axis, sub(corner, camera.position)));
        let corners @ [a, b, c] = triangle.corners.map(in_view);
        let normal = cross(sub(b, a), sub(c, a));
        let offset = dot(normal, a);
        if offset >= 0.0 {
            continue;
        }
        let outline: Vec<[f64; 2]> = clipped(corners).into_iter().map(projected).collect();
        for y in 0..HEIGHT {
            let Some([left, right]) = span(&outline, y as f64 + 0.5) else { continue };
            let column = |x: f64| ((x - 0.5).ceil() as usize).min(WIDTH);
            // The reciprocal of the distance is linear across the screen.
            let ray = [-159.5 / FOCAL_LENGTH, (y as f64 - 119.5) / FOCAL_LENGTH, 1.0];
            let (first, step) = (dot(normal, ray) / offset, normal[0] / FOCAL_LENGTH / offset);
            for x in column(left)..column(right) {
                let (at, here) = (y * WIDTH + x, first + step * x as f64);
                if here > nearness[at] {
                    (nearness[at], shown[at]) = (here, Some(triangle));
                }
            }
        }
    }
    shown
}

fn clipped([a, b, c]: [Vector; 3]) -> Vec<Vector> {
    let mut polygon = Vec::new();
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if from[2] >= NEAR_PLANE {
            polygon.push(from);
        }
        if (from[2] < NEAR_PLANE) != (to[2] < NEAR_PLANE) {
            polygon.push(mix(from, to, (NEAR_PLANE - from[2]) / (to[2] - from[2])));
        }
    }
    polygon
}

fn projected([x, y, z]: Vector) -> [f64; 2] {
    [160.0 + x * FOCAL_LENGTH / z, 120.0 + y * FOCAL_LENGTH / z]
}

/// Where a row enters and leaves a convex outline.
fn span(outline: &[[f64; 2]], y: f64) -> Option<[f64; 2]> {
    let (mut from, mut left, mut right) = (outline.last()?, f64::MAX, f64::MIN);
    for to in outline {
        if (from[1] < y) != (to[1] < y) {
            let x = from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]);
            (left, right) = (left.min(x), right.max(x));
        }
        from = to;
    }
    (left < right).then_some([left, right])
}
