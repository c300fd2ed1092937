//! Starts a game in a workspace of its own.
//!
//! It is `templates/workspace` around one of the example games. Cargo would not package the
//! workspace's files under their real names, so `dot-` stands for a leading dot and `.in` marks
//! text to fill in.

mod games;
mod origin;

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context as _, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use psxtask_graph::write_if_changed;

use self::games::Example;
pub use self::games::names as template_names;
pub use self::origin::Origin;
use crate::build::files_in;
use crate::templates::{TEMPLATES, fill};
use crate::workspace::{current_dir, resolved};

/// A game that [`create`] made.
#[derive(Clone, Debug)]
pub struct NewGame {
    /// Its package's name.
    pub name: String,
    /// Its canonical folder.
    pub root: Utf8PathBuf,
}

/// Fills a folder, which must be empty or absent, from one of the [`template_names`].
pub fn create(folder: &Utf8Path, template: &str, origin: &Origin) -> Result<NewGame> {
    ensure!(template_names().any(|name| name == template), "there is no template `{template}`");
    let root = resolved(current_dir()?.join(folder));
    if root.symlink_metadata().is_ok() {
        let mut entries =
            root.read_dir().with_context(|| format!("{folder} exists and is not a folder"))?;
        ensure!(entries.next().is_none(), "{folder} is not empty");
    }
    let name = package_name(root.file_name().unwrap_or_default());
    let Example { mut settings, mut files } = Example::read(template)?;
    settings.insert("lua_profile".into(), 2.into());
    settings.insert("save_id".into(), random_save_id().into());
    let settings = settings.iter().map(|(key, value)| format!("{key} = {value}\n"));
    let fields = [
        ("name", name.clone()),
        ("settings", settings.collect()),
        ("patches", origin.patches()),
        ("dependency", origin.dependency()),
    ];
    for (path, bytes) in files_in(&TEMPLATES) {
        let Some(path) = path.strip_prefix("workspace/") else { continue };
        let path = path.strip_prefix("dot-").map_or(path.to_owned(), |rest| format!(".{rest}"));
        files.push(match path.strip_suffix(".in") {
            Some(path) => (path.into(), fill(str::from_utf8(bytes)?, &fields).into()),
            None => (path.into(), bytes.into()),
        });
    }
    files.iter().try_for_each(|(path, bytes)| write_if_changed(&root.join(path), bytes))?;
    Ok(NewGame { name, root })
}

/// A name that Cargo accepts for a package with a library, close to the folder's.
fn package_name(folder: &str) -> String {
    const TAKEN: &str = "xtask psxtask test core std alloc build deps examples incremental proc-macro \
        abstract as async await become box break const continue crate do dyn else enum extern false final \
        fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
        struct super trait true try type typeof unsafe unsized use virtual where while yield";
    let words: Vec<&str> = folder
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let name = words.join("-").to_lowercase();
    match name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !TAKEN.split(' ').any(|taken| taken == name)
    {
        true => name,
        false => format!("game-{name}").trim_end_matches('-').to_owned(),
    }
}

fn random_save_id() -> String {
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    let random = RandomState::new();
    (0..8).map(|place| LETTERS[random.hash_one(place) as usize % LETTERS.len()] as char).collect()
}
