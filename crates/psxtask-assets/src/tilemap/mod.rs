//! Tile maps from Tiled, as TMX or JSON. The data is `epok::TileMap`.

mod cells;
mod document;
mod load;
mod objects;
pub(crate) mod preview;
mod properties;
mod solids;
mod stamps;
mod tiles;
mod tmx;

use schemars::JsonSchema;
use serde::Deserialize;

use self::cells::Filled;
use self::document::{Layer, Map};
pub use self::objects::{Object, objects};
use self::properties::flag;
use self::solids::Solids;
use self::stamps::Stamper;
use self::tiles::{Grid, Tiles};
use crate::data::{Data, fixed};
use crate::sheet::atlas;
use crate::{Cooked, Part, Result, Source, texture};

/// The most cells in all of a map's layers together; they would fill main RAM twice.
pub const MAX_CELLS: usize = 1 << 21;

const MAX_LAYERS: usize = 256;

const SCREEN_MIDDLE: [f64; 2] = [160.0, 120.0];

/// What `<file>.toml` may say about a map.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// Bits a texel, for all of its tiles.
    depth: Option<texture::Depth>,
}

/// Cooks a map. The textures that hold its tiles are its parts.
pub fn cook(source: &Source) -> Result<Cooked> {
    lay_out(source, |map, parts, tiles, solids, grids| {
        let data = write(map, &parts, tiles, solids, grids);
        Cooked { parts, ..Cooked::new(data) }
    })
}

/// Gives `finish` the map, its textures, its table of tiles, its solids and each layer's cells.
fn lay_out<T>(
    source: &Source,
    finish: impl FnOnce(&Map, Vec<Part>, &[u8], &Solids, &[(&Layer, Grid)]) -> T,
) -> Result<T> {
    let settings: Settings = source.settings()?;
    let (map, classes) = load::map(source)?;
    check(&map).map_err(|message| source.error(message))?;
    if map.backgroundcolor.is_some() {
        source.warn(
            source
                .error("the map's Background Color is not drawn")
                .hint("give the camera that `background`, and reset the colour in Map Properties"),
        );
    }
    let cells = decode_layers(source, &map)?;
    let mut solids = Solids::open(&map, &cells).map_err(|message| source.error(message))?;

    let mut stamper = Stamper::new(source, &map);
    let mut tiles = Tiles::new(map.cell_size());
    let mut grids = Vec::new();
    let mut room = MAX_CELLS;
    for (index, (layer, cells)) in map.layers.iter().zip(&cells).enumerate() {
        solids.add(&map, &classes, layer, cells).map_err(|why| layer.error(source, why))?;
        let stamped = match layer.kind.as_str() {
            _ if !layer.is_visible() || layer.opacity() <= 0.0 => continue,
            "tilelayer" => stamper.tiles(layer, cells)?,
            "objectgroup" => stamper.objects(layer)?,
            "imagelayer" if !layer.image.is_empty() => {
                stamper.image(layer, map.tilesets.len() + index)?
            }
            _ => continue,
        };
        let grid = tiles.grid(&stamped, room).map_err(|why| layer.error(source, why))?;
        if !grid.numbers.is_empty() {
            warn_of_blending(source, layer);
            room -= grid.numbers.len();
            grids.push((layer, grid));
        }
    }

    let parts = atlas::textures(&tiles.atlas.pages(), &format!("{}#", source.path), settings.depth);
    Ok(finish(&map, parts, &tiles.table.finish(), &solids, &grids))
}

fn check(map: &Map) -> Result<(), String> {
    let Map { tilewidth, tileheight, .. } = *map;
    if map.orientation != "orthogonal" {
        Err(format!("the map is {}, and only orthogonal maps are supported", map.orientation))
    } else if tilewidth.min(tileheight) < 4 || tilewidth.max(tileheight) > texture::MAX_SIDE {
        Err(format!("tiles are {tilewidth}x{tileheight}, and each side must be from 4 to 256"))
    } else if map.layers.len() > MAX_LAYERS {
        Err(format!("the map has {} layers, and the limit is {MAX_LAYERS}", map.layers.len()))
    } else {
        // Of a finite map, the size is known before any layer is read.
        Solids::open(map, &[]).map(drop)
    }
}

/// The filled cells of each layer.
fn decode_layers(source: &Source, map: &Map) -> Result<Vec<Vec<Filled>>> {
    let mut count = 0;
    let decode = |layer: &Layer| {
        if layer.kind != "tilelayer" {
            return Ok(Vec::new());
        }
        let cells = cells::decode(map, layer).map_err(|why| layer.error(source, why))?;
        count += cells.len();
        if count > MAX_CELLS {
            return Err(layer.error(source, format!("the map is over {MAX_CELLS} cells")));
        }
        Ok(cells)
    };
    map.layers.iter().map(decode).collect()
}

/// The console draws a layer whole or half transparent.
fn is_translucent(layer: &Layer) -> bool {
    layer.opacity() < 0.75
}

fn warn_of_blending(source: &Source, layer: &Layer) {
    let (opacity, shown) = (layer.opacity(), if is_translucent(layer) { 0.5 } else { 1.0 });
    if (opacity - shown).abs() > 0.02 {
        let message = format!("its opacity of {opacity:.2} is drawn as {shown}");
        source.warn(layer.error(source, message).hint("the console has 0, 0.5 and 1"));
    }
    if let Some(mode) = layer.mode.as_ref().filter(|mode| *mode != "normal") {
        source.warn(layer.error(source, format!("its blend mode `{mode}` is drawn as `normal`")));
    }
}

fn write(
    map: &Map,
    pages: &[Part],
    tiles: &[u8],
    solids: &Solids,
    grids: &[(&Layer, Grid)],
) -> Vec<u8> {
    let corner = [0, 1].map(|axis| solids.first[axis] * map.cell_size()[axis] as i32);
    let mut out = Data::default();
    out.halves([solids.size, map.cell_size()].map(|pair| pair.map(|it| it as u16)).as_flattened());
    out.halves(&[grids.len() as u16, pages.len() as u16]);
    let [to_layers, to_pages, to_tiles, to_solids] = [(); 4].map(|()| out.pointer());
    out.halves(&corner.map(|pixels| pixels as u16));

    out.point_here(to_layers);
    let write = |(layer, grid): &(&Layer, Grid)| write_layer(&mut out, map, corner, layer, grid);
    let to_cells: Vec<_> = grids.iter().map(write).collect();
    for ((_, grid), pointer) in grids.iter().zip(to_cells) {
        out.point_here(pointer).halves(&grid.numbers);
    }
    out.point_here(to_pages);
    for page in pages {
        out.id(&page.key);
    }
    out.point_here(to_tiles).bytes(tiles);
    out.point_here(to_solids).bytes(&solids.packed());
    out.finish()
}

/// Writes an `epok::TileLayer` of a map with this corner, and returns its pointer to its cells.
fn write_layer(out: &mut Data, map: &Map, corner: [i32; 2], layer: &Layer, grid: &Grid) -> usize {
    let is_foreground = flag(&layer.properties, "foreground") == Some(true);
    let flags = [layer.repeatx, layer.repeaty, is_foreground, is_translucent(layer)];
    // Tiled moves a layer by `1 - parallax` times the middle of the view plus the parallax origin.
    // Its manual has the origin subtracted, but the editor adds it.
    let parallax = layer.parallax();
    let offset = [0, 1].map(|axis| {
        let corner = f64::from(corner[axis]);
        let origin = [map.parallaxoriginx, map.parallaxoriginy][axis];
        let start = [layer.offsetx, layer.offsety][axis] + grid.corner[axis] as f64 - corner;
        let offset = start + (1.0 - parallax[axis]) * (corner + SCREEN_MIDDLE[axis] + origin);
        (offset + 0.5).floor().clamp(-1e9, 1e9) as i32
    });
    out.halves(&grid.size).words(&offset).words(&parallax.map(fixed));
    out.bytes(&flags.map(u8::from)).pointer()
}
