//! Finds the triangles along a ray, through a bounding volume hierarchy.

use glam::Vec3;

/// Triangles, arranged for rays.
pub struct Tree {
    /// In depth-first order.
    nodes: Vec<Node>,
    triangles: Vec<(usize, [Vec3; 3])>,
}

struct Node {
    min: Vec3,
    max: Vec3,
    /// Its part of `triangles`, which is empty unless it is a leaf.
    triangles: std::ops::Range<usize>,
    /// The first node that is not below it.
    skip: usize,
}

/// Where a ray meets a triangle.
pub struct Hit {
    /// Its index among those that the tree was made of.
    pub triangle: usize,
    /// In multiples of the ray's direction.
    pub distance: f32,
}

impl Tree {
    /// Arranges the triangles.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let triangles: Vec<_> = triangles.into_iter().enumerate().collect();
        let mut tree = Self { nodes: Vec::new(), triangles };
        tree.add_node(0, tree.triangles.len());
        tree
    }

    fn add_node(&mut self, first: usize, end: usize) {
        const LEAF: usize = 4;
        const MARGIN: f32 = 1e-4;
        let triangles = &mut self.triangles[first..end];
        let (min, max) = bounds(triangles.iter().flat_map(|(_, corners)| *corners));
        let (min, max, index) = (min - MARGIN, max + MARGIN, self.nodes.len());
        if triangles.len() <= LEAF {
            return self.nodes.push(Node { min, max, triangles: first..end, skip: index + 1 });
        }
        let place = |(_, [a, b, c]): &(usize, [Vec3; 3])| a + b + c;
        let (low, high) = bounds(triangles.iter().map(place));
        let axis = (high - low).max_position();
        // A stable sort, so that the result does not depend on the standard library's algorithm.
        triangles.sort_by(|a, b| place(a)[axis].total_cmp(&place(b)[axis]));
        self.nodes.push(Node { min, max, triangles: 0..0, skip: 0 });
        self.add_node(first, first.midpoint(end));
        self.add_node(first.midpoint(end), end);
        self.nodes[index].skip = self.nodes.len();
    }

    /// Whether anything lies within `length` of `origin` along the unit vector `direction`.
    pub fn blocks(&self, origin: Vec3, direction: Vec3, length: f32) -> bool {
        self.any(origin, direction, [1e-4, length], |_| true)
    }

    /// The distance from a point to the nearest triangle.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let (mut least, mut index) = (f32::MAX, 0);
        while let Some(node) = self.nodes.get(index) {
            if point.distance(point.clamp(node.min, node.max)) >= least {
                index = node.skip;
                continue;
            }
            index += 1;
            let triangles = self.triangles[node.triangles.clone()].iter();
            least =
                triangles.fold(least, |least, (_, corners)| least.min(distance(point, corners)));
        }
        least
    }

    /// Whether `accept` is true of any hit, from either side, between two distances from `origin`.
    /// It is given the hits in no order, until one is accepted.
    pub fn any(
        &self,
        origin: Vec3,
        direction: Vec3,
        [from, to]: [f32; 2],
        mut accept: impl FnMut(Hit) -> bool,
    ) -> bool {
        let (inverse, mut index) = (direction.recip(), 0);
        while let Some(node) = self.nodes.get(index) {
            let (to_min, to_max) = ((node.min - origin) * inverse, (node.max - origin) * inverse);
            let entry = to_min.min(to_max).max_element().max(from);
            if entry > to_min.max(to_max).min_element().min(to) {
                index = node.skip;
                continue;
            }
            index += 1;
            for &(triangle, ref corners) in &self.triangles[node.triangles.clone()] {
                let distance = meet(origin, direction, corners).filter(|d| (from..to).contains(d));
                if distance.is_some_and(|distance| accept(Hit { triangle, distance })) {
                    return true;
                }
            }
        }
        false
    }
}

/// The least and the greatest corner of the box around the points.
pub fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)))
}

fn distance(point: Vec3, &[a, b, c]: &[Vec3; 3]) -> f32 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b - a), (b, c - b), (c, a - c)]);
    if edges.iter().all(|&(from, way)| way.cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal.normalize()).abs();
    }
    let to_edge = |(from, way): (Vec3, Vec3)| {
        let share = ((point - from).dot(way) / way.length_squared()).clamp(0.0, 1.0);
        point.distance(from + way * share)
    };
    edges.map(to_edge).into_iter().fold(f32::MAX, f32::min)
}

/// Möller and Trumbore's test, a little generous so that no ray slips between two triangles.
fn meet(origin: Vec3, direction: Vec3, &[a, b, c]: &[Vec3; 3]) -> Option<f32> {
    const OVERLAP: f32 = 1e-4;
    let (ab, ac, from_a) = (b - a, c - a, origin - a);
    let (p, q) = (direction.cross(ac), from_a.cross(ab));
    let scale = ab.dot(p).recip();
    let (u, v) = (from_a.dot(p) * scale, direction.dot(q) * scale);
    (u.min(v) >= -OVERLAP && u + v <= 1.0 + OVERLAP).then(|| ac.dot(q) * scale)
}
