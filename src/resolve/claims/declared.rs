//! All that the repository declares today, by name.

use std::{ops::Deref, sync::OnceLock};

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::spellings;
use crate::{
    extract::declarations::{
        Declaration, Declarations, Kind,
        schema::{self, Schema},
        variables,
    },
    extract::page::CLAIM_RULES,
    finding::Evidence,
    inventory::Inventory,
    role::{self, Zone},
    text,
    tree::FileId,
};

/// Inheritance is followed through this many types, which also ends a cycle.
const MOST_BASES: usize = 16;

/// A declaration, with its file.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub file: FileId,
    /// The project ships or runs it: it is no test, example or fixture.
    pub is_own: bool,
    pub declaration: &'a Declaration,
}

impl Deref for Item<'_> {
    type Target = Declaration;

    fn deref(&self) -> &Declaration {
        self.declaration
    }
}

pub struct Declared<'a> {
    inventory: &'a Inventory,
    /// By their letters, so that a name is found in any style.
    by_name: FxHashMap<CompactString, Vec<Item<'a>>>,
    variables: OnceLock<Vec<String>>,
    /// The project's types, by the last word of their names.
    endings: OnceLock<FxHashMap<String, Vec<Item<'a>>>>,
    /// The project's types and functions, by the stem of each word of their names.
    words: OnceLock<FxHashMap<String, Vec<Item<'a>>>>,
    schema: OnceLock<Schema<'a>>,
    keys: OnceLock<FxHashSet<CompactString>>,
}

impl<'a> Declared<'a> {
    pub fn new(inventory: &'a Inventory) -> Self {
        let mut by_name: FxHashMap<CompactString, Vec<Item>> = FxHashMap::default();
        for (file, entry) in inventory.tree.iter().filter(|(_, it)| !role::is_archived(&it.path)) {
            let is_own = matches!(entry.zone, Zone::Own | Zone::Template);
            let all = inventory.facts(file).declarations.all.iter();
            for declaration in all.filter(|it| {
                !matches!(it.kind, Kind::Import | Kind::Route | Kind::Mount | Kind::Router) && !it.is_dropped
            }) {
                by_name.entry(text::letters(&declaration.name)).or_default().push(Item { file, is_own, declaration });
            }
        }
        Self {
            inventory,
            by_name,
            variables: OnceLock::new(),
            endings: OnceLock::new(),
            words: OnceLock::new(),
            keys: OnceLock::new(),
            schema: OnceLock::new(),
        }
    }

    pub fn of_file(&self, file: FileId) -> &'a Declarations {
        &self.inventory.facts(file).declarations
    }

    /// Every file by its path, as the joins across files take them.
    pub fn all_files(&self) -> Vec<(&'a str, &'a Declarations)> {
        self.inventory.tree.iter().map(|(id, file)| (file.path.as_str(), self.of_file(id))).collect()
    }

    /// The project's own tables, once its migrations are applied.
    pub fn schema(&self) -> &Schema<'a> {
        let files = || self.own_files().map(|(id, it)| (self.inventory.path(id), it)).collect::<Vec<_>>();
        self.schema.get_or_init(|| schema::applied(&files()))
    }

    /// Each file of the project's own, with what it declares.
    pub fn own_files(&self) -> impl Iterator<Item = (FileId, &'a Declarations)> {
        let own = self.inventory.tree.iter().filter(|(_, file)| file.zone == Zone::Own);
        own.map(|(file, _)| (file, self.of_file(file))).filter(|(_, it)| !it.all.is_empty() || !it.open.is_empty())
    }

    /// The same by path, as the joins across files take them.
    pub fn by_path(&self) -> Vec<(&'a str, &'a Declarations)> {
        self.own_files().map(|(file, declared)| (self.inventory.path(file), declared)).collect()
    }

    /// Those whose name has the same letters, in any style.
    pub fn like(&self, name: &str) -> &[Item<'a>] {
        self.by_name.get(&text::letters(name)).map_or(&[], Vec::as_slice)
    }

    pub fn named<'s>(&'s self, name: &'s str) -> impl Iterator<Item = Item<'a>> + Clone + 's {
        self.like(name).iter().copied().filter(move |it| it.name == name)
    }

    /// The project's own types of this name.
    pub fn types<'s>(&'s self, name: &'s str) -> impl Iterator<Item = Item<'a>> + Clone + 's {
        self.named(name).filter(|it| it.kind == Kind::Type && it.is_own)
    }

    /// A type's name and those of its bases, and whether every member of theirs is known.
    pub fn lineage<'s>(&'s self, name: &'s str) -> (Vec<&'s str>, bool) {
        let (mut names, mut is_closed) = (vec![name], true);
        for index in 0..MOST_BASES {
            let Some(&name) = names.get(index) else { return (names, is_closed) };
            let mut types = self.types(name).peekable();
            is_closed &= types.peek().is_some();
            for item in types {
                is_closed &= !item.is_open && !self.of_file(item.file).is_open(Kind::Function);
                let bases = item.declaration.bases.iter().filter_map(|base| base.rsplit(['.', ':', '\\']).next());
                // In `class Loader(library.Loader)` the base is another type of the same name.
                is_closed &= bases.clone().all(|base| base != name);
                let new: Vec<&str> =
                    bases.filter(|base| !names.contains(base) && !CLAIM_RULES.plain_bases.contains(*base)).collect();
                names.extend(new);
            }
        }
        (names, false)
    }

    /// The member of a type, or of a base that the project defines, in any style.
    pub fn member(&self, owner: &str, name: &str) -> Option<Item<'a>> {
        let (owners, _) = self.lineage(owner);
        let is_of = |item: &Item| item.owner.rsplit(['.', ':']).next().is_some_and(|it| owners.contains(&it));
        self.like(name).iter().copied().find(is_of)
    }

    fn own(&self) -> impl Iterator<Item = &'a Declaration> {
        self.by_name.values().flatten().filter(|it| it.is_own).map(|it| it.declaration)
    }

    /// The environment variables that the project reads, sorted. `${}` stands for any text.
    pub fn variables(&self) -> &[String] {
        self.variables.get_or_init(|| {
            let read = variables::joined(&self.by_path()).into_iter().map(|it| it.name);
            read.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
        })
    }

    /// Whether a nested key's whole path has these letters.
    pub fn has_key(&self, name: &str) -> bool {
        let nested = || self.own().filter(|it| it.kind == Kind::Key && !it.owner.is_empty());
        self.keys
            .get_or_init(|| nested().map(|it| text::letters(&it.full_name())).collect())
            .contains(&text::letters(name))
    }

    fn with_word(&self, word: &str) -> &[Item<'a>] {
        let words = self.words.get_or_init(|| {
            let mut words: FxHashMap<String, Vec<Item>> = FxHashMap::default();
            let all = self.by_name.values().flatten();
            for item in all.filter(|it| it.is_own && matches!(it.kind, Kind::Type | Kind::Function)) {
                text::name_words(&item.name)
                    .for_each(|word| words.entry(spellings::stem(&word)).or_default().push(*item));
            }
            words
        });
        words.get(&spellings::stem(word)).map_or(&[], Vec::as_slice)
    }

    /// Whether the name of one of the project's types or functions has this word, which is in lower case.
    pub fn has_word(&self, word: &str) -> bool {
        !self.with_word(word).is_empty()
    }

    /// The type or function whose name has the telling words of this one, with at most one more or less.
    pub fn akin(&self, name: &str) -> Option<Item<'a>> {
        const MOST_COMPARED: usize = 200;
        let own = spellings::telling_words(name);
        let distance = |item: &Item| {
            let other = spellings::telling_words(&item.name);
            let shared = own.iter().filter(|it| other.contains(it)).count();
            let differing = (own.len() + other.len()).saturating_sub(2 * shared);
            // One word is enough only if it is all that both names say.
            (shared > 1 && differing <= 1 || shared == 1 && differing == 0 && own[0].len() > 5).then_some(differing)
        };
        let candidates = own.iter().map(|word| self.with_word(word)).filter(|it| it.len() <= MOST_COMPARED).flatten();
        let near = candidates.filter_map(|item| Some((distance(item)?, *item)));
        near.min_by_key(|(distance, item)| (*distance, item.file, item.line)).map(|(_, item)| item)
    }

    /// The project's types that end in this name's last word, as `SyncJob` does in `Job`.
    pub fn family(&self, name: &str) -> impl Iterator<Item = Item<'a>> {
        let endings = self.endings.get_or_init(|| {
            let mut endings: FxHashMap<String, Vec<Item>> = FxHashMap::default();
            for item in self.by_name.values().flatten().filter(|it| it.is_own && it.kind == Kind::Type) {
                endings.entry(text::name_words(&item.name).last().unwrap_or_default()).or_default().push(*item);
            }
            endings
        });
        text::name_words(name).last().and_then(|word| endings.get(&word)).into_iter().flatten().copied()
    }

    pub fn has_family(&self, name: &str) -> bool {
        self.family(name).nth(1).is_some()
    }

    /// Evidence that points at a declaration.
    pub fn evidence(&self, item: Item, text: impl Into<String>) -> Evidence {
        Evidence::new(text).at(self.inventory.path(item.file), Some(item.line))
    }
}
