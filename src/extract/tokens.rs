//! An estimate of a text's size in tokens. A real tokenizer takes longer to start than a small audit may, so this cuts
//! the text into the pieces that one would start from, and prices each piece.

/// What is counted. Each indexes its price in `PRICES`.
#[derive(Clone, Copy)]
enum Piece {
    /// After a space, where most words are one token.
    SpacedWord,
    /// After one mark, which often joins it: `.len`, `_id`, `/src`.
    MarkedWord,
    /// After a lower-case letter, at the start of a line, or after several marks.
    BareWord,
    /// Each letter past the usual length of a token, in a spaced word and in any other.
    SpacedLetter,
    BareLetter,
    /// Each capital after a word's first.
    Capital,
    /// Each consonant after three others, as in abbreviations and hashes.
    Cluster,
    ThreeDigits,
    Marks,
    /// Each change of mark within a run, after the first.
    MarkChange,
    Break,
    Indent,
    Han,
    HanRun,
    /// After a space, which often costs a token of its own.
    SpacedHan,
    /// One of `TRADITIONAL`.
    Traditional,
    /// Kana and Hangul.
    Syllable,
    AccentedLetter,
    /// Cyrillic, Greek, Arabic and other scripts, whose price is a guess.
    OtherLetter,
    WideMark,
    /// Arrows, box drawing and emoji.
    Symbol,
}

/// Fitted by least squares to `o200k_base` on documentation and source files in several languages.
const PRICES: [f64; 21] = [
    0.99, 1.17, 0.95, 0.03, 0.06, 0.09, 0.77, 1.02, 1.15, 0.26, 1.25, 0.74, 0.67, 0.11, 0.39, 1.8, 0.7, 0.92, 0.3,
    1.36, 1.3,
];

/// Frequent traditional characters, which stand for text that pairs up less.
const TRADITIONAL: &str = "們這個說為與會將時對開關應該後還進過發現設資訊檔碼務據執測試";

pub fn estimate(text: &str) -> u64 {
    count(text).iter().zip(PRICES).map(|(&count, price)| f64::from(count) * price).sum::<f64>().ceil() as u64
}

fn count(text: &str) -> [u32; PRICES.len()] {
    let mut counts = [0; PRICES.len()];
    let mut add = |piece: Piece, count: usize| counts[piece as usize] += count as u32;
    let bytes = text.as_bytes();
    let run = |from: usize, test: fn(&u8) -> bool| bytes[from..].iter().take_while(|byte| test(byte)).count();
    let (mut at, mut next_word, mut in_han) = (0, Piece::BareWord, false);
    while let Some(&byte) = bytes.get(at) {
        let word = std::mem::replace(&mut next_word, Piece::BareWord);
        let after_han = std::mem::take(&mut in_han);
        at += if byte.is_ascii_alphabetic() {
            let capitals = run(at, u8::is_ascii_uppercase);
            let length = capitals + run(at + capitals, u8::is_ascii_lowercase);
            add(word, 1);
            add(Piece::Capital, capitals.saturating_sub(1));
            add(Piece::Cluster, clusters(&bytes[at..at + length]));
            match word {
                Piece::SpacedWord => add(Piece::SpacedLetter, length.saturating_sub(7)),
                _ => add(Piece::BareLetter, length.saturating_sub(5)),
            }
            length
        } else if byte.is_ascii_digit() {
            let length = run(at, u8::is_ascii_digit);
            add(Piece::ThreeDigits, length.div_ceil(3) + usize::from(matches!(word, Piece::SpacedWord)));
            length
        } else if byte.is_ascii_whitespace() {
            let blank = &bytes[at..at + run(at, u8::is_ascii_whitespace)];
            let indent = blank.iter().rev().take_while(|&&byte| byte != b'\n').count();
            let joins_marks = text[..at].ends_with(|c: char| c.is_ascii_punctuation() || "。：；，）！？".contains(c));
            add(Piece::Break, usize::from(indent < blank.len() && !joins_marks));
            add(Piece::Indent, usize::from(indent > 1) + blank.len() / 64);
            if indent > 0 {
                next_word = Piece::SpacedWord;
            }
            blank.len()
        } else if byte.is_ascii() {
            let marks = &bytes[at..at + run(at, u8::is_ascii_punctuation).max(1)];
            let unspaced = marks.len() == 1 && !matches!(word, Piece::SpacedWord);
            if unspaced && bytes.get(at + 1).is_some_and(u8::is_ascii_alphabetic) {
                next_word = Piece::MarkedWord;
            } else {
                let changes = marks.windows(2).filter(|pair| pair[0] != pair[1]).count();
                add(Piece::Marks, 1 + marks.len() / 32);
                add(Piece::MarkChange, changes.saturating_sub(1));
            }
            marks.len()
        } else {
            let character = text[at..].chars().next().unwrap_or_default();
            match character {
                '\u{3400}'..='\u{9fff}' => {
                    add(Piece::Han, 1);
                    add(Piece::HanRun, usize::from(!after_han));
                    add(Piece::SpacedHan, usize::from(matches!(word, Piece::SpacedWord)));
                    add(Piece::Traditional, usize::from(TRADITIONAL.contains(character)));
                    in_han = true;
                }
                '\u{3040}'..='\u{30ff}' | '\u{ac00}'..='\u{d7af}' => add(Piece::Syllable, 1),
                '\u{2010}'..='\u{2027}' | '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ffef}' => add(Piece::WideMark, 1),
                '\u{c0}'..='\u{24f}' => add(Piece::AccentedLetter, 1),
                _ if character.is_alphabetic() => add(Piece::OtherLetter, 1),
                // A rule drawn with one character is a few tokens however long.
                _ if text[..at].ends_with(character) && at % 8 != 0 => {}
                _ => add(Piece::Symbol, 1),
            }
            character.len_utf8()
        };
    }
    counts
}

fn clusters(word: &[u8]) -> usize {
    const VOWELS: u32 = 1 << 1 | 1 << 5 | 1 << 9 | 1 << 15 | 1 << 21 | 1 << 25;
    let (mut run, mut clusters) = (0, 0);
    for letter in word {
        run = if VOWELS >> (letter & 31) & 1 == 1 { 0 } else { run + 1 };
        clusters += usize::from(run > 3);
    }
    clusters
}
