//! The quantities that alerts watch and trends follow.

use serde::{Deserialize, Serialize};

use super::Report;
use crate::{finding::Priority, rules::Dimension};

/// Counts of open violations. A finding with several places counts once for each, except in `p0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Measures {
    pub p0: usize,
    pub stale_claims: usize,
    pub dead_symbols: usize,
    pub dead_files: usize,
    pub duplicates: usize,
}

impl Measures {
    pub fn add(&mut self, other: Self) {
        self.p0 += other.p0;
        self.stale_claims += other.stale_claims;
        self.dead_symbols += other.dead_symbols;
        self.dead_files += other.dead_files;
        self.duplicates += other.duplicates;
    }

    pub fn of_check(report: &Report, check: &str) -> Self {
        let mut measures = Self::default();
        for finding in report.violations().filter(|it| it.check == check) {
            let places = finding.locations.len();
            measures.p0 += usize::from(finding.priority == Priority::P0);
            match check {
                "code/dead-symbol" => measures.dead_symbols += places,
                "code/dead-file" => measures.dead_files += places,
                // One of the copies is the original.
                "code/duplicate-function" => measures.duplicates += places.saturating_sub(1).max(1),
                _ if Dimension::of(check) == Some(Dimension::Drift) => measures.stale_claims += places,
                _ => {}
            }
        }
        measures
    }

    pub fn of(report: &Report) -> Self {
        let mut measures = Self::default();
        for check in report.checks.iter().filter(|check| check.violation > 0) {
            measures.add(Self::of_check(report, check.id));
        }
        measures
    }
}
