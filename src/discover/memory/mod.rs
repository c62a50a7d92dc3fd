//! The memory stores that belong to this root.

mod candidates;
mod layout;
pub mod projects;

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::layout::{date_in, entry_link, entry_name};
use self::{candidates::Candidate, layout::Form, projects::OtherProject};
use super::agents::{Agents, profile::IndexSpec};
use crate::{
    finding::NotExamined,
    paths,
    role::Role,
    session::Session,
    tree::{Entry, FileId, Source, Tree},
};

pub const INDEX_NAME: &str = "MEMORY.md";
const KNOWLEDGE_FOLDER: &str = "05-knowledge";
const MAX_DEPTH: usize = 12;

#[derive(Default)]
pub struct Stores {
    pub all: Vec<Store>,
    /// Under `--all-projects`, the stores of the other projects.
    pub others: Vec<OtherProject>,
    /// Without it, those that this project may have left behind when its folder was renamed or moved.
    pub orphaned_by_move: Vec<OtherProject>,
    pub not_examined: Vec<NotExamined>,
    standings: FxHashMap<FileId, Standing>,
    audited: FxHashMap<PathBuf, Audited>,
}

pub struct Store {
    pub folder: PathBuf,
    /// The folder as reports spell it.
    pub path: String,
    /// The name of the agent that keeps it, where that is known.
    pub agent: Option<String>,
    /// Set where the agent finds entries through an index.
    pub limits: Option<&'static IndexSpec>,
    pub index: Option<FileId>,
    /// A file for each memory, with its path from the folder.
    pub entries: Vec<(FileId, String)>,
    /// Pages that hold many memories: a MEMORY.md of free prose, and the daily notes that are still loaded.
    pub prose: Vec<FileId>,
    /// Every file, of any kind, by its path from the folder.
    pub names: FxHashSet<String>,
    pub foreign: bool,
    /// The user has turned the agent's memory off.
    pub off: bool,
    /// Its folder is its own: not the whole root, and not somewhere that a link in the repository leads.
    is_in_place: bool,
}

impl Store {
    /// Whether it is the knowledge folder of a notes vault.
    pub fn is_knowledge(&self) -> bool {
        self.folder.ends_with(KNOWLEDGE_FOLDER)
    }
}

/// What the claim engine needs to know of a file in a store.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// False where the agent regenerates the store, so that an edit would be lost.
    pub editable: bool,
    /// An index: its links to entries belong to `memory/index-dangling`.
    pub index: bool,
    /// A daily note that the agent still loads. Its stale claims are only suspicious.
    pub daily: bool,
    /// An older daily note, or a page in an archive: a record, which makes no claim about today.
    pub past: bool,
    /// It belongs to another project or to none, so this root says nothing of its relative paths.
    pub foreign: bool,
}

/// A store's file as the audit saw it.
pub struct Audited {
    pub editable: bool,
    pub size: u64,
    pub modified: Option<Timestamp>,
}

impl Stores {
    /// `None` for a file in no store.
    pub fn standing(&self, file: FileId) -> Option<&Standing> {
        self.standings.get(&file)
    }

    /// By real path, and of the other projects' stores too once they have been swept.
    pub fn audited(&self, disk: &Path) -> Option<&Audited> {
        self.audited.get(disk)
    }

    /// Whether a path lies in a store's folder.
    pub fn holds(&self, disk: &Path) -> bool {
        self.all.iter().any(|store| store.is_in_place && disk.starts_with(&store.folder))
    }

    /// Takes over the files from the audit of another project.
    pub fn absorb(&mut self, other: Self) {
        self.audited.extend(other.audited);
    }

    fn add(&mut self, candidate: Candidate, session: &Session, tree: &mut Tree) {
        let Candidate { folder: named, agent, limits, foreign, .. } = &candidate;
        let folder = real_folder(named, tree);
        // The audit of another project, under `--all-projects`, is about one store outside its root.
        let is_unwanted = paths::is_outside(&session.scope) && session.scope != tree.show(&folder);
        if is_unwanted || self.all.iter().any(|store| store.folder == folder) {
            return;
        }
        // A link in the repository may not lead a fix out of it.
        let place = if named.starts_with(&tree.root) { tree.root.clone() } else { folder.clone() };
        let mut names = self.list(named, if candidate.flat { 1 } else { MAX_DEPTH }, tree);
        names.sort_unstable();
        let index =
            names.iter().any(|name| name == INDEX_NAME).then(|| tree.adopt(&named.join(INDEX_NAME), Role::Memory));
        let is_a_store = candidate.is_named || layout::is_named_for_memory(&tree.show(&folder));
        let index = index.flatten().filter(|&id| {
            limits.is_some()
                || !candidate.regenerated && layout::is_index(tree.text(id).unwrap_or_default(), &names, is_a_store)
        });
        let has_days = index.is_none() && limits.is_none() && names.iter().any(|name| layout::is_day(name));
        let mut store = Store {
            path: tree.show(&folder),
            agent: agent.clone(),
            limits: *limits,
            index,
            entries: Vec::new(),
            prose: Vec::new(),
            names: FxHashSet::default(),
            foreign: *foreign,
            off: candidate.off,
            is_in_place: folder != tree.root && folder.starts_with(&place),
            folder,
        };
        let inside = names.iter().filter_map(|name| {
            let form = layout::form_of(name, candidate.daily_notes || has_days, session.host.now)?;
            Some((
                named.join(name),
                &**name,
                if candidate.regenerated || candidate.prose && form == Form::Entry { Form::Prose } else { form },
            ))
        });
        for (disk, name, form) in inside.chain(candidate.loose.iter().map(|disk| (disk.clone(), "", Form::Prose))) {
            let Some(id) = tree.adopt(&disk, Role::Memory).filter(|id| !self.standings.contains_key(id)) else {
                continue;
            };
            let file = &tree[id];
            let stays = file.disk.starts_with(&place) || file.disk == disk && name.is_empty();
            let editable = stays && !candidate.regenerated;
            let (index, daily, past) = (store.index == Some(id), form == Form::Daily, form == Form::Past);
            self.standings.insert(id, Standing { editable, index, daily, past, foreign: *foreign });
            self.audited.insert(file.disk.clone(), Audited { editable, size: file.size, modified: file.modified });
            match form {
                _ if index => {}
                Form::Entry => store.entries.push((id, name.into())),
                Form::Prose | Form::Daily => store.prose.push(id),
                Form::Past => {}
            }
        }
        store.names = names.into_iter().collect();
        if !store.names.is_empty() || !store.prose.is_empty() {
            self.all.push(store);
        }
    }

    /// Another audit judges these pages, so they claim nothing in this one.
    fn set_aside(&mut self, files: impl Iterator<Item = FileId>) {
        self.standings.extend(files.map(|id| (id, Standing { past: true, foreign: true, ..Standing::default() })));
    }

    /// The files below a folder: from the tree where it knows them, else from the disk. Databases are set aside.
    fn list(&mut self, folder: &Path, depth: usize, tree: &Tree) -> Vec<String> {
        let entry = folder.starts_with(&tree.root).then(|| tree.lookup(&tree.show(folder)));
        let mut names: Vec<String> = match entry {
            Some(Entry::Folder(real)) => {
                let paths = tree.files_below(&real).map(|(_, file)| file.path.as_str()).chain(tree.links());
                paths.filter_map(|path| paths::below(path, &real)).map(String::from).collect()
            }
            Some(Entry::Ignored) | None if tree.source == Source::WorkTree => {
                let mut walk = ignore::WalkBuilder::new(folder);
                let mut names = Vec::new();
                for found in walk.standard_filters(false).hidden(true).max_depth(Some(depth)).build() {
                    match found {
                        Ok(found) if found.file_type().is_some_and(|it| it.is_dir()) => {}
                        Ok(found) => names.extend(found.path().strip_prefix(folder).ok().map(paths::slashed)),
                        Err(error) if error.io_error().is_some_and(|it| it.kind() == std::io::ErrorKind::NotFound) => {}
                        Err(error) => self.skip(tree.show(folder), format!("could not be read: {error}")),
                    }
                }
                names
            }
            _ => Vec::new(),
        };
        names.retain(|name| {
            !name.is_empty() && name.split('/').count() <= depth && !name.split('/').any(|it| it.starts_with('.'))
        });
        for name in names.iter().filter(|name| ["sqlite", "sqlite3", "db"].contains(&paths::extension(name))) {
            self.skip(tree.show(&folder.join(name)), "memory kept in a database is not read".into());
        }
        names
    }

    fn skip(&mut self, file: String, reason: String) {
        self.not_examined.push(NotExamined { file, reason });
    }
}

fn real_folder(folder: &Path, tree: &Tree) -> PathBuf {
    match folder.starts_with(&tree.root).then(|| tree.lookup(&tree.show(folder))) {
        Some(Entry::Folder(real)) => tree.root.join(real),
        // What is left of such a store is its page beside the link.
        _ if tree.refusal_to_leave_by(folder).is_some() => tree.root.clone(),
        _ => dunce::canonicalize(folder).unwrap_or(folder.into()),
    }
}

pub fn find(session: &Session, tree: &mut Tree, agents: &Agents) -> Stores {
    let (mut stores, options) = (Stores::default(), &session.settings.options);
    let mut others = Vec::new();
    for (agent, place) in agents.all.iter().flat_map(|agent| agent.memory.iter().map(move |place| (agent, place))) {
        let candidate = candidates::kept_by(agent, place, session);
        match projects::of_workspace(agent, place).filter(|_| options.all_projects && candidate.foreign) {
            Some(workspace) => {
                stores.set_aside(place.files.iter().filter_map(|file| tree.adopt(file, Role::Memory)));
                others.push(workspace);
            }
            None if place.spec.is_some_and(|spec| spec.database) => drop(stores.list(&place.folder, 1, tree)),
            None => stores.add(candidate, session, tree),
        }
    }
    for folder in &options.folders.memory {
        stores.add(candidates::named_by_user(folder), session, tree);
    }
    // A root such as the home folder holds other projects' stores, which say nothing about that root.
    let mut homes = agents.all.iter().flat_map(|agent| &agent.project_memories).map(|it| &it.folder);
    let holds_others = homes.any(|home| home.starts_with(&tree.root) || tree.root.starts_with(home));
    if options.all_projects || holds_others {
        let is_new = |other: &OtherProject| stores.all.iter().all(|store| store.folder != other.store);
        others.extend(projects::find(agents, |_, _| true).into_iter().filter(is_new));
        others.retain(|other| options.all_projects || other.store.starts_with(&tree.root));
    }
    for other in &others {
        if options.all_projects && other.auditable().is_some() {
            stores.set_aside(tree.files_below(&tree.show(&other.store)).map(|(id, _)| id));
        } else {
            let (folder, agent, limits) = (other.store.clone(), Some(other.agent.clone()), other.limits);
            stores.add(Candidate { folder, agent, limits, foreign: true, ..Candidate::default() }, session, tree);
        }
    }
    for candidate in candidates::in_repository(tree) {
        if others.iter().all(|other| other.store != candidate.folder) {
            stores.add(candidate, session, tree);
        }
    }
    if options.all_projects {
        stores.others = others;
    } else if session.settings.wants("memory/orphaned-project") && session.scope.is_empty() {
        stores.orphaned_by_move = projects::orphaned_by_move(agents, &session.root);
        for other in &stores.orphaned_by_move {
            let (agent, store) = (&other.agent, session.host.show(&other.store, &session.root));
            session.note(format!("If this folder was moved or renamed, {agent}'s memory of it is still in {store}."));
        }
    }
    stores
}
