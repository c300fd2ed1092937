//! Where the profiler is told that a Blueprint's node begins.

use epok_ir::{ClassBody, NodeId, Origin, Statement, StatementKind};

/// Follows one method's statements in the order in which they are written.
#[derive(Default)]
pub struct NodeStarts {
    latest: Option<NodeId>,
}

impl NodeStarts {
    /// `Class:graph.node`, if this is the first statement of that node that does any work.
    pub fn name_at(&mut self, class: &ClassBody, statement: &Statement) -> Option<String> {
        use StatementKind::{Block, Break, Declare, Goto, Label};
        let Origin::Node { id, .. } = statement.origin else { return None };
        let is_free =
            matches!(statement.kind, Declare(_, None) | Block(_) | Break | Goto(_) | Label(_));
        (!is_free && self.latest.replace(id) != Some(id))
            .then(|| format!("{}:{}", class.class, class.nodes[id.0 as usize].1))
    }
}
