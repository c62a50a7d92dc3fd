//! The sets that code spells out without declaring them: the strings of one literal list, and the names in one place of
//! lines that are written alike, as the arms of a switch and a run of `register("name", …)` are. No parser is needed.

use std::{collections::BTreeMap, ops::Range};

use itertools::Itertools;

use super::code::{
    Language,
    scan::{self, Part},
};
use crate::text;

/// A longer string is a message, and a longer line is data.
const LONGEST_NAME: usize = 48;
const LONGEST_LEAD: usize = 120;
/// What stands for each byte of a string but its first.
const FILLER: char = '\u{1}';

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Series {
    /// A hash of the lines that enclose it, and of the code ahead of its names.
    form: u64,
    /// That code, after the nearest of those lines.
    pub label: String,
    pub line: u32,
    pub names: Vec<String>,
}

struct Line<'c> {
    start: usize,
    code: &'c str,
    /// A hash of the lines that enclose it, and the nearest of them that has words.
    scope: (u64, &'c str),
}

/// The text with its comments blanked and each string filled in, and where those strings are.
fn masked(path: &str, text: &str) -> (String, Vec<Range<usize>>) {
    let (mut code, mut strings) = (String::with_capacity(text.len()), Vec::new());
    scan::split(Language::comments_of(path), text, |part, start, piece| match part {
        Part::Code => code.push_str(piece),
        Part::String => {
            code.push('"');
            code.extend(std::iter::repeat_n(FILLER, piece.len() - 1));
            strings.push(start..start + piece.len());
        }
        Part::Comment | Part::Docstring => scan::blank(&mut code, piece),
    });
    (code, strings)
}

/// Each line of code, in the scope that its indentation gives it.
fn lines(code: &str) -> Vec<Line<'_>> {
    let (mut open, mut all) = (Vec::<(usize, (u64, &str))>::new(), Vec::new());
    for (line, own) in code.lines().map(|it| (it, it.trim_ascii_start().trim())).filter(|it| !it.1.is_empty()) {
        // Go puts the arms of a switch level with it.
        let indent = (own.as_ptr().addr() - line.as_ptr().addr()) * 2 + usize::from(own.starts_with("case "));
        while open.pop_if(|above| above.0 >= indent).is_some() {}
        let (scope, start) = (open.last().map_or((0, ""), |it| it.1), own.as_ptr().addr() - code.as_ptr().addr());
        let name = if own.contains(char::is_alphabetic) { own } else { scope.1 };
        open.push((indent, (scope.0.rotate_left(5) ^ hash_of_code(own), name)));
        all.push(Line { start, code: own, scope });
    }
    all
}

/// It is the same whatever the strings hold.
fn hash_of_code(line: &str) -> u64 {
    let pieces = line.as_bytes().split(|&byte| byte == FILLER as u8).filter(|it| !it.is_empty());
    pieces.fold(0, |hash: u64, piece| hash.rotate_left(7) ^ text::hash(piece))
}

fn name_in(string: &str) -> Option<&str> {
    let name = string.trim_matches(['"', '\'', '`']);
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:@+& ".contains(c);
    let is_name = name.len() <= LONGEST_NAME && name.matches(' ').count() < 3 && name.chars().all(is_plain);
    (is_name && name.contains(char::is_alphanumeric)).then_some(name)
}

/// The code ahead of the name that a call is first given, and that name: `root.AddCommand(`, `initCmd`.
fn first_argument(code: &str) -> Option<(&str, &str)> {
    let (callee, arguments) = code.split_once('(').filter(|(callee, _)| !callee.contains([' ', '"']))?;
    let arguments = arguments.trim_start_matches("new ").trim_start_matches('&');
    let name = arguments.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    (callee.contains(['.', '>', ':']) && name.starts_with(char::is_alphabetic)).then_some((callee, name))
}

impl Series {
    fn new(line: &Line, lead: &str, mark: u64, names: Vec<String>, numbers: &text::Lines) -> Self {
        let lead = lead.replace(FILLER, "");
        let label = format!("{} {lead}", text::clipped(&line.scope.1.replace(FILLER, ""), LONGEST_LEAD));
        Self { form: line.scope.0 ^ text::hash(&lead) ^ mark, label, line: numbers.line_of(line.start), names }
    }

    /// What it was among the series of another version of its file.
    pub fn among<'s>(&self, others: impl Iterator<Item = &'s Self>) -> Option<&'s Self> {
        let likeness = |other: &Self| {
            let shared = other.names.iter().filter(|it| self.names.contains(it)).count();
            let share = shared * 100 / self.names.len().max(other.names.len());
            let is_in_its_place = other.form == self.form && shared > 0;
            (is_in_its_place || share >= 50 && shared > 1).then_some((is_in_its_place, share))
        };
        others.filter_map(|it| Some((likeness(it)?, it))).max_by_key(|it| it.0).map(|it| it.1)
    }
}

/// The strings that fill one pair of brackets, or make up one union.
fn literal_lists(
    text: &str,
    code: &str,
    strings: &[Range<usize>],
    lines: &[Line],
    numbers: &text::Lines,
) -> Vec<Series> {
    let runs = strings.chunk_by(|a, b| matches!(code[a.end..b.start].trim(), "," | "|")).filter(|it| it.len() > 1);
    let read = |run: &[Range<usize>]| {
        let (before, after) = (code[..run[0].start].trim_end(), &code[run[run.len() - 1].end..]);
        let is_enclosed = before.ends_with(['[', '(', '{'])
            && after.trim_start().trim_start_matches(',').trim_start().starts_with([']', ')', '}']);
        let is_union = code[run[0].end..run[1].start].contains('|');
        let opening = before.len().checked_sub(1).filter(|_| is_enclosed || is_union)?;
        let line = lines[..lines.partition_point(|it| it.start <= opening)].last()?;
        let lead = code.get(line.start..before.len()).filter(|it| it.len() <= LONGEST_LEAD)?;
        let names = run.iter().map(|it| name_in(&text[it.clone()]).map(String::from)).collect::<Option<_>>()?;
        Some(Series::new(line, lead, 1, names, numbers))
    };
    runs.filter_map(read).collect()
}

/// The names that follow the same code in the lines of one scope.
fn parallel_lines(text: &str, strings: &[Range<usize>], lines: &[Line], numbers: &text::Lines) -> Vec<Series> {
    let mut all = BTreeMap::<(u64, &str), (&Line, Vec<&str>)>::new();
    for line in lines {
        let first = strings.partition_point(|it| it.start < line.start);
        let own = strings[first..].iter().take(2).take_while(|it| it.end <= line.start + line.code.len());
        let own: Vec<&Range<usize>> = own.collect();
        // `"name": "disk"`
        let keyed = <[_; 2]>::try_from(&own[..]).ok().and_then(|[key, value]| {
            let is_keyed = matches!(text[key.end..value.start].trim(), ":" | "=>");
            Some((&text[line.start..value.start], name_in(&text[value.clone()])?)).filter(|_| is_keyed)
        });
        let quoted = own.first().map(|it| (*it, it.start - line.start)).filter(|it| it.1 <= LONGEST_LEAD).and_then(
            |(string, at)| {
                let lead = line.code[..at].trim_start_matches(['}', ' ']);
                // One chain has `if` and `else if`.
                let lead = ["else ", "els", "el"]
                    .iter()
                    .find_map(|it| lead.strip_prefix(it).filter(|it| it.starts_with("if")))
                    .unwrap_or(lead);
                let is_of_a_list =
                    lead.is_empty() && matches!(line.code[at + 1..].trim_start_matches(FILLER), "" | ",");
                Some((lead, name_in(&text[string.clone()])?)).filter(|_| !is_of_a_list)
            },
        );
        for (lead, name) in quoted.into_iter().chain(keyed).chain(first_argument(line.code)) {
            all.entry((line.scope.0, lead)).or_insert((line, Vec::new())).1.push(name);
        }
    }
    let several = all.into_iter().filter(|(_, (_, names))| !names.iter().all_equal());
    let series = several.map(|((_, lead), (line, names))| {
        Series::new(line, lead, 0, names.into_iter().unique().map(String::from).collect(), numbers)
    });
    series.sorted_by_key(|it| it.line).collect()
}

pub fn of(path: &str, text: &str) -> Vec<Series> {
    let (code, strings) = masked(path, text);
    let (lines, numbers) = (lines(&code), text::Lines::new(text));
    [literal_lists(text, &code, &strings, &lines, &numbers), parallel_lines(text, &strings, &lines, &numbers)]
        .into_iter()
        .flatten()
        .collect()
}

#[cfg(test)]
mod tests {
    fn names(path: &str, text: &str) -> Vec<String> {
        super::of(path, text).iter().map(|it| it.names.join(" ")).collect()
    }

    #[test]
    fn lines_that_are_written_alike_are_a_series() {
        let go = "func f() {\n\tswitch kind {\n\tcase \"disk\":\n\t\trun(\"a b c d\")\n\t// case \"old\":\n\tcase \"内存\":\n\t}\n\
                  \troot.Add(initCmd)\n\troot.Add(runCmd)\n}\nfunc g() {\n\troot.Add(other)\n}\n";
        assert_eq!(names("a.go", go), ["disk 内存", "initCmd runCmd"]);
        assert_eq!(names("a.py", "if k == 'a':\r\n    pass\r\nelif k == 'b':\r\n    pass\r\n"), ["a b"]);
    }

    #[test]
    fn a_literal_list_is_a_series_and_some_of_a_calls_arguments_are_not() {
        assert_eq!(names("a.py", "f(x, 'p', 'q')\ng(choices=[\n  'a',  # first\n  'b',\n])"), ["a b"]);
        assert_eq!(names("a.ts", "function f(mode: 'on' | 'off') {}"), ["on off"]);
    }
}
