//! Carries the difference between two Blueprints into a file.
//!
//! Both are printed as TOML, and only the keys in which they differ are touched. So the file keeps
//! its own spelling and comments, and whatever the reader did not understand.

use epok_blueprint::Blueprint;
use toml_edit::{Decor, DocumentMut, Item, Key, Table, TableLike};

use super::Refusal;

pub fn write_difference(
    file: &mut DocumentMut,
    old: Blueprint,
    new: Blueprint,
) -> Result<(), Refusal> {
    let print = |mut blueprint: Blueprint| {
        blueprint.notes.clear();
        let printed = blueprint.to_string().parse::<DocumentMut>();
        printed.map_err(|error| {
            Refusal::new(format_args!("This edit is not valid: {}", error.message()))
        })
    };
    sync_table(file.as_table_mut(), print(old)?.as_table(), print(new)?.as_table(), true);
    Ok(())
}

/// `is_root` keeps a section for the sake of what is unread in it.
fn sync_table(file: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike, is_root: bool) {
    let names = Vec::from_iter(file.iter().map(|(name, _)| name));
    let entry = |name| file.get_key_value(name).map(|(key, item)| (key.clone(), item.clone()));
    let mut entries: Vec<(Key, Item)> = names.into_iter().filter_map(entry).collect();
    let renamed = renamed_key(old, new).filter(|_| !is_root);
    entries.retain_mut(|(key, item)| match (old.get(key.get()), renamed) {
        (_, Some((from, to))) if key.get() == from => {
            *key = Key::new(to).with_leaf_decor(key.leaf_decor().clone());
            true
        }
        (Some(was), _) if !new.contains_key(key.get()) => {
            is_root && {
                sync(item, was, &Table::new().into());
                item.as_table_like().is_some_and(|section| !section.is_empty())
            }
        }
        _ => true,
    });

    let (mut previous, nothing) = (None, Item::from(Table::new()));
    for (name, _) in new.iter() {
        let earlier = previous.replace(name);
        let old_name = renamed.filter(|(_, to)| *to == name).map_or(name, |(from, _)| from);
        let (Some((key, item)), was) = (new.get_key_value(name), old.get_key_value(old_name))
        else {
            continue;
        };
        let has_new_comment =
            was.is_some_and(|(was_key, was)| comment(was_key, was) != comment(key, item));
        if !has_new_comment && was.is_some_and(|(_, was)| is_same(was, item)) {
            continue;
        }
        let position = |name: &str| entries.iter().position(|(key, _)| key.get() == name);
        match position(name) {
            Some(at) => {
                let (own_key, own) = &mut entries[at];
                sync(own, was.map_or(&nothing, |(_, was)| was), item);
                if has_new_comment {
                    set_comment(own_key, own, comment(key, item));
                }
            }
            None => {
                let at =
                    earlier.map_or(0, |name| position(name).map_or(entries.len(), |at| at + 1));
                entries.insert(at, (key.clone(), unplaced(item.clone())));
            }
        }
    }
    file.clear();
    for (key, item) in entries {
        file.entry_format(&key).or_insert(item);
    }
}

fn sync(file: &mut Item, old: &Item, new: &Item) {
    let before = file.as_table_like().map(|table| keys(table).join(" "));
    match (file.as_table_like_mut(), old.as_table_like(), new.as_table_like()) {
        (Some(table), Some(old), Some(new)) if keeps_order(old, new) => {
            sync_table(table, old, new, false)
        }
        _ if is_same(old, new) => {}
        _ => {
            let decor = file.as_value().map(|value| value.decor().clone());
            *file = unplaced(new.clone());
            file.as_value_mut()
                .into_iter()
                .zip(decor)
                .for_each(|(value, decor)| *value.decor_mut() = decor);
        }
    }
    // The space before a closing brace belongs to whichever value is last.
    if let Some(table) = file.as_inline_table_mut()
        && before != Some(keys(&*table).join(" "))
        && !table.to_string().trim().contains('\n')
    {
        table.fmt();
    }
}

fn keys(table: &dyn TableLike) -> Vec<&str> {
    table.iter().map(|(name, _)| name).collect()
}

/// The old and the new name of the one key that differs, if only one does.
fn renamed_key<'a>(old: &'a dyn TableLike, new: &'a dyn TableLike) -> Option<(&'a str, &'a str)> {
    let changed: Vec<_> =
        keys(old).into_iter().zip(keys(new)).filter(|(from, to)| from != to).collect();
    (old.len() == new.len() && changed.len() == 1).then(|| changed[0])
}

/// Whether the keys that both have come in the same order, which matters to parameters and fields.
fn keeps_order(old: &dyn TableLike, new: &dyn TableLike) -> bool {
    let kept = keys(old).into_iter().filter(|name| new.contains_key(name));
    kept.eq(keys(new).into_iter().filter(|name| old.contains_key(name)))
}

/// It is false of tables with headers, which are compared a key at a time.
fn is_same(old: &Item, new: &Item) -> bool {
    old.is_value() && old.to_string().trim() == new.to_string().trim()
}

fn comment<'a>(key: &'a Key, item: &'a Item) -> &'a str {
    prefix(item.as_table().map_or(key.leaf_decor(), Table::decor)).trim_start()
}

fn prefix(decor: &Decor) -> &str {
    decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default()
}

/// Replaces the comments above a key and after its value, and keeps the blank lines before them.
fn set_comment(key: &mut Key, item: &mut Item, comment: &str) {
    item.as_value_mut().into_iter().for_each(|value| value.decor_mut().set_suffix(""));
    let decor = match item.as_table_mut().filter(|table| !table.is_dotted()) {
        Some(table) => {
            table.decor_mut().set_suffix("");
            table.decor_mut()
        }
        None => key.leaf_decor_mut(),
    };
    let blank = prefix(decor).len() - prefix(decor).trim_start_matches('\n').len();
    decor.set_prefix("\n".repeat(blank) + comment);
}

/// A table without its place in another document, so that it follows the one before it.
fn unplaced(mut item: Item) -> Item {
    if let Some(table) = item.as_table_mut() {
        table.set_position(None);
        table.iter_mut().for_each(|(_, inner)| *inner = unplaced(std::mem::take(inner)));
    }
    item
}
