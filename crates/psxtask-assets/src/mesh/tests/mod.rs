//! The cooker against files from Blender, small files written here, and damaged ones.

mod blender_files;
mod cooking;
mod faults;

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
        super::cook(&self.source(path))
    }

    /// The first line of the error that cooking gives.
    fn error(&self, path: &str) -> String {
        let error = self.cook(path).expect_err("the mesh should be refused");
        format!("{}: {}", error.location, error.message)
    }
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
