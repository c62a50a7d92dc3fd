//! Takes parts out of a file's text, with their commas, comments and blank lines, and keeps every other byte.

use std::ops::Range;

use crate::extract::code::{
    Language,
    outline::{Outline, Part, Role, code_only},
};

/// A comment with one of these speaks of the file, or to a tool, and not of the definition below it.
const STANDING_COMMENTS: [&str; 13] = [
    "#!/",
    "//!",
    "/*!",
    "coding:",
    "copyright",
    "spdx-",
    "licensed ",
    "@ts-nocheck",
    "eslint-disable ",
    "<reference",
    "go:generate",
    "go:build",
    "ruff:",
];

pub struct Cut {
    pub part: usize,
    /// It is an import whose module must still be loaded.
    pub must_load: bool,
}

pub fn without(language: Language, text: &str, outline: &Outline, cuts: &[Cut]) -> String {
    let parts = &outline.parts;
    let (mut is_gone, mut must_load) = (vec![false; parts.len()], vec![false; parts.len()]);
    for cut in cuts {
        is_gone[cut.part] = true;
        must_load[cut.part] |= cut.must_load;
    }
    // From the children up: what holds nothing more goes too, and an emptied block keeps a `pass`.
    let mut stand_ins: Vec<Option<&str>> = vec![None; parts.len()];
    let (mut lost, mut last_kept) = (vec![0; parts.len()], vec![None; parts.len()]);
    for (index, part) in parts.iter().enumerate().rev() {
        is_gone[index] |= part.role != Role::Block && lost[index] > 0 && lost[index] == part.children;
        stand_ins[index] = part.effect.as_deref().filter(|_| part.role == Role::Definition || must_load[index]);
        let Some(parent) = part.parent else { continue };
        must_load[parent] |= must_load[index];
        if !is_gone[index] {
            last_kept[parent].get_or_insert(part.range.end);
        } else if stand_ins[index].is_none() {
            lost[parent] += 1;
            let is_emptied = parts[parent].role == Role::Block && lost[parent] == parts[parent].children;
            stand_ins[index] = is_emptied.then_some("pass");
        }
    }

    let page = Page { text, code: code_only(language, text), language };
    let mut edits: Vec<(Range<usize>, &str)> = Vec::new();
    for (index, part) in parts.iter().enumerate().filter(|(index, _)| is_gone[*index]) {
        match stand_ins[index] {
            Some(stand_in) => edits.push((part.range.clone(), stand_in)),
            None => {
                let ranges = page.around(part, part.parent.and_then(|it| last_kept[it]));
                edits.extend(ranges.into_iter().map(|range| (range, "")));
            }
        }
    }
    let left = page.apply(edits);

    if language == Language::Js && is_module(&page.code) && !is_module(&code_only(language, &left)) {
        // Without it, the file's names would be global and `export *` could not name the file.
        let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let gap = if left.is_empty() || left.ends_with('\n') { "" } else { ending };
        return format!("{left}{gap}export {{}};{ending}");
    }
    left
}

/// Whether a line opens with the keyword `import` or `export`, as `exports.name` and `import("x")` do not.
fn is_module(code: &str) -> bool {
    let rests = code.lines().filter_map(|it| it.strip_prefix("import").or(it.strip_prefix("export")));
    rests.map(str::bytes).any(|mut rest| rest.next().is_none_or(|it| b" \t{*\"".contains(&it)))
}

struct Page<'a> {
    text: &'a str,
    /// The same without comments.
    code: String,
    language: Language,
}

impl Page<'_> {
    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |it| it + 1)
    }

    /// Past the line's ending.
    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |it| at + it + 1)
    }

    fn past_spaces(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches([' ', '\t']).len()
    }

    fn comma_after(&self, at: usize) -> Option<usize> {
        self.code[at..].trim_start().strip_prefix(',').map(|rest| self.code.len() - rest.len() - 1)
    }

    /// In JavaScript, a semicolon that opens a line of code guards that line, though it ends the statement before.
    fn own_end(&self, range: Range<usize>) -> usize {
        let is_guard = |rest: &&str| {
            self.language == Language::Js
                && rest.trim_end_matches([' ', '\t']).ends_with('\n')
                && !self.code[range.end..self.line_end(range.end)].trim().is_empty()
        };
        let rest = self.code[range.clone()].strip_suffix(';').filter(is_guard);
        rest.map_or(range.end, |it| range.start + it.trim_end().len())
    }

    /// The text that goes with a part. `last_kept` is the end of the last of its siblings that stays.
    fn around(&self, part: &Part, last_kept: Option<usize>) -> Vec<Range<usize>> {
        let (mut start, mut end, mut ranges) = (part.range.start, self.own_end(part.range.clone()), Vec::new());
        let comma = self.comma_after(end).filter(|_| part.is_listed);
        if let Some(comma) = comma {
            end = comma + 1;
        } else if part.is_listed {
            ranges.extend(last_kept.and_then(|it| self.comma_after(it)).map(|comma| comma..comma + 1));
        } else if self.code[self.past_spaces(end)..].starts_with(';') {
            end = self.past_spaces(end) + 1;
        }
        let (first, last) = (self.line_start(start), self.line_end(end));
        let (opens_line, ends_line) =
            (self.text[first..start].trim().is_empty(), self.code[end..last].trim().is_empty());
        if opens_line && ends_line {
            let last = self.past_docstring(part, last);
            (start, end) = (self.comments_above(part, first..last), last);
        } else if opens_line || start == part.range.start && !part.is_listed && !ends_line {
            end = self.past_spaces(end);
        } else if ends_line || last_kept.is_some_and(|it| it < start) && self.text[..start].ends_with(", ") {
            start = self.text[..start].trim_end_matches([' ', '\t']).len();
        } else {
            end = self.past_spaces(end);
        }
        ranges.push(start..end);
        ranges
    }

    /// In Python, a string on the line below an assignment documents it.
    fn past_docstring(&self, part: &Part, end: usize) -> usize {
        let next = self.code[end..].lines().next().unwrap_or_default().trim();
        let is_assignment = part.role == Role::Definition && self.text[part.range.clone()].starts_with(&*part.name);
        let is_string = !next.is_empty() && next.bytes().all(|byte| byte == b'"');
        match self.language == Language::Python && is_assignment && is_string {
            true => self.line_end(self.past_spaces(end) + next.len()),
            false => end,
        }
    }

    fn is_standing(&self, comment: &str) -> bool {
        // The compiler gives one that is left behind to the next item, or refuses it.
        let is_rust_doc = self.language == Language::Rust && comment.starts_with("///");
        let (lowered, words) = (comment.to_lowercase(), comment.trim_start_matches(['#', '/', '*', ' ']));
        let marks_region = !comment.starts_with('*') && (words.starts_with("region") || words.starts_with("endregion"));
        !is_rust_doc && (marks_region || STANDING_COMMENTS.iter().any(|it| lowered.contains(it)))
    }

    /// Where the comments of the part on these lines start.
    fn comments_above(&self, part: &Part, lines: Range<usize>) -> usize {
        let indent = |line: usize| self.past_spaces(line) - line;
        let mut top = lines.start;
        let mut at = top;
        while at > 0 {
            let above = self.line_start(at - 1);
            let (line, is_comment) = (self.text[above..at].trim(), self.code[above..at].trim().is_empty());
            if line.is_empty() || !is_comment || self.is_standing(line) {
                break;
            }
            // Only whole comments go, and only those at the part's own depth.
            let opens = ["#", "//", "/*"].iter().any(|it| line.starts_with(it)) && indent(above) == indent(lines.start);
            let taken = &self.text[above..lines.start];
            if opens && taken.matches("*/").count() <= taken.matches("/*").count() {
                top = above;
            }
            at = above;
        }
        let comment = &self.text[top..lines.start];
        let is_doc = ["/**", "///", "@ts-", "-next-line", "//go:"].iter().any(|it| comment.contains(it));
        let next = &self.code[lines.end..self.line_end(lines.end)];
        // A plain comment over a run of lines is a heading for all of them.
        let heads_more = !next.trim().is_empty() && !next.trim_start().starts_with(['}', ')']);
        let is_named = !part.name.is_empty() && comment.contains(&*part.name);
        if is_doc || is_named || !heads_more { top } else { lines.start }
    }

    fn apply(&self, mut edits: Vec<(Range<usize>, &str)>) -> String {
        let is_line_start = |at: usize| at == 0 || self.text[..at].ends_with('\n');
        edits.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let mut merged: Vec<(Range<usize>, &str)> = Vec::new();
        for (range, new) in edits {
            match merged.last_mut() {
                Some((last, _)) if range.start < last.end => last.end = last.end.max(range.end),
                Some((last, ""))
                    if new.is_empty()
                        && [last.start, last.end, range.start].into_iter().all(is_line_start)
                        && self.text[last.end..range.start].trim().is_empty()
                        && (is_line_start(range.end) || range.end == self.text.len()) =>
                {
                    last.end = range.end;
                }
                _ => merged.push((range, new)),
            }
        }
        let (mut left, mut at) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in merged {
            let is_lines = new.is_empty() && is_line_start(range.start);
            let is_lines = is_lines && (is_line_start(range.end) || range.end == self.text.len());
            let range = if is_lines { self.with_blank_lines(range) } else { range };
            left.extend([&self.text[at..range.start.max(at)], new]);
            at = range.end;
        }
        left + &self.text[at..]
    }

    /// Of the gaps above and below these lines, the wider stays. At the edge of a file or a block, the outer does.
    fn with_blank_lines(&self, lines: Range<usize>) -> Range<usize> {
        let (before, after) = (self.text[..lines.start].trim_end(), self.text[lines.end..].trim_start());
        let top = if before.is_empty() { 0 } else { self.line_end(before.len()) };
        let bottom = if after.is_empty() { self.text.len() } else { self.line_start(self.text.len() - after.len()) };
        let height = |gap: Range<usize>| self.text[gap].matches('\n').count();
        let is_last = after.is_empty() || after.starts_with(['}', ')']);
        let is_first = before.is_empty() || self.code[..before.len()].ends_with(['{', '(', ':']);
        match is_last || !is_first && height(top..lines.start) < height(lines.end..bottom) {
            true => top..lines.end,
            false => lines.start..bottom,
        }
    }
}
