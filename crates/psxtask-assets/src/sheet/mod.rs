//! Sheets: images that are too large for one texture, and Aseprite files, as sprites and UI images
//! draw them. The data is `epok::Sheet`.
//!
//! The image is cut into a grid of cells. Each is trimmed and gathered into textures, so empty
//! space and repeated cells cost nothing. The console can draw any rectangle of the grid, but is
//! quickest when a frame is one cell.

mod aseprite;
pub(crate) mod atlas;
mod pixels;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use epok_model::{AssetKey, AssetKind};

pub(crate) use self::aseprite::Animation;
use self::atlas::{Atlas, MAX_PAGES, Slot};
use crate::data::{Data, fixed};
use crate::texture::{self, Depth, MAX_SIDE, Picture, Texture};
use crate::usage::Drawn;
use crate::{Cooked, Part, Result, Source, font, vram};

const SCREEN: [u32; 2] = [320, 240];
/// A cell's side where frames do not decide it. Most frame sizes divide it.
const DEFAULT_CELL: u32 = 64;
/// Smaller cells would cost more in the table than they save.
const MIN_CELL: u32 = 8;
/// A flipbook's progress gains its rate on each tick, so a frame of mean length is this.
const WHOLE_FRAME: f64 = 60.0;

/// What a texture's file holds.
pub(crate) struct Artwork {
    /// The image, or its first frame.
    pub image: Picture,
    /// Of an Aseprite file that has several frames, or tags.
    pub animation: Option<Animation>,
}

impl Artwork {
    pub fn read(source: &Source) -> Result<Self> {
        if !aseprite::is_aseprite(&source.bytes) {
            let image = Picture::decode(&source.bytes).map_err(|message| source.error(message))?;
            return Ok(Self { image, animation: None });
        }
        let animation = aseprite::read(source)?;
        let image = animation.frames.crop(0, 0, animation.size[0], animation.size[1]);
        let is_still = animation.frames.height == image.height && animation.flipbooks.is_empty();
        Ok(Self { image, animation: (!is_still).then_some(animation) })
    }
}

/// An image with what is known of its frames.
struct Sheet<'a> {
    picture: &'a Picture,
    /// The size of a frame when the component gives none.
    frame: [u32; 2],
    flipbooks: &'a [Flipbook],
}

/// A named run of frames.
pub(crate) struct Flipbook {
    name: String,
    /// Each frame's number and milliseconds, in the order in which they are shown.
    steps: Vec<(u16, u16)>,
}

/// The visible part of a cell.
#[derive(Clone, Copy, Default)]
struct Cell {
    slot: Slot,
    /// Its left, top, width and height within the cell.
    bounds: [u32; 4],
}

/// The parts with which sprites and images draw a large image.
pub(crate) fn cook(source: &Source, picture: &Picture, depth: Option<Depth>) -> Result<Vec<Part>> {
    let scaled = side_for_rects(picture, &source.usage().drawn).map(|side| {
        let scaled = picture.shrunk_to(side);
        source.note(format!(
            "the {}x{} image is scaled to {}x{}, which covers every rect that shows it",
            picture.width, picture.height, scaled.width, scaled.height
        ));
        scaled
    });
    let picture = scaled.as_ref().unwrap_or(picture);
    Sheet { picture, frame: [picture.width, picture.height], flipbooks: &[] }.cook(source, depth)
}

/// The parts with which sprites and images draw an Aseprite file.
pub(crate) fn cook_animation(
    source: &Source,
    animation: &Animation,
    depth: Option<Depth>,
) -> Result<Vec<Part>> {
    let Animation { frames, size, flipbooks } = animation;
    Sheet { picture: frames, frame: *size, flipbooks }.cook(source, depth)
}

/// The names of a cooked texture's flipbooks.
pub fn flipbook_names(texture: &Cooked) -> impl Iterator<Item = &str> {
    let names = texture.parts.iter().filter(|part| part.key.kind == AssetKind::Text);
    names.map(|part| part.key.path.as_str())
}

/// The longer side to which to scale an image that is larger than both the screen and every rect
/// that it is stretched over, such as a photograph for a title screen.
fn side_for_rects(picture: &Picture, drawn: &BTreeSet<Drawn>) -> Option<u32> {
    let longest = picture.width.max(picture.height);
    let mut side = None;
    for way in drawn {
        match *way {
            Drawn::Mesh => {}
            Drawn::Image([width @ 1..=4096, height @ 1..=4096]) => {
                let across = (width * longest).div_ceil(picture.width);
                let down = (height * longest).div_ceil(picture.height);
                side = side.max(Some(across.max(down).max(MAX_SIDE)));
            }
            Drawn::Image(_) | Drawn::Sprite(_) => return None,
        }
    }
    side.filter(|&side| side < longest && (picture.width > SCREEN[0] || picture.height > SCREEN[1]))
}

impl Sheet<'_> {
    fn cook(&self, source: &Source, depth: Option<Depth>) -> Result<Vec<Part>> {
        let cell = self.cell_size(&source.usage().drawn);
        let (cells, atlas) = self.gather(cell).ok_or_else(|| {
            source
                .error(format!(
                    "the image cannot fit in VRAM: its visible pixels fill over {MAX_PAGES} \
                     textures, and VRAM has {} bytes",
                    vram::BUDGET
                ))
                .hint("make it smaller, or split it into files that different scenes use")
        })?;
        let name = format!("{}#sheet", source.name());
        let mut parts = atlas::textures(&with_one_palette(atlas.pages(), depth), &name, depth);
        let cooked = Cooked::new(self.write(cell, &cells, &parts));
        parts.push(Part { key: AssetKey::new(AssetKind::Texture, name), cooked });
        let names = self.flipbooks.iter().map(|it| (it.key(), font::text(&it.name)));
        parts.extend(names.map(|(key, cooked)| Part { key, cooked }));
        Ok(parts)
    }

    /// The frames' size, if the game's sprites have one that suits.
    fn cell_size(&self, drawn: &BTreeSet<Drawn>) -> [u32; 2] {
        let of_sprite = drawn.iter().rev().find_map(|way| match way {
            Drawn::Sprite(size) => Some(*size),
            _ => None,
        });
        [0, 1].map(|axis| {
            let given = of_sprite.map(|size| size[axis]).filter(|&side| side > 0);
            let side = given.unwrap_or(self.frame[axis]);
            if side <= MAX_SIDE { MIN_CELL.next_multiple_of(side) } else { DEFAULT_CELL }
        })
    }

    fn gather(&self, [width, height]: [u32; 2]) -> Option<(Vec<Cell>, Atlas)> {
        let picture = self.picture;
        let (mut cells, mut corners) = (Vec::new(), Vec::new());
        for y in (0..picture.height).step_by(height as usize) {
            for x in (0..picture.width).step_by(width as usize) {
                let whole = picture.crop(
                    x,
                    y,
                    width.min(picture.width - x),
                    height.min(picture.height - y),
                );
                let [left, top, across, down] = whole.visible_bounds().unwrap_or_default();
                // Even edges let the console draw it as a rectangle.
                let (left, right) =
                    (left & !1, (left + across).next_multiple_of(2).min(whole.width));
                cells.push(Cell { bounds: [left, top, right - left, down], ..Cell::default() });
                corners.push((x + left, y + top));
            }
        }
        let mut visible: Vec<_> =
            cells.iter_mut().zip(corners).filter(|(cell, _)| cell.bounds[3] > 0).collect();
        visible.sort_by_key(|(cell, _)| Reverse(cell.bounds[3]));
        let mut atlas = Atlas::default();
        for (cell, (x, y)) in visible {
            cell.slot = atlas.add(0, picture.crop(x, y, cell.bounds[2], cell.bounds[3]))?;
        }
        Some((cells, atlas))
    }

    fn write(&self, cell: [u32; 2], cells: &[Cell], pages: &[Part]) -> Vec<u8> {
        let mut out = Data::default();
        for pair in [[self.picture.width, self.picture.height], self.frame, cell] {
            out.words(&pair.map(u32::cast_signed));
        }
        out.words(&[self.picture.width.div_ceil(cell[0]) as i32, self.flipbooks.len() as i32]);
        let [to_cells, to_pages, to_flipbooks] = [(); 3].map(|()| out.pointer());

        out.point_here(to_cells);
        for &Cell { slot, bounds: [left, top, width, height] } in cells {
            out.bytes(&[slot.u, slot.v, left as u8, top as u8]);
            out.halves(&[width as u16, height as u16, slot.page.into()]);
        }
        out.point_here(to_pages);
        for page in pages {
            out.id(&page.key);
        }
        out.point_here(to_flipbooks);
        let write = |flipbook: &Flipbook| {
            let rate = fixed(1000.0 / flipbook.mean_milliseconds());
            out.id(&flipbook.key()).words(&[rate, flipbook.steps.len() as i32]).pointer()
        };
        let to_steps: Vec<_> = self.flipbooks.iter().map(write).collect();
        for (flipbook, pointer) in self.flipbooks.iter().zip(to_steps) {
            out.point_here(pointer);
            let mean = flipbook.mean_milliseconds();
            for &(frame, milliseconds) in &flipbook.steps {
                let length = fixed(WHOLE_FRAME * f64::from(milliseconds) / mean);
                out.words(&[frame.into(), length.max(1)]);
            }
        }
        out.finish()
    }
}

impl Flipbook {
    fn key(&self) -> AssetKey {
        AssetKey::new(AssetKind::Text, self.name.as_str())
    }

    fn mean_milliseconds(&self) -> f64 {
        self.steps.iter().map(|&(_, it)| f64::from(it)).sum::<f64>() / self.steps.len() as f64
    }
}

/// Reduces the colours of all pages together if any has more than its palette holds. Each page's
/// own choice would show as seams between cells.
fn with_one_palette(mut pages: Vec<Picture>, depth: Option<Depth>) -> Vec<Picture> {
    let room = 1 << depth.unwrap_or(Depth::Eight) as u32;
    let overflows = |page: &Picture| {
        let mut is_used = vec![false; 1 << 16];
        page.texels.iter().for_each(|&texel| is_used[usize::from(texel)] = true);
        is_used.into_iter().filter(|&is_used| is_used).count() > room
    };
    if pages.len() < 2 || !pages.iter().any(overflows) {
        return pages;
    }
    let height = pages.iter().map(|page| page.height).sum();
    let (mut all, mut top) = (Picture::blank(MAX_SIDE, height), 0);
    for page in &pages {
        all.draw(page, 0, top as i32);
        top += page.height;
    }
    let encoded = texture::encode(&all, depth);
    let (reduced, mut top) = (Texture::new(&encoded.data), 0);
    for page in &mut pages {
        *page = Picture::from_fn(page.width, page.height, |x, y| reduced.texel(x, top + y));
        top += page.height;
    }
    pages
}
