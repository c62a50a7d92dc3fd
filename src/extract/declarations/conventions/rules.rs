//! The conventions in `rules/frameworks`, indexed by language and by the name of the site.

use std::{collections::BTreeMap, ops::Deref, sync::LazyLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;

use super::template::{Pattern, Template};
use crate::extract::declarations::outline::Form;

/// A list, or its one item alone.
#[derive(Debug)]
pub struct List<T>(Vec<T>);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framework {
    languages: List<String>,
    /// It holds only in a file that imports one of these, or a module below it.
    #[serde(default)]
    pub imports: List<String>,
    /// It holds only in a file whose path matches.
    pub paths: Option<Pattern>,
    /// Routers or commands are handed to functions that add to them. A parameter is one if its name matches.
    #[serde(default)]
    pub passes: BTreeMap<Family, Pattern>,
    #[serde(default)]
    conventions: Vec<Convention>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Convention {
    call: List<String>,
    annotation: List<String>,
    lookup: List<String>,
    object: List<String>,
    definition: List<String>,
    /// It applies once to each of these, as `$item`.
    pub each: Option<Template>,
    pub when: List<Template>,
    pub unless: List<Template>,
    /// Without it, the call only hands on what it is made on.
    pub declare: Option<Declare>,
    pub name: List<Template>,
    pub value: List<Template>,
    pub parameters: List<Template>,
    /// What it belongs to, where its place does not say.
    pub on: List<Template>,
    /// What is mounted or included, or the table whose columns a table takes over.
    pub of: List<Template>,
    pub open: List<Template>,
    /// It belongs to nothing.
    pub alone: bool,
    /// It holds what is in its arguments, and its result is what it was made on.
    pub block: bool,
    /// It only holds parts, for a command or a table that is declared elsewhere.
    pub holder: bool,
    /// A path that starts with a slash ignores the prefixes around it.
    pub absolute: bool,
    pub dropped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Declare {
    Variable,
    Key,
    Router,
    Group,
    Route,
    Mount,
    Command,
    Alias,
    Option,
    Inclusion,
    Table,
    Column,
    Task,
    Port,
    Tool,
    Test,
    Field,
    Function,
}

/// What other declarations are added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    Router,
    Command,
    Table,
}

impl Declare {
    pub fn family(self) -> Option<Family> {
        match self {
            Self::Router | Self::Group | Self::Route | Self::Mount => Some(Family::Router),
            Self::Command | Self::Alias | Self::Option | Self::Inclusion => Some(Family::Command),
            Self::Table | Self::Column => Some(Family::Table),
            _ => None,
        }
    }

    pub fn is_maker(self) -> bool {
        matches!(self, Self::Router | Self::Group | Self::Command | Self::Table)
    }
}

impl Framework {
    /// The receiver's last name, and the name, of each site that it could read among a function's statements.
    fn statements(&self) -> impl Iterator<Item = (&str, &str)> {
        let paths = self.conventions.iter().flat_map(|it| {
            let looked_at = it.templates().take_while(|_| it.call.is_empty()).flat_map(Template::sites);
            it.call.iter().chain(&*it.lookup).chain(&*it.object).map(String::as_str).chain(looked_at)
        });
        paths.map(|path| path.rsplit('.').chain([""]).next_tuple().map_or(("", path), |(name, on)| (on, name))).unique()
    }
}

impl Convention {
    fn templates(&self) -> impl Iterator<Item = &Template> {
        let lists =
            [&self.when, &self.unless, &self.name, &self.value, &self.parameters, &self.on, &self.of, &self.open];
        lists.into_iter().flat_map(|it| it.iter()).chain(&self.each)
    }
}

/// One name by which a convention knows a site.
pub struct Entry {
    /// Its place among the language's entries, which is the order of the rules.
    pub order: usize,
    pub framework: usize,
    form: Form,
    receiver: &'static str,
    name: &'static str,
    /// `None` for a site that a template looks at.
    pub convention: Option<&'static Convention>,
}

#[derive(Default)]
pub struct Language {
    pub frameworks: Vec<&'static Framework>,
    /// `Framework::statements` of each.
    statements: Vec<Vec<(&'static str, &'static str)>>,
    by_name: FxHashMap<&'static str, Vec<Entry>>,
    /// Those with a `*` in their name, by form.
    patterns: FxHashMap<Form, Vec<Entry>>,
    entries: usize,
}

static FILES: LazyLock<BTreeMap<String, BTreeMap<String, Framework>>> = LazyLock::new(|| load_rules!("frameworks"));

impl Language {
    pub fn named(name: &str) -> &'static Self {
        static ALL: LazyLock<FxHashMap<&str, Language>> = LazyLock::new(|| {
            let mut all = FxHashMap::<&str, Language>::default();
            all.entry("").or_default();
            for framework in FILES.values().flat_map(BTreeMap::values) {
                framework.languages.iter().for_each(|name| all.entry(name).or_default().add(framework));
            }
            all
        });
        ALL.get(name).unwrap_or(&ALL[""])
    }

    /// The frameworks whose import a text may hold, each with its `Framework::statements`.
    pub fn may_be_used(
        &'static self,
        text: &str,
    ) -> impl Iterator<Item = (&'static Framework, &'static [(&'static str, &'static str)])> {
        let has = |module: &String| memchr::memmem::find(text.as_bytes(), module.as_bytes()).is_some();
        let all = self.frameworks.iter().zip(&self.statements).map(|(it, statements)| (*it, &statements[..]));
        all.filter(move |(it, _)| it.imports.is_empty() || it.imports.iter().any(has))
    }

    fn add(&mut self, framework: &'static Framework) {
        for it in &framework.conventions {
            let forms = [Form::Call, Form::Annotation, Form::Lookup, Form::Object, Form::Definition];
            for (form, names) in
                forms.into_iter().zip([&it.call, &it.annotation, &it.lookup, &it.object, &it.definition])
            {
                names.iter().for_each(|name| self.enter(form, name, Some(it)));
            }
            for name in it.templates().flat_map(Template::sites) {
                [Form::Call, Form::Annotation].into_iter().for_each(|form| self.enter(form, name, None));
            }
        }
        self.frameworks.push(framework);
        self.statements.push(framework.statements().collect());
    }

    fn enter(&mut self, form: Form, path: &'static str, convention: Option<&'static Convention>) {
        let (receiver, name) = path.rsplit_once('.').unwrap_or(("", path));
        let entry = Entry { order: self.entries, framework: self.frameworks.len(), form, receiver, name, convention };
        self.entries += 1;
        match name.contains('*') {
            true => self.patterns.entry(form).or_default().push(entry),
            false => self.by_name.entry(name).or_default().push(entry),
        }
    }

    /// The entries for a site. A receiver that is not known matches that of any entry with a whole name.
    pub fn entries<'s>(
        &'s self,
        form: Form,
        receiver: Option<&'s str>,
        name: &'s str,
    ) -> impl Iterator<Item = &'s Entry> {
        let is_on = move |it: &&Entry| {
            // Comparing with an empty literal makes `memcmp` touch an unmapped page, which is very slow on some processors.
            let before = || receiver.unwrap_or_default().strip_suffix(it.receiver);
            it.receiver.is_empty() || before().is_some_and(|it| it.is_empty() || it.ends_with('.'))
        };
        let named = self.by_name.get(name).into_iter().flatten();
        let named = named.filter(move |it| it.form == form && (receiver.is_none() || is_on(it)));
        named.chain(self.patterns.get(&form).into_iter().flatten().filter(is_on).filter(move |it| fits(it.name, name)))
    }
}

/// A `*` may stand at either end of a name, or at both.
pub fn fits(pattern: &str, name: &str) -> bool {
    match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        // Every call's name comes through here, and is too short to repay the set-up of a search.
        (Some(rest), Some(_)) => match rest.as_bytes() {
            [inner @ .., _] if !inner.is_empty() => name.as_bytes().windows(inner.len()).any(|it| it.iter().eq(inner)),
            _ => true,
        },
        (Some(end), None) => name.ends_with(end),
        (None, start) => name.starts_with(start.unwrap_or(pattern)),
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = match Value::deserialize(deserializer)? {
            list @ Value::Array(_) => serde_json::from_value(list),
            one => serde_json::from_value(one).map(|it| vec![it]),
        };
        items.map(Self).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_convention_has_a_site_and_valid_patterns() {
        for (name, framework) in FILES.values().flatten() {
            let templates = framework.conventions.iter().flat_map(Convention::templates);
            let patterns = templates.filter_map(|it| it.pattern.as_ref());
            for pattern in patterns.chain(&framework.paths).chain(framework.passes.values()) {
                assert!(!pattern.regex().as_str().is_empty(), "{name} has an empty pattern");
            }
            for it in &framework.conventions {
                let names = [&it.call, &it.annotation, &it.lookup, &it.object, &it.definition];
                assert!(names.iter().any(|it| !it.is_empty()), "a convention of {name} matches no site");
            }
        }
    }
}
