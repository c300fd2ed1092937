//! Reduces glTF's materials to what the console can show.

use std::collections::{HashMap, HashSet};

use glam::{Affine2, Vec3};

use super::document::{Document, Resource};
use super::schema::{self, AlphaMode, Int, Surface, TextureUse};
use crate::Result;
use crate::mesh::model::{Image, Material, Model, Opacity, Sides, Wrap};
use crate::texture::Alpha;

const CLAMP_TO_EDGE: Int = Int(33071);
const MIRRORED_REPEAT: Int = Int(33648);

/// What a material does to the vertices that use it.
pub struct Look<'a> {
    file: &'a schema::Material,
    surface: &'a Surface,
    texture: Option<&'a TextureUse>,
    /// Whether all its colour is emitted, which is how Blender writes an Emission shader.
    only_emits: bool,
    alpha: f32,
    /// In linear light.
    pub color: Vec3,
    pub uv_set: Int,
    pub uv_transform: Affine2,
}

impl<'a> Look<'a> {
    pub fn new(file: &'a schema::Material) -> Self {
        let surface =
            file.extensions.specular_glossiness.as_ref().unwrap_or(&file.pbr_metallic_roughness);
        let [red, green, blue, alpha] = surface.color.unwrap_or([1.0; 4]);
        let (base, emission) = (Vec3::new(red, green, blue), emission(file));
        let only_emits = base == Vec3::ZERO && emission != Vec3::ZERO;
        let (color, texture) = match only_emits {
            true => (emission, file.emissive_texture.as_ref()),
            false => (base, surface.texture.as_ref()),
        };

        let (mut uv_set, mut uv_transform) = (Int(0), Affine2::IDENTITY);
        if let Some(texture) = texture {
            let transform = &texture.extensions.transform;
            let scale = transform.scale.unwrap_or([1.0; 2]).into();
            // V points down, so the angle turns the other way.
            uv_transform = Affine2::from_scale_angle_translation(
                scale,
                -transform.rotation,
                transform.offset.into(),
            );
            uv_set = transform.tex_coord.unwrap_or(texture.tex_coord);
        }
        Self { file, surface, texture, only_emits, alpha, color, uv_set, uv_transform }
    }

    pub fn has_surface_maps(&self) -> bool {
        self.file.normal_texture.or(self.file.occlusion_texture).or(self.surface.gloss).is_some()
    }

    /// How a triangle whose vertex colours have this alpha is drawn, apart from its texture.
    pub fn opacity(&self, vertex_alpha: f32) -> Opacity {
        let alpha = self.alpha * vertex_alpha;
        let opacity = match self.file.alpha_mode {
            AlphaMode::Mask if alpha < self.cutoff() => Opacity::Invisible,
            AlphaMode::Opaque | AlphaMode::Mask => Opacity::Solid,
            AlphaMode::Blend => Opacity::of(alpha),
        };
        let transmission = self.file.extensions.transmission.as_ref();
        let is_glass = transmission
            .is_some_and(|it| it.transmission_factor >= 0.5 && it.transmission_texture.is_none());
        if is_glass && opacity == Opacity::Solid { Opacity::Translucent } else { opacity }
    }

    fn cutoff(&self) -> f32 {
        self.file.alpha_cutoff.unwrap_or(0.5)
    }

    fn texture_alpha(&self) -> Alpha {
        match self.file.alpha_mode {
            AlphaMode::Opaque => Alpha::OPAQUE,
            AlphaMode::Mask => Alpha::Cutoff((255.0 * self.cutoff() / self.alpha).ceil() as u8),
            AlphaMode::Blend => Alpha::Graded,
        }
    }
}

fn emission(file: &schema::Material) -> Vec3 {
    let strength = file.extensions.emissive_strength.as_ref().and_then(|it| it.emissive_strength);
    Vec3::from(file.emissive_factor) * strength.unwrap_or(1.0)
}

/// One of the file's materials, or the default one, at one opacity.
type Key = (Option<Int>, Opacity);

/// Adds each material and image to the model once, when it is first used.
#[derive(Default)]
pub struct Materials {
    materials: HashMap<Key, usize>,
    images: HashMap<Int, usize>,
}

impl Materials {
    /// An index into [`Model::materials`].
    pub fn get(
        &mut self,
        key: Key,
        look: &Look,
        document: &Document,
        model: &mut Model,
    ) -> Result<usize> {
        if let Some(&known) = self.materials.get(&key) {
            return Ok(known);
        }
        let file = look.file;
        let unlit = look.only_emits || file.extensions.unlit.is_some();
        let mut material = Material {
            name: file.name.clone(),
            alpha: look.texture_alpha(),
            sides: if file.double_sided { Sides::BothIfOpen } else { Sides::Front },
            unlit,
            emission: if unlit { 0.0 } else { emission(file).max_element() },
            ..Material::default()
        };
        material.set_opacity(key.1);
        if let Some(texture) = look.texture {
            self.add_texture(texture.index, &mut material, document, model)?;
        }
        self.materials.insert(key, model.materials.len());
        model.materials.push(material);
        Ok(model.materials.len() - 1)
    }

    /// Adds the names of the materials that no triangle has, so that settings may still name them.
    pub fn declare_rest(&self, document: &Document, model: &mut Model) {
        let used: HashSet<_> = self.materials.keys().map(|(index, _)| *index).collect();
        for (index, file) in document.root.materials.iter().enumerate() {
            if !used.contains(&Some(Int(index))) {
                model.materials.push(Material { name: file.name.clone(), ..Material::default() });
            }
        }
    }

    fn add_texture(
        &mut self,
        index: Int,
        material: &mut Material,
        document: &Document,
        model: &mut Model,
    ) -> Result<()> {
        let texture = document.get(&document.root.textures, index)?;
        let Some(image) = texture.source else {
            let name = &material.name;
            let message =
                format!("the texture of `{name}` has no PNG or JPEG image, so it is left out");
            document.source.warn(document.source.error(message));
            return Ok(());
        };
        material.image = Some(self.image(image, document, model)?);
        if let Some(sampler) = texture.sampler {
            let sampler = document.get(&document.root.samplers, sampler)?;
            material.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Some(CLAMP_TO_EDGE) => Wrap::Clamp,
                Some(MIRRORED_REPEAT) => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
        }
        Ok(())
    }

    fn image(&mut self, index: Int, document: &Document, model: &mut Model) -> Result<usize> {
        if let Some(&known) = self.images.get(&index) {
            return Ok(known);
        }
        let image = document.get(&document.root.images, index)?;
        let resource = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => document.resource(uri)?,
            (None, Some(view)) => Resource::Inline(document.view(view)?.to_vec()),
            (None, None) => return Err(document.damaged(format!("image {index} has no data"))),
        };
        let name = image.name.clone().unwrap_or_else(|| format!("image {index}"));
        let added = model.add_image(match resource {
            Resource::Inline(bytes) => Image::Embedded { name, bytes: bytes.into() },
            Resource::File(path) => Image::File(path),
        });
        self.images.insert(index, added);
        Ok(added)
    }
}
