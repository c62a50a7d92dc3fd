//! A rule whose globs match no file.

use globset::{GlobBuilder, GlobSetBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::not_loaded::verdict;
use crate::{
    checks::Outcome,
    discover::{Entry, Tree, agents::Scope},
    paths,
    workspace::Workspace,
};

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

#[derive(Clone, PartialEq)]
enum Reach {
    Matches,
    Unknown,
    /// It is sound, and may be waiting for its first file.
    Nothing,
    /// With the proof.
    Dead(String),
}

pub fn check(workspace: &Workspace, outcome: &mut Outcome) {
    let (mut known, mut seen) = (FxHashMap::default(), FxHashSet::default());
    for agent in &workspace.agents.all {
        // The user's own rules serve every project.
        let scoped = agent.rules.iter().filter(|it| it.scope != Scope::User && it.enabled && !it.always);
        for rule in scoped.filter(|rule| !rule.globs.is_empty() && seen.insert(rule.file)) {
            let judge = |(glob, _): &(String, usize)| {
                known
                    .entry((rule.base.clone(), glob.clone()))
                    .or_insert_with(|| reach(&workspace.tree, &rule.base, glob))
                    .clone()
            };
            let wanted = || rule.globs.iter().filter(|(glob, _)| !glob.starts_with('!'));
            let dead: Vec<Reach> = wanted().map(judge).take_while(|reach| *reach != Reach::Matches).collect();
            let Some((first, offset)) = wanted().next() else { continue };
            let place = workspace.at_byte(rule.file, *offset, first);
            if dead.len() < wanted().count() {
                outcome.clean(|| place);
                continue;
            } else if dead.contains(&Reach::Unknown) {
                outcome.unverifiable();
                continue;
            }
            let all: Vec<&str> = wanted().map(|(glob, _)| glob.as_str()).collect();
            let message = format!("no file matches `{}`", all.join("`, `"));
            let finding = outcome.report(verdict(!dead.contains(&Reach::Nothing)), place, message);
            for (glob, reach) in all.iter().zip(dead).take(5) {
                finding.evidence(if let Reach::Dead(proof) = reach {
                    proof
                } else {
                    format!("`{glob}` matches none of the files here")
                });
            }
            finding.advice(format!("Correct `{}`, or remove the rule.", rule.spec.globs_key));
            finding
                .effect(format!("{} attaches the rule when a matching file is in play, which is never.", agent.name));
        }
    }
}

fn reach(tree: &Tree, base: &str, written: &str) -> Reach {
    // Agents differ on these forms, and on whether a glob is tied to the rule's folder, so each reading is tried.
    if written.contains(['(', '\\', '|', '$', '~', ' ']) || written.starts_with("..") {
        return Reach::Unknown;
    }
    let glob = written.trim_start_matches("./").trim_matches('/');
    let mut set = GlobSetBuilder::new();
    for pattern in [format!("**/{}", glob.trim_start_matches("**/")), format!("**/{glob}/**")] {
        match GlobBuilder::new(&pattern).literal_separator(true).empty_alternates(true).build() {
            Ok(compiled) => set.add(compiled),
            Err(error) => return Reach::Dead(format!("`{written}` is not a glob: {}", error.kind())),
        };
    }
    let literal = glob.find(WILDCARDS).map_or(glob, |first| &glob[..first]);
    let ending = glob.rfind(['*', '?', ']', '}']).map_or("", |last| &glob[last + 1..]);
    let folder = paths::join(base, paths::parent(literal)).unwrap_or_default();
    // The usual globs, `DIR/**/*.EXT` and `DIR/**`, need no compiling.
    let (middle, own) = (glob.strip_prefix(literal).and_then(|it| it.strip_suffix(ending)), tree.files_below(&folder));
    if matches!(middle, Some("**/*" | "**")) && { own }.any(|(_, file)| file.path.ends_with(ending)) {
        return Reach::Matches;
    }
    let Ok(set) = set.build() else { return Reach::Unknown };
    let paths = tree.files_below("").map(|(_, file)| file.path.as_str()).chain(tree.links());
    if paths.filter(|path| path.contains(literal) && path.contains(ending)).any(|path| set.is_match(path)) {
        return Reach::Matches;
    }
    let sample = paths::join(base, &glob.replace("**/", "").replace('*', "x")).unwrap_or_default();
    match tree.lookup(&folder) {
        _ if tree.ignores.rule_for(&sample, false).is_some() => Reach::Unknown,
        Entry::Missing => Reach::Dead(format!("there is no folder `{folder}`")),
        Entry::Folder(real) if real == folder => Reach::Nothing,
        _ => Reach::Unknown,
    }
}
