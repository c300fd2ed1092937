//! `new-class`: a script from the template, or nothing at all.

use std::fs;
use std::io::Write;

use anyhow::{Context as _, Result, bail, ensure};
use camino::Utf8Path;
use epok_model::{Registry, engine, script_name};
use psxtask_build::SCRIPTS;
use psxtask_build::identity::{IdentityMap, is_script_path};

use super::{look, no_new_errors};
use crate::{Context, Game};

#[derive(clap::Args)]
pub struct Args {
    /// The class's name, which is also its file's
    name: String,
    /// The C++ or Lua class that it extends
    #[arg(long, default_value = engine::COMPONENT)]
    parent: String,
    /// A folder under assets/scripts
    #[arg(long, default_value = "")]
    folder: String,
}

pub fn run(cx: &Context, game: &Game, Args { name, parent, folder }: Args) -> Result<()> {
    let folder = folder.replace('\\', "/");
    let parts = folder
        .strip_prefix(SCRIPTS)
        .unwrap_or(&folder)
        .split('/')
        .filter(|part| !matches!(*part, "" | "."));
    let file = format!("{name}.lua");
    let path = [SCRIPTS].into_iter().chain(parts).chain([&*file]).collect::<Vec<_>>().join("/");
    ensure!(
        psxtask_build::class_name(&path) == Some(&name),
        "The file name is not a usable class name ({name})"
    );
    ensure!(
        is_script_path(&path) && !folder.starts_with('/') && !path.contains("/."),
        "--folder must be a visible folder inside {SCRIPTS}, not {folder}"
    );
    if !parent.split(['.', ':']).flat_map(str::chars).all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        bail!("Unknown parent {parent}");
    }

    IdentityMap::read(&game.root)?;
    let before = look(cx, game)?;
    let Some(registry) = before.registry() else { return Err(before.diagnostics.into()) };
    let script = game.root.join(&path);
    ensure!(!script.exists(), "{path} already exists");
    let new_folders: Vec<_> =
        script.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    let made = create(&script, &template(&name, &parent, registry))
        .and_then(|()| Ok(no_new_errors(&before, look(cx, game)?)?))
        .and_then(|()| cx.host.check(&cx.project(game)));
    if made.is_err() {
        // Whichever of these were made before the failure.
        let _ = fs::remove_file(&script);
        new_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    made.map(|_| cx.ui.result(&script))
}

fn create(script: &Utf8Path, text: &str) -> Result<()> {
    let write = || {
        fs::create_dir_all(script.parent().unwrap_or(script))?;
        fs::File::create_new(script)?.write_all(text.as_bytes())
    };
    write().with_context(|| format!("cannot write {script}"))
}

fn template(name: &str, parent: &str, registry: &Registry) -> String {
    let parent = registry.find_class(parent).map_or(parent, |class| &class.name);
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
