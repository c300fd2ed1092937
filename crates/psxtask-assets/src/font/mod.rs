//! Fonts: the built-in one, images that are a grid of characters, BMFont files and outline fonts.
//!
//! The data is the `Font` of `epok/drivers/graphics2d/font.hpp`. The glyphs are gathered into
//! textures, which are its parts.

pub(crate) mod bmfont;
mod descriptor;
pub(crate) mod grid;
mod kerning;
pub(crate) mod outline;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::data::Data;
use crate::sheet::atlas::{self, Atlas, MAX_PAGES, Slot};
use crate::texture::{MAX_SIDE, Picture};
use crate::{Cooked, Result, Source};

/// The most characters in a font.
pub const MAX_GLYPHS: usize = 16384;

const HEADER_BYTES: usize = 12;
const GLYPH_BYTES: usize = 16;
/// Ends a glyph's kerning pairs.
const NO_GLYPH: u16 = u16::MAX;

struct Font {
    line_height: u16,
    glyphs: BTreeMap<char, Glyph>,
    /// The pixels to add between two characters.
    kerning: BTreeMap<(char, char), i16>,
}

struct Glyph {
    picture: Picture,
    /// From the pen, which is at the top of the line.
    offset: [i8; 2],
    advance: u8,
}

impl Glyph {
    /// The glyph of a picture's visible part, or why the console cannot hold it.
    fn new(picture: &Picture, offset: [i32; 2], advance: i32) -> Result<Self, String> {
        let [left, top, width, height] = picture.visible_bounds().unwrap_or_default();
        // Trimming stops where the offset would no longer fit.
        let trim =
            |offset: i32, margin: u32| margin.min(127_i32.saturating_sub(offset).max(0) as u32);
        let (x, y) = (trim(offset[0], left), trim(offset[1], top));
        let picture = picture.crop(x, y, left + width - x, top + height - y);
        let longest = Atlas::MAX_BORDERED_SIDE;
        match (i8::try_from(offset[0] + x as i32), i8::try_from(offset[1] + y as i32)) {
            (Ok(x), Ok(y)) if picture.width.max(picture.height) <= longest && advance < 256 => {
                Ok(Self { picture, offset: [x, y], advance: advance.max(0) as u8 })
            }
            _ => Err(format!(
                "a character is at most {longest} pixels a side, starts within 127 of the pen and \
                 advances it by at most 255"
            )),
        }
    }

    fn blank(advance: u8) -> Self {
        Self { picture: Picture::blank(0, 0), offset: [0; 2], advance }
    }
}

/// Cooks a font's file.
pub fn cook(source: &Source) -> Result<Cooked> {
    let font = match source.extension().as_str() {
        "fnt" | "xml" => bmfont::read(source)?,
        "ttf" | "otf" | "ttc" => outline::read(source)?,
        _ => grid::read(source)?,
    };
    if !(1..=MAX_GLYPHS).contains(&font.glyphs.len()) {
        let count = font.glyphs.len();
        return Err(source.error(format!("a font has 1 to {MAX_GLYPHS} characters, not {count}")));
    }
    encode(font, &source.name()).ok_or_else(|| {
        source.error(format!(
            "the characters cannot fit in VRAM: they fill over {MAX_PAGES} textures"
        ))
    })
}

/// The font called `default`: white, on lines of 10 pixels.
pub fn built_in() -> Cooked {
    encode(grid::built_in(), "default").expect("the built-in font fits one texture")
}

/// A string that a scene gives a property, as the console reads it.
pub fn text(text: &str) -> Cooked {
    Cooked::new([text.replace("\r\n", "\n").as_bytes(), &[0]].concat())
}

/// Whether a cooked font has a glyph for the character.
pub fn has(font: &Cooked, character: char) -> bool {
    let count = usize::from(u16::from_le_bytes([font.data[2], font.data[3]]));
    let glyphs = &font.data[HEADER_BYTES..].as_chunks::<GLYPH_BYTES>().0[..count];
    let code = |&[a, b, c, d, ..]: &[u8; GLYPH_BYTES]| u32::from_le_bytes([a, b, c, d]);
    glyphs.binary_search_by_key(&character.into(), code).is_ok()
}

/// The characters that a game can show: ASCII, those of its text, and those of the settings.
fn needed(source: &Source, extra: &str) -> BTreeSet<char> {
    let named = source.usage().characters.iter().copied().chain(extra.chars());
    (' '..='~').chain(named).filter(|character| !character.is_control()).collect()
}

/// Which characters to keep of a drawn font whose glyphs cover this many pixels: all if that is no
/// more than one texture.
fn selection(source: &Source, extra: &str, pixels: u64) -> impl Fn(char) -> bool + use<> {
    let needed = (pixels > u64::from(MAX_SIDE * MAX_SIDE)).then(|| needed(source, extra));
    move |character| needed.as_ref().is_none_or(|needed| needed.contains(&character))
}

fn encode(mut font: Font, name: &str) -> Option<Cooked> {
    font.glyphs.entry(' ').or_insert(Glyph::blank((font.line_height / 3) as u8));
    let indices: BTreeMap<char, u16> = font.glyphs.keys().copied().zip(0..).collect();
    let substitute = *indices.get(&'?').unwrap_or(&indices[&' ']);

    let mut atlas = Atlas::with_borders();
    // A font of blanks still has a texture, so that the console need not ask.
    atlas.add(0, Picture::blank(0, 0));
    let mut visible: Vec<_> = font.glyphs.iter().filter(|(_, it)| it.picture.height > 0).collect();
    visible.sort_by_key(|(_, glyph)| Reverse(glyph.picture.height));
    let mut slots = BTreeMap::new();
    for (character, glyph) in visible {
        slots.insert(character, atlas.add(0, glyph.picture.clone())?);
    }
    let parts = atlas::textures(&atlas.pages(), &format!("{name}#glyphs"), None);

    let mut out = Data::default();
    out.halves(&[font.line_height, font.glyphs.len() as u16, substitute]);
    out.bytes(&[parts.len() as u8, font.kerning.values().any(|&pixels| pixels != 0).into()]);
    let to_pages = out.pointer();
    let write = |(character, glyph): (&char, &Glyph)| {
        let Slot { page, u, v } = slots.get(character).copied().unwrap_or_default();
        out.words(&[*character as i32]);
        out.bytes(&[u, v, glyph.picture.width as u8, glyph.picture.height as u8]);
        out.bytes(&glyph.offset.map(i8::cast_unsigned)).bytes(&[glyph.advance, page]).pointer()
    };
    let to_pairs: Vec<_> = font.glyphs.iter().map(write).collect();

    let no_pairs = out.len();
    out.halves(&[NO_GLYPH, 0]);
    for (&first, pointer) in font.glyphs.keys().zip(to_pairs) {
        let pairs = font.kerning.range((first, '\0')..=(first, char::MAX));
        let pairs: Vec<_> = pairs
            .filter(|&(_, &pixels)| pixels != 0)
            .filter_map(|((_, second), pixels)| {
                Some([*indices.get(second)?, pixels.cast_unsigned()])
            })
            .collect();
        if pairs.is_empty() {
            out.point(pointer, no_pairs);
        } else {
            out.point_here(pointer).halves(pairs.as_flattened()).halves(&[NO_GLYPH, 0]);
        }
    }
    out.point_here(to_pages);
    for page in &parts {
        out.id(&page.key);
    }
    Some(Cooked { parts, ..Cooked::new(out.finish()) })
}
