//! What all the words that pages give to one program show of the code that reads them.

use itertools::Itertools;

use super::{given::Given, programs::Program};
use crate::{
    paths,
    resolve::claims::{
        Engine,
        commands::dispatch::{self, Dispatch},
        presence::Words,
    },
};

/// One word may be in any file by chance.
const LEAST_KNOWN: usize = 2;

pub struct Parser<'a> {
    /// The program is the project's.
    pub is_ours: bool,
    /// How many of its words the code declares.
    pub declared: usize,
    /// How many flags that it does not declare are spelled in its source, and how many are not.
    pub spelled: usize,
    pub unspelled: usize,
    /// More are spelled without their dashes, as a framework that we cannot read has them.
    pub is_bare: bool,
    flags: Option<Dispatch<'a>>,
    commands: Option<Dispatch<'a>>,
}

impl<'a> Parser<'a> {
    pub fn new(engine: &'a Engine<'a>, words: &Words, program: Program, given: &[&Given]) -> Self {
        let all = given.iter().filter(|it| it.is_flag() || it.after.is_empty()).unique_by(|it| it.name());
        let (declared, rest): (Vec<&Given>, Vec<&Given>) = all.partition(|it| it.declared(engine).is_some());
        let (flags, commands): (Vec<&str>, Vec<&str>) =
            rest.iter().map(|it| it.name()).partition(|it| it.starts_with('-'));
        // A shell script is all of its program, where a file in another language may only start it.
        let is_whole =
            program.script.is_some_and(|it| matches!(paths::extension(engine.inventory.path(it)), "" | "sh"));
        let find = |all: &[&str]| {
            let found = Dispatch::find(engine, words, all, LEAST_KNOWN, program.script);
            found.filter(|it| !is_whole || program.script == engine.inventory.tree.file_id(it.path()))
        };
        let count =
            |all: &[&str]| all.iter().filter(|it| dispatch::spellers(engine, words, it).next().is_some()).count();
        let bare: Vec<&str> = flags.iter().map(|it| it.trim_start_matches('-')).collect();
        let (with_dashes, without) = (count(&flags), count(&bare));
        let (is_bare, spelled) = (without > with_dashes, with_dashes.max(without));
        let unspelled = flags.len() - spelled;
        // Beside what a framework declares, a file may have a few plain words by chance.
        let outweighs = |it: &Dispatch, of_flags: bool| {
            it.known > 2 * declared.iter().filter(|it| it.is_flag() == of_flags).count()
        };
        let flags = if is_bare { find(&bare).filter(|it| it.known > 3 && outweighs(it, true)) } else { find(&flags) };
        let commands = find(&commands).filter(|it| outweighs(it, false) && it.reads_arguments());
        let is_ours = !program.is_guessed
            || flags.is_some()
            || commands.is_some()
            || declared.len() >= rest.len().max(LEAST_KNOWN)
            || !declared.is_empty() && engine.is_project_name(program.name);
        Self { is_ours, declared: declared.len(), spelled, unspelled, is_bare, flags, commands }
    }

    /// Whether the framework that declares its words is one that was read.
    pub fn is_read(&self) -> bool {
        self.declared > self.spelled + self.unspelled
    }

    /// The word as its code would spell it.
    pub fn spelling<'g>(&self, given: &Given<'g>) -> &'g str {
        if self.is_bare { given.name().trim_start_matches('-') } else { given.name() }
    }

    /// The file that reads words like this one by hand.
    pub fn dispatch(&self, given: &Given) -> Option<&Dispatch<'a>> {
        if given.is_flag() { self.flags.as_ref() } else { self.commands.as_ref() }
    }
}
