//! The cycles of a control-flow graph, and where its paths meet.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::steps::{END, Step};

/// The steps of one cycle share a rank, and wires lead from lower ranks to higher.
type Rank = (Reverse<usize>, usize);

/// The graph as it looks from inside some cycles, which is without the wires back to their heads.
#[derive(Clone)]
pub struct Level {
    ranks: Vec<Rank>,
    pub heads: Vec<usize>,
    /// Where the innermost cycle is left for.
    pub exit: Option<usize>,
}

impl Level {
    /// The graph from outside every cycle.
    pub fn top(steps: &[Step]) -> Level {
        let mut top =
            Level { ranks: vec![(Reverse(0), 0); steps.len()], heads: Vec::new(), exit: None };
        top.rank(&Vec::from_iter(0..steps.len()), steps);
        top
    }

    pub fn rank(&mut self, members: &[usize], steps: &[Step]) {
        let numbers: HashMap<usize, usize> = members.iter().copied().zip(0..).collect();
        // Searching the last pin first ranks the first pin's steps first.
        let successors = members.iter().map(|&step| {
            let next = steps[step].next.iter().rev().filter(|next| !self.heads.contains(next));
            next.filter_map(|next| numbers.get(next).copied()).collect()
        });
        let successors: Vec<Vec<usize>> = successors.collect();
        let mut positions = vec![0; members.len()];
        for (position, member) in epok_ir::postorder(&successors).into_iter().rev().enumerate() {
            positions[member] = position;
        }
        for (&step, root) in members.iter().zip(epok_ir::components(&successors)) {
            self.ranks[step] = (Reverse(self.heads.len()), positions[root]);
        }
    }

    /// The steps on a cycle with this one, itself first, and the steps that they lead out to.
    pub fn component(&self, first: usize, steps: &[Step]) -> (Vec<usize>, Vec<usize>) {
        let (mut members, mut exits, mut seen) = (vec![first], Vec::new(), HashSet::from([first]));
        let mut done = 0;
        while let Some(&member) = members.get(done) {
            for &next in steps[member].next.iter().filter(|&&next| seen.insert(next)) {
                let is_member = self.ranks.get(next) == Some(&self.ranks[first]);
                if is_member { &mut members } else { &mut exits }.push(next);
            }
            done += 1;
        }
        (members, exits)
    }

    pub fn starts_cycle(&self, step: usize, steps: &[Step]) -> bool {
        let leads_back = |next: &usize| self.ranks.get(*next) == Some(&self.ranks[step]);
        !self.heads.contains(&step) && steps[step].next.iter().any(leads_back)
    }

    /// Whether getting to this step is a jump out of the block.
    pub fn is_jump(&self, step: usize) -> bool {
        step == END || self.exit == Some(step) || self.heads.contains(&step)
    }

    /// The first step that all paths from `starts` to `stop` pass.
    pub fn meeting(&self, starts: &[usize], stop: usize, steps: &[Step]) -> usize {
        let ranked = |step: usize| match step == stop {
            true => Some(((Reverse(0), usize::MAX), step)),
            false => (!self.is_jump(step)).then(|| (self.ranks[step], step)),
        };
        let mut ahead: BTreeSet<_> = starts.iter().copied().filter_map(ranked).collect();
        while let Some((_, first)) = ahead.pop_first() {
            if ahead.is_empty() {
                return first;
            }
            ahead.extend(self.component(first, steps).1.into_iter().filter_map(ranked));
        }
        stop
    }
}
