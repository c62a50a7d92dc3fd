//! The files that hold known and dismissed findings. What concerns the user's home, or a file that git ignores,
//! never goes into a shared one.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{
    baseline_file::{Baseline, Known, MOST_BYTES},
    change::Change,
    dismissal,
    edition::Since,
    is_private,
    marks::{Mark, Marks},
    places::{Pairing, Place},
};
use crate::{
    finding::{Finding, Status, Verdict},
    host, paths,
    report::{Audit, exceptions::OwnExceptions},
    session::Session,
    text,
    tree::Tree,
};

pub const FILE_NAME: &str = ".entropy-baseline.json";

/// Every baseline in force.
pub struct Baselines(Vec<(PathBuf, Baseline)>);

impl Baselines {
    /// The repository's own, the user's own, and the one named.
    pub fn load(session: &Session, named: Option<&Path>) -> Result<Self> {
        let mut shared = vec![of_root(session)?];
        if let Some(named) = named {
            ensure!(named.exists(), "there is no baseline {0}; make it with `--write-baseline {0}`", named.display());
            shared.push(absolute(named)?);
            shared.dedup();
        }
        let private: Vec<PathBuf> =
            shared.iter().filter_map(|path| private_part(session, path)).chain(own_dismissals(session)).collect();
        let read = |path: PathBuf| Baseline::read(&path).map(|baseline| (path, baseline));
        Ok(Self(shared.into_iter().chain(private).map(read).collect::<Result<_>>()?))
    }

    /// Changes with any entry.
    pub(super) fn digest(&self) -> u64 {
        text::hash(self.0.iter().map(|(_, it)| it.to_json()).collect::<String>())
    }

    /// Without the known findings that a change adds, so that it cannot excuse itself. Its dismissals hold, as each
    /// has a reason, and go into `own` to be shown.
    pub(super) fn before(&self, session: &Session, change: &Change, tree: &Tree, own: &mut OwnExceptions) -> Self {
        let mut all = self.0.clone();
        for (path, baseline) in all.iter_mut().filter(|(_, it)| !it.known.is_empty() || !it.dismissed.is_empty()) {
            let file = tree.show(&dunce::canonicalize(&*path).unwrap_or_else(|_| path.clone()));
            if is_private(tree, &file) {
                continue;
            }
            let versions = change.versions_before(session, &file, MOST_BYTES);
            let earlier: Vec<Baseline> = versions.iter().filter_map(|it| Baseline::parse(it).ok()).collect();
            let mut left: BTreeMap<&Place, usize> = BTreeMap::new();
            earlier.iter().flat_map(|it| &it.known).for_each(|it| *left.entry(&it.place).or_default() += 1);
            let all_known = baseline.known.len();
            baseline
                .known
                .retain(|it| left.get_mut(&it.place).filter(|left| **left > 0).map(|left| *left -= 1).is_some());
            own.baseline_entries += all_known - baseline.known.len();
            let dismissed: BTreeSet<_> = earlier.iter().flat_map(|it| &it.dismissed).collect();
            own.dismissals
                .extend(baseline.dismissed.iter().filter(|it| !dismissed.contains(it)).map(|it| it.to_show()));
        }
        Self(all)
    }

    pub(super) fn marks(&self, session: &Session, audit: &Audit) -> Marks<'_> {
        let findings = &audit.report.findings;
        let mut marks = self.dismissed(session, audit);
        for (path, baseline) in self.0.iter().filter(|(_, it)| !it.known.is_empty()) {
            let known = || baseline.known.iter().filter(|it| session.reaches(&it.place.file));
            let now: Vec<Place> = Place::all(findings).collect();
            let is_known = Pairing::new(&now, known().map(|it| &it.place)).finish();
            if known().any(Known::is_earlier_suspicion) {
                let since = Since::new(session, &audit.workspace.tree, path);
                marks.set_where(proved_by_us_alone(findings, &now, &is_known, known(), &since), Mark::Known);
            }
            marks.set_where(is_known, Mark::Known);
        }
        marks
    }

    pub(super) fn dismissed(&self, session: &Session, audit: &Audit) -> Marks<'_> {
        let (findings, tree) = (&audit.report.findings, &audit.workspace.tree);
        let mut marks = Marks::new(findings);
        for (path, baseline) in self.0.iter().filter(|(_, it)| !it.dismissed.is_empty()) {
            dismissal::mark(&baseline.dismissed, findings, tree, &Since::new(session, tree, path), &mut marks);
        }
        marks
    }
}

/// For each place, whether it is a suspicion of an earlier release that our rules prove and no later change does.
fn proved_by_us_alone<'a>(
    findings: &[Finding],
    now: &[Place],
    is_known: &[bool],
    known: impl Iterator<Item = &'a Known>,
    since: &Since,
) -> Vec<bool> {
    let raise = |it: &Known| match it.is_earlier_suspicion() {
        true => Place { verdict: Verdict::Violation, ..it.place.clone() },
        false => it.place.clone(),
    };
    let raised: Vec<Place> = known.map(raise).collect();
    let mut gained = Pairing::new(now, &raised).finish().into_iter().zip(is_known).map(|(paired, was)| paired && !was);
    let of_finding = |finding: &Finding| {
        let gained: Vec<bool> = gained.by_ref().take(finding.locations.len()).collect();
        let is_ours = gained.contains(&true) && !since.explains(finding);
        gained.into_iter().map(move |it| it && is_ours)
    };
    findings.iter().flat_map(of_finding).collect()
}

/// Records the audit's findings as known, hides them, and gives how many they were. Dismissals stay in the file, as do
/// the entries of checks and files that this audit did not cover.
pub fn record(session: &Session, audit: &mut Audit, path: &Path) -> Result<usize> {
    let path = absolute(path)?;
    let mut baselines = Baselines::load(session, None)?;
    if baselines.0.iter().all(|(loaded, _)| *loaded != path) {
        baselines.0.push((path.clone(), Baseline::read(&path)?));
    }
    let mut marks = baselines.dismissed(session, audit);
    marks.set_where(Place::all(&audit.report.findings).map(|it| it.verdict.is_fault()), Mark::Known);
    marks.hide(&mut audit.report);
    // A dismissed finding is left out, or it could never come back.
    let findings: Vec<&Finding> = audit.report.counted().filter(|it| it.verdict.is_fault()).collect();
    let places = findings.iter().flat_map(|&it| Place::all(std::slice::from_ref(it)));
    let (private, shared): (Vec<_>, Vec<_>) = places.partition(|it| is_private(&audit.workspace.tree, &it.file));
    let looked_outside = !session.settings.options.no_home || private.iter().any(|it| paths::is_outside(&it.file));
    let covered = |place: &Place| {
        let ran = audit.report.checks.iter().all(|it| it.id != place.check || it.status == Status::Ran);
        ran && session.reaches(&place.file) && (looked_outside || !paths::is_outside(&place.file))
    };
    let replace = |path: &Path, places: Vec<Place>, shared| {
        let mut baseline = Baseline::read(path)?;
        baseline.known.retain(|it| !covered(&it.place));
        baseline.known.extend(places.into_iter().map(Known::new));
        baseline.write(path, shared)
    };
    replace(&path, shared, true)?;
    if let Some(own) = private_part(session, &path).filter(|it| it.exists() || !private.is_empty()) {
        replace(&own, private, false)?;
    }
    Ok(findings.len())
}

/// A first baseline for the repository, unless it has no violation to hide.
pub(super) fn of_backlog(audit: &Audit) -> Option<String> {
    let is_shared = |it: &Place| it.verdict.is_fault() && !is_private(&audit.workspace.tree, &it.file);
    let places = Place::all(&audit.report.findings).filter(is_shared);
    let baseline = Baseline { known: places.map(Known::new).collect(), ..Baseline::default() };
    baseline.known.iter().any(|it| it.place.verdict == Verdict::Violation).then(|| baseline.to_json())
}

/// The repository's own baseline. An error could quote the file, so it may not lead elsewhere.
pub(super) fn of_root(session: &Session) -> Result<PathBuf> {
    let path = session.root.join(FILE_NAME);
    ensure!(host::stays_inside(&path, &session.root), "{FILE_NAME}: it is a link to a file outside the repository");
    Ok(path)
}

/// With the links of its folder resolved, so that one file has one name.
fn absolute(path: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(path)?;
    let (folder, name) = whole.parent().zip(whole.file_name()).context("a baseline needs a file name")?;
    Ok(dunce::canonicalize(folder).with_context(|| format!("cannot open {}", folder.display()))?.join(name))
}

/// Where a shared baseline's entries about private files are.
pub(super) fn private_part(session: &Session, shared: &Path) -> Option<PathBuf> {
    Some(session.host.state_dir.as_ref()?.join(format!("baselines/{}.json", host::root_key(shared))))
}

/// One file for all roots, as they share a home.
pub(super) fn own_dismissals(session: &Session) -> Option<PathBuf> {
    Some(session.host.state_dir.as_ref()?.join("dismissed.json"))
}
