//! The limits of a graph, beside those of the language in [`epok_compiler::limits`].

/// The nodes of one graph.
pub const MAX_NODES: usize = 4096;
/// The places in which a graph's nodes run. One that two sequences or loops share counts twice.
pub const MAX_STEPS: usize = 2 * MAX_NODES;

/// The places in which a graph's nodes are evaluated. A chain of nodes that each use the last one
/// twice would otherwise double the code at each link.
pub fn max_evaluations(nodes: usize) -> usize {
    1024 + 16 * nodes
}
