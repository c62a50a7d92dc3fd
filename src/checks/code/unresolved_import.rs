//! An import of something that is not there.

use super::faults::{excuse_test_input, soften};
use crate::{checks::Outcome, finding::Evidence, resolve::code::Missing, text, workspace::Workspace};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    outcome.clean += workspace.code.sound_imports;
    for import in workspace.code.broken_imports.iter().filter(|import| workspace.code.examines(import.file)) {
        let (subject, at) = (&import.subject, workspace.at(import.file, import.line, import.subject.as_str()));
        let finding = match &import.missing {
            Missing::Module(path) => outcome
                .violation(at, format!("The module `{subject}` does not exist"))
                .evidence(
                    workspace
                        .code
                        .removals
                        .get(path)
                        .cloned()
                        .unwrap_or_else(|| format!("there is no `{path}`").into()),
                )
                .advice("Import it from where it is now, or restore it.")
                .effect("The import fails, and with it every file that loads this one.")
                .cause(path),
            &Missing::Name(module) => {
                let path = workspace.path(module);
                let definitions = workspace.facts(module).code.iter().flat_map(|facts| &facts.definitions);
                let names = definitions.filter(|it| it.parent.is_none()).map(|it| it.name.as_str());
                let hint = text::nearest(subject, names).map(|name| format!(" The nearest name there is `{name}`."));
                outcome
                    .violation(at, format!("`{path}` has no `{subject}`"))
                    .evidence(Evidence::new("the module neither defines nor re-exports it").at(path, None))
                    .advice(format!("Use the name that it has now, or restore it.{}", hint.unwrap_or_default()))
                    .effect("The code fails as soon as it asks for the name.")
                    .cause(format!("{path}\0{subject}"))
            }
            &Missing::Package(manifest) => {
                let path = workspace.path(manifest);
                outcome
                    .suspicious(at, format!("`{subject}` is imported but not declared as a dependency"))
                    .evidence(Evidence::new("it is not listed here, and is neither local nor standard").at(path, None))
                    .advice(format!("Add it to `{path}`, or drop the import."))
                    .effect("A fresh install has it only if another package happens to bring it.")
                    .cause(format!("{path}\0{subject}"))
            }
        };
        let imports = workspace.facts(import.file).code.iter().flat_map(|facts| &facts.imports);
        let mut on_line = imports.filter(|it| it.line == import.line).peekable();
        let is_for_types = on_line.peek().is_some() && on_line.all(|it| it.types_only);
        soften(workspace, finding, import.file, is_for_types || matches!(import.missing, Missing::Package(_)));
    }
    excuse_test_input(outcome);
}
