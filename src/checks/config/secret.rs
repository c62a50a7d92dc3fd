//! `config/secret`: a credential in a file that an agent sends to its model, or that is shared.

use crate::{
    checks::Outcome,
    discover::{File, FileId, Role, Zone},
    finding::{Location, Verdict},
    paths,
    scrub::secrets::{self, Certainty, RULES},
    text::{self, Lines},
    workspace::Workspace,
};

/// Lines above a credential in which a word may show it to be an example.
const LINES_OF_CONTEXT: u32 = 3;

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for (id, file) in workspace.tree.iter() {
        let Some(text) = workspace.text(id).filter(|_| is_exposed(workspace, id)) else { continue };
        let found: Vec<_> = secrets::find(text.as_bytes()).filter(|it| it.certainty > Certainty::Possible).collect();
        if found.is_empty() {
            outcome.clean(|| Location::file(&file.path, paths::name(&file.path)));
            continue;
        }
        let lines = Lines::new(text);
        for secret in found {
            let line = lines.line_of(secret.start);
            let value = &text[secret.hidden.clone()];
            // Skills are full of sample code, and sample code of passwords.
            let is_sample = file.role == Role::Skill && secret.kind == "password";
            let is_lesson = is_sample
                || file.zone != Zone::Own
                || matches!(file.role, Role::Instruction | Role::Skill) && teaches(text, &lines, &secret);
            // In settings, a long random value under a credential's name has no other reading.
            let is_setting = file.role == Role::AgentConfig && secret.start == secret.hidden.start && value.len() >= 24;
            let verdict = match (secret.certainty == Certainty::Sure || is_setting, is_lesson) {
                (true, false) => Verdict::Violation,
                (false, true) => continue,
                _ => Verdict::Suspicious,
            };
            let subject = format!("{}[redacted]", &text[secret.start..secret.hidden.start]);
            let at = Location::line(&file.path, line, subject).column(lines.column_of(secret.start));
            outcome
                .report(verdict, at, format!("{} written out in `{}`", secret.kind, paths::name(&file.path)))
                .evidence(format!("{} characters that look random, in the form of this credential", value.len()))
                .advice("Revoke it and issue another. Keep the new one in an environment variable, and name only that here.")
                .effect(effect(file))
                .cause(format!("{:08x}", text::hash(value) as u32));
        }
    }
}

/// Settings in the home, or that git does not share, are where keys belong.
fn is_exposed(workspace: &Workspace, id: FileId) -> bool {
    let file = &workspace.tree[id];
    let is_private = || workspace.agents.is_private(id) || workspace.tree.ignores.rule_for(&file.path, false).is_some();
    match file.role {
        _ if matches!(file.zone, Zone::Vendored | Zone::TestData | Zone::Test) => false,
        Role::AgentConfig => !file.outside && (file.tracked || !is_private()),
        _ => true,
    }
}

fn teaches(text: &str, lines: &Lines, secret: &secrets::Secret) -> bool {
    let line = lines.line_of(secret.start);
    // Each item of a list is a rule of its own.
    let above = if lines.get(line).starts_with(['-', '*']) { 0 } else { LINES_OF_CONTEXT };
    let start = lines.start_of(line.saturating_sub(above)).max(secret.start.saturating_sub(400));
    let end = lines.start_of(line + 1).min(secret.hidden.end + 200);
    let before = &text[text.floor_char_boundary(start)..secret.start];
    let after = text.get(secret.hidden.end..text.floor_char_boundary(end)).unwrap_or_default();
    // A host such as `api.example.com` says nothing about the key beside it.
    let around = format!("{before} {after}").to_lowercase().replace("example.", "");
    RULES.teaching_words.iter().any(|word| around.contains(word))
}

fn effect(file: &File) -> &'static str {
    match (file.role == Role::AgentConfig, file.tracked) {
        (true, true) => "Everyone who can clone the repository can use it, and git keeps it after the line is gone.",
        (true, false) => {
            "This file is meant to be shared: the next commit gives the credential to everyone who clones."
        }
        (false, true) => {
            "Everyone who can clone the repository can use it, and agents send it to their model provider."
        }
        (false, false) => {
            "An agent that loads this file sends it to its model provider and copies it into transcripts."
        }
    }
}
