//! What is known about each agent: the types of `rules/agents/NAME.yaml`.
//!
//! A place is relative to the root, or starts with `{home}/`, `{workspace}/`, `{plugin}/`, `~/` or `/`. `{slug}` is the
//! agent's name for this project, and `*` is any one name. A setting is a dotted path into the agent's settings files.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::places::Slug;
use crate::extract::document::Syntax;

/// By id.
pub static PROFILES: LazyLock<BTreeMap<String, Profile>> = LazyLock::new(|| load_rules!("agents"));

/// The id of the profile for home-made agents and for skills that no known agent reads.
pub const GENERIC: &str = "agent-skills";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub aliases: Vec<String>,
    pub home: Home,
    pub workspace: Option<WorkspaceSpec>,
    /// Paths in a repository which show that the agent is in use.
    pub signs: Vec<String>,
    /// Paths that several agents read. They suggest this one if no agent in use reads them.
    pub hints: Vec<String>,
    pub slug: Slug,
    pub slug_variable: Option<String>,
    /// In the order of loading.
    pub instructions: Vec<InstructionSpec>,
    /// Lists more files to load, as paths or globs.
    pub instructions_setting: Option<String>,
    /// Places where people put instructions by mistake, each with the place that is read.
    pub unread_instructions: BTreeMap<String, String>,
    pub excludes_setting: Option<String>,
    pub skips_files_over: Option<usize>,
    /// Block HTML comments are removed before loading.
    pub strips_comments: bool,
    /// Shared by the project's instruction files, and spent in their order.
    pub total_limit: Option<Limit>,
    pub imports: Option<ImportSpec>,
    /// It is known to pass `@path` on as text.
    pub passes_imports_on: bool,
    pub rules: Vec<RuleSpec>,
    pub shelves: Vec<Shelf>,
    pub listing: Option<Listing>,
    pub plugins: Option<Plugins>,
    /// Strongest first.
    pub configs: Vec<ConfigSpec>,
    /// A server with a `url` and no `type` is rejected.
    pub url_needs_type: bool,
    /// `permissions.deny` holds rules of the form `Tool(pattern)`.
    pub permission_rules: bool,
    /// An ignore file that people write for the agent, and that it does not read.
    pub unread_ignore_file: Option<String>,
    pub hooks: HookSpec,
    /// The variables that commands use for the project's folder, and for a plugin's.
    pub root_variables: Vec<String>,
    pub plugin_variables: Vec<String>,
    pub blanket: Vec<Blanket>,
    pub memory: Vec<MemorySpec>,
    pub transcripts: Option<TranscriptSpec>,
    pub logs: Vec<String>,
    pub window: WindowSpec,
    pub models: Option<ModelSpec>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Home {
    /// Below the user's home. The first that exists is taken.
    pub folders: Vec<String>,
    /// Names the folder itself.
    pub variable: Option<String>,
    /// Stands in for the user's home.
    pub user_variable: Option<String>,
    /// Its value is added to the folder's name after a dash.
    pub profile_variable: Option<String>,
}

/// An agent that works in one folder of its own, wherever it is started.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorkspaceSpec {
    pub default: String,
    pub variable: String,
    pub setting: String,
    /// A root with this file is such a folder.
    pub marker: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct InstructionSpec {
    pub paths: Vec<String>,
    /// Only the first that exists is read.
    pub first: bool,
    pub skips_empty: bool,
    /// The files are mainly another agent's, so that hiding or repeating them proves no fault.
    pub borrows: bool,
    /// Read only where no earlier group found a file of the project.
    pub fallback: bool,
    /// With this setting, it is read in any case.
    pub always_with: Option<Switch>,
    /// Also read from every folder above the root.
    pub parents: bool,
    /// Read from the nearest folder, from the root up, that holds this file.
    pub beside: Option<String>,
    /// Also read from folders below the root, when the agent works there.
    pub nested: bool,
    /// The files are memory, which the agent writes itself.
    pub memory: bool,
    /// Replaces the file name; adds names to try last.
    pub names_setting: Option<String>,
    pub more_names_setting: Option<String>,
    pub limit: Option<Limit>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limit {
    /// In UTF-16 units, or else in bytes.
    pub size: usize,
    pub bytes: bool,
    pub setting: Option<String>,
    /// Raises it for one of the user's agents. The highest is taken, as the files do not say which one reads them.
    pub agent_setting: Option<String>,
    /// The shares of the limit that are kept from the start and from the end. Without them, the start alone is.
    pub head: Option<f64>,
    pub tail: f64,
    /// Not seen in the vendor's own docs or source, so it proves nothing.
    pub unconfirmed: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImportSpec {
    pub depth: usize,
    /// `@~/x` is an import.
    pub from_home: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleSpec {
    pub roots: Vec<String>,
    pub suffixes: Vec<String>,
    /// Those of other agents' rules.
    pub wrong_suffixes: Vec<String>,
    /// Folders in a root that hold something else.
    pub skips: Vec<String>,
    pub globs_key: String,
    /// Its globs are read as git reads ignore rules: one with a slash inside starts at the root.
    pub anchors_globs: bool,
    /// Other agents' keys for globs, which this one ignores.
    pub foreign_keys: Vec<String>,
    /// Where a rule has this key, it always loads exactly if the value is this one.
    pub switch: Option<Switch>,
    pub default: Activation,
    /// The user can attach a rule by hand, so one that nothing triggers may be meant.
    pub manual: bool,
    pub limit: Option<Limit>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    pub key: String,
    pub value: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    Always,
    UnlessGlobs,
    #[default]
    OnDemand,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Skill,
    Command,
    Subagent,
    Rule,
    Instructions,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Command => "command",
            Self::Subagent => "subagent",
            Self::Rule => "rule",
            Self::Instructions => "instruction file",
        }
    }
}

/// Where an agent finds its skills, its commands or its subagents, and what it asks of them.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shelf {
    pub kind: Kind,
    /// Strongest first.
    pub roots: Vec<String>,
    /// Another agent's roots. Their skills are listed, and judged by that agent's rules alone.
    pub borrowed: Vec<String>,
    pub more_roots_setting: Option<String>,
    pub plugin_folder: Option<String>,
    /// Ends the name of each file. Without it, each is a folder with a `SKILL.md`.
    pub suffix: Option<String>,
    /// How many levels below a root are searched.
    pub depth: Option<usize>,
    pub requires: Vec<String>,
    /// The `name` field names it, and not the path.
    pub named_by_field: bool,
    /// Of two with one name, only the first is offered.
    pub shadows: bool,
    /// Its names are the skills' too, and a skill wins.
    pub yields_to_skills: bool,
    /// A `SKILL.md` in the root itself is not read.
    pub needs_folder: bool,
    /// Frontmatter that is not YAML is read line by line.
    pub reads_lines: bool,
    /// Its frontmatter may declare hooks.
    pub takes_hooks: bool,
    /// A byte order mark hides the frontmatter.
    pub rejects_bom: bool,
    /// The model is not told about it, so it costs nothing until it is used.
    pub unlisted: bool,
    /// A skill with this field is listed only on machines that meet it, so it is not counted.
    pub gate: Option<String>,
    pub reserved_names: Vec<String>,
    pub name_is_folder: bool,
    pub name_forbids: String,
    pub name_limit: Option<usize>,
    pub drops_long_names: bool,
    pub description_limit: Option<usize>,
    pub skips_files_over: Option<usize>,
}

/// The room for the list of skills that the model sees.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Listing {
    pub characters: Option<usize>,
    pub window_share: f64,
    pub share_setting: Option<String>,
    pub tokens_setting: Option<String>,
    pub characters_setting: Option<String>,
    /// Gives the room in characters.
    pub variable: Option<String>,
    /// Characters that each entry adds to its name and description.
    pub each: usize,
    pub overflow: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plugins {
    /// A folder that holds this one is a plugin.
    pub marker: String,
    pub installed: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConfigSpec {
    pub path: String,
    /// Names another file to read in its place.
    pub variable: Option<String>,
    pub syntax: Syntax,
    pub settings: bool,
    pub hooks: bool,
    /// Its hooks run in its own folder, and not in the project's.
    pub runs_beside: bool,
    /// Where its servers and its models stand.
    pub servers: Option<String>,
    pub models: Option<String>,
    /// Meant to hold keys, and never shared.
    pub private: bool,
    /// The agent never opens it.
    pub unread: bool,
    /// Keys that do nothing here, each with where it belongs.
    pub unread_keys: BTreeMap<String, String>,
    /// It is not read where this file exists.
    pub hidden_by: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HookSpec {
    /// Open-ended, like `tools`: only a near miss is a fault.
    pub events: Vec<String>,
    pub any_case: bool,
    /// An event lists its handlers directly, with no `{matcher, hooks}` around them.
    pub flat: bool,
    /// The events whose matcher is held against a tool's name.
    pub tool_events: Vec<String>,
    pub tools: Vec<String>,
    /// Other agents' names for them, which come along when a hook is copied.
    pub foreign_tools: Vec<String>,
}

/// A setting that turns off every approval.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blanket {
    pub key: String,
    pub values: Vec<String>,
    pub with: Option<Box<Blanket>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MemorySpec {
    pub folder: String,
    /// Moves the folder; turns it off when false; turns it off when set.
    pub setting: Option<String>,
    pub off_setting: Option<String>,
    pub off_variable: Option<String>,
    pub files: Vec<String>,
    pub index: Option<IndexSpec>,
    /// The file of the folder that is loaded at every start.
    pub loads: Option<String>,
    /// The agent writes it again from its own records, so an edit does not last.
    pub regenerated: bool,
    /// It holds a database, and no text to audit.
    pub database: bool,
    /// It holds `YYYY-MM-DD.md` notes, of which the latest are loaded.
    pub daily_notes: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IndexSpec {
    pub name: String,
    pub max_lines: Option<usize>,
    /// Documented only as "25 KB"; taken as UTF-16 units, the reading that loses least.
    pub max_size: Option<usize>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TranscriptSpec {
    pub format: String,
    pub folders: Vec<String>,
    pub retention_days: Option<f64>,
    pub retention_setting: Option<String>,
    /// The agent's own command for clearing old transcripts.
    pub cleanup: Option<String>,
}

/// Compaction starts at `share` of the window, less `reserve`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WindowSpec {
    pub tokens: u64,
    /// That of the agent's roomiest model, where it is larger.
    pub largest: u64,
    /// The agent documents no threshold, so the default proves nothing.
    pub unconfirmed: bool,
    pub share: Option<f64>,
    pub reserve: u64,
    /// A rough size of the built-in prompt and tools, for use until a transcript gives the real one.
    pub overhead: u64,
    /// The least that it can be. Without it, half of `overhead`.
    pub least_overhead: Option<u64>,
    pub window_settings: Vec<String>,
    pub window_variables: Vec<String>,
    pub share_setting: Option<String>,
    /// These two can only lower the threshold.
    pub percent_variable: Option<String>,
    pub threshold_setting: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelSpec {
    /// The first is the usual one.
    pub limit_keys: Vec<String>,
    /// Stands in for a missing limit.
    pub assumed: u64,
    /// What later releases assume, where it differs. The earlier ones have no catalog of models.
    pub assumed_later: Option<u64>,
    /// The assumed figure is the threshold itself, and not a window.
    pub flat: bool,
    /// `set-input-limit` may write the key.
    pub fixable: bool,
}

/// The agent that a user's word names: its id, name or alias, in any case and with any separators.
pub fn named(word: &str) -> Option<(&'static str, &'static Profile)> {
    let plain = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
    let answers = |id: &String, it: &Profile| it.aliases.iter().chain([id]).any(|name| plain(name) == plain(word));
    known().find(|(id, profile)| answers(id, profile)).map(|(id, profile)| (id.as_str(), profile))
}

/// The real agents.
pub fn known() -> impl Iterator<Item = (&'static String, &'static Profile)> {
    PROFILES.iter().filter(|(id, _)| *id != GENERIC)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_agent_answers_to_its_name() {
        for (id, profile) in super::known() {
            assert_eq!(super::named(&profile.name).map(|(id, _)| id), Some(id.as_str()));
        }
    }
}
