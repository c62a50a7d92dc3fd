//! Locks that outlive an isolated panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in one check or file must not stop the rest, so a poisoned lock is taken all the same.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
