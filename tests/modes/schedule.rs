//! `--if-idle`, `--due` and `--quiet`.

use std::{collections::BTreeSet, fs, path::PathBuf};

use jiff::{SignedDuration, Timestamp};

use crate::{common::*, *};

const TRANSCRIPT: &str = "~/.claude/projects/-another-project/session.jsonl";

/// The dimensions that ran, joined by spaces.
fn ran(sandbox: &Sandbox, flags: &[&str]) -> String {
    let output = sandbox.entropy(&[&["audit", "--format", "json"], flags].concat());
    assert!(output.status.success(), "{}", stderr(&output));
    let Ok(report) = serde_json::from_slice::<Value>(&output.stdout) else { return String::new() };
    let selected = report["checks"].as_array().unwrap().iter().filter(|it| it["reason"] != "not selected");
    let dimensions: BTreeSet<&str> = selected.map(|it| text(&it["id"]).split('/').next().unwrap()).collect();
    dimensions.into_iter().collect::<Vec<_>>().join(" ")
}

fn state_file(sandbox: &Sandbox, extension: &str) -> PathBuf {
    sandbox.shell(&format!("ls ~/.local/state/entropy/schedule/*.{extension}")).trim().into()
}

/// Moves every time in the schedule back.
fn let_pass(sandbox: &Sandbox, hours: i64) {
    let path = state_file(sandbox, "json");
    let log = fs::read_to_string(&path).unwrap();
    let earlier = |part: &str| {
        part.parse::<Timestamp>().map_or(part.into(), |it| (it - SignedDuration::from_hours(hours)).to_string())
    };
    fs::write(path, log.split('"').map(earlier).collect::<Vec<_>>().join("\"")).unwrap();
}

#[test]
fn each_dimension_runs_on_its_cadence() {
    let sandbox = project();
    let due = || ran(&sandbox, &["--due", "--only", "drift,skills,memory,code"]);
    sandbox.write("entropy.toml", "[cadence]\ncode = \"14d\"\n");
    assert_eq!(due(), "code drift memory skills");
    assert_eq!(due(), "");
    for (hours, expected) in [(23, "drift"), (6 * 24, "drift skills"), (23 * 24, "code drift memory skills")] {
        let_pass(&sandbox, hours);
        assert_eq!(due(), expected);
    }
}

#[test]
fn a_busy_agent_puts_off_a_run_until_it_is_overdue_twice() {
    let sandbox = project();
    let due = || ran(&sandbox, &["--due", "--if-idle", "5m", "--only", "drift,skills"]);
    sandbox.write(TRANSCRIPT, "{}\n");
    assert_eq!(ran(&sandbox, &["--if-idle", "5m"]), "");
    assert_eq!(due(), "");
    let_pass(&sandbox, 25);
    assert_eq!(due(), "");
    let_pass(&sandbox, 25);
    assert_eq!(due(), "drift");
    sandbox.shell(&format!("touch -t 202001010000 {TRANSCRIPT}"));
    assert_eq!(due(), "skills");
}

#[test]
fn scheduled_runs_do_not_overlap() {
    let sandbox = project();
    let scheduled = || ran(&sandbox, &["--if-idle", "5m", "--only", "drift"]);
    assert_eq!(scheduled(), "drift");
    let lock = fs::File::open(state_file(&sandbox, "lock")).unwrap();
    lock.lock().unwrap();
    assert_eq!(scheduled(), "");
    lock.unlock().unwrap();
    assert_eq!(scheduled(), "drift");
}

#[test]
fn quiet_speaks_only_of_news_in_a_bare_environment() {
    let sandbox = project();
    let cron = || {
        let output = sandbox.command(BINARY).env("PATH", "/usr/bin:/bin").args(["audit", "--quiet"]).output().unwrap();
        (output.status.code(), stdout(&output) + &stderr(&output))
    };
    assert_eq!(cron(), (Some(0), String::new()));
    sandbox.shell("git rm -q src/db.py; git commit -qm remove");
    assert!(cron().1.contains("src/db.py"));
    assert_eq!(cron(), (Some(1), String::new()));
}
