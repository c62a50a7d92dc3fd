//! Go packages: what each name means, and which can be imported from outside.

mod names;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{DependencyUse, Links, Node, Program, Root, Source, UseSigns, receivers::Receivers};
use crate::{
    extract::{
        code::{self, Definition, Flags, Kind, Target, go::CONVENTIONS},
        mentions::Word,
    },
    inventory::project::{Ecosystem, Manifest},
    paths, text,
};

struct Package<'a> {
    name: &'a str,
    module: Option<&'a Manifest>,
    /// The files that a build takes, without the tests.
    files: Vec<&'a Source<'a>>,
    /// Several where build tags choose one.
    names: FxHashMap<Word, Vec<Node>>,
    /// Types whose methods an outside interface or an embedded outside type may call for.
    adapters: FxHashSet<Word>,
    is_importable: bool,
}

struct Packages<'a> {
    /// A folder can also hold a `_test` package, and programs that a build ignores.
    by_folder: FxHashMap<&'a str, Vec<Package<'a>>>,
    modules: FxHashMap<&'a str, &'a Manifest>,
    has_program: bool,
    /// It lists the methods of its values as it runs.
    reflects: bool,
    /// Each type of which the project calls an exported method, with its folder.
    called_types: FxHashSet<(&'a str, &'a str)>,
}

pub fn link(program: &Program) -> Links {
    let packages = Packages::of(program);
    let mut links = program.sources.par_iter().map(|source| packages.link(source)).reduce(Links::default, Links::merge);
    // A package is loaded whole.
    for package in packages.by_folder.values().flatten() {
        let next = package.files.iter().cycle().skip(1);
        links.edges.extend(package.files.iter().zip(next).map(|(file, next)| (file.node, next.node)));
    }
    let receivers = Receivers::new(program, &links.owners, &|source, _, path| packages.meaning(source, path));
    receivers.narrow(false, &mut links);
    names::Names::new(program, &packages).check(&receivers, &mut links);
    for module in program.inventory.project.of(Ecosystem::Go) {
        links.checked.dependencies.extend(dependencies(program, module));
    }
    links
}

fn detail<'a>(source: &Source<'a>) -> Option<&'a code::go::Detail> {
    match &source.facts.detail {
        code::Detail::Go(detail) => Some(detail),
        _ => None,
    }
}

impl<'a> Packages<'a> {
    fn of(program: &'a Program<'a>) -> Self {
        let manifests = || program.inventory.project.of(Ecosystem::Go);
        let module_at: FxHashMap<&str, &Manifest> = manifests().map(|it| (it.folder.as_str(), it)).collect();
        let modules = manifests().filter_map(|it| Some((it.name.as_deref()?, it))).collect();
        let has_program =
            program.sources.iter().any(|it| it.is_own() && detail(it).is_some_and(|it| it.package == "main"));
        let used = program.members_used();
        let is_called = |it: &&Definition| {
            it.kind == Kind::Method && it.flags.has(Flags::EXPORTED) && used.contains(&Word::of(&it.name))
        };
        let called = |source: &'a Source<'a>| {
            source.facts.definitions.iter().filter(is_called).map(|it| (paths::parent(source.path), it.owner.as_str()))
        };
        let called_types = program.sources.iter().flat_map(called).collect();
        let reflects = ["NumMethod", "MethodByName"].iter().any(|it| used.contains(&Word::of(it)))
            || program.sources.iter().flat_map(|it| &it.facts.imports).any(|it| it.module == "net/rpc");
        let mut packages = Self { by_folder: FxHashMap::default(), modules, has_program, reflects, called_types };
        for source in &program.sources {
            let Some(detail) = detail(source) else { continue };
            let adapters: Vec<Word> = packages.adapters(source, detail).collect();
            let siblings = packages.by_folder.entry(paths::parent(source.path)).or_default();
            let index = siblings.iter().position(|it| it.name == detail.package).unwrap_or_else(|| {
                let module = paths::ancestors(source.path).find_map(|folder| module_at.get(folder).copied());
                // Only a module whose path starts with a host can be fetched.
                let is_fetchable = module.and_then(|it| it.name.as_ref()).is_none_or(|name| name.contains('.'));
                let is_internal = source.path.split('/').any(|part| part == "internal");
                siblings.push(Package {
                    name: &detail.package,
                    module,
                    files: Vec::new(),
                    names: FxHashMap::default(),
                    adapters: FxHashSet::default(),
                    is_importable: detail.package != "main" && !is_internal && is_fetchable,
                });
                siblings.len() - 1
            });
            siblings[index].add(source, adapters);
        }
        packages
    }

    fn adapters(&self, source: &'a Source, detail: &'a code::go::Detail) -> impl Iterator<Item = Word> {
        let outside = source.facts.imports.iter().filter(|import| self.module_of(&import.module).is_none());
        let outside: FxHashSet<Word> =
            outside.flat_map(|it| it.module.split(['/', '.', '-']).chain([it.alias.as_str()])).map(Word::of).collect();
        let is_outside_base = |base: &code::Name| {
            base.split_once('.').is_some_and(|(head, _)| head != "sync" && outside.contains(&Word::of(head)))
        };
        let embedding = source.facts.definitions.iter().filter(|it| it.bases.iter().any(is_outside_base));
        let asserted = detail.asserted.iter().filter(|(package, _)| outside.contains(package));
        embedding.map(|it| Word::of(&it.name)).chain(asserted.map(|&(_, name)| name)).collect::<Vec<_>>().into_iter()
    }

    /// The module of this tree that holds an import path, and the rest of the path.
    fn module_of<'p>(&self, path: &'p str) -> Option<(&'a Manifest, &'p str)> {
        let mut prefixes = paths::lineage(path);
        prefixes.find_map(|prefix| Some((*self.modules.get(prefix)?, &path[prefix.len()..])))
    }

    fn imported(&self, path: &str) -> impl Iterator<Item = &Package<'a>> + use<'_, 'a> {
        let folder = self.module_of(path).and_then(|(module, rest)| paths::join(&module.folder, rest));
        let packages = folder.and_then(|folder| self.by_folder.get(folder.as_str()));
        packages.into_iter().flatten().filter(|package| !package.name.ends_with("_test"))
    }

    fn package_of<'s>(&self, source: &Source<'s>) -> Option<(&'s code::go::Detail, &Package<'a>)> {
        let (detail, siblings) = (detail(source)?, self.by_folder.get(paths::parent(source.path))?);
        Some((detail, siblings.iter().find(|it| it.name == detail.package)?))
    }

    /// The one definition that `Name` or `package.Name` means in a file.
    fn meaning(&self, source: &Source, path: &[Word]) -> Option<Node> {
        let nodes = match *path {
            [name] => self.package_of(source)?.1.named(name),
            [head, name] => source.facts.imports.iter().find_map(|import| {
                let is_head =
                    |it: &&Package| Word::of(if import.alias.is_empty() { it.name } else { &import.alias }) == head;
                Some(self.imported(&import.module).find(is_head)?.named(name))
            })?,
            _ => return None,
        };
        nodes.first().copied().filter(|_| nodes.len() == 1)
    }

    /// Whether an outside interface may have an exported method. Their names are mostly one word, and a type of which
    /// the project calls no method is there to be handed to something.
    fn may_be_asked_for(&self, source: &Source, package: &Package, method: &Definition) -> bool {
        let words: Vec<String> = text::name_words(&method.name).collect();
        let has_libraries = package.module.is_none_or(|it| !it.dependencies.is_empty());
        self.reflects
            || CONVENTIONS.library_methods.contains(method.name.as_str())
            || has_libraries && (words.len() < 2 || words[0] == "on")
            || !self.called_types.contains(&(paths::parent(source.path), method.owner.as_str()))
    }

    fn link(&self, source: &Source) -> Links {
        let mut links = Links::default();
        let siblings = self.by_folder.get(paths::parent(source.path)).map_or(&[][..], Vec::as_slice);
        let Some((detail, package)) = self.package_of(source) else {
            // A broken file stops the build of the package beside it.
            links.edges.extend(siblings.iter().filter_map(|it| Some((it.files.first()?.node, source.node))));
            let is_program = source.is_own() && paths::name(source.path) == "main.go";
            links.roots.extend(is_program.then_some((source.node, Root::Entry)));
            return links;
        };
        links.edges.extend(package.files.first().map(|first| (source.node, first.node)));
        let (mut in_scope, mut by_alias) = (vec![package], Vec::new());
        for import in &source.facts.imports {
            for imported in self.imported(&import.module) {
                links.edges.extend(imported.files.first().map(|first| (source.node, first.node)));
                links.imports.extend(imported.files.iter().map(|it| (source.file, it.file)));
                match import.alias.as_str() {
                    "." => in_scope.push(imported),
                    "" => by_alias.push((Word::of(imported.name), imported)),
                    alias => by_alias.push((Word::of(alias), imported)),
                }
            }
        }
        let mut refer = |from: Option<u32>, package: &Package, name: Word| {
            links.edges.extend(package.named(name).iter().map(|&node| (source.scope(from), node)));
        };
        for reference in &source.facts.references {
            if let Target::Free(name) = reference.to {
                in_scope.iter().for_each(|package| refer(reference.from, package, name));
            }
        }
        for &(from, head, name) in &detail.qualified {
            by_alias.iter().filter(|(alias, _)| *alias == head).for_each(|(_, package)| refer(from, package, name));
        }
        links.scripts.extend((package.name == "main").then_some(source.file));
        if package.is_importable {
            links.roots.push((source.node, if package.module.is_some() { Root::Entry } else { Root::Assumed }));
        } else if package.module.is_none() && package.name != "main" {
            links.unjudged.push(source.file);
        } else if source.path.ends_with("/doc.go") || source.facts.definitions.is_empty() {
            links.roots.push((source.node, Root::Assumed));
        }
        for (definition, index) in source.facts.definitions.iter().zip(0..).filter(|(it, _)| it.parent.is_none()) {
            let is_local = |head: Word| by_alias.iter().any(|(alias, _)| *alias == head);
            let is_asked_for = || {
                detail.signature_heads.iter().any(|&(method, head)| method == index && !is_local(head))
                    || self.may_be_asked_for(source, package, definition)
            };
            package.expose((source.definition(index), definition), self.has_program, is_asked_for, &mut links);
        }
        if source.path.ends_with("_test.go") {
            links.roots.clear();
        }
        links
    }
}

impl<'a> Package<'a> {
    fn add(&mut self, source: &'a Source, adapters: Vec<Word>) {
        self.files.extend(Some(source).filter(|it| !it.path.ends_with("_test.go")));
        self.adapters.extend(adapters);
        for (definition, index) in source.facts.definitions.iter().zip(0..).filter(|(it, _)| it.owner.is_empty()) {
            self.names.entry(Word::of(&definition.name)).or_default().push(source.definition(index));
        }
    }

    fn named(&self, name: Word) -> &[Node] {
        self.names.get(&name).map_or(&[], Vec::as_slice)
    }

    /// It supports tests, or is a `main` without a `main` function: a plugin or a task runner's file.
    fn is_for_tools(&self) -> bool {
        CONVENTIONS.test_support.iter().any(|word| self.name.starts_with(word) || self.name.ends_with(word))
            || self.name == "main" && self.named(Word::of("main")).is_empty()
    }

    /// Notes how a top-level definition can be reached without being named. Where the tree has no program, it is a
    /// library, whose users can be handed values of its internal types.
    fn expose(
        &self,
        (node, definition): (Node, &Definition),
        has_program: bool,
        is_asked_for: impl Fn() -> bool,
        links: &mut Links,
    ) {
        let is_exported = definition.flags.has(Flags::EXPORTED);
        if definition.kind != Kind::Method {
            if is_exported && self.is_importable || self.name == "main" && definition.name == "main" {
                links.roots.push((node, Root::Entry));
            } else if is_exported && self.is_for_tools() {
                links.roots.push((node, Root::Assumed));
            }
            return;
        }
        let owner = Word::of(&definition.owner);
        links.owners.extend(self.named(owner).iter().map(|&owner| (node, owner)));
        if !is_exported {
            return;
        }
        let is_well_known = CONVENTIONS.interface_methods.contains(definition.name.as_str())
            || CONVENTIONS.interface_prefixes.iter().any(|start| definition.name.starts_with(start));
        if self.is_importable || self.is_for_tools() || !has_program || self.adapters.contains(&owner) || is_well_known
        {
            links.edges.extend(self.named(owner).iter().map(|&owner| (owner, node)));
        } else if is_asked_for() {
            links.signs.push((node, UseSigns::PUBLIC_METHOD));
        }
    }
}

fn dependencies(program: &Program, module: &Manifest) -> Vec<DependencyUse> {
    let tree = &program.inventory.tree;
    let mut imported: FxHashSet<&str> = FxHashSet::default();
    for (id, _) in tree.files_below(&module.folder).filter(|(_, file)| file.path.ends_with(".go")) {
        let Some(source) = program.source(id).filter(|source| !source.facts.is_broken()) else { return Vec::new() };
        for import in &source.facts.imports {
            imported.extend(paths::lineage(&import.module));
        }
    }
    // A `tool` directive names a module a second time, without a version.
    let text = tree.text(module.file).unwrap_or_default();
    let tools = text.lines().map(|line| line.trim().trim_start_matches("tool ")).filter(|line| !line.contains(' '));
    imported.extend(tools.flat_map(paths::lineage));
    let direct = module.dependencies.iter().filter(|dependency| dependency.group == "require");
    let judge = |it: &crate::inventory::project::Dependency| DependencyUse {
        manifest: module.file,
        name: it.name.clone(),
        line: it.line,
        used: imported.contains(it.name.as_str()),
    };
    direct.map(judge).collect()
}
