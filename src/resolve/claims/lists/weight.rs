//! How much a reader would miss the members that a list lacks.

use itertools::Itertools;

use super::{
    comparison::{Part, names_in},
    list::{List, Shape},
    matching::Match,
};
use crate::{
    extract::{declarations::Kind, page::CLAIM_RULES, usage},
    resolve::claims::{
        doc::Doc,
        places::is_generic,
        sets::{Member, Set},
    },
    role::{self, Role, Zone},
};

/// With fewer entries, plain words match a set by chance too often.
pub const ENOUGH_WORDS: usize = 5;

/// A later one here is missed more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// The list picks what its reader needs, and was whole only by chance.
    #[default]
    Selection,
    Slight,
    Firm,
}

pub fn of(doc: &Doc, list: &List, matched: &Match, part: &Part, lacking: &[&Member]) -> Weight {
    use Weight::{Firm, Selection, Slight};
    let (phrases, held, kind) = (&CLAIM_RULES.phrases, matched.today.held_in(part), matched.set.kind());
    if list.is_called_complete() {
        return Firm;
    }
    let (is_much, is_literal) = (lacking.len() > 1 && lacking.len() * 4 >= held, matched.is_literal(list, doc.text()));
    let is_loose = !matched.is_named && !list.is_marked() && !is_literal && held < ENOUGH_WORDS;
    let (is_definition, is_a_guide) = (|| is_definition(list, matched.set), doc.is_a_guide());
    let firm_if = |is_firm: bool, or: Weight| if is_firm { Firm } else { or };
    // A manual has many more such lists than a guide, and less depends on each.
    let minor = if is_a_guide { Slight } else { Selection };
    // Lists of this form mostly pick, but a guide's long one that names its set may not.
    let picked = if matched.is_named && held > 3 { minor } else { Selection };
    match (list.shape, kind) {
        (shape, _) if shape != Shape::Diagram && is_told_nearby(doc, list, matched, part) => Selection,
        _ if matched.is_of_tests() => firm_if(is_much && matched.is_named && is_literal, picked),
        // Links to other pages are further reading.
        (shape, None) if shape != Shape::Diagram && is_of_pages(matched) && !matched.is_named => Selection,
        (Shape::Diagram, _) if part.is_folders => firm_if(!lacking.iter().all(|it| is_aside(it)), Selection),
        (Shape::Diagram, _) => firm_if(is_much, minor),
        (Shape::Subjects, _) => Selection,
        _ if phrases.selection.is_in(&list.intro) => Selection,
        (_, Some(Kind::Member)) if is_loose || held < 3 && (!matched.is_named || matched.set.is_series()) => minor,
        _ if is_loose => Selection,
        // What a file defines is summed up more often than listed.
        (_, Some(Kind::Type | Kind::Constant)) => picked,
        (Shape::Code, _) if matched.set.is_series() => Selection,
        (Shape::Code, Some(Kind::Member)) => firm_if(is_a_guide || is_definition(), Slight),
        (Shape::Code, Some(Kind::Field)) if is_definition() => firm_if(is_much, Slight),
        // Other code shows how to use some of them.
        (Shape::Code, _) => Selection,
        // A few words on what a folder is for are seldom meant as its contents.
        (_, None) if !is_literal || !matched.is_named && list.folder.is_empty() => {
            firm_if(held >= ENOUGH_WORDS, picked)
        }
        (Shape::Sentence, None) => firm_if(is_much || part.is_folders || held >= ENOUGH_WORDS, minor),
        (_, Some(Kind::Table)) => firm_if(is_literal || matched.is_named, Slight),
        (_, Some(Kind::Task)) => firm_if(is_much, minor),
        _ if matched.set.is_series() => firm_if(matched.is_named || is_a_guide && is_literal && held > 3, minor),
        (Shape::Items, Some(Kind::Option | Kind::Variable)) if is_a_guide && is_much && held >= ENOUGH_WORDS => Firm,
        _ => firm_if(matched.is_roster() || is_much && matched.is_named, if matched.is_named { Slight } else { minor }),
    }
}

/// Whether the line above a block's entries defines their owner, as `struct Cart` does and `let cart = Cart(` does not.
fn is_definition(list: &List, set: &Set) -> bool {
    let Set::Declared { holder: Some(holder), .. } = set else { return false };
    let mut words = list.intro.split(' ').tuple_windows();
    words.any(|(word, name)| {
        CLAIM_RULES.defining_words.contains(word) && holder.split('.').any(|it| it.eq_ignore_ascii_case(name))
    })
}

fn is_of_pages(matched: &Match) -> bool {
    matched.today.held.iter().all(|&it| matched.today.members.all[it].name.ends_with(".md"))
}

/// Whether a list may have been whole only by chance, and stay of use once its set has more: a drawing of a folder, a
/// tour of the root, or a manual's list of files, of methods, or of things that it does not say are that set.
pub fn may_be_a_sketch(doc: &Doc, list: &List, matched: &Match) -> bool {
    let is_the_root = matches!(matched.set, Set::Folder(path, _) if path.is_empty());
    let is_untied = || !matched.is_named && (list.shape == Shape::Sentence || !matched.is_literal(list, doc.text()));
    let is_of_parts = matches!(matched.set.kind(), None | Some(Kind::Function));
    !list.is_called_complete()
        && (list.shape == Shape::Diagram || is_the_root || !doc.is_a_guide() && (is_of_parts || is_untied()))
}

/// Whether a guide's list is of things that stand side by side, so that one which it lacks is like those that it gives.
pub fn is_a_roll(doc: &Doc, list: &List, matched: &Match, part: &Part) -> bool {
    let is_tied = matched.is_named || matched.today.held_in(part) > ENOUGH_WORDS;
    let is_of_peers = match matched.set {
        Set::Folder(path, _) => {
            let is_own = !path.is_empty() && !is_of_pages(matched) && !matched.is_of_tests();
            is_own && is_tied && (part.is_folders || list.shape != Shape::Diagram)
        }
        Set::Declared { kind: Kind::Task | Kind::Function | Kind::Type | Kind::Constant, .. } => false,
        // Data holds many a partial copy of a set.
        Set::Declared { kind: Kind::Field | Kind::Member, place, .. } => matched.is_named && usage::is_source(place),
        Set::Declared { kind: Kind::Key, .. } | Set::Series(..) => false,
        Set::Declared { .. } => is_tied || matched.is_literal(list, doc.text()),
    };
    doc.is_a_guide() && is_of_peers && matches!(list.shape, Shape::Diagram | Shape::Items | Shape::Sentence)
}

/// Whether a list sets out a folder or a declared set for an agent or a newcomer, who will not look beyond it.
pub fn is_a_map(doc: &Doc, list: &List, matched: &Match) -> bool {
    let is_set_out =
        matches!(list.shape, Shape::Diagram | Shape::Items) || list.shape == Shape::Sentence && matched.is_named;
    let is_of_parts = match matched.set {
        Set::Folder(path, _) => !path.is_empty() && !is_of_pages(matched) && !matched.is_of_tests(),
        Set::Declared { kind, .. } => *kind != Kind::Task && (matched.is_named || matched.is_roster()),
        Set::Series(..) => false,
    };
    (doc.file.role == Role::Instruction || doc.is_readme()) && is_set_out && is_of_parts
}

/// A folder of docs, scripts or examples, which any project has and few diagrams need.
pub fn is_aside(folder: &Member) -> bool {
    let name = folder.name.to_lowercase();
    folder.is_folder
        && (is_generic(&name)
            || role::zone_of_folder(&name) != Zone::Own
            || CLAIM_RULES.aside_folders.contains(name.as_str()))
}

/// Whether the passages just after the list name all that it lacks.
fn is_told_nearby(doc: &Doc, list: &List, matched: &Match, part: &Part) -> bool {
    const REACH: usize = 4;
    let last = list.entries[list.entries.len() - 1].passage;
    let heading = doc.passage(last).map(|it| it.heading);
    let after = (last + 1..).take(REACH).take_while(|&index| doc.passage(index).map(|it| it.heading) == heading);
    let names = names_in(doc.page, doc.text(), list.passages.iter().copied().chain(after));
    matched.today.lacking(part, names.iter()).is_empty()
}
