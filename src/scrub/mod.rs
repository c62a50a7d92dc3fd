//! The one place where secrets and control characters are removed from what we show or store.

mod ambiguous;
mod assigned;
mod bare;
mod commands;
mod escapes;
pub mod invisible;
mod names;
mod randomness;
pub mod secrets;
mod source;
mod tables;
mod values;
mod words;

use std::{borrow::Cow, ops::Range};

pub use self::{
    source::{Mask, Source, Spans},
    values::is_identifier,
};

const REDACTED: &str = "[redacted]";

/// One line of users' text, fit to show. A word that could be a credential is masked, unless it is plainly none.
pub fn text(text: &str) -> Cow<'_, str> {
    // Controls go first: a colour code in the middle of a key would hide it.
    let visible = invisible::remove(text);
    redact(&visible, secrets::find_all(visible.as_bytes()).map(|secret| secret.hidden)).map_or(visible, Cow::Owned)
}

/// The same for a user's own words, in which a bare id or a word that is spelt like a password is masked too.
pub fn quote(line: &str) -> Cow<'_, str> {
    let shown = text(line);
    redact(&shown, secrets::find_ambiguous(shown.as_bytes()).map(|secret| secret.hidden)).map_or(shown, Cow::Owned)
}

/// The text without these parts, which are in order, or `None` if there are none.
fn redact(text: &str, parts: impl Iterator<Item = Range<usize>>) -> Option<String> {
    let (mut redacted, mut copied) = (String::new(), 0);
    for part in parts {
        redacted.extend([&text[copied..text.floor_char_boundary(part.start).max(copied)], REDACTED]);
        copied = text.ceil_char_boundary(part.end);
    }
    (copied > 0).then(|| redacted + &text[copied..])
}

pub fn in_place(string: &mut String) {
    if let Cow::Owned(scrubbed) = text(string) {
        *string = scrubbed;
    }
}

/// Whether these bytes, which need not be text, hold a credential.
pub fn holds_secret(bytes: &[u8]) -> bool {
    secrets::find(bytes).next().is_some()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::{secrets::Certainty, *};

    /// Letters and digits that look drawn at random.
    fn noise(length: usize) -> String {
        let alphabet: Vec<char> = ('a'..='z').chain('A'..='Z').chain('0'..='9').collect();
        (0..length).map(|index| alphabet[crate::text::hash(index.to_string()) as usize % alphabet.len()]).collect()
    }

    fn certainty(line: &str) -> Option<Certainty> {
        secrets::find(line.as_bytes()).map(|secret| secret.certainty).max()
    }

    #[test]
    fn credentials_are_redacted_and_graded() {
        use Certainty::*;
        for (line, length, shown, grade) in [
            ("use ghp_@ here", 36, "use ghp_[redacted] here", Sure),
            ("密钥是sk-ant-api03-@。", 93, "密钥是sk-ant-[redacted]。", Sure),
            (r#""apiKey": "@","#, 32, r#""apiKey": "[redacted]","#, Likely),
            (r#"{\"api_key\":\"@\"}"#, 32, r#"{\"api_key\":\"[redacted]\"}"#, Likely),
            (r#"["--access-token", "@"]"#, 32, r#"["--access-token", "[redacted]"]"#, Likely),
            ("Authorization: Bearer @", 40, "Authorization: Bearer [redacted]", Likely),
            ("https://a.io/v1?key=@&x=1", 30, "https://a.io/v1?key=[redacted]&x=1", Likely),
            ("**密码**：`@`", 20, "**密码**：`[redacted]`", Likely),
            ("postgres://app:@@db.acme.io/x", 20, "postgres://app:[redacted]@db.acme.io/x", Sure),
            ("DB_PASSWORD=hunter42", 0, "DB_PASSWORD=[redacted]", Possible),
            ("SECRET_KEY_BASE=@", 64, "SECRET_KEY_BASE=[redacted]", Likely),
        ] {
            let line = line.replacen('@', &noise(length), 1);
            assert_eq!(certainty(&line), Some(grade), "{line}");
            assert_eq!(text(&line), shown);
            assert_eq!(text(&text(&line)), text(&line));
            assert!(holds_secret(&postcard::to_stdvec(&(7, &line, "next")).unwrap()), "{line}");
        }
    }

    #[test]
    fn a_key_is_found_after_any_length_byte() {
        let key = format!("ghp_{}", noise(36));
        assert!(holds_secret(format!("\0a{key}\x04next").as_bytes()));
        assert!(holds_secret(format!("\0({key}0123456789").as_bytes()));
    }

    #[test]
    fn ordinary_text_is_left_alone() {
        for line in [
            "tokens=100202/100000 maxInputTokens: 120000",
            "token = get_token(user1)",
            "password: ${DB_PASSWORD}",
            "api_key=os.environ['KEY1']",
            "OPENAI_API_KEY=your-api-key-here",
            "the task-runner-for-continuous-integration-builds job",
            "sk-learn-compatible-estimators-and-pipelines",
            "the key was removed in 3f786850e387550fdab836ed7e6dc881de23001b",
            "token: CancellationToken",
            "secret_key = settings.SECRET_KEY_V2",
            "https://example.com:8080/a@b",
            "src/components/Dashboard/Widgets/ChartLegend/ChartLegendItem2Row",
            "👨‍👩‍👧 שלום\tend",
        ] {
            assert_eq!(text(line), line);
        }
    }

    #[test]
    fn stand_ins_are_never_reported() {
        for line in [
            format!("ghp_{}", "x".repeat(36)),
            ["AKIA", "IOSFODNN7", "EXAMPLE"].concat(),
            ["sk-", "1234567890abcdef", "1234567890abcdef"].concat(),
            ["ghp_", &"a1B2c3".repeat(6)].concat(),
            ["ghp_", "a1B2c3D4e5F6g7H8i9", "J0k1L2m3N4o5P6q7R8"].concat(),
            "postgres://postgres:postgres@localhost/app".into(),
        ] {
            assert!(certainty(&line) <= Some(Certainty::Possible), "{line}");
        }
    }

    #[test]
    fn controls_cannot_reach_a_terminal_or_hide_a_key() {
        assert_eq!(text("a\x1b[31mb\x1b]0;title\x07c\r\u{9b}\u{202e}\u{e0041}"), "abc\u{fffd}\u{fffd}\u{fffd}\u{fffd}");
        assert_eq!(text(&format!("ghp_\x1b[1m{}", noise(36))), "ghp_[redacted]");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_comes_out_without_controls(line in "(token|pass|密码|sk-|://|Bearer |mysql -p| -u |Cookie|[=:：@\"\x1b\\[ |\\\\_\n(-]|[a-zA-Z0-9]{9}|.){0,30}") {
            prop_assert!(!text(&line).contains(|c: char| c.is_control() && c != '\t'));
        }
    }
}
