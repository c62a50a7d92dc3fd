//! A rule whose globs match no file.

use rustc_hash::FxHashSet;

use super::not_loaded::verdict;
use crate::{checks::Outcome, resolve::agents::globs::Reach, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    let mut seen = FxHashSet::default();
    for agent in &workspace.agents.all {
        for rule in &agent.rules {
            let Some((first, offset)) = rule.triggers().next().filter(|_| seen.insert(rule.file)) else { continue };
            let globs: Vec<&str> = rule.triggers().map(|(glob, _)| glob.as_str()).collect();
            let reach = |glob: &&str| workspace.checkup.globs.get(&(rule.base.clone(), glob.to_string()));
            let reaches: Vec<&Reach> = globs.iter().filter_map(reach).collect();
            let place = workspace.at_byte(rule.file, *offset, first);
            if reaches.contains(&&Reach::Matches) {
                outcome.clean(|| place);
                continue;
            } else if reaches.contains(&&Reach::Unknown) {
                outcome.unverifiable();
                continue;
            }
            let is_proved = reaches.iter().any(|reach| matches!(reach, Reach::Dead(_)));
            let finding =
                outcome.report(verdict(is_proved), place, format!("no file matches `{}`", globs.join("`, `")));
            for (glob, reach) in globs.iter().zip(reaches).take(5) {
                finding.evidence(match reach {
                    Reach::Dead(proof) => proof.clone(),
                    _ => format!("`{glob}` matches none of the files here").into(),
                });
            }
            finding.advice(format!("Correct `{}`, or remove the rule.", rule.spec.globs_key));
            finding
                .effect(format!("{} attaches the rule when a matching file is in play, which is never.", agent.name));
        }
    }
}
