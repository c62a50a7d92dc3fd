//! The agent's long-term notes.

use super::Check;

pub const CHECKS: &[(&str, Check)] = &[];
