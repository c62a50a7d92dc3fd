//! Words that could be credentials by their look alone, with no prefix or name to tell.

use std::ops::Range;

use super::{
    names::{self, Class, is_name_byte, is_one_of},
    randomness::{is_drawn, is_hex, oddness},
    secrets::{RULES, Secret, holds_any, run},
    values::{self, Binding},
};

const SHORTEST_WORD: usize = 10;
const COMMIT_ID_LENGTH: usize = 40;

pub fn find(bytes: &[u8], found: &mut Vec<Secret>) {
    let in_word =
        |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'' | b'`' | b'|' | b',' | b'\\' | b'<' | b'>');
    for word in long_runs(bytes, 0..bytes.len(), SHORTEST_WORD, in_word) {
        let text = &bytes[word.clone()];
        let url = memchr::memchr(b':', text).filter(|_| holds_any(text, &["://"]));
        if url.is_none() {
            found.extend(account(bytes, &word).or_else(|| generated_password(bytes, &word)));
        }
        let in_token = |byte: u8| is_name_byte(byte) || matches!(byte, b'+' | b'/' | b'.' | b'~');
        for token in long_runs(bytes, word, 16, in_token) {
            // Each segment of an address stands alone, while a slash elsewhere may be one of base64's.
            let is_address = url.is_some() && bytes[token.start] == b'/' && !bytes[..token.start].ends_with(b"=");
            let pieces = runs(bytes, token, |byte| !is_address || byte != b'/');
            found.extend(pieces.filter_map(|piece| random_token(bytes, piece)));
        }
    }
}

pub fn runs(bytes: &[u8], within: Range<usize>, holds: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    long_runs(bytes, within, 1, holds)
}

/// The runs of `least` bytes or more. It reads each stretch from its end, so most bytes of short runs are never read.
fn long_runs(
    bytes: &[u8],
    mut within: Range<usize>,
    least: usize,
    holds: impl Fn(u8) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        while let Some(gap) = bytes[within.clone()].get(..least)?.iter().rposition(|&byte| !holds(byte)) {
            within.start += gap + 1;
        }
        let next = within.start..run(bytes, within.start + least, within.len() - least, &holds).end;
        within.start = next.end;
        Some(next)
    })
}

fn random_token(bytes: &[u8], token: Range<usize>) -> Option<Secret> {
    let text = &bytes[token.clone()];
    let text = text.strip_suffix(b".").unwrap_or(text);
    let is_long_number = |part: &[u8]| {
        let digits = part.strip_prefix(b"0x").unwrap_or(part);
        digits.len() >= 20 && digits.len() != COMMIT_ID_LENGTH && is_hex(digits)
    };
    let has_number = || !text.contains(&b'/') && text.split(|byte| !byte.is_ascii_alphanumeric()).any(is_long_number);
    let is_random =
        (is_drawn(text) || has_number()) && !values::has_extension(text) && !follows_digest_word(bytes, &token);
    let end = run(bytes, token.start + text.len(), 2, |byte| byte == b'=').end;
    let is_padding = !bytes.get(end).is_some_and(u8::is_ascii_alphanumeric);
    is_random
        .then(|| Secret::possible("credential", token.start..if is_padding { end } else { token.start + text.len() }))
}

pub fn follows_digest_word(bytes: &[u8], token: &Range<usize>) -> bool {
    let before = names::words(&bytes[token.start.saturating_sub(16)..token.start]).filter(|it| !it.is_empty()).last();
    let label = bytes[token.clone()].split(|&byte| byte == b'-').next().and_then(|first| names::words(first).next());
    before.into_iter().chain(label).any(|word| word.len() > 2 && is_one_of(word, &RULES.digest_words))
}

/// `user:password@host`, without a scheme.
fn account(bytes: &[u8], word: &Range<usize>) -> Option<Secret> {
    let at = word.start + memchr::memrchr(b'@', &bytes[word.clone()])?;
    let colon = word.start + memchr::memchr(b':', &bytes[word.start..at])?;
    let user = names::words(&bytes[word.start..colon]).last()?;
    let host = &bytes[run(bytes, at + 1, 64, |byte| is_name_byte(byte) || byte == b'.')];
    let is_server = matches!(bytes[at + 1 + host.len()..], [b'(', ..] | [b':', b'0'..=b'9', ..]);
    let binding = if is_server { Binding::Literal } else { Binding::Loose };
    let is_package =
        || values::is_harmless(host) && !values::has_extension(host) || host.iter().all(u8::is_ascii_digit);
    let is_account = !is_one_of(user, &RULES.terms) && (is_server || !is_package());
    (is_account && values::could_be_credential(&bytes[colon + 1..at], Class::Password, binding))
        .then(|| Secret::possible("password", colon + 1..at))
}

/// Letters of both cases, digits and signs, in no order that code or prose has.
fn generated_password(bytes: &[u8], word: &Range<usize>) -> Option<Secret> {
    let is_sign = |byte: &u8| matches!(byte, b'!' | b'@' | b'#' | b'$' | b'%' | b'^' | b'&' | b'*');
    bytes[word.clone()].iter().find(|byte| is_sign(byte))?;
    let start =
        bytes[word.clone()].iter().rposition(|byte| b"=:".contains(byte)).map_or(word.start, |at| word.start + at + 1);
    let start = run(bytes, start, word.end - start, |byte| b"(*".contains(&byte)).end;
    let value = values::unquoted(&bytes[..word.end], start);
    let text = &bytes[value.clone()];
    let is_generated = (SHORTEST_WORD..=64).contains(&text.len())
        && text[1..text.len() - 1].iter().any(is_sign)
        && [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit]
            .iter()
            .all(|kind| text.iter().any(kind))
        && !text.iter().any(|byte| b"/.{[".contains(byte))
        && text.split(|byte| !byte.is_ascii_alphanumeric()).map(oddness).sum::<i32>() >= 6;
    is_generated.then(|| Secret::possible("password", value))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_run_is_found_whole_at_any_offset() {
        for (before, length) in (0..12).flat_map(|before| (0..12).map(move |length| (before, length))) {
            let text = format!("{} {} abcde abc", &"ab abcd a ab"[..before], "x".repeat(length));
            let found = super::long_runs(text.as_bytes(), 0..text.len(), 5, |byte| byte != b' ');
            assert!(found.map(|it| &text[it]).eq(text.split(' ').filter(|it| it.len() >= 5)), "{text}");
        }
    }
}
