//! Finds a place in VRAM for each of a scene's textures and palettes.
//!
//! VRAM is 1024x512 words. The two frame buffers are stacked in its top left corner. Textures take
//! the area to their right; palettes take the rows under them, then whatever is left.

use std::cmp::Reverse;
use std::collections::HashMap;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use zerocopy::little_endian::U16;
use zerocopy::{Immutable, IntoBytes};

use crate::texture::{Depth, MAX_SIDE, TRANSPARENT, Texture};

const WIDTH: u32 = 1024;
const HEIGHT: u32 = 512;
const FRAMES_WIDTH: u32 = 320;
const FRAMES_HEIGHT: u32 = 2 * 240;
/// Texture pages start at multiples of this many words, and of `MAX_SIDE` rows.
const PAGE_STEP: u32 = 64;
const PALETTE_STEP: u32 = 16;

/// The bytes of VRAM that the frame buffers leave.
pub const BUDGET: usize = 2 * (WIDTH * HEIGHT - FRAMES_WIDTH * FRAMES_HEIGHT) as usize;

/// Where a texture is, in VRAM words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Placement {
    /// The top left corner of the pixels.
    pub pixels: (u32, u32),
    /// The start of the palette, if there is one.
    pub palette: (u32, u32),
}

/// `epok::TexturePlacement`: the same, in the GPU's terms.
#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct TexturePlacement {
    pub page: U16,
    pub palette: U16,
    pub u: u8,
    pub v: u8,
    pub width: U16,
    pub height: U16,
}

impl Placement {
    pub(crate) fn encode(&self, texture: &Texture) -> TexturePlacement {
        let (x, y) = self.pixels;
        let mode = match texture.depth {
            Depth::Four => 0,
            Depth::Eight => 1,
            Depth::Sixteen => 2,
        };
        let page = mode << 7 | (y / MAX_SIDE) << 4 | (x / PAGE_STEP);
        let palette = self.palette.1 << 6 | (self.palette.0 / PALETTE_STEP);
        let [page, palette, width, height] =
            [page, palette, texture.width, texture.height].map(|field| U16::new(field as u16));
        let u = x % PAGE_STEP * texture.depth.texels_per_word();
        TexturePlacement { page, palette, u: u as u8, v: (y % MAX_SIDE) as u8, width, height }
    }
}

/// Places every texture, or returns the index of the first that finds no room.
///
/// A side that is a power of two is aligned to its length, so that the GPU's texture window can
/// repeat it. Equal palettes are stored once.
pub fn pack(textures: &[Texture]) -> Result<Vec<Placement>, usize> {
    let beside = |top| Region::new(FRAMES_WIDTH, top, WIDTH - FRAMES_WIDTH, MAX_SIDE);
    let under = Region::new(0, FRAMES_HEIGHT, FRAMES_WIDTH, HEIGHT - FRAMES_HEIGHT);
    let mut regions = [under, beside(0), beside(MAX_SIDE)];

    let mut order: Vec<usize> = (0..textures.len()).collect();
    order.sort_by_key(|&n| Reverse((textures[n].height, textures[n].stride())));
    let mut placements = vec![Placement::default(); textures.len()];
    for &n in &order {
        placements[n].pixels =
            place(&mut regions[1..], &Shape::of_pixels(&textures[n])).ok_or(n)?;
    }

    order.retain(|&n| !textures[n].palette.is_empty());
    order.sort_by_key(|&n| Reverse(textures[n].palette.len()));
    let mut palettes = HashMap::new();
    for n in order {
        let colors = textures[n].palette;
        let spot = palettes
            .entry(colors)
            .or_insert_with(|| place(&mut regions, &Shape::of_palette(colors)));
        placements[n].palette = spot.ok_or(n)?;
    }
    Ok(placements)
}

fn place(regions: &mut [Region], shape: &Shape) -> Option<(u32, u32)> {
    regions.iter_mut().find_map(|region| region.take(shape))
}

/// A rectangle to place, in words.
struct Shape {
    width: u32,
    height: u32,
    align: (u32, u32),
    /// How far past the start of its page the GPU can address it.
    reach: u32,
}

impl Shape {
    fn of_pixels(texture: &Texture) -> Self {
        let alignment = |side: u32| if side.is_power_of_two() { side } else { 1 };
        let per_word = texture.depth.texels_per_word();
        // Tile maps rely on an even first texel.
        let align_x = alignment(texture.width).max(2).div_ceil(per_word).min(PAGE_STEP);
        Self {
            width: texture.stride(),
            height: texture.height,
            align: (align_x, alignment(texture.height)),
            reach: MAX_SIDE / per_word,
        }
    }

    fn of_palette(colors: &[u8]) -> Self {
        Self { width: colors.len() as u32 / 2, height: 1, align: (PALETTE_STEP, 1), reach: WIDTH }
    }
}

/// A part of VRAM that fills from the top.
struct Region {
    left: u32,
    top: u32,
    height: u32,
    /// The rows taken in each column.
    skyline: Vec<u32>,
}

impl Region {
    fn new(left: u32, top: u32, width: u32, height: u32) -> Self {
        Self { left, top, height, skyline: vec![0; width as usize] }
    }

    /// Takes the highest place that fits, and of those the leftmost.
    fn take(&mut self, shape: &Shape) -> Option<(u32, u32)> {
        let columns = |x: u32| x as usize..(x + shape.width) as usize;
        let (y, x) = (0..=self.skyline.len() as u32 - shape.width)
            .step_by(shape.align.0 as usize)
            .filter(|x| x % PAGE_STEP + shape.width <= shape.reach)
            .filter_map(|x| {
                let y = self.skyline[columns(x)].iter().max()?.next_multiple_of(shape.align.1);
                (y + shape.height <= self.height).then_some((y, x))
            })
            .min()?;
        self.skyline[columns(x)].fill(y + shape.height);
        Some((self.left + x, self.top + y))
    }
}

/// A 1024x512 PNG of VRAM with one pixel a word, so paletted textures look narrow. Frame buffers
/// are blue, free pages are a dark chequerboard, and transparent texels are magenta.
pub fn draw(textures: &[Texture], placements: &[Placement]) -> Vec<u8> {
    let background = |x: u32, y: u32| match (x < FRAMES_WIDTH && y < FRAMES_HEIGHT, y / MAX_SIDE) {
        (true, _) => [32, 48, 96],
        (false, row) if (x / PAGE_STEP + row).is_multiple_of(2) => [16, 16, 16],
        (false, _) => [28, 28, 28],
    };
    let mut map: Vec<[u8; 3]> =
        (0..WIDTH * HEIGHT).map(|n| background(n % WIDTH, n / WIDTH)).collect();
    let mut plot = |(left, top): (u32, u32), x: u32, y: u32, texel: u16| {
        map[((top + y) * WIDTH + left + x) as usize] = match texel {
            TRANSPARENT => [96, 0, 96],
            _ => [0, 5, 10].map(|shift| ((texel >> shift & 31) << 3) as u8),
        };
    };
    for (texture, at) in textures.iter().zip(placements) {
        for y in 0..texture.height {
            for x in 0..texture.stride() {
                plot(at.pixels, x, y, texture.texel(x * texture.depth.texels_per_word(), y));
            }
        }
        for (x, &color) in (0..).zip(texture.palette.as_chunks().0) {
            plot(at.palette, x, 0, u16::from_le_bytes(color));
        }
    }
    let mut png = Vec::new();
    PngEncoder::new(&mut png)
        .write_image(map.as_flattened(), WIDTH, HEIGHT, ExtendedColorType::Rgb8)
        .expect("the buffer has the stated size");
    png
}
