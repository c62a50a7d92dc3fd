//! A skill, command or subagent that another of the same name hides.

use rustc_hash::{FxHashMap, FxHashSet};

use super::not_loaded::who;
use crate::{
    checks::Outcome,
    discover::agents::{Kind, Scope, Skill},
    extract::frontmatter::State,
    finding::{Evidence, Location, Verdict},
    workspace::Workspace,
};

/// A longer command does more than call a skill.
const ALIAS_BYTES: usize = 1500;
/// The folder whose skills many agents read.
const SHARED_ROOT: &str = ".agents/skills";
/// A skill in this many agents' folders is shipped in a variant for each.
const VARIANTS: usize = 3;

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    let mut reported = FxHashSet::default();
    let mut roots: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
    for skill in workspace.agents.all.iter().flat_map(|agent| &agent.skills) {
        roots.entry((skill.kind, skill.scope == Scope::Project, &skill.name)).or_default().insert(&skill.root);
    }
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
            let kind = if skill.shelf.yields_to_skills { Kind::Skill } else { skill.kind };
            let winner = *winners.entry((kind, space, &skill.name)).or_insert(skill);
            let (name, path, first) = (&skill.name, workspace.path(skill.file), workspace.path(winner.file));
            let is_same = || workspace.agent_text(skill.file).trim() == workspace.agent_text(winner.file).trim();
            // Tools write a copy for each agent, and one agent may read two of their folders.
            let is_mirror = skill.kind == winner.kind && skill.scope == winner.scope && skill.root != winner.root;
            let text = workspace.agent_text(skill.file);
            let calls_skill = || skill.kind != winner.kind && text.to_lowercase().contains("skill");
            // A command that only calls the skill of its name loses nothing by being hidden.
            let is_alias = || calls_skill() && (text.len() < ALIAS_BYTES || opens_with_call(text, skill));
            let is_variant = || {
                let is_shared = |it: &Skill| it.borrowed || it.root.ends_with(SHARED_ROOT);
                is_shared(skill) && !is_shared(winner)
                    || roots[&(skill.kind, skill.scope == Scope::Project, name)].len() >= VARIANTS
            };
            let is_harmless = || is_mirror && (is_same() || is_variant()) || is_alias();
            if winner.file == skill.file || is_harmless() || agent.is_stand_in() && skill.scope == Scope::Published {
                outcome.clean(|| Location::file(path, name));
            } else if reported.insert(skill.file) {
                let (who, noun) = (who(agent), skill.kind.noun());
                let order = if skill.root == winner.root { "whichever is read first wins" } else { "this one wins" };
                outcome
                    .report(
                        Verdict::violation_if(!is_same() && !is_mirror && !calls_skill() && !agent.presumed),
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

/// "Invoke the `deploy` skill", however much follows about its arguments.
fn opens_with_call(text: &str, command: &Skill) -> bool {
    let mut lines = text[command.frontmatter.body..].lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default();
    first.replace(['`', '*', '"'], "").contains(&format!("{} skill", command.name))
}
