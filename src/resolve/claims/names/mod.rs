//! Symbols, variables and keys. A name is held against today's declarations, then against the code's text, and only
//! then against history and its neighbours.

mod departed;
mod files;
mod kin;
mod lost;
mod owners;
mod sets;
mod variables;

use std::sync::LazyLock;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use self::sets::Neighbours;
use super::{
    Engine,
    declared::Item,
    doc::{Doc, Subject},
    presence::{Presence, Words},
    removals::Removals,
    spellings::{self, is_test, is_variable},
};
use crate::{
    extract::{
        declarations::Kind,
        page::{Claim, Form, GroupKind, Kind as Stated, words},
    },
    history::Sought,
    role::Zone,
    statement::{Observation, Signs, Statement, Topic},
};

/// What a name may have been, where its style does not tell.
const SYMBOLS: &[Kind] = &[
    Kind::Type,
    Kind::Function,
    Kind::Constant,
    Kind::Field,
    Kind::Member,
    Kind::Tool,
    Kind::Variable,
    Kind::Test,
    Kind::Key,
    Kind::Command,
];
/// A name that more declarations have than this is in no one set.
const MOST_NAMESAKES: usize = 16;

/// `rules/gather/names.yaml` explains the fields.
#[derive(Deserialize)]
pub struct NameRules {
    borrowed_endings: FxHashSet<String>,
    library_endings: FxHashSet<String>,
    pub function_words: FxHashSet<String>,
}

pub static NAME_RULES: LazyLock<NameRules> = LazyLock::new(|| load_rules!("gather/names"));

struct Name<'a> {
    engine: &'a Engine<'a>,
    doc: &'a Doc<'a>,
    claim: &'a Claim,
    text: &'a str,
    /// What qualifies it on the page: a type, a module, a file, or the keys above it.
    owner: &'a str,
    is_call: bool,
    /// Those of today that it may mean.
    declared: Vec<Item<'a>>,
    presence: Presence,
}

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let of_page = |doc: &'a Doc<'a>| doc.claims().filter_map(|claim| Name::new(engine, doc, claim)).collect::<Vec<_>>();
    let mut pages: Vec<Vec<Name>> = docs.par_iter().filter(|doc| doc.is_in_project()).map(of_page).collect();
    let mut undeclared: Vec<&str> =
        pages.iter().flatten().filter(|it| it.declared.is_empty()).map(|it| it.text).collect();
    undeclared.sort_unstable();
    undeclared.dedup();
    let words = Words::find(engine, &undeclared);
    let presences: Vec<Presence> =
        undeclared.par_iter().map(|name| variables::presence(engine, &words, name)).collect();
    for name in pages.iter_mut().flatten().filter(|it| it.declared.is_empty()) {
        name.presence = undeclared.binary_search(&name.text).map_or(Presence::Code, |index| presences[index]);
    }
    let lost = || pages.iter().flatten().filter(|it| it.is_lost());
    let mut respelt: Vec<&str> = lost().map(|it| it.text).collect();
    respelt.sort_unstable();
    respelt.dedup();
    let parts = |name: &'a str| {
        let endings = spellings::endings(name).flat_map(|(end, starts)| starts.into_iter().chain([end]));
        let pieces = spellings::tails(name).chain(spellings::heads(name)).chain(endings);
        spellings::restyled(name).into_iter().chain(pieces).chain([name.into()])
    };
    let derived = Words::find(engine, respelt.into_iter().flat_map(parts));
    let removals = Removals::find(engine, lost().map(|it| (it.doc, it.sought())));
    let state = |names: &Vec<Name>| {
        let states = names.iter().zip(sets::neighbours(names)).map(|(name, neighbours)| {
            let (topic, found) = name.observe(names, &neighbours, &derived, &removals);
            name.doc.state(name.subject(), topic, found)
        });
        states.collect::<Vec<_>>()
    };
    pages.par_iter().flat_map_iter(state).collect()
}

impl<'a> Name<'a> {
    fn new(engine: &'a Engine<'a>, doc: &'a Doc<'a>, claim: &'a Claim) -> Option<Self> {
        let Stated::Name { owner, arguments } = &claim.kind else { return None };
        let text = Some(claim.text.as_str()).filter(|it| it.len() > 2 && !it.starts_with('-'))?;
        let (is_call, presence) = (arguments.is_some(), Presence::Code);
        let mut name = Self { engine, doc, claim, text, owner, is_call, declared: Vec::new(), presence };
        let (is_key, zone) = (name.is_key(), |item: &Item| engine.inventory.tree[item.file].zone);
        // A page among the tests or examples speaks of them.
        let is_meant = |it: &Item| {
            it.is_own || zone(it) == doc.file.zone || zone(it) == Zone::Test && (is_test(text) || it.kind == Kind::Test)
        };
        let is_named = |it: &Item| it.name == text || is_key || it.kind == Kind::Key && !is_variable(text);
        let all = engine.declared().like(text).iter().copied();
        name.declared = all
            .filter(|it| is_named(it) && is_meant(it) && variables::counts(engine, it))
            .take(MOST_NAMESAKES + 1)
            .collect();
        (!name.is_only_a_word()).then_some(name)
    }

    /// Whether it is written as a key of some settings.
    fn is_key(&self) -> bool {
        let group = self.doc.passage(self.claim.passage).and_then(|it| self.doc.page.groups.get(it.group? as usize));
        let is_settings = |language: &str| crate::extract::page::is_settings_language(language);
        !is_variable(self.text)
            && (self.text.contains('-')
                || group.is_some_and(|it| matches!(&it.kind, GroupKind::Code { language } if is_settings(language))))
    }

    /// A line that sets a variable, or a key of the project's own settings file, lists it as an item would.
    fn subject(&self) -> Subject<'a> {
        let is_in_block = matches!(self.claim.form, Form::Snippet | Form::Argument | Form::Chart);
        let is_listed = is_in_block && self.opens_line() && (is_variable(self.text) || self.is_in_our_settings());
        Subject { form: if is_listed { Form::Listed } else { self.claim.form }, ..self.claim.into() }
    }

    /// Whether its line starts by giving it a value.
    fn opens_line(&self) -> bool {
        let line = self
            .doc
            .lines()
            .get(self.claim.line)
            .trim_start_matches([' ', '-', '#', '"'])
            .trim_start_matches("export ");
        line.strip_prefix(self.text).is_some_and(|rest| rest.trim_start_matches([' ', '"']).starts_with(['=', ':']))
    }

    /// Whether the closest file that the page names above it is a settings file that bears the project's name.
    fn is_in_our_settings(&self) -> bool {
        const REACH: u32 = 12;
        let (claims, line) = (&self.doc.page.claims, self.claim.line);
        let above = claims[..claims.partition_point(|it| it.line <= line)].iter().rev().take(60);
        let mut files =
            above.take_while(|it| it.line + REACH >= line).filter(|it| matches!(it.kind, Stated::Path { .. }));
        let file = files.find(|it| words::has_file_extension(&it.text)).map_or("", |it| it.text.as_str());
        self.doc.skill.is_none()
            && crate::extract::page::is_settings_language(crate::paths::extension(file))
            && file.split(['/', '.']).any(|part| !part.is_empty() && self.engine.is_project_name(part))
    }

    fn is_marked(&self) -> bool {
        matches!(self.subject().form, Form::Span | Form::Listed | Form::Bold | Form::Reference)
    }

    /// Whether its shape or its marks set it apart from ordinary words.
    fn stands_out(&self) -> bool {
        words::is_compound(self.text)
            || self.is_marked()
            || self.text.contains('-')
            || self.text.starts_with(char::is_uppercase)
    }

    /// Whether a file, a folder or a package goes by it, as a component or a module does.
    fn is_a_place(&self) -> bool {
        let named = self.engine.places.with_stem(self.text).iter();
        named.map(|it| crate::paths::stem(it)).any(|it| it == self.text) || self.engine.is_package_name(self.text)
    }

    fn is_lost(&self) -> bool {
        self.presence < Presence::Code && self.stands_out() && !self.is_a_place()
    }

    fn sought(&self) -> Sought<'a> {
        let only_source = self.presence == Presence::Text;
        Sought {
            name: self.text,
            spellings: vec![self.text.into()],
            kinds: SYMBOLS,
            in_tests: is_test(self.text),
            only_source,
        }
    }

    fn topic(&self) -> Topic {
        if is_variable(self.text) || self.is_key() || self.subject().form != self.claim.form {
            Topic::ConfigKey
        } else {
            Topic::Symbol
        }
    }

    fn observe(
        &self,
        page: &[Self],
        neighbours: &Neighbours,
        derived: &Words,
        removals: &Removals,
    ) -> (Topic, Observation) {
        if let Some(found) = self.outside_the_pages_module().or_else(|| self.in_a_deleted_module()) {
            return found;
        }
        if self.is_lost() {
            // That the code once used a plain word, or another value's member of that name, says nothing, and a
            // capitalised word in bold is most often the label of its entry.
            let is_telling = |it: &&crate::history::NameRemoval| {
                words::is_compound(self.text)
                    || self.text.contains('-')
                    || it.declared.is_some()
                        && !self.qualifier().starts_with(char::is_lowercase)
                        && !(self.claim.form == Form::Bold && self.text.starts_with(char::is_uppercase))
            };
            return match removals.get(self.text).filter(is_telling) {
                Some(removal) => self.removed(page, removal, neighbours, derived),
                None => {
                    let never =
                        || self.in_other_case().unwrap_or_else(|| self.never_existed(page, neighbours, derived));
                    self.outside_its_owner().unwrap_or_else(|| (self.topic(), never()))
                }
            };
        }
        let misplaced =
            self.outside_its_owner().or_else(|| self.outside_its_file()).or_else(|| self.outside_its_set(neighbours));
        misplaced.unwrap_or_else(|| match self.declared.is_empty() && !self.is_a_place() {
            true if self.presence == Presence::Code => (self.topic(), Observation::unknown(Signs::USED_BY_CODE)),
            true => (self.topic(), Observation::default()),
            false => (
                self.topic(),
                Observation { witness: self.declared.first().map(|it| (it.file, it.line)), ..Observation::holds() },
            ),
        })
    }
}
