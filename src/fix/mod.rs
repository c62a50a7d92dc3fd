//! The only code that changes a user's files: plan, preview, consent, journal, apply, undo.

mod apply;
mod archive;
mod consent;
mod disk;
mod document;
mod interrupt;
mod journal;
mod plan;
mod preview;
mod purge;
mod revert;
mod rounds;
mod setup;
mod step;
mod swap;
mod sweep;
mod undo;
mod whitelist;
mod writers;

use std::sync::Mutex;

use anyhow::Result;

pub use self::{
    journal::Run,
    purge::purge,
    setup::{SetUp, set_up},
    undo::{named_run, runs, undo},
};
use crate::{
    finding::Fix,
    lock::locked,
    report::Audit,
    rules::fixes::{permit, require_fix},
    session::Session,
};

#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "fixing")]
#[command(next_help_heading = "Fixing")]
pub struct Args {
    /// Show a diff of each repair and ask before applying it; `entropy undo` reverts them
    #[arg(long)]
    pub fix: bool,
    /// Apply the safe fixes without asking
    #[arg(long, short, requires = "fix")]
    pub yes: bool,
    /// With --yes, also apply these fixes, which would otherwise ask
    #[arg(long, value_name = "FIX", value_delimiter = ',', requires = "yes", value_parser = require_fix)]
    pub allow: Vec<String>,
    /// The report on stdout is for a person, so the diff can join it.
    #[arg(skip)]
    pub diff_to_stdout: bool,
    /// Say nothing of fixes that are not applied.
    #[arg(skip)]
    pub quiet: bool,
}

pub struct Fixed {
    /// What remains.
    pub audit: Audit,
    /// A fix that had consent could not be applied.
    pub failed: bool,
}

/// Previews and applies the fixes of an audit's findings, and calls `audit_again` after any change.
pub fn run(args: &Args, session: &Session, audit: Audit, audit_again: impl Fn() -> Result<Audit>) -> Result<Fixed> {
    match args.fix {
        true => rounds::fix(args, session, audit, &audit_again),
        false => Ok(Fixed { audit, failed: false }),
    }
}

/// Gives each fix as a plain, scrubbed unified diff, unless its files have changed since the audit.
pub fn diffs(session: &Session) -> impl Fn(&Fix) -> Option<String> + Sync {
    let planner = Mutex::new(plan::Planner::default());
    move |fix| {
        let (operations, _) = locked(&planner).plan(permit(fix.name)?, &fix.changes, None);
        (!operations.is_empty()).then(|| preview::Preview::of(&operations, &session.host, &session.root).plain())
    }
}
