//! Exact geometry for the reference frames, written apart from the engine's.

use std::array::from_fn;

pub type Vector = [f64; 3];

pub fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub fn scale(a: Vector, factor: f64) -> Vector {
    [a[0] * factor, a[1] * factor, a[2] * factor]
}

pub fn sub(a: Vector, b: Vector) -> Vector {
    add(a, scale(b, -1.0))
}

pub fn times(a: Vector, b: Vector) -> Vector {
    [a[0] * b[0], a[1] * b[1], a[2] * b[2]]
}

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub fn unit(a: Vector) -> Vector {
    scale(a, dot(a, a).sqrt().recip())
}

pub fn mix(a: Vector, b: Vector, share: f64) -> Vector {
    add(a, scale(sub(b, a), share))
}

/// An actor's transform.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vector,
    pub rotation: Vector,
    pub scale: Vector,
}

pub fn at(x: f64, y: f64, z: f64) -> Pose {
    Pose { position: [x, y, z], rotation: [0.0; 3], scale: [1.0; 3] }
}

impl Pose {
    pub fn turned(self, pitch: f64, yaw: f64, roll: f64) -> Self {
        Self { rotation: [pitch, yaw, roll], ..self }
    }

    pub fn scaled(self, x: f64, y: f64, z: f64) -> Self {
        Self { scale: [x, y, z], ..self }
    }

    pub fn vector(&self, vector: Vector) -> Vector {
        [2, 0, 1].into_iter().fold(times(vector, self.scale), |mut turned, axis| {
            let (sin, cos) = self.rotation[axis].to_radians().sin_cos();
            let (p, q) = ((axis + 1) % 3, (axis + 2) % 3);
            (turned[p], turned[q]) =
                (turned[p] * cos - turned[q] * sin, turned[p] * sin + turned[q] * cos);
            turned
        })
    }

    pub fn point(&self, point: Vector) -> Vector {
        add(self.position, self.vector(point))
    }

    pub fn place(&self, quad: Quad) -> Quad {
        Quad {
            center: self.point(quad.center),
            right: self.vector(quad.right),
            down: self.vector(quad.down),
            normal: unit(self.vector(quad.normal)),
        }
    }

    pub fn toml(&self) -> String {
        let Self { position, rotation, scale } = self;
        format!("position = {position:?}\nrotation = {rotation:?}\nscale = {scale:?}")
    }
}

/// A rectangle, across which a texture runs `right` and `down`.
#[derive(Clone, Copy)]
pub struct Quad {
    pub center: Vector,
    pub right: Vector,
    pub down: Vector,
    pub normal: Vector,
}

impl Quad {
    pub const PLANE: Self = Self {
        center: [0.0; 3],
        right: [1.0, 0.0, 0.0],
        down: [0.0, 0.0, 1.0],
        normal: [0.0, 1.0, 0.0],
    };

    pub fn cube() -> [Self; 6] {
        let top = Self { center: [0.0, 0.5, 0.0], ..Self::PLANE };
        from_fn(|face| match face {
            0 | 1 => at(0.0, 0.0, 0.0).turned(180.0 * face as f64, 0.0, 0.0).place(top),
            side => at(0.0, 0.0, 0.0).turned(90.0, 90.0 * side as f64, 0.0).place(top),
        })
    }

    /// Counter-clockwise from the front.
    pub fn triangles(&self) -> [[Vector; 3]; 2] {
        let corner = |u, v| add(self.center, add(scale(self.right, u), scale(self.down, v)));
        let [a, b, c, d] =
            [corner(-0.5, -0.5), corner(-0.5, 0.5), corner(0.5, 0.5), corner(0.5, -0.5)];
        [[a, b, c], [a, c, d]]
    }

    /// The multiple of `ray` that leads from `eye` to the rectangle, and where on it that is.
    pub fn hit(&self, eye: Vector, ray: Vector) -> Option<(f64, [f64; 2])> {
        let (plane, to_center) = (cross(self.right, self.down), sub(self.center, eye));
        let distance = dot(to_center, plane) / dot(ray, plane);
        let offset = sub(scale(ray, distance), to_center);
        let u = dot(offset, self.right) / dot(self.right, self.right) + 0.5;
        let v = dot(offset, self.down) / dot(self.down, self.down) + 0.5;
        (u >= 0.0 && v >= 0.0 && u < 1.0 && v < 1.0).then_some((distance, [u, v]))
    }
}
