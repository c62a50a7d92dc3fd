//! Internal code that only its tests use.

use super::items;
use crate::{checks::Outcome, resolve::code::Life, workspace::Workspace};

/// In a name or a path, these say that the code is there for tests.
const FOR_TESTS: [&str; 8] = ["test", "mock", "fake", "stub", "fixture", "dummy", "reset", "bench"];

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for (item, life) in &workspace.code.lives {
        let is_for_tests = || {
            let name = item.definition(workspace).map(|definition| definition.full_name()).unwrap_or_default();
            let words = format!("{} {name}", workspace.path(item.file)).to_lowercase().replace("latest", "");
            FOR_TESTS.iter().any(|word| words.contains(word)) || workspace.facts(item.file).mentions.code.is_empty()
        };
        match *life {
            Life::TestOnly(test) if !is_for_tests() => {
                let what = items::describe(workspace, *item);
                let article = if item.definition.is_some() { "the " } else { "" };
                let finding =
                    outcome.suspicious(items::place(workspace, *item), format!("Only tests use {article}{what}"));
                finding.evidence("no entry point or public interface reaches it");
                finding.evidence.extend(test.map(|test| items::cite(workspace, test, "this test code does")));
                finding.advice("Delete it with its tests, use it in the program, or move it among the tests.");
                finding.effect("Its passing tests suggest a feature that the program does not have.");
            }
            Life::Live | Life::TestOnly(_) => outcome.clean(|| items::place(workspace, *item)),
            Life::Unknown => outcome.unverifiable(),
            Life::Dead { .. } => {}
        }
    }
}
