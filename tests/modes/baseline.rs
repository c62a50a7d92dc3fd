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
fn findings_in_an_ignored_file_stay_out_of_the_repository() {
    let sandbox = stale_project();
    sandbox.write(".gitignore", "CLAUDE.local.md\n").commit("ignore");
    sandbox.write("CLAUDE.local.md", GUIDE);
    assert_eq!(places(&sandbox, &[]).len(), 2);
    let names_only_the_shared_file = || {
        let baseline = sandbox.read(BASELINE);
        assert!(baseline.contains("CLAUDE.md") && !baseline.contains("CLAUDE.local.md"), "{baseline}");
    };

    sandbox.shell("entropy init --yes");
    names_only_the_shared_file();
    sandbox.shell("entropy undo --yes");

    sandbox.shell("entropy audit --no-home --write-baseline known.json");
    assert!(!sandbox.read("known.json").contains("CLAUDE.local.md"));
    assert_eq!(places(&sandbox, &["--baseline", "known.json"]), NONE);

    dismiss_first(&sandbox, &[]);
    names_only_the_shared_file();
    assert_eq!(places(&sandbox, &[]), NONE);
    sandbox.shell("git clone -q . ../clone; cp .entropy-baseline.json ../clone; entropy audit ../clone --only drift");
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

#[test]
fn a_baseline_changes_the_listing_and_the_exit_code_but_not_the_score_or_the_trend() {
    let sandbox = stale_project();
    let before = sandbox.audit(&[]);
    let written = sandbox.audit(&["--write-baseline", BASELINE]);
    let after = sandbox.audit(&[]);
    assert_eq!([&written["score"], &after["score"]], [&before["score"]; 2]);
    assert_eq!((places_of(&after), &after["resolved"]), (Vec::new(), &serde_json::json!([])));
    let trend: Value = serde_json::from_str(&sandbox.shell("entropy trend --format json")).unwrap();
    for point in trend["points"].as_array().unwrap() {
        assert_eq!((&point["score"], &point["stale_claims"]), (&before["score"]["overall"], &1.into()));
    }
    for format in FORMATS {
        let listing = |show: &str| sandbox.shell(&format!("entropy audit --no-home --format {format} --show {show}"));
        assert!(
            listing("hidden").contains("`src/db.py` no") || listing("hidden").contains("src/db.py</code> no"),
            "{format}"
        );
        assert!(!listing("all").contains("CLAUDE.md:3") && !listing("all").contains("Queries live"), "{format}");
    }
    let github = sandbox.shell("entropy audit --format github --show hidden");
    assert!(!github.contains("::error"), "{github}");
    assert!(sandbox.shell("entropy audit --format sarif --show hidden").contains("suppressions"));
}

#[test]
fn a_finding_that_is_half_in_the_baseline_costs_what_it_would_without_it() {
    let sandbox = stale_project();
    sandbox.shell("entropy audit --write-baseline ../known.json");
    sandbox.write("docs/use.md", GUIDE);
    let report = sandbox.audit(&["--baseline", "../known.json"]);
    assert_eq!((places_of(&report), &report["hidden"]), (vec!["docs/use.md src/db.py".to_owned()], &0.into()));
    assert_eq!(report["score"], sandbox.audit(&[])["score"]);
    assert_eq!(places(&sandbox, &["--baseline", "../known.json", "--show", "hidden"]).len(), 2);
}

#[test]
fn a_dismissal_costs_nothing_today_or_in_past_commits() {
    let sandbox = stale_project();
    dismiss_first(&sandbox, &[]);
    let report = sandbox.audit(&["--show", "hidden"]);
    assert_eq!(report["score"]["overall"], 100);
    assert_eq!(report["findings"][0]["hidden"], serde_json::json!({ "by": "dismissal", "reason": "made later" }));
    assert!(sandbox.shell("entropy trend --commits 2").contains("No jumps"));
}

#[test]
fn a_change_cannot_hide_its_own_findings_in_the_baseline() {
    let sandbox = project();
    sandbox
        .write("README.md", "See [the plan](plan.md).\n")
        .shell(&format!("entropy audit --write-baseline {BASELINE}"));
    sandbox.commit("adopt");
    sandbox.shell(&format!("git checkout -qb topic; git rm -q src/db.py; entropy audit --write-baseline {BASELINE}"));
    sandbox.shell(&format!("cp {BASELINE} other.json; git add -A"));
    assert_eq!(places(&sandbox, &["--staged"]), STALE);
    sandbox.commit("remove");
    assert_eq!(places(&sandbox, &["--since", "main", "--baseline", "other.json"]), STALE);
    let report = sandbox.audit(&["--since", "main"]);
    assert_eq!(
        (places_of(&report), &report["own_exceptions"]["baseline_entries"]),
        (vec![STALE[0].to_owned()], &1.into())
    );
    assert_eq!(places(&sandbox, &[]), NONE);
}

#[test]
fn the_dismissals_and_settings_that_a_change_adds_are_told_in_every_format() {
    let sandbox = project();
    sandbox.shell("git checkout -qb topic; git rm -q src/db.py");
    dismiss_first(&sandbox, &[]);
    sandbox.write("entropy.toml", "[checks]\ncode = \"off\"\n").commit("remove");
    for format in FORMATS {
        let report = sandbox.shell(&format!("entropy audit --since main --quiet --format {format}"));
        assert!(report.contains("made later") && report.contains("edits"), "{report}");
    }
    assert_eq!(sandbox.shell("entropy audit --since HEAD --quiet"), "");
    assert!(sandbox.audit(&["--since", "HEAD"])["own_exceptions"].is_null());
}

/// What the first release would have stored, had it only suspected the finding and told it in other words.
fn make_earlier(sandbox: &Sandbox) {
    let mut stored: Value = serde_json::from_str(&sandbox.read(BASELINE)).unwrap();
    for list in ["known", "dismissed"] {
        for entry in stored[list].as_array_mut().unwrap() {
            entry.as_object_mut().unwrap().remove("edition");
            entry["verdict"] = "suspicious".into();
            (entry["evidence"], entry["fingerprint"]) = (serde_json::json!(["0badc0de"]), "0123456789abcdef".into());
        }
    }
    sandbox.write(BASELINE, stored.to_string());
}

#[test]
fn what_an_earlier_release_suspected_stays_hidden_until_a_later_commit_proves_it() {
    for dismisses in [true, false] {
        let sandbox = stale_project();
        match dismisses {
            true => dismiss_first(&sandbox, &[]),
            false => drop(sandbox.shell(&format!("entropy audit --write-baseline {BASELINE}"))),
        }
        make_earlier(&sandbox);
        assert_eq!(places(&sandbox, &[]), NONE);
        sandbox.commit("adopt");
        assert_eq!(places(&sandbox, &[]), NONE);
        sandbox.write("docs/use.md", GUIDE);
        assert_eq!(places(&sandbox, &[]), ["docs/use.md src/db.py"]);
        sandbox.shell("rm docs/use.md");
        sandbox.write("src/db.py", "print('back again')\n").commit("restore");
        sandbox.shell("git rm -q src/db.py; git commit -qm again");
        assert_eq!(places(&sandbox, &[]), STALE);
    }
}
