//! The cooker against files from Blender, small files written here, and damaged ones.

mod blender_files;
mod clips;
mod cooking;
mod faults;
mod gltf;
mod images;
mod obj;
mod simplifying;

use epok_model::{AssetKey, AssetKind, Registry};
use glam::Vec3;
use std::collections::BTreeMap;

use super::model::{Model, Triangle};
use crate::{Cooked, Result, Source};

/// A game's files.
#[derive(Clone, Default)]
struct Folder(BTreeMap<String, Vec<u8>>);

impl Folder {
    fn from_blender() -> Self {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/mesh/tests/blender");
        let files = std::fs::read_dir(folder).unwrap().map(|entry| {
            let entry = entry.unwrap();
            (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
        });
        Self(files.collect())
    }

    fn with(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.to_owned(), content.into());
        self
    }

    fn source(&self, path: &str) -> Source<'_> {
        Source::open(&self.0, path).unwrap()
    }

    fn model(&self, path: &str) -> Model {
        super::read(&self.source(path)).unwrap().0
    }

    fn cook(&self, path: &str) -> Result<Cooked> {
        crate::cook(&AssetKey::new(AssetKind::Mesh, path), &self.0, &Registry::default())
    }

    /// The first lines of the warnings and notes that cooking gives.
    fn warnings(&self, path: &str) -> Vec<String> {
        self.cook(path).unwrap().warnings.iter().map(ToString::to_string).collect()
    }

    /// The first line of the error that cooking gives.
    fn error(&self, path: &str) -> String {
        let error = self.cook(path).expect_err("the mesh should be refused");
        format!("{}: {}", error.location, error.message)
    }
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// Whether each of the triangles' corners is at one of these points, and each point has a corner.
fn spans<'a>(triangles: impl IntoIterator<Item = &'a Triangle>, points: &[[f32; 3]]) -> bool {
    let corners: Vec<_> = triangles.into_iter().flat_map(Triangle::positions).collect();
    corners.iter().all(|&corner| points.iter().any(|&point| close(corner, point)))
        && points.iter().all(|&point| corners.iter().any(|&corner| close(corner, point)))
}

fn close(a: Vec3, b: [f32; 3]) -> bool {
    (a - Vec3::from(b)).length() < 0.005
}

/// Twice the triangle's area, along its front's normal.
fn area([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

fn made_of<'a>(model: &'a Model, material: &str) -> Vec<&'a Triangle> {
    model.triangles.iter().filter(|t| model.materials[t.material].name == material).collect()
}

/// All that decides how a model looks, in a form to compare.
fn fingerprint(model: &Model) -> Vec<String> {
    let describe = |triangle: &Triangle| {
        let material = &model.materials[triangle.material];
        let corners = triangle.corners.map(|it| (it.position, it.normal, it.color, it.uv));
        format!("{corners:.3?} {:?} {:?} {}", material.image, material.blend, material.invisible)
    };
    model.triangles.iter().map(describe).collect()
}
