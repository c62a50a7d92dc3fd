//! `[[agent]]`: an agent that the user built, or more about a known one.

use std::{num::NonZeroU64, path::PathBuf};

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CustomAgent {
    pub name: String,
    #[serde(default)]
    pub always_loaded: Vec<PathBuf>,
    #[serde(default)]
    pub skills: Vec<PathBuf>,
    #[serde(default)]
    pub memory: Vec<PathBuf>,
    #[serde(default)]
    pub traces: Vec<PathBuf>,
    #[serde(default)]
    pub logs: Vec<PathBuf>,
    /// In tokens, like the two below.
    pub window: Option<NonZeroU64>,
    /// Where compaction starts.
    pub threshold: Option<NonZeroU64>,
    /// The built-in prompt and tools.
    pub overhead: Option<u64>,
    /// The trace fields that hold a record's time and the skill that it used.
    pub time_field: Option<String>,
    pub skill_field: Option<String>,
}

impl CustomAgent {
    /// Every path, for the settings file to make absolute and keep inside its repository.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        [&mut self.always_loaded, &mut self.skills, &mut self.memory, &mut self.traces, &mut self.logs]
            .into_iter()
            .flatten()
    }
}
