//! The plain evidence on a statement. None of it is a verdict.

use super::Fault;
use crate::{
    extract::page::{Context, Form},
    tree::FileId,
};

#[derive(Debug)]
pub struct Evidence {
    pub page: PageKind,
    pub scope: Scope,
    /// The page is a README, or is written for those who work on the project.
    pub is_guide: bool,
    pub form: Form,
    /// The cue words around the subject.
    pub wording: Context,
    /// It stands in a dated line or a ticked task, in a daily note, or under a heading of another time.
    pub is_dated: bool,
    /// It is a link, which is dead for every reader or for none.
    pub is_link: bool,
    pub found: Observation,
}

/// What kind of text a statement stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    Living,
    /// Its name or heading suggests a plan or working notes, but its form does not show a record.
    Notes,
    /// It has the form of a plan or a log of work, but is still edited.
    Worklog,
    /// A section of a living page, under a date, a release or "Changelog".
    LogSection,
    /// A record of the past or a plan, by its form and history.
    Record,
    /// `entropy.toml` calls it a record.
    DeclaredRecord,
    /// It belongs to another project, or is a template or the input of a test.
    Copy,
}

impl PageKind {
    pub fn is_checked(self) -> bool {
        matches!(self, Self::Living | Self::Notes | Self::Worklog)
    }
}

/// Whose project a passage speaks of. A later one here is more surely this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// It was written for any project: a file in the home, or a skill that is shipped or was installed.
    Foreign,
    /// A manual or a skill, which may speak of its reader's project.
    Manual,
    /// A README, or a page most of whose paths are in this tree.
    Tree,
    /// Instructions, memory and contributors' guides.
    Project,
}

/// What the repository and its history show of a statement's subject.
#[derive(Debug, Default)]
pub struct Observation {
    pub state: State,
    pub specificity: Specificity,
    /// The commit that made the statement false.
    pub change: Option<Change>,
    pub company: Company,
    pub signs: Signs,
    /// The file and line that bear it out.
    pub witness: Option<(FileId, u32)>,
    /// What to tell the reader, in every state but `Holds` and `Unknown`.
    pub fault: Option<Box<Fault>>,
}

/// The subject today.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    Holds,
    #[default]
    Unknown,
    /// Nothing declares it.
    Missing,
    /// Its owner lists all that it has, and not this.
    Unlisted,
    /// It is declared with another value, owner, place or letter case.
    Contradicted,
}

/// How surely the subject names a thing of this repository, and not a namesake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Specificity {
    /// A plain word, or a file name that any project has.
    Common,
    /// A name that two projects seldom share.
    Distinctive,
    /// The page ties it to this repository: by its folder, its owner, its program, a prefix or an import.
    #[default]
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub stood: Stood,
    /// It has no commit yet.
    pub is_pending: bool,
}

/// How a statement stood on its page just before a commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stood {
    /// It was written later.
    NotYet,
    /// Git has no record of the page.
    Unknown,
    /// The page had the subject, in other words.
    Subject,
    /// The page had this very line.
    Line,
}

/// The subject's neighbours in one list, table or diagram.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Company {
    /// Those that match one set of declarations.
    pub held: u32,
    /// Those that match nothing, apart from the subject.
    pub missing: u32,
}

bitflags::bitflags! {
    /// Further facts about a subject that is not found.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Signs: u64 {
        /// It lies in a submodule, on another machine, or in what this clone lacks.
        const OUT_OF_SIGHT = 1;
        /// Another local branch or work tree has it.
        const ON_ANOTHER_BRANCH = 1 << 1;
        /// The page imports it from elsewhere, or a dependency or another program owns it.
        const THIRD_PARTY = 1 << 2;
        /// Git ignores it, a build makes it, or the page's own commands do.
        const GENERATED = 1 << 3;
        /// The code uses the name, without declaring it in a way that we read.
        const USED_BY_CODE = 1 << 4;
        /// A longer string, a test or a settings file holds the name, or code may build it.
        const MENTIONED = 1 << 5;
        /// The passage also gives what is true now.
        const NAMES_SUCCESSOR = 1 << 6;
        /// It stands for any name, or the page's own code defines it.
        const PLACEHOLDER = 1 << 7;
        /// Its owner may have more than can be listed.
        const OPEN_SET = 1 << 8;
        /// A site or a server gives the address its meaning.
        const ROUTED = 1 << 9;
        /// Another package or folder of the tree has it, and the page does not say where it stands.
        const ELSEWHERE_IN_TREE = 1 << 10;
        /// A declared name is nearly the same.
        const NEAR_NAME = 1 << 11;
        /// It is off by little, such as a patch release or a few lines, or the page gives it loosely.
        const SLIGHT = 1 << 12;
        /// It is of a kind that programs and people make as they work, as a data file or a branch is.
        const TRANSIENT = 1 << 13;
        /// It is not given as today's: a version that dates a feature, or lines as of a named commit.
        const NOT_CURRENT = 1 << 14;
        /// The words beside it say that there is none, or ask whether there is.
        const DENIED = 1 << 15;
        /// Its page was written once and left, and nothing offers that page as a description of today.
        const LEFT_ALONE = 1 << 16;
        /// It is a file that the reader is to make, or is part of a sample of a style or a prompt.
        const SPECIMEN = 1 << 17;
        /// More of its page fails than holds, and many of the page's paths never existed.
        const MOSTLY_UNTRUE = 1 << 18;
        /// It is a list that picks what its reader needs, and only lacks some members.
        const SELECTION = 1 << 24;
        /// It is a list that only lacks members, and nothing shows that it was meant to have them all.
        const SKETCH = 1 << 25;
        /// It is a count, which any day's work may change.
        const TALLY = 1 << 26;
        /// It is made of the words of the project's own names, and stands among names that the code has.
        const OUR_STYLE = 1 << 32;
        /// Instructions name it as one of a family of the project's types, to which it never belonged.
        const OF_A_FAMILY = 1 << 33;
    }
}

impl Observation {
    pub fn holds() -> Self {
        Self { state: State::Holds, ..Self::default() }
    }

    /// Where the gatherer words its own finding.
    pub fn of(state: State) -> Self {
        Self { state, ..Self::default() }
    }

    pub fn unknown(signs: Signs) -> Self {
        Self { signs, ..Self::default() }
    }

    pub fn missing(fault: Fault) -> Self {
        Self { state: State::Missing, fault: Some(fault.into()), ..Self::default() }
    }

    pub fn unlisted(fault: Fault) -> Self {
        Self { state: State::Unlisted, ..Self::missing(fault) }
    }

    pub fn contradicted(fault: Fault) -> Self {
        Self { state: State::Contradicted, ..Self::missing(fault) }
    }

    pub fn specificity(self, specificity: Specificity) -> Self {
        Self { specificity, ..self }
    }

    pub fn change(self, change: impl Into<Option<Change>>) -> Self {
        Self { change: change.into(), ..self }
    }

    pub fn company(self, company: Company) -> Self {
        Self { company, ..self }
    }

    /// With these signs too, if `condition` holds.
    pub fn sign(mut self, signs: Signs, condition: bool) -> Self {
        self.signs |= if condition { signs } else { Signs::empty() };
        self
    }
}
