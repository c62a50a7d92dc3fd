//! Finds a written path in the tree, under each way to read it.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::{
    extract::page::{CLAIM_RULES, words},
    paths::{self, Suffixes},
    role::{self, Format, Zone},
    text,
    tree::{Entry, File, Tree},
};

/// Every file, link and folder of the tree, by the ways in which a page may name it.
pub struct Places<'a> {
    tree: &'a Tree,
    all: Suffixes<&'a str>,
    modules: OnceLock<Suffixes<Module<'a>>>,
    by_stem: OnceLock<FxHashMap<String, Vec<&'a str>>>,
    by_lower_case: OnceLock<FxHashMap<String, Vec<&'a str>>>,
    by_folder: OnceLock<FxHashMap<String, Vec<&'a str>>>,
}

/// A file, which goes by its path without the extension.
struct Module<'a>(&'a str);

impl AsRef<str> for Module<'_> {
    fn as_ref(&self) -> &str {
        without_extension(self.0)
    }
}

/// Among more files of one name than this, none is looked for.
const MOST_NAMESAKES: usize = 50;

/// TypeScript is imported, and often cited, by the name of what it compiles to.
const COMPILED_FROM: [(&str, &str); 4] = [("js", "ts"), ("js", "tsx"), ("jsx", "tsx"), ("mjs", "mts")];

fn every_path(tree: &Tree) -> impl Iterator<Item = &str> {
    tree.files_below("").map(|(_, file)| file.path.as_str()).chain(tree.folders()).chain(tree.links())
}

impl<'a> Places<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let all = Suffixes::new(every_path(tree));
        Self {
            tree,
            all,
            modules: OnceLock::new(),
            by_stem: OnceLock::new(),
            by_lower_case: OnceLock::new(),
            by_folder: OnceLock::new(),
        }
    }

    fn grouped(&self, key: fn(&str) -> &str) -> FxHashMap<String, Vec<&'a str>> {
        let mut groups: FxHashMap<String, Vec<&str>> = FxHashMap::default();
        every_path(self.tree).for_each(|path| groups.entry(key(path).to_lowercase()).or_default().push(path));
        groups.values_mut().for_each(|paths| paths.sort_unstable());
        groups
    }

    /// All that has this stem, in any case and with any extension.
    pub fn with_stem(&self, stem: &str) -> &[&'a str] {
        self.by_stem.get_or_init(|| self.grouped(paths::stem)).get(&stem.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// All whose path ends in these components.
    pub fn ending(&self, suffix: &str) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        // An archived copy bears out no page that leaves out the archive.
        let length = suffix.len();
        self.all.ending(suffix).iter().copied().filter(move |it| it.len() == length || !role::is_archived(it))
    }

    /// The files whose path, less its extension, ends in these components.
    fn ending_bare(&self, suffix: &str) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        let files = || Suffixes::new(self.tree.files_below("").map(|(_, file)| Module(&file.path)));
        self.modules.get_or_init(files).ending(suffix).iter().map(|it| it.0).filter(|it| !role::is_archived(it))
    }

    /// The files that a path names as a module: without their extension, or with that of their compiled form.
    pub fn modules(&self, suffix: &str) -> impl Iterator<Item = &'a str> {
        let compiled = Some(paths::extension(suffix)).filter(|it| COMPILED_FROM.iter().any(|(from, _)| from == it));
        let sources = compiled.into_iter().flat_map(move |extension| {
            let is_source = move |path: &&str| COMPILED_FROM.contains(&(extension, paths::extension(path)));
            self.ending_bare(without_extension(suffix)).filter(is_source)
        });
        self.ending_bare(suffix).filter(move |_| !words::has_file_extension(suffix)).chain(sources)
    }

    /// The one path that differs from this in letter case alone.
    pub fn in_other_case(&self, path: &str) -> Option<&'a str> {
        let all = self.by_lower_case.get_or_init(|| self.grouped(|path| path));
        only(all.get(&path.to_lowercase())?.iter().copied())
    }

    /// The only file or folder of this name, where the name is telling enough to mean that one.
    pub fn namesake(&self, path: &str) -> Option<&'a str> {
        let ending =
            |end: &str| only(self.ending(end).take(MOST_NAMESAKES).filter(|it| role::zone_of(it) > Zone::TestData));
        let with_folder = path.rmatch_indices('/').nth(1).map(|(at, _)| &path[at + 1..]);
        let found = ending(paths::name(path)).or_else(|| ending(with_folder?))?;
        let same_kind = words::has_file_extension(path) != self.tree.is_folder(found);
        // A folder of tests is often named after the code that it tests.
        let is_counterpart = self.tree.is_folder(found) && role::zone_of(found) != role::zone_of(path);
        (same_kind && !is_counterpart && !is_generic(path)).then_some(found)
    }

    /// The only file in the same folder that has this stem and another extension.
    pub fn converted(&self, path: &str) -> Option<&'a str> {
        let same = |it: &&str| {
            without_extension(it) == without_extension(path) && *it != path && !paths::extension(it).is_empty()
        };
        only(self.ending_bare(without_extension(path)).filter(same)).filter(|_| !paths::extension(path).is_empty())
    }

    /// The only file in the same folder whose name has these words, with other marks between them or with one more.
    pub fn resembling(&self, path: &str) -> Option<&'a str> {
        let words = |path: &str| text::name_words(paths::stem(path)).collect::<Vec<_>>();
        let (own, letters) = (words(path), text::letters(paths::name(path)));
        let is_alike = |it: &&str| {
            let has_one_more =
                |other: Vec<String>| other.len() == own.len() + 1 && (other.starts_with(&own) || other.ends_with(&own));
            text::letters(paths::name(it)) == letters
                || own.len() > 1 && has_one_more(words(it)) && role::zone_of(it) == role::zone_of(path)
        };
        let beside =
            self.by_folder.get_or_init(|| self.grouped(paths::parent)).get(&paths::parent(path).to_lowercase())?;
        only(beside.iter().copied().filter(|it| paths::extension(it) == paths::extension(path)).filter(is_alike))
    }

    /// The tree's own spelling of a folder's path.
    pub fn folder(&self, path: &str) -> Option<&'a str> {
        self.all.ending(path).iter().copied().find(|it| *it == path && self.tree.is_folder(it))
    }

    /// The topmost folder above a missing path that is missing too, else the path.
    pub fn first_missing<'p>(&self, path: &'p str) -> &'p str {
        paths::ancestors(path).take_while(|folder| self.tree.lookup(folder) == Entry::Missing).last().unwrap_or(path)
    }

    /// Whether builds, tools or ignore rules account for a path that is not in the tree.
    pub fn may_be_generated(&self, path: &str) -> bool {
        let ignored = |is_folder| self.tree.ignores.rule_for(path, is_folder).is_some();
        // A pattern for a built program may match a folder of source that is tracked all the same.
        let is_beside = |file: &File| file.tracked && paths::extension(&file.path) == paths::extension(path);
        if crate::extract::usage::is_source(path)
            && ignored(false)
            && !CLAIM_RULES.built_folders.contains(paths::name(paths::parent(path)))
            && self.tree.ignores.own_rule(path, false).is_none()
            && self.tree.files_below(paths::parent(path)).any(|(_, file)| is_beside(file))
        {
            return false;
        }
        matches!(self.tree.lookup(path), Entry::Ignored | Entry::Opaque)
            || ignored(false)
            || !words::has_file_extension(path)
                && (ignored(true) || self.tree.ignores.rule_for(&format!("{path}/x"), false).is_some())
    }
}

/// Code, settings and build scripts, which name the files that they make or look for.
pub fn is_program_text(file: &File) -> bool {
    matches!(file.format, Format::Code | Format::Text)
        && file.zone > Zone::Test
        && !file.outside
        && !file.path.ends_with("ignore")
}

pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

pub fn without_extension(path: &str) -> &str {
    &path[..path.len() - paths::name(path).len() + paths::stem(path).len()]
}

/// Whether any project might have a file of this name.
pub fn is_generic(path: &str) -> bool {
    let name = paths::name(path).trim_start_matches('.').to_lowercase();
    [name.as_str(), name.split('.').next().unwrap_or_default()].iter().any(|it| CLAIM_RULES.generic_names.contains(*it))
}

/// Whether a name stands for any name, as in `path/to/your_tool.py` or `<name>`.
pub fn is_placeholder(written: &str) -> bool {
    let rules = &*CLAIM_RULES;
    // `.env.example` is a real file.
    let written = rules
        .template_marks
        .iter()
        .find_map(|it| written.strip_suffix(it.as_str())?.strip_suffix('.'))
        .unwrap_or(written);
    let stem = paths::name(written.trim_end_matches('/')).split('.').next().unwrap_or_default();
    let is_stand_in = |word: &str| {
        let prefixed = ["My", "Your", "Some", "New", "my", "your"]
            .iter()
            .any(|it| word.strip_prefix(it).is_some_and(|rest| rest.starts_with(char::is_uppercase)));
        prefixed
            || word.contains("Xxx")
            || word.contains("XX")
            || word.contains("xxx")
            || word == "N"
            || word.len() > 6
                && word.ends_with("Case")
                && CLAIM_RULES.style_names.iter().any(|it| word.to_lowercase().contains(it))
            || rules.placeholder_words.contains(&word.to_lowercase())
    };
    written.contains(['<', '>', '{', '}', '*', '$', '?', '…', '|'])
        || written.contains("path/to")
        || written.contains("path_to")
        || written.split(['/', '.']).any(|part| part.ends_with("-name") || part.ends_with("_name"))
        || written.contains("...")
        || written.contains("[-")
        || written.contains('[')
        || ["new-", "new_"].iter().any(|it| paths::name(written).starts_with(it))
        || rules.placeholder_parts.contains(&stem.to_lowercase())
        || written.split(|c: char| !c.is_alphanumeric()).any(is_stand_in)
}
