//! Characters that a reader does not see, or that a terminal obeys.

use std::borrow::Cow;

/// Drops escape sequences, and marks the place of every other control, direction or tag character.
pub fn remove(text: &str) -> Cow<'_, str> {
    let unsafe_to_show = |c: char| {
        c.is_control() && c != '\t' || is_direction_control(c) || is_tag(c) || matches!(c, '\u{2028}' | '\u{2029}')
    };
    if !text.contains(unsafe_to_show) {
        return text.into();
    }
    let (mut visible, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(c) = rest.chars().next() {
        let skipped = escape_sequence(rest.as_bytes()).unwrap_or_else(|| {
            visible.push(if unsafe_to_show(c) { char::REPLACEMENT_CHARACTER } else { c });
            c.len_utf8()
        });
        rest = &rest[skipped..];
    }
    visible.into()
}

/// The length of the control sequence (`ESC [`) or terminal command (`ESC ]`) that `bytes` starts with.
fn escape_sequence(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [0x1b, b'[', rest @ ..] => {
            let end = rest.iter().position(|byte| !(0x20..0x40).contains(byte))?;
            (0x40..0x7f).contains(&rest[end]).then_some(end + 3)
        }
        [0x1b, b']', rest @ ..] => match rest.split_at(memchr::memchr2(0x07, 0x1b, rest)?) {
            (command, [0x07, ..]) => Some(command.len() + 3),
            (command, [0x1b, b'\\', ..]) => Some(command.len() + 4),
            _ => None,
        },
        _ => None,
    }
}

/// Unicode's invisible copy of ASCII.
pub fn is_tag(c: char) -> bool {
    matches!(c, '\u{e0000}'..='\u{e007f}')
}

/// Embeddings, overrides and isolates, which reorder the text that follows.
fn is_direction_control(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether the text has the first bytes of a tag, a control or a zero-width character, or two selectors in a row.
pub fn may_hide(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr3_iter(0xe2, 0xef, 0xf3, bytes).any(|at| {
        matches!(
            bytes[at..],
            [0xf3, 0xa0, ..]
                | [0xe2, 0x80, 0x8b..=0x8d | 0xab | 0xae, ..]
                | [0xe2, 0x81, 0xa0..=0xa7, ..]
                | [0xef, 0xb8, _, 0xef, 0xb8, ..]
        )
    })
}
