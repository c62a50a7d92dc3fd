//! A set over time. A version is read only when it is asked for.

use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Contents, Members, Set, spelt};
use crate::{
    extract::{
        declarations::{Declarations, Kind},
        series::Series,
    },
    history::{Commit, FolderHistory, Versions},
    lock::memoized,
    paths,
    resolve::claims::Engine,
    role::{self, Zone},
};

/// No more old files than this are parsed for one state of a set.
const MOST_PARSED: usize = 150;

enum Source<'a> {
    Folder(FolderHistory<'a>),
    /// Each file with what it declares today, and the deleted files that may have had members.
    Files(Vec<(Versions<'a>, &'a Declarations)>, Vec<&'a str>),
    Series(Versions<'a>, Arc<Series>),
}

pub struct Timeline<'a> {
    engine: &'a Engine<'a>,
    set: Set<'a>,
    source: Source<'a>,
    /// Those that may have changed the set, newest first.
    pub commits: Vec<Arc<Commit>>,
    read: Mutex<FxHashMap<usize, Option<Arc<Members>>>>,
}

fn commits_of<'v>(versions: &'v Versions) -> impl Iterator<Item = Arc<Commit>> + 'v {
    (0..versions.count()).filter_map(|index| versions.commit(index)).cloned()
}

/// The files that went from a set's folder, and were like those that declare its members.
fn deleted<'a>(engine: &'a Engine<'a>, set: &Set<'a>, kept: &[&str], former: &FxHashSet<&str>) -> Vec<&'a str> {
    let (folders, extensions): (FxHashSet<&str>, FxHashSet<&str>) =
        kept.iter().map(|it| (paths::parent(it), paths::extension(it))).unzip();
    let is_alike = |path: &&str| {
        let is_a_test = || set.kind() == Some(Kind::Test) && role::zone_of(path) == Zone::Test;
        extensions.contains(paths::extension(path)) && (folders.contains(paths::parent(path)) || is_a_test())
    };
    let is_gone = |path: &&str| engine.inventory.tree.file_id(path).is_none() && !former.contains(path);
    engine.history.paths_below(set.place()).filter(is_gone).filter(is_alike).filter(|it| set.reads(it)).collect()
}

impl<'a> Timeline<'a> {
    pub fn new(engine: &'a Engine<'a>, set: &Set<'a>) -> Self {
        let history = &engine.history;
        let (source, mut commits): (_, Vec<Arc<Commit>>) = match set {
            Set::Folder(path, _) => {
                let mut folder = history.folder(path);
                let commits = std::mem::take(&mut folder.commits);
                (Source::Folder(folder), commits)
            }
            Set::Declared { .. } => {
                let (paths, files): (Vec<&str>, Vec<(Versions, &Declarations)>) = (set.files(engine).into_iter())
                    .map(|file| (engine.inventory.path(file), engine.declared().of_file(file)))
                    .map(|(path, declared)| (path, (history.versions(path), declared)))
                    .unzip();
                let former = files.iter().flat_map(|it| &it.0.former).map(|it| it.1).collect();
                let gone = deleted(engine, set, &paths, &former);
                let of_gone = gone.iter().flat_map(|path| history.steps(path)).map(|it| it.commit.clone());
                let commits = files.iter().flat_map(|it| commits_of(&it.0)).chain(of_gone).collect();
                (Source::Files(files, gone), commits)
            }
            Set::Series(path, series) => {
                let versions = history.versions(path);
                let commits = commits_of(&versions).collect();
                (Source::Series(versions, series.clone()), commits)
            }
        };
        commits.sort_by_key(|commit| commit.age);
        commits.dedup_by_key(|commit| commit.age);
        Self { engine, set: set.clone(), source, commits, read: Mutex::default() }
    }

    /// The members just before one of `commits`. `None` where a version could not be read.
    pub fn before(&self, index: usize) -> Option<Arc<Members>> {
        memoized(&self.read, &index, || self.with_contents(index, |it| Arc::new(self.set.members_in(it))))
    }

    pub fn size_before(&self, index: usize) -> Option<usize> {
        self.with_contents(index, |it| self.set.size_in(it))
    }

    /// The index of the first commit after the one of this age.
    pub fn after(&self, age: u64) -> Option<usize> {
        self.commits.partition_point(|it| it.age < age).checked_sub(1)
    }

    /// The commit, from the one at `start` on, after which `admits` no longer took the set's size, as it does not today.
    pub fn outgrew(&self, start: usize, admits: impl Fn(usize) -> bool) -> &Arc<Commit> {
        let held = |index: usize| self.size_before(index).is_some_and(&admits);
        // It is most often one of the next few, whose files are much as they were.
        let mut ahead =
            std::iter::successors(Some(1usize), |it| it.checked_mul(2)).map_while(|it| start.checked_sub(it));
        let lacked = ahead.find(|&it| !held(it)).map_or(0, |it| it + 1);
        &self.commits[lacked + (lacked..start).collect::<Vec<_>>().partition_point(|&it| !held(it))]
    }

    fn with_contents<T>(&self, index: usize, read: impl FnOnce(Contents) -> T) -> Option<T> {
        let (history, age) = (&self.engine.history, self.commits[index].age + 1);
        match &self.source {
            Source::Folder(folder) => Some(read(Contents::Files(folder.files_at(age).collect()))),
            Source::Files(files, gone) => {
                let stood = files.iter().map(|(versions, today)| (versions, versions.index_at(age), *today));
                let stood: Vec<_> =
                    stood.filter(|(versions, index, _)| *index == 0 || *index < versions.count()).collect();
                let gone = gone.iter().filter_map(|it| Some((*it, history.replacement(it, age)?.old.as_deref()?)));
                let gone: Vec<(&str, &str)> = gone.collect();
                if stood.iter().filter(|it| it.1 > 0).count() + gone.len() > MOST_PARSED {
                    return None;
                }
                let gone = gone.iter().map(|(path, blob)| history.declarations(path, blob));
                let gone: Vec<Arc<Declarations>> = gone.collect::<Option<_>>()?;
                let old = stood
                    .iter()
                    .map(|&(it, index, _)| if index == 0 { Some(None) } else { it.declarations(index).map(Some) });
                let old: Vec<Option<Arc<Declarations>>> = old.collect::<Option<_>>()?;
                // Migrations count in their order.
                let kept = old.iter().zip(&stood).map(|(old, it)| old.as_deref().unwrap_or(it.2));
                Some(read(Contents::Declared(gone.iter().map(|it| &**it).chain(kept).collect())))
            }
            Source::Series(versions, today) => {
                let index = versions.index_at(age);
                let text = if index < versions.count() { versions.text(index)? } else { "".into() };
                let all = spelt::series(self.engine, self.set.place(), &text);
                Some(read(Contents::Names(today.among(all.iter().map(|it| &**it)).map_or(&[], |it| &it.names))))
            }
        }
    }
}
