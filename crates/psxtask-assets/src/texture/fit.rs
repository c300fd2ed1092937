//! Makes an image fit a texture for use on meshes.

use super::{Depth, Picture, palette};

/// A palette image has at most this many swatches across, or down.
const MAX_SWATCHES: usize = 64;
/// Its swatches are at least this many pixels wide on average.
const MIN_SWATCH: usize = 4;

/// An image that is small enough for a texture.
pub(crate) struct Fitted {
    pub picture: Picture,
    /// Whether faces pick their colours from it, so that none may be mixed or approximated.
    pub is_palette: bool,
}

impl Fitted {
    /// Scales each side that is longer than its limit. Texture coordinates are fractions of the
    /// image, so its proportions need not be kept.
    pub fn new(image: &Picture, limits: [u32; 2]) -> Self {
        let mut size = [image.width.min(limits[0]), image.height.min(limits[1])];
        let edges = [column_edges(image), row_edges(image)];
        if edges.iter().all(Option::is_none) {
            return Self { picture: image.averaged(size), is_palette: false };
        }
        // Direct colour doubles the bytes, which fewer texels for each swatch win back.
        if needs_direct_color(&image.sampled(size)) {
            for (axis, length) in [image.width, image.height].into_iter().enumerate() {
                let Some(edges) = &edges[axis] else { continue };
                let keeps_edges =
                    |side: &u32| edges.iter().all(|edge| (edge * side).is_multiple_of(length));
                let narrowest = [64, 128].into_iter().find(keeps_edges);
                size[axis] = size[axis].min(narrowest.unwrap_or(u32::MAX));
            }
        }
        Self { picture: image.sampled(size), is_palette: true }
    }

    /// The depth to encode it with, if the author chose none and the default would not do.
    pub fn depth(&self) -> Option<Depth> {
        (self.is_palette && needs_direct_color(&self.picture)).then_some(Depth::Sixteen)
    }
}

fn needs_direct_color(picture: &Picture) -> bool {
    palette::histogram(&picture.texels).len() > 256
}

/// The columns that differ from the one before, if they are few enough to be swatches' edges.
fn column_edges(image: &Picture) -> Option<Vec<u32>> {
    let mut edges = Vec::new();
    for row in image.rows() {
        let mut x = 0;
        for run in row.chunk_by(u16::eq) {
            if let (1.., Err(at)) = (x, edges.binary_search(&x)) {
                edges.insert(at, x);
            }
            if !are_swatches(&edges, image.width) {
                return None;
            }
            x += run.len() as u32;
        }
    }
    Some(edges)
}

fn row_edges(image: &Picture) -> Option<Vec<u32>> {
    let pairs = (1..).zip(image.rows().zip(image.rows().skip(1)));
    let edges: Vec<u32> = pairs.filter(|(_, (above, row))| above != row).map(|(y, _)| y).collect();
    are_swatches(&edges, image.height).then_some(edges)
}

fn are_swatches(edges: &[u32], length: u32) -> bool {
    edges.len() < MAX_SWATCHES.min(length as usize / MIN_SWATCH)
}
