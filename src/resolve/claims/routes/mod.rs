//! The requests that a page says the project's server answers.

mod past;
mod request;
mod spelling;
mod table;
mod unrouted;

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::{
    past::Past,
    request::Request,
    table::{Base, Fit, Table},
};
use super::{
    Engine,
    company::{self, Match},
    doc::Doc,
    presence::Words,
};
use crate::{
    extract::{declarations::routes, page::Kind},
    statement::{Company, Observation, Statement, Stood, Topic},
    tree::FileId,
};

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let has_routes = |doc: &&Doc| doc.is_in_project() && doc.claims().any(|it| matches!(it.kind, Kind::Route { .. }));
    let docs: Vec<&Doc> = docs.iter().filter(has_routes).collect();
    if docs.is_empty() {
        return Vec::new();
    }
    let files = engine.declared().all_files();
    let joined = routes::joined(&files);
    let table = Arc::new(Table::new(&joined));
    let pages: Vec<Vec<Request>> = docs.par_iter().map(|doc| of_page(engine, doc, &table)).collect();
    let (served, mut doubted): (Vec<_>, Vec<_>) =
        pages.iter().flatten().partition(|it| it.is_served() && !it.is_shifted());
    let mut statements: Vec<Statement> =
        served.iter().map(|it| it.doc.state(it.claim, Topic::Route, Observation::holds())).collect();
    // Where nothing is served, a slash most often starts a command or a folder.
    doubted.retain(|it| !it.word().is_empty() && (!table.routes.is_empty() || unrouted::is_telling(it)));
    if doubted.is_empty() {
        return statements;
    }
    doubted.sort_by_key(|it| std::cmp::Reverse(it.doc.scope(it.claim.context)));
    let written: Vec<Option<u64>> = doubted.par_iter().map(|it| it.doc.written(&it.claim.text)).collect();
    let sought: Vec<&str> = doubted.iter().map(|it| it.word()).sorted_unstable().dedup().collect();
    let ages: Vec<u64> = written.iter().flatten().copied().unique().collect();
    let (mut past, words) = (Past::new(engine, &table, &sought, &ages), Words::find(engine, &sought));
    let unspelled: FxHashMap<_, _> = pages.par_iter().flat_map_iter(|page| unspelled(page, &words)).collect();
    for (request, written) in doubted.into_iter().zip(written) {
        let is_served = request.is_served();
        let held =
            |then: &Table| if is_served { request.is_exactly_in(then) } else { request.served_in(then).is_some() };
        let found = match past.loss(request.word(), written, held) {
            // A page may leave a prefix out, unless the path was whole while the page gave it.
            loss if is_served => {
                let found = loss.and_then(|loss| request.removed(&loss, &joined, &words));
                found.filter(|it| it.change.is_some_and(|it| it.stood > Stood::Unknown)).or(Some(Observation::holds()))
            }
            Some(loss) => request.removed(&loss, &joined, &words),
            None => {
                let company = unspelled.get(&(request.doc.id, request.claim.start));
                let by_strings = company.and_then(|it| unrouted::observe(engine, &words, &past, request, *it));
                // Where the routes that were read are those that the page gives, they say more than strings do.
                let says_more = |it: &Observation| {
                    it.change.is_some()
                        || it.company.held > request.company.held * 2 && !joined.may_serve(&request.claim.text)
                };
                match by_strings {
                    Some(found) if says_more(&found) || table.routes.is_empty() => Some(found),
                    _ => request.never_served(&joined, &words),
                }
            }
        };
        statements.extend(found.map(|found| request.doc.state(request.subject(), Topic::Route, found)));
    }
    statements
}

/// The paths of a page that are neither served nor spelled by any code, each with the company of those that are.
fn unspelled(page: &[Request], words: &Words) -> Vec<((FileId, u32), Company)> {
    let telling: Vec<&Request> = page.iter().filter(|it| unrouted::is_telling(it) && !it.word().is_empty()).collect();
    let matched = |it: &Request| match it.is_served() || !it.spelt_in(words).is_empty() {
        true => Match::In(vec![()]),
        false => Match::Missing,
    };
    let subjects: Vec<_> = telling.iter().map(|it| (it.claim.into(), 0, matched(it))).collect();
    let Some(doc) = page.first().map(|it| it.doc) else { return Vec::new() };
    let all = subjects.iter().zip(company::of(doc, &subjects));
    let missing = all.filter(|((.., matched), _)| matches!(matched, Match::Missing));
    missing.map(|((subject, ..), (company, _))| ((doc.id, subject.start), company)).collect()
}

fn of_page<'a, 't>(engine: &'a Engine<'a>, doc: &'a Doc<'a>, table: &'t Table) -> Vec<Request<'a, 't>> {
    let mut requests: Vec<Request> = doc.claims().filter_map(|claim| Request::new(engine, doc, claim, table)).collect();
    let matched = |it: &Request| {
        let bases = it.readings.iter().filter(|it| it.fit > Fit::Loose).map(|it| it.base.clone());
        match bases.sorted().dedup().collect::<Vec<Base>>() {
            bases if !bases.is_empty() => Match::In(bases),
            _ if it.readings.is_empty() && !it.word().is_empty() => Match::Missing,
            _ => Match::Other,
        }
    };
    let subjects: Vec<_> = requests.iter().map(|it| (it.claim.into(), 0, matched(it))).collect();
    // A reference gives each route a section of its own, so there the whole page is its company.
    let explicit =
        requests.iter().zip(&subjects).filter(|(it, _)| it.is_explicit()).unique_by(|(it, _)| &it.claim.text);
    let mut of_page = Company::default();
    for (_, (.., matched)) in explicit {
        of_page.held += u32::from(matches!(matched, Match::In(_)));
        of_page.missing += u32::from(matches!(matched, Match::Missing));
    }
    for (request, (company, base)) in requests.iter_mut().zip(company::of(doc, &subjects)) {
        (request.company, request.of_page) = (company, of_page);
        request.base = base.filter(|_| company.held > 0).unwrap_or(Base::Same);
    }
    requests
}
