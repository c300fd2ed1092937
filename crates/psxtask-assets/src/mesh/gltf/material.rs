//! Reduces glTF's materials to what the console can show.

use glam::Vec3;
use std::collections::HashMap;

use ::gltf::json::material::AlphaMode;
use ::gltf::json::texture::{Info, WrappingMode};
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{self, Index};

use super::document::{Document, Resource};
use crate::Result;
use crate::mesh::model::{Blend, Image, Material, Model, Sides, Wrap};

/// What a material does to the vertices that use it.
#[derive(Clone, Copy)]
pub struct Look {
    /// An index into [`Model::materials`].
    pub material: usize,
    /// In linear light.
    pub color: Vec3,
    pub uv_set: u32,
    /// Rows that take (u, v, 1) to the final u and v.
    uv_transform: [Vec3; 2],
}

impl Look {
    pub fn place_texture(&self, uv: Vec3) -> [f32; 2] {
        self.uv_transform.map(|row| row.dot(uv.with_z(1.0)))
    }

    fn follow_texture_transform(&mut self, info: &Info) {
        self.uv_set = info.tex_coord;
        let extension = info.extensions.as_ref().and_then(|all| all.texture_transform.as_ref());
        let Some(transform) = extension else { return };
        let ([x, y], [width, height]) = (transform.offset.0, transform.scale.0);
        let (sin, cos) = transform.rotation.0.sin_cos();
        self.uv_transform =
            [Vec3::new(cos * width, sin * height, x), Vec3::new(-sin * width, cos * height, y)];
        self.uv_set = transform.tex_coord.unwrap_or(self.uv_set);
    }
}

/// Adds each material and image to the model once, when it is first used.
#[derive(Default)]
pub struct Looks {
    looks: HashMap<Option<usize>, Look>,
    images: HashMap<usize, usize>,
}

impl Looks {
    pub fn get(
        &mut self,
        index: Option<Index<json::Material>>,
        document: &Document,
        model: &mut Model,
    ) -> Result<Look> {
        let key = index.map(|index| index.value());
        if let Some(&look) = self.looks.get(&key) {
            return Ok(look);
        }
        let look = match index {
            Some(index) => self.add(document.get(index)?, document, model)?,
            None => self.add(&json::Material::default(), document, model)?,
        };
        self.looks.insert(key, look);
        Ok(look)
    }

    fn add(
        &mut self,
        file: &json::Material,
        document: &Document,
        model: &mut Model,
    ) -> Result<Look> {
        let surface = &file.pbr_metallic_roughness;
        let [r, g, b, opacity] = surface.base_color_factor.0;
        // This is how Blender writes an Emission shader.
        let glows = [r, g, b] == [0.0; 3] && file.emissive_factor.0 != [0.0; 3];
        let (color, texture) = match glows {
            true => (file.emissive_factor.0, &file.emissive_texture),
            false => ([r, g, b], &surface.base_color_texture),
        };

        let mut material = Material {
            name: file.name.clone().unwrap_or_default(),
            blend: match file.alpha_mode {
                // Blender also writes this mode for textures that only have holes.
                Valid(AlphaMode::Blend) if opacity < 1.0 => Blend::Average,
                _ => Blend::Opaque,
            },
            sides: if file.double_sided { Sides::BothIfOpen } else { Sides::Front },
            unlit: glows || file.extensions.as_ref().is_some_and(|all| all.unlit.is_some()),
            ..Material::default()
        };
        let mut look = Look {
            material: model.materials.len(),
            color: Vec3::from(color),
            uv_set: 0,
            uv_transform: [Vec3::X, Vec3::Y],
        };
        if let Some(info) = texture {
            look.follow_texture_transform(info);
            let texture = document.get(info.index)?;
            material.image = Some(self.image(texture.source, document, model)?);
            if let Some(sampler) = texture.sampler {
                let sampler = document.get(sampler)?;
                material.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                    Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                    Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                    _ => Wrap::Repeat,
                });
            }
        }
        model.materials.push(material);
        Ok(look)
    }

    fn image(
        &mut self,
        index: Index<json::Image>,
        document: &Document,
        model: &mut Model,
    ) -> Result<usize> {
        if let Some(&known) = self.images.get(&index.value()) {
            return Ok(known);
        }
        let image = document.get(index)?;
        let resource = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => document.resource(uri)?,
            (None, Some(view)) => Resource::Inline(document.view(view)?.to_vec()),
            (None, None) => return Err(document.damaged(format!("image {index} has no data"))),
        };
        let name = image.name.as_ref().map_or(index.to_string(), |name| format!("`{name}`"));
        self.images.insert(index.value(), model.images.len());
        model.images.push(match resource {
            Resource::Inline(bytes) => Image::Embedded { name, bytes },
            Resource::File(path) => Image::File(document.source.resolve(&path)?),
        });
        Ok(model.images.len() - 1)
    }
}
