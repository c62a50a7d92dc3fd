//! Finds the sets that a list may be a list of.

use std::{cmp::Reverse, sync::OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    comparison::Comparison,
    list::{Entry, Key, List, Shape},
    weight::ENOUGH_WORDS,
};
use crate::{
    extract::{
        declarations::Kind,
        page::{CLAIM_RULES, words},
    },
    paths,
    resolve::claims::{
        Engine,
        doc::Doc,
        sets::{self, Members, Set, Timeline},
    },
    role,
    statement::Specificity,
    text::{self, letters},
    tree::FileId,
};

/// A name that more sets than this have points to none of them.
const MOST_SETS: usize = 300;
/// How many of the sets that share most names with a list are held against it, and how many equal ones are tried.
const MOST_COMPARED: usize = 24;
const MOST_TRIED: usize = 5;
/// A set that has more than this many members for each that is listed was never listed whole.
const MOST_GROWTH: usize = 8;
/// Two entries alone are held only against a set of no more members than this.
const MOST_CHOICES: usize = 6;

pub struct Sets<'s, 'a> {
    engine: &'a Engine<'a>,
    all: &'s [(Set<'a>, Members)],
    timelines: Vec<OnceLock<Timeline<'a>>>,
    by_key: FxHashMap<&'s Key, Vec<usize>>,
}

pub struct Match<'m> {
    pub id: usize,
    pub set: &'m Set<'m>,
    pub today: Comparison<'m>,
    /// The words that introduce the list name the set, its file or its folder.
    pub is_named: bool,
}

/// The sets that have two or more of the names that pages list.
pub fn candidates<'a>(
    engine: &'a Engine<'a>,
    listed: &FxHashSet<&Key>,
    searched: &[FileId],
) -> Vec<(Set<'a>, Members)> {
    sets::all(engine, searched, |key| listed.contains(key))
}

impl<'s, 'a> Sets<'s, 'a> {
    pub fn new(engine: &'a Engine<'a>, all: &'s [(Set<'a>, Members)]) -> Self {
        let mut by_key: FxHashMap<&Key, Vec<usize>> = FxHashMap::default();
        for (id, (_, members)) in all.iter().enumerate() {
            members.keys().for_each(|key| by_key.entry(key).or_default().push(id));
        }
        Self { engine, all, timelines: all.iter().map(|_| OnceLock::new()).collect(), by_key }
    }

    pub fn timeline(&self, id: usize) -> &Timeline<'a> {
        self.timelines[id].get_or_init(|| Timeline::new(self.engine, &self.all[id].0))
    }

    /// The sets that hold most of the entries, where several hold as many.
    pub fn matches<'m>(&'m self, doc: &Doc, list: &'m List) -> Vec<Match<'m>> {
        let mut shared: FxHashMap<usize, usize> = FxHashMap::default();
        for key in list.keys().collect::<FxHashSet<_>>() {
            let sets = self.by_key.get(key).filter(|sets| sets.len() <= MOST_SETS);
            sets.into_iter().flatten().for_each(|&id| *shared.entry(id).or_default() += 1);
        }
        let mut shared: Vec<(usize, usize)> = shared.into_iter().filter(|(_, count)| *count > 1).collect();
        if shared.is_empty() {
            return Vec::new();
        }
        if shared.len() > MOST_COMPARED {
            let fewest = shared.select_nth_unstable_by_key(MOST_COMPARED - 1, |it| Reverse(it.1)).1.1;
            shared.retain(|it| it.1 >= fewest);
        }
        let names = intro_names(doc, list);
        let is_named = |id: usize| self.is_named(doc, list, &self.all[id].0, &names);
        shared.sort_by_cached_key(|&(id, count)| {
            (Reverse(count), self.all[id].0.is_series(), !is_named(id), self.all[id].1.all.len(), id)
        });
        let compare = |&(id, _): &(usize, usize)| {
            let (set, members) = &self.all[id];
            Match { id, set, today: Comparison::new(list, members), is_named: is_named(id) }
        };
        let mut matches: Vec<Match> =
            shared.iter().take(MOST_COMPARED).map(compare).filter(|it| it.fits(doc, list)).collect();
        // A file's services, jobs or tasks are its keys too, and a page may name them by the key above them.
        let keys: Vec<_> = matches.iter().filter(|it| it.is_named && it.set.kind() == Some(Kind::Key)).collect();
        let keys: Vec<_> = keys.iter().map(|it| (it.set.place(), it.today.held.len())).collect();
        for it in matches.iter_mut().filter(|it| it.is_roster()) {
            it.is_named |= keys.contains(&(it.set.place(), it.today.held.len()));
        }
        // A set that the page names is meant, even where a copy of it has kept one more entry.
        // A series is often such a copy, and any word may be in its label.
        let rank = |it: &Match| {
            let is_named = it.is_named && !it.set.is_series();
            (it.today.held.len() + usize::from(is_named), is_named)
        };
        let best = matches.iter().map(rank).max();
        matches.retain(|it| Some(rank(it)) == best);
        matches.sort_by_key(|it| (it.is_of_tests(), it.set.is_series(), it.today.members.all.len(), !it.is_roster()));
        matches.truncate(MOST_TRIED);
        matches
    }

    fn is_named(&self, doc: &Doc, list: &List, set: &Set, names: &FxHashSet<Key>) -> bool {
        let path = set.place();
        let has = |name: &str| names.contains(&singular(letters(name)));
        match set {
            Set::Folder(..) if list.folder.is_empty() => {
                has(paths::name(path)) || list.shape == Shape::Diagram && path == doc.folder
            }
            Set::Folder(..) => {
                let is_top = list.folder == "." || self.engine.may_be_cloned_as(&list.folder);
                // A Java package is written with dots.
                [list.folder.clone(), list.folder.replace('.', "/")].iter().any(|it| paths::ends_with(path, it))
                    || is_top && (path.is_empty() || path == doc.folder)
            }
            Set::Declared { holder, .. } => {
                holder.as_deref().and_then(|it| it.rsplit(['.', ':']).next()).is_some_and(has)
                    || self.engine.inventory.tree.file_id(path).is_some() && has(paths::name(path))
            }
            Set::Series(_, series) => {
                let is_telling = |word: &String| word.len() > 3 && !CLAIM_RULES.defining_words.contains(word);
                text::name_words(&series.label).filter(is_telling).any(|word| has(&word)) || has(paths::name(path))
            }
        }
    }
}

fn singular(mut key: Key) -> Key {
    if key.ends_with('s') {
        key.pop();
    }
    key
}

/// The letters of each word that introduces a list or heads its section, and of each two in a row.
fn intro_names(doc: &Doc, list: &List) -> FxHashSet<Key> {
    let heading =
        doc.passage(list.entries[0].passage).filter(|_| list.shape != Shape::Diagram).and_then(|it| it.heading);
    let heading = heading.map_or("", |it| &doc.page.headings[it as usize].text);
    let words = [list.intro.as_str(), heading].into_iter().flat_map(|it| it.split([' ', '/', '(', ':']));
    let words: Vec<Key> = words.map(letters).filter(|it| !it.is_empty()).collect();
    let pairs = words.windows(2).map(|pair| pair.concat().into());
    words.iter().cloned().chain(pairs).map(singular).filter(|it| !it.is_empty()).collect()
}

impl Match<'_> {
    /// Whether pages list sets of this kind for their own sake, and not to show a few parts of something.
    pub fn is_roster(&self) -> bool {
        matches!(
            self.set.kind(),
            None | Some(Kind::Member | Kind::Service | Kind::Tool | Kind::Command | Kind::Table | Kind::Task)
        )
    }

    /// Such a folder often mirrors the one that is meant.
    pub fn is_of_tests(&self) -> bool {
        matches!(self.set, Set::Folder(path, _) if role::zone_of_folder(path).is_test())
    }

    fn fits(&self, doc: &Doc, list: &List) -> bool {
        let (text, is_a_guide) = (doc.text(), doc.is_a_guide());
        let (held, strays, kind) = (self.today.held.len(), self.today.strays.len(), self.set.kind());
        let suits = match (list.shape, kind) {
            (Shape::Diagram, _) => kind.is_none(),
            (Shape::Code, None) => self.is_named && list.entries.iter().all(|it| it.text(text).contains(['.', '/'])),
            (_, Some(Kind::Option)) => list.entries.iter().any(|it| it.text(text).starts_with('-')),
            (Shape::Code, Some(Kind::Task | Kind::Command | Kind::Tool | Kind::Variable | Kind::Assignment)) => true,
            // Other code is a sample of use, unless it copies the definition.
            (Shape::Code, _) => self.is_named && !matches!(kind, Some(Kind::Key | Kind::Function | Kind::Type)),
            (_, Some(Kind::Function | Kind::Type | Kind::Constant)) => self.is_named,
            _ => self.is_roster() || self.is_named || list.is_marked() || self.is_literal(list, text),
        };
        let is_set_out = !matches!(list.shape, Shape::Sentence | Shape::Subjects);
        let is_tied = self.is_named && (kind == Some(Kind::Member) || is_set_out && self.is_literal(list, text));
        // "`disk` or `memory`" gives a choice, whoever has those two.
        let is_a_choice = kind == Some(Kind::Member)
            && strays == 0
            && list.shape != Shape::Subjects
            && list.shape != Shape::Code
            && self.today.members.all.len() <= MOST_CHOICES
            && (self.is_literal(list, text) || is_a_guide && !self.set.is_series());
        // Numbered steps are not the files `1.json` and `2.json`, nor the keys of a table of migrations.
        let is_a_number = |&index: &usize| self.today.members.all[index].stem.bytes().all(|it| it.is_ascii_digit());
        let suits = suits && (kind.is_some() && self.is_named || !self.today.held.iter().all(is_a_number));
        // A few plain words are in some series of any program.
        let is_telling =
            || self.is_literal(list, text) || self.is_named && list.shape == Shape::Sentence || held >= ENOUGH_WORDS;
        let suits = suits && (!self.set.is_series() || is_telling());
        suits
            && held > strays
            && held >= if is_tied || is_a_choice { 2 } else { 3 }
            && held * MOST_GROWTH >= self.today.members.all.len()
    }

    /// Whether most entries spell their members as the project does, in marks or in a way that no word is spelt.
    pub fn is_literal(&self, list: &List, text: &str) -> bool {
        let members = self.today.members;
        let is_spelt = |entry: &&Entry| {
            let (written, member) = (entry.name(text), entry.keys.iter().find_map(|key| members.find(key)));
            let is_quoted = text[..entry.range.start as usize].ends_with(['"', '“']);
            (entry.is_marked || is_quoted || words::is_compound(written) || words::has_file_extension(written))
                && member.is_some_and(|index| written.contains(paths::stem(&members.all[index].name)))
        };
        list.entries.iter().filter(is_spelt).count() * 2 > list.entries.len()
    }

    pub fn specificity(&self, list: &List) -> Specificity {
        match self.today.held.len() + usize::from(list.is_marked()) + usize::from(self.is_named) {
            5.. if self.is_named => Specificity::Exact,
            4.. => Specificity::Distinctive,
            _ => Specificity::Common,
        }
    }
}
