//! A path as a string in source code, which is all that shows of a route that no known framework declares.

use super::table::{is_generic, literals};
use crate::extract::{declarations::routes::pattern, usage};

/// Each string of the text that is the path or an end of it, with its offset.
pub fn all<'t>(text: &'t str, path: &'t str) -> impl Iterator<Item = (usize, &'t str)> {
    let in_path = |c: char| c.is_ascii_alphanumeric() || "/-_.:{}<>$*".contains(c);
    let given = pattern::segments(path);
    let places = literals(path).next_back().into_iter().flat_map(|word| usage::whole_words(text, word));
    places.filter_map(move |at| {
        let start = text[..at].trim_end_matches(in_path).len();
        let run = text[start..text.len() - text[at..].trim_start_matches(in_path).len()].trim_end_matches([':', '.']);
        let agree = |(own, given): (&&str, &&str)| own == given || pattern::is_parameter(own);
        let is_it = run.contains('/')
            && !run.starts_with('.')
            && pattern::segments(run).iter().rev().zip(given.iter().rev()).all(agree);
        let is_quoted = text[..start].ends_with(['"', '\'', '`', '^', '\\']) || run.starts_with(['$', '{']);
        (is_it && is_quoted).then_some((at, run))
    })
}

/// The string that is the path up to its first parameter, as code has that takes the rest apart by hand.
pub fn start<'t>(text: &'t str, path: &'t str) -> Option<(usize, &'t str)> {
    let parameter = path.split('/').find(|it| pattern::is_parameter(it))?;
    let start = Some(&path[..path.find(parameter)?]).filter(|it| !literals(it).all(is_generic))?;
    let is_quoted =
        |at: &usize| text[..*at].ends_with(['"', '\'']) && text[at + start.len()..].starts_with(['"', '\'']);
    Some((memchr::memmem::find_iter(text.as_bytes(), start).find(is_quoted)?, start))
}

/// Whether a string has every word of the path.
pub fn is_whole(text: &str, path: &str) -> bool {
    all(text, path).any(|(_, run)| literals(run).eq(literals(path)))
}
