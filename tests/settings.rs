//! `entropy.toml`, and what happens when a check cannot finish.

mod common;

use common::{Sandbox, stderr};

#[test]
fn a_misspelt_name_is_an_error_that_suggests_the_right_one() {
    let cases = [
        ("exlude = []", "unknown key `exlude`; did you mean `exclude`?"),
        ("[checks]\n\"drift/missing-pth\" = \"off\"", "did you mean `drift/missing-path`?"),
        ("[checks]\nbroken-link = \"off\"", "did you mean `drift/broken-link`?"),
        ("[thresholds]\nmax_file_md = 1", "did you mean `max_file_mb`?"),
        ("version = 2", "version 2 is unknown"),
        ("memory = [\"~/elsewhere\"]", "is outside the repository"),
        ("logs = [\"../up\"]", "is outside the repository"),
    ];
    for (settings, message) in cases {
        let sandbox = Sandbox::new();
        let output = sandbox.write("entropy.toml", settings).entropy(&["audit"]);
        assert_eq!(output.status.code(), Some(2), "{settings}");
        assert!(stderr(&output).contains(message), "{}", stderr(&output));
    }
}

#[test]
fn a_check_past_its_budget_is_incomplete_and_the_run_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("README.md", "[a](a.md)").write("entropy.toml", "[thresholds]\ncheck_cpu_seconds = 0");
    let output = sandbox.entropy(&["audit", "--only", "drift/broken-link", "--format", "json"]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let check = report["checks"].as_array().unwrap().iter().find(|it| it["id"] == "drift/broken-link").unwrap();
    assert_eq!((output.status.code(), check["status"].as_str()), (Some(2), Some("incomplete")));
    assert!(check["reason"].as_str().unwrap().contains("budget"));
}
