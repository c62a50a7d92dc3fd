//! Commands and variables of other tools, which work only if the project has that tool's file or plugin.

use crate::{
    extract::{
        page::{CLAIM_RULES, Kind, Prerequisite, Word},
        usage,
    },
    resolve::claims::{
        Engine,
        doc::{Doc, Subject},
        presence::Words,
    },
    statement::{Fault, Observation, Signs, Statement, Topic},
};

/// The word of a command that asks for it.
fn asked_by<'w>(rule: &Prerequisite, words: &'w [Word]) -> Option<&'w Word> {
    let program = words.iter().position(|word| rule.programs.iter().any(|it| it == word.program()))?;
    let is_among = |word: &Word, all: &[String]| {
        let own = word.text.split('=').next().and_then(|it| it.rsplit(':').next());
        all.iter().any(|it| Some(it.as_str()) == own)
    };
    let is_run = words[..program].iter().all(|it| CLAIM_RULES.launchers.contains(it.text.as_str()));
    let rest = &words[program + 1..];
    rest.iter()
        .find(|word| is_among(word, &rule.words))
        .filter(|_| is_run && !rest.iter().any(|it| is_among(it, &rule.unless)))
}

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let mut asked: Vec<(&Doc, Subject, &Prerequisite)> = Vec::new();
    // A manual shows what its readers run in their own projects.
    for doc in docs.iter().filter(|doc| doc.is_in_project()) {
        let is_on_top = doc.is_readme() && doc.folder.is_empty();
        for claim in doc.claims().filter(|claim| is_on_top || doc.is_about_us(claim.context)) {
            asked.extend(CLAIM_RULES.prerequisites.iter().filter_map(|rule| match &claim.kind {
                Kind::Command { words, .. } => Some((doc, doc.word_of(claim, asked_by(rule, words)?), rule)),
                Kind::Name { .. } if rule.programs.is_empty() && rule.words.iter().any(|it| claim.text == it) => {
                    Some((doc, claim.into(), rule))
                }
                _ => None,
            }));
        }
    }
    let has_file = |name: &str| engine.places.ending(name).next().is_some();
    asked.retain(|(.., rule)| rule.given.as_deref().is_none_or(|it| has_file(it) || engine.is_dependency(it)));
    let words = Words::find(engine, asked.iter().flat_map(|(.., rule)| &rule.plugins));
    let state = |(doc, subject, rule): (&Doc, Subject, &Prerequisite)| {
        let is_met = rule.files.iter().any(|it| has_file(it))
            || rule.plugins.iter().any(|it| words.holders(it).next().is_some() || engine.is_dependency(it));
        let topic = match subject.text {
            _ if rule.programs.is_empty() => Topic::ConfigKey,
            word if word.starts_with('-') => Topic::Flag,
            _ => Topic::Command,
        };
        doc.state(subject, topic, if is_met { Observation::holds() } else { unmet(engine, doc, subject, rule) })
    };
    asked.into_iter().map(state).collect()
}

fn unmet(engine: &Engine, doc: &Doc, subject: Subject, rule: &Prerequisite) -> Observation {
    let needed = rule.files.iter().chain(&rule.plugins);
    let name = needed.clone().next().map_or("", String::as_str);
    let message = match rule.programs.first() {
        Some(program) => format!("`{program} {}` needs `{name}`, which the project does not have", subject.text),
        None => format!("nothing reads `{}`, as the project has no library such as `{name}`", subject.text),
    };
    let mut fault = Fault::new(&message, &message).advice("Add it, or remove the mention.");
    let removal = rule.files.iter().find_map(|it| engine.history.removal(it));
    fault = match &removal {
        Some(removal) => fault.proof(removal.commit.proves(format!("`{}` was removed", removal.path))),
        None if rule.files.is_empty() => fault.proof("no manifest, build script or source file names it"),
        None => fault.proof("no folder of the tree has such a file"),
    };
    Observation::missing(fault)
        .change(removal.map(|it| doc.change(&it.commit, subject)))
        // The page may have its reader write, fetch or install it.
        .sign(Signs::GENERATED, needed.clone().any(|it| usage::has_word(doc.text(), it)))
        .sign(Signs::GENERATED, rule.files.iter().any(|it| engine.places.may_be_generated(it)))
        .sign(Signs::OUT_OF_SIGHT, engine.inventory.tree.file_id(".gitmodules").is_some() && !rule.files.is_empty())
}
