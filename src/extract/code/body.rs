//! A function reduced to what a copy of it would share.

use serde::{Deserialize, Serialize};

use super::Language;

#[derive(Debug, Serialize, Deserialize)]
pub struct Body {}

impl Body {
    /// `source` is the text of the function's statements, and `locals` are its own name, its parameters and its
    /// variables, which a copy may spell differently. `None` if it is too small to be worth sharing.
    pub fn of(_language: Language, _source: &str, _locals: &[&str]) -> Option<Self> {
        None
    }
}
