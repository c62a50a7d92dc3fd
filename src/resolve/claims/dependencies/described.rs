//! A tool that a page names beside a script, where the script runs another in its place.

use itertools::Itertools;

use super::{known, mentions::Mention};
use crate::{
    extract::{
        declarations::{Declarations, Kind},
        page::Kind as Stated,
    },
    finding::Evidence,
    resolve::claims::{Engine, commands},
    statement::{Fault, Observation, Specificity},
};

/// Scripts are followed through this many others.
const MOST_FOLLOWED: usize = 12;

/// The words of a script, and of those that it runs.
fn words<'d>(declared: &'d Declarations, task: &'d str) -> Vec<&'d str> {
    let (mut tasks, mut words) = (vec![task], Vec::new());
    for index in 0..MOST_FOLLOWED {
        let Some(name) = tasks.get(index) else { break };
        let value = declared.of_kind(Kind::Task).find(|it| it.name == *name).and_then(|it| it.value.as_deref());
        words.extend(value.unwrap_or_default().split([' ', '"', '\'', '/', '.']));
        let run = declared.of_kind(Kind::Task).map(|it| it.name.as_str()).filter(|it| words.contains(it));
        tasks = tasks.iter().copied().chain(run).unique().collect();
    }
    words
}

pub fn observe(engine: &Engine, mention: &Mention) -> Option<Observation> {
    let Mention { doc, subject, key, .. } = mention;
    let commands = doc.claims_in(subject.passage).iter().filter(|_| known::is_known(key) && !mention.is_ordinary());
    let mut before = commands.filter(|it| it.line == subject.line && it.start < subject.start).rev();
    let (manifest, task) = before.find_map(|claim| match &claim.kind {
        Stated::Command { base, words } if words.iter().all(|it| it.start != subject.start) => {
            Some(commands::script(engine, doc, base, words))
        }
        _ => None,
    })??;
    let runs_it =
        |declared: &Declarations| words(declared, &task.name).iter().any(|it| known::key(it).contains(key.as_str()));
    let (declared, path) = (engine.declared().of_file(manifest), engine.inventory.path(manifest));
    let today = words(declared, &task.name);
    let rival = today.iter().find(|it| known::do_one_job(key, it)).filter(|_| !runs_it(declared))?;
    // One tool may start another, so only a script that once ran it shows what the page meant.
    let ending = doc.ending(*subject, (path, &task.name), runs_it)?;
    let fault = Fault::new(format!("the script `{}` no longer runs `{}`", task.name, subject.text), subject.text)
        .proof(ending.commit.proves(format!("changed in {path}")))
        .proof(Evidence::new(format!("it runs `{rival}`")).at(path, Some(task.line)))
        .successor(*rival);
    Some(Observation::contradicted(fault).change(ending.change).specificity(Specificity::Distinctive))
}
