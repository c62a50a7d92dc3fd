//! Declared distributions, held against the packages that the code imports.

use rustc_hash::{FxHashMap, FxHashSet};

use super::namespace::Python;
use crate::{
    extract::{
        code::python::{CONVENTIONS, is_standard},
        mentions::Word,
    },
    inventory::{
        Inventory,
        project::{Dependency, Ecosystem, Manifest},
    },
    paths,
    resolve::{
        code::{BrokenImport, DependencyUse, ImportSigns, Links, Missing},
        mentions,
    },
    role::Zone,
    tree::FileId,
};

const RUNTIME_GROUPS: [&str; 3] = ["project.dependencies", "tool.poetry.dependencies", "requirements"];

pub struct Declared<'a> {
    inventory: &'a Inventory,
    /// In lower case, each top-level package that some declared distribution may hold.
    provided: FxHashSet<String>,
}

fn normalised(name: &str) -> String {
    name.to_lowercase().replace(['-', '.'], "_")
}

/// The packages that a distribution may hold, in lower case.
fn packages_of(distribution: &str) -> Vec<String> {
    let name = normalised(distribution);
    let parts: Vec<&str> = name.split('_').filter(|part| !CONVENTIONS.distribution_fillers.contains(part)).collect();
    let listed = CONVENTIONS.import_names.get(name.as_str()).into_iter().flatten().map(|it| it.to_lowercase());
    let guessed = [
        Some(&*parts.join("_")),
        Some(&*parts.concat()),
        parts.first().copied(),
        name.rsplit_once('_').map(|(start, _)| start),
        parts.last().copied(),
        Some(name.trim_end_matches(char::is_numeric)),
        name.strip_prefix("py"),
        name.strip_suffix("py"),
    ]
    .map(|guess| guess.map(String::from));
    listed.chain(guessed.into_iter().flatten()).chain([name.clone()]).collect()
}

impl<'a> Declared<'a> {
    pub fn new(inventory: &'a Inventory) -> Self {
        let manifests = || inventory.project.of(Ecosystem::Python);
        let own: FxHashSet<String> =
            manifests().filter_map(|manifest| manifest.name.as_deref()).map(normalised).collect();
        let listed =
            manifests().flat_map(|manifest| &manifest.dependencies).filter(|it| !own.contains(&normalised(&it.name)));
        let mut provided = FxHashSet::default();
        for dependency in listed {
            let brought = CONVENTIONS.brings.get(normalised(&dependency.name).as_str()).into_iter().flatten();
            provided.extend(packages_of(&dependency.name).into_iter().chain(brought.map(|it| it.to_lowercase())));
        }
        // `flask-login` does not make the project's own `flask` an outside package.
        provided
            .retain(|package| !own.contains(package) && !CONVENTIONS.application_packages.contains(package.as_str()));
        Self { inventory, provided }
    }

    pub fn provides(&self, package: &str) -> bool {
        self.provided.contains(&package.to_lowercase())
    }

    pub fn check(&self, python: &Python, links: &mut Links) {
        self.report_undeclared(python, links);
        let imports = python.modules.iter().flat_map(|module| &module.source.facts.imports);
        let tops: FxHashSet<&str> = imports.filter_map(|import| import.module.split('.').next()).collect();
        let imported: FxHashSet<String> = tops.into_iter().map(str::to_lowercase).collect();
        let judged = || self.inventory.project.of(Ecosystem::Python).filter(|manifest| self.is_hand_written(manifest));
        let is_imported =
            |dependency: &Dependency| packages_of(&dependency.name).iter().any(|it| imported.contains(it));
        let runtime = |manifest: &'a Manifest| {
            manifest.dependencies.iter().filter(|it| RUNTIME_GROUPS.contains(&it.group.as_str()))
        };
        let unimported = judged().flat_map(runtime).filter(|dependency| !is_imported(dependency));
        let found = mentions::find(self.inventory, unimported.flat_map(|it| packages_of(&it.name)));
        let brought: FxHashSet<&str> = CONVENTIONS
            .brings
            .iter()
            .filter(|(name, _)| imported.contains(**name))
            .flat_map(|it| it.1)
            .copied()
            .collect();
        for manifest in judged() {
            for dependency in runtime(manifest).filter(|dependency| dependency.name != "python") {
                let name = normalised(&dependency.name);
                let is_loaded = |known: &&str| name == *known || known.ends_with('_') && name.starts_with(known);
                // In settings, a back end or an app is named by a string.
                let is_named = |package: &String| {
                    found
                        .get(package)
                        .code
                        .iter()
                        .any(|&file| python.program.source(file).is_some_and(|it| !it.path.ends_with("setup.py")))
                };
                let packages = packages_of(&name);
                let used = is_imported(dependency)
                    || CONVENTIONS.loaded_packages.iter().any(is_loaded)
                    || packages.iter().any(|it| is_named(it) || brought.contains(it.as_str()));
                links.checked.dependencies.push(DependencyUse {
                    manifest: manifest.file,
                    name: dependency.name.clone(),
                    line: dependency.line,
                    used,
                });
            }
        }
    }

    /// A frozen list holds what other packages need, and a list for docs or tests holds tools.
    fn is_hand_written(&self, manifest: &Manifest) -> bool {
        let (path, words) = (self.inventory.path(manifest.file), &self.inventory.facts(manifest.file).mentions);
        let is_frozen = words.in_prose(Word::of("via"))
            || ["idna", "certifi", "six", "MarkupSafe"].iter().filter(|it| words.in_code(Word::of(it))).count() > 1;
        paths::name(path) == "pyproject.toml"
            || paths::name(path) == "requirements.txt" && !is_frozen && !path.contains("doc")
    }

    fn report_undeclared(&self, python: &Python, links: &mut Links) {
        let tree = &self.inventory.tree;
        let lists = |manifest: &&Manifest| {
            !manifest.dependencies.is_empty() || manifest.data.pointer("/project/dependencies").is_some()
        };
        let manifests: Vec<&Manifest> = self.inventory.project.of(Ecosystem::Python).filter(lists).collect();
        let nearest: FxHashMap<&str, FileId> = manifests.iter().rev().map(|it| (it.folder.as_str(), it.file)).collect();
        let mut outside = Vec::new();
        for module in python.modules.iter().filter(|module| module.source.zone != Zone::Vendored) {
            for (_, import, located) in
                module.imports().filter(|(_, it, _)| !it.optional && !it.module.starts_with('.'))
            {
                let top = import.module.split('.').next().unwrap_or_default();
                if !located.places.is_empty() || located.missing.is_some() {
                    continue;
                } else if is_standard(top) || CONVENTIONS.always_present.contains(top) || self.provides(top) {
                    links.checked.sound_imports += 1;
                } else {
                    outside.push((module, import, top));
                }
            }
        }
        let spellings = |top: &str| [top.to_owned(), top.replace('_', "-")];
        let found = mentions::find(self.inventory, outside.iter().flat_map(|(_, _, top)| spellings(top)));
        for (module, import, top) in outside {
            let (file, line, subject) = (module.source.file, import.line, top.into());
            let searched = || {
                paths::ancestors(module.source.path)
                    .flat_map(|folder| [folder.to_owned(), paths::join(folder, "src").unwrap_or_default()])
            };
            let is_elsewhere = |holder: &FileId| match python.program.source(*holder) {
                Some(source) => source.path.ends_with("setup.py"),
                None => !tree[*holder].path.ends_with(".json"),
            };
            let is_inline = self.inventory.facts(file).mentions.in_prose(Word::of("dependencies"));
            let is_listed =
                is_inline || spellings(top).iter().any(|word| found.get(word).code.iter().any(is_elsewhere));
            let mut expected = searched().filter_map(|folder| paths::join(&folder, &format!("{top}.py")));
            let is_ignored = || {
                tree.ignores.rule_for(&format!("{top}.py"), false).is_some()
                    || tree.ignores.rule_for(top, true).is_some()
            };
            let manifest = paths::ancestors(module.source.path).find_map(|folder| nearest.get(folder));
            let is_needed = module.source.is_own()
                && import.within.is_none()
                && !import.types_only
                && !module.source.path.split('/').any(|it| it.starts_with('.') || it == "docs")
                && tree
                    .skill_of(module.source.path)
                    .is_none_or(|skill| manifest.is_some_and(|&it| tree[it].path.starts_with(skill)));
            let missing = match (
                expected.find(|path| !is_listed && !is_ignored() && python.program.history.removal(path).is_some()),
                manifest,
            ) {
                (Some(path), _) => Missing::Module(path),
                (None, Some(&manifest))
                    if is_needed && !is_listed && !is_ignored() && !module.detail.changes_search_path =>
                {
                    Missing::Package(manifest)
                }
                _ => continue,
            };
            let signs = ImportSigns::types_only_if(import.types_only);
            links.checked.broken_imports.push(BrokenImport { file, line, subject, missing, signs });
        }
    }
}
