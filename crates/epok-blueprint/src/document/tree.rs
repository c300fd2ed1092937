//! The parser's tree, as keys and values that know where they are.

use epok_compiler::{Problem, Result, Span};
use toml::de::DeValue;

use super::{Data, Spanned, Text, Value};

pub type Toml<'a> = toml::Spanned<DeValue<'a>>;

pub fn get<'t, 'i>(table: &'t Toml<'i>, key: &str) -> Option<&'t Toml<'i>> {
    table.get_ref().as_table()?.get(key)
}

/// A table's keys and values, in the file's order.
pub fn entries<'t, 'i>(table: &'t Toml<'i>) -> Result<Vec<(Text, &'t Toml<'i>)>> {
    let DeValue::Table(listed) = table.get_ref() else {
        return Err(value(table)?.expected("a table"));
    };
    let key = |key: &toml::Spanned<_>| Text {
        value: ToString::to_string(key.get_ref()),
        span: span(key),
    };
    let mut entries: Vec<_> = listed.iter().map(|(name, toml)| (key(name), toml)).collect();
    entries.sort_by_key(|(key, _)| key.span.start());
    Ok(entries)
}

pub fn text(toml: &Toml, wanted: &str) -> Result<Text> {
    value(toml)?.text(wanted)
}

pub fn value(toml: &Toml) -> Result<Value> {
    let refuse = |message| Problem::new(span(toml), message);
    let value = match toml.get_ref() {
        DeValue::Boolean(value) => Data::Bool(*value),
        DeValue::String(text) => Data::Text(text.to_string()),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map(Data::Integer)
            .map_err(|_| refuse("This number is too large"))?,
        DeValue::Float(number) => match number.as_str().parse::<f64>() {
            Ok(number) if number.is_finite() => Data::Decimal(number),
            _ => return Err(refuse("This number is not finite")),
        },
        DeValue::Datetime(_) => return Err(refuse("A date is not a value")),
        DeValue::Array(items) => Data::List(items.iter().map(value).collect::<Result<_>>()?),
        DeValue::Table(_) => {
            let entry = |(key, toml): (Text, _)| Ok((key.value, value(toml)?));
            Data::Table(entries(toml)?.into_iter().map(entry).collect::<Result<_>>()?)
        }
    };
    Ok(Spanned { value, span: span(toml) })
}

pub fn span<T>(spanned: &toml::Spanned<T>) -> Span {
    Span::new(spanned.span().start, spanned.span().end)
}

/// From a key to the end of its value, which may be a table of many lines.
pub fn extent(key: &Text, toml: &Toml) -> Span {
    fn end(toml: &Toml) -> usize {
        let inner = toml.get_ref().as_table().into_iter().flat_map(|table| table.values());
        inner.map(end).fold(toml.span().end, usize::max)
    }
    Span::new(key.span.start(), end(toml).max(key.span.end()))
}
