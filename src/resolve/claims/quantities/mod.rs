//! What values and counts share: a passage's tokens, literals with their units, and when a number was written.

mod edits;
mod literal;
mod tokens;

use std::{
    collections::BTreeMap,
    sync::{LazyLock, OnceLock},
};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

pub use self::{
    edits::{Edit, Numeral, Source, leading_number},
    literal::{Literal, Unit, number},
    tokens::{Token, Tokens},
};
use super::{
    doc::{Doc, Subject},
    versions::implied::{Floor, Need},
};
use crate::{
    extract::{declarations::Kind, page::Passage, usage},
    history::Commit,
    statement::{Change, Stood},
    text,
};

type Words = FxHashSet<String>;

/// `rules/quantities.yaml` explains the fields.
#[derive(Deserialize)]
pub struct Vocabulary {
    times: FxHashMap<String, f64>,
    sizes: FxHashMap<String, i32>,
    pub truths: FxHashMap<String, bool>,
    pub blanks: Words,
    pub default_words: Words,
    pub joining_words: Words,
    pub setting_words: Words,
    pub settings_words: Words,
    pub wrappers: Words,
    pub port_words: Words,
    pub local_hosts: Words,
    pub number_words: FxHashMap<String, u32>,
    pub measure_words: Words,
    pub nouns: FxHashMap<String, String>,
    pub synonyms: FxHashMap<String, Vec<String>>,
    pub kinds: FxHashMap<String, Vec<Kind>>,
    pub file_nouns: Words,
    pub member_nouns: Words,
    pub support_files: Words,
    pub measures: Words,
    pub stop_words: Words,
    pub limiting_words: Words,
    pub floor_words: Words,
    pub rough_words: Words,
    pub total_words: Words,
    pub version_files: Words,
    pub own_version_words: Words,
    pub current_words: Words,
    pub floors: Vec<Floor>,
    pub needs: Vec<Need>,
    pub licences: BTreeMap<String, String>,
    pub licence_words: Words,
}

pub static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| load_rules!("quantities"));

/// An English word in lower case, less the ending of its plural.
pub fn singular(word: &str) -> String {
    let cut = |count: usize| &word[..word.len() - count];
    match word {
        _ if word.len() < 4 || ["ss", "us", "is"].iter().any(|it| word.ends_with(it)) => word.into(),
        _ if word.ends_with("ies") => format!("{}y", cut(3)),
        _ if ["sses", "xes", "ches", "shes", "tuses"].iter().any(|it| word.ends_with(it)) => cut(2).into(),
        _ => word.strip_suffix('s').unwrap_or(word).into(),
    }
}

/// The words of a name, each in the singular.
pub fn stems(name: &str) -> impl Iterator<Item = String> + use<> {
    text::name_words(name).map(|word| singular(&word))
}

/// The passages in which a page speaks of this project as it is today, by their index.
pub fn passages<'a>(doc: &'a Doc<'a>) -> impl Iterator<Item = (u32, &'a Passage)> {
    let all = if doc.kind.is_checked() && doc.is_in_project() { &doc.page.passages[..] } else { &[] };
    (0..).zip(all).filter(|(index, _)| doc.kind_at(*index).is_checked())
}

/// A number or other literal on a page. As any page may hold a `5`, it is followed through time with a word beside it.
pub struct Figure<'a> {
    pub doc: &'a Doc<'a>,
    pub subject: Subject<'a>,
    beside: &'a str,
    written: OnceLock<Option<u64>>,
}

/// Whether `stem` is among the `stems` of a name.
pub fn has_stem(name: &str, stem: &str) -> bool {
    // The first test is the cheap one. A plural may spell the last letter otherwise.
    let start = &stem[..stem.floor_char_boundary(stem.len().saturating_sub(1))];
    name.to_lowercase().contains(start) && stems(name).any(|it| it == stem)
}

impl<'a> Figure<'a> {
    pub fn new(doc: &'a Doc<'a>, subject: Subject<'a>, beside: &'a str) -> Self {
        Self { doc, subject, beside, written: OnceLock::new() }
    }

    /// The age of the commit since which the page has said it.
    pub fn written(&self) -> Option<u64> {
        let Self { doc, subject, beside, .. } = *self;
        let find = || {
            if !doc.file.tracked {
                return doc.written(subject.text);
            }
            let beside = if doc.lines().get(subject.line).contains(beside) { beside } else { "" };
            let says_it = |version: &str| {
                usage::whole_words(version, subject.text).any(|at| {
                    let start = version[..at].rfind('\n').map_or(0, |it| it + 1);
                    version[start..].lines().next().is_some_and(|line| line.contains(beside))
                })
            };
            doc.versions().since(says_it).map(|index| doc.versions().age(index))
        };
        *self.written.get_or_init(find)
    }

    /// Whether its line had another number in its place before, which shows that it is meant to be today's.
    pub fn was_kept_up(&self) -> bool {
        let (doc, line) = (self.doc, self.doc.lines().get(self.subject.line));
        let Some(age) = self.written().filter(|_| doc.file.tracked && line.contains(char::is_alphabetic)) else {
            return false;
        };
        let earlier = doc.versions().text(doc.versions().index_at(age.saturating_add(1))).unwrap_or_default();
        let is_its_past = |old: &str| edits::is_alike(old, line) && !doc.text().contains(old);
        earlier.lines().filter(|it| it.len().abs_diff(line.len()) < 8).any(is_its_past)
    }

    /// How it stood on the page just before a commit.
    pub fn change(&self, commit: &Commit) -> Change {
        let change = self.doc.change(commit, self.subject);
        let is_later = change.stood == Stood::Subject && self.written().is_some_and(|age| age <= commit.age);
        Change { stood: if is_later { Stood::NotYet } else { change.stood }, ..change }
    }
}
