//! One conversation of an agent: what was wrong when it started, and what has been broken since.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{
    base::Bases,
    baseline::Baselines,
    marks::Mark,
    places::{Pairing, Place, pair_with_commit},
};
use crate::{
    audit::{self, Stages},
    cache::Key,
    content,
    finding::{Finding, Status},
    git::Git,
    host::{self, Host},
    report::{Audit, Report, briefing},
    role::Role,
    session::{Session, progress::Progress},
    settings::Options,
    text,
    tree::Source,
    workspace::Workspace,
};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;
const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 3600);
/// The most commits of other branches that are audited to learn what was wrong there already.
const MOST_BASES: usize = 2;
/// Pages also speak of programs and of paths outside the repository, which change with no edit to it.
const REUSED_FOR_SECONDS: i64 = 600;

/// What talk or the passing of time changes, with no edit by the agent.
const NOT_ITS_WORK: [&str; 8] = [
    "traces",
    "skills/dormant",
    "skills/dormant-server",
    "skills/low-use",
    "context/compaction-loop",
    "context/no-headroom",
    "context/window-mismatch",
    "memory/verification-overdue",
];
/// The checks whose violations are false lines.
const FALSE_LINES: [&str; 3] = ["drift", "context/broken-import", "memory/index-dangling"];

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    New,
    Resumed,
    Compacted,
}

pub struct Conversation<'a> {
    agent: &'a str,
    folder: PathBuf,
    host: Host,
    path: PathBuf,
}

/// Where the repository stood at the start, or at the last stop.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    version: u32,
    root: PathBuf,
    head: Option<String>,
    /// The commits at which all branches and tags stood.
    tips: Vec<String>,
    places: Vec<Place>,
    /// The checks whose old findings are not known.
    unfinished: Vec<String>,
    is_of_stop: bool,
}

/// What the last audit for an agent showed, in any of its conversations.
#[derive(Serialize, Deserialize)]
struct Seen {
    /// All that it depended on.
    state: Option<Key>,
    second: i64,
    snapshot: Snapshot,
    warning: Option<String>,
}

impl<'a> Conversation<'a> {
    pub fn new(agent: &'a str, id: &str, folder: PathBuf) -> Result<Self> {
        let host = Host::current();
        let state = host.state_dir.as_ref().context("there is no state folder to keep the conversation's start in")?;
        let path = state.join(format!("conversations/{agent}-{:016x}.json", text::hash(id)));
        Ok(Self { agent, folder, host, path })
    }

    /// Notes where the repository stands, and gives the warning about false instructions, if there are any.
    pub fn start(&self, start: Start) -> Result<Option<String>> {
        // Work that no stop has seen yet is still this conversation's own.
        let kept = self.load().filter(|it| start == Start::Compacted || start == Start::Resumed && !it.is_of_stop);
        let Some(session) = self.open(kept.as_ref())? else { return Ok(None) };
        let baselines = Baselines::load(&session, None)?;
        let (seen, _) = self.look(&session, &baselines, |_| true)?;
        if kept.is_none() {
            self.forget_old();
            self.save(&seen.snapshot)?;
        }
        Ok(seen.warning)
    }

    /// What has been broken since the start. Each thing is told once.
    pub fn stop(&self) -> Result<Option<String>> {
        let before = self.load();
        let Some(session) = self.open(before.as_ref())? else { return Ok(None) };
        let baselines = Baselines::load(&session, None)?;
        let is_nothing_new = |now: &Snapshot| before.as_ref().is_none_or(|it| it.places == now.places);
        let (seen, audit) = self.look(&session, &baselines, is_nothing_new)?;
        let mut now = Snapshot { is_of_stop: true, ..seen.snapshot };
        let (Some(before), Some(mut audit)) = (before, audit) else { return self.save(&now).map(|()| None) };
        let mut marks = baselines.dismissed(&session, &audit);
        marks.set_where(before.holds(&session, &now.places)?, Mark::Old);
        marks.hide(&mut audit.report);
        now.places.extend(before.places.into_iter().filter(|it| now.unfinished.contains(&it.check)));
        self.save(&now)?;
        let places: Vec<_> = audit.report.violations().flat_map(briefing::places).collect();
        Ok(briefing::breakage(&session.root, &places))
    }

    /// `None` outside a repository.
    fn open(&self, before: Option<&Snapshot>) -> Result<Option<Session>> {
        let found = || Some(Git::find(&dunce::canonicalize(&self.folder).ok()?)?.root);
        let root = before.map(|it| it.root.clone()).or_else(found);
        // A home under version control is no project.
        let Some(root) = root.filter(|root| self.host.home.as_ref() != Some(root)) else { return Ok(None) };
        let mut session = Session::open(&root, Options { agents: vec![self.agent.into()], ..Options::default() })?;
        session.progress = Progress::new(false);
        Arc::make_mut(&mut session.settings).narrow(|id| !is_among(id, &NOT_ITS_WORK));
        Ok(Some(session))
    }

    /// Makes no audit where nothing has changed since the last, and what that one saw `is_enough`.
    fn look(
        &self,
        session: &Session,
        baselines: &Baselines,
        is_enough: impl FnOnce(&Snapshot) -> bool,
    ) -> Result<(Seen, Option<Audit>)> {
        let mut stages = Stages::new(session);
        let found = audit::discover(session, Source::WorkTree, &mut stages)?;
        let (mut snapshot, name) = (Snapshot::of(session), format!("seen by {}", self.agent));
        let circumstances = session.git.as_deref().and_then(|git| Bases::new(session, git).circumstances);
        let state = circumstances.zip(found.tree.state());
        let state = state.map(|it| Key::of(&(it, &snapshot.head, &snapshot.tips, baselines.digest())));
        let is_current = |it: &Seen| {
            it.state == state && (0..REUSED_FOR_SECONDS).contains(&(session.host.now.as_second() - it.second))
        };
        let last = state.and_then(|_| session.cache.load(&name)).filter(is_current);
        if let Some(last) = last.filter(|it| is_enough(&it.snapshot)) {
            return Ok((last, None));
        }

        let audit = audit::audit_of(session, found, stages);
        super::dismiss::remember(session, &audit);
        snapshot.places = Place::all(&audit.report.findings).collect();
        let unfinished = audit.report.checks.iter().filter(|it| it.status == Status::Incomplete);
        snapshot.unfinished = unfinished.map(|it| it.id.into()).collect();
        let warning = self.warning(session, baselines, &audit);
        let seen = Seen { state, second: session.host.now.as_second(), snapshot, warning };
        if state.is_some() && seen.snapshot.unfinished.is_empty() {
            session.cache.store(&name, &seen);
        }
        Ok((seen, Some(audit)))
    }

    fn warning(&self, session: &Session, baselines: &Baselines, audit: &Audit) -> Option<String> {
        let is_false = |it: &&Finding| is_among(it.check, &FALSE_LINES);
        let findings = audit.report.findings.clone();
        let mut report = Report { findings, ..Report::default() };
        // A baseline excuses a false line, and does not make it true.
        baselines.dismissed(session, audit).hide(&mut report);
        let places = report.violations().filter(is_false).flat_map(briefing::places);
        briefing::false_lines(&places.filter(|(_, at)| self.reads(&audit.workspace, &at.file)).collect::<Vec<_>>())
    }

    /// Whether the file is among this agent's own instructions and memory.
    fn reads(&self, workspace: &Workspace, path: &str) -> bool {
        let Some(file) = workspace.tree.file_id(path) else { return false };
        let mut agents = workspace.agents.all.iter().filter(|it| it.id == self.agent);
        workspace.tree[file].role == Role::Memory
            || agents.any(|it| it.loads(file) || it.nested.contains(&file) || it.rules.iter().any(|it| it.file == file))
    }

    fn load(&self) -> Option<Snapshot> {
        let snapshot: Snapshot = serde_json::from_slice(&content::from_disk(&self.path, MOST_BYTES).ok()?).ok()?;
        (snapshot.version == VERSION && snapshot.root.is_dir()).then_some(snapshot)
    }

    fn save(&self, snapshot: &Snapshot) -> Result<()> {
        host::write_own_file(&self.path, &serde_json::to_vec(snapshot)?)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn forget_old(&self) {
        let is_old = |path: &Path| Some(path.metadata().ok()?.modified().ok()?.elapsed().ok()? > KEPT_FOR);
        let entries = self.path.parent().and_then(|it| fs::read_dir(it).ok()).into_iter().flatten().flatten();
        for path in entries.map(|it| it.path()).filter(|it| is_old(it) == Some(true)) {
            // Another conversation may have got there first.
            fs::remove_file(path).ok();
        }
    }
}

impl Snapshot {
    /// With no findings yet.
    fn of(session: &Session) -> Self {
        let git = session.git.as_deref();
        let tips = git.and_then(|git| git.run(&["for-each-ref", "--format=%(objectname)"]).ok()).unwrap_or_default();
        Self {
            version: VERSION,
            root: session.root.clone(),
            head: git.and_then(|git| git.head.clone()),
            tips: String::from_utf8_lossy(&tips).lines().map(String::from).collect(),
            places: Vec::new(),
            unfinished: Vec::new(),
            is_of_stop: false,
        }
    }

    /// For each of today's places, whether it was there already: here, or on a branch that has since been taken up.
    fn holds(&self, session: &Session, now: &[Place]) -> Result<Vec<bool>> {
        let (Some(git), Some(head)) = (session.git.as_deref(), &self.head) else {
            return Ok(self.or_unknown(Pairing::new(now, &self.places).finish(), now));
        };
        let mut old = self.or_unknown(pair_with_commit(git, head, &self.places, None, now), now);
        for commit in self.other_bases(git).iter().filter(|it| *it != head).take(MOST_BASES) {
            if old.contains(&false) {
                let (places, _) = Bases::new(session, git).audit(commit)?;
                let there = pair_with_commit(git, commit, &places, None, now);
                old.iter_mut().zip(there).for_each(|(old, there)| *old |= there);
            }
        }
        Ok(old)
    }

    fn or_unknown(&self, paired: Vec<bool>, now: &[Place]) -> Vec<bool> {
        paired.into_iter().zip(now).map(|(paired, it)| paired || self.unfinished.contains(&it.check)).collect()
    }

    /// The commits that existed then, and on which today's `HEAD` is built.
    fn other_bases(&self, git: &Git) -> Vec<String> {
        let Some(head) = git.head.as_ref().filter(|_| git.head != self.head) else { return Vec::new() };
        let known: String = self.tips.iter().chain(&self.head).map(|tip| format!("^{tip}\n")).collect();
        let arguments = ["rev-list", "--boundary", "--ignore-missing", head, "--stdin"];
        match git.run_with_input(&arguments, known.as_bytes()) {
            Ok((true, listed)) if listed.is_empty() => vec![head.clone()],
            Ok((true, listed)) => {
                String::from_utf8_lossy(&listed).lines().filter_map(|it| Some(it.strip_prefix('-')?.into())).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn is_among(check: &str, names: &[&str]) -> bool {
    names.contains(&check) || names.contains(&crate::paths::parent(check))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_checks_named_here_exist() {
        for name in super::NOT_ITS_WORK.iter().chain(&super::FALSE_LINES) {
            crate::settings::require_check(name).unwrap();
        }
    }
}
