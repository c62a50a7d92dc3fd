//! The words that a file holds.

use serde::{Deserialize, Serialize};

use super::code::{
    Language, python,
    scan::{self, Part},
};
use crate::{
    discover::{Format, role::format_of},
    paths, text,
};

/// The hash of a name, with its letter case. A rare collision can only make a name seem used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Word(#[serde(with = "postcard::fixint::le")] u32);

impl Word {
    /// A word is an identifier, a hyphenated run (`dry-run`) or a dotted one (`history.db`, `app.tasks.send`). Leading
    /// dashes and dots do not count, so a flag or a dotfile can be given as written.
    pub fn of(word: &str) -> Self {
        Self::of_bytes(word.trim_start_matches(['-', '.']).as_bytes())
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

const PROSE_EXTENSIONS: [&str; 7] = ["rst", "txt", "adoc", "asciidoc", "org", "tex", "rdoc"];
const PROSE_NAMES: [&str; 9] =
    ["README", "CHANGELOG", "CHANGES", "HISTORY", "NEWS", "LICENSE", "AUTHORS", "NOTICE", "TODO"];
/// Where a leading `#` is code, and `//` starts a comment.
const SLASH_COMMENT_EXTENSIONS: [&str; 16] =
    ["c", "h", "cc", "cpp", "hpp", "m", "cs", "java", "kt", "swift", "scala", "dart", "proto", "css", "scss", "jsonc"];

impl Mentions {
    /// Needs no parser, so it also serves for broken files and for old versions.
    pub fn of(path: &str, text: &str) -> Self {
        let extension = paths::extension(path);
        if let Some(language) = Language::of(path) {
            let cells = (extension == "ipynb").then(|| python::notebook_source(text).ok()).flatten();
            return Self::of_source(language, cells.as_deref().unwrap_or(text), |_, _, _| {});
        }
        let (mut code, mut prose) = (Collector::new(), Collector::new());
        if is_prose(path) {
            prose.add(text, true);
        } else {
            let marker = if SLASH_COMMENT_EXTENSIONS.contains(&extension) { "//" } else { "# " };
            for line in text.lines() {
                if line.trim_start().starts_with(marker) { &mut prose } else { &mut code }.add(line, true);
            }
        }
        Self { code: code.finish(), prose: prose.finish() }
    }

    /// Shows `also` each part of the text, so that one scan serves both.
    pub(super) fn of_source(language: Language, text: &str, mut also: impl FnMut(Part, usize, &str)) -> Self {
        let (mut code, mut prose) = (Collector::new(), Collector::new());
        scan::split(language, text, |part, start, text| {
            also(part, start, text);
            match part {
                Part::Code => code.add(text, false),
                Part::String => code.add(text, true),
                Part::Comment | Part::Docstring => prose.add(text, true),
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
    PROSE_EXTENSIONS.contains(&extension) && !is_list
        || PROSE_NAMES.contains(&name)
        || format_of(path) == Format::Markdown
}

pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.starts_with(|c: char| !c.is_numeric()))
}

/// Letters, digits, `_`, and every byte of a character beyond ASCII.
pub const IN_IDENTIFIER: [bool; 256] = {
    let (mut set, mut byte) = ([true; 256], 0);
    while byte < 128u8 {
        set[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    set
};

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

    fn push(&mut self, word: &[u8]) {
        let word = Word::of_bytes(word);
        if std::mem::replace(&mut self.recent[word.0 as usize % RECENT], word) != word {
            self.words.push(word);
        }
    }

    /// In code, `-` and `.` are operators, and join nothing.
    fn add(&mut self, text: &str, joined: bool) {
        let bytes = text.as_bytes();
        let in_word = |byte: &u8| IN_IDENTIFIER[*byte as usize];
        let mut at = 0;
        while let Some(skipped) = bytes[at..].iter().position(in_word) {
            let start = at + skipped;
            let end_from = |from: usize| from + bytes[from..].iter().take_while(|byte| in_word(byte)).count();
            let first_end = end_from(start);
            at = first_end;
            while joined && matches!(&bytes[at..], [b'-' | b'.', next, ..] if in_word(next)) {
                at = end_from(at + 1);
            }
            let run = &bytes[start..at];
            if at == first_end && run.is_ascii() {
                self.push(run);
            } else {
                self.add_mixed(&text[start..at]);
            }
            if matches!((bytes[..start].last(), run), (Some(b'\\'), [b'n' | b't' | b'r', _, ..])) {
                self.add_mixed(&text[start + 1..at]);
            }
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
