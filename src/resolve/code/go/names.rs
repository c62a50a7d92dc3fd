//! What Go's compiler refuses once it has a whole package: lost names, methods and imports, and second declarations.

use std::{cell::LazyCell, collections::BTreeMap};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Package, Packages, detail};
use crate::{
    extract::{
        code::{Fault, FaultKind, Flags, Import, Target, clashes, go::CONVENTIONS},
        mentions::Word,
    },
    paths,
    resolve::code::{
        BrokenImport, ImportSigns, LinkedFault, Links, Missing, Node, Program, Source, missing::Use,
        receivers::Receivers,
    },
    tree::Entry,
};

/// How much of a folder's code is in sight.
#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Whole,
    /// A generator may add to it.
    Written,
    /// One of its files was not read.
    Partial,
}

pub struct Names<'a> {
    program: &'a Program<'a>,
    packages: &'a Packages<'a>,
    sights: FxHashMap<&'a str, Sight>,
}

/// The tool leaves out a file or a folder that starts so.
fn is_built(source: &Source) -> bool {
    source.kind.is_none() && !source.path.split('/').any(|part| part.starts_with(['_', '.']))
}

fn is_conditional(source: &Source) -> bool {
    source.facts.definitions.first().is_none_or(|it| it.flags.has(Flags::CONDITIONAL))
}

impl<'a> Names<'a> {
    pub fn new(program: &'a Program<'a>, packages: &'a Packages<'a>) -> Self {
        let mut names = Self { program, packages, sights: FxHashMap::default() };
        names.sights = packages.by_folder.keys().map(|&folder| (folder, names.sight(folder))).collect();
        names
    }

    fn sight(&self, folder: &str) -> Sight {
        let tree = &self.program.inventory.tree;
        let files = || tree.files_below(folder).filter(|(_, file)| paths::parent(&file.path) == folder);
        let code =
            || files().filter(|(_, it)| it.path.ends_with(".go")).map(|it| self.program.source(it.0).and_then(detail));
        let ignores_code = |above: &str| {
            let rules = paths::join(above, ".gitignore").and_then(|it| tree.text(tree.file_id(&it)?).ok());
            rules.is_some_and(|rules| rules.lines().any(|rule| rule.trim_end().ends_with(".go")))
        };
        if code().any(|it| it.is_none()) || tree.links().any(|link| paths::parent(link) == folder) {
            Sight::Partial
        } else if code().flatten().any(|it| it.generates)
            || files().any(|(_, file)| CONVENTIONS.generator_inputs.contains(paths::extension(&file.path)))
            || paths::ancestors(&format!("{folder}/x")).chain([""]).any(ignores_code)
            || tree.ignores.rule_for(&format!("{folder}/x.go"), false).is_some()
        {
            Sight::Written
        } else {
            Sight::Whole
        }
    }

    /// Whether what a folder's files lack is not there. In doubt, it takes a file that had it a version ago.
    fn is_lost(&self, folder: &str, (owner, name): (&str, Word), user: &Source) -> bool {
        let mut files = self.program.inventory.tree.files_below(folder).map(|(_, file)| file.path.as_str());
        let had_it =
            |path: &str| paths::parent(path) == folder && path.ends_with(".go") && self.program.had(path, owner, name);
        match self.sights[folder] {
            Sight::Whole if !is_conditional(user) => true,
            Sight::Partial => false,
            _ => files.any(had_it),
        }
    }

    pub fn check(&self, receivers: &Receivers, links: &mut Links) {
        let judged = self.program.sources.par_iter().filter(|it| is_built(it) && !it.facts.is_broken());
        let found = judged.map(|source| self.file(source).unwrap_or_default()).reduce(Links::default, Links::merge);
        *links = std::mem::take(links).merge(found);
        for package in self.packages.by_folder.values().flatten().filter(|it| it.module.is_some()) {
            links.checked.faults.extend(self.second_declarations(package));
        }
        for it in receivers.calls.iter().filter(|it| is_built(it.source)) {
            let is_lost = |&class: &Node| {
                let (home, owner) = (self.program.source_of(class), self.program.definition(class));
                owner
                    .is_some_and(|owner| self.is_lost(paths::parent(home.path), (&owner.name, it.call.name), it.source))
            };
            let is_whole = |&class: &Node| !receivers.bases(class).contains(&None);
            if receivers
                .lacking(it.class, it.call.name)
                .is_some_and(|lineage| lineage.iter().all(|it| is_whole(it) && is_lost(it)))
            {
                let used = Use { source: it.source, line: it.call.line, name: it.call.name };
                links.checked.faults.extend(used.missing_method(
                    self.program,
                    it.class,
                    "the type neither has nor embeds it",
                ));
            }
        }
    }

    fn file(&self, source: &'a Source<'a>) -> Option<Links> {
        let (detail, package) = self.packages.package_of(source).filter(|(_, it)| it.module.is_some())?;
        let (mut links, folder) = (Links::default(), paths::parent(source.path));
        let heads: FxHashSet<Word> = detail.qualified.iter().map(|it| it.1).collect();
        let (mut imported, mut has_unknown_name) = (FxHashMap::default(), false);
        for import in source.facts.imports.iter().filter(|it| it.alias != "." && it.module != "C") {
            let local = self.packages.imported(&import.module).find(|it| it.name != "main");
            links.checked.broken_imports.extend(self.missing_package(source, package, import));
            let is_standard = self.packages.module_of(&import.module).is_none() && !import.module.contains(['.', '-']);
            let last = paths::name(&import.module);
            let is_version = last.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok());
            let given = Some(import.alias.as_str()).filter(|it| !it.is_empty());
            let known = given.or(local.map(|it| it.name)).or((is_standard && !is_version).then_some(last));
            let name = known.unwrap_or(last);
            imported.insert(Word::of(name), local);
            if name != "_" && !heads.contains(&Word::of(name)) {
                has_unknown_name |= known.is_none();
                let message = format!("`{}` is imported and never used", import.module);
                let fault = Fault::new(FaultKind::UnusedImport, import.line, import.module.clone(), message);
                let fault = fault.evidence(import.line, "no line of this file names it, which the compiler refuses");
                links.checked.faults.extend(known.map(|_| LinkedFault {
                    file: source.file,
                    fault,
                    witness: source.file,
                }));
            }
        }
        let is_unimported = |head: &&Word| !has_unknown_name && !imported.contains_key(head) && **head != Word::of("C");
        let needed = detail.needed.iter().chain(detail.heads.iter().filter(is_unimported));
        let has_dot_import = source.facts.imports.iter().any(|it| it.alias == ".");
        let first_users = LazyCell::new(|| {
            let references = source.facts.references.iter().rev();
            references.map(|it| (it.to, it.from)).collect::<BTreeMap<_, _>>()
        });
        for &name in needed.filter(|&&it| !has_dot_import && package.named(it).is_empty()) {
            let first = first_users.get(&Target::Free(name)).copied().flatten();
            let proof = "no file of its package declares it, and this one does not import it";
            if self.is_lost(folder, ("", name), source) {
                links.checked.faults.extend(Use::within(source, first, name).undefined(
                    self.program,
                    source.file,
                    proof,
                ));
            }
        }
        for &(from, head, name) in detail.qualified.iter().filter(|it| detail.heads.binary_search(&it.1).is_ok()) {
            let lacking = imported.get(&head).copied().flatten().filter(|it| it.named(name).is_empty());
            let Some(home) = lacking.and_then(|it| it.files.first()) else { continue };
            if self.is_lost(paths::parent(home.path), ("", name), source) {
                let proof = "no file of this package declares it";
                links.checked.faults.extend(Use::within(source, from, name).undefined(self.program, home.file, proof));
            }
        }
        Some(links)
    }

    /// An import of a folder of the importer's own module that is not there.
    fn missing_package(&self, source: &Source, package: &Package, import: &Import) -> Option<BrokenImport> {
        let (tree, (module, rest)) = (&self.program.inventory.tree, self.packages.module_of(&import.module)?);
        let folder = paths::join(&module.folder, rest)?;
        let is_required = |path: &str| module.dependencies.iter().any(|it| it.name == path);
        let may_be_built = || {
            tree.ignores.rule_for(&folder, true).is_some()
                || tree.ignores.rule_for(&format!("{folder}/x.pb.go"), false).is_some()
                || folder.split('/').any(|part| CONVENTIONS.generated_folders.contains(part))
        };
        let is_missing = tree.lookup(&folder) == Entry::Missing
            && package.module?.file == module.file
            && !paths::lineage(&import.module).any(is_required)
            && !may_be_built();
        let (file, line, subject, signs) = (source.file, import.line, import.module.clone(), ImportSigns::empty());
        is_missing.then(|| BrokenImport { file, line, subject, missing: Missing::Module(folder), signs })
    }

    /// A name that two files declare. A folder with several `main` functions holds scripts that are run one by one.
    fn second_declarations(&self, package: &Package) -> Vec<LinkedFault> {
        let (mut seen, mut faults) = (FxHashMap::default(), Vec::new());
        let is_whole = |it: &&&Source| is_built(it) && !is_conditional(it) && package.named(Word::of("main")).len() < 2;
        for source in package.files.iter().filter(is_whole) {
            for it in source.facts.definitions.iter().filter(|it| it.name != "init" && it.name != "_") {
                let (witness, line) = *seen.entry((&it.owner, &it.name)).or_insert((source.file, it.line));
                if witness != source.file {
                    let why = (line, format!("`{}` is already declared here", it.name));
                    let fault = clashes::refusal(paths::name(source.path), it.line, why);
                    faults.push(LinkedFault { file: source.file, fault, witness });
                }
            }
        }
        faults.dedup_by_key(|it| it.file);
        faults
    }
}
