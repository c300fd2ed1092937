//! What a host needs, beside the executable, to read a running game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{AssetKey, DebugInfo, Name, Registry, Settings, Value};

/// The names behind the console's numbers. A build writes it as JSON beside the executable.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub settings: Settings,
    /// The classes of `classes` with their ancestors, and every enum and record.
    pub registry: Registry,
    /// The classes that can have instances, in the order of `epok::generated::classes`.
    pub classes: Vec<Name>,
    /// In the order of `request_scene`'s indices.
    pub scenes: Vec<SceneDescription>,
    /// What a spawn makes, for each class that can be spawned.
    pub prefabs: Vec<ObjectDescription>,
    /// Every asset that a scene or a default names.
    pub assets: Vec<AssetKey>,
    /// For each Blueprint's file, the line at which each `graph.node` starts, in order.
    #[serde(default)]
    pub nodes: BTreeMap<Name, Vec<(u32, Name)>>,
    /// Only in a build for the debugger, whose `registry` has every declaration.
    #[serde(default)]
    pub debug: Option<DebugInfo>,
}

/// The placed actors of one scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SceneDescription {
    pub name: String,
    /// Indexed by `epok::Actor`'s placement number. The scene script is the last.
    pub actors: Vec<ObjectDescription>,
}

/// A placed actor or one of its components, as it is before `begin_play`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ObjectDescription {
    pub name: String,
    pub class: Name,
    /// What prefabs and the scene set, by the names of [`Registry::layout`].
    pub values: Vec<(Name, Value)>,
    pub components: Vec<ObjectDescription>,
    /// Whether the scene says `active = false`.
    pub inactive: bool,
    /// The name of the actor that the scene gives as `parent`.
    pub parent: Option<String>,
    /// The name of the actor that the scene gives as `attach`.
    pub attach: Option<String>,
    /// Whether it is a `[[child]]`.
    pub is_child: bool,
    /// A prefab's children, and theirs. They call the prefab's own actor `owner`.
    pub children: Vec<ObjectDescription>,
}

/// Which description an actor of a running game has: what `epok::Actor::placement_` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// An index into its scene's actors.
    Placed(usize),
    /// An index into the children of all [`Description::prefabs`], one prefab after another.
    SpawnedChild(usize),
}

impl Placement {
    /// `epok::Actor::child_bit`.
    const CHILD: usize = 0x4000;
    const FIRST_SPAWNED: usize = 0x1000;

    /// The number of a child. Past the last number, spawned children share one that names none.
    pub fn child_number(self) -> usize {
        Self::CHILD
            | match self {
                Placement::Placed(index) => index,
                Placement::SpawnedChild(index) => {
                    (Self::FIRST_SPAWNED + index).min(Self::CHILD - 1)
                }
            }
    }

    /// `None` for an actor that was spawned by itself.
    pub fn from_number(number: u16) -> Option<Placement> {
        match usize::from(number) & !Self::CHILD {
            index if index < Self::FIRST_SPAWNED => Some(Placement::Placed(index)),
            index if index < Self::CHILD - 1 => {
                Some(Placement::SpawnedChild(index - Self::FIRST_SPAWNED))
            }
            _ => None,
        }
    }
}

impl Description {
    /// Adds the node's name to text that starts with the `file:line` of a Blueprint.
    pub fn name_node(&self, text: &str) -> String {
        let named = || {
            let (file, rest) = text.split_once(':')?;
            let (line, rest) = rest.split_at(rest.find(':').unwrap_or(rest.len()));
            let (nodes, number) = (self.nodes.get(file)?, line.parse().ok()?);
            let (_, node) = nodes[..nodes.partition_point(|node| node.0 <= number)].last()?;
            Some(format!("{file}:{line}: {node}{rest}"))
        };
        named().unwrap_or_else(|| text.to_owned())
    }

    /// What [`Placement::SpawnedChild`] indexes: each child, after its prefab.
    pub fn spawned_children(
        &self,
    ) -> impl Iterator<Item = (&ObjectDescription, &ObjectDescription)> {
        self.prefabs.iter().flat_map(|prefab| prefab.children.iter().map(move |it| (prefab, it)))
    }
}
