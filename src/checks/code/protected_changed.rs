//! A protected function that is gone or has other parameters.

use super::items;
use crate::{
    checks::Outcome,
    finding::{Evidence, Location},
    resolve::code::Standing,
    settings::FILE_NAME,
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for protected in &workspace.code.protected {
        let (entry, name) = (&protected.entry, &protected.name);
        let definition = protected.item.and_then(|item| item.definition(workspace));
        let at = match protected.item {
            Some(item) if definition.is_some() => items::place(workspace, item),
            Some(item) => Location::file(workspace.path(item.file), name),
            None => Location::file(FILE_NAME, if name.is_empty() { entry } else { name }),
        };
        let message = match protected.standing {
            Standing::Kept => {
                outcome.clean(|| at);
                continue;
            }
            Standing::Unknown => {
                outcome.unverifiable();
                continue;
            }
            Standing::FileGone => format!("The file of the protected `{entry}` is gone"),
            Standing::Gone => format!("The protected `{name}` is gone from `{}`", at.file),
            Standing::OtherParameters => {
                let parameters = definition.map(|it| it.parameter_list()).unwrap_or_default();
                format!("The protected `{name}` now takes `({parameters})`")
            }
        };
        outcome
            .violation(at, message)
            .evidence(Evidence::new(format!("`protected` lists `{entry}`")).at(FILE_NAME, None))
            .advice(format!("Restore it, or change `protected` in `{FILE_NAME}` if the change is meant."))
            .effect("Whatever calls it from outside the repository will fail.");
    }
}
