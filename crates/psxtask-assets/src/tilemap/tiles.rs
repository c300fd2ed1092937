//! Turns what a layer shows into the console's grid of equal tiles.
//!
//! Stamps may have any size and position, and may overlap. Each is sliced along the grid, and the
//! slices that fall in one cell are merged into one tile. Only the tiles that result are gathered
//! into textures, so a tileset may have any size, and nothing is flipped on the console.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::MAX_CELLS;
use super::stamps::Stamped;
use crate::data::Data;
use crate::sheet::atlas::{Atlas, MAX_PAGES, Slot};
use crate::texture::Picture;

/// The most slices in a layer, and the most frames that overlapping animations may come to.
const MAX_SLICES: u64 = 4 * MAX_CELLS as u64;
const MAX_MERGED_FRAMES: usize = 1024;

/// A tile's picture, and the tick of its animation until which it is shown.
type Frame = (Slot, u16);

/// A layer's tile numbers.
pub(super) struct Grid {
    /// Its top left corner in the layer, in pixels.
    pub corner: [i64; 2],
    pub size: [u16; 2],
    pub numbers: Vec<u16>,
}

/// A slice of a stamp, over those that were in its cell before.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slice {
    /// One more than the index of the slice below, or 0.
    below: u32,
    stamp: usize,
    /// The stamp's corner from the cell's.
    offset: [i32; 2],
}

/// The console's tiles, numbered from 1. An animated tile takes one number for each frame.
pub(super) struct Tiles {
    size: [u32; 2],
    pub atlas: Atlas,
    /// `epok::Tile` records.
    pub table: Data,
    count: usize,
    numbers: HashMap<Vec<Frame>, u16>,
}

impl Tiles {
    pub fn new(size: [u32; 2]) -> Self {
        let (atlas, table, numbers) = Default::default();
        Self { size, atlas, table, count: 0, numbers }
    }

    /// Slices a layer that has something to show into a grid of at most `room` cells.
    pub fn grid(&mut self, layer: &Stamped, room: usize) -> Result<Grid, String> {
        let cell = self.size.map(i64::from);
        let phase = commonest_phase(layer, cell);
        // The first cell that a stamp touches along an axis, and the one after the last.
        let span = |&(stamp, corner): &(usize, [i64; 2]), axis: usize| {
            let picture = &layer.stamps[stamp].frames[0].0;
            let start = corner[axis] - phase[axis];
            let end = start + i64::from([picture.width, picture.height][axis]);
            (start.div_euclid(cell[axis]), (end - 1).div_euclid(cell[axis]) + 1)
        };
        let spans: Vec<_> = layer.places.iter().map(|it| [span(it, 0), span(it, 1)]).collect();
        let first = [0, 1].map(|axis| spans.iter().map(|it| it[axis].0).min().unwrap_or(0));
        let end = [0, 1].map(|axis| spans.iter().map(|it| it[axis].1).max().unwrap_or(0));
        let [columns, rows] = [0, 1].map(|axis| end[axis] - first[axis]);
        if columns.max(rows) > u16::MAX.into() || columns * rows > room as i64 {
            return Err(format!(
                "it spans {columns}x{rows} tiles, and the map is over {MAX_CELLS} cells"
            ));
        }
        let slice_count = |[x, y]: &[(i64, i64); 2]| ((x.1 - x.0) * (y.1 - y.0)) as u64;
        if spans.iter().map(slice_count).sum::<u64>() > MAX_SLICES {
            return Err(format!(
                "its tiles overlap so much that they cover over {MAX_SLICES} cells"
            ));
        }

        let mut slices = Vec::new();
        let mut known = HashMap::new();
        let mut tops = vec![0_u32; (columns * rows) as usize];
        for (&(stamp, corner), [across, down]) in layer.places.iter().zip(spans) {
            for (column, row) in
                (down.0..down.1).flat_map(|y| (across.0..across.1).map(move |x| (x, y)))
            {
                let top = &mut tops[((row - first[1]) * columns + column - first[0]) as usize];
                let offset =
                    [0, 1].map(|n| (corner[n] - phase[n] - [column, row][n] * cell[n]) as i32);
                let slice = Slice { below: *top, stamp, offset };
                *top = *known.entry(slice).or_insert_with(|| {
                    slices.push(slice);
                    slices.len() as u32
                });
            }
        }

        let mut merged = vec![None; slices.len() + 1];
        merged[0] = Some(0);
        let number = |top: u32| match merged[top as usize] {
            Some(number) => Ok(number),
            None => Ok(*merged[top as usize].insert(self.merge(layer, &slices, top)?)),
        };
        Ok(Grid {
            corner: [0, 1].map(|axis| phase[axis] + first[axis] * cell[axis]),
            size: [columns as u16, rows as u16],
            numbers: tops.into_iter().map(number).collect::<Result<_, String>>()?,
        })
    }

    /// The number of the tile that shows a cell's slices, or 0 if they are transparent.
    fn merge(&mut self, layer: &Stamped, slices: &[Slice], top: u32) -> Result<u16, String> {
        let at = |number: u32| Some(slices[number.checked_sub(1)? as usize]);
        let stack: Vec<_> = std::iter::successors(at(top), |slice| at(slice.below)).collect();
        let animations = stack.iter().map(|slice| layer.stamps[slice.stamp].frames.as_slice());
        let ends = frame_ends(animations.collect())
            .ok_or("animated tiles overlap, and their lengths have no short common multiple")?;
        let draw = |&until: &u16| {
            let mut picture = Picture::blank(self.size[0], self.size[1]);
            for slice in stack.iter().rev() {
                let frames = &layer.stamps[slice.stamp].frames;
                let time = until.saturating_sub(1) % period(frames).max(1);
                let (frame, _) =
                    frames.iter().find(|(_, until)| time < *until).unwrap_or(&frames[0]);
                picture.draw(frame, slice.offset[0], slice.offset[1]);
            }
            (picture, until)
        };
        let pictures: Vec<_> = ends.iter().map(draw).collect();
        if pictures.iter().all(|(picture, _)| picture.visible_bounds().is_none()) {
            return Ok(0);
        }
        let family = layer.stamps[stack[0].stamp].family;
        let store = |(picture, until)| Some((self.atlas.add(family, picture)?, until));
        let frames: Option<Vec<_>> = pictures.into_iter().map(store).collect();
        frames.and_then(|frames| self.number(frames)).ok_or_else(|| {
            let most = u16::MAX;
            format!(
                "the map's tiles do not fit in VRAM: there may be {most} on {MAX_PAGES} textures"
            )
        })
    }

    fn number(&mut self, frames: Vec<Frame>) -> Option<u16> {
        if let Some(&number) = self.numbers.get(&frames) {
            return Some(number);
        }
        u16::try_from(self.count + frames.len()).ok()?;
        let period = period(&frames);
        for &(Slot { page, u, v }, until) in &frames {
            self.table.bytes(&[u, v]).halves(&[page.into(), until, period]);
        }
        let number = self.count as u16 + 1;
        self.count += frames.len();
        self.numbers.insert(frames, number);
        Some(number)
    }
}

/// Where within a cell most stamps start. A grid that starts there slices the fewest.
fn commonest_phase(layer: &Stamped, cell: [i64; 2]) -> [i64; 2] {
    let mut counts = BTreeMap::<_, usize>::new();
    let phase = |&(_, [x, y]): &(usize, [i64; 2])| (x.rem_euclid(cell[0]), y.rem_euclid(cell[1]));
    for run in layer.places.iter().map(phase).collect::<Vec<_>>().chunk_by(PartialEq::eq) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or([0; 2], |(phase, _)| phase.into())
}

fn period<T>(frames: &[(T, u16)]) -> u16 {
    frames.last().map_or(0, |&(_, until)| until)
}

/// The ticks at which any of several animations changes, until all start again together.
fn frame_ends(mut animations: Vec<&[(Picture, u16)]>) -> Option<BTreeSet<u16>> {
    animations.retain(|frames| period(frames) > 0);
    let Some(longest) = animations.iter().map(|frames| period(frames)).max() else {
        return Some(BTreeSet::from([0]));
    };
    let is_common =
        |ticks: &u16| animations.iter().all(|frames| ticks.is_multiple_of(period(frames)));
    let common = (longest..=u16::MAX).step_by(longest.into()).find(is_common)?;
    let mut ends = BTreeSet::new();
    for frames in &animations {
        for start in (0..common).step_by(period(frames).into()) {
            ends.extend(frames.iter().map(|&(_, until)| start + until));
        }
    }
    (animations.len() == 1 || ends.len() <= MAX_MERGED_FRAMES).then_some(ends)
}
