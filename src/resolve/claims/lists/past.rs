//! Follows a list through the history of its page, beside that of its set.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    comparison::{Comparison, Part, names_in},
    list::{Entry, Key, List, Shape},
    reading,
};
use crate::{
    extract::page::{self, Page},
    history::Commit,
    isolate::isolate,
    resolve::claims::{
        doc::Doc,
        sets::{Member, Members, Timeline},
    },
};

/// How many of a set's earlier states are tried, where halving cannot find the one that is wanted.
const SAMPLES: usize = 4;
/// A list is looked for this many lists away from its place on another version of the page.
const FARTHEST_MOVE: usize = 400;

struct Version {
    text: Arc<str>,
    page: Page,
    lists: Vec<List>,
}

/// The earlier versions of one page, each read once.
pub struct Past<'p, 'a> {
    doc: &'a Doc<'a>,
    today: &'p [List],
    versions: FxHashMap<usize, Option<Version>>,
}

pub struct Outgrown {
    /// It added the first of the lacking members.
    pub commit: Arc<Commit>,
    /// How many entries were no member while the list was whole.
    pub strays: usize,
    /// The list was the whole of one family of names only.
    pub is_narrowed: bool,
    /// The index of a commit of the set, just before which the list was whole.
    pub whole_at: usize,
}

/// A list as it stood on an earlier version of its page.
struct Stood<'s> {
    list: &'s List,
    page: &'s Page,
    text: &'s str,
}

fn samples(range: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
    let last = range.clone().next_back();
    range.clone().step_by(range.len().div_ceil(SAMPLES).max(1)).filter(move |it| Some(*it) != last).chain(last)
}

/// The first index up to `end` at which `holds` is true, as it is at `end`.
fn first(end: usize, holds: impl Fn(usize) -> bool) -> usize {
    (0..end).collect::<Vec<_>>().partition_point(|&index| !holds(index))
}

impl<'p, 'a> Past<'p, 'a> {
    pub fn new(doc: &'a Doc<'a>, today: &'p [List]) -> Self {
        Self { doc, today, versions: FxHashMap::default() }
    }

    /// How many of a set's commits are younger than the page.
    fn reach(&self, timeline: &Timeline) -> usize {
        if !self.doc.file.tracked {
            return timeline.commits.len();
        }
        let versions = self.doc.versions();
        let born = versions.count().checked_sub(1).map_or(0, |oldest| versions.age(oldest));
        timeline.commits.partition_point(|commit| commit.age < born)
    }

    /// What a list was just before a commit: the one most like it, unless that is still on the page as another.
    fn before<'s>(&'s mut self, list: &'s List, commit: &Commit) -> Option<Stood<'s>> {
        let (doc, today) = (self.doc, self.today);
        let index = if doc.file.tracked { doc.versions().index_at(commit.age + 1) } else { 0 };
        if index == 0 {
            return Some(Stood { list, page: doc.page, text: doc.text() });
        }
        let version = self.versions.entry(index).or_insert_with(|| {
            let text = doc.versions().text(index)?;
            let page = isolate(|| page::parse(&doc.file.path, &text)).ok()?.ok()?;
            Some(Version { lists: reading::lists(&page, &text), page, text })
        });
        let Version { text, page, lists } = version.as_ref()?;
        let old = most_like(list, lists)?;
        let is_another = old.intro != list.intro && most_like(old, today).is_some_and(|it| it.intro == old.intro);
        (!is_another).then_some(Stood { list: old, page, text })
    }

    /// How the set outgrew the list, if the list was whole before any of the lacking members came.
    pub fn outgrown(
        &mut self,
        (list, today): (&List, &Comparison),
        timeline: &Timeline,
        part: &Part,
        lacking: &[&Member],
    ) -> Option<Outgrown> {
        let reach = self.reach(timeline);
        let has_none = |index| timeline.before(index).is_some_and(|then| !lacking.iter().any(|it| then.has(it)));
        let added = first(samples(0..reach).find(|&index| has_none(index))?, has_none);
        // It may have lacked another member just then, which it has been given since.
        let was_whole = |index| Some((index, self.was_whole((list, today), timeline, part, index)?));
        let (whole_at, strays) = samples(added..reach).map_while(was_whole).find_map(|it| Some((it.0, it.1?)))?;
        let is_narrowed = part.narrows(&*timeline.before(added)?);
        Some(Outgrown { commit: timeline.commits[added].clone(), strays, is_narrowed, whole_at })
    }

    /// `None` if the list was not on the page just before a commit of its set. If it was whole, how many strays it had.
    fn was_whole(
        &mut self,
        (list, today): (&List, &Comparison),
        timeline: &Timeline,
        part: &Part,
        index: usize,
    ) -> Option<Option<usize>> {
        let (members, stood) = (timeline.before(index)?, self.before(list, &timeline.commits[index])?);
        let then = Comparison::new(stood.list, &members);
        let names = names_in(stood.page, stood.text, stood.list.passages.iter().copied());
        let is_whole = then.held_in(part) > 1 && then.lacking(part, names.iter()).is_empty();
        // One part of a list that has since been split is not that list.
        let left = then.held.iter().filter(|&&index| today.members.has(&members.all[index])).count();
        let is_same = today.held.len() * 4 >= left * 3 && then.held.len() >= then.strays.len() * 2;
        Some((is_whole && is_same && !stood.list.is_open).then_some(then.strays.len()))
    }

    /// Whether the list was also whole before one of its entries joined the set. Chance seldom makes it so twice.
    pub fn was_kept_up(
        &mut self,
        (list, today): (&List, &Comparison),
        timeline: &Timeline,
        part: &Part,
        whole_at: usize,
    ) -> bool {
        let listed = || today.held.iter().map(|&index| &today.members.all[index]).filter(|it| part.takes(it));
        let was_smaller = |index: &usize| timeline.before(*index).is_some_and(|then| !listed().all(|it| then.has(it)));
        let earlier = samples(whole_at..self.reach(timeline)).filter(was_smaller);
        let mut states = earlier.map_while(|index| self.was_whole((list, today), timeline, part, index));
        states.any(|it| it.is_some())
    }

    /// The lacking members that came after a list was written, if it then gave most of its set, with the commit that
    /// added the first.
    pub fn newcomers<'m>(
        &self,
        list: &List,
        timeline: &Timeline,
        held: usize,
        lacking: &[&'m Member],
    ) -> Option<(Vec<&'m Member>, Arc<Commit>)> {
        let line = self.doc.lines().get(self.doc.lines().line_of(list.range().start as usize)).trim();
        let start = timeline.after(self.doc.written(line).filter(|_| self.doc.file.tracked)?)?;
        let then = timeline.before(start)?;
        let (old, new): (Vec<&Member>, Vec<&Member>) = lacking.iter().partition(|it| then.has(it));
        let held = held.min(Comparison::new(list, &then).held.len());
        let has_none = |index| timeline.before(index).is_some_and(|then| !new.iter().any(|it| then.has(it)));
        let added = (held > 2 && old.len() * 2 <= held && !new.is_empty()).then(|| first(start, has_none))?;
        Some((new, timeline.commits[added].clone()))
    }

    /// The commit that took an entry's member out of the set, while the list had that entry.
    pub fn removal(&mut self, list: &List, today: &Members, timeline: &Timeline, entry: &Entry) -> Option<Arc<Commit>> {
        // One word of a phrase is too easily the name of something else.
        let keys = if entry.is_marked { &entry.keys[..] } else { entry.keys.get(..1)? };
        let had_it = |index| timeline.before(index).is_some_and(|then| keys.iter().any(|key| then.find(key).is_some()));
        // A member may have been there for only a few of the set's commits, among them that of the entry's line.
        let line = self.doc.lines().get(self.doc.lines().line_of(entry.range.start as usize)).trim();
        let written = self.doc.written(line).map(|age| timeline.commits.partition_point(|it| it.age < age));
        let likely = written.and_then(|younger| younger.checked_sub(1));
        let seen = likely.into_iter().chain(samples(0..self.reach(timeline))).find(|&index| had_it(index))?;
        let removed = first(seen, had_it);
        let (members, commit) = (timeline.before(removed)?, &timeline.commits[removed]);
        // An entry that gives a member's value is not gone when that value changes.
        let member = &members.all[keys.iter().find_map(|key| members.find(key))?];
        if today.has(member) {
            return None;
        }
        let stood = self.before(list, commit)?.list;
        let then = Comparison::new(stood, &members);
        (stood.keys().any(|key| keys.contains(key)) && then.held.len() >= then.strays.len() * 2).then(|| commit.clone())
    }
}

/// The one of `others` that shares the greatest part of its entries with a list, and at least two.
fn most_like<'o>(list: &List, others: &'o [List]) -> Option<&'o List> {
    let (keys, others): (FxHashSet<&Key>, _) = (list.keys().collect(), list.nearest(others, FARTHEST_MOVE));
    let likeness = |other: &List| {
        let shared = other.entries.iter().filter(|it| it.keys.iter().any(|key| keys.contains(key))).count();
        let is_same = other.intro == list.intro && other.shape == list.shape;
        let is_drawn_alike = (other.shape == Shape::Diagram) == (list.shape == Shape::Diagram);
        let share = shared.min(list.entries.len()) * 100 / list.entries.len().max(other.entries.len());
        (shared > 1 && is_drawn_alike).then_some(share + if is_same { 30 } else { 0 })
    };
    others.iter().filter_map(|other| Some((likeness(other)?, other))).max_by_key(|it| it.0).map(|it| it.1)
}
