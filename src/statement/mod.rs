//! What a page says, what was found of it, and the table that turns that into a verdict. Nothing here does I/O.

mod evidence;
mod fault;
pub mod rules;

use compact_str::CompactString;

pub use self::{
    evidence::{Change, Company, Evidence, Observation, PageKind, Scope, Signs, Specificity, State, Stood},
    fault::{Fault, Repair},
};
use crate::{
    extract::page::Form,
    finding::Verdict,
    rules::table::{self, Decision},
    tree::FileId,
};

/// What a statement is about, which says which check reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Path,
    Link,
    /// A file that a skill names in its own folder.
    Resource,
    Anchor,
    Line,
    Command,
    Tool,
    Flag,
    Symbol,
    /// The file or type that is said to have a symbol.
    Place,
    Signature,
    ConfigKey,
    Version,
    Value,
    Count,
    Branch,
    Route,
    Dependency,
    /// A member of a type, a column of a table, or an argument of a tool.
    Field,
    List,
}

impl Topic {
    pub fn check(self) -> &'static str {
        match self {
            Self::Path => "drift/missing-path",
            Self::Link => "drift/broken-link",
            Self::Resource => "skills/missing-resource",
            Self::Anchor => "drift/broken-anchor",
            Self::Line => "drift/stale-line",
            Self::Command => "drift/missing-command",
            Self::Tool => "drift/wrong-tool",
            Self::Flag => "drift/unknown-flag",
            Self::Symbol => "drift/missing-symbol",
            Self::Place => "drift/misplaced-symbol",
            Self::Signature => "drift/signature-mismatch",
            Self::ConfigKey => "drift/unknown-config-key",
            Self::Version => "drift/version-mismatch",
            Self::List => "drift/stale-list",
            Self::Value => "drift/wrong-value",
            Self::Count => "drift/wrong-count",
            Self::Branch => "drift/missing-branch",
            Self::Route => "drift/missing-route",
            Self::Dependency => "drift/missing-dependency",
            Self::Field => "drift/missing-field",
        }
    }

    /// What a reader who believes a false statement does.
    pub fn harm(self) -> &'static str {
        match self {
            Self::Path | Self::Resource | Self::Place => "look in the wrong place",
            Self::Link | Self::Anchor => "miss what the link promises",
            Self::Line => "study the wrong code",
            Self::Command | Self::Flag => "run a command that fails",
            Self::Tool => "make a second lock file",
            Self::Symbol | Self::Signature => "write code against an interface that is not there",
            Self::ConfigKey => "set something that has no effect",
            Self::Version => "work with a version that the project does not use",
            Self::Route => "send a request that nothing answers",
            Self::Dependency => "reach for a library or tool that the project does not have",
            Self::Field => "read or send a field that is not there",
            Self::List => "take the list for all that there is",
            Self::Value => "rely on a value that the project does not use",
            Self::Count => "miss some of them, or look for ones that are gone",
            Self::Branch => "aim at a branch that is not there",
        }
    }
}

impl PageKind {
    /// The rule that passes over a whole page of this kind.
    pub fn decide(self) -> Decision {
        Observation::default().decide_on(self)
    }
}

impl Observation {
    /// For a statement of memory or of the home's instructions whose gatherer has read its wording itself.
    pub fn decide(self) -> Decision {
        self.decide_on(PageKind::Living)
    }

    fn decide_on(self, page: PageKind) -> Decision {
        let (scope, form, wording) = (Scope::Project, Form::Prose, Default::default());
        table::decide(
            rules::RULES,
            &Evidence { page, scope, is_guide: true, form, wording, is_dated: false, is_link: false, found: self },
        )
    }
}

#[derive(Debug)]
pub struct Statement {
    pub file: FileId,
    pub line: u32,
    /// The subject's offset in the file's text.
    pub start: u32,
    /// As the file spells it.
    pub subject: CompactString,
    pub topic: Topic,
    pub evidence: Evidence,
}

impl Statement {
    pub fn decide(&self) -> Decision {
        table::decide(rules::RULES, &self.evidence)
    }

    pub fn verdict(&self) -> Verdict {
        self.decide().verdict
    }

    /// What is wrong with it, if it is a violation or suspicious.
    pub fn fault(&self) -> Option<&Fault> {
        let fault = self.evidence.found.fault.as_deref()?;
        matches!(self.verdict(), Verdict::Violation | Verdict::Suspicious).then_some(fault)
    }
}
