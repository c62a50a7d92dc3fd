//! The names to which the repository gives a value, and what each was given before.

use std::sync::{Arc, Mutex, OnceLock};

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    source::{self, Value},
    vocabulary::{VOCABULARY, is_filler},
};
use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind},
        page::words,
        usage,
    },
    history::Commit,
    lock::memoized,
    paths,
    resolve::claims::{
        Engine,
        declared::Item,
        quantities::{Literal, stems},
    },
    text,
};

/// A file with more keys than this holds data, whose keys no page names loosely.
const MOST_KEYS: usize = 600;
/// A word that more names share tells none of them apart.
const MOST_SHARING: usize = 300;
/// The lines in which a signature or an option's definition ends.
const DEFINITION_LINES: usize = 30;

/// A constant, field, key, variable, option or port, or a parameter of the function that `item` is.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub item: Item<'a>,
    pub name: &'a str,
}

/// A setting's name as a sentence may give it.
pub struct Worded<'a> {
    pub setting: Setting<'a>,
    pub words: Vec<String>,
    /// Such as `max` and `seconds`.
    pub fillers: Vec<String>,
}

/// The commit after which a setting no longer had a value.
pub struct Ending {
    pub commit: Arc<Commit>,
    pub was: Value,
    /// Which of today's values took its place. In a list of records that gained or lost some, that is not known.
    pub place: Option<usize>,
}

pub struct Settings<'a> {
    pub engine: &'a Engine<'a>,
    parameters: FxHashMap<CompactString, Vec<Setting<'a>>>,
    worded: Vec<Worded<'a>>,
    by_word: FxHashMap<String, Vec<usize>>,
    pub ports: Vec<Setting<'a>>,
    pub models: Vec<Setting<'a>>,
    given: OnceLock<FxHashSet<&'a str>>,
    /// By the address of a setting's declaration, and its name. Many pages ask after the same few.
    today: Mutex<FxHashMap<(usize, CompactString), Vec<Value>>>,
}

fn holds_a_value(it: &Declaration) -> bool {
    use Kind::{Assignment, Constant, Field, Key, Member, Option, Variable};
    matches!(it.kind, Constant | Field | Member | Key | Variable | Assignment | Option)
        && !it.owner.ends_with("ependencies")
        && !it.name.eq_ignore_ascii_case("version")
        && !it.name.ends_with("-version")
}

impl<'a> From<Item<'a>> for Setting<'a> {
    fn from(item: Item<'a>) -> Self {
        Self { item, name: &item.declaration.name }
    }
}

impl<'a> Settings<'a> {
    pub fn new(engine: &'a Engine<'a>) -> Self {
        let (parameters, by_word, given, today) = Default::default();
        let mut all = Self { engine, parameters, worded: vec![], by_word, ports: vec![], models: vec![], given, today };
        for (file, declared) in engine.declared().own_files() {
            let is_data = declared.of_kind(Kind::Key).nth(MOST_KEYS).is_some();
            for declaration in declared.all.iter().filter(|_| !is_data) {
                let item = Item { file, is_own: true, declaration };
                for parameter in
                    declaration.parameters.iter().flatten().filter(|it| !it.required && !it.name.is_empty())
                {
                    let setting = Setting { item, name: &parameter.name };
                    all.parameters.entry(text::letters(&parameter.name)).or_default().push(setting);
                }
                match declaration.kind {
                    Kind::Port => all.ports.push(item.into()),
                    _ if holds_a_value(declaration) => all.add(item.into()),
                    _ => {}
                }
            }
        }
        all
    }

    fn add(&mut self, setting: Setting<'a>) {
        if setting.item.owner.starts_with("Mock") || setting.item.owner.starts_with("Fake") {
            return;
        }
        let literal = setting.item.value.as_deref().map(Literal::parse);
        match &literal {
            // A release, such as `3.12`, is no amount.
            Some(Literal::Amount(amount, _))
                if amount.fract() != 0.0 && text::letters(setting.name).contains("version") =>
            {
                return;
            }
            Some(Literal::Amount(..)) => {}
            Some(Literal::Text(_)) if text::letters(setting.name).contains("model") => {
                return self.models.push(setting);
            }
            None if setting.item.kind == Kind::Constant && setting.item.line == setting.item.end_line => {}
            None if setting.item.kind == Kind::Field && words::is_compound(setting.name) && setting.is_an_amount() => {}
            _ => return,
        }
        let (fillers, words): (Vec<_>, Vec<_>) = stems(setting.name).partition(|it| is_filler(it));
        if literal.is_some() && words.last().is_some_and(|it| it == "port") {
            return self.ports.push(setting);
        }
        words.iter().for_each(|word| self.by_word.entry(word.clone()).or_default().push(self.worded.len()));
        self.worded.push(Worded { setting, words, fillers });
    }

    /// Those of this name in any style, and the constants that hold its default.
    pub fn named(&self, name: &str) -> Vec<Setting<'a>> {
        let declared = self.engine.declared();
        let items = declared.like(name).iter().chain(declared.like(&format!("default{name}")));
        let own = items.filter(|it| it.is_own && holds_a_value(it)).map(|it| Setting::from(*it));
        own.chain(self.parameters.get(&text::letters(name)).into_iter().flatten().copied()).collect()
    }

    /// Those that may hold a number, and whose name has one of these words.
    pub fn sharing(&self, words: &[&str]) -> Vec<&Worded<'a>> {
        let lists = words.iter().filter_map(|word| self.by_word.get(*word)).filter(|it| it.len() <= MOST_SHARING);
        let indexes: std::collections::BTreeSet<usize> = lists.flatten().copied().collect();
        indexes.into_iter().map(|index| &self.worded[index]).collect()
    }

    /// Whether a word is part of any value that the project declares.
    pub fn is_given(&self, word: &str) -> bool {
        let all = || {
            let declared = self.engine.declared().own_files().flat_map(|(_, declared)| &declared.all);
            let texts = declared.filter_map(|it| it.value.as_deref().or((it.kind == Kind::Member).then_some(&it.name)));
            texts.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && !"-._".contains(c))).collect()
        };
        self.given.get_or_init(all).contains(word)
    }

    pub fn path(&self, setting: Setting) -> &'a str {
        self.engine.inventory.path(setting.item.file)
    }

    pub fn text(&self, setting: Setting) -> &'a str {
        self.engine.inventory.tree.text(setting.item.file).unwrap_or_default()
    }

    pub fn today(&self, setting: Setting) -> Vec<Value> {
        let key = (std::ptr::from_ref(setting.item.declaration).addr(), CompactString::from(setting.name));
        memoized(&self.today, &key, || {
            setting.values(self.engine.declared().of_file(setting.item.file), self.path(setting), || self.text(setting))
        })
    }

    /// When a setting lost a value that it had at the age `written`, or else at any time if `is_searched`.
    pub fn ending(
        &self,
        setting: Setting,
        literal: &Literal,
        written: impl Fn() -> Option<u64>,
        is_searched: bool,
    ) -> Option<Ending> {
        let path = self.path(setting);
        let versions = Some(self.engine.history.versions(path)).filter(|it| it.count() > 1)?;
        let own_line = || self.text(setting).lines().nth(setting.item.line.saturating_sub(1) as usize);
        let own_line = setting.item.value.as_deref().and_then(|value| own_line().filter(|it| it.contains(value)));
        let had = |index: usize| {
            // A version with today's very line need not be parsed.
            let is_same = || own_line.is_some_and(|line| versions.has_line(index, line));
            let word = if setting.item.kind == Kind::Port { "" } else { setting.name.trim_start_matches('-') };
            let text = versions
                .text(index)
                .filter(|it| index > 0 && (it.contains(word) || word.contains('-')) && !is_same())?;
            let values = setting.values(&*versions.declarations(index)?, path, || &text);
            let place = values.iter().position(|it| it.literal.means(literal))?;
            Some((values[place].clone(), (values.len() == self.today(setting).len()).then_some(place)))
        };
        // One commit may write the line and then change the code.
        let ages = [(written(), false), (written().map(|age| age.saturating_add(1)), is_searched)];
        let (last, commit) = ages
            .into_iter()
            .find_map(|(age, is_searched)| versions.until(age, is_searched, |index| had(index).is_some()))?;
        had(last).map(|(was, place)| Ending { commit: commit.clone(), was, place })
    }
}

impl Setting<'_> {
    pub fn is_parameter(&self) -> bool {
        self.item.parameters.is_some() && self.name != self.item.name
    }

    fn is_an_amount(&self) -> bool {
        self.item
            .bases
            .iter()
            .any(|it| VOCABULARY.number_types.contains(&it.rsplit('.').next().unwrap_or(it).to_lowercase()))
    }

    /// Whether it is there for a user to set, so that a page may show it with any value.
    pub fn is_input(&self) -> bool {
        self.is_parameter() || matches!(self.item.kind, Kind::Variable | Kind::Assignment | Kind::Option)
    }

    pub fn title(&self) -> String {
        match self.item.kind {
            Kind::Port => format!("the port of `{}`", self.name),
            _ if self.is_parameter() => format!("`{}` of `{}`", self.name, self.item.name),
            Kind::Key | Kind::Member => format!("`{}`", self.item.full_name()),
            _ => format!("`{}`", self.name),
        }
    }

    /// Its values in one version of its file.
    fn values<'t>(&self, declared: &Declarations, path: &str, text: impl Fn() -> &'t str) -> Vec<Value> {
        let Declaration { kind, name, owner, .. } = self.item.declaration;
        let same = declared.all.iter().filter(|it| it.kind == *kind && it.name == *name && it.owner == *owner);
        let of_one = |it: &Declaration| -> Vec<Value> {
            if let Some(value) = it.value.as_deref().filter(|_| !self.is_parameter()) {
                return vec![Value::plain(value)];
            }
            if !usage::is_source(path) {
                return Vec::new();
            }
            let file = text();
            let start: usize = file.split_inclusive('\n').take(it.line.saturating_sub(1) as usize).map(str::len).sum();
            let lines = |count: usize| {
                &file[start..start + file[start..].split_inclusive('\n').take(count).map(str::len).sum::<usize>()]
            };
            let own = lines((it.end_line.saturating_sub(it.line) as usize + 1).min(DEFINITION_LINES));
            let first = source::assigned(own, self.name, file).next();
            match kind {
                Kind::Option => source::default_in(lines(DEFINITION_LINES), file).into_iter().collect(),
                // `port := os.Getenv("PORT")`, then `if port == "" { port = "8080" }`.
                Kind::Variable => {
                    let local =
                        own.split_whitespace().next().filter(|it| lines(2).contains(&format!("if {it} == \"\"")));
                    local.and_then(|it| source::assigned(lines(3), it, file).next()).into_iter().collect()
                }
                // A constructor may give a field its default, apart from its definition.
                Kind::Field
                    if first.is_none() && (matches!(paths::extension(path), "rs" | "go") || self.is_an_amount()) =>
                {
                    let (code, function) =
                        (file.split("#[cfg(test)]").next().unwrap_or(file), format!("default_{name}"));
                    source::assigned(code, name, code).chain(source::assigned(code, &function, code)).collect()
                }
                _ => first.into_iter().collect(),
            }
        };
        same.flat_map(of_one).filter(|it| it.may_be_shown(self.name)).collect()
    }
}
