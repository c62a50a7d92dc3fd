//! The ways to run an audit: on a change, against a baseline, on a schedule, on past commits, and whenever files change.

mod base;
pub mod baseline;
mod baseline_file;
pub mod change;
pub mod confirm;
pub mod conversation;
pub mod dismiss;
mod dismissal;
mod edition;
pub mod init;
mod marks;
mod news;
pub mod patch;
mod places;
pub mod run_history;
pub mod schedule;
pub mod trend;
pub mod unblock;
pub mod watch;

use anyhow::Result;

use self::{baseline::Baselines, change::Change, marks::Mark};
use crate::{
    audit, paths,
    report::{Audit, exceptions::OwnExceptions},
    session::Session,
    tree::{Source, Tree},
};

/// An audit less what the user already knows: what was there before the change, and what the baselines hold.
pub fn audit_news(session: &Session, change: Option<&Change>, baselines: &Baselines) -> Result<Audit> {
    let Some(change) = change else {
        let mut audit = audit::audit(session, Source::WorkTree)?;
        baselines.marks(session, &audit).hide(&mut audit.report);
        return Ok(audit);
    };
    let (mut audit, is_old) = change.audit(session)?;
    let mut own = OwnExceptions { edits_settings: change.edits_settings(session), ..OwnExceptions::default() };
    let baselines = baselines.before(session, change, &audit.workspace.tree, &mut own);
    // Both look at every place, or each could claim a different one of two twins.
    let mut marks = baselines.marks(session, &audit);
    marks.set_where(is_old, Mark::Old);
    marks.hide(&mut audit.report);
    audit.report.change = Some(change.to_string());
    audit.report.own_exceptions = Some(own).filter(|it| *it != OwnExceptions::default());
    Ok(audit)
}

/// Whether no clone has the file, as it lies outside the root or git ignores it. No shared file may speak of it.
fn is_private(tree: &Tree, file: &str) -> bool {
    let is_tracked = tree.file_id(file).is_some_and(|id| tree[id].tracked);
    paths::is_outside(file) || !is_tracked && tree.ignores.rule_for(file, false).is_some()
}
