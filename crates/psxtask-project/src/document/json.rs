//! Commands carry values as JSON, and files hold them as TOML.

use epok_scene::{Data, Node};
use serde_json::{Map, Value as Json};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

/// The keys that people write first, in their order. Others follow by name.
const LEADING_KEYS: [&str; 10] = [
    "extends",
    "name",
    "class",
    "from",
    "property",
    "position",
    "rotation",
    "scale",
    "rect_position",
    "rect_size",
];

/// What a file says, without its places.
pub fn to_json(node: &Node) -> Json {
    match &node.data {
        Data::Bool(value) => (*value).into(),
        Data::Number(number) => self::number(*number),
        Data::Text(text) => text.as_str().into(),
        Data::Date => Json::Null,
        Data::List(items) => items.iter().map(to_json).collect(),
        Data::Table(_) => {
            let entries = node.entries().into_iter().flatten();
            entries.map(|(name, _, value)| (name, to_json(value))).collect()
        }
    }
}

/// A table as the text of a file.
pub fn to_text(table: &Json) -> String {
    let table = table.as_object().and_then(to_table).unwrap_or_default();
    DocumentMut::from(table).to_string()
}

/// A whole number has no decimals.
pub fn number(number: f64) -> Json {
    let whole = number as i64;
    if whole as f64 == number { whole.into() } else { number.into() }
}

/// TOML has no null, so a value that holds one gives `None`.
pub fn to_item(value: &Json, takes_headers: bool) -> Option<Item> {
    match value.as_array() {
        Some(items) if takes_headers && !items.is_empty() && items.iter().all(Json::is_object) => {
            let tables = items.iter().map(|item| to_table(item.as_object()?));
            tables.collect::<Option<ArrayOfTables>>().map(Item::from)
        }
        _ => to_value(value).map(Item::Value),
    }
}

pub fn to_table(entries: &Map<String, Json>) -> Option<Table> {
    in_order(entries).map(|(key, value)| Some((key, to_item(value, true)?))).collect()
}

pub fn to_value(value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(value) => (*value).into(),
        Json::Number(number) => {
            number.as_i64().map(Value::from).or(number.as_f64().map(Value::from))?
        }
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(to_value).collect::<Option<Array>>()?.into(),
        Json::Object(entries) => {
            let entries = in_order(entries).map(|(key, value)| Some((key, to_value(value)?)));
            entries.collect::<Option<InlineTable>>()?.into()
        }
    })
}

fn in_order(entries: &Map<String, Json>) -> impl Iterator<Item = (&str, &Json)> {
    let mut entries: Vec<_> = entries.iter().map(|(key, value)| (key.as_str(), value)).collect();
    entries
        .sort_by_key(|(key, _)| LEADING_KEYS.iter().position(|it| it == key).unwrap_or(usize::MAX));
    entries.into_iter()
}
