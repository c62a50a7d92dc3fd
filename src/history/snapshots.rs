//! Which version of each file stood at a commit.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{History, Step};
use crate::extract::mentions::Word;

impl History<'_> {
    /// Every path that a recent commit or a pending change touched.
    pub fn changed_paths(&self) -> BTreeSet<&str> {
        self.layers().take(2).flat_map(|log| log.steps.keys()).map(String::as_str).collect()
    }

    /// The change that replaced what stood at a path once the commit of this age was made. `None` if it still stands.
    pub fn replacement(&self, path: &str, age: u64) -> Option<&Step> {
        self.steps(path).take_while(|step| step.commit.age < age).last()
    }

    /// Of some old versions of a file, oldest first: the newest, and each with a line that the next one lacks, numbers
    /// apart. Each is given as the change that replaced it.
    pub fn before_losses<'s>(&self, versions: impl Iterator<Item = &'s Step>) -> Vec<&'s Step> {
        let versions: Vec<_> = versions.map(|it| (it, self.old_lines(it.old.as_deref().unwrap_or_default()))).collect();
        let losses =
            versions.array_windows().filter(|[old, new]| old.1.iter().any(|it| new.1.binary_search(it).is_err()));
        losses.map(|[old, _]| old.0).chain(versions.last().map(|it| it.0)).collect()
    }

    /// The old versions whose code held one of the words, each as the change that replaced it. `ages` are those of
    /// the commits that wrote the statements.
    pub fn former_holders(&self, words: &[&str], ages: &[u64]) -> Vec<(&str, &Step)> {
        let words: Vec<Word> = words.iter().map(|word| Word::of(word)).collect();
        let holds_one = |(path, step): &(&str, &Step)| {
            let held = self.old_words(path, step.old.as_deref().unwrap_or_default());
            words.iter().any(|word| held.binary_search(word).is_ok())
        };
        self.old_versions(ages, false).into_par_iter().filter(holds_one).collect()
    }
}
