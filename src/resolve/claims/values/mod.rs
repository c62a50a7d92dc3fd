//! `drift/wrong-value`: stated values, held against constants, defaults, settings and ports.

mod choices;
mod given;
mod licence;
mod named;
mod ports;
mod report;
mod settings;
mod source;
mod stated;
mod vocabulary;
mod worded;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::{given::Doubt, named::Named, settings::Settings, stated::Stated, worded::Said};
use super::{
    Engine,
    doc::Doc,
    presence::Words,
    quantities::{self, Tokens},
};
use crate::{
    extract::page::{CLAIM_RULES, GroupKind},
    statement::{Scope, Statement, Topic},
    tree::FileId,
};

/// A block repeats a file if this many of its other values are that file's.
const LEAST_COPIED: usize = 2;
/// The lines on either side of one in a block that belong with it.
const NEIGHBOURS: u32 = 4;
/// A longer passage is data, and reading it would take time with the square of its length.
const MOST_TOKENS: usize = 600;

/// A passage, with the values that it gives.
type Passage<'a> = (Tokens<'a>, Vec<Stated<'a>>);

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let settings = Settings::new(engine);
    // `YOUR_USERNAME` and `my-app` are no values, even if a settings file once held them.
    let is_a_value =
        |it: &Statement| !crate::text::name_words(&it.subject).any(|word| word == "my" || word.starts_with("your"));
    let (statements, passages): (Vec<Vec<Statement>>, Vec<Vec<Passage>>) =
        docs.par_iter().map(|doc| read_page(&settings, doc)).unzip();
    let mut statements: Vec<Statement> = statements.into_iter().flatten().filter(is_a_value).collect();
    statements.extend(by_lines(engine, &passages, &statements));
    statements.extend(docs.iter().filter_map(|doc| licence::state(engine, doc)));
    statements
}

/// The values of the project's own guides that no declaration answered for.
fn by_lines<'a>(engine: &'a Engine<'a>, pages: &[Vec<Passage<'a>>], answered: &[Statement]) -> Vec<Statement> {
    let answered: FxHashSet<(FileId, u32)> = answered.iter().map(|it| (it.file, it.start)).collect();
    let passages = pages.iter().flatten().filter(|(tokens, _)| tokens.doc.scope(tokens.passage.context) >= Scope::Tree);
    let open = passages.flat_map(|(tokens, all)| all.iter().map(move |one| (tokens, all, one)));
    let open = open.filter(|(tokens, _, one)| !answered.contains(&(tokens.doc.id, one.figure.subject.start)));
    let doubts: Vec<_> =
        open.filter_map(|(tokens, all, one)| Some((Doubt::new(tokens, one)?, all, &one.figure))).collect();
    let words = Words::find(engine, doubts.iter().flat_map(|it| &it.0.names));
    let stated = doubts.par_iter().filter_map(|(doubt, all, figure)| {
        Some(figure.doc.state(figure.subject, Topic::Value, doubt.observe(engine, &words, all)?))
    });
    stated.collect()
}

/// A passage's words, with those that introduce it: its heading, its lead, and the comment that opens its block.
fn context(tokens: &Tokens) -> String {
    let (doc, passage) = (tokens.doc, tokens.passage);
    let group = passage.group.map(|it| &doc.page.groups[it as usize]);
    let opening = group.filter(|_| tokens.is_block()).and_then(|it| it.passages.first().copied());
    let passages = [Some(tokens.index), group.and_then(|it| it.lead), opening].into_iter().flatten();
    let heading = passage.heading.map(|it| doc.page.headings[it as usize].text.clone());
    passages.map(|it| doc.words(it)).chain(heading).collect::<Vec<_>>().join("\n")
}

fn read_page<'a>(settings: &Settings<'a>, doc: &'a Doc<'a>) -> (Vec<Statement>, Vec<Passage<'a>>) {
    let is_sample = |group: u32| match &doc.page.groups[group as usize].kind {
        GroupKind::Code { language } => CLAIM_RULES.sample_languages.contains(language.as_str()),
        _ => false,
    };
    let (mut statements, mut passages) = (Vec::new(), Vec::<Passage>::new());
    for (index, _) in quantities::passages(doc).filter(|(_, it)| !it.group.is_some_and(is_sample)) {
        let tokens = Tokens::new(doc, index);
        if tokens.len() > MOST_TOKENS {
            continue;
        }
        let (ports, mut stated) = (ports::read(settings, &tokens), stated::read(&tokens));
        stated.retain(|it| it.name.is_some() || ports.iter().all(|(at, _)| *at != it.at));
        statements.extend(ports.into_iter().filter_map(|it| it.1));
        passages.extend((!stated.is_empty()).then_some((tokens, stated)));
    }
    let (mut all, mut copied) = (Vec::new(), FxHashMap::<(Option<u32>, FileId), usize>::default());
    for (tokens, stated) in &passages {
        let context = if stated.iter().any(|it| it.name.is_some()) { context(tokens) } else { String::new() };
        for one in stated {
            let named = Named::new(settings, one, &context);
            for file in named.iter().flat_map(Named::files_holding) {
                *copied.entry((tokens.passage.group, file)).or_default() += 1;
            }
            all.push((tokens, stated, one, named));
        }
    }
    let mut keys = FxHashMap::<Option<u32>, Vec<(u32, &str)>>::default();
    for (tokens, _, one, _) in all.iter().filter(|it| it.0.is_block()) {
        keys.entry(tokens.passage.group).or_default().extend(one.name.map(|it| (tokens.index, it.text)));
    }
    let mut wordings = FxHashMap::default();
    for (tokens, stated, one, named) in all {
        let is_copied = |file| copied.get(&(tokens.passage.group, file)).is_some_and(|&it| it >= LEAST_COPIED);
        let found = match named {
            Some(named) => named.observe(is_copied).or_else(|| {
                let keys = keys.get(&tokens.passage.group).filter(|_| tokens.is_block())?;
                choices::observe(
                    settings,
                    one,
                    named.settings(),
                    keys.iter().filter(|it| it.0.abs_diff(tokens.index) <= NEIGHBOURS).map(|it| it.1),
                )
            }),
            None if one.is_advice || tokens.is_block() && one.tie == stated::Tie::Assigned => None,
            None => worded::observe(
                settings,
                wordings.entry(tokens.index).or_insert_with(|| Said::new(tokens)),
                one,
                stated,
            ),
        };
        statements.extend(found.map(|found| doc.state(one.figure.subject, Topic::Value, found)));
    }
    (statements, passages)
}
