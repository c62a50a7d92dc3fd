//! Root logging that is configured twice in one run.

use rustc_hash::FxHashSet;

use super::namespace::{Module, Python};
use crate::{
    extract::{
        code::{Fault, FaultKind, FaultSigns, Target, python::LoggingSetup},
        mentions::Word,
    },
    resolve::code::{LinkedFault, Links},
};

pub fn check(python: &Python, links: &mut Links) {
    // Such a file clears or tests the handlers before it configures them.
    let resets = |module: &Module| {
        let words = &python.program.inventory.facts(module.source.file).mentions;
        let has = |word: &str| words.in_code(Word::of(word));
        has("removeHandler") || has("hasHandlers") || has("clear") && has("handlers")
    };
    let configures = |module: &&Module| module.source.is_own() && !module.detail.logging.is_empty() && !resets(module);
    let any_on_import = python.modules.iter().any(|module| !module.is_orphan && setup_on_import(module).is_some());
    for module in python.modules.iter().filter(configures) {
        let imported = any_on_import.then(|| imported_setup(python, module)).flatten();
        for (position, later) in module.detail.logging.iter().enumerate().filter(|(_, it)| runs(module, it)) {
            let precedes = |(index, earlier): &(usize, &LoggingSetup)| match (earlier.from, later.from) {
                _ if earlier.line == later.line || earlier.conditional => false,
                (None, Some(_)) => {
                    !earlier.in_main_guard || earlier.line > later.line && is_called_from_guard(module, later)
                }
                (a, b) => a == b && *index < position,
            };
            let own = module.detail.logging.iter().enumerate().find(precedes).map(|(_, earlier)| (module, earlier, 0));
            // At the top level, an import that comes after the call is too late to get in first.
            let imported = imported.filter(|&(_, _, line)| later.from.is_some() || line < later.line);
            let Some((other, earlier, _)) = own.or(imported) else { continue };
            let message = "`basicConfig` does nothing here, as logging is configured already";
            let fault = Fault::new(FaultKind::LoggingConflict, later.line, "basicConfig", message);
            let is_conditional = later.conditional || earlier.in_main_guard && later.from.is_some();
            let fault =
                fault.evidence(earlier.line, "this call runs first").sign(FaultSigns::UNDER_CONDITION, is_conditional);
            links.checked.faults.push(LinkedFault { file: module.source.file, fault, witness: other.source.file });
        }
    }
}

/// A call in a function counts if its own file uses the function, or another file may.
fn runs(module: &Module, setup: &LoggingSetup) -> bool {
    setup.from.is_none()
        || !module.is_orphan
        || module.source.facts.references.iter().any(|it| Some(it.to) == setup.from.map(Target::Definition))
}

fn is_called_from_guard(module: &Module, setup: &LoggingSetup) -> bool {
    module
        .source
        .facts
        .references
        .iter()
        .any(|it| it.from.is_none() && Some(it.to) == setup.from.map(Target::Definition))
}

fn setup_on_import<'a>(module: &Module<'a>) -> Option<&'a LoggingSetup> {
    module.detail.logging.iter().find(|it| it.from.is_none() && !it.in_main_guard && !it.conditional)
}

/// A call that runs while the module's imports load, with the line of the import that leads to it.
fn imported_setup<'a>(python: &'a Python, module: &'a Module) -> Option<(&'a Module<'a>, &'a LoggingSetup, u32)> {
    let loads = |module: &'a Module<'a>| {
        let eager =
            module.imports().filter(|(_, it, located)| it.within.is_none() && !it.types_only && located.is_local);
        eager.flat_map(move |(_, import, located)| {
            let named = located.places.iter().filter_map(|it| python.layout.child(it.0, Word::of(&import.name)));
            let places = located.places.iter().map(|it| it.0).chain(named);
            places.filter_map(move |place| Some((python.module_at(place)?, import.line)))
        })
    };
    let mut seen: FxHashSet<_> = [module.place].into_iter().collect();
    for (first, line) in loads(module) {
        let mut pending = vec![first];
        while let Some(next) = pending.pop() {
            if !seen.insert(next.place) {
                continue;
            }
            if let Some(setup) = setup_on_import(next) {
                return Some((next, setup, line));
            }
            pending.extend(loads(next).map(|(loaded, _)| loaded));
        }
    }
    None
}
