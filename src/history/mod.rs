//! What git remembers: read once for a session, and only when a claim needs it.

mod branches;
mod cached;
mod contents;
mod folders;
mod log;
mod moves;
mod names;
mod pending;
mod snapshots;
mod versions;

use std::{
    ops::Bound,
    sync::{Arc, Mutex, OnceLock},
};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::log::Log;
pub use self::{
    folders::FolderHistory,
    log::{Commit, Step},
    moves::{Fate, Removal},
    names::{NameRemoval, Sought},
    versions::Versions,
};
use crate::{
    cache::Key,
    extract::{Facts, declarations::Declarations, mentions::Word},
    git::Git,
    lock::{Once, locked},
    paths::Suffixes,
    role::Zone,
    session::Session,
    tree::{Source, Tree},
};

/// Past this many, exact paths are no cheaper to search for than all.
const MAX_DEEP_PATHS: usize = 400;

/// What does not depend on the tree being audited, so that many trees share it.
#[derive(Default)]
struct HistoryStore {
    recent: OnceLock<Log>,
    removed: OnceLock<Suffixes<String>>,
    /// The log of older commits that answered for each path.
    deep: Mutex<FxHashMap<String, Arc<Log>>>,
    texts: Once<Box<str>, Option<Arc<str>>>,
    renames: Mutex<FxHashMap<String, Arc<moves::Renames>>>,
    old_words: Once<Key, Arc<[Word]>>,
    declarations: Once<Key, Option<Arc<Declarations>>>,
    refs: OnceLock<Vec<String>>,
    has_all_branches: OnceLock<bool>,
    others: OnceLock<branches::Others>,
}

/// The history that leads to one tree. With no git, it is empty.
pub struct History<'a> {
    session: &'a Session,
    tree: &'a Tree,
    store: Arc<HistoryStore>,
    /// The facts of the tree's files, if the caller has them.
    today: &'a [Arc<Facts>],
    on_disk: Once<Key, Option<Arc<Declarations>>>,
    /// The age of the audited commit; younger ones are not its history.
    start: OnceLock<u64>,
    pending: OnceLock<Log>,
    removed_pending: OnceLock<Suffixes<String>>,
    deep: OnceLock<Vec<Arc<Log>>>,
    /// For each path of the pending and the recent log, in their order.
    searched_zones: OnceLock<Vec<Option<Zone>>>,
    /// Each file of a folder that moved asks after the folder.
    folder_removals: Mutex<FxHashMap<String, Option<Removal>>>,
}

impl<'a> History<'a> {
    pub fn new(session: &'a Session, tree: &'a Tree) -> Self {
        Self {
            session,
            tree,
            store: session.cache.in_memory(),
            today: &[],
            on_disk: Once::default(),
            start: OnceLock::new(),
            pending: OnceLock::new(),
            removed_pending: OnceLock::new(),
            deep: OnceLock::new(),
            searched_zones: OnceLock::new(),
            folder_removals: Mutex::default(),
        }
    }

    /// Spares a second parse of the newest version of each file.
    pub fn with_facts(self, today: &'a [Arc<Facts>]) -> Self {
        Self { today, ..self }
    }

    fn git(&self) -> Option<&'a Git> {
        self.session.git.as_deref().filter(|git| git.head.is_some())
    }

    fn window(&self) -> u64 {
        self.session.settings.threshold("history_commits") as u64
    }

    /// Why history may lack the proof of something, if it may.
    pub fn gap(&self) -> Option<&'static str> {
        match self.git() {
            None => Some("there is no git history"),
            Some(git) if git.shallow => Some("this clone is shallow (`git fetch --unshallow` completes it)"),
            Some(_) if self.recent().commits.is_empty() => Some("git could not read the history"),
            Some(_) => None,
        }
    }

    fn recent(&self) -> &Log {
        self.store.recent.get_or_init(|| {
            let raw = self.git().map(|git| cached::recent(self.session, git, self.window() as usize));
            Log::parse(&raw.unwrap_or_default(), |place, _| place + 1)
        })
    }

    fn start(&self) -> u64 {
        *self.start.get_or_init(|| match &self.tree.source {
            Source::Commit(id) => self.recent().commits.iter().find(|it| it.id == *id).map_or(u64::MAX, |it| it.age),
            _ => 0,
        })
    }

    /// The age of the newest commit that was made by this time.
    pub fn age_at(&self, time: jiff::Timestamp) -> u64 {
        self.recent().commits.iter().find(|commit| commit.time <= time).map_or(u64::MAX, |commit| commit.age)
    }

    /// Each path that a recent commit deleted, with that commit's age, newest first.
    pub fn deletions(&self) -> impl Iterator<Item = (&str, u64)> {
        self.recent().commits.iter().flat_map(|commit| commit.deleted.keys().map(|path| (path.as_str(), commit.age)))
    }

    /// Adds what happened to these paths before the recent commits. Only the first call counts.
    pub fn deepen(&self, paths: impl FnOnce() -> Vec<String>) {
        let Some(oldest) = self.recent().commits.last().filter(|oldest| oldest.age >= self.window()) else { return };
        self.deep.get_or_init(|| {
            let mut paths = paths();
            paths.sort();
            paths.dedup();
            paths.truncate(MAX_DEEP_PATHS);
            let mut known = locked(&self.store.deep);
            let new: Vec<&str> = paths.iter().map(String::as_str).filter(|it| !known.contains_key(*it)).collect();
            if let Some(git) = self.git().filter(|_| !new.is_empty()) {
                let raw = cached::older(self.session, git, &self.recent().commits, &new);
                let age =
                    |_, time: jiff::Timestamp| oldest.age + 1 + oldest.time.as_second().abs_diff(time.as_second());
                let log = Arc::new(Log::parse(&raw, age));
                known.extend(new.iter().map(|path| (path.to_string(), log.clone())));
            }
            let mut logs: Vec<Arc<Log>> = Vec::new();
            for log in paths.iter().map(|path| &known[path]) {
                if !logs.iter().any(|it| Arc::ptr_eq(it, log)) {
                    logs.push(log.clone());
                }
            }
            logs
        });
    }

    fn layers(&self) -> impl Iterator<Item = &Log> {
        let pending = self.pending.get_or_init(|| self.git().map(|_| pending::log(self.tree)).unwrap_or_default());
        [pending, self.recent()].into_iter().chain(self.deep.get().into_iter().flatten().map(|log| &**log))
    }

    fn visible<'s>(&self, steps: &'s [Step]) -> &'s [Step] {
        let start = self.start();
        &steps[steps.partition_point(|step| step.commit.age < start)..]
    }

    /// The changes to one path, newest first.
    pub fn steps(&self, path: &str) -> impl Iterator<Item = &Step> {
        self.layers().filter_map(move |log| log.steps.get(path)).flat_map(|steps| self.visible(steps))
    }

    /// Each path that was ever below a folder, with its changes. A path may come more than once.
    fn steps_below(&self, folder: &str) -> impl Iterator<Item = (&str, &[Step])> {
        // `0` is the character after `/`.
        let range = match folder {
            "" => (Bound::Unbounded, Bound::Unbounded),
            _ => (Bound::Included(format!("{folder}/")), Bound::Excluded(format!("{folder}0"))),
        };
        let paths = self.layers().flat_map(move |log| log.steps.range(range.clone()));
        paths.map(|(path, steps)| (path.as_str(), self.visible(steps)))
    }

    /// How many commits changed something below a folder.
    pub fn commits_below(&self, folder: &str) -> usize {
        self.steps_below(folder).flat_map(|(_, steps)| steps).map(|step| step.commit.age).unique().count()
    }

    /// Each path that was ever below a folder.
    pub fn paths_below(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.steps_below(folder).map(|(path, _)| path).collect::<std::collections::BTreeSet<_>>().into_iter()
    }
}
