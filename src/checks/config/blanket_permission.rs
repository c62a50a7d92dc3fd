//! A shared setting that turns off every approval.

use crate::{
    checks::Outcome,
    discover::agents::{Scope, profile::Blanket},
    extract::document::Node,
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for agent in workspace.agents.all.iter().filter(|agent| !agent.profile.blanket.is_empty()) {
        for config in agent.configs.iter().filter(|config| config.spec.settings && config.scope == Scope::Project) {
            let (file, tree) = (&workspace.tree[config.file], &workspace.tree);
            let is_shared = file.tracked || !config.spec.private && tree.ignores.rule_for(&file.path, false).is_none();
            let Some(root) = config.root().filter(|_| is_shared) else { continue };
            let Some((blanket, value)) = agent.profile.blanket.iter().find_map(|it| Some((it, set(it, root)?))) else {
                outcome.clean(|| workspace.whole(config.file));
                continue;
            };
            let (name, key, word) = (&agent.name, &blanket.key, value.text().unwrap_or_default());
            outcome
                .suspicious(workspace.at_byte(config.file, value.range.start, word), format!("`{word}` in `{key}` lets {name} run any command unasked"))
                .evidence(format!("`{}` is shared with everyone who clones the repository", file.path))
                .advice("Allow the commands that the project needs, and keep wider trust in your own settings.")
                .effect(format!("Any text that steers {name}, such as an issue or a web page, can run commands on a contributor's machine."));
        }
    }
}

fn set<'a>(blanket: &Blanket, root: &'a Node) -> Option<&'a Node> {
    let is_blanket = |node: &&Node| blanket.values.iter().any(|value| node.text() == Some(value));
    let value = root.at(&blanket.key)?.one_or_many().iter().find(is_blanket)?;
    blanket.with.as_ref().is_none_or(|other| set(other, root).is_some()).then_some(value)
}
