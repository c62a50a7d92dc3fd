//! Markdown, MDX and rule files: their outline, links and claims.

mod claim;
mod collect;
mod cues;
mod diagram;
mod header;
mod html;
mod limits;
mod reader;
mod shell;
pub mod words;

use std::ops::Range;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

pub use self::{
    claim::{CLAIM_RULES, CitedLines, Claim, Form, Kind, Word},
    cues::{Context, Cues},
    reader::parse,
};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Page {
    /// Where the text below the frontmatter starts.
    pub body: u32,
    pub headings: Vec<Heading>,
    /// The bytes of each code span and code block.
    pub code: Vec<Range<u32>>,
    pub links: Vec<Link>,
    pub claims: Vec<Claim>,
    /// The text of each `<h1>` to `<h6>`.
    pub html_headings: Vec<String>,
    /// Ids given by hand, in HTML or as `{#id}`.
    pub ids: Vec<CompactString>,
    /// Names of the files and folders that the page's own commands make, sorted.
    pub made: Vec<CompactString>,
    /// The other names under which frontmatter says it is reached: `slug`, `id`, `permalink` and `aliases`.
    pub aliases: Vec<CompactString>,
    /// A site generator adds to it, so it has headings that are not in the file.
    pub composed: bool,
    /// It has the loops or conditions of a template.
    pub templated: bool,
    /// It gives itself a date or a status, as a plan or a report does, or says that it no longer holds.
    pub dated: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Heading {
    pub level: u8,
    pub text: String,
    pub line: u32,
    /// From the heading to the next one of its level or above.
    pub section: Range<u32>,
}

/// A link, image or wiki link, to a file or a URL.
#[derive(Debug, Serialize, Deserialize)]
pub struct Link {
    /// As the file spells it, at byte `start`.
    pub target: String,
    pub start: u32,
    pub line: u32,
    pub wiki: bool,
    /// Its visible text, where that is a path too.
    pub label: Option<Word>,
    pub context: Context,
}
