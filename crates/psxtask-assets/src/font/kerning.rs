//! The kerning of an outline font: the pairs of its `GPOS` table, or else its older `kern` table.

use std::collections::BTreeSet;

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag, kern};

pub(super) struct Kerning<'a> {
    adjustments: Vec<PairAdjustment<'a>>,
    old_tables: Vec<kern::Subtable<'a>>,
}

impl<'a> Kerning<'a> {
    pub fn new(face: &Face<'a>) -> Self {
        let mut adjustments = Vec::new();
        if let Some(table) = face.tables().gpos {
            let features =
                table.features.into_iter().filter(|it| it.tag == Tag::from_bytes(b"kern"));
            let lookups: BTreeSet<_> = features.flat_map(|it| it.lookup_indices).collect();
            let lookups = lookups.into_iter().filter_map(|index| table.lookups.get(index));
            for subtable in lookups.flat_map(|lookup| lookup.subtables.into_iter()) {
                if let PositioningSubtable::Pair(pairs) = subtable {
                    adjustments.push(pairs);
                }
            }
        }
        let old = face.tables().kern.filter(|_| adjustments.is_empty()).into_iter();
        let is_plain = |it: &kern::Subtable| it.horizontal && !it.variable && !it.has_cross_stream;
        let old_tables = old.flat_map(|table| table.subtables).filter(is_plain).collect();
        Self { adjustments, old_tables }
    }

    /// Whether any pair may start with this glyph.
    pub fn starts_with(&self, left: GlyphId) -> bool {
        !self.old_tables.is_empty()
            || self.adjustments.iter().any(|it| it.coverage().contains(left))
    }

    /// The font units to add between two glyphs.
    pub fn between(&self, left: GlyphId, right: GlyphId) -> i16 {
        let adjust = |pairs: &PairAdjustment| {
            let index = pairs.coverage().get(left)?;
            let (first, _) = match pairs {
                PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(left), classes.1.get(right)))?
                }
            };
            Some(first.x_advance)
        };
        let old = || self.old_tables.iter().find_map(|table| table.glyphs_kerning(left, right));
        self.adjustments.iter().find_map(adjust).or_else(old).unwrap_or(0)
    }
}
