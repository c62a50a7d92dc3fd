//! How the index and the work tree differ from `HEAD`. Several stages ask, and git answers once.

use super::{FileId, Source, Tree};

pub struct Uncommitted {
    /// The staged changes, in git's raw format.
    pub staged: String,
    /// Each file that was written since git last looked at it, with its staged blob.
    pub edited: Vec<(FileId, Box<str>)>,
}

impl Tree {
    pub fn uncommitted(&self) -> &Uncommitted {
        self.uncommitted.get_or_init(|| {
            let ask = |arguments: &[&str]| {
                let answer = self.git.as_ref().and_then(|git| git.run(arguments).ok());
                String::from_utf8_lossy(&answer.unwrap_or_default()).into_owned()
            };
            let staged = ask(&["diff-index", "--cached", "--raw", "--no-renames", "-z", "HEAD", "--"]);
            // Git itself would run the repository's filters to compare the work tree, so we compare the times that it noted.
            let noted = (self.source == Source::WorkTree).then(|| ask(&["ls-files", "--stage", "--debug", "-z"]));
            Uncommitted { staged, edited: self.edited(&noted.unwrap_or_default()) }
        })
    }

    fn edited(&self, listing: &str) -> Vec<(FileId, Box<str>)> {
        // Each entry is `MODE BLOB STAGE\tPATH\0` and five lines of what git noted.
        let pieces = || listing.split('\0');
        let heads =
            pieces().enumerate().map(|(index, piece)| piece.splitn(if index == 0 { 1 } else { 6 }, '\n').last());
        let edited = heads.zip(pieces().skip(1)).filter_map(|(head, details)| {
            let (fields, path) = head?.split_once('\t')?;
            let id = self.file_id(path)?;
            let (seconds, nanoseconds) = details.lines().nth(1)?.trim().strip_prefix("mtime: ")?.split_once(':')?;
            let modified = self[id].modified?;
            let same = seconds.parse() == Ok(modified.as_second())
                && nanoseconds.parse().is_ok_and(|noted: i32| noted == 0 || noted == modified.subsec_nanosecond());
            (!same && self[id].path == path).then(|| Some((id, fields.split(' ').nth(1)?.into())))?
        });
        edited.collect()
    }
}
