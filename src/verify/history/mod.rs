//! What git remembers.

#[derive(Default)]
pub struct HistoryStore {}
