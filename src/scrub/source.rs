//! The credentials of a whole file. A line that is quoted alone loses the heading or the name that gives them away.

use std::{borrow::Cow, ops::Range};

use aho_corasick::{AhoCorasick, MatchKind};

use super::{names::is_name_byte, secrets, values};

/// Where the credentials of one text stand.
#[derive(Clone)]
pub struct Spans {
    hidden: Vec<Range<usize>>,
    ambiguous: Vec<Range<usize>>,
}

impl Spans {
    pub fn of(text: &str) -> Self {
        let hidden = secrets::find(text.as_bytes()).map(|secret| secret.hidden).collect();
        Self { hidden, ambiguous: secrets::find_ambiguous(text.as_bytes()).map(|it| it.hidden).collect() }
    }
}

pub struct Source<'a> {
    text: &'a str,
    spans: Cow<'a, Spans>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, spans: Cow::Owned(Spans::of(text)) }
    }

    /// For a text that has been searched already.
    pub fn with_spans(text: &'a str, spans: &'a Spans) -> Self {
        Self { text, spans: Cow::Borrowed(spans) }
    }

    /// What must not be shown of this part of the text, line by line.
    pub fn values(&self, part: Range<usize>) -> impl Iterator<Item = &'a str> {
        self.values_around(part, "")
    }

    /// The same where `name` is known to be one, so that its spelling alone does not make it a credential.
    pub fn values_around(&self, part: Range<usize>, name: &str) -> impl Iterator<Item = &'a str> {
        let ambiguous = self.clipped(&self.spans.ambiguous, part.clone()).filter(move |value| !name.contains(value));
        self.clipped(&self.spans.hidden, part).chain(ambiguous)
    }

    fn clipped(&self, all: &[Range<usize>], part: Range<usize>) -> impl Iterator<Item = &'a str> {
        let first = all.partition_point(|hidden| hidden.end <= part.start);
        let within = all[first..].iter().take_while(move |hidden| hidden.start < part.end);
        let clipped = within.filter_map(move |it| self.text.get(it.start.max(part.start)..it.end.min(part.end)));
        clipped.flat_map(str::lines).map(str::trim).filter(|value| value.len() >= 3)
    }
}

/// Values that are known to be credentials, to be masked wherever they are repeated.
pub struct Mask(Option<AhoCorasick>);

impl Mask {
    pub fn new<'a>(values: impl IntoIterator<Item = &'a str>) -> Self {
        let mut values = values.into_iter().peekable();
        let is_needed = values.peek().is_some();
        Self(
            is_needed
                .then(|| AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(values).ok())
                .flatten(),
        )
    }

    pub fn apply(&self, text: &mut String) {
        let Some(values) = &self.0 else { return };
        let bytes = text.as_bytes();
        // A password may be an ordinary word, which paths and names hold too.
        let goes_on =
            |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(|&it| is_name_byte(it) || it == b'/');
        let is_whole = |found: &Range<usize>| {
            values::is_mixed(&bytes[found.clone()]) || !goes_on(found.start.checked_sub(1)) && !goes_on(Some(found.end))
        };
        let found = values.find_iter(bytes).map(|found| found.range()).filter(is_whole);
        if let Some(masked) = super::redact(text, found) {
            *text = masked;
        }
    }
}
