//! From what the checks said to the report: quote, silence, merge, name, sort and scrub.

use std::time::Duration;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Session;
use crate::{
    checks::Outcome,
    discover::Format,
    finding::{Finding, Location, Verdict},
    paths,
    report::{CheckRun, Report, Status},
    scrub,
    text::{self, Lines},
    workspace::Workspace,
};

/// A longer line is quoted by this many characters around its subject.
const QUOTE_WIDTH: usize = 400;

pub fn report(session: &Session, workspace: &Workspace, outcomes: Vec<(Outcome, Duration)>) -> Report {
    let mut report = Report { root: session.root.clone(), notes: session.take_notes(), ..Report::default() };
    let mut findings = Vec::new();
    for (outcome, spent) in outcomes {
        let id = outcome.rule.id.as_str();
        if outcome.status != Status::Skipped {
            report.timings.push((id, spent));
        }
        let Outcome { status, reason, clean, unverifiable, .. } = outcome;
        report.checks.push(CheckRun { id, status, reason, violation: 0, suspicious: 0, clean, unverifiable });
        findings.extend(outcome.findings);
    }
    let in_scope = |file: &str| session.covers(file);
    let sources = sources(workspace, &findings);
    findings.par_iter_mut().for_each(|finding| {
        let source_of = |location: &Location| sources.get(&location.file);
        let mut kept = std::mem::take(&mut finding.locations);
        let before = kept.len();
        kept.retain(|it| in_scope(&it.file) && !source_of(it).is_some_and(|source| source.silences(finding.check, it)));
        if kept.len() < before {
            // Its changes would reach the places that the user asked us to leave alone.
            finding.fix = None;
        }
        finding.priority = session.settings.priority_override(finding.check).unwrap_or(finding.priority);
        for location in &mut kept {
            quote(location, source_of(location));
            location.priority = Some(finding.priority);
        }
        finding.locations = kept;
        finding.fix.take_if(|fix| fix.changes.is_empty() || !session.settings.fix.permits(fix.name));
    });
    findings.retain(|finding| !finding.locations.is_empty());
    sort(&mut findings);
    report.findings = merge(findings);
    report.findings.par_iter_mut().for_each(scrub_finding);
    sort(&mut report.findings);
    name(&mut report.findings);
    report.recount();

    report.files = workspace.tree.files().len();
    report.not_examined = workspace.all_not_examined().filter(|it| in_scope(&it.file)).cloned().collect();
    report.not_examined.sort();
    report.not_examined.dedup_by(|a, b| a.file == b.file);
    let unexamined = report.not_examined.iter_mut().flat_map(|it| [&mut it.file, &mut it.reason]);
    let reasons = report.checks.iter_mut().flat_map(|check| &mut check.reason);
    unexamined.chain(reasons).chain(&mut report.notes).for_each(scrub::in_place);
    report
}

/// A file that has findings.
struct SourceText<'a> {
    lines: Lines<'a>,
    /// Each ignore comment's line, or `None` for the whole file, with one check or dimension that it names.
    ignores: FxHashSet<(Option<u32>, &'a str)>,
}

fn sources<'a>(workspace: &'a Workspace, findings: &[Finding]) -> FxHashMap<String, SourceText<'a>> {
    let files: FxHashSet<&String> = findings.iter().flat_map(|it| &it.locations).map(|it| &it.file).collect();
    let read = |path: &String| {
        let id = workspace.tree.file_id(path).filter(|&id| workspace.tree[id].format != Format::Opaque)?;
        Some((path.clone(), SourceText::new(workspace.tree.text(id).ok()?)))
    };
    files.into_par_iter().filter_map(read).collect()
}

impl<'a> SourceText<'a> {
    fn new(text: &'a str) -> Self {
        const MARK: &str = "entropy:";
        const LONGEST_COMMENT: usize = 400;
        let lines = Lines::new(text);
        let mut ignores = FxHashSet::default();
        for start in memchr::memmem::find_iter(text.as_bytes(), MARK) {
            let rest = &text[start + MARK.len()..text.floor_char_boundary(start + LONGEST_COMMENT)];
            let comment = rest.split("-->").next().and_then(|rest| rest.lines().next());
            let mut words = comment.unwrap_or_default().split([' ', '\t', ',']).filter(|word| !word.is_empty());
            let line = match words.next() {
                Some("ignore") => Some(lines.line_of(start)),
                Some("ignore-file") => None,
                _ => continue,
            };
            let names = words.map(|word| word.trim_end_matches(['*', '/', '}', '.', ':', ';']));
            ignores.extend(names.take_while(|name| crate::rules::Dimension::of(name).is_some()).map(|it| (line, it)));
        }
        Self { lines, ignores }
    }

    fn silences(&self, check: &str, location: &Location) -> bool {
        let lines = [None, location.line, location.line.map(|line| line.saturating_sub(1))];
        let names = [check, paths::parent(check)];
        lines.iter().any(|&line| names.iter().any(|&name| self.ignores.contains(&(line, name))))
    }
}

fn quote(location: &mut Location, source: Option<&SourceText>) {
    let Some(number) = location.line else { return };
    let line = location.quote.as_deref().or(source.map(|source| source.lines.get(number))).unwrap_or_default();
    let found = || line.find(&location.subject).map_or(1, |start| line[..start].chars().count() as u32 + 1);
    let column = *location.column.get_or_insert_with(found) as usize;
    // Scrubbed before it is cut, as half of a secret no longer looks like one.
    let line = scrub::text(line);
    let skipped = if line.len() > QUOTE_WIDTH { column.saturating_sub(QUOTE_WIDTH / 2) } else { 0 };
    let quote: String = line.chars().skip(skipped).take(QUOTE_WIDTH).collect();
    location.quote = Some(if skipped > 0 { format!("…{quote}") } else { quote }).filter(|quote| !quote.is_empty());
}

fn sort(findings: &mut [Finding]) {
    fn key(it: &Finding) -> impl Ord {
        (it.verdict, it.priority, &it.locations, it.check, &it.message)
    }
    findings.sort_by(|a, b| key(a).cmp(&key(b)));
}

/// Takes sorted findings, so the most urgent of each cause gives the wording, the priority and the first place.
fn merge(findings: Vec<Finding>) -> Vec<Finding> {
    let mut merged: Vec<Finding> = Vec::new();
    let mut by_cause = FxHashMap::default();
    for finding in findings {
        let key = finding.cause.clone().map(|cause| (finding.check, finding.verdict, cause));
        let index = key.map_or(merged.len(), |key| *by_cause.entry(key).or_insert(merged.len()));
        let Some(first) = merged.get_mut(index) else {
            merged.push(finding);
            continue;
        };
        first.locations.extend(finding.locations);

        for evidence in finding.evidence {
            if first.evidence.len() < 8 && !first.evidence.contains(&evidence) {
                first.evidence.push(evidence);
            }
        }
        match (&mut first.fix, finding.fix) {
            (Some(fix), Some(more)) if fix.name == more.name => fix.changes.extend(more.changes),
            (fix @ None, more) => *fix = more,
            _ => {}
        }
    }
    merged.iter_mut().for_each(|finding| finding.locations.dedup());
    merged
}

fn scrub_finding(finding: &mut Finding) {
    let places = finding.locations.iter_mut().flat_map(|it| [&mut it.file, &mut it.subject]);
    let evidence = finding.evidence.iter_mut().flat_map(|it| it.file.iter_mut().chain([&mut it.text]));
    let words = [&mut finding.message, &mut finding.advice, &mut finding.effect];
    places.chain(evidence).chain(words).chain(&mut finding.cause).for_each(scrub::in_place);
}

/// Gives each finding a fingerprint that holds no line number. Twins in one file are told apart by their order.
fn name(findings: &mut [Finding]) {
    let mut seen: FxHashMap<String, u32> = FxHashMap::default();
    for finding in findings {
        let Location { file, subject, .. } = &finding.locations[0];
        let identity = finding.cause.clone().unwrap_or_else(|| format!("{file}\0{subject}"));
        let identity = format!("{}\0{}\0{identity}", finding.check, finding.verdict == Verdict::Violation);
        let order = seen.entry(identity.clone()).and_modify(|order| *order += 1).or_default();
        finding.fingerprint = format!("{:016x}", text::hash(format!("{identity}\0{order}")));
    }
}
