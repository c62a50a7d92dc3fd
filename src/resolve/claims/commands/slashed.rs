//! A page's slash commands, where the project brings most of them: as an agent's files, or in the code of a bot or a shell.

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    COMMAND_RULES,
    dispatch::{self, Dispatch},
    skills,
};
use crate::{
    extract::{
        declarations::{Declarations, Kind},
        page::{CLAIM_RULES, Form, PassageKind, Style, words},
    },
    resolve::claims::{
        Engine,
        company::{self, Match},
        doc::{Doc, Subject},
        places::is_placeholder,
        presence::Words,
    },
    statement::{Company, Fault, Observation, Signs, Specificity, Statement, Topic},
};

/// Fewer than this show nothing of what brings them.
const LEAST_KNOWN: usize = 3;

/// Those that open a code span, a line of a block or a bold stretch.
fn of_page<'a>(doc: &'a Doc<'a>) -> Vec<Subject<'a>> {
    let passages = doc.page.passages.iter().zip(0..).filter(|(_, index)| doc.kind_at(*index).is_checked());
    let pieces = passages.flat_map(|(passage, index)| passage.pieces.iter().map(move |it| (passage.kind, index, it)));
    let marked = pieces
        .filter(|(kind, _, it)| matches!(it.style, Style::Code | Style::Bold) && *kind != PassageKind::DiagramEntry);
    let slashed = marked.filter_map(|(kind, index, piece)| {
        let text = Some(piece.text(doc.text()).trim_start()).filter(|it| it.starts_with('/'))?.split(' ').next()?;
        let is_a_name = text[1..].split(':').all(words::is_key) && !text.contains('.') && text.len() > 2;
        (is_a_name && !CLAIM_RULES.system_folders.contains(&text[1..])).then(|| {
            let subject = doc.subject_in(index, text);
            Subject { form: if kind == PassageKind::CodeLine { Form::Run } else { subject.form }, ..subject }
        })
    });
    slashed.collect()
}

fn is_a_router(declared: &Declarations) -> bool {
    declared.all.iter().any(|it| matches!(it.kind, Kind::Route | Kind::Mount))
}

/// Without its slash, or the plugin or folder before a colon.
fn name<'a>(subject: &Subject<'a>) -> &'a str {
    subject.text.rsplit(['/', ':']).next().unwrap_or_default()
}

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let is_a_skill = |it: &Subject| [name(it), &it.text[1..]].iter().any(|it| engine.skill_names().contains(it));
    let pages =
        docs.par_iter().filter(|doc| doc.is_in_project() && doc.kind.is_checked()).map(|doc| (doc, of_page(doc)));
    let pages: Vec<_> = pages.filter(|(_, all)| all.len() > LEAST_KNOWN).collect();
    let others = pages.iter().flat_map(|(_, all)| all).filter(|it| !is_a_skill(it));
    let words = Words::find(engine, others.map(name));
    let of_page = |(doc, all): &(&'a Doc<'a>, Vec<Subject<'a>>)| {
        let names: Vec<&str> = all.iter().filter(|it| !is_a_skill(it)).map(name).unique().collect();
        let dispatch = Dispatch::find(engine, &words, &names, LEAST_KNOWN, None);
        // A router's paths are held against its routes.
        let dispatch = dispatch.filter(|it| !is_a_router(it.declared()));
        let known: Vec<&str> =
            names.into_iter().filter(|name| dispatch.as_ref().is_some_and(|it| it.has(name))).collect();
        let matched = |it: &Subject| match is_a_skill(it) {
            true => Match::In(vec![true]),
            false if known.contains(&name(it)) => Match::In(vec![false]),
            false if COMMAND_RULES.agents_own.contains(name(it)) => Match::Other,
            false => Match::Missing,
        };
        let subjects: Vec<_> = all.iter().map(|it| (*it, 0, matched(it))).collect();
        let state = |((subject, _, matched), (company, are_files)): (&(Subject, u8, _), (Company, Option<bool>))| {
            let found = match (matched, are_files, &dispatch) {
                (Match::In(_), ..) => None,
                (Match::Missing, Some(true), _) => without_a_file(engine, &words, doc, *subject, company),
                (_, Some(true), _) | (.., None) => None,
                (.., Some(dispatch)) => not_handled(engine, &words, dispatch, doc, *subject, company),
            };
            Some(doc.state(*subject, Topic::Command, found?.company(company)))
        };
        subjects.iter().zip(company::of(doc, &subjects)).filter_map(state).collect::<Vec<_>>()
    };
    pages.par_iter().flat_map_iter(of_page).collect()
}

fn never_there(engine: &Engine, words: &Words, subject: Subject, fault: Fault) -> Observation {
    let is_named = dispatch::spellers(engine, words, name(&subject)).next().is_some()
        || engine.places.with_stem(name(&subject)).iter().any(|it| !it.ends_with(".md"));
    Observation::missing(fault)
        .specificity(Specificity::Distinctive)
        .sign(Signs::MENTIONED, is_named)
        .sign(Signs::PLACEHOLDER, is_placeholder(name(&subject)))
}

fn without_a_file(
    engine: &Engine,
    words: &Words,
    doc: &Doc,
    subject: Subject,
    company: Company,
) -> Option<Observation> {
    let is_built_in = || dispatch::spellers(engine, words, name(&subject)).next().is_some();
    let removed = skills::removed(engine, doc, subject, name(&subject));
    removed.map(|it| it.sign(Signs::USED_BY_CODE, is_built_in())).or_else(|| {
        let fault =
            skills::fault(name(&subject)).proof(format!("{} of those beside it have a file here", company.held));
        // A plugin or the home may bring it.
        (company.held > 1).then(|| never_there(engine, words, subject, fault).sign(Signs::TRANSIENT, true))
    })
}

fn not_handled(
    engine: &Engine,
    words: &Words,
    dispatch: &Dispatch,
    doc: &Doc,
    subject: Subject,
    company: Company,
) -> Option<Observation> {
    let name = name(&subject);
    let is_routed = |id| is_a_router(engine.declared().of_file(id));
    if dispatch.may_have(name)
        || !engine.places.with_stem(name).is_empty()
        || dispatch::spellers(engine, words, name).any(is_routed)
    {
        return None;
    }
    let fault = Fault::new(format!("no code handles `{}`", subject.text), subject.text)
        .advice("Name a command that exists, or remove the mention.");
    match dispatch.loss(words, doc, subject, name) {
        Some(commit) => Some(
            Observation::missing(fault.proof(commit.proves(format!("removed from {}", dispatch.path()))))
                .change(doc.change(&commit, subject)),
        ),
        None => (company.held > 1 && !COMMAND_RULES.agents_own.contains(name))
            .then(|| never_there(engine, words, subject, fault.proof(dispatch.evidence()))),
    }
}
