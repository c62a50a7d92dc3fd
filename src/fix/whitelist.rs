//! The whitelist in `rules/fixes.yaml`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// Applied by `--yes`.
    Safe,
    /// Needs a yes to that very item, or `--yes --allow`.
    Ask,
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Ask => "ask",
        }
    }
}

#[derive(Debug, Deserialize)]
pub struct Permit {
    pub name: String,
    pub class: Class,
    pub about: String,
}

pub fn permit(name: &str) -> Option<&'static Permit> {
    static PERMITS: LazyLock<Vec<Permit>> = LazyLock::new(|| load_rules!("fixes"));
    PERMITS.iter().find(|permit| permit.name == name)
}
