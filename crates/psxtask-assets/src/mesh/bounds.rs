//! Bounding boxes, and a way to look points up.

use glam::Vec3;

/// A box with sides along the axes.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let empty = Self { min: Vec3::MAX, max: Vec3::MIN };
        points.into_iter().fold(empty, Self::with)
    }

    pub fn with(self, point: Vec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    pub fn corners(self) -> [Vec3; 8] {
        let along = |corner: usize, axis: usize| [self.min, self.max][corner >> axis & 1][axis];
        std::array::from_fn(|corner| Vec3::from([0, 1, 2].map(|axis| along(corner, axis))))
    }

    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }
}

/// A key that is equal for equal vectors, whatever the sign of their zeroes.
pub fn key(vector: Vec3) -> [u32; 3] {
    vector.to_array().map(|value| (value + 0.0).to_bits())
}
