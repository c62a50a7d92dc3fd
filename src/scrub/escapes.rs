//! Reads a text as its reader does, so that an escape or a full-width sign hides no credential.

use std::borrow::Cow;

use itertools::Itertools;
use memchr::{memchr2_iter, memchr3_iter};

/// Each spelling with what it stands for, which is never longer.
const SPELLINGS: [(&str, &str); 26] = [
    ("%3D", "="),
    ("%3d", "="),
    ("%3A", ":"),
    ("%3a", ":"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&amp;", "&"),
    ("&#95;", "_"),
    ("&#45;", "-"),
    ("&#61;", "="),
    ("&nbsp;", " "),
    ("：", ": "),
    ("＝", "="),
    ("（", "("),
    ("）", ")"),
    ("｜", "|"),
    ("“", "\""),
    ("”", "\""),
    ("‘", "'"),
    ("’", "'"),
    ("「", "\""),
    ("」", "\""),
    ("\u{3000}", " "),
    ("\u{a0}", " "),
    ("\u{200b}", ""),
    ("\u{200d}", ""),
];

pub struct Unescaped<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// From each of these offsets on, the original's is greater by so much.
    shifts: Vec<(usize, usize)>,
}

impl<'a> Unescaped<'a> {
    pub fn new(original: &'a [u8]) -> Self {
        let (mut bytes, mut shifts, mut copied) = (Vec::new(), Vec::new(), 0);
        let leads = memchr2_iter(0xc2, 0xe2, original).chain(memchr2_iter(0xe3, 0xef, original));
        // Merging would ask a search that has ended again at each step, and it would read the rest of the text each time.
        for at in memchr3_iter(b'\\', b'%', b'&', original).chain(leads).sorted() {
            let Some((length, meaning)) = spelling(&original[at..]).filter(|_| at >= copied) else { continue };
            bytes.extend_from_slice(&original[copied..at]);
            bytes.extend_from_slice(meaning);
            copied = at + length;
            shifts.push((bytes.len(), copied - bytes.len()));
        }
        if shifts.is_empty() {
            return Self { bytes: original.into(), shifts };
        }
        bytes.extend_from_slice(&original[copied..]);
        Self { bytes: bytes.into(), shifts }
    }

    pub fn original(&self, offset: usize) -> usize {
        let passed = &self.shifts[..self.shifts.partition_point(|(from, _)| *from <= offset)];
        offset + passed.last().map_or(0, |(_, shift)| *shift)
    }
}

fn spelling(text: &[u8]) -> Option<(usize, &[u8])> {
    match text {
        [b'\\', sign, ..] => b"_-.+#!=/~:@".contains(sign).then(|| (2, &text[1..2])),
        _ => SPELLINGS
            .iter()
            .find(|(it, _)| text.first_chunk::<2>() == it.as_bytes().first_chunk() && text.starts_with(it.as_bytes()))
            .map(|(it, meaning)| (it.len(), meaning.as_bytes())),
    }
}
