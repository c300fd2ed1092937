//! Where the locals that hold kept values are declared, and where they end.

use std::collections::{HashMap, HashSet};

use epok_compiler::limits::MAX_LOCAL_WORDS;

use super::{Action, Block, Flow, Role, Statement};

/// With more locals than this, vectors could pass the limit on words in scope.
const MANY_LOCALS: usize = MAX_LOCAL_WORDS / 4;

/// `reads` has, for each node, the nodes whose values it reads.
pub fn place_locals(flow: &mut Flow, reads: &[Vec<usize>]) {
    let (visible, declared) = Default::default();
    let mut placer = Placer { roles: &mut flow.nodes, reads, visible, declared };
    placer.hoist(&mut flow.block);
    if placer.declared.len() > MANY_LOCALS {
        placer.shorten(&mut flow.block);
    }
}

struct Placer<'a> {
    roles: &'a mut [Role],
    reads: &'a [Vec<usize>],
    visible: HashSet<usize>,
    declared: HashSet<usize>,
}

impl Placer<'_> {
    /// Marks each local that is set in two places, or read outside the block that sets it.
    fn hoist(&mut self, block: &mut Block) {
        let mut own = Vec::new();
        for statement in block {
            for read in self.reads_of(statement) {
                self.roles[read].is_hoisted |=
                    self.roles[read].is_kept && !self.visible.contains(&read);
            }
            if self.sets(statement) {
                self.roles[statement.node].is_hoisted |= !self.declared.insert(statement.node);
                self.visible.insert(statement.node);
                own.push(statement.node);
            }
            statement.blocks_mut().into_iter().for_each(|inner| self.hoist(inner));
        }
        own.iter().for_each(|node| _ = self.visible.remove(node));
    }

    /// Ends locals after their last uses, and gives the nodes whose values the block reads.
    fn shorten(&self, block: &mut Block) -> Vec<usize> {
        let mut last_use = HashMap::new();
        for (index, statement) in block.iter_mut().enumerate() {
            let mut reads = self.reads_of(statement);
            reads.extend(statement.blocks_mut().into_iter().flat_map(|inner| self.shorten(inner)));
            last_use.extend(reads.into_iter().map(|read| (read, index)));
        }
        let declares = |each: &Statement| self.sets(each) && !self.roles[each.node].is_hoisted;
        let end_of = |(index, statement): (usize, &Statement)| {
            declares(statement).then(|| last_use.get(&statement.node).map_or(index, |&last| last))
        };
        let ends: Vec<_> = block.iter().enumerate().map(end_of).collect();
        let (mut rest, mut first) = (std::mem::take(block).into_iter(), 0);
        while let Some(statement) = rest.next() {
            let (mut last, mut at) = (first, first);
            while at <= last {
                (last, at) = (last.max(ends[at].unwrap_or(0)), at + 1);
            }
            if ends[first].is_none() || last + 1 == ends.len() {
                block.push(statement);
                first += 1;
                continue;
            }
            let node = statement.node;
            let inner = [statement].into_iter().chain(rest.by_ref().take(last - first)).collect();
            block.push(Statement { node, action: Action::Scope(inner) });
            first = last + 1;
        }
        last_use.into_keys().collect()
    }

    fn sets(&self, statement: &Statement) -> bool {
        matches!(statement.action, Action::Run) && self.roles[statement.node].is_kept
    }

    fn reads_of(&self, statement: &Statement) -> Vec<usize> {
        match &statement.action {
            Action::Run | Action::Loop(_) => self.reads[statement.node].clone(),
            Action::If(arms, _) => {
                let tested = arms.iter().map(|(test, _)| test.node);
                tested.flat_map(|node| self.reads[node].iter().copied().chain([node])).collect()
            }
            _ => Vec::new(),
        }
    }
}
