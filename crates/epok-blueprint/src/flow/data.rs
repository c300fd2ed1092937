//! Data wires: their cycles, their size, and whether a result is there when it is read.

use std::collections::HashSet;

use epok_compiler::limits::{MAX_DEPTH, MAX_HEIGHT};
use epok_compiler::{Problem, Result, Span};
use epok_ir::Arithmetic;

use super::Flow;
use super::steps::{END, Step, unknown_node};
use crate::limits::max_evaluations;
use crate::{Graph, Kind};

/// A data wire, as the node that it ends at sees it.
#[derive(Clone, Copy)]
struct Edge {
    source: usize,
    span: Span,
}

/// Gives, for each node that runs, the nodes whose kept values it reads.
pub fn follow(
    graph: &Graph,
    flow: &mut Flow,
    steps: &[Step],
    problems: &mut Vec<Problem>,
) -> Result<Vec<Vec<usize>>> {
    let mut edges = vec![Vec::new(); graph.nodes.len()];
    for (node, edges) in graph.nodes.iter().zip(&mut edges) {
        for (from, value) in node.sources() {
            match flow.index(from.node) {
                Some(source) => edges.push(Edge { source, span: value.span }),
                None => problems.push(unknown_node(from.node, value.span, graph)),
            }
        }
    }
    break_cycles(graph, flow, &edges, problems);
    let sizes = measure(graph, flow, &edges, problems);
    let limit = max_evaluations(graph.nodes.len());
    if steps.iter().fold(0, |sum: usize, step| sum.saturating_add(sizes[step.node])) > limit {
        let largest = steps.iter().max_by_key(|step| sizes[step.node]).map_or(0, |step| step.node);
        let message = format!("This graph evaluates its nodes in more than {limit} places");
        return Err(Problem::new(graph.nodes[largest].name.span, message).hint(
            "a node is evaluated again wherever it is used; keep shared values in a `local`",
        ));
    }

    let mut reads = vec![Vec::new(); graph.nodes.len()];
    for (node, own) in reads.iter_mut().enumerate() {
        if flow.nodes[node].runs {
            *own = kept_reads(node, flow, &edges);
            let keeps =
                matches!(graph.nodes[node].kind(), Some(Kind::Local | Kind::Cast | Kind::Switch));
            flow.nodes[node].is_kept |= keeps;
        }
    }
    for Edge { source, .. } in reads.iter().flatten() {
        flow.nodes[*source].is_kept |= graph.nodes[*source].kind() == Some(Kind::Call);
    }
    check_order(graph, steps, &reads, problems);
    Ok(reads.iter().map(|edges| edges.iter().map(|edge| edge.source).collect()).collect())
}

/// Reports each cycle once, and orders the nodes.
fn break_cycles(graph: &Graph, flow: &mut Flow, edges: &[Vec<Edge>], problems: &mut Vec<Problem>) {
    let evaluated = |edges: &Vec<Edge>| {
        edges.iter().map(|edge| edge.source).filter(|&source| !flow.nodes[source].runs).collect()
    };
    let successors: Vec<Vec<usize>> = edges.iter().map(evaluated).collect();
    let (component, mut reported) = (epok_ir::components(&successors), HashSet::new());
    for (node, edges) in edges.iter().enumerate() {
        let closes =
            |edge: &&Edge| !flow.nodes[node].runs && component[edge.source] == component[node];
        let Some(edge) = edges.iter().find(closes) else { continue };
        flow.nodes[node].is_broken = true;
        if reported.insert(component[node]) {
            let [node, source] = [node, edge.source].map(|index| &graph.nodes[index].name.value);
            let message = format!("A cycle of data: {source} needs the value of {node}");
            let hint = "keep the earlier value in a variable or a `local`";
            problems.push(Problem::new(edge.span, message).hint(hint));
        }
    }
    flow.data_order = epok_ir::postorder(&successors);
}

/// How many nodes each node evaluates, itself included. It holds expressions to Lua's depth, on
/// which the back ends rely.
fn measure(
    graph: &Graph,
    flow: &mut Flow,
    edges: &[Vec<Edge>],
    problems: &mut Vec<Problem>,
) -> Vec<usize> {
    let count = graph.nodes.len();
    let (mut sizes, mut heights, mut depths) =
        (vec![0usize; count], vec![0; count], vec![0; count]);
    for &node in &flow.data_order {
        let (mut size, mut height, mut depth) = (1usize, 0, 0);
        let mut is_broken = flow.nodes[node].is_broken;
        for &Edge { source, .. } in edges[node].iter().filter(|edge| !flow.nodes[edge.source].runs)
        {
            size = size.saturating_add(sizes[source]);
            height = height.max(heights[source] + 1);
            let [outer, inner] = [node, source].map(|index| graph.nodes[index].kind());
            depth = depth.max(depths[source] + usize::from(nests(outer, inner)));
        }
        if !is_broken && (height > MAX_HEIGHT || depth > MAX_DEPTH) {
            let message = format!(
                "An input is at most {MAX_HEIGHT} nodes from its sources, {MAX_DEPTH} of them nested"
            );
            let span = graph.nodes[node].name.span;
            problems.push(Problem::new(span, message).hint("keep part of it in a `local`"));
            is_broken = true;
        }
        flow.nodes[node].is_broken = is_broken;
        if !is_broken {
            (sizes[node], heights[node], depths[node]) = (size, height, depth);
        }
    }
    sizes
}

/// Whether an operand is a level deeper than its node, as the next link of a chain is not.
fn nests(outer: Option<Kind>, inner: Option<Kind>) -> bool {
    match (outer, outer.and_then(precedence)) {
        (Some(Kind::Get | Kind::Split | Kind::Reroute), _) => false,
        (Some(kind), _) if kind.can_run() && kind != Kind::Call => false,
        (_, Some(outer)) => inner.and_then(precedence).is_some_and(|inner| inner < outer),
        _ => true,
    }
}

/// How tightly a binary operator binds in Lua.
pub fn precedence(kind: Kind) -> Option<u8> {
    Some(match kind {
        Kind::Or => 1,
        Kind::And => 2,
        Kind::Compare(_) => 3,
        Kind::Join => 4,
        Kind::Arithmetic(Arithmetic::Add | Arithmetic::Subtract) => 5,
        Kind::Arithmetic(_) => 6,
        _ => return None,
    })
}

/// The wires from nodes that run, among all that a node evaluates. It marks those as reached.
fn kept_reads(node: usize, flow: &mut Flow, edges: &[Vec<Edge>]) -> Vec<Edge> {
    let (mut reads, mut pending, mut seen) = (Vec::new(), vec![node], HashSet::new());
    while let Some(node) = pending.pop() {
        flow.nodes[node].is_reached = true;
        for &edge in &edges[node] {
            if flow.nodes[edge.source].runs {
                reads.push(edge);
            } else if seen.insert(edge.source) {
                pending.push(edge.source);
            }
        }
    }
    reads
}

/// Reports each read of a node that has not run on every path to it.
fn check_order(graph: &Graph, steps: &[Step], reads: &[Vec<Edge>], problems: &mut Vec<Problem>) {
    let mut readers = vec![Vec::new(); graph.nodes.len()];
    for (index, step) in steps.iter().enumerate() {
        reads[step.node].iter().for_each(|edge| readers[edge.source].push((index, edge.span)));
    }
    let mut reported = HashSet::new();
    for (source, readers) in readers.iter().enumerate().skip(1).filter(|(_, all)| !all.is_empty()) {
        let is_early = reached_without(source, steps);
        let node = &graph.nodes[source];
        for &(step, span) in readers.iter().filter(|(step, _)| is_early[*step]) {
            if !reported.insert(span.start()) {
                continue;
            }
            let (name, reader) = (&node.name.value, &graph.nodes[steps[step].node].name.value);
            problems.push(match node.kind().is_some_and(Kind::is_loop) {
                true => Problem::new(span, format!("{name} has its outputs only in its body"))
                    .hint(format!("{reader} runs outside it; keep the value in a `local`")),
                false => used_before_run(name, span)
                    .hint(format!("execution can reach {reader} without passing {name}")),
            });
        }
    }
}

pub fn used_before_run(node: &str, span: Span) -> Problem {
    Problem::new(span, format!("The value of {node} is used before that node has run"))
}

/// The steps that can run while a node has no value. A loop has none again when it is done.
fn reached_without(node: usize, steps: &[Step]) -> Vec<bool> {
    let (mut pending, mut seen) = (vec![0], vec![false; steps.len()]);
    while let Some(index) = pending.pop() {
        if index == END || std::mem::replace(&mut seen[index], true) {
            continue;
        }
        let step = &steps[index];
        if step.node != node || step.body.is_some() {
            pending.extend(&step.next);
        }
        pending.extend(step.body.filter(|_| step.node != node));
    }
    seen
}
