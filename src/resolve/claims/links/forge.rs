//! Links that reach the repository's own files through its address on a forge.

use crate::{
    extract::page::Link,
    resolve::claims::{Engine, doc::Doc, moved},
    statement::{Observation, Signs, Statement, Stood, Topic},
    tree::Entry,
};

/// The repository's name, and the path on its default branch.
fn target(url: &str) -> Option<(&str, String)> {
    let parts: Vec<&str> = url.split(['#', '?']).next()?.split('/').filter(|it| !it.is_empty() && *it != "-").collect();
    match parts[..] {
        [_, "github.com", _, name, "actions", "workflows", file, ..]
        | [_, "img.shields.io", "github", "actions", "workflow", "status", _, name, file] => {
            Some((name, format!(".github/workflows/{file}")))
        }
        [
            _,
            "github.com" | "gitlab.com",
            _,
            name,
            "blob" | "tree" | "raw",
            "main" | "master" | "HEAD",
            ref path @ ..,
        ]
        | [_, "raw.githubusercontent.com", _, name, "main" | "master" | "HEAD", ref path @ ..] => {
            Some((name, super::decode(&path.join("/"))))
        }
        _ => None,
    }
}

/// An address whose path the tree lacks.
pub struct Lost<'a> {
    doc: &'a Doc<'a>,
    link: &'a Link,
    pub path: String,
}

/// `None` for another repository's address, and for one that is lost, which waits until older commits are read.
pub fn observe<'a>(engine: &Engine, doc: &'a Doc<'a>, link: &'a Link, lost: &mut Vec<Lost<'a>>) -> Option<Observation> {
    let (_, path) = target(&link.target).filter(|(name, _)| doc.kind.is_checked() && engine.may_be_cloned_as(name))?;
    if engine.inventory.tree.lookup(&path) != Entry::Missing {
        return Some(Observation::holds());
    }
    lost.push(Lost { doc, link, path });
    None
}

impl Lost<'_> {
    /// Another repository may have a like name, so only a path that this one once had is a statement.
    pub fn state(&self, engine: &Engine) -> Option<Statement> {
        let removal = engine.history.removal(&self.path)?;
        let change = self.doc.change(&removal.commit, self.link);
        let found = Observation::missing(moved::advised(engine, &removal)).change(change);
        // A fork's links lead to the repository that it came from.
        Some(self.doc.state(self.link, Topic::Link, found.sign(Signs::THIRD_PARTY, change.stood < Stood::Subject)))
    }
}
