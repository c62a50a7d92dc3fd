//! What the code on a page declares and imports, read by the parsers that read the project's own.

use super::Doc;
use crate::{
    extract::{
        declarations::{self, Declaration, Declarations, Kind},
        page::{CLAIM_RULES, GroupKind},
    },
    isolate::isolate,
    paths,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Ours,
    Theirs,
}

impl Doc<'_> {
    /// Each code block in a language that we read, by its first line.
    pub fn blocks(&self) -> &[(u32, Declarations)] {
        self.blocks.get_or_init(|| {
            let read = self.page.groups.iter().filter_map(|group| {
                let GroupKind::Code { language } = &group.kind else { return None };
                let extension = CLAIM_RULES.language_extensions.get(language.as_str())?;
                let (first, last) = (self.passage(*group.passages.first()?)?, self.passage(*group.passages.last()?)?);
                let code = &self.text()[self.lines().start_of(first.line)..last.range.end as usize];
                let code = textwrap::dedent(&code.replace(">>> ", ""));
                // Samples leave out the opening without which their language is not parsed.
                let opening = match extension.as_str() {
                    "go" if !code.lines().any(|line| line.starts_with("package ")) => "package sample;",
                    "php" if !code.contains("<?") => "<?php ",
                    _ => "",
                };
                let code = format!("{opening}{code}");
                Some((first.line, isolate(|| declarations::of(&format!("block.{extension}"), &code)).ok()?))
            });
            read.collect()
        })
    }

    fn declared(&self) -> impl Iterator<Item = &Declaration> {
        self.blocks().iter().flat_map(|(_, declared)| &declared.all)
    }

    /// Whether one of the page's own code blocks defines the name.
    pub fn defines(&self, name: &str) -> bool {
        self.declared().any(|it| it.name == name && matches!(it.kind, Kind::Type | Kind::Function | Kind::Constant))
    }

    /// The declaration of a name that a code block makes on this line.
    pub fn declaration_at(&self, line: u32, name: &str) -> Option<&Declaration> {
        let blocks = self.blocks();
        let (first, declared) = blocks[..blocks.partition_point(|(first, _)| *first <= line)].last()?;
        declared.all.iter().find(|it| it.name == name && it.line + first == line + 1 && it.kind != Kind::Import)
    }

    /// Where the page imports a name from, if it does.
    pub fn origin(&self, name: &str) -> Option<Origin> {
        let brings = |import: &&Declaration| match &import.value {
            _ if name.is_empty() => false,
            Some(taken) => taken == name || import.owner == name,
            None => import.name.split(['.', '/', ':', '\\']).any(|part| part == name),
        };
        let imports = self.declared().filter(|it| it.kind == Kind::Import).filter(brings);
        let is_ours = imports.map(|import| self.is_own_module(&import.name)).min()?;
        Some(if is_ours { Origin::Ours } else { Origin::Theirs })
    }

    fn is_own_module(&self, module: &str) -> bool {
        let engine = self.engine;
        let top = module.split(['.', '/', ':', '\\']).next().unwrap_or_default();
        if matches!(top, "" | "@" | "~" | "crate" | "super" | "self") {
            // In a manual, a relative import is from the reader's own files.
            return self.is_about_us(Default::default()) || self.is_readme() && !self.folder.is_empty();
        }
        let mut packages = engine.inventory.project.manifests.iter().filter_map(|it| it.name.as_deref());
        let as_path = module.replace("::", "/").replace(['.', '\\'], "/");
        let is_here = |path: &str| engine.places.ending(path).chain(engine.places.modules(path)).next().is_some();
        packages.any(|it| paths::below(module, it).is_some() || it.replace('-', "_") == top)
            || !engine.is_dependency(top)
                && (is_here(&as_path) || as_path.matches('/').count() > 1 && is_here(paths::parent(&as_path)))
    }
}
