//! Gathers small pictures into textures: a map's tiles, a font's glyphs or a sheet's frames.
//!
//! The GPU samples a textured rectangle wrongly unless its U and its width are even. So every
//! picture starts on an even column, and one of odd width has a transparent column after it.

use std::collections::HashMap;

use epok_model::{AssetKey, AssetKind};

use crate::Part;
use crate::texture::{self, Depth, MAX_SIDE, Picture};

/// More full pages than this cannot fit in VRAM.
pub(crate) const MAX_PAGES: usize = 32;

/// Where a picture is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub page: u8,
    pub u: u8,
    pub v: u8,
}

/// Pages that fill in rows. They waste least when the tallest pictures come first.
#[derive(Default)]
pub(crate) struct Atlas {
    /// The transparent texels round each picture.
    border: u32,
    pages: Vec<Page>,
    slots: HashMap<Picture, Slot>,
}

struct Page {
    family: usize,
    rows: Vec<Row>,
}

struct Row {
    top: u32,
    height: u32,
    /// The first free column.
    end: u32,
}

impl Atlas {
    /// The longest side of a picture that has a border.
    pub const MAX_BORDERED_SIDE: u32 = MAX_SIDE - 4;

    /// An atlas that keeps a transparent texel on every side of each picture.
    pub fn with_borders() -> Self {
        Self { border: 1, ..Self::default() }
    }

    /// Stores a picture, unless an equal one is stored already. Families do not share pages, so
    /// each has palettes of its own. Gives `None` when [`MAX_PAGES`] are full.
    pub fn add(&mut self, family: usize, picture: Picture) -> Option<Slot> {
        if let Some(&slot) = self.slots.get(&picture) {
            return Some(slot);
        }
        let border = self.border;
        let size = ((picture.width + border).next_multiple_of(2), picture.height + border);
        let mut own_pages = (0..).zip(&mut self.pages).filter(|(_, page)| page.family == family);
        let slot = match own_pages.find_map(|(number, page)| page.take(number, size, border)) {
            Some(slot) => slot,
            None if self.pages.len() == MAX_PAGES => return None,
            None => {
                let mut page = Page { family, rows: Vec::new() };
                let slot = page.take(self.pages.len() as u8, size, border)?;
                self.pages.push(page);
                slot
            }
        };
        self.slots.insert(picture, slot);
        Some(slot)
    }

    /// Each page, no larger than what it holds.
    pub fn pages(&self) -> Vec<Picture> {
        let blank = |page: &Page| {
            let width = page.rows.iter().map(|row| row.end).max().unwrap_or(0);
            Picture::blank(width, page.rows.last().map_or(0, |row| row.top + row.height))
        };
        let mut pages: Vec<_> = self.pages.iter().map(blank).collect();
        for (picture, slot) in &self.slots {
            pages[usize::from(slot.page)].draw(picture, slot.u.into(), slot.v.into());
        }
        pages
    }
}

impl Page {
    fn take(&mut self, page: u8, (width, height): (u32, u32), border: u32) -> Option<Slot> {
        let fits = |row: &Row| height <= row.height && row.end + width <= MAX_SIDE;
        let index = match self.rows.iter().position(fits) {
            Some(index) => index,
            None => {
                let top = self.rows.last().map_or(border, |row| row.top + row.height);
                let row = Row { top, height, end: 2 * border };
                if top + height > MAX_SIDE || !fits(&row) {
                    return None;
                }
                self.rows.push(row);
                self.rows.len() - 1
            }
        };
        let row = &mut self.rows[index];
        let slot = Slot { page, u: row.end as u8, v: row.top as u8 };
        row.end += width;
        Some(slot)
    }
}

/// Pages as the textures `<prefix>0`, `<prefix>1` and so on.
pub(crate) fn textures(pages: &[Picture], prefix: &str, depth: Option<Depth>) -> Vec<Part> {
    let part = |(number, page)| Part {
        key: AssetKey::new(AssetKind::Texture, format!("{prefix}{number}")),
        cooked: texture::encode(page, depth),
    };
    pages.iter().enumerate().map(part).collect()
}
