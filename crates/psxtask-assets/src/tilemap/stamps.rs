//! What a layer shows, as pictures at positions: its tiles, its tile objects or its image.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::cells::{Cell, Filled};
use super::document::{Layer, Map, Tileset, color};
use super::objects::{self, Shape};
use crate::texture::{MAX_IMAGE_SIDE, Picture, TRANSPARENT, decode_rgba, texel};
use crate::{Result, Source};

/// The most pixels in all of a layer's different stamps together: far more than VRAM holds.
const MAX_PIXELS: u64 = 2 * (MAX_IMAGE_SIDE as u64).pow(2);

/// A picture that a layer shows in one or more places.
pub(super) struct Stamp {
    /// Each frame, with the tick of the animation until which it is shown. A still has one, until 0.
    pub frames: Vec<(Picture, u16)>,
    /// Stamps of one family share textures, and so palettes.
    pub family: usize,
}

/// A layer's stamps, and where the top left corner of each goes, from back to front.
#[derive(Default)]
pub(super) struct Stamped {
    pub stamps: Vec<Stamp>,
    pub places: Vec<(usize, [i64; 2])>,
    pixels: u64,
}

/// Makes the stamps of a map's layers.
pub(super) struct Stamper<'a> {
    source: &'a Source<'a>,
    map: &'a Map,
    /// By tileset and path.
    images: HashMap<(usize, &'a str), Picture>,
}

impl<'a> Stamper<'a> {
    pub fn new(source: &'a Source<'a>, map: &'a Map) -> Self {
        Self { source, map, images: HashMap::new() }
    }

    /// A tile stands on the bottom left corner of its cell, and may reach beyond it.
    pub fn tiles(&mut self, layer: &Layer, cells: &[Filled]) -> Result<Stamped> {
        let [width, height] = self.map.cell_size().map(i64::from);
        let mut stamped = Stamped::default();
        let mut known = HashMap::new();
        for &([column, row], cell) in cells {
            let (stamp, [x, y]) = match known.get(&cell) {
                Some(&found) => found,
                None => {
                    let made = self.tile(layer, cell, &mut stamped)?;
                    *known.entry(cell).or_insert(made)
                }
            };
            stamped
                .places
                .push((stamp, [i64::from(column) * width + x, i64::from(row) * height + y]));
        }
        Ok(stamped)
    }

    /// Adds a tile's stamp, and gives its corner from its cell's.
    fn tile(&mut self, layer: &Layer, cell: Cell, to: &mut Stamped) -> Result<(usize, [i64; 2])> {
        let (set, picture) = self.cut(layer, cell.gid())?;
        let natural = [picture.width, picture.height].map(f64::from);
        let grid = self.map.cell_size().map(f64::from);
        let room = if set.tilerendersize == "grid" { grid } else { natural };
        let size = fitted(set, natural, room);
        let shown = |[a, b]: [f64; 2]| if cell.is_transposed() { [b, a] } else { [a, b] };
        let margin = shown([0, 1].map(|axis| (room[axis] - size[axis]) / 2.0));
        let corner = [
            margin[0] + set.tileoffset.x * size[0] / natural[0],
            margin[1] + set.tileoffset.y * size[1] / natural[1] + grid[1] - shown(room)[1],
        ];
        let view = View::new(cell, shown(size), 0.0);
        Ok((self.add(layer, cell, &view, to)?, corner.map(whole)))
    }

    /// The tile objects that are only scenery; those with a class are actors.
    pub fn objects(&mut self, layer: &Layer) -> Result<Stamped> {
        let map = self.map;
        let shown = layer.objects.iter().filter(|it| it.visible != Some(false));
        let mut scenery: Vec<_> = shown.filter(|it| objects::class(map, it).is_empty()).collect();
        if layer.draworder != "index" {
            scenery.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        let mut stamped = Stamped::default();
        let mut known = HashMap::new();
        for object in scenery {
            if object.text.is_some() {
                let message = "a text object is not drawn; use a TextComponent, or hide the object";
                self.source.warn(self.source.error_at(object.offset_in_file, message));
            }
            let Some(cell) = object.gid.map(Cell).filter(|cell| cell.gid() != 0) else { continue };
            let (set, picture) = self.cut(layer, cell.gid())?;
            let shape = Shape::of(map, object);
            let size = fitted(set, [picture.width, picture.height].map(f64::from), shape.size);
            let view = View::new(cell, size, shape.rotation);
            let key = (cell, [size[0], size[1], shape.rotation].map(f64::to_bits));
            let stamp = match known.get(&key) {
                Some(&stamp) => stamp,
                None => *known.entry(key).or_insert(self.add(layer, cell, &view, &mut stamped)?),
            };
            let corner = [0, 1].map(|n| whole(shape.centre[n] - f64::from(view.bounds[n]) / 2.0));
            stamped.places.push((stamp, corner));
        }
        Ok(stamped)
    }

    /// An image layer's image.
    pub fn image(&mut self, layer: &Layer, family: usize) -> Result<Stamped> {
        let picture = load(self.source, &layer.image, layer.transparentcolor.as_deref())?;
        let [width, height] = self.map.cell_size();
        if layer.repeatx && picture.width % width != 0
            || layer.repeaty && picture.height % height != 0
        {
            let message = format!(
                "a repeating image must be a whole number of {width}x{height} tiles, and this is \
                 {}x{}",
                picture.width, picture.height
            );
            return Err(layer.error(self.source, message));
        }
        let stamp = Stamp { frames: vec![(tinted(picture, layer), 0)], family };
        Ok(Stamped { stamps: vec![stamp], places: vec![(0, [0; 2])], pixels: 0 })
    }

    fn add(&mut self, layer: &Layer, cell: Cell, view: &View, to: &mut Stamped) -> Result<usize> {
        let (family, id) = self.map.locate(cell.gid()).expect("the tile has been cut");
        let animation = self.map.tile(cell.gid()).map_or(&[][..], |tile| &tile.animation);
        let mut milliseconds = 0.0;
        let mut shown: Vec<_> = (animation.iter())
            .map(|frame| {
                milliseconds += f64::from(frame.duration);
                let until = (milliseconds * 60.0 / 1000.0).round().max(1.0);
                ((cell.gid() - id).saturating_add(frame.tileid), until as u16)
            })
            .collect();
        if shown.is_empty() {
            shown.push((cell.gid(), 0));
        }
        let [width, height] = view.bounds.map(u64::from);
        to.pixels = to.pixels.saturating_add((width * height).saturating_mul(shown.len() as u64));
        if to.pixels > MAX_PIXELS {
            return Err(layer.error(self.source, "its tiles are too large to fit in VRAM"));
        }
        let frame = |(gid, until)| Ok((tinted(view.of(self.cut(layer, gid)?.1), layer), until));
        to.stamps
            .push(Stamp { frames: shown.into_iter().map(frame).collect::<Result<_>>()?, family });
        Ok(to.stamps.len() - 1)
    }

    /// A tile's tileset and its picture.
    fn cut(&mut self, layer: &Layer, gid: u32) -> Result<(&'a Tileset, Picture)> {
        let (source, map) = (self.source, self.map);
        let unknown = || layer.error(source, format!("no tileset has the tile {gid}"));
        let (index, id) = map.locate(gid).ok_or_else(unknown)?;
        let set = &map.tilesets[index];
        let own = set.tile(id).and_then(|tile| Some((tile, tile.image.as_deref()?)));
        let path = own.map(|(_, path)| path).or(set.image.as_deref()).ok_or_else(unknown)?;
        let image = match self.images.entry((index, path)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let holder = set.source.as_ref().map(|path| source.rooted(path)).transpose()?;
                let holder = holder.as_ref().unwrap_or(source);
                place.insert(load(holder, path, set.transparentcolor.as_deref())?)
            }
        };
        let Some((tile, _)) = own else {
            let (left, top) = corner(set, image, id).ok_or_else(unknown)?;
            return Ok((set, image.crop(left, top, set.tilewidth, set.tileheight)));
        };
        let side = |start: u32, length: u32, whole: u32| {
            let rest = whole.saturating_sub(start);
            (rest > 0 && length <= rest).then_some(if length == 0 { rest } else { length })
        };
        let size =
            side(tile.x, tile.width, image.width).zip(side(tile.y, tile.height, image.height));
        let (width, height) = size.ok_or_else(|| {
            layer.error(source, format!("tile {id} of `{}` lies outside its image", set.name))
        })?;
        Ok((set, image.crop(tile.x, tile.y, width, height)))
    }
}

/// How a tile is flipped, scaled and turned.
struct View {
    cell: Cell,
    /// Before it is turned.
    size: [f64; 2],
    sin_cos: (f64, f64),
    /// The size of the result.
    bounds: [u32; 2],
}

impl View {
    fn new(cell: Cell, size: [f64; 2], degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let extent =
            |along: f64, across: f64| (along * cos.abs() + across * sin.abs()).round() as u32;
        let bounds = [extent(size[0], size[1]), extent(size[1], size[0])];
        Self { cell, size, sin_cos: (sin, cos), bounds }
    }

    fn of(&self, tile: Picture) -> Picture {
        let ([width, height], (sin, cos)) = (self.bounds, self.sin_cos);
        let is_unchanged = self.cell.0 == self.cell.gid() && cos == 1.0;
        if is_unchanged && (width, height) == (tile.width, tile.height) {
            return tile;
        }
        let flips = self.cell.flips().map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        Picture::from_fn(width, height, |x, y| {
            let from_centre = |at: u32, side: u32| f64::from(at) + 0.5 - f64::from(side) / 2.0;
            let (x, y) = (from_centre(x, width), from_centre(y, height));
            let u = 0.5 + flips[0] * (x * cos + y * sin) / self.size[0];
            let v = 0.5 + flips[1] * (y * cos - x * sin) / self.size[1];
            let (u, v) = if self.cell.is_transposed() { (v, u) } else { (u, v) };
            if (0.0..1.0).contains(&u) && (0.0..1.0).contains(&v) {
                tile.get((u * f64::from(tile.width)) as u32, (v * f64::from(tile.height)) as u32)
            } else {
                TRANSPARENT
            }
        })
    }
}

/// The size at which a tileset shows a tile in the room that it is given.
fn fitted(set: &Tileset, natural: [f64; 2], room: [f64; 2]) -> [f64; 2] {
    if set.fillmode != "preserve-aspect-fit" {
        return room;
    }
    let scale = (room[0] / natural[0]).min(room[1] / natural[1]);
    natural.map(|side| side * scale)
}

fn whole(position: f64) -> i64 {
    ((position + 0.5).floor() as i32).into()
}

fn tinted(mut picture: Picture, layer: &Layer) -> Picture {
    let Some(tint) = layer.tint else { return picture };
    for texel in picture.texels.iter_mut().filter(|texel| **texel != TRANSPARENT) {
        let channel = |n: usize| {
            let level = *texel >> (5 * n) & 31;
            ((level << 3 | level >> 2) * u16::from(tint[n]) / 255) >> 3 << (5 * n)
        };
        *texel = 0x8000 | channel(0) | channel(1) | channel(2);
    }
    picture
}

/// Where a tile is in its tileset's image, if it is there at all.
fn corner(set: &Tileset, image: &Picture, id: u32) -> Option<(u32, u32)> {
    let step = |tile: u32| tile.saturating_add(set.spacing);
    let fitting = |side: u32, tile: u32| {
        let rest = side.checked_sub(set.margin)?.checked_sub(tile).filter(|_| tile > 0)?;
        Some(rest / step(tile) + 1)
    };
    let (columns, rows) =
        (fitting(image.width, set.tilewidth)?, fitting(image.height, set.tileheight)?);
    let (column, row) = (id % columns, id / columns);
    (row < rows).then(|| {
        (set.margin + column * step(set.tilewidth), set.margin + row * step(set.tileheight))
    })
}

/// Reads an image that `holder` names, in which the colour `key` is transparent.
fn load(holder: &Source, path: &str, key: Option<&str>) -> Result<Picture> {
    let file = holder.companion(path)?;
    let Some(key) = key else {
        return Picture::decode(&file.bytes).map_err(|message| file.error(message));
    };
    // The key is matched before colours are cut to five bits, which would merge it with others.
    let key = color(key).map_err(|why| holder.error(why))?;
    let image = decode_rgba(&file.bytes).map_err(|message| file.error(message))?;
    let keyed = |pixel: &[u8; 4]| if pixel[..3] == key[..3] { TRANSPARENT } else { texel(*pixel) };
    let texels = image.as_chunks().0.iter().map(keyed).collect();
    Ok(Picture { width: image.width(), height: image.height(), texels })
}
