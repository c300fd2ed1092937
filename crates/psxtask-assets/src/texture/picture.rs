//! Images, decoded to the console's 15-bit colour.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};

use super::tim;

/// The longest side of an image that is decoded at all.
pub const MAX_IMAGE_SIDE: u32 = 4096;

/// The texel that the GPU does not draw.
pub const TRANSPARENT: u16 = 0;

/// The bit of a texel that lets a semi-transparent primitive blend it.
pub(super) const BLENDS: u16 = 0x8000;

/// How an image's alpha becomes texels, each of which the GPU draws, blends or leaves out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Alpha {
    /// A pixel is drawn if its alpha is at least this.
    Cutoff(u8),
    /// A pixel is left out, blended or solid, as its alpha is low, middling or high.
    Graded,
}

impl Default for Alpha {
    fn default() -> Self {
        Self::HALF
    }
}

impl Alpha {
    /// Ignores alpha.
    pub const OPAQUE: Self = Self::Cutoff(0);
    /// Draws the pixels that are at least half opaque.
    pub const HALF: Self = Self::Cutoff(128);
    /// Draws the pixels that [`Alpha::Graded`] does.
    pub const FAINT: Self = Self::Cutoff(Self::MIN_BLENDED);

    const MIN_BLENDED: u8 = 32;
    const MIN_SOLID: u8 = 224;

    fn texel(self, &[red, green, blue, alpha]: &[u8; 4]) -> u16 {
        let color = BLENDS | (blue as u16 >> 3) << 10 | (green as u16 >> 3) << 5 | red as u16 >> 3;
        match (self, alpha) {
            (Self::Cutoff(cutoff), _) if alpha < cutoff => TRANSPARENT,
            (Self::Graded, ..Self::MIN_BLENDED) => TRANSPARENT,
            (Self::Graded, Self::MIN_SOLID..) => solid(color),
            _ => color,
        }
    }
}

/// The texel for a colour. Every visible one has its top bit set, which keeps black opaque and
/// lets a semi-transparent primitive blend it.
pub fn texel(color: [u8; 4]) -> u16 {
    Alpha::HALF.texel(&color)
}

/// The same colour, never blended. Such a black would be transparent, so it is the darkest blue.
pub(super) fn solid(texel: u16) -> u16 {
    if texel == BLENDS { 1 << 10 } else { texel & !BLENDS }
}

/// A texel's red, green and blue, each from 0 to 31.
pub(super) fn channels(texel: u16) -> [u32; 3] {
    [0, 5, 10].map(|shift| u32::from(texel >> shift & 31))
}

pub(super) fn from_channels([red, green, blue]: [u32; 3]) -> u16 {
    BLENDS | (blue << 10 | green << 5 | red) as u16
}

/// A rectangle of texels, in rows from the top.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Picture {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// `width * height` texels.
    pub texels: Vec<u16>,
}

impl Picture {
    /// A transparent picture.
    pub fn blank(width: u32, height: u32) -> Self {
        Self { width, height, texels: vec![TRANSPARENT; (width * height) as usize] }
    }

    /// Decodes a PNG, JPEG, BMP, TGA or TIM file, told apart by content.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Self::decode_with(bytes, Alpha::HALF)
    }

    /// Like [`Picture::decode`], with another rule for alpha. A TIM has none, and is kept as it is.
    pub fn decode_with(bytes: &[u8], alpha: Alpha) -> Result<Self, String> {
        if bytes.starts_with(&tim::MAGIC) {
            return tim::decode(bytes);
        }
        let image = decode_rgba(bytes)?;
        let texels = image.as_chunks().0.iter().map(|pixel| alpha.texel(pixel)).collect();
        Ok(Self { width: image.width(), height: image.height(), texels })
    }

    /// The texel at a position.
    pub fn get(&self, x: u32, y: u32) -> u16 {
        self.texels[(y * self.width + x) as usize]
    }

    /// Replaces the texel at a position.
    pub fn set(&mut self, x: u32, y: u32, texel: u16) {
        self.texels[(y * self.width + x) as usize] = texel;
    }

    /// Whether a semi-transparent primitive blends this texel.
    pub fn blends(texel: u16) -> bool {
        texel & BLENDS != 0
    }

    /// The rows of texels, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.texels.chunks(self.width as usize)
    }

    /// The largest size of the same proportions with no side longer than `side`.
    pub(crate) fn size_within(&self, side: u32) -> [u32; 2] {
        let longest = self.width.max(self.height);
        let scale = |length: u32| ((length * side.min(longest) + longest / 2) / longest).max(1);
        [self.width, self.height].map(scale)
    }

    /// Scales the picture down, keeping its proportions, until no side is longer than `side`.
    pub fn shrunk_to(&self, side: u32) -> Self {
        self.averaged(self.size_within(side))
    }

    /// Scales the picture down. Each texel is the mean of those that it covers.
    pub(crate) fn averaged(&self, [width, height]: [u32; 2]) -> Self {
        if [width, height] == [self.width, self.height] {
            return self.clone();
        }
        let mut small = Self::blank(width, height);
        for y in 0..height {
            let rows = y * self.height / height..(y + 1) * self.height / height;
            for x in 0..width {
                let columns = x * self.width / width..(x + 1) * self.width / width;
                let area = rows.clone().map(|y| {
                    let start = (y * self.width + columns.start) as usize;
                    &self.texels[start..start + columns.len()]
                });
                small.set(x, y, average(area));
            }
        }
        small
    }

    /// Scales the picture up or down without mixing colours.
    pub(crate) fn sampled(&self, [width, height]: [u32; 2]) -> Self {
        let middle = |n: u32, count: u32, length: u32| (2 * n + 1) * length / (2 * count);
        let texels = (0..width * height).map(|n| {
            self.get(middle(n % width, width, self.width), middle(n / width, height, self.height))
        });
        Self { width, height, texels: texels.collect() }
    }
}

/// Decodes an image to eight bits a channel.
pub fn decode_rgba(bytes: &[u8]) -> Result<RgbaImage, String> {
    if bytes.starts_with(&tim::MAGIC) {
        let tim = tim::decode(bytes)?;
        return Ok(RgbaImage::from_fn(tim.width, tim.height, |x, y| {
            let [red, green, blue] = channels(tim.get(x, y)).map(|n| (n << 3 | n >> 2) as u8);
            Rgba([red, green, blue, if tim.get(x, y) == TRANSPARENT { 0 } else { 255 }])
        }));
    }
    let format = match (image::guess_format(bytes), bytes) {
        (Ok(format), _) if format.reading_enabled() => format,
        // TGA has no signature, but its header allows few kinds of palette and image.
        (_, [_, 0 | 1, 1..=3 | 9..=11, ..]) => ImageFormat::Tga,
        _ => return Err("the image is not a PNG, JPEG, BMP, TGA or TIM file".to_owned()),
    };
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err("the JPEG file is damaged or cut short".to_owned());
    }
    let damaged = |cause| format!("the image is damaged or unsupported: {cause}");
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

pub(super) fn check_size(width: u32, height: u32) -> Result<(), String> {
    if width.min(height) == 0 || width.max(height) > MAX_IMAGE_SIDE {
        return Err(format!(
            "the image is {width}x{height}, and each side must be from 1 to {MAX_IMAGE_SIDE} pixels"
        ));
    }
    Ok(())
}

/// Whether an end marker follows the first scan. The decoder would fill what is missing with grey.
fn jpeg_is_whole(mut rest: &[u8]) -> bool {
    loop {
        let skip = match *rest {
            [0xff, 0xd8, ..] => 2,
            [0xff, 0xff, ..] => 1,
            [0xff, 0xda, ..] => return rest.windows(2).any(|pair| pair == [0xff, 0xd9]),
            [0xff, _, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => return false,
        };
        rest = rest.get(skip..).unwrap_or_default();
    }
}

/// The mean of the visible texels, or transparent when they are the minority.
fn average<'a>(rows: impl Iterator<Item = &'a [u16]>) -> u16 {
    let (mut red, mut green, mut blue) = (0, 0, 0);
    let (mut visible, mut blended, mut count) = (0, 0, 0);
    for row in rows {
        count += row.len() as u32;
        for &texel in row {
            let texel = texel as u32;
            red += texel & 31;
            green += texel >> 5 & 31;
            blue += texel >> 10 & 31;
            blended += texel >> 15;
            visible += (texel != 0) as u32;
        }
    }
    if 2 * visible < count {
        return TRANSPARENT;
    }
    let mean = from_channels([red, green, blue].map(|sum| (sum + visible / 2) / visible));
    if 2 * blended < visible { solid(mean) } else { mean }
}
