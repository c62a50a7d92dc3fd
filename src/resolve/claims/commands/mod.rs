//! `drift/missing-command`: scripts, targets, recipes, binaries and modules that the project does not define.

mod catalogue;
mod recipes;
mod request;
mod skills;
mod targets;

use rayon::prelude::*;

use self::{
    catalogue::{Catalogue, Runner},
    request::{Request, request},
    targets::{cargo_target, python_module},
};
use super::{Engine, Judged, Ruling, Stale, Topic, doc::Doc, places::is_placeholder};
use crate::{
    discover::{Entry, Role, Zone},
    extract::markdown::{CLAIM_RULES, Claim, Cues},
    finding::Evidence,
    paths,
    resolve::project::{self, Ecosystem},
    text,
};

pub fn judge<'a>(engine: &Engine, docs: &'a [Doc<'a>]) -> Vec<Judged> {
    let catalogue = Catalogue::new(engine);
    let of_page = |doc: &'a Doc<'a>| {
        let commands = doc.commands().flat_map(|(claim, base, words)| {
            // The manual of a runner shows its readers' recipes.
            let listed = request(words)
                .filter(|_| !engine.is_project_name(&words[0].text))
                .and_then(|it| Some((it.name, judge_request(engine, &catalogue, doc, claim, base, &it)?)));
            let named = || cargo_target(engine, doc, claim, words).or_else(|| python_module(engine, doc, claim, words));
            listed.into_iter().chain(named()).map(|(word, ruling)| match ruling {
                Ruling::Stale(_) => doc.rule_on_word(word, Topic::Command, ruling),
                _ => doc.rule(Topic::Command, claim.line, word.start, &word.text, ruling),
            })
        });
        commands.chain(skills::judge(engine, doc)).collect::<Vec<_>>()
    };
    docs.par_iter().flat_map_iter(of_page).collect()
}

/// The folders in which a command may be meant to run, the likeliest first. Empty if its `cd` leads out of sight.
pub fn working_folders(engine: &Engine, doc: &Doc, base: &str) -> Vec<String> {
    let base = base.split_once('/').filter(|(top, _)| engine.is_project_name(top)).map_or(base, |(_, rest)| rest);
    // A docs site is about the project, not about its own package.
    let own = if super::sites::root_of(engine, doc).is_some() && !doc.is_readme() { "" } else { doc.folder };
    let folders = paths::lineage(own).filter_map(|folder| paths::join(folder, base));
    folders.filter(|folder| engine.workspace.tree.is_folder(folder)).collect()
}

fn is_plain(claim: &Claim) -> bool {
    !claim.context.sentence.intersects(Cues::HEDGES - Cues::OPTIONAL - Cues::CREATE - Cues::ADD)
        && !(claim.context.lead | claim.context.headings).intersects(Cues::EXAMPLE | Cues::PAST | Cues::ELSEWHERE)
}

/// Whether a command that no history speaks for can only be meant of this project.
fn is_meant_here(doc: &Doc, claim: &Claim) -> bool {
    is_plain(claim) && doc.is_about_us(claim.context)
}

fn judge_request(
    engine: &Engine,
    catalogue: &Catalogue,
    doc: &Doc,
    claim: &Claim,
    base: &str,
    request: &Request,
) -> Option<Ruling> {
    let (runner, tree) = (request.runner, &engine.workspace.tree);
    let name = request.name.text.split("::").next()?;
    if is_placeholder(name)
        || name.contains(['/', '.', '[', '`', ','])
        || !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || name.ends_with([':', '-'])
    {
        return None;
    }
    let lists = || catalogue.0.iter().filter(|(kind, ..)| *kind == runner);
    let mut folders = working_folders(engine, doc, base);
    if let Some(selected) = request.folder {
        let by_name = engine
            .workspace
            .project
            .of(Ecosystem::Node)
            .filter(|it| it.name.as_ref().is_some_and(|it| paths::ends_with(it, selected)));
        let by_path = folders.iter().filter_map(|folder| paths::join(folder, selected)).filter(|it| tree.is_folder(it));
        folders = by_path.chain(by_name.map(|manifest| manifest.folder.clone())).collect();
    }
    let above = folders.iter().flat_map(|folder| paths::lineage(folder));
    let mut near = above.filter_map(|folder| lists().find(|(_, its, ..)| its == folder));
    let Some((_, _, file, listed)) = near.next() else { return (!request.is_open).then_some(Ruling::Unverifiable) };
    let is_placed = request.folder.is_some();
    if listed.has(name) || !is_placed && near.any(|(.., other)| other.has(name)) {
        return Some(Ruling::Holds);
    }
    let is_dependency = engine
        .workspace
        .project
        .manifests
        .iter()
        .flat_map(|it| &it.dependencies)
        .any(|it| paths::name(&it.name) == name);
    if is_dependency && request.is_open {
        return Some(Ruling::Holds);
    }
    let (path, is_common) = (engine.workspace.path(*file), CLAIM_RULES.common_scripts.contains(name));
    let elsewhere = !is_placed
        && base.is_empty()
        && lists().any(|(_, _, other, it)| it.has(name) && tree[*other].zone >= Zone::Test)
        || !is_placed
            && !base.is_empty()
            && lists().any(|(_, folder, _, it)| it.has(name) && base.contains(&format!("/{}/", paths::name(folder))));
    if runner == Runner::Make
        && paths::join(paths::parent(path), name).is_some_and(|it| tree.lookup(&it) != Entry::Missing)
    {
        return Some(Ruling::Unverifiable);
    }
    let new =
        |proved| Stale::new(proved, format!("`{path}` has no {} `{name}`", runner.noun()), format!("{path} {name}"));
    let is_its_readme =
        doc.is_readme() && doc.folder == paths::parent(path) && !claim.context.all().contains(Cues::ELSEWHERE);
    // A published package's README shows its users' scripts too.
    let is_published = |it: &project::Manifest| {
        it.file == *file
            && it.data["private"] != true
            && ["main", "exports", "bin"].iter().any(|key| !it.data[key].is_null())
    };
    let is_here = is_meant_here(doc, claim)
        || is_its_readme && is_plain(claim) && !engine.workspace.project.manifests.iter().any(is_published);
    let versions = engine.history.versions(path);
    let could_be_known = !request.is_open || name.len() > 3;
    let removed = could_be_known
        .then(|| versions.ended(|text| text.contains(name) && runner.read(text).names.iter().any(|it| it == name)))
        .flatten();
    let (stale, added) = if let Some((last, commit)) = removed {
        let is_ours = doc.is_about_us(claim.context)
            || is_its_readme
            || !is_common
            || is_placed
            || doc.file.role == Role::Skill && doc.file.path.starts_with('.');
        if elsewhere && is_common {
            return Some(Ruling::Unverifiable);
        }
        let proved = doc.weigh_loss(commit, claim, name, is_ours).filter(|&proved| proved || doc.is_grounded())?;
        let (before, after) = (runner.read(&versions.text(last)?), runner.read(&versions.text(last - 1)?));
        let added: Vec<String> = after.names.into_iter().filter(|it| !before.has(it) && listed.has(it)).collect();
        (new(proved).evidence(commit.proves(format!("the {} was removed", runner.noun())).at(path, None)), added)
    } else if request.is_open {
        return None;
    } else if elsewhere {
        return Some(Ruling::Unverifiable);
    } else if is_here || doc.is_grounded() && !is_common && !claim.context.all().intersects(Cues::HEDGES) {
        let count = text::counted(listed.names.len(), runner.noun());
        // A memory that is kept in a repository often speaks of others too.
        (
            new(is_here
                && !(doc.is_memory()
                    && doc.file.tracked
                    && text::nearest(name, listed.names.iter().map(String::as_str)).is_none()))
            .evidence(Evidence::new(format!("it is not among the {count} there")).at(path, None)),
            Vec::new(),
        )
    } else {
        return Some(Ruling::Unverifiable);
    };
    let related: Vec<&String> = added.iter().filter(|it| it.starts_with(name) || added.len() == 1).collect();
    Some(
        match (text::nearest(name, listed.names.iter().map(String::as_str)), &related[..]) {
            (_, [only]) => {
                stale.successor(*only).advice(format!("The same commit added `{only}`; use that if it does the job."))
            }
            (_, [first, second, ..]) => {
                stale.advice(format!("The same commit added `{first}` and `{second}`; use what does the job."))
            }
            (Some(near), _) => stale.successor(near).advice(format!("It may mean `{near}`.")),
            _ => stale.advice(format!("Name a {} that exists, or add this one.", runner.noun())),
        }
        .into(),
    )
}
