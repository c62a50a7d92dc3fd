//! The faults for a name or a method that is not there. The facts keep only a name's hash, so the text is read again.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::{LinkedFault, Node, Program, Source};
use crate::{
    extract::{
        code::{Fault, FaultKind, Language, Name, outline::code_only},
        mentions::{Word, identifiers},
    },
    lock::locked,
    tree::FileId,
};

/// Each name in a file's code, with the lines that hold it, in order.
type Names = FxHashMap<Word, (Name, Vec<u32>)>;

/// The names of the files that were read again. One file may lack thousands.
#[derive(Default)]
pub struct Spellings(Mutex<FxHashMap<FileId, Arc<Names>>>);

fn names_in(program: &Program, source: &Source) -> Option<Names> {
    let text = program.inventory.tree.text(source.file).ok()?;
    let (code, mut names, mut start) = (code_only(Language::of(source.path)?, text), Names::default(), 0);
    // The blanked text has lost the line breaks of its strings.
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        for name in code.get(start..start + line.len()).into_iter().flat_map(identifiers) {
            names.entry(Word::of(name)).or_insert_with(|| (name.into(), Vec::new())).1.push(number);
        }
        start += line.len();
    }
    Some(names)
}

/// A use of a name, on this line or the next below it that holds the name.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub source: &'a Source<'a>,
    pub line: u32,
    pub name: Word,
}

impl<'a> Use<'a> {
    pub fn within(source: &'a Source<'a>, from: Option<u32>, name: Word) -> Self {
        Self { source, line: from.map_or(1, |it| source.facts.definitions[it as usize].line), name }
    }

    pub fn spelling(self, program: &Program) -> Option<(u32, Name)> {
        let known = locked(&program.spellings.0).get(&self.source.file).cloned();
        let names = known.or_else(|| {
            let names = Arc::new(names_in(program, self.source)?);
            locked(&program.spellings.0).insert(self.source.file, names.clone());
            Some(names)
        })?;
        let (name, lines) = names.get(&self.name)?;
        Some((*lines.get(lines.partition_point(|&it| it < self.line))?, name.clone()))
    }

    /// `witness` is the file that ought to have it.
    pub fn undefined(self, program: &Program, witness: FileId, proof: &str) -> Option<LinkedFault> {
        let (line, name) = self.spelling(program)?;
        let fault = Fault::new(FaultKind::UndefinedName, line, name.clone(), format!("`{name}` is not defined"));
        let fault = fault.evidence(if witness == self.source.file { line } else { 1 }, proof);
        Some(LinkedFault { file: self.source.file, fault, witness })
    }

    pub fn missing_method(self, program: &Program, class: Node, proof: &str) -> Option<LinkedFault> {
        let ((line, name), definition) = (self.spelling(program)?, program.definition(class)?);
        let message = format!("The call to `{name}` asks for a method that `{}` does not have", definition.name);
        let fault = Fault::new(FaultKind::CallMismatch, line, name, message).evidence(definition.line, proof);
        Some(LinkedFault { file: self.source.file, fault, witness: program.source_of(class).file })
    }
}
