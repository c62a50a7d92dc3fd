//! Every state of a repository, and repositories that try to run a program or to lead elsewhere.

use crate::{common::*, *};

/// A stale project with one more commit, and a link that is broken whatever the history.
fn origin() -> Sandbox {
    let sandbox = stale_project();
    sandbox.write("README.md", "See [the plan](plan.md) and [the code](src/main.py).\n").commit("readme");
    sandbox
}

fn assert_audited(report: &Value) {
    let found = places_of(report);
    assert!(found.contains(&"README.md plan.md".into()), "{report}");
    assert!(!found.contains(&"README.md src/main.py".into()), "{report}");
}

#[test]
fn every_state_of_a_repository_is_audited() {
    let states = [
        "git checkout -q --detach",
        "rm -rf .git",
        "rm -rf .git; git init -q",
        "git checkout -q --orphan fresh",
        "rm -rf .git; git init -q --object-format=sha256; git add -A; git commit -qm start",
        "git update-index --split-index --index-version 4",
        "git config core.bare true",
        "git checkout -qb a; echo a >> src/main.py; git commit -qam a; git checkout -q main; \
         echo b >> src/main.py; git commit -qam b; ! git merge -q a",
    ];
    for state in states {
        let sandbox = origin();
        sandbox.shell(state);
        assert_audited(&sandbox.audit(&[]));
    }
}

#[test]
fn what_git_cannot_give_is_noted() {
    let states = [
        ("git clone -q --depth 1 file://$PWD ../clone; rm -rf .git; mv ../clone/.git .", "shallow"),
        ("echo damaged > .git/index", "index"),
        ("echo '[broken' >> .git/config", "would not read"),
        ("rm -rf .git; echo 'gitdir: ../gone' > .git", "would not read"),
    ];
    for (state, note) in states {
        let sandbox = origin();
        sandbox.shell(state);
        let report = sandbox.audit(&[]);
        assert_audited(&report);
        assert!(report["notes"].to_string().contains(note), "{state}: {}", report["notes"]);
    }
}

#[test]
fn a_repository_of_another_user_or_a_machine_without_git_is_audited_with_a_note() {
    let sandbox = origin();
    for (name, value) in [("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"), ("PATH", "/nowhere")] {
        let output = sandbox.command(BINARY).env(name, value).args(["audit", "--format", "json"]).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_audited(&report);
        assert!(report["notes"].to_string().contains("safe.directory"));
    }
}

#[test]
fn a_partial_clone_fetches_nothing() {
    let sandbox = origin();
    sandbox
        .shell("git config uploadpack.allowFilter true; git clone -q --sparse --filter=blob:none file://$PWD ../clone");
    let packs = || sandbox.shell("ls ../clone/.git/objects/pack");
    let before = packs();
    let report = sandbox.audit(&["../clone"]);
    assert_audited(&report);
    assert_eq!(report["not_examined"][0]["file"], "src/main.py");
    sandbox.audit(&["../clone", "--since", "HEAD~2"]);
    assert_eq!(packs(), before);
}

#[test]
fn a_file_whose_content_the_clone_lacks_is_not_called_deleted() {
    let sandbox = project();
    sandbox.shell("blob=$(git rev-parse :src/db.py); rm src/db.py; echo $blob > ../blob");
    assert_eq!(places(&sandbox, &[]), STALE);
    sandbox.shell("rm -f .git/objects/$(sed 's|..|&/|' ../blob)");
    assert_eq!(places(&sandbox, &[]), NONE);
}

#[test]
fn what_a_sparse_checkout_leaves_out_still_counts() {
    let sandbox = origin();
    sandbox.write("tools.py", "def _helper():\n    return 1\n");
    sandbox.write("src/main.py", "import tools\n\ntools._helper()\n").commit("tools");
    let whole = places_of(&sandbox.audit(&[]));
    sandbox.shell("git sparse-checkout set --sparse-index docs; test ! -e src");
    assert_eq!(places_of(&sandbox.audit(&[])), whole);
    assert_eq!(places_of(&sandbox.audit(&["--staged"])), NONE);
}

#[test]
fn a_sparse_checkout_still_misses_a_deleted_file_and_fixes_only_what_is_on_disk() {
    let sandbox = project();
    (0..9).for_each(|number| _ = sandbox.write(&format!("docs/{number}.md"), "See [it](../src/db.py).\n"));
    sandbox.commit("docs");
    sandbox.shell("git sparse-checkout set src; mv src/db.py src/store.py");
    let report = sandbox.audit(&["--only", "drift/missing-path"]);
    assert!(report["findings"][0]["evidence"].to_string().contains("src/store.py"), "{report}");
    sandbox.commit("rename");
    assert!(stderr(&sandbox.entropy(&["audit", "--fix", "--yes"])).contains("docs/0.md: it is not on disk"));
    assert!(sandbox.read("CLAUDE.md").contains("src/store.py") && !sandbox.path("docs").exists());
}

#[test]
fn a_bare_repository_is_refused() {
    let sandbox = origin();
    sandbox.shell("git clone -q --bare . ../bare");
    assert!(refusal(&sandbox, &["audit", "../bare"]).contains("bare repository"));
}

#[test]
fn a_submodule_is_not_looked_into_and_paths_in_it_are_not_called_missing() {
    let sandbox = origin();
    sandbox.shell("git clone -q . ../library; git -c protocol.file.allow=always submodule -q add ../library library");
    sandbox.write("USAGE.md", "See [its guide](library/CLAUDE.md).\n").commit("submodule");
    for state in ["true", "git submodule -q deinit library"] {
        sandbox.shell(state);
        assert_eq!(places(&sandbox, &[]), [STALE[0], "README.md plan.md"]);
    }
}

#[test]
fn config_and_attributes_start_no_program() {
    let sandbox = origin();
    sandbox.shell("git mv src/main.py src/app.py; echo more >> README.md; git add -A; echo yet >> README.md");
    sandbox
        .write("~/trap", "#!/bin/sh\necho \"$@\" >> ~/sprung\n")
        .write(".gitattributes", "* filter=x diff=x merge=x\n");
    let keys = "core.fsmonitor core.pager core.editor core.sshCommand core.askPass core.alternateRefsCommand pager.log \
                diff.external diff.x.command diff.x.textconv filter.x.clean filter.x.smudge filter.x.process \
                merge.x.driver gpg.program credential.helper remote.origin.uploadpack";
    sandbox.shell(&format!(
        "chmod +x ~/trap; cp .gitattributes .git/info/attributes
         for hook in post-index-change reference-transaction; do cp ~/trap .git/hooks/$hook; done
         git config log.showSignature true; git config remote.origin.promisor true; git config remote.origin.url ..
         for key in {keys}; do git config $key ~/trap; done"
    ));
    for command in
        ["audit", "audit --staged", "audit --since HEAD~2", "audit --fix --yes", "context", "trend --commits 3"]
    {
        let output = sandbox.entropy(&command.split(' ').collect::<Vec<_>>());
        assert!(matches!(output.status.code(), Some(0 | 1)), "{command}: {}", stderr(&output));
        assert!(!sandbox.path("~/sprung").exists(), "{command} ran {}", sandbox.read("~/sprung"));
    }
    // The traps are live.
    sandbox.shell("git status >/dev/null 2>&1 || true; test -e ~/sprung");
}

#[test]
fn a_relative_folder_on_the_path_does_not_lead_to_the_repositorys_own_git() {
    let sandbox = origin();
    sandbox.write("bin/git", "#!/bin/sh\ntouch ~/sprung\n").shell("chmod +x bin/git");
    let report = sandbox.shell("PATH=bin:$PATH entropy audit --fail-on never");
    assert!(report.contains("no longer exists") && !sandbox.path("~/sprung").exists(), "{report}");
}

#[test]
fn config_cannot_move_the_root() {
    let sandbox = origin();
    sandbox.write("~/private.md", "See [it](gone.md).\n").shell("git config core.worktree ~");
    assert_eq!(places(&sandbox, &[]), [STALE[0], "README.md plan.md"]);
}

#[test]
fn a_forged_tree_cannot_climb_out() {
    let sandbox = origin();
    sandbox.shell(
        "blob=$(echo 'See [it](gone.md).' | git hash-object -w --stdin)
         inner=$(printf '100644 blob %s\\tforged.md\\n' $blob | git mktree)
         tree=$( (git ls-tree HEAD; printf '040000 tree %s\\t..\\n' $inner) | git mktree)
         git update-ref HEAD $(git commit-tree -p HEAD -m forged $tree)",
    );
    let trend = sandbox.shell("entropy trend --commits 2 --format json");
    assert!(!trend.contains("forged.md"), "{trend}");
    assert_eq!(places(&sandbox, &["--staged"]), NONE);
}

#[test]
fn settings_cannot_go_online_or_lead_outside() {
    let sandbox = project();
    sandbox.write("~/private/notes.md", "").shell("ln -s ../private notes");
    let cases = [
        ("online = true", "unknown key"),
        ("memory = ['../private']", "outside the repository"),
        ("traces = ['~/private']", "outside the repository"),
        ("logs = ['notes']", "outside the repository"),
        ("[[agent]]\nname = 'x'\nalways_loaded = ['notes/notes.md']", "outside the repository"),
    ];
    for (settings, why) in cases {
        assert!(
            refusal(sandbox.write("entropy.toml", settings), &["audit", "--fix", "--yes"]).contains(why),
            "{settings}"
        );
    }
}

#[test]
fn a_linked_baseline_is_refused_and_its_target_left_alone() {
    let sandbox = stale_project();
    sandbox.write("~/private.json", "{\"version\": 1}").shell("ln -s ../private.json .entropy-baseline.json");
    assert!(
        refusal(&sandbox, &["audit", "--write-baseline", ".entropy-baseline.json"]).contains("outside the repository")
    );
    assert_eq!(sandbox.read("~/private.json"), "{\"version\": 1}");
}
