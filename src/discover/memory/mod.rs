//! The memory stores that belong to this root.

use super::{FileId, Tree, agents::Agents};
use crate::{audit::Session, finding::NotExamined};

#[derive(Default)]
pub struct Stores {
    pub not_examined: Vec<NotExamined>,
}

/// What the claim engine needs to know of a file in a store.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// False where the agent regenerates the store, so that an edit would be lost.
    pub editable: bool,
    /// An index: its links to entries belong to `memory/index-dangling`.
    pub index: bool,
    /// A daily note that the agent still loads. Its stale claims are only suspicious.
    pub daily: bool,
    /// Not in git, so every branch reads the same copy, and a rename counts only once it is on the default branch.
    pub shared: bool,
    /// It belongs to another project, whose own audit judges its relative paths.
    pub foreign: bool,
}

impl Stores {
    /// `None` for a file in no store.
    pub fn standing(&self, _file: FileId) -> Option<&Standing> {
        None
    }
}

pub fn find(_session: &Session, _tree: &mut Tree, _agents: &Agents) -> Stores {
    Stores::default()
}
