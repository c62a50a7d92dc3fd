//! `drift/wrong-count`: stated counts, held against folders, enums, lists and kinds of declaration. A count is of the
//! set that had that size when the line was written.

mod candidates;
mod lengths;
mod stated;

use std::{hash::Hash, sync::OnceLock};

use itertools::Itertools;
use rayon::prelude::*;

use self::{
    candidates::{Candidate, Index, Tie, owner},
    stated::{Count, Hedge},
};
use super::{
    Engine,
    doc::{Doc, Subject},
    quantities::{self, Tokens, WORDS, stems},
    sets::Set,
};
use crate::{
    extract::{
        declarations::Kind,
        page::{Cues, PassageKind},
    },
    finding::Evidence,
    history::Commit,
    paths,
    role::Format,
    statement::{Fault, Observation, Scope, Signs, Specificity, Statement, Topic},
    text,
};

/// Below these, a set that the page does not name has the size by chance: too often to tell, and too often to be sure.
const LEAST_TELLING: usize = 4;
const LEAST_SURE: usize = 7;
/// From this many, a runner's count of tests and ours may differ by a tenth, as a case may run with several inputs.
const MANY_TESTS: usize = 20;
/// Two ways to count one folder differ by no more than this.
const MOST_SUPPORT_FILES: usize = 3;

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let index = OnceLock::new();
    let read = |doc: &'a Doc<'a>| {
        let lengths = doc.claims().filter_map(|claim| lengths::state(engine, doc, claim));
        let mut statements: Vec<Statement> = lengths.collect();
        let mut timed = Vec::new();
        for (passage, _) in quantities::passages(doc).filter(|_| doc.scope(Default::default()) > Scope::Foreign) {
            let tokens = Tokens::new(doc, passage);
            let counts = stated::read(&tokens);
            for count in &counts {
                let index = index.get_or_init(|| Index::new(engine));
                let candidates = index.candidates(&tokens, count, &counts);
                let Some((found, set)) = observe(index, count, &candidates) else { continue };
                let set = set.map(|(it, size)| (it.set.place(), it.set.kind(), size));
                timed.extend(set.map(|set| (set, (count.number, statements.len()))));
                statements.push(doc.state(count.figure.subject, Topic::Count, found));
            }
        }
        superseded(timed).for_each(|at| statements[at].evidence.found.signs |= Signs::NOT_CURRENT);
        statements.iter_mut().for_each(|it| it.evidence.found.signs |= Signs::TALLY);
        statements
    };
    docs.par_iter().flat_map_iter(read).collect()
}

/// A page that gives one set several sizes, each true in its day, is a log. Only the largest may be meant as today's.
/// Takes each such set with the number given and the statement's index, and gives the indexes of the others.
fn superseded<S: Hash + Eq>(timed: Vec<(S, (usize, usize))>) -> impl Iterator<Item = usize> {
    let logs = timed.into_iter().into_group_map().into_values();
    let logs = logs.filter(|sizes| sizes.iter().map(|it| it.0).unique().count() > 2);
    logs.flat_map(|sizes| sizes.into_iter().sorted().rev().skip(1).map(|it| it.1))
}

/// The number in a passage that gives exactly this size to what the passage lists.
pub fn of_list<'a>(doc: &'a Doc<'a>, passage: u32, size: usize) -> Option<Subject<'a>> {
    let counts = stated::read(&Tokens::new(doc, passage));
    counts.iter().rfind(|it| it.number == size && it.hedge == Hedge::Exact).map(|it| it.figure.subject)
}

/// A candidate, with its size today.
type Sized<'c, 'a> = (&'c Candidate<'a>, usize);

/// What was found of a count, with the set that history shows it to be of.
type Found<'c, 'a> = (Observation, Option<Sized<'c, 'a>>);

fn observe<'c, 'a>(index: &Index<'a>, count: &Count, candidates: &'c [Candidate<'a>]) -> Option<Found<'c, 'a>> {
    let is_telling = |it: &&Candidate| {
        it.agrees && it.tie < Tie::Noun
            || count.number >= if it.agrees { LEAST_TELLING } else { LEAST_SURE }
            || it.tie == Tie::Beside && count.number > 2
    };
    let sized = candidates.iter().filter(is_telling).map(|it| (it, index.size(&it.set)));
    // Many ways to list one folder give the same files.
    let identity = |(it, size): &Sized<'_, 'a>| (it.set.place(), it.set.kind().map(|_| it.set.clone()), *size);
    let (guessed, sized): (Vec<Sized>, Vec<Sized>) =
        sized.filter(|(_, size)| *size > 0).unique_by(identity).partition(|it| it.0.tie == Tie::Guess);
    // What the page names outranks what merely goes by the noun.
    let (named, rest) = sized.split_at(sized.partition_point(|(it, _)| it.agrees && it.tie < Tie::Noun));
    let holds = |rank: &[Sized]| rank.iter().any(|(_, size)| count.admits(*size));
    if holds(named) {
        return held_by_chance(index, count, named).or(Some((Observation::holds(), None)));
    }
    // Some set has about any size, so a rough number or a cell is held only to what stands beside it.
    if (count.is_cell || count.hedge == Hedge::About) && named.iter().any(|it| it.0.tie == Tie::Beside) {
        return by_time(index, count, named).or_else(|| by_contradiction(index, count, named, &[]));
    }
    let guess = || {
        (!holds(&guessed))
            .then(|| by_time(index, count, &guessed).or_else(|| by_contradiction(index, count, named, rest)))?
    };
    by_time(index, count, named).or_else(|| (!holds(rest)).then(|| by_time(index, count, rest).or_else(guess))?)
}

/// A folder can be counted with its index file or without. Once it gains or loses a file, the other way may give the number.
fn held_by_chance<'c, 'a>(index: &Index<'a>, count: &Count, named: &[Sized<'c, 'a>]) -> Option<Found<'c, 'a>> {
    let (holding, mut others): (Vec<Sized>, Vec<Sized>) = named.iter().partition(|it| count.admits(it.1));
    others.retain(|(it, size)| it.set.kind().is_none() && size.abs_diff(count.number) <= MOST_SUPPORT_FILES);
    let may_be =
        count.hedge == Hedge::Exact && !others.is_empty() && holding.iter().all(|it| it.0.set.kind().is_none());
    let age = may_be.then(|| count.figure.written())??;
    let held_then = |(it, _): &Sized<'c, 'a>| {
        let timeline = index.timeline(&it.set);
        timeline.after(age).is_none_or(|start| timeline.size_before(start) == Some(count.number))
    };
    let (found, set) = (!holding.iter().any(held_then)).then(|| by_time(index, count, &others))??;
    Some((found.sign(Signs::SLIGHT, true), set))
}

fn is_of_tests(set: &Set) -> bool {
    set.kind() == Some(Kind::Test)
}

fn by_time<'c, 'a>(index: &Index<'a>, count: &Count, rank: &[Sized<'c, 'a>]) -> Option<Found<'c, 'a>> {
    let age = rank.first().and_then(|_| count.figure.written())?;
    // A writer may miscount by a few. That is no excuse once every reading is far off.
    let is_near = |size: usize| size.abs_diff(count.number) * 5 <= count.number;
    let is_far_off = count.number >= LEAST_SURE
        && count.hedge != Hedge::AtLeast
        && rank.iter().all(|(it, size)| it.agrees && it.tie < Tie::Noun && !is_near(*size));
    let ended = rank.iter().filter_map(|&(candidate, size)| {
        let is_loose = |size: usize| {
            let is_of_many = is_of_tests(&candidate.set) && count.number >= MANY_TESTS && count.hedge == Hedge::Exact;
            is_far_off && is_near(size) || is_of_many && size.abs_diff(count.number) * 10 <= count.number
        };
        let fits = |then: usize| count.describes(then) || is_loose(then) && !is_loose(size);
        let timeline = index.timeline(&candidate.set);
        let start = timeline.after(age)?;
        let then = timeline.size_before(start).filter(|&it| fits(it))?;
        let commit = timeline.outgrew(start, |it| count.admits(it) || is_loose(it) && !is_loose(size));
        Some((candidate, size, then, commit.clone()))
    });
    let ended: Vec<_> = ended.collect();
    let (candidate, size, then, commit) = ended.iter().min_by_key(|it| it.2.abs_diff(count.number))?;
    let is_exact = *then == count.number && count.hedge == Hedge::Exact;
    let is_agreed = ended.iter().all(|it| it.1 == *size || it.0.tie > candidate.tie);
    let is_sure = candidate.agrees && candidate.tie < Tie::Noun
        || count.number >= LEAST_SURE && (is_exact || is_of_tests(&candidate.set))
        || candidate.tie == Tie::Beside;
    // Files may have a word in their names for any reason.
    let is_sure = is_sure && (candidate.tie < Tie::Guess || candidate.set.is_series());
    let fault =
        fault(index, count, (candidate, *size), Some((*then, commit)), is_exact && is_agreed && candidate.agrees);
    let found = Observation::contradicted(fault).change(count.figure.change(commit)).sign(Signs::SLIGHT, !is_sure);
    let is_an_instance = count.figure.subject.context.sentence.intersects(Cues::EXAMPLE | Cues::QUOTED);
    let found = found.specificity(match candidate.tie {
        Tie::Noun | Tie::Guess if is_an_instance => Specificity::Common,
        Tie::Noun if count.number < LEAST_SURE && !count.figure.doc.is_readme() => Specificity::Common,
        Tie::Noun if count.number < LEAST_SURE && !count.figure.subject.text.starts_with(char::is_numeric) => {
            Specificity::Common
        }
        Tie::Noun | Tie::Guess => Specificity::Distinctive,
        _ => Specificity::Exact,
    });
    Some((found, Some((*candidate, *size))))
}

/// With no commit to show, the page must leave no doubt what it counts.
fn by_contradiction<'c, 'a>(index: &Index, count: &Count, named: &[Sized], rest: &[Sized]) -> Option<Found<'c, 'a>> {
    // `CREDIT_COSTS` holds costs, not credits.
    let is_its_head =
        |set: &Set| !set.is_series() && owner(set).is_none_or(|it| stems(it).last().as_ref() == Some(&count.noun));
    let is_counted = |it: &&Sized| {
        it.0.agrees
            && is_its_head(&it.0.set)
            && count.number >= if is_of_tests(&it.0.set) { MANY_TESTS } else { LEAST_SURE }
    };
    // "Add two files to `rules/`" counts a part.
    let mut candidates: Vec<&Sized> =
        named.iter().filter(|it| it.0.tie == Tie::Beside && count.number >= LEAST_TELLING).collect();
    let (doc, context) = (count.figure.doc, count.figure.subject.context);
    let is_in_digits = count.figure.subject.text.starts_with(|c: char| c.is_ascii_digit());
    if candidates.is_empty() && is_in_digits && (doc.is_readme() || doc.is_about_us(context)) {
        candidates.extend(named.iter().chain(rest).filter(is_counted));
    }
    let &&(candidate, size) = candidates.iter().min_by_key(|(_, size)| size.abs_diff(count.number))?;
    let is_beside = candidate.tie == Tie::Beside;
    let is_of_files = is_beside && count.noun == "file" && count.qualifiers.is_empty();
    // A number far from the size is more likely of something else.
    let is_near = size.abs_diff(count.number) * if is_beside { 2 } else { 4 } <= size.max(count.number);
    let (is_shown, is_firm) = match candidate.set {
        // A runner counts each input of a case, so only more cases than the page gives are telling.
        Set::Declared { kind: Kind::Test, .. } => {
            let is_whole = count.qualifiers.is_empty();
            (
                size * 10 > count.number * 11
                    && (is_beside && is_whole || size < count.number * 3 && (is_beside || is_whole)),
                is_whole && (is_near || count.is_cell),
            )
        }
        Set::Folder(..) => (is_near || is_of_files, is_of_files),
        // A page counts the methods that matter to its reader.
        Set::Declared { kind: Kind::Function, holder: Some(_), .. } | Set::Series(..) => (false, false),
        Set::Declared { kind: Kind::Member | Kind::Field | Kind::Column, .. } => {
            (is_near, count.qualifiers.is_empty() && !WORDS.kinds.contains_key(&count.noun))
        }
        Set::Declared { .. } => (is_near && size > count.number, false),
    };
    let found = Observation::contradicted(fault(index, count, (candidate, size), None, false));
    is_shown.then(|| (found.sign(Signs::SLIGHT, !is_firm || !is_beside), None))
}

/// Whether a new number would mend the passage: no other adds up to it, no list spells it out, and no page that only
/// serves a folder of pages is counted. Of a folder, it must count all the entries.
fn stands_alone(engine: &Engine, count: &Count, set: &Set) -> bool {
    let (doc, passage) = (count.figure.doc, count.figure.subject.passage);
    let tokens = Tokens::new(doc, passage);
    let numbers = tokens.iter().filter(|it| !it.is_code() && it.text.starts_with(|c: char| c.is_ascii_digit()));
    let mut files = engine.inventory.tree.files_below(set.place());
    // A folder's own guide is no member of what it counts.
    let mut is_whole_folder = || {
        count.qualifiers.is_empty()
            && paths::below(&doc.file.path, set.place()).is_none_or(|_| doc.file.outside)
            && files.any(|(_, file)| file.format != Format::Page)
    };
    (count.is_cell || numbers.count() < 2)
        && tokens.passage.kind != PassageKind::Heading
        && doc.page.groups.iter().all(|it| it.lead != Some(passage))
        && (set.kind().is_some() || is_whole_folder())
}

fn fault(
    index: &Index,
    count: &Count,
    (candidate, size): Sized,
    past: Option<(usize, &Commit)>,
    is_proved: bool,
) -> Fault {
    let (subject, title) = (count.figure.subject, candidate.set.describe(index.engine));
    let noun = if count.noun.is_empty() || !candidate.agrees { "entry" } else { &count.noun };
    let now = text::counted(size, noun);
    let mut fault =
        Fault::new(format!("{title} has {now}, not {}", subject.text), format!("{title} {} {noun}", count.number))
            .advice("Give the number that it has now, or none.");
    fault.proof.extend(
        past.map(|(then, commit)| commit.proves(format!("it had {then} when this was written, which changed"))),
    );
    let (today, place) = (Evidence::new(format!("{now} today")), candidate.set.place());
    fault = fault.proof(if place.is_empty() { today } else { today.at(place, candidate.set.line()) });
    match is_proved {
        true if !stands_alone(index.engine, count, &candidate.set) => fault.successor(count.respelled(size)),
        true => fault.successor(count.respelled(size)).repair("correct-fact", subject.start, subject.text),
        false => fault,
    }
}
