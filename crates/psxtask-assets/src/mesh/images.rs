//! Cooks a model's images as parts of its mesh. The bundle keeps one of those that come out equal.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use epok_model::{AssetKey, AssetKind};
use glam::Vec2;

use super::geometry;
use super::model::{Blend, Image, Model, Triangle};
use crate::texture::{self, Alpha, Fitted, MAX_SIDE, Picture, TRANSPARENT};
use crate::{Part, Result, Source};

/// One mesh's scaled images are scaled further until they have no more texels than this, which at
/// eight bits is about half of VRAM.
const MAX_SCALED_TEXELS: usize = 6 * 256 * 256;

/// Settles [`Alpha::Graded`]. Blender writes a texture that only has holes as it writes glass, so a
/// material is blended only if some triangle of it is mostly see-through.
pub fn find_glass(model: &mut Model, source: &Source) -> Result<()> {
    let mut graded = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for triangle in &model.triangles {
        let material = &model.materials[triangle.material];
        if let (Some(image), Alpha::Graded) = (material.image, material.alpha) {
            graded.entry(image).or_default().entry(triangle.material).or_default().push(triangle);
        }
    }
    for (image, materials) in graded {
        let picture = Opened::new(&model.images[image], source)?.decode(Alpha::Graded)?;
        for (index, triangles) in materials {
            match triangles.iter().any(|triangle| is_glass(triangle, &picture)) {
                true => model.materials[index].blend = Blend::Average,
                false => model.materials[index].alpha = Alpha::HALF,
            }
        }
    }
    Ok(())
}

fn is_glass(triangle: &Triangle, picture: &Picture) -> bool {
    const STEPS: u8 = 8;
    let [a, b, c] = triangle.corners.map(|corner| Vec2::from(corner.uv));
    let along = |step: u8| (f32::from(step) + 1.0 / 3.0) / f32::from(STEPS);
    let grid = (0..STEPS).flat_map(|i| (0..STEPS - i).map(move |j| (along(i), along(j))));
    let texels = grid.map(|(s, t)| texel_at(picture, (a + (b - a) * s + (c - a) * t).fract_gl()));
    let visible: Vec<_> = texels.filter(|&texel| texel != TRANSPARENT).collect();
    let blended = visible.iter().filter(|&&texel| Picture::blends(texel)).count();
    blended >= STEPS.into() && 2 * blended > visible.len()
}

/// Cooks the images that the triangles use. Afterwards each material's image indexes the result.
pub fn cook(model: &mut Model, source: &Source, embedded: texture::Settings) -> Result<Vec<Part>> {
    let images = std::mem::take(&mut model.images);
    let mut textures = Vec::new();
    for (index, (image, alpha)) in number_textures(model).into_iter().enumerate() {
        let opened = Opened::new(&images[image], source)?;
        textures.push(Texture::new(opened, alpha, embedded, model, index)?);
    }
    let scaled_texels = |textures: &[Texture]| -> usize {
        textures.iter().filter(|it| it.is_scaled).map(|it| it.fitted.picture.texels.len()).sum()
    };
    for side in [128, 64, 32] {
        if scaled_texels(&textures) > MAX_SCALED_TEXELS {
            for texture in textures.iter_mut().filter(|it| it.is_scaled) {
                texture.fitted = Fitted::new(&texture.fitted.picture, [side; 2]);
            }
        }
    }

    let mut parts = Vec::<Part>::new();
    for (index, texture) in textures.iter().enumerate() {
        let name = format!("{}#{}", source.name(), texture.image.name());
        let is_taken = parts.iter().any(|part| part.key.path == name);
        let key = AssetKey::new(
            AssetKind::Texture,
            if is_taken { format!("{name}#{index}") } else { name },
        );
        texture.note_scaling();
        let picture = &texture.fitted.picture;
        let size = [picture.width, picture.height];
        let factor = geometry::enlargement(model, index, size);
        let depth = texture.depth.or(texture.fitted.depth());
        parts.push(Part {
            key,
            cooked: texture::encode(&picture.sampled(size.map(|side| side * factor)), depth),
        });
    }
    Ok(parts)
}

/// Gives each material the number of its texture, which is an image under one rule for alpha.
fn number_textures(model: &mut Model) -> Vec<(usize, Alpha)> {
    let used: BTreeSet<_> = model.triangles.iter().map(|triangle| triangle.material).collect();
    let (mut textures, mut numbers) = (Vec::new(), HashMap::new());
    for (index, material) in model.materials.iter_mut().enumerate() {
        material.image = material.image.filter(|_| used.contains(&index)).map(|image| {
            *numbers.entry((image, material.alpha)).or_insert_with_key(|&texture| {
                textures.push(texture);
                textures.len() - 1
            })
        });
    }
    textures
}

struct Texture<'a> {
    image: Opened<'a>,
    full_size: [u32; 2],
    fitted: Fitted,
    /// Whether it lost pixels that the author did not ask to lose.
    is_scaled: bool,
    depth: Option<texture::Depth>,
}

impl<'a> Texture<'a> {
    fn new(
        image: Opened<'a>,
        alpha: Alpha,
        embedded: texture::Settings,
        model: &mut Model,
        index: usize,
    ) -> Result<Self> {
        let settings = image.settings(embedded)?;
        let full = image.decode(alpha)?;
        let size = settings.size_of(&full);
        let mut fitted = Fitted::new(&full, size.map(|side| side.min(MAX_SIDE)));
        let mut is_scaled = size.iter().any(|&side| side > MAX_SIDE);

        let Model { triangles, materials, .. } = model;
        let users = triangles.iter_mut().filter(|it| materials[it.material].image == Some(index));
        let mut users: Vec<_> = users.collect();
        if let Some(colors) =
            users.iter().map(|it| sole_texel(it, &full)).collect::<Option<Vec<_>>>()
        {
            let shows = |(triangle, &color): (&&mut Triangle, _)| {
                triangle.corners.iter().all(|it| texel_at(&fitted.picture, it.uv.into()) == color)
            };
            if !users.iter().zip(&colors).all(shows) {
                (fitted.picture, is_scaled) = (gather(&mut users, &colors), false);
            }
            fitted.is_palette = true;
        }
        Ok(Self {
            image,
            full_size: [full.width, full.height],
            fitted,
            is_scaled,
            depth: settings.depth,
        })
    }

    fn note_scaling(&self) {
        let ([width, height], picture) = (self.full_size, &self.fitted.picture);
        if self.is_scaled {
            self.image.file().note(format!(
                "{} is {width}x{height}, and is scaled to {}x{} to fit{}",
                self.image.description(),
                picture.width,
                picture.height,
                if self.fitted.is_palette { ", with its exact colours" } else { "" }
            ));
        }
    }
}

/// The colour of a triangle whose corners are all on one pixel.
fn sole_texel(triangle: &Triangle, picture: &Picture) -> Option<u16> {
    let [a, b, c] = triangle.corners.map(|corner| pixel_at(picture, corner.uv.into()));
    (a == b && b == c).then(|| picture.get(a[0], a[1]))
}

/// Makes a small palette of the triangles' colours, and points each at its own.
fn gather(triangles: &mut [&mut Triangle], colors: &[u16]) -> Picture {
    let mut distinct = colors.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    let side = (distinct.len().isqrt() + 1).next_power_of_two().min(MAX_SIDE as usize);
    for (triangle, color) in triangles.iter_mut().zip(colors) {
        let index = distinct.partition_point(|other| other < color);
        let uv = [index % side, index / side].map(|texel| (texel as f32 + 0.5) / side as f32);
        triangle.corners.iter_mut().for_each(|corner| corner.uv = uv);
    }
    distinct.resize(side * side, colors[0]);
    Picture { width: side as u32, height: side as u32, texels: distinct }
}

fn pixel_at(picture: &Picture, uv: Vec2) -> [u32; 2] {
    let along = |fraction: f32, side: u32| ((fraction * side as f32) as u32).min(side - 1);
    [along(uv.x, picture.width), along(uv.y, picture.height)]
}

fn texel_at(picture: &Picture, uv: Vec2) -> u16 {
    let [x, y] = pixel_at(picture, uv);
    picture.get(x, y)
}

/// An image's bytes, and the file that messages about it name.
enum Opened<'a> {
    File(Source<'a>),
    Embedded { mesh: &'a Source<'a>, name: &'a str, bytes: &'a [u8] },
}

impl<'a> Opened<'a> {
    fn new(image: &'a Image, mesh: &'a Source<'a>) -> Result<Self> {
        Ok(match image {
            Image::File(path) => Self::File(mesh.rooted(path)?),
            Image::Embedded { name, bytes } => Self::Embedded { mesh, name, bytes },
        })
    }

    fn file(&self) -> &Source<'a> {
        match self {
            Self::File(file) => file,
            Self::Embedded { mesh, .. } => mesh,
        }
    }

    fn name(&self) -> &str {
        match self {
            Self::File(file) => file.path.rsplit('/').next().unwrap_or_default(),
            Self::Embedded { name, .. } => name,
        }
    }

    fn description(&self) -> String {
        match self {
            Self::File(_) => "the image".to_owned(),
            Self::Embedded { name, .. } => format!("the embedded image `{name}`"),
        }
    }

    fn settings(&self, embedded: texture::Settings) -> Result<texture::Settings> {
        match self {
            Self::File(file) => file.settings(),
            Self::Embedded { .. } => Ok(embedded),
        }
    }

    fn decode(&self, alpha: Alpha) -> Result<Picture> {
        match self {
            Self::File(file) => {
                Picture::decode_with(&file.bytes, alpha).map_err(|cause| file.error(cause))
            }
            Self::Embedded { mesh, bytes, .. } => Picture::decode_with(bytes, alpha)
                .map_err(|cause| mesh.error(format!("{}: {cause}", self.description()))),
        }
    }
}
