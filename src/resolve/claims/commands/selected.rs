//! The package, feature, module or profile that a tool's command picks, held against the files that would name it.

use itertools::Itertools;

use super::{COMMAND_RULES, rules::Selector};
use crate::{
    extract::{
        page::{CLAIM_RULES, Word, words},
        usage,
    },
    paths,
    resolve::claims::{
        Engine,
        doc::{Doc, Subject},
        places::is_placeholder,
    },
    statement::{Fault, Observation, Signs, Specificity, Statement, Topic},
    tree::FileId,
};

/// The history of no more files than this is read for one name.
const FILES_FOLLOWED: usize = 3;

/// The stretches of a command that hold such names.
fn lists<'w>(engine: &Engine, rule: &Selector, arguments: &'w [Word]) -> Vec<(&'w Word, &'w str)> {
    let follows = |word: &str| rule.after.iter().any(|it| it == word);
    let within = |word: &'w Word| match (word.text.split_once(['=', '[']), word.text.strip_prefix(':')) {
        (Some((own, extras)), _) if follows("[") => (own == "." || engine.is_project_name(own)).then_some(extras),
        (Some((flag, value)), _) if follows(flag) => Some(value),
        (_, Some(path)) if follows(":") => Some(path.rsplit_once(':')?.0),
        _ => None,
    };
    let next = arguments.windows(2).filter(|it| follows(&it[0].text)).map(|it| (&it[1], it[1].text.as_str()));
    next.chain(arguments.iter().filter_map(|word| Some((word, within(word)?)))).collect()
}

fn of_page<'a>(engine: &Engine, doc: &'a Doc<'a>) -> Vec<(&'a Doc<'a>, Subject<'a>, &'static Selector)> {
    let mut asked = Vec::new();
    // A manual shows what its readers run in their own projects.
    for (claim, _, line) in doc.commands().filter(|(it, ..)| doc.is_readme() || doc.is_about_us(it.context)) {
        let own = line.split(|word| word.text == "--").next().unwrap_or_default();
        let launched = own.iter().take_while(|it| CLAIM_RULES.launchers.contains(it.text.as_str())).count();
        for rule in &COMMAND_RULES.selectors {
            let at = own.iter().take(launched + 1).position(|word| rule.programs.iter().any(|it| it == word.program()));
            let Some(at) = at.filter(|_| !own.iter().any(|word| rule.unless.iter().any(|it| word.text == it))) else {
                continue;
            };
            for (word, list) in lists(engine, rule, &own[at + 1..]) {
                let is_a_name = |it: &&str| {
                    it.trim_start_matches('@').split('/').all(words::is_key) && !matches!(*it, "not" | "and" | "or")
                };
                let names = list.split([',', ' ', ':', ']']).filter(is_a_name);
                asked.extend(names.map(|text| {
                    let start = word.start + (text.as_ptr() as usize - word.text.as_ptr() as usize) as u32;
                    (doc, Subject { text, start, ..doc.word_of(claim, word) }, rule)
                }));
            }
        }
    }
    asked
}

pub fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Vec<Statement> {
    let asked = docs.iter().flat_map(|doc| of_page(engine, doc)).into_group_map_by(|(.., rule)| &rule.files);
    let of_files = |(ends, asked): (&Vec<String>, Vec<(&Doc, Subject, &Selector)>)| {
        let files = engine.inventory.tree.iter().filter(|(_, file)| ends.iter().any(|it| file.path.ends_with(it)));
        let files: Vec<FileId> = files.sorted_by_key(|(_, file)| file.path.len()).map(|(id, _)| id).collect();
        let state = |(doc, subject, rule): (&Doc, Subject, _)| {
            Some(doc.state(subject, Topic::Command, observe(engine, doc, subject, rule, &files)?))
        };
        asked.into_iter().filter(|_| !files.is_empty()).filter_map(state).collect::<Vec<_>>()
    };
    asked.into_iter().flat_map(of_files).collect()
}

fn observe(engine: &Engine, doc: &Doc, subject: Subject, rule: &Selector, files: &[FileId]) -> Option<Observation> {
    let (tree, name) = (&engine.inventory.tree, subject.text);
    // `serde/derive` is a feature of a dependency, and Python takes `-` and `_` for the same.
    let word = if name.starts_with('@') { name } else { name.split('/').next()? };
    let spellings = [word.into(), word.replace('-', "_"), word.replace('_', "-"), word.replace("-Package", "")];
    let spells = |text: &str| spellings.iter().dedup().any(|it| usage::has_word(text, it));
    let is_a_path = || !engine.places.with_stem(paths::name(name)).is_empty() && !name.starts_with('@');
    if rule.paths && is_a_path() || files.iter().any(|&id| tree.with_text(id, spells).unwrap_or(true)) {
        return Some(Observation::holds());
    }
    let gone = engine.history.deletions().map(|it| it.0).filter(|path| {
        paths::name(paths::parent(path)) == paths::name(name) && rule.files.iter().any(|it| path.ends_with(it))
    });
    let last_text = |path: &str| engine.history.text(engine.history.steps(path).next()?.old.as_deref()?);
    let deleted = gone.take(FILES_FOLLOWED).find(|path| last_text(path).is_some_and(|it| spells(&it)));
    let deleted = deleted.and_then(|path| Some((path, engine.history.steps(path).next()?.commit.clone())));
    let ending = deleted.or_else(|| {
        let named = |path: &&str| path.contains(paths::name(name));
        let all = || files.iter().map(|&id| engine.inventory.path(id));
        all().take(FILES_FOLLOWED).chain(all().find(named)).find_map(|path| {
            let versions = engine.history.versions(path);
            let had_it = |index| versions.text(index).is_some_and(|it| spells(&it));
            Some((path, versions.until(doc.written(name), false, had_it)?.1.clone()))
        })
    });
    let fault = Fault::new(format!("the project has no {} `{name}`", rule.noun), format!("{} {name}", rule.noun))
        .advice("Name one that exists, or remove the mention.");
    let found = match ending {
        Some((path, commit)) => Observation::unlisted(fault.proof(commit.proves(format!("removed from {path}"))))
            .change(doc.change(&commit, subject)),
        None if rule.open => return None,
        None => Observation::unlisted(fault.proof(format!("no `{}` names it", rule.files[0])))
            .specificity(Specificity::Distinctive),
    };
    Some(found.sign(Signs::PLACEHOLDER, is_placeholder(name)).sign(Signs::GENERATED, doc.makes(name)))
}
