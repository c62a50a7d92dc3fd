//! The files that one file loads, and its imports that lead nowhere.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::{
    Linker,
    conventions::CONVENTIONS,
    modules::{Place, is_relative, package_name, without_extension},
    tsconfig::match_star,
};
use crate::{
    extract::{
        code::{Import, js::Detail},
        mentions::Word,
    },
    paths,
    resolve::code::{BrokenImport, ImportSigns, Links, Missing, Source},
    role::{Format, Zone},
    tree::FileId,
};

/// A name that more files share, such as `index.js`, points to none of them.
const MOST_NAMESAKES: usize = 8;

impl<'a> Linker<'a> {
    pub(super) fn imports(&self, source: &Source<'a>, detail: &Detail, links: &mut Links) {
        let mut reported = "";
        let values = || source.facts.imports.iter().filter(|it| !it.types_only);
        let loaded = LazyCell::new(|| values().map(|it| &it.module).collect::<FxHashSet<_>>());
        for ((import, place), index) in source.facts.imports.iter().zip(self.exports.places(source.file)).zip(0..) {
            let from = source.scope(import.within);
            // An alias that only a bundler knows still ends in the file's own path.
            let may_be_alias = match place {
                Place::Files(_) => false,
                Place::Missing(_) => !is_relative(&import.module) && import.module.matches('/').count() > 1,
                Place::Outside => !self.is_declared(source, &import.module),
                Place::Unknown => true,
            };
            let mut is_aliased = false;
            if may_be_alias {
                for file in self.ending_in(import.module.split_once('/').map_or(&*import.module, |(_, tail)| tail)) {
                    is_aliased = true;
                    links.edges.extend(self.whole(file).map(|node| (from, node)));
                }
            }
            let missing = match place {
                Place::Files(files) => {
                    links
                        .edges
                        .extend(files.iter().filter_map(|&file| self.program.source(file)).map(|it| (from, it.node)));
                    links.imports.extend(files.iter().map(|&file| (source.file, file)));
                    let is_named = !["", "*"].contains(&import.name.as_str());
                    let named = is_named.then(|| self.exports.of_import(source, index, None));
                    let is_absent = named.as_ref().is_some_and(|it| !it.exists);
                    let loaded = files.iter().filter_map(|&file| self.program.source(file)).map(|it| it.node);
                    links.bindings.extend(
                        loaded.chain(named.into_iter().flat_map(|it| it.nodes)).map(|it| (it, (source.file, index))),
                    );
                    // `lib` and `types` may have been taken for a build's output, and traced to other source.
                    let is_traced = |part: &str| {
                        CONVENTIONS.is_output_folder(part)
                            && files.iter().any(|&it| !self.program.inventory.path(it).contains(part))
                    };
                    let is_elsewhere = is_relative(&import.module) && import.module.split('/').any(is_traced);
                    let lacks_name = is_absent
                        && !detail.has_mocks
                        && !is_elsewhere
                        && !files.contains(&source.file)
                        && self.is_exact(source, import);
                    lacks_name.then(|| Missing::Name(files[0]))
                }
                Place::Missing(path) => {
                    let ignores = &self.program.inventory.tree.ignores;
                    let is_built = import.types_only && ignores.rule_for(&format!("{path}.d.ts"), false).is_some();
                    (!is_aliased && !is_built && !self.is_ambient(&import.module))
                        .then(|| Missing::Module(path.clone()))
                }
                Place::Outside => self.undeclared(source, import).map(Missing::Package),
                Place::Unknown => None,
            };

            let subject = match missing {
                Some(Missing::Name(_)) if import.name == "default" => &*import.alias,
                Some(Missing::Name(_)) => &import.name,
                Some(Missing::Package(_)) => package_name(&import.module).unwrap_or_default(),
                _ => &import.module,
            };
            match missing.filter(|_| !import.optional) {
                Some(_) if std::mem::replace(&mut reported, subject) == subject => {}
                Some(missing) => links.checked.broken_imports.push(BrokenImport {
                    file: source.file,
                    line: import.line,
                    subject: subject.into(),
                    signs: ImportSigns::types_only_if(match missing {
                        Missing::Name(_) => import.types_only,
                        _ => !loaded.contains(&import.module),
                    }),
                    missing,
                }),
                None if matches!(place, Place::Unknown | Place::Missing(_)) => {
                    links.checked.unfollowed_imports.push((source.file, import.line, import.module.clone()))
                }
                None => links.checked.sound_imports += 1,
            }
        }
    }

    /// Whether the names that it can take are just those of the files found, with no build or release in between.
    pub(super) fn is_exact(&self, source: &Source, import: &Import) -> bool {
        let is_built = |part: &str| CONVENTIONS.is_output_folder(part) && !["lib", "types"].contains(&part);
        // A bundler gives a worker's file a default export.
        let is_worker = import.name == "default" && import.module.to_lowercase().contains("worker");
        // To a file that is a module by its extension, a CommonJS build gives all its exports as the default.
        let is_wrapped = import.name == "default"
            && paths::extension(source.path).starts_with('m')
            && self.modules.package_of(source.path).is_some_and(|it| it.manifest.string("/type") != Some("module"));
        // An installed package, or a framework's own types, may stand behind a name that an alias also fits.
        let is_installed = package_name(&import.module).is_some()
            && self.is_declared(source, &import.module)
            && !import.module.starts_with("@site/");
        !import.name.is_empty()
            && !import.module.contains(['?', '!'])
            && !is_wrapped
            && !is_installed
            && !is_worker
            && !import.module.split('/').any(is_built)
            && !package_name(&import.module).is_some_and(|name| self.modules.is_workspace_package(name))
            && !self.is_ambient(&import.module)
    }

    fn is_ambient(&self, module: &str) -> bool {
        self.ambient.iter().any(|pattern| match_star(pattern, module).is_some() && !pattern.starts_with("*."))
    }

    pub(super) fn is_declared(&self, source: &Source, module: &str) -> bool {
        let Some(name) = package_name(module) else { return true };
        let types = format!("@types/{}", name.trim_start_matches('@').replace('/', "__"));
        let mut above = self.modules.packages_above(source.path).map(|index| &self.modules.packages[index]);
        CONVENTIONS.builtins.contains(name)
            || above.any(|package| {
                package.manifest.dependencies.iter().any(|it| it.name == name || it.name == types)
                    || package.frameworks.iter().flat_map(|it| &it.provides).any(|start| module.starts_with(start))
            })
    }

    /// The manifest that should declare the package, if none does and no config makes an alias of the name.
    fn undeclared(&self, source: &Source, import: &Import) -> Option<FileId> {
        let is_aside = source.zone == Zone::Example || import.types_only || source.path.ends_with(".d.ts");
        if is_aside || self.is_declared(source, &import.module) || self.is_ambient(&import.module) {
            return None;
        }
        let (inventory, manifest) = (self.program.inventory, self.modules.package_of(source.path)?.manifest);
        let name = package_name(&import.module).filter(|name| !name.ends_with(".css"))?;
        // A skill, or a tool's hidden folder, is no part of the package around it.
        let is_own_skill =
            inventory.tree.skill_of(source.path).is_some_and(|skill| skill.len() > manifest.folder.len());
        let inner = paths::below(source.path, &manifest.folder)?;
        if is_own_skill || paths::parent(inner).starts_with('.') {
            return None;
        }
        let has_import_map = |folder| {
            let file = |name| inventory.tree.file_id(&paths::join(folder, name)?);
            let pins = |text: &str| text.split(['"', '\'']).skip(1).any(|it| package_name(it) == Some(name));
            file("deno.json").is_some()
                || file("config/importmap.rb").is_some_and(|it| inventory.tree.text(it).is_ok_and(pins))
        };
        // Only pnpm hides a workspace's packages from each other.
        let is_hoisted = self.declared.contains(name) && inventory.tree.file_id("pnpm-workspace.yaml").is_none();
        if is_hoisted || paths::ancestors(source.path).any(has_import_map) {
            return None;
        }
        let word = Word::of(name.trim_start_matches('@').split('/').next()?);
        let may_alias = |config: &&Source| {
            let imports_it = config.facts.imports.iter().any(|it| it.module.starts_with(name));
            paths::below(config.path, &manifest.folder).is_some()
                && inventory.facts(config.file).mentions.in_code(word)
                && !imports_it
        };
        let is_local = ["", "src"]
            .iter()
            .any(|root| self.modules.sources(manifest, [format!("{root}/{}", import.module)].iter()).is_some());
        (!is_local && !self.configs.iter().any(may_alias)).then_some(manifest.file)
    }

    /// The few files whose paths end like this one, whatever their extensions.
    fn ending_in(&self, path: &str) -> impl Iterator<Item = FileId> + use<> {
        let bare = without_extension(path).unwrap_or(path).trim_start_matches(['.', '/']).trim_end_matches("/index");
        let fits = |source: &&&Source| {
            without_extension(source.path).is_some_and(|it| paths::ends_with(it.trim_end_matches("/index"), bare))
        };
        let found = self.by_stem.get(paths::name(bare)).into_iter().flatten().filter(fits).map(|it| it.file);
        let found: Vec<FileId> = found.take(MOST_NAMESAKES + 1).collect();
        (found.len() <= MOST_NAMESAKES).then_some(found).into_iter().flatten()
    }

    /// The files that pages import: MDX, Markdown that Docusaurus reads as MDX, and Markdown with a Vue script in it.
    pub(super) fn imported_by_pages(&self) -> Vec<FileId> {
        let inventory = self.program.inventory;
        let mut files = Vec::new();
        for (id, page) in inventory.tree.files_below("").filter(|(_, file)| file.format == Format::Page) {
            let says = |word: &str| inventory.facts(id).mentions.in_prose(Word::of(word));
            let is_built_by = |tool: &str| {
                self.modules
                    .package_of(&page.path)
                    .is_some_and(|it| it.manifest.dependencies.iter().any(|it| it.name.ends_with(tool)))
            };
            let has_script = || {
                says("setup") && says("script") && is_built_by("press")
                    || says("site")
                    || is_built_by("@docusaurus/core")
            };
            if !says("import") || !page.path.ends_with(".mdx") && !has_script() {
                continue;
            }
            let read = |text: &str| {
                for module in text.lines().filter_map(|line| line.split_once(" from ")?.1.split(['"', '\'']).nth(1)) {
                    match self.modules.resolve(&page.path, module) {
                        Place::Files(found) => files.extend(found),
                        Place::Unknown => {
                            files.extend(self.ending_in(module.split_once('/').map_or(module, |(_, tail)| tail)))
                        }
                        _ => {}
                    }
                }
            };
            inventory.tree.with_text(id, read).ok();
        }
        files.sort_unstable();
        files.dedup();
        files
    }

    /// Whether a file that names this folder may load what is in it. A config names folders to alias or to lint them.
    fn is_scanned(&self, source: &Source, folder: &str) -> bool {
        source.is_own()
            && self.program.inventory.tree.is_folder(folder)
            && paths::below(source.path, folder).is_none()
            && !CONVENTIONS.source_folders.iter().any(|it| it == paths::name(folder))
            && (!paths::name(source.path).contains(".config.") || CONVENTIONS.is_run(&format!("{folder}/")))
    }

    /// Links the files that strings, globs and computed imports name.
    pub(super) fn named_files(&self, source: &Source<'a>, detail: &Detail, links: &mut Links) {
        let package = self.modules.package_of(source.path).map_or("", |it| &it.manifest.folder);
        let bases = [paths::parent(source.path), package, ""];
        let mut reach = |from: Option<u32>, files: Vec<FileId>| {
            // A test that a runner's config names is still only a test.
            let others = files.into_iter().filter(|&file| file != source.file && !self.is_test(file));
            links.edges.extend(others.flat_map(|file| self.whole(file)).map(|node| (source.scope(from), node)));
        };
        for (from, path) in &detail.paths {
            let exact = bases.iter().find_map(|base| self.modules.source_at(&paths::join(base, path)?));
            if let Some(folder) =
                bases.iter().filter_map(|base| paths::join(base, path)).find(|it| self.is_scanned(source, it))
            {
                let inside = self
                    .program
                    .inventory
                    .tree
                    .files_below(&folder)
                    .filter(|(_, file)| paths::parent(&file.path) == folder);
                reach(*from, inside.map(|(id, _)| id).collect());
            }
            let is_loose = without_extension(path).is_some() || !is_relative(path);
            reach(
                *from,
                exact.unwrap_or_else(|| {
                    self.ending_in(path.trim_start_matches(['~', '@'])).filter(|_| is_loose).collect()
                }),
            );
        }
        for (from, start, end) in &detail.patterns {
            let (folder, name_start) = start.rsplit_once('/').unwrap_or((start, ""));
            let unaliased = folder
                .split_once('/')
                .filter(|(first, _)| first.starts_with(['@', '~', '$', '#']))
                .map(|(_, rest)| rest);
            let places = bases.iter().filter_map(|base| paths::join(base, folder));
            let aliased =
                ["", "src", "app"].into_iter().filter_map(|root| paths::join(&paths::join(package, root)?, unaliased?));
            let tree = &self.program.inventory.tree;
            let Some(folder) = places.chain(aliased).find(|folder| tree.is_folder(folder)) else { continue };
            let fits = |path: &str| {
                let ends = without_extension(path).is_some_and(|bare| {
                    bare.ends_with(
                        without_extension(&format!("x{end}")).map_or(end.as_str(), |it| &end[..it.len() - 1]),
                    )
                });
                ends && paths::below(path, &folder).is_some_and(|rest| rest.starts_with(name_start))
            };
            reach(*from, tree.files_below(&folder).filter(|(_, file)| fits(&file.path)).map(|(id, _)| id).collect());
        }
    }
}
