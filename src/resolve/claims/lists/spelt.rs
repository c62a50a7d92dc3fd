//! The files in which code may spell out what a page lists.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::list::{Entry, List, Shape};
use crate::{
    resolve::claims::{Engine, doc::Doc, presence::Words},
    role::Zone,
    statement::Scope,
    tree::FileId,
};

/// For one list, this many of the files that hold most of its entries are read, and this many for all.
const FILES_OF_A_LIST: usize = 6;
const MOST_FILES: usize = 400;
const MOST_ENTRIES: usize = 40;

fn spellings(entry: &Entry, page: &str) -> Vec<String> {
    let name = entry.name(page).trim_matches(|c: char| !c.is_alphanumeric());
    let last = name.rsplit(['/', ' ']).next().unwrap_or(name);
    let keys = entry.keys.iter().take(2).map(|it| it.to_string());
    [last.into(), last.to_lowercase()].into_iter().chain(keys).filter(|it: &String| it.is_ascii()).unique().collect()
}

/// Only the project's own guides are followed so far, as a manual's lists are many and are mostly of other things.
pub fn files<'a>(engine: &'a Engine<'a>, pages: &[(&Doc, Vec<List>)]) -> Vec<FileId> {
    let pages = pages.iter().filter(|(doc, _)| doc.scope(Default::default()) >= Scope::Tree);
    let pages = pages.sorted_by_key(|(doc, _)| (!doc.file.role.is_agent_file(), doc.file.path.matches('/').count()));
    let lists = pages.flat_map(|(doc, lists)| {
        let lists = lists.iter().filter(|it| it.shape != Shape::Diagram && !it.is_open);
        lists.map(|list| list.entries.iter().take(MOST_ENTRIES).map(|it| spellings(it, doc.text())).collect())
    });
    let lists: Vec<Vec<Vec<String>>> = lists.collect();
    let (words, inventory) = (Words::find(engine, lists.iter().flatten().flatten()), engine.inventory);
    let spelt = lists.iter().flatten().flatten().unique();
    let holders: FxHashMap<&String, Vec<FileId>> = spelt.map(|it| (it, words.holders(it).collect())).collect();
    let likeliest = |entries: &Vec<Vec<String>>| {
        let mut held = FxHashMap::<FileId, usize>::default();
        for spellings in entries {
            let holders = spellings.iter().map(|it| &holders[it]).kmerge().copied().dedup();
            holders.for_each(|id| *held.entry(id).or_default() += 1);
        }
        held.retain(|id, count| *count > 1 && *count * 3 >= entries.len() * 2 && inventory.tree[*id].zone == Zone::Own);
        // Two words that many files hold lead nowhere.
        let is_telling = entries.len() > 2 || held.len() <= FILES_OF_A_LIST * 3;
        let ranked = held.into_iter().map(|(id, count)| (Reverse(count), inventory.facts(id).mentions.code.len(), id));
        ranked.k_smallest(if is_telling { FILES_OF_A_LIST } else { 0 }).map(|it| it.2)
    };
    lists.iter().flat_map(likeliest).unique().take(MOST_FILES).sorted().collect()
}
