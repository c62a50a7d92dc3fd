//! Lists most of whose entries are today's packages, which shows that the rest are meant as packages too.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::known;
use crate::{
    extract::page::{Passage, PassageKind, Piece, Style, words},
    resolve::claims::doc::Doc,
};

/// The one word that a piece is, or starts with before a version or a gloss.
fn name<'a>(doc: &Doc<'a>, piece: &Piece) -> Option<&'a str> {
    let text = piece.text(doc.text()).trim();
    let in_name = |c: char| c.is_ascii_alphanumeric() || "@/._-".contains(c);
    let (name, rest) = text.split_at(text.find(|c| !in_name(c)).unwrap_or(text.len()));
    let is_alone = rest.trim_start_matches([' ', 'v']).chars().next().is_none_or(|c| !c.is_ascii_alphabetic());
    let is_a_path = name.ends_with('/') || words::has_file_extension(name) && !name.ends_with(".js");
    (name.len() > 1 && is_alone && !rest.starts_with('(') && !is_a_path && piece.style != Style::Struck).then_some(name)
}

/// What opens an item, or each cell of a row.
fn openings<'a>(doc: &Doc<'a>, passage: &Passage) -> Vec<(u8, &'a str)> {
    let is_an_entry = matches!(passage.kind, PassageKind::Item | PassageKind::Row);
    let cells = passage.pieces.chunk_by(|a, b| a.cell == b.cell).filter(|_| is_an_entry);
    cells.filter_map(|cell| Some((cell[0].cell, name(doc, &cell[0])?))).collect()
}

/// The names of each such list, column or run of code spans, by their places in the text.
pub fn names(doc: &Doc, is_current: impl Fn(&str) -> bool) -> FxHashSet<*const str> {
    let columns = doc.page.groups.iter().flat_map(|group| {
        let entries = group.passages.iter().filter_map(|&index| doc.passage(index));
        entries.flat_map(|it| openings(doc, it)).into_group_map().into_values()
    });
    let runs = doc.page.passages.iter().filter(|it| it.pieces.len() > 6).map(|passage| {
        let spans = passage.pieces.iter().filter(|it| it.style == Style::Code);
        spans.filter_map(|it| name(doc, it)).filter(|it| !it.contains(|c: char| c == '.' || c.is_uppercase())).collect()
    });
    let is_a_roster = |names: &Vec<&str>| {
        let held = names.iter().unique().filter(|it| is_current(&known::key(it))).count();
        held > 1 && held * 5 >= names.len() * 3
    };
    columns.chain(runs).filter(|it| it.len() > 2).filter(is_a_roster).flatten().map(std::ptr::from_ref).collect()
}
