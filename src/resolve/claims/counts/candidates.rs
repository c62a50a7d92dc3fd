//! The sets that a count may be of: those that the page names beside it, and those that go by its noun.

use std::{
    cmp::Reverse,
    sync::{Arc, Mutex},
};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LEAST_SURE, stated::Count};
use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind},
        page::{Claim, Kind as Said, PassageKind},
    },
    lock::memoized,
    paths,
    resolve::claims::{
        Engine,
        doc::Doc,
        places::only,
        quantities::{Tokens, WORDS, has_stem, stems},
        sets::{self, Depth, Listing, Set, Timeline},
    },
    role::{self, Zone},
    statement::Scope,
    tree::FileId,
};

/// A name within this many tokens of a count is what the count is of.
const BESIDE: usize = 4;
/// With more folders or sets of one noun, one of them has any small size by chance.
const MOST_NAMESAKES: usize = 12;

/// How a page points to a set. An earlier one here is surer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    /// Its name stands next to the count.
    Beside,
    /// The passage, its lead or its heading names it.
    Named,
    Noun,
    /// The noun is in the names of its files, or in the code ahead of its series.
    Guess,
}

pub struct Candidate<'a> {
    pub set: Set<'a>,
    pub tie: Tie,
    /// The noun is the set's own: in its name, or the word for its kind.
    pub agrees: bool,
}

pub struct Index<'a> {
    pub engine: &'a Engine<'a>,
    sizes: Mutex<FxHashMap<Set<'a>, usize>>,
    timelines: Mutex<FxHashMap<Set<'a>, Arc<Timeline<'a>>>>,
    /// By a word of their label.
    series: Mutex<FxHashMap<String, Vec<Set<'a>>>>,
    /// The files that declare any of a kind.
    files: FxHashMap<Kind, Vec<&'a str>>,
    /// By the last word of their name.
    folders: FxHashMap<String, Vec<&'a str>>,
    /// By each word of their name.
    lists: FxHashMap<String, Vec<Set<'a>>>,
}

/// The sets of members that a file declares.
fn member_sets<'a>(file: &'a str, declared: &'a Declarations) -> Vec<Set<'a>> {
    let is_on_top = |it: &Declaration| it.parent.is_none_or(|at| declared.all[at as usize].kind != Kind::Member);
    let members = declared.all.iter().filter(|it| matches!(it.kind, Kind::Member | Kind::Column) && is_on_top(it));
    let holders = members.filter_map(|it| Some((it.kind, sets::holder(declared, it)?))).unique();
    holders.map(|(kind, holder)| Set::Declared { place: file, kind, holder: Some(holder) }).collect()
}

/// The name of the enum, the list or the type whose members a set is.
pub fn owner<'s>(set: &'s Set) -> Option<&'s str> {
    match set {
        Set::Declared { kind: Kind::Service, .. } => None,
        Set::Declared { holder, .. } => holder.as_deref()?.rsplit('.').next(),
        Set::Series(_, series) => Some(&series.label),
        Set::Folder(..) => None,
    }
}

impl<'a> Index<'a> {
    pub fn new(engine: &'a Engine<'a>) -> Self {
        let (folders, lists, files, sizes, timelines, series) = Default::default();
        let mut index = Self { engine, sizes, timelines, series, files, folders, lists };
        for (id, file) in engine.inventory.tree.files_below("") {
            let kinds: FxHashSet<Kind> = engine.declared().of_file(id).all.iter().map(|it| it.kind).collect();
            kinds.into_iter().for_each(|kind| index.files.entry(kind).or_default().push(&file.path));
        }
        let mut folders: Vec<&str> = engine.inventory.tree.folders().collect();
        folders.sort_unstable();
        for folder in folders.into_iter().filter(|it| role::zone_of(&format!("{it}/x")) > Zone::TestData) {
            stems(paths::name(folder))
                .last()
                .into_iter()
                .for_each(|word| index.folders.entry(word).or_default().push(folder));
        }
        for (file, declared) in engine.declared().own_files() {
            for set in member_sets(engine.inventory.path(file), declared) {
                let Some(owner) = owner(&set).filter(|_| set.kind() == Some(Kind::Member)) else { continue };
                stems(owner).for_each(|word| index.lists.entry(word).or_default().push(set.clone()));
            }
        }
        index
    }

    pub fn size(&self, set: &Set<'a>) -> usize {
        memoized(&self.sizes, set, || set.size(self.engine))
    }

    pub fn timeline(&self, set: &Set<'a>) -> Arc<Timeline<'a>> {
        memoized(&self.timelines, set, || Arc::new(Timeline::new(self.engine, set)))
    }

    /// The series that go by a noun, in the files whose names and declarations have it most.
    fn series_of(&self, noun: &String) -> Vec<Set<'a>> {
        memoized(&self.series, noun, || {
            let has_noun = |name: &str| has_stem(name, noun);
            let rank = |(file, declared): (FileId, &Declarations)| {
                let names = declared.all.iter().filter(|it| it.kind != Kind::Import && has_noun(&it.name)).count();
                let is_named = has_noun(paths::stem(self.engine.inventory.path(file)));
                (names > 0 || is_named).then_some((Reverse(names + usize::from(is_named) * 3), file))
            };
            let files = self.engine.declared().own_files().filter_map(rank).k_smallest(MOST_NAMESAKES * 2);
            let all = files.flat_map(|(_, file)| sets::series_in(self.engine, file));
            let all = all.filter(|it| owner(it).is_some_and(has_noun));
            all.sorted_by_key(|it| Reverse(it.size(self.engine))).take(MOST_NAMESAKES).collect()
        })
    }

    /// The file or folder that a written path means.
    fn place(&self, doc: &Doc, base: &str, written: &str) -> Option<&'a str> {
        let written = written.split('*').next()?;
        let path = paths::join(base.trim_end_matches('/'), written).filter(|it| !it.is_empty())?;
        let exactly = |path: String| self.engine.places.ending(&path).find(|it| *it == path);
        let below_top = || path.split_once('/').filter(|_| !base.is_empty()).and_then(|it| exactly(it.1.into()));
        let near = paths::join(doc.folder, &path).and_then(exactly);
        near.or_else(|| exactly(path.clone())).or_else(|| only(self.engine.places.ending(&path))).or_else(below_top)
    }

    fn in_folder(&self, folder: &'a str, count: &Count, tie: Tie, all: &mut Vec<Candidate<'a>>) {
        let is_its_noun = stems(paths::name(folder)).any(|word| count.nouns().any(|it| it == word));
        let agrees = is_its_noun || count.noun.is_empty() || WORDS.file_nouns.contains(&count.noun);
        let mut extensions: FxHashMap<&str, usize> = FxHashMap::default();
        for (_, file) in self.engine.inventory.tree.files_below(folder) {
            *extensions.entry(paths::extension(&file.path)).or_default() += 1;
        }
        let usual = extensions.into_iter().max_by_key(|&(name, count)| (count, name)).map(|it| it.0.to_lowercase());
        let words =
            [String::new(), count.noun.clone()].into_iter().chain(usual).chain(count.qualifiers.iter().cloned());
        // Tests are counted by the case, unless the page says files.
        for word in words.filter(|_| count.noun != "test") {
            for depth in [Depth::Files, Depth::Folders, Depth::Both, Depth::AllFiles] {
                let agrees = agrees || !word.is_empty() && word == count.noun;
                let listings = [true, false].map(|is_strict| Listing { depth, is_strict, word: word.clone() });
                all.extend(listings.map(|listing| Candidate { set: Set::Folder(folder, listing), tie, agrees }));
            }
        }
        self.of_kind(folder, count, tie, all);
    }

    fn of_kind(&self, place: &'a str, count: &Count, tie: Tie, all: &mut Vec<Candidate<'a>>) {
        for &kind in WORDS.kinds.get(&count.noun).into_iter().flatten() {
            let owner = match (kind, count.noun.as_str()) {
                (Kind::Function | Kind::Type | Kind::Variable | Kind::Assignment | Kind::Option | Kind::Task, _)
                    if tie == Tie::Noun =>
                {
                    continue;
                }
                (Kind::Service, "job") => Some("ci"),
                (Kind::Service, "crate" | "package") => Some("workspace"),
                (Kind::Service, _) => Some("compose"),
                _ => None,
            };
            all.push(Candidate {
                set: Set::Declared { place, kind, holder: owner.map(Into::into) },
                tie,
                agrees: true,
            });
        }
    }

    fn of_claim(&self, doc: &Doc, claim: &Claim, count: &Count, tie: Tie, all: &mut Vec<Candidate<'a>>) {
        let (inventory, declared) = (self.engine.inventory, self.engine.declared());
        let has_noun = |name: &str| stems(name).any(|word| count.nouns().any(|it| it == word));
        let base = match &claim.kind {
            Said::Path { base, .. } => base.as_str(),
            Said::Name { .. } => "",
            _ => return,
        };
        if let Some(place) = self.place(doc, base, &claim.text) {
            let Some(file) = inventory.tree.file_id(place) else { return self.in_folder(place, count, tie, all) };
            for set in member_sets(place, declared.of_file(file)) {
                let agrees = owner(&set).is_some_and(has_noun);
                all.push(Candidate { set, tie: Tie::Named, agrees });
            }
            let series = sets::series_in(self.engine, file).into_iter().filter(|it| owner(it).is_some_and(has_noun));
            all.extend(series.map(|set| Candidate { set, tie: Tie::Noun, agrees: true }));
            return self.of_kind(place, count, tie, all);
        }
        let owners = declared
            .named(&claim.text)
            .filter(|it| it.is_own && matches!(it.kind, Kind::Type | Kind::Constant | Kind::Table | Kind::Field));
        for item in owners.take(MOST_NAMESAKES) {
            let (file, owner) = (inventory.path(item.file), item.declaration.name.as_str());
            let kinds: &[Kind] = match count.noun.as_str() {
                "method" | "function" => &[Kind::Function],
                "field" | "column" | "property" => &[Kind::Field, Kind::Column, Kind::Member],
                _ => &[Kind::Member],
            };
            let agrees = has_noun(owner) || WORDS.member_nouns.contains(&count.noun);
            let tie = if item.is_open { Tie::Named } else { tie };
            let holder: compact_str::CompactString =
                if item.kind == Kind::Table { owner.into() } else { item.full_name().into() };
            let set = |kind| Set::Declared { place: file, kind, holder: Some(holder.clone()) };
            all.extend(kinds.iter().map(|&kind| Candidate { set: set(kind), tie, agrees }));
        }
    }

    fn of_noun(&self, doc: &'a Doc<'a>, count: &Count, all: &mut Vec<Candidate<'a>>) {
        // "17 test files" are those of `tests/`.
        let is_of_files = WORDS.file_nouns.contains(&count.noun);
        let nouns = || count.nouns().chain(count.qualifiers.last().map(String::as_str).filter(|_| is_of_files));
        let mut folders: Vec<&str> = nouns().filter_map(|it| self.folders.get(it)).flatten().copied().collect();
        // The tests of the tools are not the tools.
        folders.retain(|it| is_of_files || !role::zone_of_folder(it).is_test());
        for folder in folders.iter().filter(|_| folders.len() <= MOST_NAMESAKES) {
            self.in_folder(folder, count, Tie::Noun, all);
        }
        let mut lists: Vec<&Set> = count.nouns().filter_map(|it| self.lists.get(it)).flatten().collect();
        if lists.len() > MOST_NAMESAKES {
            let words: Vec<String> = stems(&doc.words(count.figure.subject.passage)).collect();
            let is_also_named = |owner: &str| stems(owner).any(|word| word != count.noun && words.contains(&word));
            lists.retain(|it| owner(it).is_some_and(is_also_named));
        }
        all.extend(lists.into_iter().take(MOST_NAMESAKES).map(|set| Candidate {
            set: set.clone(),
            tie: Tie::Noun,
            agrees: true,
        }));
        if count.number >= LEAST_SURE
            && !count.noun.is_empty()
            && doc.scope(count.figure.subject.context) >= Scope::Tree
        {
            // `CartController.java` and `cart.component.ts` say what they are, wherever they lie.
            let word = count.qualifiers.last().filter(|_| is_of_files).unwrap_or(&count.noun);
            let listing = Listing { depth: Depth::AllFiles, is_strict: word != "test", word: word.clone() };
            let files = (count.noun != "test" && !WORDS.file_nouns.contains(word)).then_some(Set::Folder("", listing));
            let series = (!is_of_files && count.noun != "test").then(|| self.series_of(&count.noun));
            let sets = files.into_iter().chain(series.into_iter().flatten());
            all.extend(sets.map(|set| Candidate { set, tie: Tie::Guess, agrees: true }));
        }
        let Some(kinds) = WORDS.kinds.get(&count.noun) else { return };
        // The whole tree, the page's own folder, and each package or file that has some.
        let mut places = vec![doc.folder, ""];
        let files: Vec<&str> = kinds.iter().filter_map(|it| self.files.get(it)).flatten().copied().collect();
        places.extend(files.iter().filter_map(|it| paths::ancestors(it).find(|it| self.engine.is_package(it))));
        places.extend(files.iter().filter(|_| files.len() <= MOST_NAMESAKES && count.noun != "test"));
        let mut seen = FxHashSet::default();
        for place in places.into_iter().filter(|it| seen.insert(*it)).take(MOST_NAMESAKES) {
            self.of_kind(place, count, Tie::Noun, all);
        }
    }

    /// The surest first.
    pub fn candidates(&self, tokens: &Tokens<'a>, count: &Count, others: &[Count]) -> Vec<Candidate<'a>> {
        let (doc, passage, mut all) = (tokens.doc, tokens.passage, Vec::new());
        let gap = |claim: &Claim, count: &Count| {
            let (first, end) = (tokens.at(claim.start), tokens.at(claim.start + claim.text.len() as u32));
            count.tokens.0.saturating_sub(end).max(first.saturating_sub(count.tokens.1))
        };
        let (claims, is_entry) = (doc.claims_in(tokens.index), passage.kind == PassageKind::DiagramEntry);
        let nearest = claims
            .iter()
            .filter(|it| matches!(it.kind, Said::Path { .. } | Said::Name { .. }))
            .min_by_key(|it| gap(it, count));
        for claim in claims {
            let is_nearest = nearest.is_some_and(|it| it.start == claim.start)
                && others.iter().all(|it| gap(claim, it) >= gap(claim, count));
            let opens_row = passage.kind == PassageKind::Row && tokens.at(claim.start) == 0 && others.len() == 1;
            let tie = if is_nearest && (gap(claim, count) <= BESIDE || is_entry || opens_row) {
                Tie::Beside
            } else {
                Tie::Named
            };
            self.of_claim(doc, claim, count, tie, &mut all);
        }
        // A crate or a package opens its row by a name that is neither a path nor an identifier.
        let opening =
            tokens.first().filter(|it| passage.kind == PassageKind::Row && it.text.contains('-') && all.is_empty());
        if let Some(folder) =
            opening.and_then(|it| self.place(doc, "", it.text)).filter(|it| self.engine.is_package(it))
        {
            self.in_folder(folder, count, Tie::Beside, &mut all);
        }
        let lead = passage.group.and_then(|it| doc.page.groups[it as usize].lead).filter(|_| !is_entry);
        let heading = passage
            .heading
            .map(|it| doc.page.headings[it as usize].line)
            .map(|line| doc.page.passages.partition_point(|it| it.line < line) as u32);
        for claim in lead
            .into_iter()
            .chain(heading)
            .filter(|_| all.is_empty())
            .collect::<Vec<_>>()
            .into_iter()
            .flat_map(|it| doc.claims_in(it))
        {
            self.of_claim(doc, claim, count, Tie::Named, &mut all);
        }
        self.of_noun(doc, count, &mut all);
        all.retain(|it| it.agrees || !count.is_cell);
        all.sort_by_key(|it| (!it.agrees, it.tie));
        let mut seen = FxHashSet::default();
        all.retain(|it| seen.insert(it.set.clone()));
        all
    }
}
