//! What a graph's wires say, whatever their types: the order in which its nodes run, as nested
//! statements, and which results are kept for later nodes. The checker and the Lua printer both
//! follow it, so they cannot disagree.

mod data;
mod level;
mod scopes;
mod steps;
mod structure;

use std::collections::{HashMap, HashSet};

use epok_compiler::Problem;

pub use data::precedence;
pub(crate) use data::used_before_run;

use crate::limits::MAX_NODES;
use crate::{Graph, Kind, is_name};

/// The order and the scopes of one graph. Nodes are named by their index in it.
#[derive(Debug, Default)]
pub struct Flow {
    pub block: Block,
    pub nodes: Vec<Role>,
    /// Every node, after those that its inputs evaluate.
    pub(crate) data_order: Vec<usize>,
    /// The node at which a path ends with no `return`, if one does.
    pub(crate) open_end: Option<usize>,
    indices: HashMap<String, usize>,
}

/// What a node is to the rest of its graph.
#[derive(Clone, Copy, Debug, Default)]
pub struct Role {
    /// Execution reaches it. Any other node is evaluated wherever it is used.
    pub runs: bool,
    /// It runs, or a node that runs evaluates it.
    pub is_reached: bool,
    /// Its value is held in a local.
    pub is_kept: bool,
    /// That local is declared at the start of the graph, since no inner scope holds all its uses.
    pub is_hoisted: bool,
    /// A reported mistake keeps it from being evaluated.
    pub(crate) is_broken: bool,
}

pub type Block = Vec<Statement>;

/// A step of a body, and the node that it stems from.
#[derive(Debug)]
pub struct Statement {
    pub node: usize,
    pub action: Action,
}

/// What a [`Statement`] does.
#[derive(Debug)]
pub enum Action {
    /// Runs a node that has no body. For a cast or a switch, it keeps the value to test.
    Run,
    /// Runs the first arm whose test holds, or else the last block.
    If(Vec<(Test, Block)>, Block),
    /// A loop node, with its body.
    Loop(Block),
    /// Wires that lead back: repeats until an [`Action::Leave`].
    Cycle(Block),
    /// Leaves the innermost cycle or loop.
    Leave,
    Scope(Block),
    /// Wires that nest in no other way: the block has a variable that says what runs next. It
    /// starts at 1.
    Labelled(Block),
    /// Sets that variable.
    GoTo(i32),
    /// Runs if that variable has this value.
    At(i32, Block),
}

/// Whether a branch, a cast or a switch goes the way of one of its pins.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub node: usize,
    /// The index of a switch's case.
    pub case: usize,
    pub is_negated: bool,
}

impl Flow {
    /// Follows the wires of a graph, and reports those that make no sense.
    pub fn of(graph: &Graph, problems: &mut Vec<Problem>) -> Flow {
        let indices = graph.nodes.iter().map(|node| node.name.value.clone()).zip(0..).collect();
        let nodes = vec![Role::default(); graph.nodes.len()];
        let mut flow = Flow { nodes, indices, ..Flow::default() };
        if graph.nodes.len() > MAX_NODES {
            let message = format!("A graph has at most {MAX_NODES} nodes");
            problems.push(Problem::new(graph.name.span, message).hint("move some to a function"));
            return flow;
        }
        let structured = steps::find(graph, &flow, problems).and_then(|steps| {
            steps.iter().for_each(|step| flow.nodes[step.node].runs = true);
            let reads = data::follow(graph, &mut flow, &steps, problems)?;
            flow.block = structure::nest(graph, &steps)?;
            flow.open_end = steps::open_end(graph, &steps);
            scopes::place_locals(&mut flow, &reads);
            Ok(())
        });
        match structured {
            Ok(()) => problems.extend(flow.unreached(graph)),
            Err(problem) => {
                flow.data_order.clear();
                problems.push(problem);
            }
        }
        flow
    }

    /// The index of the node with this name.
    pub fn index(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    /// Whether the graph is one [`Action::Labelled`], of which no compiler can tell that it returns.
    pub fn is_labelled(&self) -> bool {
        matches!(self.block[..], [Statement { action: Action::Labelled(_), .. }])
    }

    fn unreached(&self, graph: &Graph) -> Vec<Problem> {
        // What follows a wire that is a mistake is not a further one.
        let is_whole = self.nodes.iter().zip(&graph.nodes).all(|(role, node)| {
            let is_known = |name: &str| name.is_empty() || self.index(name).is_some();
            !role.is_reached
                || node.kind().is_some()
                    && node.wires.iter().all(|wire| is_known(&wire.to))
                    && node.sources().all(|(source, _)| is_known(source.node))
        });
        let nodes = graph.nodes.iter().zip(&self.nodes).filter(|(node, role)| {
            is_whole && !role.is_reached && node.kind().is_some_and(|kind| kind != Kind::Comment)
        });
        let warning = |(node, _): (&crate::Node, _)| {
            Problem::new(node.name.span, "Nothing reaches this node")
                .hint("connect it, or delete it")
                .warning()
        };
        nodes.map(warning).collect()
    }
}

impl Statement {
    /// The blocks directly inside it.
    pub(crate) fn blocks_mut(&mut self) -> Vec<&mut Block> {
        match &mut self.action {
            Action::If(arms, otherwise) => {
                arms.iter_mut().map(|(_, block)| block).chain([otherwise]).collect()
            }
            Action::Loop(block)
            | Action::Cycle(block)
            | Action::Scope(block)
            | Action::Labelled(block)
            | Action::At(_, block) => vec![block],
            Action::Run | Action::Leave | Action::GoTo(_) => Vec::new(),
        }
    }
}

/// Gives out names that differ from each other.
#[derive(Debug, Default)]
pub struct Names {
    taken: HashSet<String>,
    /// The last number that was tried after each name.
    numbers: HashMap<String, usize>,
}

impl Names {
    /// Keeps a name from being given out.
    pub fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_owned());
    }

    /// `wanted`, with a number after it if it is taken.
    pub fn unique(&mut self, wanted: &str) -> String {
        let (mut name, number) =
            (wanted.to_owned(), self.numbers.entry(wanted.into()).or_insert(1));
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }
}

/// A node's name as that of a local.
pub fn identifier(node: &str) -> String {
    let name = node.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if is_name(&name) && name != "self" { name } else { format!("node_{name}") }
}
