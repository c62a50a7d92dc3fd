//! Whether the project's code knows a path, which it then writes, or looks for in its users' projects.

use aho_corasick::AhoCorasick;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::doubt::Doubt;
use crate::{
    discover::{File, FileId, Format, Zone},
    extract::{
        markdown::{CLAIM_RULES, words},
        mentions::{Mentions, Word},
    },
    paths,
    resolve::{
        claims::{self, Engine, doc::Audience},
        mentions,
    },
};

const MOST_FILES_READ: usize = 40;

fn is_code(file: &File) -> bool {
    matches!(file.format, Format::Code | Format::Text)
        && file.zone > Zone::Test
        && !file.outside
        && !file.path.ends_with("ignore")
}

/// For each doubt, whether one file of the code names both the file and its folder.
pub fn known(engine: &Engine, doubts: &[&Doubt]) -> Vec<bool> {
    let is_asked = |doubt: &Doubt| {
        let is_source = CLAIM_RULES.authored_extensions.contains(paths::extension(&doubt.path));
        !(is_source && doubt.doc.audience == Audience::Maintainer) && doubt.bundled(engine).is_none()
    };
    let asked: Vec<&str> = doubts.iter().filter(|it| is_asked(it)).map(|doubt| doubt.path.as_str()).collect();
    let holders = holders(engine, &asked);
    let is_known = |doubt: &&Doubt| {
        if let Some(skill) = doubt.doc.skill.filter(|_| doubt.bundled(engine).is_some()) {
            // A skill's own script may make the file.
            let (tree, name) = (&engine.workspace.tree, paths::name(&doubt.path));
            let mut scripts = tree.files_below(skill).filter(|(_, file)| is_code(file));
            let is_source = CLAIM_RULES.authored_extensions.contains(paths::extension(name));
            return !is_source && scripts.any(|(id, _)| tree.text(id).is_ok_and(|text| text.contains(name)));
        }
        let (files, name) = (holders.get(doubt.path.as_str()).map_or(&[][..], Vec::as_slice), paths::name(&doubt.path));
        if words::has_file_extension(name) || name.starts_with('.') || name.contains(['-', '_']) {
            return is_asked(doubt) && !files.is_empty();
        }
        // Plain words are everywhere, so for a folder the code must spell the path itself.
        let needle = if doubt.is_bare() { format!("\"{}/", doubt.path) } else { doubt.path.clone() };
        files
            .iter()
            .take(MOST_FILES_READ)
            .any(|&id| engine.workspace.tree.with_text(id, |text| text.contains(&needle)) == Ok(true))
    };
    doubts.par_iter().map(is_known).collect()
}

/// The files of the code that hold the last two parts of each path.
fn holders<'p>(engine: &Engine, paths: &[&'p str]) -> FxHashMap<&'p str, Vec<FileId>> {
    let (workspace, tree) = (engine.workspace, &engine.workspace.tree);
    let holds = |mentions: &Mentions, path: &str| path.rsplit('/').take(2).all(|part| mentions.in_code(Word::of(part)));
    if paths.is_empty() || claims::wanted(&workspace.settings).mentions {
        let found = mentions::find(workspace, paths.iter().map(|path| paths::name(path)));
        let files = |path: &str| {
            let named = found.get(paths::name(path)).code.iter().copied();
            named.filter(|&id| is_code(&tree[id]) && holds(&workspace.facts(id).mentions, path)).collect()
        };
        return paths.iter().map(|&path| (path, files(path))).collect();
    }
    // No selected check needs the index, and a search for these few names costs less than making it.
    let Ok(search) = AhoCorasick::new(paths.iter().map(|path| paths::name(path).trim_start_matches('.'))) else {
        return FxHashMap::default();
    };
    let in_file = |(id, file): (FileId, &File)| {
        let named = tree.with_text(id, |text| {
            let mentions = search.is_match(text).then(|| Mentions::of(&file.path, text));
            paths
                .iter()
                .filter(|path| mentions.as_ref().is_some_and(|it| holds(it, path)))
                .map(|&path| (path, id))
                .collect::<Vec<_>>()
        });
        named.unwrap_or_default()
    };
    let files: Vec<_> = tree.iter().filter(|(_, file)| is_code(file)).collect();
    let mut holders: FxHashMap<&str, Vec<FileId>> = FxHashMap::default();
    for (path, id) in files.into_par_iter().flat_map_iter(in_file).collect::<Vec<_>>() {
        holders.entry(path).or_default().push(id);
    }
    holders
}
