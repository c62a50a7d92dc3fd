//! Where a word stands in the tree of one program's subcommands.

use super::given::Given;
use crate::{
    extract::declarations::{Declaration, commands::Command},
    resolve::claims::Engine,
};

/// What the command that a page addresses has.
pub struct Spot<'t> {
    pub program: &'t Command<'t>,
    /// From the program down, as far as the page's words are its subcommands.
    pub path: Vec<&'t Command<'t>>,
    /// Every word before this one is a subcommand.
    pub is_reached: bool,
}

fn size(command: &Command) -> usize {
    1 + command.options.len() + command.subcommands.iter().map(size).sum::<usize>()
}

impl<'t> Spot<'t> {
    /// `None` if the tree of the page's program is not known.
    pub fn of(engine: &Engine, programs: &'t [Command<'t>], given: &Given) -> Option<Self> {
        let (name, script) = (given.program?.name, given.script().map(|it| engine.inventory.path(it)));
        let is_meant = |it: &&Command| script.map_or(it.names.contains(&name), |script| it.file == script);
        // A manifest may install the program under another name than its code gives it.
        let by_subcommand = || {
            let first = given.after.first().copied().filter(|_| script.is_none())?;
            programs.iter().filter(|it| subcommand(it, first).is_some()).max_by_key(|it| size(it))
        };
        let program = programs.iter().filter(is_meant).max_by_key(|it| size(it)).or_else(by_subcommand)?;
        let mut path = vec![program];
        for word in &given.after {
            let Some(next) = subcommand(path[path.len() - 1], word) else { break };
            path.push(next);
        }
        Some(Self { program, is_reached: path.len() == given.after.len() + 1, path })
    }

    pub fn last(&self) -> &'t Command<'t> {
        self.path[self.path.len() - 1]
    }

    /// Whether all its flags, or all its subcommands, are known.
    pub fn lists_all(&self, of_flags: bool) -> bool {
        match of_flags {
            true => self.path.iter().all(|it| !it.is_open) && self.path.iter().any(|it| it.options.len() > 1),
            false => self.last().subcommands.len() > 2 && !self.last().is_open,
        }
    }

    pub fn takes_a_subcommand(&self) -> bool {
        self.is_reached && !self.last().subcommands.is_empty()
    }

    /// The words that lead to a subcommand of this name anywhere in the program.
    pub fn elsewhere(&self, name: &str) -> Option<String> {
        fn find(command: &Command, name: &str) -> Option<String> {
            let below = |it: &Command| Some(format!("{} {}", it.names.first()?, find(it, name)?));
            subcommand(command, name).map(|_| name.into()).or_else(|| command.subcommands.iter().find_map(below))
        }
        find(self.program, name)
    }

    /// The subcommand of the program that has this very option.
    pub fn taker(&self, option: &Declaration) -> Option<String> {
        fn find(command: &Command, option: &Declaration) -> Option<String> {
            let (name, has_it) = (command.names.first()?, command.options.iter().any(|it| std::ptr::eq(*it, option)));
            let below = |it: &Command| Some(format!("{name} {}", find(it, option)?));
            has_it.then(|| name.to_string()).or_else(|| command.subcommands.iter().find_map(below))
        }
        self.program.subcommands.iter().find_map(|it| find(it, option))
    }
}

pub fn subcommand<'t>(command: &'t Command<'t>, name: &str) -> Option<&'t Command<'t>> {
    command.subcommands.iter().find(|it| it.names.contains(&name))
}
