//! Python imports, classes, calls and entry points.

mod calls;
mod classes;
mod dynamic;
mod entries;
mod imports;
mod libraries;
mod logging;
mod modules;
mod namespace;
mod packages;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::{classes::Classes, namespace::Python, packages::Declared};
use super::{Links, Program, receivers::Receivers, sources};
use crate::extract::code::FaultSigns;

/// The links of one or more files, and the imports that they take from other files.
#[derive(Default)]
struct Linked {
    links: Links,
    /// A module, and the index of one of its imports.
    taken: Vec<(usize, u32)>,
}

impl Linked {
    fn merge(mut self, other: Self) -> Self {
        self.taken.extend(other.taken);
        Self { links: self.links.merge(other.links), taken: self.taken }
    }
}

/// It adopts files before it links, as linking twice would double the largest cost of a warm audit.
pub fn link(program: &mut Program) -> Links {
    let declared = Declared::new(program.inventory);
    let python = Python::new(program, &declared);
    let imports = imports::loaded(&python);
    if sources::imported_aside(program, &imports).is_empty() {
        return link_modules(python, &declared);
    }
    drop(python);
    sources::adopt_imported(program, &imports);
    link_modules(Python::new(program, &declared), &declared)
}

fn link_modules(python: Python, declared: &Declared) -> Links {
    let program = python.program;
    let classes = Classes::new(&python);
    let link_module = |mut linked: Linked, module: usize| {
        imports::link(&python, module, &mut linked);
        dynamic::link_strings(&python, module, &mut linked);
        calls::check(&python, &classes, module, &mut linked.links);
        linked
    };
    let modules = (0..python.modules.len()).into_par_iter();
    let mut linked = modules.fold(Linked::default, link_module).reduce(Linked::default, Linked::merge);

    let receivers = Receivers::new(program, &[], &|source, _, path| python.meaning(source, path));
    receivers.narrow(true, &mut linked.links);
    calls::missing_methods(&python, &classes, &receivers, &mut linked.links);
    let libraries = entries::link(&python, &mut linked);
    classes.link(&libraries, &mut linked.links);
    dynamic::link_computed(&python, &mut linked);
    let taken: FxHashSet<(usize, u32)> = linked.taken.into_iter().collect();
    imports::report_unused(&python, &taken, &libraries, &mut linked.links);
    imports::note_sought_names(&python, &mut linked.links);
    imports::note_widely_unbound(&python, &mut linked.links);
    logging::check(&python, &mut linked.links);
    declared.check(&python, &mut linked.links);
    for found in &mut linked.links.checked.faults {
        // In a module that others import, the main guard holds a demonstration.
        let index = program.sources.partition_point(|source| source.file < found.file);
        let module = &python.modules[index];
        if !module.is_orphan && module.detail.guarded.contains(&found.fault.line) {
            found.fault.signs |= FaultSigns::NOT_EVALUATED;
        }
    }
    linked.links
}
