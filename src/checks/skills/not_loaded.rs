//! A skill, command, subagent or rule that its agent skips or can never pick.

use rustc_hash::FxHashSet;

use crate::{
    checks::Outcome,
    discover::{
        FileId,
        agents::{Agent, Config, Kind, Misplaced, Mistake, Rule, Scope, Skill, profile::Activation},
        role::FILE_RULES,
    },
    extract::frontmatter::{Frontmatter, State},
    finding::{Location, Verdict},
    paths,
    workspace::Workspace,
};

const BOM_LENGTH: u64 = 3;

struct Fault {
    proved: bool,
    offset: usize,
    /// Follows "it" or a colon.
    why: String,
    advice: String,
}

fn fault(offset: usize, why: impl Into<String>, advice: impl Into<String>) -> Option<Fault> {
    Some(Fault { proved: true, offset, why: why.into(), advice: advice.into() })
}

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    let mut reported = FxHashSet::default();
    for agent in &workspace.agents.all {
        let skills = agent.skills.iter().filter(|it| !it.borrowed && !it.disabled);
        let skills =
            skills.map(|it| (it.file, it.kind, it.name.as_str(), &it.frontmatter, of_skill(workspace, agent, it)));
        let rules = agent.rules.iter().filter(|rule| rule.enabled);
        let rules = rules.map(|it| {
            (it.file, Kind::Rule, paths::stem(workspace.path(it.file)), &it.frontmatter, of_rule(workspace, agent, it))
        });
        for (file, kind, name, frontmatter, fault) in skills.chain(rules) {
            let Some(Fault { proved, offset, why, advice }) = fault else {
                match frontmatter.state == State::TooDeep || workspace.text(file).is_none() {
                    true => outcome.unverifiable(),
                    false => outcome.clean(|| Location::file(workspace.path(file), name)),
                }
                continue;
            };
            if reported.insert(file) {
                let (who, noun, path) = (who(agent), kind.noun(), workspace.path(file));
                // Files of one folder that lack the same thing were written from one pattern.
                let shared = if kind == Kind::Skill || offset > 0 { path } else { paths::parent(path) };
                outcome
                    .report(
                        verdict(proved && !is_stray(workspace, agent, file)),
                        workspace.at_byte(file, offset, name),
                        format!("{who} cannot pick the {noun} `{name}`: {why}"),
                    )
                    .evidence(format!("held against what {who} asks of a {noun}"))
                    .advice(advice)
                    .effect(format!("The model is never told when to use `{name}`, and works without it."))
                    .cause(format!("{shared}\0{why}"));
            }
        }
        for misplaced in agent.misplaced.iter().filter(|it| it.kind != Kind::Instructions) {
            report_misplaced(workspace, outcome, agent, misplaced);
        }
    }
}

/// A `SKILL.md` that an agent's own folder holds outside `skills` is a page which something else loads.
fn is_stray(workspace: &Workspace, agent: &Agent, file: FileId) -> bool {
    let holder = paths::name(paths::parent(paths::parent(workspace.path(file))));
    agent.is_stand_in() && !workspace.tree[file].outside && FILE_RULES.agent_folders.contains(holder)
}

pub(super) fn who(agent: &Agent) -> &str {
    if agent.is_stand_in() { "an agent" } else { &agent.name }
}

pub(super) fn verdict(proved: bool) -> Verdict {
    if proved { Verdict::Violation } else { Verdict::Suspicious }
}

/// A block that was meant as frontmatter, and that no agent takes for it.
fn unfenced(frontmatter: &Frontmatter) -> Option<Fault> {
    match frontmatter.state {
        State::Late(offset) => {
            fault(offset, "its frontmatter does not start on the first line", "Remove what stands before `---`.")
        }
        State::Unclosed => fault(0, "its frontmatter is never closed", "End the frontmatter with a line `---`."),
        _ => None,
    }
}

fn of_skill(workspace: &Workspace, agent: &Agent, skill: &Skill) -> Option<Fault> {
    let (shelf, block, file) = (skill.shelf, &*skill.frontmatter, &workspace.tree[skill.file]);
    let text = workspace.text(skill.file)?;
    // A command is called by name, so it works with no description.
    if block.state == State::TooDeep || skill.kind == Kind::Command && shelf.requires.is_empty() {
        return None;
    }
    if let Some(limit) = shelf.skips_files_over.filter(|&limit| text.len() > limit) {
        return fault(0, format!("it is larger than {limit} bytes"), "Move most of it into files that it points to.");
    }
    if shelf.rejects_bom && file.size == text.len() as u64 + BOM_LENGTH && block.body > 0 {
        let found = fault(0, "a byte order mark stands before its frontmatter", "Save it as UTF-8 without the mark.");
        return found.map(|it| Fault { proved: !agent.presumed, ..it });
    }
    if let State::Broken(error) = &block.state
        && !shelf.reads_lines
    {
        let advice = "Put the value in quotes on one line, or write `key: |` and indent the lines below it.";
        let is_kept = skill.kind == Kind::Subagent && skill.scope == Scope::Published;
        let result = if is_kept { ", so it loads with no description" } else { "" };
        return fault(error.offset, format!("its fields cannot be parsed ({}){result}", error.message), advice);
    }
    if let Some(fault) = unfenced(block) {
        return Some(fault);
    }
    if let Some(key) = shelf.requires.iter().find(|key| block.fields.at(key).is_none_or(|node| node.is_blank())) {
        // A plugin's subagent loads under its file name, and Codex's settings can give the fields of one that they name.
        let is_declared = |config: &Config| workspace.agent_text(config.file).contains(paths::name(&file.path));
        if skill.scope == Scope::Published && key == "name"
            || skill.folder.is_none() && agent.configs.iter().any(is_declared)
        {
            return None;
        }
        if block.state != State::Absent {
            let proved = skill.kind != Kind::Subagent || !is_about_the_folder(&file.path);
            return fault(0, format!("it has no `{key}`"), format!("Add `{key}`.")).filter(|_| proved);
        }
        let is_page = skill.kind == Kind::Subagent
            && (is_about_the_folder(&file.path) || is_pointed_to(workspace, agent, &file.path));
        let found =
            fault(0, "it has no frontmatter", "Start it with `name` and `description` between two lines `---`.");
        let is_beside_others = skill.folder.is_some() || file.disk.parent() == Some(&skill.root);
        return found
            .filter(|_| !is_page)
            .map(|it| Fault { proved: skill.scope != Scope::Published && is_beside_others, ..it });
    }
    let (name, offset) = block.fields.at("name").and_then(|node| Some((node.text()?, node.range.start)))?;
    if let Some(mark) = name.chars().find(|&mark| shelf.name_forbids.contains(mark) && skill.scope != Scope::Published)
    {
        return fault(offset, format!("its name holds `{mark}`"), "Use lower-case letters, digits and hyphens.");
    }
    if name.starts_with('-') && !shelf.name_forbids.is_empty() && skill.scope != Scope::Published {
        return fault(offset, "its name starts with `-`", "Start the name with a letter.");
    }
    let limit = shelf.name_limit.filter(|&limit| shelf.drops_long_names && name.chars().count() > limit)?;
    fault(offset, format!("its name is longer than {limit} characters"), "Shorten the name.")
}

fn of_rule(workspace: &Workspace, agent: &Agent, rule: &Rule) -> Option<Fault> {
    let (spec, block, path) = (rule.spec, &*rule.frontmatter, workspace.path(rule.file));
    if rule.always || !rule.globs.is_empty() || block.state == State::TooDeep || workspace.text(rule.file).is_none() {
        return None;
    }
    let is_asked_for = spec.default == Activation::OnDemand && block.text("description").is_some();
    let foreign = spec.foreign_keys.iter().filter_map(|key| block.fields.member(key)).find(|it| !it.node.is_blank());
    if let Some(member) = foreign.filter(|_| !is_asked_for && !is_about_the_folder(path)) {
        let advice = format!("Write `{}` in place of `{}`.", spec.globs_key, member.key);
        return fault(member.start, format!("`{}` is another agent's field", member.key), advice);
    }
    // With fields that say so, a rule is manual by choice.
    if is_asked_for || spec.manual && block.body > 0 && spec.switch.is_some() || is_about_the_folder(path) {
        return None;
    }
    if let Some(fault) = unfenced(block) {
        return Some(fault);
    }
    let always = spec.switch.as_ref().map(|it| format!(", or `{}: {}`", it.key, it.value)).unwrap_or_default();
    let found =
        fault(0, "nothing says when it applies", format!("Add `{}`{always} to its frontmatter.", spec.globs_key));
    found.filter(|_| !is_pointed_to(workspace, agent, path)).map(|it| Fault { proved: !spec.manual, ..it })
}

/// `README.md` and its like.
fn is_about_the_folder(path: &str) -> bool {
    let stem = paths::stem(path);
    let lower = stem.to_lowercase();
    is_set_aside(path)
        || ["readme", "index", "template", "changelog", "license"]
            .contains(&lower.split(['.', '_']).next().unwrap_or_default())
        || !stem.contains(char::is_lowercase) && stem.contains(char::is_uppercase) && lower != "skill"
}

/// People turn a skill off by moving it where the agent does not look.
fn is_set_aside(path: &str) -> bool {
    const WORDS: &[&str] = &["archive", "disabled", "deprecated", "backup", "draft", "inactive", "unused", "legacy"];
    let below = path.split('/').skip_while(|part| !["skills", "agents", "rules"].contains(part));
    below.map(str::to_lowercase).any(|part| {
        part.starts_with('_') || WORDS.contains(&part.trim_end_matches(['s', 'd'])) || WORDS.contains(&&*part)
    })
}

/// Whether the agent's own files tell it to read this one, which then needs no loading.
fn is_pointed_to(workspace: &Workspace, agent: &Agent, path: &str) -> bool {
    let loaded = agent.always_loaded.iter().map(|it| it.file).chain(agent.rules.iter().map(|it| it.file));
    let tail = paths::below(path, paths::parent(paths::parent(path))).unwrap_or(path);
    let finder = memchr::memmem::Finder::new(tail);
    let points = |file| workspace.path(file) != path && finder.find(workspace.agent_text(file).as_bytes()).is_some();
    loaded.chain(agent.skills.iter().map(|it| it.file).take(500)).any(points)
}

fn report_misplaced(workspace: &Workspace, outcome: &mut Outcome, agent: &Agent, misplaced: &Misplaced) {
    let (path, noun, who) = (&misplaced.path, misplaced.kind.noun(), who(agent));
    let effect = format!("The {noun} is never offered to the model, and {who} gives no warning.");
    let (Mistake::LetterCase(right) | Mistake::Place(right)) = &misplaced.mistake else {
        outcome
            .violation(Location::file(path, paths::name(path)), format!("the {noun} `{path}` is a link to nothing"))
            .evidence("what it points to has moved or is gone")
            .advice("Point the link at the new place, or remove it.")
            .effect(effect)
            .cause(format!("{}\0link", paths::parent(path.trim_end_matches("/SKILL.md"))));
        return;
    };
    let is_main_file = paths::name(path).eq_ignore_ascii_case("SKILL.md");
    let is_loaded = workspace.tree.file_id(path).is_some_and(|file| !workspace.agents.loading(file).is_empty());
    // Other pages in a skill's folder are resources, unless they have a skill's fields.
    let is_resource =
        misplaced.kind == Kind::Skill && !misplaced.has_fields && paths::parent(path) == paths::parent(right);
    if is_loaded || is_set_aside(path) || !is_main_file && (is_resource || is_about_the_folder(path)) {
        return;
    }
    let is_pointed_to = is_pointed_to(workspace, agent, path);
    if is_pointed_to && !misplaced.has_fields {
        return;
    }
    let (proved, why) = match misplaced.mistake {
        Mistake::LetterCase(_) => {
            (cfg!(not(any(target_os = "macos", windows))), "its name must be `SKILL.md`, in capitals")
        }
        _ if is_main_file && path.split('/').count() > right.split('/').count() => (true, "it is nested too deeply"),
        _ if is_main_file && path.split('/').count() == right.split('/').count() => {
            (true, "it does not look in that folder")
        }
        _ if misplaced.kind == Kind::Skill => (misplaced.has_fields, "a skill is a folder with a `SKILL.md`"),
        _ if misplaced.kind == Kind::Rule => (true, "its name has the wrong ending"),
        _ => (misplaced.has_fields, "it is in a subfolder"),
    };
    let folder = paths::parent(if misplaced.kind == Kind::Skill { paths::parent(right) } else { right });
    outcome
        .report(
            verdict(proved && !is_pointed_to),
            Location::file(path, paths::name(path)),
            format!("{who} never finds the {noun} `{path}`: {why}"),
        )
        .evidence(format!("it would be found at `{right}`"))
        .advice(format!("Move it to `{right}`."))
        .effect(effect)
        .cause(format!("{folder}\0{why}"));
}
