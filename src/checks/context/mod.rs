//! What fits in the window.

mod broken_import;
mod compaction_loop;
mod diverged_copies;
mod duplicate_text;
mod missing_input_limit;
mod never_loaded;
mod no_headroom;
mod on_demand_candidate;
mod truncated_file;
mod window_mismatch;

use super::Check;

pub const CHECKS: &[(&str, Check)] = &[
    ("context/compaction-loop", compaction_loop::check),
    ("context/no-headroom", no_headroom::check),
    ("context/missing-input-limit", missing_input_limit::check),
    ("context/truncated-file", truncated_file::check),
    ("context/broken-import", broken_import::check),
    ("context/never-loaded", never_loaded::check),
    ("context/duplicate-text", duplicate_text::check),
    ("context/diverged-copies", diverged_copies::check),
    ("context/on-demand-candidate", on_demand_candidate::check),
    ("context/window-mismatch", window_mismatch::check),
];
