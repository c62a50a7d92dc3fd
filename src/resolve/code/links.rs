//! What a language's resolver is given, and what it gives back.
//!
//! The graph has a node for each source file, which stands for the code that runs when it is loaded, and one for each
//! definition. These links are made for every language, so a resolver need not:
//!
//! - references to `Target::Definition`, `Target::Member` and `Target::Any`;
//! - from a definition to its parent and its file, and back to those that are fields or `Flags::IMPLICIT`;
//! - tests, examples, vendored, generated and broken files as roots;
//! - names of definitions and files in config, templates, scripts and other languages.
//!
//! A resolver adds the rest: what each import loads, `Target::Import`, `Target::Imported` and `Target::Free`, entry
//! points and the public interface.

use rustc_hash::FxHashSet;

use super::{FileKind, ImportSigns, Item, UseSigns, earlier::Earlier, missing::Spellings};
use crate::{
    extract::{
        code::{CodeFacts, Definition, Fault, Name},
        mentions::Word,
    },
    finding::Evidence,
    history::History,
    inventory::Inventory,
    role::Zone,
    tree::FileId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(pub(super) u32);

impl Node {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The parsed files of one language.
pub struct Program<'a> {
    pub inventory: &'a Inventory,
    pub history: &'a History<'a>,
    pub(super) earlier: Earlier,
    pub(super) spellings: Spellings,
    /// By path.
    pub sources: Vec<Source<'a>>,
}

impl<'a> Program<'a> {
    pub fn source(&self, file: FileId) -> Option<&Source<'a>> {
        self.sources.binary_search_by_key(&file, |source| source.file).ok().map(|index| &self.sources[index])
    }

    pub fn item(&self, node: Node) -> Item {
        let source = self.source_of(node);
        Item { file: source.file, definition: (node.0 - source.node.0).checked_sub(1) }
    }

    pub fn definition(&self, node: Node) -> Option<&'a Definition> {
        let source = self.source_of(node);
        source.facts.definitions.get(node.index().checked_sub(source.node.index() + 1)?)
    }

    /// The names that the project's own code takes from any object.
    pub fn members_used(&self) -> FxHashSet<Word> {
        let references = self.sources.iter().filter(|it| it.is_own()).flat_map(|it| &it.facts.references);
        references.filter_map(|it| it.to.member()).collect()
    }

    /// Whether the version of a file before this one had a name, at its top level if `owner` is empty.
    pub fn had(&self, path: &str, owner: &str, name: Word) -> bool {
        self.earlier.had(self.history, path, owner, name)
    }

    /// The file of a node.
    pub fn source_of(&self, node: Node) -> &Source<'a> {
        &self.sources[self.sources.partition_point(|source| source.node <= node) - 1]
    }
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub file: FileId,
    pub path: &'a str,
    pub zone: Zone,
    /// What it is, if it is not source that the project keeps by hand.
    pub kind: Option<FileKind>,
    pub facts: &'a CodeFacts,
    /// The file's own node. Those of its definitions follow it.
    pub node: Node,
}

impl<'a> Source<'a> {
    /// Written by the project, and not a test or an example.
    pub fn is_own(&self) -> bool {
        self.zone == Zone::Own && self.facts.is_written()
    }

    pub fn definition(&self, index: u32) -> Node {
        Node(self.node.0 + 1 + index)
    }

    /// The node of a reference's `from` or an import's `within`.
    pub fn scope(&self, definition: Option<u32>) -> Node {
        definition.map_or(self.node, |index| self.definition(index))
    }

    pub fn definitions(&self) -> impl Iterator<Item = (Node, &'a Definition)> + use<'a> {
        (self.node.0 + 1..).map(Node).zip(&self.facts.definitions)
    }
}

/// Why a node is live although nothing in the tree may use it. Ordered from the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    /// A declared entry point, or a library's public interface. A fault that it reaches stops the program.
    Entry,
    /// Probably run or loaded by something: a one-off script, a tool's config, a file found by convention.
    Assumed,
    Test,
}

#[derive(Default)]
pub struct Links {
    /// Where the first is live, so is the second.
    pub edges: Vec<(Node, Node)>,
    /// The same, where the use is only likely. What they alone reach is live, but no fault in it stops the program.
    pub guesses: Vec<(Node, Node)>,
    /// A root's members are not roots by that alone: list a public class's public methods too.
    pub roots: Vec<(Node, Root)>,
    /// A method, and its type where `Definition::parent` cannot give it. Without either, its name alone keeps it live.
    pub owners: Vec<(Node, Node)>,
    pub narrowed: Vec<Narrowed>,
    /// A private name that the compiler wants read, with the definitions that read it.
    pub readers: Vec<(Node, Vec<Node>)>,
    /// Signs that something out of sight uses a node.
    pub signs: Vec<(Node, UseSigns)>,
    /// A file, and one that an import statement of it loads.
    pub imports: Vec<(FileId, FileId)>,
    /// A file or a definition, and an import that loads or names it: its file and its index.
    pub bindings: Vec<(Node, (FileId, u32))>,
    /// A library's public names that its declared exports leave out. Each is live if a test or a document names it.
    pub offered: Vec<Node>,
    /// Helpers in test files, which no test runner finds by itself.
    pub helpers: Vec<Node>,
    /// Files whose users cannot be known. All in them is live, and counted as unverifiable.
    pub unjudged: Vec<FileId>,
    /// Files that are run by themselves.
    pub scripts: Vec<FileId>,
    /// The folders of packages whose manifests `Project` does not read.
    pub packages: Vec<String>,
    /// Configs that say where modules are, and do not parse.
    pub unread_configs: Vec<FileId>,
    pub checked: Checked,
}

/// What came of holding names, imports, entry points and dependencies against the tree.
#[derive(Default)]
pub struct Checked {
    /// Faults that take more than one file to see.
    pub faults: Vec<LinkedFault>,
    pub broken_imports: Vec<BrokenImport>,
    pub broken_entries: Vec<BrokenEntry>,
    /// The imports of modules that only a build may supply: the file, the line and the module as written.
    pub unfollowed_imports: Vec<(FileId, u32, Name)>,
    /// Imports that were found right.
    pub sound_imports: usize,
    /// Each declared dependency that could be judged.
    pub dependencies: Vec<DependencyUse>,
}

impl Checked {
    pub(super) fn extend(&mut self, other: Self) {
        self.faults.extend(other.faults);
        self.broken_entries.extend(other.broken_entries);
        self.broken_imports.extend(other.broken_imports);
        self.unfollowed_imports.extend(other.unfollowed_imports);
        self.sound_imports += other.sound_imports;
        self.dependencies.extend(other.dependencies);
    }
}

impl Links {
    /// Joins the results of parallel work.
    pub fn merge(mut self, other: Self) -> Self {
        self.edges.extend(other.edges);
        self.guesses.extend(other.guesses);
        self.roots.extend(other.roots);
        self.imports.extend(other.imports);
        self.bindings.extend(other.bindings);
        self.owners.extend(other.owners);
        self.narrowed.extend(other.narrowed);
        self.readers.extend(other.readers);
        self.signs.extend(other.signs);
        self.offered.extend(other.offered);
        self.helpers.extend(other.helpers);
        self.unjudged.extend(other.unjudged);
        self.scripts.extend(other.scripts);
        self.packages.extend(other.packages);
        self.unread_configs.extend(other.unread_configs);
        self.checked.extend(other.checked);
        self
    }
}

/// A `Target::Member` that means only these methods. Each is reached if its class is.
pub struct Narrowed {
    pub from: Node,
    pub name: Word,
    pub methods: Vec<Node>,
}

pub struct LinkedFault {
    pub file: FileId,
    pub fault: Fault,
    /// The file of the fault's evidence.
    pub witness: FileId,
}

pub struct BrokenImport {
    pub file: FileId,
    pub line: u32,
    /// The module or the name that is missing, as written.
    pub subject: Name,
    pub missing: Missing,
    pub signs: ImportSigns,
}

/// A command that a manifest declares, and whose code is not there.
pub struct BrokenEntry {
    pub manifest: FileId,
    /// As the manifest spells it.
    pub target: String,
    pub proof: Evidence,
}

pub enum Missing {
    /// A local module, with the path at which it was expected.
    Module(String),
    /// A name that this local file does not have.
    Name(FileId),
    /// A package that this manifest does not declare.
    Package(FileId),
}

pub struct DependencyUse {
    pub manifest: FileId,
    pub name: String,
    pub line: u32,
    /// Source imports it, or its own manifest runs it. If not, it is still looked for in scripts and config.
    pub used: bool,
}
