//! The places where a script names something that another file declares.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Name;

/// Text that must change if what it names is renamed or moved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub file: Name,
    /// In bytes, after any byte-order mark. It may hold more than the name, such as quotes.
    pub span: Range<usize>,
    pub named: Named,
}

/// What a [`Mention`] names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Named {
    Class(Name),
    /// By its normalized path.
    Asset(String),
    Scene(String),
    /// A scene by its index, which is `None` if it is computed.
    SceneIndex(Option<i32>),
}
