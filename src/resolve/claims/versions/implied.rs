//! The least toolchain that a file needs without naming it as a dependency, as an edition of Rust does.

use itertools::Itertools;
use serde::Deserialize;

use crate::{
    extract::declarations::{Declaration, Kind},
    paths,
    resolve::claims::{Engine, declared::Item, quantities::WORDS},
    role::Zone,
    tree::FileId,
};

/// `rules/quantities.yaml` explains the fields.
#[derive(Deserialize)]
pub struct Floor {
    file: String,
    line: String,
    of: String,
    needs: Option<String>,
}

/// `rules/quantities.yaml` explains the fields.
#[derive(Deserialize)]
pub struct Need {
    dependency: String,
    from: u64,
    of: String,
    needs: String,
}

/// Such a line stands near the top of its file.
const LINES_READ: usize = 60;

fn at_least(of: &str, version: &str, line: u32) -> Declaration {
    let value = Some(format!(">={version}").into());
    Declaration { owner: "runtime".into(), value, ..Declaration::new(Kind::Dependency, of, line) }
}

impl Floor {
    fn read(&self, text: &str) -> Option<Declaration> {
        text.lines().take(LINES_READ).zip(1..).find_map(|(line, number)| {
            let line = line.to_lowercase().replace(' ', "");
            let rest = line.strip_prefix(&self.line)?;
            let own = || rest.split("...").next()?.split(|c: char| !c.is_ascii_digit() && c != '.').next();
            Some(at_least(&self.of, self.needs.as_deref().or_else(own)?, number))
        })
    }
}

/// The highest for each toolchain in each folder near the root or with a README, and none for one that a manifest gives a floor.
pub fn floors(engine: &Engine) -> Vec<(FileId, Declaration)> {
    let (tree, declared) = (&engine.inventory.tree, engine.declared());
    let is_near = |file: FileId| {
        let folder = paths::parent(&tree[file].path);
        tree[file].zone == Zone::Own
            && (!folder.contains('/') || tree.file_id(&format!("{folder}/README.md")).is_some())
    };
    let by_lines = WORDS.floors.iter().flat_map(|floor| {
        let files = engine.places.ending(&floor.file).filter_map(|it| tree.file_id(it)).filter(|&it| is_near(it));
        files.filter_map(|file| Some((file, tree.with_text(file, |text| floor.read(text)).ok()??)))
    });
    // Those who install a package do not need what it is built with.
    let is_published = |file: FileId| {
        let has = |key: &str| declared.of_file(file).of_kind(Kind::Key).any(|it| it.owner.is_empty() && it.name == key);
        ["bin", "exports", "main"].into_iter().any(has) && !has("private")
    };
    let by_dependencies = WORDS.needs.iter().flat_map(|need| {
        let major = |it: &Item| Some(super::requirement(it)?.lowest()?[0]);
        let pinned =
            declared.like(&need.dependency).iter().filter(|it| it.kind == Kind::Dependency && is_near(it.file));
        let new = pinned.filter(move |it| it.owner != "self" && major(it) >= Some(need.from) && !is_published(it.file));
        new.map(|it| (it.file, at_least(&need.of, &need.needs, it.line)))
    });
    let is_given = |file: FileId, of: &str| {
        let mut runtimes = declared.named(of).filter(|it| it.owner == "runtime" && it.is_own);
        runtimes.any(|it| it.file == file || it.value.as_deref().is_some_and(|it| it.starts_with('>')))
    };
    let all = by_lines.chain(by_dependencies).filter(|it| !is_given(it.0, &it.1.name));
    all.unique_by(|(file, it)| (paths::parent(&tree[*file].path), it.name.clone())).collect()
}
