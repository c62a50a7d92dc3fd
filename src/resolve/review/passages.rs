//! The passages of a page that say something which could be false.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::terms::{RULES, length_in_words};
use crate::{
    extract::page::{self, GroupKind, Page, PassageKind, Style, words},
    inventory::Inventory,
    paths,
    role::{Role, Zone},
    text::{self, Lines},
    tree::FileId,
};

const FEWEST_WORDS: usize = 3;
const NEARBY_LINES: usize = 8;

pub struct Passage {
    pub id: String,
    pub file: FileId,
    pub lines: RangeInclusive<u32>,
    /// Without markup, and not scrubbed.
    pub text: String,
    /// The same however the text is wrapped or marked up.
    pub digest: String,
    /// Its place among all the passages of its page.
    pub(super) index: usize,
}

/// What leads from a passage to its code, besides its own words. An audit searches no code, and needs none.
pub(super) struct Clues {
    /// The words in it that are spelt as code.
    pub names: Vec<String>,
    /// Its heading, and what introduces its list or table.
    pub context: String,
    /// The passages around it that share that context.
    pub nearby: String,
}

pub fn is_reviewed(inventory: &Inventory, id: FileId) -> bool {
    let file = &inventory.tree[id];
    let is_readme = !file.path.contains('/') && paths::stem(&file.path).eq_ignore_ascii_case("readme");
    is_readme
        || inventory.agents.all.iter().any(|agent| agent.loads(id))
        || matches!(file.role, Role::Instruction | Role::Memory)
            && inventory.agents.zone(&inventory.tree, id) == Zone::Own
}

pub fn of(inventory: &Inventory, file: FileId) -> Vec<Passage> {
    let Some((page, source)) = inventory.page_with_text(file) else { return Vec::new() };
    let (lines, mut seen, mut passages) = (Lines::new(source), FxHashSet::default(), Vec::new());
    for (index, passage) in page.passages.iter().enumerate() {
        let Some((first, said)) = statement(page, index, source) else { continue };
        let text = said.split_whitespace().collect::<Vec<_>>().join(" ");
        let digest = format!("{:016x}", text::hash(&text));
        if length_in_words(&text) < FEWEST_WORDS || !seen.insert(digest.clone()) {
            continue;
        }
        passages.push(Passage {
            id: format!("{:012x}", text::hash(format!("{}\0{digest}", inventory.path(file))) >> 16),
            file,
            lines: first..=lines.line_of(passage.range.end.saturating_sub(1) as usize).max(passage.line),
            text,
            digest,
            index,
        });
    }
    passages
}

/// Those of each passage of a page, with its `index`.
pub(super) fn clues(inventory: &Inventory, file: FileId) -> Vec<(usize, Clues)> {
    let Some((page, source)) = inventory.page_with_text(file) else { return Vec::new() };
    let context = |passage: &page::Passage| {
        let lead = passage.group.and_then(|group| page.groups[group as usize].lead);
        let lead = lead.map(|lead| &page.passages[lead as usize]).filter(|it| it.kind != PassageKind::Heading);
        let heading = passage.heading.map_or("", |heading| &page.headings[heading as usize].text);
        format!("{heading} {}", lead.map(|it| text::clipped(&it.text(source), 200)).unwrap_or_default())
    };
    let passages = of(inventory, file);
    let contexts: Vec<String> = passages.iter().map(|it| context(&page.passages[it.index])).collect();
    let of_one = |(at, own): (usize, &Passage)| {
        let around = at.saturating_sub(NEARBY_LINES)..passages.len().min(at + NEARBY_LINES);
        let is_near = |&other: &usize| {
            contexts[other] == contexts[at]
                && (passages[other].lines.start().abs_diff(*own.lines.start()) as usize) < NEARBY_LINES
        };
        let nearby = Vec::from_iter(around.filter(is_near).map(|other| &*passages[other].text)).join(" ");
        (own.index, Clues { names: names(&page.passages[own.index], source), context: contexts[at].clone(), nearby })
    };
    passages.iter().enumerate().map(of_one).collect()
}

/// The first line and the words of a passage, unless it is a title, a list of links or plain code.
fn statement(page: &Page, index: usize, source: &str) -> Option<(u32, String)> {
    let passage = &page.passages[index];
    match passage.kind {
        PassageKind::Heading | PassageKind::HeaderRow => None,
        PassageKind::CodeLine => {
            let GroupKind::Code { language } = &page.groups[passage.group? as usize].kind else { return None };
            let line = passage.text(source);
            let is_flow = ["", "text"].contains(&language.as_str()) && line.matches('→').count() > 1;
            let has_comment = [" # ", " // "].iter().any(|mark| line.trim_start().contains(mark));
            if is_flow || !RULES.shells.contains(language.as_str()) {
                return (is_flow || has_comment).then_some((passage.line, line));
            }
            let above =
                page.passages[..index].last().filter(|it| it.group == passage.group && it.line + 1 == passage.line);
            match above.map(|it| it.text(source)).filter(|it| it.trim_start().starts_with("# ")) {
                _ if line.trim_start().starts_with('#') => None,
                _ if line.contains(" # ") => Some((passage.line, line)),
                comment => Some((passage.line - 1, format!("{line} {}", comment?))),
            }
        }
        _ => {
            let prose = passage.pieces.iter().filter(|it| it.style.is_prose());
            let words: usize = prose.map(|it| length_in_words(it.text(source))).sum();
            (words > 1).then(|| (passage.line, passage.text(source)))
        }
    }
}

fn names(passage: &page::Passage, source: &str) -> Vec<String> {
    let mut names = Vec::new();
    for piece in passage.pieces.iter().filter(|it| it.style != Style::Struck) {
        let (code, comment) = match piece.text(source) {
            prose if piece.style != Style::Code => ("", prose),
            code => code.split_once(" # ").unwrap_or((code, "")),
        };
        let split = |text| words::runs(text, |byte| byte.is_ascii_alphanumeric() || b"_-./:".contains(&byte));
        let bare =
            |(_, word): (usize, &str)| word.trim_end_matches(['.', ':', '/']).trim_start_matches("./").to_owned();
        let is_spelt_as_code = |word: &String| {
            let has_hump =
                word.as_bytes().windows(2).any(|it| it[0].is_ascii_lowercase() && it[1].is_ascii_uppercase());
            has_hump || word.contains('_') || words::has_file_extension(word)
        };
        names.extend(split(code).map(bare).chain(split(comment).map(bare).filter(is_spelt_as_code)));
    }
    names.retain(|it| it.len() > 1 && !words::is_url(it));
    names.sort();
    names.dedup();
    names
}
