//! `entropy hook`.

use serde_json::{Value, json};

use super::{GUIDE, Sandbox, project, stale_project, text};

/// The answer, or null for silence. The exit code must be 0.
fn send(sandbox: &Sandbox, agent: &str, event: Value) -> Value {
    sandbox.write("~/event.json", event.to_string());
    let said = sandbox.shell(&format!("cd /; entropy hook {agent} < ~/event.json"));
    if said.is_empty() { Value::Null } else { serde_json::from_str(&said).unwrap() }
}

fn start(sandbox: &Sandbox, source: &str) -> Value {
    let event = json!({"hook_event_name": "SessionStart", "session_id": "one", "cwd": sandbox.root, "source": source});
    send(sandbox, "claude-code", event)["hookSpecificOutput"]["additionalContext"].take()
}

fn stop(sandbox: &Sandbox, is_repeat: bool) -> Value {
    let event = json!({"hook_event_name": "Stop", "session_id": "one", "cwd": sandbox.path("src"), "stop_hook_active": is_repeat});
    send(sandbox, "claude-code", event)["reason"].take()
}

#[test]
fn committed_breakage_holds_the_agent_once() {
    let sandbox = project();
    assert_eq!([start(&sandbox, "startup"), stop(&sandbox, false)], [Value::Null, Value::Null]);
    sandbox.shell("git mv src/db.py src/store.py; git commit -qm rename");
    start(&sandbox, "compact");
    assert_eq!(stop(&sandbox, true), Value::Null);
    let reason = stop(&sandbox, false);
    assert!(text(&reason).contains("CLAUDE.md:3") && text(&reason).contains("src/store.py"), "{reason}");
    assert_eq!(stop(&sandbox, false), Value::Null);
}

#[test]
fn what_was_there_at_the_start_is_told_and_never_holds() {
    let sandbox = project();
    sandbox.shell("rm src/db.py; entropy audit --write-baseline .entropy-baseline.json");
    assert!(text(&start(&sandbox, "startup")).contains("src/db.py"));
    sandbox.write("CLAUDE.md", format!("Be brief.\n\n{GUIDE}")).commit("take up the user's change");
    assert_eq!(stop(&sandbox, false), Value::Null);
}

#[test]
fn an_unchanged_workspace_is_not_audited_again() {
    let sandbox = project();
    // Each audit leaves a note for `dismiss`.
    let was_audited = || !sandbox.shell("find ~ -path '*/shown/*' -print -delete").is_empty();
    let settle = || sandbox.shell("find . -name .git -prune -o -type f -exec touch -t 202001010000 {} +");
    settle();
    assert_eq!((start(&sandbox, "startup"), was_audited()), (Value::Null, true));
    assert_eq!((stop(&sandbox, false), was_audited()), (Value::Null, false));

    sandbox.shell("mv src/db.py src/store.py");
    let warning = start(&sandbox, "compact");
    assert!(text(&warning).contains("src/db.py") && was_audited());
    assert_eq!((start(&sandbox, "compact"), was_audited()), (warning, false));
    assert!(text(&stop(&sandbox, false)).contains("src/db.py"), "what was seen is still new to this conversation");
    assert!(was_audited());
    assert_eq!((stop(&sandbox, false), was_audited()), (Value::Null, false));

    let report = sandbox.audit(&["--only", "drift"]);
    let fingerprint = text(&report["findings"][0]["fingerprint"]);
    sandbox.shell(&format!("entropy dismiss {fingerprint} --reason planned"));
    settle();
    assert_eq!(start(&sandbox, "startup"), Value::Null);

    sandbox.write("src/main.py", "def broken(:\n");
    settle();
    assert!(text(&stop(&sandbox, false)).contains("src/main.py"));
}

#[test]
fn another_branch_s_old_findings_never_hold() {
    let sandbox = stale_project();
    sandbox.shell("git checkout -qb earlier HEAD~");
    assert_eq!(start(&sandbox, "startup"), Value::Null);
    sandbox.shell("git checkout -q main");
    assert_eq!(stop(&sandbox, false), Value::Null);
}

#[test]
fn each_agent_is_answered_in_its_own_protocol() {
    for (agent, [start, stop], warning, reason, decision) in [
        ("codex", ["SessionStart", "Stop"], "/hookSpecificOutput/additionalContext", "reason", json!("block")),
        ("gemini", ["SessionStart", "AfterAgent"], "/hookSpecificOutput/additionalContext", "reason", json!("deny")),
        ("cursor", ["sessionStart", "stop"], "/additional_context", "followup_message", Value::Null),
    ] {
        let sandbox = project();
        let guide = format!("{GUIDE}\nIt starts in `src/main.py`.\n");
        sandbox.write(if agent == "gemini" { "GEMINI.md" } else { "AGENTS.md" }, guide).commit("guide");
        let event = |name| match agent {
            "cursor" => {
                json!({"hook_event_name": name, "conversation_id": "1", "workspace_roots": [sandbox.root], "loop_count": 0})
            }
            _ => json!({"hook_event_name": name, "session_id": "1", "cwd": sandbox.root}),
        };
        sandbox.shell("git mv src/db.py src/store.py");
        let started = send(&sandbox, agent, event(start));
        let told = text(started.pointer(warning).unwrap());
        assert!(told.contains("src/store.py") && (agent == "cursor" || !told.contains("CLAUDE.md")), "{agent}: {told}");
        sandbox.shell("git mv src/main.py src/app.py");
        let stopped = send(&sandbox, agent, event(stop));
        assert!(
            text(&stopped[reason]).contains("src/app.py") && !text(&stopped[reason]).contains("src/db.py"),
            "{stopped}"
        );
        assert_eq!(stopped["decision"], decision);
    }
}

#[test]
fn the_warning_is_bounded() {
    let sandbox = project();
    let names: Vec<String> = (0..60).map(|it| format!("src/部分_{it}_x9q{it}.py")).collect();
    names.iter().for_each(|name| _ = sandbox.write(name, format!("print('{name}')\n")));
    sandbox
        .write("CLAUDE.md", names.iter().map(|name| format!("- Read `{name}`.\n")).collect::<String>())
        .commit("more");
    sandbox.shell("git rm -q src/*_*.py; git commit -qm remove");
    let warning = start(&sandbox, "startup");
    assert!(text(&warning).contains("more places left out"), "{warning}");
    assert!(bpe_openai::o200k_base().count(text(&warning)) <= 500);
}

#[test]
fn no_failure_holds_the_agent() {
    let outside = Sandbox::new();
    assert_eq!([start(&outside, "startup"), stop(&outside, false)], [Value::Null, Value::Null]);
    let sandbox = stale_project();
    assert_eq!(stop(&sandbox, false), Value::Null, "no start was seen");
    assert_eq!(sandbox.shell("for input in '' '[' '{}'; do echo $input | entropy hook codex; done"), "");
    sandbox.write("entropy.toml", "=");
    assert_eq!([start(&sandbox, "startup"), stop(&sandbox, false)], [Value::Null, Value::Null]);
    assert_eq!(sandbox.entropy(&["hook", "nobody"]).status.code(), Some(1));
    assert_eq!(sandbox.entropy(&["hook", "codex", "--unknown"]).status.code(), Some(1));
}
