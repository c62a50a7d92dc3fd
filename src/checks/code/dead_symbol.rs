//! A definition that nothing live uses.

use super::{faults, items};
use crate::{
    checks::Outcome,
    extract::code::FaultKind,
    finding::Verdict,
    resolve::code::{Doubt, Life},
    text::counted,
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for (item, life) in &workspace.code.lives {
        match (item.definition(workspace), life) {
            (_, Life::Unknown) => outcome.unverifiable(),
            (None, _) => {}
            (Some(definition), &Life::Dead { doubt, dead_user }) => {
                let verdict = Verdict::violation_if(doubt.is_none());
                let users = if dead_user.is_some() { "Only dead code uses" } else { "Nothing uses" };
                let message = format!("{users} the {}", items::describe(workspace, *item));
                let finding = outcome.report(verdict, items::place(workspace, *item), message);
                items::explain_death(workspace, finding, doubt, dead_user);
                if doubt.is_some_and(Doubt::is_wholesale) {
                    finding.cause(workspace.path(item.file));
                }
                let lines = counted((definition.end_line.saturating_sub(definition.line) + 1) as usize, "line");
                finding.advice(format!("Delete it ({lines}), or use it where it was meant to be used."));
                finding.effect("An agent reads it, copies it and edits it as if it mattered.");
            }
            _ => outcome.clean(|| items::place(workspace, *item)),
        }
    }
    for &file in &workspace.code.own {
        let faults = workspace.facts(file).code.iter().flat_map(|facts| &facts.faults);
        for fault in faults.filter(|fault| fault.kind == FaultKind::DeadLocal) {
            let finding = faults::start(workspace, outcome, file, fault, file);
            finding.advice("Use it or drop it. Keep a call that is made for its effect.");
            finding.effect("A result that is never read often marks a step that was forgotten.");
        }
    }
}
