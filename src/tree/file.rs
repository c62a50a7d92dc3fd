//! One file of the tree.

use std::{
    fs::Metadata,
    io,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use jiff::{SignedDuration, Timestamp};

use super::stamp::{self, Stamp};
use crate::role::{self, Format, Role, Zone};

/// A file written this recently could change again with no change to its stamp, as some file systems tick slowly.
const SETTLED_AFTER: SignedDuration = SignedDuration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

impl FileId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a file's content comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Version {
    /// On disk. The stamp changes whenever the content may have.
    Disk { stamp: u64 },
    /// A git object, by id.
    Blob(Box<str>),
}

/// Why a file has no text.
#[derive(Clone, Debug, PartialEq)]
pub enum Unread {
    Binary,
    Failed(String),
}

impl From<io::Error> for Unread {
    fn from(error: io::Error) -> Self {
        Self::Failed(match error.kind() {
            io::ErrorKind::FileTooLarge => "larger than the size limit".into(),
            _ => format!("could not be read: {error}"),
        })
    }
}

#[derive(Debug)]
pub struct File {
    /// As reports spell it: relative to the root, from `~/`, or absolute.
    pub path: String,
    pub disk: PathBuf,
    pub role: Role,
    pub format: Format,
    pub zone: Zone,
    pub version: Version,
    /// Zero for a git object.
    pub size: u64,
    pub modified: Option<Timestamp>,
    pub executable: bool,
    /// Known to git, and so shared with everyone who clones.
    pub tracked: bool,
    /// Outside the root, in an agent's home or a folder that the user named.
    pub outside: bool,
    pub(super) text: OnceLock<Result<Arc<str>, Unread>>,
}

impl File {
    pub(super) fn new(path: String, disk: PathBuf, version: Version) -> Self {
        let format = role::format_of(&path);
        Self {
            role: role::role_of(&path, format),
            zone: role::zone_of(&path),
            format,
            path,
            disk,
            version,
            size: 0,
            modified: None,
            executable: false,
            tracked: false,
            outside: false,
            text: OnceLock::new(),
        }
    }

    pub(super) fn on_disk(path: String, disk: PathBuf, metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let executable = std::os::unix::fs::MetadataExt::mode(metadata) & 0o111 != 0;
        #[cfg(not(unix))]
        let executable = true;
        let stamp = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, Stamp::of(metadata));
        let modified = stamp::modified(metadata);
        Self { size: metadata.len(), modified, executable, ..Self::new(path, disk, Version::Disk { stamp }) }
    }

    /// Whether any later edit will change its stamp.
    pub fn is_settled(&self, now: Timestamp) -> bool {
        // A fix keeps a memory's time and often its size, which is all that some systems' stamps hold.
        self.role != Role::Memory && self.modified.is_some_and(|time| time < now - SETTLED_AFTER)
    }

    /// The text, if an earlier stage has kept it.
    pub fn loaded_text(&self) -> Option<&str> {
        self.text.get()?.as_deref().ok()
    }
}
