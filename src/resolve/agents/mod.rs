//! What each agent loads and runs, held against the machine.

use crate::{audit::Session, workspace::Workspace};

#[derive(Default)]
pub struct Checkup {}

pub fn resolve(_session: &Session, _workspace: &Workspace) -> Checkup {
    Checkup::default()
}
