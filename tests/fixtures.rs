//! Plays each `fixtures/**/*.case`. `fixtures/README.md` describes the format.

mod common;

use std::{fs, path::Path};

use common::Sandbox;
use jiff::{SignedDuration, Timestamp};
use libtest_mimic::{Arguments, Failed, Trial};
use regex::{Captures, Regex};

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let paths = ignore::WalkBuilder::new(&folder).sort_by_file_path(Ord::cmp).build().map(|it| it.unwrap().into_path());
    let trials = paths.filter(|path| path.extension().is_some_and(|it| it == "case")).map(|path| {
        let name = path.strip_prefix(&folder).unwrap().with_extension("").display().to_string();
        Trial::test(name, move || play(&fs::read_to_string(path)?))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn play(case: &str) -> Result<(), Failed> {
    let sandbox = Sandbox::new();
    let case = format!("\n{}", expand(case, &sandbox));
    let mut report = None;
    for (index, step) in case.split("\n=== ").skip(1).enumerate() {
        let (header, body) = step.split_once('\n').unwrap_or((step, ""));
        let (verb, argument) = header.split_once(' ').unwrap_or((header, ""));
        let body = format!("{}\n", body.trim_end_matches('\n'));
        let expected = || body.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let fail = |what: String| Err(format!("step {} ({header}):\n{what}", index + 1).into());
        match verb {
            "file" => drop(sandbox.write(argument, &body)),
            "run" => drop(sandbox.shell(&body)),
            "commit" => drop(sandbox.commit(if argument.is_empty() { "change" } else { argument })),
            "audit" => {
                let arguments = shlex::split(argument).unwrap();
                let report = report.insert(sandbox.audit(&arguments.iter().map(String::as_str).collect::<Vec<_>>()));
                let mut wanted: Vec<&str> = expected().collect();
                wanted.sort_unstable();
                let (wanted, found) = (wanted.join("\n") + "\n", common::summary(report).join("\n") + "\n");
                if wanted != found {
                    return fail(similar::TextDiff::from_lines(&wanted, &found).unified_diff().to_string());
                }
            }
            "says" => {
                let report = report.as_ref().expect("an audit comes first").to_string();
                if let Some(missing) = expected().find(|line| !report.contains(line)) {
                    return fail(format!("`{missing}` is not in {report}"));
                }
            }
            "expect" if sandbox.read(argument) == body => {}
            "expect" => return fail(format!("the file holds:\n{}", sandbox.read(argument))),
            _ => return fail("unknown step".into()),
        }
    }
    report.map(drop).ok_or("the case has no audit".into())
}

fn expand(case: &str, sandbox: &Sandbox) -> String {
    let root = sandbox.root.to_string_lossy();
    let value = |found: &Captures| {
        let then = || Timestamp::now() - SignedDuration::from_secs_f64(found[2].parse::<f64>().unwrap() * 86_400.0);
        match &found[1] {
            "ROOT" => root.to_string(),
            "HOME" => sandbox.home.to_string_lossy().into(),
            "SLUG" => root.replace(|c: char| !c.is_ascii_alphanumeric(), "-"),
            "ISO" => format!("{:.0}", then()),
            "DATE" => then().strftime("%Y-%m-%d").to_string(),
            "EPOCH" => then().as_second().to_string(),
            other => panic!("unknown variable {other}"),
        }
    };
    Regex::new(r"@\{([A-Z]+):?([0-9.]*)\}").unwrap().replace_all(case, value).into()
}
