//! What piles up.

use super::Check;

pub const CHECKS: &[(&str, Check)] = &[];
