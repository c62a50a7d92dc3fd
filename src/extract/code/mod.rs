//! Source code, one module per language, each giving the same facts.

mod body;
mod braces;
mod facts;
pub mod go;
pub mod js;
pub mod python;
pub mod rust;
pub mod scan;

pub use self::{body::Body, facts::*};
use super::mentions::Mentions;
use crate::text::Lines;

/// What a language's `extract` is given. Only the file's name may shape the facts, as they are cached by content.
pub struct Input<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub lines: Lines<'a>,
}

/// An error is why the file was not examined.
pub fn parse(path: &str, text: &str) -> Result<(CodeFacts, Mentions), String> {
    let input = Input { name: crate::paths::name(path), text, lines: Lines::new(text) };
    let mut facts = match Language::of(path).ok_or("no parser reads this language")? {
        Language::Python => python::extract(&input),
        Language::Js => js::extract(&input),
        Language::Rust => rust::extract(&input),
        Language::Go => go::extract(&input),
    }?;
    facts.lines = input.lines.count();
    facts.references.sort_unstable();
    facts.references.dedup();
    facts.references.shrink_to_fit();
    Ok((facts, Mentions::of(path, text)))
}
