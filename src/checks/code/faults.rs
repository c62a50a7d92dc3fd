//! Reports the faults that extraction and resolution have found.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::case::{Case, Observed, Place};
use crate::{
    checks::Outcome,
    extract::code::{Fault, FaultKind, Language},
    finding::{Evidence, Finding, Location},
    tree::FileId,
    workspace::Workspace,
};

/// Which files a check applies to.
#[derive(Clone, Copy)]
pub enum Among {
    All,
    /// The languages whose parsers are as strict as their compilers.
    Resolved,
    Python,
    /// A Rust trait is imported for its methods, which never spell it.
    ResolvedButRust,
    /// Tests and examples do such things on purpose.
    Own,
    OwnResolved,
}

impl Among {
    fn files(self, workspace: &Workspace) -> impl Iterator<Item = FileId> {
        workspace.code.examined.iter().copied().filter(move |&file| match self {
            Self::All => true,
            Self::Resolved => Language::is_resolved(workspace.path(file)),
            Self::OwnResolved => workspace.code.is_own(file) && Language::is_resolved(workspace.path(file)),
            Self::Python => Language::of(workspace.path(file)) == Some(Language::Python),
            Self::ResolvedButRust => {
                matches!(Language::of(workspace.path(file)), Some(Language::Python | Language::Js | Language::Go))
            }
            Self::Own => workspace.code.is_own(file),
        })
    }
}

/// Starts a finding for each fault of one kind and lets `finish` complete it. A file without one counts as clean.
pub fn report(
    workspace: &Workspace,
    outcome: &mut Outcome,
    (kind, among): (FaultKind, Among),
    finish: impl Fn(&mut Finding, FileId),
) {
    let faulty = report_each(workspace, outcome, (kind, among), finish);
    for file in among.files(workspace).filter(|file| !faulty.contains(file)) {
        let path = workspace.path(file);
        if workspace.facts(file).code.as_ref().is_some_and(|facts| !facts.is_whole()) {
            Case::of(Observed::Unparsed)
                .report(outcome, || (Location::file(path, path), format!("`{path}` was not checked")));
        } else {
            outcome.clean(|| Location::file(path, path));
        }
    }
}

/// The same without the files that have no fault. It gives those that have.
pub fn report_each(
    workspace: &Workspace,
    outcome: &mut Outcome,
    (kind, among): (FaultKind, Among),
    finish: impl Fn(&mut Finding, FileId),
) -> FxHashSet<FileId> {
    let files: Vec<FileId> = among.files(workspace).collect();
    let faults_of = |file: FileId| workspace.facts(file).code.iter().flat_map(|facts| &facts.faults);
    let local = files.iter().flat_map(|&file| faults_of(file).map(move |fault| (file, fault, file)));
    let linked = workspace.code.checked.faults.iter().filter(|it| files.binary_search(&it.file).is_ok());
    let mut by_file: BTreeMap<FileId, Vec<(&Fault, FileId)>> = BTreeMap::new();
    for (file, fault, witness) in local.chain(linked.map(|it| (it.file, &it.fault, it.witness))) {
        if fault.kind == kind {
            by_file.entry(file).or_default().push((fault, witness));
        }
    }
    for (&file, faults) in &by_file {
        let subjects_in_file = faults.iter().map(|(fault, _)| &fault.subject).collect::<FxHashSet<_>>().len();
        let in_file = Case { place: Place::of(workspace, file), subjects_in_file, ..Case::of(Observed::Fault(kind)) };
        for &(fault, witness) in faults {
            let case = Case { fault: fault.signs, is_conflict_marker: fault.subject.starts_with("<<<<<<<"), ..in_file };
            let describe = || (workspace.at(file, fault.line, fault.subject.as_str()), fault.message.clone());
            let Some(finding) = case.report(outcome, describe) else { continue };
            if let Some((line, text)) = &fault.evidence {
                finding.evidence.insert(0, Evidence::new(text).at(workspace.path(witness), Some(*line)));
            }
            finish(finding, file);
        }
    }
    by_file.into_keys().collect()
}
