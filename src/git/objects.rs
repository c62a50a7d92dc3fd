//! Reads objects from the repository's own files. An audit wants thousands, and asking git costs more than unpacking one.

use std::{
    cell::RefCell,
    fs::{self, File},
    io::Read,
    path::PathBuf,
    sync::Mutex,
};

use flate2::read::ZlibDecoder;
use gix_hash::oid;
use gix_object::Kind;
use gix_pack::{
    Bundle,
    cache::{DecodeEntry, Id, lru::MemoryCappedHashmap},
    data::DecodeLimits,
};

use crate::lock::locked;

/// The versions of a file are stored as changes to each other, so recent results are kept as bases.
const BASES_BYTES: usize = 8 << 20;
/// A larger object is left to git, which can be stopped.
const MOST_BYTES: u64 = 16 << 20;

pub struct Objects {
    folder: PathBuf,
    packs: Vec<Bundle>,
    bases: Mutex<MemoryCappedHashmap>,
}

impl Objects {
    pub fn open(folder: PathBuf, hash: gix_hash::Kind) -> Self {
        let entries = fs::read_dir(folder.join("pack")).into_iter().flatten().flatten().map(|entry| entry.path());
        // Opening a named pipe would wait for a writer.
        let is_index = |path: &PathBuf| {
            path.extension().is_some_and(|it| it == "idx") && path.is_file() && path.with_extension("pack").is_file()
        };
        let limits = DecodeLimits { max_entry_bytes: Some(MOST_BYTES), max_decode_workspace_bytes: Some(MOST_BYTES) };
        let packs = entries.filter(is_index).filter_map(|path| Bundle::at(path, hash).ok());
        let packs = packs.map(|it| Bundle { pack: it.pack.with_decode_limits(limits), ..it }).collect();
        Self { folder, packs, bases: MemoryCappedHashmap::new(BASES_BYTES).into() }
    }

    /// `None` for what only git can tell: it is absent, damaged, very large, or borrowed from another repository.
    pub fn find(&self, id: &oid) -> Option<Vec<u8>> {
        self.packed(id).or_else(|| self.loose(id))
    }

    fn packed(&self, id: &oid) -> Option<Vec<u8>> {
        thread_local!(static DECODER: RefCell<(Vec<u8>, gix_zlib::Inflate)> = RefCell::default());
        DECODER.with_borrow_mut(|(buffer, inflate)| {
            self.packs.iter().find_map(|pack| Some(pack.find(id, buffer, inflate, &mut &*self).ok()??.0.data.to_vec()))
        })
    }

    fn loose(&self, id: &oid) -> Option<Vec<u8>> {
        let (name, mut bytes) = (id.to_string(), Vec::new());
        let path = Some(self.folder.join(&name[..2]).join(&name[2..])).filter(|it| it.is_file())?;
        ZlibDecoder::new(File::open(path).ok()?).take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
        let (_, size, start) = gix_object::decode::loose_header(&bytes).ok()?;
        Some(bytes.split_off(start)).filter(|content| content.len() as u64 == size)
    }
}

impl DecodeEntry for &Objects {
    fn put(&mut self, pack: Id, offset: u64, data: &[u8], kind: Kind, packed_size: usize) {
        locked(&self.bases).put(pack, offset, data, kind, packed_size);
    }

    fn get(&mut self, pack: Id, offset: u64, out: &mut Vec<u8>) -> Option<(Kind, usize)> {
        locked(&self.bases).get(pack, offset, out)
    }
}
