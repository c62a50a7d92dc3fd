//! What one version of a file held. Each is read and parsed at most once in a run.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, de::DeserializeOwned};

use super::{History, pending::ON_DISK};
use crate::{
    cache::Key,
    extract::{
        declarations::{self, Declarations},
        mentions::{Mentions, Word},
    },
    git,
    isolate::isolate,
    lock::once,
    paths, text,
};

impl History<'_> {
    /// A blob's text.
    pub fn text(&self, blob: &str) -> Option<Arc<str>> {
        once(&self.store.texts, blob.into(), || self.read(blob).map(|bytes| text::decode(&bytes).into()))
    }

    pub(super) fn text_or_current(&self, path: &str, blob: &str) -> Option<Arc<str>> {
        match blob {
            ON_DISK => self.tree.with_text(self.tree.file_id(path)?, |text| text.into()).ok(),
            _ => self.text(blob),
        }
    }

    /// What a file declared in one version.
    pub fn declarations(&self, path: &str, blob: &str) -> Option<Arc<Declarations>> {
        let parse = |text: &str| isolate(|| declarations::of(path, &declarations::without_idle(path, text))).ok();
        let key = Key::of(&("declarations", path, blob));
        if blob == ON_DISK {
            let read = || self.known_today(path).or_else(|| parse(&self.text_or_current(path, blob)?));
            return once(&self.on_disk, key, || read().map(Arc::new));
        }
        once(&self.store.declarations, key, || {
            self.session.cache.get(key).or_else(|| {
                if let Some(declared) = self.is_today(path, blob).then(|| self.known_today(path)).flatten() {
                    return Some(declared.into());
                }
                let text = self.text(blob)?;
                self.session.cache.get_sealed(key, &text).or_else(|| {
                    let declared = Arc::new(parse(&text)?);
                    self.session.cache.put_derived(key, &declared, &text);
                    Some(declared)
                })
            })
        })
    }

    /// A file that declares nothing may only not have been asked.
    fn known_today(&self, path: &str) -> Option<Declarations> {
        let file = self.tree.file_id(path).filter(|&id| self.tree[id].path == path)?;
        Some(&self.today.get(file.index())?.declarations).filter(|it| !it.all.is_empty()).cloned()
    }

    /// A merge can change a file with no step of its own, so the content is compared too.
    fn is_today(&self, path: &str, blob: &str) -> bool {
        let has_it = |file| self.tree.with_text(file, |text| git::blob_id(text.as_bytes()) == blob) == Ok(true);
        self.steps(path).next().is_some_and(|step| step.new.as_deref() == Some(blob))
            && self.tree.file_id(path).is_some_and(has_it)
    }

    /// The words of one version's code, sorted.
    pub(super) fn old_words(&self, path: &str, blob: &str) -> Arc<[Word]> {
        let key = Key::of(&("old words", paths::name(path), blob));
        let words = || Some(Mentions::code_of(path, &text::decode(&self.read(blob)?)).into());
        once(&self.store.old_words, key, || self.cached(key, words))
    }

    /// The hashes of the letters of one version's lines, sorted.
    pub(super) fn old_lines(&self, blob: &str) -> Vec<u64> {
        let mut buffer = Vec::new();
        let letters = |line: &str| {
            buffer.clear();
            buffer.extend(line.bytes().filter(u8::is_ascii_alphabetic));
            text::hash(&buffer)
        };
        let lines = || Some(self.text(blob)?.lines().map(letters).sorted_unstable().dedup().collect());
        self.cached(Key::of(&("old lines", blob)), lines)
    }

    /// What could not be made is empty, and is tried again at the next run.
    fn cached<T: Default + Serialize + DeserializeOwned>(&self, key: Key, make: impl FnOnce() -> Option<T>) -> T {
        let cache = &self.session.cache;
        cache.get(key).or_else(|| make().inspect(|value| cache.put(key, value))).unwrap_or_default()
    }

    fn read(&self, blob: &str) -> Option<Vec<u8>> {
        let read = self.git()?.object(blob, self.session.settings.max_file_bytes());
        if read.as_ref().is_err_and(|error| error.kind() != std::io::ErrorKind::FileTooLarge) {
            self.session.note("This clone lacks some old file contents, so some claims could not be proved stale.");
        }
        read.ok()
    }
}
