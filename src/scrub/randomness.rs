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

/// Hexadecimal digits with a letter among them, as of a digest or a UUID.
pub fn is_hex(value: &[u8]) -> bool {
    value.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-')
        && value.iter().any(u8::is_ascii_digit)
        && value.iter().any(u8::is_ascii_alphabetic)
}

/// For each letter, those that often follow it in English, in pinyin and in the names of code.
const FOLLOWERS: [&[u8]; 26] = [
    b"bcdfgiklmnoprstuvwxy",
    b"aeijlorsuy",
    b"acehiklorstuy",
    b"abdegilorsuy",
    b"abcdefgilmnpqrstvwxy",
    b"aefilortuy",
    b"aeghilnorsu",
    b"aeiortu",
    b"abcdefglmnoprstvxz",
    b"aeiosu",
    b"aeins",
    b"adefilostuy",
    b"abeilmopsu",
    b"acdefgiklnopstuvy",
    b"abcdfgiklmnoprstuvwx",
    b"adehiloprstuy",
    b"ilu",
    b"acdegiklmnorstuvy",
    b"acehiklmopqstuwy",
    b"acehilmoprstuy",
    b"abcdefgilmnprst",
    b"aeio",
    b"aehinors",
    b"aceipt",
    b"aeilmnopst",
    b"aehio",
];

/// The same, with a bit for each letter.
const FOLLOWER_BITS: [u32; 26] = {
    let (mut bits, mut first, mut at) = ([0; 26], 0, 0);
    while first < bits.len() {
        bits[first] |= 1 << (FOLLOWERS[first][at] - b'a');
        (first, at) = if at + 1 < FOLLOWERS[first].len() { (first, at + 1) } else { (first + 1, 0) };
    }
    bits
};

/// How much the character at `at` speaks for chance, or against it, after the one before.
fn surprise(part: &[u8], at: usize) -> i32 {
    let (before, byte) = (part[at - 1], part[at]);
    let letter = |byte: u8| byte.to_ascii_lowercase() - b'a';
    match (before.is_ascii_digit(), byte.is_ascii_digit()) {
        (true, true) => 0,
        (true, false) | (false, true) => 2,
        _ if before.is_ascii_lowercase() && byte.is_ascii_uppercase() => {
            if part.get(at + 1).is_some_and(u8::is_ascii_lowercase) { 1 } else { 3 }
        }
        _ if FOLLOWER_BITS[usize::from(letter(before))] >> letter(byte) & 1 == 1 => -1,
        _ if before == byte => 0,
        _ => 2,
    }
}

/// Above zero for a run of letters and digits that chance explains better than typing does.
pub fn oddness(part: &[u8]) -> i32 {
    (1..part.len()).map(|at| surprise(part, at)).sum()
}

/// Whether it was drawn at random. Among words, as in a path, one part must be so by itself.
pub fn is_drawn(value: &[u8]) -> bool {
    let parts = || value.split(|byte| !byte.is_ascii_alphanumeric());
    let is_mostly_odd = || parts().map(|part| oddness(part) - 1).sum::<i32>() >= value.len() as i32 / 4;
    has_random_stretch(value) && (is_mostly_odd() || parts().any(has_random_stretch))
}

/// Hexadecimal parts count for nothing here, as ids look the same.
fn has_random_stretch(value: &[u8]) -> bool {
    const STRETCH: usize = 15;
    const SEPARATOR: i32 = -2;
    const ENOUGH: i32 = 12;
    if value.len() <= STRETCH {
        return false;
    }
    let scores = value.split(|byte| !byte.is_ascii_alphanumeric()).flat_map(|part| {
        let counts = !part.strip_prefix(b"0x").unwrap_or(part).iter().all(u8::is_ascii_hexdigit);
        let score = move |at| if counts && at > 0 { surprise(part, at) } else { 0 };
        (0..part.len()).map(score).chain([SEPARATOR])
    });
    // The sums up to each of the last characters, and the lowest of those that are a whole stretch behind.
    let (mut sums, mut sum, mut lowest) = ([0; STRETCH], 0, 0);
    scores.take(value.len()).enumerate().any(|(at, score)| {
        sum += score;
        lowest = lowest.min(std::mem::replace(&mut sums[at % STRETCH], sum));
        at >= STRETCH && sum - lowest >= ENOUGH
    })
}
