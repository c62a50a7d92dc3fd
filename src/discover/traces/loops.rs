//! A compaction loop that a log or a transcript records.

use jiff::Timestamp;

use super::DAY;
use crate::{
    extract::transcripts::{Loop, Reading, Seconds},
    settings::Settings,
};

/// Another session that has room this soon after says nothing about this one.
const PARALLEL_SECONDS: i64 = 15 * 60;

pub struct FoundLoop {
    /// The agent's id; empty if it is not known.
    pub agent: String,
    pub file: String,
    pub sizes: Loop,
    /// The file's last write.
    pub modified: Seconds,
    /// When the agent was last seen to work on without it.
    pub outlived: Option<Seconds>,
}

/// What shows a loop to be over.
pub enum Ending {
    Relief(Reading),
    LaterRecords,
    IdleDays(f64),
}

impl FoundLoop {
    pub fn is_long_enough(&self, settings: &Settings) -> bool {
        f64::from(self.sizes.compactions()) >= settings.threshold("compaction_loop_length")
    }

    /// Whether the context stayed at or over the limit that the log states.
    pub fn stays_over(&self) -> bool {
        self.sizes.last.limit.is_some_and(|limit| self.sizes.lowest >= limit)
    }

    /// An agent that is over its own limit compacts, whatever its log calls that. It writes two sizes for each time.
    pub fn is_proved(&self, settings: &Settings) -> bool {
        let pairs = f64::from(self.sizes.compactions() / 2);
        self.sizes.is_proved()
            || !self.agent.is_empty() && self.stays_over() && pairs >= settings.threshold("compaction_loop_length")
    }

    pub fn ending(&self, settings: &Settings, now: Timestamp) -> Option<Ending> {
        let last = self.sizes.last.at;
        let idle_days = (now.as_second() - last.unwrap_or(0).max(self.modified)) as f64 / DAY;
        let is_outlived = self.outlived.zip(last).is_some_and(|(later, last)| later > last + PARALLEL_SECONDS);
        (self.sizes.relief.map(Ending::Relief))
            .or(is_outlived.then_some(Ending::LaterRecords))
            .or((idle_days > settings.threshold("compaction_loop_days")).then_some(Ending::IdleDays(idle_days)))
    }
}
