//! Tells whether a ray meets any of a set of triangles, through a tree of boxes.

use glam::Vec3;

use crate::mesh::bounds::Bounds;

pub enum Obstacles {
    Few(Vec<[Vec3; 3]>),
    Many(Box<[(Bounds, Obstacles); 2]>),
}

struct Ray {
    origin: Vec3,
    direction: Vec3,
    length: f32,
}

impl Obstacles {
    pub fn new(triangles: &mut [[Vec3; 3]]) -> Self {
        if triangles.len() <= 4 {
            return Self::Few(triangles.to_vec());
        }
        let place = |&[a, b, c]: &[Vec3; 3]| a + b + c;
        let axis = Bounds::of(triangles.iter().map(place)).size().max_position();
        // A stable sort, so that the result does not depend on the standard library's algorithm.
        triangles.sort_by(|a, b| place(a)[axis].total_cmp(&place(b)[axis]));
        let (low, high) = triangles.split_at_mut(triangles.len() / 2);
        let branch =
            |half: &mut [[Vec3; 3]]| (Bounds::of(half.iter().flatten().copied()), Self::new(half));
        Self::Many(Box::new([branch(low), branch(high)]))
    }

    /// Whether anything lies within `length` of `origin` along the unit vector `direction`.
    pub fn block(&self, origin: Vec3, direction: Vec3, length: f32) -> bool {
        self.meet(&Ray { origin, direction, length })
    }

    fn meet(&self, ray: &Ray) -> bool {
        match self {
            Self::Few(triangles) => triangles.iter().any(|triangle| ray.hits(triangle)),
            Self::Many(branches) => {
                let [(left_bounds, left), (right_bounds, right)] = &**branches;
                ray.enters(left_bounds) && left.meet(ray)
                    || ray.enters(right_bounds) && right.meet(ray)
            }
        }
    }
}

impl Ray {
    fn enters(&self, bounds: &Bounds) -> bool {
        const MARGIN: f32 = 1e-3;
        let (mut entry, mut exit) = (0.0, self.length);
        for axis in [0, 1, 2] {
            let (origin, direction) = (self.origin[axis], self.direction[axis]);
            let to_min = (bounds.min[axis] - MARGIN - origin) / direction;
            let to_max = (bounds.max[axis] + MARGIN - origin) / direction;
            entry = to_min.min(to_max).max(entry);
            exit = to_min.max(to_max).min(exit);
        }
        entry <= exit
    }

    /// Möller and Trumbore's test, a little generous so that no ray slips between two triangles.
    fn hits(&self, &[a, b, c]: &[Vec3; 3]) -> bool {
        const OVERLAP: f32 = 1e-4;
        let (ab, ac, from_a) = (b - a, c - a, self.origin - a);
        let (p, q) = (self.direction.cross(ac), from_a.cross(ab));
        let scale = ab.dot(p).recip();
        let (u, v) = (from_a.dot(p) * scale, self.direction.dot(q) * scale);
        let distance = ac.dot(q) * scale;
        u.min(v) >= -OVERLAP && u + v <= 1.0 + OVERLAP && (1e-3..self.length).contains(&distance)
    }
}
