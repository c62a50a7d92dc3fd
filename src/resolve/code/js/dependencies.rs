//! Which of a package's dependencies something uses.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{conventions::CONVENTIONS, modules::Modules, tsconfig::strings};
use crate::{
    discover::{Format, Tree},
    extract::mentions::Word,
    paths,
    resolve::{
        code::{DependencyUse, Program},
        project::Dependency,
    },
};

/// `imported` holds each package's index with each name that a file at any depth below it imports, and `None`
/// with each that a package imports without declaring it, and so takes from whichever does.
pub fn judge(program: &Program, modules: &Modules, imported: &FxHashSet<(Option<usize>, &str)>) -> Vec<DependencyUse> {
    let workspace = program.workspace;
    let peers = std::cell::LazyCell::new(|| peers(&workspace.tree));
    let mut judged = Vec::new();
    for (index, package) in modules.packages.iter().enumerate() {
        let manifest = package.manifest;
        let files = || workspace.tree.files_below(&manifest.folder);
        if files().all(|(id, _)| program.source(id).is_none()) {
            continue;
        }
        let settings = modules
            .packages
            .iter()
            .filter(|it| paths::below(&it.manifest.folder, &manifest.folder).is_some())
            .filter_map(|it| it.manifest.data.as_object())
            .flatten()
            .filter(|(key, _)| !key.ends_with("ependencies") && *key != "keywords");
        let is_separator = |c: char| !c.is_alphanumeric();
        let in_manifest: FxHashSet<&str> = settings
            .flat_map(|(key, value)| strings(value).into_iter().chain([key.as_str()]))
            .flat_map(|it| it.split(is_separator))
            .collect();
        let is_used = |dependency: &Dependency| {
            let name = dependency.name.as_str();
            let mut implied = CONVENTIONS
                .implicit_dependencies
                .iter()
                .chain(package.frameworks.iter().flat_map(|it| it.needs.iter().chain(&it.packages)));
            // A tool's command, config file or plugin name is often just one word of its package's name.
            let words =
                || name.split(is_separator).filter(|word| word.len() > 1 && !CONVENTIONS.common_words.contains(*word));
            let is_configured = |path: &str| {
                paths::name(path).split('.').any(|part| words().any(|word| part.trim_end_matches("rc") == word))
            };
            let is_tool = dependency.group == "devDependencies";
            let whole = Word::of(paths::name(name));
            let is_named = |(id, file): (_, &crate::discover::File)| {
                let is_config = file.format == Format::Text && !file.path.ends_with("package.json")
                    || file.path.contains(".config.")
                    || paths::name(&file.path).starts_with('.');
                let mentions = &workspace.facts(id).mentions;
                let is_unread = file.format == Format::Code && program.source(id).is_none_or(|it| it.facts.is_broken());
                (is_config || is_unread || name.contains('-'))
                    && !file.path.ends_with("package.json")
                    && mentions.in_code(whole)
                    || file.path.ends_with(".mdx") && mentions.in_prose(whole)
                    || is_config
                        && is_tool
                        && (is_configured(&file.path) || words().any(|word| mentions.in_code(Word::of(word))))
            };
            imported.contains(&(Some(index), name))
                || imported.contains(&(None, name))
                || implied.any(|start| name.starts_with(start))
                || !matches!(manifest.data["peerDependencies"][name], Value::Null)
                || if is_tool {
                    words().any(|word| in_manifest.contains(word))
                } else {
                    words().all(|word| in_manifest.contains(word))
                }
                || peers.contains(name)
                || files().any(is_named)
        };
        let listed =
            manifest.dependencies.iter().filter(|it| ["dependencies", "devDependencies"].contains(&it.group.as_str()));
        judged.extend(listed.map(|it| DependencyUse {
            manifest: manifest.file,
            name: it.name.clone(),
            line: it.line,
            used: is_used(it),
        }));
    }
    judged
}

/// The packages that others expect beside them, from the lock files of npm, pnpm and Yarn, which all indent alike.
fn peers(tree: &Tree) -> FxHashSet<String> {
    let mut peers = FxHashSet::default();
    let is_lock =
        |path: &str| ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"].contains(&paths::name(path));
    for (id, _) in tree.files_below("").filter(|(_, file)| is_lock(&file.path)) {
        let read = |text: &str| {
            for at in memchr::memmem::find_iter(text.as_bytes(), "peerDependencies") {
                let indent = |line: &str| line.len() - line.trim_start().len();
                let (own, mut lines) = (indent(text[..at].rsplit('\n').next().unwrap_or_default()), text[at..].lines());
                // Bun writes a package on one line.
                let inline =
                    lines.next().and_then(|line| Some(line.split_once('{')?.1.split_once('}')?.0)).unwrap_or_default();
                let entries = lines.take_while(|line| indent(line) > own).chain(inline.split(','));
                peers
                    .extend(entries.filter_map(|entry| {
                        Some(entry.split_once(':')?.0.trim().trim_matches(['"', '\'']).to_owned())
                    }));
            }
        };
        tree.with_text(id, read).ok();
    }
    peers
}
