//! What became of the modules that imports ask for in vain.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{CodeModel, ImportSigns, Missing};
use crate::{
    extract::mentions::{Word, identifiers},
    finding::Evidence,
    history::History,
    inventory::Inventory,
    paths,
    resolve::mentions,
    tree::{Entry, FileId, Source, Tree},
};

/// Finds the commit that removed each, or else a file that spells its name and so may write it.
pub fn explain(inventory: &Inventory, history: &History, model: &mut CodeModel) {
    let missing = model.judged_imports();
    let missing: Vec<(FileId, String)> = missing
        .filter_map(
            |import| if let Missing::Module(path) = &import.missing { Some((import.file, path.clone())) } else { None },
        )
        .collect();
    let importers: FxHashSet<FileId> = missing.iter().map(|(file, _)| *file).collect();
    let found = mentions::find(inventory, missing.iter().flat_map(|(_, path)| file_names(path)));
    let names: FxHashSet<&str> = match missing.is_empty() {
        true => FxHashSet::default(),
        false => inventory.tree.files().iter().map(|file| paths::stem(&file.path)).collect(),
    };
    let mut named: FxHashSet<&String> = FxHashSet::default();
    for (_, path) in &missing {
        if let Some(proof) = loss(&inventory.tree, history, path) {
            model.removals.insert(path.clone(), proof);
        // Where a file of that name exists elsewhere, others mean that one.
        } else if !names.contains(paths::stem(path)) {
            let mut holders = file_names(path).into_iter().flat_map(|name| found.get(&name).code.clone());
            named.extend(holders.any(|file| !importers.contains(&file)).then_some(path));
        }
    }
    let lacking = modules_lacking_many(inventory, history, model);
    for import in &mut model.checked.broken_imports {
        match &import.missing {
            Missing::Module(path) => {
                import.signs.set(ImportSigns::REMOVED, model.removals.contains_key(path));
                import.signs.set(ImportSigns::NAMED_ELSEWHERE, named.contains(path));
            }
            Missing::Name(module) => import.signs.set(ImportSigns::MODULE_LACKS_MANY, lacking.contains(module)),
            Missing::Package(_) => {}
        }
    }
}

/// Why a module that the tree lacks ought to be in it: it is on disk but not staged, or a commit removed it.
pub fn loss(tree: &Tree, history: &History, path: &str) -> Option<Evidence> {
    let removed = || spellings(path).find_map(|path| history.removal(&path));
    let unstaged = spellings(path).find(|path| is_unstaged(tree, path));
    let unstaged = unstaged.map(|path| Evidence::new(format!("`{path}` is on disk, but it is not staged")));
    unstaged.or_else(|| Some(removed()?.commit.proves(format!("`{path}` was removed or renamed"))))
}

pub fn is_unstaged(tree: &Tree, path: &str) -> bool {
    tree.source == Source::Index
        && tree.lookup(path) == Entry::Missing
        && tree.root.join(path).exists()
        && tree.ignores.rule_for(path, tree.root.join(path).is_dir()).is_none()
}

/// The modules that are asked for several names that they never had.
fn modules_lacking_many(inventory: &Inventory, history: &History, model: &CodeModel) -> FxHashSet<FileId> {
    let mut lacking: FxHashMap<FileId, FxHashSet<&str>> = FxHashMap::default();
    for import in model.judged_imports() {
        if let Missing::Name(module) = import.missing {
            lacking.entry(module).or_default().insert(&import.subject);
        }
    }
    let several = inventory.settings.threshold("blind_min_imports") as usize;
    lacking.retain(|&module, names| {
        if names.len() < several {
            return false;
        }
        names.retain(|name| !inventory.facts(module).mentions.in_code(Word::of(name)));
        let had_one = |text: &str| identifiers(text).any(|word| names.contains(word));
        history.versions(inventory.path(module)).last_with(had_one).is_none()
    });
    lacking.into_keys().collect()
}

/// The files and folders that could have answered an import of this path.
fn spellings(path: &str) -> impl Iterator<Item = String> {
    let (bare, endings) = match path.strip_suffix(".py") {
        Some(package) => (package, &["/__init__.py"][..]),
        None if let Some(module) = path.strip_suffix(".rs") => (module, &["/mod.rs"][..]),
        None => (path.strip_suffix(".js").unwrap_or(path), &[".ts", ".tsx", ".js", ".jsx"][..]),
    };
    [path.to_owned()].into_iter().chain(endings.iter().map(move |ending| format!("{bare}{ending}")))
}

/// An import may leave out the extension, or spell that of the compiler's output.
fn file_names(path: &str) -> [String; 3] {
    let name = paths::name(path);
    let whole = if name.contains('.') { name.to_owned() } else { format!("{name}.json") };
    [whole, format!("{}.ts", paths::stem(name)), format!("{}.js", paths::stem(name))]
}
