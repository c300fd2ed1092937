//! Places a graph's nodes so that it reads from left to right.
//!
//! Nodes that run stand in a row, and each has its inputs below it and to its left. The further
//! arms of a branch, and the body of a loop, get rows of their own.

use crate::flow::{Action, Flow, Statement};
use crate::{Graph, Node, Position};

/// The width of the box that a node is taken to fill.
pub const NODE_WIDTH: i32 = 200;
const COLUMN: i32 = NODE_WIDTH + 40;
const GAP: i32 = 24;

impl Node {
    /// The height of the box that it is taken to fill: a title, and a row for each pin.
    pub fn height(&self) -> i32 {
        let inputs: usize = self.inputs.iter().map(|input| input.value.items().len().max(1)).sum();
        let size = self.position.and_then(|position| position.size);
        size.map_or(32 + 24 * (1 + inputs.max(self.wires.len()) as i32), |[_, height]| {
            height.clamp(0, 1 << 16)
        })
    }
}

impl Graph {
    /// Gives a position to each node that has none, below those that have one.
    pub fn place_rest(&mut self) {
        let bottom = |node: &Node| Some(node.position?.y.saturating_add(node.height() + GAP));
        let top = self.nodes.iter().filter_map(bottom).max().unwrap_or(0);
        let mut tidied = self.clone();
        tidied.tidy();
        for (node, Node { position, .. }) in self.nodes.iter_mut().zip(tidied.nodes) {
            let below = position.map(|at| Position { y: at.y.saturating_add(top), ..at });
            node.position = node.position.or(below);
        }
    }

    /// Gives every node a new position.
    pub fn tidy(&mut self) {
        let flow = Flow::of(self, &mut Vec::new());
        let mut layout = Layout { graph: self, flow: &flow, places: vec![None; self.nodes.len()] };
        let (_, mut bottom) = layout.row(&flow.block, 0, 0);
        // What nothing reaches goes underneath, each node before those that its inputs come from.
        for index in flow.data_order.iter().rev().copied().chain(0..self.nodes.len()) {
            bottom = layout.node(index, 0, bottom).1;
        }
        let places = layout.places;
        for (node, place) in self.nodes.iter_mut().zip(places) {
            let ([x, y], size) =
                (place.unwrap_or_default(), node.position.and_then(|old| old.size));
            node.position = Some(Position { x, y, size });
        }
    }
}

struct Layout<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    places: Vec<Option<[i32; 2]>>,
}

/// Each method places something at a top left corner, and gives its bottom right one.
impl Layout<'_> {
    fn row(&mut self, block: &[Statement], mut x: i32, y: i32) -> (i32, i32) {
        let mut bottom = y;
        for Statement { node, action } in block {
            let (right, below) = match action {
                Action::Run => self.node(*node, x, y),
                Action::Loop(body) => {
                    let (right, below) = self.node(*node, x, y);
                    let body = self.row(body, right, y + self.graph.nodes[*node].height() + GAP);
                    (body.0, body.1.max(below))
                }
                Action::If(arms, otherwise) => {
                    let (mut left, mut right, mut top) = (x, x, y);
                    for (test, arm) in arms {
                        let head = self.node(test.node, left, top);
                        let arm = self.row(arm, head.0, top);
                        (left, right, top) = (head.0, right.max(arm.0), arm.1.max(head.1));
                    }
                    let last = self.row(otherwise, left, top);
                    (right.max(last.0), last.1)
                }
                Action::Cycle(inner)
                | Action::Scope(inner)
                | Action::Labelled(inner)
                | Action::At(_, inner) => self.row(inner, x, y),
                Action::Leave | Action::GoTo(_) => (x, y),
            };
            (x, bottom) = (right, bottom.max(below));
        }
        (x, bottom)
    }

    /// A node, with those of its inputs that have no place yet.
    fn node(&mut self, index: usize, x: i32, y: i32) -> (i32, i32) {
        if self.places[index].is_some() {
            return (x, y);
        }
        let mut placed = Vec::new();
        // The inputs start below the wire that runs along the row.
        let bottom = self.tree(index, [0, y], 2 * GAP + 32, &mut placed);
        let places = placed.iter().filter_map(|&each| self.places[each]);
        let right = x - places.map(|[x, _]| x).min().unwrap_or(0);
        placed
            .into_iter()
            .for_each(|each| self.places[each].iter_mut().for_each(|at| at[0] += right));
        (right + COLUMN, bottom)
    }

    fn tree(&mut self, index: usize, [x, y]: [i32; 2], drop: i32, placed: &mut Vec<usize>) -> i32 {
        self.places[index] = Some([x, y]);
        placed.push(index);
        let (node, flow) = (&self.graph.nodes[index], self.flow);
        let mut top = y + drop;
        for source in node.sources().filter_map(|(source, _)| flow.index(source.node)) {
            let is_near = -x < COLUMN * epok_compiler::limits::MAX_HEIGHT as i32;
            if self.places[source].is_none() && !flow.nodes[source].runs && is_near {
                top = self.tree(source, [x - COLUMN, top], 0, placed);
            }
        }
        top.max(y + node.height() + GAP)
    }
}
