//! The length that a page gives a file: "`cmd.go` (~855 lines)". Every edit changes it, so it is judged loosely.

use std::sync::LazyLock;

use regex::Regex;

use crate::{
    extract::{
        page::{Claim, Form, Kind, PassageKind},
        usage,
    },
    finding::Evidence,
    paths,
    resolve::claims::{
        Engine,
        doc::{Doc, Subject},
        places::only,
        quantities::{Figure, Tokens},
    },
    statement::{Fault, Observation, Signs, Statement, Topic},
    text::counted,
};

/// Of more files with one name, only this many are measured.
const MOST_NAMESAKES: usize = 24;
/// A length that is off by less than this misleads nobody.
const FEW_LINES: usize = 20;

static LENGTH: LazyLock<Regex> = LazyLock::new(|| {
    let unit = "lines|Lines|LOC|loc|行";
    Regex::new(&format!(r"^[ *`|]*(?:[^/(（\n]{{0,60}}[(（])?[-–—:：,# ~约≈]*([0-9][0-9,]+) ?(?:{unit})"))
        .expect("a valid pattern")
});

/// Whether a length is within this share of the stated one.
fn is_within(share: f64, stated: usize, length: usize) -> bool {
    stated.abs_diff(length) as f64 <= stated as f64 * share
}

/// The figure that follows a file's name, and whether nothing is said of it but that it is a length.
fn in_line<'a>(doc: &Doc<'a>, claim: &Claim) -> Option<(Subject<'a>, bool)> {
    let (_, after) = doc.lines().get(claim.line).split_once(claim.text.as_str())?;
    let number =
        ["ines", "LOC", "loc", "行"].iter().any(|it| after.contains(it)).then(|| LENGTH.captures(after)?.get(1))??;
    let start = after.as_ptr().addr() - doc.text().as_ptr().addr() + number.start();
    // "500 lines at most" and "76 lines added" say more than a length.
    let rest = after[number.end()..].trim_start().trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '行');
    let is_beside =
        !after[..number.start()].contains(char::is_alphabetic) && !rest.trim_start().starts_with(char::is_alphabetic);
    let Claim { line, form, context, passage, .. } = *claim;
    let text = &doc.text()[start..start + number.len()];
    Some((Subject { text, start: start as u32, line, form, context, passage, is_link: false }, is_beside))
}

/// The figure in the column of lengths of the file's row.
fn in_row<'a>(doc: &'a Doc<'a>, claim: &Claim) -> Option<(Subject<'a>, bool)> {
    doc.passage(claim.passage).filter(|it| it.kind == PassageKind::Row)?;
    let row = Tokens::new(doc, claim.passage);
    let header = row.header()?;
    let cell = header.iter().find(|it| ["lines", "loc", "行"].contains(&&*it.text.to_lowercase()))?.piece.cell;
    let figure = only(row.iter().filter(|it| it.piece.cell == cell && it.text.starts_with(char::is_alphanumeric)))?;
    Some((row.subject(figure.text, figure.start, claim.form), false))
}

pub fn state<'a>(engine: &Engine, doc: &'a Doc<'a>, claim: &'a Claim) -> Option<Statement> {
    let named = match claim.kind {
        Kind::Path { lines: None, .. } => claim.text.trim_start_matches("./"),
        // A type stands for the file that is named after it.
        Kind::Name { .. } if claim.form == Form::Listed && claim.text.starts_with(char::is_uppercase) => {
            only(engine.places.with_stem(&claim.text).iter())?
        }
        _ => return None,
    };
    let (subject, is_beside) =
        usage::is_source(named).then(|| in_line(doc, claim).or_else(|| in_row(doc, claim)))??;
    let stated: usize = subject.text.replace(',', "").parse().ok()?;
    // Who gives a length to the line is held to more than who rounds it.
    let is_rough =
        stated.is_multiple_of(10) || doc.text()[..subject.start as usize].trim_end().ends_with(['~', '≈', '约']);
    let (margin, wide_margin) = if is_rough { (0.25, 0.5) } else { (0.08, 0.15) };
    let tree = &engine.inventory.tree;
    let measured = |path| Some((path, tree.with_text(tree.file_id(path)?, |it| it.lines().count()).ok()?));
    let files = engine.places.ending(named).take(MOST_NAMESAKES);
    let files: Vec<(&str, usize)> = files.filter_map(measured).collect();
    let holds = |length: usize| is_within(margin, stated, length) || length.abs_diff(stated) < FEW_LINES;
    let held = || Some(doc.state(subject, Topic::Count, Observation::holds()));
    if files.iter().any(|it| it.1 == stated || files.len() == 1 && holds(it.1)) {
        return held();
    }
    // That a file had this length then shows that the number is its own, and not a limit or the size of a change.
    let written = files.first().and_then(|_| Figure::new(doc, subject, paths::name(&claim.text)).written());
    let was_true = |path: &str| {
        let versions = engine.history.versions(path);
        let fits = |margin: f64, text: &str| is_within(margin, stated, text.lines().count());
        let then = versions.index_at(written?);
        versions.text(then).filter(|text| fits(margin * 0.4, text))?;
        Some(
            versions
                .run_below(then, |text| !fits(margin, text))
                .checked_sub(1)
                .and_then(|it| versions.commit(it).cloned()),
        )
    };
    let (path, length, commit) = match only(files.iter().filter_map(|it| Some((it.0, it.1, was_true(it.0)?)))) {
        Some((_, length, _)) if holds(length) => return held(),
        Some(found) => found,
        None => only(files.iter()).map(|it| (it.0, it.1, None))?,
    };
    if commit.is_none() && (!is_beside || is_within(0.5, stated, length)) {
        return None;
    }
    let mut fault = Fault::new(
        format!("`{path}` has {}, not {}", counted(length, "line"), subject.text),
        format!("{path} {stated} line"),
    )
    .proof(Evidence::new(format!("{} today", counted(length, "line"))).at(path, None))
    .advice("Leave the length out, as every edit changes it.");
    let commit = commit.as_deref();
    fault.proof.splice(..0, commit.map(|it| it.proves("it had that length when this was written, which changed")));
    let found = Observation::contradicted(fault).change(commit.map(|it| doc.change(it, subject)));
    let is_slight = commit.is_none() || is_within(wide_margin, stated, length);
    Some(doc.state(subject, Topic::Count, found.sign(Signs::SLIGHT, is_slight)))
}
