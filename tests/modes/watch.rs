//! `--watch`.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::mpsc,
    time::Duration,
};

use crate::{common::*, *};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn an_edit_starts_an_audit_and_ignored_files_and_our_own_report_do_not() {
    let sandbox = project();
    sandbox.write(".gitignore", "build/\n*.tmp\n").write("build/old.md", "");
    let mut command = sandbox.command(BINARY);
    let mut running =
        Running(command.args(["audit", "--watch", "-o", "report.txt"]).stderr(Stdio::piped()).spawn().unwrap());
    let (sender, rounds) = mpsc::channel();
    let lines = BufReader::new(running.0.stderr.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || lines.filter(|line| line.starts_with("Watching")).try_for_each(|_| sender.send(())));
    let next_round = || rounds.recv_timeout(Duration::from_secs(120)).unwrap();

    next_round();
    sandbox.write("build/new.md", "").write("src/a.tmp", "");
    assert!(rounds.recv_timeout(Duration::from_millis(2200)).is_err());
    assert!(!sandbox.read("report.txt").contains("src/db.py"));
    sandbox.shell("rm src/db.py");
    next_round();
    assert!(sandbox.read("report.txt").contains("src/db.py"));
}
