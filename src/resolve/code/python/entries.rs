//! Where a Python project starts: its scripts, what frameworks load, and a library's public interface.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Linked, dynamic, imports,
    libraries::{self, Purpose, declares_exports},
    modules::PlaceId,
    namespace::{Lookup, Module, Python, Value},
};
use crate::{
    extract::{
        code::{
            Definition, Flags, Kind,
            python::{self, CONVENTIONS},
        },
        mentions::Word,
    },
    finding::Evidence,
    inventory::project::Ecosystem,
    paths,
    resolve::{
        code::{BrokenEntry, Root, Source, UseSigns, json::strings, removals},
        mentions,
    },
    role::Zone,
};

/// The modules that others may import.
pub type Libraries = FxHashMap<usize, Purpose>;

/// Adds the roots, and gives the modules that belong to a library.
pub fn link(python: &Python, linked: &mut Linked) -> Libraries {
    link_declared(python, linked);
    let packages = libraries::packages(python);
    let modules_of = |&(package, role): &(PlaceId, Purpose)| {
        python.layout.modules_below(package).into_iter().map(move |module| (module, role))
    };
    let mut libraries: Libraries = packages.iter().flat_map(modules_of).collect();
    link_scripts(python, !libraries.is_empty(), linked);
    // With nothing to start from, the code can only be meant for others to import.
    let is_unstarted =
        linked.links.roots.is_empty() && libraries.is_empty() && python.program.inventory.settings.protected.is_empty();
    if is_unstarted {
        libraries.extend((0..python.modules.len()).map(|module| (module, Purpose::Library)));
    }
    let has_skills = python.program.inventory.tree.files().iter().any(|file| file.path.ends_with("SKILL.md"));
    let taught: Libraries = python
        .modules
        .iter()
        .zip(0..)
        .filter(|_| has_skills)
        .filter_map(|(it, index)| Some((index, taught_by_skill(python, it)?)))
        .collect();
    libraries.extend(&taught);
    libraries.retain(|&module, _| python.modules[module].source.is_own());
    let own = python.modules.iter().filter(|module| module.source.is_own());
    let imported: FxHashSet<&str> =
        own.flat_map(|it| &it.source.facts.imports).filter_map(|it| it.module.split('.').next()).collect();
    let frameworks: Vec<_> = CONVENTIONS
        .framework_files
        .iter()
        .filter(|(name, _)| imported.contains(**name))
        .map(|(_, files)| files)
        .collect();
    for (index, module) in python.modules.iter().enumerate() {
        let is_loaded =
            |part: &str| frameworks.iter().any(|files| files.contains(part) || files.contains(&*format!("{part}.py")));
        let in_loaded_folder =
            || paths::parent(module.source.path).split('/').any(|it| CONVENTIONS.loaded_folders.contains(it));
        let is_marked = || module.top_level().any(|(_, it)| CONVENTIONS.marker_names.contains(it.name.as_str()));
        let is_conventional = module.source.is_own()
            && (CONVENTIONS.loaded_files.contains(module.name()) || in_loaded_folder() || is_marked());
        let is_settings = module.source.path.contains("settings");
        if module.name().ends_with(".pyi") {
            linked.links.unjudged.push(module.source.file);
        } else if module.source.is_own()
            && (is_conventional
                || is_loaded(module.name())
                || is_loaded(paths::name(paths::parent(module.source.path))))
        {
            linked.links.roots.push((module.source.node, Root::Assumed));
            if is_conventional || is_settings {
                python.open(module.source.node, index, linked);
            }
        }
        link_test_helpers(python, module, linked);
        if let Some(&purpose) = libraries.get(&index) {
            link_public(
                python,
                index,
                if packages.is_empty() || taught.contains_key(&index) { Root::Assumed } else { Root::Entry },
                purpose != Purpose::Library,
                linked,
            );
        }
    }
    libraries
}

/// Only in a test module, or one of shared helpers: the other files among tests are their inputs.
fn link_test_helpers(python: &Python, module: &Module, linked: &mut Linked) {
    let holds_tests = module.name().starts_with("test_")
        && module.source.facts.definitions.iter().any(|it| it.name.starts_with("test"));
    let is_shared = CONVENTIONS.test_helper_files.contains(module.name());
    let is_read_by_name =
        module.detail.reads_globals || module.source.facts.is_broken() || !module.source.facts.is_written();
    if module.source.zone != Zone::Test || !holds_tests && !is_shared || is_read_by_name {
        return;
    }
    let words = &python.program.inventory.facts(module.source.file).mentions;
    let is_helper = |it: &Definition| {
        let name = it.name.to_lowercase();
        let is_collected = it.kind != Kind::Constant
            && ["test", "setup", "teardown", "load_tests", "collect_ignore"].iter().any(|word| name.starts_with(word));
        let is_plain_class = it.kind == Kind::Class && it.bases.is_empty() && !name.contains("test");
        let is_plain = it.kind == Kind::Function || it.kind == Kind::Constant || is_plain_class;
        is_plain && !is_collected && !it.flags.has(Flags::IMPLICIT) && !words.in_prose(Word::of(&it.name))
    };
    let is_idle_fixture = |index: &u32| {
        let name = Word::of(&module.source.facts.definitions[*index as usize].name);
        let asks = |other: &Module| {
            other.detail.parameters.binary_search(&name).is_ok()
                || other.source.file != module.source.file
                    && python.program.inventory.facts(other.source.file).mentions.in_code(name)
        };
        let is_quoted = module.source.facts.quoted().any(|word| word == name);
        let tests = || python.modules.iter().filter(|it| !it.source.is_own());
        !is_quoted && !words.in_prose(name) && !tests().any(asks)
    };
    let definitions = module.source.definitions().zip(0..).filter(|((_, it), _)| it.parent.is_none());
    let helpers = definitions.filter(|((_, it), index)| match module.detail.fixtures.contains(index) {
        true => is_idle_fixture(index),
        false => is_helper(it),
    });
    linked.links.helpers.extend(helpers.map(|((node, _), _)| node));
    let members =
        module.source.definitions().filter_map(|(node, it)| Some((module.source.definition(it.parent?), node)));
    linked.links.edges.extend(members);
}

/// A skill's module that its page names is a library for the code that the agent writes. One that is also run or
/// imported may be, if the page shows imports.
fn taught_by_skill(python: &Python, module: &Module) -> Option<Purpose> {
    let (inventory, path) = (python.program.inventory, Some(module.source).filter(Source::is_own)?.path);
    let page = inventory.tree.file_id(&paths::join(inventory.tree.skill_of(path)?, "SKILL.md")?)?;
    let says = |word: &str| inventory.facts(page).mentions.in_prose(Word::of(word));
    if !says(paths::stem(path)) {
        None
    } else if module.is_orphan && !module.is_script() {
        Some(Purpose::Library)
    } else {
        says("import").then_some(Purpose::Program)
    }
}

/// The entry points that manifests and `setup.py` declare.
fn link_declared(python: &Python, linked: &mut Linked) {
    let mut declared: Vec<(PlaceId, &str)> = Vec::new();
    for manifest in python.program.inventory.project.of(Ecosystem::Python) {
        let paths = CONVENTIONS.entry_tables.iter().filter_map(|table| manifest.data.pointer(table)).flat_map(strings);
        let is_own = python.program.inventory.tree[manifest.file].zone == Zone::Own;
        let folder = python.layout.at(&manifest.folder).filter(|_| is_own);
        let targets: Vec<_> = paths.filter_map(|path| Some((folder?, path.split([' ', '[']).next()?))).collect();
        for &(folder, target) in &targets {
            let broken = |proof| BrokenEntry { manifest: manifest.file, target: target.into(), proof };
            linked.links.checked.broken_entries.extend(why_lost(python, folder, target).map(broken));
        }
        declared.extend(targets);
    }
    for setup in python.modules.iter().filter(|module| module.name() == "setup.py" && module.source.is_own()) {
        declared.extend(
            setup
                .detail
                .dotted
                .iter()
                .filter(|(_, path)| path.contains(':'))
                .map(|(_, path)| (setup.folder, path.as_str())),
        );
    }
    for (folder, path) in declared {
        let mut reached = Linked::default();
        let anchor = python.modules[0].source.node;
        for value in dynamic::resolve_path(python, folder, anchor, path, &mut reached) {
            match value {
                Value::Place(place) => {
                    python.layout.places[place].module.iter().for_each(|&it| python.open(anchor, it, &mut reached))
                }
                Value::Definition(holder, class) => {
                    let members = python.modules[holder]
                        .source
                        .definitions()
                        .filter(|(_, it)| it.parent == Some(class) && it.flags.has(Flags::EXPORTED));
                    reached.links.edges.extend(members.map(|(node, _)| (anchor, node)));
                }
                Value::Unknown => {}
            }
        }
        linked.links.roots.extend(reached.links.edges.into_iter().map(|(_, node)| (node, Root::Entry)));
        linked.taken.extend(reached.taken);
    }
}

/// The proof that `package.module:name` leads nowhere, if it is meant to be in this tree.
fn why_lost(python: &Python, folder: PlaceId, target: &str) -> Option<Evidence> {
    let (module, mut names) = (target.split_once(':')?.0, target.split(['.', ':']));
    let tops = python.layout.tops(folder, names.next()?, true);
    if tops.is_empty() {
        let (base, file) = (python.layout.places[folder].path, module.replace('.', "/"));
        let mut paths = ["", "src/"].into_iter().filter_map(|root| paths::join(base, &format!("{root}{file}.py")));
        return paths.find_map(|path| removals::loss(&python.program.inventory.tree, python.program.history, &path));
    }
    let mut start = Lookup::default();
    start.values.extend(tops.into_iter().map(|(place, _)| Value::Place(place)));
    let (place, name) = imports::walk(python, python.modules[0].source.node, start, names, &mut Linked::default()).1?;
    let holder = python.module_at(place).map_or(python.layout.places[place].path, |it| it.source.path);
    let is_lost = !name.is_empty() && !imports::may_be_built(python, place, name);
    is_lost.then(|| Evidence::new(format!("`{holder}` has no `{name}`")))
}

fn link_scripts(python: &Python, has_library: bool, linked: &mut Linked) {
    let inventory = python.program.inventory;
    let runs = |module: &Module| {
        let words = &inventory.facts(module.source.file).mentions;
        let serves = || module.top_level().any(|(_, it)| CONVENTIONS.served_names.contains(it.name.as_str()));
        module.detail.has_main_guard
            || module.name() == "__main__.py"
            || module.source.facts.is_broken() && words.in_code(Word::of("__main__"))
            || module.is_orphan && !module.is_init() && (module.is_script() || module.detail.has_effects || serves())
    };
    let scripts: Vec<&Module> =
        python.modules.iter().filter(|it| it.source.is_own() && it.name() != "setup.py" && runs(it)).collect();
    let is_aside = |module: &Module| {
        let is_apart = |folder: &str| CONVENTIONS.script_folders.contains(folder) || folder.starts_with('.');
        paths::parent(module.source.path).split('/').any(is_apart)
    };
    let found = mentions::find(inventory, scripts.iter().map(|script| script.name()));
    // JSON lists files for many reasons other than to run them.
    let may_run = |file| {
        let words = &inventory.facts(file).mentions;
        !inventory.path(file).ends_with(".json")
            || ["python", "python3", "uv"].iter().any(|it| words.in_code(Word::of(it)))
    };
    let is_announced = |script: &Module| {
        let holders = found.get(script.name());
        let is_front_page =
            |file: &&_| inventory.tree[**file].role.is_agent_file() || inventory.path(**file).starts_with("README");
        let is_config = |file: &&_| {
            python.program.source(**file).is_none() && !inventory.path(**file).ends_with("ignore") && may_run(**file)
        };
        // A file with relative imports cannot be run by its name.
        let is_part = script.source.facts.imports.iter().any(|it| it.module.starts_with('.'));
        !is_part
            && (script.detail.has_main_guard && holders.prose.iter().any(|file| is_front_page(&file))
                || holders.code.iter().any(|file| is_config(&file)))
    };
    let is_main = |script: &Module| {
        !is_aside(script) && (CONVENTIONS.entry_files.contains(script.name()) || is_announced(script))
    };
    let has_main = has_library
        || !linked.links.roots.is_empty()
        || scripts.iter().any(|it| is_main(it))
        || !inventory.settings.protected.is_empty();
    let is_only = !has_main && scripts.iter().filter(|it| !is_aside(it)).count() == 1;
    for script in scripts {
        let root = if is_main(script) || is_only && !is_aside(script) && script.source.path.matches('/').count() < 2 {
            Root::Entry
        } else {
            Root::Assumed
        };
        linked.links.roots.push((script.source.node, root));
        linked.links.scripts.push(script.source.file);
    }
    for module in python.modules.iter().filter(|module| module.is_orphan && module.source.is_own()) {
        let registers = |it: &Definition| it.is_registered() && it.kind == Kind::Function;
        let is_hidden = module.source.path.split('/').any(|part| part.starts_with('.'));
        let is_in_skill = inventory.tree.skill_of(module.source.path).is_some();
        if is_hidden || is_in_skill || module.top_level().any(|(_, it)| it.name == "main" || registers(it)) {
            linked.links.signs.push((module.source.node, UseSigns::LOOKS_LIKE_SCRIPT));
        }
    }
}

fn link_public(python: &Python, index: usize, root: Root, is_hybrid: bool, linked: &mut Linked) {
    let module = &python.modules[index];
    let path = python.layout.places[module.place].path;
    if path.split('/').any(|part| part.starts_with('_')) {
        return;
    }
    let node = module.source.node;
    linked.links.roots.push((node, root));
    let is_declared = module.detail.exports.is_some()
        || !module.is_init() && (is_hybrid || python.module_at(module.folder).is_some_and(declares_exports));
    let public = module.top_level().filter(|(_, it)| it.flags.has(Flags::EXPORTED)).map(|(node, _)| node);
    if is_declared {
        linked.links.offered.extend(public);
    } else {
        linked.links.roots.extend(public.map(|node| (node, root)));
    }
    // A module with no code of its own is there to pass names on.
    if module.is_init() || module.top_level().next().is_none() {
        for (position, import, located) in module.imports().filter(|(_, it, _)| it.within.is_none()) {
            python.reach(node, &python.value_of(index, python::Root::Import(position)), linked);
            linked.taken.push((index, position));
            let starred =
                located.places.iter().filter(|_| import.name == "*").filter_map(|it| python.layout.places[it.0].module);
            starred.for_each(|starred| python.open(node, starred, linked));
        }
    }
}
