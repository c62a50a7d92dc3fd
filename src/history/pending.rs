//! The changes that are not committed yet, as one more commit.

use rustc_hash::FxHashMap;

use super::log::{Commit, Log, RawChange, raw_changes};
use crate::tree::{Source, Tree, Uncommitted};

/// Stands for the content that a file has in the work tree.
pub const ON_DISK: &str = "on disk";

pub fn log(tree: &Tree) -> Log {
    let mut log = Log::default();
    if matches!(tree.source, Source::Commit(_)) {
        return log;
    }
    let Uncommitted { staged, edited } = tree.uncommitted();
    let mut changes: FxHashMap<&str, RawChange> = raw_changes(staged).map(|change| (change.0, change)).collect();
    let edited = edited.iter().map(|(file, blob)| (tree[*file].path.as_str(), &**blob, Some(ON_DISK.into())));
    for (path, blob, now) in edited.chain(tree.deleted.iter().map(|(path, blob)| (path.as_str(), &**blob, None))) {
        changes.entry(path).or_insert((path, Some(blob.into()), None)).2 = now;
    }
    let mut changes: Vec<RawChange> = changes.into_values().collect();
    changes.sort();
    log.add(Commit { time: jiff::Timestamp::MAX, ..Commit::default() }, changes);
    log
}
