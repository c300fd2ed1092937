//! An asset as plain triangles and images, for an editor to draw what the console will.

use std::array;

use epok_model::{AssetKey, AssetKind};
use glam::Vec3;
use serde::{Serialize, Serializer};

use crate::blend::Blend;
use crate::mesh::Corners;
use crate::sheet::Artwork;
use crate::texture::{self, TRANSPARENT, Texture};
use crate::{Files, Part, Result, Source, mesh, navigation, tilemap};

/// It serializes without its vertices and its pixels.
#[derive(Default, Serialize)]
pub struct Preview {
    pub surfaces: Vec<Surface>,
    pub images: Vec<Image>,
    /// The names of a model's clips.
    pub clips: Vec<String>,
    /// The size of an animation's frames, which its image has one below another.
    pub frame_size: Option<[u32; 2]>,
}

/// Triangles that are drawn alike.
#[derive(Default, Serialize)]
pub struct Surface {
    /// Three for each triangle: a position, a normal, a colour, and a place in the image.
    #[serde(rename = "vertex_count", serialize_with = "count")]
    pub vertices: Vec<[f32; 11]>,
    pub image: Option<usize>,
    pub(crate) blend: Blend,
    pub two_sided: bool,
    pub unlit: bool,
}

#[derive(Serialize)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and alpha, row by row from the top.
    #[serde(skip)]
    pub pixels: Vec<[u8; 4]>,
}

/// Cooks an asset as far as it takes to show it. A tile map lies in the XY plane, with +Y up.
pub fn of(key: &AssetKey, files: &dyn Files) -> Result<Preview> {
    if let Some(built_in) = mesh::preview::built_in(&key.path) {
        return Ok(built_in);
    }
    let source = &Source::open(files, &key.path)?;
    match key.kind {
        AssetKind::Mesh => mesh::preview::of(source),
        AssetKind::CollisionMesh => mesh::triangles(source).map(bare),
        AssetKind::NavigationMesh => navigation::triangles(source).map(bare),
        AssetKind::TileMap => tilemap::preview::of(source),
        AssetKind::Texture => image(source),
        kind => Err(source.error(format!("a {kind} has no picture"))),
    }
}

fn image(source: &Source) -> Result<Preview> {
    let cooked = texture::cook(source)?;
    if cooked.parts.is_empty() {
        return Ok(Preview { images: vec![Image::cooked(&cooked.data)], ..Preview::default() });
    }
    // A sprite shows every pixel of an image that is too large for one texture.
    let Artwork { image, animation } = Artwork::read(source)?;
    let (whole, frame_size) = animation.map_or((image, None), |it| (it.frames, Some(it.size)));
    let images = vec![Image::new(whole.width, whole.height, |x, y| whole.get(x, y))];
    Ok(Preview { images, frame_size, ..Preview::default() })
}

fn bare(triangles: Vec<Corners>) -> Preview {
    let corner = |&position: &[f32; 3]| vertex(position.into(), Vec3::Y, Vec3::ONE, [0.0; 2]);
    let vertices = triangles.as_flattened().iter().map(corner).collect();
    Preview { surfaces: vec![Surface { vertices, ..Surface::default() }], ..Preview::default() }
}

pub(crate) fn vertex(position: Vec3, normal: Vec3, color: Vec3, uv: [f32; 2]) -> [f32; 11] {
    let vectors = [position, normal, color];
    array::from_fn(|index| vectors.get(index / 3).map_or_else(|| uv[index - 9], |it| it[index % 3]))
}

impl Image {
    /// One for each of an asset's textures.
    pub(crate) fn of_parts(parts: &[Part]) -> Vec<Image> {
        parts.iter().map(|part| Image::cooked(&part.cooked.data)).collect()
    }

    fn cooked(data: &[u8]) -> Image {
        let texture = Texture::new(data);
        Image::new(texture.width, texture.height, |x, y| texture.texel(x, y))
    }

    fn new(width: u32, height: u32, texel: impl Fn(u32, u32) -> u16) -> Image {
        let pixel = |index: u32| {
            let texel = texel(index % width, index / width);
            let [r, g, b] = [0, 5, 10].map(|shift| ((texel >> shift & 31) << 3) as u8);
            [r, g, b, if texel == TRANSPARENT { 0 } else { 255 }]
        };
        Image { width, height, pixels: (0..width * height).map(pixel).collect() }
    }
}

fn count<S: Serializer>(vertices: &[[f32; 11]], serializer: S) -> Result<S::Ok, S::Error> {
    vertices.len().serialize(serializer)
}
