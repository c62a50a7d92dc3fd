//! The same helper again.

use super::items;
use crate::{
    checks::Outcome,
    finding::Verdict::{Suspicious, Violation},
    resolve::code::Likeness,
    text::counted,
    workspace::Workspace,
};

const SAME: &str = "the bodies are the same but for layout, comments and the names of locals";

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for copies in &workspace.code.copies {
        let name =
            |index: usize| copies.functions[index].definition(workspace).map(|it| it.full_name()).unwrap_or_default();
        let (verdict, how, proof) = match copies.likeness {
            Likeness::Exact => (Violation, "the same", SAME.to_owned()),
            Likeness::SameText(_) => (Suspicious, "the same", SAME.to_owned()),
            Likeness::Near(share) => {
                (Suspicious, "nearly the same", format!("{:.0}% of their token runs match", (share * 100.0).floor()))
            }
        };
        let others = match copies.functions.len() - 1 {
            1 if name(0) == name(1) => format!("its namesake in `{}`", workspace.path(copies.functions[1].file)),
            1 => format!("`{}`", name(1)),
            count => counted(count, "other function"),
        };
        let mut places = copies.functions.iter().map(|&function| items::place(workspace, function));
        let Some(first) = places.next() else { continue };
        let finding = outcome.report(verdict, first, format!("`{}` has {how} body as {others}", name(0)));
        finding.locations.extend(places);
        finding.evidence(proof);
        if let Likeness::SameText(caveat) = copies.likeness {
            finding.evidence(caveat);
        }
        finding.advice("Keep one, and call it in place of the others.");
        finding.effect("A fix to one copy leaves the fault in the others.");
    }
    for &function in &workspace.code.unique {
        outcome.clean(|| items::place(workspace, function));
    }
}
