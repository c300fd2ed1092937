//! The tile numbers of a layer, in each of Tiled's encodings.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::inflate::{decompress_to_vec_with_limit, decompress_to_vec_zlib_with_limit};

use super::MAX_CELLS;
use super::document::{Cells, Layer, Map};

/// Tiled writes gzip headers with no optional fields.
const GZIP_HEADER: usize = 10;

/// A tile's number in the map, with the ways in which it is flipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell(pub u32);

impl Cell {
    const GID: u32 = 0x0fff_ffff;

    /// The tile's number; 0 is no tile.
    pub fn gid(self) -> u32 {
        self.0 & Self::GID
    }

    /// Another tile, flipped as this one is.
    pub fn with_gid(self, gid: u32) -> Self {
        Self(self.0 & !Self::GID | gid & Self::GID)
    }

    pub fn is_transposed(self) -> bool {
        self.0 & 1 << 29 != 0
    }

    /// Whether it is mirrored left to right, and top to bottom, after any transposing.
    pub fn flips(self) -> [bool; 2] {
        [31, 30].map(|bit| self.0 & 1 << bit != 0)
    }
}

/// A cell that holds a tile, with its column and its row.
pub(super) type Filled = ([i32; 2], Cell);

/// The filled cells of a tile layer, in the order in which Tiled draws them.
pub(super) fn decode(map: &Map, layer: &Layer) -> Result<Vec<Filled>, String> {
    let mut filled = Vec::new();
    let mut room = MAX_CELLS as u64;
    let mut add = |data: Option<&Cells>, [left, top]: [i32; 2], [width, height]: [u32; 2]| {
        let count = u64::from(width) * u64::from(height);
        room = room.checked_sub(count).ok_or(format!("it is over {MAX_CELLS} cells"))?;
        let cells = (0..).zip(numbers(data, &layer.compression, count as usize)?);
        filled.extend(cells.filter(|(_, cell)| cell.gid() != 0).map(|(n, cell)| {
            ([left.saturating_add(n % width as i32), top.saturating_add(n / width as i32)], cell)
        }));
        Ok::<_, String>(())
    };
    if map.infinite {
        for chunk in &layer.chunks {
            add(Some(&chunk.data), [chunk.x, chunk.y], [chunk.width, chunk.height])?;
        }
    } else {
        add(layer.data.as_ref(), [0, 0], [map.width, map.height])?;
    }
    let direction = |backwards| if map.renderorder.contains(backwards) { -1 } else { 1_i64 };
    let (across, down) = (direction("left"), direction("up"));
    filled.sort_by_key(|&([column, row], _)| (down * i64::from(row), across * i64::from(column)));
    Ok(filled)
}

fn numbers(data: Option<&Cells>, compression: &str, count: usize) -> Result<Vec<Cell>, String> {
    let cells: Vec<_> = match data {
        None => Vec::new(),
        Some(Cells::Numbers(numbers)) => numbers.iter().copied().map(Cell).collect(),
        Some(Cells::Base64(text)) => {
            let bytes = unpack(text, compression, 4 * count)?;
            bytes.as_chunks().0.iter().map(|&word| Cell(u32::from_le_bytes(word))).collect()
        }
    };
    if cells.len() != count {
        return Err(format!("it has {} tiles, and its size needs {count}", cells.len()));
    }
    Ok(cells)
}

fn unpack(text: &str, compression: &str, length: usize) -> Result<Vec<u8>, String> {
    let text: String = text.split_whitespace().collect();
    let packed = STANDARD.decode(text).map_err(|cause| format!("damaged base64: {cause}"))?;
    let unpacked = match compression {
        "" => Ok(packed),
        "zlib" => decompress_to_vec_zlib_with_limit(&packed, length),
        "gzip" => decompress_to_vec_with_limit(packed.get(GZIP_HEADER..).unwrap_or(&[]), length),
        other => {
            return Err(format!(
                "{other} compression is not supported; in Map Properties, set Tile Layer Format \
                 to CSV, zlib or gzip"
            ));
        }
    };
    unpacked.map_err(|cause| format!("damaged {compression} data: {cause}"))
}
