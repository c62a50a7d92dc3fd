//! A page that was copied from another project, or describes one, shows in how little of it is true here.

use crate::{
    history::History,
    statement::{Signs, State, Statement, Topic},
};

/// A page of the project's own has this many paths that never existed only by a rare chance.
const LEAST_UNKNOWN_PATHS: usize = 9;

/// Marks the statements of each such page. They are by file.
pub fn mark(history: &History, statements: &mut [Statement]) {
    for page in statements.chunk_by_mut(|a, b| a.file == b.file) {
        let failed = || page.iter().filter(|it| it.evidence.found.fault.is_some());
        let is_unknown_path = |it: &&Statement| {
            let found = &it.evidence.found;
            matches!(it.topic, Topic::Path | Topic::Link | Topic::Resource)
                && found.change.is_none()
                && found.fault.as_ref().is_some_and(|it| it.successor.is_none())
                && !found.signs.intersects(Signs::PLACEHOLDER | Signs::GENERATED)
        };
        let held = page.iter().filter(|it| it.evidence.found.state == State::Holds).count();
        if failed().filter(is_unknown_path).count() >= LEAST_UNKNOWN_PATHS
            && failed().count() * 3 > held * 4
            && history.gap().is_none()
        {
            page.iter_mut().for_each(|it| it.evidence.found.signs |= Signs::MOSTLY_UNTRUE);
        }
    }
}
