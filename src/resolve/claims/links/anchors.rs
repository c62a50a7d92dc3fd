//! Fragments that no heading or id answers to.

use std::sync::{Arc, LazyLock};

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    extract::page::{self, Heading, Link, Page},
    history::Commit,
    paths,
    resolve::claims::{
        Engine,
        doc::Doc,
        places::{only, without_extension},
    },
    statement::{Fault, Observation, Signs, Specificity},
    text,
    tree::FileId,
};

const MOST_HEADINGS_COMPARED: usize = 300;
/// Each broken anchor has the old versions of its page searched, up to this size.
const MOST_HEADINGS_TRACED: usize = 1000;

/// The fragments that one page answers to.
pub struct Anchors {
    /// Of each heading, in order.
    slugs: Vec<String>,
    exact: FxHashSet<String>,
    /// Letters and digits alone, on which all generators agree.
    loose: FxHashSet<String>,
}

/// As GitHub makes it.
fn slug(heading: &str) -> String {
    static MARK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\p{Mark}").expect("a valid pattern"));
    let is_mark =
        |c: char| c == '\u{fe0f}' || ('\u{300}'..'\u{1e00}').contains(&c) && MARK.is_match(c.encode_utf8(&mut [0; 4]));
    let kept = heading.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c) || is_mark(c));
    kept.map(|c| if c == ' ' { '-' } else { c }).flat_map(char::to_lowercase).collect()
}

pub fn loose(anchor: &str) -> String {
    let plain = unicode_normalization::UnicodeNormalization::nfkd(anchor);
    plain.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Anchors {
    pub fn of(page: &Page) -> Self {
        let mut seen: FxHashMap<String, u32> = FxHashMap::default();
        let numbered = page.headings.iter().map(|heading| {
            let slug = slug(&heading.text);
            match *seen.entry(slug.clone()).and_modify(|count| *count += 1).or_default() {
                0 => slug,
                count => format!("{slug}-{count}"),
            }
        });
        let slugs: Vec<String> = numbered.collect();
        let exact: FxHashSet<String> = slugs
            .iter()
            .cloned()
            // A picture that opens a heading leaves the space after it.
            .chain(page.headings.iter().filter(|it| it.text.starts_with(' ')).map(|it| format!("-{}", slug(&it.text))))
            .chain(page.html_headings.iter().map(|it| slug(it)))
            .chain(page.ids.iter().map(|id| id.to_lowercase().into()))
            .collect();
        // MkDocs keeps only what is ASCII.
        let spellings = |anchor: &String| {
            let whole = loose(anchor);
            [whole.replace(|c: char| !c.is_ascii(), ""), whole]
        };
        Self { slugs, loose: exact.iter().flat_map(spellings).filter(|it| !it.is_empty()).collect(), exact }
    }

    pub fn loose_of(&self, heading: usize) -> String {
        loose(&self.slugs[heading])
    }

    pub fn has(&self, fragment: &str) -> bool {
        let fragment = fragment.to_lowercase();
        matches!(fragment.as_str(), "" | "top" | "readme")
            || self.exact.contains(fragment.trim_start_matches("user-content-"))
    }
}

pub fn observe(engine: &Engine, doc: &Doc, link: &Link, target: FileId, in_site: bool) -> Observation {
    let (Some(page), Some(anchors)) = (engine.inventory.page(target), engine.anchors(target)) else {
        return Observation::default();
    };
    let written = link.target.split_once('#').map_or("", |(_, fragment)| fragment);
    let (path, fragment) = (engine.inventory.path(target), &*super::decode(written));
    let (wanted, has_components) = (loose(fragment), path.ends_with(".mdx"));
    let is_close = anchors.loose.contains(&wanted);
    // MDX has headings inside its components, where a parser sees only HTML.
    let is_in_a_component = || {
        let is_it = |line: &str| line.split(['<', '>']).any(|part| loose(part) == wanted);
        engine.inventory.tree.text(target).is_ok_and(|it| it.lines().any(is_it))
    };
    // A site leads from `a.ko.md` to `b.ko.md`.
    let is_in_its_language = || {
        let language = paths::extension(paths::stem(&doc.file.path));
        let sibling = format!("{}.{language}.{}", without_extension(path), paths::extension(path));
        engine.inventory.tree.file_id(&sibling).and_then(|it| engine.anchors(it)).is_some_and(|it| it.has(fragment))
    };
    // Obsidian writes a heading as it is, spaces and all.
    if anchors.has(fragment)
        || is_close && (in_site || fragment.contains(' '))
        || has_components && is_in_a_component()
        || in_site && is_in_its_language()
    {
        return Observation::holds();
    }
    if may_be_added(engine, target, page, fragment, in_site) {
        return Observation::unknown(Signs::OPEN_SET);
    }
    let respell = |slug: &str| match written.contains('%') {
        true => percent_encoding::utf8_percent_encode(slug, percent_encoding::CONTROLS).to_string(),
        false => slug.to_owned(),
    };
    let fault = Fault::new(format!("`{path}` has no heading for `#{fragment}`"), format!("{path}#{fragment}"));
    let fault = match likely(anchors, fragment) {
        Some(slug) => fault.successor(respell(slug)).advice(format!("It may mean `#{slug}`.")),
        None => fault.advice("Point the link at a heading that exists, or remove it."),
    };
    let Some((commit, renamed)) = last_seen(engine, path, fragment, anchors) else {
        let fault =
            fault.proof(format!("none of its {} has this anchor", text::counted(anchors.slugs.len(), "heading")));
        // A site's components and plugins add ids.
        let specificity = if has_components { Specificity::Distinctive } else { Specificity::Exact };
        return Observation::missing(fault).specificity(specificity);
    };
    let start = link.start + (link.target.len() - written.len()) as u32;
    let fault = match renamed {
        Some(slug) => fault
            .proof(commit.proves(format!("the heading was renamed to #{slug}")))
            .successor(respell(&slug))
            .repair("rewrite-anchor", start, written),
        None => fault.proof(commit.proves("the heading was removed")),
    };
    Observation::missing(fault).change(doc.change(&commit, link))
}

/// Whether a generator or a forge may give the page this id.
fn may_be_added(engine: &Engine, target: FileId, page: &Page, fragment: &str, in_site: bool) -> bool {
    // Generators have many ways to give an id by hand, and all of them spell it out.
    let is_spelled_out = |text: &str| {
        let is_given = |at: usize| ["{#", "[#", ": ", "} ", "=", "=\""].iter().any(|mark| text[..at].ends_with(mark));
        let is_whole = |at: usize| !text[at + fragment.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '-');
        fragment.contains(['-', '_'])
            && text.match_indices(fragment).take(100).any(|(at, _)| is_given(at) && is_whole(at))
    };
    // No heading gives a dot; generators of API docs do. A MyST label holds across its whole site.
    let is_a_sites = || {
        fragment.contains('.')
            || page.headings.is_empty()
            || engine.labels().contains(&fragment.to_lowercase())
            || page.headings.len() <= MOST_HEADINGS_TRACED
                && engine.inventory.tree.text(target).is_ok_and(is_spelled_out)
    };
    in_site && is_a_sites()
        || page.composed
        || fragment.starts_with("repo-content")
        || fragment.starts_with("param-") && engine.inventory.path(target).ends_with(".mdx")
        || fragment.contains(['/', '=', '{', '$', ':', '^', '<'])
}

fn likely<'a>(anchors: &'a Anchors, fragment: &str) -> Option<&'a str> {
    let (wanted, compared) = (loose(fragment), Some(&anchors.slugs).filter(|it| it.len() <= MOST_HEADINGS_COMPARED)?);
    let slugs = || compared.iter().map(String::as_str);
    only(slugs().filter(|slug| loose(slug) == wanted))
        .or_else(|| only(slugs().filter(|slug| wanted.len() > 5 && loose(slug).contains(&wanted))))
        .or_else(|| text::nearest(fragment, slugs()))
}

/// The commit that took the heading away, and today's anchor if the heading was only reworded.
fn last_seen(engine: &Engine, path: &str, fragment: &str, today: &Anchors) -> Option<(Arc<Commit>, Option<String>)> {
    let versions = (today.slugs.len() <= MOST_HEADINGS_TRACED).then(|| engine.history.versions(path))?;
    let (last, commit) = versions.ended(|text| engine.old_anchors(path, text).is_some_and(|it| it.has(fragment)))?;
    let mut name = Some(fragment.to_lowercase());
    for index in (1..=last).rev() {
        let Some(old) = name.as_ref().filter(|name| !today.has(name)) else { break };
        name = reworded(path, &versions.text(index)?, &versions.text(index - 1)?, old);
    }
    Some((commit.clone(), name.filter(|name| today.has(name))))
}

/// The anchor that a section has after one change: the same, or that of the one new heading over the same text.
fn reworded(path: &str, before: &str, after: &str, anchor: &str) -> Option<String> {
    let (old_page, new_page) = (page::parse(path, before).ok()?, page::parse(path, after).ok()?);
    let (old, new) = (Anchors::of(&old_page), Anchors::of(&new_page));
    if new.has(anchor) {
        return Some(anchor.into());
    }
    let body = |text: &str, heading: &Heading| {
        let lines = text[heading.section.start as usize..heading.section.end as usize].lines().skip(1);
        lines
            .map(|line| line.trim().to_owned())
            .filter(|line| line.contains(char::is_alphanumeric))
            .collect::<FxHashSet<_>>()
    };
    let index = old.slugs.iter().position(|slug| slug == anchor)?;
    let was = body(before, &old_page.headings[index]);
    let successors = new.slugs.iter().zip(&new_page.headings).enumerate().filter(|(place, (slug, heading))| {
        !old.has(slug) && {
            let is = body(after, heading);
            let in_place = *place == index && old.slugs.len() == new.slugs.len();
            was.intersection(&is).count() * 2 > was.len().max(is.len())
                || in_place && (was == is || strsim::sorensen_dice(slug, anchor) > 0.6)
        }
    });
    only(successors).map(|(_, (slug, _))| slug.clone())
}
