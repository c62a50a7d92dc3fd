//! Turns the sites of an outline into the declarations that frameworks make of them, as `rules/frameworks` says.

mod declare;
mod links;
mod reader;
mod rules;
mod select;
mod template;
mod text;
mod variables;
mod wrappers;

use rustc_hash::{FxHashMap, FxHashSet};

use self::{
    reader::{Locals, Reader},
    rules::{Convention, Declare, Entry, Framework, Language},
    variables::is_variable_name,
};
pub(super) use self::{template::Pattern, variables::MOST_WRAPPERS};
use super::{
    Declarations, Kind,
    outline::{Form, Outline, Site},
};
use crate::extract::code::Name;

/// The kinds that a convention can name after `definition`.
const DEFINITIONS: [(Kind, &str); 6] = [
    (Kind::Type, "type"),
    (Kind::Function, "function"),
    (Kind::Field, "field"),
    (Kind::Constant, "constant"),
    (Kind::Member, "member"),
    (Kind::Import, "import"),
];

/// The conventions that hold in one file.
pub struct Conventions {
    language: &'static Language,
    path: String,
    /// For each of the language's frameworks.
    is_active: Vec<bool>,
    /// Any call may be given a router or a command.
    wants_all_calls: bool,
    locals: Locals,
}

impl Conventions {
    /// `path` is the file's whole path, which conventions may ask for.
    pub fn new(language: &str, path: &str) -> Self {
        let language = Language::named(language);
        let is_active = vec![false; language.frameworks.len()];
        let mut new =
            Self { language, path: path.into(), is_active, wants_all_calls: false, locals: Locals::default() };
        new.activate(|it| it.imports.is_empty());
        new
    }

    pub fn import(&mut self, module: &str) {
        let is_below =
            |it: &String| module.strip_prefix(it).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
        self.activate(|it| it.imports.iter().any(is_below));
    }

    fn activate(&mut self, is_used: impl Fn(&Framework) -> bool) {
        for (is_active, it) in self.is_active.iter_mut().zip(&self.language.frameworks) {
            if !*is_active && is_used(it) && it.paths.as_ref().is_none_or(|it| it.regex().is_match(&self.path)) {
                *is_active = true;
                self.wants_all_calls |= !it.passes.is_empty();
            }
        }
    }

    /// Notes the literal that a function's variable or parameter is given.
    pub fn local(&mut self, function: u32, name: &str, value: &str) {
        let known = self.locals.entry((function, name.into())).or_insert_with(|| Some(value.into()));
        known.take_if(|it| it != value);
    }

    fn entries<'s>(&'s self, form: Form, receiver: Option<&'s str>, name: &'s str) -> impl Iterator<Item = &'s Entry> {
        self.language.entries(form, receiver, name).filter(|it| self.is_active[it.framework])
    }

    /// Whether a convention could match a site, so that no other need be built. `first` is its first argument.
    pub fn wants(&self, form: Form, receiver: &str, name: &str, first: Option<&str>) -> bool {
        form == Form::Call && (self.wants_all_calls || first.is_some_and(is_variable_name))
            || self.knows(form, receiver, name)
    }

    /// Whether a convention names this site.
    pub fn knows(&self, form: Form, receiver: &str, name: &str) -> bool {
        self.entries(form, Some(receiver).filter(|it| !it.is_empty()), name).next().is_some()
    }

    /// Of the words that a text calls or indexes, those that a convention could match, each with the last names of the
    /// receivers that it must have. An empty one stands for any.
    pub fn known_calls<'t>(
        language: &str,
        text: &str,
        called: &FxHashSet<&'t str>,
    ) -> FxHashMap<&'t str, Vec<&'static str>> {
        let mut known = FxHashMap::<_, Vec<_>>::default();
        for &(receiver, name) in Language::named(language).may_be_used(text).flat_map(|it| it.1) {
            let fitting = name.contains('*').then(|| called.iter().filter(|it| rules::fits(name, it)));
            for word in called.get(name).into_iter().chain(fitting.into_iter().flatten()) {
                known.entry(*word).or_default().push(receiver);
            }
        }
        known
    }

    /// Of the words that a text gives to calls, those that may be a router or a command.
    pub fn passed_on<'t>(language: &str, text: &str, arguments: impl Iterator<Item = &'t str>) -> FxHashSet<&'t str> {
        let names: Vec<_> = Language::named(language).may_be_used(text).flat_map(|it| it.0.passes.values()).collect();
        let arguments = (!names.is_empty()).then_some(arguments).into_iter().flatten();
        arguments.filter(|word| names.iter().any(|it| it.regex().is_match(word))).collect()
    }

    pub fn apply(self, outline: Outline) -> Declarations {
        let Outline { mut declared, mut sites } = outline;
        sites.extend(self.definitions(&declared));
        let mut reader = Reader::new(&self.path, &declared.all, &sites, &self.locals);
        self.read(&mut reader);
        let Reader { found, defaults, .. } = reader;
        // A setting such as `LIMIT = getenv("LIMIT", 3)` has the variable's default for its value.
        for (site, default) in defaults {
            let site = &sites[site as usize];
            if let Some(it) = site.target.map(|it| &mut declared.all[it as usize])
                && it.name == site.bound_to
                && matches!(it.kind, Kind::Constant | Kind::Field)
            {
                it.value.get_or_insert(default);
            }
        }
        declared.merge(found);
        declared
    }

    /// The sites that stand for the file and for its declarations.
    fn definitions(&self, declared: &Declarations) -> Vec<Site> {
        let is_wanted = |name: &str| self.knows(Form::Definition, "", name);
        let site = |name: &str, target, line| Site {
            form: Form::Definition,
            name: Name::from(name),
            target,
            line,
            ..Site::default()
        };
        let kinds: Vec<_> = DEFINITIONS.iter().filter(|it| is_wanted(it.1)).collect();
        let of_declarations = (0..)
            .zip(&declared.all)
            .filter_map(|(index, it)| Some(site(kinds.iter().find(|kind| kind.0 == it.kind)?.1, Some(index), it.line)));
        is_wanted("file").then(|| site("file", None, 1)).into_iter().chain(of_declarations).collect()
    }

    fn read(&self, reader: &mut Reader) {
        let mut candidates: Vec<(u32, &'static Convention)> = Vec::new();
        for (index, site) in (0..).zip(reader.sites) {
            let mut entries: Vec<_> = self.entries(site.form, Some(reader.receiver(index)), &site.name).collect();
            entries.sort_by_key(|it| it.order);
            candidates.extend(entries.iter().filter_map(|it| Some((index, it.convention?))));
        }
        candidates.dedup_by(|a, b| a.0 == b.0 && std::ptr::eq(a.1, b.1));
        // A type is declared before what stands in it.
        candidates.sort_by_key(|it| reader.site(it.0).form != Form::Definition);
        let of_kind =
            |is_meant: fn(Declare) -> bool| candidates.iter().filter(move |it| it.1.declare.is_some_and(is_meant));
        for &(site, convention) in candidates.iter().filter(|it| it.1.when.is_empty() && it.1.unless.is_empty()) {
            reader.is_known[site as usize] |= convention.declare != Some(Declare::Variable);
        }

        // Defaults come first, as prefixes and ports are made of them.
        for &(site, convention) in of_kind(|it| it == Declare::Variable) {
            reader.places(convention, site).iter().for_each(|place| reader.declare(convention, place));
        }
        reader.finish_variables();

        let mut makers = Vec::new();
        let last_of_chain: FxHashMap<u32, u32> = of_kind(Declare::is_maker)
            .filter(|it| !it.1.block)
            .map(|it| (reader.links.first[it.0 as usize], it.0))
            .collect();
        for &(site, convention) in of_kind(Declare::is_maker) {
            let family = convention.declare.and_then(Declare::family);
            let Some((place, family)) = reader.places(convention, site).pop().zip(family) else { continue };
            if !reader.made.contains_key(&(site, family)) {
                reader.is_known[site as usize] = true;
                reader.make(
                    convention,
                    &place,
                    family,
                    last_of_chain.get(&reader.links.first[site as usize]) == Some(&site),
                );
                makers.push((convention, place));
            } else if convention.dropped {
                // A rename makes one table and takes another away.
                makers.push((convention, place));
            }
        }
        reader.forget_holders();
        makers.retain(|(convention, place)| !reader.commands_of_callers(convention, place));
        reader.forget_holders();

        let mut parts = Vec::new();
        for &(site, convention) in
            candidates.iter().filter(|it| !it.1.declare.is_some_and(|it| it.is_maker() || it == Declare::Variable))
        {
            for place in reader.places(convention, site) {
                reader.is_known[site as usize] = true;
                parts.push((convention, place));
            }
        }
        reader.forget_holders();
        makers.iter().chain(&parts).for_each(|(convention, place)| reader.declare(convention, place));
        self.hand_over(reader);
    }

    fn hand_over(&self, reader: &mut Reader) {
        let active = self.language.frameworks.iter().zip(&self.is_active).filter(|it| *it.1);
        let parts = reader.found.all.iter().filter(|it| matches!(it.kind, Kind::Route | Kind::Mount | Kind::Option));
        let owners = parts.map(|it| it.owner.clone()).collect();
        let passed: std::collections::BTreeMap<_, _> = active.flat_map(|it| &it.0.passes).collect();
        for (index, site) in (0..).zip(reader.sites) {
            if site.form == Form::Call && !reader.is_known[index as usize] {
                passed.iter().for_each(|(family, parameters)| reader.hand_over(index, **family, parameters, &owners));
            }
        }
    }
}
