//! Finds credentials in one pass: a search for the few words that can start one, then a look at what follows each.

use std::{ops::Range, sync::LazyLock};

use serde::Deserialize;

use super::{
    randomness::{is_patterned, is_wordy},
    words::Words,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Worth redacting, and no more.
    Possible,
    /// A random value where a credential goes.
    Likely,
    /// A random value in a form that only credentials have.
    Sure,
}

#[derive(Debug)]
pub struct Secret {
    pub kind: &'static str,
    pub certainty: Certainty,
    /// Where it starts, with its issuer's prefix.
    pub start: usize,
    /// The part that must not be shown.
    pub hidden: Range<usize>,
}

#[derive(Deserialize)]
pub struct SecretRules {
    tokens: Vec<Token>,
    names: Vec<String>,
    key_kinds: Vec<String>,
    public_names: Vec<String>,
    public_prefixes: Vec<String>,
    placeholders: Vec<String>,
    harmless_hosts: Vec<String>,
    pub teaching_words: Vec<String>,
    pub base_url_words: Vec<String>,
}

pub static RULES: LazyLock<SecretRules> = LazyLock::new(|| load_rules!("secrets"));

#[derive(Deserialize)]
struct Token {
    name: String,
    prefixes: Vec<String>,
    alphabet: Alphabet,
    length: (usize, usize),
    #[serde(default)]
    unsure: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Alphabet {
    Upper,
    Hex,
    Alnum,
    Url,
    Dotted,
}

impl Alphabet {
    fn holds(self, byte: u8) -> bool {
        match self {
            Self::Upper => byte.is_ascii_uppercase() || byte.is_ascii_digit(),
            Self::Hex => byte.is_ascii_hexdigit(),
            Self::Alnum => byte.is_ascii_alphanumeric(),
            Self::Url => byte.is_ascii_alphanumeric() || b"-_".contains(&byte),
            Self::Dotted => byte.is_ascii_alphanumeric() || b"-_./".contains(&byte),
        }
    }
}

#[derive(Clone, Copy)]
enum Lead {
    Token(&'static Token),
    Name,
    Scheme,
    Url,
    PrivateKey,
}

static LEADS: LazyLock<Words<Lead>> = LazyLock::new(|| {
    let tokens = RULES.tokens.iter().flat_map(|it| it.prefixes.iter().map(move |word| (&**word, Lead::Token(it))));
    let names = RULES.names.iter().map(|name| (&**name, Lead::Name));
    let fixed = [("bearer ", Lead::Scheme), ("://", Lead::Url), ("private key-----", Lead::PrivateKey)];
    Words::new(tokens.chain(names).chain(fixed))
});

/// A value is judged by its start, which keeps the search linear.
const JUDGED_BYTES: usize = 128;

/// The credentials in `bytes`, in order and apart.
pub fn find(bytes: &[u8]) -> impl Iterator<Item = Secret> {
    let mut line = key_body_line(bytes);
    let mut from = if line.is_some() { bytes.len() } else { 0 };
    std::iter::from_fn(move || {
        while let Some((start, found)) = LEADS.find(bytes, from) {
            let lead = start..start + found.0.len();
            let secret = match found {
                (prefix, Lead::Token(_)) if &bytes[lead.clone()] != prefix.as_bytes() => None,
                (_, Lead::Token(token)) => prefixed(bytes, &lead, token),
                (_, Lead::Name) => assigned(bytes, &lead),
                (_, Lead::Scheme) => value_at(bytes, lead.end, "bearer token", 16),
                (_, Lead::Url) => in_url(bytes, lead.end),
                (_, Lead::PrivateKey) => private_key(bytes, &lead),
            };
            from = secret.as_ref().map_or(lead.start + 1, |secret| secret.hidden.end);
            if secret.is_some() {
                return secret;
            }
        }
        line.take()
    })
}

fn run(bytes: &[u8], start: usize, limit: usize, holds: impl Fn(u8) -> bool) -> Range<usize> {
    start..start + bytes[start..].iter().take(limit).take_while(|&&byte| holds(byte)).count()
}

/// A value to its end, without the full stop of its sentence.
fn whole(bytes: &[u8], start: usize, holds: impl Fn(u8) -> bool) -> Range<usize> {
    let value = run(bytes, start, usize::MAX, holds);
    start..value.end - usize::from(bytes[value].ends_with(b"."))
}

fn holds_any(bytes: &[u8], words: &[String]) -> bool {
    let holds = |word: &[u8]| bytes.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word));
    words.iter().any(|word| holds(word.as_bytes()))
}

fn is_stand_in(value: &[u8]) -> bool {
    holds_any(value, &RULES.placeholders) || is_patterned(value)
}

/// Whether a word is long and random enough to be a key, wherever it stands.
pub fn looks_drawn(word: &str) -> bool {
    let word = word.as_bytes();
    let longest_part = word.split(|byte| !byte.is_ascii_alphanumeric()).map(<[u8]>::len).max().unwrap_or(0);
    let is_mixed = word.iter().any(u8::is_ascii_digit) && word.iter().any(u8::is_ascii_alphabetic);
    word.len() >= 20 && longest_part >= 12 && is_mixed && !word.contains(&b'%') && !is_wordy(word)
}

fn prefixed(bytes: &[u8], lead: &Range<usize>, token: &'static Token) -> Option<Secret> {
    let before = |back: usize| lead.start.checked_sub(back).map_or(b' ', |at| bytes[at]);
    let in_word = bytes[lead.start].is_ascii_alphabetic() && before(1).is_ascii_alphanumeric() && before(2) != b'\\';
    // In binary data, the length of a string may read as a letter before it or after it.
    let is_binary = || bytes[lead.start.saturating_sub(256)..lead.start].iter().any(|&byte| byte < b'\t');
    let (shortest, longest) = token.length;
    let holds = |byte| token.alphabet.holds(byte);
    let body = &bytes[run(bytes, lead.end, JUDGED_BYTES, holds)];
    let body = body.strip_suffix(b".").unwrap_or(body);
    let is_phrase = || body.iter().any(|byte| !byte.is_ascii_alphanumeric()) && is_wordy(body);
    if body.len() < shortest || (in_word || body.len() > longest) && !is_binary() || is_phrase() {
        return None;
    }
    let hidden = whole(bytes, lead.end, holds);
    let certainty = if is_stand_in(body) || token.alphabet != Alphabet::Upper && is_wordy(body) {
        Certainty::Possible
    } else if token.unsure {
        Certainty::Likely
    } else {
        Certainty::Sure
    };
    Some(Secret { kind: &token.name, certainty, start: lead.start, hidden })
}

/// `API_KEY=…`, `"password": "…"`, `--token …`.
fn assigned(bytes: &[u8], lead: &Range<usize>) -> Option<Secret> {
    let is_decoration = |byte: u8| b" \t\"'`*\\".contains(&byte);
    let after_name = run(bytes, lead.end, 8, is_decoration).end;
    let signs = [":=", "=>", "=", ":", "：", "是", "is ", ","];
    let sign = signs.into_iter().find(|sign| bytes[after_name..].starts_with(sign.as_bytes()));
    if sign.is_none() && after_name == lead.end {
        return None;
    }
    let head = bytes[..lead.start].iter().rev().take(48).take_while(|&&byte| Alphabet::Url.holds(byte)).count();
    let name = &bytes[lead.start - head..lead.end];
    if matches!(sign, None | Some(",")) && !name.starts_with(b"--") {
        return None;
    }
    let word = &bytes[lead.clone()];
    let in_query = lead.start > 0 && b"?&".contains(&bytes[lead.start - 1]);
    let is_variable = head > 0 && !name.iter().any(u8::is_ascii_lowercase);
    let of_a_kind = || holds_any(&bytes[lead.start.saturating_sub(head.max(8))..lead.start], &RULES.key_kinds);
    if word.eq_ignore_ascii_case(b"key") && !(in_query || is_variable || of_a_kind()) {
        return None;
    }
    let mut start = run(bytes, after_name + sign.map_or(0, str::len), 8, is_decoration).end;
    for scheme in ["bearer ", "basic ", "token "] {
        let next = bytes.get(start..start + scheme.len());
        start += next.filter(|it| it.eq_ignore_ascii_case(scheme.as_bytes())).map_or(0, <[u8]>::len);
    }
    let is_password = word[0].eq_ignore_ascii_case(&b'p') || ["密码", "口令"].iter().any(|it| it.as_bytes() == word);
    let mut secret =
        if is_password { value_at(bytes, start, "password", 10) } else { value_at(bytes, start, "credential", 20) }?;
    // Sites put tokens of their own into the links that people copy.
    let is_tracker = head > 0
        && bytes[..lead.start - head].last().is_some_and(|it| b"?&".contains(it))
        && word.eq_ignore_ascii_case(b"token")
        && !of_a_kind();
    let is_public = RULES.public_prefixes.iter().any(|prefix| bytes[start..].starts_with(prefix.as_bytes()));
    if is_tracker || is_public || holds_any(name, &RULES.public_names) {
        secret.certainty = Certainty::Possible;
    }
    Some(secret)
}

/// The value that stands where a credential goes. From `likely_length` up, a random one is likely to be real.
fn value_at(bytes: &[u8], start: usize, kind: &'static str, likely_length: usize) -> Option<Secret> {
    let quote = bytes[..start].last().copied().filter(|byte| b"\"'`".contains(byte));
    let ends: &[u8] = if quote.is_some() { b"\"'`\\" } else { b"\"'`\\,;&)]}<>|" };
    let holds = |byte: u8| byte.is_ascii_graphic() && !ends.contains(&byte);
    let value = &bytes[run(bytes, start, JUDGED_BYTES, holds)];
    if value.len() < 6 || is_reference(value) {
        return None;
    }
    // An issuer's prefix says more than the name does.
    if let Some((prefix, Lead::Token(token))) = LEADS.starting(value)
        && let Some(secret) = prefixed(bytes, &(start..start + prefix.len()), token)
    {
        return Some(Secret { hidden: whole(bytes, secret.hidden.start, holds), ..secret });
    }
    let has_digit = value.iter().any(u8::is_ascii_digit);
    let is_code =
        || value.iter().any(|byte| b"([".contains(byte)) || value[..value.len() - 1].contains(&b'.') && is_wordy(value);
    let is_random = !is_wordy(value) && value.iter().any(u8::is_ascii_alphabetic) && value.len() >= likely_length;
    let is_literal = if quote.is_some_and(|quote| quote != b'`') {
        has_digit || !holds_any(value, &RULES.placeholders) && value.iter().any(u8::is_ascii_lowercase)
    } else {
        (has_digit || is_random) && !is_code()
    };
    // An address on a blockchain is called a token too, and a web token that is cut short is a sample.
    let is_other = value.starts_with(b"0x") || value.starts_with(b"eyJ");
    let is_likely = is_random && has_digit && !is_stand_in(value) && !is_other;
    let certainty = if is_likely { Certainty::Likely } else { Certainty::Possible };
    is_literal.then(|| Secret { kind, certainty, start, hidden: whole(bytes, start, holds) })
}

/// A variable, a template, a path or an address: it says where the credential is.
fn is_reference(value: &[u8]) -> bool {
    let holds = |part: &str| value.windows(part.len()).any(|it| it == part.as_bytes());
    let is_path = b"/~.".contains(&value[0]) && is_wordy(value);
    b"$<{[(%*".contains(&value[0]) || is_path || ["${", "{{", "://", "...", "***"].into_iter().any(holds)
}

/// `scheme://user:password@host`.
fn in_url(bytes: &[u8], start: usize) -> Option<Secret> {
    let authority = run(bytes, start, 512, |byte| byte.is_ascii_graphic() && !b"/\"'`\\".contains(&byte));
    let at = start + memchr::memrchr(b'@', &bytes[authority.clone()])?;
    let hidden = start + memchr::memchr(b':', &bytes[start..at])? + 1..at;
    let (password, host) = (&bytes[hidden.clone()], &bytes[at + 1..authority.end]);
    if password.is_empty() || is_reference(password) {
        return None;
    }
    let is_reachable = host.contains(&b'.') && !holds_any(host, &RULES.harmless_hosts);
    let certainty = match password.len() {
        _ if !is_reachable || is_stand_in(password) || !password.iter().any(u8::is_ascii_digit) => Certainty::Possible,
        12.. if !is_wordy(password) => Certainty::Sure,
        8.. => Certainty::Likely,
        _ => Certainty::Possible,
    };
    Some(Secret { kind: "password in a URL", certainty, start: hidden.start, hidden })
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=".contains(&byte)
}

/// The body of a PEM block, whose line breaks may be real or written `\n`.
fn private_key(bytes: &[u8], lead: &Range<usize>) -> Option<Secret> {
    let start = lead.start.saturating_sub(24);
    let start = start + memchr::memmem::rfind(&bytes[start..lead.start], b"-----BEGIN")?;
    let hidden = run(bytes, lead.end, 1 << 14, |byte| is_base64(byte) || b"\\\r\n \t".contains(&byte));
    let lines = || bytes[hidden.clone()].split(|&byte| !is_base64(byte)).filter(|line| line.len() >= 40);
    let certainty = match lines().map(<[u8]>::len).sum() {
        0 => return None,
        64.. if bytes[hidden.end..].starts_with(b"-----END") && !lines().all(is_stand_in) => Certainty::Sure,
        _ => Certainty::Possible,
    };
    Some(Secret { kind: "private key", certainty, start, hidden })
}

/// A line from the middle of a PEM block, which a quote or a diff shows without its header.
fn key_body_line(line: &[u8]) -> Option<Secret> {
    let body = line.trim_ascii();
    let is_body = (60..=77).contains(&body.len())
        && body[1..].iter().all(|&byte| is_base64(byte))
        && body.iter().any(u8::is_ascii_uppercase)
        && body.iter().any(u8::is_ascii_lowercase)
        && !is_wordy(body);
    let start = line.len() - line.trim_ascii_start().len();
    let hidden = is_body.then(|| start + usize::from(b"+-".contains(&body[0]))..start + body.len())?;
    Some(Secret { kind: "private key", certainty: Certainty::Possible, start, hidden })
}
