//! What a file declares. It depends on the file's path and content alone, so it can be asked of any commit.

mod calls;
pub mod commands;
pub mod conventions;
pub mod files;
pub mod grammar;
mod languages;
pub mod outline;
mod placeholders;
mod references;
pub mod routes;
pub mod schema;
mod shape;
pub mod variables;

use std::cell::Cell;

pub use self::{
    languages::without_idle,
    placeholders::{COMPUTED, is_computed},
    shape::{Declaration, Declarations, Kind},
};
use super::{
    code::{self, CodeFacts, Input, Language, Listener, Syntax},
    mentions::Mentions,
};

type Parsed = Result<(CodeFacts, Mentions), String>;

/// Whether a file of this path can declare anything.
pub fn reads(path: &str) -> bool {
    is_source(path) || files::reads(path)
}

/// A file that cannot be parsed gives what it can, with every kind open.
pub fn of(path: &str, text: &str) -> Declarations {
    with_code(path, text, false).0
}

/// Of a file that was not read, whose silence proves nothing.
pub fn unread(path: &str) -> Declarations {
    let mut declared = if is_source(path) { Declarations::unknown() } else { Declarations::default() };
    declared.merge(files::unread(path));
    declared
}

/// The declarations, and from the same parse the code facts, where they are wanted and the file is source.
pub(super) fn with_code(path: &str, text: &str, wants_code: bool) -> (Declarations, Option<Parsed>) {
    let (mut declared, mut parsed) = (Declarations::default(), None);
    if is_source(path) {
        let found = Cell::new(Declarations::unknown());
        let read = |input: &Input, syntax: Syntax, is_whole: bool| {
            let mut declared = languages::declarations(path, input, syntax);
            if !is_whole {
                declared.merge(Declarations::unknown());
            }
            found.set(declared);
        };
        parsed = Some(code::parse_for(path, text, Some(Listener { read: &read, is_alone: !wants_code })));
        declared = found.take();
    }
    // A manifest or a build script may be source too.
    declared.merge(files::declarations(path, text));
    declared.all.shrink_to_fit();
    (declared, parsed.filter(|_| wants_code))
}

/// A notebook's cells declare nothing that another file could use.
fn is_source(path: &str) -> bool {
    Language::of(path).is_some() && !path.ends_with(".ipynb")
}
