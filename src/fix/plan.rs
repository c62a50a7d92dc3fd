//! From a finding's proposed changes to operations that the whitelist admits and the disk can take.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    archive::{self, Member},
    disk::{self, Stat},
    document::{Document, Edits},
    swap,
    whitelist::Gate,
};
use crate::{
    finding::{Action, Change, Finding},
    rules::fixes::{Class, Permit, Verb},
};

/// One finding's fix: what a question is asked about.
pub struct Item<'a> {
    pub finding: &'a Finding,
    pub permit: &'static Permit,
    pub class: Class,
    /// New files first, so that text is never only in the backup.
    pub operations: Vec<Operation>,
}

#[derive(Clone)]
pub struct Operation {
    /// With every link resolved.
    pub path: PathBuf,
    pub work: Work,
}

#[derive(Clone)]
pub enum Work {
    /// It takes the owner and mode of the file from which its text comes, which may be private.
    Create {
        text: String,
        like: Option<PathBuf>,
    },
    Edit {
        document: Arc<Document>,
        edits: Edits,
        keep_age: bool,
    },
    MakeExecutable {
        stat: Stat,
    },
    Compress {
        stat: Stat,
    },
    Compact {
        stat: Stat,
    },
    Archive {
        members: Vec<Member>,
    },
}

/// A file that a fix leaves alone, and why.
pub struct Refusal {
    pub path: PathBuf,
    pub why: anyhow::Error,
}

/// Reads each file once, however many fixes touch it.
#[derive(Default)]
pub struct Planner {
    documents: FxHashMap<PathBuf, Arc<Document>>,
}

impl Planner {
    /// With no gate, the operations are only fit to show.
    pub fn plan(&mut self, permit: &Permit, changes: &[Change], gate: Option<&Gate>) -> (Vec<Operation>, Vec<Refusal>) {
        let mut refusals = Vec::new();
        let mut by_file: BTreeMap<PathBuf, Vec<&Action>> = BTreeMap::new();
        for Change { path, action } in changes {
            match gate.map_or_else(|| Ok(path.clone()), |gate| gate.admit(permit, path, action)) {
                Ok(real) => by_file.entry(real).or_default().push(action),
                Err(why) => refusals.push(Refusal { path: path.clone(), why }),
            }
        }
        let mut operations = Vec::new();
        for (path, actions) in by_file {
            // A memory's age decides which of two contradicting entries is the newer.
            let keep_age = gate.is_some_and(|gate| gate.is_memory(&path));
            match self.operations(&path, &actions, keep_age) {
                Ok(more) => operations.extend(more),
                Err(why) => refusals.push(Refusal { path, why }),
            }
        }
        if !refusals.is_empty() && !permit.is_divisible() {
            operations.clear();
        } else if permit.may.contains_key(&Verb::Archive) {
            let held_back: FxHashSet<PathBuf> = refusals.iter().map(|it| family(&it.path)).collect();
            operations.retain(|it| !held_back.contains(&family(&it.path)));
        }
        operations.sort_by_key(|operation| !matches!(operation.work, Work::Create { .. }));
        let source = operations.iter().find(|it| matches!(it.work, Work::Edit { .. })).map(|it| it.path.clone());
        for operation in &mut operations {
            if let Work::Create { like: like @ None, .. } = &mut operation.work {
                like.clone_from(&source);
            }
        }
        refusals.dedup_by(|a, b| a.path == b.path);
        (operations, refusals)
    }

    fn operations(&mut self, path: &Path, actions: &[&Action], keep_age: bool) -> Result<Vec<Operation>> {
        let is_edit = |action: &&Action| matches!(action, Action::Edit { .. });
        let agree = actions.iter().all(is_edit) || actions.iter().all(|action| action == &actions[0]);
        ensure!(agree, "the fix asks for two different things");
        let mut operations = Vec::new();
        let work = match actions[0] {
            Action::Edit { .. } => {
                let document = self.document(path)?;
                Work::Edit { edits: edits_of(&document, actions)?, document, keep_age }
            }
            Action::Create { text } => return Ok(vec![creation(path.into(), text, None)?]),
            Action::MakeExecutable => Work::MakeExecutable { stat: Stat::of(path)? },
            Action::Archive => Work::Archive { members: movable(path)? },
            Action::Compact => Work::Compact { stat: replaceable(path)? },
            Action::Compress { summary } => {
                ensure!(compressed_path(path).symlink_metadata().is_err(), "its `.zst` exists already");
                let summary = creation(path.with_added_extension("summary.md"), summary, Some(path.into()));
                operations.push(summary.context("its summary cannot be written")?);
                Work::Compress { stat: replaceable(path)? }
            }
        };
        operations.push(Operation { path: path.into(), work });
        Ok(operations)
    }

    fn document(&mut self, path: &Path) -> Result<Arc<Document>> {
        if !self.documents.contains_key(path) {
            replaceable(path)?;
            self.documents.insert(path.into(), Document::new(fs::read(path)?).into());
        }
        Ok(self.documents[path].clone())
    }
}

/// What a trace has in common with its summary and its side folder, which go only where it goes.
fn family(path: &Path) -> PathBuf {
    path.with_file_name(path.file_prefix().unwrap_or_default())
}

fn edits_of(document: &Document, actions: &[&Action]) -> Result<Edits> {
    let mut edits = Edits::default();
    for action in actions {
        if let Action::Edit { range, old, new } = action {
            let edit = document.edit(range, old, new)?;
            ensure!(!edits.clashes_with(&edit), "two of the fix's own edits overlap");
            edits.add(&edit);
        }
    }
    Ok(edits)
}

pub fn creation(path: PathBuf, text: &str, like: Option<PathBuf>) -> Result<Operation> {
    ensure!(path.symlink_metadata().is_err(), "it exists already");
    Ok(Operation { path, work: Work::Create { text: text.into(), like } })
}

/// A file that a new one can stand in for.
fn replaceable(path: &Path) -> Result<Stat> {
    let stat = Stat::of(path)?;
    ensure!(path.is_file(), "it is not a plain file");
    ensure!(!stat.is_read_only(), "it is read-only");
    movable(path)?;
    Ok(stat)
}

/// All that is at or below a path, if it can leave its place.
fn movable(path: &Path) -> Result<Vec<Member>> {
    let members = archive::members(path)?;
    let is_linked = archive::files(&members).any(|it| disk::has_hard_links(&disk::folder_of(path).join(&it.name)));
    ensure!(!is_linked, "it has other hard links, from which it would be split");
    swap::closed(path, &members)?;
    Ok(members)
}

pub fn compressed_path(path: &Path) -> PathBuf {
    path.with_added_extension("zst")
}

/// Whoever may read the file may run it.
pub fn with_run_bit(mode: u32) -> u32 {
    mode | (mode & 0o444) >> 2
}
