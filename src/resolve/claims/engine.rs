//! The workspace as the gatherers see it, with the indexes that they share, each made when first asked for.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    declared::Declared,
    links::{
        self,
        anchors::{self, Anchors},
        sites,
    },
    places::Places,
};
use crate::{
    extract::{
        declarations::Kind,
        mentions::Word,
        page::{self, CLAIM_RULES},
    },
    history::History,
    inventory::Inventory,
    paths,
    role::{Format, Role, Zone},
    session::Session,
    statement::Topic,
    text,
    tree::FileId,
};

pub struct Engine<'a> {
    pub session: &'a Session,
    pub inventory: &'a Inventory,
    pub history: History<'a>,
    pub places: Places<'a>,
    pub sites: FxHashSet<&'a str>,
    project_names: Vec<&'a str>,
    dependencies: OnceLock<FxHashSet<compact_str::CompactString>>,
    package_folders: FxHashSet<&'a str>,
    package_names: FxHashSet<&'a str>,
    installed_skills: OnceLock<FxHashSet<&'a str>>,
    skill_names: OnceLock<FxHashSet<&'a str>>,
    notes: OnceLock<FxHashMap<String, Vec<&'a str>>>,
    labels: OnceLock<FxHashSet<String>>,
    old_anchors: Mutex<FxHashMap<u64, Option<Arc<Anchors>>>>,
    fragments: OnceLock<FxHashSet<String>>,
    anchors: Vec<OnceLock<Option<Anchors>>>,
    aliases: OnceLock<FxHashSet<String>>,
    signposted: OnceLock<FxHashSet<String>>,
    builds_variables: OnceLock<bool>,
    declared: OnceLock<Declared<'a>>,
}

impl<'a> Engine<'a> {
    pub fn new(session: &'a Session, inventory: &'a Inventory) -> Self {
        let tree = &inventory.tree;
        let packages =
            inventory.project.manifests.iter().filter(|it| it.folder.is_empty()).filter_map(|it| it.name.as_deref());
        let on_top = || tree.files_below("").filter(|(_, file)| !file.path.contains('/'));
        let declared = on_top().flat_map(|(id, _)| inventory.facts(id).declarations.of_kind(Kind::Dependency));
        let own = declared.filter(|it| it.owner == "self").map(|it| it.name.as_str());
        let readme = on_top().find(|(_, file)| paths::stem(&file.path).eq_ignore_ascii_case("readme"));
        let title = readme.and_then(|(id, _)| inventory.page(id)?.headings.first()).filter(|it| it.level == 1);
        let folder = session.root.file_name().and_then(|it| it.to_str());
        let project_names =
            packages.chain(own).map(paths::name).chain(folder).chain(title.and_then(|it| name_in(&it.text)));
        Self {
            project_names: project_names.filter(|name| !name.is_empty()).collect(),
            session,
            inventory,
            history: History::new(session, tree).with_facts(&inventory.extracted.facts),
            places: Places::new(tree),
            sites: sites::configured(tree),
            anchors: tree.files().iter().map(|_| OnceLock::new()).collect(),
            aliases: OnceLock::new(),
            signposted: OnceLock::new(),
            dependencies: OnceLock::new(),
            package_folders: inventory.project.manifests.iter().map(|it| it.folder.as_str()).collect(),
            package_names: inventory.project.manifests.iter().filter_map(|it| it.name.as_deref()).collect(),
            installed_skills: OnceLock::new(),
            skill_names: OnceLock::new(),
            notes: OnceLock::new(),
            labels: OnceLock::new(),
            old_anchors: Mutex::default(),
            fragments: OnceLock::new(),
            builds_variables: OnceLock::new(),
            declared: OnceLock::new(),
        }
    }

    pub fn declared(&self) -> &Declared<'a> {
        self.declared.get_or_init(|| Declared::new(self.inventory))
    }

    /// Whether the code builds the names of environment variables from its settings' fields.
    pub fn builds_variables(&self) -> bool {
        *self.builds_variables.get_or_init(|| CLAIM_RULES.prefixing_words.iter().any(|it| self.has_word_in_code(it)))
    }

    pub fn has_word_in_code(&self, word: &str) -> bool {
        let word = Word::of(word);
        self.inventory.extracted.facts.iter().any(|facts| facts.mentions.in_code(word))
    }

    /// Whether a manifest depends on a package that goes by this name, with or without its scope.
    pub fn is_dependency(&self, name: &str) -> bool {
        let all = || {
            let declared =
                self.inventory.extracted.facts.iter().flat_map(|it| it.declarations.of_kind(Kind::Dependency));
            let listed =
                self.inventory.project.manifests.iter().flat_map(|it| &it.dependencies).map(|it| it.name.as_str());
            let names = declared.filter(|it| it.owner != "self").map(|it| it.name.as_str()).chain(listed);
            // A module's host and owner, and a Maven group, are no names of it.
            let parts = |name: &'a str| name.rsplit(['/', ':']).take(if name.contains([':', '.']) { 1 } else { 2 });
            names.flat_map(parts).map(text::letters).collect()
        };
        self.dependencies.get_or_init(all).contains(&text::letters(paths::name(name))) && !self.is_project_name(name)
    }

    /// Whether a file is part of what the project ships or runs.
    pub fn is_own_code(&self, file: FileId) -> bool {
        let file = &self.inventory.tree[file];
        let in_tests =
            || file.path.split('/').next().is_some_and(|top| top.starts_with("test-") || top.ends_with("_tests"));
        matches!(file.zone, Zone::Own | Zone::Template) && file.format != Format::Page && !in_tests()
    }

    pub fn wants(&self, topics: &[Topic]) -> bool {
        super::wants(&self.session.settings, topics)
    }

    pub fn anchors(&self, file: FileId) -> Option<&Anchors> {
        self.anchors[file.index()].get_or_init(|| self.inventory.page(file).map(Anchors::of)).as_ref()
    }

    /// Those of an old version of a page, which each broken link to it asks after.
    pub fn old_anchors(&self, path: &str, text: &str) -> Option<Arc<Anchors>> {
        let read = || page::parse(path, text).ok().map(|page| Arc::new(Anchors::of(&page)));
        crate::lock::memoized(&self.old_anchors, &text::hash(text), read)
    }

    /// The names, in lower case, by which pages are reached other than their file's.
    pub fn aliases(&self) -> &FxHashSet<String> {
        self.aliases.get_or_init(|| {
            let pages = self.inventory.tree.iter().filter_map(|(id, file)| Some((file, self.inventory.page(id)?)));
            let names = pages.flat_map(|(file, page)| {
                let unnumbered = paths::stem(&file.path).trim_start_matches(|c: char| c.is_ascii_digit());
                let unnumbered = unnumbered.strip_prefix(['-', '_', '.']);
                page.aliases.iter().map(|alias| paths::name(alias)).chain(unnumbered)
            });
            names.map(str::to_lowercase).collect()
        })
    }

    pub fn signposted(&self) -> &FxHashSet<String> {
        self.signposted.get_or_init(|| super::doc::signposted(self.inventory))
    }

    pub fn is_package(&self, folder: &str) -> bool {
        self.package_folders.contains(folder)
    }

    pub fn is_package_name(&self, name: &str) -> bool {
        self.package_names.contains(name)
    }

    pub fn is_in_a_vault(&self, page: &str) -> bool {
        self.places.with_stem(".obsidian").iter().any(|it| paths::below(page, paths::parent(it)).is_some())
    }

    /// The folders of the skills that were copied in from other repositories.
    pub fn installed_skills(&self) -> &FxHashSet<&'a str> {
        self.installed_skills.get_or_init(|| {
            let skills = self.inventory.agents.all.iter().flat_map(|agent| &agent.skills);
            let copies = skills.filter(|skill| skill.installed || skill.has_own_licence);
            copies.map(|skill| paths::parent(self.inventory.path(skill.file))).collect()
        })
    }

    /// What the skills and commands are called, by their files or their frontmatter.
    pub fn skill_names(&self) -> &FxHashSet<&'a str> {
        self.skill_names.get_or_init(|| {
            let skills = self.inventory.tree.iter().filter(|(_, file)| file.role == Role::Skill);
            let names = skills.flat_map(|(id, file)| {
                let own = paths::stem(file.path.strip_suffix("/SKILL.md").unwrap_or(&file.path));
                let aliases = self.inventory.page(id).into_iter().flat_map(|page| &page.aliases);
                aliases.map(|alias| alias.as_str()).chain([own])
            });
            names.collect()
        })
    }

    /// The names of the pages that start as this one does, as a misspelling nearly always will.
    pub fn notes_like(&self, name: &str) -> impl Iterator<Item = &'a str> {
        const MOST_COMPARED: usize = 50;
        let start = |name: &str| name.chars().take(3).flat_map(char::to_lowercase).collect::<String>();
        let notes = self.notes.get_or_init(|| {
            let mut notes: FxHashMap<String, Vec<&str>> = FxHashMap::default();
            let pages = self.inventory.tree.files().iter().filter(|file| file.format == Format::Page);
            pages.map(|file| paths::stem(&file.path)).for_each(|name| notes.entry(start(name)).or_default().push(name));
            notes
        });
        notes.get(&start(name)).into_iter().flatten().copied().take(MOST_COMPARED)
    }

    /// The ids that pages give by hand, which in MyST hold across a whole site. In lower case.
    pub fn labels(&self) -> &FxHashSet<String> {
        self.labels.get_or_init(|| {
            let pages = self.inventory.extracted.facts.iter().flat_map(|it| &it.page);
            pages.flat_map(|page| &page.ids).map(|id| id.as_str().to_lowercase()).collect()
        })
    }

    /// What any page's links end in after `#`.
    pub fn fragments(&self) -> &FxHashSet<String> {
        self.fragments.get_or_init(|| {
            let links =
                self.inventory.extracted.facts.iter().flat_map(|facts| &facts.page).flat_map(|page| &page.links);
            links.filter_map(|link| Some(anchors::loose(&links::decode(link.target.split_once('#')?.1)))).collect()
        })
    }

    /// A repository, its package and its folder often differ by a word.
    pub fn may_be_cloned_as(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.project_names.iter().map(|it| it.to_lowercase()).any(|it| it.contains(&name) || name.contains(&it))
    }

    pub fn is_part_of_its_name(&self, word: &str) -> bool {
        self.project_names.iter().any(|name| text::name_words(name).any(|it| it == word))
    }

    pub fn ends_its_name(&self, words: &str) -> bool {
        let words: Vec<String> = text::name_words(words).collect();
        self.project_names.iter().any(|name| text::name_words(name).collect::<Vec<_>>().ends_with(&words))
    }

    /// Whether the project goes by this name, as the top of a diagram or the folder that `git clone` makes.
    pub fn is_project_name(&self, name: &str) -> bool {
        self.project_names.iter().any(|it| text::letters(it) == text::letters(name))
    }
}

/// The name in a title such as "Acme Tools: a box of them".
fn name_in(title: &str) -> Option<&str> {
    let name = title.split([':', '—', '–', '|', '(']).next()?.split(" - ").next()?;
    let name = name.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    (name.len() > 3 && name.split(' ').count() <= 3).then_some(name)
}
