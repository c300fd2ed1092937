//! A script or a Blueprint from the template.

use epok_model::{Registry, closest, script_name};
use psxtask_build::identity::is_script_path;
use psxtask_build::{BLUEPRINTS, SCRIPTS, class_name};

use super::{Plan, Refusal, damage, require};
use crate::{ChangeSet, Edit, Snapshot};

/// The first edit of the plan creates the script.
pub fn plan(
    snapshot: &Snapshot,
    name: &str,
    parent: &str,
    folder: &str,
    is_blueprint: bool,
) -> Result<Plan, Refusal> {
    let path = script_path(name, folder, is_blueprint)?;
    let identity = snapshot.edit_identities(|map| map.adopt(std::slice::from_ref(&path)))?;
    require!(snapshot.files().find(&path).is_none(), "{path} already exists");

    let registry = &snapshot.analysis().registry;
    let parent = registry.find_class(parent).ok_or_else(|| unknown_parent(parent, snapshot))?;
    let text = match is_blueprint {
        true => blueprint_template(&parent.name, registry),
        false => template(name, &parent.name, registry),
    };
    let script = Edit::write(&path, None, text.as_bytes());
    let edits = [script].into_iter().chain(identity).collect();
    let changes = ChangeSet { edits, ..ChangeSet::default() };

    let errors = damage::new_errors(&snapshot.errors(), &snapshot.after(&changes)?, &changes);
    if !errors.is_empty() {
        return Err(Refusal::new(format!("{name} would not compile, so it is not made")).at(errors));
    }
    Ok(Plan { changes, ..Plan::default() })
}

fn script_path(name: &str, folder: &str, is_blueprint: bool) -> Result<String, Refusal> {
    let (root, extension) = if is_blueprint { (BLUEPRINTS, "toml") } else { (SCRIPTS, "lua") };
    let folder = folder.replace('\\', "/");
    let inside = crate::paths::inside(&folder, root).unwrap_or(&folder);
    let parts = inside.split('/').filter(|part| !matches!(*part, "" | "."));
    let file = format!("{name}.{extension}");
    let path = [root].into_iter().chain(parts).chain([&*file]).collect::<Vec<_>>().join("/");
    require!(class_name(&path) == Some(name), "The file name is not a usable class name ({name})");
    let is_hidden =
        path.split('/').any(|part| part.starts_with(['.', '#', '~']) || part.ends_with('~'));
    require!(
        is_script_path(&path) && !folder.starts_with('/') && !is_hidden,
        "--folder must be a visible folder inside {root}, not {folder}"
    );
    Ok(path)
}

/// A header that has errors declares nothing, so the game's errors go with the refusal.
fn unknown_parent(parent: &str, snapshot: &Snapshot) -> Refusal {
    let analysis = snapshot.analysis();
    let names = analysis.registry.classes().map(|class| script_name(&class.name));
    let near = closest(&script_name(parent), names);
    let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Refusal::new(format!("Unknown parent {parent}{hint}")).at(snapshot.errors())
}

fn template(name: &str, parent: &str, registry: &Registry) -> String {
    // A parent that came from this template has the property already.
    let inherits_speed = registry.property(parent, "speed").is_some();
    let property = if inherits_speed { String::new() } else { format!("{name}.speed = 1.0\n\n") };
    let parent = script_name(parent);
    format!(
        "---@class {name} : {parent}\n\
         local {name} = {parent}:extend()\n\n\
         {property}\
         function {name}:begin_play()\nend\n\n\
         return {name}\n"
    )
}

fn blueprint_template(parent: &str, registry: &Registry) -> String {
    let variables = match registry.property(parent, "speed") {
        Some(_) => "",
        None => "[variables]\nspeed = { type = \"Fixed\", default = 1.0 }\n\n",
    };
    let parent = script_name(parent);
    format!("extends = \"{parent}\"\n\n{variables}[graphs.begin_play]\nentry = {{}}\n")
}
