//! A file that does not parse.

use super::faults::{self, Among};
use crate::{
    checks::Outcome,
    discover::Zone,
    extract::code::FaultKind,
    finding::{Evidence, Verdict},
    paths,
    workspace::Workspace,
};

/// Words in the path of a test's input that is broken on purpose.
const DELIBERATE: [&str; 9] = ["syntax", "invalid", "broken", "bad", "error", "fail", "malformed", "/data/", "/ui/"];

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    faults::report(workspace, outcome, (FaultKind::SyntaxError, Among::All), |finding, file| {
        let path = workspace.path(file);
        finding.advice("Repair the file, or restore it from history.");
        finding.effect("Nothing in the file can run, and neither can anything that imports it.");
        if let Some(copy) = workspace.code.leftovers.iter().find(|leftover| leftover.original == file) {
            let copy = workspace.path(copy.file);
            finding.evidence(Evidence::new(format!("`{copy}` is a copy that may still be whole")).at(copy, None));
            finding.advice(format!("Repair the file, or restore it from `{copy}`."));
        }
        // Beside tests and examples lie their inputs and fragments, which need not parse.
        if workspace.tree[file].zone != Zone::Own && !is_test_by_name(path) {
            finding.verdict = Verdict::Suspicious;
        }
    });
    let is_deliberate = |path: &str| {
        let is_input = crate::discover::role::zone_of(path) == Zone::Test && !is_test_by_name(path);
        is_input && DELIBERATE.iter().any(|word| path.to_lowercase().contains(word))
    };
    let reported = outcome.findings.len();
    outcome.findings.retain(|it| it.verdict == Verdict::Clean || !is_deliberate(&it.locations[0].file));
    outcome.unverifiable += reported - outcome.findings.len();
}

fn is_test_by_name(path: &str) -> bool {
    crate::discover::role::zone_of(paths::name(path)) == Zone::Test
}
