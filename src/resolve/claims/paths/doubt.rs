//! A path that the tree does not have as written.

use crate::{
    discover::{Role, Zone},
    extract::markdown::{CLAIM_RULES, Claim, Form, words},
    paths,
    resolve::{
        claims::{
            Engine, Ruling, Stale, Topic,
            doc::{Audience, Doc},
            moved, outside,
        },
        mentions::Found,
    },
};

/// A path claim that no exact reading resolves.
pub struct Doubt<'a> {
    pub doc: &'a Doc<'a>,
    pub claim: &'a Claim,
    /// Without leading and trailing marks, below any folder of its diagram.
    pub path: String,
    /// Each exact reading as `(base, path)`, the likeliest first.
    pub readings: Vec<(String, String)>,
    /// It resolves as the end of some longer path.
    pub is_short_form: bool,
    /// Most entries of its diagram resolve.
    pub in_true_diagram: bool,
}

impl Doubt<'_> {
    pub fn is_bare(&self) -> bool {
        !self.path.contains('/')
    }

    pub fn topic_of(&self, path: &str) -> Topic {
        let bundled = self.doc.skill.is_some_and(|skill| paths::below(path, skill).is_some());
        if bundled { Topic::Resource } else { Topic::Path }
    }

    /// Whether it is one of the exact readings.
    pub fn reads_as(&self, path: &str) -> bool {
        self.readings.iter().any(|(_, reading)| reading == path)
    }

    /// Whether the project's code knows the path, which it then writes, or looks for in its users' projects.
    pub fn is_known_to_code(&self, engine: &Engine, in_code: &Found) -> bool {
        if CLAIM_RULES.authored_extensions.contains(paths::extension(&self.path))
            && self.doc.audience == Audience::Maintainer
        {
            return false;
        }
        let mut parts = self.path.rsplit('/').take(2).map(|part| &in_code.get(part).code);
        let (by_name, by_folder) = (parts.next(), parts.next());
        let is_telling =
            |text: &str| words::has_file_extension(text) || text.starts_with('.') || text.contains(['-', '_']);
        let holders =
            by_name.into_iter().flatten().filter(|file| by_folder.is_none_or(|it| it.binary_search(file).is_ok()));
        let mut holders = holders.filter(|&&id| {
            let file = &engine.workspace.tree[id];
            file.zone > Zone::Test && file.role != Role::Doc && !paths::name(&file.path).ends_with("ignore")
        });
        if is_telling(paths::name(&self.path)) {
            return holders.next().is_some();
        }
        // Plain words are everywhere, so for a folder the code must spell the path itself.
        let needle = if self.is_bare() { format!("\"{}/", self.path) } else { self.path.clone() };
        holders.take(40).any(|&id| engine.workspace.tree.with_text(id, |text| text.contains(&needle)) == Ok(true))
    }

    /// Spells the new place from the base that the page used for the old.
    pub fn with_successor(&self, stale: Stale, old: &str, successor: Option<moved::Successor>) -> Ruling {
        let Some((place, fix)) = successor else { return stale.into() };
        let Claim { text, form, start, .. } = self.claim;
        let exact = self.readings.iter().find(|(_, path)| path == old).map(|(base, _)| base.as_str());
        let own = moved::unescape(text);
        let implied = old.strip_suffix(own.trim_matches('/')).map(|base| base.trim_end_matches('/'));
        let base = exact.or(implied.filter(|base| paths::below(&place, base).is_some())).unwrap_or_default();
        if self.is_bare()
            && paths::name(&place) == self.path
            && !matches!(form, Form::Run | Form::Tree | Form::Argument)
            && !text.contains('/')
        {
            return Ruling::Holds;
        }
        let new = match outside::is_absolute(text) && !old.ends_with(own.trim_matches('/')) {
            true => text.replacen(old, &place, 1).to_string(),
            false => moved::respell(text, base, &place),
        };
        // A diagram shows a move by its shape, and an odd character could mean something to Markdown or a shell.
        let fits = match form {
            Form::Tree => paths::parent(old) == paths::parent(&place),
            Form::Span | Form::Listed => words::is_path(&new) || !new.contains(['`', '|', '\n', '/', '.']),
            _ => new.chars().all(|c| c.is_alphanumeric() || "/\\._-~".contains(c)),
        };
        match fits {
            true => stale.successor(new).repair(fix, *start, text).into(),
            false => stale.successor(place.clone()).advice(format!("It is now at `{place}`.")).into(),
        }
    }
}
