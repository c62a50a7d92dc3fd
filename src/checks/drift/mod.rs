//! Text that is no longer true.

use super::Check;

pub const CHECKS: &[(&str, Check)] = &[];
