//! The extent of a map, and which of its cells stop what moves.

use super::MAX_CELLS;
use super::cells::{Cell, Filled};
use super::document::{Layer, Map};
use super::properties::{Classes, flag};

/// A map's sides, and its distance from its origin, are at most this many pixels.
const MAX_PIXELS: i64 = i16::MAX as i64;

/// `epok::Solidity`. Where layers overlap, the greater wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Solidity {
    Open,
    OneWay,
    Solid,
}

pub(super) struct Solids {
    /// The first column and row, which are not zero only in an infinite map.
    pub first: [i32; 2],
    pub size: [u32; 2],
    cells: Vec<Solidity>,
}

impl Solids {
    /// An open map of the stated size or, if it is infinite, as large as its tiles reach.
    pub fn open(map: &Map, layers: &[Vec<Filled>]) -> Result<Self, String> {
        let extent = |axis: usize| {
            if !map.infinite {
                return (0, [map.width, map.height][axis].into());
            }
            let all = layers.iter().flatten().map(|(position, _)| i64::from(position[axis]));
            let first = all.clone().min().unwrap_or(0);
            (first, all.max().unwrap_or(0) - first + 1)
        };
        let ((left, width), (top, height)) = (extent(0), extent(1));
        let [tile_width, tile_height] = map.cell_size().map(i64::from);
        if width.min(height) < 1 || (width * tile_width).max(height * tile_height) > MAX_PIXELS {
            return Err(format!(
                "the map is {width}x{height} tiles, and each side must be 1 to {MAX_PIXELS} pixels"
            ));
        }
        if (left * tile_width).abs().max((top * tile_height).abs()) > MAX_PIXELS {
            return Err(format!("the map's tiles start over {MAX_PIXELS} pixels from its origin"));
        }
        if width * height > MAX_CELLS as i64 {
            return Err(format!("{width}x{height} tiles are over {MAX_CELLS} cells"));
        }
        let cells = vec![Solidity::Open; (width * height) as usize];
        Ok(Self { first: [left as i32, top as i32], size: [width as u32, height as u32], cells })
    }

    pub fn add(
        &mut self,
        map: &Map,
        classes: &Classes,
        layer: &Layer,
        cells: &[Filled],
    ) -> Result<(), String> {
        // A layer that scrolls at its own pace is scenery, even where it reuses the ground's tiles.
        if layer.parallax() != [1.0; 2] {
            return Ok(());
        }
        for &([column, row], cell) in cells {
            let own = solidity(map, classes, layer, cell);
            if own != Solidity::Open && [layer.offsetx, layer.offsety] != [0.0; 2] {
                return Err("a layer with solid cells cannot have an offset".to_owned());
            }
            let index = (row - self.first[1]) * self.size[0] as i32 + column - self.first[0];
            self.cells[index as usize] = own.max(self.cells[index as usize]);
        }
        Ok(())
    }

    /// Two bits a cell.
    pub fn packed(&self) -> Vec<u8> {
        let pack = |four: &[Solidity]| four.iter().rfold(0, |byte, &cell| byte << 2 | cell as u8);
        self.cells.chunks(4).map(pack).collect()
    }
}

fn solidity(map: &Map, classes: &Classes, layer: &Layer, cell: Cell) -> Solidity {
    let tile = map.tile(cell.gid());
    let marked = |name| {
        let of_tile = tile.and_then(|tile| {
            flag(&tile.properties, name).or_else(|| flag(classes.defaults(&tile.class), name))
        });
        of_tile == Some(true) || flag(&layer.properties, name) == Some(true)
    };
    let shapes = tile.and_then(|tile| tile.objectgroup.as_ref());
    if marked("one_way") {
        Solidity::OneWay
    } else if marked("solid") || shapes.is_some_and(|shapes| !shapes.objects.is_empty()) {
        Solidity::Solid
    } else {
        Solidity::Open
    }
}
