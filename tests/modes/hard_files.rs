//! Hard names, contents, links and surroundings. Each ends in a right report or a clear "not examined".

use std::{
    fs,
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::Output,
};

use crate::{common::*, *};

const BROKEN_LINK: &str = "# Page\n\nSee [the plan](plan.md).\n";

/// `FILE: REASON` for each file that was not examined.
fn not_examined(report: &Value) -> Vec<String> {
    let entries = report["not_examined"].as_array().unwrap().iter();
    entries.map(|it| format!("{}: {}", text(&it["file"]), text(&it["reason"]))).collect()
}

/// Permissions do not bind root, so root hands the sandbox to `nobody` and runs a copy that this user can reach.
fn audit_unprivileged(sandbox: &Sandbox, prepare: &str) -> Output {
    const NOBODY: u32 = 65534;
    let is_root = sandbox.root.metadata().unwrap().uid() == 0;
    sandbox.shell(&format!("ln '{BINARY}' ../../entropy 2>/dev/null || cp '{BINARY}' ../../entropy; chmod 755 ../.."));
    let mut command = sandbox.command("sh");
    if is_root {
        sandbox.shell(&format!("chown -R {NOBODY} ~"));
        command.uid(NOBODY).gid(NOBODY);
    }
    let output = command.args(["-ec", &format!("{prepare}; ../../entropy audit --format json")]).output().unwrap();
    sandbox.shell("chmod -R u+rwx ~");
    output
}

#[test]
fn every_encoding_gives_the_same_finding() {
    let sandbox = Sandbox::new();
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{BROKEN_LINK}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    sandbox.write("bom.md", format!("\u{feff}{BROKEN_LINK}")).write("crlf.md", BROKEN_LINK.replace('\n', "\r\n"));
    sandbox.write("le.md", utf16(u16::to_le_bytes)).write("be.md", utf16(u16::to_be_bytes));
    sandbox.write("latin.md", [BROKEN_LINK.as_bytes(), b"caf\xe9\n"].concat()).commit("start");
    let expected = ["be", "bom", "crlf", "latin", "le"].map(|name| format!("{name}.md plan.md"));
    assert_eq!(places(&sandbox, &[]), expected);
}

#[test]
fn names_in_another_encoding_are_not_called_broken() {
    let (sandbox, gbk) = (Sandbox::new(), |text| encoding_rs::GBK.encode(text).0);
    sandbox.write("说明.md", "# 安装\n").write("link.md", gbk("[a](说明.md)\n")).write("heading.md", gbk("# 指南\n"));
    sandbox.write("main.py", gbk("# coding: gbk\n变量 = 1\nprint(变量)\n"));
    sandbox.write("README.md", "# \u{fffd} Start\n\n[a](heading.md#指南), [b](plan.md)\n").commit("start");
    let report = sandbox.audit(&[]);
    assert_eq!(places_of(&report), ["README.md plan.md"]);
    let reason = |file| format!("{file}: is not UTF-8, so some of its names cannot be read");
    assert_eq!(not_examined(&report), ["heading.md", "link.md", "main.py"].map(reason));
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_stops_no_other_fix() {
    let sandbox = project();
    sandbox.shell("cp CLAUDE.md \"$(printf '\\377.md')\"; cp CLAUDE.md 'new\nline.md'");
    sandbox.commit("copies");
    sandbox.shell("git mv src/db.py src/store.py; git commit -qm rename");
    assert!(stderr(&sandbox.entropy(&["audit", "--fix", "--yes"])).contains("is not UTF-8"));
    assert!(["CLAUDE.md", "new\nline.md"].iter().all(|page| sandbox.read(page).contains("src/store.py")));
}

#[test]
fn a_closed_pipe_changes_neither_the_work_nor_the_exit_code() {
    let sandbox = project();
    sandbox.shell("git mv src/db.py src/store.py; git commit -qm rename");
    let code = |command: &str| {
        let writer = std::io::pipe().unwrap().1;
        let mut program = sandbox.command(BINARY);
        program.args(command.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code()
    };
    for (command, expected) in
        [("audit", 1), ("audit --fix", 1), ("context", 0), ("trend --commits 2", 0), ("undo --list", 0)]
    {
        assert_eq!(code(command), Some(expected), "{command}");
    }
    assert!(code("audit --fix --yes") == Some(0) && sandbox.read("CLAUDE.md") != GUIDE);
    assert!(code("undo --yes") == Some(0) && sandbox.read("CLAUDE.md") == GUIDE);
}

#[test]
fn no_file_that_is_known_by_name_is_waited_for_or_read_whole() {
    let names = "package.json tsconfig.json Cargo.toml pyproject.toml go.mod Makefile .mcp.json .claude/settings.json \
        .claude/skills/a/SKILL.md config/context.json .git/MERGE_HEAD ../.claude.json ../.claude/CLAUDE.md \
        ../.claude/plugins/installed_plugins.json ../.codex/config.toml ../.gemini/projects.json \
        ../.gemini/tmp/project/.project_root ../.gemini/tmp/project/memory/MEMORY.md ../.openclaw/openclaw.json";
    for make in ["mkfifo $name", "dd if=/dev/null of=$name bs=1048576 seek=2048"] {
        let sandbox = stale_project();
        sandbox.shell(&format!("for name in {names}; do mkdir -p $(dirname $name); {make}; done"));
        let report = sandbox.audit(&["--all-projects"]);
        assert!(places_of(&report).contains(&STALE[0].into()));
        assert!(not_examined(&report).iter().any(|it| it.starts_with(".claude/settings.json")));
        sandbox.shell("entropy audit --staged; entropy context");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn odd_names_are_audited_in_every_tree_and_shown_as_text() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let sandbox = project();
    let names: [&[u8]; 7] =
        [b"a b.md", b"new\nline.md", b"-rf.md", b"\xff.md", b"\xfe.md", b"\x1b[31mred.md", "说明.md".as_bytes()];
    for name in names {
        fs::write(sandbox.root.join(OsStr::from_bytes(name)), format!("{BROKEN_LINK}\x1b]0;title\x07")).unwrap();
    }
    sandbox.shell("git add -A");
    for mode in ["--no-home", "--staged"] {
        assert_eq!(places(&sandbox, &[mode]).len(), names.len());
        let output = sandbox.entropy(&["audit", mode, "--show", "all", "--fail-on", "p2"]);
        assert!(!(stdout(&output) + &stderr(&output)).contains(['\x1b', '\x07']));
    }
    assert_eq!(places(&sandbox, &["--", "-rf.md"]), ["-rf.md plan.md"]);
}

#[test]
fn what_cannot_be_read_is_listed_and_the_rest_is_audited() {
    let sandbox = stale_project();
    sandbox.write("binary.py", b"\x7fELF\0\0\0");
    for name in ["huge.md", ".gitignore"] {
        fs::File::create(sandbox.path(name)).unwrap().set_len(2 << 30).unwrap();
    }
    sandbox.shell("mkfifo pipe.md AGENTS.md entropy.toml; ln -s loop.md loop.md; ln -s . src/self; ln -s .. src/up");
    let report = sandbox.audit(&[]);
    assert!(places_of(&report).contains(&STALE[0].into()));
    let listed = not_examined(&report);
    for expected in [
        "AGENTS.md: not a regular file",
        "binary.py: holds binary data",
        "huge.md: larger than the size limit",
        "loop.md: a link that leads nowhere",
        "pipe.md: not a regular file",
    ] {
        assert!(listed.contains(&expected.into()), "{expected} is not in {listed:?}");
    }
}

#[test]
fn every_command_names_what_is_past_a_limit() {
    let sandbox = project();
    let nested = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let aliases = (1..30).map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9)));
    let bomb = format!("---\nname: b\ndescription: c\na0: &a0 [x]\n{}---\n", aliases.collect::<String>());
    sandbox
        .write(".claude/skills/b/SKILL.md", bomb)
        .write(".claude/skills/a/SKILL.md", format!("---\na: {nested}\n---\n"));
    sandbox.write(".mcp.json", &nested).write("deep.py", &nested).write("binary.go", b"\0");
    sandbox.write("bundle.js", "function a(b){return b};".repeat(5_000));
    sandbox.shell("git mv src/db.py src/store.py; git add -A");
    let expected = [".claude/skills/a/SKILL.md", ".mcp.json", "binary.go", "bundle.js", "deep.py"];
    let files = |report: &Value| -> Vec<String> {
        not_examined(report).iter().map(|it| it.split(':').next().unwrap().into()).collect()
    };
    for flags in [&["--no-home"][..], &["--staged"], &["--since", "HEAD"]] {
        let report = sandbox.audit(flags);
        assert!(places_of(&report).contains(&STALE[0].into()));
        assert_eq!(files(&report), expected, "{flags:?}");
    }
    sandbox.commit("hard");
    assert_eq!(files(&sandbox.audit(&["--fix", "--yes"])), expected);
    assert!(sandbox.read("CLAUDE.md").contains("src/store.py"));
    let json = |command: &str| serde_json::from_str::<Value>(&sandbox.shell(command)).unwrap();
    assert!(files(&json("entropy context --format json")).contains(&expected[0].into()));
    assert_eq!(json("entropy trend --commits 2 --format json")["partly_examined"], 1);
}

#[test]
fn the_attribute_files_of_macos_are_passed_over() {
    let sandbox = stale_project();
    sandbox.write("__MACOSX/._CLAUDE.md", b"\0\x05\x16\x07").write("src/._main.py", b"\0\x05\x16\x07");
    assert_eq!(not_examined(&sandbox.audit(&[])), NONE);
}

#[test]
fn a_link_that_came_with_the_repository_never_leads_outside() {
    let sandbox = Sandbox::new();
    let private = "---\nname: private\n---\nPRIVATE see [it](gone.md) and @gone.md\n";
    sandbox.write("~/private/notes.md", private).write("~/private/x/SKILL.md", private);
    sandbox.shell(
        "mkdir .claude; ln -s ../private/notes.md CLAUDE.md; ln -s ~/private .claude/skills; ln -s ~/private docs",
    );
    sandbox.commit("start");
    let report = sandbox.audit(&["--fix", "--yes"]);
    assert!(!report.to_string().contains("~/private"), "{report}");
    assert!(not_examined(&report).contains(&"CLAUDE.md: a link that leads out of the repository".into()));

    // The user's own link is followed.
    sandbox.shell("git rm -q --cached CLAUDE.md");
    assert!(sandbox.audit(&[]).to_string().contains("~/private/notes.md"));
}

#[test]
fn unreadable_files_and_a_read_only_home_do_not_stop_the_audit() {
    let sandbox = stale_project();
    sandbox.write("locked.md", BROKEN_LINK).write("shut/page.md", BROKEN_LINK).write("listed/page.md", BROKEN_LINK);
    sandbox.write("README.md", "See [it](shut/page.md) and [that](listed/page.md).\n").commit("more");
    let output = audit_unprivileged(&sandbox, "chmod 0 locked.md shut; chmod 400 listed; chmod 500 ~");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", stderr(&output)));
    assert_eq!(places_of(&report).iter().filter(|it| it.contains(".md ")).collect::<Vec<_>>(), STALE);
    let files: Vec<String> = not_examined(&report).iter().map(|it| it.split(':').next().unwrap().into()).collect();
    assert_eq!(files, ["listed/page.md", "locked.md", "shut"]);
}

#[test]
fn an_unreadable_root_is_an_error() {
    let output = audit_unprivileged(Sandbox::new().write("a.md", ""), "chmod 100 .");
    assert!(output.status.code() == Some(2) && stderr(&output).contains("cannot read"), "{}", stderr(&output));
}

#[test]
fn a_missing_home_does_not_stop_the_audit() {
    let sandbox = stale_project();
    let output = sandbox.command(BINARY).env("HOME", "/dev/null/home").arg("audit").output().unwrap();
    assert!(output.status.code() == Some(1) && stdout(&output).contains("src/db.py"), "{}", stderr(&output));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_for_the_report_but_not_for_the_cache() {
    let sandbox = stale_project();
    assert!(refusal(&sandbox, &["audit", "-o", "/dev/full"]).contains("cannot write /dev/full"));
    assert_eq!(sandbox.shell("entropy audit >/dev/full 2>/dev/full || echo $?"), "2\n");
    // No file may grow, as on a disk with no room left.
    let script =
        "rm -r ~/.cache ~/.local; trap '' XFSZ; ulimit -f 0; entropy audit --only drift --format json --fail-on never";
    assert_eq!(places_of(&serde_json::from_str(&sandbox.shell(script)).unwrap()), STALE);
    assert_eq!(places(&sandbox, &[]), STALE);
}

#[test]
fn files_that_vanish_during_the_run_do_not_stop_it() {
    let sandbox = stale_project();
    let done = std::sync::atomic::AtomicBool::new(false);
    let outputs = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(std::sync::atomic::Ordering::Relaxed) {
                for number in 0..50 {
                    sandbox.write(&format!("busy/{}/{number}.md", number % 5), "# Page\n");
                }
                fs::remove_dir_all(sandbox.path("busy")).unwrap();
            }
        });
        let outputs = [(); 4].map(|()| sandbox.entropy(&["audit", "--only", "drift", "--format", "json"]));
        done.store(true, std::sync::atomic::Ordering::Relaxed);
        outputs
    });
    for output in outputs {
        assert_eq!(output.status.code(), Some(1), "{}", stderr(&output));
        assert_eq!(places_of(&serde_json::from_slice(&output.stdout).unwrap()), STALE);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn folders_nested_past_the_longest_path_are_listed() {
    let sandbox = stale_project();
    let name = "d".repeat(200);
    sandbox.shell(&format!("mkdir -p deep/{}", format!("{name}/").repeat(25)));
    let report = sandbox.audit(&["--only", "drift"]);
    assert_eq!(places_of(&report), STALE);
    assert!(not_examined(&report)[0].starts_with("deep/"));
}
