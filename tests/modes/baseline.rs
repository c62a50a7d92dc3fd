//! Baselines and `entropy dismiss`.

use crate::{common::*, *};

const BASELINE: &str = ".entropy-baseline.json";

fn dismiss_first(sandbox: &Sandbox, flags: &[&str]) {
    let report = sandbox.audit(&[&["--only", "drift"], flags].concat());
    sandbox
        .shell(&format!("entropy dismiss {} --reason 'made later'", &text(&report["findings"][0]["fingerprint"])[..8]));
}

#[test]
fn a_baseline_survives_moved_lines_and_shows_what_is_new() {
    let sandbox = stale_project();
    sandbox.shell("entropy audit --write-baseline known.json; cp known.json ../first");
    assert_eq!(places(&sandbox, &[]), STALE);
    sandbox.write("CLAUDE.md", format!("\n\n{GUIDE}"));
    assert_eq!(places(&sandbox, &["--baseline", "known.json"]), NONE);
    sandbox.shell("entropy audit --write-baseline known.json; cmp known.json ../first");
    sandbox.write("README.md", GUIDE);
    assert_eq!(places(&sandbox, &["--baseline", "known.json"]), ["README.md src/db.py"]);
}

#[test]
fn a_narrow_audit_rewrites_only_its_part_of_the_baseline() {
    let sandbox = stale_project();
    for flags in ["", "--only code", "src"] {
        sandbox.shell(&format!("entropy audit {flags} --write-baseline {BASELINE}"));
        assert_eq!(places(&sandbox, &[]), NONE);
    }
    sandbox.write("CLAUDE.md", "# Guide\n").shell(&format!("entropy audit --write-baseline {BASELINE}"));
    assert!(!sandbox.read(BASELINE).contains("src/db.py"));
}

#[test]
fn a_twin_of_a_baselined_place_is_new_to_the_hook() {
    let sandbox = stale_project();
    sandbox.shell(&format!("entropy audit --write-baseline {BASELINE}"));
    sandbox.commit("adopt");
    sandbox.write("CLAUDE.md", format!("{GUIDE}\nQueries live in `src/db.py`.\n")).shell("git add -A");
    assert_eq!(places(&sandbox, &["--staged"]), STALE);
}

#[test]
fn a_dismissal_lasts_until_the_text_changes() {
    let sandbox = stale_project();
    dismiss_first(&sandbox, &[]);
    sandbox.shell(&format!("entropy audit --write-baseline {BASELINE}"));
    assert!(sandbox.read(BASELINE).contains("made later"));
    sandbox.write("CLAUDE.md", format!("\n\n{GUIDE}").replace('\n', "\r\n"));
    assert_eq!(places(&sandbox, &[]), NONE);
    sandbox.write("CLAUDE.md", GUIDE.replace("Queries", "Migrations"));
    assert_eq!(places(&sandbox, &[]), STALE);
}

#[test]
fn a_dismissal_lasts_until_the_evidence_changes() {
    let sandbox = stale_project();
    dismiss_first(&sandbox, &[]);
    sandbox.write("src/db.py", "print('back again')\n").commit("restore");
    sandbox.shell("git mv src/db.py src/store.py; git commit -qm rename");
    assert_eq!(places(&sandbox, &[]), STALE);
}

#[test]
fn findings_in_the_home_stay_out_of_the_repository() {
    let sandbox = project();
    let flags = ["--memory", "../notes"];
    sandbox.write("~/notes/db.md", "The cache is in `src/cache.py`.\n").write("src/cache.py", "").commit("add");
    sandbox.shell("git rm -q src/cache.py; git commit -qm remove");
    let about_cache = |flags: &[&str]| places_of(&sandbox.audit(flags)).iter().any(|it| it.ends_with("src/cache.py"));
    let report = sandbox.audit(&flags);
    let mut findings = report["findings"].as_array().unwrap().iter();
    let finding = findings.find(|it| it["locations"][0]["subject"] == "src/cache.py").unwrap();
    sandbox.shell("entropy audit --memory ../notes --write-baseline known.json");
    assert!(!sandbox.read("known.json").contains("notes"));
    assert!(!about_cache(&["--memory", "../notes", "--baseline", "known.json"]));
    assert!(!about_cache(&["src", "--memory", "../notes", "--baseline", "known.json"]));
    assert!(about_cache(&flags) && about_cache(&["src", "--memory", "../notes"]));
    sandbox.shell(&format!("entropy dismiss {} --reason old", text(&finding["fingerprint"])));
    assert!(!about_cache(&flags) && !sandbox.path(BASELINE).exists());
}

#[test]
fn a_file_that_is_not_a_baseline_is_refused_and_kept() {
    let sandbox = project();
    assert!(refusal(&sandbox, &["audit", "--write-baseline", "CLAUDE.md"]).contains("not a baseline"));
    assert_eq!(sandbox.read("CLAUDE.md"), GUIDE);
    assert!(refusal(&sandbox, &["audit", "--baseline", "none.json"]).contains("--write-baseline none.json"));
    assert!(refusal(&sandbox, &["dismiss", "abcdef12", "--reason", "x"]).contains("no finding"));
    assert!(refusal(sandbox.write(BASELINE, "{\"version\": 9}"), &["audit"]).contains("version 9"));
    assert!(refusal(sandbox.write(BASELINE, "{\n<<<<<<< HEAD\n"), &["audit"]).contains("merge conflict"));
    sandbox.shell(&format!("mv {BASELINE} ../elsewhere; ln -s ../elsewhere {BASELINE}"));
    assert!(refusal(&sandbox, &["audit"]).contains("outside the repository"));
    sandbox.shell(&format!("rm {BASELINE}"));
    sandbox.write(BASELINE, "\u{feff}{\"version\": 1,}\r\n").audit(&[]);
}
