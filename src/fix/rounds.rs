//! A `--fix` run. One fix can overlap another, or uncover the next, so it plans, asks, applies and audits in rounds.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use anyhow::{Result, bail};
use rustc_hash::FxHashSet;

use super::{
    Args, Fixed,
    apply::{Applier, ItemResult},
    consent::{Consent, say},
    plan::{Item, Planner},
    sweep,
    whitelist::Gate,
};
use crate::{
    finding::{Action, Change, Finding, Fix},
    report::{Audit, sweep::Applied},
    rules::fixes::{self, Class},
    session::Session,
    text::{self, counted},
};

const MAX_ROUNDS: usize = 12;

pub fn fix(args: &Args, session: &Session, mut audit: Audit, audit_again: &dyn Fn() -> Result<Audit>) -> Result<Fixed> {
    let (mut consent, mut applier) = (Consent::new(args, session), Applier::new(session));
    let mut tally = Tally::default();
    for round in 0.. {
        let mut items = tally.plan(session, &audit);
        if !consent.only_shows() && items.iter().any(|item| !item.permit.last) {
            items.retain(|item| !item.permit.last);
        }
        if items.is_empty() || consent.has_quit() {
            break;
        }
        if round == MAX_ROUNDS {
            say(format!("Stopped after {MAX_ROUNDS} rounds of fixes. Run --fix again for the rest."));
            break;
        }
        let answers = consent.review(&items)?;
        let mut accepted = Vec::new();
        for (item, yes) in items.iter().zip(answers) {
            if yes { accepted.push(item) } else { tally.decline(item) }
        }
        if accepted.is_empty() {
            continue;
        }
        for (item, result) in accepted.iter().zip(applier.apply(&accepted)?) {
            let before = tally.remembered.len();
            tally.remembered.extend(sweep::changes(item, &audit, |path| result.changed.contains(path)));
            if tally.remembered.len() > before {
                tally.memory_file = item.operations.first().map(|operation| operation.path.clone());
            }
            tally.count(item, result);
        }
        if applier.interrupted {
            tally.announce(applier.run_id());
            bail!("stopped by a signal, after finishing the fix that was under way");
        }
        audit = audit_again().inspect_err(|_| tally.announce(applier.run_id()))?;
    }
    tally.announce(applier.run_id());
    if let Some(file) = &tally.memory_file {
        let extras = &mut audit.sweep;
        (extras.changes, extras.run) = (std::mem::take(&mut tally.remembered), applier.run_id());
        match sweep::save(session, &audit, &mut applier, file) {
            Ok(Some(path)) => say(format!("Saved the memory sweep as {}", session.host.show(&path, &session.root))),
            Ok(None) => {}
            Err(error) => say(format!("The memory sweep could not be saved: {error:#}.")),
        }
    }
    if !args.quiet {
        tally.explain_the_rest(args, &consent);
    }
    // Another run may have got there first, which is no failure.
    let failed = audit.report.findings.iter().any(|it| tally.failed.contains(&it.fingerprint));
    Ok(Fixed { audit, failed })
}

/// What the rounds so far have done.
#[derive(Default)]
struct Tally {
    /// Findings, by fingerprint, that are not offered again.
    settled: FxHashSet<String>,
    failed: FxHashSet<String>,
    /// So that a fix which leaves its finding in place is not applied over and over.
    made: FxHashSet<u64>,
    applied: usize,
    changed: BTreeSet<PathBuf>,
    declined: BTreeMap<&'static str, usize>,
    /// The changes to memory, and one of the files that they touched.
    remembered: Vec<Applied>,
    memory_file: Option<PathBuf>,
    said: FxHashSet<String>,
}

impl Tally {
    fn plan<'a>(&mut self, session: &Session, audit: &'a Audit) -> Vec<Item<'a>> {
        let (gate, mut planner) = (Gate::new(session, &audit.workspace), Planner::default());
        let mut items = Vec::new();
        for finding in &audit.report.findings {
            let Some(fix) = finding.fix.as_ref().filter(|fix| self.is_open(finding, fix)) else { continue };
            let Some(permit) = fixes::permit(fix.name) else {
                self.say_once(format!("Not offered: `{}` is not on the whitelist.", fix.name));
                continue;
            };
            let (operations, refusals) = planner.plan(permit, &fix.changes, Some(&gate));
            for refusal in refusals {
                let path = session.host.show(&refusal.path, &session.root);
                self.say_once(format!("Not offered: {} for {path}: {:#}.", fix.name, refusal.why));
            }
            let class = if fix.asks || session.settings.fix.asks_about(fix.name) { Class::Ask } else { permit.class };
            items.extend((!operations.is_empty()).then_some(Item { finding, permit, class, operations }));
        }
        items
    }

    fn is_open(&self, finding: &Finding, fix: &Fix) -> bool {
        !self.settled.contains(&finding.fingerprint) && fix.changes.iter().any(|it| !self.made.contains(&identity(it)))
    }

    fn say_once(&mut self, line: String) {
        if self.said.insert(line.clone()) {
            say(line);
        }
    }

    fn decline(&mut self, item: &Item) {
        self.settled.insert(item.finding.fingerprint.clone());
        *self.declined.entry(&item.permit.name).or_default() += 1;
    }

    fn count(&mut self, item: &Item, result: ItemResult) {
        for failure in &result.failures {
            self.say_once(format!("Skipped: {} for {failure}.", item.permit.name));
            self.settled.insert(item.finding.fingerprint.clone());
            self.failed.insert(item.finding.fingerprint.clone());
        }
        if !result.changed.is_empty() {
            self.applied += 1;
            self.made.extend(item.finding.fix.iter().flat_map(|fix| &fix.changes).map(identity));
            self.changed.extend(result.changed);
        }
    }

    fn announce(&self, run: Option<String>) {
        if let Some(run) = run {
            let (fixes, files) = (counted(self.applied, "fix"), counted(self.changed.len(), "file"));
            say(format!("Applied {fixes} to {files}. To revert: entropy undo {run}"));
        }
    }

    fn explain_the_rest(&self, args: &Args, consent: &Consent) {
        let waiting = counted(self.declined.values().sum(), "fix");
        let names = self.declined.keys().copied().collect::<Vec<_>>().join(",");
        match (self.declined.is_empty(), self.applied) {
            (true, 0) if self.failed.is_empty() => say("Nothing to fix."),
            (true, _) => {}
            _ if consent.only_shows() => {
                say(format!(
                    "Nothing was changed: there is no terminal to ask on about {waiting}. Add --yes for the safe ones."
                ));
            }
            _ if args.yes => {
                say(format!("Left {waiting} that must be asked for: use a terminal, or add --allow {names}"))
            }
            (false, 0) => say("Nothing was changed."),
            (false, _) => say(format!("Left {waiting}.")),
        }
    }
}

/// Names a change across audits, between which its offsets move.
fn identity(Change { path, action }: &Change) -> u64 {
    match action {
        Action::Edit { old, new, .. } => text::hash(format!("{path:?}\0{old}\0{new}")),
        other => text::hash(format!("{path:?}\0{other:?}")),
    }
}
