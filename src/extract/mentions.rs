//! The words that a file holds.

#[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Mentions {}

impl Mentions {
    /// For a file that no parser reads.
    pub fn of(_path: &str, _text: &str) -> Self {
        Self {}
    }
}
