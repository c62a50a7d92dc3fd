//! Which skills are worth parsing as Markdown when no check of drift is selected. Parsing costs more than all the checks
//! of skills together, and most skills are short and have every file that they name.

use memchr::{memchr_iter, memmem};

use super::skills::MAIN_FILE;
use crate::{
    discover::{Entry, FileId, Tree},
    paths,
    settings::Settings,
};

/// How the names of a skill's usual folders start.
const BUNDLE_FOLDERS: [&str; 4] = ["script", "reference", "asset", "resource"];
/// A bare name with one of these may be a file that once stood beside the skill.
const BUNDLED_EXTENSIONS: [&str; 3] = ["md", "sh", "py"];

/// Whether a selected check of skills may need the links, claims or sections of this skill, command or subagent.
pub fn needs_page(settings: &Settings, tree: &Tree, id: FileId) -> bool {
    let (file, text) = (&tree[id], tree.text(id).unwrap_or_default());
    let is_long = || {
        memchr_iter(b'\n', text.as_bytes()).count() as f64 >= settings.threshold("skill_lines")
            || text.len() as f64 > settings.threshold("skill_tokens") * 2.0
    };
    let may_lack_file = || file.outside || may_lack_file(tree, paths::parent(&file.path), text);
    paths::name(&file.path) == MAIN_FILE
        && (settings.wants("skills/oversized") && is_long()
            || settings.wants("skills/missing-resource") && may_lack_file())
}

/// It errs towards yes, and leaves the verdict to the claim engine.
fn may_lack_file(tree: &Tree, folder: &str, text: &str) -> bool {
    let is_missing = |path: &str| paths::join(folder, path).is_some_and(|path| tree.lookup(&path) == Entry::Missing);
    let mut targets =
        memmem::find_iter(text.as_bytes(), "](").filter_map(|at| text[at + 2..].split([')', '#', '\n']).next());
    if targets.any(|target| !target.contains("://") && is_missing(target)) {
        return true;
    }
    let (bytes, by_name, mut end) = (text.as_bytes(), format!("{}/", paths::name(folder)), 0);
    let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"./-_".contains(byte) || !byte.is_ascii();
    for dot in memchr_iter(b'.', bytes).filter(|dot| bytes.get(dot + 1).is_some_and(u8::is_ascii_alphanumeric)) {
        if dot < end {
            continue;
        }
        let start = dot - bytes[end..dot].iter().rev().take_while(in_word).count();
        end = dot + bytes[dot..].iter().take_while(in_word).count();
        let word = text[start..end].trim_start_matches("./").trim_matches(['.', '/']);
        let own = word.contains('/').then(|| word.split_once(&by_name)).flatten().map(|(_, rest)| rest);
        let may_be_own = || match word.split_once('/') {
            Some((top, _)) => BUNDLE_FOLDERS.iter().any(|usual| top.starts_with(usual)) || !is_missing(top),
            None => BUNDLED_EXTENSIONS.contains(&paths::extension(word)) && tree.lookup(word) == Entry::Missing,
        };
        if own.is_some_and(is_missing) || may_be_own() && is_missing(word) {
            return true;
        }
    }
    false
}
