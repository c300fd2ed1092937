//! Searches what scripts and Blueprints can use.

use anyhow::Result;
use epok_codegen::definitions;
use psxtask_project::Snapshot;
use serde_json::{Value as Json, json};

/// More would crowd a model's context.
const MAX_MATCHES: usize = 40;

/// Gives Lua declarations with their comments, or nodes that are ready to add to a Blueprint.
pub fn search(snapshot: &Snapshot, words: &str, blueprint: Option<&str>) -> Result<Json> {
    let words = words.to_lowercase();
    let matches = |text: &str| {
        let text = text.to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    };
    let mut found: Vec<Json> = if let Some(path) = blueprint {
        let nodes = snapshot.node_palette(path)?.into_iter();
        nodes
            .filter(|it| matches(&format!("{} {} {}", it.category, it.title, it.doc)))
            .map(|it| json!(it))
            .collect()
    } else {
        let analysis = snapshot.analysis();
        let lua = definitions::lua(&analysis.registry, analysis.settings.lua_profile);
        lua.split("\n\n").filter(|it| matches(it)).map(Into::into).collect()
    };
    let left_out = found.drain(found.len().min(MAX_MATCHES)..).count();
    Ok(json!({ "matches": found, "left_out": left_out }))
}
