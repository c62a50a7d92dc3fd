//! The flags and subcommands that pages give to the project's own programs.

use super::programs::{Program, Programs};
use crate::{
    extract::page::{Form, Kind, PassageKind, Style, Word, words},
    inventory::project::Ecosystem,
    resolve::claims::{
        Engine,
        doc::{Doc, Subject},
    },
};

/// Every parser adds these by itself.
const BUILT_IN: [&str; 8] =
    ["--help", "-help", "--version", "help", "completion", "version", "--install-completion", "--show-completion"];
/// No more words than this are taken for subcommands.
const DEEPEST: usize = 3;

/// A flag or a subcommand that a page gives to a program.
pub struct Given<'a> {
    pub doc: &'a Doc<'a>,
    pub subject: Subject<'a>,
    /// `None` for a flag that stands alone, which may be any program's.
    pub program: Option<Program<'a>>,
    /// The words before it that may be subcommands.
    pub after: Vec<&'a str>,
    /// Its line has so many plain words that it may be a sentence.
    pub is_in_a_sentence: bool,
}

fn is_command(word: &&Word) -> bool {
    word.text.len() > 1
        && word.text.starts_with(char::is_lowercase)
        && words::is_identifier(&word.text.replace(['-', ':'], "_"))
}

/// The flags in one word of a command, as in `[--all|--none]`, each with its offset in the word.
fn flags_in(word: &str, takes_one_dash: bool) -> impl Iterator<Item = (usize, &str)> {
    let name = word.split('=').next().filter(|it| it.starts_with(['-', '['])).unwrap_or_default();
    let is_long = move |it: &str| takes_one_dash && it.len() > 4 && words::is_flag(&format!("-{it}"));
    words::runs(name, |byte| !b"[]|".contains(&byte)).filter(move |(_, it)| words::is_flag(it) || is_long(it))
}

fn in_commands<'a>(engine: &Engine, programs: &Programs<'a>, doc: &'a Doc<'a>) -> Vec<Given<'a>> {
    let (mut given, is_go) = (Vec::new(), engine.inventory.project.of(Ecosystem::Go).next().is_some());
    for (claim, base, line) in doc.commands() {
        let Some((program, arguments)) = programs.started(doc, claim, base, line) else { continue };
        let own = arguments.split(|word| word.text == "--").next().unwrap_or_default();
        let commands: Vec<&Word> = own.iter().take_while(is_command).collect();
        let is_in_a_sentence = line.len() > 4 && line.iter().all(|it| !it.text.starts_with('-'));
        let mut add = |subject: Subject<'a>, depth: usize| {
            let after = commands[..depth].iter().map(|it| it.text.as_str()).collect();
            given.push(Given { doc, subject, program: Some(program), after, is_in_a_sentence });
        };
        for (depth, word) in commands.iter().enumerate().take(if program.is_extended() { 1 } else { DEEPEST }) {
            add(doc.word_of(claim, word), depth);
        }
        for word in own.iter().filter(|_| !program.is_extended()) {
            for (at, text) in flags_in(&word.text, is_go && program.script.is_none()) {
                add(Subject { text, start: word.start + at as u32, ..doc.word_of(claim, word) }, commands.len());
            }
        }
    }
    given
}

/// The long flag of an entry that opens as `-o, --output <FILE>` does, in a copy of a program's help or in a list.
fn in_references<'a>(doc: &'a Doc<'a>) -> impl Iterator<Item = Subject<'a>> {
    let passages = doc.page.passages.iter().zip(0..).filter(|_| doc.kind.is_checked());
    passages.filter_map(move |(passage, index)| {
        let piece = passage.pieces.first().filter(|it| it.style == Style::Code)?;
        let (text, is_a_line) = (piece.text(doc.text()).trim(), passage.kind == PassageKind::CodeLine);
        let mut all = words::runs(text, |byte| !b" ,/|=[<".contains(&byte)).take_while(|(_, it)| it.starts_with('-'));
        let (at, flag) = all.find(|(_, it)| words::is_flag(it)).filter(|(at, _)| is_a_line || *at > 0)?;
        // A command that runs on has its flags on lines of their own, too.
        let runs_on =
            || doc.lines().get(passage.line - 1).trim_end().ends_with(['\\', '`', '^']) && !text.contains("  ");
        let is_described = !is_a_line || text[at..].contains("  ") && !text.contains('\\') && !runs_on();
        (is_described && doc.kind_at(index).is_checked())
            .then(|| Subject { form: Form::Listed, ..doc.subject_in(index, flag) })
    })
}

pub fn of_page<'a>(engine: &Engine, programs: &Programs<'a>, doc: &'a Doc<'a>) -> Vec<Given<'a>> {
    if !doc.is_in_project() {
        return Vec::new();
    }
    let spans = doc.claims().filter(|it| matches!(it.kind, Kind::Name { .. }) && words::is_flag(&it.text));
    let alone = spans.map(Subject::from).chain(in_references(doc));
    let mut given = in_commands(engine, programs, doc);
    given.extend(alone.map(|subject| Given {
        doc,
        subject,
        program: None,
        after: Vec::new(),
        is_in_a_sentence: false,
    }));
    given.retain(|it| !BUILT_IN.contains(&it.subject.text));
    given
}
