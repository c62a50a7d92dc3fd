//! The members of one set at one time, by each name that a page may give them.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind, is_computed},
        page::CLAIM_RULES,
    },
    paths,
    role::{self, Zone},
    text::letters,
};

/// A shorter start or end is shared by chance.
const SHORTEST_AFFIX: usize = 3;

#[derive(Default)]
pub struct Member {
    pub name: CompactString,
    /// The letters of its name, less a file's extension.
    pub stem: CompactString,
    value: CompactString,
    pub is_folder: bool,
    /// A list is whole without it, as without an index file, a private helper, a short flag or `Unknown`.
    pub is_incidental: bool,
}

#[derive(Default)]
pub struct Members {
    pub all: Vec<Member>,
    /// It may have more.
    pub is_open: bool,
    by_key: FxHashMap<CompactString, usize>,
}

impl Members {
    pub(super) fn declared<'d>(found: impl Iterator<Item = (&'d Declarations, &'d Declaration)>) -> Self {
        let (mut latest, mut is_open) = (std::collections::BTreeMap::new(), false);
        for (index, (declared, it)) in found.enumerate() {
            let parent = it.parent.map(|parent| &declared.all[parent as usize]);
            is_open |= declared.is_open(it.kind) || parent.is_some_and(|parent| parent.is_open);
            latest.insert(&it.name, (index, it));
        }
        let mut kept: Vec<_> =
            latest.into_values().filter(|(_, it)| !it.is_dropped && !is_computed(&it.name)).collect();
        kept.sort_by_key(|(index, _)| *index);
        let member = |(_, it): (usize, &Declaration)| {
            let (stem, is_case) = (letters(&it.name), matches!(it.kind, Kind::Member | Kind::Constant));
            let value = it.value.as_deref().filter(|value| is_case && value.starts_with(char::is_alphabetic));
            let is_incidental = stem.is_empty()
                || it.name.starts_with(['_', '.', '#', '$'])
                || it.kind == Kind::Option && stem.len() == 1
                || it.kind == Kind::Member && ["_COUNT", "_MAX", "_LAST"].iter().any(|end| it.name.ends_with(end))
                || CLAIM_RULES.incidental_members.contains(stem.as_str());
            Member {
                name: it.name.clone(),
                stem,
                value: letters(value.unwrap_or_default()),
                is_folder: false,
                is_incidental,
            }
        };
        Self { is_open, ..Self::new(kept.into_iter().map(member).collect()) }
    }

    pub(super) fn spelt(names: &[String]) -> Self {
        let member = |name: &String| {
            let stem = letters(name);
            let is_incidental = name.starts_with('_') || CLAIM_RULES.incidental_members.contains(stem.as_str());
            Member { name: name.into(), stem, is_incidental, ..Member::default() }
        };
        Self::new(names.iter().map(member).collect())
    }

    /// From each name, and whether it is a folder's.
    pub(super) fn of_folder(mut children: Vec<(&str, bool)>) -> Self {
        children.sort_unstable();
        children.dedup();
        let member = |(name, is_folder): (&str, bool)| {
            let stem = letters(if is_folder { name } else { paths::stem(name) });
            let zone = if is_folder { role::zone_of_folder(name) } else { role::zone_of(name) };
            let is_incidental = stem.is_empty()
                || name.starts_with(['.', '_'])
                || zone <= Zone::TestData
                || zone == Zone::Test
                || !is_folder && (CLAIM_RULES.incidental_files.contains(stem.as_str()) || name.ends_with(".d.ts"));
            Member { name: name.into(), stem, is_folder, is_incidental, ..Member::default() }
        };
        Self::new(children.into_iter().map(member).collect())
    }

    fn new(all: Vec<Member>) -> Self {
        let stems: Vec<&str> = all.iter().filter(|it| !it.is_incidental).map(|it| it.stem.as_str()).collect();
        let (prefix, suffix) = affixes(&stems);
        // A page calls `RoleAdmin` and `RoleGuest` "admin" and "guest".
        let short = |it: &Member| it.stem.strip_prefix(prefix)?.strip_suffix(suffix).map(CompactString::from);
        let spellings: [&dyn Fn(&Member) -> CompactString; 4] =
            [&|it| letters(&it.name), &|it| it.stem.clone(), &|it| it.value.clone(), &|it| {
                short(it).unwrap_or_default()
            }];
        let mut by_key = FxHashMap::default();
        for spelling in spellings {
            for (index, key) in all.iter().map(spelling).enumerate().filter(|(_, key)| !key.is_empty()) {
                by_key.entry(key).or_insert(index);
            }
        }
        Self { all, is_open: false, by_key }
    }

    /// The index of the member that goes by these letters.
    pub fn find(&self, key: &str) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    pub fn keys(&self) -> impl Iterator<Item = &CompactString> {
        self.by_key.keys()
    }

    /// Whether it has a member of another time, in any style.
    pub fn has(&self, member: &Member) -> bool {
        self.find(&letters(&member.name)).is_some()
    }
}

/// What three or more names all start with, and all end with.
pub fn affixes<'s>(names: &[&'s str]) -> (&'s str, &'s str) {
    let [first, _, _, ..] = *names else { return ("", "") };
    let cuts = || first.char_indices().map(|(at, _)| at).skip(1);
    let prefixes = cuts().map(|at| &first[..at]).take_while(|it| names.iter().all(|name| name.starts_with(it)));
    let suffix = cuts().map(|at| &first[at..]).find(|it| names.iter().all(|name| name.ends_with(it)));
    let long = |affix: Option<&'s str>| affix.filter(|it| it.len() >= SHORTEST_AFFIX).unwrap_or_default();
    (long(prefixes.last()), long(suffix))
}
