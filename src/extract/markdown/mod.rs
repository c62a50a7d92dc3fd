//! Markdown, MDX and rule files.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Page {
    pub headings: Vec<Heading>,
    /// The bytes of each code span and code block.
    pub code: Vec<Range<u32>>,
    pub links: Vec<Link>,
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
}

pub fn parse(_text: &str) -> Result<Page, String> {
    Ok(Page::default())
}
