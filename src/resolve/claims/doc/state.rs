//! Makes a statement: what was found of a subject, with the evidence that its page adds.

use super::{Doc, Subject, upkeep::PAGE_WORDS};
use crate::{
    extract::{
        page::{CLAIM_RULES, Context, Cues, Form, PassageKind, words},
        usage,
    },
    paths,
    statement::{Evidence, Fault, Observation, Scope, Signs, Statement, Stood, Topic},
};

impl Doc<'_> {
    /// Joins what was found of a subject with what the page shows of it.
    pub fn state<'s>(&self, subject: impl Into<Subject<'s>>, topic: Topic, mut found: Observation) -> Statement {
        let subject: Subject = subject.into();
        let is_dated = found.fault.is_some() && self.is_dated(subject);
        if let Some(mut fault) = found.fault.take() {
            fault.column = self.lines().column_of(subject.start as usize);
            let own = self.passage(subject.passage).map_or(0..0, |it| it.range.clone());
            let found_by_history = found.change.is_some();
            let tells_of_it = found_by_history && self.names_successor(&fault, subject, own);
            found = found
                .sign(Signs::NAMES_SUCCESSOR, tells_of_it)
                .sign(Signs::DENIED, !subject.is_link && self.is_denied(subject))
                .sign(Signs::LEFT_ALONE, !subject.is_link && self.is_left_alone())
                .sign(Signs::SPECIMEN, found_by_history && self.is_a_specimen(subject, topic))
                .sign(Signs::PLACEHOLDER, self.is_marked_to_add(subject))
                .sign(Signs::NOT_CURRENT, self.is_the_old_way(subject))
                .sign(Signs::ON_ANOTHER_BRANCH, self.is_on_another_branch(&fault, subject, topic));
            fault.repair.take_if(|_| is_dated || self.standing.is_some_and(|it| !it.editable));
            self.limit_repair(&mut fault, subject, found.change.map(|it| it.stood));
            found.fault = Some(fault);
        }
        let mut wording = Context { headings: self.heading_cues(subject.context), ..subject.context };
        // What follows a listed name describes it, and says nothing of whether it exists.
        if matches!(subject.form, Form::Listed | Form::Bold) && !matches!(topic, Topic::Path | Topic::Resource) {
            wording.sentence &=
                Cues::STORY | if wording.sentence.contains(Cues::GONE) { Cues::GONE } else { Cues::empty() };
        }
        // Files are made and written; what leads up to a name that way says nothing of the name.
        if !matches!(topic, Topic::Path | Topic::Resource | Topic::Link) {
            (wording.lead, wording.headings) = (wording.lead - Cues::PLANNED, wording.headings - Cues::PLANNED);
            if !wording.sentence.contains(Cues::PLANNED) {
                wording.sentence -= Cues::CREATE;
            }
        }
        let is_link = subject.is_link && topic != Topic::Line;
        let scope = self.scope_of(subject.context, topic);
        let evidence = Evidence {
            page: if is_link { self.kind } else { self.kind_at(subject.passage) },
            scope,
            is_guide: scope == Scope::Project || self.is_a_guide(),
            form: subject.form,
            wording,
            is_dated,
            is_link,
            found,
        };
        let Subject { line, start, text, .. } = subject;
        Statement { file: self.id, line, start, subject: text.into(), topic, evidence }
    }

    /// "There is no `x`", "`x` is not used", or "check whether `x` exists".
    fn is_denied(&self, subject: Subject) -> bool {
        let (before, after) = self.around(subject);
        let next_words = after.split(['.', ',', ';', '，', '。']).next().unwrap_or_default().split(' ').take(6);
        CLAIM_RULES.phrases.denial.ends(before.trim_end())
            || CLAIM_RULES.phrases.denial_after.is_in(&next_words.collect::<Vec<_>>().join(" "))
            || CLAIM_RULES.phrases.question.ends(before.trim_end()) && after.trim_start().starts_with("exists")
    }

    /// "Create `x.py`", "camelCase (`getUser`)" or a sample prompt: true whether or not the project has one.
    fn is_a_specimen(&self, subject: Subject, topic: Topic) -> bool {
        const WORDS_BEFORE: usize = 5;
        let before = self.around(subject).0;
        let clause = before.rsplit(['.', ';', ',', '(', '，', '。', '（']).next().unwrap_or_default();
        let makes = |word: &str| PAGE_WORDS.making_words.ends(word);
        match topic {
            Topic::Path | Topic::Symbol | Topic::ConfigKey
                if subject.context.sentence.contains(Cues::EXAMPLE | Cues::QUOTED) =>
            {
                true
            }
            Topic::Path => clause.split_whitespace().rev().take(WORDS_BEFORE).any(makes),
            Topic::Symbol | Topic::ConfigKey => PAGE_WORDS.case_styles.is_in(&before),
            _ => false,
        }
    }

    /// A line of code whose comment says "add yours here".
    fn is_marked_to_add(&self, subject: Subject) -> bool {
        let line = self.lines().get(subject.line);
        let comment = line.split_once(" // ").or_else(|| line.split_once(" # ")).map_or("", |it| it.1);
        let has = |word| usage::has_word(&comment.to_lowercase(), word);
        subject.form == Form::Snippet && has("add") && (has("your") || has("here") || comment.starts_with(['<', '←']))
    }

    /// A line with a date or a commit in it logs what was so then. Outside memory, only one that opens with a date
    /// or is "as of" one does.
    fn is_dated(&self, subject: Subject) -> bool {
        let Some(passage) = self.passage(subject.passage) else { return false };
        let prose = || passage.pieces.iter().filter(|it| it.style.is_prose()).map(|it| it.text(self.text()));
        let starts_with_date = |text: &str| words::has_date(&text[..text.floor_char_boundary(14)]);
        let opens_with_date = || prose().next().is_some_and(starts_with_date);
        let line = self.lines().get(subject.line);
        let logs =
            || prose().any(words::has_date) && words::has_date(line) || names_a_commit(line) || line.contains('✅');
        self.standing.is_some_and(|it| it.daily)
            || subject.context.sentence.contains(Cues::TASK | Cues::PAST)
            || opens_with_date()
            || line.to_lowercase().split_once("as of ").is_some_and(|(_, rest)| starts_with_date(rest))
            || self.is_memory() && logs()
            || self.is_under_another_time(subject)
    }

    /// Whether it stands in the "Before" half of a pair of code blocks.
    fn is_the_old_way(&self, subject: Subject) -> bool {
        let passage = self.passage(subject.passage).filter(|it| it.kind == PassageKind::CodeLine);
        let lead = passage
            .and_then(|it| self.passage(self.page.groups[it.group? as usize].lead?))
            .filter(|it| it.range.len() < 40);
        lead.is_some_and(|it| {
            CLAIM_RULES.phrases.old_way.ends(
                it.text(self.text()).split(['(', '（']).next().unwrap_or_default().trim_end_matches([':', '：', ' ']),
            )
        })
    }

    /// Whether these bytes of the page, less the subject, give what the subject should say now.
    fn names_successor(&self, fault: &Fault, subject: Subject, range: std::ops::Range<u32>) -> bool {
        let (text, end) = (self.text(), subject.start + subject.text.len() as u32);
        let around =
            [range.start..subject.start, end..range.end].map(|it| text.get(it.start as usize..it.end as usize));
        let new_name = fault.moved_to.as_deref().map(paths::name).filter(|name| !usage::has_word(subject.text, name));
        let names = [fault.successor.as_deref(), fault.moved_to.as_deref().filter(|it| it.contains('/')), new_name];
        // `db.py` is not named by `src/db.py`, where that is the subject again.
        let is_named = |text: &str, name: &str| {
            usage::has_word(&text.replace(subject.text, " "), name)
                || name.contains(subject.text) && usage::has_word(text, name)
        };
        around.into_iter().flatten().any(|text| names.into_iter().flatten().any(|name| is_named(text, name)))
    }

    /// Every branch reads the same memory, unless git tracks it.
    fn is_on_another_branch(&self, fault: &Fault, subject: Subject, topic: Topic) -> bool {
        let history = &self.engine.history;
        self.is_memory()
            && match (topic, &fault.path) {
                (Topic::Branch | Topic::Tool | Topic::Anchor | Topic::Line | Topic::Version, _) => false,
                (_, Some(path)) => !self.file.tracked && history.is_on_another_branch(path),
                _ => !self.file.tracked && history.has_name_on_another_branch(subject.text),
            }
    }

    /// Takes away a repair that would do harm, and makes one ask that might change what the passage means.
    fn limit_repair(&self, fault: &mut Fault, subject: Subject, stood: Option<Stood>) {
        let Some(passage) = self.passage(subject.passage).filter(|_| fault.repair.is_some()) else { return };
        // An edit to a heading changes its anchor.
        let anchor = |index: u32| Some(self.engine.anchors(self.id)?.loose_of(index as usize));
        let is_linked = |index: u32| anchor(index).is_some_and(|it| self.engine.fragments().contains(&it));
        if passage.kind == PassageKind::Heading && passage.heading.is_some_and(is_linked) {
            fault.repair = None;
        }
        let section = passage.heading.map(|it| self.page.headings[it as usize].section.clone());
        let section =
            section.unwrap_or(0..self.page.headings.first().map_or(self.text().len() as u32, |it| it.section.start));
        let may_tell_of_it = match stood {
            _ if subject.is_link => false,
            Some(Stood::NotYet | Stood::Subject) => true,
            Some(Stood::Unknown) => !words::has_known_cues(&self.words(subject.passage)),
            Some(Stood::Line) | None => false,
        };
        // "`old.py` is deprecated; import `pkg.new`" is of the old name, and would not be true of the new one.
        let new_stem = fault.moved_to.as_deref().map(paths::stem).filter(|it| !usage::has_word(subject.text, it));
        let mut code = passage.pieces.iter().filter(|it| !it.style.is_prose()).map(|it| it.text(self.text()));
        let is_of_the_old = (subject.context.sentence | subject.context.headings).contains(Cues::GONE)
            || new_stem.is_some_and(|stem| code.any(|it| it.split(['.', ':', '/', ' ']).any(|part| part == stem)));
        if may_tell_of_it || !subject.is_link && (is_of_the_old || self.names_successor(fault, subject, section)) {
            fault.repair.iter_mut().for_each(|repair| repair.fix = "correct-fact");
        }
    }
}

pub fn names_a_commit(line: &str) -> bool {
    let is_commit = |word: &str| {
        (7..=40).contains(&word.len())
            && word.bytes().all(|it| it.is_ascii_hexdigit())
            && word.contains(char::is_numeric)
            && word.contains(char::is_alphabetic)
    };
    line.split(|c: char| !c.is_ascii_alphanumeric() && !"/-_".contains(c)).any(is_commit)
}
