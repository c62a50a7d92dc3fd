//! Memory entries and their indexes, held against each other.

use crate::{audit::Session, workspace::Workspace};

#[derive(Default)]
pub struct Recall {}

pub fn resolve(_session: &Session, _workspace: &Workspace) -> Recall {
    Recall::default()
}
