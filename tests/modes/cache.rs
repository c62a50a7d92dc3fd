//! The cache never changes a report.

use std::{fs, process::Stdio};

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{common::*, *};

const PATHS: [&str; 7] = ["CLAUDE.md", "README.md", "docs/a.md", "src/db.py", "src/main.py", "web/a.ts", "web/b.js"];
/// The pairs are of one length, so that only the content tells them apart.
const LINES: [&str; 10] = [
    "Queries live in `src/db.py`.\n",
    "Queries live in `src/dc.py`.\n",
    "See [it](docs/a.md#setup) and call `_load_rows()`.\n",
    "# Setup\n",
    "def _load_rows():\n    return 1\n",
    "def _load_cols():\n    return 1\n",
    "from db import _load_rows\n",
    "function drawRows() { return 1 }\n",
    "import './a'; drawRows()\n",
    "\0binary\n",
];

#[derive(Clone, Debug)]
enum Edit {
    Write(&'static str, Vec<&'static str>),
    Rename(&'static str, &'static str),
    Remove(&'static str),
    Stage,
    Commit,
    UndoCommit,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let path = || prop::sample::select(&PATHS[..]);
    let lines = prop::collection::vec(prop::sample::select(&LINES[..]), 1..3);
    let edit = prop_oneof![
        6 => (path(), lines).prop_map(|(path, lines)| Edit::Write(path, lines)),
        2 => (path(), path()).prop_map(|(from, to)| Edit::Rename(from, to)),
        1 => path().prop_map(Edit::Remove),
        2 => Just(Edit::Stage),
        2 => Just(Edit::Commit),
        1 => Just(Edit::UndoCommit),
    ];
    prop::collection::vec(edit, 12..16)
}

fn apply(sandbox: &Sandbox, edit: &Edit) {
    let script = match edit {
        Edit::Write(path, lines) => {
            sandbox.write(path, lines.concat());
            // An old time makes the file's stamp one that the cache trusts.
            format!("touch -t 202001010000 {path}")
        }
        Edit::Rename(from, to) => format!("mkdir -p docs web src; mv {from} {to} || true"),
        Edit::Remove(path) => format!("rm -f {path}"),
        Edit::Stage => "git add -A".into(),
        Edit::Commit => "git add -A; git commit -q --allow-empty -m edit".into(),
        Edit::UndoCommit => "git reset -q --soft HEAD^ || true".into(),
    };
    sandbox.shell(&script);
}

/// Without what the run history adds.
fn report(sandbox: &Sandbox, flags: &[&str]) -> Value {
    let mut report = sandbox.audit(flags);
    report.as_object_mut().unwrap().retain(|key, _| !["new", "resolved"].contains(&key.as_str()));
    report
}

fn cache_files(sandbox: &Sandbox) -> Vec<String> {
    sandbox.shell("find ~/.cache -type f -size +0 2>/dev/null || true").lines().map(Into::into).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 16, failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_cached_run_gives_the_report_of_an_uncached_one(edits in edits()) {
        let sandbox = project();
        for batch in edits.chunks(2) {
            batch.iter().for_each(|edit| apply(&sandbox, edit));
            for mode in ["--no-home", "--staged"] {
                prop_assert_eq!(report(&sandbox, &[mode]), report(&sandbox, &[mode, "--no-cache"]));
            }
        }
    }
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let sandbox = stale_project();
    let expected = report(&sandbox, &["--no-cache"]);
    assert_eq!(cache_files(&sandbox), NONE);
    let damages: [fn(&mut Vec<u8>); 4] =
        [|it| it.truncate(it.len() / 2), |it| it[0] ^= 1, |it| it.fill(0xff), Vec::clear];
    for damage in damages {
        assert_eq!(report(&sandbox, &[]), expected);
        assert_ne!(cache_files(&sandbox), NONE);
        for path in cache_files(&sandbox) {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
    }
    assert_eq!(report(&sandbox, &[]), expected);
}

#[test]
fn a_warm_run_writes_nothing() {
    let sandbox = stale_project();
    sandbox.shell("touch -t 202001010000 CLAUDE.md src/*");
    sandbox.audit(&[]);
    let cold = cache_files(&sandbox);
    sandbox.audit(&[]);
    assert_eq!(cache_files(&sandbox), cold);
}

#[test]
fn parallel_runs_agree() {
    let sandbox = stale_project();
    let start = |_| {
        sandbox.command(BINARY).args(["audit", "--only", "drift", "--format", "json"]).stdout(Stdio::piped()).spawn()
    };
    for child in (0..6).map(start).collect::<Vec<_>>() {
        let output = child.unwrap().wait_with_output().unwrap();
        assert_eq!(places_of(&serde_json::from_slice(&output.stdout).unwrap()), STALE);
    }
}

#[test]
fn no_secret_is_stored() {
    let sandbox = project();
    let secret = "Zq8Lw3Xc7Vb1Nm5Kj9Hg2Fd6Sa0Py4Ut8Re3";
    sandbox.write("CLAUDE.md", format!("# Key ghp_{secret}\n\nRun `deploy ghp_{secret}`.\n")).shell("git add -A");
    sandbox.shell("entropy audit --staged --fail-on never; entropy audit --write-baseline known.json");
    assert_eq!(sandbox.shell(&format!("grep -rl {secret} ~/.cache ~/.local known.json || true")), "");
    assert_eq!(report(&sandbox, &[]), report(&sandbox, &["--no-cache"]));
}
