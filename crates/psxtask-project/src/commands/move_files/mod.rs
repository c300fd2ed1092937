//! Moves a file or a folder, and rewrites every reference that the move would break.

use std::collections::BTreeMap;

use psxtask_build::identity::{is_blueprint_path, is_script_path};
use psxtask_build::{BLUEPRINTS, Files, SCRIPTS, class_name};

use super::{Plan, Refusal, check_under_assets, damage, require};
use crate::references::splice;
use crate::{Bytes, ChangeSet, Edit, Entry, MANIFEST, Move, Reference, Snapshot, Spelling, paths};

mod scene_order;

pub fn plan(snapshot: &Snapshot, from: &str, to: &str, force: bool) -> Result<Plan, Refusal> {
    let mut changes = ChangeSet { moves: moves(snapshot, from, to)?, ..ChangeSet::default() };
    let moved: Vec<_> = snapshot.paths().map(|path| (path, changes.path_after(path))).collect();
    let moved: Vec<_> = moved.into_iter().filter(|(old, new)| old != new).collect();
    let scripts: Vec<_> = moved.iter().filter(|(old, _)| is_script_path(old)).collect();
    for (old, new) in &scripts {
        check_script(snapshot, old, new)?;
    }

    let mut texts = rewritten_files(snapshot, &mut changes)?;
    if let Some(order) = scene_order::to_keep(snapshot, &changes) {
        let manifest = texts.remove(MANIFEST).map_or_else(|| read(snapshot, MANIFEST), Ok)?;
        texts.insert(MANIFEST, scene_order::list_in(&manifest, &order)?.into());
    }
    for (path, text) in texts {
        changes.edits.push(Edit::write(path, Some(&read(snapshot, path)?), &text));
    }
    let links = snapshot.references().iter().filter(|found| found.spelling == Spelling::Link);
    let links: Vec<_> = links.filter_map(|link| relink(snapshot, link, &changes)).collect();
    changes.edits.extend(links);
    if !scripts.is_empty() {
        changes.edits.extend(snapshot.edit_identities(|map| {
            scripts.iter().for_each(|(old, new)| map.carry(old, new));
            map.classes.retain(|path, _| is_script_path(path));
        })?);
    }

    let mut faults = damage::of(snapshot, &changes)?;
    faults.extend(uses_through_links(snapshot, from));
    if !faults.is_empty() && !force {
        let message =
            format!("{from} stays, since moving it breaks the game; --force moves it anyway");
        return Err(Refusal::new(message).at(faults));
    }
    // A class or a scene that keeps its name is still found by it.
    let is_respelt = |(old, new): &&(&str, String)| match paths::scene_name(old) {
        _ if is_script_path(old) || paths::prefab_name(old).is_some() => {
            class_name(old) != class_name(new)
        }
        Some(name) => paths::scene_name(new) != Some(name),
        None => true,
    };
    faults.extend(
        moved.iter().filter(is_respelt).flat_map(|(old, _)| snapshot.possible_uses_of(old)),
    );
    faults.sort();
    faults.dedup();
    Ok(Plan { warnings: damage::as_warnings(faults, &changes), changes, added: Vec::new() })
}

/// The move asked for, with that of the asset's settings or of the renamed class's prefab.
fn moves(snapshot: &Snapshot, from: &str, to: &str) -> Result<Vec<Move>, Refusal> {
    let files = snapshot.files();
    let is_into = to.ends_with('/') || files.find(to).is_some_and(|found| found.is_folder);
    let to = to.trim_end_matches('/');
    let to = if is_into { paths::join(to, paths::file_name(from)) } else { to.to_owned() };
    check_under_assets(from).and(check_under_assets(&to))?;
    require!(files.find(from).is_some(), "{from} does not exist");
    require!(paths::inside(&to, from).is_none(), "{from} cannot move onto or into itself");

    let mut moves = vec![Move { from: from.to_owned(), to: to.clone() }];
    let [old_settings, new_settings] = [from, &to].map(|path| format!("{path}.toml"));
    if files.is_file(&old_settings) {
        moves.push(Move { from: old_settings, to: new_settings });
    } else if files.is_file(from) {
        require!(
            !files.is_file(&new_settings),
            "{new_settings} would become the settings of {from}"
        );
    }
    if is_script_path(from)
        && let (Some(old), Some(new)) = (class_name(from), class_name(&to))
        && let Some(prefab) = snapshot.analysis().sources.prefabs.get(old).filter(|_| old != new)
    {
        let to = format!("{}/{new}.toml", paths::folder(prefab));
        moves.push(Move { from: prefab.clone(), to });
    }
    for Move { to, .. } in &moves {
        require!(files.find(to).is_none(), "{to} already exists");
        let folders = to.match_indices('/').map(|(at, _)| &to[..at]);
        if let Some(file) = folders.into_iter().find(|folder| files.is_file(folder)) {
            return Err(Refusal::new(format!("{file} is a file, so it cannot hold {to}")));
        }
    }
    Ok(moves)
}

fn check_script(snapshot: &Snapshot, old: &str, new: &str) -> Result<(), Refusal> {
    if is_blueprint_path(old) {
        // Other TOML may be kept in that folder, and may leave it.
        if snapshot.script_class(old).is_err() {
            return Ok(());
        }
        require!(
            is_blueprint_path(new),
            "{old} is a Blueprint, so it stays a .toml file under {BLUEPRINTS}; `convert` makes it Lua"
        );
    } else {
        let stays = is_script_path(new) && !is_blueprint_path(new);
        require!(stays, "{old} is a script, so it stays a .lua file under {SCRIPTS}");
    }
    if class_name(old) == class_name(new) {
        return Ok(());
    }
    let (stem, _) = paths::split_extension(paths::file_name(new));
    require!(class_name(new).is_some(), "The file name is not a usable class name ({stem})");
    let mut others = snapshot.analysis().registry.classes().filter(|c| c.location.file != old);
    match others.find(|class| class.name.eq_ignore_ascii_case(stem)) {
        Some(other) => {
            Err(Refusal::new(format!("{} already declares the class {stem}", other.location.file)))
        }
        None => Ok(()),
    }
}

/// The new contents of each file that has references to rewrite. One that moves with references
/// that still hold is expected to stay as it was read.
fn rewritten_files<'a>(
    snapshot: &'a Snapshot,
    changes: &mut ChangeSet,
) -> Result<BTreeMap<&'a str, Bytes>, Refusal> {
    let mut texts = BTreeMap::new();
    for in_file in snapshot.references().chunk_by(|a, b| a.location.file == b.location.file) {
        let path = in_file[0].location.file.as_str();
        if in_file.iter().all(|found| found.span.is_empty()) {
            continue;
        }
        let (bytes, holder) = (read(snapshot, path)?, changes.path_after(path));
        let respell = |found: &Reference| {
            let text = found.respell(&bytes, &holder, &changes.path_after(&found.target))?;
            Some((found.span.clone(), text))
        };
        let mut replacements: Vec<_> = in_file.iter().filter_map(respell).collect();
        replacements.sort_by_key(|(span, _)| span.start);
        replacements.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        if !replacements.is_empty() {
            texts.insert(path, splice(&bytes, &replacements).into());
        } else if holder != path {
            changes.expect(path, &bytes);
        }
    }
    Ok(texts)
}

/// The edit that keeps a symbolic link leading to its target, if it needs one.
fn relink(snapshot: &Snapshot, link: &Reference, changes: &ChangeSet) -> Option<Edit> {
    let path = link.location.file.as_str();
    let (root, written) = (snapshot.files().root(), snapshot.files().link_target(path)?);
    let spell = |holder: &str, target: &str| match paths::inside(&written, root.as_str()) {
        Some(_) => root.join(target).into_string(),
        None => paths::relative(paths::folder(holder), target),
    };
    let target = spell(&changes.path_after(path), &changes.path_after(&link.target));
    (target != spell(path, &link.target)).then(|| Edit {
        path: path.to_owned(),
        before: Some(Entry::Link { target: written.clone() }),
        after: Some(Entry::Link { target }),
    })
}

/// The references that reach `from` by another path, through a link to one of its folders.
fn uses_through_links(snapshot: &Snapshot, from: &str) -> Vec<epok_model::Diagnostic> {
    let links = snapshot.references().iter().filter(|found| found.spelling == Spelling::Link);
    let aliases = links.filter_map(|link| {
        let rest = paths::inside(from, &link.target).filter(|rest| !rest.is_empty())?;
        Some(format!("{}{rest}", link.location.file))
    });
    let aliases: Vec<_> = aliases.collect();
    let is_inside = |path: &str| aliases.iter().any(|alias| paths::inside(path, alias).is_some());
    let uses = snapshot.references().iter();
    let uses = uses.filter(|found| is_inside(&found.target) && !is_inside(&found.location.file));
    uses.map(|found| damage::at(found, format!("This reaches {from} through a link"))).collect()
}

fn read(snapshot: &Snapshot, path: &str) -> Result<Bytes, Refusal> {
    let bytes = snapshot.files().bytes(path);
    bytes.map_err(|error| Refusal::new(format!("cannot read {path}: {error}")))
}
