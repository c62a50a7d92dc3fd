//! What a module gives under a name, through any chain of re-exports.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    detail,
    modules::{Modules, Place},
};
use crate::{
    extract::{code::Target, mentions::Word},
    paths,
    resolve::code::{Node, Program, Source},
    tree::FileId,
};

/// With this many `export *`, a module is searched through an index.
const MANY_STARS: usize = 8;

/// A module, and the name that is asked of it; `None` for all its names.
pub type Request = (FileId, Option<Word>);

#[derive(Default)]
pub struct Given {
    pub nodes: Vec<Node>,
    /// The name is there, or may be.
    pub exists: bool,
}

struct Table {
    /// Where each of the file's imports leads.
    places: Vec<Place>,
    names: FxHashMap<Word, Vec<Option<Target>>>,
    /// The imports that are `export *`.
    stars: Vec<u32>,
    /// Its top-level definitions by name; `None` where several share one.
    defined: FxHashMap<Word, Option<Node>>,
}

/// The index of a module with many `export *`.
#[derive(Default)]
struct Barrel {
    /// Of the files that list all their names, those that have each.
    by_name: FxHashMap<Word, Vec<FileId>>,
    /// The imports that lead to any other.
    other_stars: Vec<u32>,
}

pub struct Exports<'a> {
    program: &'a Program<'a>,
    tables: FxHashMap<FileId, Table>,
    barrels: FxHashMap<FileId, Barrel>,
}

impl<'a> Exports<'a> {
    pub fn new(program: &'a Program<'a>, modules: &Modules) -> Self {
        let table = |source: &Source| {
            let mut places: Vec<Place> = Vec::with_capacity(source.facts.imports.len());
            for statement in source.facts.imports.chunk_by(|a, b| a.module == b.module) {
                places.extend(std::iter::repeat_n(modules.resolve(source.path, &statement[0].module), statement.len()));
            }
            let mut names: FxHashMap<Word, Vec<Option<Target>>> = FxHashMap::default();
            for &(name, target) in detail(source).iter().flat_map(|it| &it.exports) {
                names.entry(name).or_default().push(target);
            }
            let stars =
                source.facts.imports.iter().zip(0..).filter(|(it, _)| it.name == "*").map(|(_, index)| index).collect();
            let mut defined = FxHashMap::default();
            for (node, it) in source.definitions().filter(|(_, it)| it.parent.is_none()) {
                defined.entry(Word::of(&it.name)).and_modify(|sole| *sole = None).or_insert(Some(node));
            }
            (source.file, Table { places, names, stars, defined })
        };
        let tables = program.sources.par_iter().map(table).collect();
        let exports = Self { program, tables, barrels: FxHashMap::default() };
        let large = exports.tables.iter().filter(|(_, it)| it.stars.len() >= MANY_STARS);
        let barrels = large.map(|(&file, it)| (file, exports.barrel(it))).collect();
        Self { barrels, ..exports }
    }

    fn barrel(&self, table: &Table) -> Barrel {
        let lists_all = |file: &FileId| {
            let is_plain = |source: &Source| {
                let is_closed = detail(source).is_some_and(|it| it.is_module && !it.is_open && !it.is_commonjs);
                is_closed && source.facts.is_written() && !is_data_loader(source)
            };
            self.program.source(*file).is_some_and(is_plain) && self.tables[file].stars.is_empty()
        };
        let mut barrel = Barrel::default();
        for &star in &table.stars {
            match &table.places[star as usize] {
                Place::Files(files) if files.iter().all(lists_all) => {
                    for file in files {
                        self.tables[file]
                            .names
                            .keys()
                            .for_each(|&it| barrel.by_name.entry(it).or_default().push(*file));
                    }
                }
                _ => barrel.other_stars.push(star),
            }
        }
        barrel
    }

    /// The one top-level definition that has this name.
    pub fn defined(&self, source: &Source, name: Word) -> Option<Node> {
        *self.tables[&source.file].defined.get(&name)?
    }

    pub fn places(&self, file: FileId) -> &[Place] {
        &self.tables[&file].places
    }

    /// What an import gives, or one member of what it gives.
    pub fn of_import(&self, source: &Source, import: u32, member: Option<Word>) -> Given {
        self.follow(self.requests(source, import, member).collect())
    }

    fn requests(&self, source: &Source, import: u32, member: Option<Word>) -> impl Iterator<Item = Request> {
        let name = &source.facts.imports[import as usize].name;
        let name = if name.is_empty() || name == "*" { member } else { Some(Word::of(name)) };
        let files = if let Place::Files(files) = &self.places(source.file)[import as usize] { &files[..] } else { &[] };
        files.iter().map(move |&file| (file, name))
    }

    pub fn follow(&self, mut pending: Vec<Request>) -> Given {
        let (mut given, mut seen) = (Given::default(), FxHashSet::default());
        while let Some((file, name)) = pending.pop() {
            let Some((source, detail)) = self.program.source(file).and_then(|it| Some((it, detail(it)?))) else {
                given.exists = true;
                continue;
            };
            // A CommonJS module's default export is all of it.
            let (table, name) = (
                &self.tables[&file],
                name.filter(|&it| !((detail.is_open || detail.is_commonjs) && it == Word::of("default"))),
            );
            let own = name.and_then(|name| table.names.get(&name));
            let is_plain = matches!(own.map(Vec::as_slice), Some([Some(Target::Definition(_))]));
            if !is_plain && !seen.insert((file, name)) {
                continue;
            }
            let is_loader = name == Some(Word::of("data")) && is_data_loader(source);
            given.exists |= is_loader
                || name.is_none()
                || own.is_some()
                || detail.is_open
                || !detail.is_module
                || !source.facts.is_written();
            let all = detail.exports.iter().filter(|_| name.is_none()).map(|(_, target)| target);
            for target in own.into_iter().flatten().chain(all).flatten() {
                match *target {
                    Target::Definition(index) => given.nodes.push(source.definition(index)),
                    Target::Import(import) => pending.extend(self.requests(source, import, None)),
                    _ => {}
                }
            }
            let mut stars = if own.is_none() { &table.stars[..] } else { &[] };
            if let Some((name, barrel)) = name.filter(|_| own.is_none()).zip(self.barrels.get(&file)) {
                pending.extend(barrel.by_name.get(&name).into_iter().flatten().map(|&it| (it, Some(name))));
                stars = &barrel.other_stars[..];
            }
            for &star in stars {
                given.exists |= !matches!(table.places[star as usize], Place::Files(_));
                pending.extend(self.requests(source, star, name));
            }
        }
        given
    }
}

/// VitePress adds the export `data` to a loader when it builds the site.
fn is_data_loader(source: &Source) -> bool {
    paths::stem(source.path).ends_with(".data")
}
