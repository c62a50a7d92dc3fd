//! An index line whose entry is gone or renamed.

use super::{agent_of, is_editable, link_target, stores};
use crate::{checks::Outcome, resolve::memory::Target, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for (store, _, index) in stores(workspace) {
        let Some((file, index)) = store.index.zip(index) else { continue };
        let text = workspace.text(file).unwrap_or_default();
        for link in &index.links {
            let (written, at) = (&link.written, || workspace.at(file, link.line, &link.written));
            let (finding, change) = match &link.target {
                Target::Entry(_) | Target::File => {
                    outcome.clean(at);
                    continue;
                }
                Target::Unverifiable => {
                    outcome.unverifiable();
                    continue;
                }
                Target::Renamed(entry, proof) => {
                    let name = &store.entries[*entry].1;
                    let new = match (link.wiki, link.bare) {
                        (true, _) => name.trim_end_matches(".md").into(),
                        (_, true) => name.clone(),
                        _ => link_target(name),
                    };
                    let finding =
                        outcome.violation(at(), format!("the index lists `{written}`, which is now `{name}`"));
                    finding.evidence(proof.clone()).advice(format!("Replace it with `{new}`."));
                    (finding, Some(workspace.edit(file, link.start, written, new)))
                }
                Target::Gone => {
                    let finding = outcome.violation(at(), format!("the index lists `{written}`, which is gone"));
                    finding.evidence("the store holds no such file, and no unlisted entry has its name or title");
                    finding.advice("Remove the link, or write the entry again.");
                    (finding, link.own_line.clone().map(|line| workspace.edit(file, line.start, &text[line], "")))
                }
            };
            finding.effect(format!("{} will stop opening an entry that is not there.", agent_of(store)));
            if let Some(change) = change.filter(|_| is_editable(workspace, file)) {
                finding.fix("repair-index", vec![change]);
            }
        }
    }
}
