//! `--fix`, `undo` and `purge`, through the binary.
#![cfg(unix)]

mod common;
mod snapshots;

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    os::unix::fs::MetadataExt,
    path::PathBuf,
    process::{Child, Output, Stdio},
    time::Duration,
};

use common::{BINARY, Sandbox, stderr, stdout, summary};
use proptest::{prelude::*, test_runner::RngSeed};
use snapshots::Snapshot;

const FIX: [&str; 5] = ["audit", "--only", "drift", "--fix", "--yes"];
const RUNS: &str = "~/.local/state/entropy/fixes";

fn snapshot(sandbox: &Sandbox) -> Snapshot {
    snapshots::of(&sandbox.root)
}

#[track_caller]
fn succeeds(output: Output) -> String {
    assert_eq!(output.status.code(), Some(0), "{}{}", stdout(&output), stderr(&output));
    stdout(&output) + &stderr(&output)
}

#[track_caller]
fn undo_gives(sandbox: &Sandbox, before: &Snapshot) {
    succeeds(sandbox.entropy(&["undo", "--yes"]));
    assert_eq!(snapshots::differing(before, &snapshot(sandbox)), Vec::<PathBuf>::new());
}

/// Pages that each name a file of their own, which a commit has then moved.
fn moved_files(pages: usize, padding: impl Fn(usize) -> usize) -> Sandbox {
    let sandbox = Sandbox::new();
    for page in 0..pages {
        sandbox.write(&format!("src/part{page}.txt"), format!("content {page}\n"));
        let text = format!("See [it](../src/part{page}.txt).\n\n{}\n", "x".repeat(padding(page)));
        sandbox.write(&format!("docs/page{page}.md"), text);
    }
    sandbox.commit("start");
    sandbox.shell("cd src; for name in part*; do mv $name moved-to-a-much-longer-name-$name; done");
    sandbox.commit("move");
    sandbox
}

/// How many pages are new. Every other one must be wholly old.
#[track_caller]
fn wholly_new(before: &Snapshot) -> usize {
    let is_new = |(path, (old, ..)): &(&PathBuf, &(Vec<u8>, _, _))| {
        let (now, old) = (fs::read_to_string(path).unwrap(), String::from_utf8_lossy(old));
        assert!(now == old || now == old.replace("src/", "src/moved-to-a-much-longer-name-"), "{path:?}: {now}");
        now != old
    };
    before.iter().filter(|(path, _)| path.extension().is_some_and(|it| it == "md")).filter(is_new).count()
}

fn start_fix(sandbox: &Sandbox) -> Child {
    sandbox.command(BINARY).args(FIX).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_for_backups(sandbox: &Sandbox, child: &mut Child, count: usize) {
    let runs = || fs::read_dir(sandbox.path(RUNS)).into_iter().flatten().flatten();
    let backups = || runs().filter_map(|run| run.path().read_dir().ok()).flatten().count();
    while backups() < count && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(200));
    }
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Plain,
    Marked,
    Utf16,
    Latin1,
}

fn encode(text: &str, encoding: Encoding) -> Vec<u8> {
    match encoding {
        Encoding::Plain => text.into(),
        Encoding::Marked => format!("\u{feff}{text}").into(),
        Encoding::Utf16 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Encoding::Latin1 => text.chars().map(|c| u8::try_from(c).unwrap_or(0xb5)).collect(),
    }
}

/// Ways for a page in `docs/` to name the file at `@`.
const MENTIONS: [&str; 7] = [
    "The code is in `@`.",
    "Read [the café code](../@) first.",
    "代码在 `@` 里。",
    "- [one](../@#L1) and [two](<../@>)",
    "| Part | Place |\n|---|---|\n| 🙂 | `@` |",
    "See [this][ref].\n\n[ref]: ../@ \"title\"",
    "Plain words, with trailing space. ",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 20, ..Default::default() })]

    #[test]
    fn a_fix_changes_only_its_own_bytes_and_undoes_exactly(
        moves in prop::collection::vec(prop::sample::subsequence(vec!["lib/a", "src/deep/er", "pkg"], 0..3), 3),
        pages in prop::collection::vec((
            prop::collection::vec((prop::sample::select(&MENTIONS[..]), 0..3_usize), 1..6),
            prop::sample::select(vec![Encoding::Plain, Encoding::Marked, Encoding::Utf16, Encoding::Latin1]),
            prop::sample::select(vec![("\n", "\n"), ("\r\n", "\r\n"), ("\n", ""), ("\r\n", "")]),
            prop::sample::select(vec!["644", "600", "755"]),
        ), 1..4),
    ) {
        let sandbox = Sandbox::new();
        let place = |file: usize, steps: usize| {
            let folder = moves[file][..steps.min(moves[file].len())].last().unwrap_or(&"src");
            format!("{folder}/module{file}.py")
        };
        let bytes = |page: usize, steps: usize| {
            let (lines, encoding, (ending, last), _) = &pages[page];
            let lines = lines.iter().zip(0..).map(|((line, file), at)| line.replace('@', &place(*file, steps)).replace("[ref]", &format!("[r{at}]")));
            encode(&(lines.collect::<Vec<_>>().join("\n\n").replace('\n', ending) + last), *encoding)
        };
        sandbox.write("src/stays.py", "stays = 1\n");
        for file in 0..3 {
            sandbox.write(&place(file, 0), format!("value_{file} = {file}\n"));
        }
        for (page, (.., mode)) in pages.iter().enumerate() {
            sandbox.write(&format!("docs/page{page}.md"), bytes(page, 0)).shell(&format!("chmod {mode} docs/page{page}.md"));
        }
        sandbox.commit("start");
        for step in 0..2 {
            for (from, to) in (0..3).map(|file| (place(file, step), place(file, step + 1))).filter(|(from, to)| from != to) {
                sandbox.write(&to, sandbox.read(&from));
                fs::remove_file(sandbox.path(&from)).unwrap();
            }
            sandbox.commit("move");
        }
        let before = snapshot(&sandbox);

        prop_assert_eq!(summary(&sandbox.audit(&FIX[1..])), Vec::<String>::new());
        let fixed = snapshot(&sandbox);
        for page in 0..pages.len() {
            let path = sandbox.path(&format!("docs/page{page}.md"));
            prop_assert_eq!((&fixed[&path].0, fixed[&path].1), (&bytes(page, 2), before[&path].1));
        }
        prop_assert!(succeeds(sandbox.entropy(&FIX)).contains("Nothing to fix"));
        prop_assert_eq!(&snapshot(&sandbox), &fixed);
        undo_gives(&sandbox, &before);
    }
}

#[test]
fn a_run_that_is_killed_leaves_whole_files_and_can_be_undone() {
    const PAGES: usize = 200;
    let sandbox = moved_files(PAGES, |_| 10);
    let (before, mut cut_short) = (snapshot(&sandbox), 0);
    for backups in [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 195] {
        let mut child = start_fix(&sandbox);
        wait_for_backups(&sandbox, &mut child, backups);
        std::thread::sleep(Duration::from_micros(backups as u64 * 137 % 900));
        child.kill().unwrap();
        child.wait().unwrap();
        cut_short += usize::from((1..PAGES).contains(&wholly_new(&before)));
        undo_gives(&sandbox, &before);
        fs::remove_dir_all(sandbox.path(RUNS)).unwrap();
    }
    assert!(cut_short > 0, "no kill fell inside the run");
}

#[test]
fn a_signal_stops_the_run_after_the_current_fix() {
    let sandbox = moved_files(200, |_| 10);
    let before = snapshot(&sandbox);
    let mut child = start_fix(&sandbox);
    wait_for_backups(&sandbox, &mut child, 3);
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::TERM).unwrap();
    let output = child.wait_with_output().unwrap();
    let new = wholly_new(&before);
    assert!(new == 200 || output.status.code() == Some(2) && stderr(&output).contains(&format!("Applied {new} fix")));
    assert!(snapshot(&sandbox).keys().eq(before.keys()));
    undo_gives(&sandbox, &before);
}

#[test]
fn writes_that_fail_leave_whole_files_and_can_be_undone() {
    // Around each limit, one page's backup does not fit, another's new text does not, and later the journal does not.
    let sandbox = moved_files(24, |page| [10, 2000, 2030, 8150, 8180, 9000][page % 6]);
    let before = snapshot(&sandbox);
    for (blocks, some_succeed) in [(0, false), (4, true), (16, true)] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec entropy {} --no-cache", FIX.join(" "));
        let output = sandbox.command("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{}", stderr(&output));
        let new = wholly_new(&before);
        assert!(new < 24 && (new > 0) == some_succeed, "{new} with {blocks} blocks: {}", stderr(&output));
        assert!(snapshot(&sandbox).keys().eq(before.keys()));
        undo_gives(&sandbox, &before);
    }
}

#[test]
fn a_second_run_waits_and_skips_what_changed_after_its_preview() {
    let sandbox = moved_files(2, |_| 0);
    sandbox.write(&format!("{RUNS}/lock"), "");
    let lock = File::open(sandbox.path(&format!("{RUNS}/lock"))).unwrap();
    lock.lock().unwrap();
    let mut child = start_fix(&sandbox);
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.starts_with("Waiting for another")));
    let edited = sandbox.read("docs/page0.md") + "A new line.\n";
    sandbox.write("docs/page0.md", &edited);
    drop(lock);
    assert!(said.collect::<String>().contains("docs/page0.md: it changed after the preview"));
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_eq!(sandbox.read("docs/page0.md"), edited);
    assert!(sandbox.read("docs/page1.md").contains("longer-name"));
}

#[test]
fn without_consent_there_is_only_a_diff() {
    let sandbox = moved_files(1, |_| 1);
    let before = snapshot(&sandbox);
    let shown = stdout(&sandbox.entropy(&FIX[..4]));
    let diff = "--- a/docs/page0.md\n+++ b/docs/page0.md\n@@ -1,3 +1,3 @@\n-See [it](../src/part0.txt).\n\
                +See [it](../src/moved-to-a-much-longer-name-part0.txt).\n \n x\n";
    assert!(shown.contains(diff), "{shown}");
    for settings in ["never = ['rewrite-path']", "only = ['repair-index']", "ask = ['rewrite-path']"] {
        sandbox.write("~/.config/entropy/entropy.toml", format!("[fix]\n{settings}"));
        sandbox.entropy(&FIX);
    }
    assert_eq!(snapshot(&sandbox), before);
    assert!(stderr(&sandbox.entropy(&[&FIX[..], &["--allow", "rewrite-pth"]].concat())).contains("`rewrite-path`?"));
    succeeds(sandbox.entropy(&[&FIX[..], &["--allow", "rewrite-path"]].concat()));
    assert_eq!(wholly_new(&before), 1);
}

#[test]
fn links_stay_links_and_are_not_followed_out() {
    let sandbox = Sandbox::new();
    let text = "The code is in `src/db.py`.\n";
    sandbox.write("AGENTS.md", text).write("~/elsewhere/notes.md", text).write("src/db.py", "x = 1\n");
    sandbox.write("docs/locked.md", text).write("docs/twin.md", text).write(".gitignore", "CLAUDE.local.md\n");
    sandbox.shell("ln -s AGENTS.md CLAUDE.md; ln -s ../elsewhere/notes.md CLAUDE.local.md; chmod 444 docs/locked.md; ln docs/twin.md ~/twin");
    sandbox.commit("start");
    sandbox.shell("git mv src/db.py src/store.py");
    sandbox.commit("move");
    let said = stderr(&sandbox.entropy(&FIX));
    assert!(said.contains("read-only") && said.contains("hard links"), "{said}");
    assert_eq!(sandbox.read("CLAUDE.md"), text.replace("db", "store"));
    assert!(sandbox.path("CLAUDE.md").is_symlink());
    assert!(["~/elsewhere/notes.md", "docs/locked.md", "docs/twin.md"].iter().all(|path| sandbox.read(path) == text));
}

#[test]
fn undo_keeps_a_later_edit_and_names_the_backup() {
    let sandbox = moved_files(2, |_| 0);
    let before = snapshot(&sandbox);
    succeeds(sandbox.entropy(&FIX));
    assert_eq!(fs::metadata(sandbox.path(RUNS)).unwrap().mode() & 0o077, 0);
    assert!(succeeds(sandbox.entropy(&["undo", "--list"])).contains("2 files: rewrite-path"));
    assert!(succeeds(sandbox.entropy(&["undo"])).contains("+See [it](../src/part0.txt)."));
    assert_eq!(wholly_new(&before), 2);

    let fixed = sandbox.read("docs/page0.md");
    sandbox.write("docs/page0.md", "Mine.\n");
    let output = sandbox.entropy(&["undo", "--yes"]);
    assert_eq!((output.status.code(), &*sandbox.read("docs/page0.md")), (Some(2), "Mine.\n"));
    let said = stderr(&output);
    let backup = said.lines().find_map(|line| line.split_once("The backup is ")).unwrap().1;
    assert_eq!(fs::read(backup).unwrap(), before[&sandbox.path("docs/page0.md")].0);

    sandbox.write("docs/page0.md", fixed);
    undo_gives(&sandbox, &before);
    assert!(succeeds(sandbox.entropy(&["undo", "--list"])).contains("undone"));
}

#[test]
fn moves_and_modes_undo_exactly_and_purge_is_final() {
    let sandbox = Sandbox::new();
    let hook = r#"{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"$CLAUDE_PROJECT_DIR/hooks/stop.sh"}]}]}}"#;
    sandbox.write(".claude/settings.json", hook).write("hooks/stop.sh", "#!/bin/sh\n");
    for (name, days) in [("expired", 60), ("aging", 10), ("recent", 2)] {
        let time = std::time::SystemTime::now() - Duration::from_secs(days * 86_400);
        let second = time.duration_since(std::time::UNIX_EPOCH).unwrap().as_secs();
        let record =
            |at| format!("{{\"timestamp\": {}, \"type\": \"agent\", \"content\": \"word {at}\"}}\n", second - 999 + at);
        let path = format!("data/traces/{name}.jsonl");
        sandbox.write(&path, (0..500).map(record).collect::<String>());
        File::open(sandbox.path(&path)).unwrap().set_modified(time).unwrap();
    }
    let before = snapshot(&sandbox);
    let fix = ["audit", "--fix", "--yes", "--allow", "make-executable,archive-trace,compress-trace,compact-trace"];
    let said = succeeds(sandbox.entropy(&fix));
    assert!(said.contains("new mode 755") && said.contains("move from data/traces/expired.jsonl"), "{said}");
    assert_eq!(sandbox.shell("ls data/traces"), "aging.jsonl.summary.md\naging.jsonl.zst\nrecent.jsonl\n");
    let after = snapshot(&sandbox);
    let time = |snapshot: &Snapshot, name: &str| snapshot[&sandbox.path(&format!("data/traces/{name}"))].2;
    assert_eq!(time(&after, "aging.jsonl.zst"), time(&before, "aging.jsonl"));
    assert!(sandbox.read("data/traces/recent.jsonl").lines().count() < 500);
    undo_gives(&sandbox, &before);

    succeeds(sandbox.entropy(&fix));
    assert!(succeeds(sandbox.entropy(&["purge", "--older-than", "1d", "--yes"])).contains("No backup"));
    assert!(
        succeeds(sandbox.entropy(&["purge", "--older-than", "0s"]))
            .contains("the only copy of data/traces/expired.jsonl")
    );
    assert!(succeeds(sandbox.entropy(&["purge", "--older-than", "0s", "--yes"])).contains("Deleted 2 runs"));
    assert_eq!(sandbox.shell(&format!("ls {RUNS}")), "lock\n");
    assert!(succeeds(sandbox.entropy(&["undo", "--yes"])).contains("left to undo"));
}
