//! How well each excerpt, and each file, matches the words of a passage, by BM25.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::terms::Term;
use crate::tree::FileId;

/// What the best file adds to each of its excerpts, as a share of the best excerpt's score.
const FILE_SHARE: f32 = 0.3;
/// What a word still counts once it has been shown, so that the next excerpt is about the others.
const SHOWN_WORD: f32 = 0.6;

pub struct Counts {
    /// Of the terms that some passage has.
    pub counts: FxHashMap<Term, f32>,
    pub length: usize,
}

/// For each term, in order, the excerpts or files that hold it, and what it adds to their score.
#[derive(Default)]
struct Postings(FxHashMap<Term, Vec<(u32, f32)>>);

impl Postings {
    /// Turns counts into scores. `pull` is how much the length of a text counts against it.
    fn weigh(&mut self, lengths: &[f32], pull: f32) {
        let average = (lengths.iter().sum::<f32>() / lengths.len() as f32).max(1.0);
        for holders in self.0.values_mut() {
            let rarity = (1.0 + lengths.len() as f32 / (holders.len() as f32 + 0.5)).ln();
            for (at, count) in holders {
                let damping = 1.2 * (1.0 - pull + pull * (lengths[*at as usize] / average).max(0.6));
                *count = rarity * 2.2 * *count / (*count + damping);
            }
        }
    }

    fn of(&self, term: Term) -> &[(u32, f32)] {
        self.0.get(&term).map_or(&[], Vec::as_slice)
    }

    fn scores(&self, query: &[(Term, f32)], count: usize) -> Vec<f32> {
        let mut scores = vec![0.0; count];
        for &(term, weight) in query {
            self.of(term).iter().for_each(|&(at, score)| scores[at as usize] += weight * score);
        }
        scores
    }
}

#[derive(Default)]
pub struct Words {
    in_excerpts: Postings,
    in_files: Postings,
    /// The excerpts of each file.
    files: Vec<Range<usize>>,
    weights: Vec<f32>,
}

impl Words {
    /// Each excerpt with its file and its weight. Those of one file come together.
    pub fn new<'a>(excerpts: impl Iterator<Item = (FileId, f32, &'a Counts)>) -> Self {
        let (mut words, mut lengths, mut previous) = (Self::default(), Vec::new(), None);
        for (at, (file, weight, Counts { counts, length })) in excerpts.enumerate() {
            if previous.replace(file) != Some(file) {
                words.files.push(at..at);
            }
            let file = words.files.len() - 1;
            words.files[file].end = at + 1;
            words.weights.push(weight);
            lengths.push(*length as f32);
            for (&term, &count) in counts {
                words.in_excerpts.0.entry(term).or_default().push((at as u32, count));
                let files = words.in_files.0.entry(term).or_default();
                match files.last_mut().filter(|it| it.0 == file as u32) {
                    Some(last) => last.1 += count,
                    None => files.push((file as u32, count)),
                }
            }
        }
        let of_files: Vec<f32> = words.files.iter().map(|all| lengths[all.clone()].iter().sum()).collect();
        words.in_excerpts.weigh(&lengths, 0.4);
        words.in_files.weigh(&of_files, 0.6);
        words
    }

    pub fn has(&self, term: Term) -> bool {
        !self.in_excerpts.of(term).is_empty()
    }
}

/// The score of every excerpt for one passage.
pub struct Scores<'a> {
    words: &'a Words,
    query: Vec<(Term, f32)>,
    by_words: Vec<f32>,
    /// The greatest of those.
    top: f32,
    /// The shares of `top` that each gets besides.
    favours: Vec<f32>,
    weights: Vec<f32>,
}

impl<'a> Scores<'a> {
    pub fn new(words: &'a Words, query: Vec<(Term, f32)>) -> Self {
        let count = words.weights.len();
        let by_words = words.in_excerpts.scores(&query, count);
        let of_files = words.in_files.scores(&query, words.files.len());
        let (mut favours, best_file) = (vec![0.0; count], greatest(&of_files));
        for (all, score) in words.files.iter().zip(of_files) {
            all.clone().filter(|&at| by_words[at] > 0.0).for_each(|at| favours[at] = FILE_SHARE * score / best_file);
        }
        Self { words, query, top: greatest(&by_words), by_words, favours, weights: words.weights.clone() }
    }

    pub fn favour(&mut self, all: impl Iterator<Item = u32>, share: f32) {
        all.for_each(|at| self.favours[at as usize] += share);
    }

    pub fn scale(&mut self, all: Range<u32>, factor: f32) {
        all.for_each(|at| self.weights[at as usize] *= factor);
    }

    pub fn of(&self, at: u32) -> f32 {
        (self.of_words(at) + self.favours[at as usize] * self.top) * self.weights[at as usize]
    }

    pub fn of_words(&self, at: u32) -> f32 {
        self.by_words[at as usize]
    }

    pub fn is_open(&self, at: u32) -> bool {
        self.weights[at as usize] > 0.0
    }

    /// The first of the best, unless none has a score.
    pub fn best(&self) -> Option<u32> {
        let scored = (0..self.weights.len() as u32).map(|at| (at, self.of(at)));
        scored.filter(|it| it.1 > 0.0).reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|it| it.0)
    }

    /// Notes that these are shown.
    pub fn take(&mut self, run: Range<u32>) {
        for (term, weight) in &mut self.query {
            let holders = self.words.in_excerpts.of(*term);
            if holders.get(holders.partition_point(|it| it.0 < run.start)).is_some_and(|it| it.0 < run.end) {
                let less = *weight * (1.0 - SHOWN_WORD);
                holders.iter().for_each(|&(at, score)| self.by_words[at as usize] -= less * score);
                *weight -= less;
            }
        }
        self.top = greatest(&self.by_words);
        self.scale(run, 0.0);
    }
}

fn greatest(scores: &[f32]) -> f32 {
    scores.iter().copied().fold(1.0, f32::max)
}
