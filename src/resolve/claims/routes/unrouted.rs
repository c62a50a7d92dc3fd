//! A path that no framework's routes bear out, held against the strings of the code. Whether the project serves it by
//! hand or calls it, some source file has to spell it.

use super::{past::Past, request::Request, spelling, table};
use crate::{
    extract::page::{CLAIM_RULES, Cues},
    resolve::claims::{Engine, commands::dispatch, dependencies::LIBRARIES, places::is_placeholder, presence::Words},
    statement::{Company, Fault, Observation, Signs, Specificity},
};

/// A lone word after a slash is as often a command or a folder.
pub fn is_telling(request: &Request) -> bool {
    let mut words = table::literals(&request.claim.text);
    request.is_explicit()
        || words.next().is_some_and(|first| !CLAIM_RULES.system_folders.contains(first))
            && words.next_back().is_some_and(|last| !last.contains('.'))
}

/// A handler may be found by its file's name, or by one segment of a path that was split. Where the code has none of
/// the page's paths, one word in common with them says too little.
fn may_be_handled(engine: &Engine, words: &Words, request: &Request, company: Company) -> bool {
    let (word, above) = (request.word(), table::literals(&request.claim.text).nth_back(1));
    let is_meant = |file: &str| company.held > 0 || above.is_none_or(|above| file.split('/').any(|it| it == above));
    engine.places.with_stem(word).iter().any(|it| is_meant(it))
        || engine.places.ending(word).any(is_meant)
        || dispatch::spellers(engine, words, word).any(|id| is_meant(engine.inventory.path(id)))
}

fn fault(request: &Request) -> Fault {
    Fault::new(format!("no code serves or calls `{}`", request.claim.text), request.claim.text.as_str())
        .advice("Give the path that the code has, or remove the mention.")
}

/// `company` counts the neighbours that are served or spelled.
pub fn observe(
    engine: &Engine,
    words: &Words,
    past: &Past,
    request: &Request,
    company: Company,
) -> Option<Observation> {
    let (doc, claim, path) = (request.doc, request.claim, request.claim.text.as_str());
    let spells_it = |id| engine.inventory.tree.with_text(id, |text| spelling::is_whole(text, path)).unwrap_or(true);
    // Other pages tell as well of the services that the project calls, or once called.
    let is_ours = company.held > 1 || doc.is_about_us(claim.context) || doc.is_readme();
    let is_a_path = request.is_explicit() || company.held > 1 || table::literals(path).any(table::is_generic);
    if !request.readings.is_empty()
        || !is_ours
        || !is_a_path
        || table::literals(path).all(table::is_generic)
        || words.holders(request.word()).filter(|&id| engine.is_own_code(id)).any(spells_it)
    {
        return None;
    }
    let has = |is_it: &dyn Fn(&str) -> bool| table::literals(path).any(is_it);
    let found = match past.unspelled(request.word(), |text| spelling::is_whole(text, path)) {
        Some((file, commit)) => {
            let is_listed = request.is_explicit() && company.held > 1;
            Observation::missing(fault(request).proof(commit.proves(format!("the path was removed from {file}"))))
                .change(doc.change(commit, claim))
                .specificity(if is_listed { Specificity::Exact } else { Specificity::Distinctive })
        }
        None => {
            // One path alone, or one in a memory, is as likely another service's.
            let is_an_api = request.is_explicit()
                && request.of_page.missing > 1
                && doc.is_about_us(claim.context)
                && !doc.is_memory();
            let is_planned = claim.context.all().intersects(Cues::CREATE | Cues::ADD | Cues::EXAMPLE);
            if company.held < 2 && (!is_an_api || is_planned) || may_be_handled(engine, words, request, company) {
                return None;
            }
            let proof = match company.held {
                0 | 1 => "no source file spells it".into(),
                held => format!("no source file spells it, though {held} of those beside it are there"),
            };
            Observation::missing(fault(request).proof(proof))
                .specificity(Specificity::Distinctive)
                .sign(Signs::THIRD_PARTY, has(&|word| LIBRARIES.route_words.contains(word)))
                .sign(Signs::TRANSIENT, !request.is_explicit())
                .sign(Signs::PLACEHOLDER, has(&is_placeholder))
                .sign(Signs::NOT_CURRENT, doc.is_planned(claim.passage))
        }
    };
    Some(found.company(company))
}
