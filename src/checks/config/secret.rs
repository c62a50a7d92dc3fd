//! `config/secret`: a credential in a file that an agent sends to its model, or that is shared.

use crate::{
    checks::Outcome,
    finding::{Finding, Location, Priority, Verdict},
    paths,
    resolve::agents::bundles::Bundled,
    role::{self, Format, Role, Zone},
    scrub::secrets::{self, Certainty, RULES, Secret},
    text::{self, Lines},
    tree::FileId,
    verify::network,
    workspace::Workspace,
};

/// Lines above a credential in which a word may show it to be an example, and on either side for its server.
const LINES_OF_CONTEXT: u32 = 3;
/// A longer line is minified, and what stands on it need not belong together.
const LONGEST_SETTING: usize = 500;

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
            // Skills are full of sample code with passwords, and those written for others make up keys too.
            let is_sample = file.role == Role::Skill && (secret.kind == "password" || !is_home_made(workspace, id));
            let is_lesson = workspace.agents.zone(&workspace.tree, id) != Zone::Own
                || matches!(file.role, Role::Instruction | Role::Skill) && teaches(text, &lines, &secret);
            // In settings, a long random value under a credential's name has no other reading, unless it is for a local server.
            let is_setting = file.role == Role::AgentConfig
                && secret.start == secret.hidden.start
                && secret.hidden.len() >= 24
                && !["localhost", "127.0.0.1"].iter().any(|host| lines.get(line).contains(host));
            let verdict = match (secret.certainty == Certainty::Sure || is_setting, is_lesson) {
                (true, false) => Verdict::violation_if(!may_be_public(text, &secret)),
                (false, _) if is_lesson || is_sample => continue,
                _ => Verdict::Suspicious,
            };
            report(outcome, verdict, &file.path, text, &lines, &secret).effect(effect(file.role, file.tracked));
        }
    }
    for Bundled { path, text, tracked, .. } in workspace.checkup.bundled.suspects.iter().filter(|it| it.is_exposed) {
        let (is_page, lines) = (role::format_of(path) == Format::Page, Lines::new(text));
        for secret in secrets::find(text.as_bytes()).filter(|it| it.certainty == Certainty::Sure) {
            let is_sample = is_page && secret.kind.starts_with("password") || teaches(text, &lines, &secret);
            if !is_sample && !may_be_public(text, &secret) {
                report(outcome, Verdict::Violation, path, text, &lines, &secret).effect(effect(Role::Skill, *tracked));
            }
        }
    }
}

fn report<'a>(
    outcome: &'a mut Outcome,
    verdict: Verdict,
    path: &str,
    text: &str,
    lines: &Lines,
    secret: &Secret,
) -> &'a mut Finding {
    let (value, subject) =
        (&text[secret.hidden.clone()], format!("{}[redacted]", &text[secret.start..secret.hidden.start]));
    let at = Location::line(path, lines.line_of(secret.start), subject).column(lines.column_of(secret.start));
    let is_local = is_for_local_server(lines, secret);
    let finding = outcome
        .report(
            if is_local { Verdict::Suspicious } else { verdict },
            at,
            format!("{} written out in `{}`", secret.kind, paths::name(path)),
        )
        .evidence(format!("{} characters that look random, in the form of this credential", value.len()))
        .advice("Revoke it and issue another. Keep the new one in an environment variable, and name only that here.")
        .cause(format!("{:08x}", text::hash(value) as u32));
    if is_local {
        finding.priority = Priority::P1;
        finding.evidence("a loopback or private base URL stands beside it, so it may open only a local proxy");
    }
    finding
}

/// Proxies hand out keys in the form of the model providers', so the base URL beside a key says what it opens.
fn is_for_local_server(lines: &Lines, secret: &Secret) -> bool {
    let line = lines.line_of(secret.start);
    let near = line.saturating_sub(LINES_OF_CONTEXT).max(1)..=(line + LINES_OF_CONTEXT).min(lines.count());
    let near = near.map(|number| lines.get(number)).filter(|text| text.len() <= LONGEST_SETTING).map(str::to_lowercase);
    let bases: Vec<String> = near.filter(|text| RULES.base_url_words.iter().any(|word| text.contains(word))).collect();
    let words =
        bases.iter().flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric() && !":/.-_[]".contains(c)));
    let mut urls = words.filter_map(|word| Some(&word[word.find("http://").or(word.find("https://"))?..])).peekable();
    let has_other_issuer = secret.certainty == Certainty::Sure && !secret.kind.ends_with("API key");
    !has_other_issuer && urls.peek().is_some() && urls.all(network::is_local)
}

fn is_home_made(workspace: &Workspace, id: FileId) -> bool {
    let mut skills = workspace.agents.all.iter().flat_map(|agent| &agent.skills);
    skills.any(|it| it.file == id && it.is_home_made())
}

/// Firebase and Maps hand their keys to every browser, in the same form as Google's secret ones.
fn may_be_public(text: &str, secret: &Secret) -> bool {
    text[secret.start..].starts_with("AIza")
        && ["irebase", "FIREBASE", "maps.google", "youtube.com"].iter().any(|it| text.contains(it))
}

/// Settings in the home, or that git does not share, are where keys belong.
fn is_exposed(workspace: &Workspace, id: FileId) -> bool {
    let file = &workspace.tree[id];
    let is_private = || workspace.agents.is_private(id) || workspace.tree.ignores.rule_for(&file.path, false).is_some();
    match file.role {
        _ if matches!(workspace.agents.zone(&workspace.tree, id), Zone::Vendored | Zone::TestData | Zone::Test) => {
            false
        }
        Role::AgentConfig => !file.outside && (file.tracked || !is_private()),
        _ => true,
    }
}

fn teaches(text: &str, lines: &Lines, secret: &Secret) -> bool {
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

fn effect(role: Role, tracked: bool) -> &'static str {
    match (role == Role::AgentConfig, tracked) {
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
