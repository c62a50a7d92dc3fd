//! A path that a commit removed or moved.

use super::Missing;
use crate::{
    extract::page::{CLAIM_RULES, Form, words},
    history::{Fate, Removal},
    paths,
    resolve::claims::{Engine, moved, places::is_generic},
    role::{self, Zone},
    statement::{Observation, Scope, Signs, Specificity, Stood},
};

/// A name that more folders than this had is a convention.
const MOST_NAMESAKES: usize = 6;

impl Missing<'_> {
    pub(super) fn removal(&self, engine: &Engine) -> Option<Removal> {
        let is_file = words::has_file_extension(&self.path)
            || self.is_bare() && !self.written.ends_with('/') && self.claim.form != Form::Tree;
        let fits = |removal: &Removal| !(is_file && removal.is_folder);
        let exact = self.readings.iter().filter_map(|(_, path)| engine.history.removal(path)).find(fits);
        if self.is_short_form {
            return exact.filter(|removal| !self.is_served_by_another(engine, removal));
        }
        if exact.is_some()
            || self.is_bare()
                && (is_generic(&self.path) || !is_file && self.claim.form != Form::Tree && !self.written.ends_with('/'))
        {
            return exact;
        }
        let mut removals = engine.history.removals_ending(&self.path);
        removals.retain(|it| {
            fits(it) && !matches!(role::zone_of(&it.path), Zone::Vendored | Zone::TestData | Zone::Example)
        });
        removals.into_iter().min_by_key(|removal| paths::below(&removal.path, self.doc.folder).is_none())
    }

    /// Whether it is the likeliest reading, or one below the folder that the page gives.
    fn is_first_reading(&self, path: &str) -> bool {
        let has_base = matches!(&self.claim.kind, crate::extract::page::Kind::Path { base, .. } if base.matches('/').count() > 1)
            || self.claim.form == Form::Tree;
        self.readings.first().is_some_and(|(_, first)| first == path) || has_base && self.reads_as(path)
    }

    /// Whether the words, as the end of a longer path, name a file of today as well as they named the removed one.
    fn is_served_by_another(&self, engine: &Engine, removal: &Removal) -> bool {
        let is_literal = matches!(self.claim.form, Form::Run | Form::Tree) || self.written.starts_with("./");
        let is_beside = self.is_first_reading(&removal.path);
        let is_below = |path: &str| paths::below(path, paths::parent(&removal.path)).is_some();
        match self.is_bare() {
            _ if self.doc.change(&removal.commit, self.claim).stood == Stood::NotYet => true,
            true => {
                !is_beside
                    || !is_literal
                        && paths::parent(&removal.path) == self.doc.folder
                        && engine.places.ending(&self.path).any(is_below)
            }
            // A site serves `/images/a.png` from a folder of its choice.
            false if self.written.starts_with('/') => true,
            // "Each plugin has its own `hooks/hooks.json`."
            false => engine.places.ending(&self.path).nth(2).is_some(),
        }
    }

    fn specificity_of(&self, engine: &Engine, removal: &Removal) -> Specificity {
        let is_exact = self.reads_as(&removal.path);
        let is_coined = self.path.contains(|c: char| c.is_ascii_digit() || !c.is_ascii());
        let is_common = is_generic(&self.path) || self.is_bare() && removal.is_folder && !(is_exact && is_coined);
        let is_beside = self.is_first_reading(&removal.path);
        let is_placed = !self.is_bare()
            || self.company.held >= 2
            || is_beside && (self.scope() == Scope::Project || self.claim.form == Form::Run);
        // Every project that uses a tool has its settings, the reader's too.
        let is_a_tools = self.scope() < Scope::Project && paths::stem(&self.path).ends_with(".config");
        let is_convention =
            || self.is_bare() && (is_a_tools || engine.history.removals_ending(&self.path).len() > MOST_NAMESAKES);
        match (is_exact, is_common) {
            (_, false) if self.claim.form == Form::Snippet && self.scope() < Scope::Project => Specificity::Distinctive,
            (true, true) if is_placed && self.scope() >= Scope::Tree => Specificity::Exact,
            (true, false) if is_placed => Specificity::Exact,
            (false, true) if !self.is_bare() && self.scope() >= Scope::Tree => Specificity::Distinctive,
            (false, true)
                if removal.is_folder
                    && self.scope() == Scope::Project
                    && !is_generic(&self.path)
                    && !is_convention() =>
            {
                Specificity::Distinctive
            }
            (_, true) => Specificity::Common,
            (false, false) if is_convention() || self.is_bare() && self.claim.form == Form::Argument => {
                Specificity::Common
            }
            // People reuse the names of pages and data far more than those of source files.
            (false, false) if self.is_bare() && !self.is_source() && self.scope() < Scope::Tree => Specificity::Common,
            _ => Specificity::Distinctive,
        }
    }

    /// The path that is meant, and what became of it.
    pub(super) fn removed(
        &self,
        engine: &Engine,
        removal: &Removal,
        fate: &Fate,
        is_in_code: bool,
    ) -> (String, Observation) {
        let (path, name) = (removal.path.as_str(), paths::name(&removal.path));
        let (fault, successor) = moved::removed(engine, removal, fate);
        // The reader copies a template to the old name.
        let is_template = |place: &str| {
            let new = paths::name(place);
            new.starts_with(paths::stem(path))
                && CLAIM_RULES.template_marks.iter().any(|it| new.contains(it) && !path.contains(it))
        };
        // Had a build taken its place, the project would ignore it.
        let is_kept_by_hand =
            self.reads_as(path) && self.scope() >= Scope::Tree && engine.inventory.tree.file_id(".gitignore").is_some();
        // A built program bears its folder's name.
        let is_made = successor.as_ref().is_some_and(|(place, _)| is_template(place))
            || !removal.is_folder && name == paths::name(paths::parent(path))
            || removal.is_folder && CLAIM_RULES.built_folders.contains(name) && !is_kept_by_hand
            || engine.places.may_be_generated(path)
            || self.is_made(engine);
        let fault = match successor {
            _ if self.reads_as(path) => self.with_successor(fault, path, successor),
            Some((place, _)) if engine.history.removals_ending(&self.path).len() > 1 => {
                fault.advice(format!("Several files had this name; one of them is now `{place}`."))
            }
            Some((place, _)) if self.is_bare() => self.with_successor(fault, path, Some((place, "correct-fact"))),
            successor => self.with_successor(fault, path, successor),
        };
        let specificity = self.specificity_of(engine, removal);
        // `acme/core` is how a package is imported, wherever its source is.
        let top = self.path.split_once('/').filter(|_| !self.reads_as(path) && !words::has_file_extension(path));
        let is_import = top.is_some_and(|(top, _)| engine.is_package_name(top));
        let is_certain = specificity == Specificity::Exact
            && (self.scope() == Scope::Project || self.claim.form == Form::Tree && self.company.held > 1);
        let found = Observation::missing(fault)
            .change(self.doc.change(&removal.commit, self.claim))
            .specificity(specificity)
            .company(self.company)
            .sign(Signs::GENERATED, is_made)
            .sign(Signs::USED_BY_CODE, is_import || is_in_code && !self.is_source() && !is_certain)
            .sign(Signs::ROUTED, removal.is_folder && self.written.starts_with('/') && !is_certain);
        (path.into(), found)
    }
}
