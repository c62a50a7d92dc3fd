//! Vue, Svelte and Astro files: their scripts are parsed, and every word of their markup counts as a use.

use std::ops::Range;

use super::Reader;
use crate::{
    extract::{
        code::{Input, Target},
        mentions::{Word, identifiers},
    },
    paths,
};

pub struct Component<'a> {
    /// The file with all but its scripts blanked, so that offsets stay.
    pub scripts: String,
    markup: Vec<&'a str>,
    /// It has one script, in a language that the parser knows.
    pub is_plain: bool,
}

pub fn split<'a>(input: &Input<'a>) -> Option<Component<'a>> {
    let (text, extension) = (input.text, paths::extension(input.name));
    if !["vue", "svelte", "astro"].contains(&extension) {
        return None;
    }
    let mut ranges: Vec<Range<usize>> = Vec::new();
    if extension == "astro" && text.trim_start().starts_with("---") {
        let start = text.find("---")? + 3;
        ranges.extend(text[start..].find("\n---").map(|length| start..start + length));
    }
    let mut at = ranges.first().map_or(0, |range| range.end);
    while let Some((tag, body)) = next_script(text, at) {
        at = body.end;
        let is_other = ["json", "coffee", "importmap", "text/template", "text/html"].iter().any(|it| tag.contains(it));
        ranges.extend((!is_other && !tag.ends_with('/')).then_some(body));
    }
    let is_plain = ranges.len() == 1 && extension != "astro";
    let mut component = Component { scripts: String::with_capacity(text.len()), markup: Vec::new(), is_plain };
    let mut at = 0;
    for range in ranges {
        component.markup.push(&text[at..range.start]);
        component.scripts.extend(std::iter::repeat_n(' ', range.start - at - 2));
        component.scripts.extend(["\n;", &text[range.clone()]]);
        at = range.end;
    }
    component.markup.push(&text[at..]);
    Some(component)
}

/// The attributes and the body of the next script element that starts a line.
fn next_script(text: &str, from: usize) -> Option<(&str, Range<usize>)> {
    let mut starts = text[from..].match_indices("<script").map(|(at, _)| from + at);
    let start = starts.find(|&at| text[..at].trim_end_matches([' ', '\t']).ends_with('\n') || at == 0)?;
    let mut quote = None;
    // `generic="T extends Array<U>"` holds a `>` of its own.
    let length = text[start..].find(|c| {
        quote = if quote == Some(c) { None } else { quote.or(Some(c).filter(|c| "\"'".contains(*c))) };
        c == '>' && quote.is_none()
    })?;
    let (tag, body) = (&text[start..start + length], start + length + 1);
    Some((tag, body..if tag.ends_with('/') { body } else { body + text[body..].find("</script")? }))
}

impl Reader<'_> {
    pub(super) fn markup(&mut self, component: &Component) {
        let mut names: Vec<&str> = component.markup.iter().flat_map(|text| identifiers(text)).collect();
        names.sort_unstable();
        names.dedup();
        for name in names {
            self.use_by_name(name);
            self.facts.refer(None, Target::Member(Word::of(name)));
        }
        component.markup.iter().flat_map(|text| text.split(['"', '\''])).for_each(|quoted| self.path(quoted));
    }
}
