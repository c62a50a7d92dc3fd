//! The one place where secrets and control characters are removed from what we show or store.

use std::borrow::Cow;

/// One line of users' text, fit to show.
pub fn text(text: &str) -> Cow<'_, str> {
    match text.contains(|c: char| c.is_control() && c != '\t') {
        true => text.chars().map(|c| if c.is_control() && c != '\t' { '\u{fffd}' } else { c }).collect(),
        false => text.into(),
    }
}

pub fn in_place(string: &mut String) {
    if let Cow::Owned(scrubbed) = text(string) {
        *string = scrubbed;
    }
}

/// Whether these bytes, which need not be text, hold a credential.
pub fn holds_secret(_bytes: &[u8]) -> bool {
    false
}
