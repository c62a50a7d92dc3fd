//! A name that the page puts in a package that was deleted. Other code may well have the same word.

use super::Name;
use crate::{
    extract::{
        declarations::{Declaration, Kind},
        page::Form,
        usage,
    },
    paths,
    resolve::claims::{doc::Origin, spellings::is_variable},
    role::{self, Zone},
    statement::{Fault, Observation, Signs, Topic},
    text,
};

/// This many files of a deleted package are searched for a name.
const MOST_FILES_READ: usize = 16;

impl Name<'_> {
    /// `billing.Plan`, where `billing/` declared it and is gone.
    pub(super) fn in_a_deleted_module(&self) -> Option<(Topic, Observation)> {
        let (engine, name, module) = (self.engine, self.text, self.qualifier());
        let is_a_definition = name.starts_with(char::is_uppercase) && !is_variable(name) || self.is_call;
        let is_asked = is_a_definition
            && module.starts_with(char::is_lowercase)
            && module == self.owner
            && self.claim.form != Form::Snippet
            && !engine
                .places
                .with_stem(module)
                .iter()
                .any(|it| usage::is_source(it) || engine.inventory.tree.is_folder(it))
            && self.doc.is_about_us(self.claim.context);
        if !is_asked || engine.declared().named(module).any(|it| it.is_own && it.kind == Kind::Constant) {
            return None;
        }
        let history = &engine.history;
        let folder = history.removals_ending(module).into_iter().find(|it| it.is_folder)?;
        let is_own = |path: &&str| usage::is_source(path) && role::zone_of(path) == Zone::Own;
        let mut files: Vec<&str> = history.paths_below(&folder.path).filter(is_own).collect();
        files.retain(|it| paths::parent(it) == folder.path);
        files.sort_by_key(|it| text::letters(paths::stem(it)) != text::letters(name));
        let (path, step) = files.into_iter().take(MOST_FILES_READ).find_map(|path| {
            let step = history.steps(path).next()?;
            let then = history.declarations(path, step.old.as_deref()?)?;
            let is_it = |it: &Declaration| it.name == name && it.owner.is_empty() && it.kind != Kind::Import;
            then.all.iter().any(is_it).then_some((path, step))
        })?;
        let fault = Fault::new(format!("`{module}.{name}` is no longer in the code"), format!("{module}.{name}"))
            .proof(step.commit.proves(format!("deleted {path}")))
            .advice("Describe what replaced it, or remove the mention.");
        let is_a_librarys = engine.is_dependency(module) || self.doc.origin(module) == Some(Origin::Theirs);
        let found = Observation::missing(fault).change(self.doc.change(&step.commit, self.claim));
        Some((Topic::Symbol, found.sign(Signs::THIRD_PARTY, is_a_librarys)))
    }
}
