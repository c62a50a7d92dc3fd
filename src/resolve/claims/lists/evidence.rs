//! What the tree and its history show of one list.

use std::{cmp::Reverse, sync::Arc};

use rustc_hash::FxHashSet;

use super::{
    comparison::{Comparison, names_in},
    list::{Entry, Key, List, Shape},
    matching::{Match, Sets},
    past::Past,
    shortfall::{Inquiry, Shortfall},
    weight::Weight,
};
use crate::{
    extract::{
        declarations::Kind,
        mentions::Word,
        page::{Cues, Form, words},
    },
    finding::Evidence,
    history::Commit,
    paths,
    resolve::claims::{
        Engine, counts,
        doc::{Doc, Subject},
        sets::{Member, Set},
    },
    statement::{Change, Company, Fault, Observation, Signs, Specificity, Statement, Stood, Topic},
    text, tree,
};

/// A message names this many entries, and counts the rest.
const MOST_NAMED: usize = 8;
/// A list is held against this many of those before it, and as many after it.
const NEIGHBOURS: usize = 60;

pub struct Examiner<'e, 'a> {
    engine: &'a Engine<'a>,
    sets: &'e Sets<'e, 'a>,
    doc: &'a Doc<'a>,
    lists: &'e [List],
    past: Past<'e, 'a>,
}

/// How a list differs from its set.
#[derive(Default)]
struct Difference<'d> {
    lacking: Vec<&'d Member>,
    /// The commit that added the first of those.
    added: Option<Arc<Commit>>,
    weight: Weight,
    was_kept_up: bool,
    gone: Vec<(&'d Entry, Arc<Commit>)>,
}

impl<'e, 'a> Examiner<'e, 'a> {
    pub fn new(engine: &'a Engine<'a>, sets: &'e Sets<'e, 'a>, doc: &'a Doc<'a>, lists: &'e [List]) -> Self {
        Self { engine, sets, doc, lists, past: Past::new(doc, lists) }
    }

    /// With how many entries it should have. `None` for a list that is of no set, or was never the whole of one.
    pub fn examine(&mut self, list: &'e List) -> Option<(Statement, usize)> {
        let doc = self.doc;
        let is_checked = doc.kind_at(list.entries[0].passage).is_checked();
        let matches = is_checked.then(|| self.sets.matches(doc, list)).filter(|it| !it.is_empty())?;
        let names = self.names_around(list, &matches);
        let is_whole = |it: &&Match| {
            let parts = it.today.parts(it.set.kind().is_none());
            !parts.is_empty() && parts.iter().all(|part| it.today.lacking(part, names.iter()).is_empty())
        };
        // Code may spell out a part of what it declares.
        let has_declared = matches.iter().any(|it| !it.set.is_series() && it.is_roster());
        let whole = matches.iter().filter(|it| !has_declared || !it.set.is_series()).find(is_whole);
        let tried = whole.map_or(&matches[..], std::slice::from_ref);
        let subject = self.subject(list);
        let mut differing = Vec::new();
        for matched in tried {
            let Some(difference) = self.difference(list, matched, &names) else { continue };
            let is_proved = difference.added.is_some() || !difference.gone.is_empty();
            differing.push((is_proved, matched, difference));
            if is_proved {
                break;
            }
        }
        // Of several sets that fit alike, the list is of the one that history ties it to.
        let stale = differing.iter().min_by_key(|it| (!it.0, Reverse(it.2.weight))).map(|(_, matched, difference)| {
            let size = list.entries.len() + difference.lacking.len() - difference.gone.len();
            (*matched, self.observe(list, matched, subject, difference), size)
        });
        let (matched, found, size) = stale.or_else(|| {
            Some((whole.filter(|it| it.today.strays.is_empty())?, Observation::holds(), list.entries.len()))
        })?;
        // Its own entries show which set it is of, but not that it should have more.
        let is_unproved = found.change.is_none() && found.signs.contains(Signs::SLIGHT);
        let (held, missing) = (matched.today.held.len() as u32, matched.today.strays.len() as u32);
        let company = if is_unproved { Company::default() } else { Company { held, missing } };
        // That a few words were once all of a set is reason enough to look.
        let was_whole = found.change.is_some() && found.signs.contains(Signs::SKETCH);
        let least = if was_whole { Specificity::Distinctive } else { Specificity::Common };
        let found = found.specificity(matched.specificity(list).max(least)).company(company);
        Some((doc.state(subject, Topic::List, found), size))
    }

    /// The number of its entries, where the words that introduce it give that.
    fn count(&self, list: &List) -> Option<Subject<'a>> {
        let count = counts::of_list(self.doc, *list.passages.first()?, list.entries.len());
        count.filter(|it| it.start < list.range().start)
    }

    /// That number is as stale as the list is.
    pub fn recount(&self, list: &List, stale: &Statement, size: usize) -> Option<Statement> {
        let (fault, found) = (stale.fault()?, &stale.evidence.found);
        let subject = self.count(list)?;
        let message = format!("there are {size} of these, not {}", subject.text);
        let mut recount = Fault::new(message, format!("{} {}", fault.cause, subject.text)).proof(fault.message.clone());
        recount.proof.extend(fault.proof.iter().cloned());
        let recount = Observation::contradicted(recount.advice("Give the number that it has now, or none."));
        let recount = recount.change(found.change).specificity(found.specificity).sign(found.signs, true);
        (size != list.entries.len()).then(|| self.doc.state(subject, Topic::Count, recount))
    }

    /// The first entry, under the words that introduce the list.
    fn subject(&self, list: &List) -> Subject<'a> {
        let (doc, entry) = (self.doc, &list.entries[0]);
        let mut context = doc.passage(entry.passage).map(|it| it.context).unwrap_or_default();
        context.sentence = Cues::of(&list.intro) & (Cues::GONE | Cues::STORY) | context.sentence & Cues::QUOTED;
        let (text, start) = (entry.name(doc.text()), entry.range.start);
        let line = doc.lines().line_of(start as usize);
        Subject { text, start, line, form: Form::Span, context, passage: entry.passage, is_link: false }
    }

    /// What the list names apart from its entries, and the entries of the lists nearby that may go on with it.
    fn names_around(&self, list: &List, matches: &[Match]) -> FxHashSet<Key> {
        let mut names = names_in(self.doc.page, self.doc.text(), list.passages.iter().copied());
        let own: FxHashSet<&Key> = list.entries.iter().filter_map(|it| it.keys.first()).collect();
        let heading = |list: &List| self.doc.passage(list.entries[0].passage).map(|it| it.heading);
        let is_near = |other: &List| heading(other) == heading(list);
        let is_of_its_set = |other: &List| {
            matches.iter().any(|it| Comparison::new(other, it.today.members).strays.len() * 2 <= other.entries.len())
        };
        let goes_on = |it: &&List| {
            let is_alike = match list.shape {
                Shape::Diagram => it.shape == Shape::Diagram && it.folder == list.folder,
                Shape::Section => it.shape != Shape::Diagram,
                // Another sentence may use the same words of other things.
                Shape::Sentence => it.shape == Shape::Sentence && (is_near(it) || is_of_its_set(it)),
                shape => it.shape == shape,
            };
            is_alike && it.is_marked() == list.is_marked() && it.keys().filter(|key| own.contains(key)).count() < 2
        };
        let reach = if list.shape == Shape::Code { usize::MAX } else { 2 };
        let entries = list.nearest(self.lists, NEIGHBOURS).iter().filter(goes_on).flat_map(|it| &it.entries);
        names.extend(entries.flat_map(|it| it.keys.iter().take(reach)).cloned());
        names
    }

    fn difference<'d>(&mut self, list: &List, matched: &Match<'d>, names: &FxHashSet<Key>) -> Option<Difference<'d>> {
        let (today, mut difference) = (&matched.today, Difference::default());
        let may_be_gone = !today.members.is_open && (today.held.len() > 2 || matched.is_named);
        let (is_literal, mut others) = (matched.is_literal(list, self.doc.text()), Vec::new());
        for &entry in &today.strays {
            // "Acme" still holds once the member `acme` is called `acme-cloud`.
            let is_label = !is_literal && entry.name(self.doc.text()).starts_with(char::is_uppercase);
            let labels = |it: &Member| text::name_words(&it.name).any(|word| entry.keys.iter().any(|key| *key == word));
            let is_renamed = is_label && today.members.all.iter().any(labels);
            let is_doubted = may_be_gone && !is_renamed && !self.is_elsewhere(matched, entry);
            match is_doubted
                .then(|| self.past.removal(list, today.members, self.sets.timeline(matched.id), entry))
                .flatten()
            {
                Some(commit) => difference.gone.push((entry, commit)),
                None => others.push(entry),
            }
        }
        let (sets, mut shortfalls) = (self.sets, Vec::new());
        for part in today.parts(matched.set.kind().is_none()).iter().filter(|_| !list.is_open) {
            let mut lacking = today.lacking(part, names.iter());
            lacking.retain(|member| is_literal || !others.iter().any(|entry| may_label(entry, member)));
            lacking.retain(|member| !matched.set.hides(self.engine, member));
            if !lacking.is_empty() {
                let is_counted = self.count(list).is_some();
                let inquiry = Inquiry { doc: self.doc, list, matched, others: others.len(), is_counted };
                shortfalls.extend(inquiry.shortfall(&mut self.past, || sets.timeline(matched.id), part, lacking));
            }
        }
        // What is proved is not reported together with what is only doubted.
        let is_proved = |it: &Shortfall| it.added.is_some() || it.weight == Weight::Firm;
        let has_proof = !difference.gone.is_empty() || shortfalls.iter().any(is_proved);
        let most = shortfalls.iter().map(|it| it.weight).max();
        for it in shortfalls.into_iter().filter(|it| if has_proof { is_proved(it) } else { Some(it.weight) == most }) {
            difference.weight = difference.weight.max(it.weight);
            difference.was_kept_up |= it.was_kept_up;
            difference.lacking.extend(it.lacking);
            difference.added = difference.added.into_iter().chain(it.added).max_by_key(|it| it.age);
        }
        (!difference.lacking.is_empty() || !difference.gone.is_empty()).then_some(difference)
    }

    /// Whether the project still has what an entry names, outside a set that the page does not tie it to.
    fn is_elsewhere(&self, matched: &Match, entry: &Entry) -> bool {
        let (engine, text) = (self.engine, entry.name(self.doc.text()));
        match matched.set {
            Set::Folder(folder, _) => {
                let path = paths::join(folder, paths::name(text.trim_end_matches('/'))).unwrap_or_default();
                engine.inventory.tree.lookup(&path) != tree::Entry::Missing
                    || engine.places.may_be_generated(&path)
                    || !matched.is_named && !engine.places.with_stem(paths::stem(&path)).is_empty()
            }
            Set::Declared { kind: Kind::Member, .. } if matched.is_named => false,
            Set::Declared { kind: Kind::Field | Kind::Column, holder, .. } if matched.is_named => engine
                .declared()
                .member(holder.as_deref().and_then(|it| it.rsplit('.').next()).unwrap_or_default(), text)
                .is_some(),
            // Its file may now spell it in another way.
            Set::Series(path, _) => {
                let code = engine.inventory.tree.file_id(path).map(|id| &engine.inventory.facts(id).mentions);
                let name = text.trim_matches(|c: char| !c.is_alphanumeric());
                let spellings = [name, &name.to_lowercase(), entry.keys.first().map_or("", |it| it)].map(Word::of);
                code.is_some_and(|code| spellings.into_iter().any(|it| code.in_code(it)))
                    || engine.declared().like(name).iter().any(|it| it.is_own)
                    || words::is_compound(name) && engine.has_word_in_code(name)
            }
            Set::Declared { kind, .. } => {
                let mut namesakes = entry.keys.iter().flat_map(|key| engine.declared().like(key));
                namesakes.any(|it| it.is_own && (it.kind == *kind || !matched.is_roster()))
            }
        }
    }

    fn observe(&self, list: &List, matched: &Match, subject: Subject, difference: &Difference) -> Observation {
        let Difference { lacking, added, gone, weight, was_kept_up } = difference;
        let (set, text) = (matched.set.describe(self.engine), self.doc.text());
        let lacks = named(lacking.iter().map(|it| format!("{}{}", it.name, if it.is_folder { "/" } else { "" })));
        let keeps = named(gone.iter().map(|(entry, _)| entry.name(text).into()));
        let (message, advice) = match (lacking.is_empty(), gone.is_empty()) {
            (false, true) => (
                format!("The list lacks {lacks}, which {set} has"),
                "Add what it lacks, or point to the source in its place.",
            ),
            (true, _) => (format!("The list keeps {keeps}, which {set} no longer has"), "Take out what is gone."),
            _ => (
                format!("The list lacks {lacks}, which {set} has, and keeps {keeps}, which it no longer has"),
                "List what it has now.",
            ),
        };
        let mut fault = Fault::new(&message, &message).advice(advice);
        let (path, line) = (matched.set.place(), matched.set.line());
        let is_placed = matched.set.kind().is_some() && !path.is_empty();
        let place = |evidence: Evidence| if is_placed { evidence.at(path, line) } else { evidence };
        let whole = added.iter().map(|it| it.proves("a member was added while the list stood"));
        let removals =
            gone.iter().take(MOST_NAMED).map(|(entry, it)| it.proves(format!("`{}` was removed", entry.name(text))));
        fault.proof = whole.chain(removals).map(place).collect();
        if fault.proof.is_empty() {
            let proof = match weight {
                Weight::Firm => "the page gives the list as complete".into(),
                _ => format!("the list gives {} of the others", matched.today.held.len()),
            };
            fault.proof.push(place(Evidence::new(proof)));
        }
        if *was_kept_up {
            fault.proof.push(Evidence::new("until then the list was given each new member"));
        }
        let is_renaming = lacking.len() <= gone.len()
            && gone.iter().any(|it| added.as_ref().is_some_and(|added| added.age == it.1.age));
        if lacking.is_empty() || is_renaming {
            fault.parts = gone.iter().map(|(entry, _)| entry.range.clone()).collect();
        }
        let commit = added.iter().chain(gone.iter().map(|it| &it.1)).max_by_key(|commit| commit.age);
        let change = commit.map(|commit| self.change(list, subject, commit));
        let is_unsure = change.is_some_and(|it| it.stood == Stood::Unknown);
        Observation::contradicted(fault)
            .change(change)
            .sign(Signs::SELECTION, gone.is_empty() && *weight == Weight::Selection)
            .sign(Signs::SKETCH, gone.is_empty() && *weight == Weight::Slight)
            .sign(Signs::SLIGHT, gone.is_empty() && (*weight == Weight::Slight && change.is_none() || is_unsure))
    }

    /// The list was found on the page of that time, even if its first entry was not.
    fn change(&self, list: &List, subject: Subject, commit: &Commit) -> Change {
        let change = self.doc.change(commit, subject);
        match change.stood {
            _ if !self.doc.file.tracked => change,
            _ if list.shape == Shape::Diagram => Change { stood: Stood::Line, ..change },
            stood => Change { stood: stood.max(Stood::Subject), ..change },
        }
    }
}

/// Whether an entry may be what people call a member, as "Refresh" is for `FORCE_REFRESH`.
fn may_label(entry: &Entry, member: &Member) -> bool {
    let is_like = |key: &Key| {
        key.len().min(member.stem.len()) > 3
            && (member.stem.contains(key.as_str()) || key.contains(member.stem.as_str()))
    };
    entry.keys.iter().any(is_like) || text::nearest(&member.stem, entry.keys.iter().map(Key::as_str)).is_some()
}

/// "`a`, `b` and 3 more".
fn named(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(MOST_NAMED);
    let mut shown: Vec<String> = names.take(MOST_NAMED).map(|name| format!("`{name}`")).collect();
    let last = if more > 0 { format!("{more} more") } else { shown.pop().unwrap_or_default() };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}
