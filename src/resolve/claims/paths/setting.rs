//! The folder that a page sets a path in: one that opens its item or an item above it, or that its list is headed by.

use crate::{
    extract::page::{Claim, Form, Kind, PassageKind},
    paths,
    resolve::claims::{Engine, doc::Doc, places::only},
};

/// The folder from which `written` is meant.
pub fn folder_of<'a>(engine: &Engine<'a>, doc: &Doc, claim: &Claim, written: &str) -> Option<&'a str> {
    let own = folder_named(doc, claim.passage).filter(|it| it.start < claim.start && it.form == Form::Listed);
    let leads = std::iter::successors(lead_of(doc, claim.passage), |&passage| lead_of(doc, passage));
    let named: Vec<&Claim> = own.into_iter().chain(leads.filter_map(|passage| folder_named(doc, passage))).collect();
    let plain = |claim: &Claim| claim.text.trim_start_matches("./").trim_matches('/').to_owned();
    let place = |folder: &str| {
        let exact = paths::lineage(doc.folder).find_map(|base| engine.places.folder(&paths::join(base, folder)?));
        exact.or_else(|| only(engine.places.ending(folder).filter(|it| paths::below(it, doc.folder).is_some())))
    };
    let placed = |index: usize| {
        let folder = plain(named.get(index)?);
        named.get(index + 1).and_then(|above| place(&format!("{}/{folder}", plain(above)))).or_else(|| place(&folder))
    };
    // A longer path is more often given from the root, whatever its list is of.
    let Some((top, _)) = written.split_once('/') else { return placed(0) };
    (0..named.len()).filter_map(placed).find(|folder| engine.inventory.tree.is_folder(&format!("{folder}/{top}")))
}

/// The item, paragraph or heading that introduces the list or table of a passage.
fn lead_of(doc: &Doc, passage: u32) -> Option<u32> {
    let group = doc.passage(passage).filter(|it| matches!(it.kind, PassageKind::Item | PassageKind::Row))?.group?;
    doc.page.groups[group as usize].lead.filter(|lead| *lead < passage)
}

/// The folder that opens an item or a row, or the only path in another passage.
fn folder_named<'a>(doc: &Doc<'a>, passage: u32) -> Option<&'a Claim> {
    let mut named = doc.claims_in(passage).iter().filter(|it| matches!(it.kind, Kind::Path { .. }));
    let folder = match doc.passage(passage)?.kind {
        PassageKind::Item | PassageKind::Row => named.next().filter(|it| matches!(it.form, Form::Listed | Form::Bold)),
        _ => only(named),
    };
    folder.filter(|it| it.text.ends_with('/') && it.text.len() > 2)
}
