//! Turns a control-flow graph into nested statements, since neither the IR nor Lua has a `goto`.
//!
//! The arms of a branch end where their paths meet, and wires that lead back make a cycle. A few
//! steps may be written twice to allow that. Where it is not enough, the graph or the loop's body
//! becomes a flat list of labelled blocks, which suits any wires.

use std::collections::{HashMap, HashSet};

use epok_compiler::Result;
use epok_compiler::limits::MAX_DEPTH;

use super::level::Level;
use super::steps::{END, Step, too_deep};
use super::{Action, Block, Statement, Test};
use crate::{Graph, Kind};

/// The steps that one body may write a second time.
const MAX_COPIES: usize = 32;
/// The levels that labelled blocks take.
const LABELLED_DEPTH: usize = 4;
/// The labels that end a body, and that leave the loop around it.
const DONE: i32 = 0;
const BROKEN: i32 = -1;

/// The statements of a whole graph.
pub fn nest(graph: &Graph, steps: &[Step]) -> Result<Block> {
    let top = Level::top(steps);
    Nester { graph, steps, written: HashSet::new(), copies: 0, loops: Vec::new() }.body(0, &top, 0)
}

struct Nester<'a> {
    graph: &'a Graph,
    steps: &'a [Step],
    written: HashSet<usize>,
    copies: usize,
    /// The step and the depth of each loop whose body is still empty, in the order of the text.
    loops: Vec<(usize, usize)>,
}

impl Nester<'_> {
    /// A graph or a loop's body, with the bodies of the loops in it.
    fn body(&mut self, start: usize, top: &Level, depth: usize) -> Result<Block> {
        self.copies = 0;
        let mut block = match self.block(start, END, top, depth) {
            Some(block) => block,
            None if depth + LABELLED_DEPTH > MAX_DEPTH => {
                return Err(too_deep(&self.graph.nodes[self.steps[start].node]));
            }
            None => self.labelled(start, depth + LABELLED_DEPTH),
        };
        let mut loops = std::mem::take(&mut self.loops).into_iter();
        self.fill(&mut block, &mut loops, top)?;
        Ok(block)
    }

    fn fill(
        &mut self,
        block: &mut Block,
        loops: &mut dyn Iterator<Item = (usize, usize)>,
        top: &Level,
    ) -> Result<()> {
        for statement in block {
            if let Action::Loop(body) = &mut statement.action {
                let (step, depth) = loops.next().expect("each loop was listed as it was written");
                *body = self.body(self.steps[step].body.unwrap_or(END), top, depth + 1)?;
            } else {
                statement
                    .blocks_mut()
                    .into_iter()
                    .try_for_each(|inner| self.fill(inner, loops, top))?;
            }
        }
        Ok(())
    }

    /// The statements from `start` up to `stop`, unless they do not nest.
    fn block(&mut self, start: usize, stop: usize, level: &Level, depth: usize) -> Option<Block> {
        let mut block = Block::new();
        self.extend(&mut block, Some(start), stop, level, depth)?;
        Some(block)
    }

    fn extend(
        &mut self,
        block: &mut Block,
        mut at: Option<usize>,
        stop: usize,
        level: &Level,
        depth: usize,
    ) -> Option<()> {
        while let Some(step) = at.filter(|&step| step != stop) {
            let node = block.last().map_or(0, |last| last.node);
            if level.exit == Some(step) {
                block.push(Statement { node, action: Action::Leave });
                break;
            } else if depth > MAX_DEPTH || level.is_jump(step) {
                return None;
            }
            at = match level.starts_cycle(step, self.steps) {
                true => self.cycle(block, step, stop, level, depth)?,
                false => self.step(block, step, stop, level, depth)?,
            };
        }
        Some(())
    }

    /// Writes the cycle that starts at `head`, and gives the step after it.
    fn cycle(
        &mut self,
        block: &mut Block,
        head: usize,
        stop: usize,
        level: &Level,
        depth: usize,
    ) -> Option<Option<usize>> {
        let (members, exits) = level.component(head, self.steps);
        let exit = level.meeting(&exits, stop, self.steps);
        let mut inner = level.clone();
        inner.exit = Some(exit);
        inner.heads.push(head);
        inner.rank(&members, self.steps);
        let mut body = Block::new();
        let next = self.step(&mut body, head, head, &inner, depth + 1)?;
        self.extend(&mut body, next, head, &inner, depth + 1)?;
        block.push(Statement { node: self.steps[head].node, action: Action::Cycle(body) });
        Some(Some(exit))
    }

    /// Writes a step with its arms, and gives the step after them.
    fn step(
        &mut self,
        block: &mut Block,
        step: usize,
        stop: usize,
        level: &Level,
        depth: usize,
    ) -> Option<Option<usize>> {
        let Step { node, ref next, .. } = self.steps[step];
        self.count(step)?;
        if depth > MAX_DEPTH || self.kind(step) == Some(Kind::Break) && level.exit.is_some() {
            return None;
        }
        block.extend(self.run(step, depth));
        if next.len() < 2 {
            return Some(next.first().copied());
        }
        let meeting = level.meeting(next, stop, self.steps);
        let (mut arms, mut last) = (Vec::new(), step);
        loop {
            let Step { node, ref next, .. } = self.steps[last];
            for (case, &start) in next[..next.len() - 1].iter().enumerate() {
                let arm = self.block(start, meeting, level, depth + 1)?;
                arms.push((Test { node, case, is_negated: false }, arm));
            }
            last = next[next.len() - 1];
            let is_else_if = last != meeting
                && !level.is_jump(last)
                && self.kind(last) == Some(Kind::Branch)
                && !level.starts_cycle(last, self.steps)
                && level.meeting(&self.steps[last].next, meeting, self.steps) == meeting;
            if !is_else_if {
                break;
            }
            self.count(last)?;
        }
        let mut otherwise = self.block(last, meeting, level, depth + 1)?;
        if let [(test, arm)] = &mut arms[..]
            && arm.is_empty()
            && !otherwise.is_empty()
        {
            (test.is_negated, *arm) = (true, std::mem::take(&mut otherwise));
        }
        block.push(Statement { node, action: Action::If(arms, otherwise) });
        Some(Some(meeting))
    }

    /// Notes that a step is written, unless that is once too often. A loop is never copied.
    fn count(&mut self, step: usize) -> Option<()> {
        if self.written.insert(step) {
            return Some(());
        }
        self.copies += 1;
        (self.copies <= MAX_COPIES && self.steps[step].body.is_none()).then_some(())
    }

    /// What a step does before it goes one of its ways.
    fn run(&mut self, step: usize, depth: usize) -> Option<Statement> {
        let Step { node, body, .. } = self.steps[step];
        self.loops.extend(body.map(|_| (step, depth)));
        let action = body.map_or(Action::Run, |_| Action::Loop(Block::new()));
        (self.kind(step) != Some(Kind::Branch)).then_some(Statement { node, action })
    }

    fn kind(&self, step: usize) -> Option<Kind> {
        self.graph.nodes[self.steps[step].node].kind()
    }

    /// A body as labelled blocks, in an order in which only a wire that leads back needs another
    /// round.
    fn labelled(&mut self, start: usize, depth: usize) -> Block {
        self.loops.clear();
        let steps = self.steps;
        let (mut members, mut numbers) = (vec![start], HashMap::from([(start, 0)]));
        let (mut successors, mut starts_block) = (Vec::new(), HashSet::from([start]));
        while let Some(&member) = members.get(successors.len()) {
            let next = &steps[member].next;
            let numbered = next.iter().rev().filter(|&&step| step != END).map(|&step| {
                if next.len() > 1 || numbers.contains_key(&step) {
                    starts_block.insert(step);
                }
                *numbers.entry(step).or_insert_with(|| {
                    members.push(step);
                    members.len() - 1
                })
            });
            successors.push(numbered.collect());
        }
        let order = epok_ir::postorder(&successors).into_iter().rev().map(|number| members[number]);
        let firsts: Vec<_> = order.filter(|step| starts_block.contains(step)).collect();
        let labels: HashMap<usize, i32> =
            firsts.iter().copied().zip(1..).chain([(END, DONE)]).collect();

        let statement = |action| Statement { node: steps[start].node, action };
        let leave_at = |label| statement(Action::At(label, vec![statement(Action::Leave)]));
        let at = |first: &usize| {
            statement(Action::At(labels[first], self.straight(*first, &labels, depth)))
        };
        let mut blocks: Block = firsts.iter().map(at).collect();
        let breaks = members.iter().any(|&step| self.kind(step) == Some(Kind::Break));
        let component = epok_ir::components(&successors);
        let leads_back = |(from, next): (usize, &Vec<usize>)| {
            next.iter().any(|&to| component[to] == component[from])
        };
        if successors.iter().enumerate().any(leads_back) {
            blocks.push(leave_at(DONE));
            blocks.extend(breaks.then(|| leave_at(BROKEN)));
            blocks = vec![statement(Action::Cycle(blocks))];
        }
        blocks.extend(breaks.then(|| leave_at(BROKEN)));
        vec![statement(Action::Labelled(blocks))]
    }

    /// The statements from one label to the next.
    fn straight(&mut self, mut step: usize, labels: &HashMap<usize, i32>, depth: usize) -> Block {
        let mut block = Block::new();
        loop {
            let Step { node, ref next, .. } = self.steps[step];
            let go_to = |label| Statement { node, action: Action::GoTo(label) };
            if self.kind(step) == Some(Kind::Break) {
                block.push(go_to(BROKEN));
                return block;
            }
            block.extend(self.run(step, depth));
            match &next[..] {
                [] => {}
                [only] if !labels.contains_key(only) => {
                    step = *only;
                    continue;
                }
                [only] => block.push(go_to(labels[only])),
                [cases @ .., last] => {
                    let arm = |(case, to)| {
                        (Test { node, case, is_negated: false }, vec![go_to(labels[to])])
                    };
                    let arms = cases.iter().enumerate().map(arm).collect();
                    block.push(Statement {
                        node,
                        action: Action::If(arms, vec![go_to(labels[last])]),
                    });
                }
            }
            return block;
        }
    }
}
