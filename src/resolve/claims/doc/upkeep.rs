//! Whether anyone keeps a page true. Plans and reports go by any name, but all are written once and then left.

use std::sync::LazyLock;

use jiff::SignedDuration;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{Doc, kind::path_words};
use crate::{
    extract::page::{AnyOf, CLAIM_RULES, Kind},
    inventory::Inventory,
    paths,
    resolve::claims::links::{self, sites},
    role::Role,
    statement::PageKind,
};

/// A page whose edits all lie within this time was written once.
const ONE_SITTING: SignedDuration = SignedDuration::from_hours(7 * 24);
/// Until this many commits have passed a page by, it may only be new.
const COMMITS_UNEDITED: u64 = 20;

#[derive(Deserialize)]
pub(super) struct PageWords {
    standing_words: FxHashSet<String>,
    pub making_words: AnyOf,
    pub work_done: AnyOf,
    pub months: FxHashSet<String>,
    pub case_styles: AnyOf,
}

pub(super) static PAGE_WORDS: LazyLock<PageWords> = LazyLock::new(|| load_rules!("gather/pages"));

/// The stems of the pages that an agent's file, a README or an index sends its reader to.
pub fn signposted(inventory: &Inventory) -> FxHashSet<String> {
    let is_a_signpost = |path: &str| {
        let stem = paths::stem(path).to_lowercase();
        stem.starts_with("readme") || matches!(stem.as_str(), "index" | "contributing")
    };
    let signposts = inventory.tree.iter().filter(|(_, file)| file.role.is_agent_file() || is_a_signpost(&file.path));
    let targets = signposts.filter_map(|(id, _)| inventory.page(id)).flat_map(|page| {
        let named = page.claims.iter().filter(|it| matches!(it.kind, Kind::Path { .. })).map(|it| it.text.as_str());
        page.links.iter().filter_map(|it| it.destination().split('#').next()).chain(named)
    });
    targets.map(|target| paths::stem(&links::decode(target)).to_owned()).collect()
}

impl Doc<'_> {
    /// How often it was edited after the week in which it was written. A move is no edit.
    pub(super) fn later_edits(&self) -> usize {
        let versions = self.versions();
        let commits = (0..versions.count()).filter_map(|it| versions.commit(it)).filter(|it| !it.id.is_empty());
        let edits = commits.filter(|commit| versions.former.iter().all(|(moved, _)| moved.age != commit.age));
        let times: Vec<_> = edits.map(|it| it.time).collect();
        times.iter().filter(|it| times.last().is_some_and(|first| it.duration_since(*first) > ONE_SITTING)).count()
    }

    /// It was written once and left, and neither its name, a site nor a link offers it as a description of today.
    /// A page that is named as notes are need only have been left.
    pub(super) fn is_left_alone(&self) -> bool {
        *self.is_left_alone.get_or_init(|| {
            let (engine, path) = (self.engine, self.file.path.as_str());
            let is_offered = || {
                self.is_titled_as_standing()
                    || engine.session.settings.is_living(path)
                    || sites::root_of(engine, self).is_some()
                    || engine.signposted().contains(paths::stem(path))
            };
            self.file.role == Role::Doc
                && self.file.tracked
                && self.skill.is_none()
                && !self.is_readme()
                && self.versions().age(0) > COMMITS_UNEDITED
                && (self.kind == PageKind::Notes || self.later_edits() == 0 && !is_offered())
        })
    }

    fn is_titled_as_standing(&self) -> bool {
        let (known, title) = (&PAGE_WORDS.standing_words, self.page.headings.first().map_or("", |it| &it.text));
        // `API_REFACTORING_SUMMARY.md` is a summary, whatever it is of.
        let kind_of_text = path_words(paths::stem(&self.file.path)).last().unwrap_or_default();
        !CLAIM_RULES.notes_words.contains(&kind_of_text)
            && [self.file.path.as_str(), title].into_iter().any(|text| {
                path_words(text).any(|word| known.contains(&word))
                    || known.iter().any(|it| !it.is_ascii() && text.contains(it))
            })
    }
}
