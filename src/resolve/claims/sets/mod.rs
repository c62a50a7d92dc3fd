//! The sets that a page may list or count: what a folder holds, the declarations of one kind and owner, and the series
//! that code spells out.

mod listing;
mod members;
mod search;
mod spelt;
mod timeline;

use std::sync::Arc;

use compact_str::CompactString;
use itertools::Itertools;

pub use self::{
    listing::{Depth, Listing},
    members::{Member, Members, affixes},
    search::{all, series_in},
    timeline::Timeline,
};
use super::Engine;
use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind},
        series::Series,
    },
    paths,
    role::{self, Zone},
    text::{Lines, letters},
    tree::FileId,
};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Set<'a> {
    Folder(&'a str, Listing),
    /// In a file or below a folder: those of one holder, or else all of the kind.
    Declared {
        place: &'a str,
        kind: Kind,
        holder: Option<CompactString>,
    },
    Series(&'a str, Arc<Series>),
}

/// What a set is read from, at one time.
enum Contents<'c> {
    /// By their paths below the folder.
    Files(Vec<&'c str>),
    Declared(Vec<&'c Declarations>),
    Names(&'c [String]),
}

/// What tells a declaration's set from the others of its kind, if pages list such sets.
pub fn holder(declared: &Declarations, it: &Declaration) -> Option<CompactString> {
    let parent = it.parent.map(|index| &declared.all[index as usize]);
    match it.kind {
        _ if parent.is_some_and(|parent| parent.kind == Kind::Function) && it.kind == Kind::Function => None,
        Kind::Variable | Kind::Assignment | Kind::Tool | Kind::Table => Some("".into()),
        Kind::Task | Kind::Service | Kind::Command | Kind::Option | Kind::Column => Some(it.owner.clone()),
        Kind::Member | Kind::Key | Kind::Field | Kind::Constant | Kind::Function | Kind::Type => {
            Some(parent.map_or_else(|| it.owner.clone(), |parent| parent.full_name().into()))
        }
        _ => None,
    }
}

impl<'a> Set<'a> {
    /// `None` for a folder.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Folder(..) => None,
            Self::Declared { kind, .. } => Some(*kind),
            Self::Series(..) => Some(Kind::Member),
        }
    }

    /// Its file or folder.
    pub fn place(&self) -> &'a str {
        let (Self::Folder(place, _) | Self::Declared { place, .. } | Self::Series(place, _)) = *self;
        place
    }

    pub fn is_series(&self) -> bool {
        matches!(self, Self::Series(..))
    }

    /// The line at which it starts, where that is known.
    pub fn line(&self) -> Option<u32> {
        if let Self::Series(_, series) = self { Some(series.line) } else { None }
    }

    /// Whether the declarations of a file in its place count.
    fn reads(&self, path: &str) -> bool {
        let zone = role::zone_of(path);
        path == self.place() || zone == Zone::Own || zone == Zone::Test && self.kind() == Some(Kind::Test)
    }

    fn among<'d>(&self, declared: &'d Declarations) -> impl Iterator<Item = &'d Declaration> {
        declared.all.iter().filter(move |it| match self {
            Self::Declared { kind, .. } if it.kind != *kind => false,
            Self::Declared { holder: Some(wanted), .. } => holder(declared, it).as_ref() == Some(wanted),
            Self::Declared { kind: Kind::Function | Kind::Type, .. } => {
                it.parent.is_none() && !it.name.starts_with('_')
            }
            _ => true,
        })
    }

    /// Those that declare any of it today.
    fn files(&self, engine: &Engine<'a>) -> Vec<FileId> {
        let tree = &engine.inventory.tree;
        let all = tree.file_id(self.place()).into_iter().chain(tree.files_below(self.place()).map(|it| it.0));
        all.filter(|&id| self.among(engine.declared().of_file(id)).next().is_some() && self.reads(&tree[id].path))
            .collect()
    }

    fn members_in(&self, contents: Contents) -> Members {
        match contents {
            Contents::Files(files) => {
                let children = files.iter().map(|it| it.split_once('/').map_or((*it, false), |(name, _)| (name, true)));
                Members::of_folder(children.collect())
            }
            Contents::Declared(files) => Members::declared(
                files.into_iter().flat_map(|declared| self.among(declared).map(move |it| (declared, it))),
            ),
            Contents::Names(names) => Members::spelt(names),
        }
    }

    fn size_in(&self, contents: Contents) -> usize {
        match (self, contents) {
            (Self::Folder(_, listing), Contents::Files(files)) => {
                files.into_iter().filter_map(|it| listing.entry(it)).unique().count()
            }
            // Two of these with one name are two things.
            (
                Self::Declared {
                    kind: Kind::Test | Kind::Route | Kind::Mount | Kind::Function | Kind::Command | Kind::Option,
                    ..
                },
                Contents::Declared(files),
            ) => files.into_iter().map(|it| self.among(it).count()).sum(),
            (_, Contents::Names(names)) => names.len(),
            (_, contents) => self.members_in(contents).all.len(),
        }
    }

    pub fn size(&self, engine: &Engine<'a>) -> usize {
        self.size_in(match self {
            Self::Folder(folder, _) => {
                let files = engine.inventory.tree.files_below(folder);
                Contents::Files(files.filter_map(|(_, file)| paths::below(&file.path, folder)).collect())
            }
            Self::Declared { .. } => {
                Contents::Declared(self.files(engine).into_iter().map(|it| engine.declared().of_file(it)).collect())
            }
            Self::Series(_, series) => Contents::Names(&series.names),
        })
    }

    /// Whether a member is a command or an option that its program leaves out of its own help.
    pub fn hides(&self, engine: &Engine, member: &Member) -> bool {
        let is_here =
            |path: &str| path == self.place() || paths::below(path, self.place()).is_some() || self.is_series();
        let namesakes = engine.declared().like(&member.name).iter();
        let mut namesakes = namesakes.filter(|it| matches!(it.kind, Kind::Command | Kind::Option));
        matches!(self.kind(), Some(Kind::Command | Kind::Option | Kind::Member))
            && namesakes.any(|it| {
                let lines = Lines::new(engine.inventory.tree.text(it.file).unwrap_or_default());
                let is_attribute =
                    |line: &u32| ["#[", "@", "["].iter().any(|it| lines.get(*line).trim_start().starts_with(it));
                let mut own = (1..it.line).rev().take_while(is_attribute).chain(it.line..=it.end_line);
                is_here(engine.inventory.path(it.file))
                    && own.any(|line| ["hidetrue", "hiddentrue"].iter().any(|it| letters(lines.get(line)).contains(it)))
            })
    }

    /// As a message names it, in the singular.
    pub fn describe(&self, engine: &Engine) -> String {
        let (place, is_a_file) = (self.place(), engine.inventory.tree.file_id(self.place()).is_some());
        match self {
            Self::Folder("", Listing { depth: Depth::Both, .. }) => "the root folder".into(),
            Self::Folder("", Listing { word, .. }) if !word.is_empty() => format!("`**/*{word}*`"),
            Self::Series(_, series) => format!("`{place}:{}`", series.line),
            Self::Declared { kind, holder: Some(holder), .. } => match kind {
                Kind::Tool if !is_a_file => "the set of registered tools".into(),
                Kind::Table if !is_a_file => "the schema".into(),
                Kind::Service if place.is_empty() => "the repository".into(),
                Kind::Service | Kind::Task => format!("`{place}`"),
                _ if !is_a_file && holder.is_empty() => "the set of commands".into(),
                _ if !is_a_file => format!("`{holder}`"),
                _ if holder.is_empty() => format!("`{place}`"),
                _ => format!("`{holder}` in `{place}`"),
            },
            _ if place.is_empty() => "the repository".into(),
            _ if is_a_file => format!("`{place}`"),
            _ => format!("`{place}/`"),
        }
    }
}
