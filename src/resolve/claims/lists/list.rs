//! A list, in one shape for every way to write it.

use std::ops::Range;

use compact_str::CompactString;

use super::tokens::{Class, Token};
use crate::{extract::page::CLAIM_RULES, paths, text::letters};

pub type Key = CompactString;

/// More plain words than this are a phrase, and no name.
pub const MOST_WORDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The items of a list, a table's column, or headings side by side.
    Items,
    /// All that a section lists, under several headings or labels.
    Section,
    Diagram,
    Code,
    /// An enumeration that the words before it introduce.
    Sentence,
    /// One that opens its sentence, which goes on to say something of just these.
    Subjects,
}

#[derive(Clone)]
pub struct Entry {
    pub range: Range<u32>,
    pub passage: u32,
    /// The letters of each name that it may mean, the likeliest first.
    pub keys: Vec<Key>,
    pub is_marked: bool,
}

pub struct List {
    pub shape: Shape,
    pub entries: Vec<Entry>,
    /// The passages that it is made of, and the one that leads to it.
    pub passages: Vec<u32>,
    /// The words that introduce it, as `tokens::spaced` gives them.
    pub intro: String,
    /// The folder that its entries' paths share, or that a diagram puts them in.
    pub folder: String,
    /// It says that there are more.
    pub is_open: bool,
}

/// Code up to its arguments, value or comment.
fn head(code: &str) -> &str {
    const ENDS: [&str; 11] = ["(", "=", "<", "[", "{", "#", "（", ": ", " //", "  ", "\n"];
    let bytes = code.as_bytes();
    // A sign that opens the code ends nothing.
    let is_end = |&at: &usize| {
        !bytes[at].is_ascii_alphanumeric()
            && ENDS.iter().any(|it| bytes[at..].starts_with(it.as_bytes()) && !code.starts_with(it))
    };
    code[..(0..code.len()).find(is_end).unwrap_or(code.len())].trim_end_matches([' ', '\r', ',', ';', '"', '\''])
}

impl Entry {
    pub fn marked(token: &Token, passage: u32) -> Self {
        let mut keys = vec![letters(token.text)];
        // The name is one of the first words of a call, a command or a definition.
        let head = head(token.text);
        let words = head.split_whitespace().enumerate().take_while(|(index, it)| *index == 0 || !it.starts_with('-'));
        let words: Vec<&str> = words.map(|(_, word)| word).take(MOST_WORDS + 2).collect();
        keys.push(letters(head));
        if token.is_code || words.len() <= MOST_WORDS {
            keys.extend(words.iter().rev().map(|word| letters(word)));
        }
        // `Color.RED` and `Color::Red`.
        if let [word] = words[..]
            && !word.contains('/')
            && !crate::extract::page::words::has_file_extension(word)
        {
            keys.extend(word.rsplit(['.', ':']).next().map(letters));
        }
        Self::new(token.range(), passage, keys, true)
    }

    /// Of plain words, any of whose first or last few may be the name.
    pub fn plain(words: &[Token], passage: u32, from_start: bool, from_end: bool) -> Self {
        let key =
            |words: &[Token]| words.iter().flat_map(|it| it.text.split('\'').next()).map(letters).collect::<Key>();
        let lengths = || (1..=words.len()).rev();
        let starts = lengths().filter(|_| from_start).map(|length| key(&words[..length]));
        let ends = lengths().filter(|_| from_end).map(|length| key(&words[words.len() - length..]));
        let shown = match (from_start, from_end) {
            (true, false) => &words[..1],
            (false, true) => &words[words.len() - 1..],
            _ => words,
        };
        let range = shown[0].start..shown[shown.len() - 1].range().end;
        Self::new(range, passage, starts.chain(ends).collect(), false)
    }

    /// The name that opens an item, a cell or a heading.
    pub fn leading(tokens: &[Token], passage: u32) -> Option<Self> {
        let is_number = |it: &Token| it.class == Class::Word && it.text.chars().all(|c| c.is_ascii_digit() || c == '.');
        let first = tokens.iter().position(|it| it.is_name() && !is_number(it))?;
        let words = tokens[first..].iter().take_while(|it| it.class == Class::Word).count();
        match words {
            // "Food & Drink" is one name.
            1..=MOST_WORDS if tokens.len() == first + words + 2 && tokens[first + words].text == "&" => {
                Some(Self::plain(&tokens[first..], passage, true, true))
            }
            0 => Some(Self::marked(&tokens[first], passage)),
            1..=MOST_WORDS => Some(Self::plain(&tokens[first..first + words], passage, true, true)),
            _ => Some(Self::plain(&tokens[first..first + MOST_WORDS], passage, true, false)),
        }
    }

    pub fn new(range: Range<u32>, passage: u32, all: Vec<Key>, is_marked: bool) -> Self {
        let mut keys: Vec<Key> = Vec::new();
        for key in all {
            if !key.is_empty() && !keys.contains(&key) {
                keys.push(key);
            }
        }
        Self { range, passage, keys, is_marked }
    }

    /// As a finding quotes it.
    pub fn name<'t>(&self, page: &'t str) -> &'t str {
        head(self.text(page))
    }

    pub fn text<'t>(&self, page: &'t str) -> &'t str {
        &page[self.range.start as usize..self.range.end as usize]
    }
}

impl List {
    pub fn new(shape: Shape, entries: Vec<Entry>, passages: Vec<u32>, intro: String, page: &str) -> Self {
        let is_rest = |entry: &Entry| {
            let text = entry.text(page).trim().to_lowercase();
            let stands_for_more = text.starts_with("...") || text.starts_with('…') || text.ends_with('等');
            stands_for_more || CLAIM_RULES.list_endings.contains(text.trim_end_matches('.'))
        };
        let is_open = entries.iter().any(is_rest);
        let mut list = Self { shape, entries, passages, intro, folder: String::new(), is_open };
        list.read_paths(page);
        list
    }

    /// Entries that are paths below one folder stand for that folder's children.
    fn read_paths(&mut self, page: &str) {
        let path = |entry: &Entry| entry.text(page).trim_start_matches("./").trim_matches('/');
        let all: Vec<&str> = self.entries.iter().map(path).collect();
        let Some(first) = all.first().filter(|_| all.iter().any(|it| it.contains('/'))) else { return };
        let is_shared = |folder: &&str| all.iter().all(|it| it != folder && paths::below(it, folder).is_some());
        let folder = paths::ancestors(first).find(is_shared).filter(|_| all.len() > 1).unwrap_or_default();
        let split = |path| paths::below(path, folder).map(|it| it.split_once('/').unwrap_or((it, "")));
        let parts: Vec<(&str, &str)> = all.iter().filter_map(|it| split(it)).collect();
        // `a/SKILL.md` and `b/SKILL.md` list folders. `a/x.py` and `b/y.py` do not, unless a diagram draws them.
        let lists_folders = self.shape == Shape::Diagram || parts.iter().all(|it| it.1 == parts[0].1);
        for (entry, (child, rest)) in self.entries.iter_mut().zip(parts) {
            if entry.is_marked && !child.contains(' ') && (rest.is_empty() || lists_folders) {
                entry.keys = vec![letters(child)];
            }
        }
        self.folder = folder.into();
    }

    /// Of lists in page order, up to this many on each side of its place.
    pub fn nearest<'l>(&self, lists: &'l [Self], reach: usize) -> &'l [Self] {
        let place = lists.partition_point(|it| it.range().start < self.range().start);
        &lists[place.saturating_sub(reach)..lists.len().min(place + reach)]
    }

    /// Whether the words that introduce it say that it has every member.
    pub fn is_called_complete(&self) -> bool {
        CLAIM_RULES.phrases.complete.is_in(&self.intro) && !CLAIM_RULES.phrases.referral.is_in(&self.intro)
    }

    pub fn is_marked(&self) -> bool {
        self.entries.iter().filter(|it| it.is_marked).count() * 2 > self.entries.len()
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.entries.iter().flat_map(|entry| &entry.keys)
    }

    pub fn range(&self) -> Range<u32> {
        self.entries[0].range.start..self.entries[self.entries.len() - 1].range.end
    }
}
