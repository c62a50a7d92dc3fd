//! The one table that gives a statement its verdict. The first rule that applies wins: what is out of scope, then proof
//! from history, then the words around the subject, then the proofs that rest on today's tree alone.

use super::{Company, Evidence, PageKind, Scope, Signs, Specificity, State, Stood};
use crate::{
    extract::page::{Context, Cues, Form},
    finding::Verdict::{Clean, Suspicious, Unverifiable, Violation},
    rules::table::VerdictRule,
};

pub const RULES: &[VerdictRule<Evidence>] = &[
    VerdictRule {
        name: "copied-page",
        verdict: Unverifiable,
        about: "The page is vendored, a template, or the input of a test",
        applies: |it| it.page == PageKind::Copy,
    },
    VerdictRule {
        name: "declared-record",
        verdict: Unverifiable,
        about: "`records` in `entropy.toml` names the page",
        applies: |it| it.page == PageKind::DeclaredRecord,
    },
    VerdictRule {
        name: "record-page",
        verdict: Unverifiable,
        about: "The page is a changelog, is dated or archived, or was written once about one change",
        applies: |it| it.page == PageKind::Record,
    },
    VerdictRule {
        name: "log-section",
        verdict: Unverifiable,
        about: "It stands under a date, a release or a changelog's heading",
        applies: |it| it.page == PageKind::LogSection,
    },
    VerdictRule {
        name: "holds",
        verdict: Clean,
        about: "The repository has it as the page says",
        applies: |it| it.found.state == State::Holds,
    },
    VerdictRule {
        name: "out-of-sight",
        verdict: Unverifiable,
        about: "It lies in a submodule, on another machine, or in what this clone lacks",
        applies: |it| it.has(Signs::OUT_OF_SIGHT),
    },
    VerdictRule {
        name: "on-another-branch",
        verdict: Unverifiable,
        about: "A memory names it, and another local branch or work tree has it",
        applies: |it| it.has(Signs::ON_ANOTHER_BRANCH),
    },
    VerdictRule {
        name: "third-party",
        verdict: Unverifiable,
        about: "The page imports it from elsewhere, or a dependency or another program owns it",
        applies: |it| it.has(Signs::THIRD_PARTY),
    },
    VerdictRule {
        name: "generated",
        verdict: Unverifiable,
        about: "Git ignores it, or a build or the page's own commands make it",
        applies: |it| it.has(Signs::GENERATED),
    },
    VerdictRule {
        name: "used-by-code",
        verdict: Unverifiable,
        about: "The code uses the name, but no declaration of it was found",
        applies: |it| it.has(Signs::USED_BY_CODE),
    },
    VerdictRule {
        name: "not-given-as-current",
        verdict: Unverifiable,
        about: "It dates a feature, is one of several, or is given as of a named commit",
        applies: |it| it.has(Signs::NOT_CURRENT),
    },
    VerdictRule {
        name: "names-successor",
        verdict: Unverifiable,
        about: "The passage also gives what is true now, so it tells of the change",
        applies: |it| it.has(Signs::NAMES_SUCCESSOR) && !it.is_link,
    },
    VerdictRule {
        name: "denied",
        verdict: Unverifiable,
        about: "The words beside it say that there is none, or ask whether there is, which a removal leaves true",
        applies: |it| it.has(Signs::DENIED),
    },
    VerdictRule {
        name: "selection",
        verdict: Unverifiable,
        about: "The list lacks some members, but it picks what its reader needs, as a block of commands does",
        applies: |it| it.has(Signs::SELECTION),
    },
    VerdictRule {
        name: "count-of-its-day",
        verdict: Unverifiable,
        about: "It is a count in a dated line, a plan or notes on some work, and so is of that day",
        applies: |it| it.has(Signs::TALLY) && (it.is_dated || it.page != PageKind::Living),
    },
    VerdictRule {
        name: "tells-of-change",
        verdict: Unverifiable,
        about: "The line was written after the change, and denies the thing or speaks of the past",
        applies: |it| match it.stood() {
            _ if it.is_link => false,
            Some(Stood::NotYet | Stood::Subject) => it.says(Cues::PAST | Cues::STORY),
            Some(Stood::Unknown) => it.wording.sentence.contains(Cues::GONE),
            _ => false,
        },
    },
    VerdictRule {
        name: "name-of-its-day",
        verdict: Unverifiable,
        about: "A commit made a name or a figure false, but it stands in an account of some work, outside the project's guides",
        applies: |it| it.is_an_account() && !it.is_guide && !it.is_a_path() && it.was_true(),
    },
    VerdictRule {
        name: "dated-line",
        verdict: Suspicious,
        about: "A commit made it false, but the line is dated, ticked off, in a log or a section on some work, or tells what happened",
        applies: |it| it.is_an_account() && it.stood() > Some(Stood::NotYet) && it.may_be_ours(),
    },
    VerdictRule {
        name: "page-left-alone",
        verdict: Suspicious,
        about: "A commit made it false, but the page was written once and nothing leads to it, as with a plan or a report",
        applies: |it| it.has(Signs::LEFT_ALONE) && it.was_true() && it.is_ours(),
    },
    VerdictRule {
        name: "specimen",
        verdict: Suspicious,
        about: "A commit removed a thing of that name, but the line says to make one, or is a sample of a style or a prompt",
        applies: |it| it.has(Signs::SPECIMEN) && !it.is_link && it.was_true() && it.is_ours(),
    },
    VerdictRule {
        name: "undated-remark",
        verdict: Suspicious,
        about: "A commit made it false, but the line may tell of that, and git cannot say when it was written",
        applies: |it| {
            !it.is_link && it.stood() == Some(Stood::Unknown) && it.says(Cues::PAST | Cues::STORY) && it.may_be_ours()
        },
    },
    VerdictRule {
        name: "namesake-on-a-foreign-page",
        verdict: Suspicious,
        about: "A commit made it false, but so little of its page was ever true that it may describe another project",
        applies: |it| it.is_on_a_foreign_page() && it.was_true() && it.is_ours(),
    },
    VerdictRule {
        name: "foreign-page",
        verdict: Unverifiable,
        about: "So little of its page was ever true that it describes another project, or one that is planned",
        applies: Evidence::is_on_a_foreign_page,
    },
    VerdictRule {
        name: "introduced-as-past",
        verdict: Suspicious,
        about: "A commit made it false, but the text that leads to it tells of a removal or of what happened",
        applies: |it| it.is_introduced_as_past() && !it.is_link && it.was_true() && it.is_ours(),
    },
    VerdictRule {
        name: "line-edited-since",
        verdict: Suspicious,
        about: "A commit made it false, but a manual's writer has edited the line since, and may have kept it on purpose",
        applies: |it| {
            !it.is_guide && !it.is_link && !it.is_a_path() && it.stood() == Some(Stood::Subject) && it.is_ours()
        },
    },
    VerdictRule {
        name: "outgrown-sketch",
        verdict: Suspicious,
        about: "A commit added what the list lacks, but nothing shows that the list was meant to be whole",
        applies: |it| it.has(Signs::SKETCH) && it.was_true() && it.may_be_ours(),
    },
    VerdictRule {
        name: "slight-change",
        verdict: Suspicious,
        about: "A commit made it false, but only by a patch release or a few lines",
        applies: |it| it.has(Signs::SLIGHT) && it.was_true() && it.is_ours(),
    },
    VerdictRule {
        name: "time",
        verdict: Violation,
        about: "It was true while it stood on the page, and a later commit changed that and left the line",
        applies: |it| it.was_true() && it.is_ours() && !it.has(Signs::ELSEWHERE_IN_TREE | Signs::ROUTED),
    },
    VerdictRule {
        name: "time-or-namesake",
        verdict: Suspicious,
        about: "A commit removed a thing of that name while the line stood, but the page may mean another",
        applies: |it| it.was_true() && it.may_be_ours(),
    },
    VerdictRule {
        name: "placeholder",
        verdict: Unverifiable,
        about: "It stands for any name, or the page's own code defines it",
        applies: |it| it.has(Signs::PLACEHOLDER),
    },
    VerdictRule {
        name: "mentioned-by-code",
        verdict: Unverifiable,
        about: "Code or settings hold the name, so a program may write it, look for it or build it",
        applies: |it| it.has(Signs::MENTIONED),
    },
    VerdictRule {
        name: "open-set",
        verdict: Unverifiable,
        about: "Its owner may have more than can be listed, as through a plugin or a computed name",
        applies: |it| it.has(Signs::OPEN_SET),
    },
    VerdictRule {
        name: "routed",
        verdict: Unverifiable,
        about: "A site or a server gives the address its meaning",
        applies: |it| it.has(Signs::ROUTED),
    },
    VerdictRule {
        name: "elsewhere-in-tree",
        verdict: Unverifiable,
        about: "Another package or folder has it, and the page does not say where the reader stands",
        applies: |it| it.has(Signs::ELSEWHERE_IN_TREE),
    },
    VerdictRule {
        name: "nothing-to-compare",
        verdict: Unverifiable,
        about: "The repository declares nothing to hold it against",
        applies: |it| it.found.state == State::Unknown,
    },
    VerdictRule {
        name: "doubtful-link",
        verdict: Suspicious,
        about: "The link leads nowhere, but may be an example, a note to come, or work where the page is published",
        applies: |it| it.is_link && (it.found.specificity < Specificity::Exact || it.says(Cues::QUOTED)),
    },
    VerdictRule {
        name: "dead-link",
        verdict: Violation,
        about: "The link leads to no file or heading",
        applies: |it| it.is_link,
    },
    VerdictRule {
        name: "past-or-denied",
        verdict: Unverifiable,
        about: "With no proof from history, the sentence denies it, or the line is dated or speaks of the past",
        applies: |it| it.is_dated || it.says(Cues::PAST) || it.wording.headings.contains(Cues::GONE),
    },
    VerdictRule {
        name: "stale-when-written",
        verdict: Violation,
        about: "A commit had removed it before the line was written, and a guide gives it as today's",
        applies: |it| {
            it.was_once_ours()
                && it.is_guide
                && it.is_ours()
                && !it.is_in_code()
                && !it.is_hedged()
                && !it.is_introduced_as_past()
        },
    },
    VerdictRule {
        name: "stale-example",
        verdict: Suspicious,
        about: "A commit had removed it before the line was written, and the line may only illustrate",
        applies: |it| it.was_once_ours() && it.is_ours(),
    },
    VerdictRule {
        name: "hedged-near-miss",
        verdict: Suspicious,
        about: "The project's own guide may give it as an example or a thing to make, but the tree has one just like it",
        applies: |it| {
            let is_our_own = it.scope == Scope::Project && it.page == PageKind::Living && !it.says(Cues::ELSEWHERE);
            let is_hedged = it.says(Cues::EXAMPLE | Cues::CREATE | Cues::ADD | Cues::OPTIONAL);
            let is_near = match it.found.state {
                State::Missing => it.has(Signs::NEAR_NAME) && it.found.specificity == Specificity::Exact,
                State::Contradicted => it.has(Signs::OUR_STYLE),
                _ => false,
            };
            is_our_own && is_hedged && is_near
        },
    },
    VerdictRule {
        name: "example",
        verdict: Unverifiable,
        about: "With no proof from history, the sentence gives it as an example or quotes it",
        applies: |it| it.says(Cues::EXAMPLE | Cues::QUOTED),
    },
    VerdictRule {
        name: "another-project",
        verdict: Unverifiable,
        about: "With no proof from history, the sentence or the page speaks of another project",
        applies: |it| it.says(Cues::ELSEWHERE) || it.scope == Scope::Foreign,
    },
    VerdictRule {
        name: "plan-or-notes",
        verdict: Unverifiable,
        about: "With no proof from history, the page's name, its history or the heading suggests a plan or working notes",
        applies: |it| it.page != PageKind::Living || it.has(Signs::LEFT_ALONE) && it.found.state == State::Missing,
    },
    VerdictRule {
        name: "perhaps-proposed",
        verdict: Suspicious,
        about: "It is false today, but the page was written once and nothing leads to it, so it may be a proposal",
        applies: |it| it.has(Signs::LEFT_ALONE) && it.is_surely_ours(),
    },
    VerdictRule {
        name: "slight-difference",
        verdict: Suspicious,
        about: "It is false today, but only by a little, or the page gives it loosely",
        applies: |it| it.has(Signs::SLIGHT) && it.is_surely_ours(),
    },
    VerdictRule {
        name: "closed-list",
        verdict: Violation,
        about: "Its owner lists all that it has, and not this",
        applies: |it| it.found.state == State::Unlisted && it.is_surely_ours() && !it.has(Signs::TRANSIENT),
    },
    VerdictRule {
        name: "contradiction",
        verdict: Violation,
        about: "It has another value, owner, place or letter case today, or its day has passed",
        applies: |it| it.found.state == State::Contradicted && it.is_surely_ours(),
    },
    VerdictRule {
        name: "to-create-or-optional",
        verdict: Unverifiable,
        about: "With no proof from history, the sentence says that it is yet to be made, or may be absent",
        applies: |it| it.says(Cues::CREATE | Cues::ADD | Cues::OPTIONAL),
    },
    VerdictRule {
        name: "company",
        verdict: Violation,
        about: "In a guide, its neighbours in one list, table or diagram match one set of declarations, and it does not",
        applies: |it| {
            let is_invented = it.is_in_code() && !it.has(Signs::NEAR_NAME);
            it.keeps_company() && it.is_guide && it.scope >= Scope::Tree && !it.has(Signs::TRANSIENT) && !is_invented
        },
    },
    VerdictRule {
        name: "not-of-its-family",
        verdict: Violation,
        about: "Instructions name it as one of a family of the project's types, and the code has no such type",
        applies: |it| it.has(Signs::OF_A_FAMILY) && !it.is_in_a_hedged_section(),
    },
    VerdictRule {
        name: "in-our-style",
        verdict: Suspicious,
        about: "It is named as the project's own definitions are and stands among them, but the code lacks it",
        applies: |it| {
            let in_its_favour = [it.scope == Scope::Project, !it.is_in_code(), !it.is_in_a_hedged_section()];
            it.has(Signs::OUR_STYLE) && it.scope >= Scope::Tree && in_its_favour.iter().filter(|it| **it).count() > 1
        },
    },
    VerdictRule {
        name: "hedged-section",
        verdict: Unverifiable,
        about: "With no proof from history, the heading or the text that leads to it gives examples or things to make",
        applies: Evidence::is_in_a_hedged_section,
    },
    VerdictRule {
        name: "absent",
        verdict: Violation,
        about: "The project's own guide, or a README's command or near miss, puts it in a place that the tree has, and it is not there",
        applies: |it| {
            let is_meant = it.scope == Scope::Project
                || it.scope == Scope::Tree && (it.form == Form::Run || it.has(Signs::NEAR_NAME));
            it.found.specificity == Specificity::Exact && is_meant && !it.has(Signs::TRANSIENT)
        },
    },
    VerdictRule {
        name: "unconfirmed",
        verdict: Suspicious,
        about: "The page gives it as this project's, and nothing in the repository has it",
        applies: |it| match it.found.specificity {
            Specificity::Exact => it.scope >= Scope::Tree || it.keeps_company() || it.found.change.is_some(),
            Specificity::Distinctive => {
                it.scope == Scope::Project && !it.is_in_code()
                    || it.keeps_company()
                    || it.scope == Scope::Tree && it.form == Form::Run
            }
            Specificity::Common => false,
        },
    },
    VerdictRule {
        name: "no-evidence",
        verdict: Unverifiable,
        about: "It is not in the repository, but nothing shows that the page means this repository",
        applies: |_| true,
    },
];

impl Evidence {
    fn has(&self, signs: Signs) -> bool {
        self.found.signs.intersects(signs)
    }

    fn says(&self, cues: Cues) -> bool {
        self.wording.sentence.intersects(cues)
    }

    fn stood(&self) -> Option<Stood> {
        self.found.change.map(|change| change.stood)
    }

    /// For a page that git does not track, whose own time says little, that is presumed of a plain statement.
    fn was_true(&self) -> bool {
        let is_plain = !self.says(Cues::EXAMPLE | Cues::QUOTED | Cues::ELSEWHERE);
        self.stood().is_some_and(|stood| stood > Stood::Unknown || stood == Stood::Unknown && is_plain)
    }

    /// A commit took it away, and the page does not say that it is to come or lies elsewhere.
    fn was_once_ours(&self) -> bool {
        let is_current =
            self.page == PageKind::Living && self.scope >= Scope::Tree && !self.wording.headings.contains(Cues::RECORD);
        self.found.change.is_some()
            && is_current
            && !self.has(Signs::LEFT_ALONE | Signs::SPECIMEN)
            && !self.says(Cues::ELSEWHERE | Cues::CREATE | Cues::ADD | Cues::OPTIONAL)
    }

    fn is_hedged(&self) -> bool {
        self.says(Cues::QUOTED) || self.wording.all().intersects(Cues::EXAMPLE | Cues::ELSEWHERE)
    }

    fn is_a_path(&self) -> bool {
        self.found.fault.as_ref().is_some_and(|it| it.path.is_some())
    }

    fn is_on_a_foreign_page(&self) -> bool {
        self.has(Signs::MOSTLY_UNTRUE) && !self.is_guide && !self.is_link
    }

    fn is_an_account(&self) -> bool {
        !self.is_link && (self.is_dated || self.says(Cues::STORY) || self.page == PageKind::Worklog)
    }

    fn is_introduced_as_past(&self) -> bool {
        let Context { sentence, lead, headings } = self.wording;
        let is_led_by = |cue| lead.contains(cue) && !sentence.contains(cue);
        is_led_by(Cues::GONE) || is_led_by(Cues::STORY) || !self.is_guide && headings.contains(Cues::GONE)
    }

    fn is_in_a_hedged_section(&self) -> bool {
        (self.wording.lead | self.wording.headings).intersects(Cues::EXAMPLE | Cues::CREATE | Cues::ELSEWHERE)
    }

    /// A code block invents names freely.
    fn is_in_code(&self) -> bool {
        self.form == Form::Snippet
    }

    /// Enough, beside a commit that changed a thing of that name.
    fn is_ours(&self) -> bool {
        match self.found.specificity {
            Specificity::Exact => self.scope >= Scope::Manual || self.is_link,
            Specificity::Distinctive => self.scope >= if self.is_in_code() { Scope::Project } else { Scope::Manual },
            Specificity::Common => false,
        }
    }

    fn may_be_ours(&self) -> bool {
        match self.found.specificity {
            Specificity::Exact => true,
            Specificity::Distinctive => self.scope >= Scope::Manual,
            Specificity::Common => self.scope == Scope::Project && !self.is_in_code(),
        }
    }

    /// Enough with no commit to show.
    fn is_surely_ours(&self) -> bool {
        match self.found.specificity {
            Specificity::Exact => true,
            Specificity::Distinctive => self.scope == Scope::Project && !self.is_hedged(),
            Specificity::Common => false,
        }
    }

    fn keeps_company(&self) -> bool {
        let Company { held, missing } = self.found.company;
        let least = if self.has(Signs::NEAR_NAME) { 2 } else { 3 };
        held >= least && (held > missing || self.has(Signs::NEAR_NAME)) && self.found.specificity > Specificity::Common
    }
}
