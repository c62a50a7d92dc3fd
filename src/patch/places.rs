//! From a finding to the parts of files that go when it is acted on.

use std::sync::OnceLock;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::imports;
use crate::{
    extract::code::{
        CodeFacts, Detail,
        outline::{Outline, Role},
    },
    finding::{Finding, Location},
    resolve::code::{Item, Life},
    text::Lines,
    tree::FileId,
    workspace::Workspace,
};

/// A file, and the index of one of its imports.
pub type ImportId = (FileId, u32);
/// A file, and the index of a part of its outline.
pub type PartId = (FileId, usize);

/// What a finding calls dead.
#[derive(Clone, PartialEq)]
pub enum Target {
    Item(Item),
    Import(ImportId),
    Local(Vec<PartId>),
}

pub struct Source<'a> {
    pub text: &'a str,
    pub outline: Outline,
    lines: Lines<'a>,
    import_users: Vec<(u32, Vec<Option<u32>>)>,
    /// The indexes of its outline's imports.
    import_parts: Vec<usize>,
}

pub struct Places<'a> {
    pub workspace: &'a Workspace,
    sources: Vec<OnceLock<Option<Box<Source<'a>>>>>,
    imports_by_line: Vec<OnceLock<FxHashMap<u32, Vec<u32>>>>,
    unused: FxHashMap<(FileId, u32, &'a str), Item>,
    users: FxHashMap<Item, Vec<Item>>,
    members: FxHashMap<Item, Vec<Item>>,
    pub importers: FxHashMap<Item, Vec<ImportId>>,
}

pub fn grouped<K: std::hash::Hash + Eq, V>(pairs: impl Iterator<Item = (K, V)>) -> FxHashMap<K, Vec<V>> {
    let mut groups: FxHashMap<K, Vec<V>> = FxHashMap::default();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

/// Gives each violation that a patch would remove its last line, and the other places that go with it.
pub fn annotate(workspace: &Workspace, findings: &mut [Finding]) {
    if !findings.iter().any(super::removes) {
        return;
    }
    let places = Places::new(workspace);
    findings.par_iter_mut().filter(|it| super::removes(it)).for_each(|finding| places.annotate(finding));
}

impl<'a> Places<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        let (code, ties) = (&workspace.code, &workspace.code.ties);
        let unused = code.lives.iter().filter(|it| matches!(it.1, Life::Unused(_)));
        let keyed = |&(item, _): &(Item, Life)| {
            item.definition(workspace).map(|it| ((item.file, it.line, it.name.as_str()), item))
        };
        Self {
            workspace,
            sources: workspace.tree.files().iter().map(|_| OnceLock::new()).collect(),
            imports_by_line: workspace.tree.files().iter().map(|_| OnceLock::new()).collect(),
            unused: unused.filter_map(keyed).collect(),
            users: grouped(ties.uses.iter().copied()),
            members: grouped(ties.members.iter().copied()),
            importers: grouped(ties.imports.iter().copied()),
        }
    }

    pub fn facts(&self, file: FileId) -> &'a CodeFacts {
        self.workspace.facts(file).code.as_ref().expect("only source has dead code")
    }

    /// `None` for a file that is not the project's to edit, or that does not parse.
    pub fn source(&self, file: FileId) -> Option<&Source<'a>> {
        let read = || {
            let (path, text) = (self.workspace.path(file), self.workspace.tree.text(file).ok()?);
            let outline = self.workspace.code.examines(file).then(|| Outline::of(path, text))??;
            let import_users = imports::users(path, self.facts(file), &outline);
            let import_parts = outline.parts.iter().positions(|it| it.role == Role::Import).collect();
            Some(Box::new(Source { text, outline, lines: Lines::new(text), import_users, import_parts }))
        };
        self.sources[file.index()].get_or_init(read).as_deref()
    }

    pub fn target(&self, check: &str, at: &Location) -> Option<Target> {
        let file = self.workspace.tree.file_id(&at.file)?;
        let Some(line) = at.line else { return Some(Target::Item(Item { file, definition: None })) };
        if check == "code/unused-import" {
            let all = &self.facts(file).imports;
            let by_line =
                self.imports_by_line[file.index()].get_or_init(|| grouped(all.iter().map(|it| it.line).zip(0..)));
            let mut imports = by_line.get(&line)?.iter().map(|&index| (&all[index as usize], index));
            let found = imports.find(|(it, _)| it.alias == at.subject || it.name.is_empty() && it.module == at.subject);
            return found.map(|(_, index)| Target::Import((file, index)));
        }
        let item = self.unused.get(&(file, line, at.subject.as_str())).copied().map(Target::Item);
        item.or_else(|| self.find(file, Role::Definition, &at.subject, line).map(Target::Local))
    }

    fn find(&self, file: FileId, role: Role, name: &str, line: u32) -> Option<Vec<PartId>> {
        Some(self.source(file)?.outline.find(role, name, line)?.into_iter().map(|part| (file, part)).collect())
    }

    pub fn of_definition(&self, item: Item) -> Option<Vec<PartId>> {
        let definition = item.definition(self.workspace)?;
        self.find(item.file, Role::Definition, &definition.name, definition.line)
    }

    pub fn of_import(&self, (file, index): ImportId) -> Option<Vec<PartId>> {
        let facts = self.facts(file);
        let import = &facts.imports[index as usize];
        let name = if matches!(facts.detail, Detail::Go(_)) { &import.module } else { &import.alias };
        let mut parts = self.find(file, Role::Import, name, import.line)?;
        if matches!(facts.detail, Detail::Python(_)) {
            // Each import has one part, in the same order, which tells apart those of `import a.b, a.c`.
            parts[0].1 = *self.source(file)?.import_parts.get(index as usize)?;
        }
        Some(parts)
    }

    pub fn members(&self, item: Item) -> &[Item] {
        self.members.get(&item).map_or(&[], Vec::as_slice)
    }

    /// The imports of a file that only these of its definitions use.
    pub fn orphans(&self, file: FileId, is_gone: impl Fn(Item) -> bool) -> impl Iterator<Item = ImportId> {
        let is_gone = move |&definition: &Option<u32>| is_gone(Item { file, definition });
        let imports = self.source(file).into_iter().flat_map(|it| &it.import_users);
        imports.filter(move |(_, users)| users.iter().all(&is_gone)).map(move |(index, _)| (file, *index))
    }

    /// The item, each definition whose text holds it, and its file.
    pub fn enclosing(&self, item: Item) -> impl Iterator<Item = Item> + use<'a> {
        let workspace = self.workspace;
        std::iter::successors(Some(item), move |it| Some(Item { definition: it.definition(workspace)?.parent, ..*it }))
    }

    fn locate(&self, (file, part): PartId) -> Option<Location> {
        let source = self.source(file)?;
        let (part, lines) = (&source.outline.parts[part], &source.lines);
        let at = Location::line(self.workspace.path(file), lines.line_of(part.range.start), part.name.as_str());
        let end_line = Some(lines.line_of(part.range.end - 1));
        Some(Location { end_line, ..at.column(lines.column_of(part.range.start)) })
    }

    fn whole(&self, file: FileId) -> Location {
        Location { end_line: Some(self.facts(file).lines.max(1)), ..self.workspace.whole(file) }
    }

    fn annotate(&self, finding: &mut Finding) {
        let Some(target) = self.target(finding.check, &finding.locations[0]) else { return };
        let mut parts = match &target {
            Target::Item(item) => self.of_definition(*item).unwrap_or_default(),
            Target::Import(import) => self.of_import(*import).unwrap_or_default(),
            Target::Local(parts) => parts.clone(),
        };
        let own = (!parts.is_empty()).then(|| parts.remove(0));
        finding.locations[0].end_line = own.and_then(|it| self.locate(it)?.end_line);
        if own.is_some_and(|(file, part)| self.source(file).is_some_and(|it| it.outline.parts[part].effect.is_some())) {
            finding.advice("Drop the name and keep its value as a statement, as computing it may have an effect.");
        }
        if let Target::Item(item) = target {
            if item.definition.is_none() {
                finding.locations[0].end_line = self.whole(item.file).end_line;
            }
            self.add_tied(item, &mut parts, &mut finding.goes_with);
        }
        finding.goes_with.extend(parts.into_iter().filter_map(|part| self.locate(part)));
        finding.goes_with.sort();
        // What lies inside another place, such as a method in its `impl` block, goes with that.
        finding.goes_with.dedup_by(|later, earlier| {
            later.file == earlier.file && later.end_line < earlier.end_line || later == earlier
        });
    }

    fn add_tied(&self, item: Item, parts: &mut Vec<PartId>, files: &mut Vec<Location>) {
        let members = self.members(item);
        let is_inside = |it: Item| self.enclosing(it).any(|it| it == item || members.contains(&it));
        let mut named = vec![item];
        if item.definition.is_none() {
            let all = 0..self.facts(item.file).definitions.len() as u32;
            named.extend(all.map(|index| Item { definition: Some(index), ..item }));
        }
        let users = named.iter().filter_map(|it| self.users.get(it)).flatten().filter(|&&it| !is_inside(it));
        for &other in users.chain(members) {
            match other.definition {
                Some(_) => parts.extend(self.of_definition(other).into_iter().flatten()),
                None => files.push(self.whole(other.file)),
            }
        }
        let importers = named.iter().filter_map(|it| self.importers.get(it)).flatten().copied();
        let orphans = item.definition.into_iter().flat_map(|_| self.orphans(item.file, &is_inside));
        parts.extend(importers.chain(orphans).filter_map(|import| self.of_import(import)).flatten());
    }
}
