//! The agents in use, and the files that each reads.

use super::Tree;
use crate::{audit::Session, finding::NotExamined};

#[derive(Default)]
pub struct Agents {
    pub not_examined: Vec<NotExamined>,
}

impl Agents {
    /// The names of the agents that load this file at every start.
    pub fn loading(&self, _file: super::FileId) -> Vec<&str> {
        Vec::new()
    }
}

pub fn find(_session: &Session, _tree: &mut Tree) -> Agents {
    Agents::default()
}
