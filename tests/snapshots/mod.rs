//! All that `undo` must bring back of a folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

/// Each path's content or link target, its mode, and a file's modification time.
pub type Snapshot = BTreeMap<PathBuf, (Vec<u8>, u32, (i64, i64))>;

/// Without git's files, the cache and the state.
pub fn of(folder: &Path) -> Snapshot {
    let is_kept = |found: &ignore::DirEntry| [".git", ".cache", ".local"].iter().all(|it| found.file_name() != *it);
    let mut walk = ignore::WalkBuilder::new(folder);
    let paths = walk.standard_filters(false).filter_entry(is_kept).build();
    let describe = |path: PathBuf| {
        let metadata = path.symlink_metadata().unwrap();
        let link = path.read_link().map(|target| target.into_os_string().into_encoded_bytes());
        let time = if metadata.is_file() { (metadata.mtime(), metadata.mtime_nsec()) } else { (0, 0) };
        let content = link.or_else(|_| fs::read(&path)).unwrap_or_default();
        (path, (content, metadata.mode(), time))
    };
    paths.map(|found| describe(found.unwrap().into_path())).collect()
}

pub fn differing(before: &Snapshot, after: &Snapshot) -> Vec<PathBuf> {
    let paths: BTreeSet<&PathBuf> = before.keys().chain(after.keys()).collect();
    paths.into_iter().filter(|path| before.get(*path) != after.get(*path)).cloned().collect()
}
