//! Locks that outlive an isolated panic.

use std::{
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use rustc_hash::FxHashMap;

/// A panic in one check or file must not stop the rest, so a poisoned lock is taken all the same.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What `make` gives for a key. The lock is not held meanwhile, so two threads may both make it.
pub fn memoized<K: Clone + Eq + Hash, V: Clone>(all: &Mutex<FxHashMap<K, V>>, key: &K, make: impl FnOnce() -> V) -> V {
    let known = locked(all).get(key).cloned();
    known.unwrap_or_else(|| {
        let value = make();
        locked(all).insert(key.clone(), value.clone());
        value
    })
}

/// Values that are costly, so a second thread waits for the first to make one.
pub type Once<K, V> = Mutex<FxHashMap<K, Arc<OnceLock<V>>>>;

/// `make` must not use the thread pool, as its thread could then take up a job that waits for it.
pub fn once<K: Eq + Hash, V: Clone>(all: &Once<K, V>, key: K, make: impl FnOnce() -> V) -> V {
    let slot = locked(all).entry(key).or_default().clone();
    slot.get_or_init(make).clone()
}
