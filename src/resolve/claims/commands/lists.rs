//! The files that list what a runner can run.

use rustc_hash::FxHashMap;

use crate::{
    extract::{
        declarations::{Declaration, Declarations, Kind, files::may_have_task},
        page::{CLAIM_RULES, Runner},
    },
    paths,
    resolve::claims::Engine,
    tree::FileId,
};

pub struct List<'a> {
    pub runner: &'static Runner,
    /// Where its runner finds it.
    pub folder: String,
    pub file: FileId,
    pub declared: &'a Declarations,
}

/// By the runner's owner.
pub struct Lists<'a>(FxHashMap<&'static str, Vec<List<'a>>>);

fn is_run_by(runner: &Runner, it: &Declaration) -> bool {
    match it.kind {
        Kind::Task | Kind::Service => it.owner == runner.owner,
        Kind::Command => runner.runs_programs && it.owner.is_empty(),
        _ => false,
    }
}

pub fn names<'a>(declared: &'a Declarations, runner: &'static Runner) -> impl Iterator<Item = &'a str> + Clone {
    declared.all.iter().filter(move |it| is_run_by(runner, it)).map(|it| it.name.as_str())
}

impl<'a> Lists<'a> {
    pub fn new(engine: &Engine<'a>) -> Self {
        let mut lists: FxHashMap<&str, Vec<List>> = FxHashMap::default();
        for (file, entry) in engine.inventory.tree.iter().filter(|(_, it)| !it.outside) {
            let (path, declared) = (entry.path.as_str(), &engine.inventory.facts(file).declarations);
            let lists_any = declared.all.iter().any(|it| matches!(it.kind, Kind::Task | Kind::Service));
            for runner in &CLAIM_RULES.runners {
                let named = runner.files.iter().find(|name| paths::ends_with(path, name));
                let is_listed = || declared.all.iter().any(|it| it.kind != Kind::Command && is_run_by(runner, it));
                let folder = match named {
                    Some(name) => path[..path.len() - name.len()].trim_end_matches('/'),
                    None if lists_any && is_listed() => paths::parent(path),
                    None => continue,
                };
                let all = lists.entry(&runner.owner).or_default();
                if all.last().is_none_or(|last| last.file != file) {
                    all.push(List { runner, folder: folder.into(), file, declared });
                }
            }
        }
        Self(lists)
    }

    pub fn of(&self, runner: &Runner) -> &[List<'a>] {
        self.0.get(runner.owner.as_str()).map_or(&[], Vec::as_slice)
    }
}

impl List<'_> {
    /// By its name, by a pattern, or through a file that the list takes in.
    pub fn has(&self, engine: &Engine, name: &str) -> bool {
        let (inventory, declared) = (engine.inventory, self.declared);
        let load = |path: &str| Some(&inventory.facts(inventory.tree.file_id(path)?).declarations);
        let is_a_file = |folder: &String| {
            let task = paths::join(&self.folder, &format!("{folder}/{}", name.replace(':', "/"))).unwrap_or_default();
            let mut files = inventory.tree.files_below(paths::parent(&task)).map(|(_, file)| file.path.as_str());
            files.any(|it| {
                it.strip_prefix(&task)
                    .is_some_and(|it| it.is_empty() || it.starts_with('.') || it.starts_with("/_default"))
            })
        };
        names(declared, self.runner).any(|it| it == name)
            || self.runner.task_folders.iter().any(is_a_file)
            || !self.runner.is_open
                && declared.is_open(Kind::Task)
                && may_have_task(inventory.path(self.file), name, load)
            || declared.is_open(Kind::Service) && self.runner.owner == "compose"
    }
}
