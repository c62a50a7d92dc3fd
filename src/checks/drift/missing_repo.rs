//! `drift/missing-repo`: a remote repository or branch that a stranger can no longer find.

use super::dead_url::{answers, report, settle};
use crate::{checks::Outcome, finding::Verdict, verify::network::Reach, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for (claim, reach) in answers(workspace, outcome, true) {
        match reach {
            Reach::NoRepository(name) => {
                report(workspace, outcome, Verdict::Suspicious, claim, format!("`{name}` is gone or private"))
                    .evidence("neither its page nor its list of branches is open to a visitor who is not signed in")
                    .advice("Name the repository where it is now. If it is only private, dismiss this finding.")
                    .cause(name);
            }
            Reach::NoBranch(name, branch) => {
                report(
                    workspace,
                    outcome,
                    Verdict::Suspicious,
                    claim,
                    format!("`{name}` has no branch for `{branch}`"),
                )
                .evidence("the repository answers, and its list of branches and tags lacks that name")
                .advice("Name the branch that took its place.")
                .cause(format!("{name} {branch}"));
            }
            _ => settle(workspace, outcome, claim, reach),
        }
    }
}
