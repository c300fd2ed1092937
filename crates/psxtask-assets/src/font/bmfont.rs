//! BMFont files: a descriptor, and the pages that hold its glyphs.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use encoding_rs::Encoding;
use image::RgbaImage;
use schemars::JsonSchema;
use serde::Deserialize;

use super::descriptor::{self, Tag};
use super::{Font, Glyph, selection};
use crate::texture::{Picture, decode_rgba, texel};
use crate::{Result, Source};

/// What `<file>.toml` may say about a BMFont file.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// Characters to keep although no text of the game has them.
    extra_characters: String,
}

/// What a channel of the pages holds, as `common` numbers it. 0 is the glyph and 1 its outline.
const GLYPH_AND_OUTLINE: u8 = 2;
const ZERO: u8 = 3;
const ONE: u8 = 4;
const ALPHA: usize = 3;

pub(super) fn read(source: &Source) -> Result<Font> {
    let settings: Settings = source.settings()?;
    let tags = descriptor::read(source)?;
    let named = |name: &'static str| tags.iter().filter(move |tag| tag.name == name);
    let common = named("common").next().ok_or_else(|| source.error("the font has no `common`"))?;
    let code_page = named("info").next().and_then(code_page);
    let character = |tag: &Tag, key| Ok(decode(tag.number(key)?, code_page));

    let mut pixels = 0;
    for tag in named("char") {
        pixels += u64::from(tag.number::<u16>("width")?) * u64::from(tag.number::<u16>("height")?);
    }
    let is_kept = selection(source, &settings.extra_characters, pixels);
    let mut kept = BTreeMap::new();
    for tag in named("char") {
        // BMFont gives its glyph for missing characters the id -1.
        kept.extend(character(tag, "id")?.filter(|&it| is_kept(it)).map(|it| (it, tag)));
    }

    let mut pages = BTreeMap::new();
    let mut glyphs = BTreeMap::new();
    for (character, tag) in kept {
        let page = match pages.entry(tag.number_or("page", 0_u32)?) {
            Entry::Occupied(page) => page.into_mut(),
            Entry::Vacant(place) => {
                let id = *place.key();
                let page = named("page").find(|page| page.number_or("id", 0) == Ok(id));
                let page = page.ok_or_else(|| tag.error(format!("the font has no page {id}")))?;
                place.insert(Page::load(source, page, common)?)
            }
        };
        glyphs.insert(character, page.glyph(tag)?);
    }

    let mut kerning = BTreeMap::new();
    for tag in named("kerning") {
        let pair = character(tag, "first")?.zip(character(tag, "second")?);
        kerning.extend(pair.zip(Some(tag.number::<i16>("amount")?)));
    }
    Ok(Font { line_height: common.number::<u8>("lineHeight")?.into(), glyphs, kerning })
}

/// The code page of a font that is not Unicode, from Windows's name or number for its charset.
fn code_page(info: &Tag) -> Option<&'static Encoding> {
    let charset = info.get("charset").filter(|_| info.get("unicode") != Some("1"))?;
    Some(match charset.to_ascii_uppercase().as_str() {
        "ANSI" | "0" => encoding_rs::WINDOWS_1252,
        "EASTEUROPE" | "238" => encoding_rs::WINDOWS_1250,
        "RUSSIAN" | "204" => encoding_rs::WINDOWS_1251,
        "GREEK" | "161" => encoding_rs::WINDOWS_1253,
        "TURKISH" | "162" => encoding_rs::WINDOWS_1254,
        "BALTIC" | "186" => encoding_rs::WINDOWS_1257,
        _ => return None,
    })
}

fn decode(id: i64, code_page: Option<&'static Encoding>) -> Option<char> {
    match (u8::try_from(id), code_page) {
        (Ok(byte), Some(page)) => page.decode_without_bom_handling(&[byte]).0.chars().next(),
        _ => char::from_u32(id.try_into().ok()?),
    }
}

struct Page {
    image: RgbaImage,
    /// What red, green, blue and alpha hold.
    contents: [u8; 4],
    /// Whether each channel has glyphs of its own.
    is_packed: bool,
    /// The channel that holds the glyphs' shapes, unless the page is in colour.
    shape_channel: Option<usize>,
}

impl Page {
    fn load(source: &Source, page: &Tag, common: &Tag) -> Result<Self> {
        let written = page.text("file")?;
        let file = match source.find(written) {
            Some(path) => source.rooted(&path),
            None => source.companion(written),
        };
        let file = file.map_err(|fault| page.error(fault.message))?;
        let image = decode_rgba(&file.bytes).map_err(|message| file.error(message))?;
        let mut contents = [0; 4];
        for (content, key) in
            contents.iter_mut().zip(["redChnl", "greenChnl", "blueChnl", "alphaChnl"])
        {
            *content = common.number_or(key, 0)?;
        }

        // Many exporters leave the contents unsaid or at zero, so the image has its say too.
        let pixels = image.as_chunks::<4>().0;
        let alpha = pixels[0][ALPHA];
        let has_alpha = pixels.iter().any(|pixel| pixel[ALPHA] != alpha);
        let shape_channel = if has_alpha {
            let is_colorless = contents[..ALPHA] == [ZERO; 3];
            (is_colorless || contents[ALPHA] == GLYPH_AND_OUTLINE).then_some(ALPHA)
        } else {
            let is_grey = pixels.iter().all(|[red, green, blue, _]| red == green && green == blue);
            let shaped = (0..ALPHA).find(|&channel| contents[channel] < ZERO);
            let alpha_is_unused = matches!(contents[ALPHA], ZERO | ONE);
            shaped.filter(|_| alpha_is_unused).or(is_grey.then_some(0))
        };
        Ok(Self { image, contents, is_packed: common.number_or("packed", 0)? != 0, shape_channel })
    }

    fn glyph(&self, tag: &Tag) -> Result<Glyph> {
        let side = |key| tag.number::<u16>(key).map(u32::from);
        let (left, top, width, height) = (side("x")?, side("y")?, side("width")?, side("height")?);
        let is_outside = left + width > self.image.width() || top + height > self.image.height();
        if is_outside && width * height > 0 {
            return Err(tag.error("the character lies outside the font's image"));
        }
        // The bits are blue, green, red and alpha.
        let bits = tag.number_or("chnl", 15_u8)?;
        let packed = [4, 2, 1, 8].iter().position(|&bit| bit == bits).filter(|_| self.is_packed);
        let channel = packed.or(self.shape_channel);
        let picture = Picture::from_fn(width, height, |x, y| {
            let pixel = self.image.get_pixel(left + x, top + y).0;
            texel(channel.map_or(pixel, |channel| self.shade(channel, pixel[channel])))
        });
        let signed = |key| tag.number::<i16>(key).map(i32::from);
        Glyph::new(&picture, [signed("xoffset")?, signed("yoffset")?], signed("xadvance")?)
            .map_err(|why| tag.error(why))
    }

    /// The colour that one channel's value stands for.
    fn shade(&self, channel: usize, value: u8) -> [u8; 4] {
        // A packed font with an outline says so of its alpha channel alone.
        let described = if self.is_packed { ALPHA } else { channel };
        if self.contents[described] != GLYPH_AND_OUTLINE {
            return [255, 255, 255, value];
        }
        // The lower half fades the black outline in, and the upper half the white glyph.
        let grey = value.saturating_sub(127).saturating_mul(2);
        [grey, grey, grey, value.saturating_mul(2)]
    }
}
