//! Traces, transcripts and logs, and what they record.

use super::{Tree, agents::Agents, memory::Stores};
use crate::{audit::Session, finding::NotExamined};

#[derive(Default)]
pub struct Traces {
    pub not_examined: Vec<NotExamined>,
}

pub fn find(_session: &Session, _tree: &Tree, _agents: &Agents, _memory: &Stores) -> Traces {
    Traces::default()
}
