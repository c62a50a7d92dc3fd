//! A file or folder that exists only at run time, and whose name has left the code that made or read it.

use super::Missing;
use crate::{
    extract::{page::words, usage},
    history::Sought,
    paths,
    resolve::claims::{
        Engine,
        places::{is_generic, is_placeholder},
        presence::Words,
        removals::Removals,
    },
    statement::{Fault, Observation, Scope, Specificity, Stood},
};

impl Missing<'_> {
    /// The last part of it, if no other program is likely to have chosen that.
    fn coined_name(&self) -> Option<&str> {
        let name = paths::name(&self.path);
        let is_coined = paths::stem(name).contains(['-', '_']) || words::has_file_extension(name) && !is_generic(name);
        let is_asked = self.scope() >= Scope::Tree && self.doc.is_a_guide() && !self.is_short_form && !self.is_source();
        (is_asked && is_coined && !name.starts_with('.') && !is_placeholder(name)).then_some(name)
    }
}

pub fn find<'m, 'a: 'm>(engine: &'a Engine<'a>, all: impl Iterator<Item = &'m Missing<'a>>) -> Removals {
    let named: Vec<(&Missing, &str)> = all.filter_map(|it| Some((it, it.coined_name()?))).collect();
    let words = Words::find(engine, named.iter().flat_map(|it| [it.1, paths::stem(it.1)]));
    // Code may add the extension as it runs.
    let lost = named.iter().filter(|(_, name)| {
        !words.is_held(name) && (!words::is_compound(paths::stem(name)) || !words.is_held(paths::stem(name)))
    });
    let sought =
        |name: &'m str| Sought { name, spellings: vec![name.into()], kinds: &[], in_tests: false, only_source: true };
    Removals::find(engine, lost.map(|(it, name)| (it.doc, sought(name))))
}

pub fn observe(missing: &Missing, removals: &Removals) -> Option<Observation> {
    let name = missing.coined_name()?;
    let removal = removals.get(name).filter(|it| usage::is_source(&it.path))?;
    let change = Some(missing.doc.change(&removal.commit, missing.claim)).filter(|it| it.stood == Stood::Line)?;
    let fault = Fault::new(format!("no code makes or reads `{name}` any more"), name)
        .proof(removal.commit.proves(format!("its name was removed from {}", removal.path)))
        .advice("Name the file that the code uses now, or remove the mention.");
    Some(Observation::missing(fault).change(change).specificity(Specificity::Distinctive))
}
