//! What each agent loads and runs, held against the machine.

pub mod budget;
pub mod bundles;
pub mod commands;
pub mod extensions;
pub mod globs;
pub mod hooks;
pub mod load;
mod mentions;
pub mod models;
pub mod moves;
pub mod sections;
mod setting_paths;
pub mod window;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::{budget::Budget, commands::Launch, load::Load, models::Model, moves::Move};
use crate::{
    discover::agents::Agent,
    extract::document::{self, Node, Syntax},
    inventory::Inventory,
    resolve::claims::Claims,
    role::Format,
    rules::Dimension,
    session::Session,
    tree::FileId,
};

/// The settings of an agent that keeps its last messages in a window of fixed length.
const CONTEXT_SETTINGS: &str = "config/context.json";

#[derive(Default)]
pub struct Checkup {
    /// One for each agent that has a context of its own, if any check of the context is selected.
    pub contexts: Vec<Context>,
    pub moves: Vec<Move>,
    pub globs: FxHashMap<FileId, Vec<globs::Reach>>,
    pub bundled: bundles::Bundles,
    pub hook_launches: Vec<Launch>,
    pub server_launches: Vec<Launch>,
    pub setting_paths: Vec<Launch>,
    /// The skills and servers that the home's instructions name.
    pub named: Vec<extensions::Named>,
    /// Files that no agent opens by itself, but that something else in the repository names and so may pass on.
    pub passed_on: FxHashSet<String>,
    /// The room for each agent's skill listing, at the index of the agent.
    pub listing_rooms: Vec<Option<window::ListingRoom>>,
    pub context_settings: Option<(FileId, Node)>,
}

/// One agent's context before the first message.
pub struct Context {
    /// Its index in `Agents::all`.
    pub agent: usize,
    pub load: Load,
    pub models: Vec<Model>,
    pub budget: Budget,
}

pub fn resolve(session: &Session, inventory: &Inventory, claims: &Claims) -> Checkup {
    let (settings, agents) = (&inventory.settings, &inventory.agents.all);
    let mut checkup = Checkup::default();
    if settings.wants_dimension(Dimension::Context) {
        let context = |(index, agent): (usize, &Agent)| {
            let (load, models) = (load::weigh(inventory, agent), models::of(session, inventory, agent));
            Context {
                agent: index,
                budget: budget::of(session, inventory, claims, agent, &load, &models),
                load,
                models,
            }
        };
        checkup.contexts = agents.par_iter().enumerate().filter(|(_, it)| !it.is_stand_in()).map(context).collect();
    }
    if settings.wants_any(&["context/on-demand-candidate", "context/no-headroom"]) {
        checkup.moves = moves::plan(inventory, &checkup.contexts);
    }
    if settings.wants("context/window-mismatch") {
        let parse = |id| Some((id, document::parse(inventory.tree.text(id).ok()?, Syntax::Json5).ok()?));
        checkup.context_settings = inventory.tree.file_id(CONTEXT_SETTINGS).and_then(parse);
    }
    if settings.wants("skills/dead-glob") {
        checkup.globs = globs::of_rules(session, inventory);
    }
    if settings.wants_any(&["config/secret", "config/hidden-text"]) {
        checkup.bundled = bundles::read(inventory);
    }
    if settings.wants("config/hook-missing-script") {
        checkup.hook_launches = commands::of_hooks(session, inventory);
    }
    if settings.wants("config/mcp-missing-command") {
        checkup.server_launches = commands::of_servers(session, inventory);
    }
    if settings.wants("config/missing-file") {
        checkup.setting_paths = setting_paths::of(session, inventory);
    }
    if settings.wants_any(&["drift/missing-skill", "drift/missing-server"]) {
        checkup.named = extensions::named(inventory);
    }
    if settings.wants("config/ignored-setting") {
        checkup.passed_on = passed_on(inventory);
    }
    checkup.listing_rooms = agents.iter().map(|agent| window::listing_room(session, agent)).collect();
    checkup
}

/// Such files are rare, so the repository is searched only when there is one.
fn passed_on(inventory: &Inventory) -> FxHashSet<String> {
    let (tree, agents) = (&inventory.tree, &inventory.agents.all);
    let configs = agents.iter().flat_map(|agent| &agent.configs).filter(|config| config.spec.unread);
    let ignore_files = agents.iter().filter_map(|agent| tree.file_id(agent.profile.unread_ignore_file.as_ref()?));
    let is_named = |&stray: &FileId| {
        let name = inventory.path(stray).trim_start_matches("~/").trim_start_matches('.');
        let can_pass_on = |(id, file): &(FileId, &crate::tree::File)| {
            *id != stray && file.format != Format::Opaque && !file.path.ends_with("ignore")
        };
        // A page may only describe the file, unless it gives it to the agent on a command line.
        let passes_on =
            |format, text: &str| text.contains(name) && (format != Format::Page || text.contains("--mcp-config"));
        tree.iter()
            .filter(can_pass_on)
            .any(|(id, file)| tree.with_text(id, |text| passes_on(file.format, text)).unwrap_or(false))
    };
    configs.map(|it| it.file).chain(ignore_files).filter(is_named).map(|id| inventory.path(id).into()).collect()
}
