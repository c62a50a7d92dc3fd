//! What unattended edits leave behind.

use super::Check;

pub const CHECKS: &[(&str, Check)] = &[];
