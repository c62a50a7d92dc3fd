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
    Markdown,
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

#[derive(Deserialize)]
pub struct FileRules {
    markdown_extensions: FxHashSet<String>,
    markdown_names: FxHashSet<String>,
    source_extensions: FxHashSet<String>,
    opaque_extensions: FxHashSet<String>,
    opaque_names: FxHashSet<String>,
    instruction_names: FxHashSet<String>,
    pub agent_folders: FxHashSet<String>,
    agent_files: FxHashSet<String>,
    rule_folders: FxHashSet<String>,
    skill_folders: FxHashSet<String>,
    pub skipped_folders: FxHashSet<String>,
    pub foreign_markers: FxHashSet<String>,
    pub own_output: Vec<(String, String)>,
    zones: FxHashMap<Zone, Vec<String>>,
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
    if rules.source_extensions.contains(&extension) {
        Format::Code
    } else if rules.markdown_extensions.contains(&extension) || rules.markdown_names.contains(name) {
        Format::Markdown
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
    static BY_FOLDER: LazyLock<FxHashMap<&str, Zone>> = LazyLock::new(|| {
        FILE_RULES.zones.iter().flat_map(|(zone, names)| names.iter().map(|name| (name.as_str(), *zone))).collect()
    });
    let stem = paths::stem(path);
    let named_as_test = stem.starts_with("test_")
        || ["_test", "_tests", ".test", ".spec", ".test-d"].iter().any(|suffix| stem.ends_with(suffix))
        || ["conftest", "tests"].contains(&stem);
    let by_folder = paths::parent(path).split('/').filter_map(|folder| BY_FOLDER.get(folder).copied());
    let named_as_example =
        [".example", ".examples"].iter().any(|it| stem.ends_with(it)) && format_of(path) == Format::Code;
    let by_name = named_as_test.then_some(Zone::Test).or(named_as_example.then_some(Zone::Example));
    by_folder.chain(by_name).min().unwrap_or(Zone::Own)
}
