//! Reads Wavefront OBJ files and the MTL files that they name.

use glam::Vec3;
use std::collections::HashMap;

use super::bounds::Bounds;
use super::model::{Blend, Corner, Image, Material, Model, Triangle, displayed};
use crate::{Result, Source};

/// The most corners of one face. Triangulating takes the square of this.
const MAX_CORNERS: usize = 1024;

pub fn read(source: &Source) -> Result<Model> {
    let mut reader = Reader::default();
    reader.declare("");
    for (line, keyword, rest) in statements(source)? {
        let at_line = |cause| source.error_on(line, 1, cause);
        if keyword == "mtllib" {
            let library = source.companion(rest).map_err(|cause| at_line(cause.message))?;
            reader.read_library(&library)?;
            reader.has_library = true;
        } else {
            reader.statement(keyword, rest).map_err(at_line)?;
        }
    }
    reader.end_object();
    Ok(reader.model)
}

#[derive(Default)]
struct Reader {
    model: Model,
    /// Positions with their colours.
    points: Vec<(Vec3, Vec3)>,
    normals: Vec<Vec3>,
    uvs: Vec<[f32; 2]>,
    material_names: HashMap<String, usize>,
    material_colors: Vec<Vec3>,
    image_paths: HashMap<String, usize>,
    material: usize,
    object_start: usize,
    has_library: bool,
}

impl Reader {
    fn statement(&mut self, keyword: &str, rest: &str) -> Result<(), String> {
        match keyword {
            "v" => self.points.push(match numbers(rest)?[..] {
                [x, y, z] | [x, y, z, _] => (Vec3::new(x, y, z), Vec3::ONE),
                [x, y, z, r, g, b, ..] => (Vec3::new(x, y, z), Vec3::new(r, g, b)),
                _ => return Err("expected `v x y z`, or `v x y z r g b`".into()),
            }),
            "vn" => self.normals.push(match numbers(rest)?[..] {
                [x, y, z] => Vec3::new(x, y, z),
                _ => return Err("expected `vn x y z`".into()),
            }),
            "vt" => self.uvs.push(match numbers(rest)?[..] {
                [u] => [u, 1.0],
                [u, v] | [u, v, _] => [u, 1.0 - v],
                _ => return Err("expected `vt u v`".into()),
            }),
            "f" => self.face(rest)?,
            "o" | "g" => self.end_object(),
            "usemtl" => self.use_material(rest)?,
            _ => {}
        }
        Ok(())
    }

    fn use_material(&mut self, name: &str) -> Result<(), String> {
        // Exporters give these names, undefined, to an object that has no material.
        let is_none = matches!(name, "(null)" | "None" | "default");
        if self.has_library && !is_none && !self.material_names.contains_key(name) {
            return Err(format!("the MTL file has no material `{name}`"));
        }
        self.material = self.declare(name);
        Ok(())
    }

    fn face(&mut self, corners: &str) -> Result<(), String> {
        let count = corners.split_whitespace().count();
        if !(3..=MAX_CORNERS).contains(&count) {
            return Err(format!("a face needs from 3 to {MAX_CORNERS} corners, not {count}"));
        }
        let polygon = corners.split_whitespace().map(|corner| self.corner(corner));
        for corners in triangulate(polygon.collect::<Result<_, _>>()?) {
            self.model.push(Triangle { corners, material: self.material, pivot: Vec3::ZERO })?;
        }
        Ok(())
    }

    fn corner(&self, indices: &str) -> Result<Corner, String> {
        let mut indices = indices.split('/');
        let (position, color) = element(&self.points, indices.next().unwrap_or(""), "vertex")?;
        let color = color.clamp(Vec3::ZERO, Vec3::ONE) * self.material_colors[self.material];
        let mut corner = Corner { position, color, ..Corner::default() };
        if let Some(index) = indices.next().filter(|index| !index.is_empty()) {
            corner.uv = element(&self.uvs, index, "texture coordinate")?;
        }
        if let Some(index) = indices.next().filter(|index| !index.is_empty()) {
            corner.normal = element(&self.normals, index, "normal")?;
        }
        Ok(corner)
    }

    /// The format has no origins, so an object turns about its centre.
    fn end_object(&mut self) {
        let object = &mut self.model.triangles[self.object_start..];
        let center = Bounds::of(object.iter().flat_map(Triangle::positions)).center();
        object.iter_mut().for_each(|triangle| triangle.pivot = center);
        self.object_start = self.model.triangles.len();
    }

    /// The index of the material of this name, which starts plain white.
    fn declare(&mut self, name: &str) -> usize {
        *self.material_names.entry(name.to_owned()).or_insert_with(|| {
            self.model.materials.push(Material { name: name.to_owned(), ..Material::default() });
            self.material_colors.push(Vec3::ONE);
            self.material_colors.len() - 1
        })
    }

    fn read_library(&mut self, library: &Source) -> Result<()> {
        let mut current = 0;
        for (line, keyword, rest) in statements(library)? {
            let at_line = |cause| library.error_on(line, 1, cause);
            match keyword {
                "newmtl" => current = self.declare(rest),
                "map_Kd" => {
                    let path = library.resolve(file_after_options(rest));
                    let image = self.image(path.map_err(|cause| at_line(cause.message))?);
                    self.model.materials[current].image = Some(image);
                    self.material_colors[current] = Vec3::ONE;
                }
                // In Blender a texture replaces the colour.
                "Kd" if self.model.materials[current].image.is_none() => {
                    let linear = match numbers(rest).map_err(at_line)?[..] {
                        [grey] => [grey; 3],
                        [r, g, b] => [r, g, b],
                        _ => return Err(at_line("expected `Kd r g b`".into())),
                    };
                    self.material_colors[current] = displayed(Vec3::from(linear));
                }
                "d" if numbers(rest).map_err(at_line)?.iter().any(|&opacity| opacity < 1.0) => {
                    self.model.materials[current].blend = Blend::Average;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn image(&mut self, path: String) -> usize {
        *self.image_paths.entry(path).or_insert_with_key(|path| {
            self.model.images.push(Image::File(path.clone()));
            self.model.images.len() - 1
        })
    }
}

/// Each line's number, its first word and the rest, without a comment.
fn statements<'a>(source: &'a Source) -> Result<impl Iterator<Item = (u32, &'a str, &'a str)>> {
    Ok((1..).zip(source.text()?.lines().flat_map(|line| line.split('\r'))).map(|(number, line)| {
        let line = line.split_once(" # ").map_or(line, |(before, _)| before).trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (number, keyword, rest.trim_start())
    }))
}

fn numbers(text: &str) -> Result<Vec<f32>, String> {
    let number = |word: &str| {
        let finite = word.parse().ok().filter(|value: &f32| value.is_finite());
        finite.ok_or_else(|| format!("`{word}` is not a number"))
    };
    text.split_whitespace().map(number).collect()
}

/// Indices count from 1, or back from the latest element when negative.
fn element<T: Copy>(list: &[T], index: &str, what: &str) -> Result<T, String> {
    let position = index.parse().ok().and_then(|index: isize| match index {
        ..0 => list.len().checked_add_signed(index),
        _ => index.unsigned_abs().checked_sub(1),
    });
    let found = position.and_then(|position| list.get(position).copied());
    found.ok_or_else(|| format!("there is no {what} `{index}`: {} come before it", list.len()))
}

/// Skips options such as `-s 1 1 1` and `-clamp on`. The name that follows may hold spaces.
fn file_after_options(mut text: &str) -> &str {
    let mut in_option = false;
    while let Some((word, rest)) = text.split_once(' ') {
        let is_value = word.parse::<f32>().is_ok() || matches!(word, "on" | "off" | "");
        in_option = word.starts_with('-') || in_option && is_value;
        if !in_option {
            break;
        }
        text = rest;
    }
    text
}

/// Clips ears, so that concave faces keep their outline.
fn triangulate(mut polygon: Vec<Corner>) -> Vec<[Corner; 3]> {
    let origin = polygon[0].position;
    let area = |pair: &[Corner]| (pair[0].position - origin).cross(pair[1].position - origin);
    let facing = polygon.windows(2).map(area).fold(Vec3::ZERO, |sum, area| sum + area);
    let turn = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - a).dot(facing);

    let mut triangles = Vec::new();
    let (mut at, mut misses) = (0, 0);
    while polygon.len() >= 3 {
        let ear = [0, 1, 2].map(|step| polygon[(at + step) % polygon.len()]);
        let [a, b, c] = ear.map(|corner| corner.position);
        let covers = |p: Vec3| {
            ![a, b, c].contains(&p) && turn(a, b, p).min(turn(b, c, p)).min(turn(c, a, p)) >= 0.0
        };
        // An outline that crosses itself may have no ears: once a whole round has found none, the
        // rest becomes a fan.
        let given_up = misses > polygon.len();
        if given_up || turn(a, b, c) > 0.0 && !polygon.iter().any(|other| covers(other.position)) {
            triangles.push(ear);
            polygon.remove((at + 1) % polygon.len());
            at = at.min(polygon.len() - 1);
            misses = if given_up { misses } else { 0 };
        } else {
            (at, misses) = ((at + 1) % polygon.len(), misses + 1);
        }
    }
    triangles
}
