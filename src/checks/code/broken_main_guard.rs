//! A `__main__` guard that can never be true.

use super::faults::{self, Among};
use crate::{checks::Outcome, extract::code::FaultKind, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    faults::report(workspace, outcome, (FaultKind::BrokenMainGuard, Among::Python), |finding, _| {
        finding.advice("Write `if __name__ == \"__main__\":`.");
        finding.effect("Running the file never starts what the guard holds.");
    });
}
