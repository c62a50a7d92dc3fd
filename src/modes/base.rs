//! What was already wrong at the commit that a change starts from, with as little auditing as may be.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::places::Place;
use crate::{
    audit,
    cache::Key,
    content,
    finding::Status,
    git::{self, Git},
    session::Session,
    settings,
    tree::{Source, Tree},
};

/// The cached places of earlier audits that were made in the same circumstances as this one.
pub struct Bases<'a> {
    session: &'a Session,
    /// `None` where nothing may be cached.
    pub circumstances: Option<Key>,
}

pub enum Recalled {
    Audited(Vec<Place>),
    /// From the audit of an index with the commit's content. It lacked the commit itself as history, so it is trusted
    /// only to say that nothing is new.
    WhenStaged(Vec<Place>),
    Nothing,
}

impl<'a> Bases<'a> {
    /// Findings also depend on the settings, the branches, the programs at hand and the day.
    pub fn new(session: &'a Session, git: &Git) -> Self {
        let circumstances = (session.cache.is_on() && !session.settings.options.online).then(|| {
            let folders = session.host.config_dir.iter().chain([&session.root]);
            let files =
                folders.map(|folder| folder.join(settings::FILE_NAME)).chain([git.common_dir.join("info/exclude")]);
            let files: Vec<_> = files.map(|path| content::small_text(&path)).collect();
            let refs = git.run(&["for-each-ref", "--format=%(refname)"]).ok();
            let (options, day) = (format!("{:?}", session.settings.options), session.host.now.as_second() / 86_400);
            Key::of(&(git.shallow, refs, files, options, &session.scope, session.host.variable("PATH"), day))
        });
        Self { session, circumstances }
    }

    /// `tree` is that at the end of the change.
    pub fn recall(&self, git: &Git, commit: &str, tree: &Tree) -> Recalled {
        let get = |name: &str| self.session.cache.get(self.key(name)?);
        let when_staged = || {
            self.circumstances.filter(|_| tree.source == Source::Index)?;
            get(&content_name(content_of(git, commit, tree)?))
        };
        get(commit)
            .map(Recalled::Audited)
            .or_else(|| when_staged().map(Recalled::WhenStaged))
            .unwrap_or(Recalled::Nothing)
    }

    /// The index is about to become the base of the next change.
    pub fn remember_index(&self, tree: &Tree, places: &[Place]) {
        self.store(&content_name(tree.content), places);
    }

    /// The places of a commit's findings, and why each check that did not finish there did not.
    pub fn audit(&self, commit: &str) -> Result<(Vec<Place>, FxHashMap<&'static str, String>)> {
        let report = audit::audit(self.session, Source::Commit(commit.into()))?.report;
        let places: Vec<Place> = Place::all(&report.findings).collect();
        if !report.incomplete() {
            self.store(commit, &places);
        }
        let unfinished = report.checks.into_iter().filter(|it| it.status == Status::Incomplete);
        Ok((places, unfinished.map(|it| (it.id, it.reason.unwrap_or_default())).collect()))
    }

    fn store(&self, name: &str, places: &[Place]) {
        if let Some(key) = self.key(name).filter(|&key| !self.session.cache.has(key)) {
            self.session.cache.put(key, &places);
        }
    }

    fn key(&self, name: &str) -> Option<Key> {
        Some(Key::of(&("places", self.circumstances?, name)))
    }
}

fn content_name(content: u64) -> String {
    format!("content {content:x}")
}

/// A commit's `Tree::content`, by undoing the staged changes in the index's. Listing the commit takes far longer.
fn content_of(git: &Git, commit: &str, index: &Tree) -> Option<u64> {
    let arguments = ["diff-index", "--cached", "--raw", "--no-renames", "--ignore-submodules=none", "-z", commit, "--"];
    let output = String::from_utf8(git.run(&arguments).ok()?).ok()?;
    let fields: Vec<&str> = output.split('\0').collect();
    fields.chunks_exact(2).try_fold(index.content, |content, record| {
        let sides: Vec<&str> = record[0].strip_prefix(':')?.split(' ').collect();
        let [old_mode, new_mode, old, new, "A" | "D" | "M" | "T"] = sides[..] else { return None };
        let hash = |mode, blob| if mode == "000000" { 0 } else { git::entry_hash(mode, blob, record[1]) };
        Some(content.wrapping_sub(hash(new_mode, new)).wrapping_add(hash(old_mode, old)))
    })
}
