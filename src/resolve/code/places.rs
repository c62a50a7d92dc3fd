//! What a file's place says about its code, from `rules/code/places.yaml`.

use std::sync::LazyLock;

use compact_str::CompactString;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::Source;
use crate::{
    extract::{code::Language, mentions::Word},
    inventory::Inventory,
    paths,
    role::{Zone, without_package, zone_of},
    tree::{FileId, Tree},
};

type Names = FxHashSet<&'static str>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub struct Places {
    generated_folders: Names,
    input_folders: Names,
    input_words: Names,
    data_folders: Names,
    managed_folders: Vec<&'static str>,
    aside_words: Names,
    aside_names: Names,
    retired_folders: Names,
    pub copy_folders: Names,
    type_test_folders: Names,
    showcase_words: Names,
    pub kept_notes: Vec<&'static str>,
    pub dormant_notes: Vec<&'static str>,
    pub forwarding_words: Vec<&'static str>,
    skill_folders: Names,
    pub page_folders: Names,
    pub fragment_words: Names,
    pub deliberate: Vec<&'static str>,
    pub for_tests: Vec<&'static str>,
    pub test_look_alikes: Vec<&'static str>,
    pub standalone_folders: Names,
    platform_words: Names,
    runner_words: Vec<&'static str>,
    pub package_lists: Names,
    pub file_lists: Vec<&'static str>,
}

pub static PLACES: LazyLock<Places> = LazyLock::new(|| load_rules!("code/places"));

/// A source file that the project does not keep by hand, or does not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Vendored,
    InstalledSkill,
    Generated,
    Notebook,
    Template,
    TestInput,
    Archived,
}

/// The file's zone, with the folders that only matter to code taken into account, and what they make of the file.
pub fn classify(tree: &Tree, file: FileId) -> (Zone, Option<FileKind>) {
    let (path, given) = (&tree[file].path, tree[file].zone);
    let of_folder = |folder: &str| {
        let name = CompactString::from_str_to_lowercase(paths::name(folder));
        let words = || name.split(['-', '_']);
        let holds_inputs =
            name.split_once(['-', '_']).is_some_and(|it| it.0 == "test" && PLACES.input_words.contains(it.1));
        if PLACES.generated_folders.contains(&*name) {
            (Zone::Vendored, Some(FileKind::Generated))
        } else if holds_inputs
            || PLACES.type_test_folders.contains(&*name.replace(['-', '_'], ""))
            || given == Zone::Test && PLACES.input_folders.contains(&*name) && is_in_tests(folder)
        {
            (Zone::TestData, Some(FileKind::TestInput))
        } else if words().any(|word| PLACES.aside_words.contains(word))
            || PLACES.skill_folders.contains(&*name) && tree.is_skill(paths::parent(folder))
        {
            (Zone::Example, None)
        } else {
            (Zone::Own, None)
        }
    };
    let kind = match given {
        Zone::Vendored => Some(FileKind::Vendored),
        Zone::TestData => Some(FileKind::TestInput),
        Zone::Template => Some(FileKind::Template),
        Zone::Test | Zone::Example | Zone::Own => None,
    };
    let is_demo = PLACES.aside_names.contains(paths::name(path).trim_start_matches('_'));
    let others = paths::lineage(without_package(paths::parent(path)))
        .map(of_folder)
        .chain(is_demo.then_some((Zone::Example, None)));
    others.fold((given, kind), |least, other| if other.0 < least.0 { other } else { least })
}

/// The folder above a file whose name says that code was put away in it. Below the root, a plain `archive` is as often a
/// feature of the program.
pub fn archive_of(path: &str) -> Option<&str> {
    paths::lineage(paths::parent(path)).find(|folder| {
        let name = CompactString::from_str_to_lowercase(paths::name(folder));
        PLACES.retired_folders.contains(name.trim_start_matches(['_', '.']))
            && (!folder.contains('/') || name.starts_with(['_', '.']))
    })
}

/// Whether a file is what tests read: it lies in a folder of its own among them, and is neither a test nor a helper.
pub fn is_test_input(inventory: &Inventory, source: &Source, is_loaded: bool) -> bool {
    let is_data = |folder: &str| PLACES.data_folders.contains(paths::name(folder)) && is_in_tests(folder);
    let runs_tests = || {
        let words = &inventory.facts(source.file).mentions;
        PLACES.runner_words.iter().any(|it| words.in_code(Word::of(it)))
    };
    source.zone == Zone::Test
        && zone_of(paths::name(source.path)) != Zone::Test
        && (paths::ancestors(source.path).any(is_data)
            || !is_loaded
                && Language::is_resolved(source.path)
                && is_in_tests(paths::parent(source.path))
                && !runs_tests())
}

/// Whether a file lies among demonstrations, experiments or archives.
pub fn is_showcase(path: &str) -> bool {
    without_package(paths::parent(path)).split(['/', '-', '_']).any(|word| PLACES.showcase_words.contains(word))
}

/// Whether a tool keeps this manifest's list of dependencies.
pub fn is_managed(manifest: &str) -> bool {
    PLACES.managed_folders.iter().any(|ending| paths::parent(manifest).ends_with(ending))
}

/// The last platform that a path names.
pub fn platform(path: &str) -> Option<&str> {
    path.rsplit(['/', '_', '-', '.']).take(4).find(|word| PLACES.platform_words.contains(*word))
}

/// Whether a folder lies below one of tests. One that is called `tests` holds tests itself, wherever it lies.
fn is_in_tests(folder: &str) -> bool {
    paths::name(folder) != "tests" && zone_of(folder) == Zone::Test
}
