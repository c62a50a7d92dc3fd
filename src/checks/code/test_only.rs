//! Internal code that only its tests use.

use super::items;
use crate::{
    checks::Outcome,
    resolve::code::{Item, Life, places::PLACES},
    text::counted,
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for file in workspace.code.lives.chunk_by(|a, b| a.0.file == b.0.file) {
        let mut found = Vec::new();
        for (item, life) in file {
            match *life {
                Life::TestOnly(test) if !is_for_tests(workspace, *item) => found.push((*item, test)),
                Life::Live | Life::TestOnly(_) => outcome.clean(|| items::place(workspace, *item)),
                Life::Unknown => outcome.unverifiable(),
                Life::Dead { .. } => {}
            }
        }
        let Some((&(first, test), others)) = found.split_first() else { continue };
        let article = if first.definition.is_some() { "the " } else { "" };
        let more = if others.is_empty() {
            String::new()
        } else {
            format!(" and {}", counted(others.len(), "other definition"))
        };
        let message = format!("Only tests use {article}{}{more}", items::describe(workspace, first));
        let finding = outcome.suspicious(items::place(workspace, first), message);
        finding.locations.extend(others.iter().map(|&(item, _)| items::place(workspace, item)));
        finding.evidence("no entry point or public interface reaches it");
        finding.evidence.extend(test.map(|test| items::cite(workspace, test, "this test code does")));
        finding.advice("Delete it with its tests, use it in the program, or move it among the tests.");
        finding.effect("Its passing tests suggest a feature that the program does not have.");
    }
}

fn is_for_tests(workspace: &Workspace, item: Item) -> bool {
    let name = item.definition(workspace).map(|definition| definition.full_name()).unwrap_or_default();
    let words = format!("{} {name}", workspace.path(item.file)).to_lowercase();
    let words = PLACES.test_look_alikes.iter().fold(words, |words, word| words.replace(word, " "));
    PLACES.for_tests.iter().any(|word| words.contains(word)) || workspace.facts(item.file).mentions.code.is_empty()
}
