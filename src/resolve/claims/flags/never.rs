//! A flag or a subcommand that history does not show the project to have had.

use super::{Code, given::Given, is_subcommand, parser::Parser, tree::Spot};
use crate::{
    extract::{
        declarations::{Declarations, Kind},
        page::CLAIM_RULES,
        usage,
    },
    resolve::claims::{
        commands::{
            COMMAND_RULES,
            dispatch::{self, Dispatch},
        },
        places::is_placeholder,
        spellings,
    },
    statement::{Company, Observation, Signs, Specificity},
    text,
    tree::FileId,
};

const ADVICE: &str = "Use one that the program's `--help` lists.";

impl<'a> Code<'a> {
    /// `None` for a word after a subcommand, which is most often an argument.
    pub(super) fn never_declared(
        &self,
        given: &Given<'a>,
        spot: Option<&Spot>,
        company: Company,
    ) -> Option<Observation> {
        if !given.is_flag() && (!given.after.is_empty() && spot.is_none() || given.is_in_a_sentence) {
            return None;
        }
        let is_by_hand = |it: &&Parser| {
            spot.is_none()
                && (it.dispatch(given).is_some() || given.is_flag() && !it.is_bare && it.spelled > it.declared.max(2))
        };
        let found = match self.parser(given).filter(is_by_hand) {
            Some(parser) => self.not_spelled(given, parser),
            None => self.not_listed(given, spot, company),
        };
        // A manual shows what a wrong flag does.
        let is_shown_to_fail = CLAIM_RULES.phrases.refusal.is_in(given.doc.lines().get(given.subject.line + 1));
        Some(
            found
                .sign(Signs::PLACEHOLDER, is_placeholder(given.name()) || is_shown_to_fail)
                .sign(Signs::MENTIONED, given.is_a_plugin(self.engine)),
        )
    }

    /// Of a program that reads its arguments by hand, and so spells each word that it takes.
    fn not_spelled(&self, given: &Given, parser: &Parser) -> Observation {
        let (name, words, dispatch) = (given.name(), &self.words, parser.dispatch(given));
        let mut fault = given.fault().proof("no source file spells it").advice(ADVICE);
        fault.proof.extend(dispatch.map(Dispatch::evidence));
        let is_spelled = match given.is_flag() {
            // Names without dashes may as well be derived from those of fields.
            true if parser.is_bare => given.spellings().any(|it| words.is_held(&it)),
            true => words.is_in_source(name) || dispatch.is_some_and(|it| it.has(name.trim_start_matches('-'))),
            false => {
                dispatch.is_some_and(|it| it.may_have(name))
                    || dispatch::spellers(self.engine, words, name).next().is_some()
            }
        };
        let takes_no_others = || {
            given.is_flag()
                && parser.spelled > parser.unspelled.max(3)
                && !COMMAND_RULES.passed_on.is_in(given.doc.text())
        };
        let found = match dispatch.is_some_and(|it| it.refuses(name)) || takes_no_others() {
            true => Observation::unlisted(fault),
            // It may pass a flag on, and take a plain word for an argument.
            false => Observation::missing(fault)
                .specificity(Specificity::Distinctive)
                .sign(Signs::TRANSIENT, true)
                .sign(Signs::OPEN_SET, !given.is_flag()),
        };
        found.sign(Signs::MENTIONED, is_spelled)
    }

    /// Whether a parser's file may make the word of a name in it. One that spells its flags derives none.
    fn may_derive(&self, given: &Given, file: FileId, declared: &Declarations) -> bool {
        let spells = |text: &str, flag: &str| {
            usage::has_word(text, flag) || dispatch::spells(text, flag.trim_start_matches('-'))
        };
        let derives = |text: &str| {
            let mut flags =
                declared.of_kind(Kind::Option).filter(|it| it.name != "--version" && it.name.len() > 2).peekable();
            flags.peek().is_none() || spells(text, given.name()) || flags.any(|it| !spells(text, &it.name))
        };
        let may_be_negated = given.name().starts_with("--no-");
        !given.is_flag() || may_be_negated || self.engine.inventory.tree.with_text(file, derives).unwrap_or(true)
    }

    fn not_listed(&self, given: &Given<'a>, spot: Option<&Spot>, company: Company) -> Observation {
        let (engine, words, name, kind) = (self.engine, &self.words, given.name(), given.kind());
        // A script that declares nothing may only start the program that does.
        let is_a_stub = |script: &_| {
            self.declaring.iter().all(|(file, _)| file != script)
                && self.parser(given).is_some_and(|it| it.declared > 2)
        };
        let script = given.script().filter(|it| !is_a_stub(it));
        let own: Vec<_> = self.declaring.iter().filter(|(file, _)| script.is_none_or(|it| it == *file)).collect();
        let all = own.iter().flat_map(|(_, it)| it.of_kind(kind)).filter(|it| given.is_flag() || is_subcommand(it));
        let all: Vec<&str> = all.map(|it| it.name.as_str()).collect();
        let near = spellings::near(name, all.iter().copied());
        let is_any_open =
            || own.iter().any(|(_, it)| it.is_open(kind) || it.of_kind(Kind::Command).any(|it| it.is_open));
        // A framework has commands of its own, but none under the prefix of the project's.
        let has_own_prefix = name
            .split_once(':')
            .is_some_and(|(prefix, _)| engine.is_part_of_its_name(prefix) && !engine.is_dependency(prefix));
        let is_extended = given.program.is_some_and(|it| it.is_extended());
        let is_open = match is_extended {
            true => !has_own_prefix,
            false => spot.map_or_else(is_any_open, |spot| spot.path.iter().any(|it| it.is_open)),
        };
        // Where few of a program's words are declared, its parser is not one that was read.
        let is_unread = all.is_empty() || spot.is_none() && self.parser(given).is_some_and(|it| !it.is_read());
        let holds_it = |file: FileId| given.spellings().skip(1).any(|it| words.holders(&it).any(|id| id == file));
        let is_derived = own.iter().any(|(file, it)| holds_it(*file) && self.may_derive(given, *file, it))
            || is_unread && given.spellings().any(|it| words.is_held(&it))
            || given.program.is_none()
                && dispatch::spellers(engine, words, name.trim_start_matches('-')).next().is_some();
        let fault = given.fault().advice(ADVICE).maybe(near);
        let found =
            match all.len() {
                0 => Observation::missing(fault.proof("no source file holds this name"))
                    .sign(Signs::OPEN_SET, !given.is_flag() || script.is_some()),
                count => Observation::unlisted(fault.proof(format!(
                    "it is not among the {} that the code declares",
                    text::counted(count, given.noun())
                ))),
            };
        let specificity = match given.program {
            // A toolchain may start any of several programs.
            Some(program) if !all.is_empty() && !program.name.is_empty() => Specificity::Exact,
            Some(_) => Specificity::Distinctive,
            None if company.held > 1 && (given.doc.is_a_guide() || company.held > company.missing * 2) => {
                Specificity::Distinctive
            }
            None => Specificity::Common,
        };
        found
            .specificity(specificity)
            .sign(Signs::MENTIONED, is_derived)
            .sign(Signs::OPEN_SET, is_open)
            .sign(Signs::NEAR_NAME, near.is_some())
            // The first word may be an argument of a command that runs by default.
            .sign(
                Signs::TRANSIENT,
                !given.is_flag() && near.is_none() && company.held < 2 && given.after.is_empty() && !is_extended
                    || given.program.is_none(),
            )
    }
}
