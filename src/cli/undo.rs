//! `entropy undo`.

use std::{collections::BTreeSet, io::Write, path::PathBuf, process::ExitCode};

use anyhow::Result;
use jiff::tz::TimeZone;

use crate::{fix, host::Host, scrub, session::Target, text::counted};

/// Revert the latest --fix or init run on this root, or a named one
#[derive(clap::Args)]
pub struct Args {
    /// A run from --list; it can be named from any folder
    run: Option<String>,
    /// Show the runs on this root, the newest first
    #[arg(long, conflicts_with_all = ["run", "yes"])]
    list: bool,
    /// Revert without asking
    #[arg(long, short)]
    yes: bool,
    /// The folder that was audited
    #[arg(long, value_name = "PATH", default_value = ".", conflicts_with = "run")]
    root: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let host = Host::current();
    let run = match &args.run {
        Some(id) => fix::named_run(&host, id)?,
        None => {
            let root = Target::find(&args.root)?.root;
            let runs = fix::runs(&host, &root)?;
            let is_listed = args.list && !runs.is_empty();
            for run in runs.iter().filter(|_| is_listed) {
                writeln!(std::io::stdout(), "{}", scrub::text(&describe(run)))?;
            }
            match runs.into_iter().find(|run| !run.pending.is_empty()) {
                _ if is_listed => return Ok(ExitCode::SUCCESS),
                Some(run) => run,
                None => {
                    super::tell(&scrub::text(&format!("No --fix run on {} is left to undo.", root.display())));
                    return Ok(ExitCode::SUCCESS);
                }
            }
        }
    };
    Ok(ExitCode::from(if fix::undo(&host, run, args.yes)? { 0 } else { 2 }))
}

fn describe(run: &fix::Run) -> String {
    let time = run.header.started.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M");
    let paths: BTreeSet<_> = run.pending.values().map(|step| &step.path).collect();
    let fixes = Vec::from_iter(run.pending.values().map(|step| step.fix.as_str()).collect::<BTreeSet<_>>());
    let state = match paths.len() {
        0 => "undone".into(),
        count => format!("{}: {}", counted(count, "file"), fixes.join(", ")),
    };
    format!("{}  {time}  {state}", run.id())
}
