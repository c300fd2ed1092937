//! Classes by name, linked to their parents so that walking up a hierarchy searches nothing.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Class, Name};

/// The deepest inheritance chain, counting the engine's classes.
pub const MAX_HIERARCHY_DEPTH: usize = 64;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Class>")]
pub struct Hierarchy {
    indices: FxHashMap<Name, usize>,
    /// The same, for iteration.
    sorted: BTreeMap<Name, usize>,
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    /// `None` while the name is known only as another class's parent.
    class: Option<Class>,
    parent: Option<usize>,
}

impl Hierarchy {
    pub fn insert(&mut self, class: Class) {
        let parent = class.parent.as_ref().map(|parent| self.index(parent));
        let index = self.index(&class.name);
        self.nodes[index] = Node { class: Some(class), parent };
    }

    /// Its subclasses keep their place, and find it again if it comes back.
    pub fn remove(&mut self, name: &str) {
        if let Some(&index) = self.indices.get(name) {
            self.nodes[index] = Node::default();
        }
    }

    pub fn get(&self, name: &str) -> Option<&Class> {
        self.nodes[*self.indices.get(name)?].class.as_ref()
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Class> {
        self.nodes[*self.indices.get(name)?].class.as_mut()
    }

    /// In name order.
    pub fn iter(&self) -> impl Iterator<Item = &Class> {
        self.sorted.values().filter_map(|&index| self.nodes[index].class.as_ref())
    }

    pub fn ancestry(&self, name: &str) -> Ancestry<'_> {
        let next = self.indices.get(name).copied();
        Ancestry { nodes: &self.nodes, next, remaining: MAX_HIERARCHY_DEPTH }
    }

    fn index(&mut self, name: &Name) -> usize {
        *self.indices.entry(name.clone()).or_insert_with(|| {
            self.sorted.insert(name.clone(), self.nodes.len());
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }
}

/// A class and its ancestors. It ends even in a cycle.
#[derive(Clone)]
pub struct Ancestry<'a> {
    nodes: &'a [Node],
    next: Option<usize>,
    remaining: usize,
}

impl<'a> Iterator for Ancestry<'a> {
    type Item = &'a Class;

    fn next(&mut self) -> Option<&'a Class> {
        let (Some(index), 1..) = (self.next, self.remaining) else { return None };
        let node = &self.nodes[index];
        (self.next, self.remaining) = (node.parent, self.remaining - 1);
        node.class.as_ref()
    }
}

impl PartialEq for Hierarchy {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl From<Vec<Class>> for Hierarchy {
    fn from(classes: Vec<Class>) -> Self {
        let mut hierarchy = Hierarchy::default();
        classes.into_iter().for_each(|class| hierarchy.insert(class));
        hierarchy
    }
}

impl Serialize for Hierarchy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Compact formats write the length first.
        serializer.collect_seq(self.iter().collect::<Vec<_>>())
    }
}
