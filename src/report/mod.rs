//! The result of an audit, and one file for each way to show it.

use std::{path::PathBuf, time::Duration};

use serde::Serialize;

use crate::finding::{Finding, NotExamined, Verdict};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    #[serde(skip)]
    pub root: PathBuf,
    /// By verdict, then priority, then place.
    pub findings: Vec<Finding>,
    pub checks: Vec<CheckRun>,
    pub not_examined: Vec<NotExamined>,
    /// What could not be checked or proved.
    pub notes: Vec<String>,
    pub files: usize,
    /// Wall time of each stage, then CPU time of each check.
    #[serde(skip)]
    pub timings: Vec<(&'static str, Duration)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ran,
    Skipped,
    Incomplete,
}

#[derive(Clone, Debug, Serialize)]
pub struct CheckRun {
    pub id: &'static str,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub violation: usize,
    pub suspicious: usize,
    pub clean: usize,
    pub unverifiable: usize,
}

impl Report {
    /// Brings each check's counts in line with the findings, after some were added or hidden.
    pub fn recount(&mut self) {
        for check in &mut self.checks {
            let count =
                |verdict| self.findings.iter().filter(|it| it.verdict == verdict && it.check == check.id).count();
            (check.violation, check.suspicious) = (count(Verdict::Violation), count(Verdict::Suspicious));
        }
    }
}
