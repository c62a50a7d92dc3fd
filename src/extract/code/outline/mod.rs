//! The exact text of each thing that could be deleted from a source file. It is read only for files with dead code.

mod go;
mod grammar;
mod js;
mod python;
mod rust;

use std::{cell::RefCell, ops::Range};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Input, Language, Listener, Name, Syntax,
    scan::{self, Part as Token},
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    /// A definition or a local. Those of one name in one scope go together.
    Definition,
    Import,
    /// It only speaks of a name of its scope: `export { name }`, an overload's signature, an `impl` block.
    Companion,
    /// It goes when all its children have: an import statement, `const ( … )`.
    #[default]
    Holder,
    /// A Python block, which must keep one statement.
    Block,
}

#[derive(Clone, Default)]
pub struct Part {
    pub role: Role,
    pub name: Name,
    /// The line of its name.
    pub line: u32,
    pub range: Range<usize>,
    pub parent: Option<usize>,
    /// Commas separate it from its siblings.
    pub is_listed: bool,
    /// Tells one scope of the file from another.
    pub scope: usize,
    /// What stands in its place where its effect must stay: the call of an assignment, or an import without names.
    pub effect: Option<String>,
    /// How many children it has, with those that no part describes.
    pub children: usize,
}

#[derive(Default)]
pub struct Outline {
    /// A parent comes before its children.
    pub parts: Vec<Part>,
    /// Rust names that stand where a trait does. Importing one also brings its methods, which never spell it.
    pub traits: FxHashSet<Name>,
    by_name: FxHashMap<Name, Vec<usize>>,
}

impl Outline {
    /// `None` unless the file parses, and as the very text that is given.
    pub fn of(path: &str, text: &str) -> Option<Self> {
        let found = RefCell::new(None);
        let read = |input: &Input, syntax: Syntax, is_whole: bool| {
            let mut builder = Builder { input, outline: Self::default() };
            match syntax {
                Syntax::Python(body) => python::read(&mut builder, body),
                Syntax::Js(program) => js::read(&mut builder, program),
                Syntax::Rust(file) => rust::read(&mut builder, file),
                Syntax::Go(file) => go::read(&mut builder, file),
                Syntax::Grammar(reading) => grammar::read(&mut builder, reading),
            }
            found.replace((is_whole && input.text == text).then_some(builder.outline));
        };
        super::parse_for(path, text, Some(Listener { read: &read, is_alone: true })).ok()?;
        found.into_inner()
    }

    /// The part that binds a name on a line, and then the others that go with it.
    pub fn find(&self, role: Role, name: &str, line: u32) -> Option<Vec<usize>> {
        let namesakes = self.by_name.get(name)?.iter().copied();
        let first = namesakes.clone().find(|&it| self.parts[it].role == role && self.parts[it].line == line)?;
        let goes_too = |&index: &usize| {
            let it = &self.parts[index];
            let is_same = it.role == role && (role == Role::Definition || it.line == line);
            index != first && it.scope == self.parts[first].scope && (is_same || it.role == Role::Companion)
        };
        Some(std::iter::once(first).chain(namesakes.filter(goes_too)).collect())
    }
}

struct Builder<'a> {
    input: &'a Input<'a>,
    outline: Outline,
}

impl Builder<'_> {
    fn add(&mut self, part: Part) -> usize {
        let index = self.outline.parts.len();
        self.outline.by_name.entry(part.name.clone()).or_default().push(index);
        self.outline.parts.push(part);
        index
    }

    fn holder(&mut self, range: Range<usize>, children: usize, more: Part) -> Option<usize> {
        Some(self.add(Part { range, children, ..more }))
    }

    /// A part whose name stands at the offset `at`.
    fn named(&mut self, role: Role, (name, at): (&str, usize), range: Range<usize>, more: Part) -> usize {
        self.add(Part { role, name: name.into(), line: self.input.lines.line_of(at), range, ..more })
    }
}

impl Part {
    fn below(parent: Option<usize>) -> Self {
        Self { parent, ..Self::default() }
    }

    fn listed_in(parent: Option<usize>) -> Self {
        Self { is_listed: true, ..Self::below(parent) }
    }
}

/// The text with each comment blanked and each string made of quotes alone. Offsets and the lines of comments stay.
pub fn code_only(language: Language, text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    scan::split(language, text, |token, _, text| match token {
        Token::Code => code.push_str(text),
        Token::Comment => scan::blank(&mut code, text),
        Token::String | Token::Docstring => code.extend(std::iter::repeat_n('"', text.len())),
    });
    code
}
