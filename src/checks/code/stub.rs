//! A function whose body is still to be written.

use super::faults::{self, Among};
use crate::{checks::Outcome, extract::code::FaultKind, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    faults::report(workspace, outcome, (FaultKind::Stub, Among::Own), |finding, _| {
        finding.advice("Write the body, or delete the function and its calls.");
        finding.effect("Its callers, and an agent that reads its name, take the work for done.");
    });
}
