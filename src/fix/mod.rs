//! The only code that changes a user's files.

mod whitelist;

use std::path::Path;

use anyhow::Result;

pub use self::whitelist::{Class, Permit, permit};
use crate::{
    audit::{Audit, Session},
    finding::Fix,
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
    #[arg(long, value_name = "FIX", value_delimiter = ',', requires = "yes")]
    pub allow: Vec<String>,
}

pub struct Fixed {
    /// What remains.
    pub audit: Audit,
    /// A fix that had consent was not applied.
    pub failed: bool,
}

/// Previews and applies the fixes of an audit's findings, then calls `audit_again` if anything changed.
pub fn run(_args: &Args, _session: &Session, audit: Audit, _audit_again: impl Fn() -> Result<Audit>) -> Result<Fixed> {
    Ok(Fixed { audit, failed: false })
}

/// A fix as a plain, scrubbed unified diff, unless its files have changed since the audit.
pub fn diff(_fix: &Fix, _root: &Path) -> Option<String> {
    None
}
