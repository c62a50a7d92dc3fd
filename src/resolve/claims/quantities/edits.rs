//! A number that a commit changed in a line of code or settings, and left the rest of that line. This needs no parser,
//! so it reaches what is not declared: an argument, a compiler's flag, a key of a workflow.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use crate::{
    finding::Evidence,
    history::{Commit, Versions},
    resolve::claims::Engine,
    tree::FileId,
};

/// A longer line is data.
const LONGEST_LINE: usize = 240;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9]+(?:[._][0-9]+)*(?:-(?:alpha|beta|rc|dev|pre|next|canary|SNAPSHOT)(?:\.?[0-9]+)?)?")
        .expect("a valid pattern")
});

/// A number in a file, with the code around it.
#[derive(Clone, Copy)]
pub struct Numeral<'t> {
    pub text: &'t str,
    pub before: &'t str,
    pub after: &'t str,
    /// The line above, which may hold its name.
    pub above: &'t str,
    line: u32,
}

pub struct Edit<'a> {
    pub path: &'a str,
    pub was: String,
    pub now: Numeral<'a>,
    pub commit: Arc<Commit>,
}

/// One file, today and in the past.
pub struct Source<'a> {
    pub file: FileId,
    path: &'a str,
    versions: Versions<'a>,
    text: &'a str,
}

/// Those of the lines that hold `part`.
fn numerals<'t>(text: &'t str, part: &str) -> Vec<Numeral<'t>> {
    let (mut all, mut above) = (Vec::new(), "");
    for (whole, line) in text.lines().zip(1..).filter(|_| text.len() < 1 << 20) {
        let code = whole.trim();
        let is_comment = ["# ", "//", "* ", "/*", "<!--"].iter().any(|it| code.starts_with(it));
        if code.len() <= LONGEST_LINE && !is_comment && code.contains(part) {
            let code = [" //", " #"].iter().fold(code, |code, mark| code.split(mark).next().unwrap_or(code));
            let parts = NUMBER.find_iter(code).map(|it| (it.as_str(), &code[..it.start()], &code[it.end()..]));
            // `utf8` and `sha256` are names, and `v1.2` is not.
            let is_apart = |text: &str, before: &str| {
                text.contains('.') || !before.ends_with(|c: char| c.is_alphabetic() || c == '_')
            };
            let apart = parts.filter(|(text, before, _)| is_apart(text, before));
            all.extend(apart.map(|(text, before, after)| Numeral { text, before, after, above, line }));
        }
        above = if code.is_empty() || is_comment { above } else { code };
    }
    all
}

/// The number that a text starts with, and any mark of a pre-release after it.
pub fn leading_number(text: &str) -> &str {
    NUMBER.find(text).filter(|it| it.start() == 0).map_or("", |it| it.as_str())
}

/// Whether two texts differ in nothing but their numbers.
pub fn is_alike(first: &str, second: &str) -> bool {
    let plain = |text| NUMBER.split(text);
    plain(first).eq(plain(second))
}

impl<'a> Source<'a> {
    /// `None` for a file that has never changed.
    pub fn new(engine: &'a Engine<'a>, file: FileId) -> Option<Self> {
        let path = engine.inventory.path(file);
        let versions = Some(engine.history.versions(path)).filter(|it| it.count() > 1)?;
        Some(Self { file, path, versions, text: engine.inventory.tree.text(file).ok()? })
    }

    pub fn today(&self, part: &str) -> Vec<Numeral<'a>> {
        numerals(self.text, part)
    }

    /// What became of the numbers that `admits` took at the commit of this age, in lines that hold `part`, where
    /// their lines are still there with a number that it does not take.
    pub fn edits(&self, (age, part): (u64, &str), admits: impl Fn(&str) -> bool) -> Vec<Edit<'a>> {
        let index = self.versions.index_at(age);
        let Some(then) = self.versions.text(index).filter(|it| index > 0 && it.contains(part)) else {
            return Vec::new();
        };
        let edit = |old: &Numeral| {
            let start = NUMBER.split(old.before).next().unwrap_or_default();
            let twins = |text| twins(old, numerals(text, start));
            let today = twins(self.text);
            let now =
                *today.first().filter(|first| today.iter().all(|it| it.text == first.text && !admits(it.text)))?;
            let held = |index: usize| {
                let text = self.versions.text(index).unwrap_or_default();
                self::twins(old, numerals(&text, start)).iter().any(|it| admits(it.text))
            };
            // A line that only resembles it was there all along.
            let is_new =
                !self::twins(old, numerals(&then, start)).iter().any(|it| it.text == now.text && it.above == now.above);
            let (_, commit) = self.versions.until(Some(age), false, held).filter(|_| is_new)?;
            Some(Edit { path: self.path, was: old.text.into(), now, commit: commit.clone() })
        };
        numerals(&then, part).iter().filter(|it| admits(it.text)).filter_map(edit).collect()
    }
}

/// The numbers in the place of one. Where several lines are like its own, the line above tells them apart.
fn twins<'t>(old: &Numeral, mut all: Vec<Numeral<'t>>) -> Vec<Numeral<'t>> {
    // A release may gain or lose a suffix, but an amount's unit must stay.
    let is_release = old.text.matches('.').count() > 1;
    all.retain(|it| {
        is_alike(it.before, old.before)
            && (is_release || is_alike(it.after.trim_end_matches(','), old.after.trim_end_matches(',')))
    });
    if all.len() > 1 || old.before.starts_with("<version") {
        all.retain(|it| is_alike(it.above, old.above));
    }
    all
}

impl Edit<'_> {
    /// The commit, and today's line.
    pub fn proof(&self) -> [Evidence; 2] {
        let Numeral { text, before, after, line, .. } = self.now;
        [
            self.commit.proves(format!("it stopped being `{}`", self.was)),
            Evidence::new(format!("it is `{before}{text}{after}`")).at(self.path, Some(line)),
        ]
    }
}
