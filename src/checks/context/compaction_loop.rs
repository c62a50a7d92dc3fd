//! `context/compaction-loop`: an agent that compacts again and again, and frees nothing.

use indicatif::HumanCount;
use rustc_hash::FxHashSet;

use crate::{
    checks::Outcome,
    discover::traces::{Ending, FoundLoop},
    extract::transcripts::Reading,
    finding::{Evidence, Location, Verdict},
    paths,
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    let mut seen = FxHashSet::default();
    for found in workspace.traces.loops.iter().filter(|found| found.is_long_enough(&workspace.settings)) {
        let first = found.sizes.first;
        // A resumed transcript repeats the loop of the one that it goes on from.
        if first.at.is_none() || seen.insert((first.at, first.tokens, found.sizes.compactions())) {
            report(workspace, outcome, found);
        }
    }
    for file in &workspace.traces.healthy {
        outcome.clean(|| Location::file(file, paths::name(file)));
    }
}

fn size(reading: Reading) -> String {
    reading.limit.map_or_else(|| reading.tokens.to_string(), |limit| format!("{}/{limit}", reading.tokens))
}

fn ending(workspace: &Workspace, found: &FoundLoop) -> Option<Evidence> {
    Some(match found.ending(&workspace.settings, workspace.now)? {
        Ending::Relief(relief) => {
            let text = format!("it has since ended: the context fell to {} tokens", HumanCount(relief.tokens));
            Evidence::new(text).at(&found.file, relief.line.try_into().ok())
        }
        Ending::LaterRecords => "it has since ended: later records show no loop".into(),
        Ending::IdleDays(days) => format!("it has since ended: the file was last written {days:.0} days ago").into(),
    })
}

fn report(workspace: &Workspace, outcome: &mut Outcome, found: &FoundLoop) {
    let (sizes, ending) = (&found.sizes, ending(workspace, found));
    let agent = workspace.agents.all.iter().find(|agent| agent.id == found.agent);
    let name = agent.map_or("The agent", |agent| &agent.name);
    let verdict = Verdict::violation_if(ending.is_none() && found.is_proved(&workspace.settings));
    let (quote, subject) = sizes.quote.clone().unzip();
    let subject = subject.unwrap_or_else(|| size(sizes.first));
    let at = Location { line: sizes.first.line.try_into().ok(), quote, ..Location::file(&found.file, subject) };
    let message = format!(
        "{name} compacted {} times in a row and freed almost nothing: {} tokens before, {} after",
        sizes.compactions(),
        size(sizes.first),
        size(sizes.last)
    );
    let minutes = sizes.last.at.zip(sizes.first.at).map(|(last, first)| (last - first) / 60).filter(|&it| it > 1);
    let span = minutes.map(|minutes| format!(", {minutes} minutes later")).unwrap_or_default();
    let still = Evidence::new(format!("still {} tokens{span}", HumanCount(sizes.last.tokens)));
    let threshold = sizes.last.limit.map_or("its threshold".into(), |limit| format!("{} tokens", HumanCount(limit)));
    let limit_key = agent.and_then(|agent| agent.profile.models.as_ref()).map(|models| &models.limit_keys[0]);
    let raise = limit_key.map_or("Raise the compaction threshold".into(), |key| format!("Set `{key}`"));
    let share = workspace.settings.threshold("input_limit_share") * 100.0;
    let finding = outcome.report(verdict, at, message);
    finding.evidence(still.at(&found.file, sizes.last.line.try_into().ok())).evidence.extend(ending);
    if !found.is_proved(&workspace.settings) {
        finding.evidence("the log does not say that these sizes belong to compactions");
    }
    finding
        .advice(format!(
            "{raise} to {share:.0}% of the model's real window, and move reference text out of the files that load at every \
             start. `entropy context` shows what each cut saves."
        ))
        .effect(format!(
            "{name} compacts at {threshold}. Compaction shrinks only the history, and {} tokens stay, so each one \
             triggers the next: the agent spends time and tokens and never answers.",
            HumanCount(sizes.lowest)
        ))
        .cause(format!(
            "compaction loop of {}",
            if agent.is_some() { &found.agent } else { paths::parent(&found.file) }
        ));
}
