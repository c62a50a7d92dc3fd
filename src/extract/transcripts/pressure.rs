//! Finds compaction loops in a series of context sizes, wherever the sizes were read.

use serde::{Deserialize, Serialize};

use super::Seconds;

/// With no word of a result between them, sizes further apart in time may each be a healthy compaction's trigger.
const LONGEST_GAP: Seconds = 15 * 60;
const MAX_KINDS: usize = 16;
const MAX_LOOPS: usize = 64;

/// The size of the context at one moment.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Reading {
    pub tokens: u64,
    /// The size at which the agent compacts.
    pub limit: Option<u64>,
    pub at: Option<Seconds>,
    pub line: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Before,
    After,
    /// Not known to belong to a compaction.
    Between,
}

/// Sizes in a row that a compaction should have brought down, and did not.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loop {
    pub first: Reading,
    pub last: Reading,
    /// The smallest size that it came down to.
    pub lowest: u64,
    /// The size that showed it to be over.
    pub relief: Option<Reading>,
    /// The first line, where that is a log's.
    pub quote: Option<(String, String)>,
    /// Each kind of line, with how often it came. A compaction writes each kind once.
    kinds: Vec<(u64, u32)>,
    /// The last compaction has been seen to start, and not to finish.
    is_open: bool,
    results: u32,
    /// Sizes that hardly differ from the one before.
    steady: u32,
    is_named: bool,
}

impl Loop {
    /// How many compactions freed almost nothing.
    pub fn compactions(&self) -> u32 {
        let started = self.kinds.iter().map(|(_, count)| *count).max().unwrap_or(0);
        let failed = started - u32::from(self.is_open && self.relief.is_some());
        if self.results > 0 {
            self.results
        } else if self.steady + 1 >= failed {
            failed
        } else {
            0
        }
    }

    /// Whether the sizes are known to be those around compactions, by words or by coming in pairs.
    pub fn is_proved(&self) -> bool {
        self.is_named || self.kinds.len() > 1
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pressure {
    /// A compaction that frees a smaller share of the context has failed.
    least_freed: f64,
    current: Option<Loop>,
    past: Vec<Loop>,
    /// The latest size that left room.
    pub last_calm: Option<Reading>,
    /// Compactions that did their job.
    pub healthy: u32,
}

/// A size, with what its line says about it.
pub struct Sample<'a> {
    pub reading: Reading,
    pub side: Side,
    /// The same for lines that differ only in their numbers.
    pub kind: u64,
    /// The line, or one since the last size, speaks of compaction.
    pub is_named: bool,
    /// The line, and the size as it spells it.
    pub quote: Option<(&'a str, &'a str)>,
}

impl Pressure {
    pub fn new(least_freed_percent: f64) -> Self {
        Self { least_freed: least_freed_percent / 100.0, current: None, past: Vec::new(), last_calm: None, healthy: 0 }
    }

    /// Every stretch of two or more failed compactions, oldest first.
    pub fn loops(&self) -> impl Iterator<Item = &Loop> {
        self.past.iter().chain(self.current.iter().filter(|it| it.compactions() > 1))
    }

    /// A size from a transcript, whose records say what they are.
    pub(super) fn record(&mut self, reading: Reading, side: Side) {
        self.push(Sample { reading, side, kind: side as u64, is_named: true, quote: None });
    }

    pub(super) fn push(&mut self, sample: Sample) {
        let Sample { reading, side, .. } = sample;
        let is_over = reading.limit.is_some_and(|limit| reading.tokens >= limit);
        let mut is_pressed = is_over || side == Side::Before;
        if let Some(current) = &self.current {
            let last = current.last;
            let gap = reading.at.zip(last.at).map_or(0, |(now, then)| now - then);
            if (reading.tokens as f64) < last.tokens as f64 * (1.0 - self.least_freed) {
                self.healthy += u32::from(current.is_open);
                self.close(Some(reading));
            } else if gap > LONGEST_GAP
                && current.results == 0
                && side != Side::After
                && !(is_over && reading.tokens == last.tokens)
            {
                self.close(None);
            } else {
                is_pressed |= side == Side::After;
            }
        }
        match is_pressed {
            true => self.extend(sample),
            false if self.current.is_none() => self.last_calm = Some(reading),
            false => {}
        }
    }

    fn extend(&mut self, Sample { reading, side, kind, is_named, quote }: Sample) {
        let current = self.current.get_or_insert_with(|| Loop {
            first: reading,
            last: reading,
            lowest: reading.tokens,
            relief: None,
            quote: quote.map(|(line, size)| (crate::scrub::text(line).chars().take(400).collect(), size.into())),
            kinds: Vec::new(),
            is_open: true,
            results: 0,
            steady: 0,
            is_named,
        });
        let is_steady =
            !current.kinds.is_empty() && reading.tokens.abs_diff(current.last.tokens) <= reading.tokens / 200;
        match current.kinds.iter().position(|(known, _)| *known == kind) {
            Some(index) => current.kinds[index].1 += 1,
            None if current.kinds.len() < MAX_KINDS => current.kinds.push((kind, 1)),
            None => {}
        }
        // Two lines may report one result.
        current.results += u32::from(side == Side::After && (current.is_open || current.kinds.len() == 1));
        current.is_open = side != Side::After
            && (current.is_open || current.results == 0 || side == Side::Before || current.kinds[0].0 == kind);
        current.steady += u32::from(is_steady);
        current.is_named |= is_named;
        current.lowest = current.lowest.min(reading.tokens);
        current.last = Reading { limit: reading.limit.or(current.last.limit), ..reading };
    }

    fn close(&mut self, relief: Option<Reading>) {
        let Some(mut ended) = self.current.take() else { return };
        ended.relief = relief;
        if ended.compactions() > 1 {
            self.past.drain(..self.past.len().saturating_sub(MAX_LOOPS - 1));
            self.past.push(ended);
        }
    }
}
