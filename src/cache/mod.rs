//! What one run saves for the next.

use std::path::Path;

use crate::{host::Host, settings::Settings};

pub struct Cache {}

impl Cache {
    pub fn open(_host: &Host, _root: &Path, _settings: &Settings) -> Self {
        Self {}
    }

    /// The value last stored under this name for this root by this build, unless it is damaged.
    pub fn load<T: serde::de::DeserializeOwned>(&self, _name: &str) -> Option<T> {
        None
    }

    /// A value that holds a secret is not stored. Failure is silent: the next run works it out again.
    pub fn store<T: serde::Serialize>(&self, _name: &str, _value: &T) {}
}
