//! The names by which a package goes, and what is known of the famous ones.

use std::{collections::BTreeMap, sync::LazyLock};

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::{extract::page::AnyOf, text};

/// A package's name in any style, by its letters.
pub type Key = CompactString;

/// `rules/libraries.yaml` explains the fields.
#[derive(Deserialize)]
pub struct Libraries {
    jobs: BTreeMap<String, Vec<String>>,
    aliases: FxHashMap<Key, Key>,
    pub ordinary: FxHashSet<Key>,
    pub services: BTreeMap<String, Vec<String>>,
    pub using: AnyOf,
    pub choice: AnyOf,
    pub compared: AnyOf,
    pub route_words: FxHashSet<String>,
}

pub static LIBRARIES: LazyLock<Libraries> = LazyLock::new(|| load_rules!("libraries"));

static JOBS: LazyLock<FxHashMap<Key, Vec<&'static str>>> = LazyLock::new(|| {
    let mut jobs = FxHashMap::<_, Vec<_>>::default();
    for (job, names) in &LIBRARIES.jobs {
        names.iter().for_each(|name| jobs.entry(key(name)).or_default().push(job.as_str()));
    }
    jobs
});

pub fn key(name: &str) -> Key {
    let letters = text::letters(name);
    LIBRARIES.aliases.get(&letters).cloned().unwrap_or(letters)
}

pub fn is_known(key: &str) -> bool {
    JOBS.contains_key(key)
}

/// All that a well-known package is called.
pub fn other_names(key: &str) -> impl Iterator<Item = &'static str> {
    LIBRARIES.aliases.iter().filter(move |(_, it)| **it == key).map(|(alias, _)| alias.as_str())
}

/// What a page may call the package of this name: all of it, its last part, or a famous part.
pub fn keys(name: &str) -> Vec<Key> {
    let is_version = |part: &&str| part.strip_prefix('v').is_some_and(|it| it.parse::<u8>().is_ok());
    let last = name.rsplit(['/', ':']).find(|part| !is_version(part)).unwrap_or(name);
    let mut keys = vec![key(name)];
    // `@babel/core` is not "core".
    keys.extend((!name.starts_with('@') || last.contains('-')).then(|| key(last)));
    // `github.com/acme/kit` is `acme/kit`.
    let owned = name.split_once('/').filter(|(host, rest)| host.contains('.') && rest.contains('/')).map(|it| it.1);
    keys.extend(
        owned
            .into_iter()
            .flat_map(|it| [key(it), key(&it.split('/').filter(|it| !is_version(it)).collect::<String>())]),
    );
    let scope = name.strip_prefix('@').and_then(|it| it.split('/').next());
    let bare = last.strip_suffix("-action").or(last.strip_suffix("-check")).or(last.strip_suffix("-rails"));
    keys.extend(scope.into_iter().chain(bare).map(key).filter(|it| is_known(it)));
    keys.dedup();
    keys
}

/// What the names of related packages start with: `@tanstack`, or `django` for `django-filter`.
pub fn family(name: &str) -> Option<&str> {
    let is_plain = |rest: &str| rest.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-');
    let (first, rest) = name.split_once(if name.starts_with('@') { '/' } else { '-' })?;
    is_plain(rest).then_some(first)
}

pub fn do_one_job(first: &str, second: &str) -> bool {
    let jobs = |name: &str| keys(name).iter().filter_map(|it| JOBS.get(it)).flatten().copied().collect::<Vec<_>>();
    let others = jobs(second);
    jobs(first).iter().any(|job| others.contains(job))
}
