//! How the words around a version mean it: as the one in use, as a minimum, or as a date in some library's life.

use rustc_hash::FxHashSet;

use super::canonical;
use crate::{
    extract::{
        page::{CLAIM_RULES, Claim, Cues, Form, Kind, Passage, PassageKind, Style},
        versions::numbers,
    },
    resolve::claims::{Engine, doc::Doc, quantities::WORDS},
};

/// A passage this short is a statement by itself, and one this long is an explanation.
const SHORT: usize = 100;
const LONG: usize = 300;

pub struct Stated<'a, 'd> {
    pub doc: &'a Doc<'d>,
    pub claim: &'a Claim,
    pub numbers: Vec<u64>,
    /// The words on either side, in lower case.
    pub before: String,
    after: String,
    written_name: &'a str,
}

impl<'a, 'd> Stated<'a, 'd> {
    pub fn new(doc: &'a Doc<'d>, claim: &'a Claim, written_name: &'a str) -> Self {
        let (before, after) = doc.around(claim.into());
        let before = before[before.ceil_char_boundary(before.len().saturating_sub(60))..].to_lowercase();
        let after = after[..after.floor_char_boundary(40)].to_lowercase();
        Self { doc, claim, numbers: numbers(&claim.text), before, after, written_name }
    }

    /// A badge says what the project needs, in no words of the page.
    pub fn of_badge(doc: &'a Doc<'d>, claim: &'a Claim, written_name: &'a str, is_minimum: bool) -> Self {
        let before = format!("requires {written_name} {}", if is_minimum { ">=" } else { "" });
        Self { doc, claim, numbers: numbers(&claim.text), before, after: String::new(), written_name }
    }

    pub fn is_minimum(&self) -> bool {
        let phrases = &CLAIM_RULES.phrases;
        self.claim.text.ends_with('+')
            || phrases.minimum_before.is_in(&self.before)
            || phrases.minimum_after.is_in(&self.after)
    }

    /// "1.2.0+", where the claim is only the digits.
    pub fn is_open_ended(&self) -> bool {
        self.after.strip_prefix('+').is_some_and(|it| !it.starts_with(char::is_numeric))
    }

    /// "Current version: 1.2.0", or a label and a version alone.
    pub fn is_called_current(&self) -> bool {
        let near = &self.before[self.before.ceil_char_boundary(self.before.len().saturating_sub(40))..];
        let label = near.trim_matches(|c: char| !c.is_alphanumeric());
        WORDS.current_words.iter().any(|it| near.contains(it.as_str())) && !self.marks_a_time()
            || matches!(label, "version" | "版本" | "版本号" | "バージョン")
                && self.claim.form != Form::Snippet
                && self.kind() != PassageKind::Heading
    }

    /// Whether the words ahead of it name one of the project's packages, as a line that installs it does.
    pub fn names_project(&self, engine: &Engine) -> bool {
        let mut words = self.before.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        words.any(|it| engine.is_package_name(it) || !it.is_empty() && engine.is_project_name(it))
    }

    /// "Acme v1.2.0" as a title or in a short line, or the version alone at the foot of a page.
    pub fn is_a_byline(&self, engine: &Engine) -> bool {
        let is_last = !self.after.trim_start().starts_with(char::is_alphabetic);
        let is_alone = self.before.trim().is_empty()
            && self.kind() == PassageKind::Paragraph
            && self.after.trim_start().starts_with(['|', '·', '•']);
        let name = self.before.trim_end_matches(|c: char| !c.is_alphanumeric()).rsplit(' ').next().unwrap_or_default();
        let is_titled = !name.is_empty() && (engine.is_package_name(name) || engine.is_project_name(name));
        let lead = self.lead().trim_end_matches(name).split_whitespace().last();
        let is_front_page = self.doc.folder.is_empty() && (self.doc.is_readme() || self.doc.file.role.is_agent_file());
        is_front_page
            && is_last
            && (is_alone || is_titled && lead.is_none_or(|it| !CLAIM_RULES.version_prepositions.contains(it)))
    }

    /// "Since Node 18", "in v2".
    fn marks_a_time(&self) -> bool {
        self.lead().split_whitespace().last().is_some_and(|it| CLAIM_RULES.version_prepositions.contains(it))
    }

    /// The words ahead of its name.
    fn lead(&self) -> &str {
        let before = self.before.trim_end_matches(|c: char| !c.is_alphanumeric());
        let name = self.written_name.to_lowercase();
        before.strip_suffix(&name).filter(|_| !CLAIM_RULES.version_prepositions.contains(&name)).unwrap_or(before)
    }

    pub fn is_required(&self) -> bool {
        CLAIM_RULES.phrases.required.is_in(&self.before) || CLAIM_RULES.phrases.required.is_in(&self.after)
    }

    /// Whether its passage names the field that holds it.
    pub fn is_said_of(&self, field: &str) -> bool {
        self.doc.claims_in(self.claim.passage).iter().any(|it| it.text == field)
    }

    fn kind(&self) -> PassageKind {
        self.doc.passage(self.claim.passage).map(|it| it.kind).unwrap_or_default()
    }

    pub fn is_in_a_row(&self) -> bool {
        self.kind() == PassageKind::Row
    }

    /// Whether it stands in a list of what the project uses or needs, and not in a remark about that version.
    pub fn is_outright(&self, name: &str) -> bool {
        let (line, own) = (self.doc.lines().get(self.claim.line), self.claim);
        let is_listed = matches!(self.kind(), PassageKind::Item | PassageKind::Row) || line.chars().count() < SHORT;
        // "1.47.x (MSRV 1.70)" is about another release.
        let is_rival = |it: &Claim| {
            it.start != own.start
                && it.line == own.line
                && matches!(&it.kind, Kind::Version { of } if canonical(of) == name)
        };
        let has_rival = self.doc.claims_in(own.passage).iter().any(is_rival)
            || line.replacen(own.text.as_str(), "", 1).contains(".x");
        self.kind() != PassageKind::Heading
            && !has_rival
            && (is_listed && line.len() < LONG || CLAIM_RULES.phrases.required.is_in(&self.before) || self.is_minimum())
    }

    /// "18 or 20".
    pub fn is_one_of_several(&self) -> bool {
        let next = ["or ", "and ", "to ", "v"]
            .iter()
            .fold(self.after.trim_start_matches([' ', ',', '/', '-', '–', '~']), |it, word| {
                it.trim_start_matches(word)
            });
        next.starts_with(char::is_numeric)
    }

    /// False where the words show that it dates a feature, is a ceiling, or is no version at all.
    pub fn is_given_as_current(&self, name: &str, pinned: &str, major: u64, is_toolchain: bool) -> bool {
        let Self { doc, claim, numbers, before, after, .. } = self;
        let is_bare = numbers.len() == 1 && !is_toolchain;
        let is_count = is_bare
            && !claim.text.starts_with('v')
            && (!self.written_name.contains(char::is_uppercase) || major.abs_diff(numbers[0]) > 5);
        // A least version is one of a series only among other least versions.
        let is_alike = |it: &&Claim| !self.is_minimum() || Stated::new(doc, it, self.written_name).is_minimum();
        let stated_for_it = doc.page.claims.iter().take(5000).filter(|it| it.kind == claim.kind).take(50);
        let series: FxHashSet<_> = stated_for_it.filter(is_alike).map(|it| super::numbers(&it.text)).collect();
        let is_an_aside = self.lead().trim_end().ends_with(['(', '（']) && self.is_minimum();
        // "For Acme 3.5: Java 17" and "Acme 3.5 (Java 17+)" are of one line of releases.
        let is_a_case = |it: &Claim| {
            matches!(it.kind, Kind::Version { .. })
                && it.start < claim.start
                && (before.starts_with("for ") || is_an_aside)
        };
        // "2 spaces", "3.10+ syntax", "v10 disables".
        let mut next_words =
            after.split(|c: char| !c.is_alphabetic() && c != ' ').next().unwrap_or_default().split_whitespace().take(2);
        // A row may give several names, and then their versions.
        let gives_the_real_one = pinned.len() > 4
            && doc.lines().get(claim.line).contains(pinned.trim_start_matches(|c: char| !c.is_ascii_digit()));
        // "`t.Context()` (Go 1.21+)" dates a feature.
        let follows_code =
            |it: &Passage| it.pieces.iter().any(|it| it.style == Style::Code && it.range.end < claim.start);
        let is_a_prerequisite =
            self.is_required() || doc.is_about_us(claim.context) || claim.context.all().contains(Cues::DEVELOP);
        let dates_a_feature =
            is_an_aside && (!is_a_prerequisite || doc.passage(claim.passage).is_some_and(follows_code));
        // "Needs JDK 21; JDK 25 fails."
        let is_another = |it: &Claim| it.kind == claim.kind && super::numbers(&it.text)[0] != numbers[0];
        !(self.marks_a_time()
            || doc.claims_in(claim.passage).iter().take(100).any(is_another)
            || dates_a_feature
            || gives_the_real_one
            || CLAIM_RULES.phrases.maximum_after.is_in(after)
            || series.len() > 2
            || doc.claims_in(claim.passage).iter().take(100).any(is_a_case)
            || is_count
            || is_toolchain && numbers[0] == 0 && major > 0
            || after.starts_with(['-', '‑'])
                && numbers.len() == 1
                && after[after.ceil_char_boundary(1)..].starts_with("space")
            || is_bare && numbers[0] > major
            || next_words.any(|word| CLAIM_RULES.version_nouns.contains(word))
            || CLAIM_RULES.phrases.condition.is_in(before)
            || CLAIM_RULES.servers.contains(name) && numbers[0] != major && !is_toolchain
            || ["→", "->"].iter().any(|it| after.trim_start().starts_with(it))
            || before.contains('<') && !before.contains('>')
            || (self.kind() == PassageKind::Heading || doc.lines().get(claim.line).contains("](#"))
                && self.is_minimum()
            || claim.context.sentence.contains(Cues::STORY))
    }
}
