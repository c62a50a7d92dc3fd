//! Skills, commands, subagents and rules.

use super::Check;

pub const CHECKS: &[(&str, Check)] = &[];
