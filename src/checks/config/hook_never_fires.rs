//! A hook whose event, shape or matcher keeps it from ever running.

use regex::RegexBuilder;

use crate::{
    checks::Outcome,
    discover::agents::{
        Agent,
        profile::{self, HookSpec},
    },
    extract::document::{Member, Node, Value},
    finding::Verdict::{self, Suspicious, Violation},
    resolve::agents::hooks::{self, HookFile},
    workspace::Workspace,
};

const SHAPE: &str =
    r#"Write `"hooks": {"EVENT": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}`."#;

struct Fault {
    verdict: Verdict,
    offset: usize,
    subject: String,
    message: String,
    advice: String,
}

impl Fault {
    fn new(offset: usize, subject: &str, message: String, advice: impl Into<String>) -> Self {
        Self { verdict: Violation, offset, subject: subject.into(), message, advice: advice.into() }
    }
}

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    for agent in &workspace.agents.all {
        for source in hooks::files(agent) {
            let mut faults = outline(&agent.profile.hooks, &source);
            for event in source.events() {
                let before = faults.len();
                judge_event(agent, &source, event, &mut faults);
                if faults.len() == before {
                    outcome.clean(|| workspace.at_byte(source.file, event.start, &event.key));
                }
            }
            for Fault { verdict, offset, subject, message, advice } in faults {
                let place = workspace.at_byte(source.file, offset, subject);
                let cause = format!("{}\0{message}", place.file);
                let finding = outcome.report(verdict, place, message).advice(advice).cause(cause);
                finding.evidence(format!("held against the events, shapes and tools that {} knows", agent.name));
                finding
                    .effect(format!("{} never runs the hook, so what it guards goes through unchecked.", agent.name));
            }
        }
    }
}

/// Faults in where the events stand.
fn outline(spec: &HookSpec, source: &HookFile) -> Vec<Fault> {
    let bare = source.root.members().iter().filter(|it| spec.events.contains(&it.key) && !it.node.items().is_empty());
    let bare = bare.map(|it| {
        Fault::new(it.start, &it.key, format!("`{}` stands outside `hooks`", it.key), "Move it under the key `hooks`.")
    });
    // A plugin's manifest may list the files that hold its hooks.
    let listed = source.root.member("hooks").filter(|it| {
        it.node.items().iter().any(|item| item.at("command").or(item.at("event")).or(item.at("matcher")).is_some())
    });
    bare.chain(
        listed
            .map(|it| Fault::new(it.start, "hooks", "`hooks` is a list, and must be an object by event".into(), SHAPE)),
    )
    .collect()
}

fn judge_event(agent: &Agent, source: &HookFile, event: &Member, faults: &mut Vec<Fault>) {
    let (spec, name) = (&agent.profile.hooks, &event.key);
    if event.node.is_blank() {
        return;
    }
    if !spec.events.iter().any(|known| known == name || spec.any_case && known.eq_ignore_ascii_case(name)) {
        return faults.extend(unknown_event(agent, source, event));
    }
    if !matches!(event.node.value, Value::List(_) | Value::Alias) {
        return faults.push(Fault::new(
            event.start,
            name,
            format!("`{name}` must hold a list"),
            if spec.flat { "Put it in a list." } else { SHAPE },
        ));
    }
    for group in event.node.items().iter().filter(|_| !spec.flat) {
        let handlers = group.at("hooks");
        let is_bare = handlers.is_none()
            && (group.text().is_some() || ["command", "hook", "prompt"].iter().any(|key| group.at(key).is_some()));
        if is_bare || handlers.is_some_and(|it| matches!(it.value, Value::Map(_) | Value::Text(_))) {
            faults.push(Fault::new(
                group.range.start,
                name,
                format!("an entry of `{name}` has no `hooks` list"),
                SHAPE,
            ));
        }
        let Some(matcher) = group.at("matcher").filter(|it| !matches!(it.value, Value::Null | Value::Alias)) else {
            continue;
        };
        match matcher.text() {
            None => faults.push(Fault::new(
                matcher.range.start,
                "matcher",
                "a `matcher` must be a string".into(),
                "Write one string, such as `Edit|Write`.",
            )),
            Some(text) if spec.tool_events.contains(name) => faults.extend(judge_matcher(spec, matcher, text)),
            Some(_) => {}
        }
    }
    for handler in hooks::handlers(agent, event).filter(|_| !spec.tool_events.is_empty()) {
        if handler.text().is_some() || handler.at("command").is_some() && handler.at("type").is_none() {
            faults.push(Fault::new(handler.range.start, name, format!("a handler of `{name}` has no `type`"), SHAPE));
        }
        if handler.at("type").is_some_and(|it| it.is("command"))
            && ["command", "bash", "powershell"].iter().all(|key| handler.at(key).is_none())
        {
            faults.push(Fault::new(
                handler.range.start,
                name,
                format!("a handler of `{name}` has no `command`"),
                SHAPE,
            ));
        }
        if let Some(condition) = handler.member("if").filter(|_| !spec.tool_events.contains(name)) {
            faults.push(Fault::new(
                condition.start,
                "if",
                format!("`if` tests a tool call, and `{name}` has none"),
                "Remove `if`.",
            ));
        }
    }
}

/// New events appear with each release, so only a near miss or another agent's event is a fault.
fn unknown_event(agent: &Agent, source: &HookFile, event: &Member) -> Option<Fault> {
    let (spec, name) = (&agent.profile.hooks, &event.key);
    let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let distances = spec.events.iter().map(|known| (strsim::damerau_levenshtein(&plain(known), &plain(name)), known));
    let near = distances.min().filter(|(distance, known)| *distance <= (known.len() / 5).clamp(1, 2));
    let owner = profile::known().map(|(_, profile)| profile).find(|profile| profile.hooks.events.contains(name));
    let message = format!("{} has no event `{name}`", agent.name);
    match (near, owner) {
        // Agents with flat hooks also take files in Claude Code's form.
        (_, Some(_)) if spec.flat => None,
        // A plugin's file may spell an event for each of two agents, or serve another alone.
        (Some((_, known)), Some(_)) if source.plugin.is_some() && source.events().iter().any(|it| it.key == *known) => {
            None
        }
        (Some((_, known)), _) => Some(Fault {
            verdict: Verdict::violation_if(owner.is_none() || source.plugin.is_none()),
            ..Fault::new(event.start, name, message, format!("Write `{known}`."))
        }),
        (None, _) if source.plugin.is_some() => None,
        // The others follow Claude Code, which has the most events, and may have caught up.
        (None, Some(owner))
            if owner.hooks.events.len() < spec.events.len() || !spec.events.iter().any(|it| it == "PreToolUse") =>
        {
            Some(Fault {
                verdict: Suspicious,
                ..Fault::new(event.start, name, message, format!("It is an event of {}.", owner.name))
            })
        }
        _ => None,
    }
}

fn judge_matcher(spec: &HookSpec, node: &Node, matcher: &str) -> Option<Fault> {
    let fault = |subject: &str, why: &str, advice: String| {
        Fault::new(node.range.start, subject, format!("the matcher `{subject}` {why}"), advice)
    };
    if matcher.chars().all(|c| c.is_ascii_alphanumeric() || "_- ,|".contains(c)) {
        let names: Vec<&str> = matcher.split(['|', ',']).map(str::trim).collect();
        if names.iter().all(|name| spec.foreign_tools.iter().any(|it| it == name)) {
            let advice = "Name this agent's tools, such as `Bash` or `Edit|Write`.".into();
            return Some(Fault { verdict: Suspicious, ..fault(matcher, "names only another agent's tools", advice) });
        }
        return names.iter().find_map(|&name| {
            if name.strip_prefix("mcp__").is_some_and(|rest| !rest.trim_end_matches('_').contains("__")) {
                let right = format!("{}__.*", name.trim_end_matches('_'));
                return Some(fault(
                    name,
                    "names a server, and is compared with whole tool names",
                    format!("Write `{right}`."),
                ));
            }
            let is_near = |tool: &&String| {
                let distance = strsim::damerau_levenshtein(&tool.to_lowercase(), &name.to_lowercase());
                distance <= usize::from(tool.len() > 3) && !names.contains(&tool.as_str())
            };
            let right = spec.tools.iter().find(is_near)?;
            let advice = format!("Write `{right}`.");
            Some(match right.eq_ignore_ascii_case(name) {
                true => fault(name, "matches no tool, as letter case counts", advice),
                // New tools appear with each release.
                false => Fault { verdict: Suspicious, ..fault(name, "matches no known tool", advice) },
            })
        });
    }
    // JavaScript's expressions have more syntax than ours.
    if matcher == "*" || matcher.contains(['\\', '{', '[']) || matcher.contains("(?") || matcher.len() > 500 {
        return None;
    }
    let Ok(pattern) = RegexBuilder::new(matcher).build() else {
        return Some(fault(
            matcher,
            "is not a regular expression",
            "Match the tool's name alone, such as `Edit|Write`.".into(),
        ));
    };
    let tests_input = matcher.contains("==")
        || matcher.split_once(['(', ':']).is_some_and(|(tool, _)| spec.tools.iter().any(|it| it == tool));
    let can_match = matcher.contains("mcp__") || spec.tools.iter().any(|tool| pattern.is_match(tool));
    let meant = || spec.tools.iter().find(|tool| pattern.is_match(&tool.to_lowercase()));
    if let Some(tool) = (!can_match && !tests_input).then(meant).flatten() {
        // A server's tool may have such a name.
        let found = fault(matcher, "matches no built-in tool, as letter case counts", format!("Write `{tool}`."));
        return Some(Fault { verdict: Suspicious, ..found });
    }
    (tests_input && !can_match).then(|| {
        fault(
            matcher,
            "tests the call, and is compared with the tool's name alone",
            "Match the name, and put the rest in the handler's `if`.".into(),
        )
    })
}
