//! Checks are pure: all that they know comes from the workspace.

use std::{fs, path::Path};

/// What reads the disk, the clock, the environment or the network, or starts a program.
const IMPURE: [&str; 24] = [
    "fs::",
    "File::open",
    "std::io",
    "env::",
    "process::",
    "std::net",
    "thread::",
    "Instant",
    "SystemTime",
    "::now()",
    "Session",
    "Host",
    "Git",
    "History",
    ".exists()",
    ".is_file()",
    ".is_dir()",
    ".metadata()",
    ".read_dir()",
    "canonicalize",
    "tree.text(",
    ".with_text(",
    "println!",
    "ureq",
];

#[test]
fn checks_do_no_io() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/checks");
    let files: Vec<_> = ignore::Walk::new(folder).map(|it| it.unwrap().into_path()).filter(|it| it.is_file()).collect();
    assert!(files.len() > 30);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        // Text in quotes and comments is for people.
        let code = text.lines().flat_map(|line| line.split("//").take(1)).flat_map(|line| line.split('"').step_by(2));
        for part in code {
            let found = IMPURE.iter().find(|it| part.contains(**it));
            assert!(found.is_none(), "{} uses {found:?}: {part}", file.display());
        }
    }
}
