//! From what the checks said to the report: quote, silence, merge, name, sort and scrub.

use std::time::Duration;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::source_text::{mask_repeats, quote, sources};
use crate::{
    checks::Outcome,
    finding::{self, Finding, Location, Status, Verdict},
    report::{CheckRun, Report},
    scrub,
    session::Session,
    text,
    workspace::Workspace,
};

/// A finding that merges many keeps this many pieces of their evidence.
const MOST_EVIDENCE: usize = 8;

pub fn report(session: &Session, workspace: &Workspace, outcomes: Vec<(Outcome, Duration)>) -> Report {
    let mut report = Report {
        root: session.root.clone(),
        scope: scrub::text(&session.scope).into(),
        notes: session.take_notes(),
        ..Report::default()
    };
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
    withdraw_false_cleans(workspace, &mut findings);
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
            quote(location, finding.verdict, source_of(location));
            location.priority = Some(finding.priority);
        }
        finding.locations = kept;
        let is_fault = finding.verdict.is_fault();
        finding.fix.take_if(|fix| !is_fault || fix.changes.is_empty() || !session.settings.fix.permits(fix.name));
    });
    findings.retain(|finding| !finding.locations.is_empty());
    findings.par_iter_mut().for_each(|finding| mask_repeats(finding, &sources));
    finding::sort(&mut findings);
    report.findings = merge(findings);
    crate::patch::annotate(workspace, &mut report.findings);
    report.findings.par_iter_mut().for_each(scrub_finding);
    finding::sort(&mut report.findings);
    name(&mut report.findings);
    report.recount();

    report.files = workspace.tree.files().len();
    let due = workspace.reviews.passages.iter().filter(|(_, state)| state.is_due());
    report.due_for_review = session.settings.wants(crate::resolve::review::CHECK).then(|| due.count());
    report.not_examined = workspace.all_not_examined().filter(|it| in_scope(&it.file)).cloned().collect();
    report.not_examined.sort();
    report.not_examined.dedup_by(|a, b| a.file == b.file);
    let by_rule = crate::checks::passed_over(workspace)
        .map(|(file, decision)| finding::PassedOver { file: workspace.path(file).into(), rule: decision.rule });
    report.passed_over = workspace.passed_over().chain(by_rule).filter(|it| session.reaches(&it.file)).collect();
    super::coverage::measure(session, workspace, &mut report);
    report.passed_over.sort();
    report.passed_over.dedup_by(|a, b| a.file == b.file);
    report.passed_over.iter_mut().for_each(|it| scrub::in_place(&mut it.file));
    let unexamined = report.not_examined.iter_mut().flat_map(|it| [&mut it.file, &mut it.reason]);
    let reasons = report.checks.iter_mut().flat_map(|check| &mut check.reason);
    unexamined.chain(reasons).chain(&mut report.notes).for_each(scrub::in_place);
    report
}

/// A check that goes through each agent in turn may pass for one what it faults for another. Nor is a file clean that
/// could not be read.
fn withdraw_false_cleans(workspace: &Workspace, findings: &mut Vec<Finding>) {
    if !workspace.settings.options.list_clean {
        return;
    }
    let unread: FxHashSet<&str> = workspace.all_not_examined().map(|it| it.file.as_str()).collect();
    // A fault anywhere in a file speaks against the file as a whole.
    let key = |check, at: &Location| (check, at.file.clone(), at.line.map(|line| (line, at.subject.clone())));
    let mut faulted = FxHashSet::default();
    for finding in findings.iter().filter(|it| it.verdict.is_fault()) {
        for at in &finding.locations {
            faulted.extend([key(finding.check, at), (finding.check, at.file.clone(), None)]);
        }
    }
    findings.retain(|it| {
        let at = &it.locations[0];
        it.verdict != Verdict::Clean || !unread.contains(&*at.file) && !faulted.contains(&key(it.check, at))
    });
}

/// Takes sorted findings, so the most urgent of each cause gives the wording, the priority and the first place.
fn merge(findings: Vec<Finding>) -> Vec<Finding> {
    let mut merged: Vec<Finding> = Vec::new();
    let mut by_cause = FxHashMap::default();
    for finding in findings {
        // What is no fault is listed place by place, each with its own rule.
        let cause = finding.cause.clone().filter(|_| finding.verdict.is_fault());
        let key = cause.map(|cause| (finding.check, finding.verdict, cause));
        let index = key.map_or(merged.len(), |key| *by_cause.entry(key).or_insert(merged.len()));
        let Some(first) = merged.get_mut(index) else {
            merged.push(finding);
            continue;
        };
        first.locations.extend(finding.locations);
        for evidence in finding.evidence {
            if first.evidence.len() < MOST_EVIDENCE && !first.evidence.contains(&evidence) {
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
    let places =
        finding.locations.iter_mut().chain(&mut finding.goes_with).flat_map(|it| [&mut it.file, &mut it.subject]);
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
        let identity =
            format!("{}\0{}\0{identity}", crate::rules::family(finding.check), finding.verdict == Verdict::Violation);
        let order = seen.entry(identity.clone()).and_modify(|order| *order += 1).or_default();
        finding.fingerprint = format!("{:016x}", text::hash(format!("{identity}\0{order}")));
    }
}
