//! Links what a module imports and uses, and finds what is missing or unused.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Linked,
    entries::Libraries,
    modules::{Located, PlaceId},
    namespace::{Lookup, Module, Python, Value},
};
use crate::{
    extract::{
        code::{
            Definition, Fault, FaultKind, FaultSigns, Import, Kind, Target,
            python::{CONVENTIONS, Need, Root, Unbound, is_standard},
        },
        mentions::Word,
    },
    inventory::project::Ecosystem,
    paths,
    resolve::code::{
        self, BrokenImport, ImportSigns, LinkedFault, Links, Missing, Node, UseSigns, places::PLACES, removals,
    },
    text,
    tree::{Entry, FileId},
};

const HOSTED_FILES: usize = 3;
const LAZY_ANNOTATIONS_MINOR: u32 = 14;

pub fn link(python: &Python, index: usize, linked: &mut Linked) {
    let module = &python.modules[index];
    let source = module.source;
    let packages = python.layout.upwards(module.place).skip(1).find_map(|place| python.module_at(place));
    linked.links.edges.extend(packages.map(|package| (source.node, package.source.node)));
    module
        .imports()
        .for_each(|(position, import, located)| link_import(python, module, (position, import), located, linked));

    for reference in &source.facts.references {
        let lookup = match reference.to {
            Target::Import(import) => python.value_of(index, Root::Import(import)),
            Target::Free(name) => python.starred(index, name),
            _ => continue,
        };
        use_value(python, module, source.scope(reference.from), &lookup, linked);
    }
    for access in module.detail.accesses.iter().filter(|it| !module.located[it.import as usize].places.is_empty()) {
        let (from, start) = (source.scope(access.from), python.value_of(index, Root::Import(access.import)));
        let (lookup, lacking) = walk(python, from, start, access.attributes.split('.'), linked);
        use_value(python, module, from, &lookup, linked);
        let is_set = |name: &str| name.starts_with("__") || python.assigned.contains(&Word::of(name));
        let (import, located) =
            (&source.facts.imports[access.import as usize], &module.located[access.import as usize]);
        if let Some((place, name)) = lacking.filter(|&(_, name)| access.line > 0 && !is_set(name))
            && !import.optional
            && !located.places.iter().any(|&(_, top)| python.means_namesake(module, import, top))
        {
            report_missing_name(python, module, (place, name), (import, access.line), &mut linked.links);
        }
    }
    for name in module.detail.exports.iter().flatten() {
        match name.as_str() {
            "*" => python.open(source.node, index, linked),
            name => python.reach(source.node, &python.name_in(module.place, Word::of(name)), linked),
        }
    }
    module.detail.unbound.iter().for_each(|unbound| report_unbound(python, index, unbound, &mut linked.links));
}

/// Takes attributes for as long as the values are modules. Also gives a name that the only module lacks.
pub fn walk<'n>(
    python: &Python,
    from: Node,
    mut lookup: Lookup,
    attributes: impl Iterator<Item = &'n str>,
    linked: &mut Linked,
) -> (Lookup, Option<(PlaceId, &'n str)>) {
    for attribute in attributes {
        python.reach(from, &lookup, linked);
        let values = std::mem::take(&mut lookup).values;
        for value in &values {
            let &Value::Place(place) = value else { continue };
            let found = python.name_in(place, Word::of(attribute));
            if found.values.is_empty() && values.len() == 1 {
                return (found, Some((place, attribute)));
            }
            lookup.values.extend(found.values);
            lookup.taken.extend(found.taken);
        }
        if values.iter().any(|value| !matches!(value, Value::Place(_))) {
            lookup.values.push(Value::Unknown);
        }
    }
    (lookup, None)
}

/// A module that is used as a value goes where any of its names may be read.
fn use_value(python: &Python, user: &Module, from: Node, lookup: &Lookup, linked: &mut Linked) {
    python.reach(from, lookup, linked);
    for value in lookup.values.iter().filter(|_| !user.is_test()) {
        // A package often holds a module and a function of one name, and then means the function.
        let is_hidden = lookup.values.iter().any(|value| matches!(value, Value::Definition(..)));
        if let (&Value::Place(place), false) = (value, is_hidden) {
            python.layout.places[place].module.iter().for_each(|&module| python.open(from, module, linked));
        }
    }
}

/// Each file with each that it imports.
pub fn loaded(python: &Python) -> Vec<(FileId, FileId)> {
    let mut pairs = Vec::new();
    for module in &python.modules {
        for (_, import, located) in module.imports().filter(|(.., located)| located.is_local) {
            let with_child =
                |&(place, _): &(PlaceId, PlaceId)| [Some(place), python.layout.child(place, Word::of(&import.name))];
            let loaded = located.places.iter().flat_map(with_child).flatten().filter_map(|it| python.module_at(it));
            pairs.extend(loaded.map(|it| (module.source.file, it.source.file)));
        }
    }
    pairs
}

fn link_import(
    python: &Python,
    module: &Module,
    (position, import): (u32, &Import),
    located: &Located,
    linked: &mut Linked,
) {
    let from = module.source.scope(import.within);
    let is_sure = |top: PlaceId| {
        let place = &python.layout.places[top];
        let is_package = place.module.is_some() || python.namespaces.contains(&top) || import.module.starts_with('.');
        located.is_local
            && !import.optional
            && !python.means_namesake(module, import, top)
            && (is_package || CONVENTIONS.application_packages.contains(paths::name(place.path)))
    };
    if let Some(path) = unstaged_module(python, module, import, located) {
        let (file, line, subject) = (module.source.file, import.line, import.module.clone());
        let signs = ImportSigns::types_only_if(import.types_only);
        return linked.links.checked.broken_imports.push(BrokenImport {
            file,
            line,
            subject,
            missing: Missing::Module(path),
            signs,
        });
    }
    if let Some((place, top, name)) = &located.missing {
        // Where `src` is a package itself, `mcp` in `src/mcp/server.py` may well be an installed namesake.
        let is_nested = python.layout.places[python.layout.places[*top].parent].is_package
            && !import.module.starts_with('.')
            && python.layout.upwards(module.place).any(|above| above == *top);
        if !is_sure(*top) || is_nested {
            return;
        } else if may_be_built(python, *place, name) {
            linked.links.checked.unfollowed_imports.push((module.source.file, import.line, import.module.clone()));
        } else {
            let missing = Missing::Module(format!("{}.py", below(python, *place, name)));
            let (file, line, subject) = (module.source.file, import.line, import.module.clone());
            let signs = ImportSigns::types_only_if(import.types_only);
            linked.links.checked.broken_imports.push(BrokenImport { file, line, subject, missing, signs });
        }
        return;
    }
    let mut exists =
        matches!(import.name.as_str(), "" | "*") || import.name.starts_with("__") && import.name != "__version__";
    for &(place, _) in &located.places {
        linked.links.edges.extend(python.node(Value::Place(place)).map(|loaded| (from, loaded)));
        let bind = |value: Value| Some((python.node(value)?, (module.source.file, position)));
        linked.links.bindings.extend(bind(Value::Place(place)));
        if matches!(import.name.as_str(), "" | "*") {
            continue;
        }
        let mut lookup = python.name_in(place, Word::of(&import.name));
        exists |= !lookup.values.is_empty();
        linked.links.bindings.extend(lookup.values.iter().copied().filter_map(bind));
        // An import that is never read loads a module, and keeps no definition alive.
        lookup.values.retain(|value| import.exported || matches!(value, Value::Place(_)));
        python.reach(from, &lookup, linked);
    }
    match located.places[..] {
        [(place, top), ..] if !exists && is_sure(top) => {
            report_missing_name(python, module, (place, &import.name), (import, import.line), &mut linked.links);
        }
        _ => linked.links.checked.sound_imports += usize::from(exists && !located.places.is_empty()),
    }
}

/// The file of a module that looks like an installed one to the index, as only the work tree has it.
fn unstaged_module(python: &Python, module: &Module, import: &Import, located: &Located) -> Option<String> {
    let tree = &python.program.inventory.tree;
    let is_unknown = located.places.is_empty() && !import.optional && !is_standard(&import.module);
    if tree.source != crate::tree::Source::Index || !is_unknown || import.module.starts_with('.') {
        return None;
    }
    let stem = import.module.replace('.', "/");
    let folders = paths::ancestors(module.source.path).chain(["src"]);
    let mut stems = folders.filter_map(|folder| paths::join(folder, &stem));
    let is_there =
        |stem: &String| [".py", "/__init__.py"].iter().any(|end| removals::is_unstaged(tree, &format!("{stem}{end}")));
    stems.find(is_there).map(|stem| format!("{stem}.py"))
}

fn report_missing_name(
    python: &Python,
    module: &Module,
    (place, name): (PlaceId, &str),
    (import, line): (&Import, u32),
    links: &mut Links,
) {
    let missing = match python.module_at(place) {
        _ if may_be_built(python, place, name) => {
            return links.checked.unfollowed_imports.push((module.source.file, line, name.into()));
        }
        Some(holder) if !holder.source.facts.is_written() || holder.name().ends_with(".pyi") => return,
        Some(holder) => Missing::Name(holder.source.file),
        None => Missing::Module(format!("{}.py", below(python, place, name))),
    };
    let signs = ImportSigns::types_only_if(import.types_only);
    links.checked.broken_imports.push(BrokenImport {
        file: module.source.file,
        line,
        subject: name.into(),
        missing,
        signs,
    });
}

fn below(python: &Python, place: PlaceId, name: &str) -> String {
    paths::join(python.layout.places[place].path, name).unwrap_or_default()
}

/// Whether a build, a generator or the user's own set-up may provide a module that the tree lacks.
pub fn may_be_built(python: &Python, place: PlaceId, name: &str) -> bool {
    let (inventory, path) = (python.program.inventory, below(python, place, name));
    let (tree, holder) = (&inventory.tree, python.module_at(place));
    let is_there = |path: &str| tree.lookup(path) != Entry::Missing;
    let makes_modules = |holder: &Module| {
        let words = &inventory.facts(holder.source.file).mentions;
        ["__path__", "modules", "meta_path"].iter().any(|word| words.in_code(Word::of(word)))
    };
    if holder.is_some_and(makes_modules) {
        return true;
    }
    let is_folder = holder.is_none() || python.layout.places[place].is_package;

    is_folder
        && (name.starts_with('_')
            || name.contains("_pb2")
            || name == "version"
            || is_there(&path)
            || is_there(&format!("{path}.py"))
            || tree.ignores.rule_for(&format!("{path}.py"), false).is_some()
            || tree.ignores.rule_for(&path, true).is_some()
            || CONVENTIONS.built_from.iter().any(|extension| is_there(&format!("{path}.{extension}")))
            || ["example", "sample", "template", "dist"]
                .iter()
                .any(|mark| is_there(&format!("{path}.py.{mark}")) || is_there(&format!("{path}.{mark}.py")))
            || python.has_native_code)
}

fn report_unbound(python: &Python, index: usize, unbound: &Unbound, links: &mut Links) {
    let (module, Unbound { name, line, .. }) = (&python.modules[index], unbound);
    let is_injected = || python.injected.contains(name.as_str());
    if module.source.facts.is_broken() || !python.starred(index, Word::of(name)).values.is_empty() || is_injected() {
        return;
    }
    let file = module.source.file;
    let is_python2 = CONVENTIONS.python2_names.contains(name.as_str());
    let fault = match unbound.need {
        Need::Hidden if is_python2 => return,
        Need::Hidden => {
            let message = format!("A handler hides that `{name}` is not defined");
            Fault::new(FaultKind::SwallowedError, *line, name.clone(), message)
        }
        need => {
            let is_inert = need == Need::Annotates || unbound.in_annotation && defers_annotations(python, module);
            // These are likelier a forgotten variable or import.
            let is_ordinary = ["file", "buffer", "reduce"].contains(&name.as_str());
            Fault::new(FaultKind::UndefinedName, *line, name.clone(), format!("`{name}` is not defined"))
                .sign(FaultSigns::NOT_EVALUATED, is_inert)
                .sign(FaultSigns::PYTHON2_BUILTIN, is_python2 && !is_ordinary)
        }
    };
    let known = || module.top_level().map(|(_, definition)| definition);
    let near =
        (module.detail.unbound.len() < 100).then(|| text::nearest(name, known().map(|it| it.name.as_str()))).flatten();
    let fault = match near.and_then(|near| known().find(|it| it.name == near)) {
        Some(near) => fault.evidence(near.line, format!("no scope binds it; the nearest name is `{}`", near.name)),
        None => fault.evidence(*line, "no assignment, definition or import binds it in any scope that this line sees"),
    };
    links.checked.faults.push(LinkedFault { file, fault, witness: file });
}

/// Whether the project asks for a Python that no longer evaluates annotations.
fn defers_annotations(python: &Python, module: &Module) -> bool {
    let manifests = python.program.inventory.project.of(Ecosystem::Python);
    let above = manifests.filter(|it| paths::below(module.source.path, &it.folder).is_some());
    let mut versions =
        above.filter_map(|it| it.string("/project/requires-python").or(it.string("/tool/poetry/dependencies/python")));
    versions.any(|version| {
        let minor = version.trim_start_matches(['>', '=', '~', '^', ' ']).strip_prefix("3.").unwrap_or_default();
        minor.split(['.', ',', ' ']).next().and_then(|it| it.parse::<u32>().ok()) >= Some(LAZY_ANNOTATIONS_MINOR)
    })
}

/// A name that several files use and none binds is probably given to them by the program that runs them.
pub fn note_widely_unbound(python: &Python, links: &mut Links) {
    let mut users: FxHashMap<&str, FxHashSet<FileId>> = FxHashMap::default();
    for module in python.modules.iter().filter(|module| module.source.kind.is_none()) {
        for unbound in module.detail.unbound.iter().filter(|it| it.need == Need::Raises && !is_standard(&it.name)) {
            users.entry(&unbound.name).or_default().insert(module.source.file);
        }
    }
    let touches_builtins = std::cell::LazyCell::new(|| {
        let mut imports = python.modules.iter().filter(|it| it.source.is_own()).flat_map(|it| &it.source.facts.imports);
        imports.any(|it| it.name.is_empty() && ["builtins", "__builtin__"].contains(&it.module.as_str()))
    });
    let is_bound = |name: &str| python.modules.iter().any(|module| module.roots(Word::of(name)).next().is_some());
    users.retain(|name, files| files.len() >= HOSTED_FILES && !is_bound(name));
    for found in links.checked.faults.iter_mut().filter(|it| it.fault.kind == FaultKind::UndefinedName) {
        let name = &found.fault.subject;
        let module = &python.modules[python.program.sources.partition_point(|it| it.file < found.file)];
        // A host gives names to a file that it reads and runs. One that Python imports or starts sees only `builtins`.
        let is_started =
            || module.detail.has_main_guard || links.roots.contains(&(module.source.node, code::Root::Entry));
        let may_be_given = || module.is_orphan && !is_started() || *touches_builtins;
        let was_bound = || python.program.had(module.source.path, "", Word::of(name));
        let is_hosted = users.contains_key(name.as_str()) && may_be_given() && !was_bound();
        found.fault.signs.set(FaultSigns::UNBOUND_IN_MANY_FILES, is_hosted);
    }
}

/// What a broken import asks for is wanted, wherever it now is.
pub fn note_sought_names(python: &Python, links: &mut Links) {
    let imports = python.modules.iter().filter(|module| module.source.is_own()).flat_map(Module::imports);
    let broken = imports.filter(|(_, _, located)| located.missing.is_some() && located.is_local);
    let mut sought: FxHashSet<&str> =
        broken.flat_map(|(_, it, _)| it.module.rsplit('.').take(1).chain([it.name.as_str()])).collect();
    sought.extend(links.checked.broken_imports.iter().map(|import| import.subject.as_str()));
    for module in python.modules.iter().filter(|module| !sought.is_empty() && module.source.is_own()) {
        let file = sought.contains(paths::stem(module.name())).then_some(module.source.node);
        let names = module.top_level().filter(|(_, it)| sought.contains(it.name.as_str())).map(|(node, _)| node);
        links.signs.extend(names.chain(file).map(|node| (node, UseSigns::ASKED_BY_BROKEN_IMPORT)));
    }
}

pub fn report_unused(python: &Python, taken: &FxHashSet<(usize, u32)>, libraries: &Libraries, links: &mut Links) {
    for (index, module) in python.modules.iter().enumerate() {
        let gathers = module.is_init() || module.name() == "conftest.py" || module.name().contains("compat");
        if gathers || module.name().ends_with(".pyi") || module.source.facts.is_broken() {
            continue;
        }
        for &position in module.detail.unused_imports.iter().filter(|&&position| !taken.contains(&(index, position))) {
            let import = &module.source.facts.imports[position as usize];
            let signs = effects_of(python, index, position);
            let is_offered =
                libraries.contains_key(&index) && module.detail.exports.is_none() && !is_standard(&import.module);
            let words = &python.program.inventory.facts(module.source.file).mentions;
            let is_forwarded = !module.located[position as usize].places.is_empty()
                && module.detail.exports.is_none()
                && PLACES.forwarding_words.iter().any(|word| words.in_prose(Word::of(word)));
            let subject = if import.name.is_empty() && import.module.starts_with(import.alias.as_str()) {
                &import.module
            } else {
                &import.alias
            };
            let message = format!("`{subject}` is imported and never used");
            let fault = Fault::new(FaultKind::UnusedImport, import.line, subject.clone(), message);
            let is_bare =
                module.top_level().next().is_none() && !module.detail.has_effects && !is_standard(&import.module);
            let fault =
                fault.evidence(import.line, "no line of this file reads it, and no other file takes it from here");
            let file = module.source.file;
            links.checked.faults.push(LinkedFault {
                file,
                fault: Fault { signs, ..fault }.sign(FaultSigns::MAY_REEXPORT, is_offered || is_forwarded || is_bare),
                witness: file,
            });
        }
    }
}

/// What an import does besides binding a name.
fn effects_of(python: &Python, index: usize, position: u32) -> FaultSigns {
    let module = &python.modules[index];
    let import = &module.source.facts.imports[position as usize];
    if import.name.is_empty() && CONVENTIONS.effect_modules.contains(import.module.as_str()) {
        return FaultSigns::IMPORT_HAS_EFFECT;
    } else if is_standard(&import.module) {
        return FaultSigns::empty();
    }
    let registers = |module: &Module| {
        let has_effect = |it: &Definition| it.is_registered() || !it.bases.is_empty();
        module.detail.has_effects || module.is_init() || module.top_level().any(|(_, it)| has_effect(it))
    };
    let mut may_register = false;
    for value in python.value_of(index, Root::Import(position)).values {
        match value {
            Value::Place(place) if python.module_at(place).is_some_and(registers) => {
                return FaultSigns::IMPORT_HAS_EFFECT;
            }
            Value::Definition(holder, definition) => {
                let definition = python.definition(holder, definition);
                let is_registered = definition.is_registered();
                let is_model = definition
                    .bases
                    .iter()
                    .any(|base| CONVENTIONS.registering_bases.contains(base.rsplit('.').next().unwrap_or_default()));
                let is_collected = module.is_test()
                    && definition.kind != Kind::Constant
                    && definition.name.to_lowercase().contains("test");
                let makes_tables =
                    python.program.inventory.facts(module.source.file).mentions.in_code(Word::of("metadata"));
                // Inside a function or beside `metadata.create_all`, such an import is there to register the name.
                let registers = (is_registered || is_model) && (makes_tables || import.within.is_some());
                if is_collected || registers || module.is_test() && is_registered {
                    return FaultSigns::IMPORT_HAS_EFFECT;
                }
                may_register |= is_registered || is_model;
            }
            Value::Unknown => {
                may_register |= import.name.is_empty()
                    && import.module.contains('.')
                    && import.module.starts_with(import.alias.as_str())
            }
            Value::Place(_) => {}
        }
    }
    if may_register { FaultSigns::IMPORT_MAY_REGISTER } else { FaultSigns::empty() }
}
