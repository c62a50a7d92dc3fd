//! Edits are offsets into decoded text. This maps them back to a file's own bytes, and leaves all the others alone.

use std::{collections::BTreeMap, ops::Range, sync::OnceLock};

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use rustc_hash::FxHashSet;

use crate::{scrub, text};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub new: String,
}

/// Edits of one text, of which no two overlap. Insertions at one place keep the order in which they came.
#[derive(Clone, Default)]
pub struct Edits {
    by_place: BTreeMap<(usize, usize, usize), Edit>,
    known: FxHashSet<Edit>,
}

impl Edits {
    pub fn clashes_with(&self, edit: &Edit) -> bool {
        let nearest = self.by_place.range(..(edit.range.end, 0, 0)).next_back();
        !self.known.contains(edit) && nearest.is_some_and(|(_, it)| it.range.end > edit.range.start)
    }

    /// Takes an edit that does not clash. One that is here already is not made twice.
    pub fn add(&mut self, edit: &Edit) {
        if self.known.insert(edit.clone()) {
            self.by_place.insert((edit.range.start, edit.range.end, self.known.len()), edit.clone());
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Edit> {
        self.by_place.values()
    }
}

/// A file as it was when the plan was made.
pub struct Document {
    bytes: Vec<u8>,
    pub text: String,
    /// The offset of each line, and then the length of the text.
    pub line_bounds: Vec<usize>,
    encoding: &'static Encoding,
    mark_len: usize,
    /// False for a legacy encoding, or a damaged file.
    is_valid: bool,
    secrets: OnceLock<scrub::Spans>,
}

impl Document {
    pub fn new(bytes: Vec<u8>) -> Self {
        let (encoding, mark_len) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
        let (text, had_errors) = encoding.decode_without_bom_handling(&bytes[mark_len..]);
        let ends = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        });
        let line_bounds = std::iter::once(0).chain(ends).collect();
        Self {
            text: text.into_owned(),
            line_bounds,
            encoding,
            mark_len,
            is_valid: !had_errors,
            secrets: OnceLock::new(),
            bytes,
        }
    }

    /// It is searched once, however many fixes are previewed.
    pub fn secrets(&self) -> scrub::Source<'_> {
        scrub::Source::with_spans(&self.text, self.secrets.get_or_init(|| scrub::Spans::of(&self.text)))
    }

    /// Holds a proposed edit against the text, and gives its new lines the file's own ending.
    pub fn edit(&self, range: &Range<usize>, old: &str, new: &str) -> Result<Edit> {
        ensure!(self.text.get(range.clone()) == Some(old), "it changed during the audit");
        let is_safe = self.is_valid || !old.contains(char::REPLACEMENT_CHARACTER) && new.is_ascii();
        ensure!(is_safe, "it is not valid Unicode, and this edit would mix encodings");
        let is_crlf = self.line_bounds.get(1).is_some_and(|&end| self.text[..end].ends_with("\r\n"));
        let has_bare_ending = old.matches('\n').count() > old.matches("\r\n").count();
        let new =
            if is_crlf && !has_bare_ending { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new.into() };
        Ok(Edit { range: range.clone(), new })
    }

    /// A part of the text with these edits, which lie inside it, made.
    pub fn edited<'a>(&self, part: Range<usize>, edits: impl IntoIterator<Item = &'a Edit>) -> String {
        let (mut text, mut from) = (String::new(), part.start);
        for edit in edits {
            text.extend([&self.text[from..edit.range.start], &edit.new]);
            from = edit.range.end;
        }
        text + &self.text[from..part.end]
    }

    /// The file's bytes with these edits made.
    pub fn render(&self, edits: &Edits) -> Result<Vec<u8>> {
        let mut bytes = self.bytes[..self.mark_len].to_vec();
        let (mut rest, mut from) = (&self.bytes[self.mark_len..], 0);
        for edit in edits.iter() {
            let (kept, after) = rest.split_at(self.width(&self.text[from..edit.range.start], rest));
            bytes.extend(kept);
            self.encode(&edit.new, &mut bytes);
            rest = &after[self.width(&self.text[edit.range.clone()], after)..];
            from = edit.range.end;
        }
        bytes.extend(rest);
        let intended = self.edited(0..self.text.len(), edits.iter());
        ensure!(text::decode(&bytes) == intended, "its encoding cannot hold this edit");
        Ok(bytes)
    }

    /// How many bytes at the start of `raw` decode to `text`.
    fn width(&self, text: &str, raw: &[u8]) -> usize {
        if self.encoding != UTF_8 {
            return (text.encode_utf16().count() * 2).min(raw.len());
        }
        if self.is_valid {
            return text.len();
        }
        text.chars().fold(0, |width, c| {
            let next = &raw[width..raw.len().min(width + 4)];
            let broken = next.utf8_chunks().next().filter(|chunk| chunk.valid().is_empty());
            width + broken.map_or(c.len_utf8(), |chunk| chunk.invalid().len())
        })
    }

    fn encode(&self, text: &str, bytes: &mut Vec<u8>) {
        match self.encoding {
            it if it == UTF_8 => bytes.extend(text.as_bytes()),
            it if it == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            _ => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn replaced(bytes: &[u8], old: &str, new: &str) -> Result<Vec<u8>> {
        let document = Document::new(bytes.into());
        let mut edits = Edits::default();
        for (start, _) in document.text.match_indices(old) {
            edits.add(&document.edit(&(start..start + old.len()), old, new)?);
        }
        document.render(&edits)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn bytes_that_are_not_utf8_survive(parts in prop::collection::vec(prop::collection::vec(0x70..0xfe_u8, 0..9), 1..6)) {
            prop_assert_eq!(replaced(&parts.join(&b"OLD"[..]), "OLD", "NEWER").unwrap(), parts.join(&b"NEWER"[..]));
        }

        #[test]
        fn utf16_survives_with_lone_surrogates(parts in prop::collection::vec(prop::collection::vec(0xd7f0..0xe010_u16, 0..5), 1..5)) {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let file = |word: &str| -> Vec<u8> {
                    let units = parts.join(&word.encode_utf16().collect::<Vec<_>>()[..]);
                    std::iter::once(0xfeff).chain(units).flat_map(order).collect()
                };
                prop_assert_eq!(replaced(&file("OLD"), "OLD", "NEWER").unwrap(), file("NEWER"));
            }
        }
    }

    #[test]
    fn new_lines_take_the_files_ending() {
        assert_eq!(replaced(b"\xef\xbb\xbfa\r\nb", "b", "b\nc").unwrap(), b"\xef\xbb\xbfa\r\nb\r\nc");
    }

    #[test]
    fn encodings_are_never_mixed() {
        assert!(replaced(b"caf\xe9 a.md", "a.md", "\u{e9}.md").is_err());
    }

    #[test]
    fn repeats_merge_and_overlaps_clash() {
        let edit = |range, new: &str| Edit { range, new: new.into() };
        let mut edits = Edits::default();
        for edit in [edit(2..4, "X"), edit(4..4, "2"), edit(2..4, "X"), edit(4..4, "1"), edit(2..2, "0")] {
            assert!(!edits.clashes_with(&edit));
            edits.add(&edit);
        }
        assert_eq!(Document::new(b"abcdef".into()).render(&edits).unwrap(), b"ab0X21ef");
        assert!(
            [edit(2..4, "Y"), edit(3..3, "Y"), edit(0..3, ""), edit(3..6, "")].iter().all(|it| edits.clashes_with(it))
        );
    }
}
