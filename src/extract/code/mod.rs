//! Source code, one module per language, each giving the same facts.

mod body;
mod braces;
mod comments;
mod damage;
mod facts;
pub mod go;
pub mod js;
mod nesting;
pub mod python;
pub mod rust;
pub mod scan;

pub use self::{body::Body, facts::*};
use self::{comments::Comments, nesting::Bound};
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
    let (name, language) = (crate::paths::name(path), Language::of(path).ok_or("no parser reads this language")?);
    let is_notebook = name.ends_with(".ipynb");
    let cells = is_notebook.then(|| python::notebook_source(text)).transpose()?;
    let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    let first_break = memchr::memchr2(b'\n', b'\r', text.as_bytes());
    // An editor may have added a usual ending to the last line.
    let has_old_mac_endings =
        first_break.is_some_and(|at| text.as_bytes()[at] == b'\r') && count(b'\r') > 2 * count(b'\n');
    let rewritten = cells.or_else(|| has_old_mac_endings.then(|| text.replace("\r\n", "\n").replace('\r', "\n")));
    let text = rewritten.as_deref().unwrap_or(text);
    let input = Input { name, text, lines: Lines::new(text) };

    let (mut nesting, mut comments) = (Bound::new(language), Comments::new(&input));
    let mentions = Mentions::of_source(language, text, |part, start, text| {
        nesting.read(part, text);
        comments.read(part, start, text);
    });
    let parsed = nesting.guard(text, || match language {
        _ if comments::is_minified(&input) => Err("is minified".into()),
        _ if comments::has_overlong_line(&input) => Err("has a line of more than 100,000 bytes".into()),
        Language::Python => python::extract(&input),
        Language::Js => js::extract(&input),
        Language::Rust => rust::extract(&input),
        Language::Go => go::extract(&input),
    });
    let mut facts = parsed.unwrap_or_else(|why| CodeFacts { unexamined: Some(why), ..CodeFacts::default() });

    facts.generated |= comments.generated;
    facts.borrowed = comments.borrowed;
    match facts.faults.iter_mut().find(|fault| fault.kind == FaultKind::SyntaxError) {
        Some(fault) if damage::is_template(&input, fault) => facts.generated = true,
        Some(fault) => damage::explain(&input, fault),
        None => facts.faults.extend(comments.faults),
    }
    facts.lines = input.lines.count();
    facts.references.sort_unstable();
    facts.references.dedup();
    facts.references.shrink_to_fit();
    facts.definitions.shrink_to_fit();
    Ok((facts, mentions))
}
