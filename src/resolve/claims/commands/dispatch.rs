//! Code that picks what to do by comparing a word with its own literals, in any language and with no framework. The
//! words that pages give show which file that is.

use std::{cmp::Reverse, sync::Arc};

use itertools::Itertools;

use super::COMMAND_RULES;
use crate::{
    extract::{declarations::Declarations, usage},
    finding::Evidence,
    history::Commit,
    resolve::claims::{
        Engine,
        doc::{Doc, Subject},
        presence::Words,
    },
    tree::FileId,
};

/// No more files than this are read for one word, or for one set of words.
const MOST_FILES_READ: usize = 24;

pub struct Dispatch<'a> {
    engine: &'a Engine<'a>,
    file: FileId,
    /// How many of the words it has.
    pub known: usize,
}

/// Whether a word is a whole string, with or without a slash before it or arguments after it, or an arm of a shell's `case`.
pub fn spells(text: &str, word: &str) -> bool {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    usage::whole_words(text, word).any(|at| {
        let (before, after) = (text[..at].trim_end_matches('/'), &text[at + word.len()..]);
        let ends = after.starts_with(QUOTES) || [" <", " [", " \"", " '", "="].iter().any(|it| after.starts_with(it));
        // `"-o, --output"`
        let short = before.rsplit_once('-').filter(|it| it.1.len() < 4 && word.starts_with('-'));
        let before = short.map_or(before, |it| it.0);
        let start = before.trim_end_matches([' ', '\t']);
        before.ends_with(QUOTES) && ends || start.ends_with(['\n', '|']) && after.trim_start().starts_with([')', '|'])
    })
}

/// Code that was commented out handles nothing.
fn spells_in_code(path: &str, text: &str, word: &str) -> bool {
    spells(text, word) && usage::usage(path, text, word) > usage::Usage::None
}

fn sources<'w>(engine: &'w Engine, words: &'w Words, word: &'w str) -> impl Iterator<Item = FileId> + 'w {
    words.holders(word).filter(|&id| engine.is_own_code(id) && usage::is_source(engine.inventory.path(id)))
}

fn is_spelled_in(engine: &Engine, file: FileId, word: &str) -> bool {
    engine
        .inventory
        .tree
        .with_text(file, |text| spells_in_code(engine.inventory.path(file), text, word))
        .unwrap_or(true)
}

/// The source files that spell a word. Those that are past the number read count.
pub fn spellers<'w>(engine: &'w Engine, words: &'w Words, word: &'w str) -> impl Iterator<Item = FileId> + 'w {
    let all = sources(engine, words, word).enumerate();
    all.filter(move |&(place, id)| place >= MOST_FILES_READ || is_spelled_in(engine, id, word)).map(|(_, id)| id)
}

impl<'a> Dispatch<'a> {
    /// The file that spells at least `least` of these words, and half of them. A program's own script comes first.
    pub fn find(
        engine: &'a Engine<'a>,
        words: &Words,
        all: &[&str],
        least: usize,
        script: Option<FileId>,
    ) -> Option<Self> {
        let least = least.max(all.len().div_ceil(2));
        let read = |file: FileId| {
            let known = engine.inventory.tree.with_text(file, |text| all.iter().filter(|it| spells(text, it)).count());
            known.ok().filter(|known| *known >= least).map(|known| Self { engine, file, known })
        };
        script.and_then(read).or_else(|| {
            let held = all.iter().flat_map(|word| sources(engine, words, word)).counts();
            let files = held.into_iter().filter(|it| it.1 >= least).sorted_by_key(|&(id, count)| (Reverse(count), id));
            files.take(MOST_FILES_READ).filter_map(|(id, _)| read(id)).min_by_key(|it| Reverse(it.known))
        })
    }

    pub fn path(&self) -> &'a str {
        self.engine.inventory.path(self.file)
    }

    pub fn declared(&self) -> &'a Declarations {
        self.engine.declared().of_file(self.file)
    }

    pub fn has(&self, word: &str) -> bool {
        is_spelled_in(self.engine, self.file, word)
    }

    /// Whether its code has the word at all, as the key of a table of handlers.
    pub fn may_have(&self, word: &str) -> bool {
        let usage = self.engine.inventory.tree.with_text(self.file, |text| usage::usage(self.path(), text, word));
        usage.unwrap_or(usage::Usage::Code) == usage::Usage::Code
    }

    /// Whether it spells the word with other dashes, which a parser may take for the same.
    pub fn has_in_other_style(&self, word: &str) -> bool {
        let plain = |text: &str| text.replace(['-', '_'], "");
        self.engine.inventory.tree.with_text(self.file, |text| spells(&plain(text), &plain(word))).unwrap_or(false)
    }

    pub fn reads_arguments(&self) -> bool {
        self.engine.inventory.tree.with_text(self.file, |text| COMMAND_RULES.arguments.is_in(text)).unwrap_or(false)
    }

    /// Whether it turns away what it does not know, and so neither takes it for an argument nor passes it on.
    pub fn refuses(&self, word: &str) -> bool {
        let phrases = if word.starts_with('-') { &COMMAND_RULES.unknown_flag } else { &COMMAND_RULES.unknown_command };
        self.engine.inventory.tree.with_text(self.file, |text| phrases.is_in(text)).unwrap_or(false)
    }

    pub fn evidence(&self) -> Evidence {
        Evidence::new(format!("this file handles {} others that the docs give", self.known)).at(self.path(), None)
    }

    /// The commit that took a word out of it, unless another file has spelled the word since.
    pub fn loss(&self, words: &Words, doc: &Doc, subject: Subject, word: &str) -> Option<Arc<Commit>> {
        let (engine, versions) = (self.engine, self.engine.history.versions(self.path()));
        let written = (versions.count() > 1).then(|| doc.written(subject.text))?;
        let had_it = |text: Arc<str>| spells_in_code(self.path(), &text, word);
        let (_, commit) = versions.until(written, false, |index| versions.text(index).is_some_and(had_it))?;
        let mut spellers = spellers(engine, words, word).take(MOST_FILES_READ);
        (!spellers.any(|id| gained(engine, engine.inventory.path(id), word, commit))).then(|| commit.clone())
    }
}

/// Whether a file that spells a word did not yet do so just before a commit.
pub fn gained(engine: &Engine, path: &str, word: &str, commit: &Commit) -> bool {
    let step = engine.history.replacement(path, commit.age + 1);
    let then = step.map(|step| step.old.as_deref().and_then(|blob| engine.history.text(blob)));
    then.is_some_and(|text| !text.is_some_and(|it| spells(&it, word)))
}
