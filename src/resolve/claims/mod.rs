//! The one claim engine.

use crate::{audit::Session, workspace::Workspace};

#[derive(Default)]
pub struct Claims {}

pub fn resolve(_session: &Session, _workspace: &Workspace) -> Claims {
    Claims::default()
}

pub fn wanted(settings: &crate::settings::Settings) -> crate::extract::Wanted {
    let drift = settings.wants_dimension(crate::rules::Dimension::Drift);
    crate::extract::Wanted { page: drift, code: false, mentions: drift }
}
