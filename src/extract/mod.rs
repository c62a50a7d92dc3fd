//! One file's text in, its facts out. Nothing here looks at another file, so it runs in parallel and can be cached.

mod cached;
pub mod code;
pub mod document;
pub mod frontmatter;
pub mod markdown;
pub mod mentions;
mod own_output;
pub mod tokens;
pub mod transcripts;

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::cached::Known;
use self::{cached::Lookup, code::CodeFacts, markdown::Page, mentions::Mentions};
use crate::{
    audit::Session,
    discover::{File, FileId, Format, Role, Tree, Unread, agents},
    finding::NotExamined,
    resolve,
    settings::Settings,
};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub page: Option<Page>,
    pub code: Option<CodeFacts>,
    pub mentions: Mentions,
}

impl Facts {
    /// For a file with bytes that are not UTF-8. They do no harm in prose or a comment, but a name that holds one
    /// would be called missing, and source that its own encoding allows would be called broken.
    fn of_other_encoding(mut self) -> Result<Self, String> {
        const REASON: &str = "is not UTF-8, so some of its names cannot be read";
        if let Some(Page { claims, links, headings, .. }) = &self.page {
            let names = claims.iter().map(|it| it.text.as_str()).chain(links.iter().map(|it| it.target.as_str()));
            if names
                .chain(headings.iter().map(|it| it.text.as_str()))
                .any(|it| it.contains(char::REPLACEMENT_CHARACTER))
            {
                return Err(REASON.into());
            }
        }
        if let Some(code) = &mut self.code
            && code.faults.iter().any(|fault| fault.kind == code::FaultKind::SyntaxError)
        {
            *code = CodeFacts { unexamined: Some(REASON.into()), ..CodeFacts::default() };
        }
        Ok(self)
    }
}

/// The parts of a file's facts that the selected checks use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Wanted {
    pub page: bool,
    pub code: bool,
    pub mentions: bool,
}

impl Wanted {
    fn by(settings: &Settings) -> Self {
        let (code, claims) = (resolve::code::is_wanted(settings), resolve::claims::wanted(settings));
        Self { page: claims.page, code: code || claims.code, mentions: code || claims.mentions }
    }

    fn of(self, file: &File) -> Self {
        Self {
            page: file.format == Format::Markdown && (self.page || file.role.is_agent_file()),
            code: file.format == Format::Code && self.code && !file.outside,
            mentions: file.format != Format::Opaque && self.mentions && !file.outside,
        }
    }
}

pub struct Extracted {
    pub facts: Vec<Arc<Facts>>,
    pub not_examined: Vec<NotExamined>,
}

pub fn extract(session: &Session, tree: &Tree) -> Extracted {
    let (wanted, empty) = (Wanted::by(&session.settings), Arc::<Facts>::default());
    let (lookup, pages) = (Lookup::new(session, tree), agents::Pages::new(session, tree));
    let one = |(index, file): (usize, &File)| {
        let (id, all_pages, mut wanted) = (FileId(index as u32), wanted.page, wanted.of(file));
        wanted.page &= all_pages || pages.needs(id);
        session.progress.step(tree.files().len());
        if file.role.is_agent_file() {
            tree.text(id)?;
        }
        if wanted == Wanted::default() {
            return Ok(empty.clone());
        }
        lookup.facts(id, wanted)
    };
    let results: Vec<Result<Arc<Facts>, Unread>> = tree.files().par_iter().enumerate().map(one).collect();
    let mut not_examined = Vec::new();
    let facts = results.into_iter().zip(tree.files()).map(|(result, file)| {
        result.unwrap_or_else(|unread| {
            let reason = match unread {
                Unread::Binary if file.role == Role::Other => return empty.clone(),
                Unread::Binary => "holds binary data".into(),
                Unread::Failed(reason) => reason,
            };
            not_examined.push(NotExamined { file: file.path.clone(), reason });
            empty.clone()
        })
    });
    Extracted { facts: facts.collect(), not_examined }
}

/// The facts of a text, which depend on nothing of its path but the file name. An error is why it was not examined.
pub fn facts_of(path: &str, text: &str, wanted: Wanted) -> Result<Facts, String> {
    let mut facts = Facts::default();
    if !wanted.code && own_output::is_own_output(text) {
        return Ok(facts);
    }
    if wanted.page {
        facts.page = Some(markdown::parse(text)?);
    }
    if wanted.code {
        (facts.code, facts.mentions) = code::parse(path, text).map(|(code, mentions)| (Some(code), mentions))?;
    } else if wanted.mentions {
        facts.mentions = Mentions::of(path, text);
    }
    Ok(facts)
}
