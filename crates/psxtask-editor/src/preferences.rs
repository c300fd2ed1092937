//! What the editor remembers for a user, in their cache. A browser would forget it with the port.

use std::fs;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_graph::write_if_changed;
use psxtask_pipeline::tools::cache_dir;
use psxtask_project::MANIFEST;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

const RECENT: &str = "editor/recent.json";
const LAYOUT: &str = "editor/layout.json";
const MAX_RECENT: usize = 10;

/// The roots of the games that were opened and still exist, the latest first.
pub fn recent_games() -> Vec<Utf8PathBuf> {
    let roots: Vec<Utf8PathBuf> = read(RECENT).unwrap_or_default();
    roots.into_iter().filter(|root| root.join(MANIFEST).is_file()).collect()
}

pub fn add_recent_game(root: &Utf8Path) -> Result<()> {
    let others = recent_games().into_iter().filter(|other| other != root);
    write(RECENT, &[root.to_owned()].into_iter().chain(others).take(MAX_RECENT).collect::<Vec<_>>())
}

/// Where the panels are, in the page's own terms.
pub fn layout() -> Json {
    read(LAYOUT).unwrap_or_default()
}

pub fn set_layout(layout: &Json) -> Result<()> {
    write(LAYOUT, layout)
}

fn read<T: DeserializeOwned>(file: &str) -> Result<T> {
    Ok(serde_json::from_slice(&fs::read(cache_dir()?.join(file))?)?)
}

fn write(file: &str, value: &impl Serialize) -> Result<()> {
    write_if_changed(&cache_dir()?.join(file), &serde_json::to_vec(value)?)
}
