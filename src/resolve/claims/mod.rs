//! The one claim engine. A path in a README, a skill or a memory entry goes through the same code. Each file here
//! gathers the evidence on one kind of statement; `statement/rules.rs` turns that into a verdict.

mod branches;
mod commands;
mod company;
mod counts;
mod declared;
mod dependencies;
mod doc;
mod engine;
mod fields;
mod flags;
mod foreign;
mod imports;
mod line_refs;
mod links;
mod lists;
mod moved;
mod names;
mod outside;
mod paths;
mod places;
mod presence;
mod quantities;
mod removals;
mod routes;
mod sets;
mod signatures;
mod spellings;
mod tools;
mod values;
mod versions;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::{doc::Doc, engine::Engine};
use crate::{
    extract::{
        Wanted,
        page::{Cues, Form, Kind, words},
    },
    finding::{Priority, Verdict},
    inventory::Inventory,
    role::Role,
    rules::Dimension,
    session::Session,
    settings::Settings,
    statement::{Observation, PageKind, State, Statement, Topic},
    tree::FileId,
    verify::network::UrlClaim,
};

/// Gathers the evidence on every statement of some topics.
type Gather = for<'a> fn(&'a Engine<'a>, &'a [Doc<'a>]) -> Vec<Statement>;

/// Where two of these speak of one word with one verdict, the earlier is the more specific.
const GATHERERS: &[(&[Topic], Gather)] = &[
    (&[Topic::Command], commands::gather),
    (&[Topic::Command, Topic::Flag, Topic::ConfigKey], commands::prerequisites::gather),
    (&[Topic::Tool], tools::gather),
    (&[Topic::Version], versions::gather),
    (&[Topic::Branch], branches::gather),
    (&[Topic::Value], values::gather),
    (&[Topic::Flag], flags::gather),
    (&[Topic::Route], routes::gather),
    (&[Topic::Dependency], dependencies::gather),
    (&[Topic::Field], fields::gather),
    (&[Topic::Symbol, Topic::ConfigKey, Topic::Place], names::gather),
    (&[Topic::Symbol, Topic::Place, Topic::Path], imports::gather),
    (&[Topic::Signature], signatures::gather),
    (&[Topic::Count], counts::gather),
    (&[Topic::List, Topic::Count], lists::gather),
];

#[derive(Default)]
pub struct Claims {
    /// By file, then by place.
    pub statements: Vec<Statement>,
    pub urls: Vec<UrlClaim>,
    /// The pages that do not describe today.
    pub passed_over: Vec<(FileId, PageKind)>,
    /// The pages that an agent's own files point it to.
    pointed_to: FxHashSet<FileId>,
}

impl Claims {
    pub fn of_file(&self, file: FileId) -> &[Statement] {
        let start = self.statements.partition_point(|it| it.file < file);
        &self.statements[start..start + self.statements[start..].partition_point(|it| it.file == file)]
    }

    /// P1 where an agent reads the page by itself or is told to, and in the root README.
    pub fn priority(&self, inventory: &Inventory, file: FileId) -> Priority {
        let path = inventory.path(file);
        let is_front_page = !path.contains('/') && crate::paths::stem(path).eq_ignore_ascii_case("readme");
        let is_read = inventory.tree[file].role.is_agent_file() || self.pointed_to.contains(&file);
        if is_read || is_front_page { Priority::P1 } else { Priority::P2 }
    }
}

/// Memory is stamped and archived by all that it claims, whichever checks report.
fn weighs_memory(settings: &Settings) -> bool {
    settings.wants_any(&["memory/obsolete", "memory/verification-overdue"])
}

fn wants(settings: &Settings, topics: &[Topic]) -> bool {
    weighs_memory(settings) || topics.iter().any(|topic| settings.wants(topic.check()))
}

/// The facts that the selected checks need of files that agents do not load.
pub fn wanted(settings: &Settings) -> Wanted {
    let reads_code = GATHERERS.iter().any(|(topics, _)| *topics != [Topic::Branch] && wants(settings, topics));
    let page = settings.wants_dimension(Dimension::Drift);
    Wanted { page, code: false, mentions: reads_code, declarations: reads_code }
}

pub fn resolve(session: &Session, inventory: &Inventory) -> Claims {
    let (tree, settings) = (&inventory.tree, &session.settings);
    let is_needed = |role: Role| {
        settings.wants_dimension(Dimension::Drift)
            || role == Role::Memory && weighs_memory(settings)
            || role == Role::Skill && settings.wants(Topic::Resource.check())
    };
    let pages = tree.iter().filter(|(id, file)| inventory.page(*id).is_some() && is_needed(file.role));
    let pages: Vec<FileId> = pages.map(|(id, _)| id).collect();
    if pages.is_empty() {
        return Claims::default();
    }
    let engine = Engine::new(session, inventory);
    let docs: Vec<Doc> = pages.into_par_iter().filter_map(|id| Doc::new(&engine, id)).collect();
    gather(&engine, &docs)
}

fn gather<'a>(engine: &'a Engine<'a>, docs: &'a [Doc<'a>]) -> Claims {
    // Paths come first, as they show whose tree a page describes.
    let read: Vec<paths::Read> = docs.par_iter().map(|doc| paths::read_page(engine, doc)).collect();
    let links: Vec<links::Links> = docs.par_iter().map(|doc| links::read_page(engine, doc)).collect();
    let (mut statements, mut missing, mut broken, mut pointed_to) = (vec![], vec![], vec![], FxHashSet::default());
    let mut on_a_forge = Vec::new();
    for ((doc, read), links) in docs.iter().zip(read).zip(links) {
        statements.extend(read.statements.into_iter().chain(links.statements).chain(unchecked(doc)));
        missing.extend(read.missing);
        broken.extend(links.broken);
        on_a_forge.extend(links.lost);
        pointed_to.extend(read.named.into_iter().chain(links.named).filter(|_| doc.file.role.is_agent_file()));
    }
    let lost =
        broken.iter().map(|link| link.path.clone()).chain(missing.iter().flat_map(|it| it.worth_a_search(engine)));
    let mut lost: Vec<String> = lost.chain(on_a_forge.iter().map(|link| link.path.clone())).collect();
    if !lost.is_empty() {
        engine.history.deepen(|| std::mem::take(&mut lost));
    }
    statements.extend(paths::gather(engine, missing));
    if engine.wants(&[Topic::Link, Topic::Resource]) {
        statements.extend(links::gather(engine, &broken));
        statements.extend(on_a_forge.iter().filter_map(|link| link.state(engine)));
    }
    for (_, gather) in GATHERERS.iter().filter(|(topics, _)| engine.wants(topics)) {
        statements.extend(gather(engine, docs));
    }
    let mut statements = one_for_each_word(statements);
    foreign::mark(&engine.history, &mut statements);
    lists::drop_repeats(&mut statements);
    let lacks_history = |it: &Statement| it.evidence.found.fault.is_some() && it.evidence.found.change.is_none();
    if let Some(gap) = statements.iter().any(lacks_history).then(|| engine.history.gap()).flatten() {
        engine.session.note(format!("Stale claims could not be proved from history, as {gap}."));
    }
    let passed_over = docs.iter().filter(|doc| !doc.kind.is_checked()).map(|doc| (doc.id, doc.kind)).collect();
    Claims { statements, passed_over, urls: docs.iter().flat_map(urls).collect(), pointed_to }
}

/// One word may be read in several ways, as a path and as a route. A reading that holds answers one that only finds
/// nothing; otherwise the gravest stands. What a link or a citation adds to its path is a statement of its own,
/// as is the list that a word opens.
fn one_for_each_word(mut statements: Vec<Statement>) -> Vec<Statement> {
    let word =
        |it: &Statement| (it.file, it.start, matches!(it.topic, Topic::Anchor | Topic::Line), it.topic == Topic::List);
    statements.sort_by_cached_key(|it| {
        let found = &it.evidence.found;
        let is_shown = found.change.is_some() || found.state != State::Missing;
        let rank = match it.verdict() {
            Verdict::Violation if is_shown => 0,
            Verdict::Suspicious if is_shown => 1,
            Verdict::Clean => 2,
            Verdict::Violation => 3,
            Verdict::Suspicious => 4,
            Verdict::Unverifiable => 5,
        };
        (word(it), rank)
    });
    statements.dedup_by_key(|it| word(it));
    statements
}

/// The statements of a record or a copy are counted, though nothing is gathered on them.
fn unchecked<'a>(doc: &'a Doc) -> impl Iterator<Item = Statement> + 'a {
    let claims = doc.page.claims.iter().filter(|claim| !doc.kind_at(claim.passage).is_checked());
    claims.filter_map(|claim| {
        let topic = match claim.kind {
            Kind::Path { .. } => Topic::Path,
            Kind::Command { .. } => Topic::Command,
            Kind::Version { .. } => Topic::Version,
            Kind::Branch => Topic::Branch,
            Kind::Name { .. } if words::is_flag(&claim.text) => Topic::Flag,
            Kind::Name { .. } if claim.form != Form::Snippet => Topic::Symbol,
            _ => return None,
        };
        Some(doc.state(claim, topic, Observation::default()))
    })
}

fn urls<'a>(doc: &'a Doc) -> impl Iterator<Item = UrlClaim> + 'a {
    let linked =
        doc.page.links.iter().filter(|link| link.target.starts_with("http") && links::has_scheme(&link.target));
    let linked = linked.filter(|_| doc.kind.is_checked()).map(doc::Subject::from);
    let bare = doc.claims().filter(|claim| claim.kind == Kind::Url).map(doc::Subject::from);
    let current = linked.chain(bare).filter(|it| !it.context.sentence.contains(Cues::PAST));
    current.map(|it| UrlClaim {
        file: doc.id,
        line: it.line,
        url: it.text.into(),
        start: it.start,
        context: it.context,
    })
}
