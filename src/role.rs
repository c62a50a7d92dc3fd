//! What a file is, judged by its path.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::paths;

/// Who reads the file, and so what a fault in it costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Source,
    Doc,
    /// Instructions, rules and their imports: an agent loads them by itself.
    Instruction,
    /// A skill's main file, a command or a subagent.
    Skill,
    Memory,
    AgentConfig,
    Other,
}

impl Role {
    pub fn is_agent_file(self) -> bool {
        matches!(self, Self::Instruction | Self::Skill | Self::Memory | Self::AgentConfig)
    }
}

/// How the file is parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Markdown, reStructuredText or AsciiDoc.
    Page,
    Code,
    Text,
    /// Media, archives, lock files and bulk data, which are never opened.
    Opaque,
}

/// Whose the file is. Where several fit, the earliest here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Zone {
    Vendored,
    TestData,
    Template,
    Test,
    Example,
    Own,
}

impl Zone {
    pub fn is_test(self) -> bool {
        matches!(self, Self::Test | Self::TestData)
    }
}

#[derive(Deserialize)]
pub struct FileRules {
    page_extensions: FxHashSet<String>,
    markdown_names: FxHashSet<String>,
    source_extensions: FxHashSet<String>,
    source_names: FxHashSet<String>,
    package_roots: FxHashSet<String>,
    test_folder_endings: Vec<String>,
    test_folders_by_extension: FxHashMap<String, String>,
    pub prose_extensions: FxHashSet<String>,
    pub prose_names: FxHashSet<String>,
    pub slash_comment_extensions: FxHashSet<String>,
    opaque_extensions: FxHashSet<String>,
    opaque_names: FxHashSet<String>,
    opaque_prefixes: Vec<String>,
    instruction_names: FxHashSet<String>,
    pub agent_folders: FxHashSet<String>,
    agent_files: FxHashSet<String>,
    rule_folders: FxHashSet<String>,
    skill_folders: FxHashSet<String>,
    pub skipped_folders: FxHashSet<String>,
    pub foreign_markers: FxHashSet<String>,
    pub own_output: Vec<(String, String)>,
    zones: FxHashMap<Zone, Vec<String>>,
    test_stems: Stems,
    example_stems: Stems,
    pub log_extensions: FxHashSet<String>,
}

/// Names without their last extension, known by their start, their end or as a whole.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Stems {
    starts: Vec<String>,
    ends: Vec<String>,
    whole: Vec<String>,
}

impl Stems {
    fn hold(&self, stem: &str) -> bool {
        self.starts.iter().any(|it| stem.starts_with(it))
            || self.ends.iter().any(|it| stem.ends_with(it))
            || self.whole.iter().any(|it| it == stem)
    }
}

pub static FILE_RULES: LazyLock<FileRules> = LazyLock::new(|| load_rules!("files"));

impl FileRules {
    /// Whether agents look for a file or folder of this name.
    pub fn is_agent_name(&self, name: &str) -> bool {
        self.agent_folders.contains(name) || self.agent_files.contains(name) || self.instruction_names.contains(name)
    }
}

pub fn format_of(path: &str) -> Format {
    let (rules, name, extension) = (&*FILE_RULES, paths::name(path), paths::extension(path).to_ascii_lowercase());
    if rules.opaque_prefixes.iter().any(|prefix| name.starts_with(prefix)) {
        Format::Opaque
    } else if rules.source_extensions.contains(&extension) || rules.source_names.contains(name) {
        Format::Code
    } else if rules.page_extensions.contains(&extension) || rules.markdown_names.contains(name) {
        Format::Page
    } else if rules.opaque_extensions.contains(&extension) || rules.opaque_names.contains(name) {
        Format::Opaque
    } else {
        Format::Text
    }
}

pub fn role_of(path: &str, format: Format) -> Role {
    let (rules, name) = (&*FILE_RULES, paths::name(path));
    let is_agent_folder = |part: &&str| rules.agent_folders.contains(*part) || *part == ".github";
    let kind_folder = || path.split('/').skip_while(|part| !is_agent_folder(part)).nth(1).unwrap_or_default();
    match format {
        Format::Code => Role::Source,
        Format::Text | Format::Opaque => Role::Other,
        _ if rules.instruction_names.contains(name) || path.starts_with(".clinerules/") => Role::Instruction,
        _ if name == "SKILL.md" => Role::Skill,
        _ if rules.rule_folders.contains(kind_folder()) => Role::Instruction,
        // A skill's other pages load only when the skill points to them.
        _ if rules.skill_folders.contains(kind_folder()) && kind_folder() != "skills" => Role::Skill,
        _ => Role::Doc,
    }
}

pub fn zone_of(path: &str) -> Zone {
    let (by_folder, stem) = (zone_of_folder(paths::parent(path)), paths::stem(path));
    let own_tests = FILE_RULES.test_folders_by_extension.get(paths::extension(path));
    if FILE_RULES.test_stems.hold(stem)
        || own_tests.is_some_and(|it| paths::parent(path).split('/').any(|name| name == it))
    {
        by_folder.min(Zone::Test)
    } else if FILE_RULES.example_stems.hold(stem) && format_of(path) == Format::Code {
        by_folder.min(Zone::Example)
    } else {
        by_folder
    }
}

/// Whether a file lies in a copy of some folders that was set aside at the root, as `archive/app/db.py` does.
pub fn is_archived(path: &str) -> bool {
    let below = |top| path.trim_start_matches(['_', '.']).strip_prefix(top);
    ["archive/", "archived/", "attic/"].into_iter().filter_map(below).any(|below| below.contains('/'))
}

pub fn zone_of_folder(folder: &str) -> Zone {
    static BY_NAME: LazyLock<FxHashMap<&str, Zone>> = LazyLock::new(|| {
        FILE_RULES.zones.iter().flat_map(|(zone, names)| names.iter().map(|name| (name.as_str(), *zone))).collect()
    });
    let place = without_package(folder);
    let holds_tests = |above: &str, name: &str| {
        FILE_RULES.test_folder_endings.iter().any(|it| name.ends_with(it)) || above == "src" && name.ends_with("Test")
    };
    let names = std::iter::once("").chain(place.split('/')).zip(place.split('/'));
    let of_place =
        names.filter_map(|(above, name)| BY_NAME.get(name).copied().or(holds_tests(above, name).then_some(Zone::Test)));
    let of_package = folder[place.len()..].split('/').filter_map(|name| BY_NAME.get(name).copied());
    of_place.chain(of_package.filter(|it| matches!(it, Zone::Vendored | Zone::Test))).min().unwrap_or(Zone::Own)
}

/// A folder without the part that spells a package, as `com/example/demo` does below `src/main/java`.
pub fn without_package(folder: &str) -> &str {
    let is_root = |it: &&str| {
        FILE_RULES.package_roots.contains(paths::name(it)) && paths::name(paths::parent(paths::parent(it))) == "src"
    };
    paths::lineage(folder).find(is_root).unwrap_or(folder)
}
