//! A person's answer to one finding, which holds until the finding's text or evidence changes.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    edition::{EDITION, Since},
    marks::{Mark, Marks},
    places::digest,
};
use crate::{
    finding::{Finding, Location, Verdict},
    report::exceptions::AddedDismissal,
    role::Format,
    scrub,
    tree::Tree,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Dismissal {
    pub check: String,
    /// Each file, subject, and digest of the line or else of the file.
    places: BTreeSet<(String, String, String)>,
    pub reason: String,
    pub fingerprint: String,
    verdict: Verdict,
    /// Digests of the evidence that cites no commit.
    evidence: BTreeSet<String>,
    commits: BTreeSet<String>,
    #[serde(default)]
    edition: u32,
}

impl Dismissal {
    pub fn of(finding: &Finding, tree: &Tree) -> Self {
        let uncommitted = finding.evidence.iter().filter(|it| it.commit.is_none());
        Self {
            check: finding.check.into(),
            places: finding
                .locations
                .iter()
                .map(|at| (at.file.clone(), at.subject.clone(), text_digest(at, tree)))
                .collect(),
            reason: String::new(),
            fingerprint: finding.fingerprint.clone(),
            verdict: finding.verdict,
            evidence: uncommitted.map(|it| digest(&without_counts(&it.text))).collect(),
            commits: finding.evidence.iter().filter_map(|it| it.commit.clone()).collect(),
            edition: EDITION,
        }
    }

    /// It comes from a file that anyone may have edited.
    pub fn to_show(&self) -> AddedDismissal {
        let shown = |text: &str| scrub::text(text).into_owned();
        let (file, subject) =
            self.places.first().map(|(file, subject, _)| (shown(file), shown(subject))).unwrap_or_default();
        let [check, reason, fingerprint] = [&self.check, &self.reason, &self.fingerprint].map(|it| shown(it));
        AddedDismissal { check, file, subject, reason, fingerprint }
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.places.iter().map(|(file, ..)| file.as_str())
    }

    /// The same answer for only the files that `keep` accepts, if there are any.
    pub fn restricted(&self, keep: impl Fn(&str) -> bool) -> Option<Self> {
        let mut part = self.clone();
        part.places.retain(|(file, ..)| keep(file));
        (!part.places.is_empty()).then_some(part)
    }

    /// Also answers the same finding as another tree shows it.
    pub fn widen(&mut self, other: Self) {
        self.places.extend(other.places);
        self.evidence.extend(other.evidence);
        self.commits.extend(other.commits);
    }

    /// Less evidence is no news. Nor is the first commit cited, which is that of a change dismissed while staged.
    fn covers(&self, now: &Self) -> bool {
        now.verdict >= self.verdict
            && now.places.is_subset(&self.places)
            && now.evidence.is_subset(&self.evidence)
            && (self.commits.is_empty() || now.commits.is_subset(&self.commits))
    }

    /// The same for a dismissal by an earlier release, whose verdict and words say little about ours.
    fn outlasts(&self, finding: &Finding, tree: &Tree, since: &Since) -> bool {
        let now = Self::of(finding, tree);
        let cites_the_same = !now.commits.is_empty() && now.commits.is_subset(&self.commits);
        if now.verdict < self.verdict && !cites_the_same && since.explains(finding) {
            false
        } else if now.commits.is_empty() {
            let is_still_staged = self.commits.is_empty() && finding.evidence.iter().any(|it| it.is_pending);
            now.evidence.is_subset(&self.evidence) || is_still_staged || !since.explains(finding)
        } else {
            let mut more = now.commits.difference(&self.commits);
            self.commits.is_empty() || !now.commits.is_disjoint(&self.commits) && !more.any(|id| since.has_commit(id))
        }
    }
}

/// Each finding and location, by check, file and subject.
type ByPlace<'a> = FxHashMap<(&'a str, &'a str, &'a str), Vec<(usize, usize)>>;

/// Marks what the dismissals answer. Of twins, each answers one, by preference that of its name.
pub fn mark<'a>(all: &'a [Dismissal], findings: &[Finding], tree: &Tree, since: &Since, marks: &mut Marks<'a>) {
    let mut by_place = ByPlace::default();
    for (index, finding) in findings.iter().enumerate().filter(|(_, it)| it.verdict.is_fault()) {
        for (at, location) in finding.locations.iter().enumerate() {
            by_place
                .entry((crate::rules::family(finding.check), &location.file, &location.subject))
                .or_default()
                .push((index, at));
        }
    }
    for dismissal in all {
        let mark = Mark::Dismissed(&dismissal.reason);
        let is_another = |&index: &usize| findings[index].fingerprint != dismissal.fingerprint;
        let open = |file: &str, subject: &str, marks: &Marks| -> Vec<(usize, usize)> {
            let alike =
                by_place.get(&(crate::rules::family(&dismissal.check), file, subject)).into_iter().flatten().copied();
            alike.filter(|&(index, at)| marks.get(index, at) == Mark::New).collect()
        };
        // One subject may stand on thousands of lines of a file.
        let places = Vec::from_iter(&dismissal.places);
        let by_subject = places.chunk_by(|a, b| (&a.0, &a.1) == (&b.0, &b.1));
        if dismissal.edition >= EDITION {
            let alike = by_subject.flat_map(|lines| open(&lines[0].0, &lines[0].1, marks));
            let firsts = alike.filter(|&(_, at)| at == 0).map(|(index, _)| index);
            let covered = firsts.filter(|&index| dismissal.covers(&Dismissal::of(&findings[index], tree)));
            if let Some(index) = covered.min_by_key(is_another) {
                (0..findings[index].locations.len()).for_each(|at| marks.set(index, at, mark));
            }
            continue;
        }
        // Its release may have grouped the places in another way, so each stands for itself.
        let mut outlasts: FxHashMap<usize, bool> = FxHashMap::default();
        for lines in by_subject {
            let readings = |(index, at): (usize, usize)| {
                readings(&findings[index].locations[at], tree).map(move |text| (text, (index, at)))
            };
            let mut by_text = open(&lines[0].0, &lines[0].1, marks).into_iter().flat_map(readings).into_group_map();
            for (.., text) in lines {
                let mut same = by_text.remove(text).unwrap_or_default();
                same.retain(|&(index, at)| {
                    marks.get(index, at) == Mark::New
                        && *outlasts.entry(index).or_insert_with(|| dismissal.outlasts(&findings[index], tree, since))
                });
                let best = same.iter().map(|&(index, _)| index).min_by_key(is_another);
                same.into_iter()
                    .filter(|&(index, _)| Some(index) == best)
                    .for_each(|(index, at)| marks.set(index, at, mark));
            }
        }
    }
}

fn text_of<'a>(at: &Location, tree: &'a Tree) -> Option<&'a str> {
    tree.text(tree.file_id(&at.file).filter(|&id| tree[id].format != Format::Opaque)?).ok()
}

fn text_digest(at: &Location, tree: &Tree) -> String {
    at.quote.as_deref().or_else(|| text_of(at, tree)).map(digest).unwrap_or_default()
}

/// The digests that may be stored for a place. An earlier release may have quoted in full what we mask.
fn readings(at: &Location, tree: &Tree) -> impl Iterator<Item = String> + use<> {
    let unmasked = || text_of(at, tree)?.lines().nth((at.line? as usize).checked_sub(1)?).map(digest);
    std::iter::once(text_digest(at, tree)).chain(unmasked())
}

/// Ages, counts and line numbers move by themselves: `unused for 45 days` is the evidence of `unused for 46 days`.
fn without_counts(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_count = |index: usize| {
        let word = words[index].trim_matches(['(', ')', ',', '.', ';', '~']);
        let numeric = word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains('-');
        let has_unit = word.len() == words[index].trim_start_matches(['(', '~']).len() && index + 1 < words.len();
        numeric
            && (word.ends_with('%') || has_unit && word.matches('.').count() < 2 || words[..index].ends_with(&["line"]))
    };
    let kept = (0..words.len()).filter(|&index| !is_count(index) && (index == 0 || !is_count(index - 1)));
    kept.map(|index| words[index]).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::without_counts;

    #[test]
    fn counts_are_not_evidence_but_versions_and_dates_are() {
        let same = |a, b| without_counts(a) == without_counts(b);
        assert!(same("unused for 1 day, in 9 sessions", "unused for 1,200 days, in 12 sessions"));
        assert!(same("defined at line 4", "defined at line 7"));
        assert!(!same("`.nvmrc` pins 20", "`.nvmrc` pins 22"));
        assert!(!same("used on 2026-01-02 by Codex", "used on 2026-03-04 by Codex"));
    }
}
