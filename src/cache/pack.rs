//! A file of many values, written once and never changed: the values, an index, then the index's length and checksum.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use memmap2::Mmap;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::Key;
use crate::{host, text};

pub const EXTENSION: &str = "pack";

#[derive(Serialize, Deserialize)]
pub struct Slot {
    pub key: Key,
    start: usize,
    pub length: usize,
    checksum: [u8; 8],
    #[serde(skip)]
    used: AtomicBool,
}

impl Slot {
    pub fn was_used(&self) -> bool {
        self.used.load(Ordering::Relaxed)
    }
}

pub struct Pack {
    pub path: PathBuf,
    pub slots: Vec<Slot>,
    bytes: Mmap,
}

impl Pack {
    /// `None` if it is damaged or gone.
    pub fn open(path: &Path) -> Option<Self> {
        // SAFETY: a pack gets its name only when it is complete, and from then on is only ever unlinked.
        let bytes = unsafe { Mmap::map(&File::open(path).ok()?) }.ok()?;
        let (rest, checksum) = bytes.split_last_chunk()?;
        let (rest, length) = rest.split_last_chunk()?;
        let index = &rest[rest.len().checked_sub(u64::from_le_bytes(*length) as usize)?..];
        let slots = (text::hash(index).to_le_bytes() == *checksum).then(|| postcard::from_bytes(index).ok())??;
        Some(Self { path: path.into(), slots, bytes })
    }

    /// `None` if it is damaged.
    pub fn value(&self, slot: &Slot) -> Option<&[u8]> {
        let value = self.bytes.get(slot.start..)?.get(..slot.length)?;
        slot.used.store(true, Ordering::Relaxed);
        (text::hash(value).to_le_bytes() == slot.checksum).then_some(value)
    }
}

/// Streams values to disk, so that a cold run does not hold them twice.
pub struct PackWriter {
    file: BufWriter<NamedTempFile>,
    slots: Vec<Slot>,
    written: usize,
}

impl PackWriter {
    pub fn create(folder: &Path) -> io::Result<Self> {
        host::create_private_dir(folder)?;
        Ok(Self {
            file: BufWriter::with_capacity(1 << 18, NamedTempFile::new_in(folder)?),
            slots: Vec::new(),
            written: 0,
        })
    }

    pub fn add(&mut self, key: Key, value: &[u8]) -> io::Result<()> {
        self.file.write_all(value)?;
        let checksum = text::hash(value).to_le_bytes();
        self.slots.push(Slot { key, start: self.written, length: value.len(), checksum, used: false.into() });
        self.written += value.len();
        Ok(())
    }

    /// The name sorts after those of older packs.
    pub fn finish(mut self, folder: &Path) -> io::Result<()> {
        let index = postcard::to_stdvec(&self.slots).map_err(io::Error::other)?;
        for part in [&index[..], &(index.len() as u64).to_le_bytes(), &text::hash(&index).to_le_bytes()] {
            self.file.write_all(part)?;
        }
        let name = format!("{:020}-{}.{EXTENSION}", jiff::Timestamp::now().as_nanosecond(), std::process::id());
        self.file.into_inner()?.persist(folder.join(name))?;
        Ok(())
    }
}
