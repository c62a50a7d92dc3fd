//! The words of a passage as code would have them, so that "cached for an hour" meets `CACHE_TTL`.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::{
    extract::page::CLAIM_RULES,
    resolve::claims::{
        quantities::{Tokens, Unit, stems},
        spellings::stem,
    },
};

/// `rules/gather/values.yaml` explains the fields.
#[derive(Deserialize)]
pub struct Vocabulary {
    bounds: FxHashSet<String>,
    durations: Vec<String>,
    sizes: Vec<String>,
    shares: Vec<String>,
    glossary: FxHashMap<String, Vec<String>>,
    pub number_types: FxHashSet<String>,
    pub getters: FxHashSet<String>,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| load_rules!("gather/values"));

/// A part of a name that a page need not repeat.
pub fn is_filler(word: &str) -> bool {
    VOCABULARY.bounds.contains(word) || CLAIM_RULES.filler_words.contains(word) || Unit::of(word).is_some()
}

/// A word that says what kind of amount a name is, and not of what.
pub fn is_a_measure(word: &String) -> bool {
    [&VOCABULARY.durations, &VOCABULARY.sizes, &VOCABULARY.shares].iter().any(|it| it.contains(word))
}

/// The words that a unit makes needless: an amount of seconds is a timeout or an interval.
pub fn implied_by(unit: Option<Unit>) -> &'static [String] {
    match unit {
        Some(Unit::Seconds(_)) => &VOCABULARY.durations,
        Some(Unit::Size(_)) => &VOCABULARY.sizes,
        Some(Unit::Percent) => &VOCABULARY.shares,
        None => &[],
    }
}

/// A passage's words, each by its place. A character of Chinese takes half the room of a word.
pub struct Wording {
    places: Vec<usize>,
    words: Vec<(usize, String)>,
}

impl Wording {
    pub fn of(tokens: &Tokens) -> Self {
        let (mut places, mut words, mut place) = (Vec::new(), Vec::new(), 0);
        for (at, token) in tokens.iter().enumerate() {
            let own: Vec<String> = if token.is_word() { stems(token.text).collect() } else { Vec::new() };
            let roots = own
                .iter()
                .map(|it| stem(it).to_string())
                .filter(|it| !own.contains(it))
                .flat_map(|it| [format!("{it}e"), it]);
            let glossed = match token.is_word() {
                true => own.iter().filter_map(|it| VOCABULARY.glossary.get(it)).collect(),
                false => Vec::from_iter(tokens.word(at, |it| VOCABULARY.glossary.get(it)).map(|it| it.0)),
            };
            let all = own.iter().chain(glossed.into_iter().flatten()).cloned().chain(roots);
            words.extend(all.map(|word| (place, word)));
            places.push(place);
            place += if token.text.is_ascii() || token.is_word() { 2 } else { 1 };
        }
        Self { places, words }
    }

    /// Those within this many words of a token.
    pub fn around(&self, at: usize, reach: usize) -> impl Iterator<Item = &str> {
        let near = self.words.iter().filter(move |it| it.0.abs_diff(self.places[at]) <= reach * 2);
        near.map(|it| it.1.as_str())
    }
}
