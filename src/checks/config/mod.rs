//! Settings, hooks and MCP servers.

use super::Check;

pub const CHECKS: &[(&str, Check)] = &[];
