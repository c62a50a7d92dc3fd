//! The one way to call git: with a time limit, and so that a repository's config can neither start a program nor fetch.

mod objects;

use std::{
    io::{self, BufRead, Read},
    path::{Path, PathBuf},
    process::Command,
    sync::{
        LazyLock, Mutex, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use gix_hash::ObjectId;
use sha1::{Digest, Sha1};

use self::objects::Objects;
use crate::{host, lock::locked, process::Limited};

/// Settings by which a repository could run a program or change what we parse. No command that we use compares the
/// work tree's content, so clean and smudge filters never run.
const NEUTRAL_CONFIG: &[&str] = &[
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "protocol.allow=never",
    "format.pretty=medium",
    "log.showSignature=false",
    "log.showRoot=true",
    "log.follow=false",
    "log.diffMerges=separate",
    "diff.relative=false",
    "diff.noprefix=false",
    "diff.submodule=short",
    "color.ui=false",
    "color.diff=false",
    "color.grep=false",
    "submodule.recurse=false",
    "i18n.logOutputEncoding=UTF-8",
];

/// These run the diff drivers that attributes name, unless they are told not to.
const RUN_DIFF_DRIVERS: &[&str] = &["log", "show", "diff", "blame"];

/// A hook inherits these for its own repository and folder, which need not be the ones audited.
const HOOK_VARIABLES: &[&str] = &["GIT_DIR", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"];

/// Git starts in the root, where a relative folder of `PATH` would find the repository's own `git`.
static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let path = std::env::var_os("PATH").unwrap_or("/usr/bin".into());
    let absolute = std::env::join_paths(std::env::split_paths(&path).filter(|folder| folder.is_absolute()));
    which::which_in_global("git", absolute.ok()).ok()?.next()
});

pub struct Git {
    /// The top of the work tree.
    pub root: PathBuf,
    /// Where the objects and refs are; linked work trees share it.
    pub common_dir: PathBuf,
    /// Where this work tree's own state is, such as a merge in progress.
    pub own_dir: PathBuf,
    /// `None` before the first commit.
    pub head: Option<String>,
    pub shallow: bool,
    pub limit: Duration,
    /// What stalled one call, such as a named pipe in place of the index, will stall the next.
    has_stalled: AtomicBool,
    objects: OnceLock<Objects>,
    batch: Mutex<Option<Limited>>,
}

impl Git {
    /// The repository that holds `folder`, if git is installed and trusts it.
    pub fn find(folder: &Path) -> Option<Self> {
        let root = folder.ancestors().find(|folder| folder.join(".git").exists())?.to_owned();
        let limit = Duration::from_secs(20);
        let questions =
            ["rev-parse", "--git-common-dir", "--git-dir", "--is-shallow-repository", "--verify", "-q", "HEAD"];
        let (_, output) = spawn(&root, &questions, limit).ok()?.finish(b"").ok()?;
        let output = String::from_utf8_lossy(&output);
        let mut lines = output.lines();
        let mut next_folder = || lines.next().map(|it| root.join(it)).map(|it| dunce::canonicalize(&it).unwrap_or(it));
        let (common_dir, own_dir) = (next_folder()?, next_folder()?);
        let (shallow, head) = (lines.next()? == "true", lines.next().map(Into::into));
        Some(Self {
            root,
            common_dir,
            own_dir,
            shallow,
            head,
            limit,
            has_stalled: AtomicBool::new(false),
            objects: OnceLock::new(),
            batch: Mutex::default(),
        })
    }

    /// What a command prints, if it succeeds.
    pub fn run(&self, arguments: &[&str]) -> io::Result<Vec<u8>> {
        match self.run_with_input(arguments, b"")? {
            (true, output) => Ok(output),
            _ => Err(io::Error::other(format!("`git {}` failed", arguments[0]))),
        }
    }

    /// Whether the command succeeded, and what it printed either way.
    pub fn run_with_input(&self, arguments: &[&str], input: &[u8]) -> io::Result<(bool, Vec<u8>)> {
        let finished = spawn(&self.root, arguments, self.limit())?.finish(input);
        let has_stalled = finished.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::TimedOut);
        self.has_stalled.fetch_or(has_stalled, Ordering::Relaxed);
        finished
    }

    /// Where git looks for hooks.
    pub fn hooks_folder(&self) -> PathBuf {
        let values = self.run(&["config", "--type=path", "--null", "--get-all", "core.hooksPath"]).unwrap_or_default();
        // The last value is the one that we pass ourselves.
        let set = String::from_utf8_lossy(&values).split_terminator('\0').nth_back(1).map(|it| self.root.join(it));
        set.unwrap_or_else(|| self.common_dir.join("hooks"))
    }

    fn limit(&self) -> Duration {
        if self.has_stalled.load(Ordering::Relaxed) { self.limit / 20 } else { self.limit }
    }

    /// An object by its id or as `COMMIT:PATH`.
    pub fn object(&self, name: &str, max_bytes: u64) -> io::Result<Vec<u8>> {
        // The length of any id tells which hash the repository uses.
        let open =
            |id: ObjectId| self.objects.get_or_init(|| Objects::open(self.common_dir.join("objects"), id.kind()));
        match ObjectId::from_hex(name.as_bytes()).ok().and_then(|id| open(id).find(&id)) {
            Some(bytes) if bytes.len() as u64 > max_bytes => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes),
            None => self.ask_for(name, max_bytes),
        }
    }

    /// All requests share one process.
    fn ask_for(&self, name: &str, max_bytes: u64) -> io::Result<Vec<u8>> {
        if name.contains('\n') {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
        let mut slot = locked(&self.batch);
        let mut batch = match slot.take() {
            Some(batch) => batch,
            None => spawn(&self.root, &["cat-file", "--batch"], self.limit())?,
        };
        // After an error the stream is out of step, so the process is dropped and the next request starts another.
        let object = batch.exchange(format!("{name}\n").as_bytes(), |answer| {
            let mut header = String::new();
            if answer.read_line(&mut header)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            let Some(size) = header.trim_end().rsplit(' ').next().and_then(|size| size.parse::<u64>().ok()) else {
                return Ok(None);
            };
            if size > max_bytes {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            let mut bytes = vec![0; size as usize + 1];
            answer.read_exact(&mut bytes)?;
            bytes.pop();
            Ok(Some(bytes))
        })?;
        *slot = Some(batch);
        object.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "its content is not in this clone"))
    }
}

/// The id that git gives to a file with this content, in all but SHA-256 repositories.
pub fn blob_id(content: &[u8]) -> String {
    let digest = Sha1::new().chain_update(format!("blob {}\0", content.len())).chain_update(content).finalize();
    let digits = digest.into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

/// The sum of this over the entries of an index or a commit names its content, and can be updated from a diff.
pub fn entry_hash(mode: &str, blob: &str, path: &str) -> u64 {
    crate::text::hash([mode, blob, path].concat())
}

/// The subcommand comes first.
fn spawn(root: &Path, arguments: &[&str], limit: Duration) -> io::Result<Limited> {
    let mut command = Command::new(PROGRAM.as_ref().ok_or(io::ErrorKind::NotFound)?);
    command.current_dir(root).args(["--no-pager", "--no-replace-objects", "--literal-pathspecs"]);
    command.args(NEUTRAL_CONFIG.iter().flat_map(|setting| ["-c", setting]));
    command.arg(arguments[0]);
    if RUN_DIFF_DRIVERS.contains(&arguments[0]) {
        command.args(["--no-ext-diff", "--no-textconv"]);
    }
    command.args(&arguments[1..]);
    for name in HOOK_VARIABLES {
        command.env_remove(name);
    }
    // `git commit -a` gives its hooks an index of their own.
    let runs_here =
        || host::real_path(".").is_ok_and(|here| here.ancestors().find(|it| it.join(".git").exists()) == Some(root));
    command.envs(std::env::var_os("GIT_INDEX_FILE").filter(|_| runs_here()).map(|index| ("GIT_INDEX_FILE", index)));
    // Neither `core.worktree` nor a broken `.git` may lead to another folder.
    command.env("GIT_WORK_TREE", root).envs(root.parent().map(|above| ("GIT_CEILING_DIRECTORIES", above)));
    command.envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_OPTIONAL_LOCKS", "0"), ("GIT_TERMINAL_PROMPT", "0")]);
    // Into a pipe, git would write each commit of a log by itself.
    command.env("GIT_FLUSH", "0");
    // An empty list overrides every `protocol.*.allow` in the repository's config.
    command.env("GIT_ALLOW_PROTOCOL", "");
    Limited::spawn(&mut command, limit)
}

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(unix)]
    fn a_call_that_stalls_shortens_the_wait_for_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let made =
            super::Command::new("sh").args(["-ec", "git init -q; mkfifo .git/index"]).current_dir(&folder).status();
        assert!(made.unwrap().success());
        let limit = super::Duration::from_millis(200);
        let git = super::Git { limit, ..super::Git::find(folder.path()).unwrap() };
        assert_eq!(git.run(&["ls-files"]).unwrap_err().kind(), std::io::ErrorKind::TimedOut);
        assert_eq!(git.limit(), limit / 20);
    }

    #[test]
    #[cfg(unix)]
    fn an_object_is_read_however_it_is_stored() {
        let commits = "for n in 300 301 302; do seq $n > a; git add a; git commit -qm $n; done";
        for (hash, stored, needs_git) in [
            ("sha1", "cd .git/objects/pack; mkfifo a.pack; touch a.idx", false),
            ("sha1", "git gc -q", false),
            ("sha1", "git -c repack.useDeltaBaseOffset=false gc -q", false),
            ("sha256", "git gc -q", false),
            ("sha256", ":", false),
            ("sha1", "mv .git lent; git init -q; echo $PWD/lent/objects > .git/objects/info/alternates", true),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let script = format!(
                "git init -q --object-format={hash}; git config user.name a; git config user.email a@example.com
                 {commits}; git rev-parse HEAD~2:a HEAD~:a HEAD:a; {stored}"
            );
            let mut shell = super::Command::new("sh");
            let made = shell.args(["-ec", &script]).env("GIT_CONFIG_GLOBAL", "/dev/null").current_dir(&folder).output();
            let blobs = String::from_utf8(made.unwrap().stdout).unwrap();
            assert_eq!(blobs.lines().count(), 3);
            let git = super::Git::find(folder.path()).unwrap();
            for (blob, last) in blobs.lines().zip(300..) {
                let expected: String = (1..=last).map(|it| format!("{it}\n")).collect();
                assert_eq!(git.object(blob, 2000).unwrap(), expected.as_bytes(), "{stored}");
                assert_eq!(super::locked(&git.batch).is_some(), needs_git, "{stored}");
            }
            let too_large = git.object(blobs.lines().next().unwrap(), 100);
            assert_eq!(too_large.unwrap_err().kind(), std::io::ErrorKind::FileTooLarge);
        }
    }

    #[test]
    fn a_blob_has_the_id_that_git_gives_it() {
        assert_eq!(super::blob_id(b"hello\n"), "ce013625030ba8dba906f756967f9e9ca394464a");
    }
}
