//! Flags and subcommands, held against those that the project's own programs declare or test for.

mod astray;
mod given;
mod never;
mod parser;
mod programs;
mod tree;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::{
    given::Given,
    parser::Parser,
    programs::{Program, Programs},
    tree::Spot,
};
use super::{
    Engine,
    commands::{COMMAND_RULES, as_meant, dispatch},
    company::{self, Match},
    declared::Item,
    doc::Doc,
    presence::{Presence, Words},
    removals::{self, Removals},
    spellings::restyled,
};
use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind},
        page::Form,
        usage,
    },
    history::{NameRemoval, Sought},
    paths,
    statement::{Company, Fault, Observation, Signs, Specificity, Statement, Topic},
    tree::FileId,
};

/// What the code shows of all the words that pages give.
struct Code<'a> {
    engine: &'a Engine<'a>,
    words: Words<'a>,
    /// Of each program that is given a word that nothing declares, or that may not be the project's.
    parsers: FxHashMap<Program<'a>, Parser<'a>>,
    /// The files that declare flags or subcommands.
    declaring: Vec<(FileId, &'a Declarations)>,
}

/// How today's code has a word.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    Declared,
    /// Code tests for it by hand, or passes it on.
    Spelled,
    Not,
}

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let programs = Programs::new(engine);
    let pages: Vec<Vec<Given>> = docs.par_iter().map(|doc| given::of_page(engine, &programs, doc)).collect();
    let code = Code::new(engine, &pages);
    let spot = |it: &Given| it.program.and_then(|_| Spot::of(engine, programs.trees(), it));
    // A word is a subcommand only where the command before it has some.
    let is_an_argument =
        |it: &Given| !it.is_flag() && !it.after.is_empty() && spot(it).is_some_and(|spot| !spot.takes_a_subcommand());
    let with_known = |it: Given<'a>| {
        let known = code.known(&it, || spot(&it).is_some_and(|spot| spot.lists_all(it.is_flag())));
        (it, known)
    };
    let known = |page: Vec<Given<'a>>| page.into_iter().filter(|it| !is_an_argument(it)).map(with_known).collect();
    // Rayon may start another page's work while one waits, so what they share is made first.
    if pages.iter().flatten().any(|it| it.program.is_some()) {
        programs.trees();
    }
    let pages: Vec<Vec<(Given, Known)>> = pages.into_par_iter().map(known).collect();
    let lost = pages.iter().flatten().filter(|(it, known)| match known {
        Known::Declared => false,
        Known::Spelled => !it.is_flag() && code.is_ours(it),
        Known::Not => it.is_flag() || code.is_ours(it),
    });
    let removals = Removals::find(engine, lost.map(|(it, _)| (it.doc, it.sought())));
    let of_page = |given: &Vec<(Given<'a>, Known)>| {
        let Some(doc) = given.first().map(|(it, _)| it.doc) else { return Vec::new() };
        let matched = |it: &Given, known: Known| match known {
            Known::Declared => Match::In(vec![()]),
            Known::Spelled if it.program.is_some() || it.subject.form == Form::Listed => Match::In(vec![()]),
            _ => Match::Missing,
        };
        let matches: Vec<_> =
            given.iter().map(|(it, known)| (it.subject, u8::from(it.is_flag()), matched(it, *known))).collect();
        let state = |((it, known), (company, _)): (&(Given<'a>, Known), (Company, _))| {
            let found = code.observe(it, *known, spot(it).as_ref(), removals.get(it.name()), company)?;
            Some(doc.state(as_meant(it.subject, code.is_ours(it)), Topic::Flag, found.company(company)))
        };
        given.iter().zip(company::of(doc, &matches)).filter_map(state).collect()
    };
    pages.par_iter().flat_map_iter(of_page).collect()
}

fn is_parser(declared: &Declarations) -> bool {
    declared.all.iter().any(|it| it.kind == Kind::Option || it.kind == Kind::Command && is_subcommand(it))
        || declared.is_open(Kind::Option) && declared.of_kind(Kind::Command).next().is_some()
}

/// `db:seed` is one, although only a framework's program has it.
fn is_subcommand(command: &Declaration) -> bool {
    !command.owner.is_empty() || command.name.contains(':')
}

fn tests_for(text: &str, flag: &str) -> bool {
    text.lines().any(|line| dispatch::spells(line, flag) && COMMAND_RULES.tests.is_in(line))
}

fn is_command_file(path: &str) -> bool {
    matches!(paths::name(paths::parent(path)), "commands" | "command" | "cmd" | "cmds" | "cli")
}

impl<'a> Code<'a> {
    fn new(engine: &'a Engine<'a>, pages: &[Vec<Given<'a>>]) -> Self {
        let is_undeclared = |it: &&Given| it.declared(engine).is_none();
        let undeclared = pages.iter().flatten().filter(is_undeclared).unique_by(|it| it.name());
        let words = Words::find(engine, undeclared.flat_map(Given::spellings));
        let by_program = pages.iter().flatten().filter_map(|it| Some((it.program?, it))).into_group_map();
        let doubted = by_program.into_par_iter().filter(|(it, all)| it.is_guessed || all.iter().any(is_undeclared));
        let parsers = doubted.map(|(program, all)| (program, Parser::new(engine, &words, program, &all))).collect();
        let declaring = engine.declared().own_files().filter(|(_, it)| is_parser(it)).collect();
        Self { engine, words, parsers, declaring }
    }

    fn parser(&self, given: &Given<'a>) -> Option<&Parser<'a>> {
        self.parsers.get(&given.program?)
    }

    /// Whether it is given to a program of the project's.
    fn is_ours(&self, given: &Given<'a>) -> bool {
        given.program.is_some() && self.parser(given).is_none_or(|it| it.is_ours)
    }

    /// A program may parse its own arguments, or make a subcommand of each file in a folder.
    fn known(&self, given: &Given<'a>, is_in_a_closed_tree: impl Fn() -> bool) -> Known {
        let (engine, name) = (self.engine, given.name());
        let has =
            |file: FileId, holds: &dyn Fn(&str) -> bool| engine.inventory.tree.with_text(file, holds).unwrap_or(true);
        // A script with no extension shows its language only in its first line.
        let is_a_script = |file: FileId| {
            paths::extension(engine.inventory.path(file)).is_empty()
                && has(file, &|text| text.starts_with("#!") && text.lines().any(|it| dispatch::spells(it, name)))
        };
        let mut spellers = dispatch::spellers(engine, &self.words, name);
        let mut is_spelled = || match given.is_flag() {
            true if given.script().is_some_and(|it| has(it, &|text| usage::has_word(text, name))) => true,
            // Beside a parser that lists all its flags, code that does not test for one passes it to another program.
            true if self.parser(given).is_some_and(Parser::is_read) && is_in_a_closed_tree() => {
                spellers.any(|it| has(it, &|text| tests_for(text, name)))
            }
            true if self
                .parser(given)
                .is_some_and(|it| it.dispatch(given).is_some_and(|file| file.has(it.spelling(given)))) =>
            {
                true
            }
            true => {
                self.words.presence(name) == Presence::Code
                    || spellers.next().is_some()
                    || self.words.holders(name).any(is_a_script)
            }
            false => {
                let mut files = given.spellings().take(3).flat_map(|stem| engine.places.with_stem(&stem));
                let takes_it = |text: &str| usage::has_word(text, name) && !COMMAND_RULES.unknown_command.is_in(text);
                files.any(|path| is_command_file(path)) && !is_in_a_closed_tree()
                    || given.script().is_some_and(|it| has(it, &takes_it))
                    || self.parser(given).and_then(|it| it.dispatch(given)).is_some_and(|it| it.has(name))
                    || name.contains(['-', ':']) && self.words.presence(name) == Presence::Code
            }
        };
        match given.declared(engine) {
            Some(_) => Known::Declared,
            None if is_spelled() => Known::Spelled,
            None => Known::Not,
        }
    }

    fn observe(
        &self,
        given: &Given<'a>,
        known: Known,
        spot: Option<&Spot>,
        removal: Option<&NameRemoval>,
        company: Company,
    ) -> Option<Observation> {
        let (engine, is_ours) = (self.engine, self.is_ours(given));
        let is_in_a_tree = !given.is_flag()
            && (known == Known::Not || given.script().is_none())
            && spot.is_some_and(Spot::takes_a_subcommand);
        // A file that had the word before it stopped being a subcommand did not take it over.
        let is_by_chance = |removal: &NameRemoval| {
            let dispatch = self.parser(given).and_then(|it| it.dispatch(given)).filter(|it| it.has(given.name()));
            !given.is_flag()
                && given.after.is_empty()
                && dispatch.is_some_and(|it| {
                    it.path() != removal.path && !dispatch::gained(engine, it.path(), given.name(), &removal.commit)
                })
        };
        match (known, removal) {
            (Known::Declared, _) => {
                let astray = spot.filter(|_| is_ours).and_then(|spot| astray::observe(engine, given, spot));
                Some(astray.unwrap_or_else(Observation::holds))
            }
            (_, Some(removal)) if removal.declared.is_some() && is_ours && (is_in_a_tree || is_by_chance(removal)) => {
                Some(self.removed(given, removal, company))
            }
            (Known::Spelled, _) => Some(Observation::unknown(Signs::USED_BY_CODE)),
            (_, Some(removal)) if self.was_ours(given, removal) => Some(self.removed(given, removal, company)),
            _ if given.program.is_some() && !is_ours => None,
            _ => self.no_longer_dispatched(given).or_else(|| self.never_declared(given, spot, company)),
        }
    }

    /// Code that passed a flag on to another program did not own it, and a plain word after a subcommand is an argument.
    fn was_ours(&self, given: &Given<'a>, removal: &NameRemoval) -> bool {
        match (&removal.declared, given.after.last()) {
            (Some(_), Some(group)) if !given.is_flag() => given.name().contains('-') || removal.path.contains(group),
            (Some(_), _) => true,
            (None, _) => given.is_flag() && (self.is_ours(given) || self.was_tested_for(given.name(), removal)),
        }
    }

    fn was_tested_for(&self, flag: &str, removal: &NameRemoval) -> bool {
        let history = &self.engine.history;
        let step = history.replacement(&removal.path, removal.commit.age + 1);
        let text = step.and_then(|it| history.text(it.old.as_deref()?)).unwrap_or_default();
        tests_for(&text, flag)
    }

    fn removed(&self, given: &Given<'a>, removal: &NameRemoval, company: Company) -> Observation {
        let Given { doc, subject, .. } = *given;
        let is_aliased = doc.lines().get(subject.line).contains("alias");
        let specificity = match self.is_ours(given) {
            true => Specificity::Exact,
            // Among many that the project never had, it is another program's.
            false if company.missing > company.held * 3 + 6 => Specificity::Common,
            false if subject.form == Form::Listed || company.held > 0 => Specificity::Distinctive,
            false => Specificity::Common,
        };
        let is_a_plugin =
            given.is_a_plugin(self.engine) && !is_command_file(&removal.path) && removal.declared.is_none();
        Observation::missing(removals::explain(self.engine, given.fault(), subject, removal))
            .change(doc.change(&removal.commit, subject))
            .specificity(specificity)
            .sign(Signs::USED_BY_CODE, is_aliased || is_a_plugin)
    }

    fn no_longer_dispatched(&self, given: &Given<'a>) -> Option<Observation> {
        let (parser, word) = self.parser(given).map(|it| (it, it.spelling(given)))?;
        let dispatch = parser.dispatch(given).filter(|it| !it.may_have(word))?;
        let commit = dispatch.loss(&self.words, given.doc, given.subject, word)?;
        let fault = given.fault().proof(commit.proves(format!("removed from {}", dispatch.path())));
        let fault = fault.proof(dispatch.evidence()).advice("Describe what replaced it, or remove the mention.");
        // Further down, a word may be an argument that the code only had as a default.
        let specificity =
            if given.is_flag() || given.after.is_empty() { Specificity::Exact } else { Specificity::Common };
        let found = Observation::missing(fault).change(given.doc.change(&commit, given.subject));
        Some(found.specificity(specificity).sign(Signs::SLIGHT, dispatch.has_in_other_style(word)))
    }
}

impl<'a> Given<'a> {
    fn name(&self) -> &'a str {
        self.subject.text
    }

    fn script(&self) -> Option<FileId> {
        self.program?.script
    }

    fn is_flag(&self) -> bool {
        self.name().starts_with('-')
    }

    fn kind(&self) -> Kind {
        if self.is_flag() { Kind::Option } else { Kind::Command }
    }

    fn noun(&self) -> &'static str {
        if self.is_flag() { "flag" } else { "subcommand" }
    }

    /// As written, then as the field, function or variant from which a parser would derive it.
    fn spellings(&self) -> impl Iterator<Item = String> + use<> {
        let name = self.name();
        let positive = name.strip_prefix("--no-").map(restyled).into_iter().flatten();
        std::iter::once(name.into()).chain(restyled(name)).chain(positive)
    }

    fn sought(&self) -> Sought<'a> {
        let kinds: &[Kind] = if self.is_flag() { &[Kind::Option] } else { &[Kind::Command] };
        Sought {
            name: self.name(),
            spellings: self.spellings().take(4).collect(),
            kinds,
            in_tests: false,
            only_source: true,
        }
    }

    fn declared<'e>(&self, engine: &'e Engine) -> Option<Item<'e>> {
        let (name, declared) = (self.name(), engine.declared());
        let named =
            declared.like(name).iter().chain(name.strip_prefix("--no-").map_or(&[][..], |it| declared.like(it)));
        let is_its_kind = |kind| kind == self.kind() || kind == Kind::Inclusion && !self.is_flag();
        named.copied().find(|it| is_its_kind(it.kind) && (it.is_own || self.script() == Some(it.file)))
    }

    fn fault(&self) -> Fault {
        let program = match self.program.map(|it| it.name) {
            None => "the project".into(),
            Some("") => "the program".into(),
            Some(name) => format!("`{name}`"),
        };
        Fault::new(format!("{program} has no {} `{}`", self.noun(), self.name()), self.name())
    }

    /// Programs also make a subcommand of each plugin's folder or manifest.
    fn is_a_plugin(&self, engine: &Engine) -> bool {
        let is_plugin = |path: &&str| matches!(paths::extension(path), "" | "yaml" | "yml" | "json");
        !self.is_flag() && engine.places.with_stem(self.name()).iter().any(is_plugin)
    }
}
