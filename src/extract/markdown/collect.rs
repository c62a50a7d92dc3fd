//! Finds the claims in code spans, prose and code blocks.

use std::ops::Range;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::{
    claim::{CLAIM_RULES, Claim, Form, Kind, Word},
    cues::{Context, Passage},
    diagram,
    limits::{self, LONGEST_WORD},
    shell::Shell,
    words,
};
use crate::{paths, text::Lines};

/// A name in code blocks is claimed this many times a page: more would add places, not causes.
const SNIPPET_REPEATS: u8 = 3;

pub struct Collector<'a> {
    text: &'a str,
    pub lines: Lines<'a>,
    /// Applies to the claims found next.
    pub context: Context,
    pub claims: Vec<Claim>,
    pub made: Vec<CompactString>,
    repeats: FxHashMap<&'a str, u8>,
    /// Where the last URL in prose ends.
    url_end: usize,
}

impl<'a> Collector<'a> {
    pub fn new(text: &'a str) -> Self {
        let (lines, context) = (Lines::new(text), Context::default());
        Self { text, lines, context, claims: Vec::new(), made: Vec::new(), repeats: FxHashMap::default(), url_end: 0 }
    }

    pub fn push(&mut self, kind: Kind, text: &str, start: usize, form: Form) {
        let (line, context) = (self.lines.line_of(start), self.context);
        self.claims.push(Claim { kind, text: text.into(), start: start as u32, line, form, context });
    }

    /// The page's own commands make a file or folder of this name.
    pub fn makes(&mut self, path: &str) {
        self.made.push(paths::name(path.trim_end_matches('/')).trim_end_matches(".git").into());
    }

    /// Adds the cues of a comment to the context, and gives the context as it was.
    pub fn hedge_by(&mut self, comment: Range<usize>) -> Context {
        let outer = self.context;
        self.context.sentence |= Passage::read(self.text, &[comment]).anywhere();
        outer
    }

    /// Claims a word if it is a path, with any lines or test that it cites.
    pub fn path(&mut self, word: &str, start: usize, base: &str, form: Form) -> bool {
        let (path, lines) = words::split_citation(word);
        let (path, member) =
            path.split_once([':', '#']).filter(|it| words::has_file_extension(it.0)).unwrap_or((path, ""));
        if !words::is_path(path) {
            return false;
        }
        self.push(Kind::Path { base: base.into(), lines }, path, start, form);
        let member = member.trim_end_matches("()");
        let name = member.rsplit([':', '.']).next().unwrap_or_default();
        if words::is_identifier(name) && word.as_bytes()[path.len()] == b':' {
            let kind = Kind::Name { owner: path.into(), arguments: None };
            self.push(kind, name, start + path.len() + 1 + member.len() - name.len(), form);
        }
        true
    }

    pub fn name(&mut self, name: &str, start: usize, form: Form) {
        self.push(Kind::Name { owner: "".into(), arguments: None }, name, start, form);
    }

    /// The inside of a code span.
    pub fn span(&mut self, range: Range<usize>, form: Form) {
        let (text, start) = (&self.text[range.clone()], range.start);
        if words::is_url(text) {
            return self.push(Kind::Url, text, start, form);
        }
        if let Some(branch) = self.branch_at(range, text) {
            return self.push(Kind::Branch, branch, start + text.len() - branch.len(), form);
        }
        let first = text.split([' ', '=']).next().unwrap_or_default();
        let spaced_path = || {
            first.contains('/')
                && !first.starts_with("./")
                && !words::has_file_extension(first)
                && words::has_file_extension(text)
        };
        if spaced_path() {
            // If it is no plain path, it is still no command to split.
            self.path(text, start, "", form);
            return;
        }
        if !text.contains(' ') && self.path(text, start, "", form) || self.reference(text, start, form) {
            return;
        }
        let key = first.trim_end_matches(':').trim_matches(['[', ']', '$', '{', '}']);
        if words::is_flag(first) || words::is_compound(key) && !text[first.len()..].starts_with(" -") {
            self.name(key, start + first.find(key).unwrap_or(0), form);
        }
        if text.contains(' ') || text.starts_with("./") {
            let prompt = if text.starts_with("$ ") { 2 } else { 0 };
            Shell::default().read(&text[prompt..], start + prompt, self);
        }
    }

    fn branch_at(&self, range: Range<usize>, text: &'a str) -> Option<&'a str> {
        let is_markup = |c: char| " `*:：'\"".contains(c);
        let after = limits::after(self.text, range.end).trim_start_matches(is_markup);
        let before = limits::before(self.text, range.start).trim_end_matches(is_markup);
        let before = before.trim_end_matches(" is").trim_end_matches(['是', '为']);
        let called_branch =
            ["branch", "分支", "ブランチ"].iter().any(|it| after.starts_with(it) || before.ends_with(it));
        let plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte));
        let name = text.strip_prefix("origin/").or(called_branch.then_some(text));
        name.filter(|_| plain && (!words::has_file_extension(text) || text.starts_with("origin/")))
    }

    /// `name`, `Type.method(a, b=1)`, `module::name` or `Name<T>`.
    fn reference(&mut self, text: &str, start: usize, form: Form) -> bool {
        let (head, rest) = text.split_at(text.find(['(', '[', '<']).unwrap_or(text.len()));
        let name = head.rsplit(['.', ':', '#']).next().unwrap_or_default();
        let owner = head[..head.len() - name.len()].trim_end_matches(['.', ':', '#']);
        if !words::is_identifier(name) || !owner.split(['.', ':']).all(|it| it.is_empty() || words::is_identifier(it)) {
            return false;
        }
        let arguments = rest.strip_prefix('(').and_then(|inside| arguments(inside, start + head.len() + 1));
        self.push(Kind::Name { owner: owner.into(), arguments }, name, start + head.len() - name.len(), form);
        let root = owner.split(['.', ':']).next().unwrap_or_default();
        if words::is_compound(root) {
            self.name(root, start, form);
        }
        true
    }

    /// The words of prose or of a code block that could be claims, with their offsets.
    pub fn candidates(&self, range: Range<usize>) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        const BELONGS: [bool; 256] = words::letters_digits_and(b"_./-:#~@*{}<>$%?=&+\\");
        let belongs = |byte: u8| BELONGS[usize::from(byte)];
        let words = words::runs(&self.text[range.clone()], belongs).filter(|(_, word)| word.len() > 2);
        words.map(move |(at, word)| (range.start + at, word.trim_end_matches(['.', ':', '?', '\\'])))
    }

    pub fn prose_word(&mut self, word: &'a str, start: usize) {
        let after = &self.text[start + word.len()..];
        if words::is_plain(word) && !matches!(word, "master" | "develop") && !CLAIM_RULES.bare_names.contains(word) {
            return;
        }
        if words::is_url(word) {
            if start < self.url_end {
                return;
            }
            let length = self.text[start..].find(|c: char| !c.is_ascii_graphic() || "<>\"`|)]".contains(c));
            self.url_end = length.map_or(self.text.len(), |length| start + length);
            let url = &self.text[start..self.url_end];
            self.push(Kind::Url, url.trim_end_matches(['.', ',', ':', ';', '?', '!', '*', '\'']), start, Form::Prose);
        } else if words::is_compound(word) && (word.contains('_') || after.starts_with('(')) {
            self.name(word, start, Form::Prose);
        } else if after.starts_with(" branch") && matches!(word, "master" | "develop") {
            self.push(Kind::Branch, word, start, Form::Prose);
        } else if !self.text[..start].ends_with([']', ')', '[']) && !after.starts_with('[') {
            self.path(word, start, "", Form::Prose);
        }
    }

    /// Each version in a stretch of text, with the context that `context_at` gives for its place.
    pub fn versions(&mut self, range: Range<usize>, form: Form, context_at: impl Fn(usize) -> Context) {
        for (at, version, of) in words::versions(&self.text[range.clone()]) {
            self.context = context_at(range.start + at);
            self.push(Kind::Version { of: of.into() }, version, range.start + at, form);
        }
    }

    /// A code block's lines, each with its offset.
    pub fn block(&mut self, language: &str, lines: &[(usize, &'a str)]) {
        let is_plain = matches!(language, "" | "text" | "txt" | "plaintext" | "plain" | "tree");
        let is_shell = CLAIM_RULES.shell_languages.contains(language);
        // MDX indents its components' content, which Markdown then takes for code.
        let is_markup = language.is_empty()
            && lines
                .iter()
                .any(|(_, line)| line.trim_start().starts_with("```") || line.trim_start().starts_with("</"));
        if CLAIM_RULES.sample_languages.contains(language) || is_markup {
            return;
        }
        // A session's later lines are a program's output, even where that is a diagram.
        let is_session =
            lines.first().is_some_and(|(_, line)| prompted(line).is_some_and(|it| !it.starts_with("tree")));
        if (is_plain || is_shell) && !is_session && diagram::is_diagram(lines) {
            diagram::read(lines, self);
        } else if is_plain || is_shell {
            self.commands(lines, is_shell);
        } else {
            lines.iter().for_each(|&(offset, line)| self.snippet(line, offset, language == "mermaid"));
        }
    }

    fn commands(&mut self, lines: &[(usize, &'a str)], is_shell: bool) {
        let first_prompt = lines.iter().find(|(_, line)| prompted(line).is_some()).map(|(offset, _)| *offset);
        let (mut shell, outer, mut rest) = (Shell::default(), self.context, lines);
        while let [(offset, line), ..] = *rest {
            let count = rest.iter().take(60).position(|(_, line)| !line.ends_with('\\')).map_or(1, |last| last + 1);
            let end = rest[count - 1].0 + rest[count - 1].1.len();
            rest = &rest[count..];
            let command = prompted(line).unwrap_or(line.trim_start());
            let start = offset + line.len() - command.len();
            // From the first prompt on, a line without one is output.
            let in_session = first_prompt.is_some_and(|first| offset >= first);
            let looks_typed = || {
                let program = command.split(' ').next().unwrap_or_default();
                program.bytes().all(|byte| byte.is_ascii_lowercase() || b"./-_3".contains(&byte))
                    && program != "at"
                    && !command.contains(" = ")
                    && (command.contains(' ') || command.starts_with("./"))
            };
            if command.is_empty() || command.starts_with('#') {
                // A comment speaks for the commands up to the next one.
                self.context = outer;
                self.context.lead |= Passage::read(self.text, std::slice::from_ref(&(start..end))).as_lead(end + 2);
            } else if if in_session { prompted(line).is_some() } else { is_shell || looks_typed() } {
                let before = self.hedge_by(command.find(" #").map_or(end, |at| start + at)..end);
                shell.read(&self.text[start..end], start, self);
                self.context = before;
            } else if !in_session {
                self.snippet(line, offset, false);
            }
        }
    }

    fn snippet(&mut self, line: &'a str, offset: usize, is_chart: bool) {
        let (outer, range) = (self.context, offset..offset + line.len());
        for (start, word) in self.candidates(range.clone()).filter(|(_, word)| word.len() <= LONGEST_WORD) {
            let is_called = self.text[start + word.len()..].starts_with('(');
            if words::is_plain(word) && word.starts_with(char::is_lowercase) && !is_called {
                continue;
            }
            let before = &line[..start - offset];
            // A quoted path is data, and one after "at" is a program's output.
            let is_sample =
                !is_chart && (before.ends_with(" at ") || before.len() > 400 || before.contains(['"', '\'']));
            if !is_sample
                && words::has_file_extension(words::split_citation(word).0)
                && self.path(word, start, "", Form::Snippet)
            {
                continue;
            }
            for (at, name) in words::runs(word, |byte| byte.is_ascii_alphanumeric() || byte == b'_') {
                let (from, end) = (start + at, start + at + name.len());
                let inside = limits::after(self.text, end).strip_prefix('(');
                let arguments = inside.and_then(|inside| arguments(inside, end + 1));
                let is_telling_call =
                    arguments.iter().flatten().any(|it| it.keyword().is_some()) && words::is_identifier(name);
                let is_declared = || {
                    name.starts_with(char::is_uppercase)
                        && limits::before(line, start - offset)
                            .trim_end()
                            .rsplit(' ')
                            .next()
                            .is_some_and(|it| CLAIM_RULES.defining_words.contains(it))
                };
                if is_telling_call || (words::is_compound(name) || at == 0 && is_declared()) && self.is_fresh(name) {
                    let owner = word[..at].strip_suffix(['.', ':']).map(|owner| owner.trim_end_matches(':'));
                    let owner = owner.map(|it| it.rsplit('=').next().filter(|it| !it.is_empty()).unwrap_or("?"));
                    self.push(
                        Kind::Name { owner: owner.unwrap_or_default().into(), arguments },
                        name,
                        from,
                        Form::Snippet,
                    );
                }
            }
        }
        if is_chart {
            self.versions(range, Form::Snippet, |_| outer);
        }
    }

    fn is_fresh(&mut self, name: &'a str) -> bool {
        let seen = self.repeats.entry(name).or_default();
        *seen = seen.saturating_add(1);
        *seen <= SNIPPET_REPEATS
    }
}

/// What follows a shell's prompt.
fn prompted(line: &str) -> Option<&str> {
    ["$ ", "> ", "% ", "❯ "].iter().find_map(|prompt| line.trim_start().strip_prefix(prompt))
}

/// The arguments between a call's brackets, if they close.
fn arguments(inside: &str, offset: usize) -> Option<Vec<Word>> {
    let (mut found, mut depth, mut start, mut quote) = (Vec::new(), 0, 0, None);
    for (at, c) in inside.char_indices() {
        match c {
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            '"' | '\'' => quote = Some(c),
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ',' if depth == 0 => {
                let text = inside[start..at].trim_start();
                if !text.is_empty() {
                    found.push(Word { text: text.trim_end().into(), start: (offset + at - text.len()) as u32 });
                }
                start = at + 1;
                if c == ')' {
                    return Some(found);
                }
            }
            ')' | ']' | '}' | '>' if depth > 0 => depth -= 1,
            _ => {}
        }
    }
    None
}
