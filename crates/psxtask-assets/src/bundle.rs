//! Packs scenes and their assets into the one relocatable blob that `epok/assets.hpp` reads.
//!
//! A bundle starts with a header for each scene. Each scene has its own entries, sorted by id,
//! because each has VRAM and sound RAM to itself. The data of an asset that scenes share is stored
//! once, and equal textures are one in main RAM and in VRAM.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;
use std::mem::offset_of;

use epok_model::{AssetKey, Diagnostic, Location};
use zerocopy::little_endian::{I32, U32};
use zerocopy::{Immutable, IntoBytes};

use crate::data::Data;
use crate::texture::{self, Texture};
use crate::{Cooked, Needs, Result, vram};

/// Sound RAM outside this range belongs to the sound processor and the audio driver.
const SOUND_RAM: std::ops::Range<usize> = 0x1040..0x7_ffc0;
/// Samples are sent to sound RAM in blocks of this size.
const SOUND_BLOCK: usize = 64;
/// How many of a memory's users an error lists.
const LARGEST_USERS: usize = 5;

/// `epok::BundledScene`.
#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct SceneHeader {
    pub actors: I32,
    pub assets: I32,
    pub asset_count: U32,
}

/// `epok::Asset`.
#[derive(IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct Entry {
    pub id: U32,
    pub bytes: I32,
    pub size: U32,
    pub texture: Place,
    pub kind: u8,
    pub flags: u8,
}

impl Entry {
    pub const HAS_HOLES: u8 = 1;
    pub const HAS_SHEET: u8 = 2;
}

/// A [`vram::TexturePlacement`], or an address in sound RAM.
type Place = [u8; size_of::<vram::TexturePlacement>()];

/// One scene's share of a bundle.
#[derive(Debug)]
pub struct Scene<'a> {
    /// The scene's file, which errors name.
    pub file: &'a str,
    /// What `epok::open_scene` returns.
    pub actors: &'a [u8],
    /// Every asset that the scene can come to use, parts included.
    pub assets: BTreeMap<&'a AssetKey, &'a Cooked>,
}

/// One of the console's memories.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    /// Main RAM, shared with the game's code.
    Main,
    /// Video memory.
    Vram,
    /// The sound processor's memory.
    Sound,
}

impl Memory {
    /// The bytes that assets may take. Main RAM's are all that the kernel leaves; what the code
    /// needs of them is known only when the game is linked.
    pub fn budget(self) -> usize {
        match self {
            Self::Main => (2 << 20) - (64 << 10),
            Self::Vram => vram::BUDGET,
            Self::Sound => SOUND_RAM.len(),
        }
    }

    /// The memory's name in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Main => "main RAM",
            Self::Vram => "VRAM",
            Self::Sound => "sound RAM",
        }
    }

    /// The bytes that an asset takes here, without its parts.
    pub fn taken_by(self, asset: &Cooked) -> usize {
        match (self, asset.needs) {
            (_, Needs::Disc) => 0,
            (Self::Main, _) => asset.data.len(),
            (Self::Vram, Needs::Vram) => Texture::new(&asset.data).vram_bytes(),
            (Self::Sound, Needs::SoundRam(bytes)) => (bytes as usize).next_multiple_of(SOUND_BLOCK),
            _ => 0,
        }
    }
}

/// What takes up a memory.
#[derive(Debug, Clone)]
pub struct Usage {
    /// Names and bytes, the largest first.
    pub users: Vec<(String, usize)>,
}

impl Usage {
    /// What `scenes` need of a memory when all are loaded at once.
    pub fn of(scenes: &[Scene], memory: Memory) -> Self {
        let assets: BTreeMap<_, _> = scenes.iter().flat_map(|scene| &scene.assets).collect();
        let mut textures = HashSet::new();
        let distinct =
            assets.iter().filter(|(_, it)| it.needs != Needs::Vram || textures.insert(&it.data));
        let mut users: Vec<_> =
            distinct.map(|(key, asset)| (key.path.clone(), memory.taken_by(asset))).collect();
        if memory == Memory::Main {
            users.extend(scenes.iter().map(|scene| (scene.file.to_owned(), scene.actors.len())));
        }
        users.retain(|&(_, bytes)| bytes > 0);
        users.sort_by_key(|&(_, bytes)| Reverse(bytes));
        Self { users }
    }

    /// The bytes in all.
    pub fn total(&self) -> usize {
        self.users.iter().map(|(_, bytes)| bytes).sum()
    }

    /// Lines that list the largest users, for the end of an error.
    pub fn largest(&self) -> String {
        let mut text = String::from("the largest users are:");
        for (name, bytes) in self.users.iter().take(LARGEST_USERS) {
            _ = write!(text, "\n  {bytes:>8} bytes  {name}");
        }
        text
    }
}

/// Writes the bundle, or says which scene is over which budget.
pub fn pack(scenes: &[Scene]) -> Result<Vec<u8>> {
    let mut out = Data::default();
    for scene in scenes {
        let asset_count = U32::new(scene.assets.len() as u32);
        out.bytes(SceneHeader { actors: I32::ZERO, assets: I32::ZERO, asset_count }.as_bytes());
    }
    let mut stored = HashMap::new();
    for (header, scene) in (0..).step_by(size_of::<SceneHeader>()).zip(scenes) {
        let placements = scene.place()?;
        out.point_here(header + offset_of!(SceneHeader, actors)).bytes(scene.actors);
        for (&key, asset) in scene.assets.iter().filter(|(_, asset)| asset.needs != Needs::Disc) {
            stored
                .entry(Content::of(key, asset))
                .or_insert_with(|| out.align().bytes(&asset.data).len() - asset.data.len());
        }

        out.point_here(header + offset_of!(SceneHeader, assets));
        for key in scene.keys_by_id()? {
            let asset = scene.assets[key];
            let content = Content::of(key, asset);
            let entry = Entry {
                id: key.id().0.into(),
                bytes: I32::ZERO,
                size: U32::new(Memory::Main.taken_by(asset) as u32),
                texture: placements.get(&content).copied().unwrap_or_default(),
                kind: key.kind as u8,
                flags: scene.flags(key),
            };
            let pointer = out.len() + offset_of!(Entry, bytes);
            out.bytes(entry.as_bytes());
            out.point(pointer, stored.get(&content).copied().unwrap_or(pointer));
        }
    }
    Ok(out.finish())
}

/// What tells one asset's data from another's. Only textures are compared byte for byte: the
/// engine writes to meshes.
#[derive(PartialEq, Eq, Hash)]
enum Content<'a> {
    Texture(&'a [u8]),
    Other(&'a AssetKey),
}

impl<'a> Content<'a> {
    fn of(key: &'a AssetKey, asset: &'a Cooked) -> Self {
        if asset.needs == Needs::Vram { Self::Texture(&asset.data) } else { Self::Other(key) }
    }
}

impl<'a> Scene<'a> {
    /// What the scene needs of a memory.
    pub fn usage(&self, memory: Memory) -> Usage {
        Usage::of(std::slice::from_ref(self), memory)
    }

    /// A PNG of VRAM while the scene runs.
    pub fn draw_vram(&self) -> Result<Vec<u8>> {
        let (keys, textures) = self.textures();
        Ok(vram::draw(&textures, &self.pack_vram(&keys, &textures)?))
    }

    fn flags(&self, key: &AssetKey) -> u8 {
        let asset = self.assets[key];
        let is_texture = asset.needs == Needs::Vram;
        let has_holes = is_texture && Texture::new(&asset.data).has_holes;
        let has_sheet = is_texture && self.assets.contains_key(&texture::sheet_key(key));
        (u8::from(has_holes) * Entry::HAS_HOLES) | (u8::from(has_sheet) * Entry::HAS_SHEET)
    }

    fn keys_by_id(&self) -> Result<impl Iterator<Item = &'a AssetKey>> {
        let mut keys = BTreeMap::new();
        for &key in self.assets.keys() {
            if let Some(other) = keys.insert(key.id(), key) {
                let (first, second) = (&other.path, &key.path);
                return Err(
                    self.error(format!("`{first}` and `{second}` have the same hash; rename one"))
                );
            }
        }
        Ok(keys.into_values())
    }

    /// The placement field of each entry that has one.
    fn place(&self) -> Result<HashMap<Content<'a>, Place>> {
        let (keys, textures) = self.textures();
        let spots = self.pack_vram(&keys, &textures)?;
        let mut placements = HashMap::new();
        for ((key, texture), spot) in keys.into_iter().zip(&textures).zip(spots) {
            let place = zerocopy::transmute!(spot.encode(texture));
            placements.insert(Content::of(key, self.assets[key]), place);
        }

        let mut address = SOUND_RAM.start;
        for (&key, asset) in &self.assets {
            if let Needs::SoundRam(_) = asset.needs {
                let mut place = Place::default();
                place[..4].copy_from_slice(&(address as u32).to_le_bytes());
                placements.insert(Content::of(key, asset), place);
                address += Memory::Sound.taken_by(asset);
                if address > SOUND_RAM.end {
                    return Err(self.no_room(Memory::Sound, &key.path));
                }
            }
        }

        let main = self.usage(Memory::Main);
        if main.total() > Memory::Main.budget() {
            return Err(self.no_room(Memory::Main, &main.users[0].0));
        }
        Ok(placements)
    }

    /// The distinct textures, each with the first of its keys.
    fn textures(&self) -> (Vec<&'a AssetKey>, Vec<Texture<'a>>) {
        let mut seen = HashSet::new();
        let in_vram =
            self.assets.iter().filter(|(_, it)| it.needs == Needs::Vram && seen.insert(&it.data));
        in_vram.map(|(&key, asset)| (key, Texture::new(&asset.data))).unzip()
    }

    fn pack_vram(&self, keys: &[&AssetKey], textures: &[Texture]) -> Result<Vec<vram::Placement>> {
        vram::pack(textures).map_err(|index| self.no_room(Memory::Vram, &keys[index].path))
    }

    fn no_room(&self, memory: Memory, asset: &str) -> Diagnostic {
        let usage = self.usage(memory);
        let (needed, budget, memory) = (usage.total(), memory.budget(), memory.name());
        let gaps = if needed <= budget { ", but the gaps between them are too small" } else { "" };
        let message = format!(
            "the scene is over its {memory} budget, with no room for `{asset}`: its assets need \
             {needed} bytes of {budget}{gaps}\n{}",
            usage.largest()
        );
        self.error(message)
    }

    fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(Location::start_of(self.file), message)
    }
}
