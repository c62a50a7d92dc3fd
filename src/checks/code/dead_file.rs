//! A source file that no entry point reaches and nothing names.

use super::items;
use crate::{checks::Outcome, finding::Verdict, resolve::code::Life, text::counted, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for (item, life) in workspace.code.lives.iter().filter(|(item, _)| item.definition.is_none()) {
        let Some(facts) = &workspace.facts(item.file).code else { continue };
        match *life {
            Life::Unknown => outcome.unverifiable(),
            // A file with no code in it marks a package or holds its docs.
            Life::Dead { doubt, dead_user } if !workspace.facts(item.file).mentions.code.is_empty() => {
                let verdict = Verdict::violation_if(doubt.is_none());
                let message = format!("Nothing loads {}", items::describe(workspace, *item));
                let finding = outcome.report(verdict, items::place(workspace, *item), message);
                items::explain_death(workspace, finding, doubt, dead_user);
                let lines = counted(facts.lines as usize, "line");
                finding.advice(format!("Delete it ({lines}), or import it where it was meant to be used."));
                finding.effect("An agent that searches the code finds it, and edits a file that never runs.");
            }
            _ => outcome.clean(|| items::place(workspace, *item)),
        }
    }
}
