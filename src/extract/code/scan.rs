//! Splits source into code, strings and comments without parsing it.

use memchr::{memchr, memchr2, memchr3, memmem};

use super::{
    Language,
    lexicon::{Lexicon, Quote},
};
use crate::extract::mentions::IN_IDENTIFIER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Code,
    /// With its quotes. A regular expression literal is one too.
    String,
    Comment,
    /// A Python string that stands alone as a statement.
    Docstring,
}

/// Calls `visit` with each part in order, and the offset at which it starts. Together the parts are the whole text.
pub fn split<'a>(language: Language, text: &'a str, mut visit: impl FnMut(Part, usize, &'a str)) {
    let mut scanner =
        Scanner { language, bytes: text.as_bytes(), brackets: 0, templates: Vec::new(), fields: Vec::new() };
    let lexicon = if let Language::Grammar(id) = language { Some(id.get().lexicon()) } else { None };
    let (may_open, lead) = lexicon.map_or((&MAY_OPEN, None), |it| (&it.may_open, it.lead(scanner.bytes)));
    let mut at = lead.inspect(|it| visit(it.part, 0, &text[..it.end])).map_or(0, |it| it.end);
    let mut code_start = at;
    while let Some(skipped) = scanner.bytes[at..].iter().position(|&byte| may_open[byte as usize]) {
        at += skipped;
        let Some((part, end)) = (match lexicon {
            Some(lexicon) => scanner.listed_part_at(lexicon, at),
            None => scanner.part_at(at),
        }) else {
            at += 1;
            continue;
        };
        if code_start < at {
            visit(Part::Code, code_start, &text[code_start..at]);
        }
        visit(part, at, &text[at..end]);
        (code_start, at) = (end, end);
    }
    if code_start < text.len() {
        visit(Part::Code, code_start, &text[code_start..]);
    }
}

/// Calls `visit` with each word, sign, `=>` and line break of the code, and its offset. A whole string is one `"`.
pub fn tokens<'a>(language: Language, text: &'a str, mut visit: impl FnMut(usize, &'a str)) {
    split(language, text, |part, at, piece| match part {
        Part::Code => {
            let (bytes, mut end) = (piece.as_bytes(), 0);
            let length =
                |from: usize, set: &[bool; 256]| bytes[from..].iter().take_while(|&&it| set[it as usize]).count();
            loop {
                let start = end + length(end, &BLANK);
                end = match bytes[start..] {
                    [] => break,
                    [b'=', b'>', ..] => start + 2,
                    _ => start + length(start, &IN_IDENTIFIER).max(1),
                };
                visit(at + start, &piece[start..end]);
            }
        }
        Part::String => visit(at, "\""),
        Part::Comment | Part::Docstring => {}
    });
}

/// Adds a space for each byte of `text` but its line breaks, so that what follows keeps its place.
pub fn blank(kept: &mut String, text: &str) {
    let spaces: Vec<u8> = text.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
    kept.push_str(str::from_utf8(&spaces).expect("it is ASCII"));
}

/// Which bytes are in `members`.
pub const fn byte_set(members: &[u8]) -> [bool; 256] {
    let (mut set, mut index) = ([false; 256], 0);
    while index < members.len() {
        set[members[index] as usize] = true;
        index += 1;
    }
    set
}

const BLANK: [bool; 256] = byte_set(b" \t\r\x0c");
const MAY_OPEN: [bool; 256] = byte_set(b"\"'`#/()[]{}");

/// A `/` with no partner this near is taken for a division, which keeps the scan linear.
const LONGEST_REGEX: usize = 1000;

struct Scanner<'a> {
    language: Language,
    bytes: &'a [u8],
    brackets: usize,
    /// The bracket depth at each open `${`.
    templates: Vec<usize>,
    /// The same for a lexicon's strings, each with its form.
    fields: Vec<(usize, &'static Quote)>,
}

impl Scanner<'_> {
    /// The string or comment that opens here, with its end.
    fn part_at(&mut self, at: usize) -> Option<(Part, usize)> {
        use Language::{Go, Js, Python, Rust};
        let string = |end: usize| Some((Part::String, end));
        match (self.language, &self.bytes[at..]) {
            (Js, [b'}', ..]) if self.templates.last() == Some(&self.brackets) => {
                self.templates.pop();
                string(self.template_end(at + 1))
            }
            (_, [b'(' | b'[' | b'{', ..]) => {
                self.brackets += 1;
                None
            }
            (_, [b')' | b']' | b'}', ..]) => {
                self.brackets = self.brackets.saturating_sub(1);
                None
            }
            (Python, [b'#', ..]) | (Js | Rust | Go, [b'/', b'/', ..]) => Some((Part::Comment, self.line_end(at))),
            (Rust, [b'/', b'*', ..]) => Some((Part::Comment, self.nested_comment_end(at))),
            (Js | Go, [b'/', b'*', ..]) => Some((Part::Comment, self.past(at + 2, b"*/"))),
            (Python, [b'"' | b'\'', ..]) => Some(self.python_string(at)),
            (Rust, [b'"', ..]) => string(self.rust_string_end(at)),
            (Rust, [b'\'', b'\\', _, ..]) => string(self.quoted_end(at + 1, b"'", false)),
            (Rust, [b'\'', first, rest @ ..]) => {
                // The leading ones of a character's first byte count its bytes.
                let more = first.leading_ones().saturating_sub(1) as usize;
                string(at + 3 + more).filter(|_| rest.get(more) == Some(&b'\''))
            }
            (Js | Go, [quote @ (b'"' | b'\''), ..]) => string(self.quoted_end(at + 1, &[*quote], false)),
            (Go, [b'`', ..]) => string(self.past(at + 1, b"`")),
            (Js, [b'`', ..]) => string(self.template_end(at + 1)),
            (Js, [b'/', ..]) => string(self.regex_end(at)?),
            _ => None,
        }
    }

    fn listed_part_at(&mut self, lexicon: &'static Lexicon, at: usize) -> Option<(Part, usize)> {
        let depth = self.brackets;
        let stop = match self.bytes[at] {
            b')' | b']' | b'}' if let Some((_, quote)) = self.fields.pop_if(|it| it.0 == depth) => {
                quote.rest(self.bytes, at + 1)
            }
            b'(' | b'[' | b'{' | b')' | b']' | b'}' => return self.part_at(at),
            _ => lexicon.at(self.bytes, at, || self.regex_end(at))?,
        };
        self.fields.extend(stop.resumes.map(|quote| (depth, quote)));
        Some((stop.part, stop.end))
    }

    fn line_end(&self, from: usize) -> usize {
        memchr(b'\n', &self.bytes[from..]).map_or(self.bytes.len(), |found| from + found)
    }

    fn past(&self, from: usize, closer: &[u8]) -> usize {
        memmem::find(&self.bytes[from..], closer).map_or(self.bytes.len(), |found| from + found + closer.len())
    }

    /// An unclosed string of one line ends with its line.
    fn quoted_end(&self, mut at: usize, closer: &[u8], multiline: bool) -> usize {
        let stop = if multiline { closer[0] } else { b'\n' };
        while let Some(found) = self.bytes.get(at..).and_then(|rest| memchr3(closer[0], b'\\', stop, rest)) {
            at += found;
            match &self.bytes[at..] {
                [b'\\', b'\r', b'\n', ..] => at += 3,
                [b'\\', ..] => at += 2,
                [b'\n', ..] => return at,
                rest if rest.starts_with(closer) => return at + closer.len(),
                _ => at += 1,
            }
        }
        self.bytes.len()
    }

    fn python_string(&self, at: usize) -> (Part, usize) {
        let triple = [self.bytes[at]; 3];
        let closer = if self.bytes[at..].starts_with(&triple) { &triple[..] } else { &triple[..1] };
        let end = self.quoted_end(at + closer.len(), closer, closer.len() == 3);
        let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'\r');
        let stands_alone = || {
            let before = &self.bytes[..at];
            let before = before.strip_suffix(b"r").or(before.strip_suffix(b"u")).unwrap_or(before);
            matches!(before.iter().rev().find(|byte| !is_blank(byte)), None | Some(b'\n'))
                && matches!(self.bytes[end..].iter().find(|byte| !is_blank(byte)), None | Some(b'\n' | b'#'))
        };
        (if self.brackets == 0 && stands_alone() { Part::Docstring } else { Part::String }, end)
    }

    fn rust_string_end(&self, at: usize) -> usize {
        let hashes = self.bytes[..at].iter().rev().take_while(|&&byte| byte == b'#').count();
        if self.bytes[..at - hashes].ends_with(b"r") {
            self.past(at + 1, &[b"\"", &self.bytes[at - hashes..at]].concat())
        } else {
            self.quoted_end(at + 1, b"\"", true)
        }
    }

    fn nested_comment_end(&self, mut at: usize) -> usize {
        let mut depth = 0;
        while let Some(found) = memchr2(b'/', b'*', &self.bytes[at..]) {
            at += found;
            match &self.bytes[at..] {
                [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
                [b'*', b'/', ..] if depth == 1 => return at + 2,
                [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
                _ => at += 1,
            }
        }
        self.bytes.len()
    }

    /// Stops after the closing backtick, or after a `${`, where code resumes.
    fn template_end(&mut self, mut at: usize) -> usize {
        while let Some(found) = self.bytes.get(at..).and_then(|rest| memchr3(b'`', b'\\', b'$', rest)) {
            at += found;
            match &self.bytes[at..] {
                [b'`', ..] => return at + 1,
                [b'$', b'{', ..] => {
                    self.templates.push(self.brackets);
                    return at + 2;
                }
                [b'\\', ..] => at += 2,
                _ => at += 1,
            }
        }
        self.bytes.len()
    }

    fn regex_end(&self, start: usize) -> Option<usize> {
        let before = self.bytes[..start].trim_ascii_end();
        let expects_value = before.last().is_none_or(|byte| b"(,=:[!&|?;{".contains(byte))
            || before.ends_with(b"return")
            || before.ends_with(b"=>");
        let (mut in_class, mut escaped) = (false, false);
        for (offset, byte) in self.bytes[start..].iter().enumerate().take(LONGEST_REGEX).skip(1) {
            match byte {
                _ if !expects_value || *byte == b'\n' => break,
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'[' | b']' => in_class = *byte == b'[',
                b'/' if !in_class => return Some(start + offset + 1),
                _ => {}
            }
        }
        None
    }
}
