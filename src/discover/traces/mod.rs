//! Traces, transcripts and logs, and what they record.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::{Tree, agents::Agents, memory::Stores};
use crate::{audit::Session, finding::NotExamined};

#[derive(Default)]
pub struct Traces {
    /// By agent: the prompt of the first request of its newest session in this project.
    pub first_turns: BTreeMap<String, Measured>,
    /// By agent: the compaction threshold that its logs last showed.
    pub thresholds: BTreeMap<String, Measured>,
    pub not_examined: Vec<NotExamined>,
}

/// A number of tokens that an agent recorded.
#[derive(Clone, Debug)]
pub struct Measured {
    pub tokens: u64,
    pub at: Timestamp,
    pub file: String,
    pub line: Option<u32>,
}

pub fn find(_session: &Session, _tree: &Tree, _agents: &Agents, _memory: &Stores) -> Traces {
    Traces::default()
}
