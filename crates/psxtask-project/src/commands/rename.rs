//! Renames whatever is named at a place, wherever the game names it.

use epok_compiler::find_word;
use epok_model::{Diagnostic, Location, Provider};
use psxtask_build::{Reader, SCENES};

use super::{ActorEdit, Command, Plan, Refusal, require};
use crate::queries::{Place, Symbol, SymbolKind, mark_length, offset_of};
use crate::references::splice;
use crate::{ChangeSet, Edit, Snapshot, paths};

pub fn plan(snapshot: &Snapshot, location: &Location, name: &str) -> Result<Plan, Refusal> {
    let queries = snapshot.queries();
    let found = queries
        .text(&location.file)
        .and_then(|text| queries.symbol_at(&location.file, offset_of(&text, location)));
    let (_, symbol) =
        found.ok_or_else(|| Refusal::new(format_args!("nothing is named at {location}")))?;
    let file = snapshot.declaring_file(&symbol)?;
    if name == symbol.name {
        return Ok(Plan::default());
    }
    let moved = |to| Command::Move { from: file.clone(), to, force: false };
    let (stem, _) = paths::split_extension(&file);
    let command = match symbol.kind {
        // A class is named by its file, and keeps its identity as the file moves.
        SymbolKind::Class => {
            check_name(name)?;
            moved(format!("{}/{name}{}", paths::folder(&file), &file[stem.len()..]))
        }
        SymbolKind::File if paths::scene_name(&file).is_some() => {
            moved(format!("{SCENES}/{name}.toml"))
        }
        SymbolKind::File => moved(epok_model::AssetKey::split(name).0.to_owned()),
        SymbolKind::Actor => Command::Actors {
            file,
            edit: ActorEdit::Rename { actor: symbol.name, name: name.to_owned() },
        },
        _ => return respell(snapshot, &symbol, name),
    };
    let plan = snapshot.plan(&command)?;
    if let Command::Actors { .. } = command {
        command.check_result(&snapshot.errors(), &snapshot.after(&plan.changes)?, &plan.changes)?;
    }
    Ok(plan)
}

impl Snapshot {
    /// The file that declares a symbol, or why [`Command::Rename`] cannot rename it.
    pub fn declaring_file(&self, symbol: &Symbol) -> Result<String, Refusal> {
        let is_ours = match symbol.kind {
            SymbolKind::Variable | SymbolKind::File | SymbolKind::Actor => true,
            _ => {
                let owner = self
                    .analysis()
                    .registry
                    .class(symbol.id.split("::").next().unwrap_or_default());
                owner.is_some_and(|class| {
                    class.provider.is_script() || class.provider == Provider::Prefab
                })
            }
        };
        let file = symbol.location.as_ref().filter(|_| is_ours).map(|it| it.file.to_string());
        file.ok_or_else(|| {
            Refusal::new(format_args!(
                "{} belongs to the engine or to C++, so it keeps its name",
                symbol.name
            ))
        })
    }
}

/// Writes the name in place of each use. A pinned id is beside the name, so it stays.
fn respell(snapshot: &Snapshot, symbol: &Symbol, name: &str) -> Result<Plan, Refusal> {
    check_name(name)?;
    let (queries, old) = (snapshot.queries(), &symbol.name);
    // After an error, the checker passes in silence over whatever depends on it.
    if snapshot.analysis().diagnostics.has_errors()
        && let doubts @ [first, ..] = &queries.unresolved(symbol)[..]
    {
        let message = format!("{first} may name {old}, but errors keep it from being checked");
        let errors =
            doubts.iter().map(|at| Diagnostic::error(at.clone(), format!("This may name {old}")));
        return Err(Refusal::new(message).at(errors.collect()));
    }

    let (places, mut changes) = (queries.uses(symbol), ChangeSet::default());
    for in_file in places.chunk_by(|a, b| a.path == b.path) {
        let path = &in_file[0].path;
        let bytes = snapshot.files().saved_bytes(path)?.unwrap_or_default();
        let mark = mark_length(&bytes);
        let replace = |it: &Place| (it.span.start + mark..it.span.end + mark, name.to_owned());
        let replacements: Vec<_> = in_file.iter().map(replace).collect();
        changes.edits.push(Edit::write(path, Some(&bytes), &splice(&bytes, &replacements)));
    }
    let after = snapshot.after(&changes)?;
    check_diagnostics(snapshot, &after, symbol, name)?;
    let queries = after.queries();
    let renamed = places.first().and_then(|first| queries.symbol_at(&first.path, first.span.start));
    let is_same = |(_, new): &(_, Symbol)| {
        let owner = |it: &Symbol| it.id.strip_suffix(&it.name).map(str::to_owned);
        owner(new) == owner(symbol) && queries.uses(new).len() == places.len()
    };
    require!(
        renamed.is_some_and(|it| is_same(&it)),
        "{name} already means something where {old} is used"
    );
    Ok(Plan { changes, warnings: uses_in_cpp(snapshot, symbol), added: Vec::new() })
}

fn check_name(name: &str) -> Result<(), Refusal> {
    let is_usable = epok_lua::syntax::is_name(name) && name != "self";
    require!(is_usable, "`{name}` is not a usable name: use ASCII letters, digits and `_`");
    Ok(())
}

/// Refuses a rename that brings an error, or a warning about the old name, as a model's does.
fn check_diagnostics(
    before: &Snapshot,
    after: &Snapshot,
    symbol: &Symbol,
    name: &str,
) -> Result<(), Refusal> {
    let mut faults = super::damage::new_errors(&before.errors(), after, &ChangeSet::default());
    let [had, has] = [before, after].map(|it| &it.analysis().diagnostics.list);
    let is_left = |it: &&Diagnostic| {
        let is_new = had.iter().all(|old| old.message != it.message);
        !it.is_error() && find_word(&it.message, &symbol.name).next().is_some() && is_new
    };
    faults.extend(has.iter().filter(is_left).cloned());
    match faults.first() {
        Some(first) => {
            Err(Refusal::new(format_args!("{} cannot become {name}: {first}", symbol.name))
                .at(faults))
        }
        None => Ok(()),
    }
}

/// C++ can use a script's members through its header, where only its tokens are known.
fn uses_in_cpp(snapshot: &Snapshot, symbol: &Symbol) -> Vec<Diagnostic> {
    let warning = |path: &String| {
        let text = Reader::new(snapshot.files())
            .text(path)
            .ok()
            .filter(|text| text.contains("classes/"))?;
        let at = find_word(&text, &symbol.name)
            .next()
            .filter(|_| symbol.kind != SymbolKind::Variable)?;
        let message = format!("This may name {}, and C++ is not rewritten", symbol.name);
        Some(Diagnostic::warning(Location::of_offset(path.as_str(), &text, at), message))
    };
    snapshot.analysis().sources.cpp.iter().filter_map(warning).collect()
}
