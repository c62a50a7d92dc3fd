//! The words that a file holds.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::code::{
    Language, python,
    scan::{self, Part},
};
use crate::{
    paths,
    role::{FILE_RULES, Format, format_of},
    text,
};

/// The hash of a name, with its letter case. A rare collision can only make a name seem used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Word(#[serde(with = "postcard::fixint::le")] u32);

impl Word {
    /// A word is an identifier, a hyphenated run (`dry-run`) or a dotted one (`history.db`, `app.tasks.send`). Leading
    /// dashes and dots do not count, so a flag or a dotfile can be given as written, nor does the sign that ends Ruby's
    /// `valid?`.
    pub fn of(word: &str) -> Self {
        Self::of_bytes(word.trim_start_matches(['-', '.']).trim_end_matches(['?', '!']).as_bytes())
    }

    /// Evenly spread below `slots`.
    #[inline]
    pub fn slot(self, slots: usize) -> usize {
        self.0 as usize % slots
    }

    fn of_bytes(bytes: &[u8]) -> Self {
        Self(text::hash(bytes) as u32)
    }
}

/// Both lists are sorted.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Mentions {
    /// In code, strings, templates and config.
    pub code: Vec<Word>,
    /// In comments, docstrings and documents.
    pub prose: Vec<Word>,
}

impl Mentions {
    /// Needs no parser, so it also serves for broken files and for old versions.
    pub fn of(path: &str, text: &str) -> Self {
        let extension = paths::extension(path);
        if let Some(language) = Language::of(path) {
            let cells = (extension == "ipynb").then(|| python::notebook_source(text).ok()).flatten();
            return Self::of_source(language, cells.as_deref().unwrap_or(text), |_, _, _| {});
        }
        let (marked, mut code, mut prose) = (Marked::new(text, in_identifier), Collector::new(), Collector::new());
        if is_prose(path) {
            prose.add(&marked, 0..text.len(), true);
        } else {
            let marker = if FILE_RULES.slash_comment_extensions.contains(extension) { "//" } else { "# " };
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
                let is_comment = text[start..end].trim_start().starts_with(marker);
                if is_comment { &mut prose } else { &mut code }.add(&marked, start..end, true);
                start = end + 1;
            }
        }
        Self { code: code.finish(), prose: prose.finish() }
    }

    /// Only the words of `code`.
    pub fn code_of(path: &str, text: &str) -> Vec<Word> {
        let Some(language) = Language::of(path).filter(|_| paths::extension(path) != "ipynb") else {
            return Self::of(path, text).code;
        };
        let (marked, mut code) = (Marked::new(text, in_identifier), Collector::new());
        scan::split(language, text, |part, start, text| code.add_code(&marked, part, start..start + text.len()));
        code.finish()
    }

    /// Shows `also` each part of the text, so that one scan serves both.
    pub(super) fn of_source(language: Language, text: &str, mut also: impl FnMut(Part, usize, &str)) -> Self {
        let (marked, mut code, mut prose) = (Marked::new(text, in_identifier), Collector::new(), Collector::new());
        scan::split(language, text, |part, start, text| {
            also(part, start, text);
            let range = start..start + text.len();
            match part {
                Part::Code | Part::String => code.add_code(&marked, part, range),
                Part::Comment | Part::Docstring => prose.add(&marked, range, true),
            }
        });
        Self { code: code.finish(), prose: prose.finish() }
    }

    pub fn in_code(&self, word: Word) -> bool {
        self.code.binary_search(&word).is_ok()
    }

    pub fn in_prose(&self, word: Word) -> bool {
        self.prose.binary_search(&word).is_ok()
    }
}

fn is_prose(path: &str) -> bool {
    let (name, extension) = (paths::name(path), paths::extension(path));
    let is_list = name.starts_with("requirements") || name.starts_with("constraints") || name == "CMakeLists.txt";
    FILE_RULES.prose_extensions.contains(extension) && !is_list
        || FILE_RULES.prose_names.contains(name)
        || format_of(path) == Format::Page
}

pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.starts_with(|c: char| !c.is_numeric()))
}

/// The longest stretches of bytes for which `in_word` holds, which it must for all beyond ASCII or for none.
pub fn runs(text: &str, in_word: impl Fn(u8) -> bool) -> impl Iterator<Item = &str> {
    let (marked, mut end) = (Marked::new(text, in_word), 0);
    std::iter::from_fn(move || {
        let start = marked.next(true, end, text.len());
        end = marked.next(false, start, text.len());
        (start < end).then(|| &text[start..end])
    })
}

/// Letters, digits, `_`, and every byte of a character beyond ASCII.
pub const fn in_identifier(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_') | (byte >= 128)
}

pub const IN_IDENTIFIER: [bool; 256] = {
    let (mut set, mut byte) = ([false; 256], 0);
    while byte < set.len() {
        set[byte] = in_identifier(byte as u8);
        byte += 1;
    }
    set
};

/// A text with a bit for each byte of a word. A loop over the bytes would mispredict both ends of every word.
struct Marked<'a> {
    text: &'a str,
    bits: Vec<u8>,
    is_ascii: bool,
}

impl<'a> Marked<'a> {
    /// The bits that one load is sure to hold.
    const REACH: usize = 56;

    fn new(text: &'a str, in_word: impl Fn(u8) -> bool) -> Self {
        let (blocks, rest) = text.as_bytes().as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        let mut bits = Vec::with_capacity(blocks.len() * 8 + 16);
        for block in blocks.iter().chain([&last, &[0; 64]]) {
            let mut marks = [0; 64];
            for (mark, &byte) in marks.iter_mut().zip(block) {
                *mark = u8::from(in_word(byte));
            }
            // The product's top byte gathers the low bit of each of eight bytes.
            let gather = |eight: &[u8; 8]| (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            bits.extend(marks.as_chunks().0.iter().map(gather));
        }
        Self { text, bits, is_ascii: text.is_ascii() }
    }

    /// The first offset from `from` that is in a word, or that is not; `end` if there is none before it.
    #[inline]
    fn next(&self, in_word: bool, mut from: usize, end: usize) -> usize {
        while from < end {
            let bits =
                u64::from_le_bytes(*self.bits[from / 8..].first_chunk().expect("a block of padding")) >> (from % 8);
            let distance = if in_word { bits } else { !bits }.trailing_zeros() as usize;
            if distance < Self::REACH {
                return end.min(from + distance);
            }
            from += Self::REACH;
        }
        end
    }
}

const RECENT: usize = 1024;

struct Collector {
    words: Vec<Word>,
    /// Drops most repeats before the sort.
    recent: [Word; RECENT],
}

impl Collector {
    fn new() -> Self {
        Self { words: Vec::new(), recent: [Word::default(); RECENT] }
    }

    #[inline]
    fn push(&mut self, word: &[u8]) {
        let word = Word::of_bytes(word);
        let is_repeat = std::mem::replace(&mut self.recent[word.slot(RECENT)], word) == word;
        // Taking it back needs no branch.
        let kept = self.words.len() + usize::from(!is_repeat);
        self.words.push(word);
        self.words.truncate(kept);
    }

    /// In code, `-` and `.` are operators, and join nothing.
    fn add_code(&mut self, marked: &Marked, part: Part, range: Range<usize>) {
        if matches!(part, Part::Code | Part::String) {
            self.add(marked, range, part == Part::String);
        }
    }

    fn add(&mut self, marked: &Marked, range: Range<usize>, joined: bool) {
        let (text, bytes) = (marked.text, &marked.text.as_bytes()[..range.end]);
        let mut start = marked.next(true, range.start, range.end);
        while start < range.end {
            let first_end = marked.next(false, start, range.end);
            let mut end = first_end;
            while joined && matches!(&bytes[end..], [b'-' | b'.', next, ..] if in_identifier(*next)) {
                end = marked.next(false, end + 1, range.end);
            }
            let run = &bytes[start..end];
            match (marked.is_ascii || run.is_ascii(), end == first_end) {
                (true, true) => self.push(run),
                (true, false) => self.add_joined(run),
                (false, _) => self.add_mixed(&text[start..end]),
            }
            if start > range.start && bytes[start - 1] == b'\\' && matches!(run, [b'n' | b't' | b'r', _, ..]) {
                self.add_mixed(&text[start + 1..end]);
            }
            start = marked.next(true, end, range.end);
        }
    }

    /// Chinese puts no space around a name, so the ASCII stretches of a run are words too.
    fn add_mixed(&mut self, run: &str) {
        if !run.is_ascii() {
            identifiers(run).for_each(|word| self.push(word.as_bytes()));
        }
        for stretch in run.split(|c: char| !c.is_ascii()).filter(|stretch| !stretch.is_empty()) {
            self.add_joined(stretch.trim_matches(['-', '.']).as_bytes());
        }
    }

    /// `a-b.c.d` gives itself, each dotted part, each pair of neighbours, and `a` and `b`.
    fn add_joined(&mut self, run: &[u8]) {
        self.push(run);
        let (mut previous, mut start) = (0, 0);
        for part in run.split(|&byte| byte == b'.') {
            self.push(part);
            self.push(&run[previous..start + part.len()]);
            if part.contains(&b'-') {
                part.split(|&byte| byte == b'-').for_each(|piece| self.push(piece));
            }
            (previous, start) = (start, start + part.len() + 1);
        }
    }

    fn finish(mut self) -> Vec<Word> {
        self.words.sort_unstable();
        self.words.dedup();
        self.words.shrink_to_fit();
        self.words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_words(path: &str, text: &str, code: &[&str], prose: &[&str]) {
        let mentions = Mentions::of(path, text);
        let places = |word: &str| (mentions.in_code(Word::of(word)), mentions.in_prose(Word::of(word)));
        code.iter().for_each(|word| assert_eq!(places(word), (true, false), "{word} in {path}"));
        prose.iter().for_each(|word| assert_eq!(places(word), (false, true), "{word} in {path}"));
    }

    #[test]
    fn words_of_any_length_are_found_at_any_offset() {
        for (gap, length) in (0..140).flat_map(|gap| [1, 55, 56, 57, 64, 130].map(|length| (gap, length))) {
            let word = "w".repeat(length);
            let mut expected = [Word::of(&word), Word::of("end_9")];
            expected.sort();
            let text = format!("{}{word}{}@[`{{/:end_9", " ".repeat(gap), " ".repeat(gap));
            assert_eq!(Mentions::of("a.md", &text).prose, expected, "{text:?}");
        }
    }

    #[test]
    fn comments_and_docstrings_are_not_code() {
        let python =
            "def run():\n    \"\"\"Was old_name.\"\"\"\n    go(\n  '--api-fast-model'\n, '#a/history.db')  # gone\n";
        assert_words("a.py", python, &["run", "--api-fast-model", "fast", "history.db"], &["old_name", "gone"]);
        assert_words("a.ts", "f(/['\"]/, `//${inner /* note */}`) // tail", &["inner"], &["note", "tail"]);
        assert_words(
            "a.rs",
            "fn f<'a>(c: &'a str) { g('\"', r#\"\"//raw\"#) } /* /* a */ deep */",
            &["raw"],
            &["deep"],
        );
        assert_words("ci.yml", "# retired\nrun: python -m app.tasks.send\n", &["app.tasks.send"], &["retired"]);
        assert_words("a.md", "调用load_config函数，见history.db。", &[], &["load_config", "history.db"]);
    }
}
