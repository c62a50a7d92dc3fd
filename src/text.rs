//! Small tools for text that every stage uses.

use std::borrow::Cow;

/// Bytes as text: UTF-8 unless a byte order mark says otherwise. The mark is dropped and line endings stay.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Turns byte offsets into lines and columns, both counted from 1.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<u32>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end as u32 + 1);
        Self { text, starts: std::iter::once(0).chain(ends).collect() }
    }

    pub fn count(&self) -> u32 {
        self.starts.len() as u32 - u32::from(self.text.is_empty() || self.text.ends_with('\n'))
    }

    pub fn line_of(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start as usize <= offset) as u32
    }

    pub fn column_of(&self, offset: usize) -> u32 {
        let before = self.text.get(self.start_of(self.line_of(offset))..offset).unwrap_or_default();
        before.chars().count() as u32 + 1
    }

    pub fn start_of(&self, line: u32) -> usize {
        self.starts.get(line.saturating_sub(1) as usize).map_or(self.text.len(), |&start| start as usize)
    }

    /// A line without its ending; empty past the end of the text.
    pub fn get(&self, line: u32) -> &'a str {
        self.text[self.start_of(line)..self.start_of(line.saturating_add(1))].trim_end_matches(['\r', '\n'])
    }
}

/// Follows Markdown's code fences line by line, where a whole parse would cost too much.
#[derive(Default)]
pub struct Fences<'a> {
    open: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fenced {
    Prose,
    Fence,
    Code,
}

impl<'a> Fences<'a> {
    pub fn read(&mut self, line: &'a str) -> Fenced {
        let line = line.trim_ascii();
        let (marks, rest) = line.split_at(line.bytes().take_while(|byte| b"`~".contains(byte)).count());
        match self.open {
            None if marks.len() >= 3 && !rest.contains('`') => self.open = Some(marks),
            Some(open) if rest.is_empty() && marks.starts_with(open) => self.open = None,
            None => return Fenced::Prose,
            Some(_) => return Fenced::Code,
        }
        Fenced::Fence
    }
}

/// The candidate that `word` most likely misspells.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    // Each character by which two lengths differ is an edit.
    let length = word.chars().count();
    let may_be_near = |other: usize| 10 * length.min(other) >= 7 * length.max(other);
    let lowered = candidates.into_iter().filter(|it| may_be_near(it.chars().count())).map(|it| (it.to_lowercase(), it));
    let scored = lowered.map(|(lowered, it)| (strsim::normalized_damerau_levenshtein(&word, &lowered), it));
    scored.filter(|(score, _)| *score >= 0.7).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1))).map(|(_, it)| it)
}

/// A name without its style: `max_size`, `maxSize` and `--max-size` give the same.
pub fn letters(name: &str) -> compact_str::CompactString {
    let mut kept = [0; 64];
    if name.len() > kept.len() || !name.is_ascii() {
        return name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    }
    // Every declared name comes through here, and nearly all are short and ASCII.
    let mut length = 0;
    for byte in name.bytes() {
        kept[length] = byte.to_ascii_lowercase();
        length += usize::from(byte.is_ascii_alphanumeric());
    }
    str::from_utf8(&kept[..length]).unwrap_or_default().into()
}

/// The words of a name in any style, in lower case.
pub fn name_words(name: &str) -> impl Iterator<Item = String> + use<> {
    let snake = heck::ToSnakeCase::to_snake_case(name);
    snake.split('_').filter(|word| !word.is_empty()).map(String::from).collect::<Vec<_>>().into_iter()
}

/// The message for a misspelt name.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(near) => format!("unknown {kind} `{name}`; did you mean `{near}`?"),
        None if known.len() <= 16 => format!("unknown {kind} `{name}`; expected one of {}", known.join(", ")),
        None => format!("unknown {kind} `{name}`"),
    }
}

/// `1 file`, `1,200 files`.
pub fn counted(count: usize, noun: &str) -> String {
    let number = indicatif::HumanCount(count as u64);
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None if noun.ends_with(['s', 'x']) => format!("{number} {noun}es"),
        None => format!("{number} {noun}s"),
    }
}

/// At most this many characters, and an ellipsis for the rest.
pub fn clipped(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes.as_ref())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_fence_is_closed_only_by_its_like() {
        use super::Fenced::{Code, Fence, Prose};
        let mut fences = super::Fences::default();
        let read = ["```a``` b", "````md", "```", "~~~~", "````\r", "c"].map(|line| fences.read(line));
        assert_eq!(read, [Prose, Fence, Code, Code, Fence, Prose]);
    }
}
