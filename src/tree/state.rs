//! Tells without reading its source that a work tree is as it was.

use std::hash::{BuildHasher, Hash};

use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::Tree;

impl Tree {
    /// The same for as long as nothing is edited, added, moved or removed. `None` just after an edit.
    pub fn state(&self) -> Option<[u64; 6]> {
        let files = self.iter().map(|(id, file)| {
            // Agents write their own files again with no change, and those are read anyway.
            let content = match file.role.is_agent_file() {
                true => hash(self.text(id).ok()),
                false => file.is_settled(self.host.now).then(|| hash(&file.version))?,
            };
            Some((&file.path, content, file.tracked, file.executable))
        });
        let files = sum(files.collect::<Option<Vec<_>>>()?);
        Some([files, sum(&self.folders), sum(&self.links), sum(&self.opaque), sum(&self.ignored), sum(&self.deleted)])
    }
}

fn hash(item: impl Hash) -> u64 {
    Xxh3DefaultBuilder.hash_one(item)
}

/// The same in any order.
fn sum(items: impl IntoIterator<Item: Hash>) -> u64 {
    items.into_iter().map(hash).fold(0, u64::wrapping_add)
}
