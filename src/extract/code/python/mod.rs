//! Python source.

mod notebook;

pub use self::notebook::notebook_source;
use super::{CodeFacts, Input};

#[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Detail {}

/// An error is why the file was not examined.
pub fn extract(_input: &Input) -> Result<CodeFacts, String> {
    Ok(CodeFacts::default())
}
