//! The compaction loop, before it happens.

use indicatif::HumanCount as Count;

use crate::{
    checks::Outcome,
    discover::agents::{Agent, Part},
    finding::{Evidence, Location, Verdict},
    resolve::agents::{Context, window::Basis},
    workspace::Workspace,
};

const FILES_SHOWN: usize = 5;

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for (index, (agent, context)) in workspace.contexts().enumerate() {
        let budget = &context.budget;
        let mut files: Vec<_> = agent.always_loaded.iter().zip(&budget.parts).collect();
        files.sort_by_key(|(_, part)| std::cmp::Reverse(part.tokens));
        let others = context.models.iter().map(|it| it.file).chain(agent.configs.iter().map(|it| it.file));
        let mut places =
            files.iter().map(|(loaded, _)| loaded.file).chain(others).chain(agent.skills.iter().map(|it| it.file));
        let Some(place) = places.next().map(|file| workspace.whole(file)) else { continue };
        if budget.headroom > 0 {
            outcome.clean(|| Location { subject: agent.name.clone(), ..place });
            continue;
        }
        let (name, threshold, overhead) = (&agent.name, &budget.threshold, &budget.overhead);
        let model = budget.model.as_ref().map(|model| format!(" with `{model}`")).unwrap_or_default();
        let [fixed, limit, reserve, short] =
            [budget.fixed, threshold.tokens, budget.reserve, budget.headroom.unsigned_abs() + 1].map(Count);
        let message = format!(
            "{name}{model} starts at about {fixed} tokens and compacts at {limit}, which leaves no room to work"
        );
        let finding = outcome.report(verdict(workspace, agent, context), place, message);
        finding.cause(&agent.id).evidence(format!("compaction threshold: {limit} tokens ({})", threshold.source));
        finding.evidence(format!("built-in prompt and tools: {} tokens ({})", Count(overhead.tokens), overhead.source));
        for (_, part) in files.iter().take(FILES_SHOWN) {
            finding.evidence(
                Evidence::new(format!("always loaded: about {} tokens", Count(part.tokens))).at(&part.label, None),
            );
        }
        if let Some(listing) = budget.parts.iter().find(|part| part.kind == Part::Listing) {
            finding.evidence(format!("{}: about {} tokens", listing.label, Count(listing.tokens)));
        }
        finding.effect(format!(
            "{} tokens of your files and {} built in are sent with every request, and compaction shrinks only the history. \
             A summary and one turn add {reserve}, which passes {limit} again, so {name} compacts in a loop and stops answering.",
            Count(budget.fixed - overhead.tokens),
            Count(overhead.tokens),
        ));
        let unlimited = context.models.iter().find(|it| Some(&it.id) == budget.model.as_ref() && it.limit.is_none());
        let raise = match unlimited.and(agent.profile.models.as_ref()) {
            Some(spec) => format!("Set `{}` for the model", spec.limit_keys[0]),
            None => "Raise the threshold".into(),
        };
        finding.advice(format!(
            "{raise}, or move at least {short} tokens into files that load on demand. `entropy context` ranks the cuts."
        ));
        if !workspace.settings.wants("context/on-demand-candidate") {
            let moves = workspace.checkup.moves.iter().filter(|it| it.context == index && it.needed);
            finding.fix("move-section", moves.flat_map(|it| it.changes.clone()).collect());
        }
    }
}

/// A default proves it only if no release or model of the agent has the room either.
fn verdict(workspace: &Workspace, agent: &Agent, context: &Context) -> Verdict {
    let (profile, budget) = (agent.profile, &context.budget);
    let later = profile.models.as_ref().and_then(|spec| spec.assumed_later).unwrap_or(0);
    let is_certain = match budget.threshold.basis {
        Basis::Default => !profile.window.unconfirmed && budget.headroom_under(&workspace.settings, later) <= 0,
        _ => true,
    };
    if is_certain && !agent.presumed { Verdict::Violation } else { Verdict::Suspicious }
}
