//! What a task saw when it last ran, and why that no longer holds.

use std::fmt;

use anyhow::Result;
use camino::Utf8PathBuf;
use rustc_hash::FxHashMap;

use crate::Digest;
use crate::state::{FileId, Files};

/// Why a task runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// No run of it is recorded.
    NeverRan,
    /// An input appeared, vanished or changed. [`Digest::ABSENT`] stands for no file.
    Input { path: Utf8PathBuf, old: Digest, new: Digest },
    /// A named value changed.
    Value { name: String, old: String, new: String },
    /// An output is not as the task left it.
    Output { path: Utf8PathBuf, old: Digest, new: Digest },
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NeverRan => write!(f, "it has not run before"),
            Self::Input { path, old: Digest::ABSENT, .. } => write!(f, "{path} is new"),
            Self::Input { path, new: Digest::ABSENT, .. } => write!(f, "{path} is gone"),
            Self::Input { path, old, new } => write!(f, "{path} changed ({old:.8} -> {new:.8})"),
            Self::Value { name, old, new } => write!(f, "{name} changed (`{old}` -> `{new}`)"),
            Self::Output { path, new: Digest::ABSENT, .. } => {
                write!(f, "its output {path} is missing")
            }
            Self::Output { path, .. } => write!(f, "its output {path} was modified"),
        }
    }
}

pub type FileDigest = (FileId, Digest);

/// A fact that stays true: these inputs and values gave these outputs.
#[derive(Default)]
pub struct Record {
    pub values: Vec<(String, String)>,
    pub declared: Vec<FileDigest>,
    pub discovered: Vec<FileDigest>,
    pub outputs: Vec<FileDigest>,
}

impl Record {
    pub fn inputs(&self) -> impl Iterator<Item = FileId> {
        self.declared.iter().chain(&self.discovered).map(|&(file, _)| file)
    }

    /// The files that [`Record::differences`] looks at.
    pub fn undeclared(&self) -> impl Iterator<Item = FileId> {
        self.discovered.iter().chain(&self.outputs).map(|&(file, _)| file)
    }

    /// Every difference from today's declaration and files. The task runs exactly when there is
    /// one, so the decision and its explanation cannot disagree.
    pub fn differences(
        &self,
        today: &Record,
        outputs: &[FileId],
        files: &mut Files,
    ) -> Result<Vec<Reason>> {
        let mut reasons = Vec::new();
        for (name, old, new) in changes(&self.values, &today.values, &String::new()) {
            reasons.push(Reason::Value { name, old, new });
        }
        for (file, old, new) in changes(&self.declared, &today.declared, &Digest::ABSENT) {
            reasons.push(Reason::Input { path: files.shown(file), old, new });
        }
        for &(file, old) in &self.discovered {
            let new = files.digest(file)?;
            if new != old {
                reasons.push(Reason::Input { path: files.shown(file), old, new });
            }
        }
        for &(file, old) in &self.outputs {
            let new = files.digest(file)?;
            if new != old {
                reasons.push(Reason::Output { path: files.shown(file), old, new });
            }
        }
        for &file in outputs {
            if !self.outputs.iter().any(|output| output.0 == file) {
                reasons.push(Reason::Output {
                    path: files.shown(file),
                    old: Digest::ABSENT,
                    new: Digest::ABSENT,
                });
            }
        }
        Ok(reasons)
    }
}

/// The keys whose values differ, with the old and the new one; `missing` stands in for none.
fn changes<K, V>(old: &[(K, V)], new: &[(K, V)], missing: &V) -> Vec<(K, V, V)>
where
    K: Clone + Eq + std::hash::Hash,
    V: Clone + Eq,
{
    if old == new {
        return Vec::new();
    }
    let old_values: FxHashMap<&K, &V> = old.iter().map(|(key, value)| (key, value)).collect();
    let new_values: FxHashMap<&K, &V> = new.iter().map(|(key, value)| (key, value)).collect();
    let removed = old.iter().filter(|(key, _)| !new_values.contains_key(key));
    let change = |(key, _): &(K, V)| {
        let [old, new] =
            [&old_values, &new_values].map(|values| values.get(key).copied().unwrap_or(missing));
        (old != new).then(|| (key.clone(), old.clone(), new.clone()))
    };
    new.iter().chain(removed).filter_map(change).collect()
}
