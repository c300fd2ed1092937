//! What identifies a game on a disc and on a memory card.

use epok_model::{Region, Settings, Video};
use psxtask_codec::sector::{self, FORM_1_BYTES};

use crate::{Result, Source, card};

/// A game's checked title, product code, region and save id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    title: String,
    pub(crate) card_title: Vec<u8>,
    /// Four letters, a hyphen and five digits.
    product_code: String,
    region: Region,
    save_id: String,
}

impl Label {
    /// The most characters of a title that a memory card holds.
    pub const MAX_TITLE: usize = 32;

    /// Takes what the manifest of the package `name` gives, and fills in the rest. An error has
    /// the key at fault, and a message.
    pub fn new(name: &str, settings: &Settings) -> Result<Self, (&'static str, String)> {
        let is_pal = settings.video == Video::Pal;
        let region =
            settings.region.unwrap_or(if is_pal { Region::Europe } else { Region::America });
        if is_pal != (region == Region::Europe) {
            let message = "`region = \"europe\"` and `video = \"pal\"` go together: set both, \
                           or neither";
            return Err(("region", message.into()));
        }
        let default_title = || {
            let shown = name.chars().map(|c| if c.is_ascii() { c } else { '?' });
            shown.take(Self::MAX_TITLE).collect()
        };
        let default_id = || {
            let letters = name.chars().filter(char::is_ascii_alphanumeric);
            letters.take(8).collect::<String>().to_ascii_uppercase()
        };
        let title = settings.title.clone().unwrap_or_else(default_title);
        Ok(Self {
            card_title: card::encode_title(&title).map_err(|message| ("title", message))?,
            title,
            product_code: product_code(settings.product_code.as_deref(), region)
                .map_err(|message| ("product_code", message))?,
            region,
            save_id: settings
                .save_id
                .as_deref()
                .map_or_else(|| Ok(default_id()), save_id)
                .map_err(|message| ("save_id", message))?,
        })
    }

    /// What the game is called.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What its save is found by.
    pub fn save_id(&self) -> &str {
        &self.save_id
    }

    /// The executable's name on the disc, such as `SLUS_000.00`.
    pub fn boot_file(&self) -> String {
        let code = &self.product_code;
        format!("{}_{}.{}", &code[..4], &code[5..8], &code[8..])
    }

    /// The save's name in a card's directory, such as `BASLUS-00000CUBE`.
    pub fn save_name(&self) -> String {
        let region = match self.region {
            Region::America => "BA",
            Region::Europe => "BE",
            Region::Japan => "BI",
        };
        format!("{region}{}{}", self.product_code, self.save_id)
    }

    pub(super) fn system_cnf(&self) -> String {
        let file = self.boot_file();
        format!("BOOT = cdrom:\\{file};1\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFFF0\r\n")
    }

    /// The title in the few characters that ISO 9660 allows.
    pub(super) fn volume_name(&self) -> String {
        let allowed =
            |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '_' };
        self.title.chars().map(allowed).take(32).collect()
    }
}

/// Emulators tell a disc's region from the code's first letters, so those must agree with it.
fn product_code(written: Option<&str>, region: Region) -> Result<String, String> {
    let letter = match region {
        Region::America => 'U',
        Region::Europe => 'E',
        Region::Japan => 'P',
    };
    let example = format!("SL{letter}S-00000");
    let Some(written) = written else { return Ok(example) };
    let code = written.replace(['-', '_', '.', ' '], "").to_ascii_uppercase();
    match code.chars().collect::<Vec<_>>()[..] {
        ['S', 'C' | 'L', third, 'A'..='Z', ref digits @ ..]
            if third == letter && digits.len() == 5 && digits.iter().all(char::is_ascii_digit) =>
        {
            Ok(format!("{}-{}", &code[..4], &code[4..]))
        }
        _ => Err(format!(
            "`{written}` is not a product code for the region {region:?}; write one like `{example}`"
        )),
    }
}

fn save_id(written: &str) -> Result<String, String> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let is_valid = (1..=8).contains(&written.len()) && written.chars().all(is_allowed);
    is_valid.then(|| written.to_owned()).ok_or_else(|| {
        format!("the save id `{written}` must be 1 to 8 letters, digits, `-` or `_`")
    })
}

/// The licence text and logo that a console's BIOS looks for in a disc's first sectors.
pub struct License(Vec<u8>);

impl License {
    pub(super) const SECTORS: usize = 12;

    /// Reads a file of 12 or 16 sectors, with 2336 bytes each as the official tools have them, or
    /// with 2352 as a disc image does.
    pub fn read(source: &Source) -> Result<Self> {
        let size = source.bytes.len();
        let fits = |&(stride, _): &(usize, usize)| [12 * stride, 16 * stride].contains(&size);
        let Some((stride, header)) = [(2336, 8), (sector::BYTES, 24)].into_iter().find(fits) else {
            return Err(source.error(format!(
                "licence data is 12 or 16 sectors of 2336 or 2352 bytes, and this file has {size} \
                 bytes"
            )));
        };
        let sectors = source.bytes.chunks(stride).map(|sector| &sector[header..][..FORM_1_BYTES]);
        Ok(Self(sectors.collect::<Vec<_>>().concat()))
    }

    pub(super) fn sector(&self, index: usize) -> &[u8] {
        &self.0[index * FORM_1_BYTES..][..FORM_1_BYTES]
    }
}
