//! The routes of earlier commits. Only the files that have to do with routes are read as they were.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::table::Table;
use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind, routes},
        usage,
    },
    history::{Commit, Step},
    resolve::claims::Engine,
};

/// The routes of no more commits than this are joined.
const MOST_TABLES: usize = 120;
/// Beside the commit that wrote a statement, this many of the newest are tried at which a route had its word, and as
/// many of the rest.
const SIGHTINGS_TRIED: usize = 2;

pub struct Past<'a> {
    engine: &'a Engine<'a>,
    files: BTreeSet<&'a str>,
    /// Those that changed one of the files, newest first.
    commits: Vec<&'a Arc<Commit>>,
    /// For each word, the ages of commits that replaced a file with a route of that word, newest first.
    sightings: FxHashMap<&'a str, BTreeSet<u64>>,
    /// For each word, the old versions of files that had it in a string as a path has, newest first.
    strings: FxHashMap<&'a str, Vec<(&'a str, &'a Step)>>,
    /// By how many of the commits are undone.
    tables: FxHashMap<usize, Arc<Table>>,
}

/// The commit after which a route was no longer served.
pub struct Loss<'a> {
    pub commit: &'a Commit,
    pub before: Arc<Table>,
    pub after: Arc<Table>,
}

pub fn is_routing(it: &Declaration) -> bool {
    matches!(it.kind, Kind::Route | Kind::Mount | Kind::Router)
}

impl<'a> Past<'a> {
    /// `words` are segments of the doubted paths, and `ages` those of the commits that wrote them.
    pub fn new(engine: &'a Engine<'a>, today: &Arc<Table>, words: &[&'a str], ages: &[u64]) -> Self {
        let (history, inventory) = (&engine.history, engine.inventory);
        let routing =
            inventory.tree.iter().filter(|(id, _)| inventory.facts(*id).declarations.all.iter().any(is_routing));
        let mut files: BTreeSet<&str> = routing.map(|(_, file)| file.path.as_str()).collect();
        let in_paths = |(path, step): (&'a str, &'a Step)| -> Vec<(&'a str, (&'a str, &'a Step))> {
            let text = step.old.as_deref().and_then(|blob| history.text(blob)).unwrap_or_default();
            let is_in_a_path =
                |word: &&&str| usage::whole_words(&text, word).any(|at| text[..at].ends_with(['/', '"', '\'']));
            words.iter().filter(is_in_a_path).map(|word| (*word, (path, step))).collect()
        };
        let mut strings: Vec<_> = history.former_holders(words, ages).into_par_iter().flat_map_iter(in_paths).collect();
        strings.sort_by_key(|(_, (_, step))| step.commit.age);
        let served = |&(word, (path, step)): &(&'a str, (&'a str, &'a Step))| {
            let spells = |it: &Declaration| {
                usage::has_word(&it.name, word) || it.value.as_deref().is_some_and(|it| usage::has_word(it, word))
            };
            let declared = history.declarations(path, step.old.as_deref()?)?;
            declared.all.iter().any(|it| is_routing(it) && spells(it)).then_some((word, path, step.commit.age))
        };
        // Only the newest and the oldest sightings are tried, so the versions between them need no parse.
        let of_a_file = |(word, (path, _)): &&(&'a str, (&'a str, &'a Step))| (*word, *path);
        let mut ends: Vec<_> = strings.iter().unique_by(of_a_file).collect();
        ends.extend(strings.iter().rev().unique_by(of_a_file));
        // Most files that spell a path are its clients, and a file that never had routes at either end is one.
        let by_file = strings.iter().map(|it| it.1).into_group_map();
        let has_routes = |path, step: &Step| {
            let declared = step.old.as_deref().and_then(|blob| history.declarations(path, blob));
            declared.is_some_and(|it| it.all.iter().any(is_routing))
        };
        let is_a_server = |(path, steps): &(&&'a str, &Vec<&'a Step>)| {
            files.contains(*path) || has_routes(path, steps[0]) || has_routes(path, steps[steps.len() - 1])
        };
        let servers: BTreeSet<&str> = by_file.par_iter().filter(is_a_server).map(|it| *it.0).collect();
        ends.retain(|(_, (path, _))| servers.contains(path));
        let mut seen: Vec<_> = ends.into_par_iter().filter_map(served).collect();
        // Where the paths of files make the routes, one goes with its file.
        for path in history.changed_paths().into_iter().filter(|path| inventory.tree.file_id(path).is_none()) {
            let named = path.split(['/', '.']).filter_map(|part| Some(words[words.binary_search(&part).ok()?]));
            let step = history.steps(path).next().filter(|_| routes::may_be_by_file(path));
            seen.extend(named.filter_map(|word| Some((word, path, step?.commit.age))));
        }
        let mut sightings = FxHashMap::<_, BTreeSet<_>>::default();
        for (word, path, age) in seen {
            files.insert(path);
            sightings.entry(word).or_default().insert(age);
        }
        let by_path = today.routes.iter().filter_map(|it| inventory.tree.file_id(&it.file));
        files.extend(by_path.map(|id| inventory.path(id)));
        let steps = files.iter().flat_map(|path| history.steps(path));
        let commits =
            steps.map(|step| &step.commit).sorted_by_key(|it| it.age).dedup_by(|a, b| a.age == b.age).collect();
        let strings = strings.into_iter().into_group_map().into_iter().collect();
        Self { engine, files, commits, sightings, strings, tables: [(0, today.clone())].into_iter().collect() }
    }

    /// The routes as they were before the newest `undone` commits.
    fn table(&mut self, undone: usize) -> Option<Arc<Table>> {
        if self.tables.len() >= MOST_TABLES || self.tables.contains_key(&undone) {
            return self.tables.get(&undone).cloned();
        }
        let (history, age) = (&self.engine.history, self.commits[undone - 1].age + 1);
        let then = |&path: &&'a str| {
            let old = history.replacement(path, age)?.old.as_deref();
            Some((path, old.and_then(|blob| history.declarations(path, blob))))
        };
        let changed: BTreeMap<&str, Option<Arc<Declarations>>> = self.files.par_iter().filter_map(then).collect();
        let mut files = self.engine.declared().all_files();
        files.retain(|(path, _)| !changed.contains_key(path));
        files.extend(changed.iter().filter_map(|(path, declared)| Some((*path, declared.as_deref()?))));
        let table = Arc::new(Table::new(&routes::joined(&files)));
        self.tables.insert(undone, table.clone());
        Some(table)
    }

    /// The last commit that took a string out of a source file, and that file.
    pub fn unspelled(&self, word: &str, spells: impl Fn(&str) -> bool) -> Option<(&'a str, &'a Commit)> {
        let history = &self.engine.history;
        let had_it = |step: &Step| step.old.as_deref().and_then(|it| history.text(it)).is_some_and(|it| spells(&it));
        let (path, seen) =
            self.strings.get(word)?.iter().find(|(path, step)| usage::is_source(path) && had_it(step))?;
        let steps: Vec<&Step> = history.steps(path).take_while(|it| it.commit.age <= seen.commit.age).collect();
        Some((path, &steps.get(steps.partition_point(|step| !had_it(step)))?.commit))
    }

    /// When the routes last bore a statement out, which today's do not.
    pub fn loss(&mut self, word: &str, written: Option<u64>, holds: impl Fn(&Table) -> bool) -> Option<Loss<'a>> {
        let all: Vec<u64> = self.sightings.get(word).into_iter().flatten().map(|age| age + 1).collect();
        // A route that only moved keeps its word, so the newest that had it need not be the ones.
        let spread = all.iter().rev().step_by(all.len().div_ceil(SIGHTINGS_TRIED).max(1));
        let sightings = all.iter().take(SIGHTINGS_TRIED).chain(spread).copied();
        let undone = |age: u64| self.commits.partition_point(|it| it.age < age);
        let tried: Vec<usize> = written.into_iter().chain(sightings).map(undone).collect();
        let mut held = tried.into_iter().find(|&undone| self.table(undone).is_some_and(|it| holds(&it)))?;
        // Steps of whole powers of two make every search ask for the same few tables.
        let mut lacked = 0;
        for step in (0..=held.checked_ilog2()?).rev().map(|power| 1usize << power) {
            if lacked + step < held {
                let middle = lacked + step;
                if holds(&*self.table(middle)?) { held = middle } else { lacked = middle }
            }
        }
        Some(Loss { commit: self.commits[lacked], before: self.table(held)?, after: self.table(lacked)? })
    }
}
