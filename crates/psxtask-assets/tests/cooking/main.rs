//! Textures, sheets, tile maps, fonts, effects and bundles, cooked from files made in memory.

mod aseprite;
mod budgets;
mod effects;
mod fonts;
mod maps;
mod sheets;
mod textures;
mod tiled;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use epok_model::{AssetKey, AssetKind, Registry};
use image::{ImageFormat, RgbaImage};
use psxtask_assets::texture::Texture;
use psxtask_assets::usage::Usage;
use psxtask_assets::{Cooked, Result};

/// Cooks the first of `files`.
fn cook(kind: AssetKind, files: &[(&str, &[u8])]) -> Result<Cooked> {
    cook_used(&AssetKey::new(kind, files[0].0), files, Usage::default())
}

fn cook_used(key: &AssetKey, files: &[(&str, &[u8])], usage: Usage) -> Result<Cooked> {
    psxtask_assets::cook_used(key, &in_memory(files), &Registry::default(), usage)
}

fn in_memory(files: &[(&str, &[u8])]) -> BTreeMap<String, Vec<u8>> {
    files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())).collect()
}

/// Runs a tool in `folder`, and gives its output.
fn run(folder: &Path, tool: &str, arguments: &[&str]) -> Vec<u8> {
    let mut command = Command::new(tool);
    command.args(arguments).current_dir(folder);
    command.env("QT_QPA_PLATFORM", "offscreen").env("HOME", folder).env("LC_ALL", "C.UTF-8");
    let output = command.output().unwrap_or_else(|cause| panic!("this test needs {tool}: {cause}"));
    assert!(output.status.success(), "{tool}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Reads a cooked asset as the console does.
#[derive(Clone, Copy)]
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn half(self, at: usize) -> usize {
        u16::from_le_bytes([self.0[at], self.0[at + 1]]).into()
    }

    fn word(self, at: usize) -> i32 {
        i32::from_le_bytes(self.0[at..at + 4].try_into().unwrap())
    }

    /// Where the `epok::Relative` at `at` leads.
    fn follow(self, at: usize) -> usize {
        at.checked_add_signed(self.word(at) as isize).unwrap()
    }

    /// One of the textures whose ids the pointer at `list` leads to.
    fn page<'a>(self, asset: &'a Cooked, list: usize, page: usize) -> Texture<'a> {
        let id = self.word(self.follow(list) + 4 * page) as u32;
        Texture::new(&asset.parts.iter().find(|part| part.key.id().0 == id).unwrap().cooked.data)
    }
}

#[track_caller]
fn assert_refused(result: Result<Cooked>, start: &str, words: &str) {
    let message = result.expect_err("the file is bad").to_string();
    assert!(message.starts_with(start) && message.contains(words), "{message}");
}

/// Cooks the first of `files` cut short and with bytes changed. Each must end without a panic.
fn damage(kind: AssetKind, files: &[(&str, &[u8])]) {
    let mut random = Random(1);
    let (path, whole) = files[0];
    let mut refused = 0;
    for round in 0..300 {
        let mut bytes = whole.to_vec();
        let at = random.below(bytes.len() as u32) as usize;
        match round % 3 {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.below(256) as u8,
            _ => _ = bytes.splice(at..at, *b"99999"),
        }
        refused += usize::from(cook(kind, &[&[(path, &bytes[..])], &files[1..]].concat()).is_err());
    }
    assert!(refused > 50, "only {refused} damaged copies of {path} were refused");
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

struct Random(u32);

impl Random {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) % limit
    }
}
