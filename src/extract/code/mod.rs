//! Source code, one module per language, each giving the same facts.

use super::mentions::Mentions;

#[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct CodeFacts {}

/// An error is why the file was not examined.
pub fn parse(path: &str, text: &str) -> Result<(CodeFacts, Mentions), String> {
    Ok((CodeFacts {}, Mentions::of(path, text)))
}
