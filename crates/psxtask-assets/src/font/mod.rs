//! Fonts: the built-in one, images that are a grid of characters, and BMFont files.
//!
//! The data is the `Font` of `epok/drivers/graphics2d/text.cpp`, and the glyphs' texture is its one part.

mod bmfont;
mod grid;

use std::collections::BTreeMap;

use epok_model::{AssetKey, AssetKind};

use crate::data::Data;
use crate::texture::{self, MAX_SIDE, Picture, TRANSPARENT};
use crate::{Cooked, Part, Result, Source};

/// The most characters in a font.
pub const MAX_GLYPHS: usize = 16384;

struct Font {
    picture: Picture,
    line_height: u16,
    /// By character code.
    glyphs: BTreeMap<u32, Glyph>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Glyph {
    corner: [u8; 2],
    size: [u8; 2],
    /// From the pen, which is at the top of the line.
    offset: [i8; 2],
    advance: u8,
}

impl Font {
    /// Puts a transparent border round the picture, if a texture has room for one.
    fn add_border(&mut self) {
        let Picture { width, height, .. } = self.picture;
        if width.max(height) + 2 > MAX_SIDE {
            return;
        }
        let mut framed = Picture::blank(width + 2, height + 2);
        for (n, &texel) in (0..).zip(&self.picture.texels) {
            framed.set(n % width + 1, n / width + 1, texel);
        }
        self.picture = framed;
        for glyph in self.glyphs.values_mut() {
            glyph.corner = glyph.corner.map(|at| at + 1);
        }
    }

    /// Whether the texels round a glyph are transparent, which makes it cheaper to magnify.
    fn stands_clear(&self, glyph: &Glyph) -> bool {
        let [left, top] = glyph.corner.map(u32::from);
        let [right, bottom] = [left + u32::from(glyph.size[0]), top + u32::from(glyph.size[1])];
        if left == 0 || top == 0 || right >= self.picture.width || bottom >= self.picture.height {
            return false;
        }
        let rows = (left - 1..=right).flat_map(|x| [(x, top - 1), (x, bottom)]);
        let columns = (top..bottom).flat_map(|y| [(left - 1, y), (right, y)]);
        rows.chain(columns).all(|(x, y)| self.picture.get(x, y) == TRANSPARENT)
    }
}

/// Cooks a `.fnt` file or an image.
pub fn cook(source: &Source) -> Result<Cooked> {
    let font = match source.extension().as_str() {
        "fnt" | "xml" => bmfont::read(source)?,
        "ttf" | "otf" => {
            return Err(
                source.error("outline fonts are not supported; export it as a BMFont `.fnt`")
            );
        }
        _ => grid::read(source)?,
    };
    if !(1..=MAX_GLYPHS).contains(&font.glyphs.len()) {
        let count = font.glyphs.len();
        return Err(source.error(format!("a font has 1 to {MAX_GLYPHS} characters, not {count}")));
    }
    Ok(encode(font, &source.path))
}

/// The font called `default`: printable ASCII in white, on lines of 10 pixels.
pub fn built_in() -> Cooked {
    encode(grid::built_in(), "default")
}

/// A string that a scene gives a property, as the console reads it.
pub fn text(text: &str) -> Cooked {
    Cooked::new([text.replace("\r\n", "\n").as_bytes(), &[0]].concat())
}

fn load_picture(file: &Source) -> Result<Picture> {
    let picture = Picture::decode(&file.bytes).map_err(|message| file.error(message))?;
    if picture.width.max(picture.height) > MAX_SIDE {
        return Err(file.error(format!(
            "the image is {}x{}, and a font's is at most {MAX_SIDE}x{MAX_SIDE}",
            picture.width, picture.height
        )));
    }
    Ok(picture)
}

fn encode(mut font: Font, name: &str) -> Cooked {
    font.add_border();
    let space = Glyph { advance: (font.line_height / 3) as u8, ..Glyph::default() };
    font.glyphs.entry(' '.into()).or_insert(space);
    let index_of =
        |character: char| font.glyphs.keys().position(|&code| code == u32::from(character));
    let substitute = index_of('?').or(index_of(' ')).unwrap_or_default();

    let key = AssetKey::new(AssetKind::Texture, format!("{name}#glyphs"));
    let mut out = Data::default();
    out.id(&key).halves(&[font.line_height, font.glyphs.len() as u16]).words(&[substitute as i32]);
    for (&code, glyph) in &font.glyphs {
        out.words(&[code as i32]).bytes(&glyph.corner).bytes(&glyph.size);
        out.bytes(&glyph.offset.map(i8::cast_unsigned));
        out.bytes(&[glyph.advance, font.stands_clear(glyph).into()]);
    }
    let parts = vec![Part { key, cooked: texture::encode(&font.picture, None) }];
    Cooked { parts, ..Cooked::new(out.finish()) }
}
