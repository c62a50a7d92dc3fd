//! A handler that hides what went wrong.

use super::faults::{self, Among};
use crate::{checks::Outcome, extract::code::FaultKind, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    faults::report(workspace, outcome, (FaultKind::SwallowedError, Among::Own), |finding, _| {
        finding.advice("Catch only the errors that you expect, and log or raise the rest. If it is deliberate, say why in a comment.");
        finding.effect("A failure here leaves no trace, so the program seems to work when it does not.");
    });
}
