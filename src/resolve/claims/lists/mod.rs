//! `drift/stale-list`: a list that held every member of a set, until a commit changed the set and left the list.

mod comparison;
mod evidence;
mod list;
mod matching;
mod past;
mod reading;
mod sentences;
mod shortfall;
mod spelt;
mod tokens;
mod weight;

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::{
    evidence::Examiner,
    list::{Entry, List, Shape},
    matching::Sets,
};
use super::{Engine, doc::Doc};
use crate::{
    finding::Verdict,
    statement::{Statement, Topic},
};

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let pages = docs.par_iter().filter(|doc| doc.kind.is_checked() && doc.is_in_project());
    let pages: Vec<(&Doc, Vec<List>)> = pages.map(|doc| (doc, reading::lists(doc.page, doc.text()))).collect();
    let listed: FxHashSet<_> = pages.iter().flat_map(|(_, lists)| lists).flat_map(List::keys).collect();
    if listed.is_empty() {
        return Vec::new();
    }
    let candidates = matching::candidates(engine, &listed, &spelt::files(engine, &pages));
    let sets = Sets::new(engine, &candidates);
    pages.par_iter().flat_map_iter(|(doc, lists)| of_page(Examiner::new(engine, &sets, doc, lists), lists)).collect()
}

/// The same entries may be read as several lists, such as a table and the section that it is in. The gravest stands.
fn of_page<'e>(mut examiner: Examiner<'e, '_>, lists: &'e [List]) -> Vec<Statement> {
    let mut found: Vec<(&List, (Statement, usize))> =
        lists.iter().filter_map(|it| Some((it, examiner.examine(it)?))).collect();
    found.sort_by_cached_key(|(list, (it, _))| {
        (gravity(it), Reverse(it.evidence.found.company.held), list.entries.len())
    });
    let (mut taken, mut rows) = (FxHashSet::default(), FxHashSet::default());
    found.retain(|(list, _)| {
        // A row is one entry, whichever of its cells is read.
        let row = |entry: &Entry| (list.shape == Shape::Items).then_some(entry.passage);
        let is_new = |it: &&Entry| taken.insert(it.range.start) & row(it).is_none_or(|row| rows.insert(row));
        let new = list.entries.iter().filter(is_new).count();
        new * 2 > list.entries.len()
    });
    let with_count =
        |(list, (it, size)): (&List, (Statement, usize))| examiner.recount(list, &it, size).into_iter().chain([it]);
    found.into_iter().flat_map(with_count).collect()
}

fn gravity(statement: &Statement) -> Reverse<u8> {
    Reverse(match statement.verdict() {
        Verdict::Violation => 2,
        Verdict::Suspicious => 1,
        _ => 0,
    })
}

/// Drops each list whose only fault is entries that other checks report. The statements are by file, then by place.
pub fn drop_repeats(statements: &mut Vec<Statement>) {
    let is_repeat = |list: &Statement| {
        let is_reported = |entry: &std::ops::Range<u32>| {
            let first = statements.partition_point(|it| (it.file, it.start) < (list.file, entry.start));
            let mut within = statements[first..].iter().take_while(|it| it.file == list.file && it.start < entry.end);
            within.any(|it| it.topic != Topic::List && it.fault().is_some())
        };
        list.topic == Topic::List
            && list.fault().is_some_and(|it| !it.parts.is_empty() && it.parts.iter().all(is_reported))
    };
    let mut repeats = statements.iter().map(is_repeat).collect::<Vec<_>>().into_iter();
    statements.retain(|_| repeats.next() == Some(false));
}
