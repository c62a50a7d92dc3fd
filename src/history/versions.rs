//! One file's contents over time, through its renames.

use std::sync::{Arc, Mutex, OnceLock};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Commit, History, locked, pending::ON_DISK};
use crate::{extract::declarations::Declarations, lock::memoized, paths, text::hash};

const VERSIONS_SEARCHED: usize = 24;

struct Version<'a> {
    commit: Option<Arc<Commit>>,
    path: &'a str,
    blob: &'a str,
}

pub struct Versions<'a> {
    history: &'a History<'a>,
    /// Newest first. The last has no commit if the file is older than the history that was read.
    list: Vec<Version<'a>>,
    /// The file's earlier paths, each with the commit that moved it away, newest first.
    pub former: Vec<(Arc<Commit>, &'a str)>,
    current: OnceLock<Option<Arc<str>>>,
    lines: Mutex<FxHashMap<usize, FxHashSet<u64>>>,
}

impl History<'_> {
    pub fn versions<'a>(&'a self, path: &'a str) -> Versions<'a> {
        let mut versions = Versions {
            history: self,
            list: Vec::new(),
            former: Vec::new(),
            current: OnceLock::new(),
            lines: Mutex::default(),
        };
        let (mut path, mut before, mut oldest) = (path, None, None);
        loop {
            let mut source = None;
            for step in self.steps(path).filter(|step| before.is_none_or(|age| step.commit.age > age)) {
                versions.list.extend(step.new.as_deref().map(|blob| Version {
                    commit: Some(step.commit.clone()),
                    path,
                    blob,
                }));
                oldest = step.old.as_deref();
                if let (None, Some(blob)) = (&step.old, &step.new) {
                    let deleted = || step.commit.deleted.iter();
                    let mut namesakes = deleted().filter(|(old, _)| paths::name(old) == paths::name(path));
                    let only_namesake = namesakes.next().filter(|_| namesakes.next().is_none());
                    source = deleted().find(|(_, old)| *old == blob).or(only_namesake).map(|it| (step, it));
                    break;
                }
            }
            let Some((step, (former, blob))) = source else { break };
            versions.former.push((step.commit.clone(), former));
            (path, before, oldest) = (former, Some(step.commit.age), Some(&**blob));
        }
        let unchanged = versions.list.is_empty() && self.tree.file_id(path).is_some_and(|id| self.tree[id].tracked);
        versions.list.extend(oldest.or(unchanged.then_some(ON_DISK)).map(|blob| Version { commit: None, path, blob }));
        versions
    }
}

/// Each line that holds the word, with the first of the deeper lines that continue it.
fn lines_with<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = &'t str> {
    const MOST_CONTINUED: usize = 12;
    let (bytes, mut end) = (text.as_bytes(), 0);
    let indent = |line: &str| line.len() - line.trim_start().len();
    let starts = std::iter::from_fn(move || {
        let at = end + memchr::memmem::find(bytes.get(end..)?, word.as_bytes())?;
        end = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |it| at + it) + 1;
        Some(memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |it| it + 1))
    });
    starts.flat_map(move |start| {
        let mut lines = text[start..].lines();
        let first = lines.next().unwrap_or_default();
        let deeper = lines.take(MOST_CONTINUED).take_while(move |it| indent(it) > indent(first));
        [first].into_iter().chain(deeper).map(str::trim)
    })
}

impl Versions<'_> {
    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// The commit that made a version.
    pub fn commit(&self, index: usize) -> Option<&Arc<Commit>> {
        self.list.get(index)?.commit.as_ref()
    }

    pub fn text(&self, index: usize) -> Option<Arc<str>> {
        match *self.list.get(index)? {
            Version { path, blob: ON_DISK, .. } => {
                self.current.get_or_init(|| self.history.text_or_current(path, ON_DISK)).clone()
            }
            Version { blob, .. } => self.history.text(blob),
        }
    }

    pub fn declarations(&self, index: usize) -> Option<Arc<Declarations>> {
        let Version { path, blob, .. } = self.list.get(index)?;
        self.history.declarations(path, blob)
    }

    /// The version that stood once the commit of this age was made.
    pub fn index_at(&self, age: u64) -> usize {
        self.list.partition_point(|version| version.commit.as_ref().is_some_and(|commit| commit.age < age))
    }

    /// Whether a version had this line, apart from the space around it.
    pub fn has_line(&self, index: usize, line: &str) -> bool {
        let lines = || self.text(index).unwrap_or_default().lines().map(|line| hash(line.trim())).collect();
        locked(&self.lines).entry(index).or_insert_with(lines).contains(&hash(line.trim()))
    }

    /// The oldest of the newest versions for which `holds` is true, found by halving.
    pub fn since(&self, holds: impl Fn(&str) -> bool) -> Option<usize> {
        self.run_below(self.count(), holds).checked_sub(1)
    }

    /// How many of the newest `end` versions it is true for, if it is true for a run from the newest.
    pub fn run_below(&self, end: usize, holds: impl Fn(&str) -> bool) -> usize {
        Self::run_by_index(end, |index| self.text(index).is_some_and(|text| holds(&text)))
    }

    /// The same, for a test that need not read each version's text.
    pub fn run_by_index(end: usize, holds: impl Fn(usize) -> bool) -> usize {
        (0..end).collect::<Vec<_>>().partition_point(|&index| holds(index))
    }

    /// The newest version for which `holds` is true, among a spread of them.
    pub fn last_with(&self, holds: impl Fn(&str) -> bool) -> Option<usize> {
        let seen = self.spread(0).find(|&index| self.text(index).is_some_and(|text| holds(&text)))?;
        Some(self.run_below(seen, |text| !holds(text)))
    }

    /// That version, with the commit after which `holds` was false.
    pub fn ended(&self, holds: impl Fn(&str) -> bool) -> Option<(usize, &Arc<Commit>)> {
        let last = self.last_with(holds)?;
        Some((last, self.commit(last.checked_sub(1)?)?))
    }

    /// The last version whose declarations satisfy `holds`, which today's do not, with the commit that replaced it.
    /// The version that stood at the age `likely` is tried first. Only versions that hold `word` are parsed.
    pub fn declared_until(
        &self,
        likely: Option<u64>,
        word: &str,
        holds: impl Fn(&Declarations) -> bool,
    ) -> Option<(usize, &Arc<Commit>)> {
        let held = |index: usize| {
            self.text(index).is_some_and(|text| text.contains(word))
                && self.declarations(index).is_some_and(|declared| holds(&declared))
        };
        // What is declared under a word changes with the lines that hold it, so one version stands for its like.
        let lines = |index: usize| hash(lines_with(&self.text(index).unwrap_or_default(), word).collect::<String>());
        let unlike =
            || [0].into_iter().chain(self.spread(1)).unique_by(|&index| lines(index)).skip(1).find(|&it| held(it));
        let seen = likely.map(|age| self.index_at(age)).filter(|&index| held(index)).or_else(unlike)?;
        // So halving needs few parses to find the likely place, and two to confirm it.
        let known = Mutex::new(FxHashMap::from_iter([(lines(0), false), (lines(seen), true)]));
        let likely = self.last_from(seen, |index| memoized(&known, &lines(index), || held(index)));
        likely.filter(|&(last, _)| held(last) && !held(last - 1)).or_else(|| self.last_from(seen, held))
    }

    /// The last version for which `held` is true, with the commit that replaced it. It is looked for from the version
    /// that stood at the age `likely`, and only if `is_searched` from a spread of the others.
    pub fn until(
        &self,
        likely: Option<u64>,
        is_searched: bool,
        held: impl Fn(usize) -> bool,
    ) -> Option<(usize, &Arc<Commit>)> {
        let spread = self.spread(1).filter(|_| is_searched);
        let seen = likely.map(|age| self.index_at(age)).into_iter().chain(spread).find(|&index| held(index))?;
        self.last_from(seen, held)
    }

    fn spread(&self, first: usize) -> impl Iterator<Item = usize> + use<> {
        (first..self.count()).step_by(self.count().div_ceil(VERSIONS_SEARCHED).max(1))
    }

    fn last_from(&self, seen: usize, held: impl Fn(usize) -> bool) -> Option<(usize, &Arc<Commit>)> {
        let last = (0..seen).collect::<Vec<_>>().partition_point(|&index| !held(index));
        Some((last, self.commit(last.checked_sub(1)?)?))
    }

    /// The age of the commit that made a version; the greatest for one older than the history that was read.
    pub fn age(&self, index: usize) -> u64 {
        self.commit(index).map_or(u64::MAX, |commit| commit.age)
    }
}
