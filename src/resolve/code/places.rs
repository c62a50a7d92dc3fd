//! What a file's place says about its code, from `rules/code/places.yaml`.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::{
    discover::{FileId, Tree, Zone},
    paths,
};

type Names = FxHashSet<&'static str>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub struct Places {
    generated_folders: Names,
    input_folders: Names,
    input_words: Names,
    aside_words: Names,
    skill_folders: Names,
    pub page_folders: Names,
    pub deliberate: Vec<&'static str>,
    pub for_tests: Vec<&'static str>,
    pub test_look_alikes: Vec<&'static str>,
    pub standalone_folders: Names,
    pub package_lists: Names,
}

pub static PLACES: LazyLock<Places> = LazyLock::new(|| load_rules!("code/places"));

/// The file's zone, with the folders that only matter to code taken into account.
pub fn zone(tree: &Tree, file: FileId) -> Zone {
    let (path, given) = (&tree[file].path, tree[file].zone);
    let of_folder = |folder: &str| {
        let name = paths::name(folder).to_ascii_lowercase();
        let words = || name.split(['-', '_']);
        let holds_inputs =
            name.split_once(['-', '_']).is_some_and(|it| it.0 == "test" && PLACES.input_words.contains(it.1));
        if PLACES.generated_folders.contains(&*name) {
            Zone::Vendored
        } else if holds_inputs || given == Zone::Test && PLACES.input_folders.contains(&*name) && is_in_tests(folder) {
            Zone::TestData
        } else if words().any(|word| PLACES.aside_words.contains(word))
            || PLACES.skill_folders.contains(&*name) && is_skill(tree, paths::parent(folder))
        {
            Zone::Example
        } else {
            Zone::Own
        }
    };
    paths::ancestors(path).map(of_folder).fold(given, Zone::min)
}

fn is_in_tests(folder: &str) -> bool {
    crate::discover::role::zone_of(folder) == Zone::Test
}

fn is_skill(tree: &Tree, folder: &str) -> bool {
    paths::join(folder, "SKILL.md").is_some_and(|page| tree.file_id(&page).is_some())
}

/// The folder of the skill that holds a path.
pub fn skill_of<'a>(tree: &Tree, path: &'a str) -> Option<&'a str> {
    paths::ancestors(path).find(|folder| is_skill(tree, folder))
}
