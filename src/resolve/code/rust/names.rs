//! Paths and methods that lead nowhere. A macro or an outside trait can supply much, so most need history as a witness.

use rustc_hash::FxHashSet;

use super::{
    crates::Package,
    detail,
    modules::{Found, Meaning, Modules, Reading, Resolver},
};
use crate::{
    extract::{
        code::{Flags, Kind, rust::CONVENTIONS},
        mentions::Word,
    },
    resolve::code::{
        BrokenImport, ImportSigns, Links, Missing, Node, Program, Source, missing::Use, receivers::Receivers,
    },
};

pub struct Names<'a> {
    program: &'a Program<'a>,
    modules: &'a Modules<'a>,
    receivers: &'a Receivers<'a>,
    /// The crates that any package depends on.
    crates: FxHashSet<Word>,
    /// The names of macros, and the words in their bodies and inputs.
    in_macros: FxHashSet<Word>,
    /// The members that a trait may give any type.
    from_traits: FxHashSet<Word>,
}

impl<'a> Names<'a> {
    pub fn new(modules: &'a Modules<'a>, packages: &[Package], receivers: &'a Receivers<'a>) -> Self {
        let dependencies = packages.iter().flat_map(|it| &it.manifest.dependencies);
        let crates = dependencies.map(|it| Word::of(&it.name.replace('-', "_"))).collect();
        let mut from_traits: FxHashSet<Word> = CONVENTIONS.common_methods.iter().map(|it| Word::of(it)).collect();
        let mut in_macros = FxHashSet::default();
        for source in &modules.program.sources {
            let kind = |index: u32| source.facts.definitions[index as usize].kind;
            for it in &source.facts.definitions {
                in_macros.extend((it.kind == Kind::Macro).then(|| Word::of(&it.name)));
                let is_of_trait =
                    it.parent.is_some_and(|it| kind(it) == Kind::Interface) || it.flags.has(Flags::OVERRIDE);
                from_traits.extend(is_of_trait.then(|| Word::of(&it.name)));
            }
            let outside_functions =
                |from: Option<u32>| from.is_none_or(|it| matches!(kind(it), Kind::Macro | Kind::Module));
            let references = source.facts.references.iter().filter(|it| outside_functions(it.from));
            in_macros.extend(references.filter_map(|it| it.to.quoted()));
        }
        Self { program: modules.program, modules, receivers, crates, in_macros, from_traits }
    }

    /// `readings` are those of the declared crates.
    pub fn check(&self, readings: &'a [Reading<'a>], resolver: &mut Resolver, links: &mut Links) {
        // A file that several crates share may mean something else in each.
        let judged = readings.iter().filter(|it| it.source.kind.is_none() && self.modules.is_read_once(it.source.file));
        let mut files = FxHashSet::default();
        for reading in judged.filter(|it| !it.source.facts.is_broken()) {
            files.insert(reading.source.file);
            self.file(reading, resolver, links);
        }
        for it in self.receivers.calls.iter().filter(|it| files.contains(&it.source.file)) {
            if self.has_lost_member(it.class, it.call.name) {
                let used = Use { source: it.source, line: it.call.line, name: it.call.name };
                let proof = "the last version of the type had it, and no `impl` block or trait of the project does now";
                links.checked.faults.extend(used.missing_method(self.program, it.class, proof));
            }
        }
    }

    fn has_lost_member(&self, class: Node, name: Word) -> bool {
        let Some(owner) = self.program.definition(class) else { return false };
        let has = |name: &str| self.receivers.members(class, Word::of(name)).next().is_some();
        // An outside trait, such as `Iterator`, brings more than its `impl` block spells.
        let is_open = || {
            ["deref", "next", "read", "write", "poll_next"].into_iter().any(|it| has(it) && self.is_of_trait(class, it))
        };
        !self.from_traits.contains(&name)
            && !self.in_macros.contains(&name)
            && self.receivers.lacking(class, name).is_some()
            && !owner.flags.has(Flags::DECORATED)
            && !is_open()
            && self.receivers.homes(class).iter().any(|home| self.program.had(home.path, &owner.name, name))
    }

    fn is_of_trait(&self, class: Node, name: &str) -> bool {
        let mut members = self.receivers.members(class, Word::of(name)).filter_map(|it| self.program.definition(it));
        members.any(|it| it.flags.has(Flags::OVERRIDE))
    }

    fn file(&self, reading: &'a Reading<'a>, resolver: &mut Resolver, links: &mut Links) {
        let (source, mut seen) = (reading.source, FxHashSet::default());
        for import in &source.facts.imports {
            let segments: Vec<&str> = import.module.split("::").chain([&*import.name]).collect();
            let path: Vec<Word> = segments.iter().filter(|it| !["", "*"].contains(it)).map(|it| Word::of(it)).collect();
            // A `cfg` on the line is not known, so only history tells that it was ever compiled.
            let lost = self.lost(reading, resolver, (import.within, &path), false).filter(|(depth, _)| *depth > 0);
            links.checked.broken_imports.extend(lost.map(|(depth, home)| BrokenImport {
                file: source.file,
                line: import.line,
                subject: segments[depth].into(),
                missing: Missing::Name(home.file),
                signs: ImportSigns::empty(),
            }));
        }
        for (from, path) in detail(source).iter().flat_map(|it| &it.needed) {
            let flags =
                from.map_or(Flags::CONDITIONAL, |it| source.facts.definitions[it as usize].flags) | reading.flags;
            let is_compiled =
                !flags.has(Flags::DECORATED) && (flags.has(Flags::TEST) || !flags.has(Flags::CONDITIONAL));
            if let Some((depth, home)) = self.lost(reading, resolver, (*from, path), is_compiled)
                && seen.insert(path[depth])
            {
                let proof = "no item, import, glob or macro here gives it";
                links.checked.faults.extend(Use::within(source, *from, path[depth]).undefined(
                    self.program,
                    home.file,
                    proof,
                ));
            }
        }
    }

    /// The index of the segment that is not there, and the file that ought to have it.
    fn lost(
        &self,
        reading: &'a Reading<'a>,
        resolver: &mut Resolver,
        (from, path): (Option<u32>, &[Word]),
        mut is_compiled: bool,
    ) -> Option<(usize, &'a Source<'a>)> {
        let mut module = reading.module_of(from);
        for (depth, &name) in path.iter().enumerate() {
            let is_crate = depth == 0 && path.len() > 1 && self.crates.contains(&name);
            match resolver.surely(module, name, depth == 0) {
                Found::One(Meaning::Module(next)) if !is_crate => module = next,
                // The dependency may be another version of the package in this tree.
                Found::One(Meaning::Module(next)) if self.modules.is_library(next) => {
                    (module, is_compiled) = (next, false)
                }
                Found::One(Meaning::Item(file, index)) => {
                    let home = self.program.source(file)?;
                    let is_lost = self.has_lost_member(home.definition(index), *path.get(depth + 1)?);
                    return is_lost.then_some((depth + 1, home));
                }
                Found::Missing if !is_crate && !self.in_macros.contains(&name) => {
                    let home = self.program.source(self.modules.file_of(module)?)?;
                    // A derive may make a type, and a crate's name need not be its package's. Nothing makes a function.
                    let is_function = || {
                        let spelt = Use::within(reading.source, from, name).spelling(self.program);
                        spelt.is_some_and(|(_, it)| it.starts_with(char::is_lowercase))
                            && !self.has_attribute_macros(home)
                    };
                    let is_plain = is_compiled && depth + 1 == path.len() && is_function();
                    return (is_plain || self.program.had(home.path, "", name)).then_some((depth, home));
                }
                _ => return None,
            }
        }
        None
    }

    /// Whether an attribute macro stands on one of its items, and so may add others.
    fn has_attribute_macros(&self, home: &Source) -> bool {
        home.facts.definitions.iter().any(|it| it.flags.has(Flags::DECORATED) && it.name != "main")
    }
}
