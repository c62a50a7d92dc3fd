//! `[cadence]`: how often `--due` runs each dimension.

#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cadence {}

impl Cadence {
    pub fn overlay(&mut self, _other: Self) {}
}
