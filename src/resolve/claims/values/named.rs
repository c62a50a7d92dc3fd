//! A value that the page gives to a setting by name.

use super::{
    report,
    settings::{Setting, Settings},
    source::Value,
    stated::{Name, Stated, Tie},
};
use crate::{
    extract::{
        declarations::Kind,
        page::{Form, words},
        usage,
    },
    paths,
    resolve::claims::quantities::{Figure, Literal, WORDS, stems},
    statement::{Observation, Signs, Specificity},
    text,
    tree::FileId,
};

/// Among more settings of one name, none can be told to be the one.
const MOST_NAMESAKES: usize = 24;
/// The bytes after a value in which a remark may give another.
const ASIDE: usize = 30;

/// A stated value, with the settings that its name may mean and their values today.
pub struct Named<'s, 'a> {
    settings: &'s Settings<'a>,
    stated: &'s Stated<'a>,
    name: Name<'a>,
    candidates: Vec<(Setting<'a>, Vec<Value>)>,
    /// The page names their owner or their file.
    is_placed: bool,
    /// Its block calls their owner.
    is_called: bool,
}

impl<'s, 'a> Named<'s, 'a> {
    /// `context` is the text of the passage and of what introduces it.
    pub fn new(settings: &'s Settings<'a>, stated: &'s Stated<'a>, context: &str) -> Option<Self> {
        let name = stated.name?;
        let mut all = settings.named(name.text);
        // A variable may be a field's name after a prefix.
        if all.iter().all(|it| it.item.kind == Kind::Assignment) && settings.engine.builds_variables() {
            let field = name.text.split_once('_').filter(|_| !name.text.contains(char::is_lowercase));
            all.extend(field.into_iter().flat_map(|it| settings.named(it.1)).filter(|it| it.item.kind == Kind::Field));
        }
        let last_owner = text::letters(name.owner.rsplit('.').next().unwrap_or_default());
        let is_owned = |it: &Setting| !last_owner.is_empty() && text::letters(&it.item.owner).contains(&*last_owner);
        let is_named = |it: &Setting| {
            let holder = if it.is_parameter() { &it.item.name } else { &it.item.owner };
            usage::has_word(context, paths::name(settings.path(*it)))
                || words::is_compound(holder) && usage::has_word(context, holder)
        };
        let tests: [&dyn Fn(&Setting) -> bool; 2] = [&is_owned, &is_named];
        let placing = tests.into_iter().find(|test| all.iter().any(test));
        placing.iter().for_each(|test| all.retain(test));
        let is_placed = placing.is_some();
        // A key under other keys is another key.
        all.retain(|it| is_placed || name.owner.is_empty() || it.item.kind != Kind::Key);
        let candidates =
            (1..=MOST_NAMESAKES).contains(&all.len()).then(|| all.iter().map(|&it| (it, settings.today(it))))?;
        let is_called = is_placed && all.iter().any(|it| context.contains(&format!("= {}(", it.item.owner)));
        Some(Self { settings, stated, name, candidates: candidates.collect(), is_placed, is_called })
    }

    /// Those that have the stated value.
    fn holding(&self) -> impl Iterator<Item = &Setting<'a>> {
        let holds = |today: &[Value]| today.iter().any(|it| it.literal.means(&self.stated.literal));
        self.candidates.iter().filter(move |(_, today)| holds(today)).map(|it| &it.0)
    }

    pub fn settings(&self) -> impl Iterator<Item = Setting<'a>> {
        self.candidates.iter().map(|it| it.0)
    }

    /// Whether the page's block declares it as the code does, in a type or an object of the same name.
    fn is_defined(&self, setting: &Setting) -> bool {
        let Figure { doc, subject, .. } = self.stated.figure;
        setting.item.kind != Kind::Key
            && doc.text().contains(setting.item.owner.as_str())
            && doc
                .declaration_at(subject.line, self.name.text)
                .is_some_and(|it| it.kind == setting.item.kind && it.owner == setting.item.owner)
    }

    pub fn files_holding(&self) -> impl Iterator<Item = FileId> {
        self.holding().map(|it| it.item.file)
    }

    fn is_distinctive(&self) -> bool {
        let name = self.name.text;
        words::is_compound(name) || name.contains('-') || !name.contains(char::is_lowercase)
    }

    /// `is_copied` says whether the block that it stands in repeats a file.
    pub fn observe(&self, is_copied: impl Fn(FileId) -> bool) -> Option<Observation> {
        let Stated { ref figure, ref literal, tie, is_advice, .. } = *self.stated;
        let (is_default, is_in_block) = (tie == Tie::Default, figure.subject.form == Form::Snippet);
        // A sample `.env` goes stale with the page, and does not say what the default is.
        let is_sample = |it: &Setting| it.item.kind == Kind::Assignment && is_default;
        if self.holding().any(|it| !is_sample(it)) {
            return Some(Observation::holds());
        }
        let is_sampled = self.holding().next().is_some();
        let mut valued: Vec<_> = self.candidates.iter().filter(|(_, today)| !today.is_empty()).collect();
        valued.sort_by_key(|(it, _)| (it.item.kind == Kind::Assignment, it.name != self.name.text, it.is_parameter()));
        let is_fixed = |it: &Setting| {
            it.item.kind == Kind::Constant
                && it.name == self.name.text
                && self.is_distinctive()
                && !self.candidates.iter().any(|it| it.0.is_input())
        };
        let is_repeated = |it: &Setting| is_in_block && words::is_compound(&it.item.owner) && self.is_defined(it);
        let is_stated = |it: &Setting| match () {
            () if is_default => true,
            () if is_in_block => {
                is_fixed(it) || is_copied(it.item.file) || self.is_placed && !it.is_input() || is_repeated(it)
            }
            () => !is_advice,
        };
        valued.retain(|(_, today)| !today.iter().any(|it| it.names_a_variable(literal)));
        valued.retain(|(it, today)| is_stated(it) && today.iter().all(|it| !it.literal.means(literal)));
        let is_specific = self.is_placed || self.is_distinctive();
        let ended = valued.iter().find_map(|(it, today)| {
            let ending = self.settings.ending(*it, literal, || figure.written(), is_default && is_specific)?;
            Some((*it, today, ending))
        });
        if let Some((setting, today, ending)) = ended {
            let found = report::observe(self.settings, (figure, literal), (setting, today), Some(&ending));
            let may_be_a_sample = !is_default
                && !self.is_placed
                && (setting.is_input() || is_in_block && !is_fixed(&setting) && !self.is_defined(&setting));
            let is_weak = may_be_a_sample || is_sample(&setting) && valued.iter().any(|it| !is_sample(&it.0));
            // A block that fills in a record or picks a choice shows one of many.
            let is_a_choice = may_be_a_sample && is_in_block && (setting.item.kind == Kind::Member || !is_specific);
            // `Config(limit=5)` passes an argument, whatever the default is.
            let is_passed = is_in_block && !is_default && self.is_called && !self.is_defined(&setting);
            if is_a_choice && matches!(literal, Literal::Text(_)) || is_passed {
                return None;
            }
            let specificity = if is_specific || !is_weak { Specificity::Exact } else { Specificity::Common };
            let may_be_a_namesake = !is_specific && (self.candidates.len() > 2 || setting.is_parameter());
            return Some(found.specificity(specificity).sign(Signs::SLIGHT, is_weak || may_be_a_namesake));
        }
        // Any object or function may have a key or a parameter of that name.
        let is_of_settings = |it: &Setting| stems(&it.item.owner).any(|word| WORDS.settings_words.contains(&word));
        let is_local = |it: &Setting| it.is_parameter() || it.item.kind == Kind::Member && !is_of_settings(it);
        valued.retain(|(it, _)| !is_sample(it) && (self.is_placed || !is_local(it)));
        let &(setting, today) = valued.first().filter(|_| is_specific && !is_sampled && !self.stated.is_bare)?;
        let is_quoted = self.is_placed
            && setting.item.kind == Kind::Key
            && !is_in_block
            && usage::has_word(&figure.doc.words(figure.subject.passage), paths::name(self.settings.path(*setting)));
        let is_agreed = valued.iter().flat_map(|it| &it.1).all(|it| it.literal.means(&today[0].literal));
        if !(is_default || is_fixed(setting) || is_quoted || is_repeated(setting))
            || !is_agreed
            || !self.is_contradicted_by(*setting, &today[0].literal)
        {
            return None;
        }
        // The page may place the name only in passing, and mean a namesake.
        let holds = |it: &Setting<'a>| self.settings.today(*it).iter().any(|it| it.literal.means(literal));
        if self.is_placed
            && !is_repeated(setting)
            && self.settings.named(self.name.text).iter().take(MOST_NAMESAKES).any(holds)
        {
            return Some(Observation::holds());
        }
        // "Default: 1 (fallback: 8)" gives both.
        let (_, after) = figure.doc.around(figure.subject);
        if usage::has_word(&after[..after.floor_char_boundary(ASIDE)], &today[0].spelling) {
            return None;
        }
        let is_alone = valued.len() == self.candidates.iter().filter(|it| it.0.item.kind != Kind::Assignment).count();
        // The settings may have it too, with a default that we cannot read.
        let is_unread = |(it, today): &(Setting, Vec<Value>)| today.is_empty() && is_of_settings(it);
        // An object of settings may be one use of them.
        let is_an_instance = is_default
            && setting.item.kind == Kind::Member
            && !stems(&setting.item.owner).chain(stems(self.settings.path(*setting))).any(|it| it == "default");
        if is_an_instance && matches!(literal, Literal::Truth(_)) {
            return None;
        }
        let is_firm = setting.name == self.name.text
            && (is_alone || !self.candidates.iter().any(is_unread))
            && (!is_in_block || is_repeated(setting))
            && !is_quoted
            && !is_an_instance;
        // Where history has no such value either, a manual far more often means something else.
        if !is_firm && !figure.doc.is_about_us(figure.subject.context) && self.settings.engine.history.gap().is_none() {
            return None;
        }
        let found = report::observe(self.settings, (figure, literal), (*setting, today), None);
        Some(
            found
                .specificity(if is_in_block { Specificity::Distinctive } else { Specificity::Exact })
                .sign(Signs::SLIGHT, !is_firm),
        )
    }

    /// Whether a declared value rules the stated one out, and is no stand-in for one that code works out.
    fn is_contradicted_by(&self, setting: Setting, declared: &Literal) -> bool {
        let stated = &self.stated.literal;
        let differs = match (stated, declared) {
            // One may count in seconds and the other in thousandths of one.
            (&Literal::Amount(said, _), &Literal::Amount(amount, _)) => {
                amount > 0.0 && said != amount * 1000.0 && amount != said * 1000.0
            }
            // "`DEBUG` is true" is more often a condition than a fact.
            (Literal::Truth(_), Literal::Truth(_)) => {
                self.stated.tie == Tie::Default && !setting.name.starts_with("--no-")
            }
            // A page describes a message, and seldom quotes it.
            (Literal::Text(_), Literal::Text(real)) if real.contains(' ') => false,
            (Literal::Text(said), Literal::Text(real)) => {
                let [said, real] = [said, real].map(|it| text::letters(it));
                !said.contains(&*real)
                    && !real.contains(&*said)
                    && self.settings.named(&said).is_empty()
                    && !WORDS.blanks.contains(&*real)
            }
            _ => false,
        };
        // Code beside the name may give the value in a way that we do not read.
        let is_beside_it = |it: &Setting| {
            let word = self.stated.figure.subject.text;
            let mut lines = self.settings.text(*it).lines().filter(|line| line.contains(it.name));
            !matches!(stated, Literal::Truth(_))
                && lines.any(|line| {
                    usage::has_word(line.split(['#']).next().unwrap_or(line).split(" //").next().unwrap_or(line), word)
                })
        };
        differs && !self.candidates.iter().any(|it| is_beside_it(&it.0))
    }
}
