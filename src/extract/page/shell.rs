//! Shell lines: the commands in them, the files that they read, and those that they write.

use std::ops::Range;

use compact_str::CompactString;

use super::{
    claim::{CLAIM_RULES, Form, Kind, Word},
    collect::Collector,
    limits::LONGEST_WORD,
    marks::range_in,
    routes, words,
};
use crate::extract::declarations::files::shell::{Script, is_operator};

/// What carries over from one line of a block to the next.
#[derive(Default)]
pub struct Shell {
    /// Where `cd` has led; `?` once that is unknown.
    base: CompactString,
    heredoc_end: Option<CompactString>,
}

/// Words and operators, with quotes taken off.
fn split(text: &str, offset: usize) -> Vec<Word> {
    let (mut ranges, mut in_brackets) = (Vec::<Range<usize>>::new(), false);
    for token in Script::new(text).tokens {
        let range = range_in(text, token);
        let joins = |last: &&mut Range<usize>| {
            let touches = last.end == range.start && !is_operator(&text[last.start..]);
            in_brackets || touches && (token == "(" || !is_operator(token))
        };
        // Pages write `app/(shop)/page.tsx` and `run(a b)` without the quotes that a shell would need.
        if let Some(last) = ranges.last_mut().filter(joins) {
            last.end = range.end;
            in_brackets = token == "(" || in_brackets && token != ")";
            continue;
        }
        let arrows = token.trim_start_matches('2').strip_prefix('>').map(|rest| rest.trim_start_matches('>'));
        let cut = range.end - arrows.map_or(0, str::len);
        ranges.extend([range.start..cut, cut..range.end].into_iter().filter(|part| !part.is_empty()));
    }
    let word = |range: Range<usize>| {
        let word = &text[range.clone()];
        let bare = ['"', '\''].iter().find_map(|&quote| word.strip_prefix(quote)?.strip_suffix(quote));
        Word { text: bare.unwrap_or(word).into(), start: (offset + range.start + usize::from(bare.is_some())) as u32 }
    };
    ranges.into_iter().filter(|range| &text[range.clone()] != "\\").map(word).collect()
}

impl Shell {
    /// Reads one logical line, which starts at `offset` of the page.
    pub fn read(&mut self, line: &str, offset: usize, collector: &mut Collector) {
        if let Some(end) = &self.heredoc_end {
            if line.trim() == end {
                self.heredoc_end = None;
            }
            return;
        }
        // A code span's request is claimed with its passage.
        let is_in_a_block = || collector.text[..offset].trim_end_matches(' ').ends_with('\n');
        if line.starts_with(|c: char| c.is_ascii_uppercase() || c == '/') && is_in_a_block() {
            routes::request_line(line, offset, collector);
        }
        let words = split(line, offset);
        let outer = words.first().is_some_and(|word| word.text == "(").then(|| self.base.clone());
        for command in words.split(|word| word.text.len() <= 2 && is_operator(&word.text)) {
            self.command(command, collector);
        }
        self.base = outer.unwrap_or(std::mem::take(&mut self.base));
    }

    fn command(&mut self, mut words: &[Word], collector: &mut Collector) {
        for (word, next) in words.iter().zip(words.iter().skip(1).map(Some).chain([None])) {
            let after = |operator: &str| word.text.strip_prefix(operator).map(|it| it.trim_matches(['-', '\'', '"']));
            if let Some(end) = after("<<").filter(|end| !end.starts_with('<')) {
                self.heredoc_end = if end.is_empty() { next.map(|it| it.text.clone()) } else { Some(end.into()) };
            }
            let writes =
                word.text.ends_with('>') && word.text.len() < 4 || word.text == "-o" || word.text.starts_with("--out");
            let variable = next.filter(|_| matches!(word.text.as_str(), "-e" | "--env"));
            if let Some((next, (name, _))) = variable.and_then(|it| Some((it, it.text.split_once('=')?)))
                && words::is_compound(name)
            {
                collector.name(name, next.start as usize, Form::Argument);
            }
            if writes {
                collector.makes(word.text.split_once('=').map_or(next.map_or("", |it| &it.text), |(_, value)| value));
            }
        }
        words = &words
            [..words.iter().position(|word| word.text.starts_with('>') || word.text == "2>").unwrap_or(words.len())];
        while let [first, rest @ ..] = words {
            match first.text.split_once('=') {
                Some((name, _)) if words::is_identifier(name) => {
                    collector.name(name, first.start as usize, Form::Argument)
                }
                _ if first.text == "export" || CLAIM_RULES.wrappers.contains(first.text.as_str()) => {}
                _ => break,
            }
            words = rest;
        }
        let [program, arguments @ ..] = words else { return };
        let last = arguments.last().map_or("", |word| &word.text);
        match (program.text.as_str(), arguments.first().map(|word| word.text.as_str())) {
            ("cd" | "pushd", _) => return self.enter(arguments.first(), collector),
            ("git", Some("clone")) | ("mkdir" | "touch" | "tee", _) => {
                arguments.iter().for_each(|word| collector.makes(&word.text));
                if let Some(url) = arguments.iter().find(|word| words::is_url(&word.text)) {
                    collector.url(&url.text, url.start as usize, Form::Argument);
                }
            }
            ("cp" | "mv" | "ln" | "install", _) => collector.makes(last),
            _ => {}
        }
        self.paths(words, collector);
        routes::requested(words, collector);
        if !arguments.is_empty() && program.text.starts_with(|c: char| c.is_ascii_lowercase() || c == '.') {
            let kind = Kind::Command { base: self.base.clone(), words: words.iter().take(40).cloned().collect() };
            collector.push(kind, &program.text, program.start as usize, Form::Run);
        }
    }

    fn enter(&mut self, target: Option<&Word>, collector: &mut Collector) {
        self.base = match target {
            Some(word)
                if !word.text.starts_with(['~', '/', '$', '-', '<'])
                    && self.base.len() + word.text.len() < LONGEST_WORD =>
            {
                collector.path(&word.text, word.start as usize, &self.base, Form::Argument);
                compact_str::format_compact!("{}{}/", self.base, word.text.trim_end_matches('/'))
            }
            _ => "?".into(),
        };
    }

    fn paths(&self, words: &[Word], collector: &mut Collector) {
        if CLAIM_RULES.writers.contains(words[0].text.as_str()) {
            return;
        }
        let mut runs_next = words[0].text.contains('/');
        let installs = words.iter().any(|it| it.text == "pip" || it.text == "uv");
        for word in words {
            let text = word.text.as_str();
            let value = text.split_once('=').filter(|_| text.starts_with('-')).map_or(text, |(_, value)| value);
            let start = word.start as usize + text.len() - value.len();
            if !value.contains(' ') {
                collector.path(value, start, &self.base, if runs_next { Form::Run } else { Form::Argument });
            }
            runs_next = text == "cp"
                || CLAIM_RULES.interpreters.contains(text) && text != "."
                || matches!(text, "-r" | "--script") && installs
                || text == "run" && (runs_next || matches!(words[0].text.as_str(), "uv" | "go" | "poetry"));
        }
    }
}
