//! Images, decoded to the console's 15-bit colour.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};

use super::tim;

/// The longest side of an image that is decoded at all.
pub const MAX_IMAGE_SIDE: u32 = 4096;

/// The texel that the GPU does not draw.
pub const TRANSPARENT: u16 = 0;

/// The texel for a colour. Every visible one has its top bit set, which keeps black opaque and
/// lets a semi-transparent primitive blend it.
pub fn texel([red, green, blue, alpha]: [u8; 4]) -> u16 {
    if alpha < 128 {
        return TRANSPARENT;
    }
    from_channels([red, green, blue].map(|channel| u32::from(channel >> 3)))
}

/// A texel's red, green and blue, each from 0 to 31.
pub(super) fn channels(texel: u16) -> [u32; 3] {
    [0, 5, 10].map(|shift| u32::from(texel >> shift & 31))
}

pub(super) fn from_channels([red, green, blue]: [u32; 3]) -> u16 {
    (0x8000 | blue << 10 | green << 5 | red) as u16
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
        if bytes.starts_with(&tim::MAGIC) {
            return tim::decode(bytes);
        }
        let image = decode_rgba(bytes)?;
        let texels = image.as_chunks().0.iter().copied().map(texel).collect();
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

    /// Scales the picture down, keeping its proportions, until no side is longer than `side`.
    pub(crate) fn shrunk_to(self, side: u32) -> Self {
        let longest = self.width.max(self.height);
        if longest <= side {
            return self;
        }
        let scale = |length: u32| ((length * side + longest / 2) / longest).max(1);
        let mut small = Self::blank(scale(self.width), scale(self.height));
        for y in 0..small.height {
            let rows = y * self.height / small.height..(y + 1) * self.height / small.height;
            for x in 0..small.width {
                let columns = x * self.width / small.width..(x + 1) * self.width / small.width;
                let area = rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y)));
                small.set(x, y, average(area.map(|(x, y)| self.get(x, y))));
            }
        }
        small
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
fn average(texels: impl Iterator<Item = u16>) -> u16 {
    let (mut sum, mut visible, mut hidden) = ([0; 3], 0, 0);
    for texel in texels {
        if texel == TRANSPARENT {
            hidden += 1;
        } else {
            let color = channels(texel);
            sum = [0, 1, 2].map(|n| sum[n] + color[n]);
            visible += 1;
        }
    }
    if visible < hidden {
        return TRANSPARENT;
    }
    from_channels(sum.map(|total| (total + visible / 2) / visible))
}
