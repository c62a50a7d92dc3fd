//! The disk outside the tree.

use std::{
    ffi::OsStr,
    io::ErrorKind,
    path::{Path, PathBuf},
};

/// A search for a moved file looks at this many entries, this deep, and gives up beyond.
const SEARCH_ENTRIES: usize = 2000;
const SEARCH_DEPTH: usize = 3;

#[derive(Debug, PartialEq)]
pub enum Presence {
    Present,
    /// With the deepest folder above it that exists.
    Absent {
        deepest: PathBuf,
    },
    /// We may not look.
    Unknown,
}

pub fn presence(path: &Path) -> Presence {
    match path.metadata().map_err(|error| error.kind()) {
        Ok(_) => Presence::Present,
        Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Presence::Absent { deepest: path.ancestors().find(|folder| folder.is_dir()).unwrap_or(path).into() }
        }
        Err(_) => Presence::Unknown,
    }
}

/// The one file of this name near the top of a folder.
pub fn only_named(folder: &Path, name: &OsStr) -> Option<PathBuf> {
    let mut entries = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .hidden(true)
        .max_depth(Some(SEARCH_DEPTH))
        .build()
        .flatten();
    let mut found: Vec<PathBuf> =
        entries.by_ref().take(SEARCH_ENTRIES).filter(|it| it.file_name() == name).map(|it| it.into_path()).collect();
    found.pop().filter(|_| found.is_empty() && entries.next().is_none())
}
