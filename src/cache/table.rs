//! Values by key, over a few packs. A run writes only what is new, as one more pack, so runs need no lock.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Mutex,
};

use rustc_hash::FxHashMap;

use super::{
    Key,
    pack::{EXTENSION, Pack, PackWriter, Slot},
};

use crate::lock::locked;

/// When there are this many packs, they are merged.
const MOST_PACKS: usize = 24;
/// A merge keeps what this run used, and of the rest the newest that fit in as much again plus this.
const SPARE_BYTES: usize = 32 << 20;

pub struct Table {
    folder: PathBuf,
    /// Oldest first.
    packs: Vec<Pack>,
    /// The pack and the slot of each key's newest value.
    places: FxHashMap<Key, (u32, u32)>,
    writer: Mutex<Option<io::Result<PackWriter>>>,
}

impl Table {
    pub fn open(folder: &Path) -> Self {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<PathBuf> = paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).collect();
        paths.sort();
        let open_or_discard = |path: &PathBuf| Pack::open(path).or_else(|| fs::remove_file(path).ok().and(None));
        let packs: Vec<Pack> = paths.iter().filter_map(open_or_discard).collect();
        let mut places = FxHashMap::default();
        for (pack, number) in packs.iter().zip(0..) {
            places.extend(pack.slots.iter().zip(0..).map(|(slot, index)| (slot.key, (number, index))));
        }
        Self { folder: folder.into(), packs, places, writer: Mutex::default() }
    }

    pub fn get(&self, key: Key) -> Option<&[u8]> {
        let (pack, slot) = self.at(*self.places.get(&key)?);
        pack.value(slot)
    }

    pub fn put(&self, key: Key, value: &[u8]) {
        let mut writer = locked(&self.writer);
        let writer = writer.get_or_insert_with(|| PackWriter::create(&self.folder));
        if let Ok(open) = writer
            && let Err(error) = open.add(key, value)
        {
            *writer = Err(error);
        }
    }

    pub fn save(&self) -> io::Result<()> {
        let Some(writer) = locked(&self.writer).take() else { return Ok(()) };
        if self.packs.len() >= MOST_PACKS {
            self.merge()?;
        }
        writer?.finish(&self.folder)
    }

    fn merge(&self) -> io::Result<()> {
        let mut places: Vec<(u32, u32)> = self.places.values().copied().collect();
        places.sort_unstable_by(|a, b| b.cmp(a));
        let (used, spare): (Vec<_>, Vec<_>) =
            places.into_iter().map(|place| self.at(place)).partition(|(_, slot)| slot.was_used());
        let mut room = Some(SPARE_BYTES + used.iter().map(|(_, slot)| slot.length).sum::<usize>());
        let fitting = spare.into_iter().take_while(|(_, slot)| {
            room = room.and_then(|room| room.checked_sub(slot.length + size_of::<Slot>()));
            room.is_some()
        });
        let kept: Vec<_> = used.into_iter().chain(fitting).collect();
        let mut merged = PackWriter::create(&self.folder)?;
        for (key, value) in kept.into_iter().rev().filter_map(|(pack, slot)| Some((slot.key, pack.value(slot)?))) {
            merged.add(key, value)?;
        }
        merged.finish(&self.folder)?;
        for pack in &self.packs {
            // A parallel run may have merged it too.
            fs::remove_file(&pack.path).ok();
        }
        Ok(())
    }

    fn at(&self, (pack, slot): (u32, u32)) -> (&Pack, &Slot) {
        let pack = &self.packs[pack as usize];
        (pack, &pack.slots[slot as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packs_are_merged_and_no_value_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let runs = 3 * MOST_PACKS;
        for run in 0..runs {
            let table = Table::open(folder.path());
            table.put(Key::of(&run), &run.to_le_bytes());
            table.save().unwrap();
        }
        let table = Table::open(folder.path());
        assert!(table.packs.len() <= MOST_PACKS);
        (0..runs).for_each(|run| assert_eq!(table.get(Key::of(&run)), Some(&run.to_le_bytes()[..])));
    }
}
