//! A copy left beside its original.

use super::case::{Case, Observed};
use crate::{
    checks::Outcome,
    extract::code::{Fault, FaultKind},
    finding::{Action, Change, Evidence, Location, Verdict},
    resolve::code::{Missing, ProtectedState},
    role::Format,
    tree::FileId,
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for &file in &workspace.code.examined {
        outcome.clean(|| Location::file(workspace.path(file), workspace.path(file)));
    }
    for leftover in &workspace.code.leftovers {
        let (path, original) = (workspace.path(leftover.file), workspace.path(leftover.original));
        let is_rescue = is_damaged(workspace, leftover.original);
        let case = Case::of(Observed::Leftover {
            is_unlike: leftover.is_unlike,
            may_succeed: leftover.may_succeed,
            is_named: leftover.named_by.is_some(),
            is_original_damaged: is_rescue,
        });
        let describe = || (Location::file(path, path), format!("`{path}` is a leftover copy of `{original}`"));
        let Some(finding) = case.report(outcome, describe) else { continue };
        finding.evidence(Evidence::new("the original lies beside it").at(original, None));
        finding
            .evidence
            .extend(leftover.named_by.map(|file| Evidence::new("this file names it").at(workspace.path(file), None)));
        finding.effect("An agent that searches the code finds both, and may read or edit the wrong one.");
        if is_rescue {
            finding.advice(format!("Keep it until `{original}` is repaired: it may be the only whole copy."));
        } else if leftover.may_succeed {
            finding.advice("See which of the two is in use, and keep that one under the plain name.");
        } else {
            let archive = Change { path: workspace.tree[leftover.file].disk.clone(), action: Action::Archive };
            finding
                .advice("Archive it, once you have taken from it what you need.")
                .fix("archive-leftover", vec![archive]);
        }
    }
}

fn is_damaged(workspace: &Workspace, file: FileId) -> bool {
    use FaultKind::{BrokenMainGuard, CallMismatch, EndlessLoop, PromptResidue, SyntaxError, UndefinedName};
    let (code, facts) = (&workspace.code, workspace.facts(file));
    let breaks = |fault: &Fault| {
        Case { fault: fault.signs, ..Case::of(Observed::Fault(fault.kind)) }.decide().verdict == Verdict::Violation
            && matches!(
                fault.kind,
                SyntaxError | UndefinedName | CallMismatch | BrokenMainGuard | EndlessLoop | PromptResidue
            )
    };
    let is_empty = facts.mentions.code.is_empty()
        && (facts.mentions.prose.is_empty() || workspace.tree[file].format == Format::Code);
    let mut changed = code.protected.iter().filter(|it| !matches!(it.state, ProtectedState::Kept));
    is_empty
        || facts.code.iter().flat_map(|facts| &facts.faults).any(breaks)
        || code.checked.faults.iter().any(|it| it.file == file && breaks(&it.fault))
        || changed.any(|it| it.item.is_some_and(|item| item.file == file))
        || code.checked.broken_imports.iter().any(|import| match import.missing {
            Missing::Name(module) => module == file || import.file == file,
            Missing::Module(_) => import.file == file,
            Missing::Package(_) => false,
        })
}
