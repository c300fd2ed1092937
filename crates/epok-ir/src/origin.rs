//! Where in an author's file a node of the IR came from.

use epok_model::{Location, Name};
use serde::{Deserialize, Serialize};

/// A place in [`crate::ClassBody::file`]. Lines and columns count from 1, columns in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// Text, of which `width` characters are on its first line.
    Span { line: u32, column: u32, width: u32 },
    /// A node of a graph, and the line of the file that declares it.
    Node { id: NodeId, line: u32 },
}

/// A node of a graph, by its order in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeId(pub u32);

impl Origin {
    /// The line that reports and debuggers show.
    pub fn line(self) -> u32 {
        let (Origin::Span { line, .. } | Origin::Node { line, .. }) = self;
        line
    }

    /// Where it starts in `file`.
    pub fn location(self, file: &Name) -> Location {
        match self {
            Origin::Span { line, column, .. } => Location::new(file.clone(), line, column),
            Origin::Node { line, .. } => Location::new(file.clone(), line, 1),
        }
    }
}
