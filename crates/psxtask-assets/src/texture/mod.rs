//! Textures: image files in, VRAM-ready pixels out.
//!
//! The data is a [`Header`], then the palette, then rows of 16-bit VRAM words.

mod asset;
mod fit;
mod palette;
mod picture;
mod tim;

use schemars::JsonSchema;
use serde::Deserialize;
use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

pub use self::asset::{Forms, cook, sheet_key};
pub(crate) use self::fit::Fitted;
pub use self::picture::{Alpha, MAX_IMAGE_SIDE, Picture, TRANSPARENT, decode_rgba, texel};
use crate::{Cooked, Needs, Result};

/// The longest side of a texture: the GPU's texture coordinates have eight bits.
pub const MAX_SIDE: u32 = 256;

/// What `<file>.toml` may say about a texture.
#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Bits a texel. Without it, 4 when the colours fit and otherwise 8.
    pub depth: Option<Depth>,
    /// Scales a larger image down until its longer side is this many pixels.
    pub max_size: Option<Side>,
}

impl Settings {
    /// The size that `max_size` gives an image.
    pub(crate) fn size_of(&self, image: &Picture) -> [u32; 2] {
        image.size_within(self.max_size.map_or(MAX_IMAGE_SIDE, |Side(side)| side))
    }
}

/// `epok::TextureData`.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(crate) struct Header {
    pub width: U16,
    pub height: U16,
    pub bits_per_texel: u8,
    pub has_holes: u8,
    pub palette_length: U16,
}

/// Bits a texel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(extend("enum" = [4, 8, 16]))]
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

/// A length that an image's side can have.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Side(u32);

impl TryFrom<f64> for Side {
    type Error = String;

    fn try_from(pixels: f64) -> Result<Self, String> {
        if pixels.fract() == 0.0 && (1.0..=f64::from(MAX_IMAGE_SIDE)).contains(&pixels) {
            Ok(Self(pixels as u32))
        } else {
            Err(format!("`max_size` is a whole number from 1 to {MAX_IMAGE_SIDE}, not {pixels}"))
        }
    }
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

    let header = Header {
        width: U16::new(picture.width as u16),
        height: U16::new(picture.height as u16),
        bits_per_texel: depth as u8,
        has_holes: picture.texels.contains(&TRANSPARENT).into(),
        palette_length: U16::new(colors.len() as u16),
    };
    let mut words = colors;
    for row in values.chunks(picture.width as usize) {
        words.extend(row.chunks(depth.texels_per_word() as usize).map(|group| {
            group.iter().enumerate().map(|(n, value)| value << (n * depth as usize)).sum::<u16>()
        }));
    }
    // The GPU takes pixels 32 bits at a time.
    words.resize(words.len().next_multiple_of(2), 0);
    let mut data = header.as_bytes().to_vec();
    data.extend(words.into_iter().flat_map(u16::to_le_bytes));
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
        let (header, rest) = Header::ref_from_prefix(data).expect("a cooked texture");
        let depth = Depth::try_from(f64::from(header.bits_per_texel)).expect("a cooked texture");
        let (palette, pixels) = rest.split_at(2 * usize::from(header.palette_length.get()));
        Self {
            width: header.width.into(),
            height: header.height.into(),
            depth,
            has_holes: header.has_holes != 0,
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
