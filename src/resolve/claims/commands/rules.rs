//! `rules/gather/commands.yaml`, which explains the fields.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::extract::page::AnyOf;

#[derive(Deserialize)]
pub struct CommandRules {
    pub launchers: FxHashSet<String>,
    pub borrowed_folders: FxHashSet<String>,
    pub agents_own: FxHashSet<String>,
    pub selectors: Vec<Selector>,
    pub arguments: AnyOf,
    pub tests: AnyOf,
    pub passed_on: AnyOf,
    pub unknown_flag: AnyOf,
    pub unknown_command: AnyOf,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Selector {
    pub programs: Vec<String>,
    pub after: Vec<String>,
    pub unless: Vec<String>,
    pub noun: String,
    pub files: Vec<String>,
    pub paths: bool,
    pub open: bool,
}

pub static COMMAND_RULES: LazyLock<CommandRules> = LazyLock::new(|| load_rules!("gather/commands"));
