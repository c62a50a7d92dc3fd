//! The places where a page names a package, in prose of any language or in code.

use rustc_hash::FxHashSet;

use super::{
    known::{self, Key, LIBRARIES},
    rosters,
};
use crate::{
    extract::page::{self, CLAIM_RULES, Cues, Form, GroupKind, Passage, PassageKind, Style, words},
    resolve::claims::doc::{Doc, Subject},
};

/// "React Hook Form"
const MOST_WORDS: usize = 3;
/// A longer run of letters is no package's name.
const LONGEST_NAME: usize = 80;
/// Two names of one enumeration are no further apart, with one that is not known between them.
const LONGEST_GAP: usize = 20;

pub struct Mention<'a> {
    pub doc: &'a Doc<'a>,
    pub subject: Subject<'a>,
    pub key: Key,
    /// It is all of a code span, a link or a bold stretch, or it opens an entry.
    pub is_marked: bool,
    /// It stands where most entries of its list have one of today's packages.
    pub is_in_a_roster: bool,
}

impl Mention<'_> {
    /// No ordinary word is spelt so.
    pub fn is_spelt_as_a_package(&self) -> bool {
        let text = self.subject.text;
        !text.contains(' ')
            && (text.starts_with('@') || text.contains(['-', '/', '_']) && !text.contains(char::is_uppercase))
    }

    /// It is the path of a Go module or package, with its host.
    pub fn is_a_module(&self) -> bool {
        self.is_marked && is_a_module(self.subject.text)
    }

    pub fn is_ordinary(&self) -> bool {
        LIBRARIES.ordinary.contains(&crate::text::letters(self.subject.text))
    }

    /// "Jest or Vitest"
    pub fn is_a_choice(&self) -> bool {
        let (before, after) = self.doc.around(self.subject);
        LIBRARIES.choice.ends(before.trim_end())
            || after.split_whitespace().next().is_some_and(|it| LIBRARIES.choice.ends(it) || it.starts_with('/'))
    }

    /// Whether the page sets it apart from the words around it.
    pub fn stands_out(&self) -> bool {
        let before = self.doc.around(self.subject).0;
        let is_proper = self.subject.text.starts_with(char::is_uppercase)
            && before.trim_end().ends_with(|c: char| c.is_lowercase() || ",:(+".contains(c));
        self.is_marked || is_proper || LIBRARIES.using.ends(before.trim_end())
    }
}

pub fn is_a_module(name: &str) -> bool {
    ["github.com/", "golang.org/", "gopkg.in/", "go.uber.org/", "gorm.io/"].iter().any(|it| name.starts_with(it))
}

/// Code in a programming language names packages in passing; a manifest, a command or a diagram states them.
fn is_read(doc: &Doc, passage: &Passage) -> bool {
    match passage.group.map(|it| &doc.page.groups[it as usize].kind) {
        Some(GroupKind::Code { language }) => {
            matches!(language.as_str(), "" | "text" | "txt" | "mermaid")
                || CLAIM_RULES.shell_languages.contains(language.as_str())
                || page::is_settings_language(language)
        }
        _ => true,
    }
}

/// Each name in a stretch of text for which `is_package` holds, the longest where several start at one word.
fn names<'t>(text: &'t str, is_package: &impl Fn(&str, &str) -> bool) -> Vec<(&'t str, Key)> {
    let runs = words::runs(text, |byte| byte.is_ascii_alphanumeric() || b"@/._-".contains(&byte));
    let runs = runs.map(|(at, run)| (at, run.trim_end_matches(['.', '-', '_', '/'])));
    let runs: Vec<(usize, &str)> = runs.filter(|(_, run)| (2..LONGEST_NAME).contains(&run.len())).collect();
    let named = |name: &'t str| Some((name, known::key(name))).filter(|(name, key)| is_package(name, key));
    let (mut found, mut rest) = (Vec::new(), &runs[..]);
    while let [(start, first), ..] = *rest {
        let joined =
            rest.windows(2).take(MOST_WORDS - 1).take_while(|it| &text[it[0].0 + it[0].1.len()..it[1].0] == " ");
        // Only a proper name is written as several words.
        let most = if first.starts_with(char::is_uppercase) { joined.count() } else { 0 };
        let phrase = |last: usize| Some((last, named(&text[start..rest[last].0 + rest[last].1.len()])?));
        let longest = (0..=most).rev().find_map(phrase).filter(|_| !first.starts_with(['.', '-', '/']));
        rest = &rest[longest.as_ref().map_or(0, |it| it.0) + 1..];
        match longest {
            Some((_, name)) => found.push(name),
            // "Jest/Vitest", "zod@3"
            None if !first.starts_with(['@', '.', '/']) && !first.contains('.') && first.contains(['/', '@']) => {
                let parts = first.split(['/', '@']).filter(|it| !LIBRARIES.ordinary.contains(*it));
                found.extend(parts.filter_map(named).filter(|(_, key)| known::is_known(key)));
            }
            // "Viper-based"
            None => {
                let bare = ["-based", "-powered", "-driven"].iter().find_map(|it| first.strip_suffix(it));
                found.extend(bare.and_then(named).filter(|(_, key)| known::is_known(key)));
            }
        }
    }
    found
}

/// `is_package` takes a name and its key, and `is_current` a key.
pub fn find<'a>(
    doc: &'a Doc<'a>,
    is_package: impl Fn(&str, &str) -> bool,
    is_current: impl Fn(&str) -> bool,
) -> Vec<Mention<'a>> {
    let (mut found, roster) = (Vec::new(), rosters::names(doc, is_current));
    let is_package = |name: &str, key: &str| is_package(name, key) || roster.contains(&std::ptr::from_ref(name));
    for (passage, index) in doc.page.passages.iter().zip(0..) {
        if !doc.kind_at(index).is_checked() || !is_read(doc, passage) {
            continue;
        }
        let is_shown =
            |style| style != Style::Struck && (style, passage.kind) != (Style::Code, PassageKind::DiagramEntry);
        let (mut seen, mut denied_until) = (FxHashSet::default(), None);
        for piece in passage.pieces.iter().filter(|it| is_shown(it.style)) {
            let text = piece.text(doc.text());
            for (name, key) in names(text, &is_package).into_iter().filter(|(_, key)| seen.insert(key.clone())) {
                let mut subject = doc.subject_in(index, name);
                let rest =
                    text.trim_start_matches([' ', '"']).strip_prefix(name).map(|it| it.trim_start_matches([' ', 'v']));
                let is_alone = rest.is_some_and(|it| {
                    it.is_empty() || it.starts_with(|c: char| c.is_ascii_digit() || ":：(（=><~^@\"".contains(c))
                });
                let is_marked = is_alone && subject.form != Form::Prose;
                // "No Jest, Mocha or Karma" denies them all.
                let between = denied_until.and_then(|end| doc.text().get(end..subject.start as usize));
                if between.is_some_and(|it| it.len() < LONGEST_GAP && !it.contains(['.', ';', '。', '；', ')', '—']))
                {
                    subject.context.sentence |= Cues::PAST;
                }
                denied_until =
                    subject.context.sentence.contains(Cues::PAST).then(|| subject.start as usize + name.len());
                // The words of one sentence keep each other company, whatever their marks.
                if subject.form == Form::Prose && known::is_known(&key) {
                    subject.form = Form::Span;
                }
                found.push(Mention {
                    doc,
                    subject,
                    key,
                    is_marked,
                    is_in_a_roster: roster.contains(&std::ptr::from_ref(name)),
                });
            }
        }
    }
    found
}
