//! Execution wires as a control-flow graph.
//!
//! A pin with no wire goes on to the next step of the sequence that it is in, or else ends the
//! loop's body or the graph. So a node makes one step for each place that it can run in.

use std::collections::HashMap;

use epok_compiler::limits::MAX_DEPTH;
use epok_compiler::{Problem, Result};

use super::Flow;
use crate::limits::MAX_STEPS;
use crate::{Data, Graph, Kind, Node, Text};

/// The successor that ends a loop's body, or the graph.
pub const END: usize = usize::MAX;

/// One node, in one place.
pub struct Step {
    pub node: usize,
    /// One for each way that it can go. A loop has one, for when it is done.
    pub next: Vec<usize>,
    pub body: Option<usize>,
    /// The step of the innermost loop around it.
    pub inside: Option<usize>,
}

/// The loops and the unfinished sequences around a step, outermost first.
type Place = Vec<Frame>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Frame {
    Loop { node: usize, step: usize },
    Sequence { node: usize, following: usize },
}

/// Every step that the entry leads to. The entry's is the first.
pub fn find(graph: &Graph, flow: &Flow, problems: &mut Vec<Problem>) -> Result<Vec<Step>> {
    let exits = graph.nodes.iter().map(|node| exits(node, graph, flow, problems)).collect();
    let (steps, places, known) = Default::default();
    let mut finder = Finder { graph, exits, steps, places, known };
    finder.step(0, Place::new())?;
    let mut done = 0;
    while done < finder.steps.len() {
        finder.follow(done)?;
        done += 1;
    }
    Ok(finder.steps)
}

/// The node at which some path ends the graph without a `return`.
pub fn open_end(graph: &Graph, steps: &[Step]) -> Option<usize> {
    let node = |step: &Step| &graph.nodes[step.node];
    let mut is_left = vec![false; steps.len()];
    let breaks = steps.iter().filter(|step| node(step).kind() == Some(Kind::Break));
    breaks.filter_map(|step| step.inside).for_each(|around| is_left[around] = true);
    let (mut pending, mut seen) = (vec![0], vec![false; steps.len()]);
    while let Some(index) = pending.pop() {
        let step = &steps[index];
        let always = node(step).input("condition").is_some_and(|is| **is == Data::Bool(true));
        if std::mem::replace(&mut seen[index], true)
            || step.body.is_some() && always && !is_left[index]
        {
            continue;
        }
        if step.next.contains(&END) {
            return Some(step.node);
        }
        pending.extend(&step.next);
    }
    None
}

/// The node that each execution pin leads to, in the order of the kind's shape.
fn exits(
    node: &Node,
    graph: &Graph,
    flow: &Flow,
    problems: &mut Vec<Problem>,
) -> Vec<Option<usize>> {
    let mut follow = |to: Option<&Text>| {
        let to = to.filter(|to| !to.is_empty())?;
        target(to, graph, flow).map_err(|problem| problems.push(problem)).ok()
    };
    let mut exits = Vec::new();
    for &pin in node.kind().map_or(&["next"][..], |kind| kind.shape().exits) {
        match pin {
            "steps" | "cases" => exits.extend(node.group(pin).map(|(_, w)| follow(Some(&w.to)))),
            _ => exits.push(follow(node.wire(pin))),
        }
    }
    exits
}

fn target(name: &Text, graph: &Graph, flow: &Flow) -> Result<usize> {
    let index = flow.index(name).ok_or_else(|| unknown_node(name, name.span, graph))?;
    let node = &graph.nodes[index];
    let carries_data = node.kind() == Some(Kind::Reroute) && !node.inputs.is_empty();
    if node.kind().is_none_or(Kind::can_run) && !node.settings.inline && !carries_data {
        return Ok(index);
    }
    let problem =
        Problem::new(name.span, format!("{} has no execution pin to lead to", name.value));
    Err(match index {
        0 => problem.hint("to repeat the graph, lead to the node after it"),
        _ => problem.hint("it is evaluated wherever an input comes from it"),
    })
}

pub fn unknown_node(name: &str, span: epok_compiler::Span, graph: &Graph) -> Problem {
    /// Searching a large graph for each of many names would be slow.
    const MOST_COMPARED: usize = 256;
    let known = graph.nodes.iter().take(MOST_COMPARED).map(|node| node.name.as_str());
    Problem::new(span, format!("{} has no node {name}", *graph.name)).suggest(name, known)
}

struct Finder<'a> {
    graph: &'a Graph,
    exits: Vec<Vec<Option<usize>>>,
    steps: Vec<Step>,
    places: Vec<Place>,
    known: HashMap<(usize, Place), usize>,
}

impl Finder<'_> {
    /// Finds the successors of a step.
    fn follow(&mut self, step: usize) -> Result<()> {
        let (node, place) = (self.steps[step].node, self.places[step].clone());
        let (mut exits, inner) =
            (self.exits[node].clone(), |frame| [&place[..], &[frame]].concat());
        match self.graph.nodes[node].kind() {
            Some(Kind::Sequence) => {
                let first = self.go(None, inner(Frame::Sequence { node, following: 0 }))?;
                self.steps[step].next.push(first);
                return Ok(());
            }
            Some(kind) if kind.is_loop() => {
                let body = self.go(exits.remove(0), inner(Frame::Loop { node, step }))?;
                self.steps[step].body = Some(body);
            }
            _ => {}
        }
        for exit in exits {
            let next = self.go(exit, place.clone())?;
            self.steps[step].next.push(next);
        }
        Ok(())
    }

    /// The step that a pin leads to.
    fn go(&mut self, mut target: Option<usize>, mut place: Place) -> Result<usize> {
        loop {
            if let Some(node) = target {
                return self.step(node, place);
            }
            let Some(Frame::Sequence { node, following }) = place.last_mut() else {
                return Ok(END);
            };
            target = self.exits[*node].get(*following).copied().flatten();
            *following += 1;
            if *following >= self.exits[*node].len() {
                place.pop();
            }
        }
    }

    fn step(&mut self, node: usize, place: Place) -> Result<usize> {
        let key = (node, place);
        if let Some(&step) = self.known.get(&key) {
            return Ok(step);
        }
        let (place, written) = (&key.1, &self.graph.nodes[node]);
        let refuse = |message: String| Problem::new(written.name.span, message);
        let (mut inside, mut is_reentered) = (None, false);
        for frame in place {
            let (Frame::Loop { node: around, .. } | Frame::Sequence { node: around, .. }) = *frame;
            is_reentered |= around == node;
            if let Frame::Loop { step, .. } = *frame {
                inside = Some(step);
            }
        }
        if is_reentered {
            return Err(refuse("A wire leads back to this node before it has finished".into())
                .hint("where a body or a step ends, leave the pin without a wire"));
        } else if inside.is_none() && written.kind() == Some(Kind::Break) {
            return Err(refuse("This break is not in the body of a loop".into())
                .hint("to leave a cycle of wires, lead a wire out of it"));
        } else if place.len() > MAX_DEPTH {
            return Err(too_deep(written));
        } else if self.steps.len() == MAX_STEPS {
            return Err(refuse(format!("A graph runs its nodes in at most {MAX_STEPS} places"))
                .hint("make a function of the nodes that several sequences or loops share"));
        }
        self.steps.push(Step { node, next: Vec::new(), body: None, inside });
        self.places.push(place.clone());
        self.known.insert(key, self.steps.len() - 1);
        Ok(self.steps.len() - 1)
    }
}

pub fn too_deep(node: &Node) -> Problem {
    let message = format!("Loops, sequences and branches nest at most {MAX_DEPTH} deep");
    Problem::new(node.name.span, message).hint("move the inner part to a function")
}
