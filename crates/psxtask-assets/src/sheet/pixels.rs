//! Cuts pictures apart and puts them together.

use crate::texture::{Picture, TRANSPARENT};

impl Picture {
    /// The picture whose texel at each position is given by `texel`.
    pub(crate) fn from_fn(width: u32, height: u32, texel: impl Fn(u32, u32) -> u16) -> Self {
        let mut texels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            texels.extend((0..width).map(|x| texel(x, y)));
        }
        Self { width, height, texels }
    }

    /// A copy of a rectangle that lies within the picture.
    pub(crate) fn crop(&self, left: u32, top: u32, width: u32, height: u32) -> Self {
        let mut texels = Vec::with_capacity((width * height) as usize);
        for y in top..top + height {
            texels.extend_from_slice(&self.row(y)[left as usize..(left + width) as usize]);
        }
        Self { width, height, texels }
    }

    /// The left, top, width and height of the visible texels, if there are any.
    pub(crate) fn visible_bounds(&self) -> Option<[u32; 4]> {
        let is_visible = |texel: &u16| *texel != TRANSPARENT;
        let mut bounds: Option<[u32; 4]> = None;
        for y in 0..self.height {
            let Some(first) = self.row(y).iter().position(is_visible) else { continue };
            let end = self.row(y).iter().rposition(is_visible)? as u32 + 1;
            let [left, top, right, _] = bounds.unwrap_or([u32::MAX, y, 0, 0]);
            bounds = Some([left.min(first as u32), top, right.max(end), y + 1]);
        }
        bounds.map(|[left, top, right, bottom]| [left, top, right - left, bottom - top])
    }

    /// Lays the visible texels of `other` over this picture, as far as they fall within it.
    pub(crate) fn draw(&mut self, other: &Self, left: i32, top: i32) {
        let overlap = |start: i32, length: u32, room: u32| {
            start.max(0)..(start + length as i32).min(room as i32)
        };
        for y in overlap(top, other.height, self.height) {
            let row = other.row((y - top) as u32);
            for x in overlap(left, other.width, self.width) {
                let texel = row[(x - left) as usize];
                if texel != TRANSPARENT {
                    self.set(x as u32, y as u32, texel);
                }
            }
        }
    }

    fn row(&self, y: u32) -> &[u16] {
        &self.texels[(y * self.width) as usize..][..self.width as usize]
    }
}
