//! The TOML files whose keys are settings, each with the schema that says what it may hold.

use epok_model::{AssetKind, Settings};
use epok_scene::Node;
use psxtask_assets::schema;
use psxtask_build::Reader;
use schemars::Schema;
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::{FileKind, MANIFEST, Refusal, SETTINGS_KEYS, Snapshot, paths, to_json};

/// The answer of [`Snapshot::form`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Form {
    /// The file in which [`Command::SetKey`](crate::Command::SetKey) sets its keys. It may not exist yet.
    pub file: String,
    pub schema: Schema,
    pub value: Json,
}

impl Snapshot {
    /// The game's settings, an effect, a timeline, or the settings of the asset at this path.
    pub fn form(&self, path: &str) -> Result<Form, Refusal> {
        let of_kind = |kind| schema::of_kind(kind, &paths::split_extension(path).1);
        let (file, schema, keys) = match self.kind_of(path) {
            _ if path == MANIFEST => {
                (path.to_owned(), Some(schema::of::<Settings>()), &SETTINGS_KEYS[..])
            }
            FileKind::Asset(kind @ (AssetKind::Timeline | AssetKind::ParticleEffect)) => {
                (path.to_owned(), of_kind(kind), &[][..])
            }
            FileKind::Asset(kind) => (format!("{path}.toml"), of_kind(kind), &[][..]),
            _ => (path.to_owned(), None, &[][..]),
        };
        let schema = schema.ok_or_else(|| Refusal::new(format_args!("{path} has no settings")))?;
        let text = Reader::new(self.files()).optional_text(&file);
        let node = text.and_then(|text| Node::parse(&file, &text.unwrap_or_default()));
        let node = node.map_err(|error| Refusal::new(&error).at(vec![error]))?;
        let table = keys.iter().try_fold(&node, |table, key| table.get(key));
        Ok(Form { value: table.map_or(json!({}), to_json), file, schema })
    }
}
