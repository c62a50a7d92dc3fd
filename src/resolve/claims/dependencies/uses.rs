//! Whether the project still uses a package that no manifest names.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    former::packages,
    known::{self, Key},
    mentions::{Mention, is_a_module},
};
use crate::{
    extract::{
        declarations::Kind,
        page::CLAIM_RULES,
        usage::{self, Usage},
    },
    paths,
    resolve::claims::{Engine, presence::Words},
    role::{Format, Zone},
    text,
    tree::FileId,
};

/// A word that more files hold than this is surely used by one, and they are not read.
const MOST_FILES_READ: usize = 12;
/// A name may be this many words of a longer one: `react-query` in `@tanstack/react-query-devtools`.
const MOST_WORDS: usize = 3;

pub struct Uses<'a> {
    engine: &'a Engine<'a>,
    words: Words<'a>,
    /// Each run of words in the names of today's packages and imports, and of files that set a tool up.
    parts: FxHashSet<Key>,
    extensions: FxHashSet<&'a str>,
    /// The Go modules that are required or imported, and the project's own.
    modules: Vec<&'a str>,
}

fn spellings(mention: &Mention) -> Vec<String> {
    let name = paths::name(mention.subject.text).to_owned();
    let (lower, key) = (name.to_lowercase(), mention.key.to_string());
    let capitalised = heck::ToUpperCamelCase::to_upper_camel_case(name.as_str());
    let others =
        known::other_names(&mention.key).filter(|it| !known::LIBRARIES.ordinary.contains(*it)).map(String::from);
    let all = [lower.replace(' ', "-"), lower.replace([' ', '-'], "_"), name.to_uppercase(), capitalised, key, name];
    all.into_iter().chain(others).unique().collect()
}

fn parts(name: &str) -> Vec<Key> {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    (1..=MOST_WORDS).flat_map(|count| words.windows(count)).map(|run| known::key(&run.concat())).collect()
}

impl<'a> Uses<'a> {
    pub fn new<'m>(engine: &'a Engine<'a>, mentions: impl Iterator<Item = &'m Mention<'a>>) -> Self
    where
        'a: 'm,
    {
        let (mut names, mut taken) = (FxHashSet::<&str>::default(), FxHashSet::default());
        for (id, file) in engine.inventory.tree.iter().filter(|(_, file)| file.format != Format::Page) {
            let (declared, name) = (engine.declared().of_file(id), paths::name(&file.path));
            let imports = || declared.of_kind(Kind::Import).filter(|it| !it.name.starts_with('.'));
            names.extend(packages(declared).chain(imports()).map(|it| it.name.as_str()));
            // In `from google.cloud import tasks` the package's name runs on into what is taken.
            let in_python = imports().filter(|_| name.ends_with(".py"));
            taken.extend(in_python.filter_map(|it| Some((it.name.as_str(), it.value.as_deref()?))));
            // A package that was copied in, or taken over.
            names.extend(paths::parent(&file.path).split('/').filter(|_| file.zone == Zone::Vendored));
            names.extend((name.contains(".min.") || file.zone == Zone::Vendored).then_some(name));
        }
        names.extend(engine.inventory.tree.out_of_sight().map(paths::name));
        let words = Words::find(engine, mentions.flat_map(spellings));
        let taken = taken
            .into_iter()
            .map(|(module, name)| known::key(&format!("{module}{}", name.split("_v").next().unwrap_or(name))));
        let extensions = engine.inventory.tree.files().iter().map(|file| paths::extension(&file.path)).collect();
        let own = engine.inventory.project.manifests.iter().filter_map(|it| it.name.as_deref());
        let modules = names.iter().copied().chain(own).filter(|it| is_a_module(it)).collect();
        Self { engine, words, modules, parts: names.into_iter().flat_map(parts).chain(taken).collect(), extensions }
    }

    /// Whether a script or a task runs it, or settings load it. A section of its own settings may be left over.
    fn is_run_by(&self, id: FileId, word: &str, is_ordinary: bool) -> bool {
        let (tree, declared) = (&self.engine.inventory.tree, self.engine.declared().of_file(id));
        let runs = declared.all.iter().any(|it| matches!(it.kind, Kind::Task | Kind::Dependency))
            || matches!(paths::extension(&tree[id].path), "sh" | "ps1" | "nix");
        let is_a_use = |line: &str| {
            let code = line.split(" #").next().unwrap_or_default().trim();
            let is_setting = code.starts_with('[') || code.strip_prefix("profile").is_some_and(|it| it.contains('='));
            let is_whole = |at: usize| !code[at + word.len()..].starts_with('-');
            !is_setting && usage::usage("", code, word) > Usage::None && usage::whole_words(code, word).any(is_whole)
        };
        let is_a_list_of_names =
            paths::name(&tree[id].path).ends_with("ignore") || tree[id].path.starts_with(".claude/");
        (runs || !is_ordinary)
            && !is_a_list_of_names
            && tree.with_text(id, |text| text.lines().any(is_a_use)).unwrap_or(true)
    }

    /// Whether a web page loads it by its address.
    fn is_loaded(&self, word: &str) -> bool {
        let loads = |text: &str| {
            let is_a_part = |at: usize| {
                text[..at].ends_with(['/', '@']) && text[at + word.len()..].starts_with(['@', '.', '/', '-'])
            };
            usage::whole_words(text, word).any(|at| {
                is_a_part(at) && text[..at].rsplit(['"', '\'', '\n']).next().is_some_and(|it| it.contains("//"))
            })
        };
        let holders = self.words.holders(word).filter(|&id| self.engine.is_own_code(id));
        holders.take(MOST_FILES_READ * 4).any(|id| self.engine.inventory.tree.with_text(id, loads).unwrap_or(false))
    }

    /// By an import, a script or a package that builds on it.
    pub fn is_used(&self, mention: &Mention) -> bool {
        if mention.is_a_module() {
            let name = mention.subject.text.to_lowercase();
            let is_related = |other: String| other.starts_with(&name) || name.starts_with(&other);
            return self.modules.iter().map(|it| it.to_lowercase()).any(is_related);
        }
        let is_ordinary = mention.is_ordinary() || known::LIBRARIES.ordinary.contains(&mention.key);
        let tree = &self.engine.inventory.tree;
        let is_a_package = mention.is_spelt_as_a_package() || known::is_known(&mention.key);
        let least = if is_a_package { Usage::Code } else { Usage::Text };
        let is_held = |word: &String| {
            let holders = self.words.holders(word).filter(|&id| !matches!(tree[id].zone, Zone::TestData));
            // Only the parsers' imports tell an ordinary word from its package.
            let mut holders = holders.filter(|&id| {
                !is_ordinary || !usage::is_source(&tree[id].path) || paths::extension(&tree[id].path) == "sh"
            });
            let uses = |id: FileId| match usage::is_source(&tree[id].path) && paths::extension(&tree[id].path) != "sh" {
                true => tree.with_text(id, |text| usage::usage(&tree[id].path, text, word) >= least).unwrap_or(true),
                false => self.is_run_by(id, word, is_ordinary),
            };
            holders.by_ref().take(MOST_FILES_READ).any(uses) || !is_ordinary && holders.next().is_some()
        };
        let is_in_a_name = || {
            let declared = self.engine.declared();
            declared.has_word(&mention.key)
                || declared.variables().iter().any(|it| text::name_words(it).any(|word| word == mention.key))
        };
        let extension =
            CLAIM_RULES.language_extensions.get(mention.key.as_str()).map_or(mention.key.as_str(), String::as_str);
        self.parts.contains(&mention.key)
            || self.extensions.contains(extension)
            || self.engine.is_package_name(mention.subject.text)
            || self.engine.may_be_cloned_as(mention.subject.text)
            || spellings(mention).iter().any(is_held)
            || is_ordinary && self.is_loaded(&mention.key)
            || !is_a_package && (is_in_a_name() || !self.engine.places.with_stem(&mention.key).is_empty())
    }

    /// Whether another package brings it along.
    pub fn is_locked(&self, mention: &Mention) -> bool {
        let (tree, name) = (&self.engine.inventory.tree, mention.subject.text.to_lowercase().replace(' ', "-"));
        let is_a_lock = |path: &str| {
            path.ends_with(".lock") || paths::stem(path).ends_with("-lock") || paths::name(path) == "go.sum"
        };
        let mut locks = tree.iter().filter(|(_, file)| file.zone == Zone::Own && is_a_lock(&file.path));
        // Without a version after it, the name is only an optional peer.
        let is_an_entry = |text: &str| {
            let forms = [
                format!("{name}@"),
                format!("node_modules/{name}\""),
                format!("name = \"{name}\""),
                format!("/{name} v"),
            ];
            forms.iter().any(|form| {
                memchr::memmem::find_iter(text.as_bytes(), form)
                    .any(|at| form.starts_with('/') || !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '-'))
            })
        };
        locks.any(|(id, _)| tree.text(id).is_ok_and(is_an_entry))
    }

    /// Whether a file of the tree is named after it, as a tool's settings are.
    pub fn has_a_file(&self, mention: &Mention) -> bool {
        let named = |path: &str| path.split('/').any(|part| text::letters(part).starts_with(mention.key.as_str()));
        known::is_known(&mention.key)
            && self.engine.inventory.tree.files().iter().any(|file| file.format != Format::Page && named(&file.path))
    }
}
