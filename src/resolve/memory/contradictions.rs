//! Statements about one thing, across memory and instructions, and which of two that disagree is the newer.

use std::{collections::BTreeMap, ops::Range};

use jiff::{SignedDuration, Timestamp};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    age::Ages,
    statements::{ALWAYS, NEVER, Statement, agree, statements},
    words::{prose_lines, words},
};
use crate::{
    discover::memory::date_in, history::History, inventory::Inventory, role::Role, scrub, session::Session,
    tree::FileId,
};

/// With more values than this, a "thing" is a field that every entry fills in for itself.
const MOST_VALUES: usize = 3;
/// A statement is compared with this many newer ones at most.
const MOST_PLACES: usize = 32;
/// Files that one copy or checkout wrote differ by this much, in no telling order.
const ONE_WRITING: SignedDuration = SignedDuration::from_secs(10);
/// Two pages that disagree on this many things are one template filled in twice.
const TEMPLATE_CLASHES: usize = 4;

#[derive(Clone)]
pub struct Side {
    pub file: FileId,
    pub line: u32,
    pub subject: String,
}

pub struct Contradiction {
    pub older: Side,
    pub newer: Side,
    /// The older one's sentence, scrubbed and without its markup.
    pub sentence: String,
    /// The newer one's line.
    pub says: String,
    /// False where nothing tells which came later.
    pub is_settled: bool,
    /// One says to do what the other says not to.
    pub is_reversal: bool,
}

struct Said<'a> {
    statement: Statement,
    file: FileId,
    /// Its store's place in the list, or `None` for the project's instructions.
    store: Option<usize>,
    is_prose: bool,
    line: u32,
    text: &'a str,
    /// The statement's bytes in `text`.
    span: Range<usize>,
    heading: &'a str,
}

impl Said<'_> {
    fn side(&self) -> Side {
        Side { file: self.file, line: self.line, subject: self.statement.subject.clone() }
    }

    fn sentence(&self) -> String {
        // A part of a line may have lost the sign by which a secret is known.
        let (whole, part) = (scrub::quote(self.text), &self.text[self.span.clone()]);
        (if whole.contains(part) { part } else { &whole }).replace('`', "").replace("**", "")
    }

    fn written_date(&self) -> Option<jiff::civil::Date> {
        date_in(self.text).or_else(|| date_in(self.heading))
    }
}

/// The contradictions, and the statements that are in none as the older side.
pub fn find(session: &Session, inventory: &Inventory) -> (Vec<Contradiction>, Vec<Side>) {
    let said: Vec<Said> = pages(inventory).into_par_iter().flat_map_iter(|page| read(inventory, page)).collect();
    let mut by_topic: BTreeMap<u64, Vec<&Said>> = BTreeMap::new();
    said.iter().for_each(|it| by_topic.entry(it.statement.topic).or_default().push(it));
    let history = History::new(session, &inventory.tree);
    let (mut found, mut ages) = (Vec::new(), FxHashMap::default());
    for group in by_topic.values().filter(|group| is_disputed(group)) {
        let mut age = |it: &Said| {
            let ages = ages.entry(it.file).or_insert_with(|| Ages::new(inventory, &history, it.file));
            ages.of(it.line, it.text, it.written_date())
        };
        let mut aged: Vec<(Timestamp, &Said)> = group.iter().map(|&it| (age(it), it)).collect();
        aged.sort_by_key(|(age, it)| (*age, it.file, it.line));
        // The last word in each store, and under each heading of prose, is all that the others are held against.
        let mut seen = FxHashSet::default();
        let is_last = |&at: &usize| seen.insert((aged[at].1.store, aged[at].1.is_prose.then_some(aged[at].1.heading)));
        let latest: Vec<usize> = (0..aged.len()).rev().filter(is_last).take(MOST_PLACES).collect();
        for (at, &(age, older)) in aged.iter().enumerate() {
            let later = latest
                .iter()
                .copied()
                .filter(|&later| later > at && are_read_together(inventory, older, aged[later].1));
            let Some((then, newer)) = later.max().map(|later| aged[later]) else { continue };
            if !agree(&older.statement.value, &newer.statement.value) {
                let is_settled = then.duration_since(age) > ONE_WRITING || older.file == newer.file;
                found.push(Contradiction {
                    older: older.side(),
                    newer: newer.side(),
                    sentence: older.sentence(),
                    says: newer.text.into(),
                    is_settled,
                    is_reversal: [ALWAYS, NEVER].contains(&&*older.statement.value),
                });
            }
        }
    }
    let mut clashes: FxHashMap<(FileId, FileId), usize> = FxHashMap::default();
    found.iter().for_each(|it| *clashes.entry((it.older.file, it.newer.file)).or_default() += 1);
    found.retain(|it| it.older.file == it.newer.file || clashes[&(it.older.file, it.newer.file)] < TEMPLATE_CLASHES);
    found.sort_by_key(|it| (it.older.file, it.older.line, it.newer.file, it.newer.line));
    found.dedup_by_key(|it| (it.older.file, it.older.line));
    let is_unanimous = |group: &&Vec<&Said>| {
        group.len() > 1 && group.iter().all(|it| agree(&it.statement.value, &group[0].statement.value))
    };
    (found, by_topic.values().filter(is_unanimous).flatten().map(|it| it.side()).collect())
}

/// Each page with its store and whether it is prose. Nested and personal instructions override on purpose.
fn pages(inventory: &Inventory) -> Vec<(FileId, Option<usize>, bool)> {
    let mut pages = Vec::new();
    for (at, store) in inventory.memory.all.iter().enumerate() {
        pages.extend(store.entries.iter().map(|(file, _)| (*file, Some(at), false)));
        pages.extend(store.prose.iter().chain(&store.index).map(|file| (*file, Some(at), true)));
    }
    let loaded = inventory.agents.all.iter().flat_map(|agent| &agent.always_loaded).map(|loaded| loaded.file);
    let is_shared =
        |file: &crate::tree::File| !file.outside && !file.path.contains(".local.") && !file.path.contains(".override.");
    let instructions =
        loaded.filter(|&id| inventory.tree[id].role == Role::Instruction && is_shared(&inventory.tree[id]));
    pages.extend(instructions.filter(|&id| inventory.page(id).is_some()).map(|file| (file, None, false)));
    pages.sort_unstable();
    pages.dedup_by_key(|page| page.0);
    pages
}

fn read(inventory: &Inventory, (file, store, is_prose): (FileId, Option<usize>, bool)) -> Vec<Said<'_>> {
    let mut said = Vec::new();
    for line in prose_lines(inventory, file) {
        let (text, heading) = (line.text, line.heading);
        for (statement, words) in statements(&words(text)) {
            let span = words[0].range(text).start..words[words.len() - 1].range(text).end;
            said.push(Said { statement, file, store, is_prose, line: line.number, text, span, heading });
        }
    }
    if !is_prose {
        // A page that itself gives a thing several values is listing them.
        let last: FxHashMap<u64, &Said> = said.iter().map(|it| (it.statement.topic, it)).collect();
        let listed = said.iter().filter(|it| last[&it.statement.topic].statement.value != it.statement.value);
        let listed: FxHashSet<u64> = listed.map(|it| it.statement.topic).collect();
        said.retain(|it| !listed.contains(&it.statement.topic));
    }
    said
}

fn is_disputed(group: &[&Said]) -> bool {
    let values: FxHashSet<&str> = group.iter().map(|it| it.statement.value.as_str()).collect();
    (2..=MOST_VALUES).contains(&values.len())
}

fn are_read_together(inventory: &Inventory, one: &Said, two: &Said) -> bool {
    let is_foreign = |it: &Said| it.store.is_some_and(|store| inventory.memory.all[store].foreign);
    match (one.store, two.store) {
        // Under different headings of one page, the same words are about different things.
        _ if one.file == two.file => {
            one.is_prose && one.line != two.line && (one.heading == two.heading || two.written_date().is_some())
        }
        (one, two) if one == two => true,
        (None, _) | (_, None) => !is_foreign(one) && !is_foreign(two),
        _ => false,
    }
}
