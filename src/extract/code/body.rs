//! A function reduced to what a copy of it would share.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    Language,
    scan::{self, Part},
};
use crate::{extract::mentions::IN_IDENTIFIER, text};

/// Nothing shorter is kept, whatever the thresholds say.
const FEWEST_TOKENS: usize = 16;

#[derive(Debug, Serialize, Deserialize)]
pub struct Body {
    /// Equal for bodies that differ only in layout, comments and the names of locals.
    pub exact: u64,
    /// A short hash of each token, with all locals alike.
    pub tokens: Vec<u16>,
}

impl Body {
    /// `source` is the text of the function's statements, and `locals` are its own name, its parameters and its
    /// variables, which a copy may spell differently. `None` if it is too small to be worth sharing.
    pub fn of(language: Language, source: &str, locals: &[&str]) -> Option<Self> {
        if source.len() < 2 * FEWEST_TOKENS {
            return None;
        }
        let mut reader = Reader {
            language,
            locals: locals.iter().map(|&name| (name.as_bytes(), 0)).collect(),
            numbered: 0,
            brackets: 0,
            previous: b' ',
            indent: None,
            body: Self { exact: 0, tokens: Vec::with_capacity(source.len() / 6) },
        };
        scan::split(language, source, |part, _, text| match part {
            Part::Code => reader.code(text.as_bytes()),
            Part::String => reader.string(text),
            Part::Comment | Part::Docstring => {}
        });
        reader.body.tokens.shrink_to_fit();
        Some(reader.body).filter(|body| body.tokens.len() >= FEWEST_TOKENS)
    }
}

struct Reader<'a> {
    language: Language,
    /// Each local's number in order of first use, from 1.
    locals: FxHashMap<&'a [u8], u64>,
    numbered: u64,
    brackets: u32,
    /// The last byte of the last token.
    previous: u8,
    /// Of the Python line that is starting.
    indent: Option<u64>,
    body: Body,
}

impl Reader<'_> {
    fn mix(&mut self, value: u64) {
        self.body.exact = (self.body.exact.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn push(&mut self, token: u64) {
        if let Some(indent) = self.indent.take() {
            self.mix(indent);
        }
        self.mix(token);
        self.body.tokens.push(token as u16);
    }

    fn number_of(&mut self, word: &[u8]) -> Option<u64> {
        let number = self.locals.get_mut(word)?;
        if *number == 0 {
            self.numbered += 1;
            *number = self.numbered;
        }
        Some(*number)
    }

    fn code(&mut self, mut rest: &[u8]) {
        while let [byte, ..] = *rest {
            let length = rest.iter().take_while(|&&byte| IN_IDENTIFIER[byte as usize]).count();
            let (token, after) = rest.split_at(length.max(1));
            rest = after;
            match byte {
                b'\n' if self.language == Language::Python && self.brackets == 0 => self.indent = Some(0),
                b' ' | b'\t' => self.indent = self.indent.map(|indent| indent + 1),
                b'\n' | b'\r' | b'\\' => {}
                // A formatter adds and drops these.
                b',' | b';' => self.previous = byte,
                _ if length > 0 => self.word(token, after),
                _ => {
                    self.brackets += u32::from(b"([{".contains(&byte));
                    self.brackets = self.brackets.saturating_sub(b")]}".contains(&byte).into());
                    self.previous = byte;
                    self.push(byte.into());
                }
            }
        }
    }

    fn word(&mut self, word: &[u8], after: &[u8]) {
        let is_key = b"({,".contains(&self.previous)
            && match self.language {
                Language::Python => after.starts_with(b"=") && !after.starts_with(b"=="),
                _ => after.starts_with(b":"),
            };
        let number = if is_key || self.previous == b'.' { None } else { self.number_of(word) };
        self.push(number.map_or_else(|| text::hash(word), |number| number << 16));
        self.previous = b'a';
    }

    /// Either quote is the same, and a local between braces is still a local.
    fn string(&mut self, literal: &str) {
        let mut token = 0u64;
        for (index, piece) in literal.trim_matches(['"', '\'']).split('{').enumerate() {
            let piece = piece.as_bytes();
            let name = piece.iter().take_while(|&&byte| index > 0 && IN_IDENTIFIER[byte as usize]).count();
            let number = self.number_of(&piece[..name]).inspect(|&number| self.mix(number));
            token = token.rotate_left(7) ^ text::hash(if number.is_some() { &piece[name..] } else { piece });
        }
        self.push(token);
        self.previous = b'"';
    }
}
