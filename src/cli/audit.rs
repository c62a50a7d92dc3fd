//! `entropy audit`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, bail};
use jiff::SignedDuration;

use super::{is_closed_pipe, print_error, tell};
use crate::{
    discover,
    finding::Priority,
    fix,
    modes::{
        self,
        baseline::{self, Baselines},
        change::Change,
        schedule::Turn,
        watch::Watch,
    },
    report::{self, Audit, Format, Report, Show, View},
    scrub,
    session::{Session, progress::Progress},
    settings::{Folders, Options, cadence::parse_age},
    text,
    tree::Source,
};

const EXAMPLES: &str = "\
Examples:
  entropy audit                             This repository, and what your agents hold for it
  entropy audit CLAUDE.md                   The findings in one file or folder
  entropy audit --only drift --fix          Preview and repair stale paths and links
  entropy audit --staged                    In a pre-commit hook: what this commit breaks
  entropy audit --since origin/main         In CI: what this branch breaks
  entropy audit --write-baseline .entropy-baseline.json
                                            Accept today's findings, and report only new ones
  entropy audit --due --if-idle 5m --quiet  From cron

Exit codes:
  0  No violation at or above --fail-on remains
  1  One does
  2  Bad usage or settings, a fix that could not be applied, a check that could not finish, or a folder that
     holds only repositories";

/// Audit a repository, and the memory, skills, settings and transcripts that your agents hold for it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A repository or folder. A file or subfolder of a repository limits the findings to it
    #[arg(default_value = ".")]
    path: PathBuf,
    #[command(flatten, next_help_heading = "What to audit")]
    selection: Selection,
    #[command(flatten, next_help_heading = "Only what is new")]
    news: News,
    #[command(flatten, next_help_heading = "The report")]
    view: View,
    /// Exit with 1 if a violation at this priority or a more urgent one remains
    #[arg(long, value_enum, value_name = "PRIORITY", default_value = "p1", ignore_case = true)]
    fail_on: FailOn,
    /// Print the time of each stage and check
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    fixing: fix::Args,
    #[command(flatten, next_help_heading = "When to run")]
    when: When,
}

#[derive(clap::Args)]
struct Selection {
    /// Run only these checks or dimensions, separated by commas (`entropy explain` lists them)
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out these checks or dimensions
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    skip: Vec<String>,
    /// Audit the repository alone, without the agents' homes
    #[arg(long)]
    no_home: bool,
    /// Audit the memory and transcripts of every project in the agents' homes
    #[arg(long, conflicts_with_all = ["no_home", "staged", "since"])]
    all_projects: bool,
    /// One more folder of memory entries; repeatable
    #[arg(long, value_name = "DIR")]
    memory: Vec<PathBuf>,
    /// One more folder of skills; repeatable
    #[arg(long, value_name = "DIR")]
    skills: Vec<PathBuf>,
    /// One more folder of traces; repeatable
    #[arg(long, value_name = "DIR")]
    traces: Vec<PathBuf>,
    /// One more folder of agent logs; repeatable
    #[arg(long, value_name = "DIR")]
    logs: Vec<PathBuf>,
    /// Audit for these agents, in place of those detected
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    agent: Vec<String>,
    /// Also check URLs and remote repositories
    #[arg(long)]
    online: bool,
    /// With --online, allow this host although its address is loopback or private
    #[arg(long, value_name = "HOST", value_delimiter = ',', requires = "online")]
    allow_host: Vec<String>,
    /// Neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
}

#[derive(clap::Args)]
struct News {
    /// Audit the index, and report only what the commit would introduce. Implies --no-home
    #[arg(long)]
    staged: bool,
    /// Report only what was introduced since the merge base with REV. Implies --no-home
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Hide the findings that this file records, besides those in .entropy-baseline.json
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's findings in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["staged", "since", "fix", "watch"])]
    write_baseline: Option<PathBuf>,
}

#[derive(clap::Args)]
struct When {
    /// Do nothing if an agent has written a transcript within this time, such as 5m
    #[arg(long, value_name = "AGE", value_parser = parse_age)]
    if_idle: Option<SignedDuration>,
    /// Run only the dimensions whose cadence is due
    #[arg(long)]
    due: bool,
    /// Print nothing unless there is news
    #[arg(long, short)]
    quiet: bool,
    /// Audit again whenever files have changed and then been still for 1.5 s
    #[arg(long, conflicts_with_all = ["staged", "fix", "due", "if_idle"])]
    watch: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FailOn {
    P0,
    P1,
    P2,
    Never,
}

impl FailOn {
    fn priority(self) -> Option<Priority> {
        match self {
            Self::P0 => Some(Priority::P0),
            Self::P1 => Some(Priority::P1),
            Self::P2 => Some(Priority::P2),
            Self::Never => None,
        }
    }
}

impl Args {
    pub fn is_scheduled(&self) -> bool {
        self.when.due || self.when.if_idle.is_some()
    }

    fn is_change(&self) -> bool {
        self.news.staged || self.news.since.is_some()
    }

    fn open(&self) -> Result<Session> {
        let Selection { memory, skills, traces, logs, .. } = &self.selection;
        let names = |list: &[String]| list.iter().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect();
        let options = Options {
            only: names(&self.selection.only),
            skip: names(&self.selection.skip),
            no_home: self.selection.no_home || self.is_change(),
            all_projects: self.selection.all_projects,
            folders: Folders {
                memory: memory.clone(),
                skills: skills.clone(),
                traces: traces.clone(),
                logs: logs.clone(),
            },
            agents: names(&self.selection.agent),
            online: self.selection.online,
            allowed_hosts: names(&self.selection.allow_host),
            list_clean: self.view.shows(Show::Clean),
            list_unverifiable: self.view.shows(Show::Unverifiable),
            no_cache: self.selection.no_cache,
            fix: self.fixing.fix,
        };
        let mut session = Session::open(&self.path, options)?;
        discover::agents::require_known(&session.settings)?;
        if self.when.quiet {
            session.progress = Progress::new(false);
        }
        Ok(session)
    }

    /// Whether stdout is for a person, and so may hold more than the report.
    fn prints_text(&self) -> bool {
        self.view.format == Format::Text && self.view.output.is_none()
    }

    fn inform(&self, line: &str) {
        if !self.when.quiet {
            tell(&scrub::text(line));
        }
    }
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    (args.fixing.diff_to_stdout, args.fixing.quiet) = (args.prints_text(), args.when.quiet);
    if args.fixing.fix && args.is_change() {
        bail!(
            "`--fix` edits the work tree, so it does not go with `--staged` or `--since`; \
             run `entropy audit --fix --no-home`, then `git add` the files that it changed"
        );
    }
    if args.when.watch {
        return watch(&args);
    }
    let mut session = args.open()?;
    let turn =
        match args.is_scheduled().then(|| Turn::take(&mut session, args.when.if_idle, args.when.due)).transpose()? {
            Some(Err(why)) => {
                args.inform(&format!("Skipped: {why}."));
                return Ok(ExitCode::SUCCESS);
            }
            turn => turn.and_then(Result::ok),
        };
    let (audit, code) = audit_once(&args, &session)?;
    if let Some(turn) = turn {
        turn.finish(&session, &audit.report)?;
    }
    // Freeing the facts piece by piece takes far longer than exiting.
    std::mem::forget((audit, session.cache.take_memories()));
    Ok(code)
}

fn audit_once(args: &Args, session: &Session) -> Result<(Audit, ExitCode)> {
    let change = Change::find(session, args.news.staged, args.news.since.as_deref())?;
    let (mut audit, fix_failed) = if let Some(path) = &args.news.write_baseline {
        let mut audit = crate::audit::audit(session, Source::WorkTree)?;
        let count = baseline::record(session, &mut audit, path)?;
        args.inform(&format!("Recorded {} in {}.", text::counted(count, "finding"), path.display()));
        (audit, false)
    } else {
        let baselines = Baselines::load(session, args.news.baseline.as_deref())?;
        let again = || modes::audit_news(session, change.as_ref(), &baselines);
        let fixed = fix::run(&args.fixing, session, again()?, again)?;
        let dead = fixed.audit.report.violations().filter(|it| crate::patch::removes(it)).count();
        if args.fixing.fix && dead > 0 {
            let dead = text::counted(dead, "finding");
            args.inform(&format!(
                "`--fix` never edits source. For the {dead} of dead code, `entropy patch` prints a diff."
            ));
        }
        (fixed.audit, fixed.failed)
    };
    modes::run_history::record(session, &mut audit.report);
    modes::dismiss::remember(session, &audit);
    if args.view.shows(Show::Hidden) {
        audit.report.list_hidden();
    }
    // A reader that stops early, such as `head`, does not turn a failure into a pass.
    show(args, session, &audit).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    report::sweep::record(session, &audit);
    let code = exit_code(&audit.report, args.fail_on, fix_failed);
    Ok((audit, code))
}

fn show(args: &Args, session: &Session, audit: &Audit) -> Result<()> {
    if !args.when.quiet || audit.report.has_news() || args.view.output.is_some() {
        report::emit(session, audit, &args.view, &fix::diffs(session))?;
    }
    for (name, spent) in audit.report.timings.iter().filter(|_| args.timings) {
        tell(&format!("{spent:>10.1?}  {name}"));
    }
    let blocking = args.fail_on.priority().filter(|_| args.news.staged);
    match blocking.and_then(|least| modes::unblock::commands(session, &audit.report, least)) {
        Some(commands) if args.prints_text() => report::deliver(None, &format!("\n{commands}"))?,
        Some(commands) => tell(commands.trim_end()),
        None => {}
    }
    Ok(())
}

fn exit_code(report: &Report, fail_on: FailOn, fix_failed: bool) -> ExitCode {
    match fix_failed || report.incomplete() {
        true => ExitCode::from(2),
        false => ExitCode::from(u8::from(fail_on.priority().is_some_and(|least| report.fails(least)))),
    }
}

/// Ends only on a signal or an error. After the first round, settings that are being edited are not one.
fn watch(args: &Args) -> Result<ExitCode> {
    let round = || -> Result<Watch> {
        let session = args.open()?;
        let mut watch = Watch::start(&session, args.view.output.as_deref())?;
        watch.extend(audit_once(args, &session)?.0.workspace.inventory.tree)?;
        Ok(watch)
    };
    let mut watch = round()?;
    loop {
        args.inform("Watching for changes. Ctrl-C stops.");
        watch.wait()?;
        args.inform(&format!(
            "\nFiles changed; auditing again at {}.\n",
            jiff::ZonedDateTime::now().strftime("%H:%M:%S")
        ));
        match round() {
            Ok(next) => watch = next,
            Err(error) => print_error(&error),
        }
    }
}
