//! An import of something that is not there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::case::{Case, Observed, Place};
use crate::{
    checks::Outcome,
    finding::{Evidence, Finding, Verdict},
    paths,
    resolve::code::{BrokenImport, ImportSigns, Missing},
    role::Zone,
    text,
    tree::FileId,
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    outcome.clean += workspace.code.checked.sound_imports;
    for (file, line, module) in
        workspace.code.checked.unfollowed_imports.iter().filter(|it| workspace.code.examines(it.0))
    {
        let describe = || (workspace.at(*file, *line, module.as_str()), format!("`{module}` could not be followed"));
        Case::of(Observed::UnfollowedImport).report(outcome, describe);
    }
    for entry in workspace.code.checked.broken_entries.iter().filter(|it| workspace.tree[it.manifest].zone == Zone::Own)
    {
        let offset = workspace.agent_text(entry.manifest).find(&entry.target).unwrap_or(0);
        let at = workspace.at_byte(entry.manifest, offset, &entry.target);
        let describe = || (at, format!("The entry point `{}` does not exist", entry.target));
        let Some(finding) = Case::of(Observed::MissingEntry).report(outcome, describe) else { continue };
        finding.evidence(entry.proof.clone()).advice("Point it to where the code is now, or remove it.");
        finding.effect("The package installs, and its command fails at once.");
    }
    let (unseen, clustered) = (unseen_modules(workspace), clustered_modules(workspace));
    for import in workspace.code.judged_imports() {
        let (subject, mut signs) = (&import.subject, import.signs);
        let (observed, message) = match &import.missing {
            Missing::Module(path) => {
                signs.set(ImportSigns::MANY_MISSING, unseen.contains(&(is_essential(workspace, import), path)));
                signs.set(ImportSigns::CLUSTERED, clustered.contains(path));
                signs.set(ImportSigns::DATA_OR_DEEP, is_data_or_deep(workspace, path));
                signs.set(ImportSigns::IN_HIDDEN_PACKAGE, is_in_hidden_package(workspace, import));
                (Observed::MissingModule, format!("The module `{subject}` does not exist"))
            }
            &Missing::Name(module) => {
                (Observed::MissingName, format!("`{}` has no `{subject}`", workspace.path(module)))
            }
            Missing::Package(_) => {
                (Observed::UndeclaredPackage, format!("`{subject}` is imported but not declared as a dependency"))
            }
        };
        let case = Case { place: Place::of(workspace, import.file), import: signs, ..Case::of(observed) };
        let at = workspace.at(import.file, import.line, subject.as_str());
        if let Some(finding) = case.report(outcome, || (at, message)) {
            complete(workspace, import, finding);
        }
    }
}

fn complete(workspace: &Workspace, import: &BrokenImport, finding: &mut Finding) {
    let subject = &import.subject;
    let proof = match &import.missing {
        Missing::Module(path) => {
            finding.advice(match finding.verdict {
                Verdict::Violation => "Import it from where it is now, or restore it.",
                _ => "If no build supplies it, import it from where it is, or restore it.",
            });
            finding.effect("The import fails, and with it every file that loads this one.");
            finding.cause(if finding.rule == Some("many-missing-modules") {
                "modules that never existed"
            } else {
                path
            });
            workspace.code.removals.get(path).cloned().unwrap_or_else(|| format!("there is no `{path}`").into())
        }
        &Missing::Name(module) => {
            let path = workspace.path(module);
            let definitions = workspace.facts(module).code.iter().flat_map(|facts| &facts.definitions);
            let names = definitions.filter(|it| it.parent.is_none()).map(|it| it.name.as_str());
            let hint = text::nearest(subject, names).map(|name| format!(" The nearest name there is `{name}`."));
            finding.advice(format!("Use the name that it has now, or restore it.{}", hint.unwrap_or_default()));
            finding.effect("The code fails as soon as it asks for the name.");
            let is_one_of_many = import.signs.contains(ImportSigns::MODULE_LACKS_MANY);
            finding.cause(if is_one_of_many { path.to_owned() } else { format!("{path}\0{subject}") });
            Evidence::new("the module neither defines nor re-exports it").at(path, None)
        }
        &Missing::Package(manifest) => {
            let path = workspace.path(manifest);
            finding.advice(format!("Add it to `{path}`, or drop the import."));
            finding.effect("A fresh install has it only if another package happens to bring it.");
            finding.cause(format!("{path}\0{subject}"));
            Evidence::new("it is not listed here, and is neither local nor standard").at(path, None)
        }
    };
    finding.evidence.insert(0, proof);
    if import.signs.contains(ImportSigns::TYPES_ONLY) {
        finding.effect(
            "The type check reports an error, and whatever has this type goes unchecked. The program still runs.",
        );
    }
}

fn is_data_or_deep(workspace: &Workspace, path: &str) -> bool {
    let is_deep =
        paths::ancestors(path).nth(1).is_some_and(|folder| !folder.is_empty() && !workspace.tree.is_folder(folder));
    is_deep || path.ends_with(".json")
}

fn is_in_hidden_package(workspace: &Workspace, import: &BrokenImport) -> bool {
    let is_package =
        |folder: &str| folder.contains("/.") && workspace.tree.file_id(&format!("{folder}/package.json")).is_some();
    paths::ancestors(workspace.path(import.file)).any(is_package)
}

/// The missing modules that no commit removed, where several files ask for one, or one file asks for several or for
/// little else. A slip comes alone, so these more likely resolve in a way that is unknown here.
fn clustered_modules(workspace: &Workspace) -> FxHashSet<&String> {
    let code = &workspace.code;
    let mut by_file: FxHashMap<FileId, FxHashSet<&String>> = FxHashMap::default();
    let mut importers: FxHashMap<&String, usize> = FxHashMap::default();
    for import in code.judged_imports() {
        if let Missing::Module(path) = &import.missing
            && !import
                .signs
                .intersects(ImportSigns::REMOVED | ImportSigns::NAMED_ELSEWHERE | ImportSigns::CONFIG_UNREAD)
            && !Place::of(workspace, import.file).is_example
            && !is_data_or_deep(workspace, path)
            && by_file.entry(import.file).or_default().insert(path)
        {
            *importers.entry(path).or_default() += 1;
        }
    }
    let several = workspace.settings.threshold("blind_min_imports") as usize;
    by_file.retain(|&file, missing| {
        let imports = workspace.facts(file).code.iter().flat_map(|facts| &facts.imports);
        let modules: FxHashSet<_> = imports.map(|it| &it.module).collect();
        missing.len() >= several || missing.len() > 1 && missing.len() * 2 > modules.len()
    });
    importers.retain(|_, count| *count >= several);
    by_file.into_values().flatten().chain(importers.into_keys()).collect()
}

fn is_essential(workspace: &Workspace, import: &BrokenImport) -> bool {
    workspace.code.essential.contains(&import.file)
}

/// The missing modules that no commit removed, where they are too many to be slips. Those that the program loads are
/// counted apart, so that a folder of fragments does not excuse them.
fn unseen_modules(workspace: &Workspace) -> FxHashSet<(bool, &String)> {
    let code = &workspace.code;
    let imports = code.judged_imports();
    let mut unseen: FxHashSet<_> = imports
        .filter_map(|import| match &import.missing {
            Missing::Module(path) if !code.removals.contains_key(path) => Some((is_essential(workspace, import), path)),
            _ => None,
        })
        .collect();
    let counts = [false, true].map(|essential| unseen.iter().filter(|it| it.0 == essential).count());
    unseen.retain(|it| counts[usize::from(it.0)] as f64 >= workspace.settings.threshold("blind_min_modules"));
    unseen
}
