//! Convex polygons in a plane.

use glam::Vec2;

/// What is left of an opening is taken for a rounding error if it is narrower than this.
const SLIVER: f32 = 0.25;
/// An opening that falls into more pieces than this is left whole.
const MAX_PIECES: usize = 2000;

#[derive(Clone, Copy)]
pub struct Rectangle {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rectangle {
    fn around(points: impl Iterator<Item = Vec2>) -> Self {
        let empty = Self { min: Vec2::MAX, max: Vec2::MIN };
        points.fold(empty, |it, point| Self { min: it.min.min(point), max: it.max.max(point) })
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }

    /// The rectangle around all of this one that no face covers.
    pub fn uncovered(self, faces: &[Polygon]) -> Option<Self> {
        let mut faces: Vec<_> =
            faces.iter().filter(|face| self.intersection(face.bounds).is_some()).collect();
        // In a sweep, only the pieces along its front are alive.
        faces.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
        let mut pieces = vec![Polygon::from(self)];
        for face in faces {
            let hit: Vec<_> = pieces.extract_if(.., |piece| piece.overlap(face) > 0.0).collect();
            for mut rest in hit {
                for (from, to) in face.edges() {
                    let outside = rest.left_of(to, from);
                    if outside.area() > SLIVER * outside.bounds.min.distance(outside.bounds.max) {
                        pieces.push(outside);
                    }
                    rest = rest.left_of(from, to);
                }
            }
            if pieces.len() > MAX_PIECES {
                return Some(self);
            }
        }
        let corners = pieces.iter().flat_map(|piece| piece.corners.iter().copied());
        self.intersection(Self::around(corners))
    }
}

#[derive(Clone)]
pub struct Polygon {
    /// Counter-clockwise.
    corners: Vec<Vec2>,
    bounds: Rectangle,
}

impl From<Rectangle> for Polygon {
    fn from(Rectangle { min, max }: Rectangle) -> Self {
        Self::new(vec![min, max.with_y(min.y), max, min.with_y(max.y)])
    }
}

impl Polygon {
    pub fn new(corners: Vec<Vec2>) -> Self {
        Self { bounds: Rectangle::around(corners.iter().copied()), corners }
    }

    pub fn area(&self) -> f32 {
        let twice = |(from, to): (Vec2, Vec2)| (from - self.bounds.min).perp_dot(to - from);
        self.edges().map(twice).sum::<f32>() / 2.0
    }

    /// The area that the two share.
    pub fn overlap(&self, other: &Self) -> f32 {
        if self.bounds.intersection(other.bounds).is_none() {
            return 0.0;
        }
        self.edges().fold(other.clone(), |part, (from, to)| part.left_of(from, to)).area()
    }

    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// The part that is on the left of a line.
    fn left_of(&self, from: Vec2, to: Vec2) -> Self {
        let mut kept = Vec::new();
        for (a, b) in self.edges() {
            let [here, there] = [a, b].map(|point| (to - from).perp_dot(point - from));
            if here >= 0.0 {
                kept.push(a);
            }
            if here.min(there) < 0.0 && here.max(there) > 0.0 {
                kept.push(a.lerp(b, here / (here - there)));
            }
        }
        Self::new(kept)
    }
}
