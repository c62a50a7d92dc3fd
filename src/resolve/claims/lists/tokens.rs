//! A passage's words, names and punctuation, in any script.

use std::ops::Range;

use crate::extract::page::{CLAIM_RULES, Piece, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Word,
    /// A code span, bold words or a link's text.
    Marked,
    /// A comma, a slash, "and": it stands between two entries.
    Joint,
    /// It ends a clause.
    Stop,
    Open,
    Close,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub class: Class,
    pub text: &'t str,
    pub start: u32,
    pub is_code: bool,
}

impl Token<'_> {
    pub fn range(&self) -> Range<u32> {
        self.start..self.start + self.text.len() as u32
    }

    pub fn is_name(&self) -> bool {
        matches!(self.class, Class::Word | Class::Marked)
    }
}

pub fn of_pieces<'t>(pieces: &[Piece], page: &'t str) -> Vec<Token<'t>> {
    let mut tokens = Vec::new();
    for piece in pieces {
        let (text, start, is_code) = (piece.text(page), piece.range.start, piece.style == Style::Code);
        let edge = |class| Token { class, text: "", start, is_code };
        match piece.style {
            Style::Struck => {}
            Style::Text => read(text, start, &mut tokens),
            // `a | b | c` is an enumeration of its own, and `f(a, b, c)` is not.
            _ if text.matches(['|', ',', '、']).count() > 1 && !text.contains('(') => {
                tokens.push(edge(Class::Open));
                read(text, start, &mut tokens);
                tokens.push(edge(Class::Close));
            }
            _ => {
                let name = text.trim_end_matches([':', '：']);
                tokens.push(Token { class: Class::Marked, text: name, start, is_code });
                tokens.extend((name != text).then(|| edge(Class::Stop)));
            }
        }
    }
    tokens
}

/// A letter of a script that has no spaces between its words.
fn is_unspaced(c: char) -> bool {
    c.is_alphabetic() && c >= '\u{2e80}'
}

pub fn read<'t>(text: &'t str, offset: u32, tokens: &mut Vec<Token<'t>>) {
    let is_conjunction = |word: &str| CLAIM_RULES.conjunctions.contains(word);
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let (rest, width) = (&text[at..], first.len_utf8());
        let run = |belongs: &dyn Fn(usize, char) -> bool| {
            rest.char_indices().find(|&(index, c)| index > 0 && !belongs(index, c)).map_or(rest.len(), |it| it.0)
        };
        let is_spaced = |c: char| c.is_alphanumeric() && !is_unspaced(c) || c == '_';
        let goes_on = rest[width..].starts_with(is_spaced);
        let (class, length) = match first {
            '…' => (Some(Class::Word), width),
            '.' if rest.starts_with("...") => (Some(Class::Word), 3),
            _ if is_unspaced(first) && is_conjunction(&rest[..width]) => (Some(Class::Joint), width),
            _ if is_unspaced(first) => {
                let length = run(&|index, c| is_unspaced(c) && !is_conjunction(&rest[index..index + c.len_utf8()]));
                (Some(Class::Word), length)
            }
            _ if is_spaced(first) || first == '.' && goes_on => {
                let length =
                    run(&|index, c| is_spaced(c) || ".-:'".contains(c) && rest[index + 1..].starts_with(is_spaced));
                (Some(if is_conjunction(&rest[..length]) { Class::Joint } else { Class::Word }), length)
            }
            ',' | '/' | '|' | '、' | '，' | '+' | '&' | '·' | '•' | '→' => (Some(Class::Joint), width),
            '(' | '[' | '{' | '（' | '【' => (Some(Class::Open), width),
            ')' | ']' | '}' | '）' | '】' => (Some(Class::Close), width),
            '-' if goes_on => (None, width),
            // It marks an optional field.
            '?' if rest[width..].starts_with(',') => (None, width),
            '.' | ':' | ';' | '!' | '?' | '=' | '-' | '–' | '—' | '。' | '：' | '；' | '#' => {
                (Some(Class::Stop), width)
            }
            _ => (None, width),
        };
        let token = |class| Token { class, text: &rest[..length], start: offset + at as u32, is_code: false };
        tokens.extend(class.map(token));
        at += length;
    }
}

/// The words in lower case, each with a space on both sides.
pub fn spaced(tokens: &[Token]) -> String {
    let words = tokens.iter().filter(|it| it.is_name());
    words.fold(String::from(" "), |all, word| all + &word.text.to_lowercase() + " ")
}
