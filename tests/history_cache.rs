//! The log that is kept between runs proves what a fresh one would, as commits leave the recent window.

mod common;

use common::Sandbox;

#[test]
fn proof_is_the_same_with_the_cache_and_without_as_history_grows() {
    let sandbox = Sandbox::new();
    sandbox.write("entropy.toml", "[thresholds]\nhistory_commits = 3\n");
    sandbox.write("CLAUDE.md", "# Guide\n\nQueries live in `src/db.py`.\n");
    sandbox.write("src/db.py", "print('db')\n").write("src/main.py", "print('main')\n").commit("start");
    sandbox.shell("git rm -q src/db.py");
    let removal = sandbox.commit("remove");
    let (empty, edit) = ("git commit -q --allow-empty -m empty", "echo >> src/main.py; git commit -qam edit");
    let merge = format!("git checkout -qb side; {edit}; git checkout -q -; git merge -q --no-ff -m merge side");
    for step in ["true", empty, edit, &merge, &[edit; 4].join(";"), "git reset -q --hard HEAD~2", empty] {
        sandbox.shell(step);
        let findings = |flags: &[&str]| sandbox.audit(&[&["--only", "drift"], flags].concat())["findings"].clone();
        let (cached, fresh) = (findings(&[]), findings(&["--no-cache"]));
        assert_eq!(cached[0]["evidence"], fresh[0]["evidence"], "after {step}");
        assert!(cached[0]["evidence"].to_string().contains(&removal[..7]), "after {step}: {cached}");
    }
}
