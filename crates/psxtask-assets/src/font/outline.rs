//! TrueType and OpenType fonts, drawn at one size.
//!
//! The console's texels are either visible or not, so small glyphs need care. The height is
//! adjusted so that lower-case letters end on a whole pixel, each glyph is moved sideways to where
//! it is sharpest, and strokes thinner than half a pixel are kept.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use schemars::JsonSchema;
use serde::Deserialize;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::kerning::Kerning;
use super::{Font, Glyph, needed};
use crate::texture::{MAX_SIDE, Picture, TRANSPARENT, texel};
use crate::{Result, Source};

const SIZES: RangeInclusive<f64> = 4.0..=128.0;
const DEFAULT_SIZE: Size = Size(16.0);

/// What `<file>.toml` may say about an outline font.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// Pixels to the em.
    size: Option<Size>,
    /// Characters to keep although no text of the game has them.
    extra_characters: String,
}

/// Pixels to the em.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
struct Size(f32);

impl TryFrom<f64> for Size {
    type Error = String;

    fn try_from(pixels: f64) -> Result<Self, String> {
        let (least, most) = SIZES.into_inner();
        let size = SIZES.contains(&pixels).then_some(Self(pixels as f32));
        size.ok_or(format!("a font's size is a number of pixels from {least} to {most}"))
    }
}

pub(super) fn read(source: &Source) -> Result<Font> {
    let settings: Settings = source.settings()?;
    let size = match source.fragment() {
        Some(written) => Size::try_from(written.parse().unwrap_or(f64::NAN))
            .map_err(|why| source.error(format!("{why}, not `{written}`")))?,
        None => settings.size.unwrap_or(DEFAULT_SIZE),
    };
    let face = Face::parse(&source.bytes, 0).map_err(|cause| {
        source.error(format!("the file is damaged, or not a TrueType or OpenType font: {cause}"))
    })?;
    let scale = size.0 / f32::from(face.units_per_em());
    let pixels = |units: f32| (units * scale).round() as i32;
    let x_height = face.glyph_index('x').and_then(|x| face.glyph_bounding_box(x));
    let vertical_scale = match x_height.map(|bounds| f32::from(bounds.y_max)) {
        Some(units) if pixels(units) >= 3 => pixels(units) as f32 / units,
        _ => scale,
    };
    let ascent = pixels(face.ascender().into());

    let ids: BTreeMap<char, GlyphId> = needed(source, &settings.extra_characters)
        .into_iter()
        .filter_map(|it| Some((it, face.glyph_index(it).filter(|id| id.0 != 0)?)))
        .collect();
    let mut glyphs = BTreeMap::new();
    for (&character, &id) in &ids {
        let mut outline = Outline { scale: [scale, -vertical_scale], ..Outline::default() };
        face.outline_glyph(id, &mut outline);
        let advance = pixels(face.glyph_hor_advance(id).unwrap_or(0).into());
        let too_large = |why| source.error(format!("{character:?} is too large: {why}"));
        let (picture, [left, top]) = outline.draw().map_err(too_large)?;
        glyphs.insert(
            character,
            Glyph::new(&picture, [left, ascent + top], advance).map_err(too_large)?,
        );
    }
    if glyphs.values().all(|glyph| glyph.picture.height == 0) {
        return Err(source.error("the font has no outline for ASCII or any text of the game"));
    }

    let pairs = Kerning::new(&face);
    let mut kerning = BTreeMap::new();
    for (&first, &left) in ids.iter().filter(|&(_, &id)| pairs.starts_with(id)) {
        let amounts = ids.iter().map(|(&second, &right)| {
            ((first, second), pixels(pairs.between(left, right).into()) as i16)
        });
        kerning.extend(amounts.filter(|&(_, amount)| amount != 0));
    }
    let below = pixels(f32::from(face.line_gap()) - f32::from(face.descender()));
    Ok(Font { line_height: (ascent + below).clamp(1, 1024) as u16, glyphs, kerning })
}

/// A glyph's curves, in pixels from the pen on the baseline, with +Y down.
#[derive(Default)]
struct Outline {
    scale: [f32; 2],
    /// Each has two, three or four control points.
    curves: Vec<Vec<Point>>,
    start: Point,
    pen: Point,
}

impl Outline {
    fn add(&mut self, units: &[[f32; 2]]) {
        let mut curve = vec![self.pen];
        curve.extend(units.iter().map(|[x, y]| point(x * self.scale[0], y * self.scale[1])));
        self.pen = curve[units.len()];
        self.curves.push(curve);
    }

    /// The glyph's picture, and where its top left corner is.
    fn draw(&self) -> Result<(Picture, [i32; 2]), String> {
        // A margin leaves room to move, and gives every inked pixel four neighbours.
        let extent = |axis: fn(&Point) -> f32| {
            let all = self.curves.iter().flatten().map(axis);
            let (least, most) = (all.clone().reduce(f32::min), all.reduce(f32::max));
            let start = least.unwrap_or(0.0).floor() - 2.0;
            (start, most.unwrap_or(0.0).ceil() + 2.0 - start)
        };
        let ((left, width), (top, height)) = (extent(|it| it.x), extent(|it| it.y));
        if width.max(height) > 2.0 * MAX_SIDE as f32 {
            return Err(format!("it is {width}x{height} pixels"));
        }
        let size = [width as usize, height as usize];
        let blur = |coverage: &Vec<f32>| coverage.iter().map(|it| it * (1.0 - it)).sum::<f32>();
        let choices = [0.0, -0.25, 0.25, -0.5].map(|by| self.coverage(point(left - by, top), size));
        let sharpest = choices.iter().min_by(|a, b| blur(a).total_cmp(&blur(b)));
        let coverage = sharpest.expect("there are four");
        let picture = Picture::from_fn(size[0] as u32, size[1] as u32, |x, y| {
            let is_inked = is_inked(coverage, size[0], y as usize * size[0] + x as usize);
            if is_inked { texel([255; 4]) } else { TRANSPARENT }
        });
        Ok((picture, [left as i32, top as i32]))
    }

    /// How much of each pixel the glyph covers, in rows.
    fn coverage(&self, corner: Point, [width, height]: [usize; 2]) -> Vec<f32> {
        let mut rasterizer = Rasterizer::new(width, height);
        let at = |position: Point| position - corner;
        for curve in &self.curves {
            match curve[..] {
                [a, b] => rasterizer.draw_line(at(a), at(b)),
                [a, b, c] => rasterizer.draw_quad(at(a), at(b), at(c)),
                [a, b, c, d] => rasterizer.draw_cubic(at(a), at(b), at(c), at(d)),
                _ => unreachable!("a curve has two to four points"),
            }
        }
        let mut coverage = vec![0.0; width * height];
        rasterizer.for_each_pixel(|index, share| coverage[index] = share.min(1.0));
        coverage
    }
}

/// Whether a pixel is half covered, or is the best covered across a stroke that would vanish.
fn is_inked(coverage: &[f32], width: usize, index: usize) -> bool {
    const HALF: f32 = 0.5;
    const THINNEST_STROKE: f32 = 0.35;
    let own = coverage[index];
    if !(THINNEST_STROKE / 2.0..HALF).contains(&own) {
        return own >= HALF;
    }
    let near = |index: Option<usize>| index.and_then(|it| coverage.get(it)).copied().unwrap_or(0.0);
    let pair = |step: usize| [near(index.checked_sub(step)), near(Some(index + step))];
    let is_ridge = |[before, after]: [f32; 2], along: [f32; 2]| {
        // The fringe of a thick stroke has ink on one side and nothing on the other.
        let is_fringe = along[0].max(along[1]) >= HALF && along[0].min(along[1]) < own / 2.0;
        own > before && own >= after && own + before.max(after) >= THINNEST_STROKE && !is_fringe
    };
    is_ridge(pair(1), pair(width)) || is_ridge(pair(width), pair(1))
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = point(x * self.scale[0], y * self.scale[1]);
        self.pen = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(&[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(&[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(&[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        if self.pen != self.start {
            self.curves.push(vec![self.pen, self.start]);
            self.pen = self.start;
        }
    }
}
