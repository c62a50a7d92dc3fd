//! `[[agent]]`: an agent that the user built.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CustomAgent {
    pub name: String,
    pub always_loaded: Vec<PathBuf>,
    pub skills: Vec<PathBuf>,
    pub memory: Vec<PathBuf>,
    pub traces: Vec<PathBuf>,
    pub window: Option<u64>,
    /// The trace fields that hold a record's time and the skill that it used.
    pub time_field: Option<String>,
    pub skill_field: Option<String>,
}

impl CustomAgent {
    /// Every path, for the settings file to make absolute and keep inside its repository.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        [&mut self.always_loaded, &mut self.skills, &mut self.memory, &mut self.traces].into_iter().flatten()
    }
}
