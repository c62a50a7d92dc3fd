//! A declared dependency that nothing imports, runs or names.

use super::case::{Case, Observed};
use crate::{checks::Outcome, resolve::code::places, role::Zone, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for dependency in workspace
        .code
        .checked
        .dependencies
        .iter()
        .filter(|it| places::classify(&workspace.tree, it.manifest).0 == Zone::Own)
    {
        let at = || workspace.at(dependency.manifest, dependency.line, &dependency.name);
        if dependency.used {
            outcome.clean(at);
            continue;
        }
        let describe = || (at(), format!("Nothing uses the dependency `{}`", dependency.name));
        let Some(finding) = Case::of(Observed::UnusedDependency).report(outcome, describe) else { continue };
        finding
            .evidence("no source file imports it, and no script or config file names it")
            .advice("Remove it, unless another package loads it as a plug-in or needs it at this version.")
            .effect("Every install pays for it, and an agent takes it for part of the stack.");
    }
}
