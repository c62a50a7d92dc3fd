//! The passages that are due, the likeliest to be false first, each with its code.

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{
    Passage, ReviewState, Reviews,
    changes::{Changed, Changes},
    code::{Code, Excerpt},
    record::{Basis, Confirmation},
    search::{Index, Tie},
    terms::{self, RULES},
};
use crate::{
    history::History,
    inventory::Inventory,
    scrub::{self, Mask},
    session::Session,
    text::{self, Lines},
    tree::{FileId, Tree},
};

const PASSAGE_CHARACTERS: usize = 2000;
const LINE_CHARACTERS: usize = 200;
const REMOVED_LINES: usize = 8;

/// All its text is fit to show.
#[derive(Serialize)]
pub struct Due {
    pub id: String,
    pub file: String,
    pub line: u32,
    pub end_line: u32,
    pub text: String,
    pub reason: String,
    pub evidence: Vec<Shown>,
}

#[derive(Serialize)]
pub struct Shown {
    pub file: String,
    pub line: usize,
    pub end_line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
    pub text: String,
    /// The lines of the excerpt that are newer than the passage.
    pub added: Vec<usize>,
    /// The first of the lines that stood there when the passage was written.
    pub removed: Vec<String>,
}

/// A passage with all that is known of it.
struct Case<'a> {
    passage: &'a Passage,
    state: &'a ReviewState,
    tie: Tie<'a>,
    /// For each excerpt that is shown.
    changed: Vec<Changed>,
    /// A file with one of its words for a name, which has gone since.
    deleted: Option<&'a str>,
    date: Option<String>,
}

pub fn list(session: &Session, inventory: &Inventory, reviews: &Reviews, limit: usize) -> Vec<Due> {
    let due: Vec<&(Passage, ReviewState)> = reviews.passages.iter().filter(|(_, state)| state.is_due()).collect();
    if due.is_empty() {
        return Vec::new();
    }
    let (tree, passages) = (&inventory.tree, Vec::from_iter(due.iter().map(|(passage, _)| passage)));
    let index = Index::new(inventory, &Code::new(inventory), &passages);
    let ties: Vec<Tie> = passages.par_iter().map(|it| index.tie(it)).collect();
    let pages: FxHashSet<FileId> = passages.iter().map(|it| it.file).collect();
    let files = ties.iter().flat_map(|it| &it.shown).map(|it| it.file).chain(pages.iter().copied()).collect();
    let history = History::new(session, tree);
    let changes = Changes::new(&history, tree, files);
    let pages: FxHashMap<FileId, Lines> =
        pages.into_iter().map(|it| (it, Lines::new(tree.text(it).unwrap_or_default()))).collect();
    let mut cases: Vec<(f32, Case)> = (due.into_par_iter().zip(ties))
        .map(|((passage, state), tie)| {
            let (age, commit) = changes.written(&history, passage, &pages[&passage.file]);
            let words = terms::set(&passage.text);
            let changed = tie.shown.iter().map(|it| changes.since(age, it, &words)).collect();
            let date = commit.map(|it| it.date.clone()).filter(|it| !it.is_empty());
            let case = Case { passage, state, tie, changed, deleted: changes.deleted_since(age, &words), date };
            (case.urgency(), case)
        })
        .collect();
    cases.sort_by(|a, b| b.0.total_cmp(&a.0));
    let quoter = Quoter { tree, masks: tree.iter().map(|_| OnceLock::new()).collect() };
    cases.par_iter().take(limit).map(|(_, case)| quoter.due(case)).collect()
}

/// What each passage rests on today.
pub fn confirmations(inventory: &Inventory, passages: &[&Passage]) -> Vec<Confirmation> {
    let code = Code::new(inventory);
    let index = Index::new(inventory, &code, passages);
    let confirm = |passage: &&Passage| {
        let mut bases: Vec<Basis> = index.tie(passage).basis.iter().map(|it| code.basis(it)).collect();
        bases.sort();
        bases.dedup();
        Confirmation { file: inventory.path(passage.file).into(), text: passage.digest.clone(), code: bases }
    };
    passages.par_iter().map(confirm).collect()
}

impl Case<'_> {
    fn lost_words(&self) -> usize {
        self.changed.iter().map(|it| it.lost_words).max().unwrap_or_default()
    }

    fn has_changed(&self) -> bool {
        self.changed.iter().any(|it| !it.added.is_empty() || !it.removed.is_empty())
    }

    /// Whether it is an order, and whether it allows no exception.
    fn wording(&self) -> (bool, bool) {
        let text = self.passage.text.to_lowercase();
        let mut words = text.split(|it: char| !it.is_alphanumeric() && it != '\'').filter(|it| !it.is_empty());
        let is_order = words.clone().next().is_some_and(|it| RULES.orders.contains(it));
        let is_absolute = words.any(|it| RULES.absolutes.contains(it))
            || RULES.absolutes.iter().any(|it| !it.is_ascii() && text.contains(it));
        (is_order, is_absolute)
    }

    /// How likely it is to be false. Only the order means anything.
    fn urgency(&self) -> f32 {
        let (is_order, is_absolute) = self.wording();
        let signs = [
            (matches!(self.state, ReviewState::Reopened(_)), 100.0),
            (!self.tie.shown.is_empty(), 10.0),
            (self.lost_words() > 0, 1.0),
            (self.deleted.is_some(), 0.6),
            (self.has_changed(), 0.25),
            (is_absolute, 0.5),
            (is_order, -0.5),
        ];
        // The more that it says, and the closer to the code, the more of it can be wrong.
        let detail = self.tie.score.ln_1p() + (terms::length_in_words(&self.passage.text) as f32).ln_1p();
        signs.iter().filter(|it| it.0).map(|it| it.1).sum::<f32>() + detail / 2.0
    }

    fn reason(&self) -> String {
        let written = self.date.as_ref().map_or("it was written".into(), |date| format!("it was written on {date}"));
        let tied = if self.tie.is_by_name { "the code that it names" } else { "the code that shares its words" };
        match self.state {
            ReviewState::Reopened(changed) => {
                format!(
                    "{} changed since it was confirmed",
                    Vec::from_iter(changed.iter().map(Basis::label)).join(", ")
                )
            }
            _ if self.tie.shown.is_empty() => "not confirmed, and no code shares its words".into(),
            _ if self.lost_words() > 0 => format!("{tied} has lost some of its words since {written}"),
            _ => match self.deleted {
                Some(path) => format!("{path}, whose name shares a word with it, has gone since {written}"),
                None if self.has_changed() => format!("{tied} has changed since {written}"),
                None => format!("not confirmed; below is {tied}"),
            },
        }
    }
}

/// Makes text fit to show. A credential is known by the whole of its file.
struct Quoter<'a> {
    tree: &'a Tree,
    masks: Vec<OnceLock<Mask>>,
}

impl Quoter<'_> {
    fn quote(&self, file: FileId, line: &str, most: usize) -> String {
        let mask = self.masks[file.index()].get_or_init(|| {
            let text = self.tree.text(file).unwrap_or_default();
            Mask::new(scrub::Source::new(text).values(0..text.len()))
        });
        let mut line = line.to_owned();
        mask.apply(&mut line);
        text::clipped(&scrub::text(&line), most)
    }

    fn due(&self, case: &Case) -> Due {
        let passage = case.passage;
        Due {
            id: passage.id.clone(),
            file: scrub::text(&self.tree[passage.file].path).into(),
            line: *passage.lines.start(),
            end_line: *passage.lines.end(),
            text: self.quote(passage.file, &passage.text, PASSAGE_CHARACTERS),
            reason: scrub::text(&case.reason()).into(),
            evidence: case.tie.shown.iter().zip(&case.changed).map(|(it, changed)| self.shown(it, changed)).collect(),
        }
    }

    fn shown(&self, Excerpt { file, lines, definition }: &Excerpt, changed: &Changed) -> Shown {
        let quote = |line: &str| self.quote(*file, line, LINE_CHARACTERS);
        let own = self.tree.text(*file).unwrap_or_default().lines().take(lines.end).skip(lines.start);
        Shown {
            file: scrub::text(&self.tree[*file].path).into(),
            line: lines.start + 1,
            end_line: lines.end,
            definition: definition.map(|it| quote(&it.name)),
            text: own.map(quote).collect::<Vec<_>>().join("\n"),
            added: changed.added.iter().map(|line| line + 1).collect(),
            removed: changed.removed.iter().take(REMOVED_LINES).map(|it| quote(it)).collect(),
        }
    }
}
