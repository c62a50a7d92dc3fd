//! Audits past commits straight from git.

use anyhow::{Context, Result};
use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Jump, Over, Trend};
use crate::{
    audit::{Session, audit, progress::Progress},
    discover::{Format, Source, Tree, Version},
    git::Git,
    paths,
    report::{measures::Measures, runs::Point, wording},
    scrub,
};

const EXAMPLES: usize = 2;

struct Commit {
    id: String,
    time: Timestamp,
    subject: String,
}

impl Trend {
    /// The last `count` commits along first parents, so a merge stands for its branch.
    pub fn of_commits(session: &Session, count: usize) -> Result<Self> {
        let git = session.git.as_deref().context("`--commits` needs a git repository")?;
        // The parent of the oldest shows whether that one made things worse.
        let commits = last_commits(git, count + 1)?;
        let (progress, total) = (Progress::new(true), commits.len());
        progress.stage("commits");
        let (mut points, mut examples, mut incomplete) = (Vec::new(), Vec::new(), Vec::new());
        let (mut sizes, mut known) = (Sizes::default(), FxHashSet::default());
        for Commit { id, time, subject } in commits {
            let audit = audit(session, Source::Commit(id.clone()))?;
            let report = &audit.report;
            let new = || report.violations().filter(|it| !known.contains(&it.fingerprint));
            examples.push(new().take(EXAMPLES).map(wording::label).collect::<Vec<_>>());
            let new = new().count();
            known = report.violations().map(|it| it.fingerprint.clone()).collect();
            let failures = wording::warnings(report).into_iter();
            incomplete.extend(failures.map(|why| format!("{}: {why}", wording::short_commit(&id))));
            sizes.add(&audit.workspace.tree, &session.scope);
            let point = Point::new(time, Some(id), report, &report.tallies(), Measures::of(report));
            points.push(Point { subject: Some(subject), new, ..point });
            progress.step(total);
        }
        progress.finish();
        points.iter_mut().zip(sizes.totals(git)?).for_each(|(point, bytes)| point.bytes = Some(bytes));

        let extra = total.saturating_sub(count);
        let steps = points.windows(2).zip(examples.into_iter().skip(1)).zip(1 - extra..);
        let jumps = steps.filter_map(|((pair, new), index)| Jump::between(&pair[0], &pair[1], index, new)).collect();
        Ok(Self { incomplete, ..Self::new(Over::Commits, points.split_off(extra), jumps) })
    }
}

/// Oldest first.
fn last_commits(git: &Git, count: usize) -> Result<Vec<Commit>> {
    let head = git.head.as_deref().context("this repository has no commits yet")?;
    let log = git.run(&["log", "--first-parent", "-z", "--format=%H %ct %s", "-n", &count.to_string(), head, "--"])?;
    let commit = |record: &str| {
        let mut fields = record.splitn(3, ' ');
        let id = fields.next()?.into();
        let time = fields.next()?.parse().ok().and_then(|it| Timestamp::from_second(it).ok()).unwrap_or_default();
        Some(Commit { id, time, subject: scrub::text(fields.next()?).into() })
    };
    Ok(String::from_utf8_lossy(&log).rsplit('\0').filter_map(commit).collect())
}

/// The bytes of text in each of a row of trees. It keeps what each tree changes, and asks git for sizes once.
#[derive(Default)]
struct Sizes {
    /// How often the last tree holds each blob.
    held: FxHashMap<Box<str>, i64>,
    changes: Vec<Vec<(Box<str>, i64)>>,
}

impl Sizes {
    fn add(&mut self, tree: &Tree, scope: &str) {
        let mut now: FxHashMap<&str, i64> = FxHashMap::default();
        for file in
            tree.files().iter().filter(|it| it.format != Format::Opaque && paths::below(&it.path, scope).is_some())
        {
            if let Version::Blob(blob) = &file.version {
                *now.entry(blob).or_default() += 1;
            }
        }
        let mut changes = Vec::new();
        self.held.retain(|blob, count| {
            let before = std::mem::replace(count, now.remove(&**blob).unwrap_or_default());
            changes.extend((*count != before).then(|| (blob.clone(), *count - before)));
            *count > 0
        });
        changes.extend(now.iter().map(|(&blob, &count)| (blob.into(), count)));
        self.held.extend(now.into_iter().map(|(blob, count)| (blob.into(), count)));
        self.changes.push(changes);
    }

    fn totals(&self, git: &Git) -> Result<Vec<u64>> {
        let blobs: String = self.changes.iter().flatten().flat_map(|(blob, _)| [&**blob, "\n"]).collect();
        let (_, answers) =
            git.run_with_input(&["cat-file", "--buffer", "--batch-check=%(objectsize)"], blobs.as_bytes())?;
        let answers = String::from_utf8_lossy(&answers);
        // A blob that a partial clone lacks has no size.
        let mut sizes = answers.lines().map(|line| line.parse::<i64>().unwrap_or_default());
        let mut total = 0;
        let after = |changes: &Vec<(Box<str>, i64)>| {
            total += changes.iter().zip(&mut sizes).map(|((_, count), size)| count * size).sum::<i64>();
            total.max(0) as u64
        };
        Ok(self.changes.iter().map(after).collect())
    }
}
