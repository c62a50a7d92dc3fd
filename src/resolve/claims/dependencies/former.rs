//! What the project once depended on. Any word of a page may name such a thing, so these are read first.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::known::{self, Key, LIBRARIES};
use crate::{
    extract::declarations::{Declaration, Declarations, Kind, files},
    history::{Commit, Step},
    paths,
    resolve::claims::Engine,
    role::{self, Zone},
    tree::Entry,
};

/// About this many old versions of manifests are read. Past it, a package that came and soon went may be missed.
const VERSIONS_READ: usize = 300;

pub struct Former<'a> {
    engine: &'a Engine<'a>,
    /// The files that had each package, with the newest change that is known to have replaced such a version.
    sightings: FxHashMap<Key, FxHashMap<&'a str, &'a Step>>,
    services: FxHashMap<Key, Dropped>,
}

#[derive(Clone)]
pub struct Dropped {
    /// As its manifest spelt it.
    pub name: String,
    pub path: String,
    pub commit: Arc<Commit>,
    pub how: How,
    /// What the same commit added to that file.
    pub added: Vec<String>,
}

/// What the commit took away. An earlier one here says more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum How {
    /// Its entry in a manifest.
    Unlisted,
    /// Its own settings file.
    Unset,
    /// The last code that used it.
    Unused,
    /// The step of CI or the hook that ran it, where no manifest had it.
    NotRun,
}

pub fn packages(declared: &Declarations) -> impl Iterator<Item = &Declaration> {
    declared.of_kind(Kind::Dependency).filter(|it| !matches!(it.owner.as_str(), "self" | "runtime"))
}

impl<'a> Former<'a> {
    pub fn new(engine: &'a Engine<'a>) -> Self {
        let history = &engine.history;
        let is_read = |path: &&str| files::lists_dependencies(path) && role::zone_of(path) == Zone::Own;
        let manifests = history.changed_paths().into_iter().filter(is_read);
        let manifests: Vec<(&str, Vec<&Step>)> =
            manifests.map(|path| (path, history.steps(path).filter(|it| it.old.is_some()).collect())).collect();
        // Counted from the oldest in strides that double, so that a new commit leaves most of them cached.
        let stride = manifests.iter().map(|it| it.1.len()).sum::<usize>().div_ceil(VERSIONS_READ).next_power_of_two();
        let versions = manifests.par_iter().flat_map_iter(|(path, steps)| {
            let spread = steps.iter().rev().skip(stride / 2).step_by(stride);
            let spread = spread.chain(steps.first()).dedup_by(|a, b| a.commit.age == b.commit.age);
            history.before_losses(spread.copied()).into_iter().map(|step| (*path, step))
        });
        let read =
            |(path, step): (&'a str, &'a Step)| Some((path, step, history.declarations(path, step.old.as_deref()?)?));
        let versions: Vec<_> = versions.collect::<Vec<_>>().into_par_iter().filter_map(read).collect();
        let mut by_name = FxHashMap::<&str, FxHashMap<_, _>>::default();
        for (path, step, declared) in &versions {
            packages(declared).for_each(|it| _ = by_name.entry(&it.name).or_default().insert(*path, *step));
        }
        let mut sightings = FxHashMap::<_, FxHashMap<_, _>>::default();
        for (name, seen) in by_name.into_iter().sorted_by_key(|(name, _)| *name) {
            known::keys(name).into_iter().for_each(|key| sightings.entry(key).or_default().extend(&seen));
        }
        Self { engine, sightings, services: services(engine) }
    }

    pub fn has(&self, key: &str) -> bool {
        self.sightings.contains_key(key) || self.services.contains_key(key)
    }

    pub fn service(&self, key: &str) -> Option<&Dropped> {
        self.services.get(key)
    }

    /// The last commit that deleted a file named after a famous tool, as its settings are.
    pub fn unset(&self, key: &str) -> Option<Dropped> {
        let history = &self.engine.history;
        let is_its = |path: &&str| {
            let name = paths::name(path);
            let first = name.trim_start_matches('.').split('.').next().unwrap_or_default();
            known::key(first.strip_suffix("rc").unwrap_or(first)) == key
                && (name.starts_with('.') || name.contains(".config.") || !path.contains('/') && files::reads(path))
                && role::zone_of(path) == Zone::Own
        };
        let removal = history.removal(history.deletions().map(|it| it.0).find(is_its)?)?;
        let (name, path, commit) = (key.into(), removal.path, removal.commit);
        Some(Dropped { name, path, commit, how: How::Unset, added: Vec::new() })
    }

    /// The last commit that took the package out of a file.
    pub fn dropped(&self, key: &str) -> Option<Dropped> {
        let all = self.sightings.get(key)?.iter().filter_map(|(path, step)| self.dropped_from(key, path, step));
        let all: Vec<Dropped> = all.sorted_by_key(|it| (it.commit.age, it.how, it.path.clone())).collect();
        let (last, how) = (all.first()?, all.iter().map(|it| it.how).min()?);
        let added = all.iter().filter(|it| it.commit.age == last.commit.age).flat_map(|it| it.added.clone());
        Some(Dropped { how, added: added.unique().collect(), ..last.clone() })
    }

    fn dropped_from(&self, key: &str, path: &str, seen: &Step) -> Option<Dropped> {
        let history = &self.engine.history;
        let read =
            |blob: &Option<Box<str>>| blob.as_deref().and_then(|it| history.declarations(path, it)).unwrap_or_default();
        let is_it = |it: &&Declaration| known::keys(&it.name).iter().any(|it| it == key);
        let steps: Vec<&Step> = history.steps(path).take_while(|it| it.commit.age <= seen.commit.age).collect();
        let step = steps.get(steps.partition_point(|step| !packages(&read(&step.old)).any(|it| is_it(&it))))?;
        let (before, after) = (read(&step.old), read(&step.new));
        let old = packages(&before).filter(is_it).min_by_key(|it| it.name.len())?;
        let added = packages(&after).filter(|it| packages(&before).all(|old| old.name != it.name));
        let dropped = Dropped {
            name: old.name.to_string(),
            path: path.into(),
            commit: step.commit.clone(),
            how: if old.owner == "tool" && !path.contains("pre-commit") { How::NotRun } else { How::Unlisted },
            added: added.map(|it| it.name.to_string()).collect(),
        };
        (!after.is_open(Kind::Dependency) && !packages(&after).any(|it| is_it(&it))).then_some(dropped)
    }
}

/// The services whose files were all deleted.
fn services(engine: &Engine) -> FxHashMap<Key, Dropped> {
    let is_here = |path: &String| engine.inventory.tree.lookup(path) != Entry::Missing;
    let (kept, gone): (Vec<_>, Vec<_>) = LIBRARIES.services.iter().partition(|(_, paths)| paths.iter().any(is_here));
    let dropped = gone.into_iter().filter_map(|(name, paths)| {
        let removal = paths.iter().filter_map(|it| engine.history.removal(it)).min_by_key(|it| it.commit.age)?;
        let added = kept.iter().map(|(name, _)| name.to_string()).collect();
        let dropped =
            Dropped { name: name.clone(), path: removal.path, commit: removal.commit, how: How::Unset, added };
        Some((known::key(name), dropped))
    });
    dropped.collect()
}
