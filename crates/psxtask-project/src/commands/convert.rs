//! Turns a Lua class into a Blueprint, or a Blueprint into Lua.

use psxtask_build::identity::is_blueprint_path;
use psxtask_build::{BLUEPRINTS, SCRIPTS};

use super::{Plan, Refusal, damage, require};
use crate::{ChangeSet, Edit, Snapshot, paths};

impl Snapshot {
    /// The class at this path, written the other way.
    pub fn converted(&self, path: &str) -> Result<String, Refusal> {
        let (class, analysis) = (self.script_class(path)?, self.analysis());
        let Some(body) = analysis.bodies.iter().find(|body| body.class == class.name) else {
            let errors = analysis.diagnostics.list.iter().filter(|found| found.is_error());
            let refusal = Refusal::new("the game's classes must compile before one is converted");
            return Err(refusal.at(errors.cloned().collect()));
        };
        if is_blueprint_path(path) {
            let (_, checked) = self.checked_blueprint(path)?;
            return Ok(epok_convert::to_lua(
                &checked,
                class,
                &analysis.registry,
                analysis.settings.lua_profile,
            ));
        }
        let blueprint =
            epok_convert::to_blueprint(&self.script_text(path)?, body, &analysis.registry);
        let refuse = |error| Refusal::new(format!("{path} cannot be converted")).at(vec![error]);
        Ok(blueprint.map_err(refuse)?.to_string())
    }
}

/// The first edit of the plan creates the new file.
pub fn plan(snapshot: &Snapshot, path: &str) -> Result<Plan, Refusal> {
    let mut text = snapshot.converted(path)?;
    if snapshot.script_text(path)?.contains("\r\n") {
        text = text.replace('\n', "\r\n");
    }
    let (from, to, extension) = match is_blueprint_path(path) {
        true => (BLUEPRINTS, SCRIPTS, "lua"),
        false => (SCRIPTS, BLUEPRINTS, "toml"),
    };
    let new = format!("{to}{}.{extension}", &paths::split_extension(path).0[from.len()..]);
    require!(snapshot.files().find(&new).is_none(), "{new} already exists");
    let before = snapshot.files().entry(path);
    let before = before.map_err(|error| Refusal::new(format!("cannot read {path}: {error}")))?;

    let mut edits = vec![Edit::write(&new, None, text.as_bytes())];
    edits.push(Edit { path: path.to_owned(), before, after: None });
    edits.extend(snapshot.edit_identities(|map| map.carry(path, &new))?);
    let changes = ChangeSet { edits, ..ChangeSet::default() };
    let mut faults = damage::of(snapshot, &changes)?;
    if faults.is_empty() {
        return Ok(Plan { changes, ..Plan::default() });
    }
    // The new file is not there to show an excerpt of.
    faults.iter_mut().filter(|fault| fault.location.file == new).for_each(|fault| {
        fault.hints.push(format!("`convert --print {path}` shows this file"));
    });
    Err(Refusal::new(format!("{path} is kept, since the game would not compile with {new}"))
        .at(faults))
}
