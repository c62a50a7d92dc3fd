//! The scripts and pages that come with skills. Nearly all are harmless, so only the others' text is kept.

use std::{collections::BTreeMap, path::Path};

use rayon::{iter::Either, prelude::*};

use crate::{
    finding::NotExamined,
    inventory::Inventory,
    paths,
    role::{self, FILE_RULES, Format, Zone},
    scrub::{
        invisible,
        secrets::{self, Certainty},
    },
    tree::{Tree, Unread},
};

/// Of a repository that is itself one skill, only these folders are the skill's.
const ROOT_FOLDERS: [&str; 3] = ["scripts", "references", "assets"];
const DEPTH: usize = 6;

#[derive(Default)]
pub struct Bundles {
    /// The files that may hold a credential or hidden text.
    pub suspects: Vec<Bundled>,
    pub not_examined: Vec<NotExamined>,
}

pub struct Bundled {
    pub path: String,
    pub text: String,
    pub tracked: bool,
    /// A credential in it would be the user's own, and would reach others.
    pub is_exposed: bool,
}

/// Is given each file's path, its text, and whether git tracks it.
type Take<'a> = &'a mut dyn FnMut(&str, Result<&str, Unread>, bool);

pub(super) fn read(inventory: &Inventory) -> Bundles {
    let skills = inventory.agents.all.iter().flat_map(|agent| &agent.skills).filter(|it| it.folder.is_some());
    let mut mains = BTreeMap::new();
    skills.for_each(|skill| *mains.entry(skill.file).or_default() |= skill.is_home_made());
    let of_skill = |(main, is_home_made)| {
        let (file, mut found) = (&inventory.tree[main], Vec::new());
        let mut take = |path: &str, text: Result<&str, Unread>, tracked| match text {
            Ok(text) => {
                // A script is exposed by git alone. The pages of others' skills quote their vendors' docs, keys and all.
                let is_exposed = if role::format_of(path) == Format::Page { is_home_made } else { tracked };
                let holds_key = || secrets::find(text.as_bytes()).any(|secret| secret.certainty == Certainty::Sure);
                if invisible::may_hide(text) || is_exposed && holds_key() {
                    found.push(Either::Left(Bundled { path: path.into(), text: text.into(), tracked, is_exposed }));
                }
            }
            Err(Unread::Failed(reason)) => found.push(Either::Right(NotExamined { file: path.into(), reason })),
            Err(Unread::Binary) => {}
        };
        match file.disk.parent().filter(|_| file.outside) {
            Some(folder) => on_disk(&inventory.tree, folder, &mut take),
            None => in_tree(&inventory.tree, paths::parent(&file.path), &mut take),
        }
        found
    };
    let (mut suspects, not_examined): (Vec<Bundled>, _) = mains.into_par_iter().flat_map_iter(of_skill).collect();
    // One skill may lie in another's folder.
    suspects.sort_by(|a, b| a.path.cmp(&b.path));
    suspects.dedup_by(|a, b| a.path == b.path);
    Bundles { suspects, not_examined }
}

fn in_tree(tree: &Tree, folder: &str, take: Take) {
    let folders = if folder.is_empty() { &ROOT_FOLDERS[..] } else { &[folder] };
    for (id, file) in folders.iter().flat_map(|folder| tree.files_below(folder)) {
        if !file.role.is_agent_file()
            && paths::below(&file.path, folder).is_some_and(is_read)
            && let Err(unread) = tree.with_text(id, |text| take(&file.path, Ok(text), file.tracked))
        {
            take(&file.path, Err(unread), file.tracked);
        }
    }
}

/// The tree holds no more of a skill outside the root than its main file.
fn on_disk(tree: &Tree, folder: &Path, take: Take) {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).max_depth(Some(DEPTH));
    walk.filter_entry(|entry| {
        let is_foreign = || FILE_RULES.foreign_markers.iter().any(|marker| entry.path().join(marker).exists());
        let is_folder = entry.file_type().is_some_and(|it| it.is_dir());
        !(FILE_RULES.skipped_folders.contains(&*entry.file_name().to_string_lossy()) || is_folder && is_foreign())
    });
    for entry in walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|it| it.is_file())) {
        let (path, inside) = (tree.show(entry.path()), entry.path().strip_prefix(folder).map(paths::slashed));
        if tree.file_id(&path).is_none()
            && inside.is_ok_and(|inside| is_read(&inside))
            && let Err(unread) = tree.with_text_on_disk(entry.path(), |text| take(&path, Ok(text), false))
        {
            take(&path, Err(unread), false);
        }
    }
}

/// By its path from the skill's folder. Tests, samples and libraries have made-up keys and odd characters by design.
fn is_read(path: &str) -> bool {
    role::format_of(path) != Format::Opaque && role::zone_of(path) == Zone::Own && !path.contains(".min.")
}
