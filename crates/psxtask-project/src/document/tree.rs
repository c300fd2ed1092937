//! Follows a path through toml_edit's tree.

use serde_json::{Value as Json, json};
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Value};

use super::Key;
use super::json::{to_item, to_table, to_value};

/// Sets or removes the place at `keys` below `item`, which is left as `Item::None` if it should go.
/// `takes_headers` says whether a list of tables in its place may be written as `[[tables]]`.
/// It gives `None` if the path does not fit the file.
pub fn set(item: &mut Item, keys: &[Key], value: Option<&Json>, takes_headers: bool) -> Option<()> {
    match keys.split_first() {
        None => replace(item, value, takes_headers),
        Some(_) if item.is_none() && value.is_none() => Some(()),
        Some((Key::Name(name), rest)) => set_in_table(item, name, rest, value),
        Some((key, rest)) => {
            let is_table = !rest.is_empty() || value.is_some_and(Json::is_object);
            make_list(item, takes_headers && is_table);
            set_in_list(item, key, rest, value)
        }
    }
}

fn replace(item: &mut Item, value: Option<&Json>, takes_headers: bool) -> Option<()> {
    match (item, value) {
        (Item::Value(old), Some(new)) => update(old, new)?,
        (item, Some(new)) => *item = to_item(new, takes_headers)?,
        (item, None) => *item = Item::None,
    }
    Some(())
}

/// Keeps the comments around a value, and the spelling of each part that stays the same.
fn update(old: &mut Value, new: &Json) -> Option<()> {
    let number = old.as_float().or(old.as_integer().map(|integer| integer as f64));
    match (old, new) {
        (_, Json::Number(new)) if number == new.as_f64() => {}
        (Value::Array(old), Json::Array(new)) if old.len() == new.len() => {
            old.iter_mut().zip(new).try_for_each(|(old, new)| update(old, new))?;
        }
        (old, new) => {
            let decor = old.decor().clone();
            *old = to_value(new)?;
            *old.decor_mut() = decor;
        }
    }
    Some(())
}

fn set_in_table(item: &mut Item, name: &str, rest: &[Key], value: Option<&Json>) -> Option<()> {
    if item.is_none() {
        *item = Item::Value(InlineTable::new().into());
    }
    let takes_headers = item.as_table().is_some_and(|table| !table.is_dotted());
    let table = item.as_table_like_mut()?;
    let length = table.len();
    if let Some(child) = table.get_mut(name) {
        set(child, rest, value, takes_headers)?;
        if child.is_none() {
            table.remove(name);
        }
    } else {
        let mut child = Item::None;
        set(&mut child, rest, value, takes_headers)?;
        if !child.is_none() {
            table.insert(name, child);
        }
    }
    match item.as_inline_table_mut() {
        Some(table) if table.is_empty() => *item = Item::None,
        // The space before the closing brace belongs to what was the last value.
        Some(table) if table.len() != length && is_one_line(table) => table.fmt(),
        _ => {}
    }
    Some(())
}

fn is_one_line(value: &impl ToString) -> bool {
    !value.to_string().trim().contains('\n')
}

/// Scenes read any other value as a list of one.
fn make_list(item: &mut Item, has_headers: bool) {
    *item = match std::mem::take(item) {
        Item::None if has_headers => ArrayOfTables::new().into(),
        Item::None => Array::new().into(),
        Item::Table(table) => ArrayOfTables::from_iter([table]).into(),
        Item::Value(value) if !value.is_array() => Array::from_iter([value]).into(),
        list => list,
    };
}

fn set_in_list(list: &mut Item, key: &Key, rest: &[Key], value: Option<&Json>) -> Option<()> {
    let length = (0..).take_while(|&index| list.get(index).is_some()).count();
    let index = match key {
        Key::Entry { .. } => {
            let text = |index: usize, key| list.get(index)?.get(key)?.as_str();
            key.find((0..length).map(|it| [text(it, "name"), text(it, "class")])).unwrap_or(length)
        }
        Key::Index(index) => Some(*index).filter(|&index| index <= length)?,
        Key::Name(_) => return None,
    };
    match (value, key) {
        (None, _) if index == length => {}
        (Some(value), _) if index == length && rest.is_empty() => push(list, value)?,
        (Some(_), Key::Entry { name, .. }) if index == length => {
            push(list, &json!({ "name": name }))?;
            set(list.get_mut(index)?, rest, value, false)?;
        }
        (Some(Json::Object(table)), _) if rest.is_empty() && list.is_array_of_tables() => {
            *list.get_mut(index)? = to_table(table)?.into();
        }
        (Some(_), _) if rest.is_empty() && list.is_array_of_tables() => return None,
        _ => {
            let child = list.get_mut(index)?;
            set(child, rest, value, false)?;
            // An override that only names what it is for says nothing.
            let is_bare = matches!(key, Key::Entry { .. })
                && child.as_table_like().is_some_and(|it| it.len() == 1 && it.contains_key("name"));
            if child.is_none() || is_bare {
                remove(list, index);
            }
        }
    }
    if list.get(0).is_none() {
        *list = Item::None;
    }
    Some(())
}

fn push(list: &mut Item, value: &Json) -> Option<()> {
    match list {
        Item::ArrayOfTables(tables) => tables.push(to_table(value.as_object()?)?),
        list => {
            let array = list.as_array_mut()?;
            let mut value = to_value(value)?;
            let indent = array.iter().last().and_then(|last| last.decor().prefix()?.as_str());
            match indent.and_then(|indent| indent.rsplit_once('\n')) {
                Some((_, indent)) => {
                    value.decor_mut().set_prefix(format!("\n{indent}"));
                    array.push_formatted(value);
                }
                None => array.push(value),
            }
        }
    }
    Some(())
}

fn remove(list: &mut Item, index: usize) {
    // Removing takes out a value, so the hole that `set` may have left gets one first.
    match list {
        Item::ArrayOfTables(_) => list[index] = toml_edit::table(),
        _ => list[index] = toml_edit::value(false),
    }
    if let Some(tables) = list.as_array_of_tables_mut() {
        tables.remove(index);
    } else if let Some(array) = list.as_array_mut() {
        array.remove(index);
        if is_one_line(array) {
            array.fmt();
        }
    }
}
