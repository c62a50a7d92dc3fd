//! Finds a file's facts by its content: in memory, then in the cache, and only then by parsing.

use std::sync::{Arc, Mutex, MutexGuard};

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{
    cache::{Cache, Key},
    extract::{Facts, Wanted, cache_name, facts_of},
    git,
    isolate::isolate,
    lock::locked,
    session::Session,
    tree::{FileId, Tree, Unread, Version},
};

#[derive(Clone, Serialize, Deserialize)]
enum Entry {
    Facts(Arc<Facts>),
    Binary,
    /// Leads from a file's stamp on disk to the entry of its content.
    Content(Key),
    /// Kept in memory only, as the cause may pass.
    Failed(String),
}

/// The entries that this session has met.
#[derive(Default)]
struct Known(Mutex<FxHashMap<Key, Entry>>);

impl Known {
    fn entries(&self) -> MutexGuard<'_, FxHashMap<Key, Entry>> {
        locked(&self.0)
    }
}

pub struct Lookup<'a> {
    cache: &'a Cache,
    known: Arc<Known>,
    tree: &'a Tree,
    max_bytes: u64,
    now: Timestamp,
}

impl<'a> Lookup<'a> {
    pub fn new(session: &'a Session, tree: &'a Tree) -> Self {
        let (max_bytes, now) = (session.settings.max_file_bytes(), session.host.now);
        Self { cache: &session.cache, known: session.cache.in_memory(), tree, max_bytes, now }
    }

    pub fn facts(&self, id: FileId, wanted: Wanted) -> Result<Arc<Facts>, Unread> {
        let file = &self.tree[id];
        // A work tree's content is named as git would name it, so the index and commits find it without a read.
        let of_content = |blob: &str| Key::of(&(blob, cache_name(&file.path, wanted), wanted, self.max_bytes));
        let (key, lasts) = match &file.version {
            Version::Blob(blob) => (of_content(blob), true),
            Version::Disk { stamp } => {
                (Key::of(&(&file.path, stamp, wanted, self.max_bytes)), file.is_settled(self.now))
            }
        };
        let parse = |text: &str| {
            let mut facts = isolate(|| facts_of(&file.path, text, wanted)).flatten();
            if text.contains(char::REPLACEMENT_CHARACTER) && !self.tree.is_unicode(id) {
                facts = facts.and_then(Facts::of_other_encoding);
            }
            facts.map_or_else(Entry::Failed, |facts| Entry::Facts(facts.into()))
        };
        let make = |text: &str, key: Key| {
            let entry = self.cache.get_sealed(key, text).unwrap_or_else(|| {
                let entry = parse(text);
                match entry {
                    Entry::Failed(_) => {}
                    _ if wanted.page || wanted.code || wanted.declarations => self.cache.put_derived(key, &entry, text),
                    // Mentions are hashes, so they alone hold nothing of the text.
                    _ => self.cache.put(key, &entry),
                }
                entry
            });
            self.remember(key, entry)
        };
        let read = || {
            self.tree.with_text(id, |text| {
                if !self.cache.is_on() || matches!(file.version, Version::Blob(_)) {
                    return if lasts { make(text, key) } else { parse(text) };
                }
                let content = of_content(&git::blob_id(text.as_bytes()));
                if lasts && !self.cache.has(key) {
                    self.cache.put(key, &Entry::Content(content));
                }
                self.find(content).unwrap_or_else(|| make(text, content))
            })
        };
        let entry = self.find(key).map_or_else(read, Ok).inspect_err(|unread| {
            if lasts && *unread == Unread::Binary {
                self.cache.put(key, &self.remember(key, Entry::Binary));
            }
        })?;
        match entry {
            Entry::Facts(facts) => Ok(facts),
            Entry::Failed(reason) => Err(Unread::Failed(reason)),
            Entry::Binary | Entry::Content(_) => Err(Unread::Binary),
        }
    }

    /// Never gives `Entry::Content`.
    fn find(&self, key: Key) -> Option<Entry> {
        if let Some(entry) = self.known.entries().get(&key) {
            return Some(entry.clone());
        }
        match self.cache.get(key)? {
            Entry::Content(content) => self.find(content),
            entry => Some(self.remember(key, entry)),
        }
    }

    fn remember(&self, key: Key, entry: Entry) -> Entry {
        self.known.entries().insert(key, entry.clone());
        entry
    }
}
