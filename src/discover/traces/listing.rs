//! The files below a folder of traces or logs. They are often ignored by git or outside the root, so the tree has none.

use std::{
    fs::{self, Metadata},
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use super::Collector;
use crate::{
    extract::transcripts::Seconds,
    finding::NotExamined,
    role::FILE_RULES,
    tree::stamp::{Stamp, modified},
};

const MAX_DEPTH: usize = 8;

#[derive(Clone)]
pub struct Listed {
    /// As reports spell it.
    pub path: String,
    pub disk: PathBuf,
    pub size: u64,
    pub modified: Seconds,
    pub stamp: Stamp,
}

impl Listed {
    pub fn name(&self) -> String {
        crate::paths::name(&self.path).to_ascii_lowercase()
    }

    pub fn is_compressed(&self) -> bool {
        ["zst", "gz"].contains(&crate::paths::extension(&self.name()))
    }
}

impl Collector<'_> {
    /// The files at or below `top` whose lower-case names `keep` accepts, by path. Links below it are not followed.
    pub(super) fn list(
        &mut self,
        top: &Path,
        enter: impl Fn(&Path) -> bool,
        keep: impl Fn(&str) -> bool,
    ) -> Vec<Listed> {
        if let Some(refusal) = self.tree.refusal_to_leave_by(top) {
            self.traces.not_examined.push(refusal);
            return Vec::new();
        }
        let mut found: Vec<(PathBuf, Metadata)> = Vec::new();
        let mut folders = Vec::new();
        match top.metadata() {
            Ok(metadata) if metadata.is_file() => found.push((top.into(), metadata)),
            Ok(_) => folders.push((top.to_owned(), 0)),
            Err(_) => {}
        }
        while let Some((folder, depth)) = folders.pop() {
            let entries = fs::read_dir(&folder).map_err(|error| {
                let (file, reason) = (self.tree.show(&folder), format!("could not be read: {error}"));
                self.traces.not_examined.push(NotExamined { file, reason });
            });
            for entry in entries.into_iter().flatten().flatten() {
                let (name, Ok(kind)) = (entry.file_name().to_string_lossy().to_ascii_lowercase(), entry.file_type())
                else {
                    continue;
                };
                if kind.is_file() && keep(&name) {
                    found.extend(entry.metadata().map(|metadata| (entry.path(), metadata)));
                } else if kind.is_dir() && depth < MAX_DEPTH && !FILE_RULES.skipped_folders.contains(&name) {
                    folders.extend(Some((entry.path(), depth + 1)).filter(|(path, _)| enter(path)));
                }
            }
        }
        let listed = |(disk, metadata): (PathBuf, Metadata)| Listed {
            path: self.tree.show(&disk),
            disk,
            size: metadata.len(),
            modified: modified(&metadata).map_or(0, Timestamp::as_second),
            stamp: Stamp::of(&metadata),
        };
        let mut files: Vec<Listed> = found.into_iter().map(listed).collect();
        files.retain(|file| file.size > 0);
        files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        files
    }
}
