//! The version in a badge that was written by hand: `img.shields.io/badge/Go-1.24-blue`.

use std::sync::LazyLock;

use regex::Regex;

use crate::{
    extract::page::{Claim, Form, Kind, Link},
    resolve::claims::links::decode,
};

/// The label, the mark of a least version, one version, the other such mark, and the dash ahead of the colour.
static BADGE: LazyLock<Regex> = LazyLock::new(|| {
    let (above, plus) = ("(?:>|%3[Ee]|≥|%E2%89%A5)(?:=|%3[Dd])?(?:%20|_)?", r"\+|%2[Bb]");
    Regex::new(&format!(r"shields\.io/badge/([^-/]+)-({above})?v?([0-9]+(?:\.[0-9]+)*)(?:\.x)?({plus})?-[^-]"))
        .expect("a valid pattern")
});

/// With whether it is the least version that will do.
pub fn read(link: &Link) -> Option<(Claim, bool)> {
    let parts = link.target.contains("/badge/").then(|| BADGE.captures(&link.target))??;
    let (label, version) = (decode(&parts[1]).replace([' ', '_'], "-"), parts.get(3)?);
    let Link { line, context, passage, .. } = *link;
    let (kind, start) = (Kind::Version { of: label.into() }, link.start + version.start() as u32);
    let claim = Claim { kind, text: version.as_str().into(), start, line, form: Form::Listed, context, passage };
    Some((claim, parts.get(2).or(parts.get(4)).is_some()))
}
