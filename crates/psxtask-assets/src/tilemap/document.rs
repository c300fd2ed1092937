//! A Tiled map as Tiled's JSON lays it out. The TMX reader fills in the same structs.

use epok_model::Diagnostic;
use serde::Deserialize;

use super::properties::Property;
use crate::Source;

#[derive(Debug, Deserialize)]
pub(super) struct Map {
    pub orientation: String,
    #[serde(default)]
    pub renderorder: String,
    #[serde(default)]
    pub infinite: bool,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub parallaxoriginx: f64,
    #[serde(default)]
    pub parallaxoriginy: f64,
    pub backgroundcolor: Option<String>,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    /// The file that holds the rest, for an external tileset. Once that is read, this is its path
    /// from the game's root.
    pub source: Option<String>,
    pub name: String,
    pub image: Option<String>,
    pub transparentcolor: Option<String>,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub tileoffset: Point,
    /// The point of a tile object that its position gives, such as `topleft`.
    pub objectalignment: String,
    /// `grid` scales tiles to the map's cells.
    pub tilerendersize: String,
    /// `preserve-aspect-fit` keeps a scaled tile's proportions.
    pub fillmode: String,
    pub tiles: Vec<Tile>,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub image: Option<String>,
    pub imagewidth: u32,
    pub imageheight: u32,
    /// The rectangle of its own image that it shows. A side of zero is the image's.
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    pub properties: Vec<Property>,
    pub animation: Vec<Frame>,
    /// The shapes drawn in Tiled's collision editor.
    pub objectgroup: Option<Layer>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Frame {
    pub tileid: u32,
    /// In milliseconds.
    pub duration: u32,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub opacity: Option<f64>,
    pub tintcolor: Option<String>,
    /// How it is blended.
    pub mode: Option<String>,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub repeatx: bool,
    pub repeaty: bool,
    pub properties: Vec<Property>,
    pub data: Option<Cells>,
    /// The cells of an infinite map.
    pub chunks: Vec<Chunk>,
    pub compression: String,
    pub image: String,
    pub transparentcolor: Option<String>,
    pub draworder: String,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    /// What its own tint and its groups' multiply red, green and blue by.
    #[serde(skip)]
    pub tint: Option<[u8; 3]>,
    /// Where the layer is in a TMX file.
    #[serde(skip)]
    pub offset_in_file: usize,
}

#[derive(Debug, Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Cells,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a list of tile numbers, or base64 text")]
pub(super) enum Cells {
    Numbers(Vec<u32>),
    Base64(String),
}

/// What an object leaves out, it takes from its template.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub name: Option<String>,
    #[serde(alias = "type")]
    pub class: String,
    pub template: Option<String>,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    #[serde(alias = "polyline")]
    pub polygon: Option<Vec<Point>>,
    pub text: Option<serde::de::IgnoredAny>,
    pub properties: Vec<Property>,
    /// Where the object is in a TMX file.
    #[serde(skip)]
    pub offset_in_file: usize,
}

#[derive(Debug, Deserialize)]
pub(super) struct Template {
    pub object: Object,
    /// The tileset of a tile object.
    pub tileset: Option<Tileset>,
}

impl Map {
    /// The index of the tileset that holds a tile, and the tile's number there.
    pub fn locate(&self, gid: u32) -> Option<(usize, u32)> {
        let index = self.tilesets.partition_point(|set| set.firstgid <= gid).checked_sub(1)?;
        Some((index, gid - self.tilesets[index].firstgid))
    }

    /// What a tile's tileset says of it.
    pub fn tile(&self, gid: u32) -> Option<&Tile> {
        self.locate(gid).and_then(|(tileset, id)| self.tilesets[tileset].tile(id))
    }

    pub fn cell_size(&self) -> [u32; 2] {
        [self.tilewidth, self.tileheight]
    }
}

impl Tileset {
    pub fn tile(&self, id: u32) -> Option<&Tile> {
        self.tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|index| &self.tiles[index])
    }

    /// A tile's size as the file states it, which may be zero.
    pub fn size_of(&self, id: u32) -> [u32; 2] {
        let or = |side: u32, whole: u32| if side > 0 { side } else { whole };
        match self.tile(id).filter(|tile| tile.image.is_some()) {
            Some(tile) => [or(tile.width, tile.imagewidth), or(tile.height, tile.imageheight)],
            None => [self.tilewidth, self.tileheight],
        }
    }
}

impl Layer {
    pub fn parallax(&self) -> [f64; 2] {
        [self.parallaxx, self.parallaxy].map(|factor| factor.unwrap_or(1.0))
    }

    pub fn is_visible(&self) -> bool {
        self.visible != Some(false)
    }

    pub fn opacity(&self) -> f64 {
        self.opacity.unwrap_or(1.0)
    }

    pub fn error(&self, source: &Source, message: impl std::fmt::Display) -> Diagnostic {
        source.error_at(self.offset_in_file, format!("layer `{}`: {message}", self.name))
    }
}

/// Reads `#rrggbb` or `#aarrggbb` as red, green, blue and alpha.
pub(super) fn color(written: &str) -> Result<[u8; 4], String> {
    let digits = written.trim_start_matches('#');
    let number =
        u32::from_str_radix(digits, 16).map_err(|_| format!("`{written}` is not a colour"))?;
    let [alpha, red, green, blue] = number.to_be_bytes();
    Ok([red, green, blue, if digits.len() > 6 { alpha } else { 255 }])
}
