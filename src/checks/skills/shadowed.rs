//! A skill, command or subagent that another of the same name hides.

use rustc_hash::{FxHashMap, FxHashSet};

use super::not_loaded::{verdict, who};
use crate::{
    checks::Outcome,
    discover::agents::{Kind, Scope, Skill},
    extract::frontmatter::State,
    finding::{Evidence, Location},
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    let mut reported = FxHashSet::default();
    for agent in &workspace.agents.all {
        let mut winners: FxHashMap<_, &Skill> = FxHashMap::default();
        let loads = |it: &&Skill| {
            it.shelf.requires.iter().all(|key| it.frontmatter.fields.at(key).is_some())
                && it.frontmatter.state != State::TooDeep
        };
        for skill in agent.skills.iter().filter(|it| it.shelf.shadows && !it.disabled).filter(loads) {
            // A package has names of its own, and so has each folder of a plugin.
            let space = match skill.scope {
                Scope::Published => skill.folder.as_ref().unwrap_or(&workspace.tree[skill.file].disk).parent(),
                Scope::Nested => Some(&*skill.root),
                _ => None,
            };
            let winner = *winners.entry((skill.kind == Kind::Subagent, space, &skill.name)).or_insert(skill);
            let (name, path, first) = (&skill.name, workspace.path(skill.file), workspace.path(winner.file));
            let is_same = || workspace.agent_text(skill.file).trim() == workspace.agent_text(winner.file).trim();
            let is_mirror = || is_same() && skill.scope == winner.scope && skill.root != winner.root;
            if winner.file == skill.file || is_mirror() || agent.is_stand_in() && skill.scope == Scope::Published {
                outcome.clean(|| Location::file(path, name));
            } else if reported.insert(skill.file) {
                let (who, noun) = (who(agent), skill.kind.noun());
                // A command that only calls the skill of its name loses nothing by being hidden.
                let is_alias =
                    skill.kind != winner.kind && workspace.agent_text(skill.file).to_lowercase().contains("skill");
                let order = if skill.root == winner.root { "whichever is read first wins" } else { "this one wins" };
                outcome
                    .report(
                        verdict(!is_same() && !is_alias && !agent.presumed),
                        Location::file(path, name),
                        format!("the {noun} `{name}` is hidden by `{first}`"),
                    )
                    .evidence(Evidence::new(format!("it has the same name, and {order}")).at(first, None))
                    .advice("Rename or remove one of the two.")
                    .effect(format!(
                        "Asked for `{name}`, {who} uses only one of them, and edits to the other change nothing."
                    ));
            }
        }
    }
}
