//! `drift/missing-path`: files and folders that a page says are here.

mod in_code;
mod never;
mod patterns;
mod reading;
mod removed;
mod setting;
mod unnamed;

use rayon::prelude::*;

pub use self::reading::{Read, read_page};
use super::{Engine, doc::Doc, moved, outside};
use crate::{
    extract::{
        page::{Claim, Form, words},
        usage,
    },
    paths,
    statement::{Company, Fault, Scope, Statement, Topic},
};

/// A path that no exact reading finds in the tree.
pub struct Missing<'a> {
    doc: &'a Doc<'a>,
    claim: &'a Claim,
    /// As written, but up to any wildcard.
    written: &'a str,
    /// Without leading and trailing marks, below any folder of its diagram.
    path: String,
    /// Each exact reading as `(base, path)`, the likeliest first.
    readings: Vec<(String, String)>,
    /// It resolves as the end of some longer path.
    is_short_form: bool,
    /// The folder that its item, its list or its heading sets it in.
    setting: Option<&'a str>,
    company: Company,
}

pub fn gather<'a>(engine: &'a Engine<'a>, mut missing: Vec<Missing<'a>>) -> Vec<Statement> {
    missing.retain(|it| engine.wants(&[Topic::Path]) || engine.wants(&[Topic::Resource]) && it.may_be_bundled(engine));
    let pasts = engine.history.pasts(missing.par_iter().map(|it| it.removal(engine)).collect());
    let in_code = in_code::named(engine, &missing);
    let never_here = missing.iter().zip(&pasts).filter(|(_, past)| past.is_none()).map(|it| it.0);
    let unnamed = unnamed::find(engine, never_here);
    let state = |((missing, past), is_in_code): ((&Missing, Option<_>), bool)| {
        // Prose joins words with a slash far more often than it names a folder.
        if past.is_none() && missing.claim.form == Form::Prose && !missing.is_short_form && missing.is_no_path(engine) {
            return None;
        }
        let (path, found) = match past {
            Some((removal, fate)) => missing.removed(engine, &removal, &fate, is_in_code),
            None => missing.never_existed(engine, is_in_code),
        };
        let is_bundled = missing.doc.bundles(&path);
        let state =
            |found| missing.doc.state(missing.claim, if is_bundled { Topic::Resource } else { Topic::Path }, found);
        let by_tree = state(found);
        let by_code = by_tree.fault().is_none().then(|| unnamed::observe(missing, &unnamed)).flatten();
        Some(by_code.map_or(by_tree, state))
    };
    missing.par_iter().zip(pasts).zip(in_code).filter_map(state).collect()
}

impl Missing<'_> {
    fn may_be_bundled(&self, engine: &Engine) -> bool {
        let is_below = |path: &str| self.doc.bundles(path);
        let mut readings = self.readings.iter().map(|(_, path)| path.as_str()).filter(|it| is_below(it));
        self.doc.skill.is_some()
            && (self.bundled(engine).is_some()
                || self.anchored(engine).is_some_and(|(path, _)| is_below(path))
                || readings.any(|it| engine.places.in_other_case(it).is_some())
                || self.removal(engine).is_some_and(|it| is_below(&it.path)))
    }

    fn is_bare(&self) -> bool {
        !self.path.contains('/')
    }

    /// Whether it is of a kind that people write and programs do not.
    fn is_source(&self) -> bool {
        usage::is_source(&self.path)
    }

    /// Whether it is an entry of a diagram, or of a folder's list.
    fn is_set_out(&self) -> bool {
        self.claim.form == Form::Tree || self.setting.is_some() && matches!(self.claim.form, Form::Listed | Form::Bold)
    }

    fn scope(&self) -> Scope {
        self.doc.scope(self.claim.context)
    }

    /// Whether it is one of the exact readings.
    fn reads_as(&self, path: &str) -> bool {
        self.readings.iter().any(|(_, reading)| reading == path)
    }

    /// The paths whose older commits could prove it stale.
    pub fn worth_a_search(&self, engine: &Engine) -> impl Iterator<Item = String> + use<> {
        let is_worth_it = !self.is_short_form && self.claim.form != Form::Snippet && self.scope() >= Scope::Tree;
        let path = is_worth_it.then(|| self.anchored(engine)).flatten().map(|(path, _)| path.to_owned());
        path.into_iter().chain(is_worth_it.then(|| self.doc.file.path.clone())).filter(|it| !outside::is_absolute(it))
    }

    /// Spells the new place from the base that the page used for the old.
    fn with_successor(&self, fault: Fault, old: &str, successor: Option<moved::Successor>) -> Fault {
        let Some((place, fix)) = successor else { return fault };
        let (text, Claim { form, start, .. }) = (self.written, self.claim);
        let exact = self.readings.iter().find(|(_, path)| path == old).map(|(base, _)| base.as_str());
        let own = moved::unescape(text);
        let implied = old.strip_suffix(own.trim_matches('/')).map(|base| base.trim_end_matches('/'));
        let base = exact.or(implied.filter(|base| paths::below(&place, base).is_some())).unwrap_or_default();
        let new = match outside::is_absolute(text) && !old.ends_with(own.trim_matches('/')) {
            true => text.replacen(old, &place, 1),
            false => moved::respell(text, base, &place),
        };
        // A diagram shows a move by its shape, and an odd character could mean something to Markdown or a shell.
        let fits = match form {
            _ if text.starts_with('@') => false,
            Form::Tree => paths::parent(old) == paths::parent(&place),
            Form::Span | Form::Listed => words::is_path(&new) || !new.contains(['`', '|', '\n', '/', '.']),
            _ => new.chars().all(|c| c.is_alphanumeric() || "/\\._-~".contains(c)),
        };
        let fault = match fits {
            true => fault.successor(new).repair(fix, *start, text),
            false => fault.successor(place.clone()).advice(format!("It is now at `{place}`.")),
        };
        Fault { moved_to: Some(place), ..fault }
    }
}
