//! What the place, name and text of unreached code say about users that resolution cannot see.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Links, Node, PossibleUse, Program, Source, UseSigns,
    graph::Graph,
    named::is_distinctive,
    places::{self, PLACES},
};
use crate::{
    extract::{
        code::{
            Definition, Flags, Kind, Language,
            scan::{self, Part},
        },
        mentions::{Word, identifiers},
    },
    paths,
    resolve::mentions::Found,
    role::Zone,
    text::Lines,
    tree::FileId,
};

/// After a folder's name and a slash, these start the computed part of a path.
const COMPUTED: [&str; 7] = ["${", "{", "%s", "*.", "' +", "\" +", "$("];
/// A comment speaks of the definitions this many lines below it.
const NOTE_REACH: u32 = 2;

pub struct Hints<'a> {
    pub language: Language,
    pub program: &'a Program<'a>,
    pub graph: &'a Graph,
    pub links: &'a Links,
    /// Who holds the name of each unreached definition, and of each unreached file's folder.
    pub found: &'a Found,
    /// The dead nodes that other dead code uses, which explains a mention of their names.
    pub dead_users: &'a FxHashMap<Node, Node>,
}

impl Hints<'_> {
    pub fn gather(&self, judged: &[&Source]) -> Vec<(Node, PossibleUse)> {
        let mut found = self.unloaded_files(judged);
        let is_reached = |node: &Node| self.graph.is_reached(*node);
        let last =
            self.links.readers.iter().filter(|(read, readers)| is_reached(read) && !readers.iter().any(is_reached));
        found.extend(last.flat_map(|it| &it.1).map(|&node| (node, UseSigns::LAST_READER.into())));
        let sources = || self.program.sources.iter();
        let notebooks: FxHashSet<&str> =
            sources().filter(|it| it.path.ends_with(".ipynb")).map(|it| paths::parent(it.path)).collect();
        let mentions = self.unexplained_mentions(judged);
        for source in judged {
            let mut unused = source.definitions().filter(|(node, _)| !self.graph.is_reached(*node)).peekable();
            let is_loaded = self.graph.is_reached(source.node);
            if is_loaded && unused.peek().is_none() {
                continue;
            }
            let (place, text) = (self.place(source, &notebooks), self.read(source));
            if !is_loaded {
                let note = if text.is_dormant { UseSigns::KEPT_NOTE } else { UseSigns::empty() };
                found.push((source.node, (place | note).into()));
                continue;
            }
            for (node, it) in unused.filter(|(_, it)| it.kind != Kind::Field) {
                let mut signs = if it.flags.has(Flags::EXPORTED) { place } else { UseSigns::empty() };
                let (is_private, class) = (it.name.starts_with('_'), it.parent);
                let is_registered = class.is_some_and(|class| source.facts.definitions[class as usize].is_registered());
                let is_parked = is_private
                    && self.language != Language::Python
                    && !self.language.is_grammar()
                    && it.kind != Kind::Method;
                signs.set(UseSigns::UNDERSCORE, is_parked);
                signs.set(UseSigns::REGISTERED_CLASS, is_registered && !is_private && !self.language.is_grammar());
                signs.set(UseSigns::KEPT_NOTE, text.says_kept(it) || paths::stem(source.path).contains("compat"));
                signs.set(UseSigns::NAME_IN_STRING, is_distinctive(&it.name) && text.quotes(it));
                let named_in = mentions.get(it.name.as_str()).copied().filter(|_| !self.dead_users.contains_key(&node));
                // There, every word has been followed.
                let named_in = named_in.filter(|_| !self.language.is_grammar());
                signs.set(UseSigns::NAME_IN_CODE, named_in.is_some());
                found.push((node, PossibleUse { signs, named_in }));
            }
        }
        found
    }

    fn place(&self, source: &Source, notebooks: &FxHashSet<&str>) -> UseSigns {
        let (folder, mut signs) = (paths::parent(source.path), UseSigns::empty());
        let is_in_skill = self.program.inventory.tree.skill_of(source.path).is_some_and(|it| !it.is_empty());
        signs.set(UseSigns::BESIDE_NOTEBOOKS, !folder.is_empty() && notebooks.contains(folder));
        signs.set(UseSigns::IN_SKILL, is_in_skill && !self.links.scripts.contains(&source.file));
        signs.set(UseSigns::IN_DEMO, places::is_showcase(source.path));
        signs
    }

    fn unloaded_files(&self, judged: &[&Source]) -> Vec<(Node, PossibleUse)> {
        let mut folders: FxHashMap<&str, Vec<&Source>> = FxHashMap::default();
        judged.iter().for_each(|source| folders.entry(paths::parent(source.path)).or_default().push(source));
        let is_unloaded = |source: &&&Source| !self.graph.is_reached(source.node);
        folders.retain(|_, files| files.iter().any(|it| is_unloaded(&it)));
        let computed = self.computed_folders(folders.keys().map(|it| paths::name(it)).collect());
        let mut found = Vec::new();
        for (folder, files) in folders {
            let is_idle =
                !self.language.names_all_files() && files.len() > 1 && files.iter().all(|it| is_unloaded(&it));
            let computer = computed.get(paths::name(folder)).copied();
            for source in files.iter().filter(is_unloaded) {
                let (mut signs, mention) = (UseSigns::empty(), self.unexplained_mention_of(source));
                signs.set(
                    UseSigns::UNDERSCORE,
                    self.language == Language::Js && paths::name(source.path).starts_with('_'),
                );
                signs.set(UseSigns::FOLDER_NOT_IMPORTED, is_idle);
                signs.set(UseSigns::COMPUTED_PATH, computer.is_some());
                signs.set(UseSigns::NAME_IN_CODE, mention.is_some());
                found.push((source.node, PossibleUse { signs, named_in: computer.or(mention) }));
            }
        }
        found
    }

    /// A live file that holds the name of this one, and neither imports nor defines it: a generator's template, say.
    fn unexplained_mention_of(&self, unloaded: &Source) -> Option<FileId> {
        let name = Some(paths::stem(unloaded.path)).filter(|it| is_distinctive(it) && !it.starts_with('_'))?;
        let holders = self.found.get(name).code.iter().filter_map(|&file| self.program.source(file));
        let mut live = holders.filter(|it| it.is_own() && self.graph.is_reached(it.node));
        let binds = |source: &Source| {
            source.facts.definitions.iter().any(|it| it.name == name)
                || source
                    .facts
                    .imports
                    .iter()
                    .any(|it| it.name == name || it.alias == name || it.module.ends_with(name))
        };
        live.find(|it| !binds(it)).map(|it| it.file)
    }

    /// The folders below which a file computes the path of a source file, as in `src/virtual/${name}.ts`.
    fn computed_folders<'n>(&self, mut names: FxHashSet<&'n str>) -> FxHashMap<&'n str, FileId> {
        let tree = &self.program.inventory.tree;
        names.retain(|name| !["", "src"].contains(name));
        let holders = names.iter().flat_map(|name| &self.found.get(name).code).copied();
        let mut holders: Vec<FileId> = holders.filter(|&file| tree[file].zone == Zone::Own).collect();
        holders.sort_unstable();
        holders.dedup();
        let mut computed = FxHashMap::default();
        for file in holders {
            let read = |text: &str| {
                for slash in memchr::memchr_iter(b'/', text.as_bytes()) {
                    let (before, after) = (&text[..slash], &text[slash + 1..]);
                    if !COMPUTED.iter().any(|mark| after.starts_with(mark)) {
                        continue;
                    }
                    let rest = after[..after.floor_char_boundary(80)].lines().next().unwrap_or_default();
                    let is_source = rest.split(['`', '"', '\'', ' ']).any(|it| Language::of(it) == Some(self.language));
                    let name = before.rsplit(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next();
                    if let Some(&name) = name.and_then(|name| names.get(name)).filter(|_| is_source) {
                        computed.entry(name).or_insert(file);
                    }
                }
            };
            tree.with_text(file, read).ok();
        }
        computed
    }

    /// For the name of an unused definition, a file that holds it in a way that resolution does not explain.
    fn unexplained_mentions<'s>(&self, judged: &[&Source<'s>]) -> FxHashMap<&'s str, FileId> {
        let is_unused = |(node, it): &(Node, &Definition)| !self.graph.is_reached(*node) && is_distinctive(&it.name);
        let unused = judged.iter().flat_map(|source| source.definitions()).filter(is_unused);
        let mut definers: FxHashMap<&str, Vec<FileId>> = unused.map(|(_, it)| (it.name.as_str(), Vec::new())).collect();
        for source in &self.program.sources {
            for definition in &source.facts.definitions {
                definers.get_mut(definition.name.as_str()).into_iter().for_each(|files| files.push(source.file));
            }
        }
        let broken: FxHashSet<(FileId, u32)> =
            self.links.checked.broken_imports.iter().map(|it| (it.file, it.line)).collect();
        let mention = |(name, definers): (&'s str, Vec<FileId>)| {
            let holders = self.found.get(name);
            let is_unexplained = |file: &FileId| {
                let source = self.program.source(*file).filter(|it| self.graph.is_reached(it.node));
                source.filter(|it| it.file != definers[0] && it.zone != Zone::Vendored).is_some_and(|source| {
                    let mut imports = source.facts.imports.iter().filter(|it| it.name == name || it.alias == name);
                    imports.all(|it| broken.contains(&(source.file, it.line)))
                })
            };
            // A namesake explains any mention.
            let in_code = holders.code.iter().copied().filter(|_| definers.len() == 1).find(is_unexplained);
            let in_notebook =
                || holders.prose.iter().copied().find(|&it| self.program.inventory.path(it).ends_with(".ipynb"));
            Some((name, in_code.or_else(in_notebook)?))
        };
        definers.into_iter().filter_map(mention).collect()
    }

    fn read(&self, source: &Source) -> Text {
        let mut found = Text::default();
        let read = |text: &str| {
            let lines = Lines::new(text);
            scan::split(self.language, text, |part, start, piece| match part {
                Part::Code => {}
                Part::String => {
                    // The braces of a formatted string hold code, which is resolved.
                    let outside = piece.split('{').map(|it| it.rsplit('}').next().unwrap_or(it));
                    let line = lines.line_of(start);
                    for word in outside.flat_map(identifiers) {
                        found.quoted.entry(Word::of(word)).or_insert((line, line)).1 = line;
                    }
                }
                Part::Comment | Part::Docstring => {
                    let lowered = piece.to_lowercase();
                    found.is_dormant |= PLACES.dormant_notes.iter().any(|note| lowered.contains(note));
                    if PLACES.kept_notes.iter().any(|note| lowered.contains(note)) {
                        found.kept.extend([start, start + piece.len() - 1].map(|at| lines.line_of(at)));
                    }
                }
            });
        };
        self.program.inventory.tree.with_text(source.file, read).ok();
        found
    }
}

/// What a file's strings and comments say about its definitions.
#[derive(Default)]
struct Text {
    /// The first and the last line at which a string holds each word. It may be code to be evaluated.
    quoted: FxHashMap<Word, (u32, u32)>,
    /// The first and last lines of the comments that say that something is kept on purpose.
    kept: Vec<u32>,
    /// A comment says that the code is switched off on purpose.
    is_dormant: bool,
}

impl Text {
    fn quotes(&self, it: &Definition) -> bool {
        self.quoted.get(&Word::of(&it.name)).is_some_and(|&(first, last)| first < it.line || last > it.end_line)
    }

    fn says_kept(&self, it: &Definition) -> bool {
        let next = self.kept.partition_point(|&line| line + NOTE_REACH < it.line);
        self.kept.get(next).is_some_and(|&line| line <= it.end_line.min(it.line + 1))
    }
}
