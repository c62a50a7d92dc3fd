//! The libraries and tools that a page says the project uses.

mod described;
mod former;
mod known;
mod mentions;
mod rosters;
mod uses;

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::known::LIBRARIES;
use self::{
    former::{Dropped, Former, How},
    known::Key,
    mentions::Mention,
    uses::Uses,
};
use super::{
    Engine, commands,
    company::{self, Match},
    declared::Item,
    doc::{Doc, Subject},
    removals::Removals,
};
use crate::{
    extract::{
        declarations::Kind,
        page::{CLAIM_RULES, Cues, Form, Kind as Stated, PassageKind, Word},
    },
    history::{NameRemoval, Sought},
    inventory::project::Ecosystem,
    paths,
    role::{Role, Zone},
    statement::{Company, Fault, Observation, Scope, Signs, Specificity, Statement, Stood, Topic},
    text,
};

/// A commit that added more packages than this did not put them in the place of one.
const MOST_NAMED: usize = 3;

/// Today's packages, by each name that a page may give them.
type Current<'a> = BTreeMap<Key, Item<'a>>;

/// What is known of a package that nothing uses.
struct Unused {
    dropped: Option<Dropped>,
    is_service: bool,
    has_a_file: bool,
    is_locked: bool,
}

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let docs: Vec<&Doc> = docs.iter().filter(|doc| doc.is_in_project() && doc.kind.is_checked()).collect();
    if docs.is_empty() {
        return Vec::new();
    }
    let (current, former) = (current(engine), Former::new(engine));
    let libraries = current.values().filter(|it| it.owner != "tool").map(|it| it.declaration.name.as_str());
    let families: FxHashSet<&str> = libraries.map(|name| known::family(name).unwrap_or(name)).collect();
    let is_go = engine.inventory.project.of(Ecosystem::Go).next().is_some();
    let is_package = |name: &str, key: &str| {
        current.contains_key(key)
            || former.has(key)
            || known::is_known(key)
            || is_go && mentions::is_a_module(name)
            || known::family(name).is_some_and(|it| families.contains(it))
    };
    let of_page =
        |doc: &&'a Doc<'a>| with_company(mentions::find(doc, is_package, |key| current.contains_key(key)), &current);
    let mentions: Vec<(Mention, Company)> = docs.par_iter().flat_map_iter(of_page).collect();
    let (held, mut doubted): (Vec<_>, Vec<_>) = mentions.iter().partition(|(it, _)| current.contains_key(&it.key));
    doubted.retain(|(it, company)| former.has(&it.key) || company.held > 1 || it.is_in_a_roster || is_told(it));
    let held =
        held.into_iter().filter(|(it, company)| it.is_marked && (company.held > 0 || it.is_spelt_as_a_package()));
    let mut statements: Vec<Statement> =
        held.map(|(it, _)| it.doc.state(it.subject, Topic::Dependency, Observation::holds())).collect();
    let described =
        |(it, _): &(Mention, _)| Some(it.doc.state(it.subject, Topic::Dependency, described::observe(engine, it)?));
    statements.extend(mentions.iter().filter_map(described));
    if doubted.is_empty() {
        return statements;
    }
    let uses = Uses::new(engine, doubted.iter().map(|(it, _)| it));
    let spelt: Vec<&Mention> = doubted.iter().map(|(it, _)| it).unique_by(|it| it.subject.text).collect();
    let unused = |it: &&Mention<'a>| {
        let service = former.service(&it.key);
        (service.is_some() || !uses.is_used(it)).then(|| {
            let unset = || (known::is_known(&it.key) && !it.is_ordinary()).then(|| former.unset(&it.key))?;
            let (dropped, is_service) =
                (service.cloned().or_else(|| former.dropped(&it.key)).or_else(unset), service.is_some());
            (
                it.subject.text,
                Unused { dropped, is_service, has_a_file: uses.has_a_file(it), is_locked: uses.is_locked(it) },
            )
        })
    };
    let mut unused: FxHashMap<&str, Unused> = spelt.par_iter().filter_map(unused).collect();
    add_last_uses(engine, &spelt, &mut unused);
    let state = |(mention, company): &&(Mention, Company)| {
        let unused = unused.get(mention.subject.text)?;
        let found = match &unused.dropped {
            Some(dropped) => removed(mention, *company, dropped, unused, &current)?,
            None if company.held < 2 && !mention.is_in_a_roster && !is_prescribed(mention, &current) => return None,
            None if mention.is_in_a_roster && engine.places.ending(mention.subject.text).next().is_some() => {
                return None;
            }
            None => never_used(engine, mention, *company, &current)?
                .sign(Signs::MENTIONED, unused.has_a_file)
                .sign(Signs::NOT_CURRENT, mention.doc.is_planned(mention.subject.passage)),
        };
        let found = found
            .sign(Signs::MENTIONED, unused.is_locked)
            .sign(Signs::NAMES_SUCCESSOR, company.held < 2 && is_compared(mention, &mentions, &current));
        // A warning against a package stays true when the package goes.
        let context = mention.subject.context;
        let is_denied = context.sentence.contains(Cues::PAST) || context.headings.contains(Cues::GONE);
        Some(mention.doc.state(
            commands::as_meant(mention.subject, company.held > 1 && is_run(mention)),
            Topic::Dependency,
            found.company(*company).sign(Signs::DENIED, is_denied),
        ))
    };
    statements.par_extend(doubted.par_iter().filter_map(state));
    statements
}

/// A package that no manifest had was still used, if code imported or loaded it.
fn add_last_uses<'a>(engine: &Engine, mentions: &[&Mention<'a>], unused: &mut FxHashMap<&'a str, Unused>) {
    let is_sought = |it: &&&Mention| {
        unused.get(it.subject.text).is_some_and(|it| it.dropped.is_none() && !it.has_a_file) && !it.is_ordinary()
    };
    let names = |it: &Mention| [it.subject.text.to_owned(), it.key.to_string()];
    let asked: Vec<(&Mention, [String; 2])> = mentions.iter().filter(is_sought).map(|it| (*it, names(it))).collect();
    let sought = |name| {
        let kinds = &[Kind::Import];
        Sought { name, spellings: vec![name.into()], kinds, in_tests: false, only_source: true }
    };
    let all = asked.iter().flat_map(|(it, names)| names.iter().map(|name| (it.doc, sought(name))));
    let removals = Removals::find(engine, all);
    for (mention, names) in &asked {
        let is_a_use = |it: &&NameRemoval| it.declared.is_some() || known::is_known(&mention.key);
        let Some(last) = names.iter().filter_map(|it| removals.get(it)).find(is_a_use) else { continue };
        let (name, path, commit) = (mention.subject.text.into(), last.path.clone(), last.commit.clone());
        let dropped = Dropped { name, path, commit, how: How::Unused, added: Vec::new() };
        unused.entry(mention.subject.text).and_modify(|it| it.dropped = Some(dropped));
    }
}

fn current<'a>(engine: &'a Engine<'a>) -> Current<'a> {
    let files = engine.inventory.tree.iter().filter(|(_, file)| !matches!(file.zone, Zone::Vendored | Zone::TestData));
    let mut current = Current::new();
    for (file, entry) in files {
        for declaration in former::packages(engine.declared().of_file(file)) {
            let item = Item { file, is_own: entry.zone == Zone::Own, declaration };
            known::keys(&declaration.name).into_iter().for_each(|key| _ = current.entry(key).or_insert(item));
        }
    }
    current
}

/// A list of the stack names its packages anywhere in its entries, so all of it is one company.
fn with_company<'a>(mentions: Vec<Mention<'a>>, current: &Current) -> Vec<(Mention<'a>, Company)> {
    let Some(doc) = mentions.first().map(|it| it.doc) else { return Vec::new() };
    let matched = |it: &Mention| match it.is_marked
        || it.is_in_a_roster
        || it.is_spelt_as_a_package()
        || known::is_known(&it.key) && (!it.is_ordinary() || it.stands_out())
    {
        true if current.contains_key(&it.key) => Match::In(vec![()]),
        true => Match::Missing,
        false => Match::Other,
    };
    let as_entry = |it: &Mention<'a>| Subject { form: Form::Listed, ..it.subject };
    let subjects: Vec<_> = mentions.iter().map(|it| (as_entry(it), 0, matched(it))).collect();
    // A stack is also given in short lists, each under a heading of its own.
    let chapter = |it: &Subject| {
        let passage = doc.passage(it.passage).filter(|it| matches!(it.kind, PassageKind::Item | PassageKind::Row))?;
        doc.page.headings[..=passage.heading? as usize].iter().rposition(|it| it.level < 3)
    };
    let mut chapters = FxHashMap::<_, Company>::default();
    for ((subject, _, matched), _) in subjects.iter().zip(&mentions).filter(|(_, it)| it.is_marked) {
        let company = chapters.entry(chapter(subject)).or_default();
        company.held += u32::from(matches!(matched, Match::In(_)));
        company.missing += u32::from(matches!(matched, Match::Missing));
    }
    let widen = |(mention, (company, _)): (Mention<'a>, (Company, _))| {
        let wider = || chapters.get(&Some(chapter(&mention.subject)?)).filter(|it| it.held > it.missing.max(4));
        let is_alone = company.held < 2 && mention.is_marked && known::is_known(&mention.key);
        let company = is_alone.then(wider).flatten().copied().unwrap_or(company);
        (mention, company)
    };
    mentions.into_iter().zip(company::of(doc, &subjects)).map(widen).collect()
}

fn listed(names: &[&String]) -> String {
    names.iter().map(|it| format!("`{it}`")).join(", ")
}

/// `None` where the word need not mean the package.
fn removed(
    mention: &Mention,
    company: Company,
    dropped: &Dropped,
    &Unused { is_service, has_a_file, .. }: &Unused,
    current: &Current,
) -> Option<Observation> {
    let (Mention { doc, subject, key, .. }, Dropped { name, path, commit, .. }) = (mention, dropped);
    let is_famous = is_service || known::is_known(key);
    // "long-running" is English, although a package was called `longrunning`.
    let is_spelt_alike = mention.is_marked || name.replace('_', "-").contains(&subject.text.replace('_', "-"));
    let is_named = mention.is_spelt_as_a_package() && is_spelt_alike || is_famous && !mention.is_ordinary();
    // In a block, a capital is part of some sample's text.
    let stands_out = if subject.form == Form::Snippet {
        mention.is_marked || !subject.text.starts_with(char::is_uppercase) && mention.stands_out()
    } else {
        mention.stands_out()
    };
    if !is_named && !stands_out && company.held < 2
        || dropped.how == How::NotRun && !is_famous && !name.starts_with("cargo-")
    {
        return None;
    }
    let added = dropped.added.iter().filter(|it| is_service || current.contains_key(&known::key(it)));
    let shares_a_word =
        |other: &str| text::name_words(name).any(|word| word.len() > 3 && text::name_words(other).contains(&word));
    let rivals: Vec<&String> = added.clone().filter(|it| is_service || known::do_one_job(name, it)).collect();
    let rivals = if rivals.is_empty() { added.clone().filter(|it| shares_a_word(it)).collect() } else { rivals };
    let (verb, added) = (if dropped.how == How::Unset { "deleted" } else { "removed from" }, added.collect::<Vec<_>>());
    let message = format!("`{}` is no longer {}", subject.text, if is_service { "used" } else { "a dependency" });
    let cause = if known::key(name) == *key { name.as_str() } else { subject.text };
    let fault = Fault::new(message, cause).proof(commit.proves(format!("{verb} {path}")));
    let fault = match (&rivals[..], added.len()) {
        ([], 1..=MOST_NAMED) => fault.proof(format!("the same commit added {}", listed(&added))),
        _ => fault,
    };
    let fault = match &rivals[..rivals.len().min(MOST_NAMED)] {
        [] => fault.advice("Name what replaced it, or remove the mention."),
        named => {
            let proof = if is_service { "the project now uses" } else { "the same commit added" };
            let fault = fault.proof(format!("{proof} {}", listed(named))).successor(named[0]);
            fault.advice(format!("Describe {} in its place.", listed(named)))
        }
    };
    // A tool that left CI may still be run by hand, and so may one whose settings are still here.
    let may_be_run = (dropped.how == How::NotRun || has_a_file) && rivals.is_empty();
    let (scope, change) = (doc.scope(subject.context), doc.change(commit, *subject));
    let is_for_developers = paths::parent(&doc.file.path).split('/').any(|it| it == "dev" || it.starts_with("develop"));
    let is_a_manual = scope < Scope::Tree && !is_for_developers;
    // Outside a list of the stack, a later line most often tells why the package went.
    let may_tell_of_it = change.stood == Stood::NotYet && scope < Scope::Project;
    let is_an_instance = subject.context.sentence.intersects(Cues::EXAMPLE | Cues::ELSEWHERE | Cues::QUOTED);
    let specificity = match is_named || is_famous {
        _ if may_be_run
            || dropped.how == How::Unused && mention.is_a_choice()
            || (is_an_instance || may_tell_of_it) && company.held < 2 =>
        {
            Specificity::Common
        }
        true if company.held > 1 && !is_a_manual => Specificity::Exact,
        true if !is_a_manual || mention.is_spelt_as_a_package() => Specificity::Distinctive,
        false if mention.is_marked && subject.text == name => Specificity::Distinctive,
        // In several words, it is as likely the service that the package was a client of.
        false if mention.is_marked && company.held > u32::from(subject.text.contains(' ')) && !is_a_manual => {
            Specificity::Distinctive
        }
        _ => Specificity::Common,
    };
    Some(Observation::missing(fault).change(change).specificity(specificity))
}

/// Today's well-known packages that do the job of another.
fn rivals<'c, 'a>(key: &str, current: &'c Current<'a>) -> Vec<&'c Item<'a>> {
    let rivals =
        current.iter().filter(|(other, it)| it.is_own && known::is_known(other) && known::do_one_job(key, other));
    rivals.map(|(_, it)| it).collect()
}

/// "From Cypress to Playwright", or "`a` is faster than `b`", where the project has the other.
fn is_compared(mention: &Mention, all: &[(Mention, Company)], current: &Current) -> bool {
    let Mention { doc, subject, .. } = mention;
    let beside = all.iter().filter(|(it, _)| it.doc.id == doc.id && it.subject.passage == subject.passage);
    let mut others = beside.filter(|(it, _)| current.contains_key(&it.key)).map(|(it, _)| it.subject);
    others.any(|other| {
        let [first, second] = if other.start < subject.start { [other, *subject] } else { [*subject, other] };
        LIBRARIES.compared.ends(doc.between(first, second).trim_end())
    })
}

/// Whether those who work on the project are told of a famous package.
fn is_told(mention: &Mention) -> bool {
    (known::is_known(&mention.key) || mention.is_a_module())
        && mention.doc.is_about_us(mention.subject.context)
        && (!mention.is_ordinary() || is_run(mention))
}

/// Whether a command starts it.
fn is_run(mention: &Mention) -> bool {
    let Mention { doc, subject, .. } = mention;
    doc.claims_in(subject.passage).iter().any(|claim| match &claim.kind {
        Stated::Command { words, .. } => {
            let is_launcher = |it: &&Word| CLAIM_RULES.launchers.contains(it.text.as_str());
            words.iter().find(|it| !is_launcher(it)).is_some_and(|it| it.start == subject.start)
        }
        _ => false,
    })
}

/// Whether an agent is told to run it, to import it, or to use it for a job that another one does.
fn is_prescribed(mention: &Mention, current: &Current) -> bool {
    let Mention { doc, subject, key, .. } = mention;
    let is_named = || mention.is_marked || LIBRARIES.using.ends(doc.around(*subject).0.trim_end());
    doc.file.role == Role::Instruction
        && is_told(mention)
        && (is_run(mention) && !current.is_empty()
            || mention.is_a_module()
            || is_named() && !rivals(key, current).is_empty())
}

/// A famous package, or one of a family that the project has, among those that it does have.
fn never_used(engine: &Engine, mention: &Mention, company: Company, current: &Current) -> Option<Observation> {
    let Mention { subject, key, doc, .. } = mention;
    let needs_marks = mention.is_ordinary() || !known::is_known(key);
    if needs_marks && !mention.is_marked && !is_run(mention)
        || !known::is_known(key)
            && known::family(subject.text).is_none()
            && !mention.is_in_a_roster
            && !mention.is_a_module()
    {
        return None;
    }
    let mut fault = Fault::new(format!("`{}` is not a dependency", subject.text), subject.text)
        .proof(match company.held {
            0 | 1 => "no manifest has it and no code imports it".into(),
            held => format!("no manifest has it and no code imports it, though {held} of those beside it are listed"),
        })
        .advice("Name what the project uses, or remove the mention.");
    let rivals = rivals(key, current);
    fault
        .proof
        .extend(rivals.first().map(|it| engine.declared().evidence(**it, format!("the project has `{}`", it.name))));

    let words = doc.words(subject.passage);
    let is_a_choice =
        mention.is_a_choice() || rivals.iter().any(|it| text::name_words(&words).contains(&it.name.to_string()));
    let specificity = if is_a_choice || doc.skill.is_some() || doc.scope(subject.context) < Scope::Tree {
        Specificity::Common
    } else {
        Specificity::Distinctive
    };
    // Lists of packages also name what a package does, or what is built in.
    let may_be_none = !known::is_known(key) && !mention.is_spelt_as_a_package() && !subject.text.contains('.');
    Some(Observation::missing(fault).specificity(specificity).sign(Signs::TRANSIENT, may_be_none))
}
