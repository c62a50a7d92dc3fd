//! Imports, scopes and reachability.

use crate::{audit::Session, workspace::Workspace};

#[derive(Default)]
pub struct CodeModel {
    pub not_examined: Vec<crate::finding::NotExamined>,
}

pub fn resolve(_session: &Session, _workspace: &Workspace) -> CodeModel {
    CodeModel::default()
}

/// Whether a selected check needs parsed source.
pub fn is_wanted(settings: &crate::settings::Settings) -> bool {
    settings.wants_dimension(crate::rules::Dimension::Code)
}
