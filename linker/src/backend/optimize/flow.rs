//! Which blocks lead to which: dominators and loops.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::backend::ir::{BlockId, Function};

pub struct Flow {
    predecessors: Vec<Vec<BlockId>>,
    /// Each block's span in a walk of the tree of dominators.
    spans: Vec<Range<usize>>,
    /// Each before those inside it.
    pub loops: Vec<Loop>,
    innermost: Vec<Option<usize>>,
}

pub struct Loop {
    pub header: BlockId,
    pub blocks: BTreeSet<BlockId>,
}

impl Flow {
    pub fn new(function: &Function) -> Self {
        let count = function.blocks.len();
        let mut predecessors = vec![Vec::new(); count];
        for block in 0..count {
            for next in BTreeSet::from_iter(function.successors(block)) {
                predecessors[next].push(block);
            }
        }
        let mut flow = Self {
            spans: spans(&nearest_dominators(&predecessors)),
            predecessors,
            loops: Vec::new(),
            innermost: vec![None; count],
        };
        for header in 0..count {
            let mut pending = flow.predecessors[header].clone();
            pending.retain(|block| flow.dominates(header, *block));
            if pending.is_empty() {
                continue;
            }
            let mut blocks = BTreeSet::from([header]);
            while let Some(block) = pending.pop() {
                if blocks.insert(block) {
                    pending.extend(&flow.predecessors[block]);
                }
            }
            for block in &blocks {
                flow.innermost[*block] = Some(flow.loops.len());
            }
            flow.loops.push(Loop { header, blocks });
        }
        flow
    }

    /// Whether every path to `later` goes through `block`, or ends there.
    pub fn dominates(&self, block: BlockId, later: BlockId) -> bool {
        self.spans[block].contains(&self.spans[later].start)
    }

    /// Whether `to` is first reached from `from`, on every path.
    pub fn is_only_way(&self, from: BlockId, to: BlockId) -> bool {
        let mut entries = self.predecessors[to].iter();
        from < to && entries.all(|block| *block == from || self.dominates(to, *block))
    }

    pub fn loop_around(&self, block: BlockId) -> Option<&Loop> {
        Some(&self.loops[self.innermost[block]?])
    }
}

/// Cooper, Harvey and Kennedy's method, for blocks in reverse postorder.
fn nearest_dominators(predecessors: &[Vec<BlockId>]) -> Vec<BlockId> {
    let mut parents = vec![0];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (block, from) in predecessors.iter().enumerate().skip(1) {
            let common = |mut a: BlockId, mut b: BlockId| {
                while a != b {
                    (a, b) = (parents[a.max(b)], a.min(b));
                }
                a
            };
            let seen = from.iter().copied().filter(|from| *from < parents.len());
            let parent = seen.reduce(common).unwrap_or(0);
            changed |= parents.get(block) != Some(&parent);
            parents.resize(parents.len().max(block + 1), 0);
            parents[block] = parent;
        }
    }
    parents
}

fn spans(parents: &[BlockId]) -> Vec<Range<usize>> {
    let mut sizes = vec![1; parents.len()];
    for block in (1..parents.len()).rev() {
        sizes[parents[block]] += sizes[block];
    }
    let mut spans = vec![0..sizes[0]; parents.len()];
    let mut next_free = vec![1; parents.len()];
    for block in 1..parents.len() {
        let start = next_free[parents[block]];
        spans[block] = start..start + sizes[block];
        next_free[parents[block]] += sizes[block];
        next_free[block] = start + 1;
    }
    spans
}
