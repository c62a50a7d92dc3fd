//! What one run saves for the next. Nothing here can fail a run: what cannot be read or written is worked out again.

mod pack;
mod prune;
mod seal;
mod table;

use std::{
    any::{Any, TypeId},
    env, fs,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, de::DeserializeOwned};

use self::table::Table;
use crate::{
    host::{self, Host},
    lock::locked,
    scrub,
    settings::Settings,
    text,
};

/// Names one of many small values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
pub struct Key([u8; 16]);

impl Key {
    pub fn of(parts: &impl Serialize) -> Self {
        let bytes = postcard::to_stdvec(parts).expect("keys are plain data");
        Self(xxhash_rust::xxh3::xxh3_128(&bytes).to_le_bytes())
    }
}

pub struct Cache {
    /// This root's and this build's. `None` under `--no-cache`, or with no home.
    folder: Option<PathBuf>,
    /// This build's, for all roots.
    shared_folder: Option<PathBuf>,
    table: OnceLock<Table>,
    grew: AtomicBool,
    memories: Mutex<FxHashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Cache {
    pub fn open(host: &Host, root: &Path, settings: &Settings) -> Self {
        let top = host.cache_dir.as_ref().filter(|_| !settings.options.no_cache);
        let build = top.and_then(|_| build());
        let of = |root| Some(top?.join(format!("{}-{:016x}", host::root_key(root), build?)));
        let (folder, shared_folder) = (of(root), of(Path::new("")));
        Self { folder, shared_folder, table: OnceLock::new(), grew: AtomicBool::new(false), memories: Mutex::default() }
    }

    /// The one value of this type that lasts for the run, so that auditing many commits works each thing out once.
    pub fn in_memory<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let value = locked(&self.memories).entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default())).clone();
        value.downcast().expect("each value is kept under its own type")
    }

    /// All that `in_memory` holds, for a caller that is about to exit and need not free it.
    pub fn take_memories(&mut self) -> impl Sized + use<> {
        std::mem::take(&mut self.memories)
    }

    pub fn is_on(&self) -> bool {
        self.folder.is_some()
    }

    /// The value last stored under this name for this root by this build, unless it is damaged.
    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        read(self.folder.as_ref()?, name)
    }

    /// A value that holds a secret is not stored. The encoding has no field names, so it cannot hold
    /// `skip_serializing_if`, `flatten`, `untagged` or `serde_json::Value`.
    pub fn store<T: Serialize>(&self, name: &str, value: &T) {
        self.write(self.folder.as_deref(), name, value);
    }

    /// Like `load`, for what does not depend on the root.
    pub fn load_shared<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        read(self.shared_folder.as_ref()?, name)
    }

    pub fn store_shared<T: Serialize>(&self, name: &str, value: &T) {
        self.write(self.shared_folder.as_deref(), name, value);
    }

    /// Like `load`, for values that come in thousands and never change once they are known.
    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        postcard::from_bytes(self.table()?.get(key)?).ok()
    }

    pub fn has(&self, key: Key) -> bool {
        self.table().is_some_and(|table| table.get(key).is_some())
    }

    /// Later runs can `get` the value once this one has called `save`. One that holds a secret is not stored.
    pub fn put<T: Serialize>(&self, key: Key, value: &T) {
        // Such a value is worked out at every run, and searching it again would double the cost of that.
        let refusal = Key::of(&("refused", key));
        if self.is_on() && !self.has(refusal) {
            encode(value).map_or_else(|| self.add(refusal, &[]), |bytes| self.add(key, &bytes));
        }
    }

    /// Like `put`, for a value made from `source`. If it holds even a piece of a secret, only `get_sealed` gives it.
    pub fn put_derived<T: Serialize>(&self, key: Key, value: &T, source: &str) {
        let Some(bytes) = self.is_on().then(|| postcard::to_stdvec(value).ok()).flatten() else { return };
        if !scrub::holds_secret(&bytes) && !holds_piece_of_secret(&bytes, source.as_bytes()) {
            self.add(key, &bytes);
        } else if let Some(sealed) = seal::seal(key, source, bytes) {
            self.add(sealed_key(key), &sealed);
        }
    }

    pub fn get_sealed<T: DeserializeOwned>(&self, key: Key, source: &str) -> Option<T> {
        postcard::from_bytes(&seal::open(key, source, self.table()?.get(sealed_key(key))?)?).ok()
    }

    fn add(&self, key: Key, bytes: &[u8]) {
        self.table().inspect(|table| table.put(key, bytes));
        self.grew.store(true, Ordering::Relaxed);
    }

    /// Publishes what was `put`, and keeps the cache within its size.
    pub fn save(&self) {
        let Some(folder) = self.folder.as_ref().filter(|_| self.grew.swap(false, Ordering::Relaxed)) else { return };
        if let Some(table) = self.table.get() {
            table.save().ok();
        }
        prune::prune(folder);
    }

    fn table(&self) -> Option<&Table> {
        self.folder.as_ref().map(|folder| self.table.get_or_init(|| Table::open(folder)))
    }

    fn write(&self, folder: Option<&Path>, name: &str, value: &impl Serialize) {
        let Some((folder, mut bytes)) = folder.and_then(|folder| Some((folder, encode(value)?))) else { return };
        bytes.extend(text::hash(&bytes).to_le_bytes());
        host::write_own_file(&path_of(folder, name), &bytes).ok();
        self.grew.store(true, Ordering::Relaxed);
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.save();
    }
}

fn sealed_key(key: Key) -> Key {
    Key::of(&("sealed", key))
}

fn path_of(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{:016x}.value", text::hash(name)))
}

fn read<T: DeserializeOwned>(folder: &Path, name: &str) -> Option<T> {
    let bytes = fs::read(path_of(folder, name)).ok()?;
    let (value, checksum) = bytes.split_last_chunk()?;
    (text::hash(value).to_le_bytes() == *checksum).then(|| postcard::from_bytes(value).ok())?
}

fn encode(value: &impl Serialize) -> Option<Vec<u8>> {
    postcard::to_stdvec(value).ok().filter(|bytes| !scrub::holds_secret(bytes))
}

fn holds_piece_of_secret(bytes: &[u8], source: &[u8]) -> bool {
    const PIECE: usize = 8;
    let secrets = scrub::secrets::find_all(source).map(|secret| &source[secret.hidden]);
    let (short, long): (Vec<&[u8]>, Vec<&[u8]>) = secrets.partition(|secret| secret.len() < PIECE);
    let pieces: FxHashSet<&[u8]> = long.iter().flat_map(|secret| secret.windows(PIECE)).chain(short).collect();
    let lengths: FxHashSet<usize> = pieces.iter().map(|piece| piece.len().max(1)).collect();
    let mut begins = [false; 256];
    pieces.iter().filter_map(|piece| piece.first()).for_each(|&byte| begins[usize::from(byte)] = true);
    let is_piece = |window: &[u8]| begins[usize::from(window[0])] && pieces.contains(window);
    lengths.into_iter().any(|length| bytes.windows(length).any(is_piece))
}

/// Tells this executable from any other, as two builds of one version may extract different facts.
fn build() -> Option<u64> {
    let metadata = env::current_exe().and_then(fs::metadata).ok()?;
    Some(text::hash(format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), metadata.len(), metadata.modified().ok())))
}

#[cfg(test)]
mod tests {
    use super::holds_piece_of_secret;

    #[test]
    fn a_secret_is_recognised_in_pieces() {
        let source = ["call(", "'ghp_", "Zq8Lw3Xc7Vb1Nm5Kj9", "Hg2Fd6Sa0Py4Ut8Re3')"].concat();
        assert!(holds_piece_of_secret(b"\x0aNm5Kj9Hg2F", source.as_bytes()));
        assert!(!holds_piece_of_secret(b"\x04call", source.as_bytes()));
    }
}
