//! The one way through: discover, extract, resolve, verify, check.

mod coverage;
mod finish;
mod projects;
mod runner;
mod source_text;

use anyhow::Result;

use crate::{
    discover::{self, agents::Agents, memory::Stores},
    extract::Wanted,
    inventory::{Inventory, facts, project},
    isolate::isolate,
    report::{Audit, sweep},
    resolve,
    rules::Dimension::{self, Code, Config, Context, Drift, Memory, Skills, Traces},
    session::Session,
    settings::Settings,
    tree::{Source, Tree},
    verify,
    workspace::Workspace,
};

pub fn audit(session: &Session, source: Source) -> Result<Audit> {
    let mut stages = Stages::new(session);
    let found = discover(session, source, &mut stages)?;
    Ok(audit_of(session, found, stages))
}

/// The files that an audit will read, before it has parsed any source.
pub struct Discovered {
    pub tree: Tree,
    agents: Agents,
    memory: Stores,
}

pub fn discover(session: &Session, source: Source, stages: &mut Stages) -> Result<Discovered> {
    let mut tree = stages.timed("walk", || Tree::open(session, source))?;
    let agents = stages.run("agents", &[Drift, Memory, Skills, Context, Config, Code, Traces], || {
        discover::agents::find(session, &mut tree)
    });
    let memory = stages.run("memory stores", &[Drift, Memory, Context, Config, Traces], || {
        discover::memory::find(session, &mut tree, &agents)
    });
    Ok(Discovered { tree, agents, memory })
}

pub fn audit_of(session: &Session, found: Discovered, mut stages: Stages) -> Audit {
    let workspace = workspace_of(session, found, &mut stages);
    let mut audit = check(session, workspace, stages);
    projects::sweep_others(session, &mut audit);
    audit
}

/// Everything that the selected checks need.
pub fn gather(session: &Session, source: Source, stages: &mut Stages) -> Result<Workspace> {
    discover(session, source, stages).map(|found| workspace_of(session, found, stages))
}

fn workspace_of(session: &Session, Discovered { tree, agents, memory }: Discovered, stages: &mut Stages) -> Workspace {
    let traces =
        stages.run("traces", &[Skills, Context, Traces], || discover::traces::find(session, &tree, &agents, &memory));
    let extracted = stages.timed("extract", || facts::extract(session, &tree, wanted_facts(&session.settings)));
    let project = stages.run("manifests", &[Drift, Memory, Skills, Context, Code], || project::resolve(&tree));
    let (settings, now) = (session.settings.clone(), session.host.now);
    let inventory = Inventory { settings, now, tree, agents, memory, traces, extracted, project };

    // Neither reads the other's result, and each has stretches that use one core or wait for git.
    let mut beside = Stages::new(session);
    let (code, claims) = rayon::join(
        || stages.run("resolve code", &[Code], || resolve::code::resolve(session, &inventory)),
        || beside.run("claims", &[Drift, Memory, Skills, Context], || resolve::claims::resolve(session, &inventory)),
    );
    stages.timings.extend(beside.timings);
    stages.failures.extend(beside.failures);
    let online =
        stages.run("online", &[Drift, Memory], || verify::network::verify(session, &inventory.tree, &claims.urls));
    let checkup = stages.run("resolve agents", &[Drift, Skills, Context, Config], || {
        resolve::agents::resolve(session, &inventory, &claims)
    });
    let recall = stages
        .run("resolve memory", &[Drift, Memory], || resolve::memory::resolve(session, &inventory, &claims, &online));
    let reviews = stages.run("reviews", &[Drift], || match session.settings.wants(resolve::review::CHECK) {
        true => resolve::review::resolve(session, &inventory, &claims, |_| false),
        false => Default::default(),
    });
    Workspace { inventory, code, claims, online, checkup, recall, reviews }
}

fn wanted_facts(settings: &Settings) -> Wanted {
    let (code, claims) = (resolve::code::is_wanted(settings), resolve::claims::wanted(settings));
    let declarations = claims.declarations || settings.wants(resolve::review::CHECK);
    Wanted { code: code || claims.code, mentions: code || claims.mentions, declarations, ..claims }
}

/// Runs the selected checks and makes their findings fit to show.
pub fn check(session: &Session, workspace: Workspace, mut stages: Stages) -> Audit {
    let failures = std::mem::take(&mut stages.failures);
    let outcomes = stages.timed("checks", || runner::run_checks(&workspace, &failures));
    let mut report = stages.timed("findings", || finish::report(session, &workspace, outcomes));
    report.timings.splice(0..0, stages.timings);
    session.progress.finish();
    Audit { workspace, report, sweep: sweep::Extras::default() }
}

/// Times each stage, and keeps one that fails from stopping the rest.
pub struct Stages<'a> {
    session: &'a Session,
    timings: Vec<(&'static str, std::time::Duration)>,
    failures: Vec<(Dimension, String)>,
}

impl<'a> Stages<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, timings: Vec::new(), failures: Vec::new() }
    }

    fn timed<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        self.session.progress.stage(name);
        let start = std::time::Instant::now();
        let result = work();
        self.timings.push((name, start.elapsed()));
        result
    }

    /// Skips work that serves no selected dimension. If it panics, the dimensions that it serves are incomplete.
    fn run<T: Default>(&mut self, name: &'static str, serves: &[Dimension], work: impl FnOnce() -> T) -> T {
        if !serves.iter().any(|&dimension| self.session.settings.wants_dimension(dimension)) {
            return T::default();
        }
        self.timed(name, || isolate(work)).unwrap_or_else(|why| {
            self.failures.extend(serves.iter().map(|&dimension| (dimension, format!("stage `{name}`: {why}"))));
            T::default()
        })
    }
}
