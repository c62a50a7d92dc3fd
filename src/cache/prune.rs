//! Bounds the size of the whole cache, over every repository and build.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

const MOST_BYTES: u64 = 1 << 30;
const LONGEST_UNTOUCHED: Duration = Duration::from_hours(30 * 24);
/// Looking through every folder is too slow for each run of a hook.
const INTERVAL: Duration = Duration::from_mins(10);

/// `current` is the folder that this run wrote to.
pub fn prune(current: &Path) {
    let stamp = current.join("pruned");
    if fs::metadata(&stamp).is_ok_and(|metadata| age(&metadata) < INTERVAL)
        || crate::host::write_own_file(&stamp, b"").is_err()
    {
        return;
    }
    if let Some(top) = current.parent() {
        keep_newest(top, MOST_BYTES);
    }
}

fn keep_newest(top: &Path, most_bytes: u64) {
    let mut folders: Vec<_> = entries(top).filter(|(path, metadata)| metadata.is_dir() && is_ours(path)).collect();
    folders.sort_by_cached_key(|(_, metadata)| age(metadata));
    let mut total = 0;
    for (folder, metadata) in folders {
        total += entries(&folder).map(|(_, metadata)| metadata.len()).sum::<u64>();
        if total > most_bytes || age(&metadata) > LONGEST_UNTOUCHED {
            fs::remove_dir_all(folder).ok();
        }
    }
}

/// Whether the name is a root's key and a build's. Nothing else is ever removed.
fn is_ours(folder: &Path) -> bool {
    let is_key = |part: &str| part.len() == 16 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    folder.file_name().and_then(|name| name.to_str()?.split_once('-')).is_some_and(|(a, b)| is_key(a) && is_key(b))
}

fn entries(folder: &Path) -> impl Iterator<Item = (PathBuf, fs::Metadata)> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
}

fn age(metadata: &fs::Metadata) -> Duration {
    metadata.modified().ok().and_then(|time| SystemTime::now().duration_since(time).ok()).unwrap_or_default()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_folders_go_first_and_strangers_stay() {
        let top = tempfile::tempdir().unwrap();
        let ours = |number: u64| format!("{number:016x}-{number:016x}");
        for (name, days) in [(ours(1), 1), (ours(2), 2), (ours(3), 3), ("notes".into(), 99)] {
            let folder = top.path().join(name);
            crate::host::write_own_file(&folder.join("a.pack"), &[0; 100]).unwrap();
            fs::File::open(folder).unwrap().set_modified(SystemTime::now() - Duration::from_hours(24 * days)).unwrap();
        }
        keep_newest(top.path(), 250);
        let left = [ours(1), ours(2), ours(3), "notes".into()].map(|name| top.path().join(name).exists());
        assert_eq!(left, [true, true, false, true]);
    }
}
