//! Tells what a machine drew at random from what a person typed.

/// Whether the value reads as words or names: most of its letters stand in lower-case or upper-case runs.
pub fn is_wordy(value: &[u8]) -> bool {
    let is_hex = value.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-');
    let same_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    };
    let is_word = |run: &&[u8]| run.len() >= 3 && run.iter().any(|letter| b"aeiouyAEIOUY".contains(letter));
    let runs = || value.chunk_by(|a, b| same_word(a, b) && !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
    let in_words: usize = runs().filter(is_word).map(<[u8]>::len).sum();
    let alphanumeric = value.iter().filter(|byte| byte.is_ascii_alphanumeric()).count();
    !is_hex && in_words * 100 >= alphanumeric * 80
}

/// Whether it has a pattern that chance does not give: few characters, counting, or a repeated stretch.
pub fn is_patterned(value: &[u8]) -> bool {
    let value = value[..value.len().min(128)].to_ascii_lowercase();
    let distinct = value.iter().fold(0u128, |seen, byte| seen | 1 << (byte & 127)).count_ones() as usize;
    let letters: Vec<u8> = value.iter().copied().filter(u8::is_ascii_alphabetic).collect();
    let counts = |bytes: &[u8], length| bytes.chunk_by(|a, b| a.wrapping_add(1) == *b).any(|run| run.len() >= length);
    let repeats = || value.windows(7).enumerate().any(|(at, part)| value[at + 1..].windows(7).any(|it| it == part));
    distinct < (value.len() / 2).min(10) || counts(&value, 6) || counts(&letters, 6) || repeats()
}
