//! Settings, hooks and MCP servers.

mod hidden_text;
mod secret;

use super::Check;

pub const CHECKS: &[(&str, Check)] = &[("config/secret", secret::check), ("config/hidden-text", hidden_text::check)];
