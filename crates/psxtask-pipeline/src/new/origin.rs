//! How the running tool was obtained, so that a new game can depend on it in the same way.

use std::fs;

use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use toml::{Table, Value};

use crate::workspace::current_dir;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Where a game gets psxtask from.
#[derive(Debug, PartialEq)]
pub enum Origin {
    Registry,
    Git { url: String, revision: Option<String> },
    Path(Utf8PathBuf),
}

impl Origin {
    /// Goes by where Cargo had the `psxtask` crate's sources when it compiled them.
    pub fn of_sources(sources: &Utf8Path) -> Result<Self> {
        let is_below = |folders: &str| sources.ancestors().any(|folder| folder.ends_with(folders));
        if is_below("registry/src") || sources.join(".cargo-checksum.json").exists() {
            return Ok(Self::Registry);
        }
        if !is_below("git/checkouts") {
            return Ok(Self::Path(sources.to_owned()));
        }
        let starts = [Utf8PathBuf::try_from(std::env::current_exe()?)?, current_dir()?];
        let mut recorded =
            starts.iter().flat_map(|start| start.ancestors()).filter_map(recorded_source);
        recorded.find_map(|source| Self::from_git_source(&source)).context("this psxtask came from a git repository, but Cargo's record of it is gone; pass --git URL")
    }

    /// Reads `git+URL[?branch=...]#revision`.
    fn from_git_source(source: &str) -> Option<Self> {
        let (url, revision) = source.strip_prefix("git+")?.rsplit_once('#')?;
        Some(Self::Git {
            url: url.split('?').next()?.to_owned(),
            revision: Some(revision.to_owned()),
        })
    }

    /// The value of a `psxtask =` line.
    pub(super) fn dependency(&self) -> String {
        let text = |text: &str| Value::from(text).to_string();
        match self {
            Self::Registry => text(VERSION),
            Self::Git { url, revision: None } => format!("{{ git = {} }}", text(url)),
            Self::Git { url, revision: Some(revision) } => {
                format!("{{ git = {}, rev = {} }}", text(url), text(revision))
            }
            Self::Path(path) => format!("{{ path = {} }}", text(path.as_str())),
        }
    }

    /// Crates unpacked from `cargo package` output name each other by version alone. Where they lie
    /// side by side, this is the table that lets them find each other.
    pub(super) fn patches(&self) -> String {
        let Self::Path(path) = self else { return String::new() };
        if !path.join("Cargo.toml.orig").exists() {
            return String::new();
        }
        let siblings = path
            .parent()
            .and_then(|folder| folder.read_dir_utf8().ok())
            .into_iter()
            .flatten()
            .flatten();
        let patch = |entry: camino::Utf8DirEntry| {
            let name = entry.file_name().strip_suffix(VERSION)?.strip_suffix('-')?;
            let is_ours = name.starts_with("psxtask-") || name.starts_with("epok-");
            is_ours
                .then(|| format!("{name} = {}\n", Self::Path(entry.path().to_owned()).dependency()))
        };
        let mut lines: Vec<String> = siblings.filter_map(patch).collect();
        lines.sort();
        format!("\n[patch.crates-io]\n{}", lines.concat())
    }
}

/// psxtask's source in a folder's `Cargo.lock`, or in the list that `cargo install` keeps there.
fn recorded_source(folder: &Utf8Path) -> Option<String> {
    let read = |name| fs::read_to_string(folder.join(name)).ok()?.parse::<Table>().ok();
    let installed = || {
        let list = read(".crates.toml")?;
        let entry =
            list.get("v1")?.as_table()?.keys().find(|entry| entry.starts_with("psxtask "))?;
        Some(entry.split_once('(')?.1.strip_suffix(')')?.to_owned())
    };
    let locked = || {
        let lock = read("Cargo.lock")?;
        let is_ours =
            |package: &&Value| package.get("name").and_then(Value::as_str) == Some("psxtask");
        Some(
            lock.get("package")?
                .as_array()?
                .iter()
                .find(is_ours)?
                .get("source")?
                .as_str()?
                .to_owned(),
        )
    };
    installed().or_else(locked)
}
