//! What one invocation works on, and with.

pub mod progress;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::{Context, Result};

use self::progress::Progress;
use crate::{
    cache::Cache,
    git::Git,
    host::{self, Host},
    lock::locked,
    paths,
    settings::{Options, Settings},
};

pub struct Session {
    /// Absolute, with links resolved.
    pub root: PathBuf,
    /// The file or folder below the root to which findings are limited; empty for all.
    pub scope: String,
    scope_is_file: bool,
    pub host: Arc<Host>,
    pub settings: Arc<Settings>,
    pub git: Option<Arc<Git>>,
    pub cache: Cache,
    pub progress: Progress,
    notes: Mutex<Vec<String>>,
}

/// A path that the user gave, and the root that it belongs to.
pub struct Target {
    path: PathBuf,
    pub root: PathBuf,
    git: Option<Git>,
}

impl Target {
    /// A path inside a repository is audited as part of that repository, which is what its claims refer to.
    pub fn find(path: &Path) -> Result<Self> {
        let path = host::real_path(path).with_context(|| format!("cannot open {}", path.display()))?;
        let folder = path.ancestors().find(|path| path.is_dir()).context("no folder holds this path")?;
        let git = Git::find(folder).filter(|git| git.root == folder || tracks_anything_in(git, folder));
        let root = git.as_ref().map_or(folder, |git| &git.root).to_owned();
        Ok(Self { path, root, git })
    }
}

impl Session {
    pub fn open(path: &Path, options: Options) -> Result<Self> {
        let Target { path, root, mut git } = Target::find(path)?;
        let host = Host::current();
        let settings = Settings::resolve(options, &root, &host)?;
        if let Some(git) = &mut git {
            git.limit = Duration::from_secs_f64(settings.threshold("git_seconds"));
        }
        Ok(Self {
            scope: host.show(&path, &root),
            scope_is_file: !path.is_dir(),
            cache: Cache::open(&host, &root, &settings),
            root,
            host: host.into(),
            settings: settings.into(),
            git: git.map(Arc::new),
            progress: Progress::new(true),
            notes: Mutex::default(),
        })
    }

    /// Whether a file is in the scope. What agents hold in the home is, from any folder of the project.
    pub fn reaches(&self, file: &str) -> bool {
        paths::below(file, &self.scope).is_some() || paths::is_outside(file) && !self.scope_is_file
    }

    /// Whether findings in a file are wanted.
    pub fn covers(&self, file: &str) -> bool {
        self.reaches(file) && !self.settings.excludes(file)
    }

    /// Tells the reader of the report what could not be checked or proved, and what would change that.
    pub fn note(&self, note: impl Into<String>) {
        locked(&self.notes).push(note.into());
    }

    pub fn take_notes(&self) -> Vec<String> {
        let mut notes = std::mem::take(&mut *locked(&self.notes));
        notes.sort();
        notes.dedup();
        notes
    }
}

/// A folder that merely lies below a repository, such as a home under version control, stands on its own.
fn tracks_anything_in(git: &Git, folder: &Path) -> bool {
    git.run(&["ls-files", "-z", "--", &folder.to_string_lossy()]).is_ok_and(|listed| !listed.is_empty())
}
