//! Python imports and entry points.

use super::{Links, Program};

pub fn link(program: &Program) -> Links {
    let mut links = Links::default();
    links.unjudged.extend(program.sources.iter().map(|source| source.file));
    links
}
