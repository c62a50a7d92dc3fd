//! `entropy explain`, and the page of the manual that it makes.

mod common;

use common::{Sandbox, stderr, stdout};
use entropy::rules;

#[test]
fn the_manual_is_current() {
    let made = stdout(&Sandbox::new().entropy(&["explain", "--format", "markdown"]));
    let is_current = made.lines().eq(include_str!("../docs/checks.md").lines());
    assert!(is_current, "run: cargo run -- explain --format markdown -o docs/checks.md");
}

#[test]
fn every_check_is_listed_and_has_a_whole_page() {
    let list = stdout(&Sandbox::new().entropy(&["explain"]));
    for rule in rules::catalogue() {
        assert!(list.contains(&format!("{} {} ", rule.priority, rule.id)), "{} is not listed", rule.id);
        let page = entropy::report::reference::markdown_page(rule);
        for heading in ["What it finds", "Why it matters", "Example", "What it leaves alone"] {
            assert!(page.contains(heading), "{} lacks `{heading}`", rule.id);
        }
        assert!(
            rule.fixes.iter().all(|fix| page.contains(&format!("- `{fix}` ("))),
            "{} names an unknown fix",
            rule.id
        );
    }
}

#[test]
fn a_name_picks_a_check_or_a_dimension() {
    let sandbox = Sandbox::new();
    let page = stdout(&sandbox.entropy(&["explain", "drift/missing-path"]));
    assert!(page.starts_with("drift/missing-path\n") && page.contains("`rewrite-path` (safe)"), "{page}");
    let list = stdout(&sandbox.entropy(&["explain", "code"]));
    assert!(list.contains("code/dead-symbol") && !list.contains("drift/"), "{list}");
    let misspelt = sandbox.entropy(&["explain", "drift/mising-path"]);
    assert_eq!(misspelt.status.code(), Some(2));
    assert!(stderr(&misspelt).contains("did you mean `drift/missing-path`"));
}
