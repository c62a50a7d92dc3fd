//! The languages that are read through tree-sitter. Each is a descriptor and a query in `rules/languages`.
//!
//! Macros are not expanded, and both sides of an `#if` are read. A syntax error among a function's statements leaves open
//! only the kinds that calls declare, if it is parsed at all; any other leaves all open.

mod bodies;
mod definitions;
mod language;
mod parameters;
mod parse;
mod patterns;
mod query;
mod selector;
mod sites;
mod tree;
mod values;

use std::cell::RefCell;

pub use self::{
    definitions::Place,
    language::{LanguageId, Modifiers},
    query::{Mark, Role},
    selector::Selector,
    tree::Node,
};
use self::{parse::Parsed, sites::Sites, tree::Tree, values::Source};
use super::{Declarations, Kind, conventions::Conventions, outline::Outline};

/// What one parse gives. The code facts are read from it first, as the declarations use up its outline.
pub struct Reading<'t> {
    pub language: LanguageId,
    pub source: Source<'t>,
    pub parsed: &'t Parsed,
    pub root: Node<'t>,
    pub marks: &'t [Mark<'t>],
    /// Outer ones come first.
    pub places: Vec<Place<'t>>,
    /// Where the name of each site is.
    pub positions: Vec<usize>,
    pub outline: RefCell<Outline>,
}

/// `None` for a text that is past a limit. The tree may lack the statements that declare nothing.
pub fn read<T>(language: LanguageId, text: &str, then: impl FnOnce(&Reading) -> T) -> Option<T> {
    let grammar = language.get().grammar();
    let idle = bodies::idle(language, text);
    // Bodies are found without a grammar, and an error among braces may mean that one was misjudged.
    let short = (!idle.is_empty()).then(|| parse::parse(grammar, text, &idle)).flatten();
    let parsed = &short
        .filter(|it| it.errors.iter().all(|error| error.is_balanced))
        .or_else(|| parse::parse(grammar, text, &[]))?;
    let tree = Tree::new(&grammar.parser, &parsed.tree, text.len());
    let (source, marks) = (Source { text, grammar }, &grammar.query.marks(&tree, text));
    let (declared, places, sites) = definitions::read(source, marks, parsed, Sites::read(source, marks));
    let (positions, outline) = (sites.positions, RefCell::new(Outline { declared, sites: sites.all }));
    Some(then(&Reading { language, source, parsed, root: tree.root(), marks, places, positions, outline }))
}

pub fn declarations(path: &str, reading: &Reading) -> Declarations {
    let (outline, mut conventions) = (reading.outline.take(), Conventions::new(reading.language.get().name, path));
    outline.declared.of_kind(Kind::Import).for_each(|it| conventions.import(&it.name));
    conventions.apply(outline)
}
