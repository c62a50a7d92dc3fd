//! `entropy audit`.

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::Result;

use crate::{
    audit::{Session, audit},
    discover::Source,
    finding::{Priority, Verdict},
    settings::{Folders, Options},
};

/// Audit a repository and what its agents hold for it
#[derive(clap::Args)]
pub struct Args {
    #[arg(default_value = ".")]
    path: PathBuf,
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    #[arg(long, value_delimiter = ',')]
    skip: Vec<String>,
    #[arg(long)]
    no_home: bool,
    #[arg(long)]
    all_projects: bool,
    #[arg(long)]
    memory: Vec<PathBuf>,
    #[arg(long)]
    skills: Vec<PathBuf>,
    #[arg(long)]
    traces: Vec<PathBuf>,
    #[arg(long)]
    logs: Vec<PathBuf>,
    #[arg(long, value_delimiter = ',')]
    agent: Vec<String>,
    #[arg(long)]
    online: bool,
    #[arg(long)]
    allow_host: Vec<String>,
    #[arg(long)]
    format: Option<String>,
    #[command(flatten)]
    fix: crate::fix::Args,
    #[arg(long)]
    no_cache: bool,
    #[arg(long)]
    timings: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let options = Options {
        only: args.only,
        skip: args.skip,
        no_home: args.no_home,
        all_projects: args.all_projects,
        folders: Folders { memory: args.memory, skills: args.skills, traces: args.traces, logs: args.logs },
        agents: args.agent,
        online: args.online,
        allowed_hosts: args.allow_host,
        list_clean: false,
        no_cache: args.no_cache,
    };
    let session = Session::open(&args.path, options)?;
    let again = || audit(&session, Source::WorkTree);
    let fixed = crate::fix::run(&args.fix, &session, again()?, again)?;
    let report = fixed.audit.report;
    writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&report)?)?;
    for (name, spent) in report.timings.iter().filter(|_| args.timings) {
        eprintln!("{spent:>10.1?}  {name}");
    }
    let failed = report.findings.iter().any(|it| it.verdict == Verdict::Violation && it.priority <= Priority::P1);
    Ok(ExitCode::from(if fixed.failed { 2 } else { u8::from(failed) }))
}
