//! A scene that is both written as TOML and ray-traced, by the rules in docs/graphics-3d.md.

use std::fmt::Write;

use image::{Rgb, RgbImage};
use psxtask_testkit::Picture;

use crate::geometry::{Pose, Quad, Vector, add, at, dot, mix, scale, sub, times, unit};

/// A colour from 0 to 1 at each texture coordinate, or a hole.
pub type Paint = fn([f64; 2]) -> Option<Vector>;

/// How a surface is expected to look.
#[derive(Clone, Copy)]
pub struct Look {
    pub paint: Paint,
    pub color: Vector,
    pub lit: bool,
    pub two_sided: bool,
    pub fogged: bool,
    /// The shares of what is behind, and of the surface.
    pub blend: [f64; 2],
}

pub const LIT: Look = Look {
    paint: |_| Some([1.0; 3]),
    color: [1.0; 3],
    lit: true,
    two_sided: false,
    fogged: true,
    blend: [0.0, 1.0],
};
pub const UNLIT: Look = Look { lit: false, ..LIT };

pub enum Light {
    Ambient(Vector),
    Directional { towards: Vector, color: Vector },
    Point { position: Vector, color: Vector, range: f64 },
}

struct Surface {
    quad: Quad,
    look: Look,
    light: Vector,
}

pub struct Scene {
    pub name: &'static str,
    pub toml: String,
    /// How many pixels an edge or a texel may be from its exact place.
    pub slack: i32,
    /// How far a channel may be from its exact value, of 248.
    pub tolerance: f64,
    pub camera: Pose,
    pub field_of_view: f64,
    pub near: f64,
    pub background: Vector,
    /// Where fog of the background's colour starts and ends.
    pub fog: Option<[f64; 2]>,
    /// They shine on what is added after them.
    pub lights: Vec<Light>,
    surfaces: Vec<Surface>,
}

impl Scene {
    pub fn new(name: &'static str, slack: i32) -> Self {
        let sun = Light::Directional { towards: [0.36, 0.48, 0.8], color: [0.75; 3] };
        Self {
            name,
            toml: String::new(),
            slack,
            // A channel has five bits, and dithering moves it by up to two steps.
            tolerance: 16.0,
            camera: at(0.0, 0.0, 0.0),
            field_of_view: 60.0,
            near: 0.1,
            background: [0.0; 3],
            fog: None,
            lights: vec![Light::Ambient([0.25; 3]), sun],
            surfaces: Vec::new(),
        }
    }

    /// Adds an actor with one component, and gives its name. `keys` are more of the actor's own.
    pub fn actor(&mut self, pose: Pose, keys: &str, component: &str, properties: &str) -> String {
        let name = format!("a{}", self.toml.matches("[[actor]]").count());
        writeln!(
            self.toml,
            "[[actor]]\nname = '{name}'\nclass = 'epok.Actor3D'\n{}\n{keys}\n\
             [[actor.component]]\nclass = '{component}'\nproperties = {{ {properties} }}",
            pose.toml()
        )
        .unwrap();
        name
    }

    pub fn camera(&mut self, pose: Pose, properties: &str) {
        self.camera = pose;
        self.actor(pose, "", "epok.CameraComponent", properties);
    }

    /// Adds a mesh, and expects these quads of it.
    pub fn mesh(&mut self, pose: Pose, properties: &str, quads: &[Quad], look: Look) {
        self.actor(pose, "", "epok.MeshComponent", properties);
        self.expect(pose, quads, look);
    }

    pub fn expect(&mut self, pose: Pose, quads: &[Quad], look: Look) {
        for quad in quads.iter().map(|&quad| pose.place(quad)) {
            let light = if look.lit { self.light(pose.position, quad.normal) } else { [1.0; 3] };
            self.surfaces.push(Surface { quad, look, light });
        }
    }

    /// Says what is wrong, unless each pixel lies within the colours that the rays near it give.
    pub fn fault(&self, picture: &Picture) -> Option<String> {
        let exact: Vec<Vector> = (0..320 * 240).map(|at| self.trace(at % 320, at / 320)).collect();
        let is_right = |x: i32, y: i32, slack: i32| {
            let rows = (y - slack).max(0)..=(y + slack).min(239);
            let columns = (x - slack).max(0)..=(x + slack).min(319);
            let near = rows.flat_map(|y| columns.clone().map(move |x| (y * 320 + x) as usize));
            let drawn = picture.pixel(x as usize, y as usize).map(f64::from);
            (0..3).all(|part| {
                let mut expected = near.clone().map(|at| exact[at][part] * 248.0);
                expected.clone().any(|value| drawn[part] <= value + self.tolerance)
                    && expected.any(|value| drawn[part] >= value - self.tolerance)
            })
        };
        let pixels = (0..240).flat_map(|y| (0..320).map(move |x| (x, y)));
        let wrong: Vec<_> =
            pixels.filter(|&(x, y)| !is_right(x, y, 0) && !is_right(x, y, self.slack)).collect();

        let (x, y) = wrong.first()?;
        let path = format!("{}/{}.png", env!("CARGO_TARGET_TMPDIR"), self.name);
        let both = RgbImage::from_fn(640, 240, |x, y| {
            let at = (y * 320 + x % 320) as usize;
            Rgb(if x < 320 {
                picture.pixels[at]
            } else {
                exact[at].map(|part| (part * 255.0) as u8)
            })
        });
        both.save(&path).unwrap();
        Some(format!("{} pixels are wrong from ({x}, {y}); {path} has both pictures", wrong.len()))
    }

    fn light(&self, center: Vector, normal: Vector) -> Vector {
        let received = self.lights.iter().map(|light| match *light {
            Light::Ambient(color) => color,
            Light::Directional { towards, color } => scale(color, dot(normal, towards).max(0.0)),
            Light::Point { position, color, range } => {
                let offset = sub(position, center);
                let strength = (1.0 - dot(offset, offset).sqrt() / range).max(0.0);
                scale(color, strength * dot(normal, unit(offset)).max(0.0))
            }
        });
        received.fold([0.0; 3], add)
    }

    fn trace(&self, x: i32, y: i32) -> Vector {
        let focal = 120.0 / (self.field_of_view / 2.0).to_radians().tan();
        let through = [f64::from(x - 160) / focal, f64::from(120 - y) / focal, -1.0];
        let ray = self.camera.vector(through);
        let seen =
            self.surfaces.iter().filter(|s| s.look.two_sided || dot(s.quad.normal, ray) < 0.0);
        let hits = seen.filter_map(|s| Some((s.quad.hit(self.camera.position, ray)?, s)));
        let mut hits: Vec<_> = hits.filter(|((distance, _), _)| *distance >= self.near).collect();
        hits.sort_by(|((a, _), _), ((b, _), _)| b.total_cmp(a));

        hits.into_iter().fold(self.background, |behind, ((distance, uv), surface)| {
            let Look { paint, color, fogged, blend: [back, front], .. } = surface.look;
            let Some(painted) = paint(uv) else { return behind };
            let mut color = times(times(painted, color), surface.light).map(|part| part.min(1.0));
            if let (Some([start, end]), true) = (self.fog, fogged) {
                let thickness = ((distance - start) / (end - start)).clamp(0.0, 1.0);
                color = mix(color, self.background, thickness);
            }
            add(scale(behind, back), scale(color, front)).map(|part| part.clamp(0.0, 1.0))
        })
    }
}
