//! A skill whose body is past the recommended size.

use std::cmp::Reverse;

use indicatif::HumanCount;
use rustc_hash::FxHashSet;

use crate::{
    checks::Outcome,
    discover::agents::Kind,
    extract::tokens,
    finding::{Evidence, Location},
    resolve::agents::sections,
    text::Lines,
    workspace::Workspace,
};

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    let [max_lines, max_tokens] = ["skill_lines", "skill_tokens"].map(|name| workspace.settings.threshold(name) as u64);
    let mut seen = FxHashSet::default();
    let skills = workspace.agents.all.iter().flat_map(|agent| &agent.skills);
    for skill in skills.filter(|it| it.kind == Kind::Skill && !it.disabled && seen.insert(it.file)) {
        let (text, path) = (workspace.agent_text(skill.file), workspace.path(skill.file));
        let (body, place) = (&text[skill.frontmatter.body..], || Location::file(path, &skill.name));
        let lines = u64::from(Lines::new(body).count());
        // No text has a token for every two bytes, so most bodies need no count.
        let tokens = if lines > max_lines || body.len() as u64 > max_tokens * 2 { tokens::estimate(body) } else { 0 };
        if lines <= max_lines && tokens <= max_tokens {
            outcome.clean(place);
            continue;
        }
        let (name, tokens) = (&skill.name, HumanCount(tokens));
        let finding = outcome.suspicious(
            place(),
            format!("the skill `{name}` has {} lines and about {tokens} tokens", HumanCount(lines)),
        );
        finding.evidence(format!("the advised size is {max_lines} lines, or {} tokens", HumanCount(max_tokens)));
        let mut largest = sections::outermost(workspace, skill.file, std::slice::from_ref(&(0..text.len())));
        largest.sort_by_key(|section| Reverse(section.tokens));
        for section in largest.iter().take(3) {
            let text = format!("`{}` takes about {} tokens", section.heading.text, HumanCount(section.tokens));
            finding.evidence(Evidence::new(text).at(path, Some(section.heading.line)));
        }
        finding.advice("Move the largest sections into files beside it, and say when to read each.");
        finding.effect(format!("Each use puts all {tokens} tokens into the context, whichever part the task needs."));
    }
}
