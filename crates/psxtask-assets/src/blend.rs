//! How something is mixed with what is behind it, as settings name it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The numbers are those of C++'s `epok::Blend`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Blend {
    #[default]
    #[serde(alias = "opaque")]
    Opaque,
    #[serde(alias = "average")]
    Average,
    #[serde(alias = "add")]
    Add,
    #[serde(alias = "subtract")]
    Subtract,
    #[serde(alias = "add_quarter")]
    AddQuarter,
}
