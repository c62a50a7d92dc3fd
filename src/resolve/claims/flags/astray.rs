//! A subcommand or a flag that the project has, but not below the command that the page gives.

use itertools::Itertools;

use super::{
    given::Given,
    tree::{self, Spot},
};
use crate::{
    extract::{
        declarations::{Declarations, Kind},
        usage,
    },
    finding::Evidence,
    paths,
    resolve::claims::Engine,
    statement::{Fault, Observation, Signs},
    text,
};

pub fn observe(engine: &Engine, given: &Given, spot: &Spot) -> Option<Observation> {
    if given.is_flag() { flag(engine, given, spot) } else { subcommand(engine, given, spot) }
}

fn subcommand(engine: &Engine, given: &Given, spot: &Spot) -> Option<Observation> {
    let (name, above) = (given.name(), spot.last());
    let is_astray = spot.is_reached && !above.subcommands.is_empty() && tree::subcommand(above, name).is_none();
    let real = is_astray.then(|| spot.elsewhere(name))??;
    let command = [given.program?.name].iter().chain(&given.after).chain([&name]).join(" ").trim_start().to_owned();
    let had_it = |then: &Declarations| then.of_kind(Kind::Command).any(|it| it.name == name);
    let lacks_it =
        |path: &&str| engine.inventory.tree.file_id(path).is_some_and(|it| !had_it(engine.declared().of_file(it)));
    let mut files =
        std::iter::once(above.file).chain(above.subcommands.iter().map(|it| it.file).take(1)).filter(lacks_it);
    let ending = files.find_map(|path| Some((path, given.doc.ending(given.subject, (path, name), had_it)?)));
    let mut fault =
        Fault::new(format!("`{command}` is no longer a command"), &command).advice(format!("It may mean `{real}`."));
    fault.proof.extend(ending.iter().map(|(path, it)| it.commit.proves(format!("removed from {path}"))));
    let fault = fault.proof(Evidence::new(format!("the program has it only as `{real}`")).at(above.file, None));
    Some(Observation::contradicted(fault).change(ending.map(|(_, it)| it.change)).sign(Signs::OPEN_SET, above.is_open))
}

fn flag(engine: &Engine, given: &Given, spot: &Spot) -> Option<Observation> {
    let (name, own) = (given.name(), spot.last());
    let positive = name.strip_prefix("--no-").unwrap_or(name);
    // Some parsers take any start of a name.
    let is_it = |other: &str| [name, positive].iter().any(|it| text::letters(other).starts_with(&*text::letters(it)));
    let takes_it = spot.path.iter().any(|it| it.is_open || it.options.iter().any(|it| is_it(&it.name)));
    // With subcommands of its own, a later word may be the one that takes it.
    if takes_it || !own.subcommands.is_empty() || spot.path.len() == 1 && given.script().is_none() {
        return None;
    }
    let declared = engine.declared().like(name).iter().filter(|it| it.kind == Kind::Option && it.is_own);
    let owner = |item: &crate::resolve::claims::declared::Item| {
        let file = engine.inventory.path(item.file);
        // Another script is a program of its own, unless this one takes something from it.
        let is_apart = || {
            let text = given.script().and_then(|it| engine.inventory.tree.text(it).ok());
            text.is_some_and(|it| !usage::has_word(it, name) && !usage::has_word(it, paths::stem(file)))
        };
        spot.taker(item.declaration).or_else(|| is_apart().then(|| file.into()))
    };
    // One that belongs to no known command may be added to any.
    let owners: Vec<String> = declared.map(owner).collect::<Option<_>>().filter(|it: &Vec<_>| !it.is_empty())?;
    let subcommands = given.after.iter().take(spot.path.len() - 1);
    let command = [given.program?.name].iter().chain(subcommands).join(" ").trim_start().to_owned();
    let count = |all: &Declarations| all.of_kind(Kind::Option).filter(|it| it.name == name).count();
    let today = count(engine.declared().of_file(engine.inventory.tree.file_id(own.file)?));
    let ending = given.doc.ending(given.subject, (own.file, ""), |then| count(then) > today);
    let mut fault = Fault::new(format!("`{command}` has no flag `{name}`"), format!("{command} {name}"))
        .advice("Use one that the command's `--help` lists.");
    fault.proof.extend(ending.iter().map(|it| it.commit.proves(format!("removed from {}", own.file))));
    let others = owners.iter().unique().take(3).map(|it| format!("`{it}`")).join(", ");
    let fault = fault.proof(Evidence::new(format!("it is a flag only of {others}")).at(own.file, None));
    // Where none of a command's flags was read, this one may not have been.
    let is_unread = own.options.is_empty() && ending.is_none();
    Some(Observation::contradicted(fault).change(ending.map(|it| it.change)).sign(Signs::SLIGHT, is_unread))
}
