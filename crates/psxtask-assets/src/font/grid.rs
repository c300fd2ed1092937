//! Fonts drawn as a grid of equal cells.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Font, Glyph, selection};
use crate::texture::{Picture, texel};
use crate::{Result, Source};

/// Printable ASCII is laid out in this many columns and rows unless the settings say otherwise.
const ASCII_GRID: [u32; 2] = [16, 6];

/// What `<file>.toml` may say about a font's image.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// The width and height of a cell.
    cell: Option<[NonZeroU8; 2]>,
    /// The character in each cell, in rows. Line ends do not count.
    characters: Option<String>,
    /// Whether each character is only as wide as its pixels, and one more.
    proportional: bool,
    /// Characters to keep although no text of the game has them.
    extra_characters: String,
}

struct Grid {
    picture: Picture,
    cell: [u32; 2],
    proportional: bool,
    /// The rows of a cell that lie above the line.
    overhang: i32,
}

pub(super) fn read(source: &Source) -> Result<Font> {
    let settings: Settings = source.settings()?;
    let picture = Picture::decode(&source.bytes).map_err(|message| source.error(message))?;
    let size = [picture.width, picture.height];
    let cell = match settings.cell {
        Some(cell) => cell.map(|side| side.get().into()),
        None if size[0] % ASCII_GRID[0] == 0 && size[1] % ASCII_GRID[1] == 0 => {
            [0, 1].map(|axis| size[axis] / ASCII_GRID[axis])
        }
        None => {
            return Err(source.error(format!(
                "the {}x{} image is not 16 by 6 equal cells; write `cell = [width, height]` in \
                 `{}.toml`",
                size[0], size[1], source.path
            )));
        }
    };
    let cells = (size[0] / cell[0] * (size[1] / cell[1])) as usize;
    let characters: Vec<char> = match &settings.characters {
        Some(listed) => listed.lines().flat_map(str::chars).collect(),
        None => (' '..='~').take(cells).collect(),
    };
    if characters.len() > cells {
        let listed = characters.len();
        return Err(source.error(format!("the image has {cells} cells for {listed} characters")));
    }
    let pixels = u64::from(cell[0] * cell[1]) * characters.len() as u64;
    let is_kept = selection(source, &settings.extra_characters, pixels);
    let grid = Grid { picture, cell, proportional: settings.proportional, overhang: 0 };
    let kept = (0..).zip(characters).filter(|&(_, character)| is_kept(character));
    let glyphs = kept.map(|(index, character)| Ok((character, grid.glyph(index)?)));
    let glyphs = glyphs.collect::<Result<_, String>>().map_err(|why| source.error(why))?;
    Ok(Font { line_height: cell[1] as u16, glyphs, kerning: BTreeMap::new() })
}

pub(super) fn built_in() -> Font {
    let ascii = drawn(include_str!("ascii.txt"), [6, 10], 0, ' '..='~');
    let punctuation = "‘’‚“”„–—…•€".chars();
    let latin = drawn(include_str!("latin.txt"), [8, 12], 2, ('¡'..='ÿ').chain(punctuation));
    let mut glyphs: BTreeMap<_, _> = ascii.into_iter().chain(latin).collect();
    glyphs.insert('\u{a0}', Glyph::blank(glyphs[&' '].advance));
    Font { line_height: 10, glyphs, kerning: BTreeMap::new() }
}

/// The glyphs of a grid that is drawn with `#`, 16 cells to a row.
fn drawn(
    text: &str,
    cell: [u32; 2],
    overhang: i32,
    characters: impl Iterator<Item = char>,
) -> Vec<(char, Glyph)> {
    let rows = (text.lines().count() as u32).next_multiple_of(cell[1]);
    let mut picture = Picture::blank(ASCII_GRID[0] * cell[0], rows);
    for (y, row) in (0..).zip(text.lines()) {
        for (x, _) in row.match_indices('#') {
            picture.set(x as u32, y, texel([255; 4]));
        }
    }
    let grid = Grid { picture, cell, proportional: true, overhang };
    let glyphs = (0..).map(|index| grid.glyph(index).expect("the cells are small"));
    characters.zip(glyphs).collect()
}

impl Grid {
    fn glyph(&self, index: u32) -> Result<Glyph, String> {
        let [width, height] = self.cell;
        let columns = self.picture.width / width;
        let cell =
            self.picture.crop(index % columns * width, index / columns * height, width, height);
        let (left, advance) = match cell.visible_bounds() {
            _ if !self.proportional => (0, width),
            Some([left, _, inked, _]) => (left, inked + 1),
            None => (0, width.div_ceil(2) + 1),
        };
        Glyph::new(&cell, [-(left as i32), -self.overhang], advance as i32)
    }
}
