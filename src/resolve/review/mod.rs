//! The passages that no program can verify: which were confirmed, and whether the code under those has changed since.

mod changes;
mod code;
pub mod due;
mod passages;
pub mod record;
mod scores;
mod search;
mod terms;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::passages::Passage;
use self::{
    code::Code,
    record::{Basis, Confirmation, Record},
};
use super::claims::Claims;
use crate::{finding::NotExamined, inventory::Inventory, session::Session, tree::FileId};

pub const CHECK: &str = "drift/reopened-passage";

#[derive(Default)]
pub struct Reviews {
    /// By file and line.
    pub passages: Vec<(Passage, ReviewState)>,
    pub not_examined: Vec<NotExamined>,
}

pub enum ReviewState {
    Unconfirmed,
    Confirmed,
    /// With the code that is no longer as it was confirmed.
    Reopened(Vec<Basis>),
}

impl ReviewState {
    pub fn is_due(&self) -> bool {
        !matches!(self, Self::Confirmed)
    }
}

/// Reads no code but what confirmations name. `named` pages are taken besides those that are always reviewed.
pub fn resolve(session: &Session, inventory: &Inventory, claims: &Claims, named: impl Fn(FileId) -> bool) -> Reviews {
    let (record, not_examined) = Record::in_force(session, &inventory.tree);
    let mut by_text: FxHashMap<&str, Vec<&Confirmation>> = FxHashMap::default();
    record.confirmed.iter().for_each(|it| by_text.entry(&it.text).or_default().push(it));
    let with_confirmations: FxHashSet<&str> = record.confirmed.iter().map(|it| it.file.as_str()).collect();
    let passed_over: FxHashSet<FileId> = claims.passed_over.iter().map(|(file, _)| *file).collect();
    let code = Code::new(inventory);
    let mut pages = Vec::new();
    for (id, file) in inventory.tree.iter().filter(|(id, it)| inventory.page(*id).is_some() && session.covers(&it.path))
    {
        let is_wanted = named(id) || passages::is_reviewed(inventory, id) && !passed_over.contains(&id);
        if is_wanted || with_confirmations.contains(file.path.as_str()) {
            pages.push((id, is_wanted));
        }
    }
    let of_page = |(id, is_wanted): (FileId, bool)| {
        let mut passages = Vec::new();
        for passage in passages::of(inventory, id) {
            let is_its_own =
                |it: &&&Confirmation| it.file == inventory.path(id) || it.has_lost_its_page(&inventory.tree);
            let own = by_text.get(passage.digest.as_str()).into_iter().flatten().filter(is_its_own);
            let changed = own.map(|it| it.code.iter().filter(|basis| !code.holds(basis)).cloned().collect::<Vec<_>>());
            // A merge may have kept two confirmations.
            match changed.min_by_key(Vec::len) {
                None if is_wanted => passages.push((passage, ReviewState::Unconfirmed)),
                None => {}
                Some(changed) if changed.is_empty() => passages.push((passage, ReviewState::Confirmed)),
                Some(changed) => passages.push((passage, ReviewState::Reopened(changed))),
            }
        }
        passages
    };
    Reviews { passages: pages.into_par_iter().flat_map_iter(of_page).collect(), not_examined }
}

/// The digest of each passage that a page has today.
pub fn digests(inventory: &Inventory, file: FileId) -> FxHashSet<String> {
    passages::of(inventory, file).into_iter().map(|it| it.digest).collect()
}
