//! What the headings above a statement say of the time that it speaks of.

use super::{Doc, Subject, kind::path_words, upkeep::PAGE_WORDS};
use crate::{
    extract::page::{CLAIM_RULES, Context, Cues, PassageKind},
    role::Role,
};

/// "Done (March 2026)", but not "Visual Studio 2022" or "Current layout (March 2026)".
fn names_a_month(heading: &str) -> bool {
    let (phrases, words) = (&CLAIM_RULES.phrases, heading.replace(['(', ')', ','], " "));
    path_words(&words).any(|word| word.len() == 4 && word.starts_with("20") && word.parse::<u16>().is_ok())
        && path_words(&words).any(|word| PAGE_WORDS.months.contains(&word))
        && !phrases.current.is_in(heading)
        && !phrases.revised.is_in(heading)
}

impl Doc<'_> {
    /// A front page's title is the project's name, and "Todo Planner" makes no plan of it.
    pub(super) fn heading_cues(&self, context: Context) -> Cues {
        let is_front_page = || self.file.role == Role::Instruction || self.is_readme() && self.folder.is_empty();
        let is_from_the_title = || {
            let title = self.page.passages.iter().find(|it| it.kind == PassageKind::Heading);
            title.is_some_and(|it| it.context.headings.contains(Cues::RECORD)) && self.page.headings[0].level == 1
        };
        let is_a_name = context.headings.contains(Cues::RECORD) && is_front_page() && is_from_the_title();
        if is_a_name { context.headings - Cues::RECORD } else { context.headings }
    }

    /// "Recent changes", "Phase 2", "Bugs fixed". An agent's own memory is recalled as true under any heading, but a
    /// team's memory bank keeps its log among its facts.
    pub(super) fn is_under_another_time(&self, subject: Subject) -> bool {
        let mut above = self.page.headings.iter().filter(|it| it.level > 1 && it.section.contains(&subject.start));
        (self.file.tracked || !self.is_memory())
            && !self.engine.session.settings.is_living(&self.file.path)
            && (self.heading_cues(subject.context).contains(Cues::RECORD)
                || above.any(|it| PAGE_WORDS.work_done.is_in(&it.text) || names_a_month(&it.text)))
    }
}
