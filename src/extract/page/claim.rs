//! What a page says about the world.

use std::sync::LazyLock;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::cues::Context;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub kind: Kind,
    /// As the file spells it, at byte `start`.
    pub text: CompactString,
    pub start: u32,
    pub line: u32,
    pub form: Form,
    pub context: Context,
    /// Its index in `Page::passages`.
    pub passage: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// `base` is the folder that a `cd` or a tree diagram puts it in. The text may be a pattern, with `*` or `{a,b}`.
    Path {
        base: CompactString,
        lines: Option<CitedLines>,
    },
    Command {
        base: CompactString,
        words: Vec<Word>,
    },
    Version {
        of: CompactString,
    },
    Branch,
    /// An identifier, a flag or a key. `owner` is what qualifies it: a module, a type, a file, or the keys above it.
    Name {
        owner: CompactString,
        arguments: Option<Vec<Word>>,
    },
    Url,
    /// The text is a request's path, without its query. `method` is in capitals, or empty where the page gives none.
    Route {
        method: CompactString,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CitedLines {
    pub first: u32,
    pub last: u32,
    /// The bytes that the citation adds to the path, as in `:12-20`.
    pub length: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word {
    pub text: CompactString,
    pub start: u32,
}

impl Word {
    /// The name of the program that it starts, whatever its folder.
    pub fn program(&self) -> &str {
        self.text.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// The name of an argument that is written `name=value`.
    pub fn keyword(&self) -> Option<&str> {
        let (name, value) = self.text.split_once('=')?;
        Some(name.trim_end()).filter(|name| super::words::is_identifier(name) && !value.starts_with(['=', '>']))
    }
}

/// Where on the page a claim stands, which says how literally it is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Span,
    /// It opens a list item, a table row or a heading: a code span, or an identifier with no marks.
    Listed,
    Prose,
    /// A command, or the script that it runs.
    Run,
    /// Any other word of a command.
    Argument,
    /// An entry of a tree diagram.
    Tree,
    /// In a code block that is neither commands nor a tree.
    Snippet,
    /// A bold name in a list item or a table row.
    Bold,
    /// In a Mermaid diagram, or one drawn with boxes or arrows.
    Chart,
    /// The markup says that it names a definition, as a Sphinx role or an autodoc directive does.
    Reference,
}

#[derive(Deserialize)]
pub struct ClaimRules {
    pub extensions: FxHashSet<String>,
    pub source_extensions: FxHashSet<String>,
    pub hash_comment_extensions: FxHashSet<String>,
    pub language_extensions: FxHashMap<String, String>,
    pub template_marks: Vec<String>,
    pub bare_names: FxHashSet<String>,
    pub generic_names: FxHashSet<String>,
    pub placeholder_words: FxHashSet<String>,
    pub placeholder_parts: FxHashSet<String>,
    pub style_names: Vec<String>,
    pub built_folders: FxHashSet<String>,

    pub changelog_names: FxHashSet<String>,
    pub notes_words: FxHashSet<String>,
    pub record_folders: FxHashSet<String>,
    pub archive_folders: FxHashSet<String>,
    pub work_items: FxHashSet<String>,
    pub record_title_words: FxHashSet<String>,
    pub record_headings: FxHashSet<String>,
    pub withdrawal_marks: Vec<String>,
    pub contributor_words: FxHashSet<String>,
    pub guide_words: FxHashSet<String>,
    pub record_statuses: Vec<String>,
    pub site_markers: Vec<String>,
    pub trunk_branches: FxHashSet<String>,
    pub shell_languages: FxHashSet<String>,
    pub sample_languages: FxHashSet<String>,
    pub interpreters: FxHashSet<String>,
    pub wrappers: FxHashSet<String>,
    pub writers: FxHashSet<String>,
    pub npm_builtins: FxHashSet<String>,
    pub common_scripts: FxHashSet<String>,
    pub defining_words: FxHashSet<String>,
    pub foreign_prefixes: FxHashSet<String>,
    pub public_prefixes: Vec<String>,
    pub prefixing_words: Vec<String>,
    pub aside_folders: FxHashSet<String>,
    pub prompt_folders: FxHashSet<String>,
    pub page_endings: Vec<String>,
    pub content_folders: FxHashSet<String>,
    pub system_folders: FxHashSet<String>,
    pub working_branches: Vec<String>,
    pub phrases: Phrases,
    pub version_nouns: FxHashSet<String>,
    pub version_names: FxHashMap<String, String>,
    pub version_prepositions: FxHashSet<String>,
    pub plain_bases: FxHashSet<String>,
    pub given_members: FxHashSet<String>,
    pub runners: Vec<Runner>,
    pub prerequisites: Vec<Prerequisite>,
    pub launchers: FxHashSet<String>,
    pub extended_programs: FxHashSet<String>,
    pub filler_words: FxHashSet<String>,
    pub servers: FxHashSet<String>,
    pub include_marks: Vec<String>,
    pub conjunctions: FxHashSet<String>,
    pub list_endings: FxHashSet<String>,
    pub incidental_members: FxHashSet<String>,
    pub incidental_files: FxHashSet<String>,
}

/// A program that runs what a project's files list. `rules/claims.yaml` explains the fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Runner {
    pub programs: Vec<String>,
    pub owner: String,
    pub noun: String,
    pub files: Vec<String>,
    pub task_folders: Vec<String>,
    pub made_from: Vec<String>,
    pub after: Vec<String>,
    pub selects: Vec<String>,
    pub valued: Vec<String>,
    pub unchecked_with: Vec<String>,
    pub is_direct: bool,
    pub is_open: bool,
    pub runs_programs: bool,
}

/// What a command or a variable of another tool needs of the project. `rules/claims.yaml` explains the fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Prerequisite {
    pub programs: Vec<String>,
    pub words: Vec<String>,
    pub unless: Vec<String>,
    pub given: Option<String>,
    pub files: Vec<String>,
    pub plugins: Vec<String>,
}

#[derive(Deserialize)]
pub struct Phrases {
    pub planned: AnyOf,
    pub promised: AnyOf,
    pub set_aside: AnyOf,
    pub refusal: AnyOf,
    pub minimum_before: AnyOf,
    pub minimum_after: AnyOf,
    pub maximum_after: AnyOf,
    pub condition: AnyOf,
    pub this_machine: AnyOf,
    pub deployment: AnyOf,
    pub other_host: AnyOf,
    pub current: AnyOf,
    pub finished: AnyOf,
    pub required: AnyOf,
    pub revised: AnyOf,
    pub log_heading: AnyOf,
    pub placed: AnyOf,
    pub denial: AnyOf,
    pub denial_after: AnyOf,
    pub question: AnyOf,
    pub work_heading: AnyOf,
    pub plan_heading: AnyOf,
    pub examples: AnyOf,
    pub and_more: AnyOf,
    pub selection: AnyOf,
    pub complete: AnyOf,
    pub referral: AnyOf,
    pub example: AnyOf,
    pub old_way: AnyOf,
}

#[derive(Deserialize)]
pub struct AnyOf(Vec<String>);

impl AnyOf {
    pub fn is_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.0.iter().any(|phrase| text.contains(phrase))
    }

    /// Whether the text's last words are one of them.
    pub fn ends(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let is_whole = |head: &str, phrase: &str| {
            !phrase.starts_with(|c: char| c.is_ascii_alphabetic()) || !head.ends_with(char::is_alphabetic)
        };
        self.0.iter().any(|phrase| text.strip_suffix(phrase).is_some_and(|head| is_whole(head, phrase)))
    }
}

pub static CLAIM_RULES: LazyLock<ClaimRules> = LazyLock::new(|| load_rules!("claims"));
