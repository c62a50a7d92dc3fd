//! Operations as a unified diff. Every line of a user's text passes through the scrubber.

use std::{io, ops::Range, path::Path};

use anstyle::{AnsiColor, Style};
use indicatif::HumanBytes;
use similar::{ChangeTag, TextDiff};

use super::{
    archive::{self, Member},
    document::{Document, Edit, Edits},
    plan::{self, Operation, Work},
};
use crate::{host::Host, scrub, text::counted};

const CONTEXT: usize = 3;
const LISTED_MEMBERS: usize = 12;

pub struct Preview<'a> {
    host: &'a Host,
    root: &'a Path,
    lines: Vec<(Style, String)>,
}

const HEADER: Style = Style::new().bold();
const HUNK: Style = AnsiColor::Cyan.on_default();
const OLD: Style = AnsiColor::Red.on_default();
const NEW: Style = AnsiColor::Green.on_default();

impl<'a> Preview<'a> {
    pub fn new(host: &'a Host, root: &'a Path) -> Self {
        Self { host, root, lines: Vec::new() }
    }

    pub fn of(operations: &[Operation], host: &'a Host, root: &'a Path) -> Self {
        let mut preview = Self::new(host, root);
        operations.iter().for_each(|operation| preview.operation(operation));
        preview
    }

    fn operation(&mut self, Operation { path, work }: &Operation) {
        let shown = self.show(path);
        match work {
            Work::Edit { document, edits, .. } => {
                self.header(Some(path), Some(path));
                self.edits(document, edits);
            }
            Work::Create { text, .. } => self.texts(path, None, Some(text)),
            Work::MakeExecutable { stat } => self.mode(path, stat.mode, plan::with_run_bit(stat.mode)),
            Work::Compress { stat } => {
                let to = self.show(&plan::compressed_path(path));
                self.movement("compress", &format!("{shown} ({})", HumanBytes(stat.len)), &to);
            }
            Work::Compact { stat } => {
                let to = format!("{shown}, with adjacent messages of one type merged and every word kept");
                self.movement("compact", &format!("{shown} ({})", HumanBytes(stat.len)), &to);
            }
            Work::Archive { members } => {
                self.movement("move", &self.packed(path, members), "the archive in entropy's state folder");
                for member in archive::files(members).filter(|_| members.len() > 1).take(LISTED_MEMBERS) {
                    self.push(Style::new(), "  ", &member.name.to_string_lossy());
                }
            }
        }
    }

    pub fn show(&self, path: &Path) -> String {
        self.host.show(path, self.root)
    }

    /// A path with the size of all that it holds.
    pub fn packed(&self, path: &Path, members: &[Member]) -> String {
        let bytes = HumanBytes(archive::files(members).map(|member| member.stat.len).sum());
        format!("{} ({}, {bytes})", self.show(path), counted(archive::files(members).count(), "file"))
    }

    pub fn movement(&mut self, verb: &str, from: &str, to: &str) {
        self.push(OLD, verb, &format!(" from {from}"));
        self.push(NEW, verb, &format!(" to   {to}"));
    }

    pub fn mode(&mut self, path: &Path, old: u32, new: u32) {
        self.push(HEADER, "mode of ", &self.show(path));
        self.push(OLD, "old mode ", &format!("{old:o}"));
        self.push(NEW, "new mode ", &format!("{new:o}"));
    }

    /// The diff of two whole texts, of which `None` is a file that does not exist.
    pub fn texts(&mut self, path: &Path, old: Option<&str>, new: Option<&str>) {
        self.header(old.and(Some(path)), new.and(Some(path)));
        let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
        let secrets = [old, new].map(|text| scrub::Source::new(text).values(0..text.len()).collect::<Vec<_>>());
        self.hunks(old, new, (0, 0), &scrub::Mask::new(secrets.concat()));
    }

    fn header(&mut self, old: Option<&Path>, new: Option<&Path>) {
        for (mark, side, path) in [("--- ", "a/", old), ("+++ ", "b/", new)] {
            let name = match path {
                Some(path) if path.starts_with(self.root) => format!("{side}{}", self.show(path)),
                Some(path) => self.show(path),
                None => "/dev/null".into(),
            };
            self.push(HEADER, mark, &name);
        }
    }

    /// Compares only the lines around the edits, so that many fixes in one large file stay cheap.
    fn edits(&mut self, document: &Document, edits: &Edits) {
        let bounds = &document.line_bounds;
        let line_of = |offset: usize| bounds.partition_point(|&start| start <= offset) - 1;
        let mut windows: Vec<(Range<usize>, Vec<&Edit>)> = Vec::new();
        for edit in edits.iter() {
            let first = line_of(edit.range.start).saturating_sub(CONTEXT + 1);
            let end = (line_of(edit.range.end) + CONTEXT + 2).min(bounds.len() - 1);
            match windows.last_mut().filter(|(lines, _)| first <= lines.end) {
                Some((lines, edits)) => {
                    lines.end = end;
                    edits.push(edit);
                }
                None => windows.push((first..end, vec![edit])),
            }
        }
        let (mut added, secrets) = (0, document.secrets());
        for (lines, edits) in windows {
            let part = bounds[lines.start]..bounds[lines.end];
            let new = document.edited(part.clone(), edits);
            let mask = scrub::Mask::new(secrets.values(part.clone()));
            self.hunks(&document.text[part], &new, (lines.start, lines.start.saturating_add_signed(added)), &mask);
            added += new.lines().count() as isize - lines.len() as isize;
        }
    }

    /// `above` is the number of lines before each text.
    fn hunks(&mut self, old: &str, new: &str, above: (usize, usize), mask: &scrub::Mask) {
        let diff = TextDiff::from_lines(old, new);
        for hunk in diff.grouped_ops(CONTEXT) {
            let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
            let span = |start: usize, end: usize, above| {
                format!("{},{}", above + start + usize::from(end > start), end - start)
            };
            let old = span(first.old_range().start, last.old_range().end, above.0);
            let new = span(first.new_range().start, last.new_range().end, above.1);
            self.push(HUNK, "@@ ", &format!("-{old} +{new} @@"));
            for change in hunk.iter().flat_map(|operation| diff.iter_changes(operation)) {
                let (style, mark) = match change.tag() {
                    ChangeTag::Equal => (Style::new(), " "),
                    ChangeTag::Delete => (OLD, "-"),
                    ChangeTag::Insert => (NEW, "+"),
                };
                let mut line = change.value().trim_end_matches(['\r', '\n']).to_owned();
                mask.apply(&mut line);
                self.push(style, mark, &line);
                if change.missing_newline() {
                    self.push(Style::new(), "\\ ", "No newline at end of file");
                }
            }
        }
    }

    fn push(&mut self, style: Style, mark: &str, text: &str) {
        self.lines.push((style, format!("{mark}{}", scrub::text(text))));
    }

    /// Keeps the first few changed lines, as a reminder beside a question.
    pub fn abridged(mut self, most: usize) -> Self {
        self.lines.retain(|(style, _)| [OLD, NEW].contains(style));
        if let Some(more) = self.lines.len().checked_sub(most).filter(|&more| more > 0) {
            self.lines.truncate(most);
            self.push(Style::new(), "… and ", &counted(more, "more changed line"));
        }
        self
    }

    pub fn plain(&self) -> String {
        self.lines.iter().flat_map(|(_, line)| [line, "\n"]).collect()
    }

    /// For a stream that drops the colours where they do not belong.
    pub fn write(&self, output: &mut dyn io::Write) -> io::Result<()> {
        let coloured: String = self.lines.iter().map(|(style, line)| format!("{style}{line}{style:#}\n")).collect();
        output.write_all(coloured.as_bytes())
    }
}
