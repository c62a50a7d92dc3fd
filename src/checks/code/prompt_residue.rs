//! A model's words left in comments.

use super::faults::{self, Among};
use crate::{checks::Outcome, extract::code::FaultKind, finding::Verdict, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    faults::report(workspace, outcome, (FaultKind::PromptResidue, Among::All), |finding, _| {
        finding.advice("Delete the comment. If it stands for code, restore that code from history.");
        finding.effect("The next agent may take it for an instruction, or trust code that is not there.");
    });
    // Tests describe what stays unchanged, and exercises set tasks.
    let is_own = |path: &str| workspace.tree.file_id(path).is_some_and(|it| workspace.code.is_own(it));
    outcome.findings.retain(|it| it.verdict != Verdict::Suspicious || is_own(&it.locations[0].file));
}
