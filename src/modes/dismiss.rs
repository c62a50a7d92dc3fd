//! Finds the findings that a user names, and stores the answer to them.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{
    baseline::{self, own_dismissals},
    baseline_file::Baseline,
    dismissal::Dismissal,
    is_private,
};
use crate::{
    audit, host, paths,
    report::Audit,
    scrub,
    session::Session,
    settings::Options,
    tree::{Source, Tree},
};

/// Lets `dismiss` find what only this audit's flags brought into view, without repeating them.
pub fn remember(session: &Session, audit: &Audit) {
    let Options { folders, agents, only, all_projects, online, .. } = &session.settings.options;
    let more_places = folders.by_flag().iter().any(|(_, paths)| !paths.is_empty());
    let unusual =
        more_places || *all_projects || *online || !agents.is_empty() || only.iter().any(|it| it.contains('/'));
    if let Some(path) = last_shown(session).filter(|_| unusual) {
        let findings = audit.report.findings.iter().filter(|it| it.verdict.is_fault());
        let dismissed = findings.map(|finding| Dismissal::of(finding, &audit.workspace.tree)).collect();
        // The audit itself is complete without it.
        Baseline { dismissed, ..Baseline::default() }.write(&path, false).ok();
    }
}

/// Answers the findings whose fingerprints start so, or none if one is unknown. Gives what each is about, and the file
/// that now holds its answer.
pub fn dismiss(session: &Session, fingerprints: &[String], reason: &str) -> Result<Vec<(String, PathBuf)>> {
    let is_named = |it: &str| fingerprints.iter().any(|start| it.starts_with(start));
    let named_in = |Audit { workspace, report, .. }: &Audit| -> Vec<Dismissal> {
        let findings = report.findings.iter().filter(|it| is_named(&it.fingerprint));
        findings.map(|finding| Dismissal::of(finding, &workspace.tree)).collect()
    };
    let on_disk = audit::audit(session, Source::WorkTree)?;
    let (mut current, tree) = (named_in(&on_disk), on_disk.workspace.inventory.tree);
    if session.git.is_some() {
        // A hook shows the findings of the index, which may differ.
        current.extend(named_in(&audit::audit(session, Source::Index)?));
    }
    let is_current = |start: &String| current.iter().any(|it| it.fingerprint.starts_with(start));
    let shown = last_shown(session).filter(|_| !fingerprints.iter().all(is_current));
    let shown = shown.map(|path| Baseline::read(&path)).transpose()?.unwrap_or_default().dismissed;

    let reason = scrub::text(&reason.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned();
    let mut by_file: BTreeMap<(PathBuf, bool), BTreeMap<String, Dismissal>> = BTreeMap::new();
    for start in fingerprints {
        let mut dismissal = named(start, if is_current(start) { &current } else { &shown })?;
        dismissal.reason.clone_from(&reason);
        for (file, part) in parts(session, &tree, dismissal)? {
            by_file.entry(file).or_default().insert(part.fingerprint.clone(), part);
        }
    }
    let mut answers = Vec::new();
    for ((path, shared), dismissals) in by_file {
        let about = |it: &Dismissal| format!("{} in {}", it.check, it.files().next().unwrap_or_default());
        answers.extend(dismissals.values().map(|it| (about(it), path.clone())));
        let mut baseline = Baseline::read(&path)?;
        baseline.dismissed.retain(|it| !dismissals.contains_key(&it.fingerprint));
        baseline.dismissed.extend(dismissals.into_values());
        baseline.write(&path, shared)?;
    }
    Ok(answers)
}

/// What each file is to hold of a dismissal, with its path and whether it is shared.
fn parts(session: &Session, tree: &Tree, whole: Dismissal) -> Result<Vec<((PathBuf, bool), Dismissal)>> {
    const NO_HOME: &str = "there is no home folder to keep the dismissal in";
    if whole.files().any(paths::is_outside) {
        return Ok(vec![((own_dismissals(session).context(NO_HOME)?, false), whole)]);
    }
    // A clone sees the finding without its ignored files, and needs an answer to that.
    let shared = baseline::of_root(session)?;
    let for_clones = whole.restricted(|file| !is_private(tree, file));
    let mut parts = Vec::from_iter(for_clones.map(|part| ((shared.clone(), true), part)));
    if whole.files().any(|file| is_private(tree, file)) {
        parts.push(((baseline::private_part(session, &shared).context(NO_HOME)?, false), whole));
    }
    Ok(parts)
}

/// The one finding whose fingerprint starts so, in all the forms that it has.
fn named(start: &str, all: &[Dismissal]) -> Result<Dismissal> {
    let mut found = all.iter().filter(|it| it.fingerprint.starts_with(start)).cloned();
    let Some(mut dismissal) = found.next() else {
        bail!("no finding here has the fingerprint `{start}`; `entropy audit --format json` lists them");
    };
    for other in found {
        ensure!(other.fingerprint == dismissal.fingerprint, "several fingerprints start with `{start}`");
        dismissal.widen(other);
    }
    Ok(dismissal)
}

fn last_shown(session: &Session) -> Option<PathBuf> {
    Some(session.host.state_dir.as_ref()?.join(format!("shown/{}.json", host::root_key(&session.root))))
}
