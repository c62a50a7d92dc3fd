//! Rust crates: what each path means, and what other crates can use.

mod crates;
mod modules;
mod names;

use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use self::{
    crates::{Audience, Package},
    modules::{Meaning, Modules, Reading, Resolver},
};
use super::{
    BrokenImport, ImportSigns, Links, Missing, Node, Program, Root, Source, UseSigns, receivers::Receivers, removals,
};
use crate::{
    extract::{
        code::{self, Flags, Kind, Target, rust::Detail},
        mentions::Word,
    },
    lock::locked,
    paths,
    role::Zone,
    tree::FileId,
};

pub fn link(program: &Program) -> Links {
    let packages = crates::packages(program);
    let mut links = Links::default();
    let (modules, declared) = read_crates(program, &packages, &mut links);
    let mut linker = Linker {
        modules: &modules,
        packages: &packages,
        resolver: Resolver::new(&modules),
        by_name: FxHashMap::default(),
        links,
    };
    for source in &program.sources {
        for (definition, index) in
            source.facts.definitions.iter().zip(0..).filter(|(it, _)| !matches!(it.kind, Kind::Field | Kind::Module))
        {
            let owner = Some(Word::of(&definition.owner)).filter(|_| !definition.owner.is_empty());
            linker.by_name.entry((Word::of(&definition.name), owner)).or_default().push(source.definition(index));
        }
    }
    linker
        .links
        .checked
        .broken_entries
        .extend(packages.iter().flat_map(|it| crates::lost_programs(program, it.manifest)));
    let mut files = vec![Vec::new(); packages.len()];
    for reading in &modules.readings {
        linker.file(reading);
        reading.package.into_iter().for_each(|it| {
            files[it].extend(reading.children.iter().map(|&(_, file)| file).chain([reading.source.file]))
        });
    }
    for ((package, library), files) in packages.iter().zip(&modules.libraries).zip(&mut files) {
        library.iter().for_each(|&root| linker.publish(root, package.audience));
        files.extend(
            package
                .programs
                .iter()
                .map(|&(file, _)| file)
                .chain(package.library)
                .filter(|&it| program.inventory.path(it).ends_with(".rs")),
        );
        files.sort_unstable();
        files.dedup();
    }
    let (mut links, resolver) = (linker.links, Mutex::new(linker.resolver));
    let readings: FxHashMap<FileId, &Reading> = modules.readings.iter().map(|it| (it.source.file, it)).collect();
    let meaning = |source: &Source, from: Option<u32>, path: &[Word]| {
        let reading = readings.get(&source.file).filter(|_| modules.is_read_once(source.file))?;
        match locked(&resolver).sure_path(reading.module_of(from), path)? {
            Meaning::Item(file, index) => Some(program.source(file)?.definition(index)),
            Meaning::Module(_) => None,
        }
    };
    let receivers = Receivers::new(program, &links.owners, &meaning);
    receivers.narrow(false, &mut links);
    if program.inventory.settings.wants_any(&["code/undefined-name", "code/call-mismatch", "code/unresolved-import"]) {
        let names = names::Names::new(&modules, &packages, &receivers);
        names.check(&modules.readings[..declared], &mut locked(&resolver), &mut links);
    }
    links.checked.dependencies = crates::dependencies(program, &packages, &files);
    links
}

fn detail<'a>(source: &Source<'a>) -> Option<&'a Detail> {
    match &source.facts.detail {
        code::Detail::Rust(detail) => Some(detail),
        _ => None,
    }
}

fn main_of(source: &Source) -> impl Iterator<Item = Node> {
    let mains =
        source.facts.definitions.iter().zip(0..).filter(|(it, _)| it.name == "main" && it.kind == Kind::Function);
    mains.map(|(_, index)| source.definition(index))
}

/// Reads every declared crate, and then each file that none of them holds as a crate of its own. It also gives the
/// number of readings of the first kind.
fn read_crates<'a>(program: &'a Program<'a>, packages: &[Package], links: &mut Links) -> (Modules<'a>, usize) {
    let mut modules = Modules::new(program, packages);
    for (package, index) in packages.iter().zip(0..) {
        let library = package.library.map(|file| modules.add_crate(file, Some(index), Flags::default()));
        modules.libraries.push(library);
        for (file, root) in
            package.library.map(|file| (file, Root::Entry)).into_iter().chain(package.programs.iter().copied())
        {
            let Some(source) = program.source(file) else { continue };
            links.roots.extend(main_of(source).chain([source.node]).map(|node| (node, root)));
            if Some(file) != package.library {
                modules.add_crate(file, Some(index), Flags::default().with(Flags::TEST, root == Root::Test));
            }
        }
    }
    missing_modules(&modules, links);
    let declared = modules.readings.len();
    let package_at: FxHashMap<&str, usize> =
        packages.iter().zip(0..).map(|(it, index)| (it.manifest.folder.as_str(), index)).collect();
    // A file that is broken or made by a macro may declare modules that cannot be seen.
    let unread = program.inventory.tree.files_below("").filter(|&(id, _)| {
        modules.is_read(id) && program.source(id).and_then(detail).is_none_or(|it| it.has_unseen_code)
    });
    let obscured: FxHashSet<&str> = unread.map(|(_, file)| paths::parent(&file.path)).collect();
    let mut strays: Vec<&Source> = program.sources.iter().filter(|source| !modules.is_read(source.file)).collect();
    let in_macros: FxHashSet<Word> =
        program.sources.iter().filter(|_| !strays.is_empty()).flat_map(|source| source.facts.quoted()).collect();
    strays.sort_by_key(|source| {
        (source.path.matches('/').count(), !["mod", "lib", "main"].contains(&paths::stem(source.path)))
    });
    for source in strays {
        let package = paths::ancestors(source.path).find_map(|folder| package_at.get(folder).copied());
        let name = paths::stem(source.path.trim_end_matches("/mod.rs"));
        let is_obscured = paths::ancestors(source.path).any(|folder| obscured.contains(folder));
        let is_in_sources = package.is_some_and(|it| {
            paths::below(source.path, &packages[it].manifest.folder).is_some_and(|rest| rest.starts_with("src/"))
        });
        let mut flags = Flags::default();
        if main_of(source).next().is_some() {
            links.roots.extend(main_of(source).map(|node| (node, Root::Assumed)));
        } else if source.zone == Zone::Own && (!is_in_sources || is_obscured || in_macros.contains(&Word::of(name))) {
            links.unjudged.push(source.file);
            flags = Flags::ALLOWED;
        }
        if !modules.is_read(source.file) {
            modules.add_crate(source.file, package, flags);
        }
        // Its place in the crate is unknown, so its paths are read by name alone.
        if flags.has(Flags::ALLOWED) || source.zone != Zone::Own {
            modules.adrift.insert(source.file);
        }
    }
    (modules, declared)
}

/// The `mod` lines of the declared crates that have no file.
fn missing_modules(modules: &Modules, links: &mut Links) {
    let (program, mut seen) = (modules.program, FxHashSet::default());
    for reading in &modules.readings {
        for (index, path) in &reading.missing {
            let (file, module) = (reading.source.file, &reading.source.facts.definitions[*index as usize]);
            // Under `cfg` or in a macro, the compiler may never look for it.
            let is_compiled = !(module.flags | reading.flags).has(Flags::CONDITIONAL | Flags::ALLOWED);
            let is_lost = || removals::loss(&program.inventory.tree, program.history, path).is_some();
            if seen.insert((file, index)) && (is_compiled || is_lost()) {
                let (line, subject, missing) = (module.line, module.name.clone(), Missing::Module(path.clone()));
                links.checked.broken_imports.push(BrokenImport {
                    file,
                    line,
                    subject,
                    missing,
                    signs: ImportSigns::empty(),
                });
            }
        }
    }
}

struct Linker<'a> {
    modules: &'a Modules<'a>,
    packages: &'a [Package<'a>],
    resolver: Resolver<'a>,
    /// By name and the name of the owner.
    by_name: FxHashMap<(Word, Option<Word>), Vec<Node>>,
    links: Links,
}

impl Linker<'_> {
    fn file(&mut self, reading: &Reading) {
        let (source, Some(detail)) = (reading.source, detail(reading.source)) else { return };
        for &(from, file) in &reading.children {
            self.links.imports.extend((!reading.flags.has(Flags::TEST)).then_some((source.file, file)));
            self.links.edges.extend(self.modules.program.source(file).map(|child| (source.scope(from), child.node)));
        }
        let all = (0..source.facts.definitions.len() as u32).map(|index| source.definition(index));
        if reading.flags.has(Flags::TEST) {
            self.links.roots.extend(all.map(|node| (node, Root::Test)));
        } else if reading.flags.has(Flags::ALLOWED) {
            self.links.edges.extend(all.map(|node| (source.node, node)));
        } else if detail.has_unseen_code {
            self.links.signs.extend(all.map(|node| (node, UseSigns::INCLUDES_UNSEEN_CODE)));
        }
        for reference in &source.facts.references {
            if let Target::Free(name) = reference.to {
                self.path(reading, reference.from, &[name]);
            }
        }
        detail.paths.iter().for_each(|(from, path)| self.path(reading, *from, path));
        // In a macro, a name that an import changed does not lead to its item by itself.
        let renamed =
            source.facts.imports.iter().filter(|it| !it.name.is_empty() && it.name != "*" && it.alias != it.name);
        let renamed: FxHashSet<Word> = renamed.map(|it| Word::of(&it.alias)).collect();
        for reference in source.facts.references.iter().filter(|_| !renamed.is_empty()) {
            if let Target::Any(name) = reference.to
                && renamed.contains(&name)
            {
                self.path(reading, reference.from, &[name]);
            }
        }
        // An enum whose variants are imported need never be named again.
        for import in source.facts.imports.iter().filter(|it| it.module.contains(char::is_uppercase)) {
            self.path(reading, import.within, &import.module.split("::").map(Word::of).collect::<Vec<_>>());
        }
        detail.impls.iter().for_each(|block| self.implementation(reading, detail, block));
        self.bind_imports(reading);
    }

    fn bind_imports(&mut self, reading: &Reading) {
        for (import, index) in reading.source.facts.imports.iter().zip(0..).filter(|(it, _)| it.name != "*") {
            let segments = import.module.split("::").chain([import.name.as_str()]).filter(|it| !it.is_empty());
            let path: Vec<Word> = segments.map(Word::of).collect();
            let node = |meaning| match meaning {
                Meaning::Item(file, index) => self.modules.definition(file, index).map(|it| it.0.definition(index)),
                Meaning::Module(_) => None,
            };
            let meanings = self.resolver.path(reading.module_of(import.within), &path);
            let nodes: Option<Vec<Node>> = meanings.into_iter().map(node).collect();
            self.links.bindings.extend(nodes.into_iter().flatten().map(|node| (node, (reading.source.file, index))));
        }
    }

    fn path(&mut self, reading: &Reading, from: Option<u32>, path: &[Word]) {
        let (modules, edges, origin) = (self.modules, &mut self.links.edges, reading.source.scope(from));
        let by_name = |name: Word, owner: Option<Word>| {
            self.by_name.get(&(name, owner)).into_iter().flatten().map(|&node| (origin, node))
        };
        let (mut deepest, mut ends_in_item) = (None, false);
        self.resolver.walk(reading.module_of(from), path, |depth, meaning| {
            deepest = Some(depth);
            let Meaning::Item(file, index) = meaning else { return };
            let Some((source, definition)) = modules.definition(file, index) else { return };
            ends_in_item = true;
            edges.push((origin, source.definition(index)));
            let Some(&member) = path.get(depth + 1) else { return };
            edges.extend(by_name(member, Some(Word::of(&definition.name))));
            // An alias has the members of the types that it names.
            if definition.kind == Kind::Type {
                let start = source.facts.references.partition_point(|it| it.from < Some(index));
                let named = source.facts.references[start..].iter().take_while(|it| it.from == Some(index));
                let named = named.filter_map(|it| if let Target::Free(word) = it.to { Some(word) } else { None });
                let paths =
                    detail(source).into_iter().flat_map(|it| &it.paths).filter(|(from, _)| *from == Some(index));
                named
                    .chain(paths.filter_map(|(_, path)| path.last().copied()))
                    .for_each(|owner| edges.extend(by_name(member, Some(owner))));
            }
        });
        if let [.., owner, member] = *path {
            edges.extend(by_name(member, Some(owner)));
        }
        // The path is lost in a module of this tree, so a macro must have made or re-exported the rest.
        let is_lost = !ends_in_item && deepest.is_some_and(|depth| depth + 1 < path.len());
        if is_lost || modules.adrift.contains(&reading.source.file) {
            path[deepest.map_or(0, |depth| depth + 1)..].iter().for_each(|&name| edges.extend(by_name(name, None)));
        }
    }

    fn implementation(&mut self, reading: &Reading, detail: &Detail, block: &code::rust::Impl) {
        let meanings = self.resolver.path(reading.scopes[&block.scope], &block.self_type);
        let types = meanings.into_iter().filter_map(|meaning| match meaning {
            Meaning::Item(file, index) => {
                self.modules.definition(file, index).map(|(source, it)| (source.definition(index), it.kind))
            }
            Meaning::Module(_) => None,
        });
        let types: Vec<(Node, Kind)> = types.collect();
        let is_library = reading.package.is_none_or(|it| self.packages[it].library.is_some());
        let audience = reading.package.map_or(Audience::Anyone, |it| self.packages[it].audience);
        for index in block.members.clone() {
            let (member, is_public) = (reading.source.definition(index), is_library && detail.places[index as usize].1);
            let is_test = reading.source.facts.definitions[index as usize].flags.has(Flags::TEST);
            self.links.owners.extend(types.iter().map(|&(owner, _)| (member, owner)));
            self.links.edges.extend(types.iter().map(|&(owner, _)| (member, owner)));
            // A library's type can reach its users as a result without having a public name.
            if !is_test && (block.is_driven || is_public && audience == Audience::Anyone) {
                self.links.edges.extend(types.iter().map(|&(owner, _)| (owner, member)));
                if types.iter().all(|&(_, kind)| kind == Kind::Type) {
                    self.links.edges.push((reading.source.scope(block.scope), member));
                }
            } else if is_public && audience == Audience::ProbablyThisTree {
                self.links.signs.push((member, UseSigns::PUBLISHED));
            }
        }
    }

    fn publish(&mut self, root: usize, audience: Audience) {
        for (file, index) in self.resolver.public_items(root) {
            let Some((source, definition)) = self.modules.definition(file, index) else { continue };
            match audience {
                _ if definition.flags.has(Flags::TEST) => {}
                Audience::Anyone => self.links.roots.push((source.definition(index), Root::Entry)),
                Audience::ProbablyThisTree => self.links.signs.push((source.definition(index), UseSigns::PUBLISHED)),
                Audience::ThisTree => {}
            }
        }
    }
}
