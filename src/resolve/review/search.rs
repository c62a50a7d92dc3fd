//! Ties passages to excerpts of code: by the names in them, and by their words.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Passage,
    code::{Code, Excerpt},
    passages::{self, Clues},
    scores::{Counts, Scores, Words},
    terms::{self, Term},
};
use crate::{
    extract::declarations::Kind,
    inventory::Inventory,
    paths::{self, Suffixes},
    role::{Format, Role, Zone},
    tree::{File, FileId},
};

const SHOWN: usize = 3;
const SHOWN_LINES: usize = 60;
/// The share of an excerpt's score from which the one beside it is shown with it.
const RELATED: f32 = 0.15;
/// A name with more definitions or files than this points to none of them.
const MOST_NAMESAKES: usize = 4;
/// A file that is larger, or has a longer line, was not written by hand.
const MOST_BYTES: usize = 400_000;
const LONGEST_LINE: usize = 2000;
/// The weight of a word of the heading or the lead, and of a passage nearby, against one of the passage.
const CONTEXT: f32 = 0.3;
const NEARBY: f32 = 0.1;
/// An excerpt with less than this share of the best one's score is shown, but a confirmation does not rest on it.
const CLOSE: f32 = 0.75;

pub struct Tie<'a> {
    /// The best first.
    pub shown: Vec<Excerpt<'a>>,
    /// What a confirmation rests on: the definitions that the passage names, or else its closest excerpts.
    pub basis: Vec<Excerpt<'a>>,
    pub is_by_name: bool,
    pub score: f32,
}

pub struct Index<'a> {
    inventory: &'a Inventory,
    excerpts: Vec<Excerpt<'a>>,
    words: Words,
    by_name: FxHashMap<&'a str, Vec<u32>>,
    by_file: FxHashMap<FileId, Range<u32>>,
    paths: Suffixes<&'a str>,
    /// By page and `Passage::index`.
    clues: FxHashMap<(FileId, usize), Clues>,
}

impl<'a> Index<'a> {
    pub fn new(inventory: &'a Inventory, code: &Code<'a>, passages: &[&Passage]) -> Self {
        let pages: FxHashSet<FileId> = passages.iter().map(|it| it.file).collect();
        let of_page = |file| passages::clues(inventory, file).into_iter().map(move |(index, it)| ((file, index), it));
        let clues: FxHashMap<_, _> = pages.into_par_iter().flat_map_iter(of_page).collect();
        let asked: FxHashSet<Term> =
            passages.iter().flat_map(|it| query(it, &clues[&(it.file, it.index)]).into_keys()).collect();
        let files: Vec<(FileId, &File)> = inventory.tree.iter().filter(|(_, file)| is_searched(file)).collect();
        let read = |&(id, file): &(FileId, &File)| {
            let counted = |text: &str| {
                let lines: Vec<&str> = text.lines().collect();
                if text.len() > MOST_BYTES || lines.iter().any(|it| it.len() > LONGEST_LINE) {
                    return Vec::new();
                }
                code.excerpts(id, text).into_iter().map(|it| count(it, &file.path, &lines, &asked)).collect()
            };
            inventory.tree.with_text(id, counted).unwrap_or_default()
        };
        let counted: Vec<(Excerpt, Counts)> = files.par_iter().flat_map_iter(read).collect();
        let words = Words::new(counted.iter().map(|(it, counts)| (it.file, weight(inventory, it), counts)));
        let mut index = Self {
            inventory,
            excerpts: Vec::new(),
            words,
            by_name: FxHashMap::default(),
            by_file: FxHashMap::default(),
            paths: Suffixes::new(files.iter().map(|(_, file)| file.path.as_str())),
            clues,
        };
        for ((excerpt, _), at) in counted.into_iter().zip(0..) {
            if let Some(definition) = excerpt.definition.filter(|_| !inventory.tree[excerpt.file].zone.is_test()) {
                index.by_name.entry(&definition.name).or_default().push(at);
            }
            index.by_file.entry(excerpt.file).or_insert(at..at).end = at + 1;
            index.excerpts.push(excerpt);
        }
        index
    }

    pub fn tie(&self, passage: &Passage) -> Tie<'a> {
        let clues = &self.clues[&(passage.file, passage.index)];
        let mut query = Vec::from_iter(query(passage, clues));
        // The words of other passages alone tie it to nothing.
        if !query.iter().any(|&(term, weight)| weight > NEARBY && self.words.has(term)) {
            query.clear();
        }
        let (named, in_files) = (self.definitions_named(&clues.names), self.files_named(&clues.names));
        let mut scores = Scores::new(&self.words, query);
        scores.favour(named.iter().copied(), 0.5);
        scores.favour(in_files.iter().copied(), 0.3);
        let folder = paths::parent(self.inventory.path(passage.file));
        // A folder's page is about that folder.
        let is_below = |file: FileId| !folder.is_empty() && paths::below(self.inventory.path(file), folder).is_some();
        self.by_file.iter().filter(|it| is_below(*it.0)).for_each(|(_, all)| scores.scale(all.clone(), 1.2));
        let mut best_of_files = Vec::from_iter(in_files.iter().copied());
        best_of_files.sort_unstable_by(|&a, &b| scores.of(b).total_cmp(&scores.of(a)).then(a.cmp(&b)));
        best_of_files.truncate(SHOWN);
        let (mut picked, mut shown): (Vec<(u32, f32)>, Vec<Excerpt>) = Default::default();
        while shown.len() < SHOWN
            && let Some(at) = scores.best()
        {
            let (run, file) = (self.around(at, &scores), self.excerpt(at).file);
            picked.push((at, scores.of(at)));
            let lines = self.excerpt(run.start).lines.start..self.excerpt(run.end - 1).lines.end;
            shown.push(Excerpt { lines, ..self.excerpt(at).clone() });
            scores.take(run);
            if shown.iter().filter(|it| it.file == file).count() == SHOWN - 1 {
                scores.scale(self.by_file[&file].clone(), 0.0);
            }
        }
        let score = picked.first().map_or(0.0, |it| it.1);
        let basis: Vec<u32> = match (named.is_empty(), in_files.is_empty()) {
            (false, _) => named.iter().copied().collect(),
            (true, false) => best_of_files,
            (true, true) => picked.iter().filter(|it| it.1 >= CLOSE * score).map(|it| it.0).collect(),
        };
        Tie {
            shown,
            basis: basis.into_iter().map(|at| self.excerpt(at).clone()).collect(),
            is_by_name: !named.is_empty() || !in_files.is_empty(),
            score,
        }
    }

    /// An excerpt with those beside it that are of the same definition or share words with the passage too.
    fn around(&self, seed: u32, scores: &Scores) -> Range<u32> {
        let (Excerpt { file, definition, .. }, mut run) = (self.excerpt(seed), seed..seed + 1);
        loop {
            let (first, last) = (&self.excerpt(run.start).lines, &self.excerpt(run.end - 1).lines);
            let belongs = |&at: &u32| {
                let next = self.excerpt(at);
                let is_part = definition.zip(next.definition).is_some_and(|(a, b)| std::ptr::eq(a, b));
                (is_part || scores.of_words(at) >= RELATED * scores.of_words(seed).max(1.0))
                    && scores.is_open(at)
                    && last.end.max(next.lines.end) - first.start.min(next.lines.start) <= SHOWN_LINES
            };
            let beside = run.start.checked_sub(1).into_iter().chain([run.end]);
            let beside = beside.filter(|at| self.by_file[file].contains(at)).filter(belongs);
            let Some(next) = beside.max_by(|&a, &b| scores.of(a).total_cmp(&scores.of(b))) else { return run };
            run = run.start.min(next)..run.end.max(next + 1);
        }
    }

    fn excerpt(&self, at: u32) -> &Excerpt<'a> {
        &self.excerpts[at as usize]
    }

    fn definitions_named(&self, names: &[String]) -> FxHashSet<u32> {
        let mut named = FxHashSet::default();
        for name in names {
            let mut parts = name.rsplit(['.', ':']).filter(|it| !it.is_empty());
            let (last, owner) = (parts.next().unwrap_or_default(), parts.next());
            let Some(all) = self.by_name.get(name.as_str()).or_else(|| self.by_name.get(last)) else { continue };
            let is_its_own = |at: &u32| {
                let Excerpt { file, definition, .. } = self.excerpt(*at);
                let stem = paths::stem(self.inventory.path(*file));
                let is_owner = |owner: &str| stem == owner || definition.is_some_and(|it| it.owner.ends_with(owner));
                owner.is_none_or(is_owner) || definition.is_some_and(|it| it.name == name)
            };
            let own: Vec<u32> = all.iter().copied().filter(is_its_own).collect();
            let distinct: FxHashSet<_> =
                own.iter().map(|&at| self.excerpt(at).definition.map(std::ptr::from_ref)).collect();
            if distinct.len() <= MOST_NAMESAKES {
                named.extend(own);
            }
        }
        named
    }

    /// The excerpts of the files that it names, and of those that define a type which it names.
    fn files_named(&self, names: &[String]) -> FxHashSet<u32> {
        let mut files = Vec::new();
        for name in names {
            let by_path = self.paths.ending(name).iter().filter_map(|path| self.inventory.tree.file_id(path));
            let defined = self.by_name.get(name.as_str()).into_iter().flatten().map(|&at| self.excerpt(at));
            let types = defined.filter(|it| it.definition.is_some_and(|it| it.kind == Kind::Type)).map(|it| it.file);
            let found: FxHashSet<FileId> = by_path.chain(types).collect();
            if found.len() <= MOST_NAMESAKES {
                files.extend(found);
            }
        }
        files.iter().filter_map(|file| self.by_file.get(file)).cloned().flatten().collect()
    }
}

/// What the project runs tells more than its tests and data do.
fn weight(inventory: &Inventory, Excerpt { file, definition, .. }: &Excerpt) -> f32 {
    let file = &inventory.tree[*file];
    let is_data =
        matches!(paths::extension(&file.path), "json" | "xml" | "txt" | "css" | "scss" | "html" | "xcstrings");
    match definition.map(|it| it.kind) {
        _ if !matches!(file.zone, Zone::Own | Zone::Template) => 0.3,
        Some(Kind::Function | Kind::Task | Kind::Service) => 1.0,
        None if is_data => 0.6,
        _ => 0.85,
    }
}

/// The names of its file and its definition are words of an excerpt too.
fn count<'a>(excerpt: Excerpt<'a>, path: &str, lines: &[&str], asked: &FxHashSet<Term>) -> (Excerpt<'a>, Counts) {
    let (mut counts, mut length) = (FxHashMap::default(), 0);
    let name = excerpt.definition.map_or("", |it| it.name.as_str());
    let titles = [(paths::parent(path), 0.5), (paths::name(path), 1.5), (name, 1.5)];
    for (text, weight) in lines[excerpt.lines.clone()].iter().map(|line| (*line, 1.0)).chain(titles) {
        terms::each(text, |term| {
            length += 1;
            if asked.contains(&term) {
                *counts.entry(term).or_default() += weight;
            }
        });
    }
    (excerpt, Counts { counts, length })
}

fn query(passage: &Passage, clues: &Clues) -> FxHashMap<Term, f32> {
    let weighed = |text: &str, weight: f32| terms::set(text).into_iter().map(move |term| (term, weight));
    let around = weighed(&clues.nearby, NEARBY).chain(weighed(&clues.context, CONTEXT));
    around.chain(weighed(&passage.text, 1.0)).collect()
}

fn is_searched(file: &File) -> bool {
    let name = paths::name(&file.path);
    let is_private = (file.role == Role::AgentConfig || name.starts_with(".env")) && !file.tracked;
    matches!(file.format, Format::Code | Format::Text)
        && !matches!(file.zone, Zone::Vendored | Zone::TestData)
        && !(file.outside || is_private || name.starts_with("LICENSE") || name.ends_with(".ipynb"))
        && file.size <= MOST_BYTES as u64
}
