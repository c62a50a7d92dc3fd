//! The tree being read, whether it is the work tree, the index or a commit, with the outside files that belong to it.

mod file;
pub mod ignores;
mod listing;
pub mod stamp;
mod state;
mod uncommitted;
mod walk;

use std::{
    fs, io,
    ops::{Index, Range},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::{
    file::{File, FileId, Unread, Version},
    uncommitted::Uncommitted,
};
use self::{ignores::Ignores, listing::Listing};
use crate::{
    content,
    finding::NotExamined,
    git::Git,
    host::Host,
    paths,
    role::{self, Format, Role, Zone},
    session::Session,
    text,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    WorkTree,
    Index,
    /// By its full id.
    Commit(String),
}

/// What a path leads to, once links are followed.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    File(FileId),
    /// With its real path.
    Folder(String),
    /// Inside a submodule, behind a link that leaves the tree, or otherwise out of sight.
    Opaque,
    /// It, or a folder above it, is on disk but ignored.
    Ignored,
    Missing,
}

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

const LEADS_OUT: &str = "a link that leads out of the repository";

pub struct Tree {
    pub root: PathBuf,
    pub source: Source,
    pub ignores: Ignores,
    /// The same for an index and a commit with the same entries. It says nothing of a work tree.
    pub content: u64,
    /// Tracked files that the work tree has lost, with the blob that each held, by path.
    pub deleted: Vec<(String, Box<str>)>,
    pub not_examined: Vec<NotExamined>,
    /// Those inside the root by path, then those adopted.
    files: Vec<File>,
    listed: usize,
    ids: FxHashMap<String, FileId>,
    folders: FxHashSet<String>,
    /// `None` for a link that leaves the tree.
    links: FxHashMap<String, Option<String>>,
    /// The links that the user made, and which may therefore lead out of the root.
    own_links: FxHashSet<String>,
    opaque: FxHashSet<String>,
    ignored: FxHashSet<String>,
    /// As it was asked for, and with its links resolved.
    last_folder: (PathBuf, PathBuf),
    host: Arc<Host>,
    git: Option<Arc<Git>>,
    max_bytes: u64,
    uncommitted: OnceLock<Uncommitted>,
}

impl Index<FileId> for Tree {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.files[id.index()]
    }
}

impl Tree {
    pub fn open(session: &Session, source: Source) -> Result<Self> {
        let (root, git) = (&session.root, session.git.as_deref());
        let mut listing = match &source {
            Source::WorkTree => Listing::of_work_tree(session)?,
            Source::Index => Listing::of_index(git.context("this needs a git repository")?)?,
            Source::Commit(id) => Listing::of_commit(git.context("this needs a git repository")?, id)?,
        };
        listing.files.par_sort_unstable_by(|a, b| a.path.cmp(&b.path).then_with(|| a.disk.cmp(&b.disk)));
        listing.deleted.sort_unstable();
        let mut folders: FxHashSet<String> = listing.folders.into_iter().chain([String::new()]).collect();
        let leaves = listing.files.iter().map(|file| &file.path).chain(listing.links.iter().map(|(path, _)| path));
        for path in leaves.chain(&listing.opaque) {
            for folder in paths::ancestors(path) {
                if folders.contains(folder) {
                    break;
                }
                folders.insert(folder.into());
            }
        }
        let links = listing.links.into_iter().map(|(path, target)| {
            let inside = match target.strip_prefix(root) {
                Ok(_) => Some(session.host.show(&target, root)),
                Err(_) if target.has_root() => None,
                Err(_) => paths::join(paths::parent(&path), &target.to_string_lossy().replace('\\', "/")),
            };
            (path, inside)
        });
        let mut tree = Self {
            root: root.clone(),
            source,
            ignores: listing.ignores,
            content: listing.content,
            deleted: listing.deleted,
            not_examined: listing.unreadable,
            listed: listing.files.len(),
            ids: listing.files.iter().zip(0..).map(|(file, index)| (file.path.clone(), FileId(index))).collect(),
            files: listing.files,
            folders,
            links: links.collect(),
            own_links: listing.own_links,
            opaque: listing.opaque.into_iter().collect(),
            ignored: listing.ignored.into_iter().collect(),
            last_folder: Default::default(),
            host: session.host.clone(),
            git: session.git.clone(),
            max_bytes: session.settings.max_file_bytes(),
            uncommitted: OnceLock::new(),
        };
        let is_read = |path: &&String| matches!(role::format_of(path), Format::Page | Format::Code);
        let astray = tree.links.keys().filter(is_read).filter_map(|path| {
            let reason = match tree.lookup(path) {
                Entry::Opaque => LEADS_OUT,
                Entry::Missing => "a link that leads nowhere",
                _ => return None,
            };
            Some(NotExamined { file: path.clone(), reason: reason.into() })
        });
        tree.not_examined.extend(astray.collect::<Vec<_>>());
        Ok(tree)
    }

    /// Every file, at the index of its id. A symbolic link is not a file: `lookup` leads through it.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn iter(&self) -> impl Iterator<Item = (FileId, &File)> {
        self.slice(0..self.files.len())
    }

    /// The files at any depth below a real folder of the root, by path.
    pub fn files_below(&self, folder: &str) -> impl Iterator<Item = (FileId, &File)> + use<'_> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let listed = &self.files[..self.listed];
        let start = listed.partition_point(|file| file.path < prefix);
        self.slice(start..start + listed[start..].partition_point(|file| file.path.starts_with(&prefix)))
    }

    fn slice(&self, range: Range<usize>) -> impl Iterator<Item = (FileId, &File)> {
        range.map(|index| (FileId(index as u32), &self.files[index]))
    }

    /// In no order.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str)
    }

    /// The paths of symbolic links, in no order.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        self.links.keys().map(String::as_str)
    }

    /// What exists and was not looked into, such as other repositories, in no order.
    pub fn out_of_sight(&self) -> impl Iterator<Item = &str> {
        self.opaque.iter().map(String::as_str)
    }

    pub fn is_folder(&self, path: &str) -> bool {
        matches!(self.lookup(path), Entry::Folder(_))
    }

    /// The file at this path, through any links.
    pub fn file_id(&self, path: &str) -> Option<FileId> {
        match self.lookup(path) {
            Entry::File(id) => Some(id),
            _ => None,
        }
    }

    pub fn lookup(&self, path: &str) -> Entry {
        self.follow(path, MAX_LINKS)
    }

    fn follow(&self, path: &str, links_left: usize) -> Entry {
        if let Some(&id) = self.ids.get(path) {
            return Entry::File(id);
        }
        for part in paths::lineage(path) {
            if self.opaque.contains(part) {
                return Entry::Opaque;
            }
            if let Some(target) = self.links.get(part) {
                return match target.as_ref().and_then(|target| paths::join(target, &path[part.len()..])) {
                    Some(_) if links_left == 0 => Entry::Missing,
                    Some(real) => self.follow(&real, links_left - 1),
                    None => Entry::Opaque,
                };
            }
            match (self.folders.contains(part), self.ignored.contains(part)) {
                (true, _) if part == path => return Entry::Folder(path.into()),
                (_, true) => return Entry::Ignored,
                (true, _) => break,
                _ => {}
            }
        }
        Entry::Missing
    }

    /// An absolute path as reports spell it.
    pub fn show(&self, disk: &Path) -> String {
        self.host.show(disk, &self.root)
    }

    /// Gives a role to the file at an absolute path, and adds it first if the walk did not: it is outside the root, or
    /// ignored. Links are followed, so one file has one id. `None` if there is no such file.
    pub fn adopt(&mut self, disk: &Path, role: Role) -> Option<FileId> {
        let id = self.file_id(&self.show(disk)).or_else(|| self.add_from_disk(disk))?;
        let file = &mut self.files[id.index()];
        file.role = role;
        if role.is_agent_file() && role != Role::AgentConfig && paths::extension(&file.path).is_empty() {
            file.format = Format::Page;
        }
        Some(id)
    }

    fn add_from_disk(&mut self, disk: &Path) -> Option<FileId> {
        let (real, metadata) = self.follow_on_disk(disk)?;
        let outside = !real.starts_with(&self.root);
        if !outside && self.source != Source::WorkTree {
            return None;
        }
        if outside && !self.may_leave_by(disk) {
            return None;
        }
        let path = self.show(&real);
        if let Some(&id) = self.ids.get(&path) {
            return Some(id);
        }
        let metadata = Some(metadata).filter(fs::Metadata::is_file)?;
        let id = FileId(self.files.len() as u32);
        self.ids.insert(path.clone(), id);
        self.files.push(File { outside, zone: Zone::Own, ..File::on_disk(path, real, &metadata) });
        Some(id)
    }

    /// The real path. Files come a folder at a time, so the last folder's is kept.
    fn follow_on_disk(&mut self, disk: &Path) -> Option<(PathBuf, fs::Metadata)> {
        let metadata = disk.symlink_metadata().ok()?;
        if metadata.is_symlink() {
            return Some((dunce::canonicalize(disk).ok()?, disk.metadata().ok()?));
        }
        let (folder, name) = disk.parent().zip(disk.file_name())?;
        if self.last_folder.0 != folder {
            self.last_folder = (folder.into(), dunce::canonicalize(folder).ok()?);
        }
        Some((self.last_folder.1.join(name), metadata))
    }

    fn may_leave_by(&mut self, disk: &Path) -> bool {
        let (link, refusal) = (self.link_in(disk), self.refusal_to_leave_by(disk));
        self.not_examined.retain(|it| link.as_ref() != Some(&it.file));
        refusal.map(|it| self.not_examined.push(it)).is_none()
    }

    /// A link that came with the repository could bring any file of the user's into a report or under a fix.
    pub fn refusal_to_leave_by(&self, disk: &Path) -> Option<NotExamined> {
        let link = self.link_in(disk).filter(|it| !self.own_links.contains(it))?;
        let leaves = dunce::canonicalize(disk).is_ok_and(|real| !real.starts_with(&self.root));
        leaves.then(|| NotExamined { file: link, reason: LEADS_OUT.into() })
    }

    fn link_in(&self, disk: &Path) -> Option<String> {
        paths::lineage(&self.show(disk)).find(|it| self.links.contains_key(*it)).map(String::from)
    }

    /// A file's text, read at most once and then kept. Not for checks, which do no I/O.
    pub fn text(&self, id: FileId) -> Result<&str, Unread> {
        self[id].text.get_or_init(|| self.with_fresh_text(id, |text| text.into())).as_deref().map_err(Unread::clone)
    }

    /// Gives a file another text from now on, in memory alone.
    pub fn pretend(&mut self, id: FileId, text: &str) {
        self.files[id.index()].text = Ok(text.into()).into();
    }

    /// Lends a file's text without keeping it, for the many files that only extraction reads.
    pub fn with_text<T>(&self, id: FileId, use_text: impl FnOnce(&str) -> T) -> Result<T, Unread> {
        match self[id].loaded_text() {
            Some(text) => Ok(use_text(text)),
            None => self.with_fresh_text(id, use_text),
        }
    }

    fn with_fresh_text<T>(&self, id: FileId, use_text: impl FnOnce(&str) -> T) -> Result<T, Unread> {
        with_decoded(&self.bytes(&self[id])?, use_text)
    }

    /// Lends the text of a file that the tree does not hold, within the same limit.
    pub fn with_text_on_disk<T>(&self, disk: &Path, use_text: impl FnOnce(&str) -> T) -> Result<T, Unread> {
        with_decoded(&content::from_disk(disk, self.max_bytes)?, use_text)
    }

    pub fn is_skill(&self, folder: &str) -> bool {
        paths::join(folder, "SKILL.md").is_some_and(|page| self.file_id(&page).is_some())
    }

    /// The folder of the skill that holds a path; empty where that is the root.
    pub fn skill_of<'a>(&self, path: &'a str) -> Option<&'a str> {
        paths::ancestors(path).find(|folder| self.is_skill(folder))
    }

    /// Whether the file's text is all of its bytes, with none replaced. It reads the file again.
    pub fn is_unicode(&self, id: FileId) -> bool {
        self.bytes(&self[id]).is_ok_and(|bytes| !encoding_rs::UTF_8.decode(&bytes).2)
    }

    fn bytes(&self, file: &File) -> io::Result<Vec<u8>> {
        match (&file.version, &self.git) {
            (Version::Blob(blob), Some(git)) => content::of_blob(git, blob, &file.disk, self.max_bytes),
            _ => content::from_disk(&file.disk, self.max_bytes),
        }
    }
}

fn with_decoded<T>(bytes: &[u8], use_text: impl FnOnce(&str) -> T) -> Result<T, Unread> {
    let text = text::decode(bytes);
    if is_binary(&text) { Err(Unread::Binary) } else { Ok(use_text(&text)) }
}

/// Like git, it looks for a NUL near the start. But source may hold some in a string, so the rest must not read as text.
fn is_binary(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(8000)];
    let is_noise = |c: &char| *c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    start.contains('\0') && start.chars().filter(is_noise).count() * 10 > start.chars().count() * 3
}
