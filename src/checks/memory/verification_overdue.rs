//! An entry that has not been verified lately, or whose confidence today's result contradicts.

use jiff::civil::Date;

use super::{agent_of, is_editable, stamp, stores};
use crate::{
    checks::Outcome,
    extract::frontmatter::State,
    resolve::memory::{Confidence, Note, expects_stamps},
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    let (today, most_days) = (workspace.recall.today, workspace.settings.threshold("memory_verify_days"));
    for (store, notes, _) in stores(workspace) {
        let is_expected = expects_stamps(workspace, notes);
        for note in notes
            .iter()
            .filter(|note| note.has_text && note.front.state != State::TooDeep && is_editable(workspace, note.file))
        {
            let Some((message, proof)) = fault(note, is_expected, today, most_days) else {
                outcome.clean(|| workspace.whole(note.file));
                continue;
            };
            let finding = outcome.suspicious(workspace.whole(note.file), &message).evidence(proof);
            finding.effect(format!("{} will know how far to trust each entry.", agent_of(store)));
            let kept = if note.field("confidence").is_some() { note.confidence() } else { Some(Confidence::Medium) };
            let is_stamped = note.front.text("metadata.confidence").is_some();
            let confidence = note.health.confidence().or(kept.filter(|_| !is_stamped));
            let text = workspace.text(note.file).unwrap_or_default();
            let advice = match (note.health.unchecked_urls == 0)
                .then(|| stamp::edits(text, &note.front, today, confidence))
            {
                None => "Run again with `--online`, so that its URLs are checked and it can be stamped.",
                Some(None) => "Give it frontmatter whose `metadata:` is a block of keys, so that it can be stamped.",
                Some(Some(edits)) => {
                    let changes =
                        edits.into_iter().map(|(range, new)| workspace.edit(note.file, range.start, &text[range], new));
                    finding.fix("stamp-memory", changes.collect());
                    "Stamp it with today's date and the confidence that its claims have earned."
                }
            };
            finding.advice(advice).cause(format!("{} {message} {advice}", store.path));
        }
    }
}

fn fault(note: &Note, is_expected: bool, today: Date, most_days: f64) -> Option<(String, String)> {
    let Some(verified) = note.last_verified() else {
        let proof = match is_expected {
            true => "the frontmatter has no `last_verified` date",
            false if note.health.certain > 0 || note.health.contradicted => {
                "it has a stale or contradicted claim; git tracks this store and no entry has a `last_verified` date, \
                 so only such entries are reported"
            }
            false => return None,
        };
        return Some(("memory that has never been verified".into(), proof.into()));
    };
    let days = today.duration_since(verified).as_hours() / 24;
    let (message, proof) = match (note.confidence(), note.health.confidence()) {
        (None | Some(Confidence::High | Confidence::Medium), Some(Confidence::Low)) => (
            "memory that is trusted more than it should be".into(),
            "it has a stale or contradicted claim, and its `confidence` is not `low`".into(),
        ),
        (Some(Confidence::Low), Some(Confidence::High)) => (
            "memory that is trusted less than it could be".into(),
            "every claim passes, and its `confidence` is `low`".into(),
        ),
        // One day ahead is another time zone.
        _ if days < -1 => ("memory whose `last_verified` is in the future".into(), format!("it says {verified}")),
        _ if days as f64 > most_days => {
            (format!("memory last verified over {most_days} days ago"), format!("`last_verified` is {verified}"))
        }
        _ => return None,
    };
    Some((message, proof))
}
