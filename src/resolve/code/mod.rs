//! Imports, scopes and reachability.

mod dependencies;
mod duplicates;
mod earlier;
mod go;
mod grammar;
mod graph;
mod groups;
mod growth;
mod hints;
mod js;
mod json;
mod leftovers;
mod likeness;
mod links;
mod liveness;
mod missing;
mod named;
pub mod places;
mod programs;
mod protected;
mod python;
mod receivers;
mod removals;
mod rust;
mod signs;
mod sources;
mod ties;
mod unread;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::{
    duplicates::Copies,
    graph::Reach,
    growth::Growth,
    leftovers::Leftover,
    links::*,
    liveness::{Item, Life, Reason, Unused},
    places::FileKind,
    protected::{Protected, ProtectedState},
    signs::*,
    ties::Ties,
};
use crate::{
    extract::code::{CodeFacts, Definition, Language},
    finding::{Evidence, NotExamined},
    history::History,
    inventory::Inventory,
    role::Zone,
    rules::Dimension,
    session::Session,
    settings::Settings,
    tree::FileId,
};

#[derive(Default)]
pub struct CodeModel {
    pub not_examined: Vec<NotExamined>,
    /// The source files that get findings: not vendored, generated, test data, templates or leftovers.
    pub examined: Vec<FileId>,
    /// Those that are neither tests nor examples.
    pub own: Vec<FileId>,
    /// Those that an entry point or a protected name reaches.
    pub essential: FxHashSet<FileId>,
    /// The source files that are not examined for what they are, by id.
    pub passed_over: Vec<(FileId, FileKind)>,
    /// The files that another file loads.
    pub loaded: FxHashSet<FileId>,
    /// How each file and definition was reached, by item. It is kept only where what is clean is listed.
    pub reasons: Vec<(Item, Reach, Reason)>,
    /// Each own file and definition, but for those that share the fate of what holds them.
    pub lives: Vec<(Item, Life)>,
    pub ties: Ties,
    pub checked: Checked,
    pub copies: Vec<Copies>,
    /// Functions that are large enough to be compared, and have no copy.
    pub unique: Vec<Item>,
    pub leftovers: Vec<Leftover>,
    pub protected: Vec<Protected>,
    /// `None` where there is no history.
    pub growth: Option<Vec<Growth>>,
    /// The commit that removed each missing module, by its path.
    pub removals: FxHashMap<String, Evidence>,
}

pub fn resolve(session: &Session, inventory: &Inventory) -> CodeModel {
    let mut model = CodeModel { leftovers: leftovers::find(inventory), ..CodeModel::default() };
    model.protected = session.settings.protected.iter().map(|entry| protected::look_up(inventory, entry)).collect();
    let history = History::new(session, &inventory.tree);
    let is_kept = |id: &FileId| model.leftovers.binary_search_by_key(id, |leftover| leftover.file).is_err();
    let parsed = inventory.tree.files_below("").filter(|(id, _)| inventory.facts(*id).code.is_some() && is_kept(id));
    let files: Vec<_> = parsed.filter_map(|(id, file)| Some((id, Language::of(&file.path)?))).collect();

    let parts: Vec<CodeModel> = Language::all()
        .par_iter()
        .map(|&language| resolve_language(language, &files, inventory, &history, &model))
        .collect();
    for part in parts {
        model.not_examined.extend(part.not_examined);
        model.examined.extend(part.examined);
        model.own.extend(part.own);
        model.essential.extend(part.essential);
        model.lives.extend(part.lives);
        model.ties.extend(part.ties);
        model.passed_over.extend(part.passed_over);
        model.loaded.extend(part.loaded);
        model.reasons.extend(part.reasons);
        model.checked.extend(part.checked);
        model.copies.extend(part.copies);
        model.unique.extend(part.unique);
    }
    model.examined.sort_unstable();
    model.own.sort_unstable();
    // One statement may import several names.
    model.checked.unfollowed_imports.sort_unstable();
    model.checked.unfollowed_imports.dedup();
    model.passed_over.sort_unstable_by_key(|it| it.0);
    model.reasons.sort_unstable_by_key(|it| it.0);
    model.lives.sort_by_key(|it| it.0);
    model.checked.dependencies.retain(|it| !places::is_managed(inventory.path(it.manifest)));
    // A manifest may list one dependency for each of its targets.
    model.checked.dependencies.sort_by(|a, b| (a.manifest, &a.name).cmp(&(b.manifest, &b.name)));
    model.checked.dependencies.dedup_by(|a, b| (a.manifest, &a.name, a.used) == (b.manifest, &b.name, b.used));
    dependencies::find_other_uses(inventory, &mut model.checked.dependencies);
    removals::explain(inventory, &history, &mut model);
    if session.git.as_ref().is_some_and(|git| git.head.is_some()) && session.settings.wants("code/growth") {
        model.growth = Some(growth::find(inventory, &history, &model));
    }
    for (file, facts) in
        inventory.tree.files().iter().zip(&inventory.extracted.facts).filter(|(file, _)| file.zone > Zone::Template)
    {
        let reason = facts.code.as_ref().filter(|code| code.is_written()).and_then(|code| code.unexamined.clone());
        model.not_examined.extend(reason.map(|reason| NotExamined { file: file.path.clone(), reason }));
    }
    model
}

fn resolve_language(
    language: Language,
    files: &[(FileId, Language)],
    inventory: &Inventory,
    history: &History,
    model: &CodeModel,
) -> CodeModel {
    let ids = files.iter().filter(|(_, its)| *its == language).map(|(id, _)| *id);
    let mut program = Program {
        inventory,
        history,
        earlier: Default::default(),
        spellings: Default::default(),
        sources: sources::list(inventory, ids),
    };
    if program.sources.is_empty() {
        return CodeModel::default();
    }
    let link = |program: &mut Program| match language {
        Language::Python => python::link(program),
        Language::Js => js::link(program),
        Language::Rust => rust::link(program),
        Language::Go => go::link(program),
        Language::Grammar(id) => grammar::link(id.get().rules(), program),
    };
    let mut links = link(&mut program);
    if sources::adopt_imported(&mut program, &links.imports) {
        links = link(&mut program);
    }
    let protected = model.protected.iter().filter_map(|protected| protected.item);
    links.roots.extend(protected.filter_map(|it| Some((program.source(it.file)?.scope(it.definition), Root::Entry))));
    let wants_copies = inventory.settings.wants_any(&["code/duplicate-function", "code/growth"]);
    let crossings = programs::crossings(&program, &links);
    let programs = wants_copies.then(|| programs::Programs::of(&program, &crossings, &links.scripts));
    unread::mark(language, &program, &mut links);
    let liveness = liveness::trace(language, &program, &mut links);
    let mut duplicates =
        programs.map(|it| duplicates::find(&program, &it, &liveness, &links.packages)).unwrap_or_default();
    for copies in &mut duplicates.copies {
        let is_in_dead_file = |it: &Item| matches!(liveness.of(Item { definition: None, ..*it }), Some(Life::Unused(it)) if it.possible.signs.is_empty());
        copies.signs.set(CopySigns::IN_DEAD_FILES, copies.functions.iter().all(is_in_dead_file));
    }
    let mut is_loaded = vec![false; program.sources.len()];
    crossings.iter().for_each(|&(_, to)| is_loaded[to] = true);
    let kinds = program.sources.iter().zip(&is_loaded).map(|(source, &is_loaded)| {
        let is_input = places::is_test_input(inventory, source, is_loaded);
        (source, source.kind.or(is_input.then_some(FileKind::TestInput)))
    });
    let kinds: Vec<_> = kinds.collect();
    let unread =
        |&file: &FileId| NotExamined { file: inventory.path(file).into(), reason: "the config does not parse".into() };
    let examined: Vec<&Source> = kinds
        .iter()
        .filter(|(source, kind)| kind.is_none() && source.facts.unexamined.is_none())
        .map(|it| it.0)
        .collect();
    CodeModel {
        not_examined: links.unread_configs.iter().map(unread).collect(),
        examined: examined.iter().map(|source| source.file).collect(),
        own: examined.iter().filter(|source| source.zone == Zone::Own).map(|source| source.file).collect(),
        essential: liveness.essential.into_iter().collect(),
        passed_over: kinds.iter().filter_map(|(source, kind)| Some((source.file, (*kind)?))).collect(),
        loaded: crossings.iter().map(|&(_, to)| program.sources[to].file).collect(),
        reasons: liveness.reasons,
        lives: liveness.judged,
        ties: liveness.ties,
        checked: links.checked,
        copies: duplicates.copies,
        unique: duplicates.unique,
        ..CodeModel::default()
    }
}

/// Whether a selected check needs parsed source.
pub fn is_wanted(settings: &Settings) -> bool {
    settings.wants_dimension(Dimension::Code)
}

impl CodeModel {
    pub fn examines(&self, file: FileId) -> bool {
        self.examined.binary_search(&file).is_ok()
    }

    pub fn is_own(&self, file: FileId) -> bool {
        self.own.binary_search(&file).is_ok()
    }

    pub fn life(&self, item: Item) -> Option<&Life> {
        self.lives.binary_search_by_key(&item, |it| it.0).ok().map(|index| &self.lives[index].1)
    }

    pub fn reason(&self, item: Item) -> Option<(Reach, Reason)> {
        let index = self.reasons.binary_search_by_key(&item, |it| it.0).ok()?;
        Some((self.reasons[index].1, self.reasons[index].2))
    }

    /// The broken imports of the files that are examined.
    pub fn judged_imports(&self) -> impl Iterator<Item = &BrokenImport> {
        self.checked.broken_imports.iter().filter(|import| self.examines(import.file))
    }
}

impl Item {
    pub fn definition(self, inventory: &Inventory) -> Option<&Definition> {
        let facts: &CodeFacts = inventory.facts(self.file).code.as_ref()?;
        facts.definitions.get(self.definition? as usize)
    }
}
