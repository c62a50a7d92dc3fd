//! A passage that was confirmed, and whose code has changed since.

use crate::{checks::Outcome, finding::Evidence, resolve::review::ReviewState, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for (passage, state) in &workspace.reviews.passages {
        let at = || workspace.at(passage.file, *passage.lines.start(), &passage.id);
        match state {
            ReviewState::Unconfirmed => {}
            ReviewState::Confirmed => outcome.clean(at),
            ReviewState::Reopened(changed) => {
                let finding = outcome.suspicious(at(), "The code under this confirmed passage has changed");
                for basis in changed {
                    finding
                        .evidence(Evidence::new(format!("{} is not as it was", basis.label())).at(&basis.file, None));
                }
                finding
                    .advice(format!("Correct it, or if it is still true: `entropy review --confirm {}`", passage.id));
                finding.effect("The agent may rely on behaviour that the code no longer has.");
            }
        }
    }
}
