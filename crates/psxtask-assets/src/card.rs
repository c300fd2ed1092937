//! Memory cards: a freshly formatted one, and the parts of a game's save that never change.

use crate::disc::Label;
use crate::texture::{self, Depth, Picture, texel};
use crate::{Result, Source};

/// The bytes of a card.
pub const BYTES: usize = 128 << 10;

const SECTOR: usize = 128;
const BLOCK_BYTES: u32 = 8192;
const ICON_SIDE: u32 = 16;

const FIRST_OF_A_FILE: u32 = 0x51;
const FREE: u32 = 0xa0;

/// A formatted card with no saves.
pub fn blank() -> Vec<u8> {
    let header = sealed(b"MC");
    let no_broken_sector = entry(u32::MAX, 0, "");
    let mut card = [header].to_vec();
    card.extend([entry(FREE, 0, ""); 15]);
    card.extend([no_broken_sector; 20]);
    card.resize(63, [0xff; SECTOR]);
    card.push(header);
    card.resize(BYTES / SECTOR, [0; SECTOR]);
    card.into_flattened()
}

/// The image beside a save in the console's menu.
pub struct Icon(Picture);

impl Icon {
    /// Reads an image of 16 by 16 pixels.
    pub fn read(source: &Source) -> Result<Self> {
        let picture = Picture::decode(&source.bytes).map_err(|message| source.error(message))?;
        match (picture.width, picture.height) {
            (ICON_SIDE, ICON_SIDE) => Ok(Self(picture)),
            (width, height) => {
                Err(source.error(format!("a save's icon is 16x16, not {width}x{height}")))
            }
        }
    }
}

impl Default for Icon {
    /// A cut gem, lit from the top left.
    fn default() -> Self {
        let mut icon = Picture::blank(ICON_SIDE, ICON_SIDE);
        for (x, y) in (0..ICON_SIDE).flat_map(|y| (0..ICON_SIDE).map(move |x| (x, y))) {
            let from_centre = (2 * x).abs_diff(15) + (2 * y).abs_diff(15);
            let shade = if from_centre <= 8 { 0 } else { 1 + x / 8 + y / 8 } as u8;
            if from_centre <= 16 {
                icon.set(x, y, texel([150 - 48 * shade, 240 - 48 * shade, 255 - 32 * shade, 255]));
            }
        }
        Self(icon)
    }
}

/// The save's directory entry, title and icon, a sector each. It is `epok::store::SaveFile`.
pub fn save_file(label: &Label, icon: &Icon) -> Vec<u8> {
    let mut bytes = entry(FIRST_OF_A_FILE, BLOCK_BYTES, &label.save_name()).to_vec();
    bytes.extend(b"SC\x11\x01"); // one still icon, in a save of one block
    bytes.extend(&label.card_title);
    bytes.resize(SECTOR + 0x60, 0);
    // After its header, a texture is the palette and the pixels, just as on a card.
    bytes.extend(&texture::encode(&icon.0, Some(Depth::Four)).data[8..]);
    bytes
}

/// A title in Shift JIS, with the full-width letters that every console's menu can show.
pub(crate) fn encode_title(title: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    for character in title.chars() {
        let wide = match character {
            ' ' => '\u{3000}',
            '\'' => '’',
            '"' => '”',
            '!'..='~' => char::from_u32(u32::from(character) + 0xfee0).expect("a full-width form"),
            other => other,
        };
        match &*encoding_rs::SHIFT_JIS.encode(wide.encode_utf8(&mut [0; 4])).0 {
            pair @ [0x81..=0xff, _] => bytes.extend(pair),
            _ => return Err(format!("a memory card cannot show the title's {character:?}")),
        }
    }
    match bytes.len() / 2 {
        1..=Label::MAX_TITLE => Ok(bytes),
        length => Err(format!("a title has 1 to {} characters, not {length}", Label::MAX_TITLE)),
    }
}

fn entry(state: u32, size: u32, name: &str) -> [u8; SECTOR] {
    let no_next_block = [0xff; 2];
    sealed(
        &[&state.to_le_bytes()[..], &size.to_le_bytes(), &no_next_block, name.as_bytes()].concat(),
    )
}

/// A sector of the directory, which ends with the XOR of its other bytes.
fn sealed(start: &[u8]) -> [u8; SECTOR] {
    let mut sector = [0; SECTOR];
    sector[..start.len()].copy_from_slice(start);
    sector[SECTOR - 1] = start.iter().fold(0, |sum, byte| sum ^ byte);
    sector
}
