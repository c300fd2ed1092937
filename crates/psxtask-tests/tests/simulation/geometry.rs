//! Static tests in floating point, by which the console's sweeps are judged.

use std::array::from_fn;

pub type Point = [f64; 3];
pub type Triangle = [Point; 3];

/// A box of half size `core`, grown by `radius`.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub core: Point,
    pub radius: f64,
}

impl Shape {
    /// Positive if this shape is clear of another, whose centre is `offset` away.
    pub fn gap_to_shape(self, other: Shape, offset: Point) -> f64 {
        let beyond: Point = from_fn(|axis| offset[axis].abs() - self.core[axis] - other.core[axis]);
        let inside = beyond.into_iter().fold(f64::MIN, f64::max).min(0.0);
        length(beyond.map(|n| n.max(0.0))) + inside - self.radius - other.radius
    }

    /// Positive if this box or sphere is clear of the triangle, and at most the distance to it.
    pub fn gap_to_triangle(self, center: Point, triangle: Triangle) -> f64 {
        let corners = triangle.map(|corner| minus(corner, center));
        let edges: [_; 3] = from_fn(|n| (corners[n], minus(corners[(n + 1) % 3], corners[n])));
        let facing = normal(corners).unwrap();
        if self.radius == 0.0 {
            // The widest gap along any axis that can separate a box from a triangle.
            let units: [Point; 3] = from_fn(|unit| from_fn(|axis| f64::from(axis == unit)));
            let crossed = edges.iter().flat_map(|&(_, edge)| units.map(|unit| cross(edge, unit)));
            let gap = |axis: Point| {
                let [a, b, c] = corners.map(|corner| dot(corner, axis));
                a.min(b).min(c).max(-a.max(b).max(c)) - dot(self.core, axis.map(f64::abs))
            };
            crossed.chain(units).chain([facing]).filter_map(unit).map(gap).fold(f64::MIN, f64::max)
        } else if edges.iter().all(|&(from, edge)| dot(cross(from, edge), facing) >= 0.0) {
            dot(corners[0], facing).abs() - self.radius
        } else {
            let distance = |(from, edge): (Point, Point)| {
                length(along(from, edge, (-dot(from, edge) / dot(edge, edge)).clamp(0.0, 1.0)))
            };
            edges.map(distance).into_iter().fold(f64::MAX, f64::min) - self.radius
        }
    }
}

/// The multiple of `way`, if any, at which a ray goes through either side of a triangle.
pub fn crossing(from: Point, way: Point, triangle: Triangle) -> Option<f64> {
    let (facing, corners) = (normal(triangle)?, triangle.map(|corner| minus(corner, from)));
    let sides: [f64; 3] = from_fn(|n| dot(cross(corners[n], corners[(n + 1) % 3]), way));
    let is_within = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
    let time = dot(corners[0], facing) / dot(way, facing);
    (is_within && time >= 0.0 && time.is_finite()).then_some(time)
}

pub fn along(from: Point, way: Point, part: f64) -> Point {
    from_fn(|axis| from[axis] + way[axis] * part)
}

pub fn minus(a: Point, b: Point) -> Point {
    along(a, b, -1.0)
}

pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn length(v: Point) -> f64 {
    dot(v, v).sqrt()
}

pub fn cross(a: Point, b: Point) -> Point {
    from_fn(|n| a[(n + 1) % 3] * b[(n + 2) % 3] - a[(n + 2) % 3] * b[(n + 1) % 3])
}

fn unit(v: Point) -> Option<Point> {
    let length = length(v);
    (length > 1e-9).then(|| v.map(|n| n / length))
}

pub fn normal([a, b, c]: Triangle) -> Option<Point> {
    unit(cross(minus(b, a), minus(c, a)))
}
