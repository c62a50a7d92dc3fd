//! `entropy purge`.

use std::process::ExitCode;

use jiff::{SignedDuration, Timestamp};

use crate::{fix, host::Host, settings::cadence::parse_age};

/// Delete old backups and archives, of every root, for good
#[derive(clap::Args)]
pub struct Args {
    /// Delete the --fix runs that began longer ago than this, such as 90d or 12h
    #[arg(long, value_name = "AGE", value_parser = parse_age)]
    older_than: SignedDuration,
    /// Delete without asking
    #[arg(long, short)]
    yes: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let host = Host::current();
    fix::purge(&host, host.now.checked_sub(args.older_than).unwrap_or(Timestamp::MIN), args.yes)?;
    Ok(ExitCode::SUCCESS)
}
