//! Imports, scopes and reachability.

mod go;
mod js;
mod links;
mod python;
mod rust;

pub use self::links::*;
use crate::{audit::Session, extract::code::Language, workspace::Workspace};

#[derive(Default)]
pub struct CodeModel {
    pub not_examined: Vec<crate::finding::NotExamined>,
    pub links: Links,
}

pub fn resolve(_session: &Session, workspace: &Workspace) -> CodeModel {
    let mut links = Links::default();
    let mut nodes = 0;
    for language in [Language::Python, Language::Js, Language::Rust, Language::Go] {
        let mut program = Program { workspace, sources: Vec::new() };
        for (id, file) in workspace.tree.files_below("") {
            if let Some(facts) = &workspace.facts(id).code
                && Language::of(&file.path) == Some(language)
            {
                program.sources.push(Source { file: id, path: &file.path, zone: file.zone, facts, node: Node(nodes) });
                nodes += 1 + facts.definitions.len() as u32;
            }
        }
        let more = match language {
            _ if program.sources.is_empty() => continue,
            Language::Python => python::link(&program),
            Language::Js => js::link(&program),
            Language::Rust => rust::link(&program),
            Language::Go => go::link(&program),
        };
        links = links.merge(more);
    }
    CodeModel { not_examined: Vec::new(), links }
}

/// Whether a selected check needs parsed source.
pub fn is_wanted(settings: &crate::settings::Settings) -> bool {
    settings.wants_dimension(crate::rules::Dimension::Code)
}
