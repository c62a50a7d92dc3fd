//! A name that the code never had may be a library's, or one that the page's writer made up for a thing of the
//! project's. The second shows in how it is built, and in the names around it.

use super::{NAME_RULES, Name};
use crate::{
    extract::{
        declarations::Kind,
        page::{CLAIM_RULES, Form, Style, words},
    },
    resolve::claims::{presence::Presence, spellings::is_variable},
    role::Role,
    statement::{Scope, Signs},
    text,
};

/// Names within this many lines are read together.
pub const NEARBY_LINES: u32 = 12;
pub const MOST_NEARBY: usize = 200;

/// How many of the names are declared, and how many the code lacks altogether.
fn tally(names: &[&Name]) -> (usize, usize) {
    let count = |is_it: fn(&Name) -> bool| names.iter().filter(|it| is_it(it)).count();
    (count(|it| !it.declared.is_empty()), count(|it| it.presence == Presence::Absent && it.is_lost()))
}

impl<'a> Name<'a> {
    /// Whether most of the names around it are the project's own.
    pub(super) fn is_among_ours(&self, page: &[Name<'a>]) -> bool {
        let (held, missing) = tally(&self.nearby(page));
        held > 1 && held > missing
    }

    /// The other names of several words that stand near it on its page, once each.
    fn nearby<'n>(&self, page: &'n [Name<'a>]) -> Vec<&'n Name<'a>> {
        let line = self.claim.line;
        let below = page[page.partition_point(|it| it.claim.line + NEARBY_LINES < line)..].iter().take(MOST_NEARBY);
        let near = below.take_while(|it| it.claim.line <= line + NEARBY_LINES);
        let mut near: Vec<&Name> = near.filter(|it| it.text != self.text && words::is_compound(it.text)).collect();
        near.sort_by_key(|it| it.text);
        near.dedup_by_key(|it| it.text);
        near
    }

    /// `OUR_STYLE`, `OF_A_FAMILY` too, or neither. `page` has all the names of its page.
    pub(super) fn kinship(&self, page: &[Name<'a>]) -> Signs {
        let (declared, name, scope) = (self.engine.declared(), self.text, self.doc.scope(self.claim.context));
        let is_type = name.starts_with(char::is_uppercase) && !name.contains('_');
        let is_asked = self.presence == Presence::Absent
            && scope >= Scope::Tree
            && self.claim.form != Form::Bold
            && words::is_compound(name)
            && !is_variable(name)
            && !name.contains("__")
            && (self.is_call || is_type && self.owner.is_empty());
        if !is_asked || !text::name_words(name).all(|it| declared.has_word(&it)) {
            return Signs::empty();
        }
        let nearby = self.nearby(page);
        let (held, missing) = tally(&nearby);
        let is_among_ours = held > 1 && held > missing;
        let is_in_a_span = self.is_in_a_span();
        let is_in_our_style = |is_so: bool| if is_so { Signs::OUR_STYLE } else { Signs::empty() };
        if !is_type || !declared.has_family(name) {
            let is_shortened = || is_in_a_span && is_type && self.is_short_for_a_type();
            let is_like_a_function = || {
                is_in_a_span && self.owner.is_empty() || declared.akin(name).is_some_and(|it| it.kind == Kind::Function)
            };
            return is_in_our_style(is_among_ours && (self.is_call && is_like_a_function() || is_shortened()));
        }
        let ending = text::name_words(name).last().unwrap_or_default();
        let is_short = self.is_short_for_a_type();
        let has_cousin = !is_short && self.cousin().is_some();
        if !is_in_a_span || self.may_be_borrowed() {
            return is_in_our_style(is_among_ours && has_cousin);
        }
        let is_sibling = |it: &&Name| {
            it.declared.iter().any(|it| it.kind == Kind::Type)
                && text::name_words(it.text).last().as_ref() == Some(&ending)
        };
        let is_instruction = scope == Scope::Project && matches!(self.doc.file.role, Role::Instruction | Role::Memory);
        // A sentence that names a library's types may well name another.
        let is_a_librarys = |it: &&Name| {
            it.claim.passage == self.claim.passage
                && it.declared.is_empty()
                && it.presence == Presence::Code
                && !it.is_a_place()
                && it.text.starts_with(char::is_uppercase)
        };
        let is_of_a_family = is_instruction
            && !NAME_RULES.borrowed_endings.contains(&ending)
            && !nearby.iter().any(is_a_librarys)
            && held > 0
            && (has_cousin || !is_short && nearby.iter().any(is_sibling));
        if is_of_a_family {
            return Signs::OUR_STYLE | Signs::OF_A_FAMILY;
        }
        is_in_our_style(is_among_ours || is_instruction && held > 0)
    }

    pub(super) fn is_in_a_span(&self) -> bool {
        let pieces = self.doc.passage(self.claim.passage).map_or(&[][..], |it| &it.pieces);
        let piece = pieces.get(pieces.partition_point(|it| it.range.end <= self.claim.start));
        matches!(self.claim.form, Form::Span | Form::Listed) && piece.is_some_and(|it| it.style == Style::Code)
    }

    /// `KeyError`, which ends as the language's own types do and has no other word of the project's errors.
    pub(super) fn may_be_borrowed(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
            && text::name_words(self.text).last().is_some_and(|it| NAME_RULES.borrowed_endings.contains(&it))
            && self.cousin().is_none()
    }

    /// `Resolver` for `ProxyResolver`, as writers shorten a name.
    fn is_short_for_a_type(&self) -> bool {
        self.engine.declared().family(self.text).any(|it| it.name.ends_with(self.text))
    }

    /// The type of its family that has most of its other words, if any has one.
    pub(super) fn cousin(&self) -> Option<&'a str> {
        let mut own: Vec<String> = text::name_words(self.text).collect();
        own.pop();
        own.retain(|it| it.len() > 2 && !CLAIM_RULES.filler_words.contains(it));
        let shared = |other: &str| text::name_words(other).filter(|it| own.contains(it)).count();
        let family = self.engine.declared().family(self.text).map(|it| it.declaration.name.as_str());
        let best = family.map(|it| (shared(it), std::cmp::Reverse((it.len(), it)))).max()?;
        (best.0 > 0).then_some(best.1.0.1)
    }

    /// Whether its passage shows how names are to be written, as "camelCase, as in `loadUser`" does.
    pub(super) fn shows_a_style(&self) -> bool {
        let line = self.doc.lines().get(self.claim.line).to_lowercase().replace(['_', '-', ' '], "");
        CLAIM_RULES.style_names.iter().any(|style| line.contains(&format!("{style}case")))
    }
}
