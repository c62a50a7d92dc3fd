//! A stream cut into blocks of whole lines.

use std::{
    io::{self, Read},
    ops::Range,
    sync::{Mutex, MutexGuard},
};

use crate::lock::locked;

/// Small enough to stay in the processor's cache while it is searched.
const BLOCK: usize = 128 << 10;
/// Only one thread at a time holds a line that is longer, so memory does not grow with the number of cores.
const LONG_LINE: usize = 4 << 20;
pub const MAX_LINE: usize = 128 << 20;

static TURN: Mutex<()> = Mutex::new(());

pub struct Blocks<R> {
    input: R,
    buffer: Vec<u8>,
    /// The bytes that were read and not yet given out.
    waiting: Range<usize>,
    turn: Option<MutexGuard<'static, ()>>,
}

impl<R: Read> Blocks<R> {
    pub fn new(input: R) -> Self {
        Self { input, buffer: vec![0; BLOCK], waiting: 0..0, turn: None }
    }

    /// The next lines, each with its ending. After `None`, `rest` holds a last line that has no ending.
    pub fn next_block(&mut self) -> io::Result<Option<&[u8]>> {
        self.buffer.copy_within(self.waiting.clone(), 0);
        let mut filled = self.waiting.len();
        if self.turn.is_some() {
            self.buffer = self.buffer[..filled + BLOCK.min(self.buffer.len() - filled)].to_vec();
            self.turn = None;
        }
        loop {
            self.waiting = 0..filled;
            if self.buffer.len() - filled < BLOCK / 4 {
                self.grow(filled)?;
            }
            let end = self.buffer.len().min(filled + BLOCK);
            let count = match self.input.read(&mut self.buffer[filled..end]) {
                Ok(0) => return Ok(None),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            if let Some(last) = memchr::memrchr(b'\n', &self.buffer[filled..filled + count]) {
                self.waiting = filled + last + 1..filled + count;
                return Ok(Some(&self.buffer[..self.waiting.start]));
            }
            filled += count;
        }
    }

    fn grow(&mut self, filled: usize) -> io::Result<()> {
        if filled > MAX_LINE {
            return Err(io::Error::other(format!("it has a line of more than {} MiB", MAX_LINE >> 20)));
        }
        if filled > LONG_LINE && self.turn.is_none() {
            self.turn = Some(locked(&TURN));
            // Pages that are never written cost nothing, and the line is never copied again.
            self.buffer.reserve_exact(MAX_LINE + 2 * BLOCK - self.buffer.len());
        }
        self.buffer.resize(filled + BLOCK, 0);
        Ok(())
    }

    pub fn rest(&self) -> &[u8] {
        &self.buffer[self.waiting.clone()]
    }
}

/// Each line of a block, with its ending.
pub fn split(mut block: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = memchr::memchr(b'\n', block).map_or(block.len(), |end| end + 1);
        block.split_off(..end).filter(|line| !line.is_empty())
    })
}

/// The line that holds byte `at`, with its ending.
pub fn around(block: &[u8], at: usize) -> Range<usize> {
    let start = memchr::memrchr(b'\n', &block[..at]).map_or(0, |end| end + 1);
    start..memchr::memchr(b'\n', &block[at..]).map_or(block.len(), |end| at + end + 1)
}

/// Numbers the lines of a block that a search skips through.
pub struct Numbers<'a> {
    block: &'a [u8],
    counted: usize,
    line: u64,
}

impl<'a> Numbers<'a> {
    pub fn new(block: &'a [u8], line: u64) -> Self {
        Self { block, counted: 0, line }
    }

    /// `at` never goes back.
    pub fn of(&mut self, at: usize) -> u64 {
        self.line += memchr::memchr_iter(b'\n', &self.block[self.counted..at]).count() as u64;
        self.counted = at;
        self.line
    }
}

/// A line without its ending, or the byte order mark of a file that starts with it.
pub fn bare(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}
