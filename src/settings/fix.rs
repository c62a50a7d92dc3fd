//! `[fix]`: the user's narrowing of the whitelist.

#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FixSettings {}

impl FixSettings {
    pub fn validate(&self) -> anyhow::Result<()> {
        Ok(())
    }

    pub fn overlay(&mut self, _other: Self) {}

    pub fn permits(&self, _fix: &str) -> bool {
        true
    }
}
