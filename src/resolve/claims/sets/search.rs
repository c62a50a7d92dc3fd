//! Finds the sets of today's tree.

use std::collections::BTreeMap;

use compact_str::CompactString;
use rayon::prelude::*;

use super::{Listing, Members, Set, holder, spelt};
use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind},
        series, usage,
    },
    paths,
    resolve::claims::Engine,
    role::{self, Zone},
    scrub,
    text::letters,
    tree::FileId,
};

/// No page lists a larger set.
const MOST_MEMBERS: usize = 400;
/// A larger file holds data.
const MOST_BYTES: usize = 400_000;

type Grouped<'a> = BTreeMap<(Kind, CompactString), Vec<&'a Declaration>>;

fn grouped(declared: &Declarations) -> Grouped<'_> {
    let mut groups = Grouped::new();
    for it in &declared.all {
        holder(declared, it).into_iter().for_each(|holder| groups.entry((it.kind, holder)).or_default().push(it));
    }
    groups
}

/// The series of a file of the project's own code or settings, less any of credentials.
pub fn series_in<'a>(engine: &Engine<'a>, file: FileId) -> Vec<Set<'a>> {
    let (tree, path) = (&engine.inventory.tree, engine.inventory.path(file));
    let is_aside = path.split('/').any(|it| it.starts_with('.') || it.ends_with("Tests") || it == "tests");
    let is_read = tree[file].zone == Zone::Own
        && !is_aside
        && (usage::is_source(path) || matches!(paths::extension(path), "json" | "toml" | "yml" | "yaml"));
    let read = |text: &str| (text.len() <= MOST_BYTES).then(|| spelt::series(engine, path, text));
    let all = is_read.then(|| tree.with_text(file, read).ok()?).flatten().unwrap_or_default();
    let is_secret = |it: &series::Series| scrub::holds_secret(format!("{}\"{}\"", it.label, it.names[0]).as_bytes());
    all.iter().filter(|it| !is_secret(it)).map(|it| Set::Series(path, it.clone())).collect()
}

/// Every set that has two names whose letters are listed, with its members today. Series are looked for only in the
/// files that are `searched`.
pub fn all<'a>(
    engine: &'a Engine<'a>,
    searched: &[FileId],
    is_listed: impl Fn(&CompactString) -> bool + Sync,
) -> Vec<(Set<'a>, Members)> {
    let is_wanted = |members: &Members| {
        (2..=MOST_MEMBERS).contains(&members.all.len()) && members.keys().filter(|it| is_listed(it)).nth(1).is_some()
    };
    // Most groups are of these kinds, which pages call by their whole names.
    let may_be_wanted = |kind: Kind, all: &[&Declaration]| match kind {
        Kind::Function | Kind::Field | Kind::Key => {
            all.iter().filter(|it| is_listed(&letters(&it.name))).nth(1).is_some()
        }
        _ => all.len() > 1,
    };
    let files: Vec<(FileId, &Declarations)> = engine.declared().own_files().collect();
    let in_one_file = files.par_iter().flat_map_iter(|&(file, declared)| {
        let groups = grouped(declared).into_iter().filter(|((kind, _), all)| may_be_wanted(*kind, all));
        groups.map(move |((kind, holder), all)| {
            (
                Set::Declared { place: engine.inventory.path(file), kind, holder: Some(holder) },
                Members::declared(all.into_iter().map(|it| (declared, it))),
            )
        })
    });
    let spelt = searched.par_iter().flat_map_iter(|&file| series_in(engine, file)).filter_map(|set| {
        let Set::Series(_, series) = &set else { return None };
        let members = Members::spelt(&series.names);
        Some((set, members))
    });
    let mut sets: Vec<(Set, Members)> = in_one_file.filter(|(_, members)| is_wanted(members)).collect();
    sets.extend(across_files(engine, &files).chain(folders(engine)).filter(|(_, members)| is_wanted(members)));
    sets.par_extend(spelt.filter(|(_, members)| is_wanted(members)));
    sets
}

/// A server's tools, a schema's tables and a program's commands often have a file each. Those below one folder are a set.
fn across_files<'a>(
    engine: &'a Engine<'a>,
    files: &[(FileId, &'a Declarations)],
) -> impl Iterator<Item = (Set<'a>, Members)> + use<'a> {
    type Found<'a> = Vec<(FileId, &'a Declarations, &'a Declaration)>;
    let mut groups: BTreeMap<(Kind, CompactString, &str), Found> = BTreeMap::new();
    for &(file, declared) in files {
        for it in declared.all.iter().filter(|it| matches!(it.kind, Kind::Tool | Kind::Table | Kind::Command)) {
            for folder in paths::ancestors(engine.inventory.path(file)) {
                let key = (it.kind, holder(declared, it).unwrap_or_default(), folder);
                groups.entry(key).or_default().push((file, declared, it));
            }
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    groups.into_iter().filter_map(move |((kind, holder, place), found)| {
        let mut files: Vec<FileId> = found.iter().map(|it| it.0).collect();
        files.dedup();
        let is_new = files.len() > 1 && seen.insert((kind, holder.clone(), files));
        let members = is_new.then(|| Members::declared(found.iter().map(|it| (it.1, it.2))))?;
        Some((Set::Declared { place, kind, holder: Some(holder) }, members))
    })
}

fn folders<'a>(engine: &'a Engine<'a>) -> impl Iterator<Item = (Set<'a>, Members)> {
    let tree = &engine.inventory.tree;
    let has_git = tree.files().iter().any(|file| file.tracked);
    let mut children: BTreeMap<&str, Vec<(&str, bool)>> = BTreeMap::new();
    // A file that git does not track yet may be anybody's scratch.
    for (_, file) in tree.files_below("").filter(|(_, file)| file.tracked || !has_git) {
        for (depth, path) in paths::lineage(&file.path).take_while(|path| !path.is_empty()).enumerate() {
            let siblings = children.entry(paths::parent(path)).or_default();
            siblings.push((paths::name(path), depth > 0));
            if siblings.len() > 1 {
                break;
            }
        }
    }
    let own = children.into_iter().filter(|(folder, _)| role::zone_of_folder(folder) > Zone::TestData);
    own.map(|(folder, children)| (Set::Folder(folder, Listing::default()), Members::of_folder(children)))
}
