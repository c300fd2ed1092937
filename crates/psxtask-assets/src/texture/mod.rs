//! Textures: PNG, JPEG, BMP and TIM files in, VRAM-ready pixels out.
//!
//! The data is the `TextureData` of `epok/drivers/textures.cpp`, then
//! the palette, then rows of 16-bit VRAM words.

mod palette;
mod picture;
mod tim;

use serde::Deserialize;

pub use self::picture::{MAX_IMAGE_SIDE, Picture, TRANSPARENT, decode_rgba, texel};
use crate::{Cooked, Needs, Result, Source};

/// The longest side of a texture: the GPU's texture coordinates have eight bits.
pub const MAX_SIDE: u32 = 256;

/// What `<file>.toml` may say about a texture.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Bits a texel. Without it, 4 when the colours fit and otherwise 8.
    pub depth: Option<Depth>,
    /// Scales a larger image down until its longer side is this many pixels.
    pub max_size: Option<Side>,
}

/// Bits a texel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub enum Depth {
    /// 16 palette colours.
    Four = 4,
    /// 256 palette colours.
    Eight = 8,
    /// Direct colour.
    Sixteen = 16,
}

impl Depth {
    /// How many texels one VRAM word holds.
    pub fn texels_per_word(self) -> u32 {
        16 / self as u32
    }
}

impl TryFrom<f64> for Depth {
    type Error = String;

    fn try_from(bits: f64) -> Result<Self, String> {
        match bits {
            4.0 => Ok(Self::Four),
            8.0 => Ok(Self::Eight),
            16.0 => Ok(Self::Sixteen),
            _ => Err(format!("`depth` is 4, 8 or 16 bits, not {bits}")),
        }
    }
}

/// A length that a texture's side can have.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Side(u32);

impl TryFrom<f64> for Side {
    type Error = String;

    fn try_from(pixels: f64) -> Result<Self, String> {
        if pixels.fract() == 0.0 && (1.0..=f64::from(MAX_SIDE)).contains(&pixels) {
            Ok(Self(pixels as u32))
        } else {
            Err(format!("`max_size` is a whole number from 1 to {MAX_SIDE}, not {pixels}"))
        }
    }
}

/// Cooks an image file.
pub fn cook(source: &Source) -> Result<Cooked> {
    cook_image(source, &source.bytes, &source.settings()?)
}

/// Cooks an encoded image that is, or is held in, `source`.
pub fn cook_image(source: &Source, encoded: &[u8], settings: &Settings) -> Result<Cooked> {
    let mut picture = Picture::decode(encoded).map_err(|message| source.error(message))?;
    if let Some(Side(side)) = settings.max_size {
        picture = picture.shrunk_to(side);
    }
    if picture.width.max(picture.height) > MAX_SIDE {
        return Err(source.error(format!(
            "the image is {}x{}, and a texture is at most {MAX_SIDE}x{MAX_SIDE}; make it smaller, \
             or write `max_size = {MAX_SIDE}` in `{}.toml`",
            picture.width, picture.height, source.path
        )));
    }
    Ok(encode(&picture, settings.depth))
}

/// A cooked texture's width and height.
pub fn size(cooked: &Cooked) -> (u32, u32) {
    let texture = Texture::new(&cooked.data);
    (texture.width, texture.height)
}

/// Encodes a picture whose sides are at most [`MAX_SIDE`].
pub(crate) fn encode(picture: &Picture, depth: Option<Depth>) -> Cooked {
    let histogram = palette::histogram(&picture.texels);
    let depth = depth.unwrap_or(if histogram.len() <= 16 { Depth::Four } else { Depth::Eight });
    let (colors, values) = match depth {
        Depth::Sixteen => (Vec::new(), picture.texels.clone()),
        _ => palette::index(&picture.texels, &histogram, 1 << depth as u32),
    };

    let mut words = vec![picture.width as u16, picture.height as u16];
    let has_holes = picture.texels.contains(&TRANSPARENT);
    words.extend([u16::from_le_bytes([depth as u8, has_holes.into()]), colors.len() as u16]);
    words.extend(colors);
    for row in values.chunks(picture.width as usize) {
        words.extend(row.chunks(depth.texels_per_word() as usize).map(|group| {
            group.iter().enumerate().map(|(n, value)| value << (n * depth as usize)).sum::<u16>()
        }));
    }
    // The GPU takes pixels 32 bits at a time.
    words.resize(words.len().next_multiple_of(2), 0);
    let data = words.into_iter().flat_map(u16::to_le_bytes).collect();
    Cooked { needs: Needs::Vram, ..Cooked::new(data) }
}

/// A view of a cooked texture's data.
#[derive(Debug, Clone, Copy)]
pub struct Texture<'a> {
    /// The width in texels.
    pub width: u32,
    /// The height in texels.
    pub height: u32,
    /// Bits a texel.
    pub depth: Depth,
    /// Whether any texel is transparent.
    pub has_holes: bool,
    /// The palette's VRAM words.
    pub palette: &'a [u8],
    pixels: &'a [u8],
}

impl<'a> Texture<'a> {
    /// Reads the data of an asset that this module cooked.
    pub fn new(data: &'a [u8]) -> Self {
        let depth = Depth::try_from(f64::from(data[4])).expect("a cooked texture");
        let (palette, pixels) = data[8..].split_at(2 * usize::from(word(data, 3)));
        Self {
            width: word(data, 0).into(),
            height: word(data, 1).into(),
            depth,
            has_holes: data[5] != 0,
            palette,
            pixels,
        }
    }

    /// The width in VRAM words.
    pub fn stride(&self) -> u32 {
        self.width.div_ceil(self.depth.texels_per_word())
    }

    /// The bytes of VRAM that the pixels and the palette take.
    pub fn vram_bytes(&self) -> usize {
        2 * (self.stride() * self.height) as usize + self.palette.len()
    }

    /// The colour that the GPU reads at a texel.
    pub fn texel(&self, x: u32, y: u32) -> u16 {
        let per_word = self.depth.texels_per_word();
        let packed = word(self.pixels, (y * self.stride() + x / per_word) as usize);
        if self.depth == Depth::Sixteen {
            return packed;
        }
        let bits = self.depth as u32;
        word(self.palette, usize::from(packed >> (x % per_word * bits)) & ((1 << bits) - 1))
    }
}

fn word(bytes: &[u8], index: usize) -> u16 {
    u16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]])
}
