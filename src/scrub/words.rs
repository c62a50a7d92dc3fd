//! Finds any of a hundred short words, in any letter case. All that is cached is searched, and an automaton is both
//! slower to build and slower to run, as each of its steps waits for the one before.

use std::cmp::Reverse;

/// No word is shorter.
const HEAD: usize = 3;
const SLOT_BITS: u32 = 15;

pub struct Words<T> {
    /// By the slot of their head, then the longest first.
    words: Vec<(&'static str, T)>,
    /// One more than the index of the first word with this slot, or zero.
    firsts: Box<[u8; 1 << SLOT_BITS]>,
}

#[inline]
fn slot(head: &[u8]) -> usize {
    let folded = u32::from_le_bytes([head[0], head[1], head[2], 0]) | 0x0020_2020;
    (folded.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOT_BITS)) as usize
}

impl<T: Copy> Words<T> {
    pub fn new(words: impl Iterator<Item = (&'static str, T)>) -> Self {
        let mut words: Vec<_> = words.collect();
        words.sort_by_key(|(word, _)| (slot(word.as_bytes()), Reverse(word.len())));
        let mut firsts = Box::new([0; _]);
        for (index, (word, _)) in words.iter().enumerate().rev() {
            firsts[slot(word.as_bytes())] = u8::try_from(index + 1).expect("under 256 words");
        }
        Self { words, firsts }
    }

    /// The first word at or after `from`, with its offset.
    pub fn find(&self, bytes: &[u8], mut from: usize) -> Option<(usize, (&'static str, T))> {
        loop {
            from += bytes[from..].windows(HEAD).position(|head| self.firsts[slot(head)] != 0)?;
            if let Some(word) = self.starting(&bytes[from..]) {
                return Some((from, word));
            }
            from += 1;
        }
    }

    /// The longest word with which `bytes` start.
    pub fn starting(&self, bytes: &[u8]) -> Option<(&'static str, T)> {
        let wanted = slot(bytes.get(..HEAD)?);
        let first = usize::from(self.firsts[wanted]).checked_sub(1)?;
        let mut alike = self.words[first..].iter().copied().take_while(|(word, _)| slot(word.as_bytes()) == wanted);
        alike.find(|(word, _)| bytes.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes())))
    }
}

#[cfg(test)]
mod tests {
    use super::Words;

    #[test]
    fn the_leftmost_word_wins_and_then_the_longest() {
        let words = Words::new([("sk-", 1), ("sk-ant-", 2), ("key", 3), ("密码", 4)].into_iter());
        let text = "a SK-ant-x sk-an 密码 KEY".as_bytes();
        let found = std::iter::successors(words.find(text, 0), |(start, _)| words.find(text, start + 1));
        assert_eq!(found.map(|(start, (_, it))| (start, it)).collect::<Vec<_>>(), [(2, 2), (11, 1), (17, 4), (24, 3)]);
    }
}
