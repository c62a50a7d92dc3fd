//! One page under examination: what kind it is, whose project it speaks of, and what it said in the past.

mod blocks;
mod headings;
mod kind;
mod past;
mod scope;
mod state;
mod subject;
mod upkeep;

use std::{ops::Range, sync::OnceLock};

pub use self::{blocks::Origin, state::names_a_commit, upkeep::signposted};
use super::Engine;
use crate::{
    discover::memory::Standing,
    extract::{
        declarations::Declarations,
        page::{Claim, Context, Form, Kind, Link, Page, Passage, PassageKind, Piece, Style, Word, plain_text},
    },
    history::Versions,
    paths,
    role::{Role, Zone},
    statement::{PageKind, Scope},
    text::Lines,
    tree::{File, FileId},
};

pub struct Doc<'a> {
    pub id: FileId,
    pub file: &'a File,
    pub page: &'a Page,
    /// Where in the tree its relative paths start.
    pub folder: &'a str,
    pub kind: PageKind,
    pub standing: Option<&'a Standing>,
    /// The folder of the skill that it belongs to, as reports spell it.
    pub skill: Option<&'a str>,
    /// How many of its telling paths are in this tree, and how many are not.
    pub path_counts: OnceLock<(usize, usize)>,
    engine: &'a Engine<'a>,
    scope_by_role: Scope,
    /// The kind of the text under each heading.
    sections: Vec<PageKind>,
    versions: OnceLock<Versions<'a>>,
    is_left_alone: OnceLock<bool>,
    lines: OnceLock<Lines<'a>>,
    blocks: OnceLock<Vec<(u32, Declarations)>>,
}

/// The words of a page that a statement is about.
#[derive(Clone, Copy)]
pub struct Subject<'s> {
    pub text: &'s str,
    pub start: u32,
    pub line: u32,
    pub form: Form,
    pub context: Context,
    pub passage: u32,
    pub is_link: bool,
}

impl<'s> From<&'s Claim> for Subject<'s> {
    fn from(claim: &'s Claim) -> Self {
        let Claim { start, line, form, context, passage, .. } = *claim;
        Self { text: &claim.text, start, line, form, context, passage, is_link: false }
    }
}

impl<'s> From<&'s Link> for Subject<'s> {
    fn from(link: &'s Link) -> Self {
        let Link { start, line, context, passage, .. } = *link;
        Self { text: &link.target, start, line, form: Form::Span, context, passage, is_link: true }
    }
}

impl<'a> Doc<'a> {
    /// `None` for a page that nobody asked about, or that has changed since it was parsed.
    pub fn new(engine: &'a Engine<'a>, id: FileId) -> Option<Self> {
        let inventory = engine.inventory;
        let file = &inventory.tree[id];
        // An agent's files set the priority of the pages that they point to, whatever the scope.
        if !engine.session.covers(&file.path) && !file.role.is_agent_file() {
            return None;
        }
        let Some((page, _)) = inventory.page_with_text(id) else {
            engine
                .session
                .note(format!("`{}` changed during the audit, so its statements were not checked.", file.path));
            return None;
        };
        let mut doc = Self {
            id,
            file,
            page,
            folder: if file.outside { "" } else { paths::parent(&file.path) },
            kind: PageKind::Living,
            standing: inventory.memory.standing(id),
            skill: inventory.tree.skill_of(&file.path).filter(|folder| !folder.is_empty()),
            path_counts: OnceLock::new(),
            engine,
            scope_by_role: Scope::Manual,
            sections: Vec::new(),
            versions: OnceLock::new(),
            is_left_alone: OnceLock::new(),
            lines: OnceLock::new(),
            blocks: OnceLock::new(),
        };
        (doc.kind, doc.scope_by_role) = (doc.find_kind(), doc.find_scope());
        doc.sections = doc.find_sections();
        Some(doc)
    }

    pub fn is_readme(&self) -> bool {
        paths::name(&self.file.path).to_lowercase().starts_with("readme") && self.file.zone != Zone::Example
    }

    /// Whether its own commands make a file or folder of this name.
    pub fn makes(&self, name: &str) -> bool {
        self.page.made.binary_search(&name.into()).is_ok()
    }

    /// Whether a path lies in the folder of its skill.
    pub fn bundles(&self, path: &str) -> bool {
        self.skill.is_some_and(|skill| paths::below(path, skill).is_some())
    }

    pub fn is_memory(&self) -> bool {
        self.file.role == Role::Memory
    }

    pub fn text(&self) -> &'a str {
        self.engine.inventory.tree.text(self.id).unwrap_or_default()
    }

    pub fn lines(&self) -> &Lines<'a> {
        self.lines.get_or_init(|| Lines::new(self.text()))
    }

    pub fn passage(&self, index: u32) -> Option<&'a Passage> {
        self.page.passages.get(index as usize)
    }

    /// A passage's plain words.
    pub fn words(&self, passage: u32) -> String {
        self.passage(passage).map(|it| it.text(self.text())).unwrap_or_default()
    }

    /// The plain words of a passage that lie within these bytes.
    fn words_within(&self, passage: u32, range: Range<u32>) -> String {
        let pieces = self.passage(passage).map_or(&[][..], |it| &it.pieces);
        let first = pieces.partition_point(|it| it.range.end <= range.start);
        let clip =
            |it: &Piece| Piece { range: it.range.start.max(range.start)..it.range.end.min(range.end), ..it.clone() };
        let clipped: Vec<Piece> =
            pieces[first..].iter().take_while(|it| it.range.start < range.end).map(clip).collect();
        plain_text(&clipped, self.text())
    }

    /// The plain words of its passage just before a subject, and just after it.
    pub fn around(&self, subject: Subject) -> (String, String) {
        const REACH: usize = 200;
        let (text, start, end) = (self.text(), subject.start, subject.start + subject.text.len() as u32);
        let from = text.ceil_char_boundary((start as usize).saturating_sub(REACH)) as u32;
        let to = text.floor_char_boundary(end as usize + REACH) as u32;
        (self.words_within(subject.passage, from..start), self.words_within(subject.passage, end..to))
    }

    /// The plain words between the code spans of two subjects of one passage.
    pub fn between(&self, first: Subject, second: Subject) -> String {
        let pieces = self.passage(first.passage).map_or(&[][..], |it| &it.pieces);
        let span = |it: Subject| {
            let piece = pieces.get(pieces.partition_point(|piece| piece.range.end <= it.start));
            piece
                .filter(|it| it.style == Style::Code)
                .map_or(it.start..it.start + it.text.len() as u32, |it| it.range.clone())
        };
        let (start, end) = (span(first).end, span(second).start);
        self.words_within(first.passage, start..end.max(start))
    }

    /// All the claims of one passage.
    pub fn claims_in(&self, passage: u32) -> &'a [Claim] {
        let (claims, Some(Passage { range, .. })) = (&self.page.claims, self.passage(passage)) else { return &[] };
        let first = claims.partition_point(|it| it.start < range.start);
        &claims[first..first + claims[first..].partition_point(|it| it.start < range.end)]
    }

    /// The claims that it makes about today.
    pub fn claims(&self) -> impl Iterator<Item = &'a Claim> {
        let claims = if self.kind.is_checked() { &self.page.claims[..] } else { &[] };
        claims.iter().filter(|claim| self.kind_at(claim.passage).is_checked())
    }

    /// Its commands, each with the folder that `cd` has led to.
    pub fn commands(&self) -> impl Iterator<Item = (&'a Claim, &'a str, &'a [Word])> {
        self.claims().filter(|_| self.is_in_project()).filter_map(|claim| match &claim.kind {
            Kind::Command { base, words } => Some((claim, base.as_str(), &words[..])),
            _ => None,
        })
    }

    /// One word of a command, which may stand on a later line.
    pub fn word_of<'s>(&self, claim: &'s Claim, word: &'s Word) -> Subject<'s> {
        let index = self.page.passages.partition_point(|it| it.range.start <= word.start).saturating_sub(1);
        let own_line = self.page.passages.get(index).filter(|it| it.kind == PassageKind::CodeLine);
        let (line, passage) = own_line.map_or((claim.line, claim.passage), |it| (it.line, index as u32));
        Subject { text: &word.text, start: word.start, line, passage, ..claim.into() }
    }
}

/// The claims of every page that may speak of this project.
pub fn claims_of<'a>(docs: &'a [Doc<'a>]) -> impl Iterator<Item = (&'a Doc<'a>, &'a Claim)> {
    let pages = docs.iter().filter(|doc| doc.is_in_project());
    pages.flat_map(|doc| doc.claims().map(move |claim| (doc, claim)))
}
