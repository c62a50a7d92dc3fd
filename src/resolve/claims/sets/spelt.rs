//! The series of each version of a file, found once for a run.

use std::sync::Arc;

use crate::{
    extract::series::{self, Series},
    lock::{Once, once},
    resolve::claims::Engine,
    text,
};

#[derive(Default)]
struct Store(Once<(u64, u64), Arc<[Arc<Series>]>>);

pub fn series(engine: &Engine, path: &str, text: &str) -> Arc<[Arc<Series>]> {
    let store = engine.session.cache.in_memory::<Store>();
    once(&store.0, (text::hash(path), text::hash(text)), || series::of(path, text).into_iter().map(Arc::new).collect())
}
