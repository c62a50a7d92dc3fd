//! Which files belong together, as imports join them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Links, Program};
use crate::discover::FileId;

/// The group of each file that is joined to a script. Other files could be part of any program.
pub struct Programs(FxHashMap<FileId, usize>);

impl Programs {
    pub fn of(program: &Program, links: &Links) -> Self {
        let sources = &program.sources;
        let nodes =
            sources.iter().enumerate().map(|(index, it)| (it.is_own().then_some(index), it.facts.definitions.len()));
        let holders: Vec<Option<usize>> =
            nodes.flat_map(|(index, count)| std::iter::repeat_n(index, count + 1)).collect();
        let mut leaders: Vec<usize> = (0..sources.len()).collect();
        for (from, to) in links.edges.iter().filter_map(|(from, to)| holders[from.index()].zip(holders[to.index()])) {
            let (from, to) = (leader(&mut leaders, from), leader(&mut leaders, to));
            leaders[from.max(to)] = from.min(to);
        }
        let groups: FxHashMap<FileId, usize> =
            sources.iter().enumerate().map(|(index, source)| (source.file, leader(&mut leaders, index))).collect();
        let run: FxHashSet<usize> = links.scripts.iter().map(|script| groups[script]).collect();
        Self(groups.into_iter().filter(|(_, group)| run.contains(group)).collect())
    }

    /// Whether each runs without the other, and they share no module in which a helper could live.
    pub fn are_apart(&self, a: FileId, b: FileId) -> bool {
        self.0.get(&a).zip(self.0.get(&b)).is_some_and(|(a, b)| a != b)
    }
}

fn leader(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}
