//! What fits in the window.

use super::Check;

pub const CHECKS: &[(&str, Check)] = &[];
