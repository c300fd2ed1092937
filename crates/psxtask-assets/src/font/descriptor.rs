//! A BMFont descriptor in any of its three encodings, as a list of tags with named values.

use epok_model::Diagnostic;

use crate::xml::{self, Element};
use crate::{Result, Source};

/// The fields of each kind of record in a binary file: a name and a size, negative if signed.
type Fields = &'static [(&'static str, i8)];

const INFO: Fields = &[("size", -2), ("bits", 1), ("charset", 1)];
const COMMON: Fields = &[
    ("lineHeight", 2),
    ("base", 2),
    ("scaleW", 2),
    ("scaleH", 2),
    ("pages", 2),
    ("packed", 1),
    ("alphaChnl", 1),
    ("redChnl", 1),
    ("greenChnl", 1),
    ("blueChnl", 1),
];
const CHAR: Fields = &[
    ("id", -4),
    ("x", 2),
    ("y", 2),
    ("width", 2),
    ("height", 2),
    ("xoffset", -2),
    ("yoffset", -2),
    ("xadvance", -2),
    ("page", 1),
    ("chnl", 1),
];
const KERNING: Fields = &[("first", 4), ("second", 4), ("amount", -2)];

pub(super) struct Tag<'a> {
    source: &'a Source<'a>,
    pub name: String,
    values: Vec<(String, String)>,
    place: Place,
}

enum Place {
    Line(u32),
    Offset(usize),
}

impl Tag<'_> {
    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self.values.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.as_str())
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        self.get(key).ok_or_else(|| self.error(format!("`{}` has no `{key}`", self.name)))
    }

    /// Some exporters write fractions, which are rounded.
    pub fn number<T: TryFrom<i64>>(&self, key: &str) -> Result<T> {
        let text = self.text(key)?;
        let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        let number = number.and_then(|number| T::try_from(number.round() as i64).ok());
        number.ok_or_else(|| self.error(format!("`{key}` cannot be `{text}`")))
    }

    pub fn number_or<T: TryFrom<i64>>(&self, key: &str, default: T) -> Result<T> {
        self.get(key).map_or(Ok(default), |_| self.number(key))
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        match self.place {
            Place::Line(line) => self.source.error_on(line, 1, message),
            Place::Offset(offset) => self.source.error_at(offset, message),
        }
    }
}

pub(super) fn read<'a>(source: &'a Source<'a>) -> Result<Vec<Tag<'a>>> {
    if let Some(blocks) = source.bytes.strip_prefix(b"BMF") {
        return from_binary(source, blocks);
    }
    // The face's name is often in the code page of the machine that made the file.
    let (text, ..) = encoding_rs::UTF_8.decode(&source.bytes);
    if text.trim_start().starts_with('<') {
        return xml::read(source, "font", |font| {
            let nested = font.children().flat_map(Element::children);
            Ok(font.children().chain(nested).map(|it| from_element(source, it)).collect())
        });
    }
    let text = text.replace("\r\n", "\n");
    Ok((1..).zip(text.split(['\n', '\r'])).map(|(n, line)| from_line(source, n, line)).collect())
}

fn from_element<'a>(source: &'a Source<'a>, element: Element) -> Tag<'a> {
    let values = element.attributes().map(|(key, value)| (key.into(), value.into())).collect();
    let name = element.name().to_ascii_lowercase();
    Tag { source, name, values, place: Place::Offset(element.offset()) }
}

/// A line is a name, then `key=value` or `key="some words"`.
fn from_line<'a>(source: &'a Source<'a>, number: u32, line: &str) -> Tag<'a> {
    let (name, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
    let mut values = Vec::new();
    while let Some((key, after)) = rest.split_once('=') {
        let after = after.trim_start();
        let (value, after) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        // Only the last word counts, as `letter="""` leaves a quote behind.
        let key = key.split_whitespace().next_back().unwrap_or_default();
        values.push((key.to_owned(), value.to_owned()));
        rest = after;
    }
    Tag { source, name: name.to_ascii_lowercase(), values, place: Place::Line(number) }
}

fn from_binary<'a>(source: &'a Source<'a>, file: &[u8]) -> Result<Vec<Tag<'a>>> {
    let cut_short = || source.error("the binary BMFont file is cut short");
    let Some(mut rest) = file.strip_prefix(&[3]) else {
        return Err(source.error("a binary BMFont file must be of version 3; export it again"));
    };
    let tag = |name: &str, values| Tag { source, name: name.into(), values, place: Place::Line(1) };
    let mut tags = Vec::new();
    while let Some(&kind) = rest.split_off_first() {
        let size = rest.split_off(..4).map(little_endian).ok_or_else(cut_short)?;
        let mut block = rest.split_off(..size as usize).ok_or_else(cut_short)?;
        let mut next = |fields| record(&mut block, fields);
        match kind {
            1 => {
                let mut values = next(INFO).ok_or_else(cut_short)?;
                // The documentation counts bits from the top, and some exporters from the bottom.
                let is_unicode = values[1].1.parse::<u8>().is_ok_and(|bits| bits & 0x42 != 0);
                values.push(("unicode".into(), u8::from(is_unicode).to_string()));
                tags.push(tag("info", values));
            }
            2 => tags.push(tag("common", next(COMMON).ok_or_else(cut_short)?)),
            3 => {
                let names = String::from_utf8_lossy(block);
                tags.extend(names.split_terminator('\0').enumerate().map(|(id, file)| {
                    tag("page", vec![("id".into(), id.to_string()), ("file".into(), file.into())])
                }));
            }
            4 => tags.extend(std::iter::from_fn(|| Some(tag("char", next(CHAR)?)))),
            5 => tags.extend(std::iter::from_fn(|| Some(tag("kerning", next(KERNING)?)))),
            _ => {}
        }
    }
    Ok(tags)
}

fn record(block: &mut &[u8], fields: Fields) -> Option<Vec<(String, String)>> {
    let field = |&(name, size): &(&str, i8)| {
        let value = little_endian(block.split_off(..usize::from(size.unsigned_abs()))?);
        let unused = if size < 0 { 64 + 8 * size } else { 0 };
        Some((name.to_owned(), (value << unused >> unused).to_string()))
    };
    fields.iter().map(field).collect()
}

fn little_endian(bytes: &[u8]) -> i64 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | i64::from(byte))
}
