//! The raw contents of a work tree, an index or a commit.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{File, Version, ignores::Ignores, walk::walk};
use crate::{finding::NotExamined, git::Git, paths, text};

#[derive(Default)]
pub struct Listing {
    pub files: Vec<File>,
    pub folders: Vec<String>,
    /// Symbolic links, with their targets as written.
    pub links: Vec<(String, PathBuf)>,
    /// What exists but cannot be looked into: submodules, other repositories, paths outside a sparse checkout.
    pub opaque: Vec<String>,
    /// What is on disk but ignored.
    pub ignored: Vec<String>,
    /// What git tracks but the work tree has lost, with the blob that it held.
    pub deleted: Vec<(String, Box<str>)>,
    pub unreadable: Vec<NotExamined>,
    pub ignores: Ignores,
}

/// A line of `git ls-files` or `git ls-tree`.
struct Tracked<'a> {
    mode: &'a str,
    blob: &'a str,
    path: &'a str,
    sparse: bool,
}

const SUBMODULE: &str = "160000";
const LINK: &str = "120000";
const LIST_INDEX: &[&str] = &["ls-files", "--stage", "-t", "-z"];

impl Listing {
    pub fn merge(mut self, mut other: Self) -> Self {
        if other.files.len() > self.files.len() {
            std::mem::swap(&mut self, &mut other);
        }
        self.files.extend(other.files);
        self.folders.extend(other.folders);
        self.links.extend(other.links);
        self.opaque.extend(other.opaque);
        self.ignored.extend(other.ignored);
        self.unreadable.extend(other.unreadable);
        self.ignores.merge(other.ignores);
        self
    }

    pub fn of_work_tree(root: &Path, git: Option<&Git>) -> Self {
        let Some(git) = git else { return walk(root, Vec::new()) };
        let excludes = [ignore::gitignore::gitconfig_excludes_path(), Some(git.common_dir.join("info/exclude"))];
        let excludes = excludes.into_iter().flatten().filter(|path| path.is_file());
        let inherited = excludes.filter_map(|path| Some(text::decode(&fs::read(path).ok()?).into())).collect();
        let (mut listing, index) = rayon::join(|| walk(root, inherited), || git.run(LIST_INDEX).unwrap_or_default());
        let index = String::from_utf8_lossy(&index);
        let mut unseen: FxHashMap<&str, Tracked> = index_entries(&index).map(|entry| (entry.path, entry)).collect();
        for file in &mut listing.files {
            file.tracked = unseen.remove(file.path.as_str()).is_some();
        }
        for path in listing.links.iter().map(|(path, _)| path).chain(&listing.opaque) {
            unseen.remove(path.as_str());
        }
        let links: FxHashSet<String> = listing.links.iter().map(|(path, _)| path.clone()).collect();
        let walked = listing.files.len();
        // Git tracks a file that was added by force although a rule ignores it.
        for entry in unseen.into_values().filter(|entry| !paths::ancestors(entry.path).any(|it| links.contains(it))) {
            let disk = root.join(entry.path);
            match fs::symlink_metadata(&disk) {
                _ if entry.mode == SUBMODULE || entry.sparse => listing.opaque.push(entry.path.into()),
                Ok(metadata) if !metadata.is_dir() => listing.add_from_disk(entry.path.into(), disk, &metadata),
                _ => listing.deleted.push((entry.path.into(), entry.blob.into())),
            }
        }
        listing.files[walked..].iter_mut().for_each(|file| file.tracked = true);
        listing
    }

    pub fn of_index(git: &Git) -> Result<Self> {
        let output = git.run(LIST_INDEX).context("cannot read the index")?;
        Ok(Self::of_objects(git, index_entries(&String::from_utf8_lossy(&output))))
    }

    pub fn of_commit(git: &Git, commit: &str) -> Result<Self> {
        let output =
            git.run(&["ls-tree", "-r", "-z", commit]).with_context(|| format!("cannot read commit {commit}"))?;
        let output = String::from_utf8_lossy(&output);
        let entries = output.split('\0').filter_map(|record| {
            let (fields, path) = record.split_once('\t')?;
            let mut fields = fields.split(' ');
            Some(Tracked { mode: fields.next()?, blob: fields.nth(1)?, path, sparse: false })
        });
        Ok(Self::of_objects(git, entries))
    }

    fn of_objects<'a>(git: &Git, entries: impl Iterator<Item = Tracked<'a>>) -> Self {
        let mut listing = Self::default();
        let read = |blob| git.object(blob, 1 << 20).map(|bytes| text::decode(&bytes).into_owned()).unwrap_or_default();
        for Tracked { mode, blob, path, .. } in entries {
            match mode {
                SUBMODULE => listing.opaque.push(path.into()),
                LINK => listing.links.push((path.into(), read(blob).into())),
                _ => {
                    let mut file = File::new(path.into(), git.root.join(path), Version::Blob(blob.into()));
                    (file.tracked, file.executable) = (true, mode == "100755");
                    listing.files.push(file);
                    if paths::name(path) == ".gitignore" {
                        listing.ignores.set(paths::parent(path), &[read(blob)]);
                    }
                }
            }
        }
        listing
    }
}

/// Of a file in conflict, our side stands for it.
fn index_entries(output: &str) -> impl Iterator<Item = Tracked<'_>> {
    output.split('\0').filter_map(|record| {
        let (fields, path) = record.split_once('\t')?;
        let mut fields = fields.split(' ');
        let entry = Tracked { sparse: fields.next()? == "S", mode: fields.next()?, blob: fields.next()?, path };
        matches!(fields.next()?, "0" | "2").then_some(entry)
    })
}
