//! What the version of a file before this one defined.

use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    extract::{code, declarations, mentions::Word},
    history::History,
    lock::locked,
};

/// Each name with that of its class, which is empty where it has none.
type Names = FxHashSet<(Word, Word)>;

#[derive(Default)]
pub struct Earlier(Mutex<FxHashMap<String, Arc<Names>>>);

impl Earlier {
    /// Whether that version defined or imported the name, or with an `owner` gave that class such a member.
    pub fn had(&self, history: &History, path: &str, owner: &str, name: Word) -> bool {
        let known = locked(&self.0).get(path).cloned();
        let names = known.unwrap_or_else(|| {
            let names = Arc::new(read(history, path));
            locked(&self.0).insert(path.into(), names.clone());
            names
        });
        names.contains(&(Word::of(owner), name))
    }
}

fn read(history: &History, path: &str) -> Names {
    let parsed = history
        .versions(path)
        .text(1)
        .and_then(|text| code::parse(path, &declarations::without_idle(path, &text)).ok());
    let Some((facts, _)) = parsed else { return Names::default() };
    let defined = facts.definitions.iter().map(|it| (it.owner.as_str(), &it.name));
    let imported = facts.imports.iter().filter(|it| it.within.is_none()).map(|it| ("", &it.alias));
    defined.chain(imported).map(|(owner, name)| (Word::of(owner), Word::of(name))).collect()
}
