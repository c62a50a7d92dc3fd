//! TypeScript and JavaScript imports and entry points.

mod conventions;
mod dependencies;
mod entries;
mod exports;
mod imports;
mod members;
mod methods;
mod modules;
mod names;
mod tsconfig;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::{
    conventions::CONVENTIONS,
    entries::Entries,
    exports::Exports,
    modules::{Modules, package_name, without_extension},
};
use super::{Links, Node, Program, Root, Source, UseSigns, receivers::Receivers};
use crate::{
    extract::{
        code::{self, Flags, Language, Reference, Target, js::Detail},
        mentions::Word,
    },
    paths,
    role::{Role, Zone},
    tree::FileId,
};

struct Linker<'a> {
    program: &'a Program<'a>,
    modules: &'a Modules<'a>,
    exports: Exports<'a>,
    /// For each package.
    entries: Vec<Entries>,
    /// The packages, or `None` for the files outside all, in which some entry point is known.
    started: FxHashSet<Option<usize>>,
    /// Outside all packages, a usual entry point imports files and exports nothing, so they are no library.
    has_bare_program: bool,
    /// The folders of files that import a path of which nothing is fixed.
    loaders: FxHashSet<&'a str>,
    /// The words with which those files may name a folder to load.
    loaded_folders: FxHashSet<Word>,
    /// Names that need no import: those of plain scripts, and those that a framework imports by itself.
    globals: FxHashMap<Word, Vec<Node>>,
    /// Exports that some module uses without importing them, which takes a tool that imports them for it.
    unimported: FxHashMap<Word, Vec<Node>>,
    /// By the last part of the path that imports them.
    by_stem: FxHashMap<&'a str, Vec<&'a Source<'a>>>,
    ambient: Vec<&'a str>,
    /// The files that may set up a bundler's aliases.
    configs: Vec<&'a Source<'a>>,
    /// The dependencies of all packages.
    declared: FxHashSet<&'a str>,
}

pub fn link(program: &Program) -> Links {
    let modules = Modules::new(&program.inventory.tree, &program.inventory.project);
    let linker = Linker::new(program, &modules);
    let mut links = program.sources.par_iter().map(|source| linker.file(source)).reduce(Links::default, Links::merge);
    links.unread_configs = modules.unread_configs();
    if program.inventory.settings.wants("code/undefined-name") {
        linker.undefined_names(&mut links);
    }
    let receivers = Receivers::new(program, &[], &|source, _, path| linker.meaning(source, path));
    receivers.narrow(true, &mut links);
    methods::link(program, &receivers, &mut links);
    if program.inventory.settings.wants("code/call-mismatch") {
        linker.missing_methods(&receivers, &mut links);
    }
    links
        .checked
        .broken_entries
        .extend(modules.packages.iter().flat_map(|it| entries::lost_commands(program, &modules, it.manifest)));
    let in_pages = linker.imported_by_pages().into_iter().map(|file| (file, Root::Assumed));
    for (file, root) in linker.entries.iter().flat_map(|it| it.files.iter().copied()).chain(in_pages) {
        if root == Root::Entry || !linker.is_test(file) {
            links.roots.extend(linker.whole(file).map(|node| (node, root)));
        }
    }
    // Where the tree's only source is one script, that is the program.
    let mut own = program.inventory.tree.files().iter().filter(|it| it.role == Role::Source && it.zone == Zone::Own);
    if let (Some(only), None) = (own.next(), own.next()) {
        let is_script = |it: &&Source| it.path == only.path && !it.path.contains('/') && !has_exports(it);
        links.roots.extend(program.sources.iter().filter(is_script).map(|it| (it.node, Root::Entry)));
    }
    linker.containers(&mut links);
    if program.inventory.settings.wants("code/unused-dependency") {
        let mut imported = FxHashSet::default();
        for source in &program.sources {
            let above: Vec<usize> = modules.packages_above(source.path).collect();
            for statement in source.facts.imports.chunk_by(|a, b| a.module == b.module) {
                let Some(name) = package_name(&statement[0].module) else { continue };
                imported.extend(above.iter().map(|&package| (Some(package), name)));
                imported.extend((!linker.is_declared(source, name)).then_some((None, name)));
            }
        }
        links.checked.dependencies = dependencies::judge(program, &modules, &imported);
    }
    links
}

pub fn is_in_kit(path: &str) -> bool {
    Language::of(path) == Some(Language::Js) && CONVENTIONS.is_in_kit(path)
}

fn detail<'a>(source: &Source<'a>) -> Option<&'a Detail> {
    match &source.facts.detail {
        code::Detail::Js(detail) => Some(detail),
        _ => None,
    }
}

/// It is a module, and has no markup whose every word would count as a name.
fn binds_its_names(source: &Source) -> bool {
    source.is_own() && detail(source).is_some_and(|it| it.is_module && !it.is_open)
}

fn has_exports(source: &Source) -> bool {
    detail(source).is_some_and(|it| it.is_open || it.is_commonjs || !it.exports.is_empty())
        || source.facts.imports.iter().any(|it| it.exported)
}

impl<'a> Linker<'a> {
    fn new(program: &'a Program<'a>, modules: &'a Modules<'a>) -> Self {
        let depended_on: FxHashSet<&str> =
            modules.packages.iter().flat_map(|it| &it.manifest.dependencies).map(|it| it.name.as_str()).collect();
        let entries = modules.packages.par_iter().map(|package| {
            entries::of(
                program,
                modules,
                package,
                package.manifest.name.as_deref().is_some_and(|it| depended_on.contains(it)),
            )
        });
        let mut linker = Self {
            program,
            modules,
            exports: Exports::new(program, modules),
            entries: entries.collect(),
            started: FxHashSet::default(),
            has_bare_program: false,
            loaders: FxHashSet::default(),
            loaded_folders: FxHashSet::default(),
            globals: FxHashMap::default(),
            unimported: FxHashMap::default(),
            by_stem: FxHashMap::default(),
            ambient: Vec::new(),
            configs: program.sources.iter().filter(|it| paths::name(it.path).contains("config")).collect(),
            declared: FxHashSet::default(),
        };
        let is_started = |it: &Entries| it.is_depended_on || it.files.iter().any(|(_, root)| *root == Root::Entry);
        linker
            .started
            .extend(linker.entries.iter().zip(0..).filter(|(it, _)| is_started(it)).map(|(_, index)| Some(index)));
        linker.declared = depended_on;
        program.sources.iter().for_each(|source| linker.index(source));
        linker.index_unimported();
        linker
    }

    fn index(&mut self, source: &'a Source<'a>) {
        let bare = without_extension(source.path).unwrap_or(source.path);
        self.by_stem.entry(paths::name(bare.trim_end_matches("/index"))).or_default().push(source);
        let (package, path) = self.place_of(source);
        if entries::by_convention(path, package.map(|it| &self.modules.packages[it])) == Some(Root::Entry) {
            self.started.insert(package);
            self.has_bare_program |= package.is_none() && !has_exports(source) && !source.facts.imports.is_empty();
        }
        let Some(detail) = detail(source) else { return };
        self.ambient.extend(detail.ambient.iter().map(|it| it.as_str()));
        if detail.loads_unknown && source.is_own() {
            self.loaders.insert(paths::parent(source.path));
            let members = source.facts.references.iter().filter_map(|it| it.to.member());
            self.loaded_folders.extend(
                members.chain(detail.paths.iter().map(|(_, path)| Word::of(paths::name(path.trim_end_matches('/'))))),
            );
        }
        if !detail.is_module {
            for (definition, index) in source.facts.definitions.iter().zip(0..).filter(|(it, _)| it.parent.is_none()) {
                self.globals.entry(Word::of(&definition.name)).or_default().push(source.definition(index));
            }
        } else if package.is_some_and(|it| self.modules.packages[it].frameworks.iter().any(|it| it.auto_imports(path)))
        {
            for &(name, _) in &detail.exports {
                let nodes = self.exports.follow(vec![(source.file, Some(name))]).nodes;
                let name = if name == Word::of("default") {
                    Word::of(&camel_case(paths::name(bare.trim_end_matches("/index"))))
                } else {
                    name
                };
                self.globals.entry(name).or_default().extend(nodes.into_iter().chain([source.node]));
            }
        }
    }

    fn index_unimported(&mut self) {
        let free = |reference: &Reference| if let Target::Free(name) = reference.to { Some(name) } else { None };
        let users = self.program.sources.iter().filter(|source| binds_its_names(source));
        let unbound: FxHashSet<Word> =
            users.flat_map(|source| source.facts.references.iter().filter_map(free)).collect();
        for source in self.program.sources.iter().filter(|source| source.is_own()) {
            for &(name, target) in detail(source).iter().flat_map(|it| &it.exports).filter(|it| unbound.contains(&it.0))
            {
                if let Some(Target::Definition(index)) = target {
                    self.unimported.entry(name).or_default().push(source.definition(index));
                }
            }
        }
    }

    /// A file's package, and its path from that package's folder.
    fn place_of(&self, source: &Source<'a>) -> (Option<usize>, &'a str) {
        let package = self.modules.packages_above(source.path).next();
        (
            package,
            package
                .and_then(|it| paths::below(source.path, &self.modules.packages[it].manifest.folder))
                .unwrap_or(source.path),
        )
    }

    fn is_test(&self, file: FileId) -> bool {
        self.program.inventory.tree[file].zone.is_test()
    }

    /// A file and all that it exports.
    fn whole(&self, file: FileId) -> impl Iterator<Item = Node> + use<> {
        self.exports.follow(vec![(file, None)]).nodes.into_iter().chain(self.program.source(file).map(|it| it.node))
    }

    fn file(&self, source: &Source<'a>) -> Links {
        let mut links = Links::default();
        let Some(detail) = detail(source) else { return links };
        self.imports(source, detail, &mut links);
        self.named_files(source, detail, &mut links);
        let package = self.place_of(source).0;
        for reference in &source.facts.references {
            let nodes = match reference.to {
                Target::Import(import) => self.exports.of_import(source, import, None).nodes,
                Target::Imported(import, member) => self.exports.of_import(source, import, Some(member)).nodes,
                Target::Free(name) if self.unimported.contains_key(&name) && binds_its_names(source) => {
                    let exported = self.unimported[&name]
                        .iter()
                        .filter(|&&node| self.place_of(self.program.source_of(node)).0 == package);
                    exported.chain(self.globals.get(&name).into_iter().flatten()).copied().collect()
                }
                // A global is a member of `window` too.
                Target::Free(name) | Target::Member(name) => self.globals.get(&name).cloned().unwrap_or_default(),
                _ => continue,
            };
            links.edges.extend(nodes.into_iter().map(|node| (source.scope(reference.from), node)));
        }
        self.expose(source, detail, &mut links);
        self.stand_in(source, &mut links);
        links
    }

    /// A variant of a module for one target is loaded where the module is.
    fn stand_in(&self, source: &Source<'a>, links: &mut Links) {
        let parts = without_extension(source.path).and_then(|bare| bare.rsplit_once(['.', '-']));
        let usual = parts
            .filter(|(_, mark)| CONVENTIONS.variants.contains(*mark))
            .and_then(|(bare, _)| self.modules.probe(bare));
        for usual in usual.into_iter().flatten().filter_map(|file| self.program.source(file)) {
            links.edges.extend(self.whole(source.file).map(|node| (usual.node, node)));
        }
    }

    /// Notes how a file and its definitions can be reached without being imported.
    fn expose(&self, source: &Source<'a>, detail: &Detail, links: &mut Links) {
        let (package, path) = self.place_of(source);
        let entries = package.map(|it| &self.entries[it]);
        let is_loaded = paths::ancestors(path)
            .take(2)
            .map(paths::name)
            .any(|folder| !["", "src"].contains(&folder) && self.loaded_folders.contains(&Word::of(folder)));
        let is_unknown = is_loaded || entries.is_some_and(|it| it.is_lost) || !self.started.contains(&package);
        // A file that exports nothing can only be meant to be run.
        let is_script = detail.is_script || !has_exports(source);
        links.scripts.extend(is_script.then_some(source.file));
        let root = entries::by_convention(path, package.map(|it| &self.modules.packages[it]))
            .or((is_unknown || is_script).then_some(Root::Assumed));
        let is_left_to_importers =
            entries.is_some_and(|it| it.is_depended_on && !it.is_library) && paths::stem(path) == "index";
        // A test is a root already, of a weaker kind, but a route may lie in a folder that is named like tests.
        let is_test = self.is_test(source.file) && root != Some(Root::Entry);
        if let Some(root) = root.filter(|_| !is_left_to_importers && !is_test) {
            links.roots.extend(self.whole(source.file).map(|node| (node, root)));
        }
        let is_near_loader = paths::ancestors(source.path).take(3).any(|folder| self.loaders.contains(folder));
        let mut signs = UseSigns::empty();
        signs.set(UseSigns::GLOBAL, !detail.is_module);
        signs.set(UseSigns::COMPUTED_IMPORT, is_near_loader);
        signs.set(UseSigns::IN_COMPONENT_KIT, CONVENTIONS.is_in_kit(path));
        signs.set(UseSigns::LOOKS_LIKE_SCRIPT, paths::name(paths::parent(path)) == "scripts");
        signs.set(UseSigns::PUBLISHED, entries.is_some_and(|it| it.allows_deep_imports));
        signs.set(UseSigns::NO_ENTRY_POINT, entries.is_none() && !self.has_bare_program);
        if !signs.is_empty() {
            let definitions = source.facts.definitions.iter().zip(0..);
            let visible = definitions
                .filter(|(it, _)| it.flags.has(Flags::EXPORTED) || !detail.is_module)
                .map(|(_, index)| source.definition(index));
            links.signs.extend(visible.chain([source.node]).map(|node| (node, signs)));
        }
        links.signs.extend(detail.effectful.iter().map(|&index| (source.definition(index), UseSigns::MADE_BY_CALL)));
        if is_unknown || root.is_some() || entries.is_some_and(|it| it.is_library) {
            let class = |index: u32| source.scope(source.facts.definitions[index as usize].parent);
            links.edges.extend(detail.open_methods.iter().map(|&index| (class(index), source.definition(index))));
        }
        self.readers(source, detail, links);
    }
}

fn camel_case(name: &str) -> String {
    let capitalised = |part: &str| part.get(..1).map_or(part.to_owned(), |first| first.to_uppercase() + &part[1..]);
    name.split(['-', '_'])
        .enumerate()
        .map(|(index, part)| if index == 0 { part.to_owned() } else { capitalised(part) })
        .collect()
}
