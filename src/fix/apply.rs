//! Applies the items that have consent: backups, then the journal, then the changes.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    disk,
    document::Edits,
    interrupt::Shield,
    journal::{Lock, Run, Step},
    plan::{Item, Operation, Refusal, Work},
    revert::{self, State},
    step::{self, Prepared, Setting},
    swap::{Aside, Side},
};
use crate::session::Session;

/// What became of one item.
#[derive(Default)]
pub struct ItemResult {
    pub changed: FxHashSet<PathBuf>,
    /// With neither of the two, it has to wait for a fresh audit, or the run was stopped first.
    pub failures: Vec<String>,
}

/// Changes files for one `--fix` run.
pub struct Applier<'a> {
    session: &'a Session,
    /// Begun with the first change, and then locked to the end.
    journal: Option<(Run, Lock)>,
    next_id: usize,
    /// What has been done to each path since the plan was made: edits, or `None` for anything else.
    touched: FxHashMap<PathBuf, Option<Edits>>,
    pub interrupted: bool,
}

impl<'a> Applier<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, journal: None, next_id: 1, touched: FxHashMap::default(), interrupted: false }
    }

    pub fn run_id(&self) -> Option<String> {
        self.journal.as_ref().map(|(run, _)| run).filter(|run| !run.pending.is_empty()).map(Run::id)
    }

    fn run(&mut self) -> Result<&mut Run> {
        let journal = match self.journal.take() {
            Some(journal) => journal,
            None => {
                let lock = Lock::take(&self.session.host)?;
                (Run::begin(&self.session.host, &self.session.root, &lock)?, lock)
            }
        };
        Ok(&mut self.journal.insert(journal).0)
    }

    /// Takes the items of one plan, and gives what became of each.
    pub fn apply(&mut self, items: &[&Item]) -> Result<Vec<ItemResult>> {
        self.touched.clear();
        self.run()?;
        let shield = Shield::raise();
        let mut results: Vec<ItemResult> = items.iter().map(|_| ItemResult::default()).collect();
        for batch in batches(items) {
            if shield.asked_to_stop() {
                break;
            }
            let (taken, operations) = self.combine(items, &batch);
            let permit = items[batch[0]].permit;
            let (changed, refusals) = self.transact(&permit.name, &operations, permit.only_edits())?;
            let explain =
                |it: &Refusal| format!("{}: {:#}", self.session.host.show(&it.path, &self.session.root), it.why);
            for index in taken {
                results[index] =
                    ItemResult { changed: changed.clone(), failures: refusals.iter().map(explain).collect() };
            }
        }
        self.interrupted = shield.asked_to_stop();
        Ok(results)
    }

    /// Writes one of our own reports among the user's files, so that undo takes it away with the rest.
    pub fn create(&mut self, name: &str, creation: Operation) -> Result<()> {
        self.perform(name, &[creation])?.pop().map_or(Ok(()), |refusal| Err(refusal.why))
    }

    /// Makes all of these changes, which belong to no finding, or none.
    pub fn perform(&mut self, name: &str, operations: &[Operation]) -> Result<Vec<Refusal>> {
        let _shield = Shield::raise();
        Ok(self.transact(name, operations, false)?.1)
    }

    /// The items of a batch that fit with what has been done and with each other, and their operations as one list.
    fn combine(&self, items: &[&Item], batch: &[usize]) -> (Vec<usize>, Vec<Operation>) {
        let (mut taken, mut combined): (_, Vec<Operation>) = (Vec::new(), Vec::new());
        for &index in batch {
            let operations = &items[index].operations;
            let clashes = |(ours, theirs): (&Operation, &Operation)| match (&ours.work, &theirs.work) {
                (Work::Edit { edits, .. }, Work::Edit { edits: more, .. }) => {
                    more.iter().any(|it| edits.clashes_with(it))
                }
                _ => true,
            };
            if operations.iter().any(|it| self.is_overtaken(it)) || combined.iter().zip(operations).any(clashes) {
                continue;
            }
            for (ours, theirs) in combined.iter_mut().zip(operations) {
                if let (Work::Edit { edits, .. }, Work::Edit { edits: more, .. }) = (&mut ours.work, &theirs.work) {
                    more.iter().for_each(|edit| edits.add(edit));
                }
            }
            if combined.is_empty() {
                combined.clone_from(operations);
            }
            taken.push(index);
        }
        (taken, combined)
    }

    /// Whether an earlier item has changed what this operation was planned on.
    fn is_overtaken(&self, Operation { path, work }: &Operation) -> bool {
        let folder_is_gone = path.ancestors().skip(1).any(|folder| self.touched.contains_key(folder));
        folder_is_gone
            || match (work, self.touched.get(path)) {
                (Work::Edit { edits, .. }, Some(Some(done))) => edits.iter().any(|edit| done.clashes_with(edit)),
                (Work::Archive { members }, _) => {
                    members.iter().any(|member| self.touched.contains_key(&disk::folder_of(path).join(&member.name)))
                }
                (_, done) => done.is_some(),
            }
    }

    /// Gives the paths that changed and those that could not. Unless `divisible`, one failure takes back the rest.
    fn transact(
        &mut self,
        fix: &str,
        operations: &[Operation],
        divisible: bool,
    ) -> Result<(FxHashSet<PathBuf>, Vec<Refusal>)> {
        let (run_folder, group, none) = (self.run()?.folder.clone(), self.next_id, Edits::default());
        let (mut ready, mut refusals): (Vec<(Step, Prepared, &Operation)>, _) = (Vec::new(), Vec::new());
        self.next_id += operations.len();
        for (operation, id) in operations.iter().zip(group..) {
            let (path, earlier) = (operation.path.clone(), self.touched.get(&operation.path));
            let setting =
                Setting { run_folder: &run_folder, id, earlier: earlier.and_then(Option::as_ref).unwrap_or(&none) };
            match step::prepare(operation, &setting) {
                Ok(it) => {
                    ready.push((Step { id, group, fix: fix.into(), path, change: it.change.clone() }, it, operation))
                }
                Err(why) => refusals.push(Refusal { path, why }),
            }
        }
        if ready.is_empty() || !divisible && !refusals.is_empty() {
            return Ok((FxHashSet::default(), refusals));
        }
        let run = self.run()?;
        if let Err(why) = run.record(ready.iter().map(|(step, ..)| step.clone())) {
            refusals.push(Refusal { path: run_folder, why: why.context("the journal cannot be written") });
            return Ok((FxHashSet::default(), refusals));
        }
        let (mut done, mut failed) = (Vec::new(), Vec::new());
        for (step, prepared, operation) in &ready {
            let result =
                (divisible || refusals.is_empty()).then(|| prepared.commit(&Aside::new(step, &run_folder, Side::Old)));
            match result {
                Some(Ok(())) => done.push((step, *operation)),
                _ => failed.push((step, false)),
            }
            refusals.extend(result.and_then(Result::err).map(|why| Refusal { path: step.path.clone(), why }));
        }
        if !divisible && !refusals.is_empty() {
            failed.splice(0..0, done.drain(..).map(|(step, _)| (step, true)));
        }
        for (step, was_made) in failed.into_iter().rev() {
            // A step that cannot be taken back now stays in the journal for `undo`.
            if revert::revert(step, &run_folder).is_ok_and(|state| !was_made || state != State::Edited) {
                run.mark_undone(step.id).ok();
            }
        }
        let folders: BTreeSet<&Path> = done.iter().map(|(step, _)| disk::folder_of(&step.path)).collect();
        for folder in folders {
            // The change is made and journalled; a file system that cannot sync a folder leaves nothing more to do.
            disk::sync_folder(folder).ok();
        }
        done.iter().for_each(|(_, operation)| self.note(operation));
        Ok((done.into_iter().map(|(step, _)| step.path.clone()).collect(), refusals))
    }

    fn note(&mut self, Operation { path, work }: &Operation) {
        let is_edit = matches!(work, Work::Edit { .. });
        let done = self.touched.entry(path.clone()).or_insert_with(|| is_edit.then(Edits::default));
        if let (Some(done), Work::Edit { edits, .. }) = (done, work) {
            edits.iter().for_each(|edit| done.add(edit));
        }
    }
}

/// Items that make one kind of edit to the same files go together, so that a file is not written once for each.
fn batches(items: &[&Item]) -> Vec<Vec<usize>> {
    let mut batches: Vec<Vec<usize>> = Vec::new();
    let mut by_files = FxHashMap::default();
    for (index, item) in items.iter().enumerate() {
        let files = || (&item.permit.name, item.operations.iter().map(|it| &it.path).collect::<Vec<_>>());
        let batch = item.permit.only_edits().then(|| *by_files.entry(files()).or_insert(batches.len()));
        match batch.and_then(|batch| batches.get_mut(batch)) {
            Some(batch) => batch.push(index),
            None => batches.push(vec![index]),
        }
    }
    batches
}
