//! Files that could not be read, and so may use or supply anything near them.

use rustc_hash::FxHashSet;

use super::{ImportSigns, Links, Program, UseSigns};
use crate::{
    extract::code::Language,
    inventory::project::{Ecosystem, ecosystem_of},
    paths,
    role::{Zone, zone_of},
};

/// Marks everything in the package of such a file, and the imports that its config may explain.
pub fn mark(language: Language, program: &Program, links: &mut Links) {
    let (inventory, ecosystem) = (program.inventory, ecosystem(language));
    let manifests = inventory.project.not_examined.iter().map(|it| it.file.as_str());
    let configs = links.unread_configs.iter().map(|&file| inventory.path(file));
    let configs = configs.chain(manifests.filter(|path| ecosystem_of(path) == ecosystem));
    let mut folders: FxHashSet<&str> = configs.map(paths::parent).collect();
    let is_below = |folders: &FxHashSet<&str>, path| paths::ancestors(path).any(|folder| folders.contains(folder));
    for import in links.checked.broken_imports.iter_mut().filter(|it| !it.subject.starts_with('.')) {
        import.signs.set(ImportSigns::CONFIG_UNREAD, is_below(&folders, inventory.path(import.file)));
    }

    let packages: FxHashSet<&str> =
        ecosystem.into_iter().flat_map(|it| inventory.project.of(it)).map(|it| it.folder.as_str()).collect();
    let is_own_source =
        |path: &&str| Language::of(path) == Some(language) && zone_of(path) == Zone::Own && !path.contains(".min.");
    let unread = inventory
        .not_examined()
        .map(|it| it.file.as_str())
        .filter(is_own_source)
        .filter(|path| !path.ends_with(".ipynb"));
    folders.extend(unread.map(|path| paths::ancestors(path).find(|it| packages.contains(it)).unwrap_or("")));
    for source in program.sources.iter().filter(|source| !folders.is_empty() && is_below(&folders, source.path)) {
        links.signs.extend(
            source
                .definitions()
                .map(|(node, _)| node)
                .chain([source.node])
                .map(|node| (node, UseSigns::PACKAGE_UNREAD)),
        );
    }
}

fn ecosystem(language: Language) -> Option<Ecosystem> {
    Some(match language {
        Language::Python => Ecosystem::Python,
        Language::Js => Ecosystem::Node,
        Language::Rust => Ecosystem::Rust,
        Language::Go => Ecosystem::Go,
        Language::Grammar(_) => return None,
    })
}
